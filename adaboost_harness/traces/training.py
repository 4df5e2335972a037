"""Train any variant, and write the run as a trace."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from reprlib import repr as brief
from typing import Any

from adaboost_ref import Hypothesis, Label, Learner, Rows, Stump, Table

from ..variants import DEFAULT
from ..variants.base import Json, Step, Variant
from .format import INFINITIES, Trace, read_case, read_stump

Played = tuple[Any, Step]  # a hypothesis, and its round


def trace(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner | None = None,
    variant: str = DEFAULT,
    loss: str | None = None,
    X_new: Rows | None = None,
) -> Json:
    """Train, and return the case and every round of it, ready for `json.dumps`.

    The default learner is "error", but "gini" for the variants "real" and "gentle".

    >>> trace([[0], [1]], ["no", "yes"])["scores"]
    ['-Infinity', 'Infinity']
    """
    options = {"sample_weight": sample_weight, "learning_rate": learning_rate, "X_new": X_new}
    case = read_case({"X": X, "y": y, "n_rounds": rounds, "loss": loss, **options}, variant)
    for i, label in enumerate(case.variant.task.y):
        if not isinstance(label, (str, int, float)) or label in INFINITIES:
            raise ValueError(f"y row {i}: a trace cannot hold the label {brief(label)}")
    return as_json(case, [(h, step) for h, step in train(case.variant, learner) if step.is_kept])


def train(variant: Variant, learner: str | Learner | None = None) -> Iterator[Played]:
    """Yield each round, and last the one that stops the run, even if it is not kept."""
    task, D = variant.task, variant.start()
    learn = variant.learner(variant.criteria[0] if learner is None else learner)
    for _ in range(task.rounds):
        h = learn(task.X, list(task.y), list(D.values))
        step = variant.play(D, variant.values_of(h, task.X))
        yield h, step
        if step.stop:
            return
        D = step.after


def first_step(variant: Variant) -> Step:
    return next(train(variant))[1]


def predict(variant: Variant, voters: Iterable[tuple[Hypothesis, float]], X: Table) -> list[Label]:
    tallies = variant.tally(((variant.values_of(h, X), alpha) for h, alpha in voters), len(X))
    return [variant.decide(tally, 0.0)[0] for tally in tallies]


def as_json(case: Trace, played: list[Played]) -> Json:
    variant, task = case.variant, case.variant.task
    result: Json = {"version": 1, "X": task.X, "y": task.y, "n_rounds": task.rounds}
    if set(task.sample_weight) != {1}:
        result["sample_weight"] = task.sample_weight
    if task.learning_rate != 1:
        result["learning_rate"] = task.learning_rate
    if case.name != DEFAULT:
        result |= {"variant": case.name, **variant.own_keys}
    if case.X_new is not None:
        result["X_new"] = case.X_new
    result["rounds"] = [_round(variant, *each) for each in played]
    tallies = variant.tally([(step.values, step.alpha) for _, step in played], len(task.X))
    result["predictions"] = [variant.decide(tally, 0.0)[0] for tally in tallies]
    if case.X_new is not None:
        result["new_predictions"] = predict(variant, [(h, s.alpha) for h, s in played], case.X_new)
    if variant.K == 2:
        result["scores"] = [_plain(variant.score(tally)) for tally in tallies]
    return result


def _round(variant: Variant, h: Hypothesis, step: Step) -> Json:
    values = list(map(list, step.values)) if type(step.values[0]) is tuple else step.values
    said = dict(zip(variant.round_keys, [values, _plain(step.alpha)]))
    said |= {"error": step.error, "weights": step.weights.values}
    if type(h) is Stump:
        with suppress(TypeError, ValueError):  # a custom one that the format cannot hold
            stump = read_stump(h._asdict(), "stump", variant)
            said["stump"] = dict(zip(Stump._fields, map(_plain, stump)))
    return said


def _plain(value: Any) -> Any:
    return list(value) if type(value) is tuple else INFINITIES.get(value, value)
