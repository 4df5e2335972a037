"""SAMME (Zhu et al., 2009) with Gini stumps, in the manner of a scikit-learn estimator."""

import itertools
from math import exp, inf, log

OPTIONS = {"multiclass": True}


def _gini(counts):
    mass = sum(counts)
    return mass - sum(c * c for c in counts) / mass if mass > 0 else 0.0


def _argmax(values):
    return values.index(max(values))


class _Stump:
    def fit(self, X, codes, weight, n_classes, presorted):
        totals = [0.0] * n_classes
        for code, w in zip(codes, weight):
            totals[code] += w
        self.feature_, self.threshold_ = 0, inf
        self.left_ = self.right_ = _argmax(totals)
        lowest = inf
        for feature, order in enumerate(presorted):
            left, right = [0.0] * n_classes, list(totals)
            for a, b in itertools.pairwise(order):
                left[codes[a]] += weight[a]
                right[codes[a]] = max(right[codes[a]] - weight[a], 0.0)
                if X[a][feature] == X[b][feature]:
                    continue
                impurity = _gini(left) + _gini(right)
                if impurity < lowest:
                    lowest = impurity
                    self.feature_ = feature
                    self.threshold_ = (X[a][feature] + X[b][feature]) / 2
                    self.left_, self.right_ = _argmax(left), _argmax(right)
        return self

    def predict(self, X):
        return [self.left_ if x[self.feature_] <= self.threshold_ else self.right_ for x in X]


class SAMMEClassifier:
    def __init__(self, n_estimators=50):
        self.n_estimators = n_estimators

    def fit(self, X, y):
        self.classes_ = sorted(set(y))
        n_classes = len(self.classes_)
        codes = [self.classes_.index(label) for label in y]
        presorted = [sorted(range(len(X)), key=column.__getitem__) for column in zip(*X)]
        weight = [1.0 / len(X)] * len(X)
        self.estimators_, self.estimator_weights_ = [], []
        for _ in range(self.n_estimators):
            stump = _Stump().fit(X, codes, weight, n_classes, presorted)
            incorrect = [p != c for p, c in zip(stump.predict(X), codes)]
            if not any(incorrect):
                self.estimators_, self.estimator_weights_ = [stump], [1.0]
                break
            error = sum(w for w, miss in zip(weight, incorrect) if miss)
            if error >= 1.0 - 1.0 / n_classes - 1e-12:
                break
            alpha = log((1.0 - error) / error) + log(n_classes - 1)
            self.estimators_.append(stump)
            self.estimator_weights_.append(alpha)
            weight = [w * exp(alpha * miss) for w, miss in zip(weight, incorrect)]
            norm = sum(weight)
            weight = [w / norm for w in weight]
        return self

    def predict(self, X):
        votes = [[0.0] * len(self.classes_) for _ in X]
        for stump, alpha in zip(self.estimators_, self.estimator_weights_):
            for row, code in zip(votes, stump.predict(X)):
                row[code] += alpha
        return [self.classes_[_argmax(row)] for row in votes]


def answer(case):
    X = case["X"]
    model = SAMMEClassifier(case["n_rounds"]).fit(X, case["y"])
    rounds = [
        {"predictions": [model.classes_[c] for c in s.predict(X)], "alpha": a}
        for s, a in zip(model.estimators_, model.estimator_weights_)
    ]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
