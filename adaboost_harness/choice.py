"""Whether a hypothesis is a best stump, and which stumps could have come next."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from adaboost_ref import Split, Stump, heaviest, misses, ties

from .real import POLICY
from .steps import Step
from .trial import NO_CONSTANT, NOISE, Trial


def named(criteria: tuple[str, ...]) -> list[str]:
    """While least error fits, there is no sign that the constant stump is missing."""
    return [name for name in criteria if name != NO_CONSTANT or "error" not in criteria]


def cheapest(
    trial: Trial, weights: list[float], criteria: tuple[str, ...], noise: float
) -> Iterator[tuple[str, float, list[Split]]]:
    """For each criterion, the least cost and the splits that tie with it, within the tolerance."""
    search = cache(lambda cost: trial.search.splits(weights, cost, 2 * trial.tie + noise))
    for name in criteria:
        splits = (search("error")[:-1] or search("error")) if name == NO_CONSTANT else search(name)
        least = min(split.cost for split in splits)
        yield name, least, [split for split in splits if ties(split.cost, least, trial.tie, noise)]


def fitting(trial: Trial, step: Step, criteria: tuple[str, ...]) -> Iterator[str]:
    """The criteria by which some best stump gives the step's values on the present rows."""
    noise = NOISE + trial.rounding
    for name, least, splits in cheapest(trial, step.weights.values, criteria, noise):
        matches = _matching(trial, splits, step.values)
        if any(_allows(trial, step, name, least, noise, *match) for match in matches):
            yield name


def _allows(
    trial: Trial,
    step: Step,
    criterion: str,
    least: float,
    noise: float,
    split: Split,
    left: Any,
    right: Any,
) -> bool:
    """Whether the criterion allows these values on the two sides of a best split."""
    classes, is_whole = trial.task.classes, (left == right) == (split.cut is None)
    if not trial.variant.is_discrete:  # two nearly pure leaves may be floored to one output
        return is_whole or step.error < POLICY * len(classes)
    a, b = classes.index(left), classes.index(right)
    if criterion in ("error", NO_CONSTANT):
        cost = misses(split.left)[a] + misses(split.right)[b]
        return is_whole and ties(cost, least, trial.tie, noise)
    return a in heaviest(split.left, trial.tie, noise) and b in heaviest(
        split.right, trial.tie, noise
    )


def _matching(
    trial: Trial, splits: list[Split], values: list[Any]
) -> Iterator[tuple[Split, Any, Any]]:
    """Each split that has one value on its left and one on its right, with those two."""
    for feature, group in groupby(splits, lambda split: split.feature):
        column = [values[i] for i in trial.search.orders[feature]]
        left, right, n = column[0], column[-1], column.count(column[0])
        if column == [left] * n + [right] * (len(column) - n):
            yield from ((split, left, right) for split in group if n in (split.cut, len(column)))


def best_stumps(trial: Trial, weights: list[float], criteria: tuple[str, ...]) -> Iterator[Stump]:
    """For each criterion, the best stump; then the one that misses most of those that tie."""
    for name, least, splits in cheapest(trial, weights, criteria, trial.rounding):
        first = next(split for split in splits if ties(split.cost, least))
        worst = min(splits, key=lambda split: max(split.left) + max(split.right))
        for split in first, worst:
            yield trial.search.labelled(split, "error" if name == NO_CONSTANT else name, split.cost)
