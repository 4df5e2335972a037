"""conform on a class with fit and predict, here or in a process of its own."""

import re

import pytest
import student_faults as student
from support import script

from adaboost_ref import conform

AdaBoost = student.build(name="AdaBoost")


class Quiet(AdaBoost):
    def fit(self, X, y):
        super().fit(X, y)


class RoundsLast(AdaBoost):
    def __init__(self, random_state=0, n_estimators=50):
        super().__init__(n_estimators)


def test_a_class_passes_though_its_fit_returns_nothing():
    report = conform(model=Quiet)
    assert report, repr(report)
    assert "one fault in" in report
    assert re.search(r"Skipped \d: set aside, with too many ties", report)


def test_a_fit_that_always_raises_earns_no_credit():
    report = conform(model=student.build((student.RESET, "raise ValueError"), name="AdaBoost"))
    assert (report.field, any(report.parts.values())) == ("answer", False)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: conform(AdaBoost), "conform(model=TheClass)"),
        (lambda: conform(model=AdaBoost(5)), "model is a AdaBoost object"),
        (lambda: conform(model=RoundsLast), "the rounds seem to be n_estimators"),
        (lambda: conform(model=lambda: AdaBoost()), "cannot be called as needed"),
        (lambda: conform(model=lambda n: n), "no attribute 'fit'"),
        (lambda: conform(model=Quiet, sample_weight=True), "sample_weight"),
        (lambda: conform(model=Quiet, learner="any"), "only discrete AdaBoost on exact stumps"),
        (lambda: conform(dict, model=Quiet), "needs either"),
    ],
)
def test_a_model_that_cannot_be_used_is_an_error_and_no_failure(use, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        use()


def graded(tmp_path, on_four_rows="pass", top="", name="AdaBoost", *flags):
    source = student.SOURCE.replace(
        student.RESET, f"{student.RESET}\n        if len(X) == 4:\n            {on_four_rows}"
    )
    (tmp_path / "helper.py").write_text("")
    (tmp_path / "mine.py").write_text(f"import helper, os, sys\n{top}\n{source}")
    return script("conform", "--model", f"{tmp_path / 'mine.py'}:{name}", *flags)


def test_what_the_code_prints_or_reads_does_no_harm(tmp_path):
    noise = "print('{\"rounds\": []}'); os.write(1, b'x'); sys.stdin.read()"
    result = graded(tmp_path, noise, noise + "\nif __name__ == '__main__': sys.exit(3)")
    assert (result.returncode, result.stdout[:4], result.stderr) == (0, "PASS", "")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("sys.exit(0)", "SystemExit"),
        ("1 / 0", "mine.py, line"),
        ("os._exit(7)", "status 7"),
        ("while True: pass", "took over 2 s"),
    ],
)
def test_a_crash_or_an_endless_loop_is_contained(tmp_path, fault, message):
    result = graded(tmp_path, fault, "", "AdaBoost", "--timeout", 2)
    assert (result.returncode, message in result.stdout, result.stderr) == (1, True, "")


@pytest.mark.parametrize(
    ("top", "name", "message"),
    [
        ("", "Boost", "name one of its classes: AdaBoost"),
        ("def (", "AdaBoost", "SyntaxError"),
        ("", "apply_stump", "cannot be called as needed"),
    ],
)
def test_a_wrong_file_or_name_gets_one_line(tmp_path, top, name, message):
    for result, said in [
        (graded(tmp_path, "pass", top, name), message),
        (script("conform", "--model", tmp_path / "none.py:A"), "No such file"),
        (script("conform", "--model", tmp_path / "mine.py"), "FILE.py:NAME"),
    ]:
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert said in result.stderr
