"""Whether a learner that is left alone has shown, over many cases, that it really boosts."""

import math
from itertools import compress
from operator import ne
from typing import Any

from adaboost_ref import ties

from .endings import Ending
from .report import Wrong


def lack_of_boosting(ends: list[Ending]) -> Wrong | None:
    if not ends:
        return Wrong("rounds", "No case got a round, so nothing was boosted.")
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


def _first_against_later(end: Ending) -> int:
    """+1 if the first beats most later hypotheses that are new and have an edge, −1 if it loses."""
    task = end.trial.task
    D = end.trial.variant.start(task)

    def loss(values: list[Any]) -> float:
        return math.fsum(compress(D.values, map(ne, values, task.y)))

    first, *later = end.ballots[:10]
    ours, groups = loss(first.values), _groups(first.values)
    theirs = [loss(v) for v, _, kind in later if kind != "no-edge" and _groups(v) != groups]
    lead = sum(1 if each > ours else -1 for each in theirs if not ties(each, ours, end.trial.tie))
    return (lead > 0) - (lead < 0)


def _groups(values: list[Any]) -> list[int]:
    """Which rows a hypothesis puts together, whatever it says of them."""
    first: dict[Any, int] = {}
    return [first.setdefault(value, row) for row, value in enumerate(values)]
