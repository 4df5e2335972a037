#!/usr/bin/env python3
"""AdaBoost, to read beside the textbook. With more than two classes it is SAMME.

>>> model = fit([[0], [1], [2]], [1, -1, 1], rounds=3)
>>> [round(alpha, 4) for alpha in model.alphas]
[0.3466, 0.5493, 0.8047]

With the folder adaboost_harness beside it, this module also has `trace`, which records a run,
`check`, which judges such a record, and `conform`, which tests a whole implementation.
"""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Set
from importlib import import_module, util
from itertools import accumulate, compress, groupby, pairwise
from math import copysign, exp, fsum, inf, isclose, isfinite, log, log1p, log2, ulp
from operator import add, itemgetter, ne, not_, sub
from reprlib import repr as brief
from typing import Any, NamedTuple

__all__ = ["TIE", "Model", "Round", "Stump", "boost", "fit"]
if util.find_spec("adaboost_harness"):
    __all__ += ["Report", "check", "conform", "trace"]  # noqa: F822 (loaded on first use)

Label = Any  # anything that can be hashed and sorted
Rows = Iterable[Iterable[float]]
Table = list[list[float]]  # X[sample][feature]
Hypothesis = Callable[[list[float]], Label]
Learner = Callable[[Table, list[Label], list[float]], Hypothesis]
Side = list[float]  # each class's weight on one side of a threshold

TIE = 1e-10  # costs or votes this close, relatively, are equal: rounding never picks a winner
MAX_VOTE = 1e300  # leaves room to add votes up without overflow


def adaboost(task: "Task", learner: Learner) -> Generator["Round", None, str]:
    """Yield each round, and return why the run stopped. The task holds the checked arguments."""
    X, y, K = task.X, task.y, len(task.classes)
    D = Weights.start(task.sample_weight)
    for _ in range(task.rounds):
        h = learner(X, list(y), list(D.values))  # 1. train a hypothesis under the weights D
        predictions = labels_of(h, X, task.classes)
        wrong = list(map(ne, predictions, y))
        missed, hit = D.split(wrong)
        error = missed / (missed + hit)  # 2. ε, the weight of its mistakes
        alpha = task.learning_rate * vote(missed, hit, K)  # 3. α, its say in the final vote
        stop = reason_to_stop(error, alpha, wrong, task.present, K)
        if stop in (None, "perfect"):  # a perfect round is the last, but it is kept
            yield Round(h, predictions, error, alpha, D.values)
        if stop:
            return stop
        terms = log(missed) + alpha, log(hit) - alpha  # of Z = ε·e^α + (1 − ε)·e^−α, as logs
        D = D.updated([alpha if miss else -alpha for miss in wrong], terms)  # 4. D·e^(±α) / Z
    return "rounds"


def vote(missed: float, hit: float, K: int) -> float:
    """α = ½[ln((1 − ε)/ε) + ln(K − 1)]; infinite where ε or 1 − ε is too small for a float."""
    if missed < sys.float_info.min or hit < sys.float_info.min:
        return copysign(inf, hit - missed)
    return 0.5 * (log(hit / missed) + log(K - 1))


def reason_to_stop(
    error: float, alpha: float, wrong: list[bool], present: list[bool], K: int, tie: float = TIE
) -> str | None:
    """Why this round ends the run, or None if it does not."""
    if ties(error, 1 - 1 / K, tie) or (K > 2 and error > 1 - 1 / K):
        return "no-edge"  # no better than guessing; with two classes, a negative α mends ε > ½
    if not any(compress(wrong, present)) or all(compress(wrong, present)):
        return "perfect"  # judged by rows, since ε is also 0 when their weights underflow
    return "underflow" if abs(alpha) > MAX_VOTE else None


def ties(a: float, b: float, tie: float = TIE, noise: float = 0.0) -> bool:
    """Whether they differ by at most `tie` of the larger, or by at most `noise`."""
    return isclose(a, b, rel_tol=tie, abs_tol=noise)


class Weights(NamedTuple):
    """A distribution over rows. The logarithms let a weight too small for a float come back."""

    values: list[float]
    logs: list[float]

    @classmethod
    def start(cls, counts: list[float]) -> "Weights":
        top = max(counts)  # dividing by it first keeps the total finite
        total = fsum([w / top for w in counts])
        logs = [log(w) - (log(top) + log(total)) if w else -inf for w in counts]
        return cls([w / top / total for w in counts], logs)

    def split(self, wrong: list[bool]) -> tuple[float, float]:
        """ε and 1 − ε, each from its own rows so that neither loses digits to a subtraction."""
        return fsum(compress(self.values, wrong)), fsum(compress(self.values, map(not_, wrong)))

    def updated(self, exponents: list[float], terms: Sequence[float] = ()) -> "Weights":
        """D·e^x / Z for each row's exponent x. Z is the sum of the `terms`, which are logs."""
        terms = terms or list(map(add, self.logs, exponents))  # Z = Σ D·e^x, row by row
        if abs(top := max(terms)) > 50:  # too far from 1 to be accurate; Z undoes a shared factor
            return self.updated([x - top for x in exponents])
        log_Z = log(fsum(map(exp, terms)))
        logs = [log_D + x - log_Z for log_D, x in zip(self.logs, exponents)]
        return Weights(list(map(exp, logs)), logs)


class Round(NamedTuple):
    """One round: its hypothesis, that one's label for each row, ε, α, and the weights it saw."""

    hypothesis: Hypothesis
    predictions: list[Label]
    error: float
    alpha: float
    weights: list[float]


def boost(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
) -> Generator[Round, None, str]:
    """Yield a Round as each one finishes. Bad arguments raise at the call.

    `learner` is "error", "gini" or "entropy" for stumps, or any `learner(X, y, weights)` that
    returns a function from a row to a label.
    """
    task = Task(X, y, rounds, sample_weight, learning_rate)
    return adaboost(task, as_learner(learner, task))


def fit(
    X: Rows,
    y: Iterable[Label],
    rounds: int = 50,
    *,
    sample_weight: Iterable[float] | None = None,
    learning_rate: float = 1.0,
    learner: str | Learner = "error",
) -> "Model":
    """Run `boost` to its end and return the Model."""
    task = Task(X, y, rounds, sample_weight, learning_rate)
    run = adaboost(task, as_learner(learner, task))
    model = Model(task.classes, [], [], [], "", len(task.X[0]), task.names)
    while True:
        try:
            latest = next(run)
        except StopIteration as stop:
            return model._replace(stop=stop.value)
        model.hypotheses.append(latest.hypothesis)
        model.errors.append(latest.error)
        model.alphas.append(latest.alpha)


class Model(NamedTuple):
    """A weighted vote of hypotheses. `stop` is "rounds", "perfect", "no-edge" or "underflow"."""

    classes: list[Label]
    hypotheses: list[Hypothesis]
    errors: list[float]
    alphas: list[float]
    stop: str
    n_features: int
    names: list[str] | None = None  # of the columns, if they had any

    def votes(self, X: Rows) -> Table:
        """For each row x and class, Σα over the hypotheses h whose h(x) is that class."""
        rows = checked_rows(X, self.n_features, "X", self.names)
        if all(type(h) is Stump for h in self.hypotheses):  # the same sums, sooner
            return tally_stumps(list(zip(self.hypotheses, self.alphas)), rows, self.classes)
        *_, votes = tallies(zip(self.hypotheses, self.alphas), rows, self.classes)
        return votes

    def predict(self, X: Rows) -> list[Label]:
        """The class with most votes for each row; a tie goes to the first class."""
        return [self.classes[heaviest(row)[0]] for row in self.votes(X)]

    def staged_predict(self, X: Rows) -> Iterator[list[Label]]:
        """The predictions after each round in turn."""
        rows = checked_rows(X, self.n_features, "X", self.names)
        stages = tallies(zip(self.hypotheses, self.alphas), rows, self.classes)
        return ([self.classes[heaviest(row)[0]] for row in votes] for votes in stages)

    def scores(self, X: Rows) -> list[float]:
        """f(x) = Σα·h(x), with the first of two classes as −1 and the second as +1."""
        if len(self.classes) != 2:
            raise ValueError(f"scores need two classes, not {len(self.classes)}: use votes")
        return [plus - minus for minus, plus in self.votes(X)]

    def margins(self, X: Rows, y: Iterable[Label]) -> list[float]:
        """The true class's votes minus the best other class's: y·f(x) for two classes."""
        votes = self.votes(X)
        labels = checked_members(checked_labels(y, len(votes)), "y", self.classes)
        return [row.pop(k) - max(row) for row, k in zip(votes, map(self.classes.index, labels))]

    def predict_proba(self, X: Rows) -> Table:
        """softmax(2 · votes), which is 1/(1 + e^(−2f)) for the second of two classes."""
        probabilities = []
        for votes in self.votes(X):
            top = max(votes)  # may be infinite, so it is never subtracted from itself
            odds = [exp(2 * (each - top)) if each < top else 1.0 for each in votes]
            total = fsum(odds)
            probabilities.append([each / total for each in odds])
        return probabilities

    def first(self, rounds: int) -> "Model":
        """The model as it stood after that many rounds."""
        stop = "rounds" if checked_count(rounds, "rounds") < len(self.alphas) else self.stop
        kept = self.hypotheses[:rounds], self.errors[:rounds], self.alphas[:rounds]
        return Model(self.classes, *kept, stop, self.n_features, self.names)


def tallies(voters: Iterable[tuple[Any, float]], X: Table, classes: list[Label]) -> Iterator[Table]:
    """The votes so far, as each hypothesis h gives its α to the class h(x) on each row x."""
    number = {label: k for k, label in enumerate(classes)}
    votes = [[0.0] * len(classes) for _ in X]
    for h, alpha in voters:
        for row, label in zip(votes, labels_of(h, X, classes)):
            row[number[label]] += alpha
        yield votes


def heaviest(amounts: Sequence[float], tie: float = TIE, noise: float = 0.0) -> list[int]:
    """The places of all that tie for the largest."""
    top = max(amounts)
    return [k for k, amount in enumerate(amounts) if ties(amount, top, tie, noise)]


# ---- Stumps ----


class Stump(NamedTuple):
    """`left` where row[feature] <= threshold, else `right`."""

    feature: int
    threshold: float
    left: Label
    right: Label

    def __call__(self, row: Sequence[float]) -> Label:
        return self.predict([row])[0]

    def predict(self, X: Iterable[Sequence[float]]) -> list[Label]:
        feature, threshold, left, right = self
        return [left if row[feature] <= threshold else right for row in X]


def misses(side: Side) -> Side:
    """The weight that each class would miss: the sum of the others, so 1e-20 keeps its digits."""
    before, after = [0.0, *accumulate(side)], [0.0, *accumulate(reversed(side))]
    return list(map(add, before, after[-2::-1]))


def error_cost(left: Side, right: Side) -> float:
    """The least weight missed by giving the sides different classes: each its best or the next."""
    on_left, on_right = misses(left), misses(right)
    lefts, rights = [sorted(range(len(on)), key=on.__getitem__)[:2] for on in (on_left, on_right)]
    return min([on_left[a] + on_right[b] for a in lefts for b in rights if a != b])


def gini_cost(*sides: Side) -> float:
    """Σ over sides of W·(1 − Σp²), which is Σ w·(1 − p). No mixed side may underflow to 0."""
    parts = [(w, rest) for side in sides for w, rest in zip(side, misses(side)) if w]
    return fsum(w * (rest / (w + rest)) or min(w, rest) for w, rest in parts)


def entropy_cost(*sides: Side) -> float:
    """Σ over sides of −W·Σp·ln p, which is Σ w·ln(W/w). log1p keeps its digits where w ≈ W."""
    parts = [(w, rest) for side in sides for w, rest in zip(side, misses(side)) if w]
    return fsum(w * (log1p(rest / w) if rest < w else log(w + rest) - log(w)) for w, rest in parts)


CRITERIA: dict[str, Any] = {"error": error_cost, "gini": gini_cost, "entropy": entropy_cost}


class Split(NamedTuple):
    """A threshold that sends a feature's lowest `cut` rows left; or with None, all of them."""

    cost: float
    feature: int
    cut: int | None
    left: Side
    right: Side


class StumpSearch:
    """Try every threshold of every feature, and take the least cost."""

    def __init__(self, task: "Task") -> None:
        self.X, self.classes = task.X, task.classes
        number = {label: k for k, label in enumerate(task.classes)}
        self.y = [number.get(label, 0) for label in task.y]  # an absent row may have no class
        self.rows = [i for i, present in enumerate(task.present) if present]
        self.orders = [sorted(self.rows, key=x.__getitem__) for x in zip(*task.X)]
        self.sieve = Sieve(task.X, self.orders, self.y, len(task.classes))

    def best(self, weights: list[float], criterion: str) -> Stump:
        """Of the stumps that tie for the least cost, the first: by its split, then its classes."""
        splits = self.splits(weights, criterion, tie=0.0)
        least = min([split.cost for split in splits])
        split = next(split for split in splits if ties(split.cost, least))
        if criterion == "error":
            left, right, classes = misses(split.left), misses(split.right), range(len(split.left))
            room = least * (1 + 2 * TIE) - min(right)  # no class that misses more can be `left`
            pairs = ((a, b) for a in classes if left[a] <= room for b in classes if a != b)
            a, b = next((a, b) for a, b in pairs if ties(left[a] + right[b], least))
        else:
            a, b = heaviest(split.left)[0], heaviest(split.right)[0]
        return self.stump(split, self.classes[a], self.classes[b])

    def splits(self, weights: list[float], criterion: str, tie: float = TIE) -> list[Split]:
        """In order, every split that may be best (with `tie` 0, the first); last, the constant."""
        if not all(weights):  # missing a row whose weight has underflowed still costs something
            weights = [w or ulp(0) for w in weights]
        cost, splits = CRITERIA[criterion], []
        nothing, totals = self.sides(self.rows, [0, len(self.rows)], weights)
        for feature, cuts in self.sieve.cuts(weights, totals, criterion, tie).items():
            order = self.orders[feature]
            lefts = self.sides(order, cuts, weights)
            rights = self.sides(order[::-1], [len(order) - n for n in reversed(cuts)], weights)
            for n, left, right in zip(cuts, lefts, reversed(rights)):
                splits.append(Split(cost(left, right), feature, n, left, right))
        return [*splits, Split(cost(totals, nothing), 0, None, totals, nothing)]

    def sides(self, order: list[int], cuts: list[int], weights: list[float]) -> list[Side]:
        """For each cut n, each class's weight in the first n rows."""
        y, side, sides = self.y, [0.0] * len(self.classes), []
        for start, end in pairwise([0, *cuts]):
            for i in order[start:end]:
                side[y[i]] += weights[i]
            sides.append(side.copy())
        return sides

    def stump(self, split: Split, left: Label, right: Label) -> Stump:
        """Its threshold is the midpoint, or the lower value if that rounds onto the upper."""
        if (n := split.cut) is None:
            return Stump(0, 0.0, left, left)
        low, high = [self.X[i][split.feature] for i in self.orders[split.feature][n - 1 : n + 1]]
        middle = (low + high) / 2 if isfinite(low + high) else low / 2 + high / 2
        return Stump(split.feature, middle if middle < high else low, left, right)


def as_learner(learner: str | Learner, task: "Task") -> Learner:
    if callable(learner):
        return learner
    if learner not in list(CRITERIA):
        raise ValueError(f"learner must be {', '.join(CRITERIA)} or a function, not {learner!r}")
    search: Any = StumpSearch(task)
    return lambda X, y, weights: search.best(weights, learner)


def labels_of(h: Hypothesis, X: Table, classes: list[Label]) -> list[Label]:
    """h(x) for each row x."""
    if type(h) is Stump and all(any(c is label for c in classes) for label in (h.left, h.right)):
        return h.predict(X)  # two labels to check, in place of one for each row
    if not callable(h):
        raise TypeError(f"the learner must return a function of a row, not {h!r}")
    return checked_members(map(h, X), "the hypothesis", classes)


# ---- Speed alone: a reader can skip this section ----


def tally_stumps(voters: list[tuple[Any, float]], X: Table, classes: list[Label]) -> Table:
    """The votes, a feature at a time: one row stands for all between the same two thresholds."""
    totals = [[0.0] * len(X) for _ in classes]
    for feature in sorted({stump.feature for stump, _ in voters}):
        bloc = [(stump, alpha) for stump, alpha in voters if stump.feature == feature]
        thresholds = sorted(stump.threshold for stump, _ in bloc)
        gaps = [bisect_left(thresholds, row[feature]) for row in X]
        delegates = dict(zip(gaps, X))
        votes = dict(zip(delegates, list(tallies(bloc, [*delegates.values()], classes))[-1]))
        totals = [[v + votes[gap][k] for v, gap in zip(old, gaps)] for k, old in enumerate(totals)]
    return list(map(list, zip(*totals)))


class Sieve:
    """Discards cuts that cannot be best. To keep every cut instead would change no result.

    A scan walks through each sorted feature with running sums, which give a cut's cost quickly but
    roughly: out by a few times `noise`, and perhaps too low by a further `doubt`. It passes the
    promising cuts to `keep`. Rows that share a value and a class are visited as one pool.
    """

    def __init__(self, X: Table, orders: list[list[int]], y: list[int], K: int) -> None:
        self.y = list(y)  # each item's class: first the rows, then the pools
        self.pools: list[Callable[[list[float]], Any]] = []  # each picks out its rows' weights
        self.noise = 1e-15 * len(y)  # more than a running sum can lose to rounding
        self.routes: list[list[int]] = [[] for _ in orders]  # by feature, the items in turn
        self.cut_after = [array("i", [0]) * len(y) for _ in orders]  # by feature and row, or 0
        self.backwards: list[bool] = []
        for x, order, route, cut_after in zip(zip(*X), orders, self.routes, self.cut_after):
            cuts = [n for n, (i, j) in enumerate(pairwise(order), 1) if x[i] < x[j]]
            # The last run of equal values needs no visit, so end the walk at the longer end.
            self.backwards.append(backwards := bool(cuts) and cuts[0] > len(order) - cuts[-1])
            for start, end in pairwise([len(order), *cuts[::-1]] if backwards else [0, *cuts]):
                run = order[end:start] if backwards else order[start:end]
                route += run if len(run) < 4 * K else [*self.pooled(run[:-1]), run[-1]]
                cut_after[run[-1]] = end

    def pooled(self, run: list[int]) -> Iterator[int]:
        for k, group in groupby(sorted(run, key=self.y.__getitem__), self.y.__getitem__):
            if len(rows := list(group)) > 1:
                self.pools.append(itemgetter(*rows))
                self.y.append(k)
            yield len(self.y) - 1 if len(rows) > 1 else rows[0]

    def cuts(self, w: list[float], totals: Side, name: str, tie: float) -> dict[int, list[int]]:
        """By feature, the cuts whose cost may tie for the least under that criterion."""
        K, kept, least = len(totals), [], inf
        error, gini = (self.error_of_two, self.gini_of_two) if K == 2 else (self.error, self.gini)
        scan = {"error": error, "gini": gini, "entropy": self.entropy}[name]
        magnified = {"error": max(totals), "gini": 5, "entropy": 100 * K}[name]  # of the noise
        stretch, slack = 1 + 2 * TIE, K * tie + 2 * magnified * self.noise
        large = 0.1 if name == "error" and not tie else inf  # an error above it is as good as exact

        def keep(feature: int, item: int, cost: float, doubt: float = 0.0) -> float:
            """Note the cut after this item, if any. Returns the most that the next may cost."""
            nonlocal least
            if item < len(w) and (n := self.cut_after[feature][item]):
                kept.append((feature, n, cost))
                least = cost + doubt if cost + doubt < least else least
            settled = large < least < inf and not self.backwards[feature]  # ties come too late
            return least - 1e-15 if settled else least * stretch + slack

        scan(w + [sum(pool(w)) for pool in self.pools], self.y, totals, keep)
        cuts: dict[int, list[int]] = {}
        for feature, n, cost in sorted([c for c in kept if c[2] <= least * stretch + slack]):
            cuts.setdefault(feature, []).append(n)
            if large < least < inf and cost <= least + 1e-15:
                break  # no later cut can be the first of the best
        return cuts

    def error_of_two(self, w: list[float], y: list[int], totals: Side, keep: Any) -> None:
        """One way to label the sides misses `error`, and the other way misses the rest."""
        signed = [v if k else -v for v, k in zip(w, y)]
        total = low = high = sum(totals)
        for feature, route in enumerate(self.routes):
            error = totals[0]
            for i in route:
                error += signed[i]
                if error > low and error < high:
                    continue
                low = keep(feature, i, error if 2 * error < total else total - error)
                high = total - low

    def gini_of_two(self, w: list[float], y: list[int], totals: Side, keep: Any) -> None:
        """With weight W on one side, the impurity falls by 2·lead² / W(1 − W)."""
        centred = [v * totals[0] if k else -v * totals[1] for v, k in zip(w, y)]
        need, total, before = 0.0, sum(totals) + self.noise, gini_cost(totals)
        for feature, route in enumerate(self.routes):
            lead = W = safe = until = 0.0
            for i in route:
                lead += centred[i]
                W += w[i]
                if lead * lead < safe and until > W:
                    continue
                V = W * (total - W)  # it keeps ¾ of its size until W has grown by ¼ of the rest
                if lead * lead >= need * V:
                    need = (before - keep(feature, i, before - 2 * lead * lead / V)) / 2
                safe, until = 0.75 * need * V, W + 0.25 * (total - W)

    def error(self, w: list[float], y: list[int], totals: Side, keep: Any) -> None:
        """Each side takes its heaviest class. Only a cut that beats the constant surely has two."""
        need, total, constant = 0.0, sum(totals), max(totals) * (1 + 10 * self.noise)
        for feature, (route, cut_after) in enumerate(zip(self.routes, self.cut_after)):
            left, top_left = [0.0] * len(totals), 0.0
            top_right, b = total, 0  # an upper bound, until it matters; and whose weight it was
            for i in route:
                k = y[i]
                left[k] = after = left[k] + w[i]
                if after > top_left:
                    top_left = after
                if top_left + top_right < need or i >= len(cut_after) or not cut_after[i]:
                    continue
                if totals[b] - left[b] < top_right:  # class b is no longer as heavy as that
                    top_right = max(right := list(map(sub, totals, left)))
                    b = right.index(top_right)
                if (hit := top_left + top_right) >= need:
                    need = total - keep(feature, i, total - hit, 0 if hit > constant else inf)

    def gini(self, w: list[float], y: list[int], p: Side, keep: Any) -> None:
        """The impurity falls by Σ(left − W·p)² / V, where V = W(1 − W); and by at most 2V."""
        need, total, before, pp = 0.0, sum(p) + self.noise, gini_cost(p), sum(s * s for s in p)
        for feature, route in enumerate(self.routes):
            left, ll, lp, W = [0.0] * len(p), self.noise, 0.0, 0.0  # ll is Σ left², lp is Σ left·p
            for i in route:
                k, v = y[i], w[i]
                ll += v * (2.0 * left[k] + v)
                lp += v * p[k]
                left[k] += v
                W += v
                spread = ll - W * (2.0 * lp - W * pp)
                if spread >= need * (V := W * (total - W)):
                    cost = before - min(spread / V, 2 * V)  # a small V magnifies the noise
                    need = before - keep(feature, i, cost, 2 * self.noise / V)

    def entropy(self, w: list[float], y: list[int], totals: Side, keep: Any) -> None:
        """The cost, in bits, is Σ W·log W over the sides, minus Σ w·log w over their classes."""
        limit, K = inf, len(totals)
        for feature, route in enumerate(self.routes):
            left, right = [self.noise] * K, [t + self.noise for t in totals]  # no log of 0 or less
            parts = [b * log2(b) for b in right]
            S, L, R = sum(parts), sum(left), sum(right)
            for i in route:
                k, v = y[i], w[i]
                left[k] = a = left[k] + v
                right[k] = b = right[k] - v
                L, R, part = L + v, R - v, a * log2(a) + b * log2(b)
                S, parts[k] = S + part - parts[k], part
                if (cost := L * log2(L) + R * log2(R) - S) <= limit:
                    limit = keep(feature, i, cost)


# ---- The ways in: input checks, the worked example, and the door to the harness ----


class Task:
    """Checked copies of the caller's arguments."""

    def __init__(self, X: Any, y: Any, rounds: Any, sample_weight: Any, learning_rate: Any) -> None:
        self.X, self.names = checked_rows(X), names_of(X)
        if not self.X or not self.X[0]:
            raise ValueError("X needs at least one row and one column")
        self.y, self.rounds = checked_labels(y, len(self.X)), checked_count(rounds, "rounds")
        given = [1.0] * len(self.X) if sample_weight is None else sample_weight
        self.sample_weight = weights = checked_numbers(given, "sample_weight", len(self.X))
        if weights[i := weights.index(min(weights))] < 0:
            raise ValueError(f"sample_weight, row {i} must not be negative, but is {weights[i]}")
        if not any(weights):
            raise ValueError("sample_weight is 0 on every row")
        self.learning_rate = checked_number(learning_rate, "learning_rate")
        if self.learning_rate <= 0:
            raise ValueError(f"learning_rate must be above 0, not {self.learning_rate}")
        self.present = [weight > 0 for weight in weights]  # a row of weight 0 counts as absent
        self.classes = sorted(set(compress(self.y, self.present)))
        if len(self.classes) == 1:
            if (only := self.classes[0]) not in (-1, 1) or only is True:
                raise ValueError(f"y has only one class, {brief(only)}, and boosting needs two")
            self.classes = sorted([only, -only])


def checked_list(items: Any, name: str, length: int | None = None) -> list[Any]:
    if type(items) is not list:
        if hasattr(items, "toarray"):
            raise TypeError(f"{name} is a sparse matrix: convert it with .toarray()")
        if hasattr(items, "__array__") and not hasattr(items, "tolist"):  # a data frame
            items = items.__array__()
        if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
            raise TypeError(f"{name} must be a list, not {brief(items)}")
    copy = list(items)
    if length is not None and len(copy) != length:
        raise ValueError(f"{name} has length {len(copy)}, not {length}")
    return copy


def checked_rows(X: Any, width: int | None = None, name: str = "X", names: Any = None) -> Table:
    """Rows of floats. Of a data frame, the columns that have these `names`, if there are any."""
    if given := names_of(X):
        made_up = [[f"{stem}{j}" for j in range(len(given))] for stem in ("", "column_")]
        if not names or (set(names) != set(given) and (names in made_up or given in made_up)):
            names = given  # one side has no names of its own, so the columns count by place
        places = places_by_name(names, given, name)
        cells = X.itertuples(index=False) if hasattr(X, "itertuples") else X.iter_rows()
        X = [[row[j] for j in places] for row in cells]
    rows = checked_list(X.tolist() if hasattr(X, "tolist") else X, name)
    integers: dict[tuple[int, float], int] = {}  # past 2⁵³, several round to one float
    for i, row in enumerate(rows):
        rows[i] = row = checked_list(row, f"{name} row {i}", width)
        width = len(row)
        for j, x in enumerate(row):
            if (type(x) is not float and type(x) is not int) or not -(2.0**53) < x < 2.0**53:
                place = f"{name} row {i}, column {names[j] if given else j!r}"
                is_large = abs(checked_number(x, place)) >= 2**53
                if is_large and (twin := integers.setdefault((j, float(x)), int(x))) != int(x):
                    raise ValueError(f"{place}: a float cannot tell {x} from {twin}")
            row[j] = float(x)
    return rows


def names_of(X: Any) -> list[str] | None:
    is_frame = hasattr(X, "itertuples") or hasattr(X, "iter_rows")  # of pandas, or of Polars
    return list(map(str, X.columns)) if is_frame else None


def places_by_name(wanted: Sequence[str], given: Sequence[str], name: str) -> list[int]:
    """Where each wanted column is among those given: spelt the same, or else in another case."""
    if list(wanted) == list(given):
        return list(range(len(wanted)))
    unmatched = {column.casefold(): column for column in wanted if column not in given}
    given = [each if each in wanted else unmatched.get(each.casefold(), each) for each in given]
    for column in wanted:
        if column not in given:
            raise ValueError(f"{name} has no column {column!r}")
        if given.count(column) > 1 or wanted.count(column) > 1:
            raise ValueError(f"{name} cannot be matched by name: {column!r} names several columns")
    return list(map(given.index, wanted))


def checked_numbers(items: Any, name: str, length: int | None) -> list[float]:
    return [
        x if type(x) is float and isfinite(x) else checked_number(x, f"{name}, row {i}")
        for i, x in enumerate(checked_list(items, name, length))
    ]


def checked_number(value: Any, name: str) -> float:
    try:
        if isfinite(value):
            return float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {brief(value)}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{name} does not fit in a float") from None
    raise ValueError(f"{name} must be finite, not {value}")


def checked_count(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}")
    if value < 0:
        raise ValueError(f"{name} must not be negative, but is {value}")
    return int(value)


def checked_labels(y: Any, length: int) -> list[Label]:
    labels = checked_list(y, "y", length)
    for i, label in enumerate(labels):
        try:
            if hasattr(label, "item") and label.item() == label:  # NumPy's, unless it is masked
                labels[i] = label = label.item()
            hash(label)
            sortable = label <= label and (label <= labels[0] or label > labels[0])
        except (TypeError, ValueError):
            sortable = False
        if not sortable:
            beside = f" beside {brief(labels[0])} in row 0" if i else ""
            raise ValueError(f"y row {i}: {brief(label)} cannot be sorted as a label{beside}")
    return labels


def checked_members(labels: Iterable[Label], name: str, classes: list[Label]) -> list[Label]:
    """Each label as `classes` spells it, so that 1.0 and NumPy's 1 become 1."""
    spelling, members = dict(zip(classes, classes)), []
    for i, label in enumerate(labels):
        try:
            members.append(spelling[label])
        except (KeyError, TypeError):
            known = brief(classes)
            raise ValueError(f"{name} gives {brief(label)} for row {i}, not in {known}") from None
    return members


def show_example() -> int:
    X, y = [[0], [1], [2]], [1, -1, 1]
    print("AdaBoost on x = 0, 1, 2 with y = 1, -1, 1, which no single stump can fit.")
    for t, latest in enumerate(boost(X, y, 3), 1):
        h: Any = latest.hypothesis
        rule = f"{h.left} if x <= {h.threshold} else {h.right}"
        print(f"\nround {t}  weights  {'  '.join(f'{weight:.4f}' for weight in latest.weights)}")
        print(f"         stump    {f'always {h.left}' if h.left == h.right else rule}")
        print(f"         error    {latest.error:.4f}")
        print(f"         alpha    {latest.alpha:.4f}")
    print("\nx   y  score f(x)  margin y*f(x)")
    for (x,), label, score in zip(X, y, fit(X, y, 3).scores(X)):
        print(f"{x} {label:3} {score:+11.4f} {label * score:+14.4f}", flush=True)
    return 0


def __getattr__(name: str) -> Any:
    """The harness's names load when they are first used."""
    homes = {"trace": "traces.training", "check": "check.driver", "conform": "conform.driver"}
    homes |= {"Report": "check.report", "main": "cli.arguments"}
    if name not in homes:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if not util.find_spec("adaboost_harness"):
        raise ImportError("copy the folder adaboost_harness too, beside adaboost_ref.py")
    return getattr(import_module(f"adaboost_harness.{homes[name]}"), name)


def main() -> int:
    """Show the example, or pass the script's arguments on to the harness."""
    try:
        return int(__getattr__("main")()) if sys.argv[1:] else show_example()
    except ImportError as error:
        print(f"adaboost-ref: {error}", file=sys.stderr)
        return 2
    except (OSError, ValueError):  # standard output is closed
        sys.stdout = None
        return 141


if __name__ == "__main__":
    sys.path.insert(0, __file__.removesuffix("adaboost_ref.py"))  # `python -I` leaves it out
    sys.exit(main())
