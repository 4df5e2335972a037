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

from adaboost_ref import Label, Round, Table, checked_task, describe, staged

from ..table.cells import as_number, check_spelling
from ..table.delimited import SEPARATORS, read_grid
from ..table.grids import Grid
from ..table.sheets import Sheet, chosen_columns, labelled_sheet, matched_columns, rows_to_predict
from ..traces import Case, checked_case
from ..training import as_trace, predict, train
from .console import blamed, read_text, say

_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_STOPS = {
    "rounds": "all that were asked for",
    "perfect": "the last stump makes no mistake",
    "no-edge": "no stump beats chance any more",
    "underflow": "the next round is out of a float's range",
}


def fit_command(args: argparse.Namespace) -> int:
    tell = partial(say, aside=args.json or args.predict is not None)
    sheets, new = _load(args, tell)
    labels = _as_labels(set(sheets[0].y))
    ys = [[labels.get(cell, cell) for cell in sheet.y] for sheet in sheets]
    with blamed(f"{args.data}: {sheets[0].names[-1]}"):
        checked_task([[0]] * len(labels), list(labels.values()), 0, None, 1)  # two classes?
    options = {"n_rounds": args.rounds, "learning_rate": args.learning_rate, "X_new": new}
    case = checked_case({"X": sheets[0].X, "y": ys[0], **options})
    text = {label: cell for cell, label in labels.items()}
    played = []
    for latest in _shown_rounds(case, args.learner, sheets, ys, text, tell):
        if args.json:
            played.append(latest)
        elif new:  # to predict, the hypothesis and its α are enough
            played.append(latest._replace(predictions=[], weights=[]))
    if args.json:
        say(json.dumps(as_trace(case, played), allow_nan=False))
    elif new:
        say(*(sheets[0].typed[text[label]] for label in predict(case, played, new)), is_data=True)
    return 0


@contextmanager
def _opened(path: str, args: argparse.Namespace, separator: str | None = None) -> Iterator[Grid]:
    with blamed(path):
        yield read_grid(read_text(path), SEPARATORS.get(args.separator, separator), args.header)


def _load(args: argparse.Namespace, tell: Callable[..., None]) -> tuple[list[Sheet], Table | None]:
    """The training table and any test table; and the rows to predict."""
    with _opened(args.data, args) as grid:
        used = chosen_columns(grid, args.label, args.drop, args.keep)
        first = labelled_sheet(grid, used, None, args.skip_missing)
        check_spelling(first.y)
        if args.label is None and (K := len(first.typed)) > max(10, len(first.y) / 2):
            found = f"{first.names[-1]} has {K} different values in {len(first.y)} rows"
            raise ValueError(f"{found}, too many for classes; --label names the label column")
        if args.predict and not args.json and re.search("[\r\n]", "".join(first.typed)):
            raise ValueError("a label has a line break, but --predict prints one label a line")
    tell(*_summary(args.data, grid, used, first.X), *_classes(first, first))
    sheets, new = [first], None
    # A lone column has no separator of its own to tell from a decimal comma.
    lone_separator = grid.separator if len(used) == 2 and grid.separator != "," else None
    if args.test is not None:
        with _opened(args.test, args) as grid:
            used = matched_columns(grid, first, has_labels=True)
            sheets.append(test := labelled_sheet(grid, used, first, args.skip_missing))
            check_spelling(first.y + test.y)
        tell(*_summary(args.test, grid, used, test.X), *_classes(test, first))
    if args.predict is not None:
        with _opened(args.predict, args, lone_separator) as grid:
            used = matched_columns(grid, first, has_labels=False)
            new = rows_to_predict(grid, used, first)
        tell(*_summary(args.predict, grid, used, new))
    return sheets, new


def _summary(path: str, grid: Grid, used: list[int], X: Table) -> Iterator[str]:
    header = "a header" if any(grid.header) else "no header"
    yield f"{path}: {len(X)} rows, {len(X[0])} feature(s), {header}"
    yield from (f"  {note}" for note in grid.notes)
    yield from (f"  left out {grid.name(j)}" for j in sorted({*range(len(grid.header))} - {*used}))


def _classes(sheet: Sheet, first: Sheet) -> Iterator[str]:
    counts = sorted(Counter(sheet.y).items(), key=lambda item: (as_number(item[0]) or 0, item))
    yield f"  label: {sheet.names[-1]}"
    yield f"  classes: {', '.join(f'{label} ({rows})' for label, rows in counts)}"
    for label in sorted(set(sheet.y) - set(first.y)):
        yield f"  class {label} is not in the training file, so always missed"


def _as_labels(labels: set[str]) -> dict[str, Label]:
    """Numbers, if they are all JSON numbers that stay apart as such; or else the text."""
    if all(_JSON_NUMBER.fullmatch(label) and as_number(label) is not None for label in labels):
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
