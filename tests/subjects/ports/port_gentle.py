# Gentle AdaBoost (Friedman, Hastie, Tibshirani 2000, algorithm 4), translated from my MATLAB.
import math

OPTIONS = {"variant": "gentle", "learning_rate": True}


def fitRegressionStump(X, y, w):
    # returns (k, th, a, b): f(x) = a if x[k] <= th, else b
    N = len(X)
    mu = sum(w[i] * y[i] for i in range(N)) / sum(w)
    stump = (0, 0.0, mu, mu)
    bestGain = -1.0
    for k in range(len(X[0])):
        ndx = sorted(range(N), key=lambda i: X[i][k])
        # sums from the right, so that nothing is subtracted
        Rw = [0.0] * (N + 1)
        Ry = [0.0] * (N + 1)
        for p in reversed(range(N)):
            Rw[p] = Rw[p + 1] + w[ndx[p]]
            Ry[p] = Ry[p + 1] + w[ndx[p]] * y[ndx[p]]
        Lw = 0.0
        Ly = 0.0
        for p in range(1, N):
            i = ndx[p - 1]
            Lw += w[i]
            Ly += w[i] * y[i]
            if X[i][k] == X[ndx[p]][k] or Lw == 0 or Rw[p] == 0:
                continue
            a = Ly / Lw
            b = Ry[p] / Rw[p]
            gain = a * Ly + b * Ry[p]  # the squared error is 1 - gain
            if gain > bestGain:
                bestGain = gain
                stump = (k, (X[i][k] + X[ndx[p]][k]) / 2, a, b)
    return stump


def evalStump(stump, x):
    k, th, a, b = stump
    return a if x[k] <= th else b


class GentleBoost:
    def __init__(self, Nrounds, rate=1.0):
        self.Nrounds = Nrounds
        self.rate = rate

    def fit(self, X, y):
        N = len(X)
        w = [1.0 / N] * N
        self.stumps = []
        for _m in range(self.Nrounds):
            k, th, a, b = fitRegressionStump(X, y, w)
            if max(abs(a), abs(b)) <= 1e-10:
                break
            stump = (k, th, self.rate * a, self.rate * b)
            self.stumps.append(stump)
            fm = [evalStump(stump, x) for x in X]
            if all((fm[i] > 0) == (y[i] > 0) for i in range(N)):
                break
            w = [w[i] * math.exp(-y[i] * fm[i]) for i in range(N)]
            sw = sum(w)
            w = [wi / sw for wi in w]
        return self

    def predict(self, X):
        Fx = [0.0] * len(X)
        for stump in self.stumps:
            for i in range(len(X)):
                Fx[i] += evalStump(stump, X[i])
        return [1 if F > 0 else -1 for F in Fx]


def answer(case):
    X = case["X"]
    model = GentleBoost(case["n_rounds"], case.get("learning_rate", 1.0)).fit(X, case["y"])
    rounds = [{"outputs": [evalStump(s, x) for x in X]} for s in model.stumps]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
