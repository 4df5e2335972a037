"""The boosting step of Viola and Jones (2004), table 1. Faces are +1; inside, 1 and 0."""

import math
from dataclasses import dataclass

OPTIONS = {"variant": "viola-jones"}


@dataclass
class WeakClassifier:
    feature: int
    theta: float
    parity: int

    def __call__(self, window):
        return 1 if self.parity * window[self.feature] < self.parity * self.theta else 0


class StrongClassifier:
    def __init__(self, num_features):
        self.num_features = num_features

    def select(self, X, faces, weights):
        t_pos = sum(w for w, face in zip(weights, faces) if face)
        t_neg = sum(w for w, face in zip(weights, faces) if not face)
        best, min_error = None, float("inf")
        for f in range(len(X[0])):
            s_pos = s_neg = 0.0
            last = None
            for value, face, w in sorted(zip((x[f] for x in X), faces, weights)):
                if value != last:
                    theta = -math.inf if last is None else 0.5 * (last + value)
                    faces_below = s_neg + (t_pos - s_pos)
                    faces_above = s_pos + (t_neg - s_neg)
                    error = min(faces_below, faces_above)
                    if error < min_error:
                        min_error = error
                        best = WeakClassifier(f, theta, 1 if faces_below < faces_above else -1)
                if face:
                    s_pos += w
                else:
                    s_neg += w
                last = value
        return best

    def fit(self, X, y):
        faces = [int(label == 1) for label in y]
        num_pos = sum(faces)
        num_neg = len(faces) - num_pos
        weights = [1 / (2 * num_pos) if face else 1 / (2 * num_neg) for face in faces]
        self.clfs, self.alphas = [], []
        for _ in range(self.num_features):
            total = sum(weights)
            weights = [w / total for w in weights]
            clf = self.select(X, faces, weights)
            misses = [abs(clf(x) - face) for x, face in zip(X, faces)]
            error = sum(w * e for w, e in zip(weights, misses))
            if error > 0.5 - 1e-12:
                break
            beta = max(error, 1e-300) / (1 - error)
            self.clfs.append(clf)
            self.alphas.append(math.log(1 / beta))
            if sum(misses) == 0:
                break
            weights = [w * beta ** (1 - e) for w, e in zip(weights, misses)]
        return self

    def predict(self, X):
        bar = 0.5 * sum(self.alphas)
        sums = [sum(a * clf(x) for a, clf in zip(self.alphas, self.clfs)) for x in X]
        return [1 if s >= bar else -1 for s in sums]


def answer(case):
    X = case["X"]
    model = StrongClassifier(case["n_rounds"]).fit(X, case["y"])
    rounds = [
        {"predictions": [2 * clf(x) - 1 for x in X], "alpha": a}
        for clf, a in zip(model.clfs, model.alphas)
    ]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
