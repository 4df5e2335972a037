"""Read the trace format. What an answer says is for the rules to judge."""

import math
from collections.abc import Mapping, Sequence
from reprlib import repr as brief
from typing import Any

from adaboost_ref import (
    Stump,
    Task,
    checked_count,
    checked_list,
    checked_members,
    checked_number,
    checked_task,
)

Json = dict[str, Any]
CASE_KEYS = ("X", "y", "n_rounds", "sample_weight", "learning_rate", "version", "about")
ANSWER_KEYS = ("rounds", "predictions", "scores")
ROUND_KEYS = ("predictions", "alpha", "error", "weights", "stump")
INFINITIES = {math.inf: "Infinity", -math.inf: "-Infinity"}


def read_trace(trace: Any) -> Task:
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
    rate = trace.get("learning_rate", 1.0)
    return checked_task(trace["X"], trace["y"], rounds, trace.get("sample_weight"), rate)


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
