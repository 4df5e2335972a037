"""A cause is named only if it is true, and one slip fails one part."""

import re

import mutants
import pytest
from runs import RECORDED, bare, edited, vector, without
from support import PARITY, spheres

from adaboost_ref import check, trace

CASE = dict(zip("Xy", spheres(40, seed=1))) | {"n_rounds": 16}
ODDS, ALPHA = mutants.ODDS, mutants.ALPHA
FOLLOWS = mutants.UPDATE, mutants.EXP  # the update uses α itself


def causes(report):
    return re.findall(r"Likely cause: (.*)\.", report)


def wrong_parts(report):
    return [part for part, ok in report.parts.items() if ok is False]


def least(run):
    return without(run, "error", "weights", "stump", "scores")


def faulty(name):
    return mutants.FAULTY[name][1]


SLIPS = [
    (faulty("log base 2"), "alpha", "log base 2"),
    ([*faulty("log base 10"), FOLLOWS], "alpha", "log base 10"),
    (faulty("unweighted error"), "alpha", "an unweighted error"),
    (faulty("alpha from (1+e)/(1-e)"), "alpha", "ln((1 + e)/(1 - e)) in place of"),
    ([(ODDS, "odds = (1 - error) / (error + 3e-6)")], "alpha", "an epsilon of 3e-06"),
    ([(ODDS, "odds = (1 - error + 1e-4) / (error + 1e-4)")], "alpha", "an epsilon of 0.0001"),
    ([(ODDS, "odds = (1 - error) / max(error, 0.3)")], "alpha", "an error clipped at 0.3"),
    (
        [(ALPHA, "alpha = decimal(0.35 * ln(odds) / 2)"), FOLLOWS],
        "alpha",
        "a built-in rate of 0.35",
    ),
    (faulty("half step"), "update", "a half step in the weight update"),
    (faulty("doubled step"), "update", "a doubled step in the weight update"),
    (faulty("flipped update"), "update", "a flipped sign in the weight update"),
    (faulty("no update"), "update", "weights that are never updated"),
    (faulty("stale normaliser"), "update", "weights that are never normalised"),
    (faulty("update from the starting weights"), "update", "w = exp(...) in place of w *="),
    (faulty("unweighted vote"), "vote", "alpha is ignored in the vote"),
    (faulty("predict uses the last stump"), "vote", "only the last round votes"),
    (faulty("predict is inverted"), "vote", "the vote is inverted"),
]


@pytest.mark.parametrize(("changes", "part", "cause"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_known_slip_fails_its_part_and_is_named(changes, part, cause):
    case = CASE | {"n_rounds": 5 if part == "update" else 16}  # a flipped update soon underflows
    run = case | mutants.build(changes)(case)
    for report in check(least(run)), check(without(run, "scores")):
        assert (wrong_parts(report), [cause in each for each in causes(report)]) == ([part], [True])


@pytest.mark.parametrize("report_of", [least, lambda run: run])
@pytest.mark.parametrize(
    ("changes", "part"),
    [
        ([(ALPHA, "alpha = decimal(math.atan(1 - 2 * error))"), FOLLOWS], "alpha"),
        ([(ALPHA, "alpha = decimal(math.atan(1 - 2 * error))")], "alpha"),
        ([(mutants.SHRINK, "shrink = 1 / (odds + 0.1)")], "update"),
        ([("in range(len(X[0])):", "in range(1):")], "learner"),
        ([('range(case["n_rounds"])', "range(2)")], "stopping"),
        ([(mutants.VOTE, "tally[label] += alpha * (t % 3)")], "vote"),
    ],
)
def test_an_unknown_slip_fails_its_part_and_gets_no_cause(changes, part, report_of):
    report = check(report_of(CASE | mutants.build(changes)(CASE)))
    assert (wrong_parts(report), causes(report)) == ([part], [])


def test_two_slips_are_both_found():
    run = CASE | mutants.build([*faulty("half step"), *faulty("unweighted vote")])(CASE)
    report = check(least(run))
    assert wrong_parts(report) == ["update", "vote"]
    assert causes(report) == [
        "a half step in the weight update, or a built-in rate of 0.5",
        "alpha is ignored in the vote",
    ]


def test_weights_that_are_reported_a_round_late_fail_only_the_update():
    run = CASE | mutants.build([])(CASE)
    weights = [played["weights"] for played in run["rounds"]]
    rounds = [played | {"weights": w} for played, w in zip(run["rounds"], weights[1:] + weights)]
    assert wrong_parts(check(run | {"rounds": rounds})) == ["update"]


@pytest.mark.parametrize("factor", [0.5, 2, -1, 1.00001, 0.9, 3])
@pytest.mark.parametrize("t", range(1, 9))
def test_one_changed_alpha_among_many_has_no_cause(t, factor):
    run = bare(CASE | mutants.build([])(CASE))
    run["rounds"][t - 1]["alpha"] *= factor
    report = check(run)
    assert (report.ok, causes(report), report.options) == (False, [], {})


def test_an_alpha_of_another_hypothesis():
    report = check(RECORDED["wrong-flipped-comparison-parity"] | {"n_rounds": 3})
    assert "no edge" not in report
    run = least(CASE | mutants.build([])(CASE))
    last = run["rounds"][-1]["predictions"]  # one stump object, shared by all rounds
    shared = run | {"rounds": [played | {"predictions": last} for played in run["rounds"]]}
    assert causes(check(shared))[0] == "alpha is not that of the hypothesis that is used"
    assert causes(check(edited("parity", 1, error=0.9))) == []


def test_a_forgotten_learning_rate_or_samme_rs_alphas():
    assert causes(check(vector("li-hang", learning_rate=0.1))) == [
        "no learning rate, or a built-in rate of 10"
    ]
    run = bare(trace(*PARITY, 3))
    ones = run | {"rounds": [played | {"alpha": 1.0} for played in run["rounds"]]}
    assert causes(check(ones)) == ["every alpha is 1: for SAMME.R, see --variant real"]


def test_what_cannot_be_judged_is_neither_right_nor_wrong():
    assert set(check(vector("li-hang")).parts.items()) == {
        (part, True) for part in ("learner", "alpha", "update", "stopping", "vote")
    }
    parts = check(bare(vector("parity")), learner="any").parts
    assert (parts["learner"], parts["vote"], parts["alpha"]) == (None, None, True)


def test_a_floor_does_not_explain_a_wrong_starting_weight():
    run = trace(*PARITY, 2, sample_weight=[1, 2, 1e-9])
    run["rounds"][0]["weights"][2] *= 1.001
    report = check(run)
    assert (report.field, causes(report), report.options) == ("weights", [], {})
    assert not check(run, allow={"floor": 1e-9})
