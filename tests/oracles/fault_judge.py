"""Is a mutant a real fault? A brute-force judge from the docs alone, which never uses the checker.

The judge replays an answer's own hypotheses, so ties, thresholds and the scale of alpha are free.
It names the reason for a fault, or gives None.
"""

import copy
import json
import random
import signal
from functools import cache
from math import exp, inf, isfinite, log, sqrt

TOL = 1e-6
TABLES = 240
LOSS = {"linear": lambda r: r, "square": lambda r: r * r, "exponential": lambda r: 1 - exp(-r)}
COST = {  # of a leaf, from its class weights
    "error": lambda t: sum(sorted(t)[:-1]),
    "gini": lambda t: sum(v * (1 - v / sum(t)) for v in t if v),
    "entropy": lambda t: -sum(v * log(v / sum(t)) for v in t if v),
    "z": lambda t: 2 * sqrt(t[0] * t[1]),
}


class Fault(Exception):
    pass


def need(condition, reason):
    if not condition:
        raise Fault(reason)


@cache
def tables(variant, multiclass, rates):
    rng, cases = random.Random(2027), []
    while len(cases) < TABLES:
        kind = ["smooth", "smooth", "discrete", "discrete", "separable", "flat"][len(cases) % 6]
        n, d = rng.randint(2, rng.choice([6, 14, 30])), rng.randint(1, 4)
        K = rng.choice([2, 3, 3, 4]) if multiclass else 2
        scale, shift = rng.choice([0.01, 1, 1, 100]), rng.choice([0, 0, -5, 5])
        draw = (lambda: rng.randint(-1, 1)) if kind in ("discrete", "flat") else rng.random
        X = [[float(scale * (draw() + shift)) for _ in range(d)] for _ in range(n)]
        for j in range(d):
            if rng.random() < (0.7 if kind == "flat" else 0.1):
                X = [[*x[:j], X[0][j], *x[j + 1 :]] for x in X]
        j, noise = rng.randrange(d), rng.choice([0.1, 0.3, 1])
        y = [sum(x[j] > z[j] for z in X) * K // n for x in X]
        if kind != "separable":
            y = [rng.randrange(K) if rng.random() < noise else c for c in y]
        if len(set(y)) < 2:
            continue
        if variant == "r2":
            unit, blur = rng.choice([0.01, 1, 50]), kind == "smooth"
            y = [unit * (3 * c - 1 + blur * rng.gauss(0, 1) ** 3) for c in y]
        elif len(set(y)) == 2:
            y = [1 if c == max(y) else -1 for c in y]
        # New rows mix the training values, so that none falls inside a threshold's gap.
        new = [[rng.choice(X)[j] for j in range(d)] for _ in range(6)] + rng.sample(X, 2)
        case = {"X": X, "y": y, "X_new": new, "n_rounds": rng.choice([1, 2, 3, 5, 8, 12, 30])}
        if variant == "r2":
            case["loss"] = rng.choice(sorted(LOSS))
        if rates:
            case["learning_rate"] = rng.choice([1.0, 1.0, 0.1, 0.5, 2.0])
        cases.append({**case, "variant": variant})
    # Two rare tables, which a run on 2,000 showed that these lacked.
    if variant == "r2":  # an error of one half, but for rounding
        X = [[1.0], [2.0], [3.0], [0.0]]
        y = [-0.00995302826089427, -0.00985885957839971, -0.010009931406915458, 0.02075]
    else:  # one pure leaf, and one with an output of 0
        X, y = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0]], [-1, -1, -1, 1]
    cases.append({"X": X, "y": y, "X_new": X, "n_rounds": 5, "variant": variant})
    return sorted(cases, key=lambda c: len(c["X"]) * c["n_rounds"])


def judge(case, answer):
    """Return the criteria and scales of alpha that explain the answer, or raise Fault."""
    X, y, variant, rounds = case["X"], case["y"], case["variant"], answer["rounds"]
    n, classes, rate = len(X), sorted(set(y)), case.get("learning_rate", 1.0)
    K, rows, r2, real = len(classes), range(n), variant == "r2", variant in ("real", "gentle")
    w = [1 / (K * y.count(c)) if variant == "viola-jones" else 1 / n for c in y]
    criteria = {"squares"} if r2 else {"error", "gini", "entropy"}
    criteria |= set() if r2 else {"split"} if not real else {"z"} if K == 2 else set()
    scales, size = {1} if r2 else {1, 2}, max(map(abs, y))
    bar = 0.5 if r2 or variant == "m1" else 1 - 1 / K
    splits = [(0, inf, [list(rows)])]
    for j in range(len(X[0])):
        for t in sorted({x[j] for x in X})[:-1]:
            splits.append((j, t, [[i for i in rows if (X[i][j] > t) == s] for s in (0, 1)]))

    def tally(leaf):
        return [sum(w[i] for i in leaf if y[i] == c) for c in classes]

    def mean(leaf):
        return sum(w[i] * y[i] for i in leaf) / sum(w[i] for i in leaf)

    def squares(leaf, m):
        return sum(w[i] * (y[i] - m) ** 2 for i in leaf)

    def cost(name, leaves):
        if r2:
            return sum(squares(leaf, mean(leaf)) for leaf in leaves)
        if name == "split":  # least error among the stumps that are not constant
            if len(leaves) == 1:
                return inf
            a, b = map(tally, leaves)
            return 1 - max(a[p] + b[q] for p in range(K) for q in range(K) if p != q)
        return sum(COST[name](tally(leaf)) for leaf in leaves)

    def best(name):
        costs = [cost(name, s[2]) for s in splits]
        least = min(costs)
        slack = 1e-9 * costs[0] + 1e-20 * size**2 if r2 else 1e-7 if name == "z" else 1e-13
        return least, [s for s, c in zip(splits, costs) if c <= least * (1 + TOL) + slack < inf]

    def fits(leaf, out):
        """May this leaf say this?"""
        if r2:
            return abs(out - mean(leaf)) <= TOL * size
        t = tally(leaf)
        if not real:
            return t[classes.index(out)] >= max(t) * (1 - TOL) - 1e-13
        if variant == "gentle":
            return abs(out[1] - rate * mean(leaf)) <= 2 * TOL * rate
        logs, W = [v / (K - 1) for v in out], sum(t)
        low = max(log(v / W) - q for v, q in zip(t, logs) if v)
        high = min(log(max(v / W, 1e-5) + 1e-10 + 1e-10 / W) - q for v, q in zip(t, logs))
        return low <= high + 10 * TOL and abs(sum(out)) <= K * K * TOL

    def losses(h):
        if not r2:
            return [float(p != c) for p, c in zip(h, y)]
        top = max(abs(p - c) for p, c in zip(h, y)) or 1
        return [LOSS[case.get("loss", "linear")](abs(p - c) / top) for p, c in zip(h, y)]

    def error(h):
        return sum(a * b for a, b in zip(w, losses(h)))

    def no_edge(name):
        if name == "split" and len(splits) == 1:
            name = "error"
        for _, _, leaves in best(name)[1]:
            if r2:
                h = {i: mean(leaf) for leaf in leaves for i in leaf}
                yield error([h[i] for i in rows]) >= bar - TOL
            elif real:
                yield all(max(t) - min(t) <= 10 * TOL * sum(t) for t in map(tally, leaves))
            else:
                yield cost("split" if name == "split" else "error", leaves) >= bar - TOL

    need(len(rounds) <= case["n_rounds"], "rounds")
    history, perfect, free = [], False, False
    for r in rounds:
        h, alpha = r["outputs" if real else "predictions"], 1
        need(len(h) == n, "hypothesis")
        if real:
            h = [(-v, v) if K == 2 else tuple(v) for v in h]
            need(all(len(v) == K and all(map(isfinite, v)) for v in h), "outputs")
        else:
            need(all(isfinite(p) if r2 else p in classes for p in h), "hypothesis")
        same = [s for s in splits if all(len({h[i] for i in leaf}) == 1 for leaf in s[2])]
        need(same, "hypothesis")
        valid = [s for s in same if free or all(fits(leaf, h[leaf[0]]) for leaf in s[2])]
        if not free:
            need(valid or not (real or r2), "outputs")
            for name in sorted(criteria):
                least, top = best(name)
                if name in ("error", "split") and not real:
                    ok = error(h) <= least * (1 + TOL) + 1e-13
                    ok = ok and (name == "error" or len(set(h)) > 1 or len(splits) == 1)
                else:
                    ok = any(s in top for s in valid)
                if not ok:
                    criteria.remove(name)
        if real:
            own = [v[classes.index(c)] for v, c in zip(h, y)]
            perfect = all(classes[v.index(max(v))] == c for v, c in zip(h, y))
            w = w if free else [a * exp(-o / (K - 1)) for a, o in zip(w, own)]
        elif (
            perfect or list(h) == y or (r2 and max(abs(p - c) for p, c in zip(h, y)) < 1e-13 * size)
        ):
            need(r["alpha"] == r["alpha"], "alpha")
            perfect, free, alpha = True, True, 0 if perfect else 1e200
        elif not free:
            e = error(h)
            need(0 < e < 1, "split")
            alpha = log((1 - e) / e) if r2 else log((1 - e) / e * bar / (1 - bar)) / 2
            if alpha < 0 and (r2 or (variant == "m1" and K > 2) or r["alpha"] == 0):
                alpha = 0
            scales = {
                s for s in scales if abs(r["alpha"] - s * alpha) <= TOL * (abs(alpha) + 0.01) * s
            }
            need(scales, "alpha")
            w = [a * exp(alpha * (1 if r2 else 2) * (b - 1)) for a, b in zip(w, losses(h))]
        else:
            alpha = r["alpha"] / max(scales)
        # Once a tolerated floor on the weights could act, only the vote is still judged.
        total = sum(w)
        free = free or min(w) < 1e-15 * max(total, 1)
        w = [a / total for a in w]
        history.append((h, alpha, same if len(set(h)) > 1 else splits[:1]))

    def allowed(says):
        """The predictions that may follow from what each round says of a row."""
        alphas = [a for _, a, _ in history]
        if r2:
            if not says:
                return [sum(y) / n]
            if len(rounds) == 2 and rounds[0]["alpha"] == rounds[1]["alpha"] and not perfect:
                return [min(says)]
            half, pairs = sum(alphas) / 2, list(zip(says, alphas))
            sides = [
                (sum(a for p, a in pairs if p < v), sum(a for p, a in pairs if p > v)) for v in says
            ]
            return [v for v, s in zip(says, sides) if max(s) <= half * (1 + TOL) + 1e-8]
        votes = [
            sum(v[k] if real else a * (v == c) for v, a in zip(says, alphas))
            for k, c in enumerate(classes)
        ]
        tied = [c for c, v in zip(classes, votes) if v >= max(votes) - TOL * (1 + abs(max(votes)))]
        return tied + [0] * (tied == [-1, 1])

    got = list(answer["predictions"]) + list(answer["new_predictions"])
    need(len(answer["predictions"]) == n and len(got) == n + len(case["X_new"]), "vote")
    for x, p in zip(X + case["X_new"], got):
        says = [{h[leaves[x[j] > t][0]] for j, t, leaves in same} for h, _, same in history]
        if all(len(s) == 1 for s in says):
            need(any(abs(p - v) <= 1e-9 * size for v in allowed([s.pop() for s in says])), "vote")
    is_short = criteria and len(rounds) < case["n_rounds"] and not (perfect or free)
    if is_short and not (rounds and got[:n] == y):
        criteria = {name for name in criteria if any(no_edge(name))}
        need(criteria, "stop")
    return criteria, scales


def cases_for(options):
    variant = options.get("variant", "samme")
    return tables(variant, variant == "m1" or "multiclass" in options, "learning_rate" in options)


@cache
def baseline(original_answer, options):
    """The original's answers and verdicts. It must pass, or this raises."""
    answers = [(c, original_answer(copy.deepcopy(c))) for c in cases_for(json.loads(options))]
    result = [(c, json.dumps(c), a, judge(c, a)) for c, a in answers]
    need(set.intersection(*(v[0] for *_, v in result)), "the original's splits")
    return result


def ring(*_):
    raise Fault("hang")


def reason(original_answer, mutant_answer, options):
    """The first fault found, or None. It is "split" or "stop" only if nothing else is wrong."""
    known, criteria, scales = baseline(original_answer, json.dumps(options)), None, {1, 2}
    previous, late = signal.signal(signal.SIGALRM, ring), "split"
    try:
        for case, text, expected, verdict in known:
            signal.alarm(2)
            try:
                answer = mutant_answer(json.loads(text))
            except Fault:
                raise
            except Exception:
                return "crash"
            signal.alarm(0)
            if answer != expected:
                try:
                    verdict = judge(case, answer)
                except Fault as fault:
                    if str(fault) != "stop":
                        raise
                    verdict, late = (set(), scales), "stop"
            criteria = verdict[0] if criteria is None else criteria & verdict[0]
            scales = scales & verdict[1]
            need(scales, "alpha")
        return None if criteria else late
    except Fault as fault:
        return str(fault)
    except (TypeError, ValueError, ArithmeticError):
        return "malformed"
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)
