"""Find the account that explains every answer: a tolerated one, or failing that a faulty one."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from adaboost_ref import ties

from ..variants.account import Account, Departure
from ..variants.base import Values
from .final_vote import Vote
from .rounds import ASTRAY, Replay

HORIZON = 6  # rounds past a failure that a cause must explain; faulty runs soon magnify rounding


class Cause(NamedTuple):
    departure: Departure
    account: Account

    @property
    def constant(self) -> float | str | None:
        return getattr(self.account, self.departure.constant, None)


Explanation = list[list[Cause]]  # each cause, with any that explain alike


class Reach(NamedTuple):
    """How far a replay gets before its first finding. A greater one is better."""

    round: float
    is_past_the_weights: bool = False
    nearness: float = 0.0  # minus the finding's gap


def reach(replay: Replay) -> Reach:
    if first := replay.first:
        return Reach(first.round or 0, first.field != "weights", -first.gap)
    return Reach(math.inf if replay.is_whole else len(replay.steps) + 0.5)


def closest(replays: list[Replay], accounts: Sequence[Account]) -> list[Replay]:
    """Under the first account that passes all, or else under the one that fails least."""

    def badness(replays: list[Replay]) -> tuple[float, ...]:
        firsts = [each.first for each in replays if each.first]
        return len(firsts), -sum(f.round or 0 for f in firsts), round(sum(f.gap for f in firsts), 1)

    for account in accounts:
        failing = [each for each in replays if each.first]
        tried = failing[:: 1 + len(failing) // 8]
        if tried and badness([under(each, account, False) for each in tried]) < badness(tried):
            replays = min(replays, [under(r, account, False) for r in replays], key=badness)
    return replays


def under(replay: Replay, account: Account, is_brief: bool = True) -> Replay:
    """The same trace under another account: whole if it passed, else to just past its failure."""
    most = (replay.first.round or 0) + HORIZON if replay.first and is_brief else 0
    return type(replay)(replay.trace, replay.tolerance, account, most)


def as_far_as_it_holds(replay: Replay, account: Account) -> Replay:
    whole = under(replay, account, is_brief=account.goes_on)
    return under(replay, account) if whole.first and not account.goes_on else whole


def explanation(
    replays: list[Replay], bases: Sequence[Account], departures: Sequence[Departure], depth: int
) -> Explanation:
    """Up to `depth` departures that together explain every answer, each with its equals."""
    replays = sorted(replays, key=_plainness)
    seed, old, further = replays[0], reach(replays[0]), []
    rounds = [len(r.trace.rounds or "?") - (r.first.round or 1) + 1 for r in replays if r.first]
    evidence = sum(rounds)  # how many rounds can bear a cause out
    departures = [each for each in departures if each.rounds <= max(rounds)]
    for cause in _causes(seed, bases, departures, evidence):
        if reach(under(seed, cause.account)) > old._replace(nearness=old.nearness / 100):
            further.append(cause)  # it gets further, or much nearer
    if whole := [cause for cause in further if _explains(replays, cause.account)]:
        named = {each.departure.words for each in whole if not each.departure.constant}
        return [whole] if evidence > 2 or len(named) < 2 else []  # a rival shows it to be chance
    if depth == 1 or evidence <= 4:
        return []
    chains, sample = [], replays[: len(rounds) : 1 + len(rounds) // 8]

    def reaches(cause: Cause) -> list[Reach]:
        return sorted(reach(under(each, cause.account)) for each in sample)

    for cause in nlargest(3, further, key=reaches):
        rest = [each for each in departures if each is not cause.departure]
        again = [under(each, cause.account) for each in replays]
        more = any(r.first for r in again) and explanation(again, [cause.account], rest, depth - 1)
        chains += [[[cause], *more]] if more else []
    return min(chains, key=len, default=[])  # a longer one has a cause that is not needed


def _plainness(replay: Replay) -> tuple[float, bool, bool]:
    """First an early failure, on a small table, by a number that is plainly off."""
    return reach(replay).round, len(replay.task.X) > 40, reach(replay).nearness > -1e-3


def _explains(replays: list[Replay], account: Account) -> bool:
    """An α of 0 or ∞ proves nothing, nor does a replay that is cut short. Those must be few."""
    balance = 0
    for each in replays:
        if (again := under(each, account)).first:
            return False
        if each.first and (t := each.first.round or 0) and len(again.steps) >= t:
            is_borne_out = again.is_whole or len(again.steps) > t
            balance += 0 < abs(again.steps[t - 1].alpha) < math.inf if is_borne_out else -2
        elif each.first:
            balance += 1 if again.is_whole else -2
    return balance > 0


def _causes(
    seed: Replay, bases: Sequence[Account], departures: Sequence[Departure], evidence: int
) -> Iterator[Cause]:
    """Each departure in each of its forms, with the constants that are worth a try.

    A wrong α is also tried with an update that goes by ε, and so is right.
    """
    lightest = min((min(step.after.values) for step in seed.steps), default=0.0) / 100
    for base in bases:
        near = under(seed, base)
        for each in departures:
            for form in each.forms:
                account = base.changed({**form, "is_faulty": True})
                field, values = each.constant, each.usual
                if not field:
                    yield Cause(each, account)
                    if each.part == "alpha" and base == Account(base.scale):
                        yield Cause(each, account.changed({"update_from": "textbook"}))
                    continue
                if field == "floor":  # it acts long before it shows, so it cannot be fitted
                    values = [c for c in values if c > lightest]
                elif field != "scale" and seed.trace.rounds:
                    fitted = _fitted(near, account, field, evidence)
                    values = [c for c in dict.fromkeys([*fitted, *values]) if c < each.most]
                yield from (Cause(each, account.changed({field: value})) for value in values)


def _fitted(seed: Replay, account: Account, field: str, evidence: int) -> list[float]:
    """Round numbers near the constant that mends the seed's first finding, found by bisection."""
    if not seed.first:
        return []
    t, row = seed.first.round or 1, seed.first.row or 0

    def is_over(constant: float) -> bool:
        variant = seed.trace.variant.under(account.changed({field: constant}))
        D = seed.steps[t - 2].weights if t > 1 else variant.start()
        for said in seed.rounds[max(t - 2, 0) : t]:
            step = variant.play(D, variant.refit(D, said.values, seed.tolerance))
            D = step.after
        ours, theirs = ([step.values[row]], step.alpha), ([said.values[row]], seed.voters[t - 1][1])
        return variant.size(ours) > variant.size(theirs)

    with suppress(*ASTRAY):
        low, at_low = 1e-18, is_over(1e-18)
        if high := next((high for high in (0.02, 0.4, 4.0, 100.0) if is_over(high) != at_low), 0):
            for _ in range(22):
                middle = math.sqrt(low * high)
                low, high = (middle, high) if is_over(middle) == at_low else (low, middle)
            digits = range(1, 2 + min(2, evidence // 3))  # more of them need more evidence
            near = dict.fromkeys(float(f"{low:.{n}g}") for n in digits)
            return [c for c in near if abs(c / low - 1) < (1e-3 if evidence < 10 else 0.5)]
    return []


def vote_causes(failed: dict[Vote, set[str]], faults: Sequence[Departure]) -> Iterator[Cause]:
    """The faults that explain every prediction, and each other field that has failed."""
    votes = sorted(failed, key=lambda vote: not failed[vote])
    rows = sum(len(vote.task.X) for vote in votes if failed[vote])
    for fault in faults if rows >= 20 else ():  # fewer labels would fit some fault by chance
        account = Account(scale=votes[0].replay.scale).changed(fault.forms[0])
        with suppress(*ASTRAY):
            again = ((v, Vote(v.replay, v.are_stumps, account).findings()) for v in votes)
            left = (f.field in failed[v] or "predictions" in f.field for v, fs in again for f in fs)
            if not any(left):
                yield Cause(fault, account)


def are_of_other_hypotheses(replays: list[Replay]) -> bool:
    failing = [each for each in replays if each.first]  # a tie can hide the sign in a few
    return sum(map(_is_of_another_hypothesis, failing)) > 0.8 * len(failing)


def _is_of_another_hypothesis(replay: Replay) -> bool:
    """Whether the first α that is off is the best stump's, or at once that of a perfect round."""
    if not (first := replay.first) or first.part != "alpha" or first.field == "outputs":
        return False
    variant, D, t = replay.variant, replay.weights, first.round or 1
    said = replay.rounds[t - 1]

    def fits(values: Values) -> bool:
        alpha, tie = variant.play(D, values).alpha, replay.tolerance.relative
        return any(ties(scale * alpha, said.alpha or 0.0, tie) for scale in variant.scales)

    best = (islice(variant.best_stumps(D.values, c, replay.tolerance), 1) for c in variant.criteria)
    is_best = any(fits(stump.predict(replay.task.X)) for stumps in best for stump in stumps)
    is_as_if_perfect = t == 1 and 6 < (said.alpha or 0.0) < 50 and first.gap > 0.6
    return not fits(said.values) and (is_best or is_as_if_perfect)
