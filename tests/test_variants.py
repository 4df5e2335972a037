"""M1, Viola–Jones, Real AdaBoost and R2, through trace and check."""

import json
import math
import re
from copy import deepcopy
from itertools import pairwise

import oracle_family
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from runs import RECORDED, bare, failure, passes, place
from strategies import cases, criteria
from support import FAMILY, PARITY, about, assert_same_numbers, call, case_of

from adaboost_ref import Stump, check, conform, trace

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
    passes(vector, learner="auto" if vector["variant"] == "r2" else learner, tolerance=1e-12)


def test_figures_that_can_be_worked_out_by_hand():
    def first(name):
        return call(trace, FAMILY[name], learner=about(FAMILY[name], "Learner"))["rounds"][0]

    assert first("m1")["alpha"] == approx(math.log(3) / 2)
    assert first("viola-jones")["weights"] == approx(
        [1 / 12] * 3 + [1 / 8] * 3 + [1 / 12] * 3 + [1 / 8]
    )
    assert first("real")["outputs"] == approx([26 * math.log(2)] * 3 + [math.log(3 / 4) / 2] * 7)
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
    assert ("log base" in str(report), "--variant real" in str(report)) == (False, True)


@pytest.mark.parametrize(
    ("floor", "ok"), [(1e-5, True), (1e-10, True), (1e-300, True), (2e-5, False)]
)
def test_a_pure_leaf_may_be_floored_up_to_1e_5(floor, ok):
    case = case_of(FAMILY["real-perfect"])
    f = math.log((1 - floor) / floor) / 2
    assert check(case | {"rounds": [{"outputs": [-f, -f, f, f]}]}).ok is ok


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
