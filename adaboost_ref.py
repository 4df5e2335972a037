#!/usr/bin/env python3
"""AdaBoost to read beside the textbook, and a checker for other implementations.

>>> model = fit([[0], [1], [2]], [1, -1, 1], rounds=3)
>>> [round(alpha, 4) for alpha in model.alphas]
[0.3466, 0.5493, 0.8047]
>>> model.predict([[0], [1], [2]])
[1, -1, 1]

The first section is the whole of the textbook's algorithm. The model, the stump search and the
input checks follow, down to a fence. Below that are traces, `check`, `conform` and the script.
"""

import argparse
import csv
import gc
import io
import json
import math
import os
import re
import signal
import sys
import time
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from itertools import (
    accumulate,
    combinations,
    compress,
    count,
    groupby,
    islice,
    permutations,
    product,
)
from operator import index, itemgetter, lt, mul, ne, not_, sub
from reprlib import repr as _brief
from typing import Any, NamedTuple, NoReturn, cast

__all__ = ["TIE", "Model", "Report", "Round", "Stump", "boost", "check", "conform", "fit", "trace"]

Label = Any  # anything that can be hashed and sorted
Rows = Iterable[Iterable[float]]
Table = list[list[float]]  # X[sample][feature]
Hypothesis = Callable[[list[float]], Label]
Learner = Callable[[Table, list[Label], list[float]], Hypothesis]

TIE = 1e-10  # costs or votes this close, relatively, are equal: rounding never picks a winner
_MIN_FLOAT = sys.float_info.min  # 2⁻¹⁰²²: below it, a float starts to lose digits
_MAX_VOTE = 1e300  # leaves room to add votes up without overflow


# ---- The boosting loop ----


def _adaboost(
    task: "_Task", learn: Callable[[list[float]], Hypothesis]
) -> Generator["Round", None, str]:
    """Yield each round of AdaBoost (SAMME, for K > 2 classes) and return why it stopped."""
    K = len(task.classes)
    weights, log_weights = _start(task.sample_weight)  # D₁
    for _ in range(task.rounds):
        hypothesis = learn(weights)  # h, trained under D
        predictions = _apply(hypothesis, task.X, task.classes)
        wrong = list(map(ne, predictions, task.y))  # h(xᵢ) ≠ yᵢ
        missed, hit = _weigh(weights, wrong)
        error = missed / (missed + hit)  # ε = Σ D(i) over the wrong rows
        alpha = task.learning_rate * _vote(missed, hit, K)  # α = ½ ln((1 − ε)/ε) for K = 2
        perfect = math.isinf(alpha) and _is_perfect(wrong, task.live)
        if _has_no_edge(error, K, TIE):
            return "no-edge"
        if abs(alpha) > _MAX_VOTE and not perfect:
            return "underflow"
        yield Round(hypothesis, predictions, error, alpha, weights)
        if perfect:
            return "perfect"
        weights, log_weights = _reweight(log_weights, wrong, missed, hit, alpha)  # D·e^∓α / Z
    return "rounds"


def _vote(missed: float, hit: float, K: int) -> float:
    """α = ½[ln((1 − ε)/ε) + ln(K − 1)]; infinite where ε or 1 − ε is too small for a float."""
    if missed < _MIN_FLOAT or hit < _MIN_FLOAT:
        return math.copysign(math.inf, hit - missed)
    return 0.5 * (math.log(hit / missed) + math.log(K - 1))


def _reweight(
    log_weights: list[float], wrong: list[bool], missed: float, hit: float, alpha: float
) -> tuple[list[float], list[float]]:
    """Wrong rows × e^α / Z, right rows × e^−α / Z: the new weights, and their logarithms.

    The logarithms carry on, so a weight too small for a float comes back when its row is missed.
    """
    up, down = alpha - abs(alpha), -alpha - abs(alpha)  # a common e^−|α| cancels; no overflow
    log_Z = math.log(_normaliser(missed, hit, up, down))
    up, down = up - log_Z, down - log_Z
    log_weights = [w + (up if miss else down) for w, miss in zip(log_weights, wrong)]
    return list(map(math.exp, log_weights)), log_weights


def _normaliser(missed: float, hit: float, up: float, down: float) -> float:
    """Z: the total weight after wrong rows × e^up and right rows × e^down."""
    return missed * math.exp(up) + hit * math.exp(down)


def _start(sample_weight: list[float]) -> tuple[list[float], list[float]]:
    """The starting weights, scaled to sum to 1, and their logarithms."""
    heaviest = max(sample_weight)  # dividing by it first keeps the total finite
    total = math.fsum([w / heaviest for w in sample_weight])
    log_total = math.log(heaviest) + math.log(total)
    log_weights = [math.log(w) - log_total if w else -math.inf for w in sample_weight]
    return [w / heaviest / total for w in sample_weight], log_weights


def _weigh(weights: list[float], wrong: list[bool]) -> tuple[float, float]:
    """ε and 1 − ε, each from its own rows so that neither loses digits to a subtraction."""
    return math.fsum(compress(weights, wrong)), math.fsum(compress(weights, map(not_, wrong)))


def _is_perfect(wrong: list[bool], live: list[bool]) -> bool:
    """Right on every row that counts, or wrong on every one: judged by rows, not by floats."""
    return len(set(compress(wrong, live))) == 1


def _has_no_edge(error: float, K: int, tolerance: float) -> bool:
    """As good as guessing. Worse than that is an edge only with two classes: vote against it."""
    chance = 1 - 1 / K
    return math.isclose(error, chance, rel_tol=tolerance) or (K > 2 and error > chance)


class Round(NamedTuple):
    """One round: its hypothesis, that one's label for each row, ε, α, and the weights it saw."""

    hypothesis: Hypothesis
    predictions: list[Label]
    error: float
    alpha: float
    weights: list[float]


def boost(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
) -> Generator[Round, None, str]:
    """Yield a Round as each one finishes. Bad arguments raise at the call.

    `learner` is "error", "gini" or "entropy" for stumps, or any `learner(X, y, weights)`
    that returns a function from a row to a label.

    >>> [round(1 / each.error) for each in boost([[0], [1], [2]], [1, -1, 1], 3)]
    [3, 4, 6]
    """
    task = _checked_task(X, y, rounds, sample_weight, learning_rate)
    return _adaboost(task, _bind(learner, task))


def fit(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
) -> "Model":
    """Run `boost` to its end and return the Model."""
    return _train(_checked_task(X, y, rounds, sample_weight, learning_rate), learner)


def _train(
    task: "_Task", learner: str | Learner, watch: Callable[[Round], None] = lambda _: None
) -> "Model":
    run = _adaboost(task, _bind(learner, task))
    hypotheses: list[Hypothesis] = []
    errors: list[float] = []
    alphas: list[float] = []
    while True:
        try:
            latest = next(run)
        except StopIteration as stop:
            return Model(task.classes, hypotheses, errors, alphas, stop.value, len(task.X[0]))
        hypotheses.append(latest.hypothesis)
        errors.append(latest.error)
        alphas.append(latest.alpha)
        watch(latest)


def _bind(learner: str | Learner, task: "_Task") -> Callable[[list[float]], Hypothesis]:
    """The learner as a function of the weights alone."""
    if callable(learner):
        return lambda weights: learner(task.X, list(task.y), list(weights))
    if not isinstance(learner, str) or learner not in _COSTS:
        raise ValueError(f"learner must be {', '.join(_COSTS)} or a function, not {learner!r}")
    search = _StumpSearch(task, learner)
    return lambda weights: cast(Hypothesis, next(search.best(weights))[0])


# ---- The model ----

_Tally = dict[Label, float]  # one row's Σα for each class, in class order


class Model(NamedTuple):
    """A weighted vote of hypotheses. `stop` is "rounds", "perfect", "no-edge" or "underflow"."""

    classes: list[Label]
    hypotheses: list[Hypothesis]
    errors: list[float]
    alphas: list[float]
    stop: str
    n_features: int

    def predict(self, X: Rows) -> list[Label]:
        """The class with most votes for each row; a tie goes to the first class."""
        return [_winner(tally) for tally in self._tallies(X)]

    def votes(self, X: Rows) -> list[list[float]]:
        """Σα for each row and class."""
        return [list(tally.values()) for tally in self._tallies(X)]

    def scores(self, X: Rows) -> list[float]:
        """f(x) = Σα·h(x), with the first of two classes as −1 and the second as +1."""
        if len(self.classes) != 2:
            raise ValueError(f"scores need two classes, not {len(self.classes)}: use votes")
        return _scores(self._tallies(X))

    def margins(self, X: Rows, y: Iterable[Label]) -> list[float]:
        """The true class's votes minus the best other class's: y·f(x) for two classes."""
        tallies = self._tallies(X)
        labels = _checked_members(_checked_labels(y, len(tallies)), "y", self.classes)
        return [tally.pop(label) - max(tally.values()) for tally, label in zip(tallies, labels)]

    def predict_proba(self, X: Rows) -> list[list[float]]:
        """softmax(2 · votes), which is 1/(1 + e^(−2f)) for the second of two classes."""
        probabilities = []
        for votes in self.votes(X):
            top = max(votes)  # may be infinite, so it is never subtracted from itself
            odds = [math.exp(2 * (vote - top)) if vote < top else 1.0 for vote in votes]
            total = math.fsum(odds)
            probabilities.append([each / total for each in odds])
        return probabilities

    def first(self, rounds: int) -> "Model":
        """The model as it stood after that many rounds."""
        if _checked_count(rounds, "rounds") >= len(self.alphas):
            return self
        return self._replace(
            hypotheses=self.hypotheses[:rounds],
            errors=self.errors[:rounds],
            alphas=self.alphas[:rounds],
            stop="rounds",
        )

    def _tallies(self, X: Rows) -> list[_Tally]:
        rows = _checked_rows(X, self.n_features)
        by_feature: dict[int | None, list[tuple[Any, float]]] = {}
        for hypothesis, alpha in zip(self.hypotheses, self.alphas):
            feature = hypothesis.feature if type(hypothesis) is Stump else None
            by_feature.setdefault(feature, []).append((hypothesis, alpha))
        tallies = _no_votes(rows, self.classes)
        for feature, voters in by_feature.items():
            # Rows between the same two thresholds get the same votes, so one stands for them all.
            cells: Sequence[int] = range(len(rows))
            if feature is not None:
                thresholds = sorted(stump.threshold for stump, _ in voters)
                cells = [bisect_left(thresholds, row[feature]) for row in rows]
            delegates = list(dict(zip(cells, rows)).values())
            shares = _no_votes(delegates, self.classes)
            for hypothesis, alpha in voters:
                _add_votes(shares, _apply(hypothesis, delegates, self.classes), alpha)
            share_of = dict(zip(dict.fromkeys(cells), shares))
            for label in self.classes:
                for tally, cell in zip(tallies, cells):
                    tally[label] += share_of[cell][label]
        return tallies


def _apply(hypothesis: Hypothesis, X: Table, classes: list[Label]) -> list[Label]:
    if type(hypothesis) is Stump:  # two labels to check, in place of one for each row
        _, _, left, right = hypothesis
        if type(left) is type(right) is type(classes[0]) and left in classes and right in classes:
            return hypothesis.predict(X)
    if not callable(hypothesis):
        raise TypeError(f"the learner must return a function of a row, not {hypothesis!r}")
    return _checked_members(map(hypothesis, X), "the hypothesis", classes)


def _no_votes(X: Table, classes: list[Label]) -> list[_Tally]:
    return [dict.fromkeys(classes, 0.0) for _ in X]


def _add_votes(tallies: list[_Tally], predictions: list[Label], alpha: float) -> None:
    for tally, label in zip(tallies, predictions):
        tally[label] += alpha


def _scores(tallies: list[_Tally]) -> list[float]:
    return [plus - minus for minus, plus in map(dict.values, tallies)]


def _winner(tally: _Tally) -> Label:  # noqa: RET503 (the top class itself ends the loop)
    top = max(tally.values())
    for label, votes in tally.items():
        if votes == top or math.isclose(votes, top, rel_tol=TIE):
            return label


# ---- The stump search ----

_Side = Sequence[float]  # each class's weight on one side of a split


class Stump(NamedTuple):
    """`left` where row[feature] <= threshold, else `right`.

    >>> Stump(feature=1, threshold=0.5, left="no", right="yes")([9.0, 0.5])
    'no'
    """

    feature: int
    threshold: float
    left: Label
    right: Label

    def __call__(self, row: Sequence[float]) -> Label:
        return self.predict([row])[0]

    def predict(self, X: Iterable[Sequence[float]]) -> list[Label]:
        """The label of each row."""
        feature, threshold, left, right = self
        return [left if row[feature] <= threshold else right for row in X]


# No cost is found by subtracting from a total, so one of 1e-20 keeps all its digits.


def _error_cost(left: _Side, right: _Side) -> float:
    """The least weight missed by giving the two sides different classes."""
    if len(left) == 2:
        one_way, other_way = left[1] + right[0], left[0] + right[1]
        return one_way if one_way < other_way else other_way
    *left_rest, left_top = sorted(left)
    *right_rest, right_top = sorted(right)
    missed = math.fsum(left_rest + right_rest)
    if left.index(left_top) == right.index(right_top):  # one side must take its runner-up
        missed += min(left_top - left_rest[-1], right_top - right_rest[-1])
    return missed


def _gini_cost(left: _Side, right: _Side) -> float:
    """Σ over sides of W·(1 − Σp²), which is Σ 2·wᵢ·wⱼ / W over pairs of classes."""
    cost = 0.0
    for side in left, right:
        pairs = total = 0.0  # over the classes so far
        for weight in side:
            if weight and total:
                pairs = (pairs + 2 * weight) * (total / (total + weight))
            total += weight
        cost += pairs
    return cost


def _entropy_cost(left: _Side, right: _Side) -> float:
    """Σ over sides of −W·Σp·ln p, by the chain rule: each class against those before it."""
    cost = 0.0
    for side in left, right:
        total = 0.0
        for weight in side:
            if weight and total:
                less, more = (weight, total) if weight < total else (total, weight)
                odds = less / more
                cost += (less + more) * math.log1p(odds) - less * math.log2(odds) * _LN_2
            total += weight
    return cost


_LN_2 = math.log(2)  # before Python 3.12, log2 takes half the time of log
_COSTS = {"error": _error_cost, "gini": _gini_cost, "entropy": _entropy_cost}

# Each column is sorted once and cut into blocks. A block's weights are added in one call, and
# the thresholds inside it are tried only if a bound says that one could be among the best. A
# rough pass over all the columns finds the finalists, and an exact pass over those decides.
# On the benchmark's tables that is 7 to 16 times as fast as trying every threshold exactly.

_Picker = Callable[[Sequence[Any]], Sequence[Any]]  # picks some fixed rows from a list
_Split = tuple[int, float, _Side, _Side]  # how many rows go left, its cost, and its two sides
_Ceiling = Callable[[float], float]  # the highest cost that ties with a given one


class _Block(NamedTuple):
    """A block that has thresholds inside it."""

    number: int
    start: int  # its place in the sorted column
    pick: _Picker
    y: Sequence[int]
    is_split: list[bool]  # whether a threshold fits just before each row


class _Column(NamedTuple):
    """One feature, sorted, in blocks that keep equal values together."""

    values: Sequence[float]
    edges: list[int]  # block b is values[edges[b] : edges[b + 1]]
    pickers: list[list[_Picker]]  # by class, then by block
    mixed: list[_Block]
    longest: int  # the block with most rows


class _StumpSearch:
    """Finds the best stumps of one table, under any weights."""

    def __init__(self, task: "_Task", criterion: str) -> None:
        self.classes, self.cost, K = task.classes, _COSTS[criterion], len(task.classes)
        number = {label: k for k, label in enumerate(task.classes)}
        y = [number.get(label, 0) for label in task.y]
        rows = list(compress(range(len(y)), task.live))
        self.by_class, self.nothing = _class_pickers(rows, y, K), (0.0,) * K
        # Least error with two classes has a quicker scan, `_least_error`, and so longer blocks.
        self.signs = [2.0 * k - 1 for k in y] if criterion == "error" and K == 2 else []
        size = (12 + math.isqrt(len(rows)) // 4) * (2 if self.signs else 1)
        self.columns = [_column(x, y, rows, K, size) for x in zip(*task.X)]

    def best(
        self, weights: list[float], tolerance: float = TIE, floor: float = 0.0
    ) -> Iterator[tuple[Stump, float]]:
        """Yield every stump that ties for least cost, with its error, in the tie rule's order."""

        def tied(cost: float) -> float:
            return cost * (1 + tolerance) + floor

        if not all(weights):  # missing a row whose weight has underflowed still costs something
            weights = [weight or 5e-324 for weight in weights]
        features, least = self._finalists(weights, tied)
        found = [(f, split) for f in features for split in self._exact(f, weights, least, tied)]
        ceiling = tied(min([split[1] for _, split in found]))
        for feature, (at, cost, left, right) in found:
            if cost > ceiling:
                continue
            for a, b, error in self._labels(left, right, ceiling, tied):
                if feature is None:
                    yield Stump(0, 0.0, a, a), error
                else:
                    low, high = self.columns[feature].values[at - 1 : at + 1]
                    yield Stump(feature, _midpoint(low, high), a, b), error

    def _finalists(self, weights: list[float], tied: _Ceiling) -> tuple[list[int | None], float]:
        """The features that may hold a best stump (None: a constant), and a cost above the best."""
        slack = 1e-14 * len(weights)  # covers the rounding of `sum`, which varies by Python

        def nearly_tied(cost: float) -> float:
            return tied(cost + slack)

        totals = [sum(pick(weights), 0.0) for pick in self.by_class]
        signed = list(map(mul, weights, self.signs))
        least = constant = self.cost(totals, self.nothing)
        costs: dict[int | None, float] = {}
        for feature, column in enumerate(self.columns):
            sums = _rough_sums(column, weights, totals)
            if signed:
                cost = _least_error(column, sums, signed, totals, tied(least + 2 * slack))
            else:
                splits = self._splits(column, sums, weights, least, nearly_tied)
                cost = min([split[1] for split in splits], default=math.inf)
            costs[feature] = cost
            if cost < least:
                least = cost
        costs[None], ceiling = constant, nearly_tied(least)
        return [feature for feature, cost in costs.items() if cost <= ceiling], least + slack

    def _exact(
        self, feature: int | None, weights: list[float], least: float, tied: _Ceiling
    ) -> list[_Split]:
        if feature is None:  # a constant is the split that sends every row left
            totals = [math.fsum(pick(weights)) for pick in self.by_class]
            return [(0, self.cost(totals, self.nothing), totals, self.nothing)]
        column = self.columns[feature]
        if len(column.edges) == 2 and column.mixed:  # one block: there is nothing to rule out
            return list(self._inside(column.mixed[0], weights, self.nothing, self.nothing))
        sums = [[math.fsum(pick(weights)) for pick in pickers] for pickers in column.pickers]
        return sorted(self._splits(column, sums, weights, least, tied))

    def _splits(
        self, column: _Column, sums: Table, weights: list[float], least: float, tied: _Ceiling
    ) -> list[_Split]:
        """The column's splits that tie with its best one, or with `least` if that is lower."""
        cost = self.cost
        left, right = _sides(sums, self.nothing, self.nothing)
        costs = list(map(cost, left, right))
        splits = list(zip(column.edges, costs, left, right))[1:-1]
        ceiling = tied(min([least, *costs[1:-1]]))
        for block in column.mixed:
            a, b = block.number, block.number + 1
            if self.signs or len(sums) > 2:  # leaving the block's rows out can only lower a cost
                bound = cost(left[a], right[b])
            else:  # an impurity is concave, so least where the block's two classes part whole
                first_left = cost((left[b][0], left[a][1]), (right[b][0], right[a][1]))
                second_left = cost((left[a][0], left[b][1]), (right[a][0], right[b][1]))
                bound = min(first_left, second_left)
            if bound <= ceiling:
                for split in self._inside(block, weights, left[a], right[b]):
                    if split[1] <= ceiling:
                        splits.append(split)
                        ceiling = min(ceiling, tied(split[1]))
        return [split for split in splits if split[1] <= ceiling]

    def _inside(
        self, block: _Block, weights: list[float], before: _Side, after: _Side
    ) -> Iterator[_Split]:
        """Every split within a block, given the weight before it and after it."""
        parts = [[0.0] * len(block.y) for _ in before]
        for i, (k, weight) in enumerate(zip(block.y, block.pick(weights))):
            parts[k][i] = weight
        left, right = _sides(parts, before, after)
        left, right = list(compress(left, block.is_split)), list(compress(right, block.is_split))
        places = compress(count(block.start), block.is_split)
        return zip(places, map(self.cost, left, right), left, right)

    def _labels(
        self, left: _Side, right: _Side, ceiling: float, tied: _Ceiling
    ) -> Iterator[tuple[Label, Label, float]]:
        """The classes that the criterion allows on the two sides, with the weight they miss."""
        pairs: Iterable[tuple[int, ...]] = permutations(range(len(left)), 2)
        if self.cost is not _error_cost:
            pairs, ceiling = product(_heaviest(left, tied), _heaviest(right, tied)), math.inf
        on_left, on_right = _misses(left), _misses(right)
        for a, b in pairs:
            if (error := on_left[a] + on_right[b]) <= ceiling:
                yield self.classes[a], self.classes[b], error


def _heaviest(side: _Side, tied: _Ceiling) -> list[int]:
    most = max(side)
    return [k for k, weight in enumerate(side) if most <= tied(weight)]


def _misses(side: _Side) -> list[float]:
    """The weight that each class would miss: that of all the others."""
    return list(map(math.fsum, combinations(side, len(side) - 1)))[::-1]


def _sides(parts: list[list[float]], before: _Side, after: _Side) -> list[list[_Side]]:
    """The class weights to the left, and to the right, of each gap and end of parts[class]."""
    left, right = [], []
    for part, on_left, on_right in zip(parts, before, after):
        left.append(accumulate(part, initial=on_left))
        right.append(accumulate(reversed(part), initial=on_right))
    return [list(zip(*left)), list(reversed([*zip(*right)]))]


def _rough_sums(column: _Column, weights: list[float], totals: _Side) -> list[list[float]]:
    """Each class's weight in each block. The longest block, often half a column, is the rest."""
    sums, skip = [], column.longest
    for pickers, total in zip(column.pickers, totals):
        others = [sum(pick(weights), 0.0) for pick in pickers[:skip] + pickers[skip + 1 :]]
        others.insert(skip, abs(total - sum(others)))
        sums.append(others)
    return sums


def _least_error(
    column: _Column, sums: list[list[float]], signed: list[float], totals: _Side, ceiling: float
) -> float:
    """Roughly the column's least two-class error, or `ceiling` if that is lower.

    With lead = Σ y·w to its left, a split misses totals[0] + lead or totals[1] − lead.
    """
    minus, plus = sums
    leads = list(accumulate(map(sub, plus, minus), initial=0.0))
    low, high = _widened(ceiling - totals[0], totals[1] - ceiling, leads[1:-1])
    for b, _, pick, _, is_split in column.mixed:
        if leads[b] - minus[b] < low or leads[b] + plus[b] > high:
            inside = compress(accumulate(pick(signed), initial=leads[b]), is_split)
            low, high = _widened(low, high, inside)
    return min(totals[0] + low, totals[1] - high)


def _widened(low: float, high: float, values: Iterable[float]) -> tuple[float, float]:
    for value in values:  # quicker than min and max
        if value < low:
            low = value
        if value > high:
            high = value
    return low, high


def _column(x: Sequence[float], y: list[int], rows: list[int], K: int, size: int) -> _Column:
    rows = sorted(rows, key=x.__getitem__)
    values = _picker(rows)(x)
    edges, mixed = [0], []
    by_block: list[list[_Picker]] = []
    while (start := edges[-1]) < len(rows):
        last = values[min(start + size, len(rows)) - 1]
        run, end = bisect_left(values, last), bisect_right(values, last)
        if run > start and end - run > size // 2:  # a long run gets the next block to itself
            end = run
        if values[start] < values[end - 1]:
            pick = _picker(rows[start:end])
            is_split = [False, *map(lt, values[start:end], values[start + 1 : end])]
            mixed.append(_Block(len(by_block), start, pick, pick(y), is_split))
        by_block.append(_class_pickers(rows[start:end], y, K))
        edges.append(end)
    lengths = list(map(sub, edges[1:], edges))
    pickers = list(map(list, zip(*by_block)))
    return _Column(values, edges, pickers, mixed, lengths.index(max(lengths)))


def _class_pickers(rows: list[int], y: list[int], K: int) -> list[_Picker]:
    by_class: list[list[int]] = [[] for _ in range(K)]
    for row in rows:
        by_class[y[row]].append(row)
    return list(map(_picker, by_class))


def _picker(rows: list[int]) -> _Picker:
    if len(rows) > 1:  # itemgetter returns a sequence only for two items or more, or a slice
        return itemgetter(*rows)
    return itemgetter(slice(rows[0], rows[0] + 1) if rows else slice(0))


def _midpoint(low: float, high: float) -> float:
    """Halfway, or `low` where that would round onto `high`."""
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    return middle if middle < high else low


# ---- Input checks ----

_NOT_LISTS = str, bytes, Mapping, Set  # they iterate, but not over what was meant


class _Task(NamedTuple):
    """Checked copies of the caller's arguments."""

    X: Table
    y: list[Label]
    classes: list[Label]
    sample_weight: list[float]
    live: list[bool]  # a row of starting weight 0 counts as absent
    rounds: int
    learning_rate: float


def _checked_task(X: Any, y: Any, rounds: Any, sample_weight: Any, learning_rate: Any) -> _Task:
    rows = _checked_rows(X)
    if not rows or not rows[0]:
        raise ValueError("X needs at least one row and one column")
    labels = _checked_labels(y, len(rows))
    weights = _checked_weights(sample_weight, len(rows))
    live = [weight > 0 for weight in weights]
    rate = _checked_number(learning_rate, "learning_rate")
    if rate <= 0:
        raise ValueError(f"learning_rate must be above 0, not {rate}")
    classes = _checked_classes(labels, live)
    return _Task(rows, labels, classes, weights, live, _checked_count(rounds, "rounds"), rate)


def _checked_list(items: Any, name: str, length: int | None = None) -> list[Any]:
    if not isinstance(items, list) and (
        isinstance(items, _NOT_LISTS) or not isinstance(items, Iterable)
    ):
        raise TypeError(f"{name} must be a list, not {_brief(items)}")
    copy = list(items)
    if length is not None and len(copy) != length:
        raise ValueError(f"{name} has length {len(copy)}, not {length}")
    return copy


def _checked_rows(X: Any, width: int | None = None) -> Table:
    rows = []
    for i, row in enumerate(_checked_list(X, "X")):
        rows.append(_checked_numbers(row, f"X row {i}", width, "column"))
        width = len(rows[0])
    return rows


def _checked_numbers(items: Any, name: str, length: int | None, unit: str = "row") -> list[float]:
    values = _checked_list(items, name, length)
    try:
        if _finite(values):
            return list(map(float, values))
    except (TypeError, ValueError, OverflowError):
        pass  # the slow way names the place
    return [_checked_number(value, f"{name}, {unit} {i}") for i, value in enumerate(values)]


def _finite(values: list[float]) -> bool:
    return all(map(math.isfinite, values))


def _checked_number(value: Any, name: str) -> float:
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {_brief(value)}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{name} does not fit in a float") from None
    raise ValueError(f"{name} must be finite, not {value}")


def _checked_count(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {_brief(value)}")
    if value < 0:
        raise ValueError(f"{name} must not be negative, but is {value}")
    return index(value)


def _checked_weights(sample_weight: Any, length: int) -> list[float]:
    if sample_weight is None:
        return [1.0] * length
    weights = _checked_numbers(sample_weight, "sample_weight", length)
    for i, weight in enumerate(weights):
        if weight < 0:
            raise ValueError(f"sample_weight, row {i} must not be negative, but is {weight}")
    if not any(weights):
        raise ValueError("sample_weight is 0 on every row")
    return weights


def _checked_labels(y: Any, length: int) -> list[Label]:
    labels = _checked_list(y, "y", length)
    for i, label in enumerate(labels):
        try:
            if hasattr(label, "item"):  # a NumPy scalar
                labels[i] = label = label.item()
            hash(label)
            comparable = label <= label and (label <= labels[0] or label > labels[0])
        except (TypeError, ValueError):
            comparable = False
        if not comparable:
            beside = f" beside {_brief(labels[0])} in row 0" if i else ""
            raise ValueError(f"y row {i}: {_brief(label)} cannot be sorted as a label{beside}")
    return labels


def _checked_classes(y: list[Label], live: list[bool]) -> list[Label]:
    classes = sorted(set(compress(y, live)))
    if len(classes) > 1:
        return classes
    if classes[0] not in (-1, 1) or classes[0] is True:
        raise ValueError(f"y has only one class, {_brief(classes[0])}, and boosting needs two")
    return sorted([classes[0], -classes[0]])


def _checked_members(labels: Iterable[Label], name: str, classes: list[Label]) -> list[Label]:
    """Each label as `classes` spells it, so that 1.0 and NumPy's 1 become 1."""
    spelling = {label: label for label in classes}
    members = []
    for i, label in enumerate(labels):
        try:
            members.append(spelling[label])
        except (KeyError, TypeError):
            known = _brief(classes)
            raise ValueError(f"{name} gives {_brief(label)} for row {i}, not in {known}") from None
    return members


# ==================================================================================================
# The fence. AdaBoost ends here; below are the harness and the script.
# ==================================================================================================

# ---- Traces ----

_Json = dict[str, Any]
_CASE_KEYS = ("X", "y", "n_rounds", "sample_weight", "learning_rate", "version", "about")
_ANSWER_KEYS = ("rounds", "predictions", "scores")
_ROUND_KEYS = ("predictions", "alpha", "error", "weights", "stump")
_INFINITIES = {math.inf: "Infinity", -math.inf: "-Infinity"}


def trace(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
) -> _Json:
    """Run `fit` and return the case and every round of it, ready for `json.dumps`.

    >>> trace([[0], [1]], ["no", "yes"])["scores"]
    ['-Infinity', 'Infinity']
    """
    task = _checked_task(X, y, rounds, sample_weight, learning_rate)
    for i, label in enumerate(task.y):
        if not isinstance(label, (str, int, float)) or label in _INFINITIES:
            raise ValueError(f"y row {i}: a trace cannot hold the label {_brief(label)}")
    played: list[Round] = []
    return _as_trace(task, _train(task, learner, played.append), played)


def _as_trace(task: _Task, model: Model, played: list[Round]) -> _Json:
    result: _Json = {"version": 1, "X": task.X, "y": task.y, "n_rounds": task.rounds}
    if set(task.sample_weight) != {1}:
        result["sample_weight"] = task.sample_weight
    if task.learning_rate != 1:
        result["learning_rate"] = task.learning_rate
    result["rounds"] = []
    for hypothesis, predictions, error, alpha, weights in played:
        values = predictions, _INFINITIES.get(alpha, alpha), error, weights
        result["rounds"].append(dict(zip(_ROUND_KEYS, values)))
        if type(hypothesis) is Stump:
            with suppress(TypeError, ValueError):  # a custom one that the format cannot hold
                stump = _checked_stump(hypothesis._asdict(), "stump", task)._asdict()
                stump["threshold"] = _INFINITIES.get(stump["threshold"], stump["threshold"])
                result["rounds"][-1]["stump"] = stump
    tallies = model._tallies(task.X)
    result["predictions"] = [_winner(tally) for tally in tallies]
    if len(task.classes) == 2:
        result["scores"] = [_INFINITIES.get(score, score) for score in _scores(tallies)]
    return result


def _read_trace(trace: Any) -> _Task:
    """Check a trace's keys and its case. What the answer says is for `_Replay` to judge."""
    _check_keys(trace, "the trace", _CASE_KEYS + _ANSWER_KEYS, ("X", "y", "n_rounds", "rounds"))
    if trace.get("version", 1) != 1:
        raise ValueError(f"the trace has version {_brief(trace['version'])}; only 1 is known")
    for t, claim in enumerate(_checked_list(trace["rounds"], "rounds"), 1):
        _check_keys(claim, f"round {t}", _ROUND_KEYS, ("predictions", "alpha"))
        if "stump" in claim:
            _check_keys(claim["stump"], f"round {t}'s stump", Stump._fields, Stump._fields)
    if not (rounds := _whole(trace["n_rounds"], "n_rounds")):
        raise ValueError("n_rounds is 0, so there is nothing to check")
    rate = trace.get("learning_rate", 1.0)
    return _checked_task(trace["X"], trace["y"], rounds, trace.get("sample_weight"), rate)


def _check_keys(value: Any, name: str, known: Sequence[str], required: Sequence[str]) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a JSON object, not {_brief(value)}")
    for key in value:
        if key not in known:
            raise ValueError(f"{name} has the unknown key {_brief(key)}; known: {', '.join(known)}")
    for key in required:
        if key not in value:
            raise ValueError(f"{name} lacks the key {key!r}")


def _checked_stump(value: _Json, name: str, task: _Task) -> Stump:
    feature = _whole(value["feature"], "its feature")
    if feature >= len(task.X[0]):
        raise ValueError(f"its feature is {feature}, but X has {len(task.X[0])}, counted from 0")
    left, right = _checked_members([value["left"], value["right"]], name, task.classes)
    return Stump(feature, _real(value["threshold"], "its threshold"), left, right)


def _whole(value: Any, name: str) -> int:
    """A count in a trace. Some languages can only write 3 as 3.0."""
    return _checked_count(
        int(value) if type(value) is float and value.is_integer() else value, name
    )


def _real(value: Any, name: str) -> float:
    """A number of a trace that may be infinite."""
    if value in (*_INFINITIES, *_INFINITIES.values()):
        return float(value)
    if value is None:  # what JavaScript writes for both
        raise TypeError(f'{name} is null: was it NaN? Write an infinity as the string "Infinity"')
    return _checked_number(value, name)


# ---- check ----

_NOISE = 1e-14  # this share of the total weight is rounding, or a floor on the weights
_WEIGHT_FLOORS = (0.0, 2.0**-52, 1e-16)  # scikit-learn's is 2⁻⁵²
_SCALES = {1: "the textbook's", 2: "twice the textbook's"}


class Report(NamedTuple):
    """A verdict: true if it passed, and `str()` explains it. Rounds count from 1, rows from 0."""

    ok: bool
    message: str
    round: int | None = None
    field: str | None = None
    row: int | None = None
    expected: Any = None
    actual: Any = None
    case: _Json | None = None  # the case on which `conform` failed

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(map(_printable, self.message.split("\n")))


def check(trace: _Json, *, learner: str = "auto", tolerance: float = 1e-6) -> Report:
    """Replay the trace's own hypotheses and judge every number in it.

    `learner` is the criterion that its stumps must be best by: "error", "gini", "entropy",
    "auto" for any one of those, or "any" for no demand. What is not a trace raises.

    >>> run = trace([[0], [1], [2]], [1, -1, 1], 3)
    >>> run["rounds"][1]["alpha"] = 0.5882
    >>> report = check(run)
    >>> bool(report), report.round, report.field
    (False, 2, 'alpha')
    """
    outcome = _judge(trace, _no_findings(learner, tolerance), tolerance)
    if isinstance(outcome, Report):
        return outcome
    return _passed(f"{len(trace['rounds'])} round(s) on {len(trace['X'])} rows", outcome, tolerance)


class _Findings(NamedTuple):
    """What is known of an implementation from the rounds that have passed."""

    scales: list[int]  # the multiples of our α that fit them all
    criteria: list[str]  # the criteria that fit them all; none if the stumps are not judged
    compared: set[str]
    unchecked: set[str]
    habits: set[str]


def _no_findings(learner: str, tolerance: float) -> _Findings:
    choices = {"auto": list(_COSTS), "any": []} | {name: [name] for name in _COSTS}
    if learner not in list(choices):
        raise ValueError(f"learner must be one of {', '.join(choices)}, not {_brief(learner)}")
    if not 0 <= _checked_number(tolerance, "tolerance") < 1:
        raise ValueError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    waived = {"the choice of hypotheses (learner 'any')"} if learner == "any" else set()
    return _Findings(list(_SCALES), choices[learner], set(), waived, set())


def _passed(subject: str, found: _Findings, tolerance: float) -> Report:
    habits = sorted(found.habits)
    if found.criteria and "choice of stump" in found.compared:
        habits.insert(0, f"best stumps by {' and by '.join(found.criteria)}")
    if len(found.scales) == 1:
        habits.insert(0, f"alpha is {_SCALES[found.scales[0]]}")
    lines = [
        f"PASS: {subject}, at tolerance {tolerance:g}",
        f"Compared: {', '.join(sorted(found.compared))}",
        f"Conventions: {'; '.join(habits) or 'none showed'}",
        f"Not checked: {'; '.join(sorted(found.unchecked)) or 'nothing'}",
    ]
    return Report(True, "\n  ".join(lines))


def _judge(trace: Any, found: _Findings, tolerance: float) -> _Findings | Report:
    """The findings after this trace, or the failure of the replay that got furthest."""
    task = _read_trace(trace)
    failures = []
    for floor in _WEIGHT_FLOORS:
        replay = _Replay(task, found, tolerance, floor)
        try:
            return replay.run(trace)
        except _Wrong as wrong:
            failures.append(wrong.report(replay.round))
    report = max(failures, key=lambda failure: failure.round or math.inf)
    if report.field == "stump" and found.criteria:
        waived = _judge(trace, found._replace(criteria=[]), tolerance)
        if isinstance(waived, _Findings):
            hint = "The arithmetic holds. If this is no exact stump search, use --learner any."
            return _noted(report, hint)
    return report


def _noted(report: Report, *lines: str) -> Report:
    return report._replace(message="\n  ".join([report.message, *lines]))


class _Wrong(Exception):
    """The first thing that is wrong in an answer."""

    def __init__(
        self, field: str, *notes: str, pair: tuple[Any, Any] | None = None, row: int | None = None
    ) -> None:
        self.field, self.notes, self.pair, self.row = field, notes, pair, row

    def report(self, t: int | None = None) -> Report:
        where = f"round {t}, {self.field}" if t else self.field
        lines = [f"FAIL: {where}" if self.row is None else f"FAIL: {where}, row {self.row}"]
        for word, value in zip(["expected", "actual  "], self.pair or ()):
            lines.append(f"{word} {value if isinstance(value, Stump) else _brief(value)}")
        message = "\n  ".join([*lines, *self.notes])
        return Report(False, message, t, self.field, self.row, *self.pair or ())


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)


class _Replay:
    """AdaBoost run on a trace's hypotheses. Raises _Wrong at the first disagreement."""

    def __init__(self, task: _Task, found: _Findings, tolerance: float, floor: float) -> None:
        self.task, self.tolerance, self.floor = task, tolerance, floor
        self.scales, self.compared = found.scales, set(found.compared)
        self.unchecked, self.habits = set(found.unchecked), set(found.habits)
        self.searches = {name: _StumpSearch(task, name) for name in found.criteria}
        self.tie = tolerance + TIE  # our own choices may be off by a tie
        self.near_zero = tolerance / 100  # as good as 0, for an α or a perfect round's ε
        first: dict[tuple[float, ...], int] = {}
        self.twins = [first.setdefault(tuple(row), i) for i, row in enumerate(task.X)]
        self.is_stump_search = bool(found.criteria)
        self.round: int | None = None  # where a failure would be
        self.weights, self.log_weights = _start(task.sample_weight)
        self.last_update: tuple[list[float], list[bool], float, float, float] | None = None
        self.tallies = _no_votes(task.X, task.classes)
        self.vote_slack = 0.0  # how far the tolerated errors in α can move a vote
        self.decided = self.edgeless = False  # by a perfect round; the latest round
        self.useful: set[tuple[Label, ...]] = set()  # up to two different hypotheses with an edge

    def run(self, trace: _Json) -> _Findings:
        if self.floor:
            self.habits.add(f"weights floored at {self.floor:.2g}")
        claims = list(trace["rounds"])
        for t, claim in enumerate(claims, 1):
            self.round = t
            if t > self.task.rounds:
                raise _Wrong("rounds", "There are too many.", pair=(self.task.rounds, len(claims)))
            self._play(claim)
        is_stuck = self.edgeless and len(self.useful) < 2 and not self.is_stump_search
        if is_stuck and not self._dead_end(len(claims)):
            why = "The learner finds no second hypothesis with an edge, though a stump has one."
            raise _Wrong("stump", why, "Does it ignore the weights?")
        self.round = None
        expected, actual = self._final_predictions(trace)
        if len(claims) < self.task.rounds:
            self._judge_stop(len(claims), expected)
        if self._given("scores", trace, "final scores"):
            self._judge_scores(trace["scores"], any(claim["alpha"] for claim in claims))
        if self._given("predictions", trace, "final predictions"):
            why = "The rounds are right, but the final prediction is not their vote."
            _judge_labels("predictions", expected, actual, why)
        return _Findings(self.scales, [*self.searches], self.compared, self.unchecked, self.habits)

    def _given(self, key: str, answer: _Json, name: str) -> bool:
        if key in answer:
            self.compared.add(name)
        elif answer.get("rounds") != [] and (key != "scores" or len(self.task.classes) == 2):
            self.unchecked.add(f"{name} (not given)")
        return key in answer

    def _read(self, field: str, reader: Callable[..., Any], value: Any, *more: Any) -> Any:
        """Apply an input check to part of the answer, whose faults are failures, not errors."""
        try:
            return reader(value, field, *more)
        except (TypeError, ValueError) as error:
            raise _Wrong(field, str(error)) from None

    def _labels(self, value: Any, allowed: list[Label]) -> list[Label]:
        labels = self._read("predictions", _checked_list, value, len(self.task.X))
        return list(self._read("predictions", _checked_members, labels, allowed))

    # One round

    def _play(self, claim: _Json) -> None:
        task, K = self.task, len(self.task.classes)
        predictions = self._labels(claim["predictions"], task.classes)
        why = "An earlier row has the same features, so no hypothesis can tell the two apart."
        _judge_labels("predictions", [predictions[i] for i in self.twins], predictions, why)
        if self._given("stump", claim, "reported stump"):
            stump = self._read("stump", _checked_stump, claim["stump"], task)
            why = f"The round's predictions are not what its {stump} gives."
            _judge_labels("stump", predictions, stump.predict(task.X), why)
        wrong = list(map(ne, predictions, task.y))
        missed, hit = _weigh(self.weights, wrong)
        error, alpha = missed / (missed + hit), task.learning_rate * _vote(missed, hit, K)
        perfect = _is_perfect(wrong, task.live) and (K == 2 or not missed)
        self.edgeless = _has_no_edge(error, K, self.tie)
        if self._given("weights", claim, "weights"):
            weights = self._read("weights", _checked_numbers, claim["weights"], len(wrong))
            self._judge_number("weights", self.weights, weights, wrong)
        if self._given("error", claim, "error"):
            claimed = self._read("error", _checked_number, claim["error"])
            if not (perfect and abs(claimed - error) <= self.near_zero):
                self._judge_number("error", error, claimed, wrong)
        alpha = self._judge_alpha(alpha, self._read("alpha", _real, claim["alpha"]), wrong, perfect)
        if self.is_stump_search:
            self._judge_choice(predictions, error)
        if len(self.useful) < 2 and not self.edgeless:
            self.useful.add(tuple(predictions))
        if not self.decided:
            _add_votes(self.tallies, predictions, alpha)
        if perfect:  # every weight would be scaled alike
            self.decided = True
        else:
            self._update(wrong, missed, hit, alpha)

    def _update(self, wrong: list[bool], missed: float, hit: float, alpha: float) -> None:
        self.vote_slack += self.tie * abs(alpha) + self.near_zero
        self.last_update = self.log_weights, wrong, missed, hit, alpha
        self.weights, self.log_weights = _reweight(*self.last_update)
        if self.floor:
            for row in compress(count(), self.task.live):
                if self.weights[row] < self.floor:
                    self.weights[row], self.log_weights[row] = self.floor, math.log(self.floor)

    def _judge_alpha(self, alpha: float, claimed: float, wrong: list[bool], perfect: bool) -> float:
        """Returns the α to go on with, which is always our own."""
        if perfect:
            if claimed * alpha < 0:
                why = "Likely cause: a flipped sign in alpha."
                raise _Wrong("alpha", why, pair=(alpha, claimed))
            self.unchecked.add("the size of a perfect round's alpha")
        elif self.edgeless and claimed == 0 and len(self.task.classes) > 2:
            return 0.0  # worse than guessing, and given no say
        elif abs(alpha) > _MAX_VOTE:
            why = "This round's error or alpha is out of a float's range: stop before it."
            raise _Wrong("alpha", why)
        else:
            self._judge_number("alpha", alpha, claimed, wrong)
            self.scales = self._fitting_scales(alpha, claimed)
            self.compared.add("alpha")
        return alpha

    def _fitting_scales(self, alpha: float, claimed: float) -> list[int]:
        floor = self.near_zero * self.task.learning_rate
        return [
            scale
            for scale in self.scales
            if math.isclose(alpha, claimed / scale, rel_tol=self.tolerance, abs_tol=floor)
        ]

    def _mismatch(self, field: str, ours: Any, theirs: Any) -> tuple[float, float, Any] | None:
        """Expected, actual and the row if any, where a round's weights, error or α disagree."""
        if field == "weights":
            return _disproportion(ours, theirs, self.tolerance, _NOISE)
        if field == "error":
            close = math.isclose(ours, theirs, rel_tol=self.tolerance)
            return None if close else (ours, theirs, None)
        if self._fitting_scales(ours, theirs):
            return None
        rounded = [scale for scale in self.scales if _is_rounded(scale * ours, theirs)]
        return (rounded or self.scales)[0] * ours, theirs, None

    def _judge_number(self, field: str, ours: Any, theirs: Any, wrong: list[bool]) -> None:
        if mismatch := self._mismatch(field, ours, theirs):
            causes = {
                cause: None
                for cause, numbers in self._known_faults(wrong)
                if field in numbers and not self._mismatch(field, numbers[field], theirs)
            }
            notes = [f"Likely cause: {', or '.join(causes)}."] if causes else []
            if field == "alpha" and len(self.scales) == 1:
                notes.append(f"So far, alpha has been {_SCALES[self.scales[0]]}.")
            raise _off(field, *mismatch, *notes)

    def _known_faults(self, wrong: list[bool]) -> Iterator[tuple[str, _Json]]:
        """Each known wrong formula, with the numbers that it would give in this round."""

        def under(weights: list[float]) -> _Json:
            error = _weigh(weights, wrong)[0]
            alpha = self.task.learning_rate * _vote(error, 1 - error, len(self.task.classes))
            return {"error": error, "alpha": alpha}

        steps = {"a half step": 0.5, "a doubled step": 2.0, "a flipped sign": -1.0}
        bases = {"log base 2": 1 / math.log(2), "log base 10": 1 / math.log(10)}
        alpha = under(self.weights)["alpha"]
        for fault, factor in (steps | bases).items():
            yield f"{fault} in alpha", {"alpha": factor * alpha}
        yield "no learning rate in alpha", {"alpha": alpha / self.task.learning_rate}
        yield "an unweighted error", under(_start(list(map(float, self.task.live)))[0])
        if self.last_update:
            log_weights, was_wrong, missed, hit, alpha = self.last_update
            for fault, factor in (steps | {"no step": 0.0}).items():
                weights = _reweight(log_weights, was_wrong, missed, hit, factor * alpha)[0]
                yield f"{fault} in the last weight update", under(weights) | {"weights": weights}
            stale = "a stale normaliser (the new weights were not divided by their own sum)"
            for up, down in [(alpha, -alpha), (2 * alpha, 0)] if abs(alpha) < 300 else []:
                Z = _normaliser(missed, hit, up, down)
                yield stale, under([weight * Z for weight in self.weights])

    def _judge_choice(self, predictions: list[Label], error: float) -> None:
        rows: dict[Label, Table] = {}
        for row, label in compress(zip(self.task.X, predictions), self.task.live):
            rows.setdefault(label, []).append(row)
        fitting = {
            name: search
            for name, search in self.searches.items()
            if _any_gives(search.best(self.weights, self.tie, _NOISE), rows)
        }
        if not fitting:
            name, search = next(iter(self.searches.items()))
            better, its_error = next(search.best(self.weights))
            why = f"No best stump by {' or by '.join(self.searches)} gives these predictions."
            merit = "" if name == "error" else f" but the least {name} impurity"
            errors = f"They have error {error:.6g}; the one shown has {its_error:.6g}{merit}."
            raise _Wrong("stump", why, errors, pair=(better, predictions))
        self.searches = fitting
        self.compared.add("choice of stump")

    # The end of the run

    def _final_predictions(self, trace: _Json) -> tuple[list[Label], list[Label]]:
        """What the votes decide, taking the trace's word where they leave it open; and its word."""
        classes = self.task.classes
        expected = [_winner(tally) for tally in self.tallies]
        allowed = [*classes, 0] if classes == [-1, 1] else classes  # sign(0) is 0
        actual = self._labels(trace.get("predictions", expected), allowed)
        for row, (tally, label) in enumerate(zip(self.tallies, actual)):
            tied = tally.get(label, min(tally.values())) >= tally[expected[row]] - self.vote_slack
            if label != expected[row] and (tied or (self.decided and not self.task.live[row])):
                self.unchecked.add("the label of a row whose votes tie")
                expected[row] = label
        return expected, actual

    def _judge_stop(self, played: int, final: list[Label]) -> None:
        if self.decided:
            reason = "a perfect round"
        elif self.edgeless and not self.is_stump_search:
            reason = "no edge left"
        elif self.useful and not any(compress(map(ne, final, self.task.y), self.task.live)):
            reason = "no training error left"
        elif not (reason := self._dead_end(played)):
            self.round = played + 1
            stump, error = next(self._next_searches(played)[0].best(self.weights))
            notes = [f"It stops with no reason: {stump} has error {error:.6g}."]
            if played and not self.is_stump_search:
                notes.append("If its own learner had no edge left, keep that round, with alpha 0.")
            raise _Wrong("rounds", *notes, pair=(self.task.rounds, played))
        self.compared.add("reason for stopping")
        self.habits.add(f"stops early on {reason}")

    def _next_searches(self, played: int) -> list[_StumpSearch]:
        """How the next stump might be chosen: by least error, unless the rounds have shown how."""
        if played and self.is_stump_search:
            return list(self.searches.values())
        return [_StumpSearch(self.task, "error")]

    def _dead_end(self, played: int) -> str:
        """Why a best stump could not be played next, or ""."""
        task, K = self.task, len(self.task.classes)
        for search in self._next_searches(played):
            best = search.best(self.weights, self.tie)
            if any(_has_no_edge(error, K, self.tie) for _, error in best):
                return "no edge left"
            _, error = next(search.best(self.weights))
            if error and task.learning_rate * _vote(error, 1 - error, K) > _MAX_VOTE:
                return "underflow"
        has_faded = min(compress(self.weights, task.live)) < _MIN_FLOAT
        return "underflow" if has_faded and played and not self.is_stump_search else ""

    def _judge_scores(self, value: Any, has_voted: bool) -> None:
        if len(self.task.classes) != 2:
            raise _Wrong("scores", "Scores are defined for two classes only.")
        values = self._read("scores", _checked_list, value, len(self.tallies))
        actual = [self._read("scores", _real, score) for score in values]
        ours = _scores(self.tallies)
        if not has_voted and not any(actual):
            return
        if self.decided:
            for row in compress(count(), self.task.live):
                if not actual[row] * ours[row] > 0:
                    raise _Wrong("scores", pair=(ours[row], actual[row]), row=row)
        elif has_voted and max(map(abs, ours)) <= self.vote_slack and _finite(actual):
            self.unchecked.add("scores where every row's votes tie")  # noise, at any scale
        elif mismatch := _disproportion(ours, actual, self.tolerance, self.vote_slack):
            raise _off("scores", *mismatch)


def _judge_labels(field: str, expected: list[Label], actual: list[Label], why: str) -> None:
    if expected != actual:
        row = list(map(ne, expected, actual)).index(True)
        raise _Wrong(field, why, pair=(expected[row], actual[row]), row=row)


def _any_gives(stumps: Iterable[tuple[Stump, float]], rows: dict[Label, Table]) -> bool:
    """Whether some stump labels the rows as grouped. Each group's two ends settle that."""
    for feature, group in groupby(stumps, lambda found: found[0].feature):
        key = itemgetter(feature)
        ends = [(end(rows[label], key=key), label) for label in rows for end in (min, max)]
        if any(all(stump(row) == label for row, label in ends) for stump, _ in group):
            return True
    return False


def _disproportion(
    ours: list[float], theirs: list[float], tolerance: float, floor: float
) -> tuple[float, float, int] | None:
    """Expected, actual and the row that is furthest from one positive multiple of ours."""
    large = max(map(abs, ours)) / 1000
    ratios = sorted([b / a for a, b in zip(ours, theirs) if abs(a) > large]) or [1.0]
    scale = ratios[len(ratios) // 2]  # the median, so that one bad row does not shift the blame
    if not 0 < scale < math.inf:
        scale = 1.0
    excess = [abs(b / scale - a) - tolerance * abs(a) for a, b in zip(ours, theirs)]
    row = excess.index(max(excess))
    return (ours[row] * scale, theirs[row], row) if excess[row] > floor else None


def _off(field: str, expected: float, actual: float, row: int | None, *notes: str) -> _Wrong:
    if _is_rounded(expected, actual):
        notes += ("These nearly agree. If yours are rounded or float32, raise --tolerance.",)
    return _Wrong(field, *notes, pair=(expected, actual), row=row)


def _is_rounded(exact: float, printed: float) -> bool:
    roundings = [float(f"{exact:.{digits}g}") for digits in range(2, 17)]
    return printed in roundings or math.isclose(exact, printed, rel_tol=1e-4)


# ---- conform ----

_MAX_OUTPUT = 2**26  # bytes from a program, on either stream; full answers take under 2 MiB


def conform(
    implementation: Callable[[_Json], Any] | Sequence[str],
    *,
    learner: str = "auto",
    tolerance: float = 1e-6,
    multiclass: bool = False,
    sample_weight: bool = False,
    learning_rate: bool = False,
    float64: bool = False,
    timeout: float = 30.0,
) -> Report:
    """`check` an implementation on a fixed set of cases, smallest first.

    It is a function from a case to an answer, or a command (a list of arguments) that maps JSON
    Lines of cases to answers, each within `timeout` seconds. The four flags add harder cases.

    >>> bool(conform(lambda case: trace(case["X"], case["y"], case["n_rounds"])))
    True
    """
    found = fresh = _no_findings(learner, tolerance)
    cases = _cases(multiclass, sample_weight, learning_rate, float64)
    log: list[str] = []
    if callable(implementation):
        answers = _call(implementation, cases)
    else:
        answers, log = _execute(implementation, cases, timeout)
    for number, case in enumerate(cases, 1):
        try:
            run = _checked_answer(next(answers)) | case
            outcome = _judge(run, found, tolerance)
        except (TypeError, ValueError, RecursionError) as error:
            outcome = _Wrong("answer", str(error)).report()
        if isinstance(outcome, _Findings):
            found = outcome
            continue
        if outcome.field != "answer" and isinstance(_judge(run, fresh, tolerance), _Findings):
            outcome = _noted(outcome, "It passes alone, but not with earlier cases' conventions.")
        where = f"On case {number} of {len(cases)}:\n{json.dumps(case)}"
        return _noted(outcome, *log, where)._replace(case=case)
    try:
        next(answers, None)
    except ValueError as error:
        return _Wrong("answer", f"after the last case: {error}", *log).report()
    return _passed(f"{len(cases)} cases", found, tolerance)


def _checked_answer(answer: Any) -> _Json:
    _check_keys(answer, "the answer", _ANSWER_KEYS + _CASE_KEYS, ["rounds"])
    if _checked_list(answer["rounds"], "rounds") and "predictions" not in answer:
        raise ValueError("the answer lacks the key 'predictions', from the model's own predict")
    return {key: answer[key] for key in _ANSWER_KEYS if key in answer}


def _call(implementation: Callable[[_Json], Any], cases: list[_Json]) -> Iterator[Any]:
    for case in cases:
        try:
            yield implementation(json.loads(json.dumps(case)))  # its own copy
        except Exception as error:
            raise ValueError(f"it raised {type(error).__name__}: {error}") from error


def _execute(command: Any, cases: list[_Json], timeout: float) -> tuple[Iterator[Any], list[str]]:
    """Run a program on all the cases: its answers, and what to add to a report of failure."""
    import subprocess  # imported late: these two would slow every start of the script
    from tempfile import TemporaryFile

    if not (arguments := _checked_list(command, "the implementation, if not a function,")):
        raise ValueError("the command is empty")
    if _checked_number(timeout, "timeout") <= 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    # Files, unlike pipes, block neither side, whatever the program does.
    with TemporaryFile() as feed, TemporaryFile() as out, TemporaryFile() as err:
        feed.writelines(f"{json.dumps(case)}\n".encode() for case in cases)
        feed.seek(0)
        child = subprocess.Popen(
            arguments, stdin=feed, stdout=out, stderr=err, start_new_session=True
        )
        try:
            trouble = _wait(child.poll, out.fileno(), err.fileno(), len(cases), timeout)
        finally:
            with suppress(ProcessLookupError, PermissionError):  # the group is already gone
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        lines = _output_lines(out.fileno(), len(cases) + 1)
        err.seek(max(0, err.seek(0, os.SEEK_END) - 2000))
        log = [f"stderr | {line}" for line in err.read(2000).decode(errors="replace").splitlines()]
    if trouble or len(lines) < len(cases):
        ending = f"wrote {len(lines)} line(s) for {len(cases)} cases, and {trouble or 'ended'}"
        log.append(f"The program {ending}.")
    return _answers(lines, len(cases), trouble), log[-13:]


def _answers(lines: list[bytes], wanted: int, trouble: str) -> Iterator[Any]:
    for line in lines[:wanted]:
        try:
            yield json.loads(line)
        except ValueError as error:
            raise ValueError(f"stray output, or broken JSON ({error}): {line[:80]!r}") from None
    if len(lines) > wanted:
        raise ValueError(f"stray output: {lines[wanted][:80]!r}")
    if len(lines) < wanted or trouble:
        raise ValueError("no answer" if len(lines) < wanted else "no clean exit")


def _wait(poll: Callable[[], int | None], out: int, err: int, cases: int, timeout: float) -> str:
    """Watch a program until it ends, and say what went wrong, if anything."""
    answered, deadline = 0, time.monotonic() + timeout
    while True:
        status = poll()
        if max(os.fstat(out).st_size, os.fstat(err).st_size) > _MAX_OUTPUT:
            return f"passed the output limit of {_MAX_OUTPUT >> 20} MiB"
        if status is not None:
            return f"ended with status {status}" if status else ""
        if (progress := len(_output_lines(out, cases))) > answered:
            answered, deadline = progress, time.monotonic() + timeout
        if time.monotonic() > deadline:
            return f"hung for {timeout:g} s (see --timeout; does it flush each answer?)"
        time.sleep(0.02)


def _output_lines(file: int, most: int) -> list[bytes]:
    output = os.pread(file, min(os.fstat(file).st_size, _MAX_OUTPUT), 0)
    return [line[0] for line in islice(re.finditer(rb"\S.*", output), most)]


def _cases(multiclass: bool, weighted: bool, rated: bool, float64: bool) -> list[_Json]:
    """The aimed cases and some random ones, smallest first."""
    cases = _aimed_cases(multiclass, weighted, rated, float64)
    for options in product(*(range(1 + bool(on)) for on in (multiclass, weighted, rated))):
        sizes = [6, 9, 14, 20, 30, 60] if any(options) else [*range(4, 44), 70, 120, 300]
        cases += [_random_case(n, *options) for n in sizes]
    return sorted(cases, key=lambda c: (len(c["X"]), len(c["X"][0]), c["n_rounds"]))


def _aimed_cases(multiclass: bool, weighted: bool, rated: bool, float64: bool) -> list[_Json]:
    """Cases that each reach a fault seen in real implementations."""

    def case(x: Iterable[Any], y: str, n_rounds: int, **options: Any) -> _Json:
        X = [[*map(float, row if isinstance(row, tuple) else [row])] for row in x]
        labels = [{"-": -1, "+": 1}.get(char) or int(char) for char in y]
        return {"X": X, "y": labels, "n_rounds": n_rounds, **options}

    plateau = [0] * 22 + [1] * 33 + [2] * 33  # its first two errors are equal
    corners = list(product([0, 1], repeat=2))
    cases = [
        *(case([0, 1], y, 2) for y in ("+-", "-+")),
        *(case([0, 1, 2], y, rounds) for y in ("+-+", "-+-") for rounds in (1, 3, 12)),
        *(case(corners * copies, "-++-" * copies, 3) for copies in (1, 3, 5, 7)),
        *(case(plateau, "".join(y[x] for x in plateau), 8) for y in ("+-+", "-+-")),
        *(
            case([0] * n + [1] * n + [2], "-" * n + "+" * n + "-", 4) for n in (9, 99, 999)
        ),  # small ε
        case([5, 5, 5], "+-+", 3),
        case([0, 0, 1, 1, 1], "+-++-", 4),
        case(corners, "---+", 40),  # one weight fades to 1e-9
        case(range(4), "--++", 3),
        case(range(5), "--+-+", 6),
        case(zip(range(5), range(5)), "--+-+", 4),
        case([-4096, 0, 2**-6, 2**-5, 4096], "++-+-", 4),
        case(range(9), "++++-----", 3),
        case(range(10), "+++---+++-", 6),
    ]
    if multiclass:
        cases += [case(range(6), "001122", 5), case(range(5), "01234", 4), case([0] * 3, "012", 2)]
    if weighted:
        cases += [
            case(range(3), "-+-", 1, sample_weight=[1, 1, 1e-20]),
            case(range(4), "-+-+", 4, sample_weight=[1, 3, 2, 4]),
            case(range(4), "--+-", 2, sample_weight=[1, 1, 1, 0]),
        ]
    if rated:
        cases += [case(range(5), "--+-+", 20, learning_rate=rate) for rate in (0.5, 3)]
    if multiclass and weighted:
        cases.append(case(range(6), "001012", 3, sample_weight=[1, 1, 1, 1, 1, 0]))
    if multiclass and rated:
        cases.append(case(range(6), "001122", 4, learning_rate=0.5))
    if float64:
        cases += [case([1 + 2**-52, 1 + 2**-51], "-+", 2), case([1.5e308, 1.7e308], "+-", 2)]
    return cases


def _random_case(n: int, multiclass: int, weighted: int, rated: int) -> _Json:
    from random import Random  # imported late, for a quick start

    uniform = Random(f"{n} {multiclass} {weighted} {rated}").random  # the same on every Python

    def below(limit: int) -> int:
        return int(uniform() * limit)

    classes = list(range(3 + below(3))) if multiclass else [-1, 1]
    levels = [[2, 4, 10, 4000][below(4)] for _ in range(1 + below(4 + n // 50))]
    X = [[(below(level) - level // 2) / 8 for level in levels] for _ in range(n)]
    y = [classes[int(row[-1] > 0) if below(2) else below(len(classes))] for row in X]
    y[: len(classes)] = classes
    case: _Json = {"X": X, "y": y, "n_rounds": 2 + below(8) + n // 6}
    if weighted:
        case["sample_weight"] = [(1 + below(12)) / 4 for _ in X]
    if rated:
        case["learning_rate"] = [0.25, 0.5, 1.5][below(3)]
    return case


# ---- Reading tables ----

_MAX_FILE = 2**28  # bytes: about a million rows of 30 columns
_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_UNGROUP = "its mark may stand for thousands or for decimals: save the numbers without grouping"
_MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}

_Line = tuple[int, list[str]]  # a line's number and its cells


class _Sheet(NamedTuple):
    """A table from a file."""

    X: Table
    y: list[str]  # numbers are in one spelling: 1.0 is "1"
    names: list[str]  # the features', then the label's
    has_header: bool
    notes: list[str]  # whatever was left out


def _read_text(path: str) -> str:
    data = bytearray()
    with open(0 if path == "-" else path, "rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe
        while max(size, len(data)) <= _MAX_FILE and (chunk := file.read(2**20)):
            data += chunk
    if max(size, len(data)) > _MAX_FILE:
        raise ValueError(f"larger than the limit of {_MAX_FILE >> 20} MiB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text: save the file as UTF-8") from None


def _read_sheet(text: str, args: argparse.Namespace) -> _Sheet:
    raw = io.StringIO(text, newline=None).readlines()
    marks = "".join(_SEPARATORS.values()).strip(" ")  # spaces are the last resort
    filled = (line.strip() for line in reversed(raw) if line.strip(marks + " \n"))
    sample = list(islice(filled, 20))
    common = [m for m in marks if 2 * sum(m in line.strip(m) for line in sample) > len(sample)]
    separator = _SEPARATORS.get(args.separator) or (common[0] if common else " ")
    try:
        return _as_sheet(_split_lines(raw, separator), separator, args)
    except ValueError as error:
        doubt = f" (split at {separator!r}; see --separator)" if len(common) > 1 else ""
        raise ValueError(f"{error}{doubt}") from None


def _as_sheet(lines: list[_Line], separator: str, args: argparse.Namespace) -> _Sheet:
    notes: list[str] = []
    lines = _rectangle(lines, notes)
    has_header = _has_header(lines) if args.header is None else args.header
    header = lines.pop(0)[1] if has_header else [""] * len(lines[0][1])
    if not lines:
        raise ValueError("no rows below the header")
    header[0] = header[0].lstrip("# ")  # as NumPy writes it
    names = [
        name if _is_word(name) else f"column {repr(name) if name else j + 1}"
        for j, name in enumerate(header)
    ]
    columns = _choose_columns(header, lines, args)
    notes += [f"left out {names[j]}" for j in sorted(set(range(len(names))) - set(columns))]
    names = [names[j] for j in columns]
    lines = [(number, [cells[j] for j in columns]) for number, cells in lines]
    lines = _complete(lines, names, args.skip_missing, notes)
    X = _features(lines, names, separator, notes)
    return _Sheet(X, _spelled([cells[-1] for _, cells in lines]), names, has_header, notes)


def _split_lines(raw: list[str], separator: str) -> list[_Line]:
    """The lines that are not empty."""
    if separator == " ":
        raw = [line.strip().replace("\t", " ") for line in raw]
    reader = csv.reader(raw, delimiter=separator, skipinitialspace=True, strict=True)
    lines, number = [], 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}; is a quote left open?") from None
    return lines


def _rectangle(lines: list[_Line], notes: list[str]) -> list[_Line]:
    """Skip titles, and trailing separators; insist that the rest has one width."""
    if not lines:
        raise ValueError("no rows")
    shapes = Counter((_filled(cells), len(cells)) for _, cells in reversed(lines))
    width, length = shapes.most_common(1)[0][0]  # without and with empty cells at the end
    start = 0
    while _is_title(lines[start][1], width, length):
        start += 1
    titles, lines = lines[:start], lines[start:]
    width = max(width, min(_filled(lines[0][1]), length))  # a named column may be empty
    if titles and len(titles[-1][1]) == width - 1 > 1 and _has_row_names(titles[-1][0], lines):
        number, cells = titles.pop()
        lines.insert(0, (number, ["", *cells]))
    if titles:
        notes.append(f"skipped {len(titles)} title line(s)")
    for number, cells in lines:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {number} has {_filled(cells)} cell(s), most have {width}")
        del cells[width:]
    return lines


def _filled(cells: list[str]) -> int:
    width = len(cells)
    while not cells[width - 1]:
        width -= 1
    return width


def _is_title(cells: list[str], width: int, length: int) -> bool:
    """Mostly words, in another shape than the table's."""
    filled = list(filter(None, cells))
    is_short = _filled(cells) < width and (len(cells) < width or len(filled) == 1)
    return (is_short or _filled(cells) > length) and 2 * sum(map(_is_word, filled)) > len(filled)


def _has_row_names(number: int, lines: list[_Line]) -> bool:
    """Whether a line that is one cell short is R's header, which has none above the row names."""
    names = [cells[0] for _, cells in lines]
    if len(set(names)) < len(names):
        return False
    if all(map(str.isdigit, names)) and not _counts(names):
        raise ValueError(f"line {number} is one cell short: name every column, or remove it")
    return _counts(names) or all(map(_is_word, names))


def _counts(cells: list[str]) -> bool:
    return any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))


def _has_header(lines: list[_Line]) -> bool:
    """Whether the first line has words where the others have numbers. Raises if in doubt."""
    (number, first), below = lines[0], [cells for _, cells in lines[1:]]
    like_header = like_row = odd = False
    for j, cell in enumerate(first):
        sample = [cells[j] for cells in below[:200]]
        if 2 * sum(map(_is_word, sample)) < len(sample):
            like_header |= _is_word(cell)
            like_row |= _number(cell) is not None
        elif cell and any(cells[j] == cell for cells in below):
            like_row = True
        else:  # a label that never comes again, where the others do
            odd |= _is_word(cell) and len(sample) > 4 and 2 * len(set(sample)) <= len(sample)
    bare = list(filter(None, first))  # column numbers; but 0, 1 also starts many a small table
    odd |= _counts(bare) and (len(bare) > 2 or any("." in cells[0] for cells in below[:200]))
    if all(map(_is_word, bare)) and not like_row:
        return True
    if like_row if like_header else odd:
        raise ValueError(f"line {number} could be a header or a row: pass --header or --no-header")
    return like_header


def _choose_columns(header: list[str], lines: list[_Line], args: argparse.Namespace) -> list[int]:
    """The features' columns, then the label's. An index or an empty column is no feature."""
    dropped = {j for drop in args.drop for j in _find_columns(drop, header)}
    for j, name in enumerate(header):
        is_index = (j == 0 and not name and any(header)) or name.startswith("Unnamed: 0")
        if is_index or not (name or any(cells[j] for _, cells in lines)):
            dropped.add(j)
    columns = [j for j in range(len(header)) if j not in dropped]
    label = columns[-1:] if args.label is None else _find_columns(args.label, header)
    features = [j for j in columns if j not in label]
    if len(label) != 1 or not features:
        raise ValueError("needs one label column and at least one feature column beside it")
    return features + label


def _find_columns(choice: str, header: list[str]) -> list[int]:
    """The column of that name or number, or each one of a list with commas."""
    for spell in str, str.casefold:
        found = [j for j, name in enumerate(header) if name and spell(name) == spell(choice)]
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are named {choice!r}: give a number from 1")
        if found:
            return found
    if "," in choice:
        return [j for part in choice.split(",") for j in _find_columns(part.strip(), header)]
    if choice.isdecimal() and 1 <= int(choice) <= len(header):
        return [int(choice) - 1]
    named = f" or a name in {_brief(header)}" if any(header) else ""
    raise ValueError(f"no column {choice!r}: give a number from 1 to {len(header)}{named}")


def _complete(lines: list[_Line], names: list[str], skip: bool, notes: list[str]) -> list[_Line]:
    """The lines with no missing value."""
    kept = []
    for number, cells in lines:
        if _MISSING.isdisjoint(map(str.lower, cells)):
            kept.append((number, cells))
        elif not skip:
            j = next(j for j, cell in enumerate(cells) if cell.lower() in _MISSING)
            problem = f"missing value {cells[j]!r}; --skip-missing skips such rows"
            raise ValueError(f"{_place(number, names[j])}: {problem}")
    if not kept:
        raise ValueError("every row has a missing value; --drop leaves a column out")
    if skip:
        notes.append(f"skipped {len(lines) - len(kept)} row(s) with a missing value")
    return kept


def _features(lines: list[_Line], names: list[str], separator: str, notes: list[str]) -> Table:
    text = " ".join([" ".join(cells[:-1]) for _, cells in lines])
    if commas := "," in text and "." not in text:
        notes.append("read commas as decimal points")
    if commas or separator == ";":
        _refuse_thousands(lines, names, "," if commas else ".")
    X = []
    for number, cells in lines:
        row = [cell.replace(",", ".") for cell in cells[:-1]] if commas else cells[:-1]
        with suppress(ValueError):
            if _finite(values := list(map(float, row))):
                X.append(values)
                continue
        j = next(j for j, cell in enumerate(row) if _number(cell) is None or "," in cell)
        cure = "--label names the label column, and --drop leaves one out"
        if _number(cells[j]) is not None:
            cure = _UNGROUP
        raise ValueError(f"{_place(number, names[j])}: {_brief(cells[j])} is no number; {cure}")
    return X


def _refuse_thousands(lines: list[_Line], names: list[str], mark: str) -> None:
    """Beside 950, a cell like 1,200 may be larger or smaller, unless its column shows which."""
    for j, name in enumerate(names[:-1]):
        marked = [(number, cells[j]) for number, cells in lines if mark in cells[j]]
        grouped = (re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell) for _, cell in marked)
        if 0 < len(marked) < len(lines) and all(grouped):
            number, cell = marked[0]
            raise ValueError(f"{_place(number, name)}: {cell!r} is unclear; {_UNGROUP}")


def _spelled(labels: list[str]) -> list[str]:
    """Each number, and each accent, in one spelling."""
    spelling = {}
    for label in set(labels):
        blurs = re.search(r"_|,\d{3}$|^-?\d{16}", label)  # float() would merge it with another
        value = None if blurs else _number(label)
        text = label if value is None else repr(value + 0.0).removesuffix(".0")
        spelling[label] = unicodedata.normalize("NFC", text)
    return [spelling[label] for label in labels]


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(value := float(cell.replace(",", "."))):
            return value
    return None


def _is_word(cell: str) -> bool:
    return _number(cell) is None and cell.lower() not in _MISSING


def _place(line: int, name: str) -> str:
    return f"line {line}, {name if name.startswith('column ') else f'column {name!r}'}"


def _check_spelling(labels: list[str]) -> None:
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        plain = "".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        if (twin := spellings.setdefault(plain, label)) != label:
            raise ValueError(f"the labels {twin!r} and {label!r} differ only in case or typing")


def _check_few_classes(sheet: _Sheet) -> None:
    if (K := len(set(sheet.y))) > max(10, len(sheet.y) / 2):
        found = f"{sheet.names[-1]} has {K} different values in {len(sheet.y)} rows"
        raise ValueError(f"{found}, too many for classes; --label names the label column")


def _check_same_columns(train: _Sheet, test: _Sheet) -> None:
    if len(test.names) != len(train.names):
        counts = f"{len(test.X[0])} feature(s), the training file {len(train.X[0])}"
        raise ValueError(f"its columns differ: it has {counts}")
    if train.has_header and test.has_header:
        for ours, theirs in zip(train.names, test.names):
            if ours.casefold() != theirs.casefold():
                raise ValueError(f"its columns differ: {theirs!r} where training has {ours!r}")


# ---- The script ----

_STOPS = {
    "rounds": "all that were asked for",
    "perfect": "the last stump makes no mistake",
    "no-edge": "no stump beats chance any more",
    "underflow": "the next round is out of a float's range",
}


def _say(line: str = "", *, aside: bool = False) -> None:
    print(_printable(line), file=sys.stderr if aside else sys.stdout, flush=True)


def _describe(stump: Any, names: list[str]) -> str:
    if stump.left == stump.right:
        return f"always {stump.left}"
    test = f"{names[stump.feature]} <= {stump.threshold:.15g}"
    return f"{stump.left} if {test} else {stump.right}"


def _show_parity(_: argparse.Namespace) -> int:
    X, y = [[0.0], [1.0], [2.0]], [1, -1, 1]
    played: list[Round] = []
    model = _train(_checked_task(X, y, 3, None, 1.0), "error", played.append)
    _say("AdaBoost on x = 0, 1, 2 with y = 1, -1, 1, which no single stump can fit.")
    for t, latest in enumerate(played, 1):
        _say()
        _say(f"round {t}  weights  {'  '.join(f'{weight:.4f}' for weight in latest.weights)}")
        _say(f"         stump    {_describe(latest.hypothesis, ['x'])}")
        _say(f"         error    {latest.error:.4f}")
        _say(f"         alpha    {latest.alpha:.4f}")
    _say()
    _say("x   y  score f(x)  margin y*f(x)")
    for (x,), label, score, margin in zip(X, y, model.scores(X), model.margins(X, y)):
        _say(f"{x:g} {label:3} {score:+11.4f} {margin:+14.4f}")
    return 0


def _load_sheets(args: argparse.Namespace) -> list[_Sheet]:
    """The training table, then the test table if there is one."""
    sheets: list[_Sheet] = []
    for path in [args.data] if args.test is None else [args.data, args.test]:
        with _blamed(path):
            sheet = _read_sheet(_read_text(path), args)
            sheets.append(sheet)
            _check_same_columns(sheets[0], sheet)
            _check_spelling([label for each in sheets for label in each.y])
            if args.label is None:
                _check_few_classes(sheets[0])
        header = "a header" if sheet.has_header else "no header"
        counts = sorted(Counter(sheet.y).items(), key=lambda item: (_number(item[0]) or 0, item))
        unseen = sorted(set(sheet.y) - set(sheets[0].y))
        for line in [
            f"{path}: {len(sheet.X)} rows, {len(sheet.X[0])} feature(s), {header}",
            *(f"  {note}" for note in sheet.notes),
            f"  label: {sheet.names[-1]}",
            f"  classes: {', '.join(f'{label} ({rows})' for label, rows in counts)}",
            *(f"  class {label} is not in the training file, so always missed" for label in unseen),
        ]:
            _say(line, aside=args.json)
    return sheets


def _typed_labels(sheets: list[_Sheet]) -> list[list[Label]]:
    """Each sheet's labels: numbers if all the training labels are JSON numbers, else text."""
    known = set(sheets[0].y)
    numeric = all(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d\d+)?", label) for label in known)
    typed = {label: json.loads(label) for label in known} if numeric else {}
    return [[typed.get(label, label) for label in sheet.y] for sheet in sheets]


def _fit_command(args: argparse.Namespace) -> int:
    sheets = _load_sheets(args)
    train, ys = sheets[0], _typed_labels(sheets)
    with _blamed(f"{args.data}: {train.names[-1]}"):
        _checked_classes(ys[0], [True] * len(train.y))
    task = _checked_task(train.X, ys[0], args.rounds, None, args.learning_rate)
    tallies = [_no_votes(sheet.X, task.classes) for sheet in sheets]
    played: list[Round] = []
    numbers, log_bound = count(1), 0.0

    def show(latest: Round) -> None:
        nonlocal log_bound
        if args.json:
            played.append(latest)
        error, alpha = latest.error, latest.alpha
        Z = _normaliser(error, 1 - error, 0, -2 * alpha)  # over e^α, which could overflow
        log_bound += alpha + math.log(Z) if error else -math.inf
        rates = []
        for sheet, y, votes in zip(sheets, ys, tallies):
            _add_votes(votes, _apply(latest.hypothesis, sheet.X, task.classes), alpha)
            rates.append(sum(map(ne, map(_winner, votes), y)) / len(y))
        rates.insert(1, math.exp(min(log_bound, 0)))  # training error ≤ ∏Z, for any K
        figures = f"{next(numbers):5} {error:#10.4g} {alpha:8.4f}"
        figures += "".join(f" {rate:7.4f}" for rate in rates)
        _say(f"{figures}  {_describe(latest.hypothesis, train.names)}", aside=args.json)

    test = "    test" if len(sheets) > 1 else ""
    _say(f"round      error    alpha   train   bound{test}  stump", aside=args.json)
    model = _train(task, args.learner, show)
    reason = _STOPS[model.stop]
    _say(f"stop: {model.stop}, after {len(model.alphas)} round(s): {reason}", aside=args.json)
    if args.json:
        print(json.dumps(_as_trace(task, model, played), allow_nan=False), flush=True)
    return 0


def _check_command(args: argparse.Namespace) -> int:
    _no_findings(args.learner, args.tolerance)  # a bad flag is not the file's fault
    with _blamed(args.trace):
        run = json.loads(_read_text(args.trace))
        return _verdict(check(run, learner=args.learner, tolerance=args.tolerance))


def _conform_command(args: argparse.Namespace) -> int:
    for ending in signal.SIGTERM, signal.SIGHUP:  # leave through the code that kills the program
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    options = {key: value for key, value in vars(args).items() if key != "run"}
    return _verdict(conform(**options))


def _verdict(report: Report) -> int:
    print(report, flush=True)
    return 0 if report else 1


@contextmanager
def _blamed(path: str) -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it."""
    name = "standard input" if path == "-" else path
    try:
        yield
    except json.JSONDecodeError as error:
        raise ValueError(f"{name}: not JSON: {error}") from None
    except RecursionError:
        raise ValueError(f"{name}: nested too deeply") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name}: {error}") from None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see --help)")


def _parser() -> _Parser:
    about = "A reference AdaBoost and checker. With no command, it shows a worked example."
    parser = _Parser(prog="adaboost-ref", description=about)
    parser.set_defaults(run=_show_parity)
    commands = parser.add_subparsers(metavar="{fit,check,conform}")

    def command(name: str, run: Callable[[argparse.Namespace], int], about: str) -> Any:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(run=run)
        if name != "fit":
            add, learners = subparser.add_argument, ["auto", *_COSTS, "any"]
            add("--learner", choices=learners, default="auto", help="what makes a stump best")
            add("--tolerance", type=float, default=1e-6, help="relative (default: 1e-6)")
        return subparser.add_argument

    add = command("fit", _fit_command, "train on a table and show every round")
    add("data", metavar="DATA.csv", help="- reads standard input")
    add("--rounds", type=int, default=50, help="at most this many (default: 50)")
    add("--label", metavar="COLUMN", help="a name, or a number from 1 (default: the last)")
    add("--drop", metavar="COLUMNS", action="append", default=[], help="leave out: id,2,3")
    add("--learner", choices=list(_COSTS), default="error", help="what makes a stump best")
    add("--learning-rate", metavar="RATE", type=float, default=1.0, help="scales every alpha")
    add("--test", metavar="FILE", help="also show the error on this table")
    add("--separator", choices=list(_SEPARATORS), help="default: what most lines have")
    add("--header", action=argparse.BooleanOptionalAction, help="whether line 1 names the columns")
    add("--skip-missing", action="store_true", help="leave out rows with a missing value")
    add("--json", action="store_true", help="print the trace; the rest goes to standard error")
    add = command("check", _check_command, "judge the trace of another implementation's run")
    add("trace", metavar="TRACE.json", help="- reads standard input")
    add = command("conform", _conform_command, "judge a program, given after --, on many cases")
    add("--multiclass", action="store_true", help="add cases with more than two classes")
    add("--sample-weight", action="store_true", help="add cases with sample weights")
    add("--learning-rate", action="store_true", help="add cases with a learning rate")
    add("--float64", action="store_true", help="add cases whose features need double precision")
    add("--timeout", type=float, default=30.0, help="seconds for each answer (default: 30)")
    add("implementation", metavar="COMMAND", nargs="+", help="a program and its arguments")
    return parser


def main() -> int:
    """Run the script. Status 0: fine; 1: the implementation is wrong; 2: could not run or judge."""
    cast(Any, sys.stdout).reconfigure(errors="backslashreplace")
    gc.set_threshold(10**6)  # a table has no cycles; looking for them took a third of the reading
    try:
        args = _parser().parse_args()
        return int(args.run(args))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails
        return 141
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        problem = "out of memory"
    except (TypeError, ValueError) as error:
        problem = str(error)
    _say(f"adaboost-ref: {problem}", aside=True)
    return 2


if __name__ == "__main__":
    sys.exit(main())
