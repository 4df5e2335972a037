"""What must hold at the end of a run: its reason to stop, and the finished model's outputs."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from adaboost_ref import Label, Stump, Table, Weights, add_votes, checked_list, tally, winners

from .choice import next_stumps
from .diagnose import near_miss
from .replay import Step, play
from .report import Wrong
from .traces import Json, checked_real
from .trial import Conventions, Finding, Trial, disproportion, read, read_labels, require_equal


class Ballot(NamedTuple):
    """What the final vote needs of a step."""

    values: list[Label]
    alpha: float
    kind: str | None


@dataclass(frozen=True)
class Ending:
    """A run whose rounds have all passed."""

    trial: Trial
    known: Conventions
    answer: Json
    ballots: list[Ballot]
    weights: Weights  # for the round that would come next

    @cached_property
    def decided(self) -> int:
        """The number of the first perfect round, or 0."""
        return next((t for t, each in enumerate(self.ballots, 1) if each.kind == "perfect"), 0)

    @cached_property
    def votes(self) -> Table:
        task = self.trial.task
        votes = tally([], task.X, task.classes)
        for values, alpha, _ in self.ballots[: self.decided or None]:
            add_votes(votes, values, alpha, task.classes)
        return votes

    @cached_property
    def slack(self) -> float:
        """How far the tolerated errors in α can move a vote."""
        alphas = [abs(alpha) for _, alpha, kind in self.ballots if kind != "perfect"]
        return self.trial.tie * math.fsum(alphas) + self.trial.near_zero * len(alphas)

    @cached_property
    def predictions(self) -> tuple[list[Label], list[Label]]:
        """What the votes decide, or the answer's word where they leave it open; and its word."""
        task = self.trial.task
        expected = winners(self.votes, task.classes)
        allowed = [*task.classes, 0] if task.classes == [-1, 1] else task.classes  # sign(0) is 0
        given = self.answer.get("predictions", expected)
        actual = read_labels("predictions", given, len(task.X), allowed)
        for row, (votes, label) in enumerate(zip(self.votes, actual)):
            if label != expected[row]:
                its = dict(zip(task.classes, votes)).get(label, min(votes))
                if its >= max(votes) - self.slack or (self.decided and not task.present[row]):
                    expected[row] = label
        return expected, actual

    @cached_property
    def next_rounds(self) -> list[tuple[Stump, Step]]:
        """Best stumps that could come next: by least error, unless the rounds have shown how."""
        task, D = self.trial.task, self.weights
        criteria = self.known.criteria if self.ballots and self.known.criteria else ["error"]
        stumps = [stump for name in criteria for stump in next_stumps(self.trial, D.values, name)]
        return [(stump, play(task, D, stump.predict(task.X), self.trial.tie)) for stump in stumps]

    @property
    def useful(self) -> set[tuple[Label, ...]]:
        return {tuple(values) for values, _, kind in self.ballots if kind != "no-edge"}

    @property
    def gave_up(self) -> bool:
        """Whether a learner that is no stump search showed that it had no edge left."""
        return not self.known.criteria and [b.kind for b in self.ballots[-1:]] == ["no-edge"]


def _fits_every_row(end: Ending) -> bool:
    wrong = map(ne, end.predictions[0], end.trial.task.y)
    return not any(compress(wrong, end.trial.task.present)) and bool(end.useful)


def _has_no_edge(end: Ending) -> bool:
    return any(step.kind == "no-edge" for _, step in end.next_rounds)


def _underflows(end: Ending) -> bool:
    has_faded = min(compress(end.weights.values, end.trial.task.present)) < sys.float_info.min
    if has_faded and end.ballots and not end.known.criteria:
        return True
    return any(step.kind == "underflow" for _, step in end.next_rounds)


REASONS_TO_STOP: list[tuple[str, Callable[[Ending], bool]]] = [
    ("a perfect round", lambda end: bool(end.decided)),
    ("no edge left", lambda end: end.gave_up),
    ("no training error left", _fits_every_row),
    ("no edge left", _has_no_edge),
    ("underflow", _underflows),
]


def learner_is_not_stuck(end: Ending) -> Finding:
    if end.gave_up and len(end.useful) < 2 and not (_has_no_edge(end) or _underflows(end)):
        why = "The learner finds no second hypothesis with an edge, though a stump has one."
        raise Wrong("stump", why, "Does it ignore the weights?", round=len(end.ballots))
    return Finding()


def ties_are_open(end: Ending) -> Finding:
    is_ours = end.predictions[0] == winners(end.votes, end.trial.task.classes)
    return Finding(waived="" if is_ours else "the label of a row whose votes tie")


def stop_has_a_reason(end: Ending) -> Finding:
    played, wanted = len(end.ballots), end.trial.task.rounds
    if played == wanted:
        return Finding()
    for reason, holds in REASONS_TO_STOP:
        if holds(end):
            return Finding("reason for stopping", habit=f"stops early on {reason}")
    stump, step = end.next_rounds[0]
    notes = [f"It stops with no reason: {stump} has error {step.error:.6g}."]
    if played and not end.known.criteria:
        notes.append("If its own learner had no edge left, keep that round, with alpha 0.")
    raise Wrong("rounds", *notes, pair=(wanted, played), round=played + 1)


def scores_agree(end: Ending) -> Finding:
    task = end.trial.task
    if "scores" not in end.answer:
        is_due = end.ballots and len(task.classes) == 2
        return Finding(waived="final scores (not given)" if is_due else "")
    if len(task.classes) != 2:
        raise Wrong("scores", "Scores are defined for two classes only.")
    values = read("scores", checked_list, end.answer["scores"], len(task.X))
    actual = [read("scores", checked_real, score) for score in values]
    ours = [plus - minus for minus, plus in end.votes]
    has_voted = any(claim["alpha"] for claim in end.answer["rounds"])
    if not has_voted and not any(actual):
        pass
    elif end.decided:
        for row in compress(count(), task.present):
            if not actual[row] * ours[row] > 0:
                raise Wrong("scores", pair=(ours[row], actual[row]), row=row)
    elif has_voted and max(map(abs, ours)) <= end.slack and all(map(math.isfinite, actual)):
        return Finding("final scores", "scores where every row's votes tie")  # noise, at any scale
    elif mismatch := disproportion(ours, actual, end.trial.tolerance, end.slack):
        raise Wrong("scores", *near_miss(*mismatch[:2]), pair=mismatch[:2], row=mismatch[2])
    return Finding("final scores")


def predictions_agree(end: Ending) -> Finding:
    if "predictions" not in end.answer:
        return Finding(waived="final predictions (not given)" if end.ballots else "")
    why = "The rounds are right, but the final prediction is not their vote."
    require_equal("predictions", *end.predictions, why)
    return Finding("final predictions")


END_RULES = [
    learner_is_not_stuck,
    ties_are_open,
    stop_has_a_reason,
    scores_agree,
    predictions_agree,
]
