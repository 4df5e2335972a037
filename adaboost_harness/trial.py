"""What a rule looks at, and what it can say."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from adaboost_ref import TIE, StumpSearch, Task, Weights

from . import real
from .report import Wrong
from .traces import Case, checked_values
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

    case: Case
    asked: float | None  # the tolerance, if the user gave one
    is_float32: bool

    @property
    def task(self) -> Task:
        return self.case.task

    @property
    def variant(self) -> Variant:
        return self.case.variant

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
    def output_noise(self) -> float:
        """How far Real AdaBoost's outputs move when its shares move by the tolerance."""
        return self.tie * self.task.learning_rate * (len(self.task.classes) - 1)

    @property
    def tiny(self) -> float:
        """The least float that has all its digits."""
        return 2.0**-126 if self.is_float32 else sys.float_info.min

    @cached_property
    def search(self) -> StumpSearch:
        return self.variant.search(self.task)

    @cached_property
    def twins(self) -> list[int]:
        """For each row, the first that has the same features."""
        first: dict[tuple[float, ...], int] = {}
        return [first.setdefault(tuple(row), i) for i, row in enumerate(self.task.X)]

    def read_values(self, field: str, given: Any, rows: int) -> list[Any]:
        return list(read(field, checked_values, given, self.variant, self.task.classes, rows))

    def refit(self, D: Weights, claimed: list[Any]) -> list[Any]:
        """The hypothesis to replay. Of Real AdaBoost's, only the leaves are taken on trust."""
        if self.variant.name != "real":
            return claimed
        return real.refit(self.task, D, claimed, self.tie, self.output_noise)

    def is_same(self, a: Any, b: Any) -> bool:
        """Whether two values of a hypothesis agree."""
        if self.variant.is_discrete or a == b:
            return bool(a == b)
        noise = self.output_noise if self.variant.name == "real" else 0.0
        return real.is_close(a, b, self.tolerance, noise)

    def first_difference(self, ours: list[Any], theirs: list[Any]) -> tuple[Any, Any, int] | None:
        """Expected, actual and the row, where two hypotheses first disagree."""
        if ours != theirs:
            for pair in dict.fromkeys(zip(ours, theirs)):
                if not self.is_same(*pair):
                    return *pair, list(zip(ours, theirs)).index(pair)
        return None


def read(field: str, reader: Callable[..., Any], value: Any, *more: Any) -> Any:
    """Apply an input check to part of an answer, whose faults are failures, not errors."""
    try:
        return reader(value, field, *more)
    except (TypeError, ValueError) as error:
        raise Wrong(field, str(error)) from None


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
