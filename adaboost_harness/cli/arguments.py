"""The script's arguments and exit status."""

import argparse
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from adaboost_ref import CRITERIA

from .. import __version__
from ..check.accounts import LEARNERS, Options
from ..check.driver import check
from ..check.report import Report
from ..conform.driver import conform
from ..table.cells import as_number
from ..table.delimited import SEPARATORS
from ..traces.format import parse_json
from ..variants import DEFAULT, VARIANTS
from .console import blamed, read_text, say
from .fit import fit_command


def _check_command(args: argparse.Namespace) -> Report:
    options = args.learner, args.tolerance, args.variant, dict(args.allow)
    checked = Options(*options)  # a bad flag is not the file's fault
    with blamed(args.trace):
        return check(parse_json(read_text(args.trace)), **vars(checked))


def _conform_command(args: argparse.Namespace) -> Report:
    for name in "SIGTERM", "SIGHUP":  # leave through the code that kills the program
        with suppress(AttributeError, ValueError):  # Windows has no SIGHUP, and a thread no signals
            if signal.getsignal(number := getattr(signal, name)) != signal.SIG_IGN:  # as by nohup
                signal.signal(number, lambda number, _: sys.exit(128 + number))
    if args.learning_rate and (rate := as_number(" ".join(args.implementation[:1]))):
        raise ValueError(f"here --learning-rate takes no value; did you mean --allow rate={rate}?")
    options = {key: value for key, value in vars(args).items() if key != "run"}
    options |= {"allow": dict(args.allow), "implementation": args.implementation or None}
    return conform(**options)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see --help)")


def _parser() -> _Parser:
    about = "A reference AdaBoost and checker. With no command, it shows a worked example."
    parser = _Parser(prog="adaboost-ref", description=about)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="{fit,check,conform}")

    def command(name: str, run: Callable[[argparse.Namespace], Report | None], about: str) -> Any:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(run=run)
        add, default = subparser.add_argument, None if name == "check" else DEFAULT
        add("--variant", choices=list(VARIANTS), default=default, help=f"default: {DEFAULT}")
        if name != "fit":
            add("--learner", choices=LEARNERS, default="auto", help="what makes a stump best")
            add("--tolerance", type=float, help="relative (default: 1e-6, or 1e-4 for float32)")
            add("--allow", **many("NAME=VALUE", "a departure that is meant"), type=pair)
        return add

    def many(metavar: str, about: str) -> dict[str, Any]:
        return {"metavar": metavar, "action": "append", "default": [], "help": about}

    def pair(text: str) -> tuple[str, str]:
        return text.partition("=")[::2]

    add = command("fit", fit_command, "train on a table and show every round")
    add("data", metavar="DATA.csv", help="- reads standard input")
    add("--rounds", type=int, default=50, help="at most this many (default: 50)")
    add("--steps", action="store_true", help="show each row in each round, as a textbook does")
    add("--label", metavar="COLUMN", help="a name, or a number from 1 (default: the last)")
    add("--drop", **many("COLUMNS", "leave out: id,2,3"))
    add("--keep", **many("COLUMNS", "train on what looks like an id"))
    add("--learner", choices=list(CRITERIA), help="what makes a stump best")
    add("--learning-rate", metavar="RATE", type=float, default=1.0, help="scales every alpha")
    add("--loss", help="for r2: linear (the default), square or exponential")
    add("--test", metavar="FILE", help="also show the error on this table")
    add("--predict", metavar="FILE", help="print a label for each of its rows")
    add("--separator", choices=list(SEPARATORS), help="default: what most lines have")
    add("--header", action=argparse.BooleanOptionalAction, help="whether line 1 names the columns")
    add("--skip-missing", action="store_true", help="leave out rows with a missing value")
    add("--json", action="store_true", help="print the trace; the rest goes to standard error")
    add = command("check", _check_command, "judge the trace of another implementation's run")
    add("trace", metavar="TRACE.json", help="- reads standard input")
    add = command("conform", _conform_command, "judge a class, or a program given after --")
    add("--model", metavar="FILE.py:NAME", help="a class with fit and predict")
    add("--multiclass", action="store_true", help="add cases with more than two classes")
    add("--sample-weight", action="store_true", help="add cases with sample weights")
    add("--learning-rate", action="store_true", help="add cases with a learning rate")
    add("--labels", action="store_true", help="add cases with labels other than -1 and +1")
    add("--float64", action="store_true", help="add cases whose features need double precision")
    add("--timeout", type=float, default=30.0, help="seconds for each answer (default: 30)")
    add("implementation", metavar="COMMAND", nargs="*", help="a program and its arguments")
    return parser


def main() -> int:
    """Run the script. Status 0: fine; 1: the implementation is wrong; 2: could not run or judge."""
    gc.set_threshold(10**6)  # a table has no cycles; looking for them took a third of the reading
    try:
        args = _parser().parse_args()
        report = args.run(args)
        if report is None:  # `fit` judges nothing
            return 0
        say(*report.split("\n"))
        return 0 if report else 1
    except KeyboardInterrupt as interrupt:
        say(*str(interrupt).splitlines())  # what `conform` has found so far
        return 130
    except BrokenPipeError:
        sys.stdout = None  # or the last flush fails too
        return 141
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        problem = "out of memory"
    except (TypeError, ValueError) as error:
        problem = str(error)
    say(f"adaboost-ref: {problem}", aside=True)
    return 2
