"""How check judges the choice of hypothesis."""

import pytest
from runs import FIVE, LI_HANG, STUMP, TWINS, answered, bare, edited, failure, passes, place, vector
from support import PARITY, spheres

from adaboost_ref import Stump, check, trace


def test_a_poor_stump_is_shown_the_better_one():
    run = answered(LI_HANG | {"n_rounds": 1}, [[1] * 10])
    report = check(run)
    assert place(report) == (1, "stump", None, Stump(0, 2.5, 1, -1), [1] * 10)
    passes(run, learner="any")
    assert "--learner any" not in str(check(run | {"predictions": [-1] * 10}))


def test_the_tolerance_covers_the_choice_of_stump():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 1, "sample_weight": [1, 2, 1.0001]}
    run = answered(case, [[1, -1, -1]])
    assert failure(run, learner="error") == (1, "stump")
    passes(run, learner="error", tolerance=2e-4)
    passes(vector("near-tie"), learner="error", tolerance=1e-13)


def test_a_stump_may_be_worse_by_what_rounding_loses():
    case = {"X": PARITY[0], "y": [1, -1, -1], "n_rounds": 1}
    passes(answered(case | {"sample_weight": [1, 1e-15, 1]}, [[1, 1, -1]]))
    assert failure(answered(case | {"sample_weight": [1, 1e-13, 1]}, [[1, 1, -1]])) == (1, "stump")


def test_a_run_may_stop_where_a_stump_with_no_edge_ties_for_best():
    """Gini gains only the square of an edge, so here it may rightly take the useless feature."""
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]] * 2, [1] * 4 + [-1] * 4
    case = {"X": X, "y": y, "n_rounds": 2, "sample_weight": [4001, 4000] * 2 + [2000, 2001] * 2}
    run = bare(answered(case, [[1] * 8]))
    passes(run, learner="gini")
    assert failure(run, learner="gini", tolerance=1e-9) == (2, "rounds")


@pytest.mark.parametrize("cut", [10, 19, 29])
def test_rows_too_light_to_matter_may_fall_on_either_side(cut):
    y = [int((x >= cut) != (abs(x - cut) == 6)) for x in range(40)]
    weights = [1e-12 if x in (cut - 1, cut) else 1 for x in range(40)]
    case = {"X": [[x] for x in range(40)], "y": y, "n_rounds": 1, "sample_weight": weights}
    for first in cut - 1, cut, cut + 1:
        passes(answered(case, [[int(x >= first) for x in range(40)]]), learner="gini")


def test_every_row_must_agree_with_the_best_stump():
    case = {"X": [[0, 0], [1, 1], [2, 0], [0, 3], [1, 2], [2, 3]], "y": [0] * 3 + [1] * 3}
    assert failure(answered(case | {"n_rounds": 1}, [[0, 1, 0, 1, 1, 1]])) == (1, "stump")


def test_one_criterion_for_the_whole_run():
    assert failure(vector("criterion-gini"), learner="error") == (1, "stump")
    assert "has 0.3 but the least gini impurity" in str(
        check(vector("criterion-error"), learner="gini")
    )
    assert failure(vector("criterion-entropy"), learner="gini") == (1, "stump")
    X, y = spheres(40, seed=1)
    by_gini = trace(X, y, 8, learner="gini")["rounds"]
    then_error = trace(X, y, 8, sample_weight=by_gini[-1]["weights"])["rounds"]
    hypotheses = [played["predictions"] for played in by_gini[:-1] + then_error]
    t, field = failure(answered({"X": X, "y": y, "n_rounds": 15}, hypotheses))
    assert (t >= 8, field) == (True, "stump")


def test_y_handed_back_as_the_hypothesis():
    assert failure(answered(FIVE, [FIVE["y"]])) == (1, "stump")
    assert failure(answered(TWINS, [TWINS["y"]]), learner="any") == (1, "predictions")


@pytest.mark.parametrize("learner", ["auto", "any"])
def test_a_learner_that_ignores_the_weights(learner):
    first = bare(vector("weighted-error"))["rounds"][0]
    again = first | {"alpha": 0}
    report = check(FIVE | {"rounds": [first, again, again]}, learner=learner)
    assert report.field == "stump"
    assert ("though a stump has one.\n  Does it ignore" in str(report)) == (learner == "any")
    assert failure(FIVE | {"rounds": [first]}, learner=learner) == (2, "rounds")


def test_a_learner_that_never_looks_at_the_features():
    run = bare(answered(FIVE, [[0] * 5]))
    run["rounds"].append({"predictions": [1] * 5, "alpha": 0})
    assert failure(run, learner="any") == (2, "stump")


@pytest.mark.parametrize("change", [{"threshold": 1}, {"left": -1}, {"threshold": "-Infinity"}])
def test_a_reported_stump_must_give_the_predictions(change):
    assert failure(edited("parity", 1, stump=STUMP | change)) == (1, "stump")
    passes(edited("parity", 1, stump=STUMP | {"threshold": 0}))
