"""What a rule looks at, and what it can say."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import ne
from typing import Any, NamedTuple

from adaboost_ref import TIE, Label, StumpSearch, Table, Task, checked_list, checked_members

from .report import Wrong
from .variants import Variant

NOISE = 1e-14  # this share of the total weight is rounding, or a floor on the weights
NO_CONSTANT = "error with no constant stump"  # a criterion that only `auto` accepts
SCALES = {1: "the textbook's", 2: "twice the textbook's"}


class Conventions(NamedTuple):
    """The choices that an implementation may have made. Each round and each case narrows them."""

    scales: tuple[int, ...]  # its α as a multiple of ours
    criteria: tuple[str, ...]  # what makes its stumps best; none if they are not judged
    floors: tuple[float, ...] = (0.0, 2.0**-52, 1e-16)  # on the weights; scikit-learn's is 2⁻⁵²


class Finding(NamedTuple):
    """What a rule says when it does not raise Wrong."""

    compared: str = ""
    waived: str = ""
    habit: str = ""
    known: Conventions | None = None


@dataclass(frozen=True)
class Trial:
    """A case, and how closely an answer to it must agree."""

    task: Task
    variant: Variant
    X_new: Table | None
    asked: float | None  # the tolerance, if the user gave one
    is_float32: bool

    @cached_property
    def rounding(self) -> float:
        """What a sum over the rows can lose in float32, as a share of the total weight."""
        return len(self.task.X) * 2.0**-24 if self.is_float32 else 0.0

    @cached_property
    def tolerance(self) -> float:
        if self.is_float32:
            return float(f"{max(1e-4, 4 * self.rounding):.1g}")
        return 1e-6 if self.asked is None else self.asked

    @property
    def tie(self) -> float:
        return self.tolerance + TIE  # our own choices may be off by a tie

    @property
    def near_zero(self) -> float:
        """As good as 0, for an α or a perfect round's ε."""
        return self.tolerance / 100 + 2 * self.rounding

    @property
    def tiny(self) -> float:
        """The least float that has all its digits."""
        return 2.0**-126 if self.is_float32 else sys.float_info.min

    @cached_property
    def search(self) -> StumpSearch:
        return StumpSearch(self.task)

    @cached_property
    def twins(self) -> list[int]:
        """For each row, the first that has the same features."""
        first: dict[tuple[float, ...], int] = {}
        return [first.setdefault(tuple(row), i) for i, row in enumerate(self.task.X)]


def read(field: str, reader: Callable[..., Any], value: Any, *more: Any) -> Any:
    """Apply an input check to part of an answer, whose faults are failures, not errors."""
    try:
        return reader(value, field, *more)
    except (TypeError, ValueError) as error:
        raise Wrong(field, str(error)) from None


def read_labels(field: str, value: Any, length: int, allowed: list[Label]) -> list[Label]:
    return list(read(field, checked_members, read(field, checked_list, value, length), allowed))


def require_equal(field: str, expected: list[Any], actual: list[Any], why: str) -> None:
    if expected != actual:
        row = list(map(ne, expected, actual)).index(True)
        raise Wrong(field, why, pair=(expected[row], actual[row]), row=row)


def disproportion(
    ours: list[float], theirs: list[float], tolerance: float, noise: float
) -> tuple[float, float, int] | None:
    """Expected, actual and the row that is furthest from one positive multiple of ours."""
    large = max(map(abs, ours)) / 1000
    ratios = sorted([b / a for a, b in zip(ours, theirs) if abs(a) > large]) or [1.0]
    scale = ratios[len(ratios) // 2]  # the median, so that one bad row does not shift the blame
    if not 0 < scale < float("inf"):
        scale = 1.0
    excess = [abs(b / scale - a) - tolerance * abs(a) for a, b in zip(ours, theirs)]
    row = excess.index(max(excess))
    return (ours[row] * scale, theirs[row], row) if excess[row] > noise else None
