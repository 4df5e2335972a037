"""conform's cases, its count and its report."""

import json
import struct
import sys

import mutants
import pytest
from support import CRITERIA, OPTIONS, call, conform_cases

from adaboost_ref import check, conform, trace

EVERYTHING = dict.fromkeys(OPTIONS, True)


def reference(case):
    return call(trace, case)


@pytest.mark.parametrize("learner", CRITERIA)
def test_the_cases_tell_the_criteria_apart(learner):
    report = conform(lambda case: call(trace, case, learner=learner), **EVERYTHING)
    assert f"best stumps by {learner};" in str(report)


def test_every_case_gets_a_verdict_and_the_smallest_failure_is_shown():
    def spoilt(case):
        return reference(case) | ({"rounds": []} if len(case["X"]) in (10, 150) else {})

    sent, report = conform_cases(), conform(spoilt)
    bad = [case for case in sent if len(case["X"]) in (10, 150)]
    lines = str(report).splitlines()
    count = f"{len(sent)} cases ({len(sent) - len(bad)} passed, {len(bad)} failed, 0 skipped)"
    assert f"  {len(bad)} case(s) fail so." in report
    assert lines[:2] == [f"FAIL: {count}", "FAIL: round 1, rounds"]
    assert lines[-2].endswith(" (a textbook's ten points):")
    assert json.loads(lines[-1]) == report.case == bad[0]
    assert [each.case for each in report.cases] == sent
    assert [each.case for each in report.cases if not each] == bad
    assert '"X"' not in repr(report)


def skipping(rows):
    return lambda case: {"skip": "too few rows"} if len(case["X"]) < rows else reference(case)


def test_an_adapter_may_skip_some_cases():
    report = conform(skipping(3))
    assert (report.ok, len(report.cases)) == (True, len(conform_cases()) - 2)
    assert "0 failed, 2 skipped" in str(report)
    assert "Skipped 2: too few rows" in str(report)
    with pytest.raises(ValueError, match=r"no verdict.*too few rows"):
        conform(skipping(40))


def test_a_near_miss_names_a_tolerance_at_which_every_case_passes():
    def rounded(case):
        run = reference(case)
        rounds = [
            {"predictions": r["predictions"], "alpha": float(f"{float(r['alpha']):.5g}")}
            for r in run["rounds"]
        ]
        return {"rounds": rounds, "predictions": run["predictions"]}

    assert conform(rounded).options == {"tolerance": 1e-4}


def test_conventions_hold_across_cases():
    implementation = mutants.build(mutants.FAULTY["scale depends on the table"][1])
    report = conform(implementation)
    assert check(report.case | implementation(report.case))
    assert (report.ok, report.field) == (False, "alpha")


def test_the_default_cases_suit_every_implementation():
    cases = conform_cases()
    assert cases == conform_cases.__wrapped__()
    assert [len(case["X"]) for case in cases] == sorted(len(case["X"]) for case in cases)
    for case in cases:
        assert (list(case), set(case["y"])) == (["X", "y", "n_rounds", "X_new"], {-1, 1})
        values = {x for row in case["X"] + case["X_new"] for x in row}
        assert all(struct.unpack("f", struct.pack("f", x)) == (x,) for x in values)
        assert any(row in case["X"] for row in case["X_new"])


def test_each_option_adds_only_its_own_kind():
    kinds = {
        "multiclass": lambda case: len(set(case["y"])) > 2,
        "sample_weight": lambda case: "sample_weight" in case,
        "learning_rate": lambda case: "learning_rate" in case,
        "labels": lambda case: case["y"][0] in ("no", "yes"),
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
        (lambda answer: {}, "lacks the key 'rounds'"),
        (lambda answer: {"rounds": answer["rounds"]}, "lacks the key 'predictions'"),
        (lambda answer: answer | {"score": []}, "unknown key 'score'"),
        (lambda answer: answer | {"rounds": [{}]}, "round 1 lacks the key"),
        (lambda answer: answer | {"skip": "no"}, "skip must stand alone"),
        (lambda answer: {"skip": True}, "give a reason"),
        (lambda answer: sys.exit(3), "it raised SystemExit: 3"),
        (lambda answer: 1 / 0, "test_conform.py, line "),
        (lambda answer: answer["\x1b"], r"it raised KeyError: '\x1b'"),
    ],
)
def test_a_broken_answer_is_pinned_to_its_case(spoil, message):
    report = conform(lambda case: spoil(reference(case)) if len(case["X"]) == 3 else {"skip": "."})
    assert (report.field, len(report.case["X"])) == ("answer", 3)
    assert message in str(report)


@pytest.mark.parametrize(
    ("implementation", "options"), [("node port.js", {}), ([], {}), (["true"], {"timeout": 0})]
)
def test_bad_arguments_are_refused(implementation, options):
    with pytest.raises((TypeError, ValueError), match=r"must be|is empty"):
        conform(implementation, **options)


def test_each_fault_is_shown_once_on_one_screen():
    changes = [mutants.FAULTY[name][1][0] for name in ("a large epsilon", "predict is inverted")]
    report = conform(mutants.build(changes))
    assert [part for part in report.parts if not report.parts[part]] == ["alpha", "vote"]
    assert report.count("case(s) fail so") == report.count("Likely cause") == 2
    assert "an epsilon of 0.0001" in report
    assert len(report.splitlines()) <= 24
    assert json.loads(report.splitlines()[-1]) == report.case


def test_options_are_tried_on_the_cases_that_they_bring():
    """Its rounds are outputs, and they are Gentle's, whatever the case asks for."""

    def gentle(case):
        return reference(case | {"variant": "gentle"})

    assert conform(gentle).options == {"variant": "gentle"}
    picky = conform(lambda case: {"rounds": []} if "variant" in case else gentle(case))
    assert (picky.ok, picky.options) == (False, {})


def test_a_field_may_be_an_iterator():
    def lazy(case):
        run = reference(case)
        rounds = (
            {"predictions": iter(r["predictions"]), "alpha": r["alpha"]} for r in run["rounds"]
        )
        return {"rounds": rounds, "predictions": iter(run["predictions"])}

    assert conform(lazy)


@pytest.mark.parametrize("variant", ["m1", "viola-jones", "real", "gentle", "r2"])
def test_every_variant_gets_every_table(variant):
    tables = {json.dumps(case["X"]) for case in conform_cases(variant)}
    assert tables >= {json.dumps(case["X"]) for case in conform_cases()}
