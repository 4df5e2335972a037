"""Choose a grid's features and labels."""

import re
from collections.abc import Sequence
from itertools import compress
from reprlib import repr as brief
from typing import NamedTuple

from adaboost_ref import Table

from .cells import MISSING, as_number, spelled
from .columns import column_flag, column_name, column_words, read_features, refuse_missing
from .grids import Grid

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
        return [column_name(self.header, j) for j in [*self.features, self.label]]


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
    cure = "--skip-missing skips such rows"
    X, forms = read_features(grid, features, notes, train.forms if train else [], cure)
    refuse_missing(grid, labels[0], cure)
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
    X, forms = read_features(
        grid, features, notes, train.forms, "every row to predict needs every feature"
    )
    return Sheet(X, [], grid.header, width, features, 0, grid.separator, forms, notes)


def _require_same_columns(train: Sheet, grid: Grid, used: list[int]) -> None:
    if len(used) != len(train.names):
        counts = f"{len(used) - 1} feature(s), the training file {len(train.features)}"
        raise ValueError(
            f"its columns differ: it has {counts}; a file with no labels is for --predict"
        )
    if train.header and grid.header:
        for ours, theirs in zip(train.names, (column_name(grid.header, j) for j in used)):
            if ours.casefold() != theirs.casefold():
                raise ValueError(f"its columns differ: {theirs!r} where training has {ours!r}")


def _left_out(grid: Grid, used: list[int]) -> list[str]:
    unused = sorted(set(range(len(grid.columns))) - set(used))
    return [f"left out {column_name(grid.header, j)}" for j in unused]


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
        which, flag = ", ".join(column_words(grid, j) for j in ids), column_flag(grid, ids)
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
