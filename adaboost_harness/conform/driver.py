"""`conform`: send the cases, gather the answers, and report on them together."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from reprlib import repr as brief
from typing import Any

from adaboost_ref import checked_list, checked_number

from ..check.accounts import Options, meant
from ..check.options import advised, other_options
from ..check.predictions_only import Guess
from ..check.report import PARTS, Finding, Report, failure
from ..check.verdict import Verdict
from ..traces.format import ANSWER_KEYS, KEYS, Trace, check_keys, read_case, read_trace
from ..traces.training import first_step
from ..variants import DEFAULT
from ..variants.base import Json
from . import models
from .aimed_cases import all_cases
from .programs import Replies, Reply, call, execute
from .steering import lack_of_boosting

Ask = Callable[[list[Json]], Replies]


def conform(
    implementation: Callable[[Json], Any] | Sequence[str] | None = None,
    *,
    model: Any = None,
    learner: str = "auto",
    tolerance: float | None = None,
    variant: str = DEFAULT,
    allow: Mapping[str, Any] | None = None,
    multiclass: bool = False,
    sample_weight: bool = False,
    learning_rate: bool = False,
    labels: bool = False,
    float64: bool = False,
    timeout: float = 30.0,
) -> Report:
    """`check` an implementation on a fixed set of cases. The five flags add harder ones.

    It is a function from a case to an answer, or a command (a list of arguments) that maps JSON
    Lines of cases to answers. Or else `model(n_rounds)` gives an object with `fit(X, y)` and
    `predict(X)`, which is judged by its predictions. Each answer may take `timeout` seconds.

    >>> from adaboost_ref import trace
    >>> bool(conform(lambda case: trace(case["X"], case["y"], case["n_rounds"])))
    True
    """
    options = Options(learner, tolerance, variant, {} if allow is None else allow)
    given = {"multiclass": multiclass, "sample_weight": sample_weight, "labels": labels}
    given |= {"learning_rate": learning_rate, "float64": float64}
    ask, flags = _asker(implementation, model, timeout), {name for name in given if given[name]}
    run = Run(ask, options, flags)
    if not (report := run.report(diagnose=True)).case:
        return report
    verdict = run.verdict if len(run.traces) == len(run.answers) else None  # if all could be read
    if run.is_answered and (changes := other_options(run.answers, options, verdict)):
        with suppress(ValueError):  # no verdict. Other options bring other cases, so try those too
            if Run(ask, replace(options, **changes), flags).report(diagnose=False):
                report = advised(report, changes)
    return run.with_case(report)


def _asker(implementation: Any, model: Any, timeout: float) -> Ask:
    if checked_number(timeout, "timeout") <= 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    if (implementation is None) == (model is None):
        raise ValueError("conform needs either a COMMAND or function, or --model FILE.py:NAME")
    if model is not None:
        return partial(models.replies, model, timeout=timeout)
    if hasattr(implementation, "fit") or hasattr(implementation, "predict"):
        raise TypeError("a class with fit and predict goes by keyword: conform(model=TheClass)")
    if callable(implementation):
        return partial(call, implementation, timeout=timeout)
    if not (command := checked_list(implementation, "the implementation, if not a function,")):
        raise ValueError("the command is empty")
    return partial(execute, command, timeout=timeout)


class Run:
    """An implementation's replies to the cases for these options."""

    def __init__(self, ask: Ask, options: Options, flags: set[str]) -> None:
        self.ask, self.options, name = ask, options, options.variant or DEFAULT
        rate = meant(options.allow)[0].rate
        self.purposes, self.cases = zip(*all_cases(name, flags, options.learner, rate))
        self.answers: list[Json] = []  # each with its case
        self.traces: dict[int, Trace] = {}  # these three by the number of the case
        self.skipped: dict[int, str] = {}
        self.findings: dict[int, list[Finding]] = {}
        self.verdict: Verdict | None = None
        self.replies, self.is_answered = 0, True

    def report(self, diagnose: bool) -> Report:
        try:
            with closing(self.ask(list(self.cases))) as replies:
                for reply in replies:  # one more than the cases is trouble at the end
                    self.replies = min(self.replies + 1, len(self.cases))
                    _progress(f"case {self.replies} of {len(self.cases)}")
                    self.take(self.replies - 1, reply)
        except KeyboardInterrupt:
            self.is_answered = False
            raise KeyboardInterrupt(f"Interrupted. So far:\n{self.judge(diagnose)!r}") from None
        finally:
            _progress("")
        skipped = Counter(self.skipped.values())  # by the implementation; judging adds others
        report = self.judge(diagnose)
        if 2 * skipped.total() > len(self.cases) and not self.findings:
            ((why, _),) = skipped.most_common(1)
            raise ValueError(f"no verdict, as most cases were skipped: {why}")
        return report

    def take(self, i: int, reply: Reply) -> None:
        self.is_answered &= not reply.problem
        try:
            if reply.problem:
                raise ValueError(reply.problem)
            if reason := _checked_skip(reply.answer):
                self.skipped[i] = reason
                return
            answer = {key: value for key, value in reply.answer.items() if key in ANSWER_KEYS}
            self.answers.append(answer | self.cases[i])
            self.traces[i] = read_trace(self.answers[-1])
            if self.traces[i].rounds and "predictions" not in answer:
                raise ValueError("the answer lacks the key 'predictions', from its own predict")
        except (TypeError, ValueError, RecursionError) as error:
            self.refuse(i, str(error), *reply.log)

    def refuse(self, i: int, *why: str) -> None:
        self.traces.pop(i, None)
        self.findings[i] = [Finding(None, "answer", notes=why)]

    def judge(self, diagnose: bool) -> Report:
        if any(trace.rounds for trace in self.traces.values()):
            for i in [i for i, trace in self.traces.items() if trace.rounds is None]:
                self.refuse(i, "the answer lacks the key 'rounds', which the others have")
        if not self.traces:
            return self.summary()
        if all(first_step(read_case(self.cases[i]).variant).stop for i in self.findings):
            # It gives no answer only where a run ends at once, so it is the stopping that fails.
            self.findings = {i: [f._replace(part="stopping")] for i, (f,) in self.findings.items()}
        verdict = self.verdict = Verdict(list(self.traces.values()), self.options, diagnose)
        runs = {each: self.purposes[i] for i, each in zip(self.traces, verdict.replays)}
        if verdict.is_left_alone and self.is_answered and not any(each.first for each in runs):
            has_failed = bool(self.findings) or any(verdict.findings)
            for replay, finding in lack_of_boosting(runs, has_failed):
                verdict.findings[verdict.replays.index(replay)].append(finding)
        for i, replay, found in zip(self.traces, runs, verdict.findings):
            if found:
                self.findings[i] = found
            elif isinstance(replay, Guess) and not replay.is_whole:
                self.skipped[i] = "set aside, with too many ties to judge from predictions alone"
            elif verdict.is_left_alone and not replay.rounds:
                self.skipped[i] = "no round was played"
        return self.summary()

    def summary(self) -> Report:
        verdict, failed, skipped = self.verdict, len(self.findings), len(self.skipped)
        count = f"{self.replies - failed - skipped} passed, {failed} failed, {skipped} skipped"
        unrun = len(self.cases) - self.replies
        count = f"{len(self.cases)} cases ({count}{f', {unrun} not run' if unrun else ''})"
        skips = [f"Skipped {n}: {why}" for why, n in Counter(self.skipped.values()).most_common(3)]
        cases = tuple(self.on_case(i) for i in range(self.replies) if i not in self.skipped)
        if not failed:
            report = verdict.passed(count) if verdict else Report(False, f"FAIL: {count}")
            return replace(report.noted(*skips), cases=cases)
        by_part: dict[str | None, dict[int, Finding]] = {}
        for i in sorted(self.findings):
            for finding in self.findings[i]:
                by_part.setdefault(finding.part, {}).setdefault(i, finding)
        clearest = []  # the smallest failure of each part, unless another small one is plainer
        for found in by_part.values():
            i = next((i for i, each in found.items() if each.gap > 1e-3 and i < 40), min(found))
            note = f"{len(found)} case(s) fail so. This is {self.which(i)}."
            clearest.append((self.cases[i], found[i]._replace(notes=[*found[i].notes, note])))
        parts = verdict.parts if verdict else dict.fromkeys(PARTS)
        if self.replies > 2 * len(self.traces):  # too few answers to call a part right
            parts = {part: None if ok else ok for part, ok in parts.items()}
        parts |= dict.fromkeys(filter(None, by_part), False)
        report = failure([each for _, each in clearest], parts, verdict.causes if verdict else {})
        message = "\n  ".join([f"FAIL: {count}", *skips]) + f"\n{report.message}"
        return replace(report, message=message, case=clearest[0][0], cases=cases)

    def on_case(self, i: int) -> Report:
        if i not in self.findings:
            return Report(True, f"PASS: {self.which(i)}", case=self.cases[i])
        return self.with_case(replace(self.findings[i][0].report(), case=self.cases[i]))

    def with_case(self, report: Report) -> Report:
        which = self.which(next(i for i, case in enumerate(self.cases) if case is report.case))
        return replace(report, message=f"{report.message}\nOn {which}:\n{json.dumps(report.case)}")

    def which(self, i: int) -> str:
        return f"case {i + 1} of {len(self.cases)} ({self.purposes[i]})"


def _checked_skip(answer: Any) -> str:
    check_keys(answer, "the answer", (*KEYS, "skip"))
    if "skip" not in answer:
        return ""
    reason = answer["skip"]
    if answer.keys() & ANSWER_KEYS or not isinstance(reason, str) or not reason.strip():
        raise ValueError(f"skip must stand alone and give a reason, unlike {brief(answer)}")
    return " ".join(reason.split())[:200]


def _progress(text: str) -> None:
    with suppress(AttributeError, OSError, ValueError):  # there may be no standard error
        if sys.stderr.isatty():
            print(f"\r{text:24}\r", end="", file=sys.stderr, flush=True)
