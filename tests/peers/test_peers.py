"""Real implementations against the checker, and the reference against them. Run by `make peers`."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import opencv
import pytest
import scikit_learn
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from support import (
    VECTORS,
    about,
    assert_same_answer,
    call,
    case_of,
    code_blocks,
    conform_cases,
    script,
)

from adaboost_ref import check, conform, fit, trace

HERE = Path(__file__).parent
PORT = ["node", HERE / "port.js"]


def dataset(load, rounds):
    X, y = load(return_X_y=True)
    return {"X": X.tolist(), "y": y.tolist(), "n_rounds": rounds}


def departs(reason):
    return pytest.mark.xfail(reason=f"scikit-learn {reason}", raises=AssertionError, strict=True)


@pytest.mark.parametrize(
    ("arguments", "conventions"),
    [
        (
            ["--", sys.executable, HERE / "scikit_learn.py"],
            "twice the textbook's; best stumps by gini",
        ),
        (["--", sys.executable, HERE / "opencv.py"], "twice the textbook's; best stumps by gini"),
        (
            [
                "--multiclass",
                "--sample-weight",
                "--learning-rate",
                "--labels",
                "--float64",
                "--",
                *PORT,
            ],
            "the textbook's; best stumps by error",
        ),
    ],
    ids=["scikit-learn", "opencv", "port"],
)
def test_peers_conform(arguments, conventions):
    result = script("conform", *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"alpha is {conventions}" in result.stdout
    assert "Not checked" not in result.stdout


def test_the_readmes_adapter_conforms():
    (adapter,) = [block for block in code_blocks("README.md", "python") if "sklearn" in block]
    report = conform([sys.executable, "-c", adapter])
    assert report, str(report)
    assert (all(report.parts.values()), "Not checked" in report) == (True, False)


def test_an_adapter_that_knows_no_new_rows_still_conforms():
    report = conform([sys.executable, HERE / "adapter_1_0.py"])
    assert report, str(report)
    assert "predictions on new rows (not given)" in str(report)


@pytest.mark.parametrize(
    "option",
    [
        "multiclass",
        "learning_rate",
        "labels",
        pytest.param("sample_weight", marks=departs("floors starting weights at 2^-52")),
        pytest.param("float64", marks=departs("casts features to float32")),
    ],
)
def test_scikit_learn_with_each_option(option):
    report = conform(scikit_learn.answer, **{option: True})
    assert report, str(report)


OTHER_LEARNERS = {
    "logistic regression": LogisticRegression(),
    "naive Bayes": GaussianNB(),
    "leaves of 5": DecisionTreeClassifier(max_depth=1, min_samples_leaf=5),
    "leaves of 20": DecisionTreeClassifier(max_depth=2, min_samples_leaf=20),
    "depth 2": DecisionTreeClassifier(max_depth=2),
    "full trees": DecisionTreeClassifier(),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", OTHER_LEARNERS)
def test_scikit_learn_with_another_learner_fails_only_by_outvoting_a_perfect_one(name):
    report = conform(partial(scikit_learn.answer, learner=OTHER_LEARNERS[name]), learner="any")
    failures = [each for each in report.cases if not each]
    assert all(each.field == "alpha" and "outvote" in each.message for each in failures)
    assert report or failures, str(report)


@departs("gives a perfect hypothesis a vote of 1, so that earlier ones can outvote it")
def test_scikit_learn_with_a_late_perfect_tree():
    case = {"X": [[x] for x in range(6)], "y": [1, -1, -1, -1, 1, -1], "n_rounds": 4}
    assert check(case | scikit_learn.answer(case, OTHER_LEARNERS["depth 2"]), learner="any")


@departs("merges feature values that are within 1e-7")
def test_scikit_learn_with_close_values():
    case = {"X": [[0.0], [2.0**-24]], "y": [-1, 1], "n_rounds": 1}
    assert check(case | scikit_learn.answer(case))


def test_opencv_with_a_tiny_error_passes_once_its_clip_is_allowed():
    X, y = [[0]] * 60_000 + [[1]] * 60_000 + [[2]], [-1] * 60_000 + [1] * 60_000 + [-1]
    case = {"X": X, "y": y, "n_rounds": 1, "X_new": [[0]]}
    assert check(case | opencv.answer(case)).options == {"allow": {"clip": 1e-5}}


def test_opencv_trims_weights_by_default():
    assert cv2.ml.Boost_create().getWeightTrimRate() == 0.95


def test_scikit_learns_probabilities_are_a_flatter_softmax():
    X, y = load_iris(return_X_y=True)
    theirs = np.array(scikit_learn.answer({"X": X, "y": y, "n_rounds": 20})["probabilities"])
    model = fit(X, y, 20, learner="gini")
    odds = np.exp(3 / 2**2 * np.array(model.votes(X)) / sum(model.alphas))
    assert theirs == pytest.approx(odds / odds.sum(axis=1, keepdims=True))


@departs("counts a class seen only at weight 0 in K")
def test_scikit_learn_with_a_weightless_class():
    case = case_of(VECTORS["zero-weight-class"])
    assert check(case | scikit_learn.answer(case))


def test_scikit_learn_departs_on_those_two_weighted_cases_alone():
    cases = conform_cases(multiclass=True, sample_weight=True, learning_rate=True)
    reports = [(case, check(case | scikit_learn.answer(case))) for case in cases]
    assert [(case["sample_weight"], r.round, r.field) for case, r in reports if not r] == [
        ([1, 1, 1e-20], 1, "error"),
        ([1, 1, 1, 1, 1, 0], 1, "alpha"),
    ]


@pytest.mark.parametrize(
    ("load", "rounds"),
    [(load_breast_cancer, 300), (load_iris, 100), (load_wine, 100), (load_digits, 100)],
)
def test_scikit_learn_on_its_own_tables(load, rounds):
    case = dataset(load, rounds)
    run = case | scikit_learn.answer(case)
    assert len(run["rounds"]) == rounds
    report = check(run, learner="gini")
    assert report, str(report)


def test_opencv_on_breast_cancer():
    case = dataset(load_breast_cancer, 200)
    case |= {"y": [2 * label - 1 for label in case["y"]], "X_new": case["X"][:9]}
    report = check(case | opencv.answer(case), learner="gini")
    assert report, str(report)


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_our_alphas_are_half_of_scikit_learns_until_a_tie(load):
    case = dataset(load, 100)
    pairs = zip(call(trace, case, learner="gini")["rounds"], scikit_learn.answer(case)["rounds"])
    agreed = 0
    for ours, theirs in pairs:
        # Even the round of a tie has the same α; only then do the weights part.
        assert ours["alpha"] == pytest.approx(theirs["alpha"] / 2, rel=1e-9)
        if ours["predictions"] != theirs["predictions"]:
            break
        agreed += 1
    print(f"{load.__name__}: the same hypotheses for {agreed} rounds")
    assert agreed >= 10


def test_the_port_reproduces_the_vectors():
    vectors = [vector for vector in VECTORS.values() if about(vector, "Learner") == "error"]
    lines = "".join(json.dumps(case_of(vector)) + "\n" for vector in vectors)
    output = subprocess.run(PORT, input=lines, capture_output=True, encoding="utf-8", check=True)
    for line, vector in zip(output.stdout.splitlines(), vectors, strict=True):
        assert_same_answer(json.loads(line), vector)
