"""The labels that --predict prints: as typed for a file or a pipe, and harmless for a terminal."""

import os
import subprocess

import pytest
from support import SCRIPT


@pytest.fixture
def predict(tmp_path):
    def predict(first, second, **options):
        (tmp_path / "train").write_text(f"x;y\n0;{first}\n1;{second}\n", "utf-8")
        command = [*SCRIPT, "fit", tmp_path / "train", "--predict", "-"]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(command, input=b"0\n1\n", **options)

    return predict


@pytest.mark.parametrize(
    "labels",
    [
        ("high\xa0risk", "کم\u200cخطر"),
        ("+1", "-1.000000"),
        ("3.10", "1e3"),
        ("0,5", "007"),
        ("e\u0301", "a\tb\x1b"),
    ],
)
def test_a_pipe_gets_them_as_typed_in_any_locale(predict, labels):
    result = predict(*labels, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.stdout.decode().splitlines() == list(labels)


def test_a_terminal_gets_no_control_characters(predict):
    screen, terminal = pytest.importorskip("pty").openpty()
    predict("a\x1b[2J", "b\x9b", stdout=terminal)
    os.close(terminal)
    with open(screen, "rb") as file:
        assert [file.readline().strip() for _ in range(2)] == [rb"a\x1b[2J", rb"b\x9b"]


def test_a_line_break_would_put_them_out_of_step(predict):
    result = predict('"a\nb"', "c")
    assert (result.stdout, b"a label has a line break" in result.stderr) == (b"", True)
