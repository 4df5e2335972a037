"""conform catches one-change faults in each variant, and passes the correct versions."""

import mutants
import pytest
from mutating import source_of
from support import OPTIONS, call

from adaboost_ref import conform, trace

SOURCE = source_of("oracles/oracle_family.py")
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
    ("real", OUTPUT, "2 * " + OUTPUT, "outputs", "a built-in rate of 2"),
    ("real", OUTPUT, "-" + OUTPUT, "outputs", "a flipped sign"),
    ("real", OUTPUT, "1 / math.log(2) * " + OUTPUT, "outputs", "log base 2"),
    ("real", OUTPUT, "2 * each / sum(sums) - 1 for each in sums", "outputs", "Gentle"),
    ("real", OUTPUT, OUTPUT.replace("(K - 1) * ", ""), "outputs", "factor K - 1", "multiclass"),
    ("real", OUTPUT, OUTPUT.replace("rate * ", ""), "outputs", "no learning rate", "learning_rate"),
    ("real", "sum(logs) / K", "(sum(logs) / K if K == 2 else 0)", "outputs", None, "multiclass"),
    ("real", FLOOR, "1e-3", "outputs", "shares clipped at 0.001"),
    ("real", FLOOR, "0.0", "answer", None),
    ("real", SHARES, "sum((1 for i in rows", "outputs", "unweighted shares"),
    (
        "real",
        STEP,
        STEP.replace("-given", "given"),
        "weights",
        "a flipped sign in the weight update",
    ),
    ("real", STEP, STEP + " ** 0.5", "weights", "a half step in the weight update"),
    ("real", STEP, STEP + " ** (K - 1)", "weights", "no division by K - 1", "multiclass"),
    ("real", "sum(f[k] - min(f) for", "sum(f[k] > 0 for", "predictions", None),
    ("real", "for column in (X, y, weights)", "for column in (X, y, [1] * len(y))", "stump", None),
    ("r2", ALPHA, "0.5 * " + ALPHA, "alpha", "alphas times one number"),
    ("r2", ALPHA, "rate * beta if", "alpha", "e/(1 - e) in place"),
    ("r2", ALPHA, "ln(1 / beta) if", "alpha", "no learning rate", "learning_rate"),
    ("r2", BETA, "beta ** (rate * losses[i])", "weights", "a flipped sign in the weight update"),
    ("r2", BETA, "beta ** (1 - losses[i])", "weights", "no learning rate", "learning_rate"),
    ("r2", BETA, "beta if losses[i] < 0.5 else 1", "weights", None),
    ("r2", LARGEST, "max(residuals)", "error", "taken at weight 0", "sample_weight"),
    ("r2", "(largest or 1)", "max(1, largest / 2)", "rounds", None),
    ("r2", "(largest or 1)", "largest", "answer", None),
    ("r2", "lambda r: r * r", "lambda r: r", "error", "the linear loss"),
    ("r2", "1 - exp(-r)", "exp(-r)", "rounds", "no reason"),
    ("r2", "weights[i] * losses[i] for", "losses[i] / len(y) for", "error", "an unweighted error"),
    ("r2", STOP, "if error > 0.999:", "answer", "rounds with no edge are kept"),
    (
        "r2",
        'for t in range(case["n_rounds"])',
        'for t in range(min(50, case["n_rounds"]))',
        "rounds",
        "no reason",
    ),
    (
        "real",
        'for _ in range(case["n_rounds"])',
        'for _ in range(min(10, case["n_rounds"]))',
        "rounds",
        "no reason",
    ),
    ("r2", "in sorted(pairs):", "in pairs:", "predictions", "not sorted"),
    (
        "r2",
        "(label_of(h, row), alpha) for",
        "(label_of(h, row), 1) for",
        "predictions",
        "alpha is ignored",
    ),
    (
        "r2",
        "return prediction\n",
        "return sum(p * a for p, a in pairs) / (2 * half)\n",
        "predictions",
        "the weighted mean",
    ),
    ("r2", "= least_squares(X, y, weights,", "= least_squares(X, y, [1] * len(y),", "stump", None),
]
FAULTS += [
    ("r2", "(each - least) * 10**10 <= whole", "each == max(costed)[0]", "stump", None),
    ("r2", "means = mean(left, y, weights),", "means = threshold,", "rounds", None),
    ("r2", "in range(len(X[0])):", "in range(1):", "stump", None),
    ("r2", STOP, "if error >= 0.45:", "rounds", None),
    (
        "gentle",
        "-rate * mean_of_y, rate * mean_of_y",
        "-mean_of_y / 2, mean_of_y / 2",
        "outputs",
        "rate of 0.5",
    ),
    (
        "gentle",
        "for column in (X, y, weights)",
        "for column in (X, y, [1] * len(y))",
        "stump",
        None,
    ),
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


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}-{fault[3]}")
def test_a_faulty_real_or_r2_fails_at_its_field(fault):
    variant, old, new, field, cause, *options = fault
    report = conform(build((old, new)), variant=variant, **dict.fromkeys(options, True))
    assert (report.ok, report.field) == (False, field), repr(report)
    assert list(report.parts.values()).count(False) <= 1, repr(report)
    assert cause in repr(report) if cause else "Likely cause" not in report, repr(report)


@pytest.mark.parametrize("fault", DISCRETE_FAULTS, ids=lambda fault: f"{fault[0]}-{fault[3]}")
def test_a_faulty_m1_or_viola_jones_fails_at_its_field(fault):
    variant, old, new, field, *options = fault
    report = conform(mutants.build([(old, new)]), variant=variant, **dict.fromkeys(options, True))
    assert report.field == field, repr(report)


@pytest.mark.parametrize("variant", ["m1", "viola-jones", "real", "gentle", "r2"])
def test_the_oracle_and_our_own_run_pass(variant):
    refused = {"r2": ["multiclass", "labels"], "gentle": ["multiclass"]}.get(variant, [])
    options = {name: True for name in OPTIONS if name not in refused}
    for answer in build(), lambda case: call(trace, case):
        report = conform(answer, variant=variant, **options)
        assert report, repr(report)
        assert f", as {variant}," in report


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
    assert conform(answer, variant="r2").field == "predictions"


@pytest.mark.parametrize("guarded", ["each / sum(sums) + 1e-10", "each + 1e-10", "each + 1e-16"])
def test_real_with_a_small_guard_passes(guarded):
    answer = build(("max(each / sum(sums), floor)", guarded))
    assert conform(answer, variant="real")


@pytest.mark.parametrize("guard", ["1e-10", "1e-12"])
def test_r2_with_a_small_guard_passes(guard):
    assert conform(build(("(largest or 1)", f"(largest + {guard})")), variant="r2")
