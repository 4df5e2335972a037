#!/usr/bin/env python3
"""AdaBoost to read beside the textbook, and a checker for other implementations.

>>> model = fit([[0], [1], [2]], [1, -1, 1], rounds=3)
>>> [round(alpha, 4) for alpha in model.alphas]
[0.3466, 0.5493, 0.8047]
>>> model.predict([[0], [1], [2]])
[1, -1, 1]

The algorithm comes first and ends at the fence. Below it are the harness and the script.
"""

import math
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Set
from itertools import accumulate, compress, count, permutations, product
from operator import index, itemgetter, lt, mul, ne, not_, sub
from reprlib import repr as _brief
from typing import Any, NamedTuple

__all__ = ["TIE", "Model", "Round", "Stump", "boost", "fit"]

Label = Any  # anything that can be hashed and sorted
Rows = Iterable[Iterable[float]]
Table = list[list[float]]  # X[sample][feature]
Hypothesis = Callable[[list[float]], Label]
Learner = Callable[[Table, list[Label], list[float]], Hypothesis]

TIE = 1e-10  # costs or votes this close, relatively, are equal: rounding never picks a winner
_MAX_VOTE = 1e300  # leaves room to add votes up without overflow


# ---- The boosting loop ----


def _adaboost(
    task: "_Task", learn: Callable[[list[float]], Hypothesis]
) -> Generator["Round", None, str]:
    """Yield each round of AdaBoost (SAMME, for K > 2 classes) and return why it stopped."""
    K = len(task.classes)
    weights, log_weights = _start(task.sample_weight)
    for _ in range(task.rounds):
        hypothesis = learn(weights)
        predictions = _apply(hypothesis, task.X, task.classes)
        wrong = list(map(ne, predictions, task.y))
        missed, hit = _weigh(weights, wrong)
        error = missed / (missed + hit)
        alpha = task.learning_rate * _vote(missed, hit, K)
        perfect = math.isinf(alpha) and _is_perfect(wrong, task.live)
        if _has_no_edge(error, K, TIE):
            return "no-edge"
        if abs(alpha) > _MAX_VOTE and not perfect:
            return "underflow"
        yield Round(hypothesis, predictions, error, alpha, weights)
        if perfect:
            return "perfect"
        weights, log_weights = _reweight(log_weights, wrong, missed, hit, alpha)
    return "rounds"


def _start(sample_weight: list[float]) -> tuple[list[float], list[float]]:
    """The starting weights, scaled to sum to 1, and their logarithms."""
    heaviest = max(sample_weight)  # dividing by it first keeps the total finite
    total = math.fsum([w / heaviest for w in sample_weight])
    log_weights = [
        math.log(w) - math.log(heaviest) - math.log(total) if w else -math.inf
        for w in sample_weight
    ]
    return [w / heaviest / total for w in sample_weight], log_weights


def _weigh(weights: list[float], wrong: list[bool]) -> tuple[float, float]:
    """ε and 1 − ε, each from its own rows so that neither loses digits to a subtraction."""
    return math.fsum(compress(weights, wrong)), math.fsum(compress(weights, map(not_, wrong)))


def _vote(missed: float, hit: float, K: int) -> float:
    """α = ½[ln((1 − ε)/ε) + ln(K − 1)]; infinite where ε or 1 − ε is too small for a float."""
    if min(missed, hit) < sys.float_info.min:
        return math.copysign(math.inf, hit - missed)
    return 0.5 * (math.log(hit / missed) + math.log(K - 1))


def _reweight(
    log_weights: list[float], wrong: list[bool], missed: float, hit: float, alpha: float
) -> tuple[list[float], list[float]]:
    """Wrong rows × e^α / Z, right rows × e^−α / Z: the new weights, and their logarithms.

    The logarithms carry on, so a weight too small for a float comes back when its row is missed.
    """
    log_Z = _log_normaliser(missed, hit, alpha)
    up, down = alpha - abs(alpha) - log_Z, -alpha - abs(alpha) - log_Z
    log_weights = [w + (up if miss else down) for w, miss in zip(log_weights, wrong)]
    return list(map(math.exp, log_weights)), log_weights


def _log_normaliser(missed: float, hit: float, alpha: float) -> float:
    """ln(Z / e^|α|), where Z = ε·e^α + (1 − ε)·e^−α. Z itself could overflow."""
    return math.log(missed * math.exp(alpha - abs(alpha)) + hit * math.exp(-alpha - abs(alpha)))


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
    return lambda weights: next(search.best(weights))[0]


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
        labels = _checked_members(_checked_labels(y, len(tallies)), self.classes, "y")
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
        tallies = _no_votes(rows, self.classes)
        for hypothesis, alpha in zip(self.hypotheses, self.alphas):
            _add_votes(tallies, _apply(hypothesis, rows, self.classes), alpha)
        return tallies


def _apply(hypothesis: Hypothesis, X: Table, classes: list[Label]) -> list[Label]:
    if type(hypothesis) is Stump and hypothesis.left in classes and hypothesis.right in classes:
        return hypothesis.predict(X)
    if not callable(hypothesis):
        raise TypeError(f"the learner must return a function of a row, not {hypothesis!r}")
    return _checked_members(map(hypothesis, X), classes, "the hypothesis")


def _no_votes(X: Table, classes: list[Label]) -> list[_Tally]:
    return [dict.fromkeys(classes, 0.0) for _ in X]


def _add_votes(tallies: list[_Tally], predictions: list[Label], alpha: float) -> None:
    for tally, label in zip(tallies, predictions):
        tally[label] += alpha


def _scores(tallies: list[_Tally]) -> list[float]:
    return [plus - minus for minus, plus in map(dict.values, tallies)]


def _winner(tally: _Tally) -> Label:
    top = max(tally.values())
    return next(label for label, votes in tally.items() if math.isclose(votes, top, rel_tol=TIE))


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
    """Σ over sides of W·(1 − Σp²), built up one class at a time."""
    cost = 0.0
    for side in left, right:
        pairs = total = 0.0  # pairs is Σ wᵢwⱼ / total over the classes so far, i < j
        for weight in side:
            if weight:
                pairs = (pairs + weight) * (total / (total + weight))
                total += weight
        cost += pairs
    return 2 * cost


def _entropy_cost(left: _Side, right: _Side) -> float:
    """Σ over sides of −W·Σp·ln p, by the chain rule: each class against those before it."""
    cost = 0.0
    for side in left, right:
        total = 0.0
        for weight in side:
            if weight and total:
                less, more = (weight, total) if weight < total else (total, weight)
                cost += (less + more) * math.log1p(less / more) - less * math.log(less / more)
            total += weight
    return cost


_COSTS = {"error": _error_cost, "gini": _gini_cost, "entropy": _entropy_cost}


# Trying every threshold in every round is too slow in Python, so each sorted column is cut
# into blocks of about √n rows. A block's weights are added in one call, and the thresholds
# inside it are tried only if a bound says that one of them could be among the best.
# That is about ten times as fast as a running scan, and picks the same stump.

_Picker = Callable[[list[float]], Sequence[float]]  # the weights of some fixed rows
_Split = tuple[float, int, _Side, _Side]  # its cost, the rows to its left, and its two sides
_Margin = Callable[[float], float]  # the highest cost that ties with a given one


class _Block(NamedTuple):
    """A block that has thresholds inside it."""

    number: int
    pick: _Picker
    y: list[int]
    is_split: list[bool]  # whether a threshold fits just before each row


class _Column(NamedTuple):
    """One feature, sorted, in blocks that keep equal values together."""

    values: list[float]
    edges: list[int]  # block b is values[edges[b] : edges[b + 1]]
    pickers: list[list[_Picker]]  # by class, then by block
    mixed: list[_Block]
    longest: int  # the block with most rows


class _StumpSearch:
    """Finds the best stumps of one table under any weights. Sorts once."""

    def __init__(self, task: "_Task", criterion: str) -> None:
        self.classes, self.cost = task.classes, _COSTS[criterion]
        number = {label: k for k, label in enumerate(task.classes)}
        y = [number.get(label, 0) for label in task.y]
        rows = list(compress(range(len(y)), task.live))
        self.by_class = _class_pickers(rows, y, len(number))
        # Least error with two classes is the common case, and has a shortcut: `_least_error`.
        self.signs = [2.0 * k - 1 for k in y] if criterion == "error" and len(number) == 2 else []
        size = max(16, int(math.sqrt(len(rows)) * (1.4 if self.signs else 0.6)))
        self.columns = [_column(x, y, rows, len(number), size) for x in zip(*task.X)]

    def best(
        self, weights: list[float], tolerance: float = TIE, floor: float = 0.0
    ) -> Iterator[tuple[Stump, float]]:
        """Yield every stump that ties for least cost, with its error, in the tie rule's order."""

        def tied(cost: float) -> float:
            return cost * (1 + tolerance) + floor

        # Missing a row whose weight has underflowed must still cost more than missing none.
        weights = [w if w > 1e-320 else 1e-320 for w in weights]
        totals = tuple([math.fsum(pick(weights)) for pick in self.by_class])
        nothing = (0.0,) * len(totals)
        least = constant = self.cost(totals, nothing)
        found = []
        for feature in self._finalists(weights, totals, constant, tied):
            column = self.columns[feature]
            sums = [[math.fsum(pick(weights)) for pick in pickers] for pickers in column.pickers]
            for cost, at, left, right in _splits(column, sums, weights, self.cost, least, tied):
                least = min(least, cost)
                threshold = _midpoint(column.values[at - 1], column.values[at])
                found.append((feature, threshold, cost, left, right))
        for feature, threshold, cost, left, right in sorted(found):
            if cost <= tied(least):
                for a, b, error in self._labellings(left, right, tied(least), tied):
                    yield Stump(feature, threshold, a, b), error
        if constant <= tied(least):
            for a, _, error in self._labellings(totals, nothing, tied(least), tied):
                yield Stump(0, 0.0, a, a), error

    def _finalists(
        self, weights: list[float], totals: _Side, least: float, tied: _Margin
    ) -> list[int]:
        """The features that may hold a best split. Only here may rounding vary by Python."""
        slack = 1e-14 * len(weights)  # far more than `sum` and a subtraction can lose

        def nearly_tied(cost: float) -> float:
            return tied(cost + slack)

        signed = list(map(mul, weights, self.signs))
        costs = []
        for column in self.columns:
            sums = _rough_sums(column, weights, totals)
            if signed:
                cost = _least_error(column, sums, signed, totals, nearly_tied(least + slack))
            else:
                splits = _splits(column, sums, weights, self.cost, least, nearly_tied)
                cost = min(splits)[0] if splits else math.inf
            costs.append(cost)
            least = min(least, cost)
        return [feature for feature, cost in enumerate(costs) if cost <= nearly_tied(least)]

    def _labellings(
        self, left: _Side, right: _Side, ceiling: float, tied: _Margin
    ) -> list[tuple[Label, Label, float]]:
        """The classes that the criterion allows on the two sides, with the weight they miss."""
        classes = range(len(left))
        on_left, on_right = _misses(left), _misses(right)
        if self.cost is _error_cost:
            pairs = [
                (a, b) for a, b in permutations(classes, 2) if on_left[a] + on_right[b] <= ceiling
            ]
        else:
            pairs = list(product(_heaviest(left, tied), _heaviest(right, tied)))
        return [(self.classes[a], self.classes[b], on_left[a] + on_right[b]) for a, b in pairs]


def _misses(side: _Side) -> list[float]:
    return [math.fsum([*side[:k], *side[k + 1 :]]) for k in range(len(side))]


def _heaviest(side: _Side, tied: _Margin) -> list[int]:
    most = max(side)
    return [k for k, weight in enumerate(side) if most <= tied(weight)]


def _column(x: Sequence[float], y: list[int], rows: list[int], K: int, size: int) -> _Column:
    rows = sorted(rows, key=x.__getitem__)
    values = [x[row] for row in rows]
    edges = [0]
    by_block: list[list[_Picker]] = []
    mixed = []
    while (start := edges[-1]) < len(rows):
        last = values[min(start + size, len(rows)) - 1]
        run, end = bisect_left(values, last), bisect_right(values, last)
        if run > start and end - run > size // 2:  # a long run gets the next block to itself
            end = run
        block = rows[start:end]
        if values[start] < values[end - 1]:
            is_split = [False, *map(lt, values[start:end], values[start + 1 : end])]
            mixed.append(_Block(len(by_block), _picker(block), [y[i] for i in block], is_split))
        by_block.append(_class_pickers(block, y, K))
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


def _rough_sums(column: _Column, weights: list[float], totals: _Side) -> list[list[float]]:
    """Each class's weight in each block. The longest block, often half a column, is the rest."""
    sums, skip = [], column.longest
    for pickers, total in zip(column.pickers, totals):
        others = [sum(pick(weights), 0.0) for pick in pickers[:skip] + pickers[skip + 1 :]]
        others.insert(skip, abs(total - sum(others)))
        sums.append(others)
    return sums


def _splits(
    column: _Column,
    sums: list[list[float]],
    weights: list[float],
    cost: Callable[[_Side, _Side], float],
    least: float,
    tied: _Margin,
) -> list[_Split]:
    """The column's splits that tie with its best one, or with `least` if that is lower."""
    nothing = (0.0,) * len(sums)
    left, right = _sides(sums, nothing, nothing)
    costs = list(map(cost, left, right))
    splits = list(zip(costs, column.edges, left, right))[1:-1]
    ceiling = tied(min([least, *costs[1:-1]]))
    for b, pick, y, is_split in column.mixed:
        if len(sums) == 2:  # costs are concave, so least where each class goes to one side whole
            (l0, l1), (r0, r1), (m0, m1), (s0, s1) = left[b], right[b], left[b + 1], right[b + 1]
            bound = min(costs[b], costs[b + 1], cost((l0, m1), (r0, s1)), cost((m0, l1), (s0, r1)))
        else:  # leaving the block's rows out can only lower a cost
            bound = cost(left[b], right[b + 1])
        if bound <= ceiling:
            parts = [[0.0] * len(y) for _ in sums]
            for i, weight in enumerate(pick(weights)):
                parts[y[i]][i] = weight
            sides = _sides(parts, left[b], right[b + 1])
            for at, on_left, on_right in compress(zip(count(column.edges[b]), *sides), is_split):
                if (inner := cost(on_left, on_right)) <= ceiling:
                    splits.append((inner, at, on_left, on_right))
                    ceiling = min(ceiling, tied(inner))
    return [split for split in splits if split[0] <= ceiling]


def _sides(parts: list[list[float]], before: _Side, after: _Side) -> tuple[list[_Side], ...]:
    """The class weights to the left and right of every gap in parts[class], both ends included."""
    left = [accumulate(part, initial=outer) for part, outer in zip(parts, before)]
    right = [accumulate(reversed(part), initial=outer) for part, outer in zip(parts, after)]
    return list(zip(*left)), list(zip(*right))[::-1]


def _least_error(
    column: _Column, sums: list[list[float]], signed: list[float], totals: _Side, ceiling: float
) -> float:
    """Roughly the column's least two-class error, or `ceiling` if that is lower.

    With lead = Σ y·w to its left, a split misses totals[0] + lead or totals[1] − lead.
    """
    minus, plus = sums
    leads = list(accumulate(map(sub, plus, minus), initial=0.0))
    low = min([ceiling - totals[0], *leads[1:-1]])
    high = max([totals[1] - ceiling, *leads[1:-1]])
    for b, pick, _, is_split in column.mixed:
        if leads[b] - minus[b] < low or leads[b] + plus[b] > high:
            for lead in compress(accumulate(pick(signed), initial=leads[b]), is_split):
                if lead < low:
                    low = lead
                elif lead > high:
                    high = lead
    return min(totals[0] + low, totals[1] - high)


def _midpoint(low: float, high: float) -> float:
    """Halfway, or `low` where that would round onto `high`."""
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    return middle if middle < high else low


# ---- Input checks ----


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
    if type(items) is not list:
        if isinstance(items, (str, bytes, Mapping, Set)) or not isinstance(items, Iterable):
            raise TypeError(f"{name} must be a list, not {_brief(items)}")
        items = list(items)
    if length is not None and len(items) != length:
        raise ValueError(f"{name} has length {len(items)}, not {length}")
    return items


def _checked_rows(X: Any, width: int | None = None) -> Table:
    rows = []
    for i, row in enumerate(_checked_list(X, "X")):
        rows.append(_checked_numbers(row, f"X row {i}", width, "column"))
        width = len(rows[0])
    return rows


def _checked_numbers(items: Any, name: str, length: int | None, unit: str = "row") -> list[float]:
    values = _checked_list(items, name, length)
    try:
        if all(map(math.isfinite, values)):
            return list(map(float, values))
    except (TypeError, ValueError, OverflowError):
        pass  # the slow way names the place
    return [_checked_number(value, f"{name}, {unit} {i}") for i, value in enumerate(values)]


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
    # A NumPy scalar gives its plain Python value through item().
    labels = [v.item() if hasattr(v, "item") else v for v in _checked_list(y, "y", length)]
    for i, label in enumerate(labels):
        try:
            hash(label)
            comparable = label <= label and (label <= labels[0] or label > labels[0])
        except TypeError:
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


def _checked_members(labels: Iterable[Label], classes: list[Label], name: str) -> list[Label]:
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
