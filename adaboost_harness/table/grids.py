"""Text to a grid of cells: the separator, the titles above the table, and the header."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from .cells import as_number, is_word

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_DECIMAL = re.compile(r"(?<!\S)[-+]?\d+,\d+(?!\S)")  # a number with a comma, between spaces
_HOLLOW = re.compile(r' *[\t;,|"][\t;,|" ]*')
_LIBSVM = re.compile(r"\S+( +\d+:[-+.\deE]+)+")
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)

_Line = tuple[int, list[str]]  # a line's number and its cells


class Grid(NamedTuple):
    header: list[str] | None
    columns: list[tuple[str, ...]]
    numbers: list[int]  # the line that each row is on
    hollow: list[int]  # lines among the rows that hold only separators or empty quotes
    separator: str
    notes: list[str]  # whatever was left out
    doubt: str  # what to add to an error, if another separator was possible


def read_grid(text: str, *, separator: str | None = None, has_header: bool | None = None) -> Grid:
    raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    header, notes = _cut_arff_header(raw), []
    filled = (line.strip() for line in reversed(raw) if line.strip("\t;,| "))
    sample = list(islice(filled, 20))
    if 2 * sum(bool(_LIBSVM.fullmatch(line)) for line in sample) > len(sample):
        raise ValueError("this is the sparse LIBSVM format: save the table as CSV")
    if header and any(line.startswith("{") for line in sample):
        raise ValueError("this is sparse ARFF: save the table as CSV")
    marks = [separator] if separator else _separators(sample)
    quote = "'" if header and any("'" in line for line in raw) else '"'
    try:
        lines = _split(raw, marks[0], quote)
        top = 1
        if header:
            _cut_to_width(lines, len(header))
        else:
            notes += _cut_titles(lines)
            top = lines[0][0]
            if _starts_with_header(lines) if has_header is None else has_header:
                header = lines.pop(0)[1]
                header[0] = header[0].lstrip("# ") or header[0]  # as NumPy writes it
        if not lines:
            raise ValueError("no rows below the header")
    except ValueError as error:
        raise ValueError(f"{error}{_doubt(marks)}") from None
    columns, numbers = list(zip(*(cells for _, cells in lines))), [number for number, _ in lines]
    hollow = [n for n in range(top, numbers[-1]) if _HOLLOW.fullmatch(raw[n - 1])]
    return Grid(header, columns, numbers, hollow, marks[0], notes, _doubt(marks))


def _doubt(marks: list[str]) -> str:
    return f" (split at {marks[0]!r}; see --separator)" if len(marks) > 1 else ""


def _cut_arff_header(raw: list[str]) -> list[str] | None:
    """Weka's ARFF names its columns above a line `@data`. Blank those lines, and its comments."""
    end = next((n for n, line in enumerate(raw) if line.lstrip()[:5].lower() == "@data"), 0)
    names = [
        "".join(found.groups(""))
        for line in raw[:end]
        if (found := _ATTRIBUTE.match(line.lstrip()))
    ]
    if names:
        raw[:] = [
            "" if n <= end or line.lstrip().startswith("%") else line for n, line in enumerate(raw)
        ]
    return names or None


def _separators(sample: list[str]) -> list[str]:
    """Those of tab, semicolon, comma and bar that most lines have, in that order; else spaces."""
    marks = [m for m in "\t;,|" if 2 * sum(m in line.strip(m) for line in sample) > len(sample)]
    rows = [line for line in sample if re.search(r"\d,\d", line)]
    if (
        marks == [","]
        and rows
        and all(" " in row and "," not in _DECIMAL.sub("", row) for row in rows)
    ):
        if all(_DECIMAL.match(row) and row.count(",") == 1 for row in rows):
            raise ValueError(
                f"in a line like {rows[0][:40]!r}, the comma may be a decimal point:"
                " pass --separator space or --separator comma"
            )
        return [" "]
    return marks or [" "]


def _split(raw: list[str], separator: str, quote: str) -> list[_Line]:
    """The lines that are not empty."""
    if separator == " ":
        tidy = (line.strip().removeprefix("# ").replace("\t", " ") + "\n" for line in raw)
    else:  # the csv module takes a space after a closing quote for a fault
        padding = re.compile(rf"{quote} +(?={re.escape(separator)}|$)")
        tidy = (padding.sub(quote, line) + "\n" for line in raw)
    reader = csv.reader(
        tidy, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    lines, number = [], 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        cause = "is a quote left open, or does text follow a closing one?"
        raise ValueError(f"line {number}: {error}; {cause}") from None
    if not lines:
        raise ValueError("no rows")
    return lines


def _cut_titles(lines: list[_Line]) -> list[str]:
    """Take away the lines at the top that are mostly words, in another shape than the table's."""
    shapes = Counter((_filled(cells), len(cells)) for _, cells in reversed(lines))
    width, length = shapes.most_common(1)[0][0]  # without and with empty cells at the end

    def is_title(cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        is_short = _filled(cells) < width and (len(cells) < width or len(filled) == 1)
        return (is_short or _filled(cells) > length) and 2 * sum(map(is_word, filled)) > len(filled)

    titles = next(n for n, (_, cells) in enumerate(lines) if not is_title(cells))
    width = max(width, min(_filled(lines[titles][1]), length))  # a named column may be empty
    if (
        titles
        and len(lines[titles - 1][1]) == width - 1 > 1
        and _has_row_names(lines[titles - 1 :])
    ):
        titles -= 1
        lines[titles][1].insert(0, "")
    del lines[:titles]
    _cut_to_width(lines, width)
    return [f"skipped {titles} title line(s)"] if titles else []


def _filled(cells: list[str]) -> int:
    width = len(cells)
    while not cells[width - 1]:
        width -= 1
    return width


def _cut_to_width(lines: list[_Line], width: int) -> None:
    for number, cells in lines:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {number} has {_filled(cells)} cell(s), most have {width}")
        del cells[width:]


def _has_row_names(lines: list[_Line]) -> bool:
    """Whether a first line that is one cell short is R's header, with none above the row names."""
    names = [cells[0] for _, cells in lines[1:]]
    if len(set(names)) < len(names):
        return False
    if all(map(str.isdigit, names)) and not _counts(names):
        raise ValueError(f"line {lines[0][0]} is one cell short: name every column, or remove it")
    return _counts(names) or all(map(is_word, names))


def _counts(cells: list[str]) -> bool:
    return any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))


def _starts_with_header(lines: list[_Line]) -> bool:
    """A header has words above numbers. A row has numbers, and a label that comes again."""
    (number, first), below = lines[0], [cells for _, cells in lines[1:]]
    like_header = like_row = odd = False
    for j, cell in enumerate(first):
        sample = [cells[j] for cells in below[:200]]
        if 2 * sum(map(is_word, sample)) < len(sample):
            like_header |= is_word(cell)
            like_row |= as_number(cell) is not None
        elif cell and any(cells[j] == cell for cells in below):
            like_row = True
        else:  # a label that never comes again, where the others do
            odd |= is_word(cell) and len(sample) > 4 and 2 * len(set(sample)) <= len(sample)
    bare = list(filter(None, first))  # column numbers; but 0, 1 also starts many a small table
    odd |= _counts(bare) and (len(bare) > 2 or any("." in cells[0] for cells in below[:200]))
    if all(map(is_word, bare)) and not like_row:
        return True
    if like_row if like_header else odd:
        raise ValueError(f"line {number} could be a header or a row: pass --header or --no-header")
    return like_header
