"""conform catches faulty implementations and passes correct ones."""

import mutants
import pytest
import student_faults as student
from support import OPTIONS, call

from adaboost_ref import conform, fit, trace


@pytest.mark.parametrize("name", mutants.FAULTY)
def test_a_faulty_oracle_fails_at_its_field(name):
    field, changes, *options = mutants.FAULTY[name]
    assert conform(mutants.build(changes), **dict.fromkeys(options, True)).field == field


@pytest.mark.parametrize("name", student.FAULTS)
def test_a_faulty_student_fails_at_its_field(name):
    old, new, *options = student.FAULTS[name]
    report = conform(student.build((old, new)), **dict.fromkeys(options, True))
    assert report.field in student.FIELDS[name], repr(report)


def least(answer):
    """The same implementation, through an adapter that reports no stumps, weights or scores."""

    def adapter(case):
        full = answer(case)
        rounds = [{key: r[key] for key in ("predictions", "alpha")} for r in full["rounds"]]
        return {key: full[key] for key in ("predictions", "new_predictions")} | {"rounds": rounds}

    return adapter


CENTRED = "[[v - sum(c) / len(c) for v, c in zip(r, zip(*X))] for r in X]"
HIDDEN = {
    "weights floored at 1e-9": (student.NORMALISE, "w = [max(wi / z, 1e-9) for wi in w]"),
    "predict uses 256 stumps": (student.VOTERS, "for stump, alpha in self.rounds[:256]:"),
    "predict uses 500 stumps": (student.VOTERS, "for stump, alpha in self.rounds[:500]:"),
    "weights reset every 100 rounds": (
        student.SUM,
        "w = w if len(self.rounds) % 100 else [1] * len(w); z = sum(w)",
    ),
    "X centred in place": (
        student.RESET,
        f"self.rounds = []; [r.__setitem__(slice(None), c) for r, c in zip(X, {CENTRED})]",
    ),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_a_fault_shows_in_the_least_that_an_adapter_gives(name):
    assert conform(least(student.build(HIDDEN[name]))).field in (
        "alpha",
        "stump",
        "predictions",
        "new_predictions",
    )


def centred(X):
    means = [sum(column) / len(column) for column in zip(*X)]
    return [[x - mean for x, mean in zip(row, means)] for row in X]


@pytest.mark.parametrize(
    "predict",
    [
        lambda model, case: model.predict(case["X_new"][: len(case["X"])]),
        lambda model, case: model.predict(sorted(case["X_new"])),
        lambda model, case: model.first(0).predict(case["X_new"]),
        lambda model, case: model.predict(centred(case["X_new"])),
    ],
    ids=["cut to the training length", "sorted", "emptied by the first call", "centred alone"],
)
def test_a_predict_that_is_wrong_only_on_another_batch(predict):
    def answer(case):
        return call(trace, case) | {"new_predictions": predict(call(fit, case), case)}

    assert conform(least(answer)).field == "new_predictions"


@pytest.mark.parametrize("name", mutants.CORRECT)
def test_a_correct_oracle_passes(name):
    assert conform(mutants.build(mutants.CORRECT[name]))


def test_what_the_faults_come_from_passes_every_option():
    for answer in mutants.build([]), student.build():
        report = conform(answer, **dict.fromkeys(OPTIONS, True))
        assert report, str(report)


def test_a_search_with_no_constant_stump_passes_only_by_default():
    answer = mutants.build(mutants.CORRECT["no constant stump"])
    assert "by error with no constant stump" in str(conform(answer))
    assert conform(answer, learner="error").field == "stump"


def test_float32_throughout_passes():
    rounding = """
import struct
from functools import reduce
def f(x): return struct.unpack("f", struct.pack("f", x))[0]
def sum(xs): return reduce(lambda a, b: f(a + b), xs, 0.0)
Stump ="""
    answer = student.build(
        ("Stump =", rounding),
        (student.FIRST, "w = [f(1 / mass) for i in present]"),
        (student.RUNNING, "below[y[i]] = f(below[y[i]] + w[i])"),
        (student.STOP, "error >= 0.5 - 1e-7"),
        (student.ODDS, "f(f(1 - error) / error)"),
        (student.SHRINK, "alpha = f(alpha)"),
        (student.FACTORS, "up, down = f(math.exp(alpha)), f(math.exp(-alpha))"),
        (student.NORMALISE, "w = [f(f(wi) / z) for wi in w]"),
        (student.ADD, "= f(tally[self.classes.index(apply_stump(stump, row))] + alpha)"),
    )
    report = conform(answer)
    assert report, str(report)
    assert "float32" in str(report)
    assert not conform(answer, tolerance=1e-6)


def test_a_stop_within_1e_6_of_a_half_as_in_weka_passes_at_a_wider_tolerance():
    answer = student.build((student.STOP, "error >= 0.5 - 1e-6"))
    assert conform(answer, tolerance=1e-5)
