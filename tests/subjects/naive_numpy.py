"""AdaBoost as it is often written with NumPy: every threshold is tried on every row."""

import numpy as np


class AdaBoost:
    def __init__(self, n_estimators=50):
        self.n_estimators = n_estimators

    def fit(self, X, y):
        w, self.stumps = np.full(X.shape[0], 1 / X.shape[0]), []
        for _ in range(self.n_estimators):
            least = np.inf
            for j in range(X.shape[1]):
                for t in np.unique(X[:, j]):
                    for sign in 1, -1:
                        error = w[np.where(X[:, j] <= t, sign, -sign) != y].sum()
                        if error < least:
                            least, best = error, (j, t, sign)
            j, t, sign = best
            alpha = 0.5 * np.log((1 - least + 1e-10) / (least + 1e-10))
            w *= np.exp(-alpha * y * np.where(X[:, j] <= t, sign, -sign))
            w /= w.sum()
            self.stumps.append((j, t, sign, alpha))

    def predict(self, X):
        return np.sign(sum(a * np.where(X[:, j] <= t, s, -s) for j, t, s, a in self.stumps))
