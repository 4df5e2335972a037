"""AdaBoost by brute force, in any number type. It imports nothing from the product.

With Fraction every weight and error is exact and logarithms have 60 digits. Decimal serves where
fractions would grow too long or a weight is irrational. With float it is the plain, correct
implementation that mutants.py breaks, one line at a time.
"""

import math
from decimal import Decimal, getcontext
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

getcontext().prec = 60
INFINITY = Decimal("Infinity")


class Run(NamedTuple):
    answer: dict
    stop: str
    has_ties: bool


def decimal(x):
    return Decimal(x.numerator) / x.denominator if isinstance(x, Fraction) else Decimal(x)


def ln(x):
    return math.log(x) if isinstance(x, float) else type(x)(decimal(x).ln())


def ties(a, b):
    return a == b or abs(a - b) * 10**10 <= min(abs(a), abs(b))


def json_number(x):
    return str(x) if x in (INFINITY, -INFINITY) else float(x)


def midpoint(low, high):
    middle = float((Fraction(low) + Fraction(high)) / 2)
    return middle if middle < high else low


def label_of(stump, row):
    return stump["left"] if row[stump["feature"]] <= stump["threshold"] else stump["right"]


def missed(side, label):
    return sum(weight for other, weight in side.items() if other != label)


def gini(side):
    return sum(w * missed(side, label) / sum(side.values()) for label, w in side.items() if w)


def entropy(side):
    return sum(-w * ln(w / sum(side.values())) for w in side.values() if w)


def splits(X, y, weights, classes):
    """Every (feature, threshold, left class weights, right class weights), in the tie order."""
    for feature in range(len(X[0])):
        values = sorted({row[feature] for row in X})
        at = {label: dict.fromkeys(values, 0) for label in classes}
        for row, label, weight in zip(X, y, weights):
            at[label][row[feature]] += weight
        at = {label: list(by_value.values()) for label, by_value in at.items()}
        for i, (low, high) in enumerate(pairwise(values), 1):
            left = {label: sum(at[label][:i]) for label in classes}
            right = {label: sum(at[label][i:]) for label in classes}
            yield feature, midpoint(low, high), left, right


def heaviest(side):
    return [label for label, weight in side.items() if ties(weight, max(side.values()))]


def best_stumps(X, y, weights, classes, criterion):
    """Every stump that ties for least cost, in the tie order."""
    total = {c: sum(w for w, label in zip(weights, y) if label == c) for c in classes}
    costed = []
    for feature, threshold, left, right in splits(X, y, weights, classes):
        if criterion == "error":
            for a, b in product(classes, classes):
                if a != b:
                    costed.append((missed(left, a) + missed(right, b), feature, threshold, a, b))
        else:
            impurity = {"gini": gini, "entropy": entropy}[criterion]
            cost = impurity(left) + impurity(right)
            for a, b in product(heaviest(left), heaviest(right)):
                costed.append((cost, feature, threshold, a, b))
    if criterion == "error" or not costed:
        costed += [(missed(total, c), 0, 0.0, c, c) for c in classes]
    least = min(cost for cost, *_ in costed)
    keys = "feature", "threshold", "left", "right"
    return [dict(zip(keys, stump)) for cost, *stump in costed if ties(cost, least)]


def run(case, learner="error", number=Fraction):
    """Answer a case. `learner` is a criterion, or a list of each round's predictions."""
    X, y, rate = case["X"], case["y"], number(case.get("learning_rate", 1))
    weights = [number(w) for w in case.get("sample_weight", [1] * len(y))]
    present = [i for i, weight in enumerate(weights) if weight > 0]
    classes = sorted({y[i] for i in present})
    if set(classes) <= {-1, 1}:
        classes = [-1, 1]
    is_m1 = case.get("variant") == "m1" and len(classes) > 2
    K = 2 if is_m1 else len(classes)
    if case.get("variant") == "viola-jones":
        totals = {c: sum(w for w, label in zip(weights, y) if label == c) for c in y}
        weights = [weight and weight / totals[label] for weight, label in zip(weights, y)]
    votes = [dict.fromkeys(classes, Decimal(0)) for _ in X]
    rounds, stop, has_ties = [], "rounds", False
    for t in range(case["n_rounds"]):
        total = sum(weights)
        weights = [weight / total for weight in weights]
        if isinstance(learner, str):
            table = [[column[i] for i in present] for column in (X, y, weights)]
            stumps = best_stumps(*table, classes, learner)
            stump = stumps[0]
            predictions = [label_of(stump, row) for row in X]
        else:
            stumps, stump, predictions = [], None, learner[t]
        wrong = [p != label for p, label in zip(predictions, y)]
        error = sum(weight for weight, miss in zip(weights, wrong) if miss)
        chance = 1 - number(1) / K
        error = min(error, chance) if is_m1 else error  # above ½ is no edge either
        if ties(error, chance) or (K > 2 and error > chance):
            stop = "no-edge"
            break
        if not any(wrong[i] for i in present):
            alpha, stop = INFINITY, "perfect"
        elif all(wrong[i] for i in present):
            alpha, stop = -INFINITY, "perfect"
        elif min(error, 1 - error) < 2.0**-1022:
            stop = "underflow"
            break
        else:
            odds = (1 - error) / error * (K - 1)
            alpha = decimal(rate * ln(odds) / 2)
            if abs(alpha) > 10**300:
                stop = "underflow"
                break
        has_ties |= len(stumps) > 1
        kept = {"predictions": predictions, "alpha": json_number(alpha), "error": float(error)}
        kept["weights"] = [float(weight) for weight in weights]
        rounds.append(kept | ({"stump": stump} if stump else {}))
        for tally, label in zip(votes, predictions):
            tally[label] += alpha
        if stop == "perfect":
            break
        shrink = odds**-rate  # e^−2α: the same ratio as e^−α for right rows to e^α for wrong ones
        weights = [weight / error * (1 if miss else shrink) for weight, miss in zip(weights, wrong)]
    winners = [
        heaviest(tally) if stop != "perfect" else [max(tally, key=tally.get)] for tally in votes
    ]
    answer = {"rounds": rounds, "predictions": [labels[0] for labels in winners]}
    if len(classes) == 2:
        answer["scores"] = [json_number(tally[classes[1]] - tally[classes[0]]) for tally in votes]
    return Run(answer, stop, has_ties or any(len(labels) > 1 for labels in winners))
