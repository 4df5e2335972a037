"""The members of the AdaBoost family: how each starts, votes, updates and decides."""

from collections.abc import Callable, Sequence
from operator import ne
from typing import Any, NamedTuple

from adaboost_ref import (
    MAX_VOTE,
    TIE,
    Label,
    Table,
    Task,
    Weights,
    add_votes,
    heaviest,
    reason_to_stop,
    vote,
)


class Step(NamedTuple):
    """One round. `kind` is None for an ordinary one, or "perfect", "no-edge" or "underflow"."""

    weights: Weights
    values: list[Any]  # the hypothesis, on each row
    error: float
    alpha: float
    kind: str | None
    after: Weights
    lightest: float  # the least sum of weights that the round's numbers rest on


class Ballot(NamedTuple):
    """What the final rule needs of a round."""

    values: list[Any]
    alpha: float
    kind: str | None = None


def start_as_given(task: Task) -> Weights:
    return Weights.start(task.sample_weight)


def play_samme(task: Task, D: Weights, predictions: list[Label], tie: float) -> Step:
    K, wrong = len(task.classes), list(map(ne, predictions, task.y))
    missed, hit = D.split(wrong)
    error, alpha = missed / (missed + hit), task.learning_rate * vote(missed, hit, K)
    kind = reason_to_stop(error, alpha, wrong, task.present, K, tie)
    after = D.updated(wrong, missed, hit, alpha) if abs(alpha) <= MAX_VOTE else D
    lightest = 1.0 if kind == "perfect" else min(missed, hit)
    return Step(D, predictions, error, alpha, kind, after, lightest)


def count_votes(task: Task, ballots: Sequence[Ballot], rows: int) -> Table:
    votes = [[0.0] * len(task.classes) for _ in range(rows)]
    for labels, alpha, _ in ballots:
        add_votes(votes, labels, alpha, task.classes)
    return votes


def most_votes(task: Task, votes: list[float], slack: float) -> list[Label]:
    return [task.classes[k] for k in heaviest(votes, TIE, slack)]


class Variant(NamedTuple):
    """By default, each part is the reference's."""

    name: str
    start: Callable[[Task], Weights] = start_as_given
    play: Callable[[Task, Weights, list[Any], float], Step] = play_samme
    tally: Callable[[Task, Sequence[Ballot], int], list[Any]] = count_votes  # one for each row
    decide: Callable[[Task, Any, float], list[Label]] = most_votes  # all that tie, within a slack


VARIANTS = {variant.name: variant for variant in [Variant("samme")]}
