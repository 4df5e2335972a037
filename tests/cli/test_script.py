"""The script as a process: its output, exit status and limits."""

import json
import math
import os
import resource
import signal
import subprocess
import sys

import pytest
from support import ROOT, SCRIPT, VECTORS, assert_same_answer, script, spheres, started

from adaboost_ref import trace


@pytest.fixture
def parity(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parity.csv").write_text("x,sign\n0,1\n1,-1\n2,1\n")
    return "parity.csv"


def refusal(result):
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    return result.stderr


def test_fit_shows_what_it_read_each_round_and_the_stop(parity):
    result = script(
        "fit", parity, "--rounds", 3, "--test", "-", input="x,sign\n0,1\n5,-1\n9,3\n1,-1\n"
    )
    bounds = [f"{math.sqrt(z):.4f}" for z in (8 / 9, 8 / 9 * 3 / 4, 8 / 9 * 3 / 4 * 5 / 9)]
    assert (
        result.stdout
        == f"""\
parity.csv: 3 rows, 1 feature(s), a header
  label: sign
  classes: -1 (1), 1 (2)
-: 4 rows, 1 feature(s), a header
  label: sign
  classes: -1 (2), 1 (1), 3 (1)
  class 3 is not in the training file, so always missed
round      error    alpha   train   bound    test  stump
    1     0.3333   0.3466  0.3333  {bounds[0]}  0.2500  1 if x <= 0.5 else -1
    2     0.2500   0.5493  0.3333  {bounds[1]}  0.7500  -1 if x <= 1.5 else 1
    3     0.1667   0.8047  0.0000  {bounds[2]}  0.5000  always 1
stop: rounds, after 3 round(s): all that were asked for
"""
    )


@pytest.mark.parametrize(
    ("table", "flags", "stop"),
    [
        ("0,a\n1,b\n", [], "perfect, after 1"),
        ("0,a\n0,b\n", [], "no-edge, after 0"),
        ("0,0\n1,0\n2,1\n3,0\n4,1\n", ["--learning-rate", 3], "underflow, after 7"),
    ],
)
def test_fit_says_why_it_stopped(table, flags, stop):
    assert (
        script("fit", "-", *flags, input=table).stdout.splitlines()[-1].startswith(f"stop: {stop}")
    )


def test_fit_json_is_a_trace_that_check_reads(parity):
    result = script("fit", parity, "--rounds", 3, "--json")
    assert_same_answer(json.loads(result.stdout), VECTORS["parity"])
    assert "3 rows" in result.stderr
    verdict = script("check", "-", input=result.stdout)
    assert (verdict.returncode, verdict.stdout[:4]) == (0, "PASS")


def test_fit_passes_its_flags_on():
    X, y = spheres(50, seed=1)
    table = "".join(",".join(map(repr, [*row, label])) + "\n" for row, label in zip(X, y))
    result = script("fit", "-", "--json", "--learner", "gini", "--learning-rate", 0.5, input=table)
    assert json.loads(result.stdout) == trace(X, y, learner="gini", learning_rate=0.5)


def test_check_exit_status_and_flags():
    wrong = ROOT / "tests/traces/wrong-stale-sum-parity.json"
    result = script("check", wrong)
    assert (result.returncode, result.stdout[:13]) == (1, "FAIL: round 2")
    assert script("check", wrong, "--tolerance", 0.5).returncode == 0
    assert (
        script("check", ROOT / "golden/criterion-gini.json", "--learner", "error").returncode == 1
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train"], "invalid choice: 'train'"),
        (["fit"], "required: DATA.csv"),
        (["fit", "nowhere.csv"], "nowhere.csv: No such file"),
        (["fit", "."], "Is a directory"),
        (["fit", "parity.csv", "--rounds", "many"], "--rounds: invalid int value: 'many'"),
        (["fit", "parity.csv", "--rounds", "-1"], "rounds must not be negative"),
        (["fit", "parity.csv", "--learning-rate", "nan"], "learning_rate must be finite"),
        (["fit", "parity.csv", "--\x1b[2J"], r"--\x1b[2J"),
        (["check", "parity.csv"], "parity.csv: not JSON: Expecting value: line 1 column 1"),
        (["check", "parity.csv", "--tolerance", "2"], "adaboost-ref: tolerance must be"),
        (["conform"], "needs either a COMMAND"),
        (["conform", "--learning-rate", "0.5", "--", "true"], "did you mean --allow rate=0.5?"),
        (["check", "parity.csv", "--allow", "rate"], "adaboost-ref: allow rate must be"),
    ],
)
def test_a_bad_flag_or_file_gets_one_line(parity, arguments, message):
    assert message in refusal(script(*arguments))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "standard input: not JSON"),
        ("[" * 10**6, "standard input: nested too deeply"),
        ('{"X": [[0]], "Y": [1]}', "standard input: the trace has the unknown key 'Y'"),
    ],
    ids=["empty", "deep", "misspelt"],
)
def test_check_refuses_what_is_no_trace(text, message):
    assert message in refusal(script("check", "-", input=text))


def test_the_allow_flag_and_the_version(tmp_path):
    run = trace(*spheres(30, seed=1), 5, learning_rate=0.5)
    del run["learning_rate"]
    flags = (
        script("check", "-", input=json.dumps(run)).stdout.split("If that is meant: ")[1].split()
    )
    assert flags == ["--allow", "rate=0.5"]
    assert script("check", "-", *flags, input=json.dumps(run)).returncode == 0
    version = script("--version").stdout.removeprefix("adaboost-ref ").strip()
    assert f'\nversion = "{version}"\n' in (ROOT / "pyproject.toml").read_text("utf-8")


def test_the_variant_flag():
    m1 = ROOT / "tests/traces/right-m1-weka.json"
    assert script("check", m1).returncode == 0
    assert script("check", m1, "--variant", "samme").returncode == 1
    assert "viola-jones" in refusal(script("conform", "--variant", "logit", "--", "true"))


def test_no_rounds_under_learner_any_is_no_verdict():
    result = script("check", ROOT / "golden/no-edge.json", "--learner", "any")
    assert "nothing to judge" in refusal(result)


def memory_cap(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap that is enforced")
@pytest.mark.parametrize("command", ["fit", "check"])
def test_an_oversized_input_is_refused_under_a_memory_cap(command, tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**28 + 1)
    assert "limit of 256 MiB" in refusal(script(command, file.name, preexec_fn=memory_cap(100)))
    assert "limit of 256 MiB" in refusal(script(command, "/dev/zero", preexec_fn=memory_cap(700)))
    assert "out of memory" in refusal(script(command, "/dev/zero", preexec_fn=memory_cap(100)))


def endless_fit(parity):
    run = started("fit", parity, "--rounds", "1000000000")
    assert any(b"0.3466" in line for line in run.stdout)  # rounds show as they finish
    return run


def test_a_closed_pipe_ends_quietly(parity):
    with endless_fit(parity) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@pytest.mark.parametrize(
    "arguments", [[], ["fit", "parity.csv"], ["check", ROOT / "golden/parity.json"]]
)
def test_a_closed_standard_output(parity, arguments):
    result = script(*arguments, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (0, "")
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run([*SCRIPT, *arguments], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_closed_standard_error_leaves_the_json_alone(parity):
    result = script("fit", parity, "--json", preexec_fn=lambda: os.close(2))
    assert json.loads(result.stdout)["y"] == [1, -1, 1]


def test_ctrl_c_ends_quietly(parity):
    with endless_fit(parity) as run:
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == (b"", 130)


def test_a_users_text_cannot_drive_or_break_the_terminal(tmp_path):
    (tmp_path / "t").write_text("密\x1b[2J,y\n0,a\x07\n1,b\x9b\n", "utf-8")
    command = [sys.executable, ROOT / "adaboost_ref.py", "fit", tmp_path / "t"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert rb"a\x07 if \u5bc6\x1b[2J <= 0.5 else b\x9b" in output
