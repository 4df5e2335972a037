"""Real and Gentle AdaBoost, SAMME.R and R2 by brute force. It imports nothing from the product.

With Decimal, every number has 60 digits. With float, these are the plain implementations that
test_variant_faults.py breaks.
"""

import math
from decimal import Decimal

import oracle
from oracle import Run, label_of, ln, ties

KEYS = "feature", "threshold", "left", "right"


def exp(x):
    return math.exp(x) if isinstance(x, float) else x.exp()


def plain(value):
    return [float(each) for each in value] if isinstance(value, list) else float(value)


def start(case, number):
    weights = [number(w) for w in case.get("sample_weight", [1] * len(case["y"]))]
    present = [i for i, weight in enumerate(weights) if weight > 0]
    return weights, present, number(case.get("learning_rate", 1))


def written(stump):
    return stump | {side: plain(stump[side]) for side in ("left", "right")}


def real(case, learner="error", number=Decimal):
    X, y = case["X"], case["y"]
    weights, present, rate = start(case, number)
    classes = sorted({y[i] for i in present})
    K, floor = len(classes), number(2) ** -52

    def outputs(rows):
        sums = [sum((weights[i] for i in rows if y[i] == c), number(0)) for c in classes]
        if case.get("variant") == "gentle":  # the weighted mean of y, as a least-squares fit gives
            mean_of_y = (sums[1] - sums[0]) / (sums[1] + sums[0])
            return [-rate * mean_of_y, rate * mean_of_y]
        logs = [ln(max(each / sum(sums), floor)) for each in sums]
        return [rate * (K - 1) * (each - sum(logs) / K) for each in logs]

    rounds, stumps, stop, has_ties = [], [], "rounds", False
    for _ in range(case["n_rounds"]):
        total = sum(weights)
        weights = [weight / total for weight in weights]
        table = [[column[i] for i in present] for column in (X, y, weights)]
        best = oracle.best_stumps(*table, classes, learner)
        stump = dict(best[0])
        sides = [
            [i for i in present if (X[i][stump["feature"]] <= stump["threshold"]) == is_left]
            for is_left in (True, False)
        ]
        if stump["left"] == stump["right"] and (learner == "error" or not all(sides)):
            sides = [present, present]
        stump["left"], stump["right"] = map(outputs, sides)
        given = [label_of(stump, row) for row in X]
        if max(map(abs, stump["left"] + stump["right"])) * 10**10 <= rate:
            stop = "no-edge"
            break
        has_ties |= len(best) > 1
        wrong = [oracle.heaviest(dict(zip(classes, f)))[0] != c for f, c in zip(given, y)]
        error = sum(weight for weight, miss in zip(weights, wrong) if miss)
        short = (lambda f: f[1]) if K == 2 else (lambda f: f)
        kept = {"outputs": [plain(short(f)) for f in given], "error": float(error)}
        kept["weights"] = plain(weights)
        kept["stump"] = written(stump | {side: short(stump[side]) for side in ("left", "right")})
        rounds.append(kept)
        stumps.append(stump)
        if not any(wrong[i] for i in present):
            stop = "perfect"
            break
        for i in present:
            weights[i] *= exp(-given[i][classes.index(y[i])] / (K - 1))

    def votes(row):
        each = [label_of(stump, row) for stump in stumps]
        return {c: sum(f[k] - min(f) for f in each) for k, c in enumerate(classes)}

    def predict(rows):
        return [oracle.heaviest(votes(row))[0] for row in rows]

    answer = {"rounds": rounds, "predictions": predict(X)}
    if "X_new" in case:
        answer["new_predictions"] = predict(case["X_new"])
    if K == 2:
        answer["scores"] = [float(sum(label_of(s, row)[1] for s in stumps)) for row in X]
    return Run(answer, stop, has_ties or any(len(oracle.heaviest(votes(row))) > 1 for row in X))


def mean(rows, y, weights):
    origin = y[rows[0]]
    return origin + sum(weights[i] * (y[i] - origin) for i in rows) / sum(weights[i] for i in rows)


def least_squares(X, y, weights, present):
    """Every stump that ties for the least weighted squared error, in the tie order."""

    def cost(rows):
        centre = mean(rows, y, weights)
        return sum(weights[i] * (y[i] - centre) ** 2 for i in rows)

    costed = []
    for feature in range(len(X[0])):
        values = sorted({X[i][feature] for i in present})
        for threshold in map(oracle.midpoint, values, values[1:]):
            left = [i for i in present if X[i][feature] <= threshold]
            right = [i for i in present if X[i][feature] > threshold]
            means = mean(left, y, weights), mean(right, y, weights)
            costed.append((cost(left) + cost(right), feature, threshold, *means))
    whole, centre = cost(present), mean(present, y, weights)
    costed = costed or [(whole, 0, 0.0, centre, centre)]
    least = min(each[0] for each in costed)
    return [dict(zip(KEYS, stump)) for each, *stump in costed if (each - least) * 10**10 <= whole]


def median(pairs):
    """Of (prediction, α) pairs."""
    half, below = sum(alpha for _, alpha in pairs) / 2, 0
    for prediction, alpha in sorted(pairs):
        below += alpha
        if below >= half or ties(below, half):
            return prediction
    raise ValueError("no rounds")


def r2(case, learner="error", number=Decimal):
    """`learner` is "error" for least squares, or a list of each round's stump."""
    X, y = case["X"], [number(target) for target in case["y"]]
    weights, present, rate = start(case, number)
    loss = {"linear": lambda r: r, "square": lambda r: r * r, "exponential": lambda r: 1 - exp(-r)}
    loss = loss[case.get("loss", "linear")]
    rounds, voters, stop, has_ties = [], [], "rounds", False
    for t in range(case["n_rounds"]):
        total = sum(weights)
        weights = [weight / total for weight in weights]
        best = least_squares(X, y, weights, present) if learner == "error" else [learner[t]]
        predictions = [number(label_of(best[0], row)) for row in X]
        residuals = [abs(p - target) for p, target in zip(predictions, y)]
        largest = max(residuals[i] for i in present)
        losses = {i: loss(residuals[i] / (largest or 1)) for i in present}
        error = sum(weights[i] * losses[i] for i in present)
        if 2 * error > 1 or ties(2 * error, 1):
            stop = "no-edge"
            break
        has_ties |= len(best) > 1
        beta = error / (1 - error)
        alpha = rate * ln(1 / beta) if largest else number(1)
        kept = {"predictions": plain(predictions), "alpha": float(alpha) if largest else "Infinity"}
        rounds.append(
            kept | {"error": float(error), "weights": plain(weights), "stump": written(best[0])}
        )
        voters.append((best[0], alpha))
        if not largest:
            voters, stop = voters[-1:], "perfect"
            break
        for i in present:
            weights[i] *= beta ** (rate * (1 - losses[i]))

    def predict(rows):
        if not voters:
            return [float(mean(present, y, weights))] * len(rows)
        return [float(median([(label_of(h, row), alpha) for h, alpha in voters])) for row in rows]

    answer = {"rounds": rounds, "predictions": predict(X)}
    if "X_new" in case:
        answer["new_predictions"] = predict(case["X_new"])
    return Run(answer, stop, has_ties)


def run(case, learner="error", number=Decimal):
    """Answer a case of any variant."""
    runs = {"real": real, "gentle": real, "r2": r2}
    return runs.get(case.get("variant"), oracle.run)(case, learner, number)
