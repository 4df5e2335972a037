"""The rules of the harness's map hold."""

import ast

from support import ROOT

from adaboost_harness.variants import VARIANTS

ORDER = ["table", "variants", "traces", "check", "conform", "cli"]
FILES = {p: ast.parse(p.read_text("utf-8")) for p in ROOT.glob("adaboost_harness/*/*.py")}


def test_imports_run_one_way():
    assert {path.parent.name for path in FILES} == set(ORDER)
    for path, tree in FILES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level == 2 and node.module:
                assert ORDER.index(node.module.split(".")[0]) < ORDER.index(path.parent.name), path


def test_no_code_outside_variants_names_one():
    names = {*VARIANTS, *(kind.__name__ for kind in VARIANTS.values())}
    for path, tree in FILES.items():
        if path.parent.name not in ("variants", "table"):
            nodes = ast.walk(tree)
            said = {
                getattr(n, "id", None) or n.value
                for n in nodes
                if isinstance(n, ast.Name | ast.Constant)
            }
            assert said.isdisjoint(names), path
