"""The stump search is brute force, with its sieve or without."""

import math
import random
import tracemalloc
from decimal import Decimal
from itertools import permutations
from unittest import mock

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import CRITERIA, assert_same_answer, call, spheres

import adaboost_ref
from adaboost_ref import check, fit, trace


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
    """Long runs, repeats, ties and uneven weights: what could fool a running sum."""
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
def test_the_search_is_brute_force_on_large_tables(learner, seed, K):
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


def sieve_off(X, orders, *_):
    cuts = {
        j: [n for n in range(1, len(order)) if X[order[n - 1]][j] < X[order[n]][j]]
        for j, order in enumerate(orders)
    }
    return mock.Mock(cuts=lambda *_: cuts)


def searcher(X, y, sample_weight=None):
    """The search of a table, and the weights of its first round."""
    task = adaboost_ref.Task(X, y, 1, sample_weight, 1)
    return adaboost_ref.StumpSearch(task), adaboost_ref.Weights.start(task.sample_weight).values


def least(search, weights, criterion, constant=True):
    """The least cost of the splits. The constant may be left out, if there is a threshold."""
    costs = [split.cost for split in search.splits(weights, criterion, tie=0.0)]
    return min(costs if constant else costs[:-1] or costs)


@pytest.mark.parametrize("learner", CRITERIA)
@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 2, 3, 7]), rate=st.sampled_from([1, 3]))
@example(seed=905, K=3, rate=3)  # every cut seems to cost what the constant does: next to nothing
def test_the_sieve_changes_no_result(learner, seed, K, rate):
    rng = random.Random(seed)
    case = large_table(rng, K) | {"n_rounds": 12, "learning_rate": rate}
    if seed % 2:  # weights that fade towards the ends of a feature, where a side is light
        ranked = sorted(row[0] for row in case["X"])
        fade = 10 ** -rng.uniform(0.05, 2)
        case["sample_weight"] = [fade ** abs(ranked.index(row[0]) - 20) for row in case["X"]]
    with mock.patch.object(adaboost_ref, "Sieve", sieve_off):
        plain = call(fit, case, learner=learner)
    assert call(fit, case, learner=learner) == plain


@given(seed=st.integers(0, 2**32), offset=st.sampled_from([0, -1e6]))
def test_the_sieve_changes_no_least_squares_stump(seed, offset):
    rng = random.Random(seed)
    case = large_table(rng, 5) | {"variant": "r2"}
    case["y"] = [offset + label**3 + rng.random() for label in case["y"]]
    with mock.patch.object(adaboost_ref, "Sieve", sieve_off):
        plain = call(trace, case)
    assert call(trace, case) == plain


@pytest.mark.parametrize("learner", CRITERIA)
@pytest.mark.parametrize("K", [2, 3])
def test_many_ties_cost_one_pass_over_the_rows(learner, K):
    """Every threshold ties: each value has one row of each class."""
    reads = 0

    class Counted(list):
        def __getitem__(self, i):
            nonlocal reads
            reads += 1
            return super().__getitem__(i)

    n = 600
    task = adaboost_ref.Task([[i // K] for i in range(n)], [*range(K)] * (n // K), 1, None, 1)
    splits = adaboost_ref.StumpSearch(task).splits(Counted([1 / n] * n), learner)
    assert len(splits) == n // K
    assert n <= reads <= 4 * n


def equal_classes(rng, K, copies):
    """Each class has the same weight, so that many cuts tie for the least error."""
    y = [*range(K)] * copies
    spread = rng.choice([0.1, 3, 100])
    return [[max(1, round(rng.gauss(k, spread), 1)), rng.random(), k % 5] for k in y], y


@given(seed=st.integers(0, 2**32), K=st.integers(3, 6), copies=st.integers(1, 4))
def test_classes_of_equal_size_agree_with_the_oracle(seed, K, copies):
    X, y = equal_classes(random.Random(seed), K, copies)
    case = {"X": X, "y": y, "n_rounds": 4}
    assert_same_answer(call(trace, case), oracle.run(case).answer)


@pytest.mark.parametrize(("K", "copies"), [(30, 7), (120, 1), (60, 3)])
def test_the_sieve_changes_no_result_among_many_classes(K, copies):
    X, y = equal_classes(random.Random(K), K, copies)
    with mock.patch.object(adaboost_ref, "Sieve", sieve_off):
        plain = fit(X, y, 15)
    assert fit(X, y, 15) == plain


def test_of_a_thousand_tied_cuts_only_the_first_is_costed():
    search, weights = searcher([[x] for x in range(1000)], range(1000))
    assert [split.cut for split in search.splits(weights, "error", 0.0)] == [1, None]
    assert search.best(weights, "error") == (0, 0.5, 0, 1)
    assert least(search, weights, "error") == approx(0.998)


@pytest.mark.parametrize("learner", ["error", "gini"])
def test_one_heavy_row_leaves_few_cuts_to_cost(learner):
    search, weights = searcher(*spheres(500, seed=1), [1e12] + [1] * 499)
    assert len(search.splits(weights, learner, 0.0)) < 50


@pytest.mark.parametrize("learner", CRITERIA)
@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 3]), power=st.integers(3, 40))
def test_the_sieve_changes_no_result_beside_heavy_rows(learner, seed, K, power):
    rng = random.Random(seed)
    case = large_table(rng, K) | {"learning_rate": 0.01}
    for i in rng.sample(range(40), rng.choice([1, 1, 2])):
        case["sample_weight"][i] = 10.0**power
    with mock.patch.object(adaboost_ref, "Sieve", sieve_off):
        plain = call(fit, case, learner=learner)
    assert call(fit, case, learner=learner) == plain


@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 3, 4]), heavy=st.sampled_from([1, 1e20]))
def test_the_least_error_with_and_without_the_constant(seed, K, heavy):
    case = large_table(random.Random(seed), K)
    case["sample_weight"][0] = heavy
    search, weights = searcher(case["X"], case["y"], case["sample_weight"])
    rows = [row for row in zip(case["X"], case["y"], weights) if row[2]]

    def missed(j, at, left, right):
        return math.fsum(w for x, k, w in rows if k != (left if x[j] <= at else right))

    constants = [missed(0, 0, k, k) for k in range(K)]
    others = [
        missed(j, at, *pair)
        for j in range(len(case["X"][0]))
        for at in sorted({x[j] for x, _, _ in rows})[:-1]
        for pair in permutations(range(K), 2)
    ]
    for constant, costs in (True, others + constants), (False, others or constants):
        assert least(search, weights, "error", constant) == approx(min(costs), rel=1e-10, abs=0)


@pytest.mark.parametrize(("learner", "cost"), [("gini", 1 / 3), ("entropy", 2 / 3 * math.log(2))])
def test_the_least_impurity(learner, cost):
    search, weights = searcher([[0], [1], [2]], [1, -1, 1])
    assert least(search, weights, learner) == least(search, weights, learner, False) == approx(cost)


@pytest.mark.parametrize("K", [2, 100])
def test_fit_needs_at_most_60_bytes_a_cell(K):
    rng = random.Random(0)
    X, y = [[rng.random() for _ in range(12)] for _ in range(2000)], [*range(K)] * (2000 // K)
    tracemalloc.start()
    try:
        fit(X, y, 3)
        assert tracemalloc.get_traced_memory()[1] <= 60 * 2000 * 12
    finally:
        tracemalloc.stop()


@given(cases(rates=[0.5, 1]), criteria)
def test_votes_by_feature_are_the_plain_sum(case, learner):
    model = call(fit, case, learner=learner)
    X = [[x / 2 for x in row] for row in case["X"]] + case["X"]
    voters = list(zip(model.hypotheses, model.alphas))
    plain = [[sum(a for h, a in voters if h(row) == c) for c in model.classes] for row in X]
    assert model.votes(X) == [approx(row, rel=1e-14) for row in plain]
