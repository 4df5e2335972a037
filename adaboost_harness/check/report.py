"""Findings, and the report that users read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from dataclasses import field as with_default
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import Stump

PARTS = "learner", "alpha", "update", "stopping", "vote"


@dataclass(frozen=True, repr=False, eq=False)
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
    parts: dict[str, bool | None] = with_default(default_factory=lambda: dict.fromkeys(PARTS))
    options: dict[str, Any] = with_default(default_factory=dict)  # that make it pass

    def __new__(cls, ok: bool, message: str, *more: Any, **named: Any) -> "Report":
        return super().__new__(cls, "\n".join(map(printable, message.split("\n"))))

    def __getnewargs__(self) -> Any:  # for pickle and copy
        return self.ok, self.message

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return str(self).partition("\n{")[0]  # without the case, which can be long

    def noted(self, *lines: str) -> "Report":
        return replace(self, message="\n  ".join([self.message, *filter(None, lines)]))


class Finding(NamedTuple):
    """Something that is wrong in one answer. `pair` is the expected and the actual value."""

    part: str | None
    field: str
    round: int | None = None
    row: int | None = None
    pair: Sequence[Any] = ()
    notes: Sequence[str] = ()

    @property
    def gap(self) -> float:
        """How far apart the two are, relatively: 1 if they are no finite numbers."""
        pair = [max(each, key=abs) if type(each) is tuple else each for each in self.pair]
        if not pair or not all(type(each) is float and math.isfinite(each) for each in pair):
            return 1.0
        return float(abs(pair[0] - pair[1]) / (max(map(abs, pair)) or 1))

    def report(self) -> Report:
        where = f"round {self.round}, {self.field}" if self.round else self.field
        where += "" if self.row is None else f", row {self.row}"
        lines = [f"{word} {shown(x)}" for word, x in zip(["expected", "actual  "], self.pair)]
        report = Report(False, f"FAIL: {where}", self.round, self.field, self.row, *self.pair)
        return report.noted(*lines, *self.notes)


def failure(findings: list[Finding], parts: dict[str, Any], causes: dict[Any, str]) -> Report:
    """One finding for each part that is wrong. The first gives the report its fields."""
    lines: list[str] = []
    parts_shown = [each.part for each in findings]
    for each in findings:
        mine = [p for p in causes if p == each.part or (not lines and p not in parts_shown)]
        lines.append(each.report().noted(*(f"Likely cause: {causes[p]}." for p in mine)).message)
    words = {True: "right", False: "WRONG", None: "not judged"}
    lines.append(f"Parts: {', '.join(f'{part} {words[ok]}' for part, ok in parts.items())}")
    return replace(findings[0].report(), message="\n".join(lines), parts=parts)


def shown(value: Any) -> str:
    if isinstance(value, Stump):
        return f"always {brief(value.left)}" if value.left == value.right else str(value)
    return brief(list(value) if type(value) is tuple else value)


def listed(numbers: Sequence[float]) -> str:
    return f"[{', '.join([f'{x:.4g}' for x in numbers[:5]] + ['...'] * (len(numbers) > 5))}]"


def printable(line: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)
