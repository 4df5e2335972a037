"""The docs' shell examples and sample trace. Their Python examples run as doctests."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT, code_blocks

from adaboost_ref import check

EXAMPLES = [
    example.split("\n", 1)
    for block in code_blocks("README.md", "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


def test_there_are_examples():
    assert len(EXAMPLES) >= 3


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_shell_example_prints_what_the_readme_shows(command, output):
    command = command.replace("python3", shlex.quote(sys.executable))
    assert (
        subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True).stdout
        == output
    )


def test_the_specs_trace_passes():
    (sample,) = code_blocks("golden/README.md", "json")
    assert check(json.loads(sample))
