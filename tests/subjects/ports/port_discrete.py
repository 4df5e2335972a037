"""Discrete AdaBoost for labels -1/+1, as in the lecture notes: least-error polarity stumps."""

import math

OPTIONS = {}


def stump_predict(stump, x):
    feature, threshold, polarity = stump
    return polarity if x[feature] > threshold else -polarity


def best_stump(X, y, w, orders):
    best, best_error = None, math.inf
    # With the threshold below every value, polarity +1 misses exactly the negative rows.
    negative = sum(w[i] for i in range(len(y)) if y[i] == -1)
    for feature, order in enumerate(orders):
        error = negative
        previous = -math.inf
        for i in order:
            value = X[i][feature]
            if value > previous:
                threshold = (previous + value) / 2
                if error < best_error:
                    best, best_error = (feature, threshold, 1), error
                if 1 - error < best_error:
                    best, best_error = (feature, threshold, -1), 1 - error
            error += y[i] * w[i]
            previous = value
    return best


class AdaBoost:
    def __init__(self, n_rounds):
        self.n_rounds = n_rounds

    def fit(self, X, y):
        n = len(X)
        orders = [sorted(range(n), key=lambda i: X[i][j]) for j in range(len(X[0]))]
        w = [1 / n] * n
        self.stumps = []
        self.alphas = []
        for _ in range(self.n_rounds):
            stump = best_stump(X, y, w, orders)
            h = [stump_predict(stump, x) for x in X]
            eps = sum(w[i] for i in range(n) if h[i] != y[i])
            if eps >= 0.5 - 1e-12:
                break
            if h == y:
                self.stumps, self.alphas = [stump], [1.0]
                break
            alpha = 0.5 * math.log((1 - eps) / eps)
            self.stumps.append(stump)
            self.alphas.append(alpha)
            for i in range(n):
                w[i] *= math.exp(-alpha * y[i] * h[i])
            total = sum(w)
            w = [v / total for v in w]
        return self

    def predict(self, X):
        labels = []
        for x in X:
            score = 0.0
            for stump, alpha in zip(self.stumps, self.alphas):
                score += alpha * stump_predict(stump, x)
            labels.append(1 if score > 0 else -1)
        return labels


def answer(case):
    X = case["X"]
    model = AdaBoost(case["n_rounds"]).fit(X, case["y"])
    rounds = [
        {"predictions": [stump_predict(s, x) for x in X], "alpha": a}
        for s, a in zip(model.stumps, model.alphas)
    ]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
