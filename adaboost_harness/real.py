"""Real AdaBoost (Friedman, Hastie and Tibshirani), and for K > 2 SAMME.R (Zhu and others).

A hypothesis gives each row an output: for two classes one number, else a tuple of K.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import compress
from operator import add
from typing import Any

from adaboost_ref import Side, Split, Stump, StumpSearch, Table, Task, Weights, heaviest

from . import discrete
from .steps import Ballot, Step, reweighted

FLOOR = 2.0**-52  # a smaller share counts as this, so that a pure leaf's output is finite
POLICY = 1e-5  # another implementation may floor a share below this as it likes,
GUARD = 1e-10  # or add up to this much to each class's weight in a leaf


def output(task: Task, log_shares: list[float]) -> Any:
    """(K − 1)(ln pₖ − mean ln p) for each class k; for two classes, just ½ ln(p₊/p₋)."""
    K, mean = len(log_shares), math.fsum(log_shares) / len(log_shares)
    if K == 2:
        return task.learning_rate * (log_shares[1] - log_shares[0]) / 2
    return tuple(task.learning_rate * (K - 1) * (each - mean) for each in log_shares)


def by_class(value: Any) -> tuple[float, ...]:
    return value if type(value) is tuple else (-value, value)


def play(task: Task, D: Weights, outputs: list[Any], tie: float) -> Step:
    """Multiply each weight by e^(−output[y]/(K − 1)), which for two classes is e^(−y·output)."""
    K, present = len(task.classes), set(compress(outputs, task.present))
    exponents = {
        value: {label: -each / (K - 1) for label, each in zip(task.classes, by_class(value))}
        for value in set(outputs)
    }
    largest, wrong = (
        max(max(map(abs, by_class(value))) for value in present),
        mistakes(task, outputs),
    )
    missed, hit = D.split(wrong)
    kind = None
    if largest <= tie * task.learning_rate:
        kind = "no-edge"
    elif not any(compress(wrong, task.present)):
        kind = "perfect"
    after = reweighted(D, [exponents[value].get(label, 0) for value, label in zip(outputs, task.y)])
    leaves = dict.fromkeys(present, 0.0)
    for value, weight in compress(zip(outputs, D.values), task.present):
        leaves[value] += weight
    return Step(
        D, outputs, missed / (missed + hit), largest, kind, after, POLICY * min(leaves.values())
    )


def mistakes(task: Task, outputs: list[Any]) -> list[bool]:
    """Where the class with the largest output is not the row's own."""
    labels = {value: task.classes[heaviest(by_class(value))[0]] for value in set(outputs)}
    return discrete.mistakes(task, [labels[value] for value in outputs])


def tally(task: Task, ballots: Iterable[Ballot], rows: int) -> Table:
    """The sum of the outputs. Each is shifted and halved into votes, so that none cancel."""
    columns = [[0.0] * rows for _ in task.classes]
    for outputs, _, _ in ballots:
        vectors = {value: by_class(value) for value in set(outputs)}
        places = dict(zip(vectors, range(len(vectors))))
        leaves = [places[value] for value in outputs]
        for k, column in enumerate(columns):
            votes = [(vector[k] - min(vector)) / 2 for vector in vectors.values()]
            columns[k] = list(map(add, column, [votes[leaf] for leaf in leaves]))
    return list(map(list, zip(*columns)))


def leaf_weights(task: Task, D: Sequence[float], leaves: Sequence[Hashable]) -> dict[Any, Side]:
    """Each class's weight in each leaf that has a present row."""
    number = {label: k for k, label in enumerate(task.classes)}
    sums = {leaf: [0.0] * len(number) for leaf in set(compress(leaves, task.present))}
    for leaf, label, weight in compress(zip(leaves, task.y, D), task.present):
        sums[leaf][number[label]] += weight or math.ulp(0)
    return sums


def leaf_output(task: Task, side: Side) -> Any:
    total = math.fsum(side)
    return output(task, [math.log(max(weight / total, FLOOR)) for weight in side])


class Search(StumpSearch):
    """The reference's splits, with an output on each side in place of a class."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.task = task

    def labelled(self, split: Split, criterion: str, least: float) -> Stump:
        right = split.right if split.cut else split.left
        return self.stump(split, leaf_output(self.task, split.left), leaf_output(self.task, right))


def refit(task: Task, D: Weights, claimed: list[Any], tie: float, noise: float) -> list[Any]:
    """The right outputs for the leaves that these show: equal outputs, within rounding, are one."""
    leaf_of: dict[Any, Any] = {}
    leaf = None
    for value in sorted(set(compress(claimed, task.present))):
        if leaf is None or not is_close(leaf, value, tie, noise):
            leaf = value
        leaf_of[value] = leaf
    leaves = [leaf_of.get(value, value) for value in claimed]
    sums = leaf_weights(task, D.values, leaves)
    outputs = {leaf: _floored_as_claimed(task, side, leaf) for leaf, side in sums.items()}
    return [outputs.get(leaf, leaf) for leaf in leaves]


def is_close(a: Any, b: Any, tie: float, noise: float) -> bool:
    us, vs = by_class(a), by_class(b)
    return max(abs(u - v) for u, v in zip(us, vs)) <= max(tie * max(map(abs, us + vs)), noise)


def _floored_as_claimed(task: Task, side: Side, claimed: Any) -> Any:
    """Each class's odds against the heaviest are as claimed, if a floor or guard gives that."""
    K, total, top, said = len(side), math.fsum(side), max(side), by_class(claimed)
    log_odds = []
    for weight, value in zip(side, said):
        low, high = max(weight / top - 1e-14, math.ulp(0)), (weight + GUARD) / (top + GUARD)
        if weight < POLICY * total:
            high = max(high, POLICY / (1 - POLICY))
        implied = (value - said[side.index(top)]) / (task.learning_rate * (K - 1))
        log_odds.append(min(max(implied, math.log(low)), math.log(high)))
    return output(task, log_odds)
