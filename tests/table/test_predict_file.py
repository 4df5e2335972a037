"""fit --predict: a label for each row of a file that has none."""

import json

import pytest
from support import in_process, script

# Parity on `a`: the vote is yes up to 0.5, no up to 1.5, and yes above.
TRAIN = "id,kind,a,b\n11,yes,0,7\n25,no,1,7\n39,yes,2,7\n"


@pytest.fixture
def predict(tmp_path):
    def predict(new, *flags, train=TRAIN, layout=("--label=2", "--drop=1")):
        (tmp_path / "train").write_text(train)
        (tmp_path / "new").write_text(new)
        files = tmp_path / "train", "--predict", tmp_path / "new"
        return in_process("fit", *files, "--rounds=3", *layout, *flags)

    return predict


@pytest.mark.parametrize(
    "new",
    [
        "id,a,b\n1,0.25,0\n2,1.25,0\n3,9,0\n",
        "a,b\n0.25,0\n1.25,0\n9,0\n",
        "B;note;A\n0;x;0,25\n\n0;y;1,25\n0;;9\n",
        ",a,b,kind\n0,0.25,0,\n1,1.25,0,\n2,9,0,\n",
        "51,0.25,0\n52,1.25,0\n53,9,0\n",
        "0.25 0\n1.25 0\n9 0\n",
    ],
    ids=["all but the label", "features", "by name", "an empty label", "no header", "bare"],
)
def test_only_the_labels_go_to_standard_output(predict, new):
    result = predict(new)
    assert result.stdout == "yes\nno\nyes\n", result.stderr
    assert "stop: rounds" in result.stderr


def test_with_json_they_are_in_a_trace_that_the_script_checks(predict):
    output = predict("a,b\n1.25,0\n", "--json").stdout
    run = json.loads(output)
    assert (run["X_new"], run["new_predictions"]) == ([[1.25, 0]], ["no"])
    assert "Not checked" not in script("check", "-", input=output).stdout


def test_one_feature(predict):
    assert predict("1\n2\n", train="1,1,0\n2,-1,1\n3,1,2\n").stdout == "-1\n1\n"


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("a,c\n1,2\n", "its header has no column 'b'"),
        ("5\n6\n", "it has 1, and needs 2: the training file's feature(s) and no label"),
        ("a,b\n1,2\n?,2\n", "line 3, column 'a': missing value '?'; every row to predict"),
        ("a,b\n1,2\n,\n2,2\n", "line 3 has only empty cells"),
        (",\n1,2\n2,2\n", "line 1 has only empty cells"),
        ("7,,2\n", "line 1, column 2: missing value"),
        ("a,b\n1,2\n2,x\n", "line 3, column 'b': 'x' is no number"),
    ],
)
def test_a_row_is_never_skipped_or_misread(predict, new, message):
    result = predict(new, "--skip-missing")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("train", "flags", "new", "said"),
    [
        ("h,2020,y\n1,9,n\n2,8,n\n8,9,y\n", ["--header"], "2020,h\n9,1\n1,9\n", "n\ny\n"),
        ("0,1,y\n1,5,a\n3,4,b\n", ["--header"], "1,5\n2,6\n", "its header has no column '0'"),
        ("dose;y\n1,0;a\n3,5;b\n", [], "dose\n1,5\n4,7\n", "a\nb\n"),
        ("id;dose;y\n8;1,0;a\n9;3,5;b\n", ["--drop=id"], "dose\n1,5\n4,7\n", "a\nb\n"),
        ("dose,y\n1,a\n3,b\n", [], '"dose"\n"41" 1\n"7" 5\n', "a\nb\n"),
        ("1,0,a\n0,1,b\n", [], "True,False\nFalse,True\n", "a\nb\n"),
        ("dose,y\n1,a\n3,b\n", [], "dose\n1\n5\n\n", "a\nb\n"),
        ("dose,y\n1,a\n3,b\n", [], "dose\n1\n\n5\n", "line 3 has only empty cells"),
        ("dose,y\n1,a\n3,b\n", [], "dose\r\n \r\n1\r\n", "line 2 has only empty cells"),
        ("dose;y\n1;a\n3;b\n", [], "\n1\n5\n", "line 1 has only empty cells"),
        ("dose,y\n1,a\n3,b\n", [], 'dose\n1\n""\n5\n', "line 3 has only empty cells"),
        ('pay,y\n"1,200",a\n"30,000",b\n', [], "pay\n950\n", "'950' is unclear beside the"),
        ("pay;y\n950;a\n990;b\n", [], "pay\n1.200\n", "'1.200' is unclear beside the"),
    ],
)
def test_the_file_is_read_in_the_light_of_the_training_file(predict, train, flags, new, said):
    result = predict(new, *flags, train=train, layout=())
    assert result.stdout == said or (result.returncode == 2 and said in result.stderr)
