"""Whether each hypothesis is a best stump, and what the stumps that fit it say of new rows."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

from adaboost_ref import Table

from ..variants.base import Values, Variant
from .report import Finding, shown
from .rounds import Replay


def impossible(replay: Replay) -> Iterator[Finding]:
    """What no learner can do, whatever the weights are."""
    X, key = replay.task.X, replay.variant.round_keys[0]
    first: dict[tuple[float, ...], int] = {}
    twins = [first.setdefault(tuple(row), i) for i, row in enumerate(X)]
    for t, said in enumerate(replay.rounds, 1):
        why = "An earlier row has the same features, so no hypothesis can tell the two apart."
        claims = [(key, [said.values[i] for i in twins], said.values, why)]
        if said.stump:
            why = f"The round's {key} are not what its stump gives: {shown(said.stump)}."
            claims.append(("stump", said.values, said.stump.predict(X), why))
        for field, ours, theirs, why in claims:
            for row, pair in enumerate(zip(ours, theirs)) if ours != theirs else ():
                if not replay.variant.is_same(*pair, replay.tolerance):
                    yield Finding("learner", field, t, row, pair, [why])
                    return


def gaps(variant: Variant, values: Values) -> Iterator[tuple[int, float, float, Any, Any]]:
    """Each feature that a threshold splits so: the gap that it lies in, and its two values."""
    X, rows = variant.task.X, len(values)
    for feature, order in enumerate(variant.search().orders):  # it may hold each row twice
        left, right = values[order[0] % rows], values[order[-1] % rows]
        if left != right:
            n = next(n for n, i in enumerate(order) if values[i % rows] != left)
            low, high = X[order[n - 1] % rows][feature], X[order[n] % rows][feature]
            if low < high and all(values[i % rows] == right for i in order[n:]):
                yield feature, low, high, left, right


def is_stump(variant: Variant, values: Values) -> bool:
    return variant.count_leaves(values) == 1 or any(gaps(variant, values))


def on_new_rows(variant: Variant, values: Values, X_new: Table) -> Values:
    """For each row, the value on which all stumps that give these agree; or None."""
    task = variant.task
    if variant.count_leaves(values) == 1:  # the threshold may lie beyond either end of any feature
        ends = [(min(x), max(x)) for x in zip(*compress(task.X, task.present))]
        only = values[task.present.index(True)]
        return [only if all(a <= x <= b for x, (a, b) in zip(row, ends)) else None for row in X_new]
    options: list[set[Any]] = [set() for _ in X_new]
    for feature, low, high, left, right in gaps(variant, values):
        for known, row in zip(options, X_new):
            known.add(left if row[feature] <= low else right if row[feature] >= high else None)
    return [known.pop() if len(known) == 1 else None for known in options]


def not_best(replay: Replay, criterion: str) -> int:
    """The first round whose hypothesis is no best stump by that criterion, or 0."""
    variant, tolerance = replay.trace.variant, replay.tolerance
    for t, step in enumerate(replay.steps, 1):
        if replay.account.trusts_total:  # the search needs a total of 1
            step = step._replace(weights=step.weights.start(step.weights.values))
        if not (is_stump(variant, step.values) and variant.is_best(step, criterion, tolerance)):
            return t
    return 0


def better_stump(replay: Replay, criterion: str, t: int) -> Finding:
    variant, step = replay.trace.variant, replay.steps[t - 1]
    D, why = step.weights.start(step.weights.values), f"This is no best stump by {criterion}."
    if not (best := next(variant.best_stumps(D.values, criterion, replay.tolerance), None)):
        return Finding("learner", "stump", t, notes=[why])
    theirs, ours = (variant.play(D, h).error for h in (step.values, best.predict(replay.task.X)))
    why += f" It has error {theirs:.6g}; the one shown has {ours:.6g}."
    return Finding("learner", "stump", t, None, (best, step.values), [why])
