"""conform(model=...) on scikit-learn, and on code that needs lists or arrays."""

import numpy as np
import pytest
import student
from naive_numpy import AdaBoost
from sklearn.ensemble import AdaBoostClassifier
from support import ROOT, script

from adaboost_ref import conform


def test_scikit_learn_passes_through_a_function():
    report = conform(model=lambda n: AdaBoostClassifier(n_estimators=n), multiclass=True)
    assert (report.ok, "by gini" in report) == (True, True), repr(report)
    with pytest.raises(ValueError, match="the rounds seem to be n_estimators"):
        conform(model=AdaBoostClassifier)


def test_numpy_code_passes_in_its_own_process():
    result = script("conform", "--model", f"{ROOT}/tests/subjects/naive_numpy.py:AdaBoost")
    assert result.returncode == 0, result.stdout + result.stderr


class MisreadsLists(AdaBoost):
    def fit(self, X, y):
        super().fit(np.array(X), np.where(y == 1, 1, -1) * np.ones(len(y)))  # a list is never == 1

    def predict(self, X):
        return super().predict(np.array(X)).reshape(-1, 1)


class NeedsLists(student.AdaBoost):
    def fit(self, X, y):
        assert X and y.count(y[0])
        super().fit(X, y)


@pytest.mark.parametrize("model", [MisreadsLists, NeedsLists])
def test_each_gets_the_form_that_it_needs(model):
    assert conform(model=model)
