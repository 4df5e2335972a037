"""Read a trace, once, into typed data. A fault in its case or its keys raises."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple

import adaboost_ref as ref
from adaboost_ref import Label, Stump, Table

from ..variants import DEFAULT, VARIANTS
from ..variants.base import Json, Values, Variant, one_of

CASE_KEYS = ("X", "y", "n_rounds", "sample_weight", "learning_rate", "variant", "loss", "X_new")
ANSWER_KEYS = ("rounds", "predictions", "new_predictions", "scores", "probabilities")
KEYS = ("version", "about", *CASE_KEYS, *ANSWER_KEYS)
INFINITIES = {math.inf: "Infinity", -math.inf: "-Infinity"}


class Round(NamedTuple):
    """What an answer says of one round."""

    values: Values
    alpha: float | None = None
    error: float | None = None
    weights: list[float] | None = None
    stump: Stump | None = None


class Trace(NamedTuple):
    """A case, which the variant holds, and an answer. What was not given is None."""

    name: str
    variant: Variant
    X_new: Table | None
    rounds: list[Round] | None = None  # up to the first that cannot be read
    predictions: list[Label] | None = None
    new_predictions: list[Label] | None = None
    scores: Table | None = None  # for each row, a number for each class
    probabilities: Table | None = None
    unreadable: Sequence[tuple[int | None, str, str]] = ()  # the round, the field and why

    @property
    def is_cut(self) -> bool:
        return any(t for t, _, _ in self.unreadable)


def parse_json(text: str | bytes) -> Any:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise ValueError(f"the key {brief(key)} is given twice in one object")
        result[key] = value
    return result


def read_case(case: Json, name: str | None = None) -> Trace:
    """A trace that has no answer yet. The name of a variant overrides the case's own."""
    name = one_of(VARIANTS, "variant", case.get("variant", DEFAULT) if name is None else name)
    variant, X_new = VARIANTS[name](case), case.get("X_new")
    if X_new is not None:
        X_new = ref.checked_rows(X_new, len(variant.task.X[0]), "X_new", variant.task.names)
    return Trace(name, variant, X_new)


def read_trace(given: Any, name: str | None = None) -> Trace:
    check_keys(given, "the trace", KEYS, CASE_KEYS[:3])
    if "rounds" not in given and "predictions" not in given:
        raise ValueError("the trace lacks the key 'rounds', and has no 'predictions' either")
    if given.get("version", 1) != 1:
        raise ValueError(f"the trace has version {brief(given['version'])}; only 1 is known")
    if not (n_rounds := _whole(given["n_rounds"], "n_rounds")):
        raise ValueError("n_rounds is 0, so there is nothing to check")
    if "new_predictions" in given and given.get("X_new") is None:
        raise ValueError("the trace has new_predictions, but lacks the key 'X_new'")
    trace = read_case({**given, "n_rounds": n_rounds}, name)
    variant, rows, K, unreadable = trace.variant, len(trace.variant.task.X), trace.variant.K, []
    check_keys(given, f"a trace of {trace.name}", KEYS[:-2] if variant.has_real_labels else KEYS)
    of_round: dict[str, Callable[[Any, str], Any]] = {
        variant.round_keys[0]: lambda values, key: variant.read_values(values, key, rows),
        "stump": lambda stump, key: read_stump(stump, key, variant),
        "weights": lambda weights, key: ref.checked_numbers(weights, key, rows),
        "error": ref.checked_number,
        "alpha": _real,
    }
    of_model: dict[str, Callable[[Any, str], Any]] = {
        "scores": lambda s, key: [_scores(x, K) for x in ref.checked_list(s, key, rows)],
        "predictions": lambda labels, key: _labels(labels, key, rows),
        "new_predictions": lambda labels, key: _labels(labels, key, len(trace.X_new or ())),
        "probabilities": lambda p, key: ref.checked_rows(ref.checked_list(p, key, rows), K, key),
    }

    def read(holder: Json, readers: dict[str, Callable[[Any, str], Any]], t: int | None) -> Json:
        """A value that cannot be read is a failure of the answer, not an error of the call."""
        fields = {}
        for key in filter(holder.__contains__, readers):
            try:
                fields[key] = readers[key](holder[key], key)
            except (TypeError, ValueError) as error:
                unreadable.append((t, key, str(error)))
        return fields

    rounds = []
    for t, said in enumerate(ref.checked_list(given.get("rounds", []), "rounds"), 1):
        _check_round_keys(said, f"round {t}", variant.round_keys)
        fields = {} if unreadable else read(said, of_round, t)
        if not unreadable:
            rounds.append(Round(fields.pop(variant.round_keys[0]), **fields))
    trace = trace._replace(**read(given, of_model, None), unreadable=unreadable)
    return trace._replace(rounds=rounds) if "rounds" in given else trace


def _check_round_keys(said: Any, name: str, required: tuple[str, ...]) -> None:
    if isinstance(said, Mapping) and "outputs" in said and "outputs" not in required:
        names = " or ".join(each for each in VARIANTS if "outputs" in VARIANTS[each].round_keys)
        raise ValueError(f"{name} has the key 'outputs', which needs --variant {names}")
    check_keys(said, name, (*required, "error", "weights", "stump"), required)
    if "stump" in said:
        check_keys(said["stump"], f"{name}'s stump", Stump._fields, Stump._fields)


def check_keys(value: Any, name: str, known: Sequence[str], required: Sequence[str] = ()) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a JSON object, not {brief(value)}")
    for key in value:
        if key not in known:
            raise ValueError(f"{name} has the unknown key {brief(key)}; known: {', '.join(known)}")
    for key in required:
        if key not in value:
            raise ValueError(f"{name} lacks the key {key!r}")


def read_stump(value: Json, name: str, variant: Variant) -> Stump:
    feature, width = _whole(value["feature"], "its feature"), len(variant.task.X[0])
    if feature >= width:
        raise ValueError(f"its feature is {feature}, but X has {width}, counted from 0")
    sides = variant.read_values([value["left"], value["right"]], name, 2)
    return Stump(feature, _real(value["threshold"], "its threshold"), *sides)


def _labels(items: Any, name: str, length: int) -> list[Label]:
    """Numbers or strings. Whether they are classes is for the vote to judge."""
    labels = ref.checked_list(items, name, length)
    for i, label in enumerate(labels):
        if not isinstance(label, (str, int)) or (isinstance(label, int) and abs(label) >> 1023):
            labels[i] = _real(label, f"{name}, row {i}")
    return labels


def _scores(row: Any, K: int) -> list[float]:
    if isinstance(row, str) or not hasattr(row, "__iter__"):
        if K > 2:
            raise ValueError(f"With {K} classes, each row needs a list of {K} scores.")
        row = [0.0, row]
    return [_real(score, "scores") for score in ref.checked_list(row, "scores", K)]


def _real(value: Any, name: str) -> float:
    """A number that may be infinite."""
    if value in (*INFINITIES, *INFINITIES.values()):
        return float(value)
    if value is None or (isinstance(value, str) and "inf" in value.lower()):  # as from JS or R
        raise TypeError(f'{name} is {json.dumps(value)[:20]}: write an infinity as "Infinity"')
    return ref.checked_number(value, name)


def _whole(value: Any, name: str) -> int:
    """Some languages can only write 3 as 3.0."""
    is_whole = type(value) is float and value.is_integer()
    return ref.checked_count(int(value) if is_whole else value, name)
