"""Long runs and extreme numbers: a right answer or a named stop."""

import json
import math
import sys
from decimal import Decimal

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import CRITERIA, PARITY, VECTORS, assert_same_answer, call, playing, spheres

from adaboost_ref import Weights, check, fit, trace

HUGE, TINY = sys.float_info.max, 5e-324


def test_a_thousand_rounds_stay_within_1e_12_of_a_60_digit_replay():
    run = trace(*spheres(300, seed=1), 1000)
    replay = oracle.run(run, [played["predictions"] for played in run["rounds"]], Decimal)
    pairs = list(zip(run["rounds"], replay.answer["rounds"]))
    alpha = max(abs(ours["alpha"] / exact["alpha"] - 1) for ours, exact in pairs)
    weight = max(
        abs(w / e - 1) for ours, exact in pairs for w, e in zip(ours["weights"], exact["weights"])
    )
    print(f"worst relative error: alpha {alpha:.1e}, weight {weight:.1e}")
    assert len(pairs) == 1000
    assert max(alpha, weight) < 1e-12


def test_twenty_thousand_rounds_with_rows_that_fade_below_every_float():
    X, y = [[0, 0], [1, 0], [2, 0], [2, 1], [1, 2]], [1, -1, 1, 1, 1]
    run = trace(X, y, 20_000)
    replay = oracle.run(run, [played["predictions"] for played in run["rounds"]], Decimal)
    assert min(run["rounds"][-1]["weights"]) == 0
    assert run["predictions"] == y
    alphas, exact = ([played["alpha"] for played in r["rounds"]] for r in (run, replay.answer))
    assert (len(alphas), alphas) == (20_000, approx(exact, rel=1e-12))


def test_a_faded_weight_comes_back():
    X, y = [[0], [1], [2], [3]], [1, -1, 1, 1]
    fading = [[1, -1, -1, 1], [-1, -1, 1, 1], [1, 1, 1, 1]] * 600  # always right on the last row
    returning = [[*predictions[:3], -1] for predictions in fading]
    case = {"X": X, "y": y, "n_rounds": 3600}
    run = call(trace, case, learner=playing(X, fading + returning))
    assert run["rounds"][1800]["weights"][3] == 0
    assert run["rounds"][-1]["weights"][3] > 0.01
    exact = oracle.run(case, fading + returning, Decimal).answer["rounds"]
    assert run["rounds"][-1]["weights"] == approx(exact[-1]["weights"], rel=1e-9)


@pytest.mark.parametrize("learner", CRITERIA)
@pytest.mark.parametrize("copies", [1, 3, 5, 7, 49])
def test_xor_never_has_an_edge(copies, learner):
    model = fit([[0, 0], [0, 1], [1, 0], [1, 1]] * copies, [0, 1, 1, 0] * copies, learner=learner)
    assert (model.alphas, model.stop) == ([], "no-edge")


@pytest.mark.parametrize("learner", CRITERIA)
@pytest.mark.parametrize("n", [4, 9, 49, 1000])
def test_separable_rows_take_one_round(n, learner):
    model = fit([[x] for x in range(n)], [x < n // 3 for x in range(n)], learner=learner)
    assert (model.alphas, model.errors, model.stop) == ([math.inf], [0], "perfect")


@pytest.mark.parametrize("learner", CRITERIA)
def test_perfect_is_judged_by_rows_not_by_floats(learner):
    X, weights = [[0], [1], [2]], [1e308, 1e-300, 1e-300]
    assert fit(X, [0, 0, 1], sample_weight=weights, learner=learner).stop == "perfect"
    assert fit(X, [0, 1, 0], sample_weight=weights, learner=learner).stop == "underflow"


def test_the_edge_of_underflow():
    def run(light):
        return fit([[0], [0]], [0, 1], 1, sample_weight=[1, light])

    assert run(2.0**-1022).alphas == [approx(511 * math.log(2), rel=1e-15)]
    assert run(2.0**-1023).stop == "underflow"
    nearly_all_wrong = playing([[0], [1]], [[1, 1]])
    model = fit([[0], [1]], [0, 1], sample_weight=[1, TINY], learner=nearly_all_wrong)
    assert (model.alphas, model.stop) == ([], "underflow")


def test_weights_whose_sum_overflows():
    assert fit(*PARITY, 3, sample_weight=[HUGE] * 3).errors == approx([1 / 3, 1 / 4, 1 / 6])


@pytest.mark.parametrize("shared", [0, 40, -60, 800, -800, 1e17, 1e300, -1e300])
@pytest.mark.parametrize("on_the_absent_row", [0, 1e300, -1e300])
def test_an_update_is_blind_to_a_shared_exponent(shared, on_the_absent_row):
    D = Weights.start([1, 3, 0, 4]).updated([shared, shared, on_the_absent_row, shared])
    assert D.values == approx([1 / 8, 3 / 8, 0, 1 / 2], rel=1e-14, abs=0)
    assert D.logs[2] == -math.inf


@given(st.lists(st.lists(st.floats(-1e300, 1e300), min_size=4, max_size=4), max_size=4))
def test_any_updates_leave_a_distribution(updates):
    D = Weights.start([1, 1e-300, 0, 1e300])
    for exponents in updates:
        D = D.updated(exponents)
        assert (math.fsum(D.values), D.values[2]) == (approx(1, rel=1e-13), 0)


def test_equal_errors_do_not_stop_the_run():
    X = [[0]] * 22 + [[1]] * 33 + [[2]] * 33
    y = [1] * 22 + [-1] * 33 + [1] * 33
    model = fit(X, y, 5)
    assert (model.errors[:2], model.predict(X)) == (approx([0.25, 0.25]), y)


def test_a_high_rate_ends_in_a_named_stop():
    model = call(fit, VECTORS["underflow"])
    assert model.errors[:3] == approx([0.2, 0.0147059, 9.97e-6], rel=1e-3)
    assert model.stop == "underflow"


@pytest.mark.parametrize(("rate", "rounds"), [(TINY, 4), (1e-9, 4), (1e299, 1), (HUGE, 0)])
def test_extreme_rates(rate, rounds):
    case = VECTORS["weighted-error"] | {"n_rounds": 4, "learning_rate": rate}
    model = call(fit, case)
    assert (len(model.alphas), model.stop) == (rounds, "rounds" if rounds == 4 else "underflow")
    assert model.alphas[:1] == [approx(rate * math.log(2), rel=1e-15, abs=0)][:rounds]


floats = st.floats(allow_nan=False, allow_infinity=False)


@given(floats | st.sampled_from([HUGE, -HUGE, TINY, -TINY, 0.0]), floats, st.booleans())
@example(TINY, 5 * TINY, False)
def test_any_two_doubles_are_separated_at_their_midpoint(a, b, adjacent):
    if adjacent or a == b:
        b = math.nextafter(a, 0 if a else 1)
    model = fit([[a], [b]], ["a", "b"])
    assert model.predict([[a], [b]]) == ["a", "b"]
    assert model.hypotheses[0].threshold == oracle.midpoint(min(a, b), max(a, b))


@given(cases(weights=[0, 1, 1e-300, 1e-150, 1e150, 1e308], rounds=3))
def test_extreme_weights_agree_with_the_exact_oracle(case):
    assert_same_answer(call(trace, case), oracle.run(case).answer, rel=1e-9)


@given(
    cases(
        weights=[0, 1, TINY, 1e-300, 1e-20, 1e308],
        rates=[TINY, 1e-300, 1e-9, 1, 2, 3, 50, 1e6, 1e299, HUGE],
        rounds=40,
    ),
    criteria,
)
def test_extremes_never_give_nan_and_pass_check(case, learner):
    run, model = call(trace, case, learner=learner), call(fit, case, learner=learner)
    json.dumps([run, model.predict_proba(case["X"])], allow_nan=False)
    assert all(math.fsum(played["weights"]) == approx(1, abs=1e-9) for played in run["rounds"])
    assert [float(played["alpha"]) for played in run["rounds"]] == model.alphas  # to the last digit
    assert (len(model.alphas) == case["n_rounds"]) or model.stop != "rounds"
    report = check(run, learner=learner)
    assert report, str(report)
