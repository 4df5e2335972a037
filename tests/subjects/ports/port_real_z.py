"""Confidence-rated boosting (Schapire and Singer, 1999): partitions chosen by the least Z."""

from itertools import accumulate
from math import exp, fsum, inf, log, sqrt

OPTIONS = {"variant": "real"}
SMOOTH = 1e-12


def confidence(plus: float, minus: float) -> float:
    return 0.5 * log((plus + SMOOTH) / (minus + SMOOTH))


class Partition:
    def __init__(self, axis: int, split: float, low: float, high: float):
        self.axis, self.split, self.low, self.high = axis, split, low, high

    def __call__(self, x) -> float:
        return self.high if x[self.axis] > self.split else self.low


def candidates(X, y, D):
    """Yield (Z, axis, split, the low block's W+ and W-, the high block's W+ and W-)."""
    for axis, column in enumerate(zip(*X)):
        values, signs, masses = zip(*sorted(zip(column, y, D)))
        plus = [d if s > 0 else 0.0 for s, d in zip(signs, masses)]
        minus = [d if s < 0 else 0.0 for s, d in zip(signs, masses)]
        low = list(zip(accumulate(plus), accumulate(minus)))
        high = list(zip(accumulate(reversed(plus)), accumulate(reversed(minus))))
        high.reverse()
        for i in range(len(values) - 1):
            if values[i] < values[i + 1]:
                blocks = low[i], high[i + 1]
                Z = sum(2 * sqrt(p * m) for p, m in blocks)
                yield Z, axis, (values[i] + values[i + 1]) / 2, *blocks


def weak_hypothesis(X, y, D) -> Partition:
    both = fsum(d for d, s in zip(D, y) if s > 0), fsum(d for d, s in zip(D, y) if s < 0)
    _, axis, split, low, high = min(candidates(X, y, D), default=(1.0, 0, inf, both, both))
    return Partition(axis, split, confidence(*low), confidence(*high))


class RealAdaBoost:
    def __init__(self, iterations: int):
        self.iterations = iterations

    def fit(self, X, y):
        D = [1 / len(y)] * len(y)
        self.hypotheses = []
        for _ in range(self.iterations):
            h = weak_hypothesis(X, y, D)
            if abs(h.low) < 1e-10 and abs(h.high) < 1e-10:
                break
            self.hypotheses.append(h)
            margins = [label * h(x) for x, label in zip(X, y)]
            if min(margins) > 0:
                break
            D = [d * exp(-m) for d, m in zip(D, margins)]
            Z = fsum(D)
            D = [d / Z for d in D]
        return self

    def decision_function(self, x) -> float:
        return fsum(h(x) for h in self.hypotheses)

    def predict(self, X):
        return [1 if self.decision_function(x) > 0 else -1 for x in X]


def answer(case):
    X = case["X"]
    model = RealAdaBoost(case["n_rounds"]).fit(X, case["y"])
    rounds = [{"outputs": [h(x) for x in X]} for h in model.hypotheses]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
