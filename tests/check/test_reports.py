"""What a report says."""

import copy
import pickle
import subprocess
import sys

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
    passes,
    place,
    vector,
)
from support import ROOT

from adaboost_ref import Report, check


def test_a_failure_names_the_place_and_both_numbers():
    report = check(edited("parity", 2, weights=[1, 1, 3]))
    assert place(report) == (2, "weights", 2, approx(2), 3)
    assert str(report).splitlines()[:3:2] == ["FAIL: round 2, weights, row 2", "  actual   3.0"]
    report = check(vector("parity", predictions=[1, 1, 1]))
    assert place(report) == (None, "predictions", 1, -1, 1)
    assert str(report).startswith("FAIL: predictions, row 1\n  expected -1\n  actual   1\n")


def extended(name, predictions, alpha):
    run = bare(vector(name, n_rounds=99))
    return run | {"rounds": [*run["rounds"], {"predictions": predictions, "alpha": alpha}]}


MESSAGES = {
    "FAIL: round 1, alpha | expected inf | actual   -1.0 |"
    " The error is 0, as no row is missed.": edited("perfect", 1, alpha=-1),
    'FAIL: round 1, alpha | alpha is null: write an infinity as "Infinity"': edited(
        "perfect", 1, alpha=None
    ),
    'FAIL: round 1, alpha | alpha is "Inf": write an infinity as "Infinity"': edited(
        "perfect", 1, alpha="Inf"
    ),
    "FAIL: round 1, alpha | alpha must be a number, not '1'": edited("perfect", 1, alpha="1"),
    "FAIL: round 1, alpha | This round's error or alpha is out of a float's range: stop before"
    " it.": extended("huge-vote", [0, 0, 0, 0, 1], "Infinity"),
    "FAIL: round 1, error | expected 0.25 | actual   0.9 | The error is 0.25, from rows [0] of"
    " weights [0.25].": edited("vote-tie", 1, error=0.9),
    "FAIL: round 1, weights | weights has length 1, not 3": edited("parity", 1, weights=[1]),
    "FAIL: round 1, weights, row 1 | expected 0.375 | actual   0.0": edited(
        "vote-tie", 1, weights=[0, 0, 0]
    ),
    "FAIL: round 1, stump | its feature is 1, but X has 1, counted from 0": edited(
        "parity", 1, stump=STUMP | {"feature": 1}
    ),
    "FAIL: round 1, stump | its feature must be a whole number, not 0.5": edited(
        "parity", 1, stump=STUMP | {"feature": 0.5}
    ),
    "FAIL: round 1, stump | its threshold must be a number, not 'x'": edited(
        "parity", 1, stump=STUMP | {"threshold": "x"}
    ),
    "FAIL: round 1, stump | stump gives 3 for row 1, not in [-1, 1]": edited(
        "parity", 1, stump=STUMP | {"right": 3}
    ),
    "FAIL: round 1, stump | expected Stump(feature=0, threshold=2.5, left=1, right=-1) | actual  "
    " [1, 1, 1, 1, 1, 1, ...] | This is no best stump by error. It has error 0.4; the one shown"
    " has 0.3.": answered(LI_HANG | {"n_rounds": 1}, [[1] * 10]),
    "FAIL: round 1, predictions, row 1 | expected 1 | actual   -1 | An earlier row has the same"
    " features, so no hypothesis can tell the two apart.": answered(TWINS, [[1, -1]]),
    "FAIL: round 3, rounds | expected 2 | actual   3 | Too many.": vector("parity", n_rounds=2),
    "FAIL: scores | With 3 classes, each row needs a list of 3 scores.": vector(
        "three-classes", scores=[0] * 6
    ),
    "FAIL: scores, row 1 | Class -1 has more votes than 1, unlike [0, 0.5].": vector(
        "perfect", scores=[-1, 0.5, 1, 1]
    ),
    "FAIL: predictions, row 0 | expected -1 | actual   1 | That is not the vote of its own"
    " rounds.": vector("perfect", predictions=[1] * 4),
}


@pytest.mark.parametrize("message", MESSAGES, ids=range(len(MESSAGES)))
def test_the_whole_finding(message):
    finding, _, rest = check(MESSAGES[message]).partition("\nParts: ")
    assert (finding.replace("\n  ", " | "), "WRONG" in rest) == (message, True)


def test_a_report_escapes_control_characters_and_nothing_else():
    assert str(Report(False, "é\\ \x1b[2J\nb")) == "é\\ \\x1b[2J\nb"


def test_blame_falls_on_the_rows_that_differ_from_most():
    assert place(check(edited("weighted-error", 1, weights=[1, 1, 3, 3, 3])))[2:] == (
        0,
        approx(3),
        1,
    )


def test_a_pass_says_what_it_found_and_skipped():
    assert passes(bare(RECORDED["right-weka-parity"]), learner="entropy").splitlines() == [
        "PASS: 3 round(s) on 3 rows, as samme, at tolerance 1e-06",
        "  Conventions: alpha is twice the textbook's; best stumps by entropy",
        "  Not checked: final predictions (not given)",
    ]
    assert "Not checked" not in passes(vector("three-classes")) + passes(bare(vector("no-edge")))
    assert "the choice of hypotheses" in passes(vector("parity"), learner="any")
    assert "best stumps" not in passes(vector("no-edge"))


def test_a_failing_alpha_shows_the_error_and_the_weights_behind_it():
    report = check(edited("li-hang", 2, alpha=0.9))
    assert (
        "The error is 0.214286, from rows [3, 4, 5] of weights [0.07143, 0.07143, 0.07143]"
        in report
    )


def test_equal_and_unequal_agree():
    a, b, c = (check(edited("parity", 1, alpha=alpha)) for alpha in (5, 5, 6))
    assert (a == b, a != b, a == c, a != c, a == str(a), a != str(a)) == (
        True,
        False,
        False,
        True,
        True,
        False,
    )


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
