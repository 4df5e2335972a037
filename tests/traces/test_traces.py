"""Broken answers fail, and what is no trace is refused."""

import json
import math
import random
import re

import pytest
from runs import FIVE, LI_HANG, edited, failure, passes, vector, without
from support import VECTORS, in_process

from adaboost_ref import check


@pytest.mark.parametrize("bad", [math.nan, None, "1", [1]])
@pytest.mark.parametrize("field", ["alpha", "error", "weights", "predictions"])
def test_a_bad_value_in_a_round(field, bad):
    value = [1, bad, 1] if field in ("weights", "predictions") else bad
    assert failure(edited("parity", 2, **{field: value})) == (2, field)


@pytest.mark.parametrize("bad", [[], [1, -1], [1, -1, 1, 1], [1, math.nan, 1], [0, 0, 0], 1, None])
def test_a_bad_list(bad):
    for field in "predictions", "weights":
        assert failure(edited("parity", 1, **{field: bad})) == (1, field)
    for field in "predictions", "scores":
        assert failure(vector("parity", **{field: bad})) == (None, field)


def test_scores_need_one_positive_scale():
    scores = VECTORS["parity"]["scores"]
    passes(vector("parity", scores=[score * 1e-30 for score in scores]))
    assert failure(vector("parity", scores=[-score for score in scores])) == (None, "scores")
    assert failure(vector("parity", scores=[score * math.inf for score in scores])) == (
        None,
        "scores",
    )


def test_the_errors_that_each_alpha_may_have_add_up_in_the_scores():
    run = vector("parity")
    run["scores"][1] += 1.5e-6  # Σα is 1.7
    passes(run)


def test_label_1_0_is_label_1_and_rows_may_come_in_any_order():
    run = vector("li-hang", y=[float(label) for label in LI_HANG["y"]])
    for values in run["X"], run["y"], run["predictions"], run["scores"]:
        random.Random(0).shuffle(values)
    for played in run["rounds"]:
        random.Random(0).shuffle(played["predictions"])
        random.Random(0).shuffle(played["weights"])
    passes(run | {"n_rounds": 3.0})


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ([], "the trace must be a JSON object, not []"),
        ({}, "the trace lacks the key 'X'"),
        (FIVE, "the trace lacks the key 'rounds'"),
        (vector("parity", score=[]), "the trace has the unknown key 'score'"),
        (edited("parity", 2, eror=0.25), "round 2 has the unknown key 'eror'"),
        (edited("parity", 3, stump={"feature": 0}), "round 3's stump lacks the key 'threshold'"),
        (without(vector("parity"), "alpha"), "round 1 lacks the key 'alpha'"),
        (vector("parity", rounds={}), "rounds must be a list"),
        (vector("parity", version=2), "version 2; only 1 is known"),
        (vector("parity", n_rounds=0, rounds=[]), "n_rounds is 0"),
        (vector("parity", n_rounds="3"), "n_rounds must be a whole number"),
        (vector("parity", X=[[0], [math.nan], [2]]), "X row 1, column 0"),
    ],
)
def test_what_is_no_trace_is_refused(run, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        check(run)


@pytest.mark.parametrize(
    "option", [{"learner": "tree"}, {"tolerance": -1e-9}, {"tolerance": 1}, {"tolerance": math.nan}]
)
def test_bad_options_are_refused(option):
    with pytest.raises(ValueError, match="^{} must.*{!r}$".format(*next(iter(option.items())))):
        check(VECTORS["parity"], **option)


def test_a_key_that_is_given_twice_is_refused(tmp_path):
    (path := tmp_path / "trace").write_text(text := json.dumps(VECTORS["parity"]))
    assert in_process("check", path).returncode == 0
    path.write_text(text.replace('"alpha":', '"alpha": 9, "alpha":'))
    assert "the key 'alpha' is given twice" in in_process("check", path).stderr
