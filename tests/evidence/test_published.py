"""Results from the literature, through the public API."""

import math
import random

import learners
from pytest import approx
from support import PARITY, error_rate, spheres

from adaboost_ref import check, fit, trace


def test_the_golden_ratio_cycle():
    """Rudin, Daubechies and Schapire: on three points, the weights settle into a 3-cycle."""
    last = trace(*PARITY, 100)["rounds"][-4:]
    root = math.sqrt(5)
    for played in last:
        assert played["error"] == approx((3 - root) / 4, abs=1e-14)
        assert sorted(played["weights"]) == approx([(3 - root) / 4, (root - 1) / 4, 0.5], abs=1e-14)
    assert last[0]["stump"] == last[3]["stump"] != last[1]["stump"] != last[2]["stump"]


def test_nested_spheres():
    """Hastie, Tibshirani and Friedman: 400 stumps take test error from about 46% to about 12%."""
    model, test = fit(*spheres(2000, seed=1), 400), spheres(10_000, seed=2)
    one, all_400 = error_rate(model.first(1), *test), error_rate(model, *test)
    print(f"test error {one:.1%} after 1 round, {all_400:.1%} after 400")
    assert one == approx(0.46, abs=0.02)
    assert all_400 == approx(0.124, abs=0.015)


def test_nested_spheres_with_real_valued_stumps():
    """The book's figure is 5.8%, on its own sample."""
    X_new, y_new = spheres(10_000, seed=2)
    run = trace(*spheres(2000, seed=1), 400, variant="real", X_new=X_new)
    error = sum(p != label for p, label in zip(run["new_predictions"], y_new)) / len(y_new)
    print(f"test error {error:.1%} after 400 real-valued stumps")
    assert error == approx(0.058, abs=0.01)


def test_margins_and_test_error_improve_after_training_error_is_zero():
    """Schapire, Freund, Bartlett and Lee."""
    train, test = spheres(300, seed=3), spheres(4000, seed=4)
    late = fit(*train, 1500)
    early = next(m for m in map(late.first, range(0, 1500, 25)) if error_rate(m, *train) == 0)
    margins = [min(model.margins(*train)) / sum(model.alphas) for model in (early, late)]
    errors = [error_rate(model, *test) for model in (early, late)]
    print(f"rounds {len(early.alphas)} and 1500: least margin {margins}, test error {errors}")
    assert 0 < 2 * margins[0] < margins[1]
    assert errors[1] < errors[0]


def long_servedio(noise):
    rng, X, y = random.Random(5), [], []
    for i in range(4000):
        mixed = rng.sample([1] * 5 + [-1] * 6, 11) + rng.sample([1] * 6 + [-1] * 4, 10)
        agreement = [[1] * 21, [1] * 11 + [-1] * 10, mixed, mixed][i % 4]
        label = rng.choice([-1, 1])
        X.append([label * sign for sign in agreement])
        y.append(-label if rng.random() < noise else label)
    return X, y


def test_label_noise_defeats_it():
    """Long and Servedio: flip a tenth of the labels, and about a third come out wrong."""
    clean, noisy = (
        error_rate(fit(*data, 100, learner=learners.single_feature), *data)
        for data in map(long_servedio, (0, 0.1))
    )
    print(f"training error {clean:.1%} on clean labels, {noisy:.1%} with 10% flipped")
    assert clean < 0.01
    assert 0.31 < noisy < 0.37


def test_trees_solve_the_checkerboard_that_stumps_cannot():
    X = [[a, b] for a in range(4) for b in range(4)]
    y = [(-1) ** (a + b) for a, b in X]
    assert fit(X, y).stop == "no-edge"
    run = trace(X, y, 60, learner=learners.depth_two_tree)
    assert run["predictions"] == y
    assert check(run, learner="any")
    assert check(run).field == "stump"
