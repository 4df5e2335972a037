"""Every allowance: how far an answer's numbers may be from the replay's."""

import math
import struct
import sys
from collections.abc import Iterable
from itertools import chain
from typing import Any

from adaboost_ref import TIE, ties

from ..traces.format import Trace
from ..variants.base import Slack

NOISE = 1e-14  # this share of the total weight is rounding, or a floor on the weights
BLUR = 1e-9  # in weights that have met a floor, which may come before normalising or after
UNSEEN = 1e-5  # the tolerance where no number shows whether an answer was worked in float32
WIDER = (1e-5, 1e-4, 1e-3, 0.02)  # the tolerances that a report may offer for rounded numbers


class Tolerance(Slack):
    """For one trace. Unless one is asked for, it goes by the precision that the numbers show."""

    floor, guard = 1e-5, 1e-10

    def __init__(self, trace: Trace, asked: float | None, is_float32: bool = False) -> None:
        variant, task = trace.variant, trace.variant.task
        self.is_float32 = asked is None and (is_float32 or _shows_float32(trace))
        rounding = len(task.X) * 2.0**-24 * self.is_float32  # what a sum over the rows can lose
        default = float(f"{max(1e-4, 4 * rounding):.1g}") if self.is_float32 else 1e-6
        self.relative = default if asked is None else asked
        self.tie = self.relative + TIE  # our own choices may be off by a tie
        self.noise = NOISE + rounding
        self.zero = self.relative / 100 + 2 * rounding  # as good as 0, for ε or α
        zero = self.zero if "alpha" in variant.round_keys else self.tie * (variant.K - 1)
        self.say = zero * task.learning_rate
        self.tiny = 2.0**-126 if self.is_float32 else sys.float_info.min  # with all its digits
        self.threshold = asked or 2.0**-24  # how far printing may move one, relatively

    def doubt(self, sizes: list[float]) -> float:
        """How far the tolerated errors in rounds of these sizes can move a vote."""
        return self.tie * sum(sizes) + self.say * len(sizes) + math.ulp(0)

    def disproportion(self, ours: list[float], theirs: list[float], noise: float) -> Any:
        """The row that is furthest from one positive multiple of ours; expected and actual."""
        if self.relative >= 1e-8 and all(map(math.isclose, ours, theirs)):  # the quick way
            return None
        large = max(map(abs, ours)) / 1000
        ratios = sorted([b / a for a, b in zip(ours, theirs) if abs(a) > large]) or [1.0]
        scale = ratios[len(ratios) // 2]  # the median, so that one bad row does not shift the blame
        if not 0 < scale < math.inf or (ties(sum(ours), 1) and ties(sum(theirs), 1)):
            scale = 1.0
        excess = [abs(b / scale - a) - self.relative * abs(a) for a, b in zip(ours, theirs)]
        row = excess.index(max(excess))
        return (row, (ours[row] * scale, theirs[row])) if excess[row] > noise else None


def may_be_float32_noise(gaps: list[tuple[float, int]]) -> bool:
    """Whether early alphas are off in both directions, by what float32 sums of so many rows lose.

    That shows float32 weights behind an α in doubles. A fault is exact at first, or leans one way.
    """
    sides = {gap > 0 for gap, _ in gaps if abs(gap) > TIE}
    return len(sides) == 2 and all(abs(gap) < (rows + 8) * 2.0**-22 for gap, rows in gaps)


def is_rounded(trace: Trace) -> bool:
    """Whether its alphas or outputs were printed with few digits, or are float32."""
    return all(x == float(f"{x:.9g}") for x in _says(trace)) or _are_float32(_says(trace))


def _says(trace: Trace) -> Iterable[float]:
    for said in trace.rounds or ():
        for value in set(said.values) if said.alpha is None else [said.alpha]:
            yield from value if type(value) is tuple else [value]


def _shows_float32(trace: Trace) -> bool:
    weights = chain.from_iterable(said.weights or () for said in trace.rounds or ())
    errors = (said.error or 0.0 for said in trace.rounds or ())
    return _are_float32(weights) or _are_float32(chain(_says(trace), errors))


def _are_float32(numbers: Iterable[float]) -> bool:
    """Exactly or as %.9g prints them; and not all like 0.5, which any float can hold."""
    has_many_digits = False
    for x in numbers:
        (single,) = struct.unpack("f", struct.pack("f", x if abs(x) < 1e38 else math.inf))
        if x not in (single, float(f"{single:.9g}")):
            return False
        has_many_digits |= math.frexp(x)[0] * 2**12 % 1 > 0 and abs(x) < 2**12
    return has_many_digits
