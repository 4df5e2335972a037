"""Likely causes: known wrong formulas, with the numbers that each would give."""

import math
from collections.abc import Iterator
from itertools import compress
from operator import mul
from typing import Any

from adaboost_ref import Weights, vote

from . import real, regression
from .steps import Step, reweighted
from .traces import Json
from .trial import Trial

Faults = Iterator[tuple[str, Json]]
_STEPS = {"a half step": 0.5, "a doubled step": 2.0, "a flipped sign": -1.0}
_BASES = {"log base 2": 1 / math.log(2), "log base 10": 1 / math.log(10)}
_STALE = "a stale normaliser (the new weights were not divided by their own sum)"


def known_faults(trial: Trial, last: Step | None, step: Step, claimed: list[Any]) -> Faults:
    """`claimed` is the round's hypothesis as the answer gives it."""
    task, variant = trial.task, trial.variant

    def under(D: Weights) -> Json:
        other = variant.play(task, D, trial.refit(D, claimed), trial.tie)
        return {"error": other.error, "alpha": other.alpha, "outputs": other.values}

    factors = _STEPS | _BASES | {"no learning rate": 1 / task.learning_rate}
    if variant.name != "real":
        for fault, factor in factors.items():
            yield f"{fault} in alpha", {"alpha": factor * step.alpha}
    unweighted = "unweighted shares" if variant.name == "real" else "an unweighted error"
    yield unweighted, under(Weights.start(list(map(float, task.present))))
    if last and last.after is not last.weights:
        change = [
            new - old if present else 0.0
            for new, old, present in zip(last.after.logs, last.weights.logs, task.present)
        ]
        for fault, factor in (_STEPS | {"no step": 0.0}).items():
            D = reweighted(last.weights, [factor * each for each in change])
            yield f"{fault} in the last weight update", under(D) | {"weights": D.values}
    if variant.is_discrete:
        yield from _of_discrete(trial, last, step)
    elif variant.name == "real":
        yield from _of_real(trial, step, claimed, factors)
    else:
        yield from _of_r2(trial, step)


def _of_discrete(trial: Trial, last: Step | None, step: Step) -> Faults:
    task, K = trial.task, len(trial.task.classes)
    is_m1 = trial.variant.name == "m1"

    def of(error: float, K: int = 2 if is_m1 else K) -> Json:
        return {"error": error, "alpha": task.learning_rate * vote(error, 1 - error, K)}

    if K > 2:
        yield f"{'an added' if is_m1 else 'a missing'} ln(K - 1)", of(step.error, K if is_m1 else 2)
    for clip in (10.0**-digits for digits in range(2, 17)):
        if step.error < clip:
            yield f"an error clipped at {clip:g}", of(clip)
    if last and abs(alpha := last.alpha) < 300:
        for up, down in (alpha, -alpha), (2 * alpha, 0):
            Z = last.error * math.exp(up) + (1 - last.error) * math.exp(down)
            yield _STALE, of(Z * step.error)


def _of_real(trial: Trial, step: Step, claimed: list[Any], factors: dict[str, float]) -> Faults:
    task, K = trial.task, len(trial.task.classes)

    def scaled(outputs: list[Any], factor: float) -> list[Any]:
        return [factor * v if K == 2 else tuple(factor * each for each in v) for v in outputs]

    for fault, factor in (factors | {"a missing factor K - 1": 1 / (K - 1)}).items():
        right = trial.refit(step.weights, scaled(claimed, 1 / factor))
        yield f"{fault} in the outputs", {"outputs": scaled(right, factor)}
    if K == 2:
        sums = real.leaf_weights(task, step.weights.values, step.values)
        gentle = {leaf: task.learning_rate * (b - a) / (a + b) for leaf, (a, b) in sums.items()}
        outputs = [gentle.get(leaf, leaf) for leaf in step.values]
        yield "Gentle AdaBoost's outputs, the difference of the shares", {"outputs": outputs}


def _of_r2(trial: Trial, step: Step) -> Faults:
    task, D = trial.task, step.weights
    residuals = [abs(p - target) for p, target in zip(step.values, task.y)]
    for name, loss in regression.LOSSES.items():
        other = regression.play(loss, task, D, step.values, trial.tie)
        yield f"the {name} loss", {"error": other.error, "alpha": other.alpha}
    loss = regression.LOSSES[trial.variant.loss or "linear"]
    for fault, largest in [
        ("a largest residual from a row of weight 0", max(residuals)),
        ("residuals that are not divided by the largest", 1.0),
    ]:
        losses = loss([r / (largest or 1) for r in compress(residuals, task.present)])
        error = sum(map(mul, compress(D.values, task.present), losses))
        yield (
            fault,
            {"error": error, "alpha": task.learning_rate * max(2 * vote(error, 1 - error, 2), 0)},
        )


def is_rounded(exact: Any, printed: Any) -> bool:
    return type(exact) is float and any(printed == float(f"{exact:.{n}g}") for n in range(2, 17))
