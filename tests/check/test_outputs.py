"""How check judges new rows, scores for many classes, and probabilities."""

import math

import oracle
import pytest
from pytest import approx
from runs import answered, failure, passes, place, vector, without
from support import PARITY, spheres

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
    assert "Not checked" not in passes(run)
    label = NEW["new_predictions"][row]
    run["new_predictions"] = [-p if i == row else p for i, p in enumerate(NEW["new_predictions"])]
    assert place(check(run)) == (None, "new_predictions", row, label, -label)
    if row in (0, 4, 5):  # row 4 is beyond the data, but a constant's threshold may be there
        assert check(without(run, "stump")).ok is (row == 4)
    else:  # in a gap
        passes(without(run, "stump"))


def test_with_no_stump_reported_rows_made_of_training_values_are_still_judged():
    X, y = spheres(30, seed=3, features=10)
    X_new = [[X[(i + 3 * j) % 30][j] for j in range(10)] for i in range(30)]
    run = {"X": X, "y": y, "n_rounds": 3} | oracle.run({"X": X, "y": y, "n_rounds": 3}).answer
    votes = [[r["alpha"] * oracle.label_of(r["stump"], x) for r in run["rounds"]] for x in X_new]
    labels = [1 if sum(row) > 0 else -1 for row in votes]
    run = without(run, "stump") | {"X_new": X_new}
    passes(run | {"new_predictions": labels})
    inverted = run | {"new_predictions": [-label for label in labels]}
    assert failure(inverted) == (None, "new_predictions")
    assert "new rows that equal no training row" in passes(inverted, learner="any")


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
    passes(run)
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
    passes(run | {"new_predictions": [-1]}, learner="any")


@pytest.mark.parametrize(("factor", "shift"), [(1, 0), (0.01, 3), (7, -100)])
def test_scores_for_many_classes_may_be_scaled_and_shifted(factor, shift):
    scores = [[factor * v + shift * i for v in row] for i, row in enumerate(VOTES)]
    passes(vector("three-classes", scores=scores))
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
    passes(vector("three-classes", probabilities=probabilities))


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


def test_huge_probabilities_fail_and_do_not_overflow():
    run = vector("parity", probabilities=[[1.7e308] * 2] * 3)
    assert failure(run) == (None, "probabilities")


def test_a_tiny_learning_rate_does_not_make_every_vote_a_tie():
    run = without(trace(*PARITY, 3, learning_rate=1e-9), "scores")
    passes(run)
    assert failure(run | {"predictions": [-p for p in run["predictions"]]}) == (None, "predictions")
