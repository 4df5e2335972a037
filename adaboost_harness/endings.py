"""A run whose rounds have all passed, and the reasons that it may have to stop."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

from adaboost_ref import Label, Stump, checked_list, checked_members, ties

from .choice import best_stumps
from .replay import State, advance
from .report import NothingToJudge, Wrong, shown
from .steps import Ballot, Step
from .traces import Json, checked_real
from .trial import NO_CONSTANT, Conventions, Finding, Trial, read


@dataclass(frozen=True)
class Ending:
    trial: Trial
    known: Conventions
    answer: Json
    ballots: list[Ballot]
    state: State

    @cached_property
    def decided(self) -> int:
        """The number of the first perfect round, which decides alone; or 0."""
        return next((t for t, each in enumerate(self.ballots, 1) if math.isinf(each.alpha)), 0)

    @cached_property
    def slack(self) -> float:
        """How far the tolerated errors in α can move a vote."""
        if self.decided:
            return 0.0
        total = math.fsum(abs(ballot.alpha) for ballot in self.ballots)
        each = (
            self.trial.output_noise if self.trial.variant.name == "real" else self.trial.near_zero
        )
        return self.trial.tie * total + each * len(self.ballots)

    @cached_property
    def tallies(self) -> list[Any]:
        return self.tally(self.ballots, len(self.trial.task.X))

    def tally(self, ballots: list[Ballot], rows: int) -> list[Any]:
        if self.decided:
            values, alpha, _ = ballots[self.decided - 1]
            ballots = [Ballot(values, math.copysign(1, alpha))]
        return self.trial.variant.tally(self.trial.task, ballots, rows)

    def accepted(self, tally: Any) -> list[Label]:
        """The final predictions that a row's tally leaves open."""
        return self.trial.variant.decide(
            self.trial.task, tally, 0.0 if self.is_exact else self.slack
        )

    @cached_property
    def is_exact(self) -> bool:
        """Whether R2 has two alphas, equal to the last digit: no rounding moves that median."""
        if self.trial.variant.name != "r2" or len(self.ballots) != 2:
            return False
        a, b = [checked_real(claim["alpha"], "alpha") for claim in self.answer["rounds"]]
        return a == b and all(ties(a, ballot.alpha, 1e-14) for ballot in self.ballots)

    def read_predictions(self, field: str, rows: int) -> list[Label]:
        classes = self.trial.task.classes
        if not classes:
            return self.trial.read_values(field, self.answer[field], rows)
        allowed = [*classes, 0] if classes == [-1, 1] else classes  # sign(0) is 0
        return list(
            read(
                field, checked_members, read(field, checked_list, self.answer[field], rows), allowed
            )
        )

    @cached_property
    def next_rounds(self) -> list[tuple[Stump, Step, State]]:
        """Best stumps that could come next: by least error, unless the rounds have shown how."""
        trial, task, criteria = self.trial, self.trial.task, self.known.criteria
        if not (self.ballots and criteria):
            may_lack = NO_CONSTANT in criteria and len(set(compress(task.y, task.present))) > 1
            criteria = ("error", NO_CONSTANT) if may_lack else ("error",)
        weights = self.state.weights.values
        stumps = dict.fromkeys(
            best_stumps(trial, weights, criteria)
            if task.classes
            else [trial.search.best(weights, "error")]
        )
        return [(stump, *advance(trial, self.state, stump.predict(task.X))) for stump in stumps]


def _has_no_edge(end: Ending) -> bool:
    if (
        NO_CONSTANT in end.known.criteria
        and len(set(compress(end.trial.twins, end.trial.task.present))) == 1
    ):
        return True  # there is no threshold, so such a search has no stump at all
    return any(step.kind == "no-edge" for _, step, _ in end.next_rounds)


def _fits_every_row(end: Ending) -> bool:
    """Where a row's votes tie, the answer's own prediction counts."""
    if not any(ballot.kind != "no-edge" for ballot in end.ballots):
        return False
    task, accepted = end.trial.task, list(map(end.accepted, end.tallies))
    given = [labels[0] for labels in accepted]
    if "predictions" in end.answer:
        given = end.read_predictions("predictions", len(task.X))
    rows = compress(zip(task.y, given, accepted), task.present)
    return all(label == said and label in labels for label, said, labels in rows)


def _underflows(end: Ending) -> bool:
    return any(
        step.kind == "underflow" or (end.ballots and state.underflowed)
        for _, step, state in end.next_rounds
    )


REASONS_TO_STOP: dict[str, Callable[[Ending], bool]] = {
    "a perfect round": lambda end: any(ballot.kind == "perfect" for ballot in end.ballots),
    "no training error left": _fits_every_row,
    "no edge left": _has_no_edge,
    "underflow": _underflows,
}


def stop_has_a_reason(end: Ending) -> Finding:
    played, wanted = len(end.ballots), end.trial.task.rounds
    if played == wanted:
        return Finding()
    for reason, holds in REASONS_TO_STOP.items():
        if holds(end):
            return Finding("reason for stopping", habit=f"stops early on {reason}")
    if not end.known.criteria:
        if not played:
            raise NothingToJudge
        return Finding(waived="why the learner stopped")
    stump, step, _ = end.next_rounds[0]
    why = f"It stops with no reason: {shown(stump)} has error {step.error:.6g}."
    raise Wrong("rounds", why, pair=(wanted, played), round=played + 1)
