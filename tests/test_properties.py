"""What theory says of every run."""

import math
import random
from copy import deepcopy
from decimal import Decimal
from itertools import pairwise

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import CRITERIA, assert_same_answer, call

from adaboost_ref import boost, check, fit, trace

RATES = 0.25, 1, 1.5


def finite_rounds(case, learner):
    return [each for each in call(boost, case, learner=learner) if each.alpha < math.inf]


def losses(case, rounds):
    """Each row's share of the mean exponential loss after these rounds."""
    total = sum(case["sample_weight"])
    return [
        weight / total * math.exp(-label * sum(r.alpha * r.predictions[i] for r in rounds))
        for i, (label, weight) in enumerate(zip(case["y"], case["sample_weight"]))
    ]


@given(cases(rates=RATES), criteria)
def test_weights_are_a_distribution(case, learner):
    for each in call(boost, case, learner=learner):
        assert min(each.weights) >= 0
        assert math.fsum(each.weights) == approx(1, abs=1e-14)


@given(cases(), criteria)
def test_the_last_hypothesis_has_no_edge_under_the_new_weights(case, learner):
    K = len(set(case["y"]))
    for last, new in pairwise(call(boost, case, learner=learner)):
        missed = [w for w, p, label in zip(new.weights, last.predictions, case["y"]) if p != label]
        assert sum(missed) == approx(1 - 1 / K, abs=1e-14)


@given(cases(classes=[2], rates=RATES), criteria)
def test_weights_are_proportional_to_the_exponential_loss(case, learner):
    rounds = list(call(boost, case, learner=learner))
    for t, each in enumerate(rounds):
        loss = losses(case, rounds[:t])
        assert each.weights == approx([share / sum(loss) for share in loss], rel=1e-12, abs=0)


@given(cases(classes=[2]), criteria)
def test_the_loss_is_the_product_of_normalisers_and_bounds_the_training_error(case, learner):
    rounds = finite_rounds(case, learner)
    product = math.prod(2 * math.sqrt(r.error * (1 - r.error)) for r in rounds)
    assert sum(losses(case, rounds)) == approx(product, rel=1e-12)
    predictions = call(fit, case, learner=learner).predict(case["X"])
    weights = case["sample_weight"]
    missed = sum(w for w, p, label in zip(weights, predictions, case["y"]) if p != label)
    assert missed / sum(weights) <= product + 1e-12
    assert product <= math.exp(-2 * sum((0.5 - r.error) ** 2 for r in rounds)) + 1e-12


@given(cases(classes=[2]), criteria)
def test_alpha_minimises_the_loss_along_its_hypothesis(case, learner):
    rounds = finite_rounds(case, learner)
    for t, each in enumerate(rounds):
        below, at, above = (
            sum(losses(case, [*rounds[:t], each._replace(alpha=each.alpha + step)]))
            for step in (-1e-5, 0, 1e-5)
        )
        assert below > at < above


@given(cases(rates=RATES), criteria)
def test_weight_k_is_k_copies(case, learner):
    rows = [i for i, k in enumerate(case["sample_weight"]) for _ in range(k)]
    copies = {key: [case[key][i] for i in rows] for key in ("X", "y")} | {"sample_weight": None}
    weighted, copied = (call(fit, c, learner=learner) for c in (case, case | copies))
    assert (weighted.hypotheses, weighted.stop) == (copied.hypotheses, copied.stop)
    assert weighted.alphas == approx(copied.alphas, rel=1e-12, abs=1e-14)


@given(cases(rates=RATES), criteria, st.randoms())
def test_row_order_changes_nothing(case, learner, rng):
    order = rng.sample(range(len(case["y"])), len(case["y"]))
    shuffled = {key: [case[key][i] for i in order] for key in ("X", "y", "sample_weight")}
    assert call(fit, case | shuffled, learner=learner) == call(fit, case, learner=learner)


@given(cases(rates=RATES), criteria)
def test_increasing_maps_of_the_features_leave_the_alphas_alone(case, learner):
    maps = math.exp, lambda x: x**3 - 1e6, lambda x: x * 1e-300
    mapped = {"X": [[f(x) for f, x in zip(maps, row)] for row in case["X"]]}
    before, after = (call(fit, c, learner=learner).alphas for c in (case, case | mapped))
    assert before == after


@given(cases(), criteria)
def test_the_callers_lists_are_not_changed(case, learner):
    before = deepcopy(case)
    call(trace, case, learner=learner)["X"][0].clear()
    assert case == before


@pytest.mark.parametrize("learner", CRITERIA)
@given(case=cases())
def test_every_round_is_the_exact_oracles(learner, case):
    exact = oracle.run(case, learner)
    assert_same_answer(call(trace, case, learner=learner), exact.answer)
    assert call(fit, case, learner=learner).stop == exact.stop


@given(cases(rates=[0.1, 0.5, 2], weights=[0, 1, 1e-9, 1e-20], rounds=3), criteria)
def test_rates_and_uneven_weights_agree_with_the_oracle(case, learner):
    exact = oracle.run(case, learner, Decimal)
    assert_same_answer(call(trace, case, learner=learner), exact.answer, rel=1e-10)


def large_table(rng, K):
    """Enough rows for many blocks, with the long runs, repeats and ties that could fool a bound."""
    n = rng.randint(40, 160)
    kinds = [
        rng.random,
        lambda: rng.randrange(3),
        lambda: rng.randrange(25),
        lambda: max(0, rng.gauss(0, 1)),
        lambda: min(0, rng.gauss(-1, 1)),
        lambda: 7,
    ]
    columns = [[draw() for _ in range(n)] for draw in rng.choices(kinds, k=rng.randint(1, 3))]
    columns.append([rng.choice([1, -1]) * x for x in columns[0]] if K % 2 else columns[0])
    noise, ranked = rng.choice([0.02, 0.3, 1]), sorted(rng.choice(columns))
    y = [
        rng.randrange(K) if rng.random() < noise else ranked.index(x) * K // n
        for x in next(column for column in columns if sorted(column) == ranked)
    ]
    spread = rng.choice([[1], [1], [0, 1, 2], [1, 1e-3, 1e-6], [1, *[1e-18] * 30]])
    return {
        "X": [list(row) for row in zip(*rng.sample(columns, len(columns)))],
        "y": [*range(K), *y[K:]],
        "n_rounds": 4,
        "sample_weight": [1] * K + rng.choices(spread, k=n - K),
    }


@pytest.mark.parametrize("learner", CRITERIA)
@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 2, 2, 3, 4]))
def test_the_blocked_search_is_brute_force_on_large_tables(learner, seed, K):
    case = large_table(random.Random(seed), K)
    exact = oracle.run(case, learner, float if learner == "entropy" else Decimal)
    assert_same_answer(call(trace, case, learner=learner), exact.answer, rel=1e-10)


@pytest.mark.parametrize("learner", CRITERIA)
@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 2, 3]))
def test_check_accepts_every_tied_stump_on_large_tables(learner, seed, K):
    rng = random.Random(seed)
    case = large_table(rng, K) | {"n_rounds": 1}
    case["sample_weight"] = weights = rng.choices([1.0, 1e-13], [1, 9], k=len(case["y"]))
    weights[:K] = [1.0] * K
    tied = oracle.best_stumps(case["X"], case["y"], weights, range(K), learner)
    for stump in rng.sample(tied, min(3, len(tied))):
        answer = oracle.run(
            case, [[oracle.label_of(stump, row) for row in case["X"]]], float
        ).answer
        assert check(case | answer, learner=learner)


@given(st.lists(st.integers(1, 9), min_size=12, max_size=12))
def test_a_class_that_is_heaviest_on_both_sides_gives_way_to_a_runner_up(weights):
    case = {"X": [[x] for x in range(3) for _ in range(4)], "y": [0, 1, 2, 3] * 3, "n_rounds": 3}
    case["sample_weight"] = weights
    assert_same_answer(call(trace, case), oracle.run(case).answer)
