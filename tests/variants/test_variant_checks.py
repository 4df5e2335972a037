"""How check judges the variants."""

import math
import re
from copy import deepcopy

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from runs import RECORDED, bare, failure, passes, place
from support import FAMILY, PARITY, call, case_of

from adaboost_ref import check, conform, trace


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


@pytest.mark.parametrize(
    ("name", "flag"), [("right-m1-weka", "m1"), ("right-viola-jones", "viola-jones")]
)
def test_the_default_is_strict_but_names_the_variant_that_passes(name, flag):
    run = {key: value for key, value in RECORDED[name].items() if key != "variant"}
    assert failure(run) == failure(RECORDED[name], variant="samme") == (1, "alpha")
    assert f"--variant {flag}." in str(check(run))
    passes(run, variant=flag)
    assert "--variant" not in str(
        check(run | {"predictions": run["predictions"][::-1][:1] * len(run["y"])})
    )


def test_conform_names_the_variant_that_passes():
    report = conform(lambda case: call(trace, case | {"variant": "viola-jones"}))
    assert (report.ok, "--variant viola-jones." in str(report)) == (False, True)


def test_samme_r_is_not_blamed_on_a_logarithm():
    run = bare(trace(*PARITY, 3))
    report = check(run | {"rounds": [played | {"alpha": 1.0} for played in run["rounds"]]})
    assert place(report)[:2] == (1, "alpha")
    assert ("log base" in str(report), "--variant real" in str(report)) == (False, True)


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


def test_reals_splits_are_judged_only_on_request():
    case = case_of(FAMILY["real"])
    poor = call(trace, case, learner=lambda *_: lambda row: row[0] < 4)
    assert "no criterion was asked for" in passes(poor)
    assert failure(poor, learner="gini") == (1, "stump")
    assert failure(call(trace, case, learner=lambda *_: lambda row: 0), learner="gini") == (
        1,
        "stump",
    )
    short = case | {"rounds": FAMILY["real"]["rounds"][:1]}
    assert ("why the learner stopped" in passes(short), failure(short, learner="gini")) == (
        True,
        (2, "rounds"),
    )
    with pytest.raises(ValueError, match="nothing to judge"):
        check(case | {"rounds": []})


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
    assert "votes tie" in passes(run | {"predictions": upper})
    between = [(low + high) / 2 for low, high in zip(run["predictions"], upper)]
    assert failure(run | {"predictions": between}) == (None, "predictions")


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: trace(*PARITY, variant="m2"), "one of samme, m1, viola-jones, real, r2, not 'm2'"),
        (lambda: check(FAMILY["m1"] | {"variant": "M1"}), "one of samme, m1,"),
        (lambda: check(FAMILY["m1"], variant=[]), "one of samme, m1,"),
        (lambda: conform(dict, variant="gentle"), "one of samme, m1,"),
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
        (lambda: check(FAMILY["r2-linear"], learner="gini"), "held to no criterion"),
        (lambda: check(FAMILY["r2-linear"] | {"scores": []}), "r2 has the unknown key 'scores'"),
        (lambda: check(FAMILY["real"], variant="samme"), "'outputs', which needs --variant real"),
        (lambda: check(FAMILY["m1"], variant="real"), "unknown key 'predictions'; known: outputs"),
        (lambda: conform(dict, variant="r2", multiclass=True), "r2 has no classes"),
    ],
)
def test_what_does_not_fit_a_variant_is_refused(use, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        use()
