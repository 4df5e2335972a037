"""A grid of cells to features and labels."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import compress, repeat
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import Table

from .cells import MISSING, as_number, as_numbers, is_word, spelled
from .grids import Grid

_UNGROUP = "its mark may stand for thousands or for decimals: save the numbers without grouping"
_GROUPED = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_WHOLE = re.compile(r"\d{1,30}([.,]0)?")
_ID = re.compile(r"(?i:^(index|idx|row(names)?|no\.?|#)$|(^|[\W_])id$|^id[\W_])|[a-z](Id|ID)$")


class Sheet(NamedTuple):
    X: Table
    y: list[str]  # none, for rows to predict
    header: list[str] | None
    width: int
    features: list[int]  # their columns in the file
    label: int
    separator: str
    forms: list[set[str]]  # how each feature's numbers are written
    notes: list[str]

    @property
    def names(self) -> list[str]:
        """The features', then the label's."""
        return [_name(self.header, j) for j in [*self.features, self.label]]


def labelled_sheet(
    grid: Grid,
    *,
    label: str | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    train: Sheet | None = None,
    skip_missing: bool = False,
) -> Sheet:
    """A training table; or with `train`, a test table, which must have the same columns."""
    width = len(grid.columns)
    dropped, kept = ({j for each in flag for j in _find(each, grid)} for flag in (drop, keep))
    columns = [j for j in _filled_columns(grid) if j not in dropped]
    labels = columns[-1:] if label is None else _find(label, grid)
    features = [j for j in columns if j not in labels]
    if len(labels) != 1 or not features:
        raise ValueError("needs one label column and at least one feature column beside it")
    if train:
        _require_same_columns(train, grid, features + labels)
    else:
        _refuse_ids(grid, [j for j in features if j not in kept], is_alone=len(features) == 1)
    notes = [*grid.notes, *_left_out(grid, features + labels)]
    if skip_missing:
        grid = _without_missing(grid, features + labels, notes)
    X, forms = _read_features(grid, features, notes, train)
    _refuse_missing(grid, features + labels, "--skip-missing skips such rows")
    spelling = {cell: spelled(cell) for cell in set(grid.columns[labels[0]])}
    y = [spelling[cell] for cell in grid.columns[labels[0]]]
    return Sheet(X, y, grid.header, width, features, labels[0], grid.separator, forms, notes)


def unlabelled_sheet(grid: Grid, train: Sheet) -> Sheet:
    """The training features: by name if both files have names, or else by their places."""
    width, columns = len(grid.columns), _filled_columns(grid)
    if grid.hollow:
        why = "is it a row of missing values? Remove it, so that the labels stay in step"
        raise ValueError(f"line {grid.hollow[0]} has only empty cells: {why}")
    if train.header and grid.header and all(names := [train.header[j] for j in train.features]):
        folded = [name.casefold() for name in grid.header]
        for name in names:
            if (n := folded.count(name.casefold())) != 1 and grid.header.count(name) != 1:
                raise ValueError(
                    f"its columns differ: its header has {n} named {name!r}, and needs one"
                )
        features = [_find(name, grid)[0] for name in names]
    elif len(columns) == len(train.features):
        features = columns
    elif width == train.width - 1:
        features = [j - (j > train.label) for j in train.features]
    else:
        wanted = f"the training file's {len(train.features)} feature(s) and no label"
        raise ValueError(f"its columns differ: it has {len(columns)}, and needs {wanted}")
    notes = [*grid.notes, *_left_out(grid, features)]
    X, forms = _read_features(grid, features, notes, train)
    _refuse_missing(grid, features, "every row to predict needs every feature")
    return Sheet(X, [], grid.header, width, features, 0, grid.separator, forms, notes)


def _require_same_columns(train: Sheet, grid: Grid, used: list[int]) -> None:
    if len(used) != len(train.names):
        counts = f"{len(used) - 1} feature(s), the training file {len(train.features)}"
        raise ValueError(
            f"its columns differ: it has {counts}; a file with no labels is for --predict"
        )
    if train.header and grid.header:
        for ours, theirs in zip(train.names, (_name(grid.header, j) for j in used)):
            if ours.casefold() != theirs.casefold():
                raise ValueError(f"its columns differ: {theirs!r} where training has {ours!r}")


def _name(header: list[str] | None, j: int) -> str:
    name = header[j] if header else ""
    return name if is_word(name) else f"column {repr(name) if name else j + 1}"


def _flag(grid: Grid, columns: list[int]) -> str:
    """The columns as --drop takes them, and as a shell passes them on."""
    names = grid.header or []
    return ",".join(
        names[j]
        if names and re.fullmatch(r"[^\W\d][\w.]*", names[j]) and names.count(names[j]) == 1
        else str(j + 1)
        for j in columns
    )


def _column(grid: Grid, j: int) -> str:
    name = _name(grid.header, j)
    return name if name.startswith("column ") else f"column {name!r}"


def _place(grid: Grid, j: int, cell: str) -> str:
    return f"line {grid.numbers[grid.columns[j].index(cell)]}, {_column(grid, j)}"


def _left_out(grid: Grid, used: list[int]) -> list[str]:
    unused = sorted(set(range(len(grid.columns))) - set(used))
    return [f"left out {_name(grid.header, j)}" for j in unused]


def _filled_columns(grid: Grid) -> list[int]:
    """All but the empty ones, and the unnamed index that R and pandas write."""
    header = grid.header or [""] * len(grid.columns)
    return [
        j
        for j, name in enumerate(header)
        if (name or any(grid.columns[j]))
        and not (name.startswith("Unnamed: 0") or (j == 0 and not name and any(header)))
    ]


def _find(choice: str, grid: Grid) -> list[int]:
    """The column of that name or number, or each one of a list with commas."""
    header, width = grid.header or [], len(grid.columns)
    for spell in str, str.casefold:
        found = [j for j, name in enumerate(header) if name and spell(name) == spell(choice)]
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are named {choice!r}: give a number from 1")
        if found:
            return found
    if "," in choice:
        return [j for part in choice.split(",") for j in _find(part.strip(), grid)]
    if choice.isdecimal() and 1 <= int(choice) <= width:
        return [int(choice) - 1]
    named = f" or a name in {brief(header)}" if any(header) else ""
    raise ValueError(f"no column {choice!r}: give a number from 1 to {width}{named}")


def _refuse_ids(grid: Grid, features: list[int], is_alone: bool) -> None:
    """Whole numbers that mostly differ, and that are named as an id or that count the rows."""
    ids, rows = [], len(grid.numbers)
    room = rows * min(max(1.1, rows / 20), 4)  # in so narrow a range, measurements would repeat
    for j in features:
        if not all(
            _WHOLE.fullmatch(cell) or cell.lower() in MISSING for cell in grid.columns[j][:99]
        ):
            continue
        cells = set(grid.columns[j])
        if len(cells) < 0.8 * rows:
            continue
        values = [value for value in map(as_number, cells) if value is not None] or [0.0]
        counts = len(cells) == rows > 15 and max(values) - min(values) < room and not is_alone
        if counts or (grid.header and _ID.search(grid.header[j])):
            ids.append(j)
    if ids:
        which, flag = ", ".join(_column(grid, j) for j in ids), _flag(grid, ids)
        raise ValueError(
            f"{which}: an id tells nothing of new rows, and this looks like one."
            f" --drop {flag} leaves it out, and --keep {flag} trains on it"
        )


def _without_missing(grid: Grid, used: list[int], notes: list[str]) -> Grid:
    rows = zip(*(grid.columns[j] for j in used))
    whole = [MISSING.isdisjoint(map(str.lower, cells)) for cells in rows]
    if not any(whole):
        raise ValueError("every row has a missing value; --drop leaves a column out")
    notes.append(f"skipped {whole.count(False)} row(s) with a missing value")
    columns = [tuple(compress(column, whole)) for column in grid.columns]
    return grid._replace(columns=columns, numbers=list(compress(grid.numbers, whole)))


def _refuse_missing(grid: Grid, used: list[int], cure: str) -> None:
    for j in used:
        if not MISSING.isdisjoint(map(str.lower, grid.columns[j])):
            cell = next(cell for cell in grid.columns[j] if cell.lower() in MISSING)
            raise ValueError(f"{_place(grid, j, cell)}: missing value {cell!r}; {cure}")


def _read_features(
    grid: Grid, features: list[int], notes: list[str], train: Sheet | None
) -> tuple[Table, list[set[str]]]:
    """Missing values are left for later: skipping rows would not cure a column of text."""
    marks = {mark for j in features for mark in ".," if mark in "".join(grid.columns[j])}
    if marks == {","}:
        notes.append("read commas as decimal points")
    columns: list[list[Any]] = []
    text, forms = {}, []
    for j, before in zip(features, train.forms if train else repeat(set[str]())):
        cells = dict.fromkeys(grid.columns[j])  # equal cells will share one float
        values = dict(zip(cells, as_numbers(cells)))
        if words := [cell for cell, value in values.items() if value is None and is_word(cell)]:
            text[j] = words[0]
        elif not text:
            forms.append(_forms(grid, j, values, marks, before))
            _refuse_merged(grid, j, values)
            columns.append([values[cell] for cell in grid.columns[j]])
    for j, cell in text.items():
        also = "".join(
            f", and so is {brief(text[k])} in {_column(grid, k)}" for k in list(text)[1:9]
        )
        cure = (
            f"--label names the label column, and --drop {_flag(grid, list(text))} leaves text out"
        )
        raise ValueError(f"{_place(grid, j, cell)}: {brief(cell)} is no number{also}; {cure}")
    return list(map(list, zip(*columns))), forms


def _forms(
    grid: Grid, j: int, cells: Collection[str], marks: set[str], before: set[str]
) -> set[str]:
    """Beside 950, 1,200 may be larger or smaller, unless some decimal in its column shows which.

    That holds across files too: `before` is from the training file.
    """
    mark, text = "," if "," in marks else ".", "".join(cells)
    if len(marks) == 2 and mark in text:
        cell = next(cell for cell in cells if mark in cell)
        raise ValueError(f"{_place(grid, j, cell)}: {brief(cell)} is no number; {_UNGROUP}")
    forms = {"whole"} if text.count(".") + text.count(",") < len(cells) else set()
    if mark in text:
        may_group = mark == "," or grid.separator == ";"
        is_grouped = may_group and all(_GROUPED.fullmatch(cell) for cell in cells if mark in cell)
        forms.add("grouped" if is_grouped else "decimal")
    if forms | before == {"whole", "grouped"}:
        cell = next((cell for cell in cells if mark in cell), next(iter(cells)))
        beside = "" if len(forms) == 2 else " beside the training file's numbers"
        raise ValueError(f"{_place(grid, j, cell)}: {cell!r} is unclear{beside}; {_UNGROUP}")
    return forms


def _refuse_merged(grid: Grid, j: int, values: dict[str, float | None]) -> None:
    seen: dict[float | None, str] = {}
    for cell in [cell for cell in values if len(cell) > 15 and cell.lstrip("+-").isdecimal()]:
        if Decimal(twin := seen.setdefault(values[cell], cell)) != Decimal(cell):
            why = f"a float cannot tell {cell} from {twin}; subtract a constant from the column"
            raise ValueError(f"{_place(grid, j, cell)}: {why}")
