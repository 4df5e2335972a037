"""Get an implementation's reply to each case, from a function or from a program."""

import json
import os
import re
import signal
import subprocess
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from adaboost_ref import checked_list, checked_number

from .traces import Json, parse_json

_MAX_OUTPUT = 2**26  # bytes from a program, on either stream; full answers take under 16 MiB
_MAX_LINES = 10_000  # that are read of its standard output
_ANSWER = re.compile(rb"\{.*?\b(rounds|skip)\b")
_ANSWER_END = re.compile(rb"\}[ \t\r]*\n")


class Reply(NamedTuple):
    """An answer, or the problem that stands in its place; and lines to show if it fails."""

    answer: Any = None
    problem: str = ""
    log: tuple[str, ...] = ()


def call(function: Callable[[Json], Any], cases: list[Json]) -> Iterator[Reply]:
    for case in cases:
        try:
            reply = Reply(function(json.loads(json.dumps(case))))  # its own copy
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            places = [f"at {each.filename}, line {each.lineno}, in {each.name}" for each in frames]
            shown = places if len(places) < 10 else [*places[:5], "...", *places[-4:]]
            reply = Reply(None, f"it raised {type(error).__name__}: {error}", tuple(shown))
        yield reply


class _Run(NamedTuple):
    """One start of a program."""

    lines: list[bytes]
    trouble: str  # how it ended, unless that was with status 0
    was_killed: bool
    log: tuple[str, ...]


def execute(command: Any, cases: list[Json], timeout: float) -> Iterator[Reply]:
    """Yield a reply for each case, and one more if there is trouble that no case explains.

    After a crash the program is started again at the next case. It is not after a hang.
    """
    if not (arguments := checked_list(command, "the implementation, if not a function,")):
        raise ValueError("the command is empty")
    if checked_number(timeout, "timeout") <= 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    done, singly, has_answered, unexplained = 0, False, False, None
    while done < len(cases):
        batch = cases[done : done + 1] if singly else cases[done:]
        run = _run(arguments, batch, timeout)
        replies, stray = _replies(run, len(batch))
        yield from replies
        done, has_answered = done + len(replies), has_answered or bool(replies)
        if len(replies) == len(batch):
            if stray or run.trouble:
                unexplained = Reply(
                    None, f"after the last case: {stray or 'no clean exit'}", run.log
                )
            singly = singly and unexplained is not None
        elif not (replies or singly or run.was_killed):
            # It may read every case before it answers any, so look for the case one at a time.
            singly, unexplained = True, Reply(None, "no answer when given many cases", run.log)
        else:
            yield Reply(None, stray or "no answer", run.log)
            done, unexplained = done + 1, None
            cannot_start = done == 3 and not has_answered and _run(arguments, [], timeout).trouble
            if run.was_killed or cannot_start:
                return
    if unexplained:
        yield unexplained


def _replies(run: _Run, wanted: int) -> tuple[list[Reply], str]:
    """A reply for each answer, and any stray output after them. Stray output fails its case."""
    replies: list[Reply] = []
    stray = ""
    for line in run.lines:
        if len(replies) == wanted or not _ANSWER.match(line):
            why = "an answer is one line with the key rounds, and logs belong on standard error"
            stray = stray or f"stray output ({why}): {line[:80]!r}"
            continue
        try:
            replies.append(Reply(parse_json(line), stray, run.log))
        except (ValueError, RecursionError) as error:
            if run.trouble and line is run.lines[-1]:
                break  # the crash cut it short
            replies.append(Reply(None, f"broken JSON ({error}): {line[:80]!r}", run.log))
        stray = ""
    return replies, stray


def _run(arguments: list[Any], cases: list[Json], timeout: float) -> _Run:
    # Files, unlike pipes, block neither side, whatever the program does.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        feed, out, err = [Path(folder, name) for name in ("cases", "answers", "log")]
        feed.write_bytes(b"".join(f"{json.dumps(case)}\n".encode() for case in cases))
        with feed.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            child = subprocess.Popen(
                arguments, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
        try:
            limit = _wait(child, out, err, len(cases), timeout)
        finally:
            if hasattr(os, "killpg"):  # Windows has no groups, so there its children live on
                with suppress(ProcessLookupError, PermissionError):  # the group is already gone
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()
        with out.open("rb") as file:
            found = re.finditer(rb"\S.*", file.read(_MAX_OUTPUT))
            lines = [line[0] for line in islice(found, _MAX_LINES)]
        with err.open("rb") as file:
            file.seek(max(0, err.stat().st_size - 2000))
            log = [f"stderr | {line}" for line in file.read().decode(errors="replace").splitlines()]
    log = ["Its standard error ends, perhaps on a later case, with:", *log[-11:]] if log else []
    trouble = limit or (f"ended with status {child.returncode}" if child.returncode else "")
    if trouble or len(lines) != len(cases):
        ending = f"wrote {len(lines)} line(s) for {len(cases)} cases, and {trouble or 'ended'}"
        log.append(f"The program {ending}.")
    return _Run(lines, trouble, bool(limit), tuple(log))


def _wait(
    child: "subprocess.Popen[bytes]", out: Path, err: Path, cases: int, timeout: float
) -> str:
    """Watch a program until it ends, or until it passes a limit, which is returned."""
    answered, deadline = 0, time.monotonic() + timeout
    with out.open("rb") as output:
        while True:
            has_ended = child.poll() is not None
            if max(out.stat().st_size, err.stat().st_size) > _MAX_OUTPUT:
                return f"passed the output limit of {_MAX_OUTPUT >> 20} MiB"
            if has_ended:
                return ""
            if answered < cases and (lines := len(_ANSWER_END.findall(output.read(2**24)))):
                answered, deadline = answered + lines, time.monotonic() + timeout
            if time.monotonic() > deadline:
                return f"hung for {timeout:g} s (see --timeout; does it flush each answer?)"
            time.sleep(0.005)
