"""Train, and write the run as a trace."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from reprlib import repr as brief

from adaboost_ref import (
    Label,
    Learner,
    Round,
    Rows,
    Stump,
    Task,
    adaboost,
    add_votes,
    as_learner,
    tally,
    winners,
)

from .traces import INFINITIES, ROUND_KEYS, Case, Json, checked_case, checked_stump


def trace(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
    X_new: Rows | None = None,
) -> Json:
    """Run `fit` and return the case and every round of it, ready for `json.dumps`.

    >>> trace([[0], [1]], ["no", "yes"])["scores"]
    ['-Infinity', 'Infinity']
    """
    options = {"sample_weight": sample_weight, "learning_rate": learning_rate, "X_new": X_new}
    case = checked_case({"X": X, "y": y, "n_rounds": rounds, **options})
    task = case.task
    for i, label in enumerate(task.y):
        if not isinstance(label, (str, int, float)) or label in INFINITIES:
            raise ValueError(f"y row {i}: a trace cannot hold the label {brief(label)}")
    played: list[Round] = []
    train(task, learner, played.append)
    return as_trace(case, played)


def train(task: Task, learner: str | Learner, watch: Callable[[Round], None]) -> str:
    """Show each round to `watch`, and return why the run stopped."""
    run = adaboost(task, as_learner(learner, task))
    while True:
        try:
            watch(next(run))
        except StopIteration as stop:
            return str(stop.value)


def as_trace(case: Case, played: list[Round]) -> Json:
    task = case.task
    result: Json = {"version": 1, "X": task.X, "y": task.y, "n_rounds": task.rounds}
    if set(task.sample_weight) != {1}:
        result["sample_weight"] = task.sample_weight
    if task.learning_rate != 1:
        result["learning_rate"] = task.learning_rate
    if case.X_new is not None:
        result["X_new"] = case.X_new
    result["rounds"] = []
    votes = tally([], task.X, task.classes)
    for hypothesis, predictions, error, alpha, weights in played:
        add_votes(votes, predictions, alpha, task.classes)
        values = predictions, INFINITIES.get(alpha, alpha), error, weights
        result["rounds"].append(dict(zip(ROUND_KEYS, values)))
        if type(hypothesis) is Stump:
            with suppress(TypeError, ValueError):  # a custom one that the format cannot hold
                stump = checked_stump(hypothesis._asdict(), "stump", task)._asdict()
                stump["threshold"] = INFINITIES.get(stump["threshold"], stump["threshold"])
                result["rounds"][-1]["stump"] = stump
    result["predictions"] = winners(votes, task.classes)
    if case.X_new is not None:
        voters = [(each.hypothesis, each.alpha) for each in played]
        result["new_predictions"] = winners(tally(voters, case.X_new, task.classes), task.classes)
    if len(task.classes) == 2:
        result["scores"] = [INFINITIES.get(plus - minus, plus - minus) for minus, plus in votes]
    return result
