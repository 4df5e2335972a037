"""Choose a grid's features and labels."""

import re
from itertools import compress
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import Table, places_by_name

from .cells import MISSING, as_feature, as_number, check_spelling, is_word, spelled
from .grids import Grid
from .numbers import read_numbers

_WHOLE = re.compile(r"\d{1,30}([.,]0)?")
_ID = re.compile(r"(?i:^(index|idx|row(names)?|no\.?|#)$|(^|[\W_])id$|^id[\W_])|[a-z](Id|ID)$")


class Sheet(NamedTuple):
    X: Table
    y: list[Any]  # classes as text, or real numbers
    typed: dict[str, str]  # each class as the file first spells it
    used: list[int]  # the features' columns, then the label's
    forms: list[set[str]]  # how the numbers of each are written
    filled: list[int]  # those columns and any that were dropped
    header: list[str]
    names: list[str]  # the features', then the label's


def chosen_columns(grid: Grid, label: str | None, drop: list[str], keep: list[str]) -> list[int]:
    """A training table's features, then its label."""
    dropped, kept = ({j for each in flag for j in grid.find(each)} for flag in (drop, keep))
    columns = [j for j in grid.filled() if j not in dropped]
    labels = columns[-1:] if label is None else grid.find(label)
    features = [j for j in columns if j not in labels]
    if len(labels) != 1 or not features:
        raise ValueError("needs one label column and at least one feature column beside it")
    if ids := [j for j in features if j not in kept and _is_id(grid, j, len(features) == 1)]:
        which, flag = ", ".join(map(grid.column, ids)), ",".join(map(grid.choice, ids))
        how = f"--drop {flag} leaves it out, and --keep {flag} trains on it"
        raise ValueError(f"{which}: an id tells nothing of new rows, and this may be one; {how}")
    # One stray word among numbers is no reason to drop a column.
    text = [j for j in features if all(as_feature(cell) is None for cell in grid.columns[j])]
    if words := {j: word for j in text if (word := next(filter(is_word, grid.columns[j]), ""))}:
        (j, word), *others = words.items()
        also = "".join(f", and so is {brief(cell)} in {grid.column(k)}" for k, cell in others[:8])
        how = f"--label names the label column, and --drop {','.join(map(grid.choice, words))}"
        grid.refuse(j, word, f"{brief(word)} is no number{also}; {how} leaves text out")
    return features + labels


def matched_columns(grid: Grid, train: Sheet, has_labels: bool) -> list[int]:
    """The training table's columns in another: by name if both have names, or else by place."""
    header, filled = train.header, grid.filled()
    wanted = train.used if has_labels else train.used[:-1]
    if any(header) and header == grid.header:  # even if a name is repeated
        return wanted
    if any(header) and any(grid.header):
        given = [grid.header[j] for j in filled]
        return [filled[k] for k in places_by_name([header[j] for j in wanted], given, "its header")]
    whole = [j for j in range(len(header)) if has_labels or j != train.used[-1]]
    every = filled if any(grid.header) else list(range(len(grid.header)))
    # Without its dropped columns, a test file could not be told from one that has no labels.
    bare = sorted({*wanted, *train.filled} if has_labels else wanted)
    for ours, theirs in (whole, every), (bare, filled):
        if len(ours) == len(theirs):
            return [theirs[ours.index(j)] for j in wanted]
    label = "its label; a file with no labels is for --predict" if has_labels else "no label"
    needs = f"{len(bare)}: the training file's feature(s) and {label}"
    raise ValueError(f"its columns differ: it has {len(filled)}, and needs {needs}")


def labelled_sheet(
    grid: Grid, used: list[int], train: Sheet | None, skip_missing: bool, is_real: bool = False
) -> Sheet:
    """The last of the columns holds classes, or with `is_real`, numbers like the features'."""
    cure = "--skip-missing skips such rows"
    grid = _without_missing(grid, used) if skip_missing else grid
    X, forms = read_numbers(grid, used if is_real else used[:-1], train and train.forms, cure)
    grid.refuse_missing(used[-1], cure)
    cells = grid.columns[used[-1]]
    classes = {} if is_real else {cell: spelled(cell) for cell in dict.fromkeys(cells)}
    check_spelling([*(train.typed if train else []), *classes.values()])
    y: list[Any] = [row.pop() for row in X] if is_real else [classes[cell] for cell in cells]
    typed = {label: cell for cell, label in reversed(classes.items())}
    return Sheet(X, y, typed, used, forms, grid.filled(), grid.header, list(map(grid.name, used)))


def rows_to_predict(grid: Grid, used: list[int], train: Sheet) -> Table:
    if grid.gaps:
        why = "is it a row of missing values? Remove it, so that the labels stay in step"
        raise ValueError(f"line {grid.gaps[0]} has only empty cells: {why}")
    return read_numbers(grid, used, train.forms, "every row to predict needs every feature")[0]


def _is_id(grid: Grid, j: int, is_alone: bool) -> bool:
    """Whole numbers that mostly differ, and that are named as an id or that count the rows."""
    top, rows = grid.columns[j][:99], len(grid.lines)
    is_whole = all(_WHOLE.fullmatch(cell) or cell.lower() in MISSING for cell in top)
    if not is_whole or len(cells := set(grid.columns[j])) < 0.8 * rows:
        return False
    values = [value for value in map(as_number, cells) if value is not None] or [0.0]
    room = rows * min(max(1.1, rows / 20), 4)  # in so narrow a range, measurements would repeat
    counts = len(cells) == rows > 15 and max(values) - min(values) < room and not is_alone
    return counts or bool(_ID.search(grid.header[j]))


def _without_missing(grid: Grid, used: list[int]) -> Grid:
    rows = zip(*(grid.columns[j] for j in used))
    whole = [grid.missing.isdisjoint(map(str.lower, cells)) for cells in rows]
    if not any(whole):
        raise ValueError("every row has a missing value; --drop leaves a column out")
    grid.notes.append(f"skipped {whole.count(False)} row(s) with a missing value")
    columns = [tuple(compress(column, whole)) for column in grid.columns]
    return grid._replace(columns=columns, lines=list(compress(grid.lines, whole)))
