"""Real implementations of the other variants against the checker."""

import json
import subprocess
from functools import partial

import opencv
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.ensemble import AdaBoostRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor
from support import FAMILY, ROOT, about, assert_same_numbers, case_of

from adaboost_ref import check, conform

PORT = ["node", ROOT / "tests/peers/port_family.js"]
SAMME_R = [ROOT / ".venvs/samme_r/bin/python", ROOT / "tests/peers/samme_r.py"]


def regressor(case, learner=None):
    X, rate, loss = case["X"], case.get("learning_rate", 1), case.get("loss", "linear")
    model = AdaBoostRegressor(
        learner,
        n_estimators=case["n_rounds"],
        learning_rate=rate,
        loss=loss,
        random_state=0,
    ).fit(X, case["y"], sample_weight=case.get("sample_weight"))
    rounds = []
    for tree, alpha, error in zip(
        model.estimators_, model.estimator_weights_, model.estimator_errors_
    ):
        rounds.append({"predictions": tree.predict(X).tolist(), "alpha": alpha})
        if alpha:  # it keeps a first round with no edge, with alpha 0 and no error recorded
            rounds[-1]["error"] = error
    return {
        "rounds": rounds,
        "predictions": model.predict(X).tolist(),
        "new_predictions": model.predict(case["X_new"]).tolist(),
    }


@pytest.mark.parametrize("learner", ["auto", "gini"])
def test_opencvs_real_adaboost_conforms(learner):
    report = conform(opencv.answer, variant="real", learner=learner)
    assert report, repr(report)


def test_opencvs_gentle_adaboost_conforms_and_is_recognised():
    def gentle(case):
        return opencv.answer(case | {"variant": "gentle"})

    report = conform(gentle)
    assert (report.ok, report.options) == (False, {"variant": "gentle"})
    assert conform(opencv.answer, variant="gentle")


def test_opencvs_real_adaboost_on_breast_cancer():
    X, y = load_breast_cancer(return_X_y=True)
    case = {"X": X, "y": 2 * y - 1, "n_rounds": 100, "X_new": X[:9] + 1, "variant": "real"}
    case["X"], case["X_new"] = (case[key].astype("float32") for key in ("X", "X_new"))
    report = check(case | opencv.answer(case))
    assert report, str(report)


def test_samme_r_conforms():
    options = dict.fromkeys(["multiclass", "learning_rate", "labels"], True)
    report = conform(SAMME_R, variant="real", learner="gini", **options)
    assert report, repr(report)


@pytest.mark.parametrize("learner", [None, DecisionTreeRegressor(max_depth=1), LinearRegression()])
def test_the_regressor_fails_only_by_outvoting_a_perfect_round(learner):
    options = {"variant": "r2", "sample_weight": True, "learning_rate": True}
    if isinstance(learner, DecisionTreeRegressor):  # it resamples, so its stumps are not the best
        options["learner"] = "any"
    report = conform(partial(regressor, learner=learner), **options)
    failures = [each for each in report.cases if not each]
    assert all(each.field == "alpha" and "outvote" in each.message for each in failures), repr(
        report
    )
    assert report or failures, repr(report)


@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
def test_the_regressor_on_diabetes(loss):
    X, y = load_diabetes(return_X_y=True)
    case = {"X": X, "y": y, "n_rounds": 50, "variant": "r2", "loss": loss, "X_new": X[::-3]}
    run = case | regressor(case)
    assert len(run["rounds"]) > 10
    report = check(run)
    assert report, str(report)


@pytest.mark.parametrize("variant", ["m1", "viola-jones", "real", "r2"])
def test_the_port_conforms(variant):
    classes = dict.fromkeys(["multiclass", "labels"], variant != "r2")
    report = conform(PORT, variant=variant, sample_weight=True, learning_rate=True, **classes)
    assert report, repr(report)


def test_the_port_reproduces_the_vectors():
    vectors = [v for k, v in FAMILY.items() if about(v, "Learner") != "any" and k != "gentle"]
    lines = "".join(json.dumps(case_of(vector)) + "\n" for vector in vectors)
    output = subprocess.run(PORT, input=lines, capture_output=True, encoding="utf-8", check=True)
    for line, vector in zip(output.stdout.splitlines(), vectors, strict=True):
        assert_same_numbers(json.loads(line), vector)
