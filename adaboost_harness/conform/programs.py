"""Get an implementation's reply to each case, from a function or from a program."""

import ctypes
import json
import os
import re
import signal
import subprocess
import threading
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..traces.format import parse_json
from ..variants.base import Json

_MAX_OUTPUT = 2**26  # bytes from a program, on either stream; full answers take under 16 MiB
_ANSWER = re.compile(rb"(\xef\xbb\xbf)?\s*\{.*?\b(rounds|predictions|skip)\b")
_OURS = re.compile(r"adaboost_harness|adaboost_ref\.py|<frozen")  # in a traceback
_SLOW = "hung, or took over {0:g} s. If it is merely slow, give it more time: --timeout {1:g}"


class Reply(NamedTuple):
    """An answer, or the problem that stands in its place; and lines to show if it fails."""

    answer: Any = None
    problem: str = ""
    log: tuple[str, ...] = ()


Replies = Generator[Reply, None, Any]


def called(function: Callable[[Json], Any], case: Json) -> Reply:
    try:
        return Reply(function(json.loads(json.dumps(case))))  # its own copy
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        frames[:] = [each for each in frames if not _OURS.search(each.filename)]
        places = [f"at {each.filename}, line {each.lineno}, in {each.name}" for each in frames]
        shown = places if len(places) < 6 else [*places[:2], "...", *places[-3:]]
        return Reply(None, f"it raised {type(error).__name__}: {error}"[:400], tuple(shown))


def call(function: Callable[[Json], Any], cases: list[Json], timeout: float) -> Replies:
    """Yield a reply for each case, until one hangs. The function runs in a thread, to be timed."""
    replies: list[Reply] = []
    for case in cases:
        job = [lambda case=case: replies.append(called(function, case))]
        thread = threading.Thread(target=copy_context().run, args=job, daemon=True)
        thread.start()
        try:
            thread.join(min(timeout, threading.TIMEOUT_MAX))
        finally:
            if is_late := not replies:  # ask it to end, so that it does not slow what follows
                end = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(*end)
        if is_late:
            yield Reply(None, f"it {_SLOW.format(timeout, 10 * timeout)}")
            return
        yield replies.pop()


def execute(command: list[Any], cases: list[Json], timeout: float) -> Replies:
    """Yield a reply for each case, and one more if there is trouble that no case explains.

    After a crash the program is started again at the next case. It is not after a hang.
    """
    done, has_answered = 0, False
    while done < len(cases):
        count, trouble, was_killed = yield from _run(command, cases[done:], timeout)
        if not count and not was_killed:
            # It may read every case before it answers any, so look for the case one at a time.
            for case in cases[done:]:
                is_answered, own_trouble, was_killed = yield from _run(command, [case], timeout)
                if not is_answered:
                    trouble = own_trouble
                    break
                count += 1
        if trouble.problem:
            yield trouble
        done, has_answered = done + count + 1, has_answered or count > 0
        one = [cases[len(cases) // 2]]  # if it cannot answer this either, it never will
        if was_killed or (done == 3 and not has_answered and not list(_run(command, one, timeout))):
            return


def _run(command: list[Any], cases: list[Json], timeout: float) -> Replies:
    """One start of a program. Returns how many it answered, any trouble, and if it was killed."""
    count, stray, limit, rest, deadline = 0, "", "", b"", time.monotonic() + timeout
    # Files, unlike pipes, block neither side, whatever the program does.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        feed, out, err = [Path(folder, name) for name in ("cases", "answers", "log")]
        feed.write_bytes(b"".join(f"{json.dumps(case)}\n".encode() for case in cases))
        with feed.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            streams: Json = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
            child = subprocess.Popen(command, **streams, start_new_session=True)
        try:
            with out.open("rb") as output:
                while not limit:
                    status, chunk = child.poll(), output.read(2**22)
                    has_ended = status is not None and not chunk
                    *lines, rest = (rest + chunk + b"\n" * (has_ended and not status)).split(b"\n")
                    for line in filter(bytes.strip, lines):
                        if count == len(cases) or not _ANSWER.match(line):
                            why = "an answer is one line of JSON, and logs belong on standard error"
                            stray = stray or f"stray output ({why}): {line[:80]!r}"
                            continue
                        yield _reply(line, stray)._replace(log=_log(err))
                        count, stray, deadline = count + 1, "", time.monotonic() + timeout
                    if max(out.stat().st_size, err.stat().st_size) > _MAX_OUTPUT:
                        limit = f"passed the output limit of {_MAX_OUTPUT >> 20} MiB"
                    elif has_ended:
                        break
                    elif time.monotonic() > deadline:
                        limit = _SLOW.format(timeout, 10 * timeout) + " (and flush each answer)"
                    time.sleep(0 if chunk else 0.005)
        finally:
            if hasattr(os, "killpg"):  # Windows has no groups, so there its children live on
                with suppress(ProcessLookupError, PermissionError):  # the group is already gone
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()
        ending = limit or (f"ended with status {status}" if status else "ended")
        log = (*_log(err), f"The program answered {count} of {len(cases)} cases, and {ending}.")
    problem = "no answer" if count < len(cases) else "" if ending == "ended" else "no clean exit"
    return count, Reply(None, stray or problem, log), bool(limit)


def _reply(line: bytes, stray: str) -> Reply:
    try:
        return Reply(parse_json(line), stray)
    except (ValueError, RecursionError) as error:
        return Reply(None, f"broken JSON ({error}): {line[:80]!r}")


def _log(err: Path) -> tuple[str, ...]:
    with err.open("rb") as file:
        file.seek(max(0, err.stat().st_size - 2000))
        lines = file.read(2000).decode(errors="replace").splitlines()
    return tuple(f"stderr | {line[:200]}" for line in lines[-6:])
