"""How check judges the choice of hypothesis."""

import mutants
import pytest
from runs import FIVE, LI_HANG, STUMP, TWINS, answered, bare, edited, failure, passes, place, vector
from support import PARITY, spheres

from adaboost_ref import Stump, check, conform, trace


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
    assert "no best stump by gini" in str(check(vector("criterion-error"), learner="gini"))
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


def test_a_stump_search_that_ignores_the_weights():
    first = bare(vector("weighted-error"))["rounds"][0]
    again = first | {"alpha": 0}
    assert failure(FIVE | {"rounds": [first, again, again]}) == (2, "stump")
    assert failure(FIVE | {"rounds": [first]}) == (2, "rounds")


def test_an_exact_search_may_lack_the_constant_stump():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 3}
    run = answered(case, [[1, -1, -1], [-1, -1, 1], [1, -1, -1]])
    assert "best stumps by error with no constant stump" in passes(run)
    assert failure(run, learner="error") == (3, "stump")
    assert failure(answered(case, [[1, -1, -1], [-1, -1, 1], [-1, 1, 1]])) == (3, "stump")
    mixed = answered(case, [[1, 1, 1], [1, -1, -1], [-1, -1, 1], [1, -1, -1]])
    assert failure(mixed | {"n_rounds": 4}) == (4, "stump")


@pytest.mark.parametrize(("label", "which"), [(1, "last"), (-1, "first")])
def test_an_exact_search_may_have_one_constant_stump(label, which):
    """As `x < t` has, with t at each value."""
    tried = (
        f"costed += [(missed(total, c), 0, 0.0, c, c) for c in ([{label}] if costed else classes)]"
    )
    answer = mutants.build(
        [("costed += [(missed(total, c), 0, 0.0, c, c) for c in classes]", tried)]
    )
    assert f"only the {which} class's constant" in conform(answer)


def test_with_no_constant_stump_there_may_be_no_stump_to_play():
    for X, y in ([[5]] * 3, [1, -1, 1]), ([[0]] * 3 + [[1]] * 3, [1, 1, -1] * 2):
        run = {"X": X, "y": y, "n_rounds": 3, "rounds": []}
        assert "no edge left" in passes(run)
        assert failure(run, learner="error") == (1, "rounds")


def test_hundreds_of_tied_classes():
    X, y = [[x] for x in range(300)], list(range(300))
    passes(answered({"X": X, "y": y, "n_rounds": 1}, [[149] * 150 + [299] * 150]))


@pytest.mark.parametrize("change", [{"threshold": 1}, {"left": -1}, {"threshold": "-Infinity"}])
def test_a_reported_stump_must_give_the_predictions(change):
    assert failure(edited("parity", 1, stump=STUMP | change)) == (1, "stump")
    passes(edited("parity", 1, stump=STUMP | {"threshold": 0}))
