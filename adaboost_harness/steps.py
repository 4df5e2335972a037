"""What a round of any variant gives."""

import math
from collections.abc import Iterable
from operator import add
from typing import Any, NamedTuple

from adaboost_ref import Weights


class Step(NamedTuple):
    """One round. `kind` is None for an ordinary one, or "perfect", "no-edge" or "underflow"."""

    weights: Weights
    values: list[Any]  # the hypothesis, on each row
    error: float
    alpha: float  # the round's say; for Real AdaBoost, its largest output
    kind: str | None
    after: Weights
    lightest: float  # the least sum of weights that the round's numbers rest on


class Ballot(NamedTuple):
    """What the final rule needs of a round."""

    values: list[Any]
    alpha: float
    kind: str | None = None


def reweighted(D: Weights, exponents: Iterable[float]) -> Weights:
    """Each weight × e^exponent / Z, where Z makes the total 1."""
    logs = list(map(add, D.logs, exponents))
    top = max(logs)  # taking it out first keeps Z in a float's range
    log_Z = math.log(math.fsum([math.exp(w - top) for w in logs]))
    logs = [w - top - log_Z for w in logs]
    return Weights(list(map(math.exp, logs)), logs)
