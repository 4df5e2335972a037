"""Read the trace format. What an answer says is for the rules to judge."""

import json
import math
from collections.abc import Mapping, Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import (
    Stump,
    Table,
    Task,
    checked_count,
    checked_list,
    checked_members,
    checked_number,
    checked_rows,
    checked_task,
)

from .variants import VARIANTS, Variant

Json = dict[str, Any]
CASE_KEYS = ("X", "y", "n_rounds", "sample_weight", "learning_rate", "X_new", "version", "about")
ANSWER_KEYS = ("rounds", "predictions", "new_predictions", "scores", "probabilities")
ROUND_KEYS = ("predictions", "alpha", "error", "weights", "stump")
INFINITIES = {math.inf: "Infinity", -math.inf: "-Infinity"}


class Case(NamedTuple):
    """The checked question of a trace."""

    task: Task
    variant: Variant
    X_new: Table | None


def parse_json(text: str | bytes) -> Any:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise ValueError(f"the key {brief(key)} is given twice in one object")
        result[key] = value
    return result


def checked_case(given: Json) -> Case:
    """From the case's keys, which `trace` also fills from its arguments."""
    weights, rate = given.get("sample_weight"), given.get("learning_rate", 1.0)
    task = checked_task(given["X"], given["y"], given["n_rounds"], weights, rate)
    X_new = given.get("X_new")
    X_new = None if X_new is None else checked_rows(X_new, len(task.X[0]), "X_new")
    return Case(task, VARIANTS["samme"], X_new)


def read_trace(trace: Any) -> Case:
    """Check a trace's keys and its case."""
    check_keys(trace, "the trace", CASE_KEYS + ANSWER_KEYS, ("X", "y", "n_rounds", "rounds"))
    if trace.get("version", 1) != 1:
        raise ValueError(f"the trace has version {brief(trace['version'])}; only 1 is known")
    for t, claim in enumerate(checked_list(trace["rounds"], "rounds"), 1):
        check_keys(claim, f"round {t}", ROUND_KEYS, ("predictions", "alpha"))
        if "stump" in claim:
            check_keys(claim["stump"], f"round {t}'s stump", Stump._fields, Stump._fields)
    if not (rounds := _whole(trace["n_rounds"], "n_rounds")):
        raise ValueError("n_rounds is 0, so there is nothing to check")
    if "new_predictions" in trace and trace.get("X_new") is None:
        raise ValueError("the trace has new_predictions, but lacks the key 'X_new'")
    return checked_case({**trace, "n_rounds": rounds})


def check_keys(value: Any, name: str, known: Sequence[str], required: Sequence[str]) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a JSON object, not {brief(value)}")
    for key in value:
        if key not in known:
            raise ValueError(f"{name} has the unknown key {brief(key)}; known: {', '.join(known)}")
    for key in required:
        if key not in value:
            raise ValueError(f"{name} lacks the key {key!r}")


def checked_stump(value: Json, name: str, task: Task) -> Stump:
    feature = _whole(value["feature"], "its feature")
    if feature >= len(task.X[0]):
        raise ValueError(f"its feature is {feature}, but X has {len(task.X[0])}, counted from 0")
    left, right = checked_members([value["left"], value["right"]], name, task.classes)
    return Stump(feature, checked_real(value["threshold"], "its threshold"), left, right)


def checked_real(value: Any, name: str) -> float:
    """A number that may be infinite."""
    if value in (*INFINITIES, *INFINITIES.values()):
        return float(value)
    if value is None:  # what JavaScript writes for both
        raise TypeError(f'{name} is null: was it NaN? Write an infinity as the string "Infinity"')
    return checked_number(value, name)


def _whole(value: Any, name: str) -> int:
    """Some languages can only write 3 as 3.0."""
    return checked_count(int(value) if type(value) is float and value.is_integer() else value, name)
