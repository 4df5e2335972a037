"""Verdicts."""

from dataclasses import dataclass, replace
from reprlib import repr as brief
from typing import Any

from adaboost_ref import Stump

from .cli.console import printable


@dataclass(frozen=True, repr=False)
class Report(str):
    """A verdict: true if it passed, and as text it explains why. Rounds count from 1, rows from 0.

    It is a string because pytest cuts short any other message of an `assert`.
    """

    ok: bool
    message: str
    round: int | None = None
    field: str | None = None
    row: int | None = None
    expected: Any = None
    actual: Any = None
    case: dict[str, Any] | None = None  # from `conform`: the case that this is about
    cases: tuple["Report", ...] = ()  # from `conform`: one for each case that was judged

    def __new__(cls, ok: bool, message: str, *more: Any, **named: Any) -> "Report":
        return super().__new__(cls, "\n".join(map(printable, message.split("\n"))))

    def __getnewargs__(self) -> Any:  # for pickle and copy
        return self.ok, self.message

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return str(self).partition("\n{")[0]  # without the case, which can be long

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
            lines.append(f"{word} {shown(value)}")
        message = "\n  ".join([*lines, *self.notes])
        return Report(False, message, self.round, self.field, self.row, *self.pair or ())


class NothingToJudge(ValueError):
    def __str__(self) -> str:
        return "the trace has no rounds and its learner is left alone, so there is nothing to judge"


def shown(value: Any) -> str:
    if not isinstance(value, Stump):
        return brief(list(value) if type(value) is tuple else value)
    return f"always {brief(value.left)}" if value.left == value.right else str(value)
