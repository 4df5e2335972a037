"""A file's cells as text, and how to find and name its columns."""

import re
from collections.abc import Sequence
from itertools import islice
from reprlib import repr as brief
from typing import NamedTuple, NoReturn

from .cells import MISSING, is_word

Rows = dict[int, list[str]]  # the cells of each line, by its number
Columns = list[tuple[str, ...]]


def as_columns(rows: Rows, width: int, source: str = "most have") -> Columns:
    if not rows:
        raise ValueError("no rows below the header")
    for n, cells in rows.items():
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {n} has {len(cells)} cell(s), {source} {width}")
    return list(islice(zip(*rows.values()), width))


class Grid(NamedTuple):
    header: list[str]  # "" for a column with no name
    columns: Columns
    lines: list[int]  # the line that each row is on
    notes: list[str]  # whatever was left out
    missing: set[str] = MISSING
    gaps: Sequence[int] = ()  # empty lines that may stand for rows
    separator: str = ","
    doubt: str = ""  # what to add to an error, if another separator was possible

    def filled(self) -> list[int]:
        """All columns but the empty ones, and the unnamed index that R and pandas write."""
        start = 1 if any(self.header) and not self.header[0] else 0
        names = {j: name for j, name in enumerate(self.header) if not name.startswith("Unnamed: 0")}
        return [j for j in names if j >= start and (names[j] or any(self.columns[j]))]

    def find(self, choice: str) -> list[int]:
        """The column of that name or number, or each one of a list with commas."""
        alike = [j for j, name in enumerate(self.header) if name.casefold() == choice.casefold()]
        if choice and (found := [j for j in alike if self.header[j] == choice] or alike):
            if len(found) > 1:
                raise ValueError(f"{len(found)} columns are named {choice!r}: give a number from 1")
            return found
        if "," in choice:
            return [j for part in choice.split(",") for j in self.find(part.strip())]
        if choice.isdecimal() and 1 <= int(choice) <= len(self.header):
            return [int(choice) - 1]
        named = f" or a name in {brief(self.header)}" if any(self.header) else ""
        raise ValueError(f"no column {choice!r}: give a number from 1 to {len(self.header)}{named}")

    def choice(self, j: int) -> str:
        """The column as `find` takes it, and as a shell passes it on."""
        name = self.header[j]
        is_plain = re.fullmatch(r"[^\W\d][\w.]*", name) and self.header.count(name) == 1
        return name if is_plain else str(j + 1)

    def name(self, j: int) -> str:
        return self.header[j] if is_word(self.header[j]) else self.column(j)

    def column(self, j: int) -> str:
        return f"column {self.header[j] or j + 1!r}"

    def refuse(self, j: int, cell: str, why: str) -> NoReturn:
        line = self.lines[self.columns[j].index(cell)]
        raise ValueError(f"line {line}, {self.column(j)}: {why}{self.doubt}")

    def refuse_missing(self, j: int, cure: str) -> None:
        for cell in dict.fromkeys(self.columns[j]):
            if cell.lower() in self.missing:
                self.refuse(j, cell, f"missing value {cell!r}; {cure}")
