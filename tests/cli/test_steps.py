"""`fit --steps` against a textbook, and `fit --variant` against the vectors."""

import json
import re

import pytest
from pytest import approx
from support import FAMILY, about, assert_same_numbers, in_process


def table(path, X, y=None):
    rows = X if y is None else [[*row, label] for row, label in zip(X, y)]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def test_li_hangs_example_8_1(tmp_path):
    """The book's figures. It rounds as it goes, so its later ones are off in the fourth place."""
    y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    path = table(tmp_path / "t", [[x] for x in range(10)], y)
    rounds = in_process("fit", path, "--steps", "--rounds", 3).stdout.split("\nround ")[1:]
    book = [
        (
            "1 if column 1 <= 2.5",
            0.3,
            0.4236,
            [6, 7, 8],
            [0.07143] * 6 + [0.16667] * 3 + [0.07143],
            0.3,
        ),
        (
            "1 if column 1 <= 8.5",
            0.2143,
            0.6496,
            [3, 4, 5],
            [0.0455] * 3 + [0.1667] * 3 + [0.1060] * 3 + [0.0455],
            0.3,
        ),
        (
            "-1 if column 1 <= 5.5",
            0.1820,
            0.7514,
            [0, 1, 2, 9],
            [0.125] * 3 + [0.102] * 3 + [0.065] * 3 + [0.125],
            0,
        ),
    ]
    scores = [0.0] * 10
    for text, (stump, error, alpha, missed, weights, train) in zip(rounds, book, strict=True):
        assert text[3:].startswith(stump)
        shown = re.search(r"error (\S+)  alpha (\S+)  Z (\S+)", text).groups()
        Z = 2 * (error * (1 - error)) ** 0.5
        assert [*map(float, shown)] == approx([error, alpha, Z], abs=7e-4)
        rows = re.findall(r"^ +\d+ +-?1 +(yes|no) +(\d\.\d{4}) +(-?\d\.\d{4})$", text, re.M)
        assert [i for i, row in enumerate(rows) if row[0] == "yes"] == missed
        assert [float(row[1]) for row in rows] == approx(weights, abs=4e-4)
        scores = [f + alpha * (-c if i in missed else c) for i, (f, c) in enumerate(zip(scores, y))]
        assert [float(row[2]) for row in rows] == approx(scores, abs=8e-4)
        assert f"training error {train:.4f}" in text
    assert ["ties for the best" in text for text in rounds] == [True, False, False]
    assert "may take: 1 if column 1 <= 8.5 else -1" in rounds[0]


@pytest.mark.parametrize(
    "name", ["m1", "viola-jones", "real", "real-three-classes", "gentle", "r2-square"]
)
def test_the_script_trains_tests_and_predicts_with_each_variant(name, tmp_path):
    vector = FAMILY[name]
    X, y, X_new = vector["X"], vector["y"], vector.get("X_new", vector["X"])
    flags = [table(tmp_path / "t", X, y), "--no-header", "--rounds", vector["n_rounds"]]
    flags += ["--variant", vector["variant"], "--learner", about(vector, "Learner")]
    flags += ["--loss", vector["loss"]] if "loss" in vector else []
    new = ["--predict", table(tmp_path / "new", X_new)]
    run = json.loads(in_process("fit", *flags, *new * ("X_new" in vector), "--json").stdout)
    assert_same_numbers(run, vector)
    labels = in_process("fit", *flags, *new).stdout.split()
    assert [*map(float, labels)] == approx(vector.get("new_predictions", vector["predictions"]))
    gaps = [abs(p - c) if "r2" in name else p != c for p, c in zip(vector["predictions"], y)]
    *_, last, _ = in_process("fit", *flags, "--test", flags[0]).stdout.splitlines()
    train, bound, test = last.split()[3:6]
    assert train == test == f"{sum(gaps) / len(y):.4f}"
    assert bound == "-" or float(bound) >= float(train)
    assert in_process("fit", *flags, "--steps").stdout.count("new weight") == len(vector["rounds"])
