"""Run the script on a table, and see what it read."""

import json
from typing import NamedTuple

import pytest
from support import in_process


class Result(NamedTuple):
    status: int
    table: tuple | None
    said: str


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def run(text, *flags, test=None, command=("fit", "--json", "--rounds=1")):
        (folder / "train").write_bytes(text if isinstance(text, bytes) else text.encode())
        if test is not None:
            (folder / "test").write_text(test, "utf-8")
            flags += "--test", str(folder / "test")
        result = in_process(*command, folder / "train", *flags)
        trace = json.loads(result.stdout) if not result.returncode and "fit" in command else None
        return Result(result.returncode, trace and (trace["X"], trace["y"]), result.stderr)

    return run
