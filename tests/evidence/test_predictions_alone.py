"""conform(model=...) catches course-style slips, names them, and passes correct classes."""

import mutants
import pytest
import student_faults as student

from adaboost_ref import conform

SLIPS = {  # the change, the part that fails, and the cause
    "unweighted vote": ((student.ADD, "+= 1"), "vote", "alpha is ignored in the vote"),
    "0 and 1": ((student.DECODE, "winners"), "vote", "a class's number from 0"),
    "inverted": (("v.index(max(v))", "v.index(min(v))"), "vote", "the vote is inverted"),
    "half step": ((student.FACTORS, "up, down = math.exp(alpha), 1"), "update", "a half step"),
    "doubled step": ((student.SHRINK, "alpha *= 2"), "update", "a doubled step"),
    "forgetful": (("wi * (up if", "(up if"), "update", "w = exp(...)"),
    "balanced": ((student.START, "[1 / y.count(c) for c in y]"), "update", "a balanced start"),
    "log base 10": (("(math.log((", "(math.log10(("), "alpha", "log base 10"),
    "1/error": ((student.ODDS, "1 / error"), "alpha", "ln(1/e) in place"),
    "one over": ((student.LIMIT, "self.n_rounds = n_rounds + 1"), "stopping", "one round too many"),
    "one under": ((student.LIMIT, "self.n_rounds = n_rounds - 1"), "stopping", "one round too few"),
    "one polarity": ((student.PAIRS, "for b in classes if a < b"), None, "report their rounds"),
    "first feature": ((student.FEATURES, "for j in range(1):"), None, "report their rounds"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_fails_with_its_true_cause_or_none(name):
    change, part, cause = SLIPS[name]
    report = conform(model=student.build(change, name="AdaBoost"))
    assert (report.ok, "predictions" in report.field, cause in report) == (False, True, True)
    assert [each for each, ok in report.parts.items() if ok is False] == [part] * bool(part)


@pytest.mark.parametrize("name", sorted(set(mutants.CORRECT) - {"reports the least"}))
def test_a_correct_oracle_passes_on_its_predictions(name):
    answer = mutants.build(mutants.CORRECT[name])
    report = conform(lambda case: {"predictions": answer(case)["predictions"]})
    assert report, repr(report)


def test_every_option_reaches_the_model():
    options = dict.fromkeys(["multiclass", "sample_weight", "learning_rate", "labels"], True)
    assert conform(model=student.build(name="AdaBoost"), **options)
    deaf = student.build((student.GIVEN, "else [1.0] * len(X)"), name="AdaBoost")
    assert "sample_weight" in conform(model=deaf, sample_weight=True).case


def test_how_many_of_the_students_faults_show_in_predictions():
    other_outputs = student.SCORE, student.SOFTMAX, student.SHARE, "for p in ps]"
    faults = [f for f in student.FAULTS.values() if len(f) == 2 and f[0] not in other_outputs]
    fields = [conform(model=student.build(fault, name="AdaBoost")).field for fault in faults]
    caught = sum(field in ("predictions", "new_predictions") for field in fields)
    print(f"{caught} of {len(faults)} fail a prediction, and {fields.count('answer')} crash")
    assert (len(faults), caught >= 120) == (153, True)
