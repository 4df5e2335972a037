"""What several test files share. The peers' tests use it too, so it needs no hypothesis."""

import io
import json
import random
import re
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from unittest import mock

import pytest

from adaboost_harness.conform.aimed_cases import all_cases
from adaboost_ref import main, trace

ROOT = Path(__file__).parents[2]
SCRIPT = [sys.executable, "-I", "-S", str(ROOT / "adaboost_ref.py")]
CRITERIA = ["error", "gini", "entropy"]
OPTIONS = "multiclass", "sample_weight", "learning_rate", "labels", "float64"
PARITY = [[0], [1], [2]], [1, -1, 1]
VECTORS = {path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("golden/*.json"))}
FAMILY = {p.stem: json.loads(p.read_text()) for p in sorted(ROOT.glob("golden/variants/*.json"))}


def call(function, case, **options):
    """`boost`, `fit` or `trace` on a case."""
    given = {key: case[key] for key in ("sample_weight", "learning_rate") if key in case}
    if function is trace:
        given |= {key: case[key] for key in ("variant", "loss", "X_new") if key in case}
    return function(case["X"], case["y"], case["n_rounds"], **given, **options)


def case_of(vector):
    keys = "X", "y", "n_rounds", "sample_weight", "learning_rate", "variant", "loss", "X_new"
    return {key: vector[key] for key in keys if key in vector}


@cache
def conform_cases(variant="samme", **options):
    """The cases that `conform` sends."""
    return [case for _, case in all_cases(variant, {k for k in options if options[k]}, "auto")]


def script(*arguments, **options):
    command = [*SCRIPT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def in_process(*arguments):
    """The script, with no real files for its output, as in a notebook."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        return subprocess.CompletedProcess(arguments, main(), out.getvalue(), err.getvalue())


def started(*arguments):
    """The script, running. It hears Ctrl-C even if the tests were started in the background."""
    return subprocess.Popen(
        [*SCRIPT, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def playing(X, hypotheses):
    """A learner that returns these lists of predictions, one each round."""
    tables = iter([dict(zip(map(tuple, X), predictions)) for predictions in hypotheses])

    def learner(*_):
        table = next(tables)
        return lambda row: table[tuple(row)]

    return learner


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def about(vector, key):
    return vector["about"].split(f" {key}: ")[1].split(".")[0]


def assert_same_answer(actual, expected, rel=1e-12):
    def close(ours, theirs, floor):  # float() reads "Infinity"
        return [*map(float, ours)] == pytest.approx([*map(float, theirs)], rel=rel, abs=floor)

    assert len(actual["rounds"]) == len(expected["rounds"])
    for ours, theirs in zip(actual["rounds"], expected["rounds"]):
        assert ours.get("stump") == theirs.get("stump")
        assert ours["predictions"] == theirs["predictions"]
        assert close(ours["weights"], theirs["weights"], 1e-320), (ours, theirs)
        assert close([ours["error"]], [theirs["error"]], 0), (ours, theirs)
        assert close([ours["alpha"]], [theirs["alpha"]], 1e-14), (ours, theirs)
    assert actual["predictions"] == expected["predictions"]
    assert close(actual.get("scores", []), expected.get("scores", []), 1e-13)


def leaves(value):
    """Every number in a nest of lists and dicts, in order of their keys."""
    if isinstance(value, dict):
        return leaves([value[key] for key in sorted(value)])
    return (
        [x for each in value for x in leaves(each)] if isinstance(value, list) else [float(value)]
    )


def assert_same_numbers(actual, expected, rel=1e-12):
    """For any variant."""
    for key in "rounds", "predictions", "new_predictions", "scores":
        ours, theirs = (leaves(answer.get(key, [])) for answer in (actual, expected))
        assert ours == pytest.approx(theirs, rel=rel, abs=rel / 10), key


def spheres(n, seed, features=10):
    """Nested spheres: + where ten standard normals have a sum of squares above their median."""
    gauss = random.Random(seed).gauss
    X = [[gauss(0, 1) for _ in range(features)] for _ in range(n)]
    return X, [1 if sum(x * x for x in row[:10]) > 9.34 else -1 for row in X]


def error_rate(model, X, y):
    return sum(p != label for p, label in zip(model.predict(X), y)) / len(y)
