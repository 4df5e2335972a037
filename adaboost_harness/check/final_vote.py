"""What must hold of the finished model, given the answer's own hypotheses and alphas."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import compress, count
from typing import Any

from adaboost_ref import Label, Table, ties

from ..variants.account import Account
from ..variants.base import Values
from .best_stump import on_new_rows
from .report import Finding, listed
from .rounds import Replay

_NOT_THE_VOTE = "That is not the vote of its own rounds"


class Vote:
    """With `are_stumps`, new rows are judged where no stump is reported. A `fault` is its own."""

    def __init__(self, replay: Replay, are_stumps: bool = False, fault: Account | None = None):
        self.replay, self.trace, self.task = replay, replay.trace, replay.task
        self.are_stumps = are_stumps
        self.variant = self.trace.variant.under(fault) if fault else replay.variant
        self.tolerance, self.rows = replay.tolerance, list(compress(count(), self.task.present))
        self.decided = 0  # the perfect round that decides alone, unless the account has its α
        for t, (step, (_, alpha)) in enumerate(zip(replay.steps, replay.voters), 1):
            is_replayed = alpha < math.inf and ties(step.alpha, alpha, self.tolerance.tie)
            if step.stop == "perfect" and not (is_replayed or fault or self.decided):
                self.decided = t
        is_open = self.decided or self.trace.rounds is None  # what an absent row gets
        self.judged_rows = self.rows if is_open else range(len(self.task.X))
        sizes = [] if self.decided else list(map(self.variant.size, replay.voters))
        self.doubt, self.unjudged_rows = self.tolerance.doubt(sizes), 0

    def tally(self, hypotheses: list[Values], rows: int, as_said: bool = False) -> list[Any]:
        voters = [(values, alpha) for values, (_, alpha) in zip(hypotheses, self.replay.voters)]
        if (t := self.decided) and not as_said:
            voters = [(hypotheses[t - 1], math.copysign(1, self.replay.steps[t - 1].alpha))]
        return self.variant.tally(self.variant.account.voters(voters), rows)

    @cached_property
    def tallies(self) -> list[Any]:
        return self.tally([said.values for said in self.replay.rounds], len(self.task.X))

    def misfit(self, label: Label, *tallies: Any) -> tuple[Label, Label] | None:
        """Expected and actual, unless one of the tallies leaves this prediction open."""
        for tally in tallies:
            decided = self.variant.decide(tally, self.doubt)
            if self.variant.accepts(decided, label, self.tolerance):
                return None
        return (decided or self.variant.decide(tally, 0.0))[0], label

    def fits_every_row(self) -> bool:
        """Where a row's votes tie, the answer's own prediction counts."""
        for row in self.rows:
            decided, label = self.variant.decide(self.tallies[row], self.doubt), self.task.y[row]
            said = self.trace.predictions[row] if self.trace.predictions else decided[0]
            if label not in decided or (len(decided) > 1 and said != label):
                return False
        return True

    def findings(self) -> Iterator[Finding]:
        """If a perfect round is outvoted on that row, the fault is its α."""
        for rule in self.scores, self.predictions, self.new_predictions, self.probabilities:
            if not (finding := next(rule(), None)):
                continue
            if (t := self.decided) and finding.field != "new_predictions":
                row, rounds = finding.row or 0, self.replay.rounds
                (tally,) = self.tally([[said.values[row]] for said in rounds], 1, as_said=True)
                if self.misfit(self.task.y[row], tally):
                    why = "This hypothesis is perfect, so it must decide, but others outvote it."
                    pair = self.replay.steps[t - 1].alpha, rounds[t - 1].alpha
                    finding = Finding("alpha", "alpha", t, row, pair, [why])
            yield finding

    def predictions(self) -> Iterator[Finding]:
        labels = self.trace.predictions or []
        for row in self.judged_rows if labels else ():
            if pair := self.misfit(labels[row], self.tallies[row]):
                yield Finding("vote", "predictions", None, row, pair, [f"{_NOT_THE_VOTE}."])

    def new_predictions(self) -> Iterator[Finding]:
        labels, X = self.trace.new_predictions or [], self.task.X
        rows = [tuple(x) for x, _ in zip(self.trace.X_new or [], labels)]
        twins = self.judged_rows if rows else ()
        known = {tuple(X[i]): (self.tallies[i],) for i in twins}  # each row's possible tallies
        new = [x for x in rows if x not in known]
        hypotheses = list(self.on(new))
        is_clear = [None not in values for values in zip(*hypotheses)] or [True] * len(new)
        hypotheses = [list(compress(values, is_clear)) for values in hypotheses]
        new, self.unjudged_rows = list(compress(new, is_clear)), is_clear.count(False)
        # A perfect round with a finite α need decide only the rows of X.
        ways = [True, False] if self.decided else [False]
        known.update(zip(new, zip(*(self.tally(hypotheses, len(new), way) for way in ways))))
        for row, (x, label) in enumerate(zip(rows, labels)):
            if x in known and (pair := self.misfit(label, *known[x])):
                why = f"{_NOT_THE_VOTE} on this row of X_new, {listed(x)}."
                yield Finding("vote", "new_predictions", None, row, pair, [why])

    def on(self, X: list[Any]) -> Iterator[Values]:
        """Each hypothesis on these new rows, with None where it is not known."""
        inferred = cache(lambda values: on_new_rows(self.variant, values, X))
        for said in self.replay.rounds:
            if stump := said.stump:  # printing its threshold may have moved it past a row
                near = abs(stump.threshold) * self.tolerance.threshold % math.inf
                gaps = [abs(row[stump.feature] - stump.threshold) for row in X]
                yield [None if 0 < gap <= near else v for gap, v in zip(gaps, stump.predict(X))]
            else:
                yield inferred(tuple(said.values)) if self.are_stumps else [None] * len(X)

    def scores(self) -> Iterator[Finding]:
        """They are compared as each class's lead over the first, so a shift in a row drops out."""
        scores, has_voted = self.trace.scores or [], any(alpha for _, alpha in self.replay.voters)
        theirs = [score - row[0] for row in scores for score in row[1:]]
        if self.decided or not scores:
            yield from self.out_of_order("scores", scores if has_voted or any(theirs) else [])
            return
        ours = [0.0 if ties(v, t[0], 1e-14) else v - t[0] for t in self.tallies for v in t[1:]]
        if has_voted and max(map(abs, ours)) <= self.doubt and all(map(math.isfinite, theirs)):
            return  # every row's votes tie, and noise may have any scale
        theirs = [math.inf if math.isnan(lead) else lead for lead in theirs]  # from ∞ − ∞
        if off := self.tolerance.disproportion(ours, theirs, self.doubt):
            (row, k), classes = divmod(off[0], self.variant.K - 1), self.task.classes
            note = f"These are the score of {classes[k + 1]!r} minus that of {classes[0]!r}."
            yield Finding("vote", "scores", None, row, off[1], [note])

    def probabilities(self) -> Iterator[Finding]:
        """Libraries turn votes into probabilities in many ways, but none may change their order."""
        for row, p in enumerate(rows := self.trace.probabilities or []):
            if min(p) < 0 or not ties(sum(p), 1, len(p) * self.tolerance.tie):
                why = f"A row must sum to 1 with nothing below 0, but this one is {listed(p)}."
                yield Finding("vote", "probabilities", None, row, (1.0, sum(p)), [why])
        yield from self.out_of_order("probabilities", rows)

    def out_of_order(self, field: str, rows: Table) -> Iterator[Finding]:
        """A class with more votes than another and no more of these, beyond rounding."""
        for row in self.judged_rows if rows else ():
            votes, p = self.tallies[row], rows[row]
            order = sorted(range(len(p)), key=votes.__getitem__)
            best, below = order[0], 0  # best is the highest of order[:below], which trail k clearly
            for k in order:
                while votes[order[below]] < votes[k] - self.doubt:
                    best, below = max(best, order[below], key=p.__getitem__), below + 1
                is_far = votes[k] - votes[best] > 100 * self.doubt and p[k] > self.tolerance.tie
                if below and (p[k] < p[best] or (p[k] == p[best] and (is_far or self.decided))):
                    more, fewer = self.task.classes[k], self.task.classes[best]
                    why = f"Class {more!r} has more votes than {fewer!r}, unlike {listed(p)}."
                    yield Finding("vote", field, None, row, notes=[why])
