"""NumPy, pandas and Polars objects go in, and plain values come out."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_iris

from adaboost_ref import check, fit, trace


def test_numpy_goes_in_and_plain_values_come_out():
    X, y = load_iris(return_X_y=True)
    names = np.array(["a", "b", "c"])[y]
    run = trace(X, names, np.int64(5), sample_weight=np.ones(150), learning_rate=np.float32(1))
    assert json.dumps(run) == json.dumps(trace(X.tolist(), names.tolist(), 5))
    model = fit(X.astype(np.float32), y, 5)
    assert {type(label) for label in model.predict(X)} == {int}
    assert {type(margin) for margin in model.margins(X, y)} == {float}
    for played in run["rounds"]:
        played |= {key: np.array(played[key]) for key in ("predictions", "weights")}
    assert check(run | {"X": X, "y": names})


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_and_series(library):
    columns = {"a": [0.5, 1.5, 2.5, 3.5], "n": [3, 1, 2, 1], "flag": [True, False, True, True]}
    rows, labels, weights = list(zip(*columns.values())), ["x", "y", "x", "z"], [1, 2, 3, 4]
    frame, series = library.DataFrame(columns), library.Series(labels)
    model = fit(frame, series, 5, sample_weight=library.Series(weights))
    assert model == fit(rows, labels, 5, sample_weight=weights)
    assert model.predict(frame) == model.predict(rows)
    assert json.dumps(trace(frame, series, X_new=frame)) == json.dumps(
        trace(rows, labels, X_new=rows)
    )
    assert fit(frame, library.DataFrame({"y": [1, 0, 1, 1]}), 5) == fit(rows, [1, 0, 1, 1], 5)
    for bad in [1.0, None, 2.0, 3.0], ["1", "2", "3", "4"], [2**53, 2**53 + 1, 0, 0]:
        with pytest.raises((TypeError, ValueError), match=r"X row [01], column 0"):
            fit(library.DataFrame({"a": bad}), series)


def test_a_shuffled_index_and_categories_change_nothing():
    frame = pd.DataFrame({"x": [0, 1, 2], "y": pd.Categorical(["b", "a", "b"])}, index=[7, 0, 3])
    assert fit(frame[["x"]], frame["y"], 3) == fit([[0], [1], [2]], ["b", "a", "b"], 3)


@pytest.mark.filterwarnings("ignore")
def test_a_masked_value_is_refused():
    with pytest.raises(ValueError, match="X row 1, column 0"):
        fit(np.ma.masked_array([[0.0], [1.0]], [[False], [True]]), [0, 1])
