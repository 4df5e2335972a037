"""check: no false alarm, and nothing wrong gets through."""

import math
import re

import mutants
import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from runs import RECORDED, bare, failure, passes, place, vector, without
from strategies import cases, criteria
from support import VECTORS

from adaboost_ref import check


def options_for(name):
    if "real-opencv" in name:  # its outputs were recorded as differences of float32 sums
        return {"tolerance": 1e-4}
    return {"learner": "any"} if "-any-" in name else {}


@pytest.mark.parametrize("name", sorted(name for name in RECORDED if name.startswith("right")))
def test_correct_peers_pass(name):
    assert passes(RECORDED[name], **options_for(name)).startswith("PASS")


def test_other_learners_that_are_wrong_or_show_nothing():
    outvoted = check(RECORDED["wrong-any-scikit-learn-depth-2"], learner="any")
    assert place(outvoted) == (2, "alpha", 4, math.inf, 1)
    assert "outvote" in str(outvoted)
    half_step = check(RECORDED["wrong-any-half-step"], learner="any")
    assert place(half_step)[:4] == (2, "alpha", None, 0)
    assert "a half step in the weight update" in str(half_step)
    with pytest.raises(ValueError, match="no rounds"):
        check(RECORDED["empty-any-scikit-learn-naive-bayes"], learner="any")


def test_broken_peers_fail_at_the_right_round():
    assert failure(RECORDED["wrong-flipped-comparison-parity"]) == (3, "error")
    assert failure(bare(RECORDED["wrong-flipped-comparison-parity"])) == (3, "alpha")
    assert failure(RECORDED["wrong-stale-sum-parity"]) == (2, "error")
    assert "stale normaliser" in str(check(bare(RECORDED["wrong-stale-sum-parity"])))


@given(cases(rates=[1, 0.5, 1.5], rounds=10), criteria, st.randoms(), st.sampled_from([1, 2]))
def test_no_false_alarm_under_random_tie_breaking(case, learner, rng, scale):
    changes = [
        (mutants.PICK, "stump = choose(stumps)"),
        (mutants.ALPHA, f"{mutants.ALPHA} * {scale}"),
    ]
    changes += [("[labels[0] for", "[choose(labels) for"), ('learner="error"', f"{learner=}")]
    run = case | mutants.build(changes, choose=rng.choice)(case)
    assume(all(played["error"] == 0 or played["error"] > 1e-100 for played in run["rounds"]))
    assert learner in passes(run) or not run["rounds"]
    passes(bare(run), learner=learner)


@given(cases(weights=[1, 2, 3]), criteria, st.data())
def test_changing_any_one_judged_number_is_caught(case, learner, data):
    run = case | oracle.run(case, learner, float).answer
    assume(run["rounds"] and all(1e-4 < float(r["alpha"]) < math.inf for r in run["rounds"]))
    rows = range(len(run["y"]))
    places = [(played, key) for played in run["rounds"] for key in ("alpha", "error")]
    places += [(played["weights"], row) for played in run["rounds"] for row in rows]
    if sum(abs(score) > 0.01 for score in run.get("scores", [])) > 2:
        places += [(run["scores"], row) for row in rows if abs(run["scores"][row]) > 0.01]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] *= data.draw(st.sampled_from([0.99, 1.01, 0, -1, 3, math.nan, math.inf]))
    report = check(run)
    assert not report
    assert report.field == key or report.row == key or not math.isfinite(holder[key])


@given(cases(weights=[1, 2, 3]), criteria, st.data())
def test_changing_any_one_prediction_of_a_round_is_caught(case, learner, data):
    run = without(case | oracle.run(case, learner, float).answer, "stump")
    assume(run["rounds"])
    t, row = (data.draw(st.integers(0, len(run[key]) - 1)) for key in ("rounds", "y"))
    predictions = run["rounds"][t]["predictions"]
    predictions[row] = data.draw(st.sampled_from(sorted(set(case["y"]) - {predictions[row]})))
    assume((predictions[row] == case["y"][row]) or len(set(case["y"])) == 2)
    assert failure(run)[0] == t + 1


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["Infinity", "x", 1]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@given(st.sampled_from(sorted(VECTORS)), st.sampled_from(["auto", "any"]), st.data())
def test_a_damaged_trace_gets_a_report_or_a_clean_refusal(name, learner, data):
    run = holder = vector(name)
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if (
            type(holder[key]) not in (dict, list)
            or not holder[key]
            or data.draw(st.integers(0, 4)) == 4
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(json_values | st.floats())
    try:
        message = str(check(run, learner=learner))
    except (TypeError, ValueError) as error:
        message = str(error)
    assert re.match(r"PASS|FAIL|X|y|round|the trace|n_rounds|sample_weight|learning_rate", message)
