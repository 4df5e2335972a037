"""AdaBoost.R2 (Drucker). Its task has real numbers for y, and no classes."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress
from operator import mul
from typing import Any

from adaboost_ref import MAX_VOTE, TIE, Split, Stump, StumpSearch, Task, Weights, ties, vote

from .steps import Ballot, Step, reweighted

Loss = Callable[[list[float]], list[float]]  # of residuals that are scaled to at most 1
LOSSES: dict[str, Loss] = {
    "linear": lambda sizes: sizes,
    "square": lambda sizes: [r * r for r in sizes],
    "exponential": lambda sizes: [-math.expm1(-r) for r in sizes],
}


def residuals(task: Task, predictions: list[float]) -> list[float]:
    rows = zip(predictions, task.y, task.present)
    return [abs(p - target) if present else 0.0 for p, target, present in rows]


def play(loss: Loss, task: Task, D: Weights, predictions: list[float], tie: float) -> Step:
    """With β = ε/(1 − ε): α = ln(1/β), and each weight is multiplied by β^(1 − loss)."""
    sizes = residuals(task, predictions)
    if not (largest := max(sizes)):
        return Step(D, predictions, 0.0, math.inf, "perfect", D, 1.0)
    losses = loss([r / largest for r in sizes])
    kept = [1 - each for each in losses]
    missed, hit = math.fsum(map(mul, D.values, losses)), math.fsum(map(mul, D.values, kept))
    error, alpha = missed / (missed + hit), task.learning_rate * max(2 * vote(missed, hit, 2), 0.0)
    if alpha > MAX_VOTE:
        return Step(D, predictions, error, alpha, "underflow", D, missed)
    kind = "no-edge" if error > 0.5 or ties(error, 0.5, tie) else None
    after = reweighted(D, [-alpha * each for each in kept])
    return Step(D, predictions, error, alpha, kind, after, missed)


def tally(task: Task, ballots: Iterable[Ballot], rows: int) -> list[Any]:
    """For each row, the rounds' predictions and their alphas. A perfect round decides alone."""
    ballots = list(ballots)
    ballots = [Ballot(b.values, 1.0) for b in ballots if b.alpha == math.inf][:1] or ballots
    alphas = [ballot.alpha for ballot in ballots]
    by_row = list(zip(*(ballot.values for ballot in ballots))) or [()] * rows
    return [(predictions, alphas) for predictions in by_row]


def decide(task: Task, row: tuple[Sequence[float], list[float]], slack: float) -> list[float]:
    """The weighted median: the least prediction with half of Σα at it or below.

    Those that the slack would let it be come after it. With no rounds there is none.
    """
    predictions, alphas = row
    order = sorted(range(len(alphas)), key=predictions.__getitem__)
    below = list(accumulate([alphas[t] for t in order], initial=0.0))
    half = below.pop() / 2 if order else 0.0  # what is left is the α strictly before each
    first = max(bisect_left(below, half * (1 - TIE) - slack), 1)
    last = bisect_right(below, half + slack) if slack else first
    return [predictions[t] for t in order[first - 1 : last]]


def mean(task: Task, weights: Sequence[float], rows: Sequence[int]) -> float:
    """The weighted mean of these rows' targets, which is exact where they are all equal."""
    w, origin = [weights[i] or math.ulp(0) for i in rows], task.y[rows[0]]
    return float(origin + math.fsum(map(mul, w, [task.y[i] - origin for i in rows])) / math.fsum(w))


class Search(StumpSearch):
    """The weighted least-squares stump, found with the reference's Gini search.

    Scale the targets to t in [0, 1], and split each row into a share t of one class and 1 − t of
    another. A split then lowers the Gini impurity by twice what it lowers the squared error.
    """

    def __init__(self, task: Task) -> None:
        n, targets = len(task.y), list(compress(task.y, task.present))
        halves = task._replace(
            X=task.X * 2, y=[0] * n + [1] * n, classes=[0, 1], present=task.present * 2
        )
        super().__init__(halves)
        low, span = min(targets), max(targets) - min(targets) or 1.0
        self.t = [(y - low) / span if present else 0.0 for y, present in zip(task.y, task.present)]
        self.task = task

    def best(self, weights: list[float], criterion: str) -> Stump:
        upper = list(map(mul, weights, self.t))
        splits = self.splits([w - part for w, part in zip(weights, upper)] + upper, "gini")
        centre, falls = math.fsum(upper), list(map(_fall, splits))
        variance = math.fsum([w * (t - centre) * (t - centre) for w, t in zip(weights, self.t)])
        enough = max(falls) - TIE * variance
        split = next(split for split, fall in zip(splits, falls) if fall >= enough)
        order, n = self.orders[split.feature], len(weights)
        sides = [order[: split.cut], order[split.cut :]]  # for a constant, both are every row
        left, right = [mean(self.task, weights, [i for i in side if i < n]) for side in sides]
        return self.stump(split, left, right)


def _fall(split: Split) -> float:
    """By how much the two sides' means lower the squared error of one mean."""
    left, right = math.fsum(split.left), math.fsum(split.right)
    if not right:
        return 0.0
    return left * right / (left + right) * (split.left[1] / left - split.right[1] / right) ** 2
