"""Text to table."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import islice
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import Table

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_UNGROUP = "its mark may stand for thousands or for decimals: save the numbers without grouping"
_MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}

_Line = tuple[int, list[str]]  # a line's number and its cells


class Sheet(NamedTuple):
    """A table from a file."""

    X: Table
    y: list[str]  # numbers are in one spelling: 1.0 is "1"
    names: list[str]  # the features', then the label's
    has_header: bool
    notes: list[str]  # whatever was left out


def read_sheet(text: str, *, separator: str | None = None, **choices: Any) -> Sheet:
    raw = io.StringIO(text, newline=None).readlines()
    marks = "".join(SEPARATORS.values()).strip(" ")  # spaces are the last resort
    filled = (line.strip() for line in reversed(raw) if line.strip(marks + " \n"))
    sample = list(islice(filled, 20))
    common = [m for m in marks if 2 * sum(m in line.strip(m) for line in sample) > len(sample)]
    separator = SEPARATORS.get(separator or "") or (common[0] if common else " ")
    try:
        return _as_sheet(_split_lines(raw, separator), separator, **choices)
    except ValueError as error:
        doubt = f" (split at {separator!r}; see --separator)" if len(common) > 1 else ""
        raise ValueError(f"{error}{doubt}") from None


def _as_sheet(
    lines: list[_Line],
    separator: str,
    *,
    has_header: bool | None,
    label: str | None,
    drop: list[str],
    skip_missing: bool,
) -> Sheet:
    notes: list[str] = []
    lines = _rectangle(lines, notes)
    has_header = _has_header(lines) if has_header is None else has_header
    header = lines.pop(0)[1] if has_header else [""] * len(lines[0][1])
    if not lines:
        raise ValueError("no rows below the header")
    header[0] = header[0].lstrip("# ")  # as NumPy writes it
    names = [
        name if _is_word(name) else f"column {repr(name) if name else j + 1}"
        for j, name in enumerate(header)
    ]
    columns = _choose_columns(header, lines, label, drop)
    notes += [f"left out {names[j]}" for j in sorted(set(range(len(names))) - set(columns))]
    names = [names[j] for j in columns]
    lines = [(number, [cells[j] for j in columns]) for number, cells in lines]
    lines = _complete(lines, names, skip_missing, notes)
    X = _features(lines, names, separator, notes)
    return Sheet(X, _spelled([cells[-1] for _, cells in lines]), names, has_header, notes)


def _split_lines(raw: list[str], separator: str) -> list[_Line]:
    """The lines that are not empty."""
    if separator == " ":
        raw = [line.strip().replace("\t", " ") for line in raw]
    reader = csv.reader(raw, delimiter=separator, skipinitialspace=True, strict=True)
    lines, number = [], 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}; is a quote left open?") from None
    return lines


def _rectangle(lines: list[_Line], notes: list[str]) -> list[_Line]:
    """Skip titles, and trailing separators; insist that the rest has one width."""
    if not lines:
        raise ValueError("no rows")
    shapes = Counter((_filled(cells), len(cells)) for _, cells in reversed(lines))
    width, length = shapes.most_common(1)[0][0]  # without and with empty cells at the end
    start = 0
    while _is_title(lines[start][1], width, length):
        start += 1
    titles, lines = lines[:start], lines[start:]
    width = max(width, min(_filled(lines[0][1]), length))  # a named column may be empty
    if titles and len(titles[-1][1]) == width - 1 > 1 and _has_row_names(titles[-1][0], lines):
        number, cells = titles.pop()
        lines.insert(0, (number, ["", *cells]))
    if titles:
        notes.append(f"skipped {len(titles)} title line(s)")
    for number, cells in lines:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {number} has {_filled(cells)} cell(s), most have {width}")
        del cells[width:]
    return lines


def _filled(cells: list[str]) -> int:
    width = len(cells)
    while not cells[width - 1]:
        width -= 1
    return width


def _is_title(cells: list[str], width: int, length: int) -> bool:
    """Mostly words, in another shape than the table's."""
    filled = list(filter(None, cells))
    is_short = _filled(cells) < width and (len(cells) < width or len(filled) == 1)
    return (is_short or _filled(cells) > length) and 2 * sum(map(_is_word, filled)) > len(filled)


def _has_row_names(number: int, lines: list[_Line]) -> bool:
    """Whether a line that is one cell short is R's header, which has none above the row names."""
    names = [cells[0] for _, cells in lines]
    if len(set(names)) < len(names):
        return False
    if all(map(str.isdigit, names)) and not _counts(names):
        raise ValueError(f"line {number} is one cell short: name every column, or remove it")
    return _counts(names) or all(map(_is_word, names))


def _counts(cells: list[str]) -> bool:
    return any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))


def _has_header(lines: list[_Line]) -> bool:
    """Whether the first line has words where the others have numbers. Raises if in doubt."""
    (number, first), below = lines[0], [cells for _, cells in lines[1:]]
    like_header = like_row = odd = False
    for j, cell in enumerate(first):
        sample = [cells[j] for cells in below[:200]]
        if 2 * sum(map(_is_word, sample)) < len(sample):
            like_header |= _is_word(cell)
            like_row |= as_number(cell) is not None
        elif cell and any(cells[j] == cell for cells in below):
            like_row = True
        else:  # a label that never comes again, where the others do
            odd |= _is_word(cell) and len(sample) > 4 and 2 * len(set(sample)) <= len(sample)
    bare = list(filter(None, first))  # column numbers; but 0, 1 also starts many a small table
    odd |= _counts(bare) and (len(bare) > 2 or any("." in cells[0] for cells in below[:200]))
    if all(map(_is_word, bare)) and not like_row:
        return True
    if like_row if like_header else odd:
        raise ValueError(f"line {number} could be a header or a row: pass --header or --no-header")
    return like_header


def _choose_columns(
    header: list[str], lines: list[_Line], choice: str | None, drops: list[str]
) -> list[int]:
    """The features' columns, then the label's. An index or an empty column is no feature."""
    dropped = {j for drop in drops for j in _find_columns(drop, header)}
    for j, name in enumerate(header):
        is_index = (j == 0 and not name and any(header)) or name.startswith("Unnamed: 0")
        if is_index or not (name or any(cells[j] for _, cells in lines)):
            dropped.add(j)
    columns = [j for j in range(len(header)) if j not in dropped]
    label = columns[-1:] if choice is None else _find_columns(choice, header)
    features = [j for j in columns if j not in label]
    if len(label) != 1 or not features:
        raise ValueError("needs one label column and at least one feature column beside it")
    return features + label


def _find_columns(choice: str, header: list[str]) -> list[int]:
    """The column of that name or number, or each one of a list with commas."""
    for spell in str, str.casefold:
        found = [j for j, name in enumerate(header) if name and spell(name) == spell(choice)]
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are named {choice!r}: give a number from 1")
        if found:
            return found
    if "," in choice:
        return [j for part in choice.split(",") for j in _find_columns(part.strip(), header)]
    if choice.isdecimal() and 1 <= int(choice) <= len(header):
        return [int(choice) - 1]
    named = f" or a name in {brief(header)}" if any(header) else ""
    raise ValueError(f"no column {choice!r}: give a number from 1 to {len(header)}{named}")


def _complete(lines: list[_Line], names: list[str], skip: bool, notes: list[str]) -> list[_Line]:
    """The lines with no missing value."""
    kept = []
    for number, cells in lines:
        if _MISSING.isdisjoint(map(str.lower, cells)):
            kept.append((number, cells))
        elif not skip:
            j = next(j for j, cell in enumerate(cells) if cell.lower() in _MISSING)
            problem = f"missing value {cells[j]!r}; --skip-missing skips such rows"
            raise ValueError(f"{_place(number, names[j])}: {problem}")
    if not kept:
        raise ValueError("every row has a missing value; --drop leaves a column out")
    if skip:
        notes.append(f"skipped {len(lines) - len(kept)} row(s) with a missing value")
    return kept


def _features(lines: list[_Line], names: list[str], separator: str, notes: list[str]) -> Table:
    text = " ".join([" ".join(cells[:-1]) for _, cells in lines])
    if commas := "," in text and "." not in text:
        notes.append("read commas as decimal points")
    if commas or separator == ";":
        _refuse_thousands(lines, names, "," if commas else ".")
    X = []
    for number, cells in lines:
        row = [cell.replace(",", ".") for cell in cells[:-1]] if commas else cells[:-1]
        with suppress(ValueError):
            if all(map(math.isfinite, values := list(map(float, row)))):
                X.append(values)
                continue
        j = next(j for j, cell in enumerate(row) if as_number(cell) is None or "," in cell)
        cure = "--label names the label column, and --drop leaves one out"
        if as_number(cells[j]) is not None:
            cure = _UNGROUP
        raise ValueError(f"{_place(number, names[j])}: {brief(cells[j])} is no number; {cure}")
    return X


def _refuse_thousands(lines: list[_Line], names: list[str], mark: str) -> None:
    """Beside 950, a cell like 1,200 may be larger or smaller, unless its column shows which."""
    for j, name in enumerate(names[:-1]):
        marked = [(number, cells[j]) for number, cells in lines if mark in cells[j]]
        grouped = (re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell) for _, cell in marked)
        if 0 < len(marked) < len(lines) and all(grouped):
            number, cell = marked[0]
            raise ValueError(f"{_place(number, name)}: {cell!r} is unclear; {_UNGROUP}")


def _spelled(labels: list[str]) -> list[str]:
    """Each number, and each accent, in one spelling."""
    spelling = {}
    for label in set(labels):
        blurs = re.search(r"_|,\d{3}$|^-?\d{16}", label)  # float() would merge it with another
        value = None if blurs else as_number(label)
        text = label if value is None else repr(value + 0.0).removesuffix(".0")
        spelling[label] = unicodedata.normalize("NFC", text)
    return [spelling[label] for label in labels]


def as_number(cell: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(value := float(cell.replace(",", "."))):
            return value
    return None


def _is_word(cell: str) -> bool:
    return as_number(cell) is None and cell.lower() not in _MISSING


def _place(line: int, name: str) -> str:
    return f"line {line}, {name if name.startswith('column ') else f'column {name!r}'}"


def check_spelling(labels: list[str]) -> None:
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        plain = "".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        if (twin := spellings.setdefault(plain, label)) != label:
            raise ValueError(f"the labels {twin!r} and {label!r} differ only in case or typing")


def check_few_classes(sheet: Sheet) -> None:
    if (K := len(set(sheet.y))) > max(10, len(sheet.y) / 2):
        found = f"{sheet.names[-1]} has {K} different values in {len(sheet.y)} rows"
        raise ValueError(f"{found}, too many for classes; --label names the label column")


def check_same_columns(train: Sheet, test: Sheet) -> None:
    if len(test.names) != len(train.names):
        counts = f"{len(test.X[0])} feature(s), the training file {len(train.X[0])}"
        raise ValueError(f"its columns differ: it has {counts}")
    if train.has_header and test.has_header:
        for ours, theirs in zip(train.names, test.names):
            if ours.casefold() != theirs.casefold():
                raise ValueError(f"its columns differ: {theirs!r} where training has {ours!r}")
