"""Answer cases with an object that has `fit` and `predict`, here or in a process of its own."""

import inspect
import json
import os
import re
import sys
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from importlib import import_module, util
from pathlib import Path
from typing import Any

from adaboost_ref import checked_list

from ..traces.format import read_case
from ..traces.training import first_step
from ..variants.base import Json, typed
from .programs import Replies, Reply, call, called, execute

_ROUNDS = re.compile(r"(?i)^[tmn]$|round|iter|estimators|n(um)?_?(clf|classifiers|learners|stumps)")
_HOW = "model must be a function or class that takes the number of rounds, such as"
_HOW += " `lambda n: MyBoost(n_estimators=n)`, and gives an object with fit(X, y) and predict(X)"
_SERVE = f"import sys; sys.path[0] = sys.argv[1]; from {__name__} import serve; serve()"


def replies(model: Any, cases: list[Json], timeout: float) -> Replies:
    """`model` makes the object, or is "FILE.py:NAME". One that cannot be used raises."""
    if isinstance(model, str):
        command = [sys.executable, "-c", _SERVE, str(Path(__file__).parents[2]), model]
        sent = execute(command, cases, timeout)
        heard = (Reply(*each.answer["predictions"]) if each.answer else each for each in sent)
    else:
        heard = call(Model(model).answer, cases, timeout)
    for reply in heard:
        if reply.answer and "unusable" in reply.answer:
            raise ValueError(reply.answer["unusable"])
        yield reply


class Model:
    """Finds out whether the code wants lists or NumPy arrays, by trying both."""

    def __init__(self, make: Any) -> None:
        self.make = make
        self.forms: list[Callable[[Any], Any]] = []  # each makes a copy; the likelier first

    def answer(self, case: Json) -> Json:
        if why := self.unusable(case):
            return {"unusable": f"{why}: {_HOW}"}
        self.forms = self.forms or self.ranked_forms()
        errors = []
        for form in self.forms:
            try:
                return self.predictions(form, case)
            except Exception as error:
                errors.append(error)
        is_refusal = type(errors[0]) in (ValueError, RuntimeError, Exception)
        if is_refusal and first_step(read_case(case).variant).stop == "no-edge":
            return {"rounds": []}  # that is how scikit-learn says so
        raise errors[0]

    def made(self, case: Json) -> Any:
        return self.make(case["n_rounds"], **_only("learning_rate", case))

    def predictions(self, form: Callable[[Any], Any], case: Json) -> Json:
        model = self.made(case)
        given = {key: form(value) for key, value in _only("sample_weight", case).items()}
        fitted = model.fit(form(case["X"]), form(case["y"]), **given)
        model = fitted if hasattr(fitted, "predict") else model
        answer = {}
        for key, X in ("predictions", case["X"]), ("new_predictions", case["X_new"]):
            labels = checked_list(model.predict(form(X)), "what predict returns")
            answer[key] = [p.item() if getattr(p, "size", 0) == 1 else p for p in labels]
        return answer

    def ranked_forms(self) -> list[Callable[[Any], Any]]:
        """Lists first, unless arrays work and give something else: NumPy code can misread lists."""
        if not util.find_spec("numpy"):
            return [deepcopy]
        forms = [deepcopy, import_module("numpy").array]
        x = [(i % 5, i * i % 7) for i in range(14)]
        case = typed(x, "++-+--+--+++--", 4, X_new=[[1.0, 3.0]])
        lists, arrays = [called(partial(self.predictions, form), case) for form in forms]
        wants_arrays = arrays.answer != lists.answer if arrays.answer else "'list'" in lists.problem
        return forms[::-1] if wants_arrays else forms

    def unusable(self, case: Json) -> str:
        if not callable(self.make):
            return f"model is a {type(self.make).__name__} object"
        try:
            given = inspect.signature(self.make).parameters
            first, counts = next(iter(given), ""), list(filter(_ROUNDS.search, given))
            if counts and first not in counts and not first.startswith(("n_", "num")):
                return f"its first argument is {first}, but the rounds seem to be {counts[0]}"
            model = self.made(case)
            inspect.signature(model.fit).bind(0, 0, **_only("sample_weight", case))
            inspect.signature(model.predict).bind(0)
        except (TypeError, AttributeError) as error:
            return f"the model cannot be called as needed ({error})"
        return ""


def _only(key: str, case: Json) -> Json:
    return {key: case[key]} if key in case else {}


def serve() -> None:
    """Be the program for "FILE.py:NAME". What that code reads and prints is kept apart."""
    cases, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    path, _, name = sys.argv[2].rpartition(":")
    sys.argv[:], sys.path[:0] = [path], [str(Path(path).resolve().parent)]
    loaded = called(lambda _: Model(_load(path, name)), {})
    why = " ".join([f"cannot load {path or name}:", loaded.problem, *loaded.log[-1:]])
    for case in map(json.loads, cases):  # the whole Reply is sent, under a key that marks an answer
        reply = called(loaded.answer.answer, case) if loaded.answer else Reply({"unusable": why})
        print(json.dumps({"predictions": reply}, default=repr), file=answers, flush=True)
    os._exit(0)  # whatever threads or exit handlers the code has left


def _load(path: str, name: str) -> Any:
    if not (spec := util.spec_from_file_location("model_under_test", path)) or not spec.loader:
        raise ValueError("give the model as FILE.py:NAME")
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if not hasattr(module, name):
        known = [key for key, value in vars(module).items() if hasattr(value, "fit")]
        raise ValueError(f"the file has no {name!r}; name one of its classes: {', '.join(known)}")
    return getattr(module, name)
