"""Write golden/ from the oracle. Like the oracle, this imports nothing from the product."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import oracle
import oracle_family

GOLDEN = Path(__file__).parents[2] / "golden"


def signs(text):
    return [{"+": 1, "-": -1}[char] for char in text]


def case(x, y, n_rounds, **options):
    X = [list(row) if isinstance(row, tuple) else [row] for row in x]
    return {"X": X, "y": signs(y) if isinstance(y, str) else y, "n_rounds": n_rounds, **options}


PARITY = case(range(3), "+-+", 3)
FIVE = case(range(5), [0, 0, 1, 0, 1], 3)
THREE_CLASSES = case(range(6), [0, 0, 1, 1, 2, 2], 3)
CRITERIA = case(range(4), [0, 1, 0, 1], 1, sample_weight=[1, 3, 2, 4])
TOY_X = 6, 4, 9, 8, 3, 1, 5, 1.5, 2, 9
TOY_Y = 9.5, 8.5, 8.75, 8, 7, 6.5, 6.5, 2.5, 1, 2

VECTORS = {
    # name: (why, case[, learner])
    "parity": ("No stump fits these three points, and three rounds do; one is constant", PARITY),
    "parity-cycle": (
        "Parity run on: the error tends to (3 - sqrt 5)/4, the golden-ratio cycle of Rudin,"
        " Daubechies and Schapire",
        PARITY | {"n_rounds": 12},
    ),
    "li-hang": (
        "Example 8.1 of Li Hang, Statistical Learning Methods. The often-quoted third alpha,"
        " 0.7514, comes from rounded weights",
        case(range(10), "+++---+++-", 3),
    ),
    "freund-schapire": (
        "Freund and Schapire's ten-point toy, on coordinates from a course",
        case(zip(TOY_X, TOY_Y), "++-+-+-+--", 3),
    ),
    "harrington": (
        "Chapter 7 of Harrington, Machine Learning in Action. Round 3 is a constant stump",
        case([(1, 2.1), (2, 1.1), (1.3, 1), (1, 1), (2, 1)], "++--+", 3),
    ),
    "weighted-error": ("The error is weighted, and only the new stump moves the weights", FIVE),
    "three-classes": ("SAMME adds ln(K - 1) to the vote", THREE_CLASSES),
    "five-classes": (
        "An error of 3/5 is an edge among five classes",
        case(range(5), [*range(5)], 2),
    ),
    "learning-rate": ("The rate scales ln(K - 1) too", THREE_CLASSES | {"learning_rate": 0.5}),
    "criterion-error": ("Least error finds 1/5 where Gini finds 3/10", CRITERIA),
    "criterion-gini": ("Gini finds 3/10 where least error finds 1/5", CRITERIA, "gini"),
    "criterion-entropy": (
        "Entropy finds 3/11 where Gini finds 2/11",
        case(range(4), "-+-+", 2, sample_weight=[1, 4, 2, 4]),
        "entropy",
    ),
    "gini-constant": (
        "Both sides of the best Gini split take the same class",
        case(range(6), "---+--", 2),
        "gini",
    ),
    "no-threshold": (
        "With no threshold the stump is a constant, and then no edge is left",
        case([5, 5, 5], "+-+", 3),
        "gini",
    ),
    "perfect": ("A stump with no mistake gets an infinite vote", case(range(4), "--++", 3)),
    "perfect-reversed": ("The second class may be on the left", case(range(2), "+-", 3)),
    "no-edge": (
        "XOR three times over: the error is 1/2, however twelfths round",
        case([(0, 0), (0, 1), (1, 0), (1, 1)] * 3, "-++-" * 3, 3),
    ),
    "negative-vote": (
        "A hypothesis worse than chance is voted against, and one that is always wrong decides",
        PARITY,
        [signs("-++"), signs("+++"), signs("-+-")],
    ),
    "underflow": (
        "At rate 3 the error soon falls below every double",
        FIVE | {"n_rounds": 20, "learning_rate": 3},
    ),
    "huge-vote": ("A vote above 1e300 is out of range", FIVE | {"learning_rate": 1e301}),
    "perfect-beats-tiny": (
        "Missing a row that is too light for a double still costs more than missing none",
        case(range(3), "--+", 3, sample_weight=[1e100, 1e-300, 1e100]),
    ),
    "tiny-weight": (
        "No weight or error is floored",
        case(range(3), [0, 1, 0], 1, sample_weight=[1, 1, 1e-20]),
    ),
    "weight-returns": (
        "The last row starts too light for a double, and is back in round 2",
        case(range(4), "-+--", 2, sample_weight=[2e100, 1e100, 1e-100, 1e-300]),
    ),
    "zero-weight-class": (
        "A class seen only at weight 0 does not count in K",
        case(range(6), [0, 0, 1, 0, 1, 2], 2, sample_weight=[1, 1, 1, 1, 1, 0]),
    ),
    "zero-weight-threshold": (
        "A row of weight 0 makes no threshold, and missing it is no mistake",
        case([0, 1, 4], "-++", 2, sample_weight=[1, 0, 1]),
    ),
    "one-sign": ("Labels that are all +1 still mean two classes", case(range(2), "++", 2)),
    "text-labels": (
        "Classes are sorted by code point, not as met and not by UTF-16 unit",
        case(range(3), ["\U0001f600", "\uff5e", "\U0001f600"], 3),
    ),
    "equal-errors": (
        "Two equal errors in a row are no reason to stop",
        case(range(3), "+-+", 5, sample_weight=[22, 33, 33]),
    ),
    "vote-tie": (
        "Two equal votes cancel, and the first class wins",
        case(range(3), "+-+", 2, sample_weight=[2, 3, 3]),
    ),
    "equal-columns": ("The lowest feature wins a tie", case(zip(range(5), range(5)), "--+-+", 3)),
    "near-tie": (
        "Costs within 1e-10 tie, so the lower threshold wins though it costs a little more",
        case(range(3), "+-+", 1, sample_weight=[1, 2, 1 + 1e-12]),
    ),
    "adjacent-doubles": (
        "The midpoint would round onto the upper value, so the lower one is the threshold",
        case([1 + 2**-52, 1 + 2**-51], "-+", 1),
    ),
    "huge-doubles": ("The midpoint must not overflow", case([1.5e308, 1.7e308], "-+", 1)),
}

M1, VIOLA_JONES = {"variant": "m1"}, {"variant": "viola-jones"}
REAL, R2 = {"variant": "real"}, {"variant": "r2"}
TEN = case(range(10), "+++---+++-", 3)
CURVE = (
    case(
        range(12), [1, 0.5, 0, 0.25, 1, 2, 2.5, 9, 4, 4.5, 5, 5.25], 4, X_new=[[-1], [6.5], [7.25]]
    )
    | R2
)
ZERO = {"feature": 0, "threshold": 0.0, "left": 0.0, "right": 0.0}

VARIANTS = {
    "m1": ("No ln(K - 1) in the vote", case(range(4), [0, 0, 1, 2], 4) | M1),
    "m1-no-edge": (
        "An error of 1/2 is no edge, though it beats guessing",
        case(range(4), [*range(4)], 2) | M1,
    ),
    "viola-jones": ("Each class starts with half of the weight", TEN | VIOLA_JONES),
    "viola-jones-weighted": (
        "Sample weights share out a class's total",
        THREE_CLASSES | VIOLA_JONES | {"sample_weight": [1, 3, 5, 0, 2, 7]},
    ),
    "real": (
        "Round 1 has a pure leaf, whose missing share counts as 2^-52",
        TEN | REAL | {"X_new": [[2.5], [2.75]]},
        "gini",
    ),
    "real-mixed": (
        "No leaf is pure, so no share is floored; and the rate scales every output",
        case([0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2], "++-+---+++--", 3, learning_rate=0.5) | REAL,
        "gini",
    ),
    "real-perfect": ("Two pure leaves end the run", case(range(4), "--++", 3) | REAL, "gini"),
    "real-no-edge": (
        "On XOR every output is 0",
        case([(0, 0), (0, 1), (1, 0), (1, 1)], "-++-", 3) | REAL,
        "gini",
    ),
    "real-three-classes": (
        "SAMME.R",
        case([0] * 4 + [1] * 5 + [2] * 6, [*map(int, "001201112012222")], 3) | REAL,
        "gini",
    ),
    "gentle": (
        "A leaf's output is the difference of its shares: 1 and -1/7 in round 1",
        TEN | {"variant": "gentle", "X_new": [[2.5], [2.75]]},
        "gini",
    ),
    "r2-linear": ("The linear loss", CURVE),
    "r2-square": ("The square loss", CURVE | {"loss": "square"}),
    "r2-exponential": (
        "The exponential loss, and a learning rate",
        CURVE | {"loss": "exponential", "learning_rate": 0.5},
    ),
    "r2-absent": (
        "Residuals 0, 0, 1 and 4 have mean loss 5/16, whatever an absent row's is",
        case(range(5), [0, 0, 1, 4, 1000], 1, sample_weight=[1, 1, 1, 1, 0]) | R2,
        [ZERO],
    ),
    "r2-perfect": (
        "A perfect fit gets an infinite vote",
        case(range(4), [0.1, 0.1, 0.1, 7], 3) | R2,
    ),
    "r2-no-edge": ("A mean loss of 1/2 stops the run", case([0, 0, 1, 1], [0, 2, 5, 5], 3) | R2),
    "r2-median-tie": (
        "Two equal alphas: the weighted median is the lower prediction",
        case([(1, 1), (0, 0), *[(0, 1)] * 8], [8] * 2 + [2] * 2 + [4] * 6, 2) | R2,
    ),
}


def vector(why, case, learner="error"):
    is_discrete = case.get("variant") not in ("real", "gentle", "r2")
    exact = is_discrete and "learning_rate" not in case
    run = oracle_family.run(case, learner, Fraction if exact else Decimal)
    how = "exact fractions and 60-digit logarithms" if exact else "60-digit decimals"
    about = (
        f"{why}. The numbers are from tests/oracles/oracle{'' if is_discrete else '_family'}.py,"
        f" in {how}."
        f" Learner: {learner if isinstance(learner, str) else 'any'}. Stop: {run.stop}."
        f" Ties: {'some' if run.has_ties else 'none'}."
    )
    return {"version": 1, "about": about} | case | run.answer


def as_json(trace):
    """One key, or one round, on each line."""
    parts = {key: json.dumps(value) for key, value in trace.items()}
    parts["rounds"] = f"[{','.join(f'{chr(10)}  {json.dumps(r)}' for r in trace['rounds'])}]"
    return "{" + ",\n ".join(f'"{key}": {text}' for key, text in parts.items()) + "}\n"


def parity_text():
    answer = oracle.run(PARITY).answer
    text = "AdaBoost on x = 0, 1, 2 with y = 1, -1, 1, which no single stump can fit.\n"
    for t, played in enumerate(answer["rounds"], 1):
        constant = played["stump"]["left"] == played["stump"]["right"]
        form = "always {left}" if constant else "{left} if x <= {threshold} else {right}"
        text += f"""
round {t}  weights  {"  ".join(f"{weight:.4f}" for weight in played["weights"])}
         stump    {form.format(**played["stump"])}
         error    {played["error"]:.4f}
         alpha    {played["alpha"]:.4f}
"""
    text += "\nx   y  score f(x)  margin y*f(x)\n"
    for (x,), label, score in zip(PARITY["X"], PARITY["y"], answer["scores"]):
        text += f"{x} {label:3} {score:+11.4f} {label * score:+14.4f}\n"
    return text


def files():
    recipes = VECTORS | {f"variants/{name}": recipe for name, recipe in VARIANTS.items()}
    vectors = {f"{name}.json": as_json(vector(*recipe)) for name, recipe in recipes.items()}
    return vectors | {"parity.txt": parity_text()}


if __name__ == "__main__":
    for stale in GOLDEN.rglob("*.json"):
        stale.unlink()
    for name, text in files().items():
        (GOLDEN / name).write_text(text)
