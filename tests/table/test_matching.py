"""--test and --predict find the training file's columns under one rule."""

import pytest
from support import in_process

# Only `a` tells the classes apart, and a file read with `b` in its place gets every row wrong.
TRAIN = "id,a,b,kind\n11,0,5,no\n25,9,5,yes\n"


@pytest.fixture
def outcome(tmp_path):
    def outcome(flag, other, train=TRAIN):
        (tmp_path / "train").write_text(train)
        (tmp_path / "other").write_text(other)
        result = in_process("fit", tmp_path / "train", "--drop=1", flag, tmp_path / "other")
        if result.returncode:
            return result.stderr.splitlines()[-1]
        lines = result.stdout.splitlines()
        return lines == ["no", "yes"] if flag == "--predict" else lines[-2].split()[5] == "0.0000"

    return outcome


@pytest.mark.parametrize("flag", ["--test", "--predict"])
class TestByName:
    @pytest.mark.parametrize(
        "other",
        [
            "b,a,kind\n9,0,no\n0,9,yes\n",
            "KIND;note;B;A\nno;x;9;0\nyes;y;0;9\n",
            "A,b,a,kind\n9,9,0,no\n0,0,9,yes\n",
            ",b,a,kind,id\n0,9,0,no,1\n1,0,9,yes,2\n",
        ],
    )
    def test_in_any_order_and_case(self, outcome, flag, other):
        assert outcome(flag, other) is True

    def test_a_missing_or_repeated_name_is_refused(self, outcome, flag):
        assert "has no column 'b'" in outcome(flag, "a,c,kind\n0,9,no\n")
        assert "'a' names several columns" in outcome(flag, "a,a,b,kind\n0,9,9,no\n")

    def test_the_same_header_may_repeat_a_name(self, outcome, flag):
        train = TRAIN.replace("b", "a")
        assert outcome(flag, train, train) is True


def test_without_names_a_test_file_has_the_dropped_columns_too(outcome):
    assert outcome("--test", "1,0,9,no\n2,9,0,yes\n") is True


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("a,b,sort\n0,9,no\n", "other: its header has no column 'kind'"),
        ("1,0,9\n2,9,0\n", "it has 3, and needs 4: the training file's feature(s) and its label"),
        ("a,b,kind\n0,9,No\n", "other: the labels 'no' and 'No' differ only in case"),
    ],
)
def test_a_test_file_needs_the_labels_too(outcome, other, message):
    assert message in outcome("--test", other)
