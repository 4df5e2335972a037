"""SAMME.R, which is Real AdaBoost for two classes, on Gini stumps."""

import math
import sys

OPTIONS = {"variant": "real", "multiclass": True}
TINY = sys.float_info.epsilon


def running(order, y, w, K):
    """The class weights of each prefix of the order."""
    hist, out = [0.0] * K, []
    for i in order:
        hist[y[i]] += w[i]
        out.append(hist[:])
    return out


def impurity(hist):
    W = sum(hist)
    return W * (1 - sum((h / W) ** 2 for h in hist)) if W else 0.0


def leaf(hist):
    K, W = len(hist), sum(hist)
    logs = [math.log(max(h / W, TINY)) for h in hist]
    mean = sum(logs) / K
    return [(K - 1) * (lp - mean) for lp in logs]


def grow(X, y, w, K):
    n = len(X)
    whole = running(range(n), y, w, K)[-1]
    best = (math.inf, 0, 0.0, whole, whole)
    for j in range(len(X[0])):
        order = sorted(range(n), key=lambda i: X[i][j])
        heads = running(order, y, w, K)
        tails = running(order[::-1], y, w, K)[::-1]
        for k in range(1, n):
            lo, hi = X[order[k - 1]][j], X[order[k]][j]
            if lo < hi:
                cost = impurity(heads[k - 1]) + impurity(tails[k])
                if cost < best[0]:
                    best = (cost, j, (lo + hi) / 2, heads[k - 1], tails[k])
    _, j, cut, left, right = best
    return {"feature": j, "cut": cut, "left": leaf(left), "right": leaf(right)}


def output(tree, x):
    return tree["left"] if x[tree["feature"]] <= tree["cut"] else tree["right"]


class SammeR:
    def __init__(self, rounds):
        self.rounds = rounds

    def fit(self, X, y):
        self.classes = sorted(set(y))
        K = len(self.classes)
        y = [self.classes.index(c) for c in y]
        w = [1 / len(X)] * len(X)
        self.trees = []
        for _ in range(self.rounds):
            tree = grow(X, y, w, K)
            if max(abs(v) for v in tree["left"] + tree["right"]) <= 1e-10:
                break
            self.trees.append(tree)
            H = [output(tree, x) for x in X]
            if all(h.index(max(h)) == c for h, c in zip(H, y)):
                break
            w = [wi * math.exp(-h[c] / (K - 1)) for wi, h, c in zip(w, H, y)]
            s = sum(w)
            w = [max(wi / s, TINY) for wi in w]
        return self

    def predict(self, X):
        result = []
        for x in X:
            F = [sum(output(t, x)[k] for t in self.trees) for k in range(len(self.classes))]
            result.append(self.classes[F.index(max(F))])
        return result


def answer(case):
    X = case["X"]
    model = SammeR(case["n_rounds"]).fit(X, case["y"])
    part = 1 if len(model.classes) == 2 else slice(None)
    rounds = [{"outputs": [output(t, x)[part] for x in X]} for t in model.trees]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
