"""The docs' shell examples and sample trace. Their Python examples run as doctests."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT, code_blocks

from adaboost_harness.check.stopping import REASONS as REASONS_TO_STOP
from adaboost_ref import check

PAGES = ["README.md", "golden/README.md", "tests/README.md", "adaboost_harness/README.md"]
EXAMPLES = [
    example.split("\n", 1)
    for block in code_blocks("README.md", "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


def test_there_are_examples():
    assert len(EXAMPLES) >= 2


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


@pytest.mark.parametrize(
    ("slip", "said"), [("a * stump", "1 passed"), ("stump", "Likely cause: alpha is ignored")]
)
def test_the_readmes_class_goes_through_conform_under_pytest(slip, said, tmp_path):
    (example,) = [block for block in code_blocks("README.md", "python") if "class " in block]
    test = "from adaboost_ref import conform\ndef test(): assert (r := conform(model=AdaBoost)), r"
    (tmp_path / "test_it.py").write_text(example.replace("a * stump", slip) + test)
    command = [sys.executable, "-m", "pytest", "-o", f"pythonpath={shlex.quote(str(ROOT))}"]
    assert said in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_the_spec_lists_the_reasons_to_stop():
    (row,) = re.findall(r"Fewer need a reason: .*", (ROOT / PAGES[-1]).read_text("utf-8"))
    assert re.findall(r"\*(.+?)\*", row) == list(REASONS_TO_STOP)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8"))
    assert links
    for path, anchor in links:
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
