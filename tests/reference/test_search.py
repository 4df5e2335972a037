"""The stump search is brute force, with its sieve or without."""

import random
from decimal import Decimal
from unittest import mock

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from strategies import cases, criteria
from support import CRITERIA, assert_same_answer, call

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


def sieve_off(orders, cuts, *_):
    return mock.Mock(cuts=lambda *_: dict(enumerate(cuts)))


@pytest.mark.parametrize("learner", CRITERIA)
@given(seed=st.integers(0, 2**32), K=st.sampled_from([2, 2, 3, 7]), rate=st.sampled_from([1, 3]))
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
    task = adaboost_ref.checked_task(
        [[i // K] for i in range(n)], [*range(K)] * (n // K), 1, None, 1
    )
    splits = adaboost_ref.StumpSearch(task).splits(Counted([1 / n] * n), learner)
    assert len(splits) == n // K
    assert n <= reads <= 4 * n


@given(cases(rates=[0.5, 1]), criteria)
def test_votes_by_feature_are_the_plain_sum(case, learner):
    model = call(fit, case, learner=learner)
    X = [[x / 2 for x in row] for row in case["X"]] + case["X"]
    voters = list(zip(model.hypotheses, model.alphas))
    plain = [[sum(a for h, a in voters if h(row) == c) for c in model.classes] for row in X]
    assert model.votes(X) == [approx(row, rel=1e-14) for row in plain]
