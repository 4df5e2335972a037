"""A trace with no rounds is judged by its final predictions."""

import mutants
import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from runs import failure, passes, vector
from strategies import cases, criteria
from support import FAMILY, case_of, spheres

from adaboost_ref import check


def outcome(run):
    return case_of(run) | {"predictions": run["predictions"]}


@given(cases(rates=[1, 0.5], rounds=5), criteria, st.randoms())
def test_every_way_to_break_ties_passes(case, learner, rng):
    changes = [(mutants.PICK, "stump = choose(stumps)"), ("[labels[0] for", "[choose(labels) for")]
    changes.append(('learner="error"', f"{learner=}"))
    run = outcome(case | mutants.build(changes, choose=rng.choice)(case))
    try:
        passes(run)
    except ValueError as error:
        assume("too many ties" not in str(error))
        raise


@pytest.mark.parametrize("row", range(0, 40, 7))
def test_one_changed_prediction_fails(row):
    case = dict(zip("Xy", spheres(40, seed=1))) | {"n_rounds": 5}
    run = outcome(case | oracle.run(case, number=float).answer)
    passes(run)
    run["predictions"][row] *= -1
    assert failure(run, learner="error") == (None, "predictions")
    assert "need to report their rounds" in check(run)


def test_a_perfect_round_decides_and_one_with_no_edge_leaves_all_open():
    passes(outcome(vector("perfect")))
    assert failure(outcome(vector("perfect", predictions=[-1] * 4))) == (None, "predictions")
    for label in -1, 0, 1:
        passes(outcome(vector("no-edge", predictions=[label] * 12)))


def test_only_discrete_adaboost_with_exact_stumps_can_be_judged_so():
    for run, options in (FAMILY["real"], {}), (vector("parity"), {"learner": "any"}):
        with pytest.raises(ValueError, match="only discrete AdaBoost on exact stumps"):
            check(outcome(run), **options)


@pytest.mark.parametrize("label", [-1, 1])
def test_a_row_of_weight_0_may_fall_on_either_side_of_a_threshold(label):
    case = {"X": [[0], [1], [3], [4], [5]], "y": [1, 1, -1, -1, 1], "n_rounds": 1}
    passes(case | {"sample_weight": [2, 0, 2, 2, 1], "predictions": [1, label, -1, -1, -1]})
