"""What a report says, and the tolerance."""

import copy
import math
import pickle
import re
import struct
import subprocess
import sys

import mutants
import pytest
from pytest import approx
from runs import (
    LI_HANG,
    RECORDED,
    STUMP,
    TWINS,
    answered,
    bare,
    edited,
    failure,
    passes,
    place,
    vector,
)
from support import ROOT

from adaboost_ref import Report, check


def test_a_failure_names_the_place_and_both_numbers():
    report = check(edited("parity", 2, weights=[1, 1, 3]))
    assert place(report) == (2, "weights", 2, approx(2), 3)
    assert str(report).splitlines()[::2] == ["FAIL: round 2, weights, row 2", "  actual   3.0"]
    report = check(vector("parity", predictions=[1, 1, 1]))
    assert place(report) == (None, "predictions", 1, -1, 1)
    assert str(report).startswith("FAIL: predictions, row 1\n  expected -1\n  actual   1\n")


def extended(name, predictions, alpha):
    run = bare(vector(name, n_rounds=99))
    return run | {"rounds": [*run["rounds"], {"predictions": predictions, "alpha": alpha}]}


MESSAGES = {
    "FAIL: round 1, alpha | expected inf | actual   -1.0 | Likely cause: a flipped sign in"
    " alpha.": (edited("perfect", 1, alpha=-1)),
    "FAIL: round 1, alpha | alpha is null: was it NaN? Write an infinity as the string"
    ' "Infinity"': edited("perfect", 1, alpha=None),
    "FAIL: round 1, alpha | alpha must be a number, not '1'": edited("perfect", 1, alpha="1"),
    "FAIL: round 1, alpha | This round's error or alpha is out of a float's range: stop before"
    " it.": extended("huge-vote", [0, 0, 0, 0, 1], "Infinity"),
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
    "FAIL: scores | With 3 classes, each row needs a list of 3 scores.": vector(
        "three-classes", scores=[0] * 6
    ),
    "FAIL: scores, row 1 | expected -inf | actual   0.5 | The perfect round says -1, so that class"
    " must come out on top.": vector("perfect", scores=[-1, 0.5, 1, 1]),
    "FAIL: predictions, row 0 | expected -1 | actual   1 | The rounds are right, but the final"
    " prediction is not their vote.": vector("perfect", predictions=[1] * 4),
}


@pytest.mark.parametrize("message", MESSAGES, ids=range(len(MESSAGES)))
def test_the_whole_message(message):
    assert str(check(MESSAGES[message])).replace("\n  ", " | ") == message


def test_a_report_escapes_control_characters_and_nothing_else():
    assert str(Report(False, "é\\ \x1b[2J\nb")) == "é\\ \\x1b[2J\nb"


def test_blame_falls_on_the_rows_that_differ_from_most():
    assert place(check(edited("weighted-error", 1, weights=[1, 1, 3, 3, 3])))[2:] == (
        0,
        approx(3),
        1,
    )


def test_a_pass_says_what_it_compared_found_and_skipped():
    assert passes(RECORDED["right-weka-parity"], learner="entropy").splitlines() == [
        "PASS: 3 round(s) on 3 rows, at tolerance 1e-06",
        "  Compared: alpha, choice of stump, final predictions, weights",
        "  Conventions: alpha is twice the textbook's; best stumps by entropy",
        "  Not checked: error (not given); final scores (not given); reported stump (not given)",
    ]
    assert passes(vector("three-classes")).endswith("Not checked: nothing")
    compared = (
        "alpha, choice of stump, error, final predictions, final scores, reported stump, weights"
    )
    assert f"Compared: {compared}\n" in passes(vector("parity"))
    assert "final predictions (not given)" in passes(bare(vector("parity")))
    assert "weights (not given)" in passes(bare(vector("parity")))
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
    passes(run, tolerance=float(re.search(r"--tolerance (\S+) passes", str(check(run)))[1]))
    message = str(check(edited("parity", 2, alpha=0.54928)))
    assert re.search("So far.*\n.*--tolerance 0.0001 passes", message)


def test_no_tolerance_is_named_that_would_not_pass():
    run = edited("parity", 2, alpha=0.54928)
    run["rounds"][2]["alpha"] = 5
    assert "--tolerance" not in str(check(run))


def test_float32_numbers_get_a_tolerance_of_their_own():
    def off_by(share):
        run = bare(vector("parity"))
        for played in run["rounds"]:
            (played["alpha"],) = struct.unpack("f", struct.pack("f", played["alpha"] * (1 + share)))
        return run

    assert re.search("tolerance 0.0001\n.*\n.*float32", passes(off_by(3e-5)))
    assert failure(off_by(3e-5), tolerance=1e-6) == (1, "alpha")
    assert "float32, so the tolerance was 0.0001" in str(check(off_by(3e-4)))
    for key, value in ("error", 1 / 3), ("weights", [1 / 3] * 3):
        mixed = off_by(3e-5)
        mixed["rounds"][0][key] = value
        assert failure(mixed) == (1, "alpha")
    printed = off_by(3e-5)
    for played in printed["rounds"]:
        played["alpha"] = float(f"{played['alpha']:.9g}")
    assert "float32" in passes(printed)
    printed["rounds"][2]["alpha"] = math.nan
    assert failure(printed) == (3, "alpha")
    assert "float32" not in passes(edited("perfect", 1, alpha=1.0))


def test_a_clipped_error_is_shown_at_the_nearer_scale():
    case = {"X": [[0], [0]], "y": [1, -1], "n_rounds": 1, "sample_weight": [120_000, 1]}
    report = check(case | {"rounds": [{"predictions": [1, 1], "alpha": math.log(99_999)}]})
    assert report.expected == approx(math.log(120_000))
    assert "an error clipped at 1e-05" in str(report)


def test_a_report_is_a_record_that_reads_as_text():
    report = check(edited("parity", 1, alpha=5))
    assert "%s" % report == f"{report}" == str(report) == report.message  # noqa: UP031
    assert not isinstance(report, tuple)
    assert (
        place(pickle.loads(pickle.dumps(report))) == place(copy.deepcopy(report)) == place(report)
    )
    with pytest.raises(AttributeError):
        report.ok = True


def test_pytest_shows_the_whole_report(tmp_path):
    run = answered(LI_HANG | {"n_rounds": 1}, [[1] * 10])
    source = f"from adaboost_ref import check\ndef test():\n r = check({run})\n assert r, r"
    (tmp_path / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-o", f"pythonpath={ROOT}"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env={}).stdout
    assert [line for line in str(check(run)).splitlines() if line.strip() not in output] == []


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
