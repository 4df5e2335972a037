"""AdaBoost.R2 (Drucker). Its task has real numbers for y, and no classes."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, count
from operator import mul, sub
from random import Random
from typing import Any

import adaboost_ref as ref
from adaboost_ref import MAX_VOTE, TIE, Split, Stump, Table, Task, Weights, ties

from . import base
from .account import Departure, departure
from .base import Aimed, Json, Slack, Step, Values, Variant, checked_sizes, one_of, typed

LOSSES: dict[str, Callable[[list[float]], list[float]]] = {  # of residuals scaled to at most 1
    "linear": lambda sizes: sizes,
    "square": lambda sizes: [r * r for r in sizes],
    "exponential": lambda sizes: [-math.expm1(-r) for r in sizes],
}
_GUARD = "{:g} added to the largest residual"


def _vote(words: str, rule: Callable[..., float]) -> Departure:
    """A wrong rule in a row's predictions and their alphas."""

    def decide(v: "R2", tally: Any, doubt: float) -> list[float]:
        is_plain = 0 < sum(alpha for _, alpha in tally) < math.inf
        return [rule(*zip(*tally))] if is_plain else R2.decide(v, tally, doubt)

    return departure("vote", words, decide=decide)


def _loss(used: str, asked: str) -> Departure:
    def loss(v: Variant) -> Any:
        return used if asked in ("any", v.own_keys["loss"]) else v.own_keys["loss"]

    return departure("alpha", f"the {used} loss in place of {asked} loss", loss=loss)


def _middle(predictions: Sequence[float], alphas: Sequence[float]) -> float:
    return predictions[bisect_left(list(accumulate(alphas)), sum(alphas) / 2 * (1 - TIE))]


def _unclamped(v: Variant, missed: float, hit: float) -> float:
    return v.learning_rate() * 2 * ref.vote(missed, hit, 2)


class R2(Variant):
    words = "AdaBoost.R2's rules"
    criteria = ("error",)  # the least squared error
    gives_classes, has_real_labels, distance = False, True, sub
    refuses = ("multiclass", "labels")
    habits = tuple(departure("", _GUARD.format(10**-n), guard=10**-n) for n in range(10, 15))
    faults = (
        *(_loss(used, asked) for used in LOSSES for asked in [*LOSSES, "any"] if asked != used),
        Departure("alpha", _GUARD, [{}], "guard"),
        departure("alpha", "residuals not divided by the largest", largest=lambda v, _: 1.0),
        departure("alpha", "residuals divided by their sum", largest=lambda v, r: sum(r)),
        departure("alpha", "the largest residual taken at weight 0", largest=lambda v, r: max(r)),
        departure("stopping", "rounds with no edge are kept", alpha=_unclamped),
        _vote("the mean in place of the weighted median", lambda p, _: sum(p) / len(p)),
        _vote("the weighted mean, not the median", lambda p, a: sum(map(mul, p, a)) / sum(a)),
        _vote("a median of predictions that were not sorted", _middle),
    )

    def read_task(self, case: Json) -> Task:
        loss = "linear" if case.get("loss") is None else case["loss"]
        self.own_keys["loss"] = one_of(LOSSES, "loss", loss)
        y = ref.checked_list(case["y"], "y")
        task = super().read_task(case | {"y": [1] * len(y), "loss": None})
        task.y, task.classes = checked_sizes(y, "y", len(y)), []
        return task

    def read_values(self, items: Any, name: str, length: int) -> Values:
        return checked_sizes(items, name, length)

    def is_same(self, a: Any, b: Any, slack: Slack) -> bool:
        return ties(a, b, slack.tie)

    def loss(self) -> Any:
        return self.own_keys["loss"]

    def largest(self, residuals: list[float]) -> float:
        return max(compress(residuals, self.task.present)) + self.account.guard

    def losses(self, values: Values) -> Values:
        residuals = list(map(abs, map(sub, values, self.task.y)))
        largest, rows = self.largest(residuals) or 1.0, zip(residuals, self.task.present)
        return LOSSES[self.loss()]([r / largest if present else 0.0 for r, present in rows])

    def split(self, D: Weights, losses: Values) -> tuple[float, float]:
        kept = [1 - loss for loss in losses]
        return math.fsum(map(mul, D.values, losses)), math.fsum(map(mul, D.values, kept))

    def alpha(self, missed: float, hit: float) -> float:
        """ln(1/β), where β = ε/(1 − ε)."""
        return _unclamped(self, missed, hit) if missed < hit else 0.0

    def exponents(self, values: Values, losses: Values, alpha: float) -> list[float]:
        """Each weight is multiplied by β^(1 − loss)."""
        return [-alpha * (1 - loss) for loss in losses]

    def stop(self, values: Values, losses: Values, error: float, alpha: float, tie: float) -> Any:
        if not any(losses):
            return "perfect"
        if error > 0.5 or ties(error, 0.5, tie):
            return "no-edge"
        return "underflow" if alpha > MAX_VOTE else None

    def new_search(self) -> ref.StumpSearch:
        """The reference's Gini search finds the least-squares stump.

        Scale the targets to t in [0, 1], and split each row into a share t of one class and 1 − t
        of another. A split then lowers the Gini impurity by twice what it lowers the squared error.
        """
        task, n = self.task, len(self.task.y)
        return ref.StumpSearch(Task(task.X * 2, [0] * n + [1] * n, 0, task.sample_weight * 2, 1))

    @cached_property
    def shares(self) -> list[float]:
        y, targets = self.task.y, list(compress(self.task.y, self.task.present))
        low, span = min(targets), max(targets) - min(targets) or 1.0
        return [(each - low) / span if here else 0.0 for each, here in zip(y, self.task.present)]

    def values_of(self, h: Any, X: Table) -> Values:
        values = h.predict(X) if type(h) is Stump else map(h, X)
        return checked_sizes(values, "the hypothesis", len(X))

    def mean(self, weights: list[float], rows: Sequence[int]) -> float:
        """The weighted mean of these rows' targets, which is exact where they are all equal."""
        w, y = [weights[i] or math.ulp(0) for i in rows], self.task.y
        shift = math.fsum(map(mul, w, [y[i] - y[rows[0]] for i in rows])) / math.fsum(w)
        return float(y[rows[0]] + shift)

    def best_stumps(self, weights: list[float], criterion: str, slack: Slack) -> Iterator[Stump]:
        upper = list(map(mul, weights, self.shares))
        halves = [w - part for w, part in zip(weights, upper)] + upper
        splits = self.search().splits(halves, "gini", 2 * slack.tie + slack.noise)
        centre, falls = math.fsum(upper), list(map(_fall, splits))
        variance = math.fsum([w * (t - centre) ** 2 for w, t in zip(weights, self.shares)])
        enough = max(falls) - slack.tie * variance - slack.noise
        for split in compress(splits, [fall >= enough for fall in falls]):
            order = self.search().orders[split.feature]
            sides = order[: split.cut], order[split.cut :]  # for a constant, both are every row
            means = [self.mean(weights, [i for i in side if i < len(weights)]) for side in sides]
            yield self.search().stump(split, *means)

    def is_best(self, step: Step, criterion: str, slack: Slack) -> bool:
        present = self.task.present
        near = slack.tie * max(map(abs, compress(self.task.y, present)))  # a mean may cancel to 0
        for stump in self.best_stumps(step.weights.values, criterion, slack):
            pairs = set(compress(zip(stump.predict(self.task.X), step.values), present))
            if all(abs(ours - theirs) <= near for ours, theirs in pairs):
                return True
        return False

    def add_vote(self, tallies: list[Any], values: Values, alpha: float) -> None:
        for tally, prediction in zip(tallies, values):
            tally.append((prediction, alpha))

    def score(self, tally: Any) -> Any:
        return self.decide(tally, 0.0)[0]

    def decide(self, tally: Any, doubt: float) -> list[float]:
        """The weighted median: the least prediction with half of Σα at it or below."""
        if not tally:  # the mean, though `check` holds nobody to that
            rows = list(compress(count(), self.task.present))
            return [] if doubt else [self.mean(self.start().values, rows)]
        predictions, alphas = zip(*sorted(tally))
        if math.inf in alphas:  # a perfect round decides alone
            return [predictions[alphas.index(math.inf)]]
        if len(alphas) == 2 and alphas[0] == alphas[1] != float(f"{alphas[0]:.12g}"):
            doubt = 0.0  # equal to the last digit: no rounding moves this median
        *below, total = accumulate(alphas, initial=0.0)  # the α strictly before each
        first = max(bisect_left(below, total / 2 * (1 - TIE) - doubt), 1)
        last = max(bisect_right(below, total / 2 + doubt), first) if doubt else first
        return list(predictions[first - 1 : last])

    def accepts(self, decided: list[float], label: Any, slack: Slack) -> bool:
        if isinstance(label, str):
            return False
        if not decided:  # with no rounds, any average of the targets will do, or 0
            return bool(label == 0 or min(self.task.y) <= label <= max(self.task.y))
        return any(ties(p, label, slack.tie) for p in decided)

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        for n, (purpose, case) in enumerate(shared):
            uniform = Random(n).random  # the labels become two levels, with heavy-tailed noise
            y = [2 * label + (int(33 * uniform()) - 16) ** 3 / 1024 for label in case["y"]]
            loss = {1: "square", 3: "exponential", 6: "linear"}.get(n % 7)
            loss = "exponential" if case["n_rounds"] > 100 else loss  # it keeps its edge longest
            case = case | {"y": y} | ({"loss": loss} if loss else {})
            yield f"the rows of: {purpose}", case
            for unit, offset in [(2**-20, 0), (2**20, 0), (1, 1024)] if len(y) == 52 else []:
                yield "targets far from 1", case | {"y": [offset + unit * each for each in y]}
        yield "a perfect fit", typed(range(4), [1.5, 1.5, -2.0, -2.0], 3)
        yield "equal targets", typed(range(4), [7.0] * 4, 2)
        yield "a mean loss of 1", typed([0, 0, 1, 1], [0.0, 2.0, 5.0, 7.0], 3)
        yield "a mean loss of exactly 1/2", typed([0, 0, 1, 1], [0.0, 2.0, 5.0, 5.0], 3)
        yield "one huge residual", typed(range(12), [0.0, 1.0, 0.5] * 2 + [64.0] + [2.0] * 5, 6)
        x, y = [0] * 3 + [1] * 9 + [2] * 3, [4.0] * 3 + [0.0] * 3 + [2.0] * 6 + [4.0] * 3
        pairs, targets = [(1, 1), (0, 0), *[(0, 1)] * 8], [8.0] * 2 + [2.0] * 2 + [4.0] * 6
        for n in 1, 2, 3:  # copies round differently, so the tie may be exact in one
            yield "a tie in the weighted median", typed(x * n, y * n, 2)
            yield "a tie in the weighted median", typed(pairs * n, targets * n, 2)
        if "sample_weight" in options:
            case = typed([0, 0, 0, 0, 0, 1, 1], [0.0, 0.0, 0.0, 4.0, 1000.0, 9.0, 9.0], 3)
            yield "a huge residual at weight 0", case | {"sample_weight": [1, 1, 1, 1, 0, 1, 1]}

    @classmethod
    def probes(cls, rounds: int) -> Iterator[Aimed]:
        yield base.EASY, typed([0] * 112 + [8] * 16, [7.0] * 112 + [9.0] * 16, 3)
        for n in range(100, 116):  # one outlier draws the mean of its side away from the rest
            y = [0.0] * (3 * n) + [96.0] * (n - 1) + [112.0]
            yield base.PROBE, typed([0] * (3 * n) + [1] * n, y, rounds)
        for n in range(4):
            yield base.NARROW, typed([0] * (400 + n), [0.0] * (304 + n) + [1.0] * 96, 1)


def _fall(split: Split) -> float:
    """By how much the two sides' means lower the squared error of one mean."""
    left, right = math.fsum(split.left), math.fsum(split.right)
    if not right:
        return 0.0
    return left * right / (left + right) * (split.left[1] / left - split.right[1] / right) ** 2
