"""`check`: put a trace through the rules."""

import math
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import CRITERIA, Weights, checked_number

from .endings import END_RULES, Ballot, Ending
from .replay import replay
from .report import Report, Wrong
from .rules import ROUND_RULES, Turn
from .traces import Json, read_trace
from .trial import SCALES, Conventions, Finding, Trial, read_labels


def check(trace: Json, *, learner: str = "auto", tolerance: float = 1e-6) -> Report:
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
    outcome = judge(trace, no_findings(learner, tolerance), tolerance)
    if isinstance(outcome, Report):
        return outcome
    return passed(f"{len(trace['rounds'])} round(s) on {len(trace['X'])} rows", outcome, tolerance)


class Findings(NamedTuple):
    """What is known of an implementation from the rounds that have passed."""

    known: Conventions
    compared: frozenset[str] = frozenset()
    waived: frozenset[str] = frozenset()
    habits: frozenset[str] = frozenset()

    def plus(self, new: Finding) -> "Findings":
        sets = [old | {name} if name else old for old, name in zip(self[1:], new[:3])]
        return Findings(new.known or self.known, *sets)


def no_findings(learner: str, tolerance: float) -> Findings:
    choices = {"auto": tuple(CRITERIA), "any": ()} | {name: (name,) for name in CRITERIA}
    if learner not in list(choices):
        raise ValueError(f"learner must be one of {', '.join(choices)}, not {brief(learner)}")
    if not 0 <= checked_number(tolerance, "tolerance") < 1:
        raise ValueError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    waived = "the choice of hypotheses (learner 'any')" if learner == "any" else ""
    return Findings(Conventions(tuple(SCALES), choices[learner])).plus(Finding(waived=waived))


def passed(subject: str, found: Findings, tolerance: float) -> Report:
    habits, (scales, criteria, _) = sorted(found.habits), found.known
    if criteria and "choice of stump" in found.compared:
        habits.insert(0, f"best stumps by {' and by '.join(criteria)}")
    if len(scales) == 1:
        habits.insert(0, f"alpha is {SCALES[scales[0]]}")
    return Report(True, f"PASS: {subject}, at tolerance {tolerance:g}").noted(
        f"Compared: {', '.join(sorted(found.compared))}",
        f"Conventions: {'; '.join(habits) or 'none showed'}",
        f"Not checked: {'; '.join(sorted(found.waived)) or 'nothing'}",
    )


def judge(trace: Any, found: Findings, tolerance: float) -> Findings | Report:
    """The findings after this trace, or the failure of the replay that got furthest."""
    trial, failures = Trial(read_trace(trace), tolerance), []
    for floor in found.known.floors:
        try:
            return _apply_rules(trial, trace, found, floor)
        except Wrong as wrong:
            failures.append(wrong.report())
    report = max(failures, key=lambda failure: failure.round or math.inf)
    if report.field == "stump" and found.known.criteria:
        lenient = found._replace(known=found.known._replace(criteria=()))
        if isinstance(judge(trace, lenient, tolerance), Findings):
            hint = "The arithmetic holds. If this is no exact stump search, use --learner any."
            return report.noted(hint)
    return report


def _apply_rules(trial: Trial, answer: Json, found: Findings, floor: float) -> Findings:
    task, claims = trial.task, list(answer["rounds"])
    if floor:
        found = found.plus(Finding(habit=f"weights floored at {floor:.2g}"))
    hypotheses = (
        (read_labels("predictions", c["predictions"], len(task.X), task.classes), c["alpha"] == 0)
        for c in claims
    )
    steps, last, ballots = replay(task, hypotheses, floor, trial.tie), None, []
    for t, claim in enumerate(claims, 1):
        try:
            if t > task.rounds:
                raise Wrong("rounds", "There are too many.", pair=(task.rounds, len(claims)))
            step = next(steps)
            for rule in ROUND_RULES:
                found = found.plus(rule(Turn(trial, found.known, last, step, claim)))
        except Wrong as wrong:
            wrong.round = t
            raise
        last = step
        ballots.append(Ballot(step.values, step.alpha, step.kind))
    weights = last.after if last else Weights.start(task.sample_weight)
    end = Ending(trial, found.known, answer, ballots, weights)
    for end_rule in END_RULES:
        found = found.plus(end_rule(end))
    return found
