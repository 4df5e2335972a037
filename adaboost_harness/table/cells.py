"""What one cell of a table holds: a number, a label, or nothing."""

import math
import re
import unicodedata
from decimal import Decimal

_FAILED_FORMULAS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING = {"", "?", "na", "n/a", "nan", "null", *_FAILED_FORMULAS}
TRUTHS = {"false": 0.0, "true": 1.0}


def as_number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None  # float() skips a _


def as_feature(cell: str) -> float | None:
    return TRUTHS.get(cell.lower(), as_number(cell))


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
        if as_number(label) is None or "," in label:
            letters = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
            key: Decimal | str = "".join(filter(str.isprintable, letters)).replace(" ", "")
            fault = "differ only in case or typing"
        else:
            key, fault = Decimal(label), "are one number: spell them alike, or add a letter to each"
        if (twin := seen.setdefault(key, label)) != label:
            raise ValueError(f"the labels {twin!r} and {label!r} {fault}")
