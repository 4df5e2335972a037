"""A printed threshold parts the rows as its stump does."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adaboost_harness.cli.rounds import describe
from adaboost_ref import Stump, fit


@pytest.mark.parametrize(
    ("low", "high", "digits"),
    [
        (1700000000000001, 1700000000000002, "1700000000000001.5"),
        (0.1, 0.2, "0.15"),
        (1, 3, "2"),
        (1e20, 3e20, "2e+20"),
        (1, 1 + 2**-50, "1"),
    ],
)
def test_a_threshold_is_shown_with_the_digits_that_it_needs(low, high, digits):
    stump = Stump(0, (low + high) / 2, "a", "b")
    assert (
        describe(stump, ["x"], [[low], [high]], {"a": "a", "b": "b"})
        == f"a if x <= {digits} else b"
    )


@given(st.floats(-1e307, 1e307), st.integers(1, 20))
def test_a_threshold_as_shown_parts_the_rows_as_the_stump_does(low, floats_apart):
    rows = [[low], [low + floats_apart * math.ulp(low)]]
    shown = describe(fit(rows, [0, 1]).hypotheses[0], ["x"], rows, {}).split()[4]
    assert rows[0][0] <= float(shown) < rows[1][0]
