"""The variants whose hypotheses give classes: SAMME, AdaBoost.M1 and Viola–Jones."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, permutations, product
from math import log
from typing import Any

import adaboost_ref as ref
from adaboost_ref import CRITERIA, Learner, Stump, Weights, heaviest, misses, ties, vote

from .account import Departure, departure
from .base import NARROW, Aimed, Slack, Step, Values, Variant, typed

CONSTANTS = {  # the classes whose constant stumps a search for the least error tries
    "error": slice(None),
    "error with no constant stump": slice(0),
    "error with only the first class's constant stump": slice(1),
    "error with only the last class's constant stump": slice(-1, None),
}


def _for_classes(words: str, term: Callable[[int], float], share: float = 1) -> Departure:
    def alpha(v: Variant, missed: float, hit: float) -> float:
        return v.learning_rate() * (share * vote(missed, hit, 2) + term(v.K) / 2)

    classes = 2 if term(2) else 3  # with fewer, its term is 0
    return Departure("alpha", f"{words} in alpha", [{"alpha": alpha}], classes=classes)


def _overwrites(v: Variant, tallies: list[Any], labels: Values, alpha: float) -> None:
    for tally, label in zip(tallies, labels):
        tally[v.task.classes.index(label)] = alpha


class Samme(Variant):
    words = "SAMME's rules"
    criteria = tuple(CRITERIA | CONSTANTS)
    scales = (1, 2)
    faults = (
        _for_classes("a missing ln(K - 1)", lambda K: 0),
        _for_classes("an added ln(K - 1)", lambda K: log(K - 1)),
        _for_classes("ln K in place of ln(K - 1)", log),
        _for_classes("ln(K - 1) subtracted", lambda K: -log(K - 1)),
        _for_classes("ln(K - 1) left unhalved", lambda K: 2 * log(K - 1)),
        _for_classes("a half on the first term alone", lambda K: log(K - 1), share=0.5),
        _for_classes("K - 1 without its logarithm", lambda K: K - 1),
        departure("update", "a balanced start", start=lambda v: ViolaJones.start(v)),
        departure("update", "a start that is not balanced", start=Variant.start),
        departure("vote", "a class's votes are overwritten, not added up", add_vote=_overwrites),
    )

    def learner(self, given: str | Learner) -> Learner:
        return ref.as_learner(given, self.task)

    def least_error(self, weights: list[float], criterion: str) -> tuple[float, dict[int, float]]:
        """Also what each constant that is tried would miss."""
        (totals,) = self.leaf_weights(weights, [0] * len(weights)).values()
        constants = dict([*enumerate(misses(totals))][CONSTANTS[criterion]])
        least = self.least(weights, "error", constant=False)
        return min([least, *constants.values()]), constants

    def best_stumps(self, weights: list[float], criterion: str, slack: Slack) -> Iterator[Stump]:
        search, classes = self.search(), self.task.classes
        if criterion not in CONSTANTS:
            for split in self.best_splits(weights, criterion, slack):
                for a, b in product(*(heaviest(s, slack.tie, slack.noise) for s in split[-2:])):
                    yield search.stump(split, classes[a], classes[b])
            return
        least, constants = self.least_error(weights, criterion)
        for split in search.splits(weights, "error", 2 * slack.tie + slack.noise)[:-1]:
            left, right = misses(split.left), misses(split.right)
            for a, b in permutations(range(self.K), 2) if slack.is_least(split.cost, least) else ():
                if slack.is_least(left[a] + right[b], least):
                    yield search.stump(split, classes[a], classes[b])
        tied = [classes[k] for k, missed in constants.items() if slack.is_least(missed, least)]
        yield from (Stump(0, 0.0, label, label) for label in tied)

    def is_best(self, step: Step, criterion: str, slack: Slack) -> bool:
        weights = step.weights.values
        if criterion == "error":  # the commonest, by the shortest way
            return slack.is_least(step.weights.split(step.losses)[0], self.least(weights, "error"))
        leaves = self.leaf_weights(weights, step.values)
        if len(leaves) == 1:
            stumps = self.best_stumps(weights, criterion, slack)
            if any(stump.left == stump.right in leaves for stump in stumps):
                return True
            has_cuts = len(set(map(tuple, compress(self.task.X, self.task.present)))) > 1
            return not has_cuts and self.is_best(step, "error", slack)  # there is no other stump
        sides = [(self.task.classes.index(label), side) for label, side in leaves.items()]
        if criterion in CONSTANTS:
            missed = sum(misses(side)[k] for k, side in sides)
            return slack.is_least(missed, self.least_error(weights, criterion)[0])
        cost, least = CRITERIA[criterion](*leaves.values()), self.least(weights, criterion)
        is_labelled = all(k in heaviest(side, slack.tie, slack.noise) for k, side in sides)
        return is_labelled and slack.is_least(cost, least)

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        yield from shared
        for copies in (1, 5, 20) if "multiclass" in options else ():
            yield NARROW, typed([0] * 9 * copies, "000011223" * copies, 2)


class M1(Samme):
    """Freund and Schapire: the two-class α for any K, so a hypothesis needs ε < ½."""

    words = "AdaBoost.M1's alpha"
    implies = ("multiclass",)

    def alpha(self, missed: float, hit: float) -> float:
        alpha = self.learning_rate() * vote(missed, hit, 2)
        return alpha if self.K == 2 or missed < hit else 0.0  # no one class is the opposite

    def stop(self, values: Values, losses: Values, error: float, alpha: float, tie: float) -> Any:
        if self.K > 2 and (error > 0.5 or ties(error, 0.5, tie)):
            return "no-edge"
        return ref.reason_to_stop(error, alpha, losses, self.task.present, 2, tie)

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        yield from shared
        yield "three classes and an error of 1/4", typed(range(4), "0012", 3)
        yield "an error of exactly 1/2", typed(range(4), "0123", 2)
        for n in 12, 24, 40:
            y = [2 if i % 6 == 5 else int(2 * i > n) for i in range(n)]
            yield "two large classes and a small one", typed(enumerate(y[1:] + y[:1]), y, 12)


class ViolaJones(Samme):
    words = "a balanced start"

    def start(self) -> Weights:
        """Each class starts with the same total weight."""
        rows: dict[Any, list[float]] = {}
        for label, count in zip(self.task.y, self.task.sample_weight):
            rows.setdefault(label, []).append(count)
        logs = {label: iter(Weights.start(w).logs) for label, w in rows.items() if any(w)}
        shares = [next(logs[label]) if label in logs else -math.inf for label in self.task.y]
        return Weights(list(map(math.exp, shares)), shares).updated([0.0] * len(shares))
