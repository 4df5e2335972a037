"""Replay a trace's own hypotheses under one account, and compare the numbers of each round."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import compress

from adaboost_ref import MAX_VOTE, Weights, ties

from ..traces.format import Round, Trace
from ..variants.account import Account
from ..variants.base import Step, Voter
from .report import Finding, listed
from .tolerance import BLUR, NOISE, Tolerance

ASTRAY = ArithmeticError, ValueError, TypeError, LookupError  # a faulty formula may raise these


class Replay:
    """Its `steps` end at a finding or an underflow, past which the weights are not known."""

    def __init__(self, trace: Trace, tolerance: Tolerance, account: Account, most: int = 0):
        self.trace, self.tolerance, self.account = trace, tolerance, account
        self.variant, self.task = trace.variant.under(account), trace.variant.task
        self.rounds = (trace.rounds or [])[: self.task.rounds][: most or None]
        self.scale = 0.0 if account.scale == "any" else float(account.scale)  # 0 until it shows
        self.steps: list[Step] = []
        self.weights = self.variant.start()  # for the next round
        self.lost: set[int] = set()  # rows whose weights plain floats have lost to underflow
        self.floored: set[int] = set()  # rows that have met the account's floor
        self.gaps: list[float] = []  # how far the first three alphas, or outputs, are off
        self.findings: list[Finding] = []
        self.is_whole = False
        with suppress(*ASTRAY if account.is_faulty else [OverflowError]):
            self.findings.extend(self.play())
            self.is_whole = len(self.steps) == len(self.rounds)
        self.first = self.findings[0] if self.findings else None

    def play(self) -> Iterator[Finding]:
        variant, tolerance = self.variant, self.tolerance
        self.note_losses(self.weights, 0.0)
        for t, said in enumerate(self.rounds, 1):
            D = self.weights
            noise = NOISE + min(max([D.values[row] for row in self.floored], default=0), BLUR)
            noise *= math.fsum(D.values) if self.account.trusts_total else 1  # the total may fade
            step = variant.play(D, variant.refit(D, said.values, tolerance), tolerance)
            if self.is_out_of_range(step):
                return
            if said.weights and (off := tolerance.disproportion(D.values, said.weights, noise)):
                yield Finding("update", "weights", t, *off)
                if not (self.account.goes_on and min(said.weights) >= 0 < max(said.weights)):
                    return
                if self.compare(t, said, step):  # so it really used the weights that it reports
                    D = Weights.start(said.weights)
                    step = variant.play(D, variant.refit(D, said.values, tolerance), tolerance)
            if said.alpha == 0 and step.stop == "no-edge":  # it may be kept, with no say
                step = step._replace(alpha=0.0, after=D)
            if finding := self.compare(t, said, step):
                yield finding
                if not self.account.goes_on:
                    if t == 1 or said.weights:  # they are known, so its stump can be judged
                        self.steps.append(step)
                    return
            self.weights = self.next_weights(said, step)
            self.note_losses(D, variant.size((step.values, step.alpha)))
            if floor := self.account.floor:  # the starting weights never meet it
                self.floored.update(i for i, w in enumerate(self.weights.values) if w < 2 * floor)
            self.steps.append(step)

    def compare(self, t: int, said: Round, step: Step) -> Finding | None:
        """The first of the round's outputs, ε and α that is off."""
        tolerance, is_perfect = self.tolerance, step.stop == "perfect"

        def found(field: str, ours: object, theirs: object, row: int | None = None) -> Finding:
            return Finding("alpha", field, t, row, (ours, theirs), [self.evidence(step, row)])

        if said.alpha is None and t <= 3:
            size = self.variant.size
            self.gaps.append(size((said.values, 1)) - size((step.values, 1)))
        pairs = () if step.values is said.values else zip(step.values, said.values)
        for pair in dict.fromkeys(pairs):
            if not self.variant.is_same(*pair, tolerance):
                return found("outputs", *pair, list(zip(step.values, said.values)).index(pair))
        errors = step.error, max(step.error, self.account.clip) + self.account.epsilon
        close = tolerance.relative, tolerance.zero * is_perfect
        if said.error is not None and not any(ties(e, said.error, *close) for e in errors):
            return found("error", step.error, said.error)
        if said.alpha is None or (is_perfect and not step.alpha * said.alpha < 0):
            return None
        if abs(step.alpha) > MAX_VOTE and not is_perfect:
            why = "This round's error or alpha is out of a float's range: stop before it."
            return Finding("stopping", "alpha", t, notes=[why])
        if not step.stop and 0 < said.alpha / (step.alpha or math.inf) < math.inf:
            self.scale = self.scale or said.alpha / step.alpha
            self.gaps += [said.alpha / self.scale - step.alpha] if len(self.gaps) < 3 else []
        if ties(step.alpha, said.alpha / (self.scale or 1), tolerance.relative, tolerance.say):
            return None
        is_noise = abs(step.alpha) < NOISE * self.task.learning_rate
        return found("alpha", 0.0 if is_noise else step.alpha * (self.scale or 1), said.alpha)

    def evidence(self, step: Step, row: int | None) -> str:
        """The weights behind a round's ε, or behind the output of a row's leaf."""
        weights, losses = step.weights.values, step.losses
        if row is not None:
            side = self.variant.leaf_weights(weights, step.values).get(step.values[row], [])
            return f"In that row's leaf, the classes weigh {listed(side)}."
        rows = list(compress(range(len(losses)), losses))
        text = f"from rows {listed(rows)} of weights {listed([weights[i] for i in rows])}"
        text += f" and losses {listed([losses[i] for i in rows])}" * (type(losses[0]) is float)
        return f"The error is {step.error:.6g}, {text if rows else 'as no row is missed'}."

    def next_weights(self, said: Round, step: Step) -> Weights:
        D, textbook, source = step.weights, self.trace.variant, self.account.update_from
        if source == "answer":
            alpha = 1.0 if said.alpha is None else said.alpha / (self.scale or 1)
            return self.variant.updated(D, said.values, textbook.losses(said.values), alpha)
        if source == "textbook":
            return textbook.play(D, textbook.refit(D, said.values, self.tolerance)).after
        return step.after

    def note_losses(self, before: Weights, size: float) -> None:
        """A weight may leave a float's range before it is normalised, or after."""
        limit, logs, present = math.log(self.tolerance.tiny), self.weights.logs, self.task.present
        if not self.account.floor and min(compress(logs, present)) - size <= limit:
            for row, (old, new) in compress(enumerate(zip(before.logs, logs)), present):
                if new < limit or (new < old and old - size < limit):
                    self.lost.add(row)

    def is_out_of_range(self, step: Step) -> bool:
        """Whether plain floats would have gone astray by this round, so anything may follow."""
        if not self.steps:
            return False
        last, scale = self.steps[-1], 2 if self.account.scale == 2 else 1
        size = scale * self.variant.size((last.values, last.alpha))
        overflows = -math.log(self.tolerance.tiny) < size < math.inf
        lightest = 1.0 if step.stop == "perfect" else min(step.error, 1 - step.error)
        at_stake = math.fsum([step.weights.values[row] for row in self.lost])
        return overflows or step.stop == "underflow" or at_stake > NOISE * lightest

    def unreadable(self, is_after_finding: bool) -> Iterator[Finding]:
        """A round that cannot be read may be the upshot of an earlier fault, or of an underflow."""
        has_underflowed = self.lost or any(map(self.is_out_of_range, self.steps[-1:]))
        for t, field, why in self.trace.unreadable[:1]:
            if not (t and (is_after_finding or has_underflowed or not self.is_whole)):
                part = {"weights": "update", "predictions": "learner", "stump": "learner"}
                blamed = part.get(field, "alpha") if t else "vote"
                yield Finding(None if self.trace.rounds is None else blamed, field, t, notes=[why])

    def fails_on_known_weights(self) -> bool:
        first = self.first
        return bool(first and first.part == "alpha" and first.round == len(self.steps))

    def stops_early(self) -> bool:
        """Whether every round agrees, and there are fewer than were asked for."""
        is_short = len(self.steps) == len(self.trace.rounds or ()) < self.task.rounds
        return is_short and not (self.first or self.trace.is_cut)

    def most_leaves(self) -> int:
        refit = (self.variant.refit(self.weights, r.values, self.tolerance) for r in self.rounds)
        return max(map(self.variant.count_leaves, refit), default=0)

    @cached_property
    def voters(self) -> list[Voter]:
        """The answer's own hypotheses and alphas, on the textbook's scale."""
        scale = self.scale or 1
        return [(r.values, 1.0 if r.alpha is None else r.alpha / scale) for r in self.rounds]
