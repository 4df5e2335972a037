"""Whether a learner that is left alone has shown, over many cases, that it really boosts."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import sub
from typing import Any

from adaboost_ref import TIE, ties

from .cases_probing import PROBE
from .endings import Ending
from .made_up import Aimed
from .report import Wrong
from .steps import Step
from .traces import Json
from .trial import Trial

_ROUNDS = 100  # of each case, that are looked at


def lack_of_boosting(runs: list[tuple[Aimed, Ending | None]]) -> Wrong | None:
    """From each case that passed, and each that got no round. Raises if it cannot tell."""
    ends = [end for _, end in runs if end]
    if not ends:
        return Wrong("rounds", "No case got a round, so nothing was boosted.")
    played = {kind for (_, case), end in runs if end for kind in _kinds(case)}
    for kind in (kind for (_, case), _ in runs for kind in _kinds(case) if kind not in played):
        return Wrong("rounds", f"No case with {kind} got a round.")
    if why := _stops_short(ends):
        return Wrong("rounds", why)
    # A blind learner's hypotheses come in no order, so it mends at most half of the probes.
    mended = [bool(end and _mends(end)) for (purpose, _), end in runs if purpose == PROBE]
    is_steered = sum(mended) > len(mended) / 2 + 1.5 * math.sqrt(len(mended))
    is_steered = is_steered or _wins(ends, _beats_the_next) or _wins(ends, _turns_round)
    if is_steered and any(map(_regroups, ends)):
        return None
    why = f"The weights steered the learner in {sum(mended)} of {len(mended)} probing cases."
    if not is_steered and 4 * sum(mended) >= len(mended):
        raise ValueError(f"no verdict: every case passed, but the learner is too erratic. {why}")
    why = "It always splits the rows in one way." if is_steered else why
    return Wrong("stump", why, "Does it ignore the weights?")


def _kinds(case: Json) -> list[str]:
    kinds = [key for key in ("sample_weight", "learning_rate") if key in case]
    if case.get("variant") == "r2":
        return [*kinds, f"the {case.get('loss', 'linear')} loss"]
    return [*kinds, "more than two classes" if len(set(case["y"])) > 2 else "two classes"]


def _stops_short(ends: list[Ending]) -> str:
    """A pattern in where the runs stop, which no learner's lack of edge would give."""
    short = [len(end.ballots) for end in ends if len(end.ballots) < end.trial.task.rounds]
    most = max(len(end.ballots) for end in ends)
    if most > 1 and not any(len(end.ballots) == end.trial.task.rounds > 1 for end in ends):
        return (
            "No case of two rounds or more got all that it asked for. Does it stop a round short?"
        )
    if most >= 10 and short.count(most) >= 4 + 2 * short.count(most - 1):
        return (
            f"{short.count(most)} cases stop at round {most}, and none gets more. Is there a cap?"
        )
    many = [
        end
        for end in ends
        if len(end.trial.task.classes) > 2 and end.trial.variant.name in ("samme", "viola-jones")
    ]
    if many and not any(step.error > 0.5 and not step.kind for end in many for step in _steps(end)):
        return "Among many classes an error above 1/2 can be an edge, but no such round is kept."
    return ""


def _steps(end: Ending) -> Iterator[Step]:
    """The first rounds again, with their weights."""
    D = end.trial.variant.start(end.trial.task)
    for ballot in end.ballots[:_ROUNDS]:
        yield (step := end.trial.variant.play(end.trial.task, D, ballot.values, TIE))
        D = step.after


def _lead(trial: Trial, step: Step, rival: list[Any]) -> int:
    """+1 if the step's hypothesis is the better on more of its weight, −1 if the rival is."""
    ours, theirs = (trial.variant.losses(trial.task, values) for values in (step.values, rival))
    gaps = list(map(sub, theirs, ours))
    noise = max(map(abs, gaps)) / 1e9
    wins = math.fsum(w for w, gap in zip(step.weights.values, gaps) if gap > noise)
    losses = math.fsum(w for w, gap in zip(step.weights.values, gaps) if gap < -noise)
    return 0 if ties(wins, losses, trial.tie) else 1 if wins > losses else -1


def _mends(end: Ending) -> bool:
    """Whether the first two hypotheses are each the better one under their own weights."""
    first, second = [*_steps(end), None][:2]
    if not first or not second or second.kind == "no-edge":
        return False

    def cost(step: Step) -> float:  # under the second round's weights
        losses = end.trial.variant.losses(end.trial.task, step.values)
        return math.fsum(w * loss * loss for w, loss in zip(second.weights.values, losses))

    return _lead(end.trial, first, second.values) == 1 and cost(second) < 0.99 * cost(first)


def _wins(ends: list[Ending], contest: Callable[[Trial, list[Step]], list[int]]) -> bool:
    """Whether later rounds clearly win a contest in which a blind learner at best breaks even.

    Such a learner would seem to win more by stopping at its first failure, so a stop is a loss.
    """
    results = []
    for end in ends:
        results += contest(end.trial, list(_steps(end)))
        is_short = len(end.ballots) < min(_ROUNDS, end.trial.task.rounds)
        results += [-1] * (is_short and end.ballots[-1].kind != "perfect")
    squares = sum(result * result for result in results)
    return sum(results) > max(3 * math.sqrt(squares), squares / 10)


def _beats_the_next(trial: Trial, steps: list[Step]) -> list[int]:
    """Under its own weights, a hypothesis is better than the one that follows it."""
    return [_lead(trial, step, after.values) for step, after in pairwise(steps[1:])]


def _turns_round(trial: Trial, steps: list[Step]) -> list[int]:
    """It has an edge, though under the starting weights it is worse than guessing.

    This shows a learner that picks its split at random, and uses the weights only to label it.
    Labelling at random does that a quarter of the time and has no edge half of it, hence the 2.
    """
    chance = 1 - 1 / len(trial.task.classes) if trial.variant.is_discrete else 1
    at_first = [
        trial.variant.play(trial.task, steps[0].weights, step.values, TIE) for step in steps
    ]
    return [
        -1 if now.error >= chance else 2 * (then.error > chance)
        for now, then in zip(steps[1:], at_first[1:])
    ]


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
