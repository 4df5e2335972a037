"""AdaBoost's relatives, each written out here to confirm what is said of AdaBoost beside them."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import pytest
from pytest import approx
from support import error_rate, spheres

from adaboost_ref import Stump, fit


def all_stumps(X):
    """In the reference's tie order."""
    for feature, column in enumerate(zip(*X)):
        for low, high in pairwise(sorted(set(column))):
            yield from (Stump(feature, (low + high) / 2, side, -side) for side in (-1, 1))
    yield from (Stump(0, 0.0, side, side) for side in (-1, 1))


def test_gradient_boosting_on_the_exponential_loss_is_adaboost():
    """Friedman: fit the loss's negative gradient by least squares, then search along that line."""
    X, y = spheres(60, seed=7)
    stumps = {h: h.predict(X) for h in all_stumps(X)}
    f, model = [0.0] * len(X), fit(X, y, 15)
    for ours, alpha in zip(model.hypotheses, model.alphas):
        descent = [label * math.exp(-label * score) for label, score in zip(y, f)]
        costs = {
            h: math.fsum((d - v) ** 2 for d, v in zip(descent, said)) for h, said in stumps.items()
        }
        least = min(costs.values())
        best = next(h for h, cost in costs.items() if cost < least + 1e-9)
        low, high = 0.0, 50.0
        for _ in range(60):  # bisect for the step at which the loss stops falling
            step, rows = (low + high) / 2, zip(y, f, stumps[best])
            slope = sum(
                -label * v * math.exp(-label * (score + step * v)) for label, score, v in rows
            )
            low, high = (step, high) if slope < 0 else (low, step)
        f = [score + low * v for score, v in zip(f, stumps[best])]
        assert (best, low) == (ours, approx(alpha, rel=1e-10))
    assert len(model.alphas) == 15


@pytest.mark.parametrize("seed", range(20))
def test_schapires_majority_of_three(seed):
    """If no hypothesis has an error above ε on its own distribution, the majority has 3ε² − 2ε³."""
    X, y = spheres(80, seed, features=3)
    y = [1 if sum(row) > 0 else -1 for row in X]

    def mistakes(weights):
        (h,) = fit(X, y, 1, sample_weight=weights).hypotheses
        wrong = [h(row) != label for row, label in zip(X, y)]
        return wrong, Fraction(sum(w for w, miss in zip(weights, wrong) if miss), sum(weights))

    first, e1 = mistakes([1] * len(X))
    second, e2 = mistakes([first.count(not miss) for miss in first])  # half on the first's mistakes
    third, e3 = mistakes([int(a != b) for a, b in zip(first, second)])  # where those two disagree
    majority = Fraction(sum(a + b + c >= 2 for a, b, c in zip(first, second, third)), len(X))
    e = max(e1, e2, e3)
    assert majority <= 3 * e**2 - 2 * e**3 < e


def boost_by_majority(X, y, edge):
    """Freund: a row's weight is the chance that this round decides its unweighted majority.

    Told that every round will have an error of at most ½ − edge, it takes the least number of
    rounds that then leaves no row wrong. Returns its training errors, and its worst round's error.
    """
    p = Fraction(1, 2) + edge

    def chance(rounds, right):
        return (
            math.comb(rounds, right) * p**right * (1 - p) ** (rounds - right)
            if 0 <= right <= rounds
            else 0
        )

    T = next(
        T for T in range(1, 999, 2) if sum(chance(T, k) for k in range(T // 2 + 1)) * len(X) < 1
    )
    right, worst = [0] * len(X), 0
    for t in range(T):
        weights = [chance(T - t - 1, T // 2 - count) for count in right]
        if not any(weights):
            break
        model = fit(X, y, 1, sample_weight=[w / max(weights) for w in weights])
        right = [count + (p == label) for count, p, label in zip(right, model.predict(X), y)]
        worst = max(worst, model.errors[0] if model.errors else 0.5)
    return sum(count <= T // 2 for count in right), worst


def test_boost_by_majority_needs_the_edge_in_advance_and_adaboost_does_not():
    """The label is the majority of five signs, so under any weights some sign has error ≤ 2/5."""
    X = list(product([-1, 1], repeat=5))
    y = [1 if sum(row) > 0 else -1 for row in X]
    wrong, worst = boost_by_majority(X, y, Fraction(1, 10))
    assert (wrong, worst <= 0.4 + 1e-12) == (0, True)
    wrong, worst = boost_by_majority(X, y, Fraction(2, 5))
    assert (wrong > 0, worst > 0.1) == (True, True)
    assert fit(X, y).predict(X) == y


def test_a_forest_of_stumps_stays_far_behind_boosted_ones():
    """Breiman: each stump sees a bootstrap sample and three random features, and has one vote."""
    (X, y), (test_X, test_y), rng = spheres(2000, seed=1), spheres(4000, seed=2), random.Random(0)
    votes = [0] * len(test_X)
    for _ in range(200):
        rows, columns = rng.choices(range(len(X)), k=len(X)), rng.sample(range(10), 3)
        sample = [[X[i][j] for j in columns] for i in rows]
        (stump,) = fit(sample, [y[i] for i in rows], 1, learner="gini").hypotheses
        said = stump._replace(feature=columns[stump.feature]).predict(test_X)
        votes = [total + vote for total, vote in zip(votes, said)]
    forest = sum(total * label <= 0 for total, label in zip(votes, test_y)) / len(test_y)
    boosted = error_rate(fit(X, y, 200, learner="gini"), test_X, test_y)
    print(f"test error {forest:.1%} for a forest of 200 stumps, {boosted:.1%} for 200 boosted ones")
    assert forest > boosted + 0.1
