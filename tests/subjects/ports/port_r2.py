"""AdaBoost.R2 (Drucker, 1997) on least-squares stumps, by reweighting."""

import math

OPTIONS = {"variant": "r2"}

LOSSES = {
    "linear": lambda r: r,
    "square": lambda r: r**2,
    "exponential": lambda r: 1 - math.exp(-r),
}


def moments(pairs):
    """Weighted mean and sum of squares of each prefix, by West's update."""
    mass = mean = squares = 0.0
    result = []
    for target, weight in pairs:
        mass += weight
        delta = target - mean
        mean += delta * (weight / mass) if mass else 0.0
        squares += weight * delta * (target - mean)
        result.append((mean, squares))
    return result


def fit_stump(X, y, weights):
    overall = moments(zip(y, weights))[-1][0]
    best_cost, best = math.inf, (0, 0.0, overall, overall)
    for feature in range(len(X[0])):
        rows = sorted(range(len(X)), key=lambda i: X[i][feature])
        pairs = [(y[i], weights[i]) for i in rows]
        lefts, rights = moments(pairs), moments(pairs[::-1])[::-1]
        for a, b, left, right in zip(rows, rows[1:], lefts, rights[1:]):
            cost = left[1] + right[1]
            if X[a][feature] < X[b][feature] and cost < best_cost:
                threshold = (X[a][feature] + X[b][feature]) / 2
                best_cost, best = cost, (feature, threshold, left[0], right[0])
    feature, threshold, low, high = best
    return lambda x: low if x[feature] <= threshold else high


class AdaBoostR2:
    def __init__(self, n_estimators, loss="linear"):
        self.n_estimators = n_estimators
        self.loss = LOSSES[loss]

    def fit(self, X, y):
        self.fallback = sum(y) / len(y)
        self.ensemble = []
        weights = [1 / len(y)] * len(y)
        for _ in range(self.n_estimators):
            stump = fit_stump(X, y, weights)
            residuals = [abs(stump(x) - target) for x, target in zip(X, y)]
            largest = max(residuals)
            if largest == 0:
                self.ensemble = [(stump, 1.0)]
                break
            losses = [self.loss(r / largest) for r in residuals]
            average = sum(w * loss for w, loss in zip(weights, losses))
            if average >= 0.5 - 1e-12:
                break
            beta = average / (1 - average)
            self.ensemble.append((stump, math.log(1 / beta)))
            weights = [w * beta ** (1 - loss) for w, loss in zip(weights, losses)]
            total = sum(weights)
            weights = [w / total for w in weights]
        return self

    def median(self, x):
        half = 0.5 * sum(alpha for _, alpha in self.ensemble)
        reached = 0.0
        for value, alpha in sorted((stump(x), alpha) for stump, alpha in self.ensemble):
            reached += alpha
            if reached >= half:
                return value
        return self.fallback

    def predict(self, X):
        return [self.median(x) for x in X]


def answer(case):
    X = case["X"]
    model = AdaBoostR2(case["n_rounds"], case.get("loss", "linear")).fit(X, case["y"])
    rounds = [{"predictions": [h(x) for x in X], "alpha": a} for h, a in model.ensemble]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
