"""The `fit` command: train on a table and show every round."""

import argparse
import json
import math
import re
from collections import Counter
from itertools import count
from operator import ne

from adaboost_ref import Label, Round, add_votes, checked_task, describe, labels_of, tally, winners

from .console import blamed, read_text, say
from .tables import (
    Sheet,
    as_number,
    check_few_classes,
    check_same_columns,
    check_spelling,
    read_sheet,
)
from .traces import checked_case
from .training import as_trace, train

_STOPS = {
    "rounds": "all that were asked for",
    "perfect": "the last stump makes no mistake",
    "no-edge": "no stump beats chance any more",
    "underflow": "the next round is out of a float's range",
}


def _load_sheets(args: argparse.Namespace) -> list[Sheet]:
    """The training table, then the test table if there is one."""
    sheets: list[Sheet] = []
    for path in [args.data] if args.test is None else [args.data, args.test]:
        with blamed(path):
            sheet = read_sheet(
                read_text(path),
                separator=args.separator,
                has_header=args.header,
                label=args.label,
                drop=args.drop,
                skip_missing=args.skip_missing,
            )
            sheets.append(sheet)
            check_same_columns(sheets[0], sheet)
            check_spelling([label for each in sheets for label in each.y])
            if args.label is None:
                check_few_classes(sheets[0])
        header = "a header" if sheet.has_header else "no header"
        counts = sorted(Counter(sheet.y).items(), key=lambda item: (as_number(item[0]) or 0, item))
        unseen = sorted(set(sheet.y) - set(sheets[0].y))
        for line in [
            f"{path}: {len(sheet.X)} rows, {len(sheet.X[0])} feature(s), {header}",
            *(f"  {note}" for note in sheet.notes),
            f"  label: {sheet.names[-1]}",
            f"  classes: {', '.join(f'{label} ({rows})' for label, rows in counts)}",
            *(f"  class {label} is not in the training file, so always missed" for label in unseen),
        ]:
            say(line, aside=args.json)
    return sheets


def _typed_labels(sheets: list[Sheet]) -> list[list[Label]]:
    """Each sheet's labels: numbers if all the training labels are JSON numbers, else text."""
    known = set(sheets[0].y)
    numeric = all(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d\d+)?", label) for label in known)
    typed = {label: json.loads(label) for label in known} if numeric else {}
    return [[typed.get(label, label) for label in sheet.y] for sheet in sheets]


def fit_command(args: argparse.Namespace) -> int:
    sheets = _load_sheets(args)
    first, ys = sheets[0], _typed_labels(sheets)
    with blamed(f"{args.data}: {first.names[-1]}"):
        checked_task([[0]] * len(first.y), ys[0], 0, None, 1)
    case = checked_case(
        {"X": first.X, "y": ys[0], "n_rounds": args.rounds, "learning_rate": args.learning_rate}
    )
    task = case.task
    tallies = [tally([], sheet.X, task.classes) for sheet in sheets]
    played: list[Round] = []
    numbers, log_bound = count(1), 0.0

    def show(latest: Round) -> None:
        nonlocal log_bound
        if args.json:
            played.append(latest)
        error, alpha = latest.error, latest.alpha
        Z = error + (1 - error) * math.exp(-2 * alpha)  # over e^α, which could overflow
        log_bound += alpha + math.log(Z) if error else -math.inf
        rates = []
        for sheet, y, votes in zip(sheets, ys, tallies):
            add_votes(
                votes, labels_of(latest.hypothesis, sheet.X, task.classes), alpha, task.classes
            )
            rates.append(sum(map(ne, winners(votes, task.classes), y)) / len(y))
        rates.insert(1, math.exp(min(log_bound, 0)))  # training error ≤ ∏Z, for any K
        figures = f"{next(numbers):5} {error:#10.4g} {alpha:8.4f}"
        figures += "".join(f" {rate:7.4f}" for rate in rates)
        say(f"{figures}  {describe(latest.hypothesis, first.names)}", aside=args.json)

    test = "    test" if len(sheets) > 1 else ""
    say(f"round      error    alpha   train   bound{test}  stump", aside=args.json)
    run = train(case, args.learner)
    try:
        while True:
            show(next(run))
    except StopIteration as ending:
        stop = ending.value
    say(f"stop: {stop}, after {next(numbers) - 1} round(s): {_STOPS[stop]}", aside=args.json)
    if args.json:
        print(json.dumps(as_trace(case, played), allow_nan=False), flush=True)
    return 0
