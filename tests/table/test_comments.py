"""A line that starts with # is never trained on by mistake, and never lost in silence."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "x y\n1 a\n# 3 b\n2 b\n",
        "# 3 b c\n1 a\n2 b\n  #\n",
        "x,y\n1,a\n# checked\n2,b\n## 3,b,c\n",
        "# by hand\n# x;y\n1;a\n2;b\n# the end\n",
    ],
)
def test_a_comment_that_cannot_be_a_row_is_skipped_and_counted(run, text):
    result = run(text)
    assert (result.table, "comment line(s)" in result.said) == (([[1], [2]], ["a", "b"]), True)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("x,y\n1,a\n# 3,b\n2,b\n", []),
        ("y,x\na,1\n#b,3\nb,2\n", ["--label=y"]),
        ("y u v\na 1 1\n# 3 3\nb 2 2\n", ["--label=y"]),
        ("id,x,y\n7,1,a\n#8,3,b\n9,2,b\n", ["--drop=id"]),
    ],
)
def test_one_that_could_be_a_row_is_refused(run, text, flags):
    assert "line 3 starts with #, but has the shape of a row" in run(text, *flags).said


def test_a_broken_row_is_no_comment(run):
    assert "line 3 has 1 cell(s)" in run("y,x\n#f00,1\n#00f\n#0f0,2\n", "--label=y").said


@pytest.mark.parametrize(
    ("text", "label", "y"),
    [
        ('y,x\n"#a",1\nb,2\n', "y", ["#a", "b"]),
        ("y,x\n#f00,1\n#0f0,2\n", "y", ["#f00", "#0f0"]),
        ("x y\n1 #\n2 #b\n", "y", ["#", "#b"]),
        ("#,x\na,1\nb,2\n", "#", ["a", "b"]),
    ],
)
def test_a_cell_may_start_with_the_mark(run, text, label, y):
    assert run(text, "--label", label).table == ([[1], [2]], y)
