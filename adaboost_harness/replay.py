"""Recompute a run from its hypotheses. Nothing here gives a verdict."""

import math
from itertools import compress
from typing import Any, NamedTuple

from adaboost_ref import Weights

from .steps import Step
from .trial import NOISE, Trial


class State(NamedTuple):
    """A run between two rounds."""

    weights: Weights
    last: Step | None = None
    lost: frozenset[int] = frozenset()  # rows whose weights plain floats have lost to underflow
    underflowed: bool = False  # whether that has touched a round's numbers yet
    floored: frozenset[int] = frozenset()  # rows that have been raised to a floor


def start(trial: Trial) -> State:
    D = trial.variant.start(trial.task)
    return State(D, lost=_faded(trial, D, D, 0.0))


def advance(
    trial: Trial, state: State, values: list[Any], floor: float = 0.0, has_no_say: bool = False
) -> tuple[Step, State]:
    """Play a hypothesis. One that is worse than guessing may be kept if it is given no say."""
    task, D = trial.task, state.weights
    step = trial.variant.play(task, D, trial.refit(D, values), trial.tie)
    if has_no_say and step.kind == "no-edge" and len(task.classes) > 2:
        step = step._replace(alpha=0.0, after=D)
    at_stake = math.fsum([D.values[row] for row in state.lost])
    underflowed = state.underflowed or step.kind == "underflow" or at_stake > NOISE * step.lightest
    if not floor:
        lost = state.lost | _faded(trial, D, step.after, step.alpha)
        return step, State(step.after, step, lost, underflowed)
    values, logs = list(step.after.values), list(step.after.logs)
    light = [row for row, weight in enumerate(values) if weight < floor and task.present[row]]
    for row in light:
        values[row], logs[row] = floor, math.log(floor)
    return step, State(Weights(values, logs), step, floored=state.floored.union(light))


def _faded(trial: Trial, before: Weights, after: Weights, alpha: float) -> frozenset[int]:
    """The rows whose weights leave a float's range, before they are normalised or after."""
    limit, present = math.log(trial.tiny), trial.task.present
    if min(compress(after.logs, present)) - abs(alpha) > limit:
        return frozenset()
    pairs = compress(enumerate(zip(before.logs, after.logs)), present)
    return frozenset(
        row for row, (old, new) in pairs if new < limit or (new < old and old - abs(alpha) < limit)
    )
