"""Whether a run may end where it does."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice

from ..variants.base import EXACT
from .final_vote import Vote
from .report import Finding, shown
from .rounds import Replay

REASONS = "a perfect round", "no training error left", "no edge left", "underflow"


def wrong_count(replay: Replay, *notes: str) -> Finding:
    """A finding at the first round that is missing, or is one too many."""
    pair = replay.task.rounds, len(replay.trace.rounds or ())
    return Finding("stopping", "rounds", min(pair) + 1, None, pair, notes)


def too_many(replay: Replay) -> Iterator[Finding]:
    if len(replay.trace.rounds or ()) > replay.task.rounds:
        yield wrong_count(replay, "Too many.")


def reason_to_stop(replay: Replay, criteria: Iterable[str]) -> str | Finding:
    """Why a run may have fewer rounds than were asked for; or else what could have come next."""
    variant, task, steps, D = replay.variant, replay.task, replay.steps, replay.weights
    if any(step.stop == "perfect" for step in steps):
        return REASONS[0]
    if any(step.stop != "no-edge" for step in steps) and Vote(replay).fits_every_row():
        return REASONS[1]
    if len(set(compress(task.y, task.present))) == 1:  # any search must find the constant here
        criteria = islice(criteria, 1)
    whys: list[str] = []
    weights = D.start(D.values).values
    for criterion in criteria:
        exact = list(islice(variant.best_stumps(weights, criterion, EXACT), 1))
        if not exact:  # there is no threshold, so such a search has no stump at all
            return REASONS[2]
        tied = variant.best_stumps(weights, criterion, replay.tolerance)
        for stump in chain(exact, islice(tied, 100)):  # where thousands tie, they are alike
            step = variant.play(D, stump.predict(task.X), replay.tolerance)
            if step.stop == "no-edge" or step.alpha < 0 < replay.account.rate:  # by a faulty ε
                return REASONS[2]
            if (step.stop == "underflow" and stump in exact) or replay.is_out_of_range(step):
                return REASONS[3]
            whys.append(f"It stops with no reason: {shown(stump)} has error {step.error:.6g}.")
    return wrong_count(replay, *whys[:1])
