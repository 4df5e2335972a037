"""`check`: judge one trace, and report on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..traces.format import read_trace
from ..variants.base import Json
from .accounts import Options
from .options import advised, other_options
from .report import Report, failure
from .verdict import Verdict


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
    options = Options(learner, tolerance, variant, {} if allow is None else allow)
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
    return advised(report, other_options([trace], replace(options, variant=read.name), verdict))
