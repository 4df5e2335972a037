"""Likely causes: known wrong formulas, with the numbers that each would give."""

import math
from collections.abc import Iterator
from operator import ne
from typing import Any

from adaboost_ref import Task, Weights, vote

from .traces import Json
from .variants import Step

_STEPS = {"a half step": 0.5, "a doubled step": 2.0, "a flipped sign": -1.0}
_BASES = {"log base 2": 1 / math.log(2), "log base 10": 1 / math.log(10)}
_STALE = "a stale normaliser (the new weights were not divided by their own sum)"


def known_faults(task: Task, last: Step | None, step: Step) -> Iterator[tuple[str, Json]]:
    wrong = list(map(ne, step.values, task.y))

    def under(weights: list[float]) -> Json:
        error = Weights(weights, []).split(wrong)[0]
        alpha = task.learning_rate * vote(error, 1 - error, len(task.classes))
        return {"error": error, "alpha": alpha}

    for fault, factor in (_STEPS | _BASES).items():
        yield f"{fault} in alpha", {"alpha": factor * step.alpha}
    yield "no learning rate in alpha", {"alpha": step.alpha / task.learning_rate}
    for clip in (10.0**-digits for digits in range(2, 17)):
        if step.error < clip:
            alpha = task.learning_rate * vote(clip, 1 - clip, len(task.classes))
            yield f"an error clipped at {clip:g}", {"error": clip, "alpha": alpha}
    yield "an unweighted error", under(Weights.start(list(map(float, task.present))).values)
    if last and last.kind != "perfect":
        was_wrong, alpha = list(map(ne, last.values, task.y)), last.alpha
        missed, hit = last.weights.split(was_wrong)
        for fault, factor in (_STEPS | {"no step": 0.0}).items():
            weights = last.weights.updated(was_wrong, missed, hit, factor * alpha).values
            yield f"{fault} in the last weight update", under(weights) | {"weights": weights}
        for up, down in [(alpha, -alpha), (2 * alpha, 0)] if abs(alpha) < 300 else []:
            Z = missed * math.exp(up) + hit * math.exp(down)
            yield _STALE, under([weight * Z for weight in step.weights.values])


def is_rounded(exact: Any, printed: Any) -> bool:
    return type(exact) is float and any(printed == float(f"{exact:.{n}g}") for n in range(2, 17))
