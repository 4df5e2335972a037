"""Recompute a run from its hypotheses. Nothing here gives a verdict."""

import math
from collections.abc import Iterable, Iterator
from operator import ne
from typing import NamedTuple

from adaboost_ref import MAX_VOTE, Label, Task, Weights, reason_to_stop, vote


class Step(NamedTuple):
    """One round. `kind` is None for an ordinary one, or "perfect", "no-edge" or "underflow"."""

    weights: Weights
    values: list[Label]  # the hypothesis, on each row
    error: float
    alpha: float
    kind: str | None
    after: Weights


def play(task: Task, D: Weights, predictions: list[Label], tie: float) -> Step:
    K, wrong = len(task.classes), list(map(ne, predictions, task.y))
    missed, hit = D.split(wrong)
    error, alpha = missed / (missed + hit), task.learning_rate * vote(missed, hit, K)
    kind = reason_to_stop(error, alpha, wrong, task.present, K, tie)
    after = D.updated(wrong, missed, hit, alpha) if abs(alpha) <= MAX_VOTE else D
    return Step(D, predictions, error, alpha, kind, after)


def replay(
    task: Task, hypotheses: Iterable[tuple[list[Label], bool]], floor: float, tie: float
) -> Iterator[Step]:
    """Play each hypothesis, which comes with whether the run gave it no say."""
    D = Weights.start(task.sample_weight)
    for values, has_no_say in hypotheses:
        step = play(task, D, values, tie)
        if has_no_say and step.kind == "no-edge" and len(task.classes) > 2:
            step = step._replace(alpha=0.0, after=D)
        if floor and step.kind != "perfect":
            step = step._replace(after=_floored(step.after, task.present, floor))
        D = step.after
        yield step


def _floored(D: Weights, present: list[bool], floor: float) -> Weights:
    values, logs = list(D.values), list(D.logs)
    for row, weight in enumerate(values):
        if weight < floor and present[row]:
            values[row], logs[row] = floor, math.log(floor)
    return Weights(values, logs)
