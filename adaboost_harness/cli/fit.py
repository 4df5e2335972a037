"""The `fit` command: train on a table and show every round."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from adaboost_ref import Label, Table, Task

from ..table.cells import as_number
from ..table.delimited import SEPARATORS, read_grid
from ..table.grids import Grid
from ..table.sheets import Sheet, chosen_columns, labelled_sheet, matched_columns, rows_to_predict
from ..traces.format import read_case
from ..traces.training import as_json, predict, train
from ..variants import VARIANTS
from .console import blamed, read_text, say
from .rounds import Rounds

_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_STOPS = {
    "rounds": "all that were asked for",
    "perfect": "the last stump makes no mistake",
    "no-edge": "no stump beats chance any more",
    "underflow": "the next round is out of a float's range",
}


def fit_command(args: argparse.Namespace) -> None:
    tell = partial(say, aside=args.json or args.predict is not None)
    sheets, new = _load(args, tell)
    labels = _as_labels(set(sheets[0].typed))
    tables = [(sheet.X, [labels.get(cell, cell) for cell in sheet.y]) for sheet in sheets]
    if labels:
        with blamed(f"{args.data}: {sheets[0].names[-1]}"):
            Task([[0]] * len(labels), list(labels.values()), 0, None, 1)  # two classes?
    options = {"n_rounds": args.rounds, "learning_rate": args.learning_rate, "loss": args.loss}
    case = read_case({"X": tables[0][0], "y": tables[0][1], "X_new": new, **options}, args.variant)
    variant, criterion = case.variant, args.learner or case.variant.criteria[0]
    shown = Rounds(variant, tables, sheets[0].names, dict(zip(labels.values(), labels)))
    played, voters, stop = [], [], "rounds"
    if not args.steps:
        tell(shown.heading())
    for stump, step in train(variant, criterion):
        stop = step.stop or stop
        if step.is_kept:
            shown.add(stump, step)
            tell(*shown.steps(stump, step, criterion) if args.steps else [shown.line(stump, step)])
            if args.json:
                played.append((stump, step))
            elif new:  # a step is as long as the table, and the vote needs only its α
                voters.append((stump, step.alpha))
    tell(f"stop: {stop}, after {shown.count} round(s): {_STOPS[stop]}")
    if args.json:
        say(json.dumps(as_json(case, played), allow_nan=False))
    elif new:
        typed = {labels[label]: cell for label, cell in sheets[0].typed.items()}
        predictions = predict(variant, voters, new)
        say(*(typed.get(label, str(label)) for label in predictions), is_data=True)


@contextmanager
def _opened(path: str, args: argparse.Namespace, separator: str | None = None) -> Iterator[Grid]:
    with blamed(path):
        yield read_grid(read_text(path), SEPARATORS.get(args.separator, separator), args.header)


def _load(args: argparse.Namespace, tell: Callable[..., None]) -> tuple[list[Sheet], Table | None]:
    """The training table and any test table; and the rows to predict."""
    is_real = VARIANTS[args.variant].has_real_labels
    with _opened(args.data, args) as grid:
        used = chosen_columns(grid, args.label, args.drop, args.keep)
        first = labelled_sheet(grid, used, None, args.skip_missing, is_real)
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
            sheets.append(test := labelled_sheet(grid, used, first, args.skip_missing, is_real))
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
    yield f"  label: {sheet.names[-1]}"
    counts = Counter(sheet.y)
    if labels := sorted(sheet.typed, key=lambda label: (as_number(label) or 0, label)):
        yield f"  classes: {', '.join(f'{label} ({counts[label]})' for label in labels)}"
    for label in sorted(sheet.typed.keys() - first.typed.keys()):
        yield f"  class {label} is not in the training file, so always missed"


def _as_labels(labels: set[str]) -> dict[str, Label]:
    """Numbers, if they are all JSON numbers that stay apart as such; or else the text."""
    if all(_JSON_NUMBER.fullmatch(label) and as_number(label) is not None for label in labels):
        numbers = {label: json.loads(label) for label in labels}
        if len(set(numbers.values())) == len(labels):
            return numbers
    return dict(zip(labels, labels))
