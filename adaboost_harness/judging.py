"""Put one trace through the rules."""

import math
import struct
from itertools import chain
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import CRITERIA, checked_number

from .choice import named
from .endings import Ending, stop_has_a_reason
from .outputs import OUTPUT_RULES
from .replay import advance, start
from .report import NothingToJudge, Report, Wrong
from .rules import ROUND_RULES, Turn
from .steps import Ballot
from .traces import Json, read_trace
from .trial import NO_CONSTANT, SCALES, Conventions, Finding, Trial
from .variants import Variant, checked_variant

LEARNERS = {"auto": (*CRITERIA, NO_CONSTANT), **{name: (name,) for name in CRITERIA}, "any": ()}


class Options(NamedTuple):
    learner: str
    tolerance: float | None
    variant: str | None


def checked_options(learner: str, tolerance: float | None, variant: str | None = None) -> Options:
    if learner not in list(LEARNERS):
        raise ValueError(f"learner must be one of {', '.join(LEARNERS)}, not {brief(learner)}")
    if tolerance is not None and not 0 <= checked_number(tolerance, "tolerance") < 1:
        raise ValueError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    if variant is not None:
        checked_variant(variant)
    return Options(learner, tolerance, variant)


def conventions(variant: Variant, learner: str) -> Conventions:
    """All that an implementation may turn out to follow."""
    if variant.is_discrete:
        return Conventions(tuple(SCALES), LEARNERS[learner])
    if learner in CRITERIA and variant.name == "r2":
        raise ValueError(f"r2's learner is held to no criterion, so learner cannot be {learner}")
    return Conventions((1,), () if learner == "auto" else LEARNERS[learner])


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
        if len(scales) == 1 and "alpha" in self.compared:
            habits.insert(0, f"alpha is {SCALES[scales[0]]}")
        return Report(True, f"PASS: {subject}, at tolerance {self.tolerance:g}").noted(
            f"Compared: {', '.join(sorted(self.compared))}",
            f"Conventions: {'; '.join(habits) or 'none showed'}",
            f"Not checked: {'; '.join(sorted(self.waived)) or 'nothing'}",
        )


def judge(trace: Any, options: Options, known: Conventions | None = None) -> Findings | Report:
    """The findings of a pass, or the failure of the replay that got furthest."""
    case = read_trace(trace, options.variant)
    is_float32 = options.tolerance is None and _is_float32(trace["rounds"])
    trial = Trial(case, options.tolerance, is_float32)
    found = Findings(known or conventions(case.variant, options.learner), trial.tolerance)
    if options.learner == "any" and not len(trace["rounds"]):
        raise NothingToJudge
    if not found.known.criteria:
        why = "learner 'any'" if options.learner == "any" else "no criterion was asked for"
        found = found.plus(Finding(waived=f"the choice of hypotheses ({why})"))
    if case.variant.name != "samme":
        found = found.plus(Finding(habit=f"variant {case.variant.name}"))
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
    if report.field == "alpha" and case.variant.is_discrete:
        report = _with_samme_r(report, [claim["alpha"] for claim in trace["rounds"]])
    note = f"Its numbers are all float32, so the tolerance was {trial.tolerance:g}."
    return report.noted(note) if is_float32 else report


def _with_samme_r(report: Report, alphas: list[Any]) -> Report:
    """scikit-learn gave each round of SAMME.R the weight 1. With many, no other cause is likely."""
    if not all(isinstance(alpha, (int, float)) and alpha == 1 for alpha in alphas):
        return report
    if len(alphas) > 1:
        pair = report.expected, report.actual
        report = Wrong("alpha", pair=pair, row=report.row, round=report.round).report()
    return report.noted(
        "Every alpha is 1. Real AdaBoost and SAMME.R give outputs: see --variant real."
    )


def _apply_rules(trial: Trial, answer: Json, found: Findings, floor: float) -> Findings:
    task, key, claims = trial.task, trial.variant.key, list(answer["rounds"])
    if floor:
        found = found.plus(Finding(habit=f"weights floored at {floor:.2g}"))
    state = start(trial)
    ballots: list[Ballot] = []
    try:
        for claim in claims[: task.rounds]:
            values = trial.read_values(key, claim[key], len(task.X))
            before = state
            step, state = advance(trial, state, values, floor, claim.get("alpha") == 0)
            for rule in ROUND_RULES:
                found = found.plus(rule(Turn(trial, found.known, before, step, claim, values)))
            ballots.append(Ballot(step.values, step.alpha, step.kind))
        if len(claims) > task.rounds:
            raise Wrong("rounds", "There are too many.", pair=(task.rounds, len(claims)))
        end = Ending(trial, found.known, answer, ballots, state)
        for end_rule in [stop_has_a_reason, *OUTPUT_RULES]:
            found = found.plus(end_rule(end))
    except Wrong as wrong:
        is_of_rounds = len(ballots) < len(claims) or wrong.field == "rounds"  # not of their vote
        out_of_range = state.underflowed or any(_overflows(trial, found.known, b) for b in ballots)
        if ballots and is_of_rounds and out_of_range and len(claims) <= task.rounds:
            rest = f"what follows round {len(ballots)}, where an underflow or overflow matters"
            return found.plus(Finding(waived=rest))
        if len(ballots) < len(claims):
            wrong.round = len(ballots) + 1
        raise
    return found._replace(end=end)


def _overflows(trial: Trial, known: Conventions, ballot: Ballot) -> bool:
    """Whether e^α, on the implementation's scale, is too large for its floats."""
    return -math.log(trial.tiny) < max(known.scales) * abs(ballot.alpha) < math.inf


def _is_float32(claims: Any) -> bool:
    """Whether the rounds' numbers are all float32, exactly or as %.9g, and not all like 0.5."""
    has_many_digits = False
    try:
        for claim in claims:
            lists = [claim.get("weights", ()), claim.get("outputs", ())]
            items = chain([claim.get("alpha", 0), claim.get("error", 0)], *lists)
            for number in chain.from_iterable(x if isinstance(x, list) else [x] for x in items):
                (single,) = struct.unpack("f", struct.pack("f", x := float(number)))
                if x not in (single, float(f"{single:.9g}")) and not math.isnan(x):
                    return False
                has_many_digits |= math.frexp(x)[0] * 2**12 % 1 > 0
    except (TypeError, ValueError, OverflowError):
        return False  # the rules will name what is no number
    return has_many_digits
