"""How check judges the variants."""

import math
import re
from copy import deepcopy
from statistics import mean

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from runs import RECORDED, failure, passes, place
from support import FAMILY, PARITY, call, case_of

from adaboost_ref import Stump, check, conform, trace


@given(
    st.sampled_from([name for name in FAMILY if name[0] == "r" and FAMILY[name]["rounds"]]),
    st.data(),
)
def test_changing_one_number_of_real_or_r2_is_caught(name, data):
    run = deepcopy(FAMILY[name])
    t = data.draw(st.integers(0, len(run["rounds"]) - 1))
    holder, key = (
        run["rounds"][t],
        data.draw(st.sampled_from(sorted(set(run["rounds"][t]) - {"stump"}))),
    )
    while type(holder[key]) is list:
        holder, key = holder[key], data.draw(st.integers(0, len(holder[key]) - 1))
    assume(type(holder[key]) is float and abs(holder[key]) > 1e-6)
    holder[key] *= data.draw(st.sampled_from([0.99, 1.01, -1, math.nan, math.inf]))
    assert failure(run)[0] == t + 1


def test_gentle_adaboost_is_told_from_real():
    report = check(RECORDED["wrong-real-opencv-gentle"], tolerance=1e-4)
    assert (report.round, report.field, report.row) == (1, "outputs", 0)
    assert "Likely cause: Gentle AdaBoost" in str(report)
    passes(RECORDED["wrong-real-opencv-gentle"], tolerance=1e-4, variant="gentle")


def test_conform_names_the_variant_that_passes():
    report = conform(lambda case: call(trace, case | {"variant": "viola-jones"}))
    assert (report.ok, report.options) == (False, {"variant": "viola-jones"})


@pytest.mark.parametrize(
    ("floor", "ok"), [(1e-5, True), (1e-10, True), (1e-300, True), (2e-5, False)]
)
def test_a_pure_leaf_may_be_floored_up_to_1e_5(floor, ok):
    case = case_of(FAMILY["real-perfect"])
    f = math.log((1 - floor) / floor) / 2
    assert check(case | {"rounds": [{"outputs": [-f, -f, f, f]}]}).ok is ok


def test_r2s_predictions_are_compared_at_the_tolerance():
    run = deepcopy(FAMILY["r2-linear"])
    passes(run | {"predictions": [p * (1 + 5e-7) for p in run["predictions"]]})
    off = [p * (1 + 5e-6) for p in run["predictions"]]
    assert failure(run | {"predictions": off}) == (None, "predictions")
    assert failure(run | {"predictions": run["predictions"][1:]}) == (None, "predictions")


@pytest.mark.parametrize(
    ("variant", "other", "cause"), [("m1", "samme", "an added"), ("samme", "m1", "a missing")]
)
def test_the_other_vote_for_many_classes_is_a_known_fault(variant, other, cause):
    run = call(trace, FAMILY["m1"] | {"variant": other})
    assert f"{cause} ln(K - 1)" in check(run, variant=variant)


def test_a_share_may_not_be_lowered():
    case = {
        "X": [[0], [0]],
        "y": [1, -1],
        "n_rounds": 1,
        "sample_weight": [1, 1e-7],
        "variant": "real",
    }
    for share, ok in (1e-5, True), (1e-7, True), (1e-8, False):
        assert (
            check(case | {"rounds": [{"outputs": [-math.log(share / (1 - share)) / 2] * 2}]}).ok
            is ok
        )


def test_outputs_that_differ_by_rounding_are_one_leaf():
    run = deepcopy(FAMILY["real-mixed"])
    for played in run["rounds"]:
        played["outputs"] = [f * (1 + 1e-8 * x) for f, (x,) in zip(played["outputs"], run["X"])]
    passes(run)


@pytest.mark.parametrize("name", ["real", "gentle", "r2-linear"])
def test_stumps_must_be_best_and_a_learner_with_more_leaves_is_left_alone(name):
    case = case_of(FAMILY[name]) | {"n_rounds": 1}
    for leaf_of in (lambda row: row[0] < 1), (lambda row: min(row[0], 2)):
        leaves = [leaf_of(row) for row in case["X"]]
        means = {k: mean(y for y, leaf in zip(case["y"], leaves) if leaf == k) for k in leaves}
        run = call(trace, case, learner=lambda *_, f=leaf_of, m=means: lambda x: m.get(f(x), 0))
        assert run["rounds"]
        if len(set(run["rounds"][0].get("outputs") or run["rounds"][0]["predictions"])) > 2:
            assert "left alone" in passes(run)
        else:
            assert (failure(run), check(run).options) == ((1, "stump"), {"learner": "any"})
    assert failure(case | {"rounds": []}) == (1, "rounds")


def test_the_split_of_least_Z_passes():
    """Gini prefers the balanced split, whose leaves are 3:1 and 1:3; Z the one with a pure leaf."""
    X = [[0, 0]] * 4 + [[0, 1]] * 5 + [[1, 1]] * 3 + [[0, 1]] * 3 + [[1, 1]] * 9
    case = {"X": X, "y": [1] * 12 + [-1] * 12, "n_rounds": 1, "variant": "real"}
    run = call(trace, case, learner=lambda *_: lambda row: row[1])
    assert re.search("best stumps by (entropy and by )?Z", passes(run))
    assert failure(run, learner="gini") == (1, "stump")


def test_r2s_leaves_must_be_their_means():
    stump = FAMILY["r2-linear"]["rounds"][0]["stump"]
    off = Stump(**stump | {"left": stump["left"] + 1e-3})
    run = call(trace, FAMILY["r2-linear"] | {"n_rounds": 1}, learner=lambda *_: off)
    assert failure(run) == (1, "stump")


def test_samme_r_may_clip_its_shares_at_1e_5():
    logs = [[0, math.log(1e-5), math.log(1e-5)]] + [[math.log(p) for p in (1e-5, 0.5, 0.5)]] * 2
    outputs = [[2 * (each - mean(row)) for each in row] for row in logs]
    case = {"X": PARITY[0], "y": [0, 1, 2], "n_rounds": 1, "variant": "real"}
    passes(case | {"rounds": [{"outputs": outputs}]})


@pytest.mark.parametrize("name", ["m1-no-edge", "r2-no-edge"])
def test_a_round_with_no_edge_may_be_kept_only_with_no_say(name):
    case = case_of(FAMILY[name])
    useless = {"predictions": [0, 0, 0, 0] if name[0] == "m" else [1, 1, 4, 6], "alpha": 0}
    if name[0] == "r":
        useless["predictions"] = [1, 1, 4, 4]
    passes(case | {"rounds": [useless]}, learner="any")
    for alpha in 1, -math.log(3) / 2, -math.log(3):
        assert place(check(case | {"rounds": [useless | {"alpha": alpha}]}, learner="any"))[:4] == (
            1,
            "alpha",
            None,
            0,
        )


def test_a_tied_median_is_the_lower_unless_rounding_could_decide():
    run = deepcopy(FAMILY["r2-median-tie"])
    upper = list(map(max, *(played["predictions"] for played in run["rounds"])))
    assert failure(run | {"predictions": upper}) == (None, "predictions")
    run["rounds"][1]["alpha"] *= 1 + 1e-15
    passes(run | {"predictions": upper})
    between = [(low + high) / 2 for low, high in zip(run["predictions"], upper)]
    assert failure(run | {"predictions": between}) == (None, "predictions")


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (
            lambda: trace(*PARITY, variant="m2"),
            "one of samme, m1, viola-jones, real, gentle, r2, not 'm2'",
        ),
        (lambda: check(FAMILY["m1"] | {"variant": "M1"}), "one of samme, m1,"),
        (lambda: check(FAMILY["m1"], variant=[]), "one of samme, m1,"),
        (lambda: conform(dict, variant="logit"), "one of samme, m1,"),
        (lambda: trace(PARITY[0], [0, 1, 2], variant="gentle"), "gentle takes two classes"),
        (lambda: trace(*PARITY, variant="real", learning_rate=1e308), "at most 1e100"),
        (
            lambda: trace(*PARITY, variant="r2", learner=lambda *_: str),
            "the hypothesis, row 0 must",
        ),
        (lambda: trace(*PARITY, loss="square"), "loss belongs to the variant r2"),
        (lambda: trace(*PARITY, variant="r2", loss="huber"), "one of linear, square, exponential"),
        (lambda: trace([[0], [1]], ["a", "b"], variant="r2"), "y, row 0 must be a number"),
        (lambda: trace([[0], [1]], [0, -1e308], variant="r2"), "y, row 1 is beyond 1e+300"),
        (lambda: trace(*PARITY, variant="r2", learner="gini"), "learner must be error or a"),
        (lambda: trace(*PARITY, variant="real", learner=lambda *_: 1), "must return a function"),
        (lambda: check(FAMILY["r2-linear"], learner="gini"), "has no stumps by gini"),
        (lambda: check(FAMILY["r2-linear"] | {"scores": []}), "r2 has the unknown key 'scores'"),
        (lambda: check(FAMILY["real"], variant="samme"), "'outputs', which needs --variant real"),
        (lambda: check(FAMILY["m1"], variant="real"), "unknown key 'predictions'; known: outputs"),
        (
            lambda: conform(dict, variant="r2", multiclass=True),
            "multiclass does not apply to the variant r2",
        ),
    ],
)
def test_what_does_not_fit_a_variant_is_refused(use, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        use()
