"""conform on a program: crashes, hangs and stray output."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from support import ROOT, SCRIPT, conform_cases, script, started

from adaboost_harness.conform.programs import execute
from adaboost_ref import conform


def program(on_four_rows="pass", at_the_end="pass"):
    source = f"""
import json, os, subprocess, sys, time
sys.path.insert(0, {str(ROOT)!r})
from adaboost_ref import trace
for line in sys.stdin:
    case = json.loads(line)
    if len(case["X"]) > 43:  # enough for a verdict
        print('{{"skip": "large"}}', flush=True)
        continue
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
        ("print('[' * 10**5)", ["stray output"]),
        ("print('{\"rounds\":' * 10**5); continue", ["broken JSON", "recursion"]),
        ('print(\'{"rounds": 1, "rounds": 2}\'); continue', ["given twice"]),
        ("continue", ["The program answered"]),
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
    assert (
        result.returncode,
        "took over 2 s. If it is merely slow, give it more time: --timeout" in result.stdout,
    ) == (1, True)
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


def test_after_a_crash_the_program_starts_again_at_the_next_case():
    report = conform(program("os._exit(1)"))
    assert {len(each.case["X"]) for each in report.cases if not each} == {4}
    assert [each.case for each in report.cases] == [c for c in conform_cases() if len(c["X"]) <= 43]


@pytest.mark.parametrize("log", ["'training'", "{'round': 1}", "json.dumps({'n_rounds': 1})"])
def test_a_stray_line_fails_only_its_own_case(log):
    report = conform(program(f"print({log})"))
    assert {len(each.case["X"]) for each in report.cases if not each} == {4}


def test_a_crash_is_pinned_to_its_case_when_no_answer_was_flushed():
    *python, source = program("os._exit(1)")
    buffered = "import io, sys; sys.stdout = io.StringIO()\n" + source
    report = conform([*python, buffered + "\nsys.__stdout__.write(sys.stdout.getvalue())"])
    assert {len(each.case["X"]) for each in report.cases if not each} == {4}


def test_a_crash_that_no_single_case_repeats_is_still_reported():
    source = 'import sys; (_,) = sys.stdin; print(\'{"skip": "fine"}\')'
    *answers, last = execute([sys.executable, "-S", "-c", source], conform_cases()[:4], 30)
    assert [each.answer for each in answers] == [{"skip": "fine"}] * 4
    assert (last.problem, "ended with status 1" in last.log[-1]) == ("no answer", True)


def test_a_program_that_fails_to_load_is_not_started_for_every_case():
    report = conform([sys.executable, "-S", "-c", "import no_such_module"])
    assert (report.ok, len(report.cases)) == (False, 3)
    assert "not run" in str(report)
    assert "No module named 'no_such_module'" in str(report)


@pytest.mark.parametrize(("fault", "status"), [("pass", 0), ("time.sleep(600)", 1)])
def test_no_posix_name_is_needed(fault, status):
    hidden = f"""
import os, signal, sys
del os.killpg, os.pread, os.getpgid, os.setsid, signal.SIGHUP
sys.path.insert(0, {str(ROOT)!r})
import adaboost_ref
sys.exit(adaboost_ref.main())
"""
    command = [sys.executable, "-c", hidden, "conform", "--timeout=2", "--", *program(fault)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, "")


def test_a_byte_order_mark_may_start_the_output():
    *python, source = program()
    assert conform([*python, "import os; os.write(1, b'\\xef\\xbb\\xbf')" + source])


def test_log_lines_that_end_in_a_brace_do_not_put_off_the_timeout():
    chatter = "[(print({'a': 1}, flush=True), time.sleep(0.05)) for _ in iter(int, 1)]"
    assert "took over 1 s" in conform(program(chatter), timeout=1)


def test_a_program_that_never_answers_is_not_started_for_every_case():
    assert len(conform([sys.executable, "-S", "-c", "pass"]).cases) == 3


@pytest.mark.parametrize("hang", ["while True: pass", "time.sleep(60)"])
def test_the_timeout_holds_for_a_function(hang):
    report = conform(lambda case: exec(hang, {"time": time}), timeout=0.2)
    assert (report.ok, len(report.cases), set(report.parts.values())) == (False, 1, {None})
    assert "If it is merely slow, give it more time" in report


def test_under_nohup_a_hangup_is_ignored(tmp_path):
    hang_up = "os.kill(os.getppid(), 1)"
    ignore = partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)
    assert script("conform", "--", *program(hang_up), preexec_fn=ignore).returncode == 0


def test_ctrl_c_shows_what_was_found_so_far():
    wrong = "case['y'] = [-c for c in case['y']]"
    wrong += "; os.kill(os.getppid(), 2) if case['n_rounds'] > 3 else 0"
    with started("conform", "--", *program(f"time.sleep(0.1); {wrong}")) as run:
        output, _ = run.communicate()
    assert (run.returncode, output[:11]) == (130, b"Interrupted")
    assert re.search(rb"FAIL: .* [1-9] failed.* not run", output)


def test_progress_shows_on_a_terminal():
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*SCRIPT, "conform", "--", *program()], stderr=theirs, stdout=subprocess.PIPE
    ):
        os.close(theirs)
        assert b"case 1 of" in os.read(ours, 100)
        os.close(ours)
