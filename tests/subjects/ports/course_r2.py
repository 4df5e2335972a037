"""AdaBoost.R2 (Drucker) with weighted least-squares stumps and three losses."""

import math
from collections import namedtuple

LOSSES = {
    "linear": lambda r: r,
    "square": lambda r: r**2,
    "exponential": lambda r: 1 - math.exp(-r),
}


class Stump(namedtuple("Stump", "feature threshold left right")):
    def __call__(self, x):
        return self.left if x[self.feature] <= self.threshold else self.right


def moments(order, y, w):
    """The weighted mean and sum of squares of each prefix, by Welford's method."""
    mass, mean, sse, out = 0.0, y[order[0]], 0.0, []
    for i in order:
        share = w[i] / (mass + w[i]) if w[i] else 0.0
        gap = y[i] - mean
        mass, mean, sse = mass + w[i], mean + share * gap, sse + mass * share * gap * gap
        out.append((mean, sse))
    return out


def fit_stump(X, y, w):
    mean = moments(range(len(y)), y, w)[-1][0]
    best, least = Stump(0, 0, mean, mean), math.inf
    for j in range(len(X[0])):
        order = sorted(range(len(y)), key=lambda i: X[i][j])
        heads, tails = moments(order, y, w), moments(order[::-1], y, w)[::-1]
        for a, b, head, tail in zip(order, order[1:], heads, tails[1:]):
            if X[a][j] < X[b][j] and head[1] + tail[1] < least:
                best, least = Stump(j, (X[a][j] + X[b][j]) / 2, head[0], tail[0]), head[1] + tail[1]
    return best


class Model:
    def __init__(self, n_estimators=50, loss="linear"):
        self.n_estimators, self.loss = n_estimators, loss

    def fit(self, X, y):
        w = [1 / len(y)] * len(y)
        self.learners_, self.alphas_, self.mean_ = [], [], sum(y) / len(y)
        while len(self.learners_) < self.n_estimators:
            h = fit_stump(X, y, w)
            residuals = [abs(target - h(x)) for x, target in zip(X, y)]
            largest = max(residuals)
            if largest == 0:
                self.learners_.append(h)
                self.alphas_.append(math.inf)
                break
            losses = [LOSSES[self.loss](r / largest) for r in residuals]
            avg_loss = sum(wi * li for wi, li in zip(w, losses))
            if avg_loss >= 0.5 - 5e-11 or avg_loss < 2.0**-1022:
                break
            beta = avg_loss / (1 - avg_loss)
            self.learners_.append(h)
            self.alphas_.append(math.log(1 / beta))
            w = [wi * beta ** (1 - li) for wi, li in zip(w, losses)]
            total = sum(w)
            w = [wi / total for wi in w]
        return self

    def predict_one(self, x):
        pairs = sorted(zip([h(x) for h in self.learners_], self.alphas_))
        half, running = 0.5 * sum(self.alphas_), 0.0
        for value, alpha in pairs:
            running += alpha
            if running >= half * (1 - 1e-10):
                return value
        return self.mean_

    def predict(self, X):
        return [self.predict_one(x) for x in X]


def answer(case):
    X = case["X"]
    model = Model(case["n_rounds"], case.get("loss", "linear")).fit(X, case["y"])
    rounds = [
        {"predictions": [h(x) for x in X], "alpha": a}
        for h, a in zip(model.learners_, model.alphas_)
    ]
    return {
        "rounds": rounds,
        "predictions": model.predict(X),
        "new_predictions": model.predict(case.get("X_new", [])),
    }


OPTIONS = {"variant": "r2"}
