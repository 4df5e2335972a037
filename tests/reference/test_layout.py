"""One front door: the reference works alone, and reaches the harness when it is there."""

import ast
import shutil
import subprocess
import sys

import pytest
from support import ROOT

import adaboost_ref


@pytest.fixture
def alone(tmp_path):
    shutil.copy(ROOT / "adaboost_ref.py", tmp_path)

    def python(*arguments):
        command = [sys.executable, "-S", "-E", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return python


@pytest.mark.parametrize(
    "how", [["adaboost_ref.py"], ["-I", "adaboost_ref.py"], ["-m", "adaboost_ref"]]
)
def test_alone_it_shows_the_example_and_asks_for_the_folder(alone, how, tmp_path):
    assert alone(*how).stdout == (ROOT / "golden/parity.txt").read_text()
    arguments = "check", str(ROOT / "golden/parity.json")
    result = alone(*how, *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "copy the folder adaboost_harness" in result.stderr
    shutil.copytree(ROOT / "adaboost_harness", tmp_path / "adaboost_harness")
    assert alone(*how, *arguments).stdout.startswith("PASS")


def test_alone_it_trains_and_predicts(alone):
    program = "import adaboost_ref as a; X = [[0], [1], [2]]; print(a.fit(X, [1, 0, 1]).predict(X))"
    assert alone("-c", program).stdout == "[1, 0, 1]\n"


@pytest.mark.parametrize("name", ["trace", "check", "conform", "Report"])
def test_alone_an_import_of_the_harness_asks_for_the_folder(alone, name):
    said = alone("-c", f"from adaboost_ref import {name}").stderr
    assert "ImportError: copy the folder adaboost_harness" in said


def test_a_star_imports_whatever_is_there(alone, tmp_path):
    program = "from adaboost_ref import *; print(*[name for name in dir() if name[0] != '_'])"
    assert alone("-c", program).stdout == "Model Round Stump TIE boost fit\n"
    shutil.copytree(ROOT / "adaboost_harness", tmp_path / "adaboost_harness")
    everything = "Model Report Round Stump TIE boost check conform fit trace\n"
    assert alone("-c", program).stdout == everything


def test_alone_its_help_mentions_the_harness(alone):
    said = alone("-c", "import adaboost_ref, pydoc; pydoc.help(adaboost_ref)").stdout
    assert all(words in said for words in ["fit(X", "`trace`", "`check`", "`conform`"])


def test_the_public_names():
    assert all(hasattr(adaboost_ref, name) for name in adaboost_ref.__all__)
    assert not hasattr(adaboost_ref, "train")


def test_the_reference_imports_no_plumbing():
    nodes = list(ast.walk(ast.parse((ROOT / "adaboost_ref.py").read_text("utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert "math" in modules
    assert modules.isdisjoint(["argparse", "csv", "json", "os", "re"])
