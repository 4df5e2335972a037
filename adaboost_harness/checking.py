"""`check`, and its advice on a run that passes under other options."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from .diagnose import is_rounded
from .judging import Findings, Options, checked_options, judge
from .report import NothingToJudge, Report
from .traces import Json


def check(
    trace: Json,
    *,
    learner: str = "auto",
    tolerance: float | None = None,
    variant: str | None = None,
) -> Report:
    """Replay the trace's own hypotheses and judge every number in it.

    `learner` is the criterion that its stumps must be best by: "error", "gini", "entropy",
    "auto" for any one of those, or "any" for no demand. `variant` overrides the trace's own, which
    is "samme" by default. What is not a trace raises.

    >>> from adaboost_ref import trace
    >>> run = trace([[0], [1], [2]], [1, -1, 1], 3)
    >>> run["rounds"][1]["alpha"] = 0.5882
    >>> report = check(run)
    >>> bool(report), report.round, report.field
    (False, 2, 'alpha')
    """

    def passes(other: Options) -> bool:
        return isinstance(judge(trace, other), Findings)

    options = checked_options(learner, tolerance, variant)
    outcome = judge(trace, options)
    if isinstance(outcome, Report):
        options = options._replace(variant=variant or trace.get("variant", "samme"))
        return outcome.noted(*advice(outcome, options, passes))
    return outcome.report(f"{len(trace['rounds'])} round(s) on {len(trace['X'])} rows")


def advice(failure: Report, options: Options, passes: Callable[[Options], bool]) -> Iterator[str]:
    """Other options under which the whole run really passes."""
    for name in ("m1", "viola-jones") if options.variant == "samme" else ():
        with suppress(NothingToJudge):
            if passes(options._replace(variant=name)):
                yield f"As {name}, the whole run passes. If that is meant, use --variant {name}."
                return
    widest = 0.02 if is_rounded(failure.expected, failure.actual) else 0.001
    ladder = [t for t in (1e-5, 1e-4, 1e-3, 0.02) if (options.tolerance or 0) < t <= widest]
    if ladder and passes(options._replace(tolerance=ladder[-1])):
        enough = next(t for t in ladder if t == ladder[-1] or passes(options._replace(tolerance=t)))
        yield f"A near miss: if your numbers are rounded or float32, --tolerance {enough:g} passes."
    elif failure.field in ("stump", "rounds") and options.learner != "any":
        with suppress(NothingToJudge):
            if passes(options._replace(learner="any")):
                yield "The arithmetic holds. If this is no exact stump search, use --learner any."
