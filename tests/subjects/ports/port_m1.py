"""AdaBoost.M1 after Freund and Schapire (1996), with betas, dicts and entropy stumps."""

import math
from collections import defaultdict, namedtuple

OPTIONS = {"variant": "m1"}

Rule = namedtuple("Rule", "attribute cut below above")


def classify(rule, example):
    if example[rule.attribute] <= rule.cut:
        return rule.below
    return rule.above


def information(tally):
    size = sum(tally.values())
    return -sum(v * math.log2(v / size) for v in tally.values() if v > 0)


def plurality(tally):
    return max(tally, key=tally.get)


def weak_learn(examples, labels, dist):
    everything = defaultdict(float)
    for label, d in zip(labels, dist):
        everything[label] += d
    rule = Rule(0, 0, plurality(everything), plurality(everything))
    least = float("inf")
    for attribute in range(len(examples[0])):
        column = sorted(zip([e[attribute] for e in examples], labels, dist))
        below = defaultdict(float)
        for k in range(len(column) - 1):
            value, label, d = column[k]
            below[label] += d
            following = column[k + 1][0]
            if value != following:
                above = {c: max(0.0, everything[c] - below[c]) for c in everything}
                remainder = information(below) + information(above)
                if remainder < least:
                    least = remainder
                    cut = value + (following - value) / 2
                    rule = Rule(attribute, cut, plurality(below), plurality(above))
    return rule


class AdaBoostM1:
    def __init__(self, T):
        self.T = T

    def fit(self, X, y):
        self.labels = sorted(set(y))
        self.committee = []
        dist = [1 / len(y) for _ in y]
        while len(self.committee) < self.T:
            rule = weak_learn(X, y, dist)
            correct = [classify(rule, x) == label for x, label in zip(X, y)]
            if all(correct):
                self.committee = [(rule, 10.0)]
                break
            epsilon = sum(d for d, ok in zip(dist, correct) if not ok)
            if epsilon > 0.5 or math.isclose(epsilon, 0.5, rel_tol=1e-10):
                break
            beta = epsilon / (1 - epsilon)
            self.committee.append((rule, math.log(1 / beta)))
            dist = [d * beta if ok else d for d, ok in zip(dist, correct)]
            z = sum(dist)
            dist = [d / z for d in dist]
        return self

    def vote(self, example):
        ballot = dict.fromkeys(self.labels, 0.0)
        for rule, say in self.committee:
            ballot[classify(rule, example)] += say
        return plurality(ballot)

    def predict(self, X):
        return [self.vote(x) for x in X]


def answer(case):
    X = case["X"]
    model = AdaBoostM1(case["n_rounds"]).fit(X, case["y"])
    rounds = [{"predictions": [classify(r, x) for x in X], "alpha": a} for r, a in model.committee]
    new = model.predict(case["X_new"])
    return {"rounds": rounds, "predictions": model.predict(X), "new_predictions": new}
