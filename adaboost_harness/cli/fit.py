"""The `fit` command: train on a table and show every round."""

import argparse
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import ne
from typing import Any

from adaboost_ref import Label, Round, checked_task, describe, staged

from ..table.cells import as_number, check_spelling
from ..table.grids import SEPARATORS, Grid, read_grid
from ..table.sheets import Sheet, labelled_sheet, unlabelled_sheet
from ..traces import Case, checked_case
from ..training import as_trace, predict, train
from .console import blamed, read_text, say

_STOPS = {
    "rounds": "all that were asked for",
    "perfect": "the last stump makes no mistake",
    "no-edge": "no stump beats chance any more",
    "underflow": "the next round is out of a float's range",
}


def fit_command(args: argparse.Namespace) -> int:
    tell = partial(say, aside=args.json or args.predict is not None)
    sheets, new = _load(args, tell)
    typed = _typed(set(sheets[0].y))
    ys = [[typed.get(label, label) for label in sheet.y] for sheet in sheets]
    with blamed(f"{args.data}: {sheets[0].names[-1]}"):
        checked_task([[0]] * len(typed), list(typed.values()), 0, None, 1)  # are there two classes?
    options = {"n_rounds": args.rounds, "learning_rate": args.learning_rate, "X_new": new and new.X}
    case = checked_case({"X": sheets[0].X, "y": ys[0], **options})
    text = {label: cell for cell, label in typed.items()}
    played = []
    for latest in _shown_rounds(case, args.learner, sheets, ys, text, tell):
        if args.json:
            played.append(latest)
        elif new:  # to predict, the hypothesis and its α are enough
            played.append(latest._replace(predictions=[], weights=[]))
    if args.json:
        say(json.dumps(as_trace(case, played), allow_nan=False))
    elif new:
        say(*(text.get(label, str(label)) for label in predict(case, played, new.X)))
    return 0


@contextmanager
def _opened(path: str, args: argparse.Namespace, separator: str | None = None) -> Iterator[Grid]:
    with blamed(path):
        separator = SEPARATORS.get(args.separator, separator)
        grid = read_grid(read_text(path), separator=separator, has_header=args.header)
        try:
            yield grid
        except ValueError as error:
            raise ValueError(f"{error}{grid.doubt}") from None


def _load(args: argparse.Namespace, tell: Callable[..., None]) -> tuple[list[Sheet], Sheet | None]:
    """The training table and any test table; and the rows to predict."""
    choices = {"label": args.label, "drop": args.drop, "skip_missing": args.skip_missing}
    with _opened(args.data, args) as grid:
        first = labelled_sheet(grid, keep=args.keep, **choices)
        check_spelling(first.y)
        if args.label is None and (K := len(set(first.y))) > max(10, len(first.y) / 2):
            found = f"{first.names[-1]} has {K} different values in {len(first.y)} rows"
            raise ValueError(f"{found}, too many for classes; --label names the label column")
    tell(*_summary(args.data, first, first))
    sheets, new = [first], None
    if args.test is not None:
        with _opened(args.test, args) as grid:
            sheets.append(labelled_sheet(grid, train=first, **choices))
            check_spelling(first.y + sheets[1].y)
        tell(*_summary(args.test, sheets[1], first))
    if args.predict is not None:
        # A lone column has no separator of its own to tell from a decimal comma.
        with _opened(args.predict, args, first.separator if first.width == 2 else None) as grid:
            new = unlabelled_sheet(grid, first)
        tell(*_summary(args.predict, new, first))
    return sheets, new


def _summary(path: str, sheet: Sheet, first: Sheet) -> Iterator[str]:
    header = "a header" if sheet.header else "no header"
    yield f"{path}: {len(sheet.X)} rows, {len(sheet.features)} feature(s), {header}"
    yield from (f"  {note}" for note in sheet.notes)
    if sheet.y:
        counts = sorted(Counter(sheet.y).items(), key=lambda item: (as_number(item[0]) or 0, item))
        yield f"  label: {sheet.names[-1]}"
        yield f"  classes: {', '.join(f'{label} ({rows})' for label, rows in counts)}"
        for label in sorted(set(sheet.y) - set(first.y)):
            yield f"  class {label} is not in the training file, so always missed"


def _typed(labels: set[str]) -> dict[str, Label]:
    """Numbers, if they are all JSON numbers that stay apart as such; or else the text."""
    if all(
        re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?", label)
        and as_number(label) is not None
        for label in labels
    ):
        numbers = {label: json.loads(label) for label in labels}
        if len(set(numbers.values())) == len(labels):
            return numbers
    return dict(zip(labels, labels))


def _shown_rounds(
    case: Case,
    learner: str,
    sheets: list[Sheet],
    ys: list[list[Label]],
    text: dict[Label, str],
    tell: Callable[..., None],
) -> Iterator[Round]:
    """Train, with a line for each round and one for the stop."""
    run, t, log_bound, names = train(case, learner), 0, 0.0, sheets[0].names
    latest: Any = None
    newest = iter(lambda: (latest.hypothesis, latest.alpha), None)
    curves = [staged(newest, sheet.X, case.task.classes) for sheet in sheets]
    tell(f"round      error    alpha   train   bound{'    test' * (len(sheets) - 1)}  stump")
    while True:
        try:
            latest = next(run)
        except StopIteration as stop:
            tell(f"stop: {stop.value}, after {t} round(s): {_STOPS[stop.value]}")
            return
        t, error, alpha = t + 1, latest.error, latest.alpha
        Z = error + (1 - error) * math.exp(-2 * alpha)  # over e^α, which could overflow
        log_bound += alpha + math.log(Z) if error else -math.inf
        rates = [sum(map(ne, next(curve), y)) / len(y) for curve, y in zip(curves, ys)]
        rates.insert(1, math.exp(min(log_bound, 0)))  # training error ≤ ∏Z, for any K
        figures = f"{t:5} {error:#10.4g} {alpha:8.4f}" + "".join(f" {rate:7.4f}" for rate in rates)
        left, right = [text.get(label, label) for label in latest.hypothesis[2:]]
        tell(f"{figures}  {describe(latest.hypothesis._replace(left=left, right=right), names)}")
        yield latest
