"""Columns count by name where both sides have names."""

import pytest

from adaboost_ref import places_by_name


@pytest.mark.parametrize(
    ("wanted", "given", "places"),
    [
        ("ab", "ba", [1, 0]),
        ("aab", "aab", [0, 1, 2]),
        ("ab", "xbxa", [3, 1]),
        ("ab", "BA", [1, 0]),
        ("a", "Aa", [1]),
        ("aA", "Aa", [1, 0]),
    ],
)
def test_places_by_name(wanted, given, places):
    assert places_by_name(list(wanted), tuple(given), "new") == places


@pytest.mark.parametrize(
    ("wanted", "given", "message"),
    [
        (["a", "b"], ["a", "c"], "new has no column 'b'"),
        (["a", "A"], ["a", "c"], "new has no column 'A'"),
        (["a", "b"], ["b", "a", "b"], "'b' names several columns"),
        (["a", "a", "b"], ["b", "a"], "'a' names several columns"),
        (["ab"], ["Ab", "AB"], "'ab' names several columns"),
        (["Ab", "AB"], ["ab"], "new has no column 'Ab'"),
    ],
)
def test_a_missing_or_repeated_name_is_refused(wanted, given, message):
    with pytest.raises(ValueError, match=message):
        places_by_name(wanted, given, "new")
