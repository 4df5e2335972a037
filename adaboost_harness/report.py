"""Verdicts."""

from dataclasses import dataclass, replace
from reprlib import repr as brief
from typing import Any

from adaboost_ref import Stump

from .console import printable


@dataclass(frozen=True)
class Report:
    """A verdict: true if it passed, and `str()` explains it. Rounds count from 1, rows from 0."""

    ok: bool
    message: str
    round: int | None = None
    field: str | None = None
    row: int | None = None
    expected: Any = None
    actual: Any = None
    case: dict[str, Any] | None = None  # the case on which `conform` failed

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(map(printable, self.message.split("\n")))

    def noted(self, *lines: str) -> "Report":
        return replace(self, message="\n  ".join([self.message, *lines]))


class Wrong(Exception):
    """The first thing that is wrong in an answer. `pair` is the expected and the actual value."""

    def __init__(
        self,
        field: str,
        *notes: str,
        pair: tuple[Any, Any] | None = None,
        row: int | None = None,
        round: int | None = None,
    ) -> None:
        self.field, self.notes, self.pair, self.row, self.round = field, notes, pair, row, round

    def report(self) -> Report:
        where = f"round {self.round}, {self.field}" if self.round else self.field
        lines = [f"FAIL: {where}" if self.row is None else f"FAIL: {where}, row {self.row}"]
        for word, value in zip(["expected", "actual  "], self.pair or ()):
            lines.append(f"{word} {value if isinstance(value, Stump) else brief(value)}")
        message = "\n  ".join([*lines, *self.notes])
        return Report(False, message, self.round, self.field, self.row, *self.pair or ())
