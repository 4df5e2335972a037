"""SAMME (Zhu et al.) for any number of classes, with Gini stumps kept as tuples."""

from collections import defaultdict
from math import exp, inf, log


def running_sides(order, y, weights):
    """For each prefix of the rows: its weighted Gini impurity and its heaviest class."""
    mass, sides = defaultdict(float), []
    for i in order:
        mass[y[i]] += weights[i]
        pairs = sum(mass[a] * mass[b] for a in mass for b in mass if a != b)
        sides.append((pairs / (sum(mass.values()) or 1), max(sorted(mass), key=mass.get)))
    return sides


def train_stump(X, y, weights):
    majority = running_sides(range(len(y)), y, weights)[-1][1]
    best, lowest = (0, 0, majority, majority), inf
    for feature, column in enumerate(zip(*X)):
        order = sorted(range(len(y)), key=column.__getitem__)
        left = running_sides(order, y, weights)
        right = running_sides(order[::-1], y, weights)[::-1]
        for k in range(1, len(y)):
            a, b = column[order[k - 1]], column[order[k]]
            if a < b and left[k - 1][0] + right[k][0] < lowest:
                lowest = left[k - 1][0] + right[k][0]
                best = (feature, (a + b) / 2, left[k - 1][1], right[k][1])
    return best


def classify(stump, row):
    feature, threshold, left, right = stump
    return left if row[feature] <= threshold else right


class Model:
    def __init__(self, n_estimators=50):
        self.n_estimators = n_estimators

    def fit(self, X, y):
        self.classes = [-1, 1] if set(y) <= {-1, 1} else sorted(set(y))
        K = len(self.classes)
        weights = [1 / len(y)] * len(y)
        self.ensemble = []
        for _ in range(self.n_estimators):
            stump = train_stump(X, y, weights)
            miss = [classify(stump, row) != label for row, label in zip(X, y)]
            if not any(miss):
                self.ensemble.append((stump, inf))
                break
            error = sum(w * m for w, m in zip(weights, miss)) / sum(weights)
            if error >= (1 - 1 / K) * (1 - 1e-10) or error < 2.0**-1022:
                break
            alpha = log((1 - error) / error) + log(K - 1)
            self.ensemble.append((stump, alpha))
            weights = [w * exp(alpha * m) for w, m in zip(weights, miss)]
            norm = sum(weights)
            weights = [w / norm for w in weights]
        return self

    def vote(self, row):
        votes = dict.fromkeys(self.classes, 0.0)
        for stump, alpha in self.ensemble:
            votes[classify(stump, row)] += alpha
        return max(votes, key=votes.get)

    def predict(self, X):
        return [self.vote(row) for row in X]


def answer(case):
    X = case["X"]
    model = Model(case["n_rounds"]).fit(X, case["y"])
    rounds = [{"predictions": [classify(s, x) for x in X], "alpha": a} for s, a in model.ensemble]
    return {
        "rounds": rounds,
        "predictions": model.predict(X),
        "new_predictions": model.predict(case.get("X_new", [])),
    }


OPTIONS = {"multiclass": True}
