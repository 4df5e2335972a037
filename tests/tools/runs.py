"""Traces to judge, and ways to change them."""

import json
from copy import deepcopy
from decimal import Decimal

import oracle
from support import ROOT, VECTORS, case_of

from adaboost_ref import check

RECORDED = {path.stem: json.loads(path.read_text()) for path in ROOT.glob("tests/traces/*.json")}
FIVE, LI_HANG = case_of(VECTORS["weighted-error"]), case_of(VECTORS["li-hang"])


def vector(name, **changes):
    return deepcopy(VECTORS[name]) | changes


def edited(name, t, **changes):
    run = vector(name)
    run["rounds"][t - 1] |= changes
    return run


def without(run, *keys):
    rounds = [{k: v for k, v in played.items() if k not in keys} for played in run["rounds"]]
    return {k: v for k, v in run.items() if k not in keys} | {"rounds": rounds}


def bare(run):
    """Only what is required."""
    rounds = without(run, "error", "weights", "stump")["rounds"]
    return without(run, "predictions", "scores") | {"rounds": rounds}


def answered(case, hypotheses):
    return case | oracle.run(case | {"n_rounds": len(hypotheses)}, hypotheses, Decimal).answer


def failure(run, **options):
    report = check(run, **options)
    assert not report.ok
    assert not report
    return report.round, report.field


def passes(run, **options):
    report = check(run, **options)
    assert report.ok is True, str(report)
    return str(report)


TWINS = {"X": [[0], [0]], "y": [1, -1], "n_rounds": 1}
STUMP = VECTORS["parity"]["rounds"][0]["stump"]


def place(report):
    return report.round, report.field, report.row, report.expected, report.actual
