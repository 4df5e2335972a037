"""Realistic one-line faults of student.py.

Each entry of FAULTS is (old text, new text, *options). The options name the kinds of input
without which the fault cannot show: they are keywords of `conform`.
Faults that keep state between fits show only when one built `answer` is given several cases.
"""

from mutating import mutant, source_of

SOURCE = source_of("subjects/student.py")

VALUE = "value = row[stump.feature]"
SIDE = "value <= stump.threshold"
TOTALS = "sum(wi for wi, yi in zip(w, y) if yi == c)"
PAIRS = "for b in classes if a != b"
FEATURES = "for j in range(d):"
COLUMN = "column = [row[j] for row in X]"
ORDER = "sorted(range(n), key=column.__getitem__)"
GAPS = "pairwise(order)"
RUNNING = "below[y[i]] += w[i]"
SAME = "if low == high:"
MIDDLE = "middle = low / 2 + high / 2"
BETTER = "if cost < least:"
KEEP = "Stump(j, threshold, left, right)"
LIMIT = "self.n_rounds = n_rounds"
RATE = "self.learning_rate = learning_rate"
START = "[1.0] * len(X)"
GIVEN = "else sample_weight"
PRESENT = "if start[i] > 0]"
FIRST = "w = [start[i] / mass for i in present]"
CLASSES = "sorted(set(y))"
COUNT = "k = len(self.classes)"
RESET = "self.rounds = []"
SEARCH = "stump = best_stump(X, y, w, self.classes)"
PERFECT = "if not any(wrong):"
ERROR = "error = sum(wi for wi, miss in zip(w, wrong) if miss)"
STOP = "error >= 1 - 1 / k - 1e-12"
ODDS = "(1 - error) / error"
SHRINK = "alpha *= self.learning_rate"
APPEND = "self.rounds.append((stump, alpha))"
FACTORS = "up, down = math.exp(alpha), math.exp(-alpha)"
NORMALISE = "w = [wi / z for wi in w]"
BATCH = "for row in X:"
VOTERS = "for stump, alpha in self.rounds:"
ADD = "+= alpha"
WINNERS = "[v.index(max(v)) for v in self.votes(X)]"
DECODE = "[self.classes[c] for c in winners]"
SCORE = "v[1] - v[0]"
SOFTMAX = "math.exp(2 * (a - max(v)))"
THRESHOLD = "threshold = middle if middle < high else low"
STORE = "table.append(tally)"
SHARE = "p / sum(ps)"
SUM = "z = sum(w)"

GROUPS = [  # the fields that such faults may fail at, and the faults. A crash is no catch
    # Which features are searched.
    (
        ["stump", "rounds"],
        {
            "last feature skipped": (FEATURES, "for j in range(max(1, d - 1)):"),
            "first feature skipped": (FEATURES, "for j in range(min(1, d - 1), d):"),
            "first 10 features only": (FEATURES, "for j in range(min(d, 10)):"),
            "first 32 features only": (FEATURES, "for j in range(min(d, 32)):"),
            "first 100 features only": (FEATURES, "for j in range(min(d, 100)):"),
            "no more features than rows": (FEATURES, "for j in range(min(d, n)):"),
            "wide tables strided": (FEATURES, "for j in range(0, d, 1 + d // 50):"),
            "last partial block of features dropped": (FEATURES, "for j in range(d - d % 8 or d):"),
            "constant column ends the search": (
                FEATURES,
                "for j in range(next((f for f in range(d) if len({r[f] for r in X}) == 1), d)):",
            ),
            "features with a zero first row skipped": (
                FEATURES,
                "for j in [f for f in range(d) if X[0][f]]:",
            ),
            "binary features skipped": (SAME, "if low == high or len(set(column)) == 2:"),
            "sparse features skipped": (SAME, "if low == high or column.count(0) > 0.9 * n:"),
            "narrow features skipped": (
                SAME,
                "if low == high or column[order[-1]] - column[order[0]] < 1e-3:",
            ),
            "nearly constant features skipped": (
                SAME,
                "if low == high or "
                "math.isclose(column[order[0]], column[order[-1]], rel_tol=1e-3):",
            ),
            "unique integers skipped as ids": (
                SAME,
                "if low == high or (n > 20 and len({v for v in column if v % 1 == 0}) == n):",
            ),
            "columns with equal values deduplicated": (
                FEATURES,
                "for j in {frozenset(r[f] for r in X): f for f in range(d)}.values():",
            ),
            "feature index kept in a byte": (KEEP, "Stump(j % 256, threshold, left, right)"),
        },
    ),
    # Which thresholds are searched.
    (
        ["stump", "rounds"],
        {
            "first gap skipped": (SAME, "if low == high or i == order[0]:"),
            "last gap skipped": (GAPS, "pairwise(order[:-1])"),
            "first 255 gaps only": (GAPS, "pairwise(order[:256])"),
            "first 1000 gaps only": (GAPS, "pairwise(order[:1001])"),
            "outer percentiles skipped": (
                SAME,
                "if low == high or "
                "not column[order[n // 100]] <= low < column[order[-1 - n // 100]]:",
            ),
            "long columns thinned": (SAME, "if low == high or i % (1 + n // 200):"),
            "256 equal bins": (
                SAME,
                "if low == high or len({(v - min(column)) * 256 // (max(column) - "
                "min(column)) for v in (low, high)}) == 1:",
            ),
            "splits inside equal values": (SAME, "if False:"),
            "gaps below 1e-3 ignored": (SAME, "if high - low < 1e-3:"),
            "gaps below 1e-7 ignored": (SAME, "if high - low < 1e-7:", "float64"),
            "relatively close values merged": (SAME, "if math.isclose(low, high, rel_tol=1e-5):"),
            "equal neighbouring labels skipped": (SAME, "if low == high or y[i] == y[after]:"),
            "opposite values merged": (SAME, "if abs(low) == abs(high):"),
            "zero taken as missing": (SAME, "if low == high or not low:"),
            "zero threshold taken as none": (BETTER, "if threshold and cost < least:"),
            "negative thresholds skipped": (BETTER, "if threshold >= 0 and cost < least:"),
            "minimum leaf weight": (
                BETTER,
                "if cost < least and 0.01 < sum(below.values()) < 0.99:",
            ),
            "one polarity": (PAIRS, "for b in classes if a < b"),
            "midpoint by floor division": (MIDDLE, "middle = (low + high) // 2"),
            "midpoint without brackets": (MIDDLE, "middle = low + high / 2"),
            "midpoint as half the gap": (MIDDLE, "middle = (high - low) / 2"),
            "threshold a fixed step up": (THRESHOLD, "threshold = low + 1e-4"),
            "threshold on the upper value": (THRESHOLD, "threshold = high"),
            "threshold rounded to 2 places": (KEEP, "Stump(j, round(threshold, 2), left, right)"),
            "threshold rounded to 6 places": (KEEP, "Stump(j, round(threshold, 6), left, right)"),
            "threshold kept to 6 digits": (KEEP, 'Stump(j, float(f"{threshold:g}"), left, right)'),
            "threshold truncated for integers": (
                KEEP,
                "Stump(j, int(threshold) if low % 1 == high % 1 == 0 else threshold, left, right)",
            ),
        },
    ),
    # How columns are read and sorted.
    (
        ["stump", "rounds"],
        {
            "column rounded": (COLUMN, "column = [round(row[j], 4) for row in X]"),
            "column truncated": (COLUMN, "column = [int(row[j]) for row in X]"),
            "column clipped at a million": (
                COLUMN,
                "column = [max(-1e6, min(1e6, row[j])) for row in X]",
            ),
            "whole numbers wrap at 16 bits": (
                COLUMN,
                "column = [r[j] if r[j] % 1 else (r[j] + 32768) % 65536 - 32768 for r in X]",
            ),
            "minus 999 taken as missing": (
                COLUMN,
                "column = [0 if row[j] == -999 else row[j] for row in X]",
            ),
            "column type from the first row": (
                COLUMN,
                "column = [row[j] if X[0][j] % 1 else int(row[j]) for row in X]",
            ),
            "square table transposed": (
                COLUMN,
                "column = list(X[j]) if n == d else [row[j] for row in X]",
            ),
            "sorted as text": (ORDER, "sorted(range(n), key=lambda i: str(column[i]))"),
            "sorted by magnitude": (ORDER, "sorted(range(n), key=lambda i: abs(column[i]))"),
            "sorted by the first feature": (ORDER, "sorted(range(n), key=lambda i: X[i][0])"),
            "sorted by rounded value": (
                ORDER,
                "sorted(range(n), key=lambda i: round(column[i], 5))",
            ),
            "single feature assumed sorted": (
                ORDER,
                "sorted(range(n), key=column.__getitem__) if d > 1 else range(n)",
            ),
            "sortedness judged from ten rows": (
                ORDER,
                "range(n) if column[:10] == sorted(column[:10]) else sorted(range(n), "
                "key=column.__getitem__)",
            ),
            "one row for each value": (ORDER, "[column.index(v) for v in sorted(set(column))]"),
            "zeros left out of the scan": (
                ORDER,
                "sorted((i for i in range(n) if column[i]), key=column.__getitem__)",
            ),
        },
    ),
    # The cost of a stump.
    (
        ["stump", "rounds"],
        {
            "running sum takes the next weight": (RUNNING, "below[y[i]] += w[after]"),
            "running sum unweighted": (RUNNING, "below[y[i]] += 1 / n"),
            "running sum skips light rows": (RUNNING, "below[y[i]] += w[i] if w[i] > 1e-5 else 0"),
            "running sum rounded": (RUNNING, "below[y[i]] = round(below[y[i]] + w[i], 5)"),
            "class totals unweighted": (TOTALS, "y.count(c) / n"),
            "costs compared to 3 places": (BETTER, "if round(cost, 3) < round(least, 3):"),
            "improvement of 1e-4 needed": (BETTER, "if cost < least - 1e-4:"),
            "improvement of a thousandth needed": (BETTER, "if cost < least * 0.999:"),
            "improvement of half a row needed": (BETTER, "if cost < least - 0.5 / n:"),
            "good enough ends the search": (BETTER, "if cost < least and least > 0.05:"),
            "zero cost taken as unset": (BETTER, "if 1e-12 < cost < least:"),
        },
    ),
    # Which rows are learnt from.
    (
        ["stump", "rounds", "alpha"],
        {
            "last row left out": (PRESENT, "if start[i] > 0 and i < len(X) - 1]"),
            "first 500 rows only": (PRESENT, "if start[i] > 0][:500]"),
            "first 1024 rows only": (PRESENT, "if start[i] > 0][:1024]"),
            "large tables subsampled": (PRESENT, "if start[i] > 0][:: 1 + len(X) // 1500]"),
            "last partial batch of rows dropped": (
                PRESENT,
                "if start[i] > 0][: len(X) // 64 * 64 or None]",
            ),
            "duplicate rows dropped": (
                PRESENT,
                "if start[i] > 0 and (X[i], y[i]) not in zip(X[:i], y)]",
            ),
            "conflicting rows dropped": (PRESENT, "if start[i] > 0 and y[X.index(X[i])] == y[i]]"),
            "rows of zeros dropped": (PRESENT, "if start[i] > 0 and any(X[i])]"),
            "search on the first 256 rows": (
                SEARCH,
                "stump = best_stump(X[:256], y[:256], w[:256], self.classes)",
            ),
            "search trims light rows": (
                SEARCH,
                "stump = best_stump(X, y, [v * (v > max(w) / 1000) for v in w], self.classes)",
            ),
            "classes balanced": (START, "[1 / y.count(c) for c in y]"),
            "rare class boosted": (START, "[5.0 if y.count(c) < len(y) / 20 else 1.0 for c in y]"),
            "starting weights rounded": (FIRST, "w = [round(start[i] / mass, 5) for i in present]"),
        },
    ),
    # When boosting stops.
    (
        ["rounds", "alpha"],
        {
            "one round short": (LIMIT, "self.n_rounds = max(1, n_rounds - 1)"),
            "one round over": (LIMIT, "self.n_rounds = n_rounds + 1"),
            "at most 50 rounds": (LIMIT, "self.n_rounds = min(n_rounds, 50)"),
            "at most 256 rounds": (LIMIT, "self.n_rounds = min(n_rounds, 256)"),
            "no more rounds than rows": (
                "range(self.n_rounds)",
                "range(min(self.n_rounds, len(X)))",
            ),
            "stops at error 0.49": (STOP, "error >= 1 - 1 / k - 0.01"),
            "stops at error 0.499": (STOP, "error >= 1 - 1 / k - 0.001"),
            "stops at a small error": (STOP, "error < 0.01 or error >= 1 - 1 / k - 1e-12"),
            "stops on a repeated stump": (
                STOP,
                "stump in dict(self.rounds) or error >= 1 - 1 / k - 1e-12",
            ),
            "stops on a constant stump": (
                STOP,
                "stump.left == stump.right or error >= 1 - 1 / k - 1e-12",
            ),
            "stops when the error plateaus": (
                STOP,
                'abs(error - vars(self).get("last", 9)) < 1e-4 or setattr(self, "last", '
                "error) or error >= 1 - 1 / k - 1e-12",
            ),
            "stops after ten rounds on one feature": (
                STOP,
                "[s.feature for s, a in self.rounds[-10:]] == [stump.feature] * 10 or error "
                ">= 1 - 1 / k - 1e-12",
            ),
            "stops when one row dominates": (
                STOP,
                "(n := len(w)) > 20 and max(w) > 0.4 or error >= 1 - 1 / k - 1e-12",
            ),
            "stops when a weight is tiny": (STOP, "min(w) < 1e-8 or error >= 1 - 1 / k - 1e-12"),
            "stops at 99 percent accuracy": (
                STOP,
                "(self.rounds and sum(p == t for p, t in zip(self.predict(X), y)) >= 0.99 * "
                "len(y)) or error >= 1 - 1 / k - 1e-12",
            ),
            "nearly perfect taken as perfect": (PERFECT, "if sum(wrong) < 0.005 * len(X):"),
            "perfect judged by row indices": (
                PERFECT,
                "if not any(i for i, miss in enumerate(wrong) if miss):",
            ),
            "perfect stump dropped": (
                "self.rounds.append((stump, 1.0 + sum(a for s, a in self.rounds)))",
                "pass",
            ),
        },
    ),
    # Errors, alphas and weights.
    (
        ["alpha", "stump", "rounds"],
        {
            "error rounded": (
                ERROR,
                "error = round(sum(wi for wi, miss in zip(w, wrong) if miss), 4)",
            ),
            "error unweighted": (ERROR, "error = sum(wrong) / len(wrong)"),
            "error summed over a set": (
                ERROR,
                "error = sum({wi for wi, miss in zip(w, wrong) if miss})",
            ),
            "error floored at 0.01": (ODDS, "(1 - error) / max(error, 0.01)"),
            "error floored at 0.001": (ODDS, "(1 - error) / max(error, 0.001)"),
            "odds smoothed by 1e-4": (ODDS, "(1 - error + 1e-4) / (error + 1e-4)"),
            "alpha capped at 2": (SHRINK, "alpha = min(alpha, 2.0) * self.learning_rate"),
            "alpha floored at 0.01": (SHRINK, "alpha = max(alpha, 0.01) * self.learning_rate"),
            "alpha stored rounded": (APPEND, "self.rounds.append((stump, round(alpha, 4)))"),
            "repeated stump overwrites its vote": (
                APPEND,
                "self.rounds = list({**dict(self.rounds), stump: alpha}.items())",
            ),
            "only the last 100 rounds kept": (
                APPEND,
                "self.rounds = [*self.rounds[-99:], (stump, alpha)]",
            ),
            "right rows keep their weight": (FACTORS, "up, down = math.exp(alpha), 1.0"),
            "update factor capped": (
                FACTORS,
                "up, down = min(math.exp(alpha), 10), math.exp(-alpha)",
            ),
            "weights floored at 1e-5": (NORMALISE, "w = [max(wi / z, 1e-5) for wi in w]"),
            "weights floored at 1e-8": (NORMALISE, "w = [max(wi / z, 1e-8) for wi in w]"),
            "weights capped at a quarter": (NORMALISE, "w = [min(wi / z, 0.25) for wi in w]"),
            "weights rounded": (NORMALISE, "w = [round(wi / z, 8) for wi in w]"),
            "tiny weights flushed": (NORMALISE, "w = [wi / z if wi > 1e-7 else 0.0 for wi in w]"),
            "normalised only when far from 1": (
                NORMALISE,
                "w = [wi / z for wi in w] if abs(z - 1) > 1e-3 else w",
            ),
            "weights reset every 64 rounds": (
                NORMALISE,
                "w = [wi / z for wi in w] if len(self.rounds) % 64 "
                "else [start[i] / mass for i in present]",
            ),
        },
    ),
    # State that outlives a fit or a call.
    (
        ["stump", "rounds", "alpha", "scores", "predictions", "new_predictions"],
        {
            "rounds shared between models": (
                RESET,
                'self.rounds = globals().setdefault("rounds", [])',
            ),
            "first round count sticks": (
                LIMIT,
                'self.n_rounds = globals().setdefault("limit", n_rounds)',
            ),
            "order cached by shape": (
                ORDER,
                'globals().setdefault(f"{n} {d} {j}", sorted(range(n), key=column.__getitem__))',
            ),
            "column cached by its first rows": (
                COLUMN,
                'column = globals().setdefault(f"{n} {j} {X[:2]}", [row[j] for row in X])',
            ),
            "weights cached by labels": (
                FIRST,
                'w = globals().setdefault(f"{y}", [start[i] / mass for i in present])',
                "sample_weight",
            ),
            "stump cached by table and round": (
                SEARCH,
                'stump = globals().setdefault(f"{X} {len(self.rounds)}", best_stump(X, y, '
                "w, self.classes))",
            ),
            "predictions cached by batch size": (
                DECODE,
                'vars(self).setdefault(f"{len(X)}", [self.classes[c] for c in winners])',
            ),
            "first predictions cached": (
                DECODE,
                'vars(self).setdefault("cache", [self.classes[c] for c in winners])',
            ),
            "row cache keyed on three features": (
                STORE,
                'table.append(vars(self).setdefault(f"{row[:3]}", tally))',
            ),
            "row cache keyed on rounded values": (
                STORE,
                "table.append(vars(self).setdefault(str([round(v, 2) for v in row]), tally))",
            ),
            "tally carried between rows": (
                "tally = [0.0] * len(self.classes)",
                "tally = list(table[-1]) if table else [0.0] * len(self.classes)",
            ),
        },
    ),
    # Using the finished model.
    (
        ["stump", "rounds", "scores", "predictions", "new_predictions", "probabilities"],
        {
            "value rounded before comparing": (VALUE, "value = round(row[stump.feature], 5)"),
            "zero value replaced": (VALUE, "value = row[stump.feature] or -math.inf"),
            "close values go left": (
                SIDE,
                "value <= stump.threshold or math.isclose(value, stump.threshold, rel_tol=1e-5)",
            ),
            "comparison padded": (SIDE, "value <= stump.threshold + 1e-6"),
            "votes send equal values right": (
                "index(apply_stump(stump, row))",
                "index(stump.left if row[stump.feature] < stump.threshold else stump.right)",
            ),
            "last round does not vote": (
                VOTERS,
                "for stump, alpha in self.rounds[:-1] or self.rounds:",
            ),
            "first 100 rounds vote": (VOTERS, "for stump, alpha in self.rounds[:100]:"),
            "repeated stump votes once": (VOTERS, "for stump, alpha in dict(self.rounds).items():"),
            "rounds keyed by alpha": (
                VOTERS,
                "for alpha, stump in {round(a, 4): s for s, a in self.rounds}.items():",
            ),
            "small votes pruned": (ADD, "+= alpha if alpha > 0.05 else 0"),
            "constant stumps do not vote": (ADD, "+= alpha * (stump.left != stump.right)"),
            "votes unweighted": (ADD, "+= 1"),
            "winner from rounded votes": (
                WINNERS,
                "[max(range(len(v)), key=lambda c: round(v[c], 1)) for v in self.votes(X)]",
            ),
            "winner needs a margin": (
                WINNERS,
                "[next(c for c, a in enumerate(v) if a > max(v) - 0.01) for v in self.votes(X)]",
            ),
            "winner from capped votes": (
                WINNERS,
                "[max(range(len(v)), key=lambda c: min(v[c], 20)) for v in self.votes(X)]",
            ),
            "batch sorted": (WINNERS, "[v.index(max(v)) for v in self.votes(sorted(X))]"),
            "batch deduplicated": (
                WINNERS,
                "[v.index(max(v)) for v in self.votes(dict.fromkeys(map(tuple, X)))]",
            ),
            "batch cut at 1000 rows": (BATCH, "for row in X[:1000]:"),
            "batch cut to the training size": (
                BATCH,
                'for row in X[: vars(self).setdefault("size", len(X))]:',
            ),
            "square batch transposed": (BATCH, "for row in zip(*X) if len(X) == len(X[0]) else X:"),
            "single row unwrapped": (
                DECODE,
                "[self.classes[c] for c in winners] if len(X) > 1 else self.classes[winners[0]]",
            ),
            "labels from the classes that win": (
                DECODE,
                "[self.classes[sorted(set(winners)).index(c)] for c in winners]",
            ),
            "rows out of range get no votes": (
                ADD,
                "+= alpha * (row[stump.feature] <= "
                "vars(self).setdefault(str(stump.feature), max(r[stump.feature] for r in X)))",
            ),
            "scores negated": (SCORE, "v[0] - v[1]"),
            "scores clipped": (SCORE, "max(-10, min(10, v[1] - v[0]))"),
            "scores squashed": (SCORE, "math.tanh(v[1] - v[0])"),
            "scores from one class": (SCORE, "v[1]"),
            "probabilities reversed": (SOFTMAX, "math.exp(2 * (min(v) - a))"),
            "probabilities not normalised": (SHARE, "p"),
            "probabilities normalised over the batch": (SHARE, "p / sum(map(sum, odds))"),
            "probability columns sorted": ("for p in ps]", "for p in sorted(ps)]"),
        },
    ),
    # Labels.
    (
        ["stump", "rounds", "alpha", "scores", "predictions"],
        {
            "classes in order of appearance": (CLASSES, "list(dict.fromkeys(y))", "labels"),
            "classes sorted as text": (CLASSES, "sorted(set(y), key=str)", "labels"),
            "classes sorted without case": (
                CLASSES,
                "sorted(set(y), key=lambda c: c.lower() if isinstance(c, str) else c)",
                "labels",
            ),
            "class index returned": (
                DECODE,
                "winners if self.classes[0] != -1 else [2 * c - 1 for c in winners]",
                "labels",
            ),
            "two classes returned as signs": (
                DECODE,
                "[2 * c - 1 if len(self.classes) == 2 else self.classes[c] for c in winners]",
                "labels",
            ),
            "text labels cut to the first one's width": (
                DECODE,
                "[v[: len(self.classes[0])] if isinstance(v := self.classes[c], str) else v "
                "for c in winners]",
                "labels",
            ),
            "labels compared by sign": (
                "apply_stump(stump, row) != yi",
                "apply_stump(stump, row) * yi <= 0",
                "labels",
            ),
            "class count from the largest label": (
                COUNT,
                "k = len(self.classes) if isinstance(y[0], str) else max(2, max(y) + 1)",
                "labels",
            ),
            "label 0 does not vote": (ADD, "+= alpha * bool(apply_stump(stump, row))", "labels"),
            "first ten classes only in stumps": (
                PAIRS,
                "for b in classes[:10] if a != b",
                "multiclass",
                "labels",
            ),
        },
    ),
    # More than two classes.
    (
        ["alpha", "stump", "rounds", "predictions"],
        {
            "class term left out": (" + math.log(k - 1)", "", "multiclass"),
            "class term outside the half": (
                " + math.log(k - 1))",
                ") + math.log(k - 1)",
                "multiclass",
            ),
            "class term without a logarithm": ("math.log(k - 1)", "(k - 2)", "multiclass"),
            "class count capped at 4": (COUNT, "k = min(4, len(self.classes))", "multiclass"),
            "single-row classes not counted": (
                COUNT,
                "k = max(2, sum(y.count(c) > 1 for c in self.classes))",
                "multiclass",
            ),
            "stops at a half with many classes": (STOP, "error >= 0.5 - 1e-12", "multiclass"),
            "neighbouring classes only": (
                PAIRS,
                "for b in classes if abs(classes.index(a) - classes.index(b)) == 1",
                "multiclass",
            ),
            "cost ignores third classes": (
                "total - below[left] - (totals[right] - below[right])",
                "totals[left] - below[left] + below[right]",
                "multiclass",
            ),
            "winner needs a majority": (
                WINNERS,
                "[next((c for c, a in enumerate(v) if a >= sum(v) / 2), 0) for v in self.votes(X)]",
                "multiclass",
            ),
            "winner beats only the first class": (
                WINNERS,
                "[max(c for c, a in enumerate(v) if c == 0 or a > v[0]) for v in self.votes(X)]",
                "multiclass",
            ),
        },
    ),
    # Starting weights.
    (
        ["alpha", "stump", "rounds"],
        {
            "weights ignored": (GIVEN, "else [1.0] * len(X)", "sample_weight"),
            "weights truncated": (
                GIVEN,
                "else [int(v) or v for v in sample_weight]",
                "sample_weight",
            ),
            "weights capped at 100": (
                GIVEN,
                "else [min(v, 100) for v in sample_weight]",
                "sample_weight",
            ),
            "zero weight becomes 1": (
                GIVEN,
                "else [v or 1.0 for v in sample_weight]",
                "sample_weight",
            ),
            "weights divided by the row count": (
                "mass = sum(start)",
                "mass = len(start)",
                "sample_weight",
            ),
            "weights misaligned after a zero": (
                FIRST,
                "w = [v / sum(start[: len(X)]) for v in start[: len(X)]]",
                "sample_weight",
            ),
            "absent rows stay": (PRESENT, "if start[i] >= 0]", "sample_weight"),
            "light rows dropped": (PRESENT, "if start[i] > 1e-6]", "sample_weight"),
            "weights applied every round": (
                SUM,
                "z = sum(w := [wi * start[i] for wi, i in zip(w, present)])",
                "sample_weight",
            ),
        },
    ),
    # The learning rate.
    (
        ["alpha", "stump"],
        {
            "rate ignored": (RATE, "self.learning_rate = 1.0", "learning_rate"),
            "rate capped at 1": (
                RATE,
                "self.learning_rate = min(learning_rate, 1.0)",
                "learning_rate",
            ),
            "rate floored at 0.05": (
                RATE,
                "self.learning_rate = max(learning_rate, 0.05)",
                "learning_rate",
            ),
            "rate compounds": (
                SHRINK,
                "alpha *= self.learning_rate ** (1 + len(self.rounds))",
                "learning_rate",
            ),
            "rate skips the first round": (
                SHRINK,
                "alpha *= self.learning_rate if self.rounds else 1",
                "learning_rate",
            ),
            "rate missing from the update": (
                FACTORS,
                "up, down = (math.exp(s * alpha / self.learning_rate) for s in (1, -1))",
                "learning_rate",
            ),
            "normaliser in closed form": (
                SUM,
                "z = k * math.sqrt(error * (1 - error) / (k - 1))",
                "learning_rate",
            ),
            "rate misses the class term": (
                SHRINK,
                "alpha = alpha * self.learning_rate "
                "+ (1 - self.learning_rate) * math.log(k - 1) / 2",
                "multiclass",
                "learning_rate",
            ),
        },
    ),
]
FAULTS = {name: fault for _, faults in GROUPS for name, fault in faults.items()}
FIELDS = {name: fields for fields, faults in GROUPS for name in faults}


def build(*changes, name="answer"):
    """That name, from a fresh copy of student.py with the changes."""
    return mutant(SOURCE, *changes)[name]
