"""How check judges new rows, scores for many classes, and probabilities."""

import math

import pytest
from pytest import approx
from runs import answered, failure, passes, place, vector, without
from support import PARITY

from adaboost_ref import check, trace

# Parity's stumps cut at 0.5 and 1.5, and its vote is + − + on the three pieces.
NEW = {"X_new": [[2], [0.5], [0.75], [1.5], [-9], [1]], "new_predictions": [1, 1, -1, -1, 1, -1]}
A, B, C = (math.log(odds) / 2 for odds in (4, 10, 28))


def votes_of(run):
    pairs = [list(zip(r["predictions"], [r["alpha"]] * 6)) for r in run["rounds"]]
    return [[sum(a for p, a in row if p == k) for k in range(3)] for row in zip(*pairs)]


VOTES = votes_of(vector("three-classes"))


def test_trace_predicts_new_rows():
    run = trace(*PARITY, 3, X_new=NEW["X_new"])
    assert {key: run[key] for key in NEW} == NEW
    with pytest.raises(ValueError, match="X_new row 0 has length 2, not 1"):
        trace(*PARITY, X_new=[[0, 1]])


@pytest.mark.parametrize("row", range(6))
def test_a_new_row_is_judged_by_the_stumps_or_by_its_twin(row):
    run = vector("parity", **NEW)
    assert passes(run).endswith("Not checked: nothing")
    label = NEW["new_predictions"][row]
    run["new_predictions"] = [-p if i == row else p for i, p in enumerate(NEW["new_predictions"])]
    assert place(check(run)) == (None, "new_predictions", row, label, -label)
    if row in (0, 5):
        assert failure(without(run, "stump")) == (None, "new_predictions")
    else:
        assert "new rows that equal no training row" in passes(without(run, "stump"))


def test_new_rows_without_their_other_half():
    assert "new rows (not given)" in passes(vector("parity", X_new=[[0]]))
    with pytest.raises(ValueError, match="lacks the key 'X_new'"):
        check(vector("parity", new_predictions=[1]))
    assert failure(vector("parity", X_new=[[0]], new_predictions=[1, 1])) == (
        None,
        "new_predictions",
    )


def test_a_threshold_may_have_been_rounded_in_print():
    run = vector("parity", X_new=[[0.5 + 1e-9]], new_predictions=[1])
    assert "a rounding error away" in passes(run)
    assert failure(run | {"X_new": [[0.5001]]}) == (None, "new_predictions")


def test_a_new_row_whose_votes_tie_may_have_either_label():
    for label in -1, 0, 1:
        passes(vector("vote-tie", X_new=[[-5], [0]], new_predictions=[label] * 2))


def test_a_perfect_stump_decides_new_rows_too():
    stumps = [(0, 0.5, 1, 1), (0, 1.5, 1, -1), (1, 0.5, 1, -1)]
    case = {"X": [[0, 0], [1, 0], [2, 0], [1, 1]], "y": [1, 1, 1, -1], "n_rounds": 3}
    run = without(answered(case, [[1, 1, 1, 1], [1, 1, -1, 1], case["y"]]), "scores")
    for played, stump in zip(run["rounds"], stumps):
        played["stump"] = dict(zip(["feature", "threshold", "left", "right"], stump))
    run |= {"X_new": [[0, 1]], "new_predictions": [1]}
    assert failure(run, learner="any") == (None, "new_predictions")
    assert "predictions on new rows," in passes(run | {"new_predictions": [-1]}, learner="any")


@pytest.mark.parametrize(("factor", "shift"), [(1, 0), (0.01, 3), (7, -100)])
def test_scores_for_many_classes_may_be_scaled_and_shifted(factor, shift):
    scores = [[factor * v + shift * i for v in row] for i, row in enumerate(VOTES)]
    assert "final scores" in passes(vector("three-classes", scores=scores))
    scores[4][2] += factor / 100
    report = check(vector("three-classes", scores=scores))
    lead = factor * (VOTES[4][2] - VOTES[4][0])
    assert place(report)[1:] == ("scores", 4, approx(lead), approx(lead + factor / 100))
    assert "the score of 2 minus that of 0" in report


@pytest.mark.parametrize(
    "spoil",
    [
        lambda row: row[::-1],
        lambda row: row[:2],
        lambda row: [-v for v in row],
        lambda row: [math.inf] * 3,
    ],
)
def test_wrong_scores_for_many_classes(spoil):
    assert failure(vector("three-classes", scores=[*map(spoil, VOTES)])) == (None, "scores")


def softmax(row, sharpness):
    odds = [math.exp(sharpness * (v - max(row))) for v in row]
    return [each / sum(odds) for each in odds]


@pytest.mark.parametrize("sharpness", [0.01, 2, 10_000])
def test_probabilities_may_be_as_sharp_as_they_like(sharpness):
    probabilities = [softmax(row, sharpness) for row in VOTES]
    assert "probabilities" in passes(vector("three-classes", probabilities=probabilities))


@pytest.mark.parametrize(
    "p", [[0.6, 0.3, 0.2], [0.7, 0.4, -0.1], [0.3, 0.6, 0.1], [0.7, 0.1, 0.2], [1 / 3] * 3, [1, 0]]
)
def test_wrong_probabilities(p):
    assert VOTES[0] == approx([A + B, C, 0])
    probabilities = [p, *(softmax(row, 2) for row in VOTES[1:])]
    report = check(vector("three-classes", probabilities=probabilities))
    assert place(report)[:3] == (None, "probabilities", 0 if len(p) == 3 else None)


def test_probabilities_after_a_perfect_round():
    passes(vector("perfect", probabilities=[[0.9, 0.1]] * 2 + [[0, 1]] * 2))
    assert failure(vector("perfect", probabilities=[[0.9, 0.1]] * 4)) == (None, "probabilities")
