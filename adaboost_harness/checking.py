"""`check`: put a trace through the rules."""

import math
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import CRITERIA, checked_number

from .choice import named
from .diagnose import is_rounded
from .endings import Ending, stop_has_a_reason
from .outputs import OUTPUT_RULES
from .replay import advance, start
from .report import Report, Wrong
from .rules import ROUND_RULES, Turn
from .traces import Json, read_trace
from .trial import NO_CONSTANT, SCALES, Conventions, Finding, Trial, read_labels
from .variants import Ballot

LEARNERS = {"auto": (*CRITERIA, NO_CONSTANT), **{name: (name,) for name in CRITERIA}, "any": ()}


def check(trace: Json, *, learner: str = "auto", tolerance: float | None = None) -> Report:
    """Replay the trace's own hypotheses and judge every number in it.

    `learner` is the criterion that its stumps must be best by: "error", "gini", "entropy",
    "auto" for any one of those, or "any" for no demand. What is not a trace raises.

    >>> from adaboost_ref import trace
    >>> run = trace([[0], [1], [2]], [1, -1, 1], 3)
    >>> run["rounds"][1]["alpha"] = 0.5882
    >>> report = check(run)
    >>> bool(report), report.round, report.field
    (False, 2, 'alpha')
    """

    def passes(other: Options) -> bool:
        return isinstance(judge(trace, other), Findings)

    options = checked_options(learner, tolerance)
    outcome = judge(trace, options)
    if isinstance(outcome, Report):
        return outcome.noted(*advice(outcome, options, passes))
    return outcome.report(f"{len(trace['rounds'])} round(s) on {len(trace['X'])} rows")


class Options(NamedTuple):
    learner: str
    tolerance: float | None


def checked_options(learner: str, tolerance: float | None) -> Options:
    if learner not in list(LEARNERS):
        raise ValueError(f"learner must be one of {', '.join(LEARNERS)}, not {brief(learner)}")
    if tolerance is not None and not 0 <= checked_number(tolerance, "tolerance") < 1:
        raise ValueError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    return Options(learner, tolerance)


class NothingToJudge(ValueError):
    """A trace from which no verdict can come."""


class Findings(NamedTuple):
    """What is known of an implementation from the rounds that have passed."""

    known: Conventions
    tolerance: float
    compared: frozenset[str] = frozenset()
    waived: frozenset[str] = frozenset()
    habits: frozenset[str] = frozenset()
    end: Ending | None = None

    def plus(self, new: Finding) -> "Findings":
        sets = [old | {name} if name else old for old, name in zip(self[2:5], new[:3])]
        return Findings(new.known or self.known, self.tolerance, sets[0], sets[1], sets[2])

    def report(self, subject: str) -> Report:
        habits, (scales, criteria, _) = sorted(self.habits), self.known
        if "choice of stump" in self.compared:
            habits.insert(0, f"best stumps by {' and by '.join(named(criteria))}")
        if len(scales) == 1:
            habits.insert(0, f"alpha is {SCALES[scales[0]]}")
        return Report(True, f"PASS: {subject}, at tolerance {self.tolerance:g}").noted(
            f"Compared: {', '.join(sorted(self.compared))}",
            f"Conventions: {'; '.join(habits) or 'none showed'}",
            f"Not checked: {'; '.join(sorted(self.waived)) or 'nothing'}",
        )


def judge(trace: Any, options: Options, known: Conventions | None = None) -> Findings | Report:
    """The findings of a pass, or the failure of the replay that got furthest."""
    case = read_trace(trace)
    is_float32 = options.tolerance is None and _is_float32(trace["rounds"])
    trial = Trial(*case, options.tolerance, is_float32)
    found = Findings(
        known or Conventions(tuple(SCALES), LEARNERS[options.learner]), trial.tolerance
    )
    if not found.known.criteria:
        if not len(trace["rounds"]):
            raise NothingToJudge(
                "the trace has no rounds, so under learner 'any' there is nothing to judge"
            )
        found = found.plus(Finding(waived="the choice of hypotheses (learner 'any')"))
    if is_float32:
        found = found.plus(Finding(habit="numbers in float32, which set the tolerance"))
    failures: list[Report] = []
    for tried, floor in enumerate(floors := found.known.floors):
        left = found._replace(known=found.known._replace(floors=floors[tried:]))
        try:
            return _apply_rules(trial, trace, left, floor)
        except Wrong as wrong:
            failures.append(wrong.report())
    report = max(failures, key=lambda failure: failure.round or math.inf)
    note = f"Its numbers are all float32, so the tolerance was {trial.tolerance:g}."
    return report.noted(note) if is_float32 else report


def _apply_rules(trial: Trial, answer: Json, found: Findings, floor: float) -> Findings:
    task, claims = trial.task, list(answer["rounds"])
    if floor:
        found = found.plus(Finding(habit=f"weights floored at {floor:.2g}"))
    state = start(trial)
    ballots: list[Ballot] = []
    try:
        for claim in claims[: task.rounds]:
            values = read_labels("predictions", claim["predictions"], len(task.X), task.classes)
            before = state
            step, state = advance(trial, state, values, floor, claim["alpha"] == 0)
            for rule in ROUND_RULES:
                found = found.plus(rule(Turn(trial, found.known, before, step, claim)))
            ballots.append(Ballot(step.values, step.alpha, step.kind))
        if len(claims) > task.rounds:
            raise Wrong("rounds", "There are too many.", pair=(task.rounds, len(claims)))
        end = Ending(trial, found.known, answer, ballots, state)
        for end_rule in [stop_has_a_reason, *OUTPUT_RULES]:
            found = found.plus(end_rule(end))
    except Wrong as wrong:
        overflows = any(_overflows(trial, found.known, ballot) for ballot in ballots)
        if ballots and (state.underflowed or overflows) and len(claims) <= task.rounds:
            rest = (
                f"what follows round {len(ballots)}, where an underflow or overflow makes it policy"
            )
            return found.plus(Finding(waived=rest))
        if len(ballots) < len(claims):
            wrong.round = len(ballots) + 1
        raise
    return found._replace(end=end)


def _overflows(trial: Trial, known: Conventions, ballot: Ballot) -> bool:
    """Whether e^α, on the implementation's scale, is too large for its floats."""
    return -math.log(trial.tiny) < max(known.scales) * abs(ballot.alpha) < math.inf


def _is_float32(claims: Any) -> bool:
    """Whether the rounds' numbers are all float32, and not merely round ones like 0.5."""
    has_many_digits = False
    try:
        for claim in claims:
            for number in [claim["alpha"], claim.get("error", 0), *claim.get("weights", ())]:
                if struct.unpack("f", struct.pack("f", x := float(number))) != (x,):
                    return False
                has_many_digits |= math.frexp(x)[0] * 2**12 % 1 > 0
    except (TypeError, ValueError, OverflowError):
        return False  # the rules will name what is no number
    return has_many_digits


def advice(failure: Report, options: Options, passes: Callable[[Options], bool]) -> Iterator[str]:
    """Other options under which the whole run really passes."""
    widest = 0.02 if is_rounded(failure.expected, failure.actual) else 0.001
    ladder = [t for t in (1e-5, 1e-4, 1e-3, 0.02) if (options.tolerance or 0) < t <= widest]
    if ladder and passes(options._replace(tolerance=ladder[-1])):
        enough = next(t for t in ladder if t == ladder[-1] or passes(options._replace(tolerance=t)))
        yield f"A near miss: if your numbers are rounded or float32, --tolerance {enough:g} passes."
    elif failure.field in ("stump", "rounds") and options.learner != "any":
        with suppress(NothingToJudge):
            if passes(options._replace(learner="any")):
                yield "The arithmetic holds. If this is no exact stump search, use --learner any."
