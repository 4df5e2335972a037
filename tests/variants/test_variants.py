"""M1, Viola–Jones, Real and Gentle AdaBoost and R2 train as their papers and the oracle say."""

import json
import math
from itertools import pairwise

import oracle_family
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from runs import passes
from strategies import cases, criteria
from support import FAMILY, about, assert_same_numbers, call

from adaboost_ref import Stump, boost, trace

CLASSIFIERS = st.sampled_from(["m1", "viola-jones", "real"])
LOSSES = st.sampled_from(["linear", "square", "exponential"])


@st.composite
def regressions(draw, **how):
    case = draw(cases(**how))
    y = draw(
        st.lists(
            st.sampled_from([0, 0.5, 1, 1.25, 2, 9, -30]),
            min_size=len(case["y"]),
            max_size=len(case["y"]),
        )
    )
    return case | {"y": y, "variant": "r2", "loss": draw(LOSSES)}


def of_variant(**how):
    return st.builds(lambda case, name: case | {"variant": name}, cases(**how), CLASSIFIERS)


@pytest.mark.parametrize("name", FAMILY)
def test_trace_reproduces_the_vector_and_check_passes_it(name):
    vector, learner = FAMILY[name], about(FAMILY[name], "Learner")
    stumps = iter([Stump(**played["stump"]) for played in vector["rounds"]])
    run = call(trace, vector, learner=(lambda *_: next(stumps)) if learner == "any" else learner)
    assert_same_numbers(json.loads(json.dumps(run, allow_nan=False)), vector)
    passes(vector, learner=learner, tolerance=1e-12)


def test_figures_that_can_be_worked_out_by_hand():
    def first(name):
        return call(trace, FAMILY[name], learner=about(FAMILY[name], "Learner"))["rounds"][0]

    assert first("m1")["alpha"] == approx(math.log(3) / 2)
    assert first("viola-jones")["weights"] == approx(
        [1 / 12] * 3 + [1 / 8] * 3 + [1 / 12] * 3 + [1 / 8]
    )
    assert first("real")["outputs"] == approx([26 * math.log(2)] * 3 + [math.log(3 / 4) / 2] * 7)
    assert first("gentle")["outputs"] == approx([1] * 3 + [-1 / 7] * 7)
    (only,) = call(trace, FAMILY["r2-absent"], learner=lambda *_: lambda row: 0)["rounds"]
    assert (only["error"], only["alpha"]) == approx((5 / 16, math.log(11 / 5)))


@given(of_variant(rates=[1, 0.5], rounds=4), criteria)
def test_every_classifier_is_the_oracles(case, learner):
    run = call(trace, case, learner=learner)
    assert_same_numbers(run, oracle_family.run(case, learner).answer, rel=1e-9)


@given(regressions(rates=[1, 0.5], rounds=4))
def test_r2_is_the_oracles(case):
    assert_same_numbers(call(trace, case), oracle_family.run(case).answer, rel=1e-9)


@given(of_variant(rates=[1, 0.5, 3], weights=[0, 1, 2, 1e-300], rounds=60), criteria)
def test_weights_stay_normalised_and_the_run_passes(case, learner):
    run = call(trace, case, learner=learner)
    assert all(math.fsum(each["weights"]) == approx(1, abs=1e-12) for each in run["rounds"])
    passes(run, learner=learner)


@given(regressions(rates=[1, 0.5, 3], weights=[0, 1, 2, 1e-300], rounds=30))
def test_r2s_weights_stay_normalised_and_the_run_passes(case):
    run = call(trace, case)
    assert all(math.fsum(each["weights"]) == approx(1, abs=1e-12) for each in run["rounds"])
    passes(run)


@given(cases(rounds=3), criteria, st.data())
def test_reals_outputs_minimise_the_exponential_loss_on_each_leaf(case, learner, data):
    classes = sorted(set(case["y"]))
    K = len(classes)
    for played in call(trace, case | {"variant": "real"}, learner=learner)["rounds"]:
        outputs = [[-f, f] if K == 2 else f for f in played["outputs"]]
        leaf = data.draw(st.sampled_from(outputs))
        rows = [
            (w, classes.index(c))
            for w, c, f in zip(played["weights"], case["y"], outputs)
            if f == leaf
        ]
        up, down = data.draw(st.permutations(range(K)))[:2]

        def loss(step, leaf=leaf, rows=rows, up=up, down=down):
            moved = [f + step * ((k == up) - (k == down)) for k, f in enumerate(leaf)]
            return math.fsum(w * math.exp(-moved[k] / (K - 1)) for w, k in rows)

        # Where a share is 0 the loss has no least value, and the floor stops it short.
        total = sum(w for w, _ in rows)
        if all(sum(w for w, c in rows if c == k) > 1e-9 * total for k in range(K)):
            assert loss(-1e-3) > loss(0) < loss(1e-3)


@given(cases(classes=[2], rates=[1, 0.5]), criteria)
def test_with_two_classes_m1_is_the_default(case, learner):
    assert call(trace, case | {"variant": "m1"}, learner=learner) == call(
        trace, case, learner=learner
    ) | {"variant": "m1"}


@given(cases(classes=[2]), criteria)
def test_with_two_classes_samme_r_is_real_adaboost(case, learner):
    """The oracle has only SAMME.R's formulas. Here are Real's: ½ ln(p₊/p₋) and e^(−y·f)."""
    rounds = oracle_family.real(case, learner, float).answer["rounds"]
    for played, following in pairwise(rounds):
        rows = list(zip(played["weights"], case["y"], played["outputs"]))
        new = [w * math.exp(-label * f) for w, label, f in rows]
        assert following["weights"] == approx([w / sum(new) for w in new], rel=1e-9, abs=0)
        for leaf in set(played["outputs"]):
            plus, minus = (sum(w for w, c, f in rows if (c, f) == (k, leaf)) for k in (1, -1))
            assert abs(leaf) > 15 or leaf == approx(math.log(plus / minus) / 2, abs=1e-12)


@given(cases(weights=[1, 2]), criteria)
def test_viola_jones_is_the_default_on_balanced_weights(case, learner):
    totals = {
        c: sum(w for w, label in zip(case["sample_weight"], case["y"]) if label == c)
        for c in case["y"]
    }
    balanced = [w / totals[label] for w, label in zip(case["sample_weight"], case["y"])]
    expected = call(trace, case | {"sample_weight": balanced}, learner=learner)
    assert_same_numbers(call(trace, case | {"variant": "viola-jones"}, learner=learner), expected)


def test_a_learner_of_leaves_for_real():
    seen = []

    def learner(X, y, weights):
        seen.append((X, y, weights))
        return lambda row: "low" if row[0] < 1 else "high" if row[0] < 9 else "never seen"

    run = trace(
        [[0]] * 3 + [[1]],
        ["a", "b", "b", "a"],
        1,
        variant="real",
        learner=learner,
        X_new=[[0], [9]],
    )
    assert seen == [(run["X"], run["y"], [0.25] * 4)]
    assert run["rounds"][0]["outputs"] == approx([math.log(2) / 2] * 3 + [-26 * math.log(2)])
    assert run["new_predictions"] == ["b", "a"]


def test_r2_stops_before_an_error_that_is_too_small_for_a_float():
    def rounds(light):
        return trace([[0], [0]], [0, 1], 1, sample_weight=[1, light], variant="r2")["rounds"]

    assert (rounds(1e-300)[0]["alpha"], rounds(1e-320)) == (approx(-math.log(2e-300)), [])


@given(cases(classes=[2], rates=[1, 0.5], rounds=4))
def test_gentle_is_the_oracles(case):
    case |= {"variant": "gentle"}
    exact = oracle_family.run(case, "gini")
    assert_same_numbers(call(trace, case), exact.answer, rel=1e-9)
    passes(case | exact.answer)


@given(cases(rates=[1, 0.5, 3]), criteria)
def test_the_default_variant_plays_the_references_rounds_to_the_last_bit(case, learner):
    ours = [(r.error, r.alpha, r.weights) for r in call(boost, case, learner=learner)]
    rounds = call(trace, case, learner=learner)["rounds"]
    assert [(r["error"], float(r["alpha"]), r["weights"]) for r in rounds] == ours
