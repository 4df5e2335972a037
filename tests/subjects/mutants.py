"""Implementations that are one small change from the oracle run in floats.

A change is (text in oracle.py, its replacement).
"""

from mutating import mutant, source_of

SOURCE = source_of("oracles/oracle.py")

ERROR = "error = sum(weight for weight, miss in zip(weights, wrong) if miss)"
ODDS = "odds = (1 - error) / error * (K - 1)"
ALPHA = "alpha = decimal(rate * ln(odds) / 2)"
SHRINK = "shrink = odds**-rate"
UPDATE = "weight / error * (1 if miss else shrink) for weight, miss in zip(weights, wrong)"
EXP = "w * math.exp(float(alpha if miss else -alpha)) for w, miss in zip(weights, wrong)"
TOTAL = "total = sum(weights)\n"
START = 'weights = [number(w) for w in case.get("sample_weight", [1] * len(y))]'
PICK = "stump = stumps[0]"
PREDICT = "predictions = [label_of(stump, row) for row in X]"
NO_EDGE = "if ties(error, chance) or (K > 2 and error > chance):"
PERFECT = 'alpha, stop = INFINITY, "perfect"'
STOP = 'if stop == "perfect":'
VOTE = "tally[label] += alpha"
COMPARE = 'row[stump["feature"]] <= stump["threshold"]'
MIDPOINT = "return middle if middle < high else low"
CONSTANTS = 'if criterion == "error" or not costed:'
UNWEIGHTED = "for column in (X, y, weights)", "for column in (X, y, [1] * len(y))"
KEPT = 'rounds.append(kept | ({"stump": stump} if stump else {}))'
FLIP = "def flip(s): return s | {'threshold': s['threshold'] + (s['left'] > 0) / 1e9}\n"
NO_STUMP = KEPT, "rounds.append(kept)"
BARE = KEPT, 'rounds.append({"predictions": predictions, "alpha": kept["alpha"]})'

# name: (the field at which conform fails, its changes[, the options that reach the fault])
FAULTY = {
    "log base 2": ("alpha", [(ALPHA, ALPHA.replace("ln(", "math.log2("))]),
    "log base 10": ("alpha", [(ALPHA, ALPHA.replace("ln(", "math.log10("))]),
    "alpha halved again": ("alpha", [(ALPHA, ALPHA + " / 2")]),
    "alpha negated": ("alpha", [(ALPHA, ALPHA + " * -1")]),
    "alpha from (1+e)/(1-e)": ("alpha", [(ODDS, "odds = (1 + error) / (1 - error)")]),
    "a large epsilon": ("alpha", [(ODDS, "odds = (1 - error) / (error + 1e-4)")]),
    "error clipped": ("alpha", [(ODDS, "odds = (1 - error) / max(error, 1e-3)")]),
    "a small error taken for none": ("rounds", [(STOP, 'if stop == "perfect" or error < 0.01:')]),
    "alpha capped": ("alpha", [(ALPHA, "alpha = decimal(min(1.0, ln(odds) / 2))")]),
    "scale depends on the table": ("alpha", [(ALPHA, ALPHA + " * (1 + (len(X) > 3))")]),
    "unweighted error": ("error", [(ERROR, "error = sum(wrong) / len(wrong)")]),
    "stale normaliser": ("error", [(UPDATE, EXP), (TOTAL, "total = 1 if t else sum(weights)\n")]),
    "half step": ("weights", [(SHRINK, "shrink = odds**-0.5")]),
    "doubled step": ("weights", [(SHRINK, "shrink = odds**-2")]),
    "flipped update": ("weights", [(SHRINK, "shrink = odds")]),
    "half step, weights not reported": ("alpha", [(SHRINK, "shrink = odds**-0.5"), BARE]),
    "no update": ("weights", [(SHRINK, "shrink = 1")]),
    "update from the starting weights": (
        "weights",
        [(UPDATE, "1 if miss else shrink for miss in wrong")],
    ),
    "update by the ensemble": (
        "weights",
        [(UPDATE, UPDATE.replace("wrong", "[heaviest(v)[0] != c for v, c in zip(votes, y)]"))],
    ),
    "weights clipped": ("weights", [(UPDATE, f"max(w, 1e-7) for w in [{UPDATE}]")]),
    "learner ignores the weights": ("rounds", [UNWEIGHTED]),
    "learner ignores the weights and goes on": ("stump", [UNWEIGHTED, (NO_EDGE, "if False:")]),
    "one polarity": ("rounds", [("if a != b:", "if a < b:")]),
    "first feature only": ("stump", [("in range(len(X[0])):", "in range(1):")]),
    "last threshold skipped": (
        "stump",
        [("pairwise(values)", "pairwise(values[:-1] if len(values) > 2 else values)")],
    ),
    "whole-number thresholds": ("rounds", [(MIDPOINT, "return float(math.floor(middle))")]),
    "flipping < gives > for >=": (
        "error",
        [
            (MIDPOINT, "return high"),
            NO_STUMP,
            (COMPARE, COMPARE.replace("<=", "<")),
            (
                "has_ties |= len(stumps) > 1",
                "predictions = [label_of(flip(stump), row) for row in X]",
            ),
            ("def missed(", FLIP + "def missed("),
        ],
    ),
    "criterion depends on the table": (
        "stump",
        [("classes, learner)\n", 'classes, learner if len(X) < 15 else "gini")\n')],
    ),
    "y as the hypothesis": ("stump", [(PREDICT, "predictions = y"), NO_STUMP]),
    "reports another stump": ("stump", [(KEPT, KEPT.replace(": stump}", ": stumps[-1]}"))]),
    "crash at zero error": ("answer", [(PERFECT, "alpha = 1 / error")]),
    "NaN at zero error": ("error", [(PERFECT, PERFECT + "; error = math.nan")]),
    "perfect round dropped": ("rounds", [(PERFECT, "break")]),
    "raises with no edge": ("answer", [('stop = "no-edge"', "raise RuntimeError('no edge')")]),
    "made-up vote with no edge": (
        "alpha",
        [(NO_EDGE, "if False:"), (ALPHA, ALPHA + " or Decimal(1)")],
    ),
    "gives up at error 0.4": ("rounds", [(NO_EDGE, "if error > 0.4:")]),
    "stops on equal errors": (
        "rounds",
        [(STOP, 'if stop == "perfect" or (t and ties(error, rounds[-2]["error"]) and t < 2):')],
    ),
    "one round short": ("rounds", [('range(case["n_rounds"])', 'range(case["n_rounds"] - 1)')]),
    "one round over": ("rounds", [('range(case["n_rounds"])', 'range(case["n_rounds"] + 1)')]),
    "unweighted vote": ("scores", [(VOTE, "tally[label] += 1")]),
    "predict uses the last stump": (
        "predictions",
        [("[labels[0] for labels in winners]", "predictions")],
    ),
    "predict is inverted": ("predictions", [("[labels[0] for", "[-labels[0] for")]),
    "two-class alpha for more": ("alpha", [(ODDS, "odds = (1 - error) / error")], "multiclass"),
    "stops at 1/2 for more": ("rounds", [("1 - number(1) / K", "0.5")], "multiclass"),
    "sample weights ignored": ("weights", [(START, "weights = [1.0] * len(y)")], "sample_weight"),
    "tiny weights floored": (
        "error",
        [(START, START.replace("number(w)", "w and max(w, 2e-16)"))],
        "sample_weight",
    ),
    "weightless class counts": (
        "alpha",
        [("{y[i] for i in present}", "set(y)")],
        "multiclass",
        "sample_weight",
    ),
    "rate not in the update": ("weights", [(SHRINK, "shrink = 1 / odds")], "learning_rate"),
    "rate not on ln(K-1)": (
        "alpha",
        [(ALPHA, ALPHA + " + decimal((1 - rate) * ln(K - 1.0) / 2)")],
        "multiclass",
        "learning_rate",
    ),
    "midpoint rounds up": ("rounds", [(MIDPOINT, "return middle")], "float64"),
}

# Correct, with other habits than the reference's.
CORRECT = {
    "unchanged": [],
    "last tie": [(PICK, "stump = stumps[-1]")],
    "twice alpha": [(ALPHA, ALPHA + " * 2")],
    "unnormalised weights": [("[float(weight) for", "[weight * 3**t for")],
    "< at a data value": [
        (COMPARE, COMPARE.replace("<=", "<")),
        (MIDPOINT, "return high"),
        NO_STUMP,
    ],
    "+1e-10 in the ratio": [(ODDS, "odds = (1 - error) / (error + 1e-10)")],
    "+1e-10 in both terms": [(ODDS, "odds = (1 - error + 1e-10) / (error + 1e-10)")],
    "error clipped at 1e-5": [(ODDS, "odds = (1 - error) / max(error, 1e-5)")],
    "no constant stump": [(CONSTANTS, "if not costed:")],
    "weights floored before they are normalised": [(UPDATE, f"max(w, 1e-16) for w in [{UPDATE}]")],
    "gini": [('learner="error"', 'learner="gini"')],
    "finite perfect vote": [(PERFECT, 'alpha, stop = Decimal(1), "perfect"')],
    "goes on with no edge": [(NO_EDGE, "if False:")],
    "stops with no training error": [
        (STOP, 'if stop == "perfect" or [heaviest(tally)[0] for tally in votes] == y:')
    ],
    "vote ties go to the last class": [("[labels[0] for", "[labels[-1] for")],
    "reports the least": [BARE],
}


def build(changes, source=SOURCE, **names):
    run = mutant(source, *changes, **names)["run"]
    return lambda case: run(case, number=float).answer
