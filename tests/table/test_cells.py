"""Cells that are not plain numbers, and the advice that they bring."""

import pytest

from adaboost_harness.table.delimited import read_grid
from adaboost_harness.table.sheets import labelled_sheet


@pytest.mark.parametrize("header", ["", "a,b,y\n"])
@pytest.mark.parametrize(("yes", "no"), [("True", "False"), ("TRUE", "FALSE"), ("true", "false")])
def test_truths_are_numbers_as_features_and_text_as_labels(run, header, yes, no):
    text = f"{header}{yes},{no},{yes}\n{no},{yes},{no}\n"
    assert run(text).table == ([[1, 0], [0, 1]], [yes, no])


@pytest.mark.parametrize("cell", ["#DIV/0!", "#VALUE!", "#REF!", "#N/A"])
@pytest.mark.parametrize("row", ["{},5,a", "5,{},a", "5,5,{}"])
def test_a_failed_formula_is_a_missing_value(run, cell, row):
    text = f"u,v,y\n1,2,a\n{row.format(cell)}\n3,4,b\n"
    assert f"missing value '{cell}'; --skip-missing" in run(text).said
    assert run(text, "--skip-missing").table == ([[1, 2], [3, 4]], ["a", "b"])


@pytest.mark.parametrize("cell", ["#WERT!", "<0.1", "inf", "n.a."])
def test_a_stray_word_is_no_reason_to_drop_its_column(run, cell):
    text = f"colour,dose,y\nred,1,a\nred,{cell},b\nblue,3,b\n"
    assert "--drop colour leaves" in run(text).said
    assert run(text, "--drop=colour").said.endswith(f"3, column 'dose': '{cell}' is no number\n")


def test_nor_is_text_in_a_test_file(run):
    assert run("x,y\n1,a\n2,b\n", test="x,y\nlow,a\n").said.endswith("'low' is no number\n")


def test_the_advice_on_unquoted_row_numbers_leaves_them_out(run):
    text = "dose age y\n41 1 2 a\n7 3 4 b\n"
    assert "name it id and pass --drop id" in run(text).said
    assert run(f"id {text}", "--drop=id").table == ([[1, 2], [3, 4]], ["a", "b"])


def test_a_real_label_is_read_like_a_feature():
    grid = read_grid("y;x\n3,10;1\n3,1;2\n?;3\n")
    sheet = labelled_sheet(grid, [1, 0], None, skip_missing=True, is_real=True)
    assert (sheet.X, sheet.y) == ([[1], [2]], [3.1, 3.1])
    with pytest.raises(ValueError, match="line 3, column 'y': 'tall' is no number"):
        labelled_sheet(read_grid("x,y\n1,2\n3,tall\n"), [0, 1], None, False, is_real=True)
