"""What one cell of a table holds: a number, a label, or nothing."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}


def as_number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None  # float() skips a _


def as_numbers(cells: Sequence[str], joined: str) -> list[float | None]:
    if len(joined) < 4 * len(cells):  # short cells repeat, and can share one float
        known = {cell: as_number(cell) for cell in set(cells)}
        return [known[cell] for cell in cells]
    with suppress(ValueError):  # the quick way, for plain numbers
        if "_" not in joined and math.isfinite(sum(values := list(map(float, cells)))):
            return list(values)
    return list(map(as_number, cells))


def is_word(cell: str) -> bool:
    return as_number(cell) is None and cell.lower() not in MISSING


def spelled(label: str) -> str:
    """One spelling for each accent and whole number: +1 and 1.0 are 1, but 007 and 3.10 stay."""
    if as_number(label) is None or re.search(r",\d{3}$|^[-+]?0\d", label):
        return unicodedata.normalize("NFC", label)
    label = label.replace(",", ".")
    is_whole = float(label).is_integer() and (exact := Decimal(label)) == int(exact)
    return str(int(exact)) if is_whole else label


def check_spelling(labels: list[str]) -> None:
    """Refuse two labels that may be one class typed in two ways."""
    seen: dict[Decimal | str, str] = {}
    for label in dict.fromkeys(labels):
        key: Decimal | str
        if as_number(label) is None or "," in label:
            letters = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
            key = "".join(char for char in letters if char.isprintable() and char != " ")
            fault = "differ only in case or typing"
        else:
            key, fault = Decimal(label), "are one number: spell them alike, or add a letter to each"
        if (twin := seen.setdefault(key, label)) != label:
            raise ValueError(f"the labels {twin!r} and {label!r} {fault}")
