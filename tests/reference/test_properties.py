"""What theory says of every run."""

import math
from copy import deepcopy
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import call

from adaboost_ref import boost, fit, trace

RATES = 0.25, 1, 1.5


def finite_rounds(case, learner):
    return [each for each in call(boost, case, learner=learner) if each.alpha < math.inf]


def losses(case, rounds):
    """Each row's share of the mean exponential loss after these rounds."""
    total = sum(case["sample_weight"])
    return [
        weight / total * math.exp(-label * sum(r.alpha * r.predictions[i] for r in rounds))
        for i, (label, weight) in enumerate(zip(case["y"], case["sample_weight"]))
    ]


@given(cases(rates=RATES), criteria)
def test_weights_are_a_distribution(case, learner):
    for each in call(boost, case, learner=learner):
        assert min(each.weights) >= 0
        assert math.fsum(each.weights) == approx(1, abs=1e-14)


@given(cases(), criteria)
def test_the_last_hypothesis_has_no_edge_under_the_new_weights(case, learner):
    K = len(set(case["y"]))
    for last, new in pairwise(call(boost, case, learner=learner)):
        missed = [w for w, p, label in zip(new.weights, last.predictions, case["y"]) if p != label]
        assert sum(missed) == approx(1 - 1 / K, abs=1e-14)


@given(cases(classes=[2], rates=RATES), criteria)
def test_weights_are_proportional_to_the_exponential_loss(case, learner):
    rounds = list(call(boost, case, learner=learner))
    for t, each in enumerate(rounds):
        loss = losses(case, rounds[:t])
        assert each.weights == approx([share / sum(loss) for share in loss], rel=1e-12, abs=0)


@given(cases(classes=[2]), criteria)
def test_the_loss_is_the_product_of_normalisers_and_bounds_the_training_error(case, learner):
    rounds = finite_rounds(case, learner)
    product = math.prod(2 * math.sqrt(r.error * (1 - r.error)) for r in rounds)
    assert sum(losses(case, rounds)) == approx(product, rel=1e-12)
    predictions = call(fit, case, learner=learner).predict(case["X"])
    weights = case["sample_weight"]
    missed = sum(w for w, p, label in zip(weights, predictions, case["y"]) if p != label)
    assert missed / sum(weights) <= product + 1e-12
    assert product <= math.exp(-2 * sum((0.5 - r.error) ** 2 for r in rounds)) + 1e-12


@given(cases(classes=[2]), criteria)
def test_alpha_minimises_the_loss_along_its_hypothesis(case, learner):
    rounds = finite_rounds(case, learner)
    for t, each in enumerate(rounds):
        below, at, above = (
            sum(losses(case, [*rounds[:t], each._replace(alpha=each.alpha + step)]))
            for step in (-1e-5, 0, 1e-5)
        )
        assert below > at < above


@given(cases(rates=RATES), criteria)
def test_weight_k_is_k_copies(case, learner):
    rows = [i for i, k in enumerate(case["sample_weight"]) for _ in range(k)]
    copies = {key: [case[key][i] for i in rows] for key in ("X", "y")} | {"sample_weight": None}
    weighted, copied = (call(fit, c, learner=learner) for c in (case, case | copies))
    assert (weighted.hypotheses, weighted.stop) == (copied.hypotheses, copied.stop)
    assert weighted.alphas == approx(copied.alphas, rel=1e-12, abs=1e-14)


@given(cases(rates=RATES), criteria, st.randoms())
def test_row_order_changes_nothing(case, learner, rng):
    order = rng.sample(range(len(case["y"])), len(case["y"]))
    shuffled = {key: [case[key][i] for i in order] for key in ("X", "y", "sample_weight")}
    assert call(fit, case | shuffled, learner=learner) == call(fit, case, learner=learner)


@given(cases(rates=RATES), criteria)
def test_increasing_maps_of_the_features_leave_the_alphas_alone(case, learner):
    maps = math.exp, lambda x: x**3 - 1e6, lambda x: x * 1e-300
    mapped = {"X": [[f(x) for f, x in zip(maps, row)] for row in case["X"]]}
    before, after = (call(fit, c, learner=learner).alphas for c in (case, case | mapped))
    assert before == after


@given(cases(), criteria)
def test_the_callers_lists_are_not_changed(case, learner):
    before = deepcopy(case)
    call(trace, case, learner=learner)["X"][0].clear()
    assert case == before
