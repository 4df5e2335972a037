"""How far a number may be off."""

import math
import re
import struct

import mutants
import pytest
import student_faults as student
from pytest import approx
from runs import (
    RECORDED,
    bare,
    edited,
    failure,
    passes,
    vector,
)
from support import spheres

from adaboost_ref import check, conform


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
    passes(run, **check(run).options)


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

    assert re.search("tolerance 0.0001\n.*float32", passes(off_by(3e-5)))
    assert failure(off_by(3e-5), tolerance=1e-6) == (1, "alpha")
    assert failure(off_by(3e-4)) == (1, "alpha")
    mixed = off_by(3e-5)
    mixed["rounds"][0]["error"] = 1 / 3
    assert failure(mixed) == (1, "alpha")
    printed = off_by(3e-5)
    for played in printed["rounds"]:
        played["alpha"] = float(f"{played['alpha']:.9g}")
    assert "float32" in passes(printed)
    printed["rounds"][2]["alpha"] = math.nan
    assert failure(printed) == (3, "alpha")
    assert "float32" not in passes(edited("perfect", 1, alpha=1.0))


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

    passes(with_alpha(9e-9, scores=[-2] * 4))
    assert failure(with_alpha(9e-9, scores=["Infinity"] * 4)) == (None, "scores")
    assert failure(with_alpha(0, scores=[-2] * 4)) == (None, "scores")
    assert failure(with_alpha(3e-8)) == (1, "alpha")
    assert failure(with_alpha(9e-9, learning_rate=0.1)) == (1, "alpha")
    passes(edited("perfect", 1, error=1e-10))
    assert failure(edited("perfect", 1, error=1e-7)) == (1, "error")
    assert failure(edited("tiny-weight", 1, error=0)) == (1, "error")
    passes(edited("tiny-weight", 1, weights=[1, 1, 1e-14]))
    assert failure(edited("tiny-weight", 1, weights=[1, 1, 1e-13])) == (1, "weights")


def test_float32_weights_behind_an_alpha_in_doubles_pass():
    rounded = "import struct\ndef f(x): return struct.unpack('f', struct.pack('f', x))[0]\nStump ="
    first, later = "w = [f(1 / mass) for i in present]", "w = [f(wi / z) for wi in w]"
    answer = student.build(
        ("Stump =", rounded),
        (student.FIRST, first),
        (student.NORMALISE, later),
        (student.STOP, "error >= 0.5 - 1e-7"),
    )
    report = conform(answer)
    assert report, repr(report)


def test_a_fault_that_starts_late_is_not_called_rounding():
    X, y = spheres(40, seed=1)
    case = {"X": X, "y": y, "n_rounds": 12}
    late = (mutants.ALPHA, mutants.ALPHA + " * Decimal(1 + (t > 8) / 10**5)")
    report = check(bare(case | mutants.build([late])(case)))
    assert (report.round, report.options, "tolerance" in report) == (10, {}, False)
