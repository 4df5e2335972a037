"""The golden vectors, and the figures that books and papers print for them."""

from math import log

import make_golden
import pytest
from pytest import approx
from support import (
    PARITY,
    ROOT,
    VECTORS,
    about,
    assert_same_answer,
    call,
    in_process,
    playing,
    script,
)

from adaboost_ref import check, fit, trace


def test_the_vectors_are_not_stale():
    paths = [path for path in ROOT.glob("golden/**/*.*") if path.name != "README.md"]
    on_disk = {path.relative_to(ROOT / "golden").as_posix(): path.read_text() for path in paths}
    assert on_disk == make_golden.files(), "run `make golden`"


@pytest.mark.parametrize("name", make_golden.VECTORS)
def test_the_reference_reproduces_the_vector(name):
    vector = VECTORS[name]

    def learner():
        if about(vector, "Learner") != "any":
            return about(vector, "Learner")
        return playing(vector["X"], [played["predictions"] for played in vector["rounds"]])

    assert_same_answer(call(trace, vector, learner=learner()), vector)
    assert call(fit, vector, learner=learner()).stop == about(vector, "Stop")
    assert check(vector, learner=about(vector, "Learner"), tolerance=1e-12)


def test_parity_has_the_documented_figures():
    model = fit(*PARITY, 3)
    assert model.alphas == approx([0.3466, 0.5493, 0.8047], abs=5e-5)
    assert model.scores(PARITY[0]) == approx([0.6020, -0.0912, 1.0074], abs=1e-4)
    assert model.alphas == approx([log(2) / 2, log(3) / 2, log(5) / 2], abs=1e-12)
    closed_forms = [log(10 / 3) / 2, -log(6 / 5) / 2, log(15 / 2) / 2]
    assert model.scores(PARITY[0]) == approx(closed_forms, abs=1e-12)


@pytest.mark.parametrize("run", [script, in_process], ids=["script", "notebook"])
def test_the_worked_example(run):
    result = run()
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == (ROOT / "golden/parity.txt").read_text()


@pytest.mark.parametrize(
    ("name", "errors"),
    [
        ("parity-cycle", [1 / 3, 1 / 4, 1 / 6, 1 / 5, 3 / 16, 5 / 26]),
        ("li-hang", [3 / 10, 3 / 14, 2 / 11]),
        ("freund-schapire", [3 / 10, 3 / 14, 3 / 22]),
        ("harrington", [1 / 5, 1 / 8, 1 / 7]),
        ("three-classes", [1 / 3, 1 / 6, 1 / 15]),
        ("weighted-error", [1 / 5, 1 / 8, 3 / 14]),
        ("criterion-error", [1 / 5]),
        ("criterion-gini", [3 / 10]),
        ("five-classes", [3 / 5]),
        ("tiny-weight", [5e-21]),
    ],
)
def test_known_errors(name, errors):
    model = call(fit, VECTORS[name], learner=about(VECTORS[name], "Learner"))
    assert model.errors[: len(errors)] == approx(errors, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("name", "alphas", "within"),
    [
        ("li-hang", [0.4236, 0.6496, 0.7520], 5e-5),
        ("freund-schapire", [0.42, 0.65, 0.92], 5e-3),
        ("three-classes", [log(4) / 2, log(10) / 2, log(28) / 2], 1e-14),
        ("five-classes", [log(8 / 3) / 2], 1e-14),
        ("learning-rate", [log(4) / 4], 1e-14),
        ("weighted-error", [log(2)], 1e-14),
        ("zero-weight-class", [log(2)], 1e-14),
        ("tiny-weight", [23.37], 5e-3),
    ],
)
def test_known_alphas(name, alphas, within):
    assert call(fit, VECTORS[name]).alphas[: len(alphas)] == approx(alphas, abs=within)


def test_known_stumps_and_weights():
    li_hang = call(fit, VECTORS["li-hang"])
    assert [stump.threshold for stump in li_hang.hypotheses] == [2.5, 8.5, 5.5]
    last = call(fit, VECTORS["harrington"]).hypotheses[2]
    assert last.left == last.right
    third = call(trace, VECTORS["weighted-error"])["rounds"][2]
    assert third["weights"] == approx([1 / 14, 1 / 14, 1 / 2, 2 / 7, 1 / 14], rel=1e-14)
