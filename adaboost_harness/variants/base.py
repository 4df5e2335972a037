"""What a variant must say about itself, and the one function that plays a round."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, partial
from itertools import compress
from operator import mul, ne
from reprlib import repr as brief
from typing import Any, ClassVar, NamedTuple

import adaboost_ref as ref
from adaboost_ref import MAX_VOTE, Label, Learner, Side, Split, Stump, Table, Task, Weights

from .account import Account, Departure

Json = dict[str, Any]
Values = list[Any]  # a hypothesis, on each row
Voter = tuple[Values, float]  # and its α
Aimed = tuple[str, Json]  # a few words on what a case is for, and the case

# The purposes of the cases that put a learner to the test when it is left alone.
EASY = "a table that any learner can fit"
NARROW = "no threshold, and a narrow edge"
PROBE = "mistakes that the weights force the learner to mend"
SECOND = "mistakes that only the second feature mends"


class Step(NamedTuple):
    """A round that has been played. `stop` is None, "perfect", "no-edge" or "underflow"."""

    weights: Weights
    values: Values
    losses: Values
    error: float
    alpha: float
    stop: str | None
    after: Weights

    @property
    def is_kept(self) -> bool:
        return self.stop in (None, "perfect")


class Slack:
    """How far numbers may be off. Training takes the defaults, and `check` its tolerance."""

    tie: float = ref.TIE  # relatively
    noise: float = 0.0  # as a share of the total weight
    say: float = 0.0  # in an α or an output
    floor: float = 0.0  # a smaller share of a leaf may be raised to this,
    guard: float = 0.0  # or this much added to each class's weight in it

    def is_least(self, cost: float, least: float) -> bool:
        return cost <= least or ref.ties(cost, least, self.tie, self.noise)


EXACT = Slack()


class Variant:
    """One algorithm on one task, under an account. Its default formulas are the reference's."""

    words: ClassVar[str]  # what it is, in a report
    criteria: ClassVar[tuple[str, ...]]  # what may make its stumps best; `trace` takes the first
    round_keys: ClassVar[tuple[str, ...]] = ("predictions", "alpha")  # the hypothesis comes first
    gives_classes: ClassVar[bool] = True  # if not, its values show how many leaves it has
    has_real_labels: ClassVar[bool] = False  # if so, its model has no scores or probabilities
    refuses: ClassVar[tuple[str, ...]] = ()  # options of `conform`
    implies: ClassVar[tuple[str, ...]] = ()
    distance: ClassVar[Callable[[Any, Any], Any]] = ne  # of a prediction from a label, up to sign
    scales: ClassVar[tuple[int, ...]] = (1,)  # the multiples of α that are in common use
    habits: ClassVar[Sequence[Departure]] = ()
    faults: ClassVar[Sequence[Departure]] = ()

    def __init__(self, case: Json) -> None:
        self.own_keys: Json = {}  # of the case
        self.task = self.read_task(case)
        self.K, self.account = len(self.task.classes), Account()
        self.search = cache(self.new_search)  # made on first use, and shared by its copies

    def under(self, account: Account) -> "Variant":
        other = copy(self)
        other.account = account
        vars(other).update({name: partial(f, other) for name, f in account.formulas.items()})
        return other

    def read_task(self, case: Json) -> Task:
        if case.get("loss") is not None:
            raise ValueError("loss belongs to the variant r2")
        rest = case["n_rounds"], case.get("sample_weight"), case.get("learning_rate", 1.0)
        return Task(case["X"], case["y"], *rest)

    def read_values(self, items: Any, name: str, length: int) -> Values:
        return ref.checked_members(ref.checked_list(items, name, length), name, self.task.classes)

    def is_same(self, a: Any, b: Any, slack: Slack) -> bool:
        """Whether two values of a hypothesis agree."""
        return bool(a == b)

    # ---- A round ----

    def play(self, D: Weights, values: Values, slack: Slack = EXACT) -> Step:
        """Training, checking and diagnosis all play their rounds here."""
        account, losses = self.account, self.losses(values)
        missed, hit = self.split(D, losses)
        hit = 1 - missed if account.trusts_total else hit
        error, gain = missed / (missed + hit), max(account.clip - missed, 0) + account.epsilon
        alpha = min(self.alpha(missed + gain, hit + account.beside * gain), account.cap)
        stop = self.stop(values, losses, error, alpha, slack.tie)
        return Step(D, values, losses, error, alpha, stop, self.updated(D, values, losses, alpha))

    def updated(self, D: Weights, values: Values, losses: Values, alpha: float) -> Weights:
        if abs(alpha) > MAX_VOTE:
            return D
        alpha *= self.account.step
        exponents, terms = self.exponents(values, losses, alpha), []
        if exponents == Variant.exponents(self, values, losses, alpha):  # match `fit`'s last digit
            terms = [math.log(w) + x for w, x in zip(D.split(losses), [alpha, -alpha]) if w]
        after, floor = D.updated(exponents, terms), self.account.floor
        if self.account.floors_first:
            floor /= math.fsum(map(mul, D.values, map(math.exp, exponents)))
        if not floor or min(after.values) >= floor:
            return after
        logs = [max(w, math.log(floor)) if w > -math.inf else w for w in after.logs]
        return Weights(list(map(math.exp, logs)), logs)

    def start(self) -> Weights:
        return Weights.start(self.task.sample_weight)

    def learning_rate(self) -> float:
        return self.task.learning_rate * self.account.rate

    def refit(self, D: Weights, claimed: Values, slack: Slack) -> Values:
        """The hypothesis to replay. By default it is taken on trust."""
        return claimed

    def labels(self, values: Values) -> Values:
        """What the hypothesis would predict alone."""
        return values

    def losses(self, values: Values) -> Values:
        """For each row, from 0 to 1. Their weighted mean is ε."""
        return list(map(ne, self.labels(values), self.task.y))

    def split(self, D: Weights, losses: Values) -> tuple[float, float]:
        """ε and 1 − ε."""
        return D.split(losses)

    def alpha(self, missed: float, hit: float) -> float:
        return self.learning_rate() * ref.vote(missed, hit, self.K)

    def exponents(self, values: Values, losses: Values, alpha: float) -> list[float]:
        """Each row's weight is multiplied by e to this power."""
        return [alpha if wrong else -alpha for wrong in losses]

    def stop(self, values: Values, losses: Values, error: float, alpha: float, tie: float) -> Any:
        return ref.reason_to_stop(error, alpha, losses, self.task.present, self.K, tie)

    # ---- The learner ----

    def new_search(self) -> ref.StumpSearch:
        return ref.StumpSearch(self.task)

    def learner(self, given: str | Learner) -> Any:
        if callable(given):
            return given
        if given not in (names := [name for name in ref.CRITERIA if name in self.criteria]):
            raise ValueError(f"learner must be {', '.join(names)} or a function, not {given!r}")
        return lambda X, y, weights: next(self.best_stumps(weights, given, EXACT))

    def values_of(self, h: Any, X: Table) -> Values:
        return ref.labels_of(h, X, self.task.classes)

    def least(self, weights: list[float], criterion: str, constant: bool = True) -> float:
        """The least cost, to within TIE. The constant may be left out, if there is a threshold."""
        costs = [split.cost for split in self.search().splits(weights, criterion, tie=0.0)]
        return min(costs if constant else costs[:-1] or costs)

    def best_splits(self, weights: list[float], criterion: str, slack: Slack) -> list[Split]:
        splits = self.search().splits(weights, criterion, 2 * slack.tie + slack.noise)
        least = min(split.cost for split in splits)
        return [split for split in splits if slack.is_least(split.cost, least)]

    def best_stumps(self, weights: list[float], criterion: str, slack: Slack) -> Iterator[Stump]:
        """All that tie for the best, in the order of the rules for ties."""
        raise NotImplementedError

    def is_best(self, step: Step, criterion: str, slack: Slack) -> bool:
        """Whether the step's hypothesis, which is some stump, is among them."""
        raise NotImplementedError

    @cached_property
    def class_numbers(self) -> list[int]:
        number = {label: k for k, label in enumerate(self.task.classes)}
        return [number.get(label, 0) for label in self.task.y]

    def count_leaves(self, values: Values) -> int:
        return len(set(compress(values, self.task.present)))

    def leaf_weights(self, weights: list[float], leaves: Sequence[Hashable]) -> dict[Any, Side]:
        """Each class's weight in each leaf that has a present row."""
        sides = {leaf: [0.0] * self.K for leaf in set(compress(leaves, self.task.present))}
        for leaf, k, w in compress(zip(leaves, self.class_numbers, weights), self.task.present):
            sides[leaf][k] += w or math.ulp(0)
        return sides

    # ---- The final vote ----

    def tally(self, voters: Iterable[Voter], rows: int) -> list[Any]:
        """For each row, what `decide` needs."""
        tallies = [[0.0] * self.K for _ in range(rows)]
        for values, alpha in voters:
            self.add_vote(tallies, values, alpha)
        return tallies

    def add_vote(self, tallies: list[Any], values: Values, alpha: float) -> None:
        number = {label: k for k, label in enumerate(self.task.classes)}
        for tally, label in zip(tallies, values):
            tally[number[label]] += alpha

    def score(self, tally: Any) -> Any:
        return tally[1] - tally[0] if self.K == 2 else tally

    def size(self, voter: Voter) -> float:
        """How far it can move a tally."""
        return abs(voter[1])

    def decide(self, tally: Any, doubt: float) -> list[Label]:
        """The prediction, and any others that a doubt of this size in the votes leaves open."""
        if self.K == 2 and not ref.ties(tally[0], tally[1], ref.TIE, doubt):  # the quick way
            return [self.task.classes[tally[1] > tally[0]]]
        return [self.task.classes[k] for k in ref.heaviest(tally, ref.TIE, doubt)]

    def accepts(self, decided: list[Label], label: Label, slack: Slack) -> bool:
        return label in decided or (label == 0 and decided == self.task.classes == [-1, 1])

    # ---- What `conform` sends ----

    @classmethod
    def cases(cls, shared: list[Aimed], options: set[str]) -> Iterable[Aimed]:
        """The cases that every variant gets, as they suit this one, and its own."""
        return shared

    @classmethod
    def probes(cls, rounds: int) -> Iterator[Aimed]:
        """By the last of that many rounds, the weights have moved about one whole step."""
        yield EASY, typed([0] * 112 + [8] * 16, "-" * 112 + "+" * 16, 3)  # even by a constant
        for n in range(100, 116):
            y = "+" * n + "-" * 90 + "+" * 40
            yield PROBE, typed([0] * n + [1] * 95 + [2] * 35, y, rounds)
            half = [(1, 1)] * (n - 70) + [(1, -1)] * (n // 2 - 35) + [(-1, 1)] * 2
            X = [row for a, b in half for row in [(a, b), (-a, -b)]]
            yield SECOND, typed(X, "+-" * len(half), rounds)
        for n in range(4):
            yield NARROW, typed([0] * (100 + 2 * n), "-" * (48 + n) + "+" * (52 + n), 1)


def typed(x: Iterable[Any], y: Iterable[Any], n_rounds: int, **options: Any) -> Json:
    """A case in short: a row may be one number, and labels a string of +, − and digits."""
    X = [[*map(float, row if isinstance(row, (tuple, list)) else [row])] for row in x]
    labels = [{"-": -1, "+": 1}.get(c) or int(c) for c in y] if isinstance(y, str) else list(y)
    return {"X": X, "y": labels, "n_rounds": n_rounds, **options}


def one_of(options: Iterable[str], name: str, value: Any) -> Any:
    if value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {brief(value)}")
    return value


def checked_sizes(items: Any, name: str, length: int) -> list[float]:
    """Numbers that are small enough to add up."""
    numbers = ref.checked_numbers(items, name, length)
    if abs(largest := max(numbers, key=abs, default=0.0)) > MAX_VOTE:
        raise ValueError(f"{name}, row {numbers.index(largest)} is beyond {MAX_VOTE:g}")
    return numbers
