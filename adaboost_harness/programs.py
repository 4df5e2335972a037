"""Run a program on cases and collect its answers."""

import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from adaboost_ref import checked_list, checked_number

from .traces import Json

_MAX_OUTPUT = 2**26  # bytes from a program, on either stream; full answers take under 2 MiB


def execute(command: Any, cases: list[Json], timeout: float) -> tuple[Iterator[Any], list[str]]:
    """Run a program on all the cases: its answers, and what to add to a report of failure."""
    if not (arguments := checked_list(command, "the implementation, if not a function,")):
        raise ValueError("the command is empty")
    if checked_number(timeout, "timeout") <= 0:
        raise ValueError(f"timeout must be above 0, not {timeout}")
    # Files, unlike pipes, block neither side, whatever the program does.
    with TemporaryFile() as feed, TemporaryFile() as out, TemporaryFile() as err:
        feed.writelines(f"{json.dumps(case)}\n".encode() for case in cases)
        feed.seek(0)
        child = subprocess.Popen(
            arguments, stdin=feed, stdout=out, stderr=err, start_new_session=True
        )
        try:
            trouble = _wait(child.poll, out.fileno(), err.fileno(), len(cases), timeout)
        finally:
            with suppress(ProcessLookupError, PermissionError):  # the group is already gone
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        lines = _output_lines(out.fileno(), len(cases) + 1)
        err.seek(max(0, err.seek(0, os.SEEK_END) - 2000))
        log = [f"stderr | {line}" for line in err.read(2000).decode(errors="replace").splitlines()]
    if trouble or len(lines) < len(cases):
        ending = f"wrote {len(lines)} line(s) for {len(cases)} cases, and {trouble or 'ended'}"
        log.append(f"The program {ending}.")
    return _answers(lines, len(cases), trouble), log[-13:]


def _answers(lines: list[bytes], wanted: int, trouble: str) -> Iterator[Any]:
    for line in lines[:wanted]:
        try:
            yield json.loads(line)
        except ValueError as error:
            raise ValueError(f"stray output, or broken JSON ({error}): {line[:80]!r}") from None
    if len(lines) > wanted:
        raise ValueError(f"stray output: {lines[wanted][:80]!r}")
    if len(lines) < wanted or trouble:
        raise ValueError("no answer" if len(lines) < wanted else "no clean exit")


def _wait(poll: Callable[[], int | None], out: int, err: int, cases: int, timeout: float) -> str:
    """Watch a program until it ends, and say what went wrong, if anything."""
    answered, deadline = 0, time.monotonic() + timeout
    while True:
        status = poll()
        if max(os.fstat(out).st_size, os.fstat(err).st_size) > _MAX_OUTPUT:
            return f"passed the output limit of {_MAX_OUTPUT >> 20} MiB"
        if status is not None:
            return f"ended with status {status}" if status else ""
        if (progress := len(_output_lines(out, cases))) > answered:
            answered, deadline = progress, time.monotonic() + timeout
        if time.monotonic() > deadline:
            return f"hung for {timeout:g} s (see --timeout; does it flush each answer?)"
        time.sleep(0.02)


def _output_lines(file: int, most: int) -> list[bytes]:
    output = os.pread(file, min(os.fstat(file).st_size, _MAX_OUTPUT), 0)
    return [line[0] for line in islice(re.finditer(rb"\S.*", output), most)]
