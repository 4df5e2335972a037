"""check: no false alarm, and nothing wrong gets through."""

import json
import math
import random
import re
from copy import deepcopy
from decimal import Decimal

import mutants
import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import PARITY, ROOT, VECTORS, case_of, playing, spheres

from adaboost_ref import Report, Stump, check, trace

RECORDED = {path.stem: json.loads(path.read_text()) for path in ROOT.glob("tests/traces/*.json")}
FIVE, LI_HANG = case_of(VECTORS["weighted-error"]), case_of(VECTORS["li-hang"])


def vector(name, **changes):
    return deepcopy(VECTORS[name]) | changes


def edited(name, t, **changes):
    run = vector(name)
    run["rounds"][t - 1] |= changes
    return run


def without(run, *keys):
    rounds = [{k: v for k, v in played.items() if k not in keys} for played in run["rounds"]]
    return {k: v for k, v in run.items() if k not in keys} | {"rounds": rounds}


def bare(run):
    """Only what is required."""
    rounds = without(run, "error", "weights", "stump")["rounds"]
    return without(run, "predictions", "scores") | {"rounds": rounds}


def answered(case, hypotheses):
    return case | oracle.run(case | {"n_rounds": len(hypotheses)}, hypotheses, Decimal).answer


def failure(run, **options):
    report = check(run, **options)
    assert not report.ok
    assert not report
    return report.round, report.field


def passes(run, **options):
    report = check(run, **options)
    assert report.ok is True, str(report)
    return str(report)


# Recorded runs of other implementations


@pytest.mark.parametrize("name", sorted(name for name in RECORDED if name.startswith("right")))
def test_correct_peers_pass(name):
    assert passes(RECORDED[name]).startswith("PASS")


def test_broken_peers_fail_at_the_right_round():
    assert len(RECORDED) == 15
    assert failure(RECORDED["wrong-flipped-comparison-parity"]) == (3, "error")
    assert failure(bare(RECORDED["wrong-flipped-comparison-parity"])) == (3, "alpha")
    assert failure(RECORDED["wrong-stale-sum-parity"]) == (2, "error")
    assert "stale normaliser" in str(check(bare(RECORDED["wrong-stale-sum-parity"])))


# Properties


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


# What a report says


def test_a_failure_names_the_place_and_both_numbers():
    report = check(edited("parity", 2, weights=[1, 1, 3]))
    assert report[2:7] == (2, "weights", 2, approx(2), 3)
    assert str(report).splitlines()[::2] == ["FAIL: round 2, weights, row 2", "  actual   3.0"]
    report = check(vector("parity", predictions=[1, 1, 1]))
    assert report[2:7] == (None, "predictions", 1, -1, 1)
    assert str(report).startswith("FAIL: predictions, row 1\n  expected -1\n  actual   1\n")


def extended(name, predictions, alpha):
    run = bare(vector(name, n_rounds=99))
    return run | {"rounds": [*run["rounds"], {"predictions": predictions, "alpha": alpha}]}


STUMP = VECTORS["parity"]["rounds"][0]["stump"]
TWINS = {"X": [[0], [0]], "y": [1, -1], "n_rounds": 1}
MESSAGES = {
    "FAIL: round 1, alpha | expected inf | actual   -1.0 | Likely cause: a flipped sign in"
    " alpha.": (edited("perfect", 1, alpha=-1)),
    "FAIL: round 1, alpha | alpha is null: was it NaN? Write an infinity as the string"
    ' "Infinity"': edited("perfect", 1, alpha=None),
    "FAIL: round 1, alpha | alpha must be a number, not '1'": edited("perfect", 1, alpha="1"),
    "FAIL: round 8, alpha | This round's error or alpha is out of a float's range: stop before"
    " it.": extended("underflow", [0, 0, 0, 0, 1], "Infinity"),
    "FAIL: round 1, error | expected 0.25 | actual   0.9": edited("vote-tie", 1, error=0.9),
    "FAIL: round 1, weights | weights has length 1, not 3": edited("parity", 1, weights=[1]),
    "FAIL: round 1, weights, row 1 | expected 0.375 | actual   0.0": (
        edited("vote-tie", 1, weights=[0, 0, 0])
    ),
    "FAIL: round 1, stump | its feature is 1, but X has 1, counted from 0": (
        edited("parity", 1, stump=STUMP | {"feature": 1})
    ),
    "FAIL: round 1, stump | its feature must be a whole number, not 0.5": (
        edited("parity", 1, stump=STUMP | {"feature": 0.5})
    ),
    "FAIL: round 1, stump | its threshold must be a number, not 'x'": (
        edited("parity", 1, stump=STUMP | {"threshold": "x"})
    ),
    "FAIL: round 1, stump | stump gives 3 for row 1, not in [-1, 1]": (
        edited("parity", 1, stump=STUMP | {"right": 3})
    ),
    "FAIL: round 1, stump | expected Stump(feature=0, threshold=2.5, left=1, right=-1) | actual  "
    " [1, 1, 1, 1, 1, 1, ...] | No best stump by error or by gini or by entropy gives these"
    " predictions. | They have error 0.4; the one shown has 0.3. | The arithmetic"
    " holds. If this is no exact stump search, use --learner any.": (
        answered(LI_HANG | {"n_rounds": 1}, [[1] * 10])
    ),
    "FAIL: round 1, predictions, row 1 | expected 1 | actual   -1 | An earlier row has the same"
    " features, so no hypothesis can tell the two apart.": answered(TWINS, [[1, -1]]),
    "FAIL: round 3, rounds | expected 2 | actual   3 | There are too many.": (
        vector("parity", n_rounds=2)
    ),
    "FAIL: scores | Scores are defined for two classes only.": vector("three-classes", scores=[]),
    "FAIL: scores, row 1 | expected -inf | actual   0.5": vector("perfect", scores=[-1, 0.5, 1, 1]),
    "FAIL: predictions, row 0 | expected -1 | actual   1 | The rounds are right, but the final"
    " prediction is not their vote.": vector("perfect", predictions=[1] * 4),
}


@pytest.mark.parametrize("message", MESSAGES, ids=range(len(MESSAGES)))
def test_the_whole_message(message):
    assert str(check(MESSAGES[message])).replace("\n  ", " | ") == message


def test_a_report_escapes_control_characters_and_nothing_else():
    assert str(Report(False, "é\\ \x1b[2J\nb")) == "é\\ \\x1b[2J\nb"


def test_blame_falls_on_the_rows_that_differ_from_most():
    assert check(edited("weighted-error", 1, weights=[1, 1, 3, 3, 3]))[4:7] == (0, approx(3), 1)


def test_a_pass_says_what_it_compared_found_and_skipped():
    assert passes(RECORDED["right-weka-parity"], learner="entropy").splitlines() == [
        "PASS: 3 round(s) on 3 rows, at tolerance 1e-06",
        "  Compared: alpha, choice of stump, final predictions, weights",
        "  Conventions: alpha is twice the textbook's; best stumps by entropy",
        "  Not checked: error (not given); final scores (not given); reported stump (not given)",
    ]
    assert passes(vector("three-classes")).endswith("Not checked: nothing")
    assert "alpha is the textbook's; best stumps by gini\n" in passes(
        vector("criterion-gini"), learner="gini"
    )
    assert "Conventions: none showed" in passes(vector("perfect", n_rounds=1), learner="any")
    assert "the choice of hypotheses" in passes(vector("parity"), learner="any")
    assert "the size of a perfect round's alpha" in passes(vector("perfect"))
    assert "best stumps" not in passes(vector("no-edge"))
    assert passes(bare(vector("no-edge"))).endswith("Not checked: nothing")
    assert "entropy; stops early on a perfect round" in passes(vector("perfect"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("log base 2", "log base 2 in alpha"),
        ("log base 10", "log base 10 in alpha"),
        ("alpha halved again", "a half step in alpha"),
        ("alpha negated", "a flipped sign in alpha"),
        ("unweighted error", "an unweighted error"),
        ("stale normaliser", "a stale normaliser"),
        ("half step", "a half step in the last weight update"),
        ("doubled step", "a doubled step in the last weight update"),
        ("flipped update", "a flipped sign in the last weight update"),
        ("alpha from (1+e)/(1-e)", None),
        ("a large epsilon", None),
    ],
)
@pytest.mark.parametrize("report_of", [lambda run: run, bare])
def test_a_likely_cause_is_named_only_if_it_reproduces_the_number(name, cause, report_of):
    case = {"X": [[x] for x in range(7)], "y": [1, 1, -1, -1, -1, 1, 1], "n_rounds": 3}
    report = check(report_of(case | mutants.build(mutants.FAULTY[name][1])(case)))
    assert not report
    assert re.findall(r"Likely cause: ([\w ]*\w)", str(report)) == ([cause] if cause else [])
    # If round 2 misses only rows that round 1 got right, a stale sum gives the unweighted error,
    # and so does no update at all.
    assert (", or " in str(report)) == (name == "unweighted error")


def test_a_forgotten_update_or_learning_rate_is_known():
    assert "cause: no step in the last" in str(check(edited("parity", 2, weights=[1, 1, 1])))
    assert "cause: no learning rate in" in str(check(vector("parity", learning_rate=0.1)))


def test_a_stale_normaliser_is_known_when_only_the_wrong_rows_were_scaled():
    # Li Hang: three rows of 1/10 grow by 7/3, so the weights sum to 7/5.
    assert "stale normaliser" in str(check(edited("li-hang", 2, error=3 / 14 * 7 / 5)))


def test_alpha_keeps_one_scale():
    report = check(edited("parity", 2, alpha=math.log(3)))
    assert (report.round, report.expected) == (2, approx(math.log(3) / 2))
    assert "doubled step in alpha.\n  So far, alpha has been the textbook's." in str(report)
    assert "So far" not in str(check(edited("parity", 1, alpha=5)))
    assert "So far" not in str(check(edited("parity", 2, error=0.1)))


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("digits", [2, 4])
def test_rounded_numbers_point_to_the_tolerance(scale, digits):
    run = bare(vector("parity"))
    for played in run["rounds"]:
        played["alpha"] = round(scale * played["alpha"], digits)
    assert "--tolerance" in str(check(run))
    assert check(run).expected == approx(scale * math.log(2) / 2)
    passes(run, tolerance=2 * 10**-digits)
    assert "--tolerance" not in str(check(edited("parity", 1, alpha=0.3)))
    message = str(check(edited("parity", 2, alpha=0.54928)))
    assert re.search("So far.*\n.*--tolerance", message)


@pytest.mark.parametrize("field", ["alpha", "error", "weights", "scores"])
def test_the_tolerance_is_relative(field):
    def off_by(share):
        run = vector("parity")
        holder = run if field == "scores" else run["rounds"][2]
        if type(holder[field]) is list:
            holder[field] = [1000 * value for value in holder[field]]
            holder, key = holder[field], 2
        else:
            key = field
        holder[key] *= 1 + share
        return run

    passes(off_by(0.9e-6))
    assert check(off_by(3e-6 if field == "scores" else 1.1e-6)).field == field
    passes(off_by(0.9e-3), tolerance=1e-3)


def test_zero_compares():
    edgeless = RECORDED["right-opencv-xor"]

    def with_alpha(alpha, **changes):
        rounds = [played | {"alpha": alpha} for played in edgeless["rounds"]]
        return edgeless | {"rounds": rounds} | changes

    assert "every row's votes tie" in passes(with_alpha(9e-9, scores=[-2] * 4))
    assert failure(with_alpha(9e-9, scores=["Infinity"] * 4)) == (None, "scores")
    assert failure(with_alpha(0, scores=[-2] * 4)) == (None, "scores")
    assert failure(with_alpha(3e-8)) == (1, "alpha")
    assert failure(with_alpha(9e-9, learning_rate=0.1)) == (1, "alpha")
    passes(edited("perfect", 1, error=1e-10))
    assert failure(edited("perfect", 1, error=1e-7)) == (1, "error")
    assert failure(edited("tiny-weight", 1, error=0)) == (1, "error")
    passes(edited("tiny-weight", 1, weights=[1, 1, 1e-14]))
    assert failure(edited("tiny-weight", 1, weights=[1, 1, 1e-13])) == (1, "weights")


# The choice of hypothesis


def test_a_poor_stump_is_shown_the_better_one():
    run = answered(LI_HANG | {"n_rounds": 1}, [[1] * 10])
    report = check(run)
    assert report[2:7] == (1, "stump", None, Stump(0, 2.5, 1, -1), [1] * 10)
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


@pytest.mark.parametrize("cut", range(10, 30))
def test_rows_too_light_to_matter_may_fall_on_either_side(cut):
    """Wherever the search's blocks happen to end."""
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


# Stopping, and other policy


@pytest.mark.parametrize("learner", ["auto", "any"])
@pytest.mark.parametrize("kept", [0, 1, 2])
def test_a_trace_that_is_cut_short(kept, learner):
    run = bare(vector("parity"))
    report = check(run | {"rounds": run["rounds"][:kept]}, learner=learner)
    assert report[2:7] == (kept + 1, "rounds", None, 3, kept)
    assert f"has error {[1 / 3, 1 / 4, 1 / 6][kept]:.6g}" in str(report)
    assert ("keep that round" in str(report)) == (learner == "any" and kept > 0)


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
        assert str(Stump(**rounds[kept]["stump"])) in str(report)


def test_a_failure_after_a_huge_vote_is_still_reported():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 2, "learning_rate": 2}
    run = answered(case | {"sample_weight": [1, 2, 1e-200]}, [[1, -1, -1], [-1, -1, 1]])
    run["rounds"][1]["alpha"] = 1
    assert failure(run) == (2, "alpha")


def test_too_many_rounds():
    assert check(vector("parity", n_rounds=2))[2:7] == (3, "rounds", None, 2, 3)


@pytest.mark.parametrize("learner", ["auto", "any"])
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
def test_reasons_to_stop(name, reason, learner):
    report = passes(vector(name, n_rounds=99), learner=learner)
    assert f"stops early on {reason}" in report
    assert "reason for stopping" in report


def test_another_learner_may_show_that_it_has_no_edge_left():
    run = bare(answered(FIVE | {"n_rounds": 9}, [[0, 0, 1, 1, 1], [0] * 5]))
    assert failure(run, learner="any") == (3, "rounds")
    run["rounds"].append({"predictions": [0] * 5, "alpha": 0})
    assert "no edge left" in passes(run, learner="any")


def test_another_learner_may_underflow_where_a_stump_would_not():
    X, y = [[x] for x in range(5)], [1, -1, 1, -1, 1]
    hypotheses = [[1] * 5, [1, -1, 1, -1, -1]]
    run = trace(X, y, sample_weight=[1, 1, 1, 2, 1e-320], learner=playing(X, hypotheses))
    assert "underflow" in passes(run, learner="any")
    assert failure(run | {"rounds": [], "scores": [0] * 5}, learner="any") == (1, "rounds")
    stuck = [*bare(run)["rounds"][:1], {"predictions": [1] * 5, "alpha": 0}]
    passes(bare(run) | {"rounds": stuck}, learner="any")


def test_a_perfect_round_may_have_any_size_if_it_decides():
    case = {"X": PARITY[0], "y": PARITY[1], "n_rounds": 4}
    run = without(answered(case, [[1, 1, 1], PARITY[1]]), "scores")
    run["rounds"][1]["alpha"] = 0.1
    passes(run, learner="any")
    passes(run | {"scores": [0.4, -0.1, 0.4]}, learner="any")
    assert failure(run | {"predictions": [1, 1, 1]}, learner="any") == (None, "predictions")
    assert failure(run | {"scores": [0.4, 0.2, 0.4]}, learner="any") == (None, "scores")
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
    assert "votes tie" in passes(vector("vote-tie", predictions=[1, -1, -1]))
    assert "votes tie" not in passes(vector("vote-tie"))
    passes(vector("vote-tie", predictions=[0, -1, 0]))  # sign(0)
    assert failure(vector("no-edge", y=[1, 2, 2, 1] * 3, predictions=[0] * 12)) == (
        None,
        "predictions",
    )
    case = {"X": PARITY[0], "y": [0, 1, 2], "n_rounds": 2, "sample_weight": [2, 5, 5]}
    run = answered(case, [[1, 1, 2], [0, 0, 2]])  # both have ε = 1/6
    passes(run | {"predictions": [1, 1, 2]}, learner="any")
    assert failure(run | {"predictions": [2, 1, 2]}, learner="any") == (None, "predictions")
    assert check(vector("vote-tie", predictions=[0, 0, 0]))[3:7] == ("predictions", 1, -1, 0)
    assert failure(vector("vote-tie", predictions=[1, 1, 1])) == (None, "predictions")


@pytest.mark.parametrize(("floor", "ok"), [(2.0**-52, True), (1e-16, True), (1e-12, False)])
def test_weights_may_be_floored_near_1e_16(floor, ok):
    case = FIVE | {"n_rounds": 10, "learning_rate": 3}
    floored = f"weights = [max(weight / total, {floor}) for weight in weights]"
    run = case | mutants.build([("weights = [weight / total for weight in weights]", floored)])(
        case
    )
    assert check(run).ok is ok
    assert (f"weights floored at {floor:.2g}" in str(check(run))) is ok
    run["rounds"][9]["alpha"] += 1
    assert (check(run).round == 10) is ok


def test_a_long_run_of_our_own_passes_at_tolerance_zero():
    assert "floored" not in passes(trace(*spheres(60, seed=2), 300), tolerance=0)


# Broken answers fail, and what is no trace is refused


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
