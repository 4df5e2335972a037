"""NumPy, pandas and Polars objects go in, and plain values come out."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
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
    assert model == fit(rows, labels, 5, sample_weight=weights)._replace(names=[*columns])
    assert model.predict(frame) == model.predict(rows)
    assert json.dumps(trace(frame, series, X_new=frame)) == json.dumps(
        trace(rows, labels, X_new=rows)
    )
    assert fit(rows, library.DataFrame({"y": [1, 0, 1, 1]}), 5) == fit(rows, [1, 0, 1, 1], 5)
    for bad in [1.0, None, 2.0, 3.0], ["1", "2", "3", "4"], [2**53, 2**53 + 1, 0, 0]:
        with pytest.raises((TypeError, ValueError), match=r"X row [01], column 'a'"):
            fit(library.DataFrame({"a": bad}), series)


def test_a_shuffled_index_and_categories_change_nothing():
    frame = pd.DataFrame({"x": [0, 1, 2], "y": pd.Categorical(["b", "a", "b"])}, index=[7, 0, 3])
    plain = fit([[0], [1], [2]], ["b", "a", "b"], 3)
    assert fit(frame[["x"]], frame["y"], 3) == plain._replace(names=["x"])


# Only the first column tells the labels, and the second would tell the opposite.
COLUMNS, LABELS = {"dose": [0, 1, 2, 3], "age": [3, 3, 0, 1]}, [0, 0, 1, 1]
ROWS = np.array([*COLUMNS.values()]).T


@pytest.mark.parametrize("trained_on", [pd, pl])
@pytest.mark.parametrize("library", [pd, pl])
def test_columns_count_by_name(trained_on, library):
    model = fit(trained_on.DataFrame(COLUMNS), LABELS)
    new = library.DataFrame({"age": [3, 0], "note": ["a", None], "DOSE": [0, 3]})
    assert model.predict(new) == next(model.staged_predict(new)) == [0, 1]
    assert model.scores(new) == [-np.inf, np.inf]
    assert model.margins(new, [0, 1]) == [np.inf, np.inf]
    assert model.predict_proba(new) == [[1, 0], [0, 1]]
    assert model.first(0).names == ["dose", "age"]
    with pytest.raises(ValueError, match="X has no column 'dose'"):
        model.predict(library.DataFrame({"age": [3], "weight": [0]}))
    with pytest.raises(TypeError, match="X row 0, column 'dose' must be a number"):
        model.predict(library.DataFrame({"age": [3], "dose": ["high"]}))


@pytest.mark.parametrize("trained_on", [pd, pl])
@pytest.mark.parametrize("library", [pd, pl])
def test_a_traces_new_rows_count_by_name(trained_on, library):
    frame, reordered = trained_on.DataFrame(COLUMNS), library.DataFrame(COLUMNS)[["age", "dose"]]
    run = trace(frame, LABELS, X_new=reordered)
    assert (run["X_new"], run["new_predictions"]) == (ROWS.tolist(), LABELS)
    with pytest.raises(ValueError, match="X_new has no column 'dose'"):
        trace(frame, LABELS, X_new=reordered[["age"]])


@pytest.mark.parametrize("nameless", [np.array, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("library", [pd, pl])
def test_columns_count_by_place_if_one_side_has_no_names(nameless, library):
    assert fit(library.DataFrame(COLUMNS), LABELS).predict(nameless(ROWS)) == LABELS
    assert fit(nameless(ROWS), LABELS).predict(library.DataFrame(COLUMNS)) == LABELS
    with pytest.raises(ValueError, match="has length 4, not 2"):
        fit(nameless(ROWS), LABELS).predict(nameless(np.ones((1, 4))))


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(ROWS), pl.DataFrame(ROWS), pd.DataFrame(ROWS, columns=[2019, 2020])]
)
def test_numbered_columns_are_followed_when_they_move(frame):
    assert fit(frame, LABELS).predict(frame[list(frame.columns)[::-1]]) == LABELS


def test_repeated_names_must_stay_in_place():
    frame = pd.DataFrame(ROWS[:, [0, 1, 1]], columns=["x", "x", "z"])
    assert fit(frame, LABELS).predict(frame) == LABELS
    with pytest.raises(ValueError, match="'x' names several columns"):
        fit(frame, LABELS).predict(frame.iloc[:, ::-1])


@pytest.mark.parametrize("library", [pd, pl])
def test_large_integers_beside_floats_are_not_merged(library):
    with pytest.raises(ValueError, match="X row 1, column 'id': a float cannot tell"):
        fit(library.DataFrame({"x": [0.5, 0.5], "id": [2**60, 2**60 + 1]}), [0, 1])


@pytest.mark.filterwarnings("ignore")
def test_a_masked_value_is_refused():
    column = np.ma.masked_array([[1.0], [2.0], [1.0]], [[False], [False], [True]])
    X, y = [[0], [1], [2]], [1, 2, 1]
    with pytest.raises(TypeError, match="X row 2, column 0"):
        fit(column, y)
    for labels in column, column[:, 0], list(column[:, 0]), column[:, 0].astype(str):
        with pytest.raises(ValueError, match="y row 2"):
            fit(X, labels)
    with pytest.raises(ValueError, match="sample_weight, row 2"):
        fit(X, y, sample_weight=column[:, 0])


def test_dates_stay_dates_and_complex_numbers_are_refused():
    days = np.array(["2020-01-01", "2020-01-02"], "datetime64[ns]")
    assert fit([[0], [1]], days).predict([[0], [1]]) == list(days)
    with pytest.raises(TypeError, match="X row 0, column 0 must be a number"):
        fit(np.array([[1j], [2j]]), [0, 1])


@pytest.mark.filterwarnings("ignore")
def test_a_matrix_is_an_array():
    assert fit(np.matrix(ROWS), np.matrix(LABELS).T).predict(np.matrix(ROWS)) == LABELS


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array, sparse.dok_matrix])
def test_a_sparse_matrix_is_refused_with_the_remedy(kind):
    with pytest.raises(TypeError, match=r"X is a sparse matrix: convert it with \.toarray\(\)"):
        fit(kind(ROWS), LABELS)
