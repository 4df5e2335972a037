"""Made-up rows and labels for the cases: the same on every Python, and exact in float32."""

import math
import struct
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from adaboost_ref import Label, Table

from .traces import Json

Aimed = tuple[str, Json]  # a few words on what a case is for, and the case


def typed(x: Iterable[Any], y: Iterable[Any], n_rounds: int, **options: Any) -> Json:
    """A case in short: a row may be one number, and labels a string of +, − and digits."""
    X = [[*map(float, row if isinstance(row, (tuple, list)) else [row])] for row in x]
    labels = [{"-": -1, "+": 1}.get(c) or int(c) for c in y] if isinstance(y, str) else list(y)
    return {"X": X, "y": labels, "n_rounds": n_rounds, **options}


class Maker:
    def __init__(self, seed: str) -> None:
        self.uniform = Random(seed).random  # the one method whose numbers Python promises to keep

    def below(self, limit: int) -> int:
        return int(self.uniform() * limit)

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
            y[i] = self.pick(classes) if self.uniform() < noise else classes[k]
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
        strangers = [list(map(self._near, columns)) for _ in range(min(2 * len(X), 60))]
        return strangers + X[::-1] if kind == 0 else [self.pick(X), *strangers]

    def _near(self, values: list[float]) -> float:
        """Beyond the values, or between two of them: often just where a threshold would be."""
        i, width = self.below(len(values) + 1), values[-1] - values[0] or 1
        if i in (0, len(values)):
            x = values[0] - width if i == 0 else values[-1] + width
        else:
            x = values[i - 1] + self.pick([0.25, 0.5, 0.5, 0.75]) * (values[i] - values[i - 1])
        return float(struct.unpack("f", struct.pack("f", x))[0])
