"""Real AdaBoost (Friedman, Hastie and Tibshirani) for -1 and +1, with Gini splits."""

import math
from itertools import accumulate

FLOOR = 2.0**-52


def gini(pos, neg):
    return 2 * pos * neg / (pos + neg) if pos + neg > 0 else 0.0


def find_split(X, y, D):
    split, best = (0, math.inf), math.inf
    for j in range(len(X[0])):
        rows = sorted((x[j], d * (t == 1), d * (t != 1)) for x, t, d in zip(X, y, D))
        value, pos, neg = zip(*rows)
        lp, ln = list(accumulate(pos)), list(accumulate(neg))
        rp, rn = list(accumulate(pos[::-1]))[::-1], list(accumulate(neg[::-1]))[::-1]
        for k in range(len(rows) - 1):
            cost = gini(lp[k], ln[k]) + gini(rp[k + 1], rn[k + 1])
            if value[k] < value[k + 1] and cost < best:
                split, best = (j, (value[k] + value[k + 1]) / 2), cost
    return split


def leaf_output(members, y, D):
    w_pos = sum(D[i] for i in members if y[i] == 1)
    w_neg = sum(D[i] for i in members if y[i] == -1)
    mass = w_pos + w_neg
    if mass == 0:
        return 0.0
    p, q = max(w_pos / mass, FLOOR), max(w_neg / mass, FLOOR)
    return 0.5 * math.log(p / q)


def evaluate(tree, x):
    return tree["left"] if x[tree["feature"]] <= tree["cut"] else tree["right"]


class Model:
    def __init__(self, T=50):
        self.T = T

    def fit(self, X, y):
        N = len(X)
        D = [1 / N] * N
        self.trees = []
        for _ in range(self.T):
            j, cut = find_split(X, y, D)
            tree = {"feature": j, "cut": cut}
            tree["left"] = leaf_output([i for i in range(N) if X[i][j] <= cut], y, D)
            tree["right"] = leaf_output([i for i in range(N) if X[i][j] > cut], y, D)
            f = [evaluate(tree, x) for x in X]
            if max(map(abs, f)) <= 1e-10:
                break
            self.trees.append(tree)
            if all((f[i] > 0) == (y[i] == 1) for i in range(N)):
                break
            D = [D[i] * math.exp(-y[i] * f[i]) for i in range(N)]
            Z = sum(D)
            D = [d / Z for d in D]
        return self

    def decision_function(self, X):
        return [sum(evaluate(tree, x) for tree in self.trees) for x in X]

    def predict(self, X):
        return [1 if F > 0 else -1 for F in self.decision_function(X)]


def answer(case):
    X = case["X"]
    model = Model(case["n_rounds"]).fit(X, case["y"])
    return {
        "rounds": [{"outputs": [evaluate(t, x) for x in X]} for t in model.trees],
        "predictions": model.predict(X),
        "new_predictions": model.predict(case.get("X_new", [])),
    }


OPTIONS = {"variant": "real"}
