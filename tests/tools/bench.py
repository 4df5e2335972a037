"""Time the reference beside scikit-learn and OpenCV, and print Markdown. Run by `make bench`."""

import json
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import cv2
import numpy as np
import opencv
import sklearn
import student_faults
from sklearn.datasets import load_breast_cancer, load_digits, make_blobs
from sklearn.ensemble import AdaBoostClassifier

import adaboost_ref
from adaboost_ref import check, conform, fit, trace

SCRIPT = [sys.executable, adaboost_ref.__file__]
SEED = int(sys.argv[1]) if len(sys.argv) > 1 else 0
rng = np.random.default_rng(SEED)


def race(*jobs, repeats=3):
    """Each job's least time. They take turns, so that a busy moment hits all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [min(taken) for taken in times]


def spheres(n, features=10):
    X = rng.normal(size=(n, features))
    return X, np.where((X[:, :10] ** 2).sum(axis=1) > 9.34, 1, -1)


def ours(X, y, rounds, learner="error"):
    X, y = X.tolist(), y.tolist()
    return lambda: fit(X, y, rounds, learner=learner)


def theirs(X, y, rounds):
    return lambda: AdaBoostClassifier(n_estimators=rounds).fit(X, y)


def checking(X, y, rounds, learner):
    run = trace(X, y, rounds, learner=learner)
    assert check(run)
    return lambda: check(run)


def process(*command):
    return lambda: subprocess.run(command, check=True, capture_output=True)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def fits():
    digits, digit = load_digits(return_X_y=True)
    two_classes = {
        "breast cancer": (*load_breast_cancer(return_X_y=True), 200),
        "spheres": (*spheres(2000), 400),
        "long spheres": (*spheres(20_000), 100),
        "wide spheres": (*spheres(500, 500), 100),
        "digits, odd or even": (digits, digit % 2, 100),
    }
    many_classes = {
        "digits, 10 classes": (digits, digit, 100),
        **{
            f"blobs, {K} classes": (
                *make_blobs(2000, 10, centers=K, cluster_std=5, random_state=SEED),
                100,
            )
            for K in (3, 26, 100, 300)
        },
    }

    def line(name, task):
        X, _, rounds = task
        jobs = [ours(*task, learner) for learner in ("error", "gini", "entropy")]
        jobs += [theirs(*task), checking(*task, "error"), checking(*task, "gini")]
        jobs += [lambda: opencv.train(*task)] * (name in two_classes)
        error, gini, entropy, peer, check_error, check_gini, *cv = race(*jobs)
        ratios = [peer / error, peer / gini, peer / entropy, *(seconds / error for seconds in cv)]
        cells = [f"{ratio:.2f}×" for ratio in ratios] + [""] * (not cv)
        size = f"{len(X):,} × {len(X[0])} × {rounds}"
        row(
            name,
            size,
            f"{error:.2f} s",
            *cells,
            f"{check_error / error:.1f}, {check_gini / gini:.1f}",
        )
        return ratios

    heading(
        "Table", "Rows × features × rounds", "`fit`", "Against scikit-learn", "with Gini",
        "with entropy", "Against OpenCV", "`check` ÷ `fit`: error, Gini",
    )  # fmt: skip
    ratios = [line(*item) for item in two_classes.items()]
    row("**geometric mean**", "", "", *(f"**{geometric_mean(r):.2f}×**" for r in zip(*ratios)), "")
    for item in many_classes.items():
        line(*item)


def variants():
    """Each against the default with Gini stumps, for as many rounds as the variant plays."""
    heading("Variant", "Table", "Rounds", "`trace` ÷ default", "`check` ÷ default")
    X, y = spheres(2000)
    blobs = make_blobs(2000, 10, centers=3, cluster_std=8, random_state=0)
    for variant, name, table in [
        ("viola-jones", "spheres", (X, y)),
        ("real", "spheres", (X, y)),
        ("gentle", "spheres", (X, y)),
        ("r2", "spheres' squared radius", (X, (X**2).sum(axis=1))),
        ("m1", "blobs, 3 classes", blobs),
        ("real", "blobs, 3 classes", blobs),
    ]:
        options = {"variant": variant, "learner": "error" if variant == "r2" else "gini"}
        X, y = (array.tolist() for array in table)
        labels = [target > 9.34 for target in y] if variant == "r2" else y
        run = trace(X, y, 100, **options)
        rounds = len(run["rounds"])
        default = trace(X, labels, rounds, learner="gini")
        assert check(run) and check(default)
        a, b, c, d = race(
            partial(trace, X, y, rounds, **options),
            partial(trace, X, labels, rounds, learner="gini"),
            partial(check, run),
            partial(check, default),
        )
        row(variant, name, str(rounds), f"{a / b:.1f}", f"{c / d:.1f}")


def interfaces(folder):
    def line(name, *jobs, repeats=3):
        seconds, *peer = race(*jobs, repeats=repeats)
        row(name, f"{seconds:.3f} s", f"{peer[0] / seconds:.3g}×" if peer else "")

    heading("Work", "Time", "Against scikit-learn")
    tiny = [(rng.normal(size=(10, 2)), rng.permutation([1] * 6 + [-1] * 4), 5) for _ in range(1000)]
    batches = [[side(*task) for task in tiny] for side in (ours, theirs)]
    line(
        "1,000 fits of 10 × 2 × 5", *(lambda jobs=jobs: [job() for job in jobs] for jobs in batches)
    )
    one_liner = (
        "from sklearn.ensemble import AdaBoostClassifier as A;"
        "print(A(n_estimators=3).fit([[0], [1], [2]], [1, -1, 1]).estimator_weights_)"
    )
    line(
        "The script on parity",
        process(*SCRIPT),
        process(sys.executable, "-c", one_liner),
        repeats=7,
    )
    task, test = (*spheres(2000), 400), spheres(10_000)[0]
    model, peer, rows = ours(*task)(), theirs(*task)(), test.tolist()
    line(
        "`predict`, 10,000 rows × 400 stumps",
        lambda: model.predict(rows),
        lambda: peer.predict(test),
    )
    curve = ours(*spheres(2000), 1000)()
    line(
        "`staged_predict`, 2,000 rows × 1,000 stumps",
        lambda: deque(curve.staged_predict(rows[:2000]), 0),
    )
    weights = [1e12] + [1] * 1999
    X, y = (array.tolist() for array in spheres(2000))
    line("`fit` 2,000 × 10 × 100 at rate 0.01", lambda: fit(X, y, 100, learning_rate=0.01))
    line(
        "The same, with one row of weight 10¹²",
        lambda: fit(X, y, 100, learning_rate=0.01, sample_weight=weights),
    )
    many = trace([[x] for x in range(1000)], range(1000), 10)
    line("`check`, 1,000 rows of 1,000 classes × 10 rounds", lambda: check(many))
    answers = {}

    def remembered(case):  # so that only conform's own time counts
        key = json.dumps(case)
        return answers.get(key) or answers.setdefault(
            key, trace(case["X"], case["y"], case["n_rounds"], X_new=case["X_new"])
        )

    slip = student_faults.build((student_faults.ODDS, "(1 - error) / (error + 1e-6)"))

    def slipping(case):  # its constant has to be fitted, and then tried as an option
        key = f"slip {json.dumps(case)}"
        return answers.get(key) or answers.setdefault(key, slip(case))

    def unweighted_vote(case):
        run = remembered(case)
        votes = zip(*(r["predictions"] for r in run["rounds"]))
        return run | {"predictions": [1 if sum(v) > 0 else -1 for v in votes] or run["predictions"]}

    line("`conform` on a function", lambda: conform(remembered))
    line("`conform`, diagnosing an epsilon in α", lambda: conform(slipping))
    line("`conform`, diagnosing an unweighted vote", lambda: conform(unweighted_vote))
    naive = f"{Path(__file__).parents[1]}/subjects/naive_numpy.py:AdaBoost"
    line(
        "Script: `conform --model` on a naive NumPy class",
        process(*SCRIPT, "conform", "--model", naive),
    )
    line(
        "Script: `conform` on the port",
        process(*SCRIPT, "conform", "--", "node", Path(__file__).parents[1] / "peers/port.js"),
    )
    for name, n in ("small", 2000), ("large", 100_000):
        np.savetxt(folder / name, np.column_stack(spheres(n)), fmt="%.6g", delimiter=",")
    line(
        "Script: read and sort 100,000 × 10",
        process(*SCRIPT, "fit", folder / "large", "--rounds", "0"),
    )
    line(
        "Script: `fit` 2,000 × 10 × 400",
        process(*SCRIPT, "fit", folder / "small", "--rounds", "400"),
    )
    (folder / "trace").write_text(json.dumps(trace(*task)))
    line("Script: `check` its trace", process(*SCRIPT, "check", folder / "trace"))


def reading(folder):
    def memory(*command):
        measure = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""
        return int(subprocess.check_output([sys.executable, "-c", measure, *command]))

    heading("`fit --rounds 1` on", "File", "Peak memory", "Times the file")
    for name, table, form in [
        ("100,000 × 30 numbers of six decimals", rng.random((100_000, 30)), "%.6f"),
        ("200,000 × 30 single digits", rng.integers(0, 10, (200_000, 30)), "%d"),
        ("1,000,000 × 2 single digits", rng.integers(0, 10, (1_000_000, 2)), "%d"),
    ]:
        table[:, -1] = np.arange(len(table)) % 2
        np.savetxt(path := folder / "table", table, fmt=form, delimiter=",")
        size, peak = path.stat().st_size, memory(*SCRIPT, "fit", path, "--rounds=1", "--no-header")
        row(name, f"{size / 1e6:.0f} MB", f"{peak / 1e6:.0f} MB", f"{peak / size:.0f}")


def growth():
    def peak(job):
        tracemalloc.start()
        job()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    heading("`fit` from lists, on", "Bytes a cell")
    for rows, features in (2000, 10), (20_000, 10), (2000, 100):
        row(
            f"{rows:,} × {features}",
            f"{peak(ours(*spheres(rows, features), 4)) / rows / features:.0f}",
        )
    heading("From 2,000 × 10 × 50, ten times the", "Time", "Peak memory")
    base = ours(*spheres(2000), 50)
    for name, job in [
        ("rows", ours(*spheres(20_000), 50)),
        ("features", ours(*spheres(2000, 100), 50)),
        ("rounds", ours(*spheres(2000), 500)),
    ]:
        before, after = race(base, job)
        row(name, f"{after / before:.1f}×", f"{peak(job) / peak(base):.1f}×")


if __name__ == "__main__":
    versions = platform.python_version(), sklearn.__version__, cv2.__version__
    print("Python {}, scikit-learn {}, OpenCV {}".format(*versions))
    fits()
    variants()
    with tempfile.TemporaryDirectory() as name:
        interfaces(Path(name))
        reading(Path(name))
    growth()
