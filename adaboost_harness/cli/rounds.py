"""How the `fit` command shows training: a line for each round, or a textbook's steps."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from adaboost_ref import Label, Stump, Table

from ..variants.base import EXACT, Step, Variant

Labelled = tuple[Table, list[Label]]


class Rounds:
    """Keeps the vote so far on the training table, and on any test table."""

    def __init__(self, variant: Variant, tables: list[Labelled], names: list[str], texts: Any):
        self.variant, self.tables, self.names, self.count = variant, tables, names, 0
        self.texts = texts if variant.gives_classes else {}  # each label as the file has it
        self.tallies = [variant.tally([], len(X)) for X, _ in tables]
        self.log_bound = -math.log(len(variant.task.X) * min(variant.start().values))

    def add(self, stump: Stump, step: Step) -> None:
        self.count += 1
        for (X, _), tallies in zip(self.tables, self.tallies):
            self.variant.add_vote(tallies, stump.predict(X), step.alpha)

    def heading(self) -> str:
        test = "    test" * len(self.tables[1:])
        return f"round      error    alpha   train   bound{test}  stump"

    def line(self, stump: Stump, step: Step) -> str:
        variant = self.variant
        self.log_bound += self.log_Z(step)
        is_bounded = variant.gives_classes or variant.K == 2  # then training error ≤ ∏Z
        bound = f"{math.exp(min(self.log_bound, 0)):7.4f}" if is_bounded else "      -"
        alpha = f"{step.alpha:8.4f}" if "alpha" in variant.round_keys else "       -"
        train, *test = [f"{error:7.4f}" for error in self.errors()]
        figures = f"{self.count:5} {step.error:#10.4g}", alpha, train, bound, *test
        return f"{' '.join(figures)}  {self.words(stump)}"

    def steps(self, stump: Stump, step: Step, criterion: str) -> Iterator[str]:
        variant = self.variant
        yield from ["", f"round {self.count}: {self.words(stump)}"]
        tied = dict.fromkeys(islice(variant.best_stumps(step.weights.values, criterion, EXACT), 5))
        if others := [self.words(each) for each in tied if each != stump]:
            others[3:] = ["..."] * len(others[3:])
            yield f"  It ties for the best, so a hand-worked answer may take: {'; '.join(others)}"
        alpha = f"  alpha {step.alpha:.4f}" * ("alpha" in variant.round_keys)
        yield f"  error {step.error:.4f}{alpha}  Z {math.exp(min(self.log_Z(step), 700)):.4f}"
        yield f"  {'row':>4} {'y':>8} {'missed':>8} {'new weight':>11} {'score':>10}"
        rows = zip(variant.task.y, step.losses, step.after.values, self.tallies[0])
        for row, (label, loss, weight, tally) in enumerate(rows, 1):
            missed = f"{loss:.4f}" if type(loss) is float else "yes" if loss else "no"
            score = _short(variant.score(tally))
            yield f"  {row:4} {label!s:>8} {missed:>8} {weight:11.4f} {score:>10}"
        yield "".join(map("  {} error {:.4f}".format, ["training", "test"], self.errors()))

    def errors(self) -> Iterator[float]:
        for (_, y), tallies in zip(self.tables, self.tallies):
            predictions = [self.variant.decide(tally, 0.0)[0] for tally in tallies]
            yield math.fsum(map(abs, map(type(self.variant).distance, predictions, y))) / len(y)

    def log_Z(self, step: Step) -> float:
        """From the first row's new weight, which is its old one times e^exponent / Z."""
        exponent = self.variant.exponents(step.values, step.losses, step.alpha)[0]
        return step.weights.logs[0] + exponent - step.after.logs[0]

    def words(self, stump: Stump) -> str:
        return describe(stump, self.names, self.variant.task.X, self.texts)


def describe(stump: Stump, names: list[str], X: Table, texts: dict[Label, str]) -> str:
    """Rounds the threshold to 15 digits, unless it would pass a row of X."""
    feature, exact, *sides = stump
    left, right = (texts[side] if side in texts else _short(side, ".6g") for side in sides)
    low, high = sorted([exact, short := float(f"{exact:.15g}")])
    threshold = exact if any(low < row[feature] <= high for row in X) else short
    rule = f"{left} if {names[feature]} <= {str(threshold).removesuffix('.0')} else {right}"
    return f"always {left}" if sides[0] == sides[1] else rule


def _short(value: Any, form: str = ".4f") -> str:
    return " ".join(f"{x:{form}}" for x in (value if isinstance(value, list | tuple) else [value]))
