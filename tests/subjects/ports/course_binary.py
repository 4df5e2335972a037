"""Textbook AdaBoost for the labels -1 and +1, with least-error polarity stumps."""

import math


class Stump:
    def __init__(self, feature, threshold, polarity):
        self.feature, self.threshold, self.polarity = feature, threshold, polarity

    def predict(self, X):
        return [self.polarity if x[self.feature] > self.threshold else -self.polarity for x in X]


def best_stump(X, y, w):
    best, least = None, math.inf
    for j in range(len(X[0])):
        order = sorted(range(len(X)), key=lambda i: X[i][j])
        values = [-math.inf] + [X[i][j] for i in order]
        for polarity in (1, -1):
            above = [0.0]  # above[m]: the weight missed among the m largest rows
            for i in reversed(order):
                above.append(above[-1] + (w[i] if y[i] != polarity else 0.0))
            below = 0.0
            for k, i in enumerate(order):
                cost = below + above[len(X) - k]
                if values[k] < values[k + 1] and cost < least:
                    best, least = Stump(j, (values[k] + values[k + 1]) / 2, polarity), cost
                if y[i] == polarity:
                    below += w[i]
    return best


class Model:
    def __init__(self, n_rounds=50):
        self.n_rounds = n_rounds

    def fit(self, X, y):
        n = len(X)
        w = [1 / n] * n
        self.stumps, self.alphas = [], []
        for _t in range(self.n_rounds):
            stump = best_stump(X, y, w)
            pred = stump.predict(X)
            err = sum(w[i] for i in range(n) if pred[i] != y[i])
            if err >= 0.5 - 5e-11:
                break
            self.stumps.append(stump)
            if err == 0:
                self.alphas.append(math.inf)
                break
            alpha = 0.5 * math.log((1 - err) / err)
            self.alphas.append(alpha)
            for i in range(n):
                w[i] *= math.exp(-alpha * y[i] * pred[i])
            total = sum(w)
            w = [wi / total for wi in w]
        return self

    def predict(self, X):
        scores = [0.0] * len(X)
        for alpha, stump in zip(self.alphas, self.stumps):
            for i, h in enumerate(stump.predict(X)):
                scores[i] += alpha * h
        return [1 if s > 0 else -1 for s in scores]


def answer(case):
    X = case["X"]
    model = Model(case["n_rounds"]).fit(X, case["y"])
    rounds = [{"predictions": s.predict(X), "alpha": a} for s, a in zip(model.stumps, model.alphas)]
    return {
        "rounds": rounds,
        "predictions": model.predict(X),
        "new_predictions": model.predict(case.get("X_new", [])),
    }


OPTIONS = {}
