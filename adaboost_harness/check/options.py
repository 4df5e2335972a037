"""`check`, and the search for other options under which a failing implementation passes."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from reprlib import repr as brief
from typing import Any

from adaboost_ref import CRITERIA, checked_number

from ..traces.format import Trace, read_trace
from ..variants import VARIANTS, variant_named
from ..variants.base import Json
from .accounts import ALLOWED, Options, in_words, meant
from .report import Report, failure
from .tolerance import WIDER, is_rounded
from .verdict import Verdict

LEARNERS = ["auto", *CRITERIA, "any"]
TracesAs = Callable[[str, int | None], list[Trace]]  # the first so many, read as a variant


def check(
    trace: Json,
    *,
    learner: str = "auto",
    tolerance: float | None = None,
    variant: str | None = None,
    allow: Mapping[str, Any] | None = None,
) -> Report:
    """Replay the trace's own hypotheses and judge every number in it.

    `learner` is the criterion that its stumps must be best by: "error", "gini", "entropy",
    "auto" for any one of those, or "any" for no demand. `variant` overrides the trace's own, and
    `allow` names departures that are meant. What is not a trace raises.

    >>> from adaboost_ref import trace
    >>> run = trace([[0], [1], [2]], [1, -1, 1], 3)
    >>> run["rounds"][1]["alpha"] = 0.5882
    >>> report = check(run)
    >>> bool(report), report.round, report.field
    (False, 2, 'alpha')
    """
    options = checked_options(learner, tolerance, variant, allow)
    read = read_trace(trace, variant)
    verdict, size = Verdict([read], options), f"{len(read.variant.task.X)} rows"
    if read.rounds == [] and verdict.is_left_alone and not read.unreadable:
        raise ValueError("the trace has no rounds and its learner is left alone: nothing to judge")
    if read.rounds is None and not (verdict.replays[0].is_whole or verdict.findings[0]):
        raise ValueError("the trace has no rounds, and too many ties to judge its predictions")
    if not (findings := verdict.findings[0]):
        what = "predictions" if read.rounds is None else f"{len(read.rounds)} round(s)"
        return verdict.passed(f"{what} on {size}")
    firsts = {part: next(f for f in findings if f.part == part) for part, *_ in findings}
    report = failure(list(firsts.values()), verdict.parts, verdict.causes)
    options = options._replace(variant=read.name)
    changes = other_options(lambda name, _: [read_trace(trace, name)], options, verdict)
    return advised(report, changes)


def checked_options(learner: str, tolerance: Any, variant: str | None, allow: Any) -> Options:
    if learner not in LEARNERS:
        raise ValueError(f"learner must be one of {', '.join(LEARNERS)}, not {brief(learner)}")
    if tolerance is not None and not 0 <= checked_number(tolerance, "tolerance") < 1:
        raise ValueError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    if not isinstance(allow := {} if allow is None else allow, Mapping):
        raise TypeError(f'allow must be a dict such as {{"rate": 0.5}}, not {brief(allow)}')
    if variant is not None:
        variant_named(variant)
    meant(allow)
    return Options(learner, tolerance, variant, dict(allow))


def other_options(traces_as: TracesAs, options: Options, verdict: Verdict | None) -> Json:
    """The fewest changes to the options under which these same answers pass, or none."""

    def as_variant(name: str, count: int | None = 24) -> Json | None:
        """The first cases show soon whether it is worth judging them all."""
        if VARIANTS[name].implies and verdict and all(r.variant.K == 2 for r in verdict.replays):
            return None  # it differs only in cases that were not sent
        traces = traces_as(name, count)
        other = Verdict(traces, options._replace(variant=name), diagnose=False)
        changes = _mended(other, {"variant": name})
        return as_variant(name, None) if changes and len(traces) == count else changes

    def size(changes: Json | None) -> float:
        """An allowance counts for more than a variant, which may explain the same."""
        return len(changes) + len(changes.get("allow", ())) / 2 if changes else math.inf

    best = _mended(verdict, {}) if verdict else None
    if not verdict or any(each.first or each.trace.is_cut for each in verdict.replays):
        for name in VARIANTS:
            with suppress(TypeError, ValueError):  # the answers do not fit that variant
                if name != options.variant and size(best) > 1:
                    best = min(best, as_variant(name), key=size)
    return best or {}


def _mended(verdict: Verdict, changes: Json) -> Json | None:
    """These changes, and any more that its traces need to pass."""
    if not any(verdict.findings):
        return changes
    traces, options, allow = [each.trace for each in verdict.replays], verdict.options, {}
    for equals in verdict.explained:
        for cause in [each for each in equals if each.departure in ALLOWED][:1]:
            name, by_rows, _ = cause.departure.constant.partition("_by_rows")
            allow[name] = f"{cause.constant:g}/n" if by_rows else cause.constant
    tries: list[Json] = []
    if any(each.first for each in verdict.replays):
        for needless in options.allow:
            tries.append({"allow": {k: v for k, v in options.allow.items() if k != needless}})
        if allow and len(allow) == len(verdict.explained):
            tries.append({"allow": options.allow | allow})
        if any(t.rounds for t in traces) and not verdict.explained and all(map(is_rounded, traces)):
            tries += [{"tolerance": t} for t in WIDER if t > (options.tolerance or 0)]
    elif verdict.parts["vote"] is not False and any(trace.rounds for trace in traces):
        tries = [{"learner": "any"}]
    for more in (each for each in tries if each.keys().isdisjoint(changes)):
        again = Verdict(traces, options._replace(**more), diagnose=False)
        if mended := _mended(again, changes | more):
            return mended
    return None


def advised(report: Report, changes: Json) -> Report:
    """Say in words what the implementation is, and give the options as flags."""
    words, flags = [], []
    for name in filter(changes.__contains__, ["variant", "allow", "tolerance", "learner"]):
        if name == "allow":
            words += in_words(changes[name]) or ["no such departure"]
            flags += [f"--allow {k}={v}" for k, v in changes[name].items()] or ["(no --allow)"]
        else:
            phrases = {"tolerance": "rounded numbers", "learner": "its own learner"}
            words.append(phrases.get(name) or VARIANTS[changes[name]].words)
            flags.append(f"--{name} {changes[name]}")
    what = " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    line = f"\nThis is AdaBoost with {what}. If that is meant: {' '.join(flags)}" * bool(changes)
    return replace(report, message=report.message + line, options=changes)
