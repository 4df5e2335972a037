"""Implementations that were written from the docs alone pass, and their slips get true causes."""

import re

import pytest
from course_slips import SLIPS
from mutating import TESTS, mutant, source_of

from adaboost_ref import conform

PORTS = sorted(path.stem for path in TESTS.glob("subjects/ports/*.py"))
HALF, DOUBLED, FLIPPED = (
    f"a {k} in the weight update" for k in ("half step", "doubled step", "flipped sign")
)
UPSIDE_DOWN = "ln(e/(1 - e)) in place"
CAUSES = [  # for each slip in turn, worked out from its text; None where no known fault is the same
    *[DOUBLED, UPSIDE_DOWN, "log base 10", "log base 2", "ln((1 - e)^(1/e))", "ln(1/e)"],
    *["an epsilon of 0.01", "an unweighted error", "divided by the rows again", FLIPPED],
    *["never normalised", "w = exp", "w += exp", HALF, "alpha left out", "y left out"],
    *["the error in place of alpha", "divided by the number of rows", None, "alpha is ignored"],
    *["only the last round", None, "compared with 0.5", "number from 0", "last round is missing"],
    *["a missing ln(K - 1)", "ln K in place", "a half on the first term", "subtracted", FLIPPED],
    *[DOUBLED, "exp(1) on each mistake", "alpha is ignored", "number from 0", "rate of 2"],
    *["a flipped sign in alpha", None, FLIPPED, None, "by the signs", "compared with 0.5"],
    *["e/(1 - e) in place", "an unweighted error", UPSIDE_DOWN, FLIPPED, "beta times 1 - loss"],
    *["never normalised", "the weighted mean", "not sorted", None],
]


def verdict(name, *changes):
    port = mutant(source_of(f"subjects/ports/{name}.py"), *changes)
    return conform(port["answer"], **port["OPTIONS"])


@pytest.mark.parametrize("name", PORTS)
def test_a_port_passes(name):
    assert verdict(name)


@pytest.mark.parametrize("name", PORTS)
def test_with_no_flags_a_port_passes_or_is_told_the_ones_that_it_needs(name):
    answer = mutant(source_of(f"subjects/ports/{name}.py"))["answer"]
    report = conform(answer)
    assert report or (report.options and conform(answer, **report.options)), repr(report)


@pytest.mark.parametrize(
    ("slip", "cause"), [*zip(SLIPS, CAUSES, strict=True)], ids=range(len(SLIPS))
)
def test_a_slip_fails_one_part_and_gets_its_cause(slip, cause):
    name, part, _, old, new = slip
    report = verdict(name, (old, new))
    part = "update" if cause == DOUBLED else part  # twice α is right, if the update halves it
    assert [each for each, ok in report.parts.items() if ok is False] == [part], repr(report)
    named = re.findall("Likely cause: (.*)", report)
    assert [cause in each for each in named] == [True] if cause else not named, repr(report)
