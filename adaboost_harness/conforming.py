"""Drive a function or a program through the cases."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from adaboost_ref import checked_list

from .cases import all_cases
from .checking import Findings, judge, no_findings, passed
from .programs import execute
from .report import Report, Wrong
from .traces import ANSWER_KEYS, CASE_KEYS, Json, check_keys


def conform(
    implementation: Callable[[Json], Any] | Sequence[str],
    *,
    learner: str = "auto",
    tolerance: float = 1e-6,
    multiclass: bool = False,
    sample_weight: bool = False,
    learning_rate: bool = False,
    float64: bool = False,
    timeout: float = 30.0,
) -> Report:
    """`check` an implementation on a fixed set of cases, smallest first.

    It is a function from a case to an answer, or a command (a list of arguments) that maps JSON
    Lines of cases to answers, each within `timeout` seconds. The four flags add harder cases.

    >>> from adaboost_ref import trace
    >>> bool(conform(lambda case: trace(case["X"], case["y"], case["n_rounds"])))
    True
    """
    found = fresh = no_findings(learner, tolerance)
    cases = all_cases(multiclass, sample_weight, learning_rate, float64)
    log: list[str] = []
    if callable(implementation):
        answers = _call(implementation, cases)
    else:
        answers, log = execute(implementation, cases, timeout)
    for number, case in enumerate(cases, 1):
        try:
            run = _checked_answer(next(answers)) | case
            outcome = judge(run, found, tolerance)
        except (TypeError, ValueError, RecursionError) as error:
            outcome = Wrong("answer", str(error)).report()
        if isinstance(outcome, Findings):
            found = outcome
            continue
        if outcome.field != "answer" and isinstance(judge(run, fresh, tolerance), Findings):
            outcome = outcome.noted("It passes alone, but not with earlier cases' conventions.")
        where = f"On case {number} of {len(cases)}:\n{json.dumps(case)}"
        return replace(outcome.noted(*log, where), case=case)
    try:
        next(answers, None)
    except ValueError as error:
        return Wrong("answer", f"after the last case: {error}", *log).report()
    return passed(f"{len(cases)} cases", found, tolerance)


def _checked_answer(answer: Any) -> Json:
    check_keys(answer, "the answer", ANSWER_KEYS + CASE_KEYS, ["rounds"])
    if checked_list(answer["rounds"], "rounds") and "predictions" not in answer:
        raise ValueError("the answer lacks the key 'predictions', from the model's own predict")
    return {key: answer[key] for key in ANSWER_KEYS if key in answer}


def _call(implementation: Callable[[Json], Any], cases: list[Json]) -> Iterator[Any]:
    for case in cases:
        try:
            yield implementation(json.loads(json.dumps(case)))  # its own copy
        except Exception as error:
            raise ValueError(f"it raised {type(error).__name__}: {error}") from error
