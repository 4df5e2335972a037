"""A plain, course-style AdaBoost that shares no code with the reference."""

import math
from collections import namedtuple
from itertools import pairwise

Stump = namedtuple("Stump", "feature threshold left right")


def apply_stump(stump, row):
    value = row[stump.feature]
    return stump.left if value <= stump.threshold else stump.right


def best_stump(X, y, w, classes):
    """Scan each feature in order of value for the stump that misses the least weight."""
    n, d = len(X), len(X[0])
    totals = {c: sum(wi for wi, yi in zip(w, y) if yi == c) for c in classes}
    total = sum(totals.values())
    pairs = [(a, b) for a in classes for b in classes if a != b]
    heaviest = max(classes, key=totals.get)
    best, least = Stump(0, 0.0, heaviest, heaviest), total - totals[heaviest]
    for j in range(d):
        column = [row[j] for row in X]
        order = sorted(range(n), key=column.__getitem__)
        below = dict.fromkeys(classes, 0.0)
        for i, after in pairwise(order):
            below[y[i]] += w[i]
            low, high = column[i], column[after]
            if low == high:
                continue
            middle = low / 2 + high / 2
            threshold = middle if middle < high else low
            for left, right in pairs:
                cost = total - below[left] - (totals[right] - below[right])
                if cost < least:
                    best, least = Stump(j, threshold, left, right), cost
    return best


class AdaBoost:
    """Boosted decision stumps, with SAMME's vote for more than two classes."""

    def __init__(self, n_rounds=50, learning_rate=1.0):
        self.n_rounds = n_rounds
        self.learning_rate = learning_rate

    def fit(self, X, y, sample_weight=None):
        start = [1.0] * len(X) if sample_weight is None else sample_weight
        present = [i for i in range(len(X)) if start[i] > 0]
        X, y = [X[i] for i in present], [y[i] for i in present]
        mass = sum(start)
        w = [start[i] / mass for i in present]
        self.classes = [-1, 1] if set(y) <= {-1, 1} else sorted(set(y))
        k = len(self.classes)
        self.rounds = []
        for _ in range(self.n_rounds):
            stump = best_stump(X, y, w, self.classes)
            wrong = [apply_stump(stump, row) != yi for row, yi in zip(X, y)]
            if not any(wrong):
                self.rounds.append((stump, 1.0 + sum(a for s, a in self.rounds)))
                break
            error = sum(wi for wi, miss in zip(w, wrong) if miss)
            if error >= 1 - 1 / k - 1e-12 or error < 2.0**-1022:  # no edge, or underflow
                break
            alpha = 0.5 * (math.log((1 - error) / error) + math.log(k - 1))
            alpha *= self.learning_rate
            self.rounds.append((stump, alpha))
            up, down = math.exp(alpha), math.exp(-alpha)
            w = [wi * (up if miss else down) for wi, miss in zip(w, wrong)]
            z = sum(w)
            w = [wi / z for wi in w]
        return self

    def votes(self, X):
        """Give each row a vote for each class, in sorted class order."""
        table = []
        for row in X:
            tally = [0.0] * len(self.classes)
            for stump, alpha in self.rounds:
                tally[self.classes.index(apply_stump(stump, row))] += alpha
            table.append(tally)
        return table

    def predict(self, X):
        winners = [v.index(max(v)) for v in self.votes(X)]
        return [self.classes[c] for c in winners]

    def decision_function(self, X):
        votes = self.votes(X)
        return [v[1] - v[0] for v in votes] if len(self.classes) == 2 else votes

    def predict_proba(self, X):
        odds = [[math.exp(2 * (a - max(v))) for a in v] for v in self.votes(X)]
        return [[p / sum(ps) for p in ps] for ps in odds]


def answer(case):
    """Fit a model to a case and report only what the model computed."""
    X = case["X"]
    model = AdaBoost(case["n_rounds"], case.get("learning_rate", 1.0))
    model.fit(X, case["y"], case.get("sample_weight"))
    result = {
        "rounds": [
            {"predictions": [apply_stump(s, row) for row in X], "alpha": a, "stump": s._asdict()}
            for s, a in model.rounds
        ],
        "predictions": model.predict(X),
    }
    if "X_new" in case:
        result["new_predictions"] = model.predict(case["X_new"])
    result["scores"] = model.decision_function(X)
    result["probabilities"] = model.predict_proba(X)
    return result
