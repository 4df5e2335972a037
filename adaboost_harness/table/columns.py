"""Read a grid's columns as numbers, and name the place of a cell that is none."""

import re
from decimal import Decimal
from itertools import zip_longest
from reprlib import repr as brief
from typing import Any

from adaboost_ref import Table

from .cells import MISSING, as_numbers, is_word
from .grids import Grid

_UNGROUP = "its mark may stand for thousands or for decimals: save the numbers without grouping"
_GROUPED = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def read_features(
    grid: Grid, features: list[int], notes: list[str], before: list[set[str]], cure: str
) -> tuple[Table, list[set[str]]]:
    """The rows, and the forms of each feature's numbers; `before` has the training file's.

    Text is refused before a missing value is, with its `cure`: skipping rows would not cure text.
    """
    texts = {j: " ".join(grid.columns[j]) for j in features}
    columns: dict[int, list[Any]] = {j: as_numbers(grid.columns[j], texts[j]) for j in features}
    unread = [j for j in features if None in columns[j]]
    words = {j: word for j in unread if (word := next(filter(is_word, grid.columns[j]), ""))}
    for j, word in words.items():
        also = "".join(
            f", and so is {brief(words[k])} in {column_words(grid, k)}" for k in list(words)[1:9]
        )
        flag = column_flag(grid, list(words))
        how = f"--label names the label column, and --drop {flag} leaves text out"
        raise ValueError(f"{_place(grid, j, word)}: {brief(word)} is no number{also}; {how}")
    for j in unread:
        refuse_missing(grid, j, cure)
    marks = {mark for text in texts.values() for mark in ".," if mark in text}
    if marks == {","}:
        notes.append("read commas as decimal points")
    forms = []
    for j, known in zip_longest(features, before):
        forms.append(_forms(grid, j, texts[j], marks, known or set()))
        if max(map(abs, columns[j])) >= 2**53:
            _refuse_merged(grid, j, columns[j])
    return list(map(list, zip(*columns.values()))), forms


def refuse_missing(grid: Grid, j: int, cure: str) -> None:
    for cell in dict.fromkeys(grid.columns[j]):
        if cell.lower() in MISSING:
            raise ValueError(f"{_place(grid, j, cell)}: missing value {cell!r}; {cure}")


def _forms(grid: Grid, j: int, text: str, marks: set[str], before: set[str]) -> set[str]:
    """Beside 950, 1,200 may be larger or smaller, unless some decimal in its column shows which."""
    mark, cells = "," if "," in marks else ".", grid.columns[j]
    example = next((cell for cell in cells if mark in cell), cells[0])
    if len(marks) == 2 and mark in text:
        raise ValueError(f"{_place(grid, j, example)}: {brief(example)} is no number; {_UNGROUP}")
    forms = {"whole"} if text.count(".") + text.count(",") < len(cells) else set()
    if mark in text:
        may_group = mark == "," or grid.separator == ";"
        is_grouped = may_group and all(_GROUPED.fullmatch(cell) for cell in cells if mark in cell)
        forms.add("grouped" if is_grouped else "decimal")
    if forms | before == {"whole", "grouped"}:
        beside = "" if len(forms) == 2 else " beside the training file's numbers"
        raise ValueError(f"{_place(grid, j, example)}: {example!r} is unclear{beside}; {_UNGROUP}")
    return forms


def _refuse_merged(grid: Grid, j: int, values: list[float]) -> None:
    seen: dict[float, str] = {}
    for cell, value in zip(grid.columns[j], values):
        is_whole = cell.lstrip("+-").isdecimal()
        if is_whole and Decimal(twin := seen.setdefault(value, cell)) != Decimal(cell):
            why = f"a float cannot tell {cell} from {twin}; subtract a constant from the column"
            raise ValueError(f"{_place(grid, j, cell)}: {why}")


def column_name(header: list[str] | None, j: int) -> str:
    name = header[j] if header else ""
    return name if is_word(name) else f"column {repr(name) if name else j + 1}"


def column_flag(grid: Grid, columns: list[int]) -> str:
    """The columns as --drop takes them, and as a shell passes them on."""
    names = grid.header or []
    return ",".join(
        names[j]
        if names and re.fullmatch(r"[^\W\d][\w.]*", names[j]) and names.count(names[j]) == 1
        else str(j + 1)
        for j in columns
    )


def column_words(grid: Grid, j: int) -> str:
    name = column_name(grid.header, j)
    return name if name.startswith("column ") else f"column {name!r}"


def _place(grid: Grid, j: int, cell: str) -> str:
    return f"line {grid.numbers[grid.columns[j].index(cell)]}, {column_words(grid, j)}"
