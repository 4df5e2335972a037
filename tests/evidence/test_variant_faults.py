"""conform catches one-change faults in each variant, and passes the correct versions."""

from pathlib import Path

import mutants
import pytest
from support import OPTIONS, call, first_failure

from adaboost_ref import conform, trace

SOURCE = (Path(__file__).parents[1] / "oracles/oracle_family.py").read_text("utf-8")
OUTPUT = "rate * (K - 1) * (each - sum(logs) / K) for each in logs"
STEP = "exp(-given[i][classes.index(y[i])] / (K - 1))"
FLOOR = "number(2) ** -52"
SHARES = "sum((weights[i] for i in rows"
LARGEST = "max(residuals[i] for i in present)"
BETA = "beta ** (rate * (1 - losses[i]))"
ALPHA = "rate * ln(1 / beta) if"
HALF = "if below >= half or ties(below, half):"
STOP = "if 2 * error > 1 or ties(2 * error, 1):"

# (variant, old, new, the field that fails, the likely cause or None, *options)
FAULTS = [
    ("real", OUTPUT, "2 * " + OUTPUT, "outputs", "a doubled step in the outputs"),
    ("real", OUTPUT, "-" + OUTPUT, "outputs", "a flipped sign in the outputs"),
    ("real", OUTPUT, "1 / math.log(2) * " + OUTPUT, "outputs", "log base 2 in the outputs"),
    ("real", OUTPUT, "2 * each / sum(sums) - 1 for each in sums", "outputs", "Gentle"),
    ("real", OUTPUT, OUTPUT.replace("(K - 1) * ", ""), "outputs", "factor K - 1", "multiclass"),
    ("real", OUTPUT, OUTPUT.replace("rate * ", ""), "outputs", "no learning rate", "learning_rate"),
    ("real", "sum(logs) / K", "(sum(logs) / K if K == 2 else 0)", "outputs", None, "multiclass"),
    ("real", FLOOR, "1e-3", "outputs", None),
    ("real", FLOOR, "0.0", "answer", None),
    ("real", SHARES, "sum((1 for i in rows", "outputs", "unweighted shares"),
    ("real", STEP, STEP.replace("-given", "given"), "weights", "a flipped sign in the last"),
    ("real", STEP, STEP + " ** 0.5", "weights", "a half step in the last"),
    ("real", STEP, STEP + " ** (K - 1)", "weights", None, "multiclass"),
    ("real", "sum(f[k] - min(f) for", "sum(f[k] > 0 for", "predictions", None),
    ("real", "for column in (X, y, weights)", "for column in (X, y, [1] * len(y))", "stump", None),
    ("r2", ALPHA, "0.5 * " + ALPHA, "alpha", "a half step in alpha"),
    ("r2", ALPHA, "rate * beta if", "alpha", None),
    ("r2", ALPHA, "ln(1 / beta) if", "alpha", "no learning rate", "learning_rate"),
    ("r2", BETA, "beta ** (rate * losses[i])", "weights", "a flipped sign in the last"),
    ("r2", BETA, "beta ** (1 - losses[i])", "weights", None, "learning_rate"),
    ("r2", BETA, "beta if losses[i] < 0.5 else 1", "weights", None),
    ("r2", LARGEST, "max(residuals)", "error", "a row of weight 0", "sample_weight"),
    ("r2", "(largest or 1)", "max(1, largest / 2)", "error", "not divided by the largest"),
    ("r2", "(largest or 1)", "largest", "answer", None),
    ("r2", "lambda r: r * r", "lambda r: r", "error", "the linear loss"),
    ("r2", "1 - exp(-r)", "exp(-r)", "rounds", "No case with the exponential loss"),
    ("r2", "weights[i] * losses[i] for", "losses[i] / len(y) for", "error", "an unweighted error"),
    ("r2", STOP, "if error > 0.999:", "alpha", "has no edge"),
    (
        "r2",
        'for t in range(case["n_rounds"])',
        'for t in range(min(50, case["n_rounds"]))',
        "rounds",
        "a cap",
    ),
    (
        "real",
        'for _ in range(case["n_rounds"])',
        'for _ in range(min(10, case["n_rounds"]))',
        "rounds",
        "a cap",
    ),
    ("r2", "in sorted(pairs):", "in pairs:", "predictions", None),
    ("r2", "(label_of(h, row), alpha) for", "(label_of(h, row), 1) for", "predictions", None),
    (
        "r2",
        "return prediction\n",
        "return sum(p * a for p, a in pairs) / (2 * half)\n",
        "predictions",
        None,
    ),
    ("r2", "= least_squares(X, y, weights,", "= least_squares(X, y, [1] * len(y),", "stump", None),
]
DISCRETE_FAULTS = [
    ("m1", "K = 2 if is_m1 else len(classes)", "K = len(classes); is_m1 = False", "alpha"),
    ("m1", mutants.NO_EDGE, "if error > 0.45:", "rounds"),
    ("m1", "min(error, chance) if is_m1 else error", "error", "alpha"),
    ("m1", mutants.SHRINK, "shrink = odds**-0.5", "weights"),
    ("viola-jones", "weight / totals[label]", "weight", "weights"),
    ("viola-jones", "weight / totals[label]", "weight * totals[label]", "weights"),
    (
        "viola-jones",
        "weight / totals[label]",
        "weight / y.count(label)",
        "weights",
        "sample_weight",
    ),
]


def build(*changes):
    return mutants.build(changes, SOURCE)


def require_caught(judge, variant, old, new, field, cause, *options):
    report = judge(build((old, new)), variant=variant, **dict.fromkeys(options, True))
    assert (report.ok, report.field) == (False, field), repr(report)
    assert cause is None or cause in repr(report), repr(report)


OF_THE_WHOLE_RUN = [fault for fault in FAULTS if fault[3] in ("stump", "rounds")]


@pytest.mark.parametrize(
    "fault",
    [f for f in FAULTS if f not in OF_THE_WHOLE_RUN],
    ids=lambda fault: f"{fault[0]}-{fault[3]}",
)
def test_a_faulty_real_or_r2_fails_at_its_field(fault):
    require_caught(first_failure, *fault)


@pytest.mark.parametrize("fault", OF_THE_WHOLE_RUN, ids=lambda fault: f"{fault[0]}-{fault[3]}")
def test_conform_finds_a_fault_that_no_one_case_shows(fault):
    require_caught(conform, *fault)


@pytest.mark.parametrize("fault", DISCRETE_FAULTS, ids=lambda fault: f"{fault[0]}-{fault[3]}")
def test_a_faulty_m1_or_viola_jones_fails_at_its_field(fault):
    variant, old, new, field, *options = fault
    report = first_failure(
        mutants.build([(old, new)]), variant=variant, **dict.fromkeys(options, True)
    )
    assert report.field == field, repr(report)


@pytest.mark.parametrize("variant", ["m1", "viola-jones", "real", "r2"])
def test_the_oracle_and_our_own_run_pass(variant):
    options = dict.fromkeys(OPTIONS[1:3] if variant == "r2" else OPTIONS, True)
    for answer in build(), lambda case: call(trace, case):
        report = conform(answer, variant=variant, **options)
        assert report, repr(report)
        assert ("underflow" in report, "variant " + variant in report) == (False, True)


def test_real_with_opencvs_floor_and_gini_splits_passes():
    answer = build(
        (FLOOR, "1e-5"), ('def run(case, learner="error"', 'def run(case, learner="gini"')
    )
    report = conform(answer, variant="real", learner="gini")
    assert report, repr(report)


def test_the_upper_of_two_tied_medians_is_caught():
    """In 60 digits, so that the two alphas come out as one double."""
    upper = (HALF, "if below > half and not ties(below, half):")
    answer = build(upper, ("(case, learner, number)", "(case, learner, Decimal)"))
    assert first_failure(answer, variant="r2").field == "predictions"


@pytest.mark.parametrize("guarded", ["each / sum(sums) + 1e-10", "each + 1e-10", "each + 1e-16"])
def test_real_with_a_small_guard_passes(guarded):
    answer = build(("max(each / sum(sums), floor)", guarded))
    assert first_failure(answer, variant="real") is None
