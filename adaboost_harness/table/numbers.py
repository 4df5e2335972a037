"""A grid's columns as numbers, or a refusal that names the cell that is none."""

import math
import re
from contextlib import suppress
from decimal import Decimal
from itertools import repeat
from reprlib import repr as brief

from adaboost_ref import Table

from .cells import as_feature
from .grids import Grid

_UNGROUP = "its mark may stand for thousands or for decimals: save the numbers without grouping"
_GROUPED = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def read_numbers(
    grid: Grid, used: list[int], before: list[set[str]] | None, cure: str
) -> tuple[Table, list[set[str]]]:
    """The rows, and the forms of each column's numbers; `before` has the training file's."""
    columns = [_numbers(grid, j, cure) for j in used]
    texts = ("".join(grid.columns[j]) for j in used)
    marks = {mark for text in texts for mark in ".," if mark in text}
    if marks == {","}:
        grid.notes.append("read commas as decimal points")
    forms = [_forms(grid, j, "." in marks, old) for j, old in zip(used, before or repeat(set()))]
    return list(map(list, zip(*columns))), forms


def _numbers(grid: Grid, j: int, cure: str) -> list[float]:
    cells, text = grid.columns[j], " ".join(grid.columns[j])
    if len(text) >= 4 * len(cells) and "_" not in text:  # short cells had better share their floats
        with suppress(ValueError):  # the quick way, for plain numbers
            plain = (cell.replace(",", ".") for cell in cells) if "," in text else cells
            if math.hypot(*(values := list(map(float, plain)))) < 2**53:  # so all are finite, too
                return values
    known: dict[str, float] = {}
    wholes: dict[float, str] = {}
    for cell in dict.fromkeys(cells):
        if (value := as_feature(cell)) is None:
            grid.refuse_missing(j, cure)
            grid.refuse(j, cell, f"{brief(cell)} is no number")
        is_huge = abs(value) >= 2**53 and cell.lstrip("+-").isdecimal()
        if is_huge and Decimal(twin := wholes.setdefault(value, cell)) != Decimal(cell):
            how = "subtract a constant from the column"
            grid.refuse(j, cell, f"a float cannot tell {cell} from {twin}; {how}")
        known[cell] = value
    return [known[cell] for cell in cells]


def _forms(grid: Grid, j: int, has_points: bool, before: set[str]) -> set[str]:
    """Beside 950, 1,200 may be larger or smaller, unless some decimal in its column shows which."""
    cells, text = grid.columns[j], " ".join(grid.columns[j])
    mark = "," if "," in text else "."
    example = next((cell for cell in cells if mark in cell), cells[0])
    if mark == "," and has_points:
        grid.refuse(j, example, f"{brief(example)} is no number; {_UNGROUP}")
    forms = {"whole"} if text.count(mark) < len(cells) else set()
    if mark in text:
        may_group = mark == "," or grid.separator == ";"
        is_grouped = may_group and all(_GROUPED.fullmatch(cell) for cell in cells if mark in cell)
        forms.add("grouped" if is_grouped else "decimal")
    if forms | before == {"whole", "grouped"}:
        beside = "" if len(forms) == 2 else " beside the training file's numbers"
        grid.refuse(j, example, f"{example!r} is unclear{beside}; {_UNGROUP}")
    return forms
