"""Delimited text to a grid: the separator, the titles and comments, and the header."""

import csv
import re
from collections import Counter
from itertools import compress, count, islice, takewhile

from .arff import read_arff
from .cells import TRUTHS, as_number, is_word
from .grids import Columns, Grid, Rows, as_columns

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_DECIMAL = re.compile(r"(?<!\S)[-+]?\d+,\d+(?!\S)")  # a number with a comma, between spaces
_LIBSVM = re.compile(r"\S+( +\d+:[-+.\deE]+)+")


def read_grid(text: str, separator: str | None = None, has_header: bool | None = None) -> Grid:
    raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if "@" in text and re.search(r"(?im)^[ \t]*@attribute\s", text):
        return read_arff(raw)
    marks = [separator] if separator else _separators(raw)
    doubt = f" (split at {marks[0]!r}; see --separator)" if len(marks) > 1 else ""
    try:
        return _grid(raw, marks[0], has_header)._replace(doubt=doubt)
    except ValueError as error:
        raise ValueError(f"{error}{doubt}") from None


def _separators(raw: list[str]) -> list[str]:
    """Those of tab, semicolon, comma and bar that most lines have, in that order; else spaces."""
    filled = (line.strip() for line in reversed(raw) if line.strip("\t;,| ") and line[:2] != "# ")
    sample = list(islice(filled, 20))
    if 2 * sum(bool(_LIBSVM.fullmatch(line)) for line in sample) > len(sample):
        raise ValueError("this is the sparse LIBSVM format: save the table as CSV")
    marks = [m for m in "\t;,|" if 2 * sum(m in line.strip(m) for line in sample) > len(sample)]
    rows = [line for line in sample if marks == [","] and re.search(r"\d,\d", line)]
    if not rows or any(" " not in row or "," in _DECIMAL.sub("", row) for row in rows):
        return marks or [" "]
    if all(_DECIMAL.match(row) and row.count(",") == 1 for row in rows):
        why = "the comma may be a decimal point: pass --separator space or --separator comma"
        raise ValueError(f"in a line like {rows[0][:40]!r}, {why}")
    return [" "]


def _grid(raw: list[str], separator: str, has_header: bool | None) -> Grid:
    rows, empty = _split(raw, separator)
    shapes = Counter((_filled(cells), len(cells)) for cells in reversed(rows.values()))
    width, length = shapes.most_common(1)[0][0]  # without and with empty cells at the end
    hashed = [n for n in rows if raw[n - 1].lstrip()[0] == "#" and is_word(rows[n][0])]
    notes = _cut_comments(rows, hashed, width, length)
    titles = _cut_titles(rows, width, length)
    top = min(rows)
    width = max(width, min(_filled(rows[top]), length))  # a named column may be empty
    columns, header = as_columns(rows, width), [""] * width
    is_short = titles and len(titles[-1]) == width - 1
    if is_short and _are_row_names(columns, top, raw[max(rows) - 1]):
        header[1:] = titles.pop()
    elif _starts_with_header(columns, top) if has_header is None else has_header:
        header = rows.pop(top)[:width]
        header[0] = header[0].lstrip("# ") or header[0]  # as NumPy writes it
        columns = as_columns(rows, width)
    if 0 < len(unclear := [n for n in hashed if n in rows]) < len(rows):
        how = "remove it if it is a comment, or put its first cell in quotes"
        raise ValueError(f"line {unclear[0]} starts with #, but has the shape of a row: {how}")
    among = range(top if titles or any(header) else 1, max(rows))
    gaps = [n for n, cells in empty.items() if n in among and (width == 1 or len(cells) > 1)]
    notes += [f"skipped {len(titles)} title line(s)"] if titles else []
    return Grid(header, columns, list(rows), notes, gaps=gaps, separator=separator)


def _split(raw: list[str], separator: str) -> tuple[Rows, Rows]:
    """The lines that hold something, and the rest."""
    if separator == " ":
        tidy = (line.strip().replace("\t", " ") + "\n" for line in raw)
    else:  # the csv module takes a space after a closing quote for a fault
        padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
        tidy = ((padding.sub('"', line) if '"' in line else line) + "\n" for line in raw)
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True)
    rows, n = {}, 1
    try:
        for cells in reader:
            rows[n], n = list(map(str.strip, cells)), reader.line_num + 1
    except csv.Error as error:
        cause = "is a quote left open, or does text follow a closing one?"
        raise ValueError(f"line {n}: {error}; {cause}") from None
    empty = {n: rows.pop(n) for n in [n for n in rows if not any(rows[n])]}
    if not rows:
        raise ValueError("no rows")
    return rows, empty


def _filled(cells: list[str]) -> int:
    return len(cells) if cells[-1] else max(compress(count(1), cells))


def _cut_comments(rows: Rows, hashed: list[int], width: int, length: int) -> list[str]:
    """Take away the lines like `# a note` that cannot be rows, and say so. `#red` may be a cell."""
    for n, first in zip(hashed, rows):
        if n == first and rows[n][0] == "#" and _filled(rows[n]) == width + 1:
            del rows[n][0]  # NumPy's header, where spaces separate
    unfit = [n for n in hashed if len(rows[n]) < width or _filled(rows[n]) > length]
    cut = [rows.pop(n) for n in unfit if not rows[n][0][1:2].isalnum()]
    return [f"skipped {len(cut)} comment line(s)"] if cut else []


def _cut_titles(rows: Rows, width: int, length: int) -> list[list[str]]:
    """Take away the lines at the top that are mostly words, in another shape than the table's."""

    def is_title(n: int) -> bool:
        filled, end = list(filter(None, rows[n])), _filled(rows[n])
        is_short = end < width and (len(rows[n]) < width or len(filled) == 1)
        return (is_short or end > length) and 2 * sum(map(is_word, filled)) > len(filled)

    return [rows.pop(n) for n in list(takewhile(is_title, rows))]


def _are_row_names(columns: Columns, top: int, last: str) -> bool:
    """Whether the first column is R's row names, which have no cell in the header."""
    names = list(columns[0])
    is_quoted = last[0] == '"' and last.count('"') < 2 * len(columns)  # as no column of numbers is
    if len(set(names)) < len(names) or (len(columns) == 2 and not is_quoted):
        return False
    if 2 * sum(map(str.isdigit, names)) > len(names) and not (is_quoted or _counts(names)):
        how = "name every column. If the first only numbers the rows, name it id and pass --drop id"
        raise ValueError(f"the header above line {top} is one cell short: {how}")
    return is_quoted or _counts(names) or all(map(is_word, names))


def _counts(cells: list[str]) -> bool:
    return any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))


def _starts_with_header(columns: Columns, top: int) -> bool:
    """A header has words above numbers. A row has numbers, and a label that comes again."""
    like_header = like_row = odd = False
    for column in columns:
        cell, sample = column[0], column[1:201]
        if 2 * sum(map(is_word, sample)) < len(sample):
            like_header |= is_word(cell)
            like_row |= as_number(cell) is not None
        elif cell.lower() in TRUTHS or (cell and column.count(cell) > 1):
            like_row = True
        else:  # a label that never comes again, where the others do
            odd |= is_word(cell) and len(sample) > 4 and 2 * len(set(sample)) <= len(sample)
    first = [column[0] for column in columns if column[0]]
    # It may number the columns; but 0, 1 also starts many a small table.
    odd |= _counts(first) and (len(first) > 2 or "." in "".join(columns[0][1:201]))
    if all(map(is_word, first)) and not like_row:
        return True
    if like_row if like_header else odd:
        raise ValueError(f"line {top} could be a header or a row: pass --header or --no-header")
    return like_header
