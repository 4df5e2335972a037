"""Over all of conform's cases, a report's causes, parts and options are true."""

import re
from array import array

import mutants
import pytest
import student_faults as student
from mutating import mutant, source_of
from support import code_blocks

from adaboost_ref import conform

HALVED = 'case.get("learning_rate", 1)', "0.5"
NORMALISE = "weights = [weight / total for weight in weights]"


def wrong_parts(report):
    return [part for part, ok in report.parts.items() if ok is False]


def causes(report):
    return re.findall(r"Likely cause: (.*)\.", report)


def readmes_class(*changes):
    return mutant(code_blocks("README.md", "python")[0], *changes)["AdaBoost"]


def test_an_alpha_of_another_stump_and_a_slight_unknown_floor_each_fail_one_part():
    flipped = conform(mutants.build(mutants.FAULTY["flipping < gives > for >="][1]))
    floored = conform(student.build((student.NORMALISE, "w = [max(wi / z, 3e-7) for wi in w]")))
    assert (wrong_parts(flipped), wrong_parts(floored)) == (["alpha"], ["update"])
    assert causes(flipped) == ["alpha is not that of the hypothesis that is used"]


@pytest.mark.parametrize("epsilon", [1e-7, 1e-8])
def test_a_tiny_epsilon_is_not_taken_for_float32(epsilon):
    answer = mutants.build([(mutants.ODDS, f"odds = (1 - error) / (error + {epsilon})")])
    assert conform(answer).options == {"allow": {"epsilon": epsilon}}


def test_float32_weights_behind_outputs_in_doubles_pass():
    port = mutant(
        source_of("subjects/ports/port_gentle.py"),
        ("[wi / sw for wi in w]", "array('f', [wi / sw for wi in w])"),
        ("self.stumps = []", "self.stumps, self.weights = [], []"),
        ("self.stumps.append(stump)", "self.stumps.append(stump); self.weights.append(w)"),
        ("} for s in model.stumps", ', "weights": w} for s, w in zip(model.stumps, model.weights)'),
        array=array,
    )
    assert "numbers in float32" in conform(port["answer"], variant="gentle")


def test_ln_K_in_alpha_is_named_with_two_classes_too():
    answer = mutants.build([(mutants.ALPHA, "alpha = decimal((ln(odds) + ln(2.0)) / 2)")])
    assert causes(conform(answer)) == ["ln K in place of ln(K - 1) in alpha"]


def test_a_floor_that_shows_only_once_a_rate_is_allowed_is_offered_with_it():
    floored = NORMALISE, "weights = [max(weight / total, 1e-6) for weight in weights]"
    report = conform(mutants.build([HALVED, floored]))
    assert report.options == {"allow": {"rate": 0.5, "floor": 1e-6}}


def test_a_rate_behind_alphas_of_another_scale_is_offered_with_it():
    report = conform(mutants.build([HALVED, (mutants.ALPHA, mutants.ALPHA + " / len(y)")]))
    assert report.options == {"allow": {"rate": 0.5, "scale": "any"}}


def test_exact_stumps_that_stop_too_soon_are_not_called_another_learner():
    report = conform(student.build((student.STOP, "error >= 0.49")))
    assert (wrong_parts(report), report.options) == (["stopping"], {})


def test_a_stop_just_short_of_no_edge_is_offered_a_tolerance():
    report = conform(student.build((student.STOP, "error >= 0.5 - 4e-6")))
    assert (wrong_parts(report), report.options) == (["stopping"], {"tolerance": 1e-5})


def test_a_learner_that_is_seen_for_one_round_is_not_called_right():
    report = conform(student.build((student.LIMIT, "self.n_rounds = 1")))
    assert (report.ok, report.parts["learner"]) == (False, None)


def test_ignoring_sample_weight_fails_the_update_alone():
    answer = mutants.build([])
    report = conform(
        lambda case: answer({key: case[key] for key in case if key != "sample_weight"}),
        sample_weight=True,
    )
    assert (wrong_parts(report), causes(report)) == (["update"], ["no sample_weight"])


def test_a_search_of_the_first_1024_features_fails():
    answer = student.build((student.FEATURES, "for j in range(min(len(X[0]), 1024)):"))
    assert wrong_parts(conform(answer)) == ["learner"]


def test_from_predictions_no_part_that_a_cause_names_is_called_right():
    blind = "sum(D[i] for i in misses[h]), h) for h in stumps)"
    model = readmes_class((blind, "len(misses[h]) / len(X), h) for h in stumps)"))
    report = conform(model=model)
    assert "a stump search that ignores the weights" in report
    assert [report.parts[part] for part in ("learner", "update", "vote")].count(True) == 0


def test_from_predictions_a_score_in_place_of_its_sign_is_named():
    score = "sum(a * stump(h, row) for a, h in self.voters)"
    report = conform(model=readmes_class((f"1 if {score} > 0 else -1", score)))
    assert causes(report) == ["the score is returned, not its sign"]
