"""The variants whose hypotheses give classes: SAMME, AdaBoost.M1 and Viola–Jones."""

import math
from collections.abc import Iterable
from operator import ne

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

from .steps import Ballot, Step, reweighted


def start(task: Task) -> Weights:
    return Weights.start(task.sample_weight)


def start_balanced(task: Task) -> Weights:
    """Viola and Jones: each class starts with the same total weight."""
    counts: dict[Label, list[float]] = {}
    for label, count in zip(task.y, task.sample_weight):
        counts.setdefault(label, []).append(count)
    logs = {
        label: iter(Weights.start(c).logs if any(c) else [-math.inf] * len(c))
        for label, c in counts.items()
    }
    return reweighted(Weights([], [0.0] * len(task.y)), [next(logs[label]) for label in task.y])


def mistakes(task: Task, predictions: list[Label]) -> list[bool]:
    return list(map(ne, predictions, task.y))


def play_samme(task: Task, D: Weights, predictions: list[Label], tie: float, K: int = 0) -> Step:
    """The reference's round, with the vote for K classes if that is given."""
    K, wrong = K or len(task.classes), mistakes(task, predictions)
    missed, hit = D.split(wrong)
    error, alpha = missed / (missed + hit), task.learning_rate * vote(missed, hit, K)
    kind = reason_to_stop(error, alpha, wrong, task.present, K, tie)
    after = D.updated([alpha if w else -alpha for w in wrong]) if abs(alpha) <= MAX_VOTE else D
    lightest = 1.0 if kind == "perfect" else min(missed, hit)
    return Step(D, predictions, error, alpha, kind, after, lightest)


def play_m1(task: Task, D: Weights, predictions: list[Label], tie: float) -> Step:
    """Freund and Schapire: the two-class vote for any K, so a hypothesis needs ε < ½."""
    step = play_samme(task, D, predictions, tie, K=2)
    if len(task.classes) > 2 and step.error > 0.5:  # there is no one class to vote for instead
        return step._replace(alpha=0.0, kind="no-edge", after=D)
    return step


def tally(task: Task, ballots: Iterable[Ballot], rows: int) -> Table:
    votes = [[0.0] * len(task.classes) for _ in range(rows)]
    for labels, alpha, _ in ballots:
        add_votes(votes, labels, alpha, task.classes)
    return votes


def decide(task: Task, votes: list[float], slack: float) -> list[Label]:
    return [task.classes[k] for k in heaviest(votes, TIE, slack)]
