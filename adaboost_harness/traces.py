"""Read the trace format. What an answer says is for the rules to judge."""

import json
import math
from collections.abc import Mapping, Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import (
    MAX_VOTE,
    Stump,
    Table,
    Task,
    checked_count,
    checked_list,
    checked_members,
    checked_number,
    checked_numbers,
    checked_rows,
    checked_task,
)

from .variants import Variant, checked_variant

Json = dict[str, Any]
CASE_KEYS = (
    "X",
    "y",
    "n_rounds",
    "sample_weight",
    "learning_rate",
    "variant",
    "loss",
    "X_new",
    "version",
    "about",
)
ANSWER_KEYS = ("rounds", "predictions", "new_predictions", "scores", "probabilities")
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


def checked_case(given: Json, variant: str | None = None) -> Case:
    """From the case's keys, which `trace` also fills from its arguments."""
    name = given.get("variant", "samme") if variant is None else variant
    member = checked_variant(name, given.get("loss"))
    rest = given["n_rounds"], given.get("sample_weight"), given.get("learning_rate", 1.0)
    if member.name == "r2":
        X = checked_list(given["X"], "X")
        task = checked_task(X, [1] * len(X), *rest)
        task = task._replace(y=checked_values(given["y"], "y", member, [], len(X)), classes=[])
    else:
        task = checked_task(given["X"], given["y"], *rest)
    if member.name == "real" and task.learning_rate > 1e100:
        raise ValueError("with real, learning_rate must be at most 1e100, to keep outputs finite")
    X_new = given.get("X_new")
    X_new = None if X_new is None else checked_rows(X_new, len(task.X[0]), "X_new")
    return Case(task, member, X_new)


def read_trace(trace: Any, variant: str | None) -> Case:
    """Check a trace's keys and its case."""
    check_keys(trace, "the trace", CASE_KEYS + ANSWER_KEYS, ("X", "y", "n_rounds", "rounds"))
    if trace.get("version", 1) != 1:
        raise ValueError(f"the trace has version {brief(trace['version'])}; only 1 is known")
    if not (rounds := _whole(trace["n_rounds"], "n_rounds")):
        raise ValueError("n_rounds is 0, so there is nothing to check")
    if "new_predictions" in trace and trace.get("X_new") is None:
        raise ValueError("the trace has new_predictions, but lacks the key 'X_new'")
    case = checked_case({**trace, "n_rounds": rounds}, variant)
    required = ("outputs",) if case.variant.key == "outputs" else ("predictions", "alpha")
    for t, claim in enumerate(checked_list(trace["rounds"], "rounds"), 1):
        if isinstance(claim, Mapping) and "outputs" in claim and "outputs" not in required:
            raise ValueError(f"round {t} has the key 'outputs', which needs --variant real")
        check_keys(claim, f"round {t}", (*required, "error", "weights", "stump"), required)
        if "stump" in claim:
            check_keys(claim["stump"], f"round {t}'s stump", Stump._fields, Stump._fields)
    if case.variant.name == "r2":
        check_keys(trace, "a trace of r2", CASE_KEYS + ANSWER_KEYS[:3], ())
    return case


def check_keys(value: Any, name: str, known: Sequence[str], required: Sequence[str]) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a JSON object, not {brief(value)}")
    for key in value:
        if key not in known:
            raise ValueError(f"{name} has the unknown key {brief(key)}; known: {', '.join(known)}")
    for key in required:
        if key not in value:
            raise ValueError(f"{name} lacks the key {key!r}")


def checked_values(
    items: Any, name: str, variant: Variant, classes: list[Any], length: int
) -> list[Any]:
    """What a hypothesis can give: classes, real numbers, or a number for each of many classes."""
    values = checked_list(items, name, length)
    if variant.is_discrete:
        return checked_members(values, name, classes)
    if len(classes) > 2:
        rows = checked_rows(values, len(classes), name)
        _require_in_range([max(map(abs, row)) for row in rows], name)
        return list(map(tuple, rows))
    numbers = checked_numbers(values, name, length)
    _require_in_range(numbers, name)
    return numbers


def _require_in_range(numbers: list[float], name: str) -> None:
    if abs(largest := max(numbers, key=abs, default=0.0)) > MAX_VOTE:
        raise ValueError(f"{name}, row {numbers.index(largest)} is beyond {MAX_VOTE:g}")


def checked_stump(value: Json, name: str, case: Case) -> Stump:
    feature, width = _whole(value["feature"], "its feature"), len(case.task.X[0])
    if feature >= width:
        raise ValueError(f"its feature is {feature}, but X has {width}, counted from 0")
    sides = checked_values(
        [value["left"], value["right"]], name, case.variant, case.task.classes, 2
    )
    return Stump(feature, checked_real(value["threshold"], "its threshold"), *sides)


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
