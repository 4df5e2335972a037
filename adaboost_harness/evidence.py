"""Whether a learner that is left alone has shown, over many cases, that it really boosts."""

import math
from operator import sub
from typing import Any

from adaboost_ref import ties

from .endings import Ending
from .report import Wrong
from .traces import Json


def lack_of_boosting(idle: list[Json], played: list[tuple[Json, Ending]]) -> Wrong | None:
    """From the cases that got no round, and those that got some."""
    if not (ends := [end for _, end in played]):
        return Wrong("rounds", "No case got a round, so nothing was boosted.")
    seen = {kind for case, _ in played for kind in _kinds(case)}
    for kind in (kind for case in idle for kind in _kinds(case) if kind not in seen):
        return Wrong("rounds", f"No case with {kind} got a round.")
    if not any(map(_regroups, ends)):
        why = "In no case does a later hypothesis with an edge split the rows in a new way."
        return Wrong("stump", why, "Does it ignore the weights?")
    # If the weights steer the learner, its first hypothesis is the one best suited to the starting
    # weights. If they do not, a later one is as likely to suit those. This is a sign test, at 3σ.
    signs = list(map(_first_against_later, ends))
    better, worse = signs.count(1), signs.count(-1)
    if better - worse <= 3 * math.sqrt(better + worse):
        return Wrong(
            "stump",
            "Nothing shows that the weights steer the learner. Does it ignore the weights?",
            f"Under the starting weights, its first hypothesis beat its later ones in {better}",
            f"case(s), and lost to them in {worse}.",
        )
    if not any(len(end.ballots) == end.trial.task.rounds > 1 for end in ends):
        why = "No case of two rounds or more got all that it asked for. Does it stop a round short?"
        return Wrong("rounds", why)
    return None


def _kinds(case: Json) -> list[str]:
    kinds = [key for key in ("sample_weight", "learning_rate") if key in case]
    if case.get("variant") == "r2":
        return [*kinds, f"the {case.get('loss', 'linear')} loss"]
    return [*kinds, "more than two classes" if len(set(case["y"])) > 2 else "two classes"]


def _first_against_later(end: Ending) -> int:
    """+1 if the first beats most later hypotheses that have an edge, −1 if it loses.

    One hypothesis beats another if it is the better one on more of the starting weight.
    """
    task, variant = end.trial.task, end.trial.variant
    first, *later = end.ballots[:10]
    D, ours = variant.start(task), variant.losses(task, first.values)
    lead = 0
    for values, _, kind in later:
        if kind != "no-edge":
            gaps = list(map(sub, variant.losses(task, values), ours))
            noise = max(map(abs, gaps)) / 1e9
            wins = math.fsum(w for w, gap in zip(D.values, gaps) if gap > noise)
            losses = math.fsum(w for w, gap in zip(D.values, gaps) if gap < -noise)
            lead += 0 if ties(wins, losses) else 1 if wins > losses else -1
    return (lead > 0) - (lead < 0)


def _regroups(end: Ending) -> bool:
    """Whether the rounds split the rows in more than one way. A line has no one split to keep."""
    splits = set()
    for values, _, kind in end.ballots[:10]:
        first: dict[Any, int] = {}
        if kind != "no-edge":
            splits.add(tuple(first.setdefault(value, row) for row, value in enumerate(values)))
        if len(first) > 2:
            return True
    return len(splits) > 1
