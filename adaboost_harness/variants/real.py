"""Real and Gentle AdaBoost (Friedman, Hastie and Tibshirani), and SAMME.R (Zhu and others).

A hypothesis gives each row an output: for two classes one number, else a tuple of K.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, pairwise
from operator import add
from typing import Any

import adaboost_ref as ref
from adaboost_ref import Side, Stump, Table, Task, Weights

from .account import Departure, departure, reweighting
from .base import EXACT, Aimed, Json, Slack, Step, Values, Variant, Voter, checked_sizes, typed

FLOOR = 2.0**-52  # a smaller share counts as this, so that a pure leaf's output is finite
COSTS: dict[str, Callable[[Side], float]] = {  # of one leaf
    "error": lambda side: min(ref.misses(side)),
    "gini": ref.gini_cost,
    "entropy": ref.entropy_cost,
    "Z": lambda side: sum(math.sqrt(w * rest) for w, rest in zip(side, ref.misses(side))),
}


def by_class(value: Any) -> tuple[float, ...]:
    return value if type(value) is tuple else (-value, value)


def _nearest_logs(side: Side, claimed: list[float], slack: Slack) -> Iterator[float]:
    """Each ln(pₖ / the largest p), as near to the claimed as a floor or a guard can bring it."""
    total, top = math.fsum(side), max(side)
    for w, said in zip(side, claimed):
        low = max(w / top - slack.guard / 1e4, math.ulp(0))
        high = (w + slack.guard) / (top + slack.guard)
        if w < slack.floor * total:
            high = max(high, slack.floor * total / top / (1 - len(side) * slack.floor))
        yield min(max(said - claimed[side.index(top)], math.log(low)), math.log(high))


def _output(words: str, formula: Callable[[float, float], float]) -> Departure:
    """A wrong formula in the weights of a leaf's two classes."""
    return departure("alpha", words, output=lambda v, side, *_: v.learning_rate() * formula(*side))


def _by_signs(v: Variant, tallies: list[Any], outputs: Values, _: float) -> None:
    Variant.add_vote(v, tallies, v.labels(outputs), 1.0)


def _undivided(v: Variant) -> float:
    return v.task.learning_rate / (v.K - 1)


class Real(Variant):
    words = "real-valued outputs"
    criteria = ("gini", "error", "entropy", "Z")
    round_keys = ("outputs",)
    gives_classes = False
    faults = (
        _output("Gentle AdaBoost's outputs, p+ - p-", lambda a, b: (b - a) / (a + b)),
        _output("outputs that are not divided by the leaf's weight", lambda a, b: b - a),
        _output("the share p+ as the output", lambda a, b: b / (a + b)),
        departure("alpha", "Real AdaBoost's outputs", output=lambda *given: Real.output(*given)),
        departure("alpha", "a missing factor K - 1", learning_rate=_undivided),
        Departure("alpha", "shares clipped at {:g}", [{}], "guard", [0.01, 1e-3, 1e-4]),
        reweighting("the signs of the outputs", lambda r: r.w * math.exp((r.x > 0) - (r.x < 0))),
        reweighting("no division by K - 1", lambda r: r.w * math.exp(r.x * (r.variant.K - 1))),
        reweighting("K for K - 1", lambda r: r.w * math.exp(r.x - r.x / r.variant.K)),
        departure("vote", "a vote by the signs of the outputs", add_vote=_by_signs),
    )

    def read_task(self, case: Json) -> Task:
        if (task := super().read_task(case)).learning_rate > 1e100:
            raise ValueError("learning_rate must be at most 1e100, to keep outputs finite")
        return task

    def read_values(self, items: Any, name: str, length: int) -> Values:
        if self.K == 2:
            return checked_sizes(items, name, length)
        rows = ref.checked_rows(ref.checked_list(items, name, length), self.K, name)
        checked_sizes([max(map(abs, row)) for row in rows], name, length)
        return list(map(tuple, rows))

    def is_same(self, a: Any, b: Any, slack: Slack) -> bool:
        us, vs = by_class(a), by_class(b)
        enough = max(slack.tie * max(map(abs, us + vs)), slack.say)
        return all(abs(u - v) <= enough for u, v in zip(us, vs))

    def output(self, side: Side, claimed: Any = None, slack: Slack = EXACT) -> Any:
        """(K − 1)(ln pₖ − mean ln p) for each class k; for two classes, just ½ ln(p₊/p₋)."""
        side = [max(w, self.account.guard * sum(side)) for w in side]
        unit, total = self.learning_rate() * (self.K - 1), math.fsum(side)
        logs = [math.log(max(w / total, FLOOR)) for w in side]
        if claimed is not None:
            logs = list(_nearest_logs(side, [said / unit for said in by_class(claimed)], slack))
        if self.K == 2:
            return unit * (logs[1] - logs[0]) / 2
        return tuple(unit * (each - math.fsum(logs) / self.K) for each in logs)

    def refit(self, D: Weights, claimed: Values, slack: Slack) -> Values:
        """Only the leaves are taken on trust: equal outputs, within rounding, are one."""
        leaf_of = {value: value for value in claimed}
        for a, b in pairwise(sorted(set(compress(claimed, self.task.present)))):
            leaf_of[b] = leaf_of[a] if self.is_same(leaf_of[a], b, slack) else b
        leaves = [leaf_of[value] for value in claimed]
        extra = self.account.smoothing + self.account.smoothing_by_rows / len(leaves)
        sides, outputs = self.leaf_weights(D.values, leaves), {}
        # Leaves that share an output were each smoothed: a stump's two, or up to 32 of a tree's.
        most = 1 if not extra or len(sides) == 2 else 2 if len(sides) == 1 else 32
        for leaf, side in sides.items():
            smoothed = ([w + n * extra for w in side] for n in range(1, most + 1))
            fits = [self.output(each, leaf, slack) for each in smoothed]
            outputs[leaf] = next((f for f in fits if self.is_same(f, leaf, slack)), fits[0])
        return [outputs.get(leaf, leaf) for leaf in leaves]

    def labels(self, values: Values) -> Values:
        label = {f: self.task.classes[ref.heaviest(by_class(f))[0]] for f in set(values)}
        return [label[f] for f in values]

    def alpha(self, missed: float, hit: float) -> float:
        return 1.0  # the outputs hold the say

    def exponents(self, values: Values, losses: Values, alpha: float) -> list[float]:
        """−output[y]/(K − 1), which for two classes is −y·output."""
        table = {f: [-alpha * each / (self.K - 1) for each in by_class(f)] for f in set(values)}
        return [table[f][k] for f, k in zip(values, self.class_numbers)]

    def stop(self, values: Values, losses: Values, error: float, alpha: float, tie: float) -> Any:
        present = self.task.present
        if self.size((list(compress(values, present)), 1)) <= tie * abs(self.learning_rate()):
            return "no-edge"
        return None if any(compress(losses, present)) else "perfect"

    def learner(self, given: Any) -> Any:
        def learn(X: Table, y: Values, weights: list[float]) -> ref.Hypothesis:
            """The rows to which the learner's hypothesis gives one value are a leaf."""
            if not callable(leaf_of := given(X, y, list(weights))):
                raise TypeError(f"the learner must return a function of a row, not {leaf_of!r}")
            sides = self.leaf_weights(weights, list(map(leaf_of, X)))
            outputs = {leaf: self.output(side) for leaf, side in sides.items()}
            return lambda row: outputs.get(leaf_of(row), self.output([1.0] * self.K))

        return learn if callable(given) else super().learner(given)

    def values_of(self, h: Any, X: Table) -> Values:
        return h.predict(X) if type(h) is Stump else list(map(h, X))

    def best_stumps(self, weights: list[float], criterion: str, slack: Slack) -> Iterator[Stump]:
        for split in self.best_splits(weights, "gini" if criterion == "Z" else criterion, slack):
            right = split.right if split.cut else split.left
            yield self.search().stump(split, self.output(split.left), self.output(right))

    def is_best(self, step: Step, criterion: str, slack: Slack) -> bool:
        sides = self.leaf_weights(step.weights.values, step.values).values()
        if len(sides) == 1 and step.error < slack.floor * self.K:
            return True  # two nearly pure leaves may be floored to one output
        cost = sum(map(COSTS[criterion], sides))
        if criterion != "Z":
            return slack.is_least(cost, self.least(step.weights.values, criterion))
        least = min(self.every_Z(step.weights.values), default=cost)
        return slack.is_least(cost - 2 * math.sqrt(slack.noise), least)  # as Z takes roots

    def every_Z(self, weights: list[float]) -> Iterator[float]:
        search = self.search()
        for x, order in zip(zip(*self.task.X), search.orders):
            cuts = [n for n, (i, j) in enumerate(pairwise(order), 1) if x[i] < x[j]]
            lefts = search.sides(order, cuts, weights)
            rights = search.sides(order[::-1], [len(order) - n for n in cuts[::-1]], weights)
            yield from map(add, map(COSTS["Z"], lefts), map(COSTS["Z"], reversed(rights)))

    def add_vote(self, tallies: list[Any], values: Values, alpha: float) -> None:
        """The outputs are summed. Each is shifted and halved into votes, so that none cancel."""
        votes = {f: [alpha * (x - min(by_class(f))) / 2 for x in by_class(f)] for f in set(values)}
        for tally, f in zip(tallies, values):
            tally[:] = map(add, tally, votes[f])

    def size(self, voter: Voter) -> float:
        return max(abs(each) for f in set(voter[0]) for each in by_class(f))

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        yield "a pure leaf beside a mixed one", typed([0, 0, 1, 1, 1], "++--+", 2)
        for purpose, case in shared:  # a pure leaf can take e^−18 off weights, which soon underflow
            is_noisy = "noisy" in purpose
            yield purpose, case if is_noisy else case | {"n_rounds": min(case["n_rounds"], 10)}


class Gentle(Real):
    """For two classes: a leaf's output is the difference of their shares."""

    words = "Gentle AdaBoost's outputs"
    refuses = ("multiclass",)

    def read_task(self, case: Json) -> Task:
        if len((task := super().read_task(case)).classes) > 2:
            raise ValueError(f"gentle takes two classes, but y has {len(task.classes)}")
        return task

    def output(self, side: Side, claimed: Any = None, slack: Slack = EXACT) -> Any:
        return self.learning_rate() * (side[1] - side[0]) / (side[1] + side[0])

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        return shared
