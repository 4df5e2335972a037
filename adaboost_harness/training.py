"""Train any variant, and write the run as a trace."""

import math
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import compress, count
from reprlib import repr as brief
from typing import Any

from adaboost_ref import (
    TIE,
    Label,
    Learner,
    Round,
    Rows,
    Stump,
    Table,
    adaboost,
    as_learner,
    checked_hypothesis,
    checked_numbers,
    labels_of,
)

from . import real, regression
from .steps import Ballot
from .traces import INFINITIES, Case, Json, checked_case, checked_stump


def trace(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner | None = None,
    variant: str = "samme",
    loss: str | None = None,
    X_new: Rows | None = None,
) -> Json:
    """Train, and return the case and every round of it, ready for `json.dumps`.

    The default learner is "error", but "gini" for the variant "real".

    >>> trace([[0], [1]], ["no", "yes"])["scores"]
    ['-Infinity', 'Infinity']
    """
    options = {"sample_weight": sample_weight, "learning_rate": learning_rate, "X_new": X_new}
    case = checked_case({"X": X, "y": y, "n_rounds": rounds, "loss": loss, **options}, variant)
    for i, label in enumerate(case.task.y):
        if not isinstance(label, (str, int, float)) or label in INFINITIES:
            raise ValueError(f"y row {i}: a trace cannot hold the label {brief(label)}")
    return as_trace(case, list(train(case, case.variant.learner if learner is None else learner)))


def train(case: Case, learner: str | Learner) -> Generator[Round, None, str]:
    """Yield each round, and return why the run stopped. The default runs the reference's loop."""
    task, variant, _ = case
    if variant.name == "samme":
        return (yield from adaboost(task, as_learner(learner, task)))
    learn, D = _as_learner(case, learner), variant.start(task)
    for _ in range(task.rounds):
        h = learn(task.X, list(task.y), list(D.values))
        step = variant.play(task, D, _values(case, h, task.X), TIE)
        if step.kind in (None, "perfect"):
            yield Round(h, step.values, step.error, step.alpha, D.values)
        if step.kind:
            return step.kind
        D = step.after
    return "rounds"


def _as_learner(case: Case, learner: str | Learner) -> Learner:
    task, variant, _ = case
    if variant.name == "r2" and learner != "error" and not callable(learner):
        raise ValueError(f"with r2, learner must be error or a function, not {brief(learner)}")
    if variant.name != "real" or not callable(learner):
        return as_learner(learner, task, variant.search)

    def learn(X: Table, y: list[Label], weights: list[float]) -> Callable[[list[float]], Any]:
        """The rows to which the learner's hypothesis gives one value are a leaf."""
        leaf_of = checked_hypothesis(learner(X, y, list(weights)))
        sums = real.leaf_weights(task, weights, list(map(leaf_of, X)))
        outputs = {leaf: real.leaf_output(task, side) for leaf, side in sums.items()}
        no_say = real.output(task, [0.0] * len(task.classes))
        return lambda row: outputs.get(leaf_of(row), no_say)

    return learn


def _values(case: Case, h: Any, X: Table) -> list[Any]:
    if case.variant.is_discrete:
        return labels_of(h, X, case.task.classes)
    values = h.predict(X) if type(h) is Stump else list(map(checked_hypothesis(h), X))
    return (
        values if case.variant.name == "real" else checked_numbers(values, "the hypothesis", None)
    )


def as_trace(case: Case, played: list[Round]) -> Json:
    task, variant, X_new = case
    result: Json = {"version": 1, "X": task.X, "y": task.y, "n_rounds": task.rounds}
    optional = {
        "sample_weight": task.sample_weight if set(task.sample_weight) != {1} else None,
        "learning_rate": task.learning_rate if task.learning_rate != 1 else None,
        "variant": variant.name if variant.name != "samme" else None,
        "loss": variant.loss,
        "X_new": X_new,
    }
    result |= {key: value for key, value in optional.items() if value is not None}
    result["rounds"] = [_as_claim(case, each) for each in played]
    ballots = [Ballot(each.predictions, each.alpha) for each in played]
    tallies = variant.tally(task, ballots, len(task.X))
    result["predictions"] = _predictions(case, tallies)
    if X_new is not None:
        result["new_predictions"] = predict(case, played, X_new)
    if len(task.classes) == 2:
        result["scores"] = [_plain(plus - minus) for minus, plus in tallies]
    return result


def predict(case: Case, played: list[Round], X: Table) -> list[Label]:
    ballots = (Ballot(_values(case, each.hypothesis, X), each.alpha) for each in played)
    return _predictions(case, case.variant.tally(case.task, ballots, len(X)))


def _as_claim(case: Case, played: Round) -> Json:
    hypothesis, values, error, alpha, weights = played
    claim: Json = {"predictions": values, "alpha": _plain(alpha)}
    if case.variant.key == "outputs":
        claim = {"outputs": list(map(list, values)) if len(case.task.classes) > 2 else values}
    claim |= {"error": error, "weights": weights}
    if type(hypothesis) is Stump:
        with suppress(TypeError, ValueError):  # a custom one that the format cannot hold
            stump = checked_stump(hypothesis._asdict(), "stump", case)
            sides = [list(side) if type(side) is tuple else side for side in stump[2:]]
            claim["stump"] = dict(
                zip(Stump._fields, [stump.feature, _plain(stump.threshold), *sides])
            )
    return claim


def _predictions(case: Case, tallies: list[Any]) -> list[Label]:
    task = case.task
    decided = [case.variant.decide(task, tally, 0.0) for tally in tallies]
    if not all(decided):  # R2 with no rounds
        rows = list(compress(count(), task.present))
        return [regression.mean(task, case.variant.start(task).values, rows)] * len(tallies)
    return [labels[0] for labels in decided]


def _plain(number: float) -> float | str:
    return INFINITIES[number] if math.isinf(number) else number
