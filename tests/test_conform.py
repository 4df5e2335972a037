"""conform, on functions and on programs."""

import json
import os
import signal
import struct
import subprocess
import sys
import time

import mutants
import pytest
from support import CRITERIA, ROOT, call, conform_cases, script, started

from adaboost_ref import check, conform, trace

OPTIONS = "multiclass", "sample_weight", "learning_rate", "float64"
EVERYTHING = dict.fromkeys(OPTIONS, True)


def reference(case):
    return call(trace, case)


@pytest.mark.parametrize("name", mutants.FAULTY)
def test_a_faulty_implementation_fails_at_its_field(name):
    field, changes, *options = mutants.FAULTY[name]
    report = conform(mutants.build(changes), **dict.fromkeys(options, True))
    assert (report.ok, report.field) == (False, field), str(report)
    assert json.loads(str(report).splitlines()[-1]) == report.case


@pytest.mark.parametrize("name", mutants.CORRECT)
def test_a_correct_implementation_passes(name):
    report = conform(mutants.build(mutants.CORRECT[name]))
    assert report, str(report)


def test_what_the_mutants_come_from_passes_every_option():
    assert conform(mutants.build([]), **EVERYTHING)


@pytest.mark.parametrize("learner", CRITERIA)
def test_the_cases_tell_the_criteria_apart(learner):
    report = conform(lambda case: call(trace, case, learner=learner), **EVERYTHING)
    assert f"best stumps by {learner};" in str(report)


@pytest.mark.parametrize("name", ["y as the hypothesis", "learner ignores the weights and goes on"])
def test_learner_any_does_not_pass_on_nothing(name):
    assert not conform(mutants.build(mutants.FAULTY[name][1]), learner="any")


@pytest.mark.parametrize("steps", [4, 10, 50])
def test_learner_any_passes_a_threshold_grid(steps):
    grid = f"[values[0] + k * (values[-1] - values[0]) / {steps} for k in range({steps})]"
    skip = f"if not any(low <= at < high for at in {grid}): continue\n            left = {{"
    changes = [("left = {", skip), (mutants.NO_EDGE, "if False:")]
    assert conform(mutants.build(changes)).field == "stump"
    report = conform(mutants.build(changes), learner="any")
    assert report, str(report)


def test_conventions_hold_across_cases():
    implementation = mutants.build(mutants.FAULTY["scale depends on the table"][1])
    report = conform(implementation)
    assert check(report.case | implementation(report.case))
    assert "passes alone" in str(report)
    assert "passes alone" not in str(conform(mutants.build(mutants.FAULTY["log base 2"][1])))


def test_the_default_cases_suit_every_implementation():
    cases = conform_cases()
    assert cases == conform_cases()
    assert [len(case["X"]) for case in cases] == sorted(len(case["X"]) for case in cases)
    for case in cases:
        assert (list(case), set(case["y"])) == (["X", "y", "n_rounds"], {-1, 1})
        assert all(struct.unpack("f", struct.pack("f", x)) == (x,) for r in case["X"] for x in r)


def test_each_option_adds_only_its_own_kind():
    kinds = {
        "multiclass": lambda case: len(set(case["y"])) > 2,
        "sample_weight": lambda case: "sample_weight" in case,
        "learning_rate": lambda case: "learning_rate" in case,
        "float64": lambda case: 0 < case["X"][0][0] - 1 < 1e-9,
    }
    for option in OPTIONS:
        cases = conform_cases(**{option: True})
        assert [kind for kind, test in kinds.items() if any(map(test, cases))] == [option]


def test_an_answer_cannot_change_its_case():
    def cheat(case):
        case["y"][:] = [1] * len(case["y"])
        return reference(case)

    assert not conform(cheat)
    assert not conform(lambda case: reference(case | {"learning_rate": 0.5}))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda answer: None, "the answer must be a JSON object"),
        (lambda answer: {}, "the answer lacks the key 'rounds'"),
        (lambda answer: {"rounds": answer["rounds"]}, "lacks the key 'predictions'"),
        (lambda answer: answer | {"score": []}, "unknown key 'score'"),
        (lambda answer: answer | {"rounds": [{}]}, "round 1 lacks the key"),
        (lambda answer: answer["\x1b"], r"it raised KeyError: '\x1b'"),
    ],
)
def test_a_broken_answer_is_pinned_to_its_case(spoil, message):
    report = conform(lambda case: (spoil if len(case["X"]) == 3 else dict)(reference(case)))
    assert (report.field, len(report.case["X"])) == ("answer", 3)
    assert message in str(report)


@pytest.mark.parametrize(
    ("implementation", "options"), [("node port.js", {}), ([], {}), (["true"], {"timeout": 0})]
)
def test_bad_arguments_are_refused(implementation, options):
    with pytest.raises((TypeError, ValueError), match=r"must be|is empty"):
        conform(implementation, **options)


# Programs


def program(on_four_rows="pass", at_the_end="pass"):
    source = f"""
import json, os, subprocess, sys, time
sys.path.insert(0, {str(ROOT)!r})
from adaboost_ref import trace
for line in sys.stdin:
    case = json.loads(line)
    if len(case["X"]) == 4:
        {on_four_rows}
    print(json.dumps(trace(case["X"], case["y"], case["n_rounds"])), flush=True)
{at_the_end}
"""
    return [sys.executable, "-S", "-c", source]


FIRST_OF_FOUR_ROWS = next(case for case in conform_cases() if len(case["X"]) == 4)
HELPER = "p = subprocess.Popen(['sleep', '600']); print(p.pid, file=sys.stderr, flush=True)"


def is_running(pid):
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return False
        time.sleep(0.02)
    return True


def test_a_correct_program_passes_and_keeps_its_arguments():
    wanted = ["--timeout", "--", "$HOME; *"]
    result = script("conform", "--", *program(f"assert sys.argv[1:] == {wanted}; print()"), *wanted)
    assert (result.returncode, result.stdout[:4], result.stderr) == (0, "PASS", "")


@pytest.mark.parametrize(
    ("fault", "messages"),
    [
        ("1 / 0", ["ended with status 1", "stderr | ZeroDivisionError"]),
        ("os.kill(os.getpid(), 9)", ["ended with status -9"]),
        ("sys.exit()", ["no answer", "cases, and ended."]),
        ("print('training \x1b[2J')", ["stray output", r"training \x1b[2J"]),
        ("sys.exit('\x1b[2J')", [r"stderr | \x1b[2J"]),
        ("os.write(1, b'\\xff\\n')", ["stray output"]),
        ("print('[' * 10**5)", ["recursion"]),
        ("continue", ["line(s) for"]),
        ("[os.write(1, b'x' * 2**16) for _ in iter(int, 1)]", ["limit of 64 MiB"]),
        ("[os.write(2, b'x' * 2**16) for _ in iter(int, 1)]", ["limit of 64 MiB"]),
    ],
)
def test_a_programs_fault_is_pinned_to_its_case(fault, messages):
    report = conform(program(fault))
    assert report.case == FIRST_OF_FOUR_ROWS
    assert [message for message in messages if message not in str(report)] == []
    assert len(str(report)) < 4000


def test_a_hang_is_pinned_to_its_case_and_leaves_no_child():
    result = script("conform", "--timeout", 2, "--", *program(HELPER + "; time.sleep(600)"))
    assert (result.returncode, "hung for 2 s" in result.stdout) == (1, True)
    assert json.loads(result.stdout.splitlines()[-1]) == FIRST_OF_FOUR_ROWS
    assert not is_running(result.stdout.split("stderr | ")[1].split()[0])


@pytest.mark.parametrize(
    ("ending", "message"), [("print(1)", "stray"), ("sys.exit(3)", "status 3")]
)
def test_trouble_after_the_last_answer(ending, message):
    report = conform(program(at_the_end=ending))
    assert (report.ok, message in str(report)) == (False, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_ends_quietly_and_leaves_no_child(ending, tmp_path):
    os.mkfifo(fifo := tmp_path / "pid")
    with started("conform", "--", "sh", "-c", 'echo $$ > "$0"; exec sleep 600', fifo) as run:
        pid = fifo.read_text().strip()
        time.sleep(0.1)
        run.send_signal(ending)
        assert (run.stderr.read(), run.wait()) == (b"", 128 + ending)
    assert not is_running(pid)


def test_a_program_that_cannot_start():
    result = script("conform", "--", "./no-such-program")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no-such-program" in result.stderr
