"""Whether a hypothesis is a best stump, and which stumps could have come next."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from adaboost_ref import Split, Stump, heaviest, others, ties

from .trial import NOISE, Trial


def cheapest(trial: Trial, weights: list[float], criterion: str, noise: float) -> list[Split]:
    """The splits that tie for the least cost, within the tolerance."""
    splits = trial.search.splits(weights, criterion, 2 * trial.tie + noise)
    least = min(split.cost for split in splits)
    return [split for split in splits if ties(split.cost, least, trial.tie, noise)]


def is_best(trial: Trial, weights: list[float], predictions: list[Any], criterion: str) -> bool:
    """Whether some best stump gives these predictions on the rows that are present."""
    splits, classes = cheapest(trial, weights, criterion, NOISE), trial.task.classes
    least = min(split.cost for split in splits)
    for split, left, right in _matching(trial, splits, predictions):
        a, b = classes.index(left), classes.index(right)
        if criterion != "error":
            sides = (a, split.left), (b, split.right)
            if all(k in heaviest(side, trial.tie, NOISE) for k, side in sides):
                return True
        elif ties(others(split.left)[a] + others(split.right)[b], least, trial.tie, NOISE):
            return True
    return False


def _matching(
    trial: Trial, splits: list[Split], values: list[Any]
) -> Iterator[tuple[Split, Any, Any]]:
    """Each split that has one value on its left and one on its right, with those two."""
    for feature, group in groupby(splits, lambda split: split.feature):
        column = [values[i] for i in trial.search.orders[feature]]
        left, right, n = column[0], column[-1], column.count(column[0])
        if column == [left] * n + [right] * (len(column) - n):
            yield from ((split, left, right) for split in group if n in (split.cut, len(column)))


def next_stumps(trial: Trial, weights: list[float], criterion: str) -> list[Stump]:
    """The best stump, and of those that tie with it, the one that misses most."""
    splits = cheapest(trial, weights, criterion, 0.0)
    worst = max(splits, key=lambda split: -max(split.left) - max(split.right))
    search = trial.search
    return [search.best(weights, criterion), search.labelled(worst, criterion, worst.cost)]
