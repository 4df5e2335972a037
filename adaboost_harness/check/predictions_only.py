"""Judge an answer that has no rounds, from its final predictions alone.

A correct run is fixed by its criterion and by how it breaks ties. So follow every tie, and accept
the answer if any model that can result gives its predictions.
"""

from collections.abc import Iterator
from itertools import compress, islice

from adaboost_ref import Table, Weights, heaviest

from ..traces.format import Round
from ..variants.base import Step
from .final_vote import Vote
from .report import Finding
from .rounds import Replay

MOST_TIES = 30  # hypotheses, in one round


class Guess(Replay):
    """A replay that has to find the rounds too. If that takes too long, it is not whole."""

    def play(self) -> Iterator[Finding]:
        self.effort = 2 * self.task.rounds + 100  # a unit for each round that may be tried
        formulas = self.account.formulas.keys() - {"best_stumps"}  # that shape a round's numbers
        self.alters_rounds = bool(formulas) or self.account.voters is not list
        findings, fault = [], self.account if self.alters_rounds else None
        for steps in self.runs():
            self.steps, self.rounds = steps, [Round(step.values, step.alpha) for step in steps]
            self.voters = [(step.values, step.alpha) for step in steps]
            self.effort -= 1 + len(steps) // 4
            if self.trace.rounds == [] and steps:  # it has said that no stump has an edge
                findings.append(Finding(None, "rounds", 1))
            elif finding := next(Vote(self, True, fault).findings(), None):
                findings.append(finding)
            else:
                return
        if self.effort < 0:
            raise OverflowError("too many ties")
        yield findings[0]

    def runs(self) -> Iterator[list[Step]]:
        """Each way in which a correct run can end, until the effort is spent."""
        variant, most = self.variant, self.task.rounds + self.account.extra_rounds
        stack: list[tuple[list[Step], Table, bool]] = []  # a run, its earlier votes, if they fitted
        stack.append(([], variant.tally([], len(self.task.X)), False))
        while stack and self.effort >= 0:
            steps, votes, has_fitted = stack.pop()
            votes, D = [row.copy() for row in votes], self.weights
            for last in steps[-1:]:
                variant.add_vote(votes, last.values, last.alpha)
                D = last.after
            choices = [] if len(steps) == most or (steps and steps[-1].stop) else self.choices(D)
            kept = [step for step in choices if step.is_kept]
            if self.alters_rounds and len(kept) < len(choices):
                self.effort = -1  # under that fault, rounds with no edge may count for anything
            elif not kept or len(kept) < len(choices):
                yield steps
            elif steps and not has_fitted:  # a run may stop once it has no training error
                rows = list(compress(zip(variant.class_numbers, votes), self.task.present))
                if all(k in heaviest(row, self.tolerance.tie) for k, row in rows):
                    has_fitted = all(len(heaviest(row, self.tolerance.tie)) == 1 for _, row in rows)
                    yield steps
            stack += [([*steps, step], votes, has_fitted) for step in reversed(kept)]

    def choices(self, D: Weights) -> list[Step]:
        weights = D.start(D.values).values
        stumps = self.variant.best_stumps(weights, self.account.criterion, self.tolerance)
        tied = dict.fromkeys(tuple(h.predict(self.task.X)) for h in islice(stumps, 10 * MOST_TIES))
        self.effort -= len(tied) if len(tied) < MOST_TIES else self.effort + 1
        return [self.variant.play(D, list(values)) for values in tied]
