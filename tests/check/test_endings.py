"""How check judges stopping, and other policy."""

import math

import mutants
import oracle
import pytest
from runs import FIVE, answered, bare, failure, passes, place, vector, without
from support import PARITY, spheres

from adaboost_ref import Stump, check, trace


@pytest.mark.parametrize("kept", [0, 1, 2])
def test_a_trace_that_is_cut_short(kept):
    run = bare(vector("parity"))
    run["rounds"][kept:] = []
    report = check(run)
    assert place(report) == (kept + 1, "rounds", None, 3, kept)
    assert f"has error {[1 / 3, 1 / 4, 1 / 6][kept]:.6g}" in str(report)
    assert ("always 1 has" in str(report)) == (kept == 2)
    assert ("--learner any" in str(report)) == (kept > 0)
    if kept:
        assert "why the learner stopped" in passes(run, learner="any")


def test_no_rounds_is_no_pass_even_with_nothing_to_get_wrong():
    assert failure(vector("one-sign", y=[-1, -1], rounds=[], scores=[0, 0])) == (1, "rounds")


def test_underflow_is_no_reason_where_a_stump_is_perfect():
    assert failure(vector("perfect-beats-tiny", rounds=[], scores=[0] * 3)) == (1, "rounds")


def test_a_vote_just_in_range_is_no_reason_to_stop():
    assert failure(vector("huge-vote", learning_rate=1.4e300)) == (1, "rounds")


def test_a_run_that_is_cut_short_is_shown_the_next_stump_by_its_own_criterion():
    X, y = spheres(40, seed=1)
    case = {"X": X, "y": y, "n_rounds": 6}
    rounds = oracle.run(case, "gini", float).answer["rounds"]
    for kept in range(1, 6):
        report = check(case | {"rounds": rounds[:kept]}, learner="gini")
        stump = Stump(**rounds[kept]["stump"])
        assert (f"always {stump.left}" if stump.left == stump.right else str(stump)) in str(report)


def test_a_failure_after_a_huge_vote_is_still_reported():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 2, "learning_rate": 2}
    run = answered(case | {"sample_weight": [1, 2, 1e-200]}, [[1, -1, -1], [-1, -1, 1]])
    run["rounds"][1]["alpha"] = 1
    assert failure(run) == (2, "alpha")


def test_too_many_rounds():
    assert place(check(vector("parity", n_rounds=2))) == (3, "rounds", None, 2, 3)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("perfect", "a perfect round"),
        ("no-edge", "no edge left"),
        ("no-threshold", "no edge left"),
        ("underflow", "underflow"),
        ("parity", "no training error left"),
    ],
)
def test_reasons_to_stop(name, reason):
    report = passes(vector(name, n_rounds=99))
    assert f"stops early on {reason}" in report
    assert check(vector(name, n_rounds=99)).parts["stopping"]


@pytest.mark.parametrize("seed", range(12))
def test_what_follows_an_underflow_is_policy(seed):
    """Plain doubles lose a weight for good, where the reference brings it back."""
    X, y = spheres(30, seed, features=3)
    y = [1 if sum(row) > 0 else -1 for row in X]
    case = {"X": X, "y": y, "n_rounds": 100, "learning_rate": 2}
    plain = [(mutants.UPDATE, mutants.EXP), ("not any(wrong[i] for i in present)", "error == 0")]
    run = case | mutants.build(plain)(case)
    passes(run)
    run["rounds"][2]["alpha"] *= 1.1
    assert failure(run) == (3, "alpha")


def test_an_underflow_excuses_only_the_rounds_that_it_touches():
    run = bare(vector("underflow"))
    run["rounds"].append({"predictions": [0, 0, 0, 0, 1], "alpha": "Infinity"})
    assert "rounds that follow an underflow" in passes(run)
    assert failure(run | {"n_rounds": 7}) == (8, "rounds")
    assert failure(vector("weight-returns", predictions=[1] * 4)) == (None, "predictions")
    idle = trace([[0], [1], [2], [3]], [1, -1, 1, 1], 3, sample_weight=[1, 1, 1, 1e-320])
    idle["rounds"][2]["alpha"] = 1
    assert failure(idle) == (3, "alpha")


def test_what_follows_an_overflow_is_policy():
    """α is 460: e^α is a double, but on the doubled scale it is not."""
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 2, "learning_rate": 2}
    run = bare(answered(case | {"sample_weight": [1, 2, 1e-200]}, [[1, -1, -1], [-1, -1, 1]]))
    run["rounds"][1]["alpha"] = math.nan
    assert failure(run) == (2, "alpha")
    run["rounds"][0]["alpha"] *= 2
    passes(run)


def test_a_tied_row_is_fitted_only_if_the_answer_gets_it_right():
    run = without(vector("vote-tie", n_rounds=9), "scores")
    assert "no training error left" in passes(run | {"predictions": [1, -1, 1]})
    assert failure(run) == failure(run | {"predictions": [1, -1, -1]}) == (3, "rounds")


def test_votes_within_the_tolerance_tie():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 2, "sample_weight": [2, 3, 3 + 1e-7]}
    run = answered(case, [[-1, -1, 1], [1, -1, -1]])
    run["predictions"][0] *= -1
    passes(run, learner="any")
    assert failure(run, learner="any", tolerance=1e-10) == (None, "predictions")


def test_a_perfect_round_may_have_any_size_if_it_decides():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 4}
    run = without(answered(case, [[1, 1, 1], PARITY[1]]), "scores")
    run["rounds"][1]["alpha"] = 0.1
    passes(run, learner="any")
    passes(run | {"scores": [0.4, -0.1, 0.4]}, learner="any")
    assert failure(run | {"predictions": [1, 1, 1]}, learner="any") == (2, "alpha")
    assert failure(run | {"predictions": [-1, -1, 1]}, learner="any") == (None, "predictions")
    assert failure(run | {"scores": [0.4, 0.2, 0.4]}, learner="any") == (2, "alpha")
    assert failure(run | {"scores": [0, 0, 0]}, learner="any") == (None, "scores")
    run["rounds"].append({"predictions": [-1, 1, -1], "alpha": -0.1})
    passes(run, learner="any")
    run["rounds"][1]["alpha"] = -0.1
    assert failure(run, learner="any") == (2, "alpha")


def test_after_a_perfect_round_an_absent_row_is_not_judged():
    passes(vector("zero-weight-threshold", predictions=[-1, 1, 1], scores=[-1, 1, 1]))
    run = vector("zero-weight-class")
    run["predictions"][5] = 1 - run["predictions"][5]
    assert failure(run) == (None, "predictions")


def test_worse_than_chance_among_three_classes():
    case = {"X": [[0], [1], [2]], "y": [0, 1, 2], "n_rounds": 2}
    good = {"predictions": [0, 1, 1], "alpha": math.log(2)}
    for useless in [1, 2, 0], [0, 0, 0]:
        passes(case | {"rounds": [{"predictions": useless, "alpha": 0}, good]}, learner="any")
        wrong = case | {"rounds": [{"predictions": useless, "alpha": -1}, good]}
        assert failure(wrong, learner="any") == (1, "alpha")
    assert failure(case | {"rounds": [good | {"alpha": 0}]}) == (1, "alpha")


def test_only_a_tied_row_may_have_either_label():
    passes(vector("vote-tie", predictions=[1, -1, -1]))
    passes(vector("vote-tie", predictions=[0, -1, 0]))  # sign(0)
    assert failure(vector("no-edge", y=[1, 2, 2, 1] * 3, predictions=[0] * 12)) == (
        None,
        "predictions",
    )
    case = {"X": PARITY[0], "y": [0, 1, 2], "n_rounds": 2, "sample_weight": [2, 5, 5]}
    run = answered(case, [[1, 1, 2], [0, 0, 2]])  # both have ε = 1/6
    passes(run | {"predictions": [1, 1, 2]}, learner="any")
    assert failure(run | {"predictions": [2, 1, 2]}, learner="any") == (None, "predictions")
    assert place(check(vector("vote-tie", predictions=[0, 0, 0])))[1:] == ("predictions", 1, -1, 0)
    assert failure(vector("vote-tie", predictions=[1, 1, 1])) == (None, "predictions")


@pytest.mark.parametrize(("floor", "ok"), [(2.0**-52, True), (1e-16, True), (1e-12, False)])
def test_weights_may_be_floored_near_1e_16(floor, ok):
    case = FIVE | {"n_rounds": 10, "learning_rate": 3}
    floored = f"weights = [max(weight / total, {floor}) for weight in weights]"
    run = case | mutants.build([("weights = [weight / total for weight in weights]", floored)])(
        case
    )
    assert check(run).ok is ok
    assert f"weights floored at {floor:.2g}" in str(check(run))  # as a habit, or as the cause
    run["rounds"][9]["alpha"] += 1
    assert (check(run).round == 10) is ok


def test_a_long_run_of_our_own_passes_at_tolerance_zero():
    assert "floored" not in passes(trace(*spheres(60, seed=2), 300), tolerance=0)
