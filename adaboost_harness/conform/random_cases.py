"""Made-up rows and labels for the cases: the same on every Python, and exact in float32."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from adaboost_ref import Label, Table

from ..variants.base import Aimed, Json, typed


class Maker(Random):
    """Draws with `random` alone, the one method whose numbers Python promises to keep."""

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, items: Sequence[Any]) -> Any:
        return items[self.below(len(items))]

    def rows(self, n: int, levels: list[int]) -> Table:
        """Each feature takes that many values around 0, an eighth apart."""
        return [[(self.below(level) - level // 2) / 8 for level in levels] for _ in range(n)]

    def labels(
        self,
        X: Table,
        classes: Sequence[Label] = (-1, 1),
        *,
        by: Sequence[int] = (),
        noise: float = 0.0,
        share: float = 0.5,
    ) -> list[Label]:
        """Classes that follow the sum of the features `by` (or of all), but for a share of noise.

        With two classes, the second gets about `share` of the rows. Every class is used.
        """
        columns = [[row[j] for row in X] for j in by or range(len(X[0]))]
        spans = [self.pick([-1, 1]) * (max(x) - min(x) or 1) for x in columns]
        sums = [math.fsum(x[i] / span for x, span in zip(columns, spans)) for i in range(len(X))]
        order, K = sorted(range(len(X)), key=sums.__getitem__), len(classes)
        y: list[Label] = [None] * len(X)
        for rank, i in enumerate(order):
            k = int(rank >= (1 - share) * len(X)) if K == 2 else rank * K // len(X)
            y[i] = self.pick(classes) if self.random() < noise else classes[k]
        for k, label in enumerate(classes):
            y[order[k * (len(X) - 1) // (K - 1)]] = label
        return y

    def new_rows(self, X: Table) -> Table:
        """A batch of one of five kinds. Each has rows of X, which can always be judged."""
        columns = [sorted(set(x)) for x in zip(*X)]
        kind = 0 if len(X) > 130 else self.below(5)
        if len(X[0]) > 100 or kind == 3:
            return [self.pick(X)]
        if kind == 4:
            return X[1:] + X[:1]
        if kind == 2:  # a lopsided part, in another order
            j = self.below(len(columns))
            return sorted(X, key=lambda row: -row[j])[: 1 + len(X) // 3]
        strangers = [list(map(self._near, columns)) for _ in range(min(len(X), 30))]
        strangers += self.recombined(X, len(strangers))
        return strangers + X[::-1] if kind == 0 else [self.pick(X), *strangers]

    def recombined(self, X: Table, count: int) -> Table:
        """Rows made of training values, so it does not matter where in a gap a threshold is."""
        return [[self.pick(X)[j] for j in range(len(X[0]))] for _ in range(count)]

    def _near(self, values: list[float]) -> float:
        """Beyond the values, or between two of them: often just where a threshold would be."""
        i, width = self.below(len(values) + 1), values[-1] - values[0] or 1
        if i in (0, len(values)):
            x = values[0] - width if i == 0 else values[-1] + width
        else:
            x = values[i - 1] + self.pick([0.25, 0.5, 0.5, 0.75]) * (values[i] - values[i - 1])
        return array("f", [x])[0]  # rounded to float32


def random_cases(options: set[str]) -> Iterator[Aimed]:
    names = "multiclass", "sample_weight", "learning_rate"
    for kind in product(*(range(1 + (name in options)) for name in names)):
        sizes = [6, 9, 14, 20, 30, 60] if any(kind) else [*range(4, 44), *range(48, 128, 4), 300]
        yield from (("a random table", _random(n, *kind)) for n in sizes)
    # These have few ties, so they tell most where only predictions are given.
    shapes = [(17 + n // 2, 1 + n % 12, 0.3 + 0.3 * (n % 5 % 2)) for n in range(56)]
    shapes += [(150, 10, 0.0), (240, 12, 0.01), (44, 120, 0.6), (54, 280, 0.6)]
    for n, (rows, rounds, noise) in enumerate(shapes):
        make = Maker(f"whole {n}")
        classes = range(3 + n % 8 // 4) if "multiclass" in options and n % 4 == 3 else (-1, 1)
        X = [[float(make.below(12)) for _ in range(2 + n % 3)] for _ in range(rows)]
        share = 0.04 if rows == 150 else 0.5
        y = make.labels(X, classes, by=[0] if rows > 200 else [], noise=noise, share=share)
        X_new = make.recombined(X, 40 + rounds // 2) + X[:1]
        yield "small whole numbers", typed(X, y, rounds, X_new=X_new)


def _random(n: int, multiclass: int, weighted: int, rated: int) -> Json:
    make = Maker(f"{n} {multiclass} {weighted} {rated}")
    classes = list(range(3 + make.below(3))) if multiclass else [-1, 1]
    X = make.rows(n, [make.pick([2, 4, 10, 4000]) for _ in range(1 + make.below(4 + n // 50))])
    y = make.labels(X, classes, noise=make.pick([0.2, 0.4, 0.6]))
    case = typed(X, y, 2 + make.below(3 if n % 8 == 4 else 8 + n // 6))
    if weighted:
        case["sample_weight"] = [(1 + make.below(12)) / 4 for _ in X]
    if rated:
        case["learning_rate"] = make.pick([0.25, 0.5, 1.5])
    return case
