"""The model, custom learners, and what the library refuses."""

import json
import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction
from math import inf, log, nan

import pytest
from pytest import approx
from support import PARITY, VECTORS, call, playing

from adaboost_ref import Model, Stump, boost, fit, trace

X, Y = PARITY


def test_two_class_outputs():
    model = fit(X, ["b", "a", "b"], 3)
    assert (model.classes, model.stop) == (["a", "b"], "rounds")
    assert model.predict([[-5], [0.5], [0.6], [1.5], [9]]) == ["b", "b", "a", "a", "b"]
    assert model.votes([[0]]) == [approx([log(3) / 2, log(10) / 2])]
    assert model.margins(X, ["b", "a", "a"]) == approx(
        [log(q) / 2 for q in (10 / 3, 6 / 5, 2 / 15)]
    )
    assert model.predict_proba(X[:2]) == [approx([3 / 13, 10 / 13]), approx([6 / 11, 5 / 11])]
    assert model.predict([]) == []


def test_three_class_outputs():
    model = call(fit, VECTORS["three-classes"])  # at x = 0 its stumps say 0, 0, 1
    assert model.votes([[0]]) == [approx([log(40) / 2, log(28) / 2, 0])]
    assert model.margins([[0]] * 3, [0, 1, 2]) == approx(
        [log(q) / 2 for q in (10 / 7, 0.7, 1 / 40)]
    )
    assert model.predict_proba([[0]]) == [approx([40 / 69, 28 / 69, 1 / 69])]
    with pytest.raises(ValueError, match="two classes, not 3"):
        model.scores([[0]])


@pytest.mark.parametrize("rounds", range(5))
def test_the_first_rounds_are_the_shorter_fit(rounds):
    case = [[5], [5], [5]], Y  # one round, then no edge
    assert fit(*PARITY, 9).first(rounds) == fit(*PARITY, rounds)
    assert fit(*case, 9).first(rounds).stop == ("rounds" if rounds == 0 else "no-edge")


def test_staged_predictions_are_each_shorter_models():
    model = fit(X, Y, 3)
    assert list(model.staged_predict(X)) == [[1, -1, -1], [-1, -1, 1], Y]
    assert list(model.first(0).staged_predict(X)) == []
    calls = []
    counted = [lambda row, h=h: calls.append(row) or h(row) for h in model.hypotheses]
    assert len(list(model._replace(hypotheses=counted).staged_predict(X))) == 3
    assert len(calls) == 3 * len(X)


def test_a_frame_is_read_through_its_array():
    class Frame:
        def __init__(self, values):
            self.__array__ = lambda: values

        def __iter__(self):
            return iter(["a column's name"])

    assert fit(Frame(X), Frame(Y), 3).predict(Frame(X)) == Y


def test_large_integers_that_stay_apart_as_floats_are_taken():
    X = [[2**60 + 1, 2**53 + 1], [2**61 + 1, 2**53 + 1], [2**60 + 1, 5]]
    assert fit(X, [0, 1, 0]).predict(X) == [0, 1, 0]


def test_a_model_of_no_rounds():
    model = call(fit, VECTORS["no-edge"])
    row = [[0, 1]]
    assert (model.predict(row), model.scores(row), model.alphas) == ([-1], [0], [])
    assert model.predict_proba(row) == [[0.5, 0.5]]


@pytest.mark.parametrize(("last", "alpha"), [([1, -1, 1], inf), ([-1, 1, -1], -inf)])
def test_a_perfect_hypothesis_decides_alone(last, alpha):
    model = fit(X, Y, 5, learner=playing(X, [[1, 1, 1], last]))
    assert (model.alphas, model.stop) == ([approx(log(2) / 2), alpha], "perfect")
    assert (model.predict(X), model.margins(X, Y)) == (Y, [inf] * 3)
    assert model.predict_proba(X) == [[0, 1], [1, 0], [0, 1]]


@pytest.mark.parametrize("hypothesis", [[0, 0, 0, 0], [1, 2, 0, 0], [2, 2, 1, 1]])
def test_no_better_than_chance_among_three_classes(hypothesis):
    X = [[0], [1], [2], [3]]
    model = fit(X, [0, 1, 2, 2], sample_weight=[1, 1, 0.5, 0.5], learner=playing(X, [hypothesis]))
    assert (model.alphas, model.stop) == ([], "no-edge")


@pytest.mark.parametrize(("edge", "rounds"), [(1e-10, 0), (1e-9, 1)])
def test_an_edge_must_be_larger_than_a_tie(edge, rounds):
    assert len(fit([[0], [0]], [0, 1], 1, sample_weight=[1, 1 + edge]).alphas) == rounds


@pytest.mark.parametrize(("lead", "winner"), [(5e-11, "a"), (5e-10, "b")])
def test_votes_within_a_tie_go_to_the_first_class(lead, winner):
    always = [Stump(0, 0.0, label, label) for label in "ab"]
    assert Model(["a", "b"], always, [0.3, 0.3], [1, 1 + lead], "rounds", 1).predict(X[:1]) == [
        winner
    ]


def test_a_learner_gets_the_table_and_cannot_spoil_the_run():
    seen = []

    def learner(X, y, weights):
        seen.append((X, list(y), list(weights)))
        y.clear()
        weights.clear()
        return lambda row: 1.0

    first = next(boost(X, Y, sample_weight=[1, 1, 2], learner=learner))
    assert seen == [(X, Y, [0.25, 0.25, 0.5])]
    assert (first.weights, first.error) == ([0.25, 0.25, 0.5], 0.25)
    assert json.dumps(first.predictions) == "[1, 1, 1]"


def test_boost_is_lazy_and_returns_its_stop():
    assert next(boost(X, Y, 10**12)).hypothesis == Stump(0, 0.5, 1, -1)
    with pytest.raises(StopIteration, match="no-edge"):
        next(call(boost, VECTORS["no-edge"]))


@pytest.mark.parametrize("function", [boost, fit, trace])
def test_the_defaults(function):
    X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 0, 0]
    spelled = function(X, y, 50, sample_weight=[1] * 6, learning_rate=1, learner="error")
    collect = list if function is boost else lambda result: result
    assert collect(function(X, y)) == collect(spelled)


def test_any_rows_of_numbers_work():
    rows = iter([(False,), iter([Fraction(1)]), [Decimal(2)]])
    assert trace(rows, iter(Y), 3, sample_weight=(w for w in [1, 1, 1])) == trace(X, Y, 3)


def test_labels_that_wrap_a_value_as_numpys_do_are_unwrapped():
    class Wrapped(int):
        item = int.__int__

    assert list(map(type, fit(X, map(Wrapped, Y), 3).classes)) == [int, int]


@pytest.mark.parametrize("y", [[1], [1, 1], [-1.0, -1]])
def test_one_sign_means_both(y):
    model = fit(X[: len(y)], y)
    assert (model.classes, model.predict([[7]]), model.stop) == ([-1, 1], y[:1], "perfect")


def test_a_model_can_be_pickled():
    assert pickle.loads(pickle.dumps(fit(X, Y, 3))).predict(X) == Y


def test_a_trace_is_strict_json_and_holds_its_case():
    case = {"X": X, "y": ["a", "a", "b"], "sample_weight": [1, 2, 0.5], "learning_rate": 0.5}
    run = json.loads(json.dumps(trace(**case, rounds=4), allow_nan=False))
    assert run | case | {"version": 1, "n_rounds": 4} == run
    assert run["rounds"][0]["alpha"] == "Infinity"
    assert list(trace(X, Y)) == ["version", "X", "y", "n_rounds", "rounds", "predictions", "scores"]


def test_a_custom_stump_is_traced_in_plain_values_or_not_at_all():
    def traced(stump):
        played = trace(X, Y, 1, learner=lambda *_: stump)["rounds"][0]
        return json.dumps([played["predictions"], list(played.get("stump", {}).values())])

    assert traced(Stump(0, inf, Fraction(1), -1.0)) == '[[1, 1, 1], [0, "Infinity", 1, -1]]'
    assert traced(Stump(-1, 0.5, 1, -1)) == traced(Stump(False, 0.5, 1, -1)) == "[[1, -1, -1], []]"


REFUSED = [
    ({"X": []}, "X needs at least one row"),
    ({"X": [[], [], []]}, "one column"),
    ({"X": None}, "X must be a list, not None"),
    ({"X": [0, 1, 2]}, "X row 0 must be a list, not 0"),
    ({"X": ["0", "1", "2"]}, "X row 0 must be a list, not '0'"),
    ({"X": [[0], {1: 1}, [2]]}, "X row 1 must be a list"),
    ({"X": [[0], {1}, [2]]}, "X row 1 must be a list"),
    ({"X": [[0], b"1", [2]]}, "X row 1 must be a list"),
    ({"X": [[0], [1], [2, 3]]}, "X row 2 has length 2, not 1"),
    ({"X": [[0, 0], [1, nan], [2, 2]]}, "X row 1, column 1 must be finite, not nan"),
    ({"X": [[0], [1], [-inf]]}, "X row 2, column 0 must be finite"),
    ({"X": [[0], [None], [2]]}, "X row 1, column 0 must be a number, not None"),
    ({"X": [[0], ["1"], [2]]}, "X row 1, column 0 must be a number, not '1'"),
    ({"X": [[0], [10**400], [2]]}, "X row 1, column 0 does not fit in a float"),
    ({"X": [[0], [Decimal("sNaN")], [2]]}, "X row 1, column 0 does not fit in a float"),
    ({"X": [[2**53], [0], [2**53 + 1]]}, "X row 2, column 0: a float cannot tell 9007199254740993"),
    ({"X": [[-(2**70) - 1], [-(2.0**70)], [0]]}, "X row 1, column 0: a float cannot tell"),
    ({"y": [1, -1]}, "y has length 2, not 3"),
    ({"y": "aba"}, "y must be a list"),
    ({"y": [1, "a", 1]}, "y row 1: 'a' cannot be sorted as a label beside 1 in row 0"),
    ({"y": [None, 1, 0]}, "y row 0: None cannot be sorted as a label$"),
    ({"y": [0, 1, nan]}, "y row 2: nan cannot be sorted"),
    ({"y": [[0], [1], [0]]}, "y row 0: [0] cannot be"),
    ({"y": [0, 0, 0]}, "only one class, 0,"),
    ({"y": [2, 2, 2]}, "only one class, 2,"),
    ({"y": [True] * 3}, "only one class, True,"),
    ({"y": ["a", "b", "a"], "sample_weight": [1, 0, 1]}, "only one class, 'a',"),
    ({"sample_weight": [1, 1]}, "sample_weight has length 2, not 3"),
    ({"sample_weight": [1, -0.5, 1]}, "sample_weight, row 1 must not be negative"),
    ({"sample_weight": [1, 1, inf]}, "sample_weight, row 2 must be finite"),
    ({"sample_weight": [0, 0, 0]}, "sample_weight is 0 on every row"),
    ({"rounds": -1}, "rounds must not be negative"),
    ({"rounds": 2.5}, "rounds must be a whole number, not 2.5"),
    ({"rounds": True}, "rounds must be a whole number"),
    ({"learning_rate": 0}, "learning_rate must be above 0"),
    ({"learning_rate": nan}, "learning_rate must be finite"),
    ({"learner": "tree"}, "learner must be error, gini, entropy or a function, not 'tree'"),
    ({"learner": []}, "learner must be error"),
]


@pytest.mark.parametrize("function", [boost, fit, trace])
@pytest.mark.parametrize(("change", "message"), REFUSED)
def test_bad_arguments_are_refused_at_the_call(function, change, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message).replace(r"\$", "$")):
        function(**{"X": X, "y": Y} | change)


@pytest.mark.parametrize(
    ("hypothesis", "message"),
    [
        (lambda row: 1 if row[0] < 2 else 0, "the hypothesis gives 0 for row 2, not in [-1, 1]"),
        (lambda row: [1], "the hypothesis gives [1] for row 0"),
        (Stump(0, 0.5, 1, 7), "the hypothesis gives 7 for row 1"),
        (Stump(0, 0.5, 7, 1), "the hypothesis gives 7 for row 0"),
        ([1, -1, 1], "the learner must return a function of a row, not [1, -1, 1]"),
    ],
)
def test_a_bad_hypothesis_is_refused(hypothesis, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        fit(X, Y, learner=lambda *_: hypothesis)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda model: model.predict([[0, 1]]), "X row 0 has length 2, not 1"),
        (lambda model: model.scores([[0], []]), "X row 1 has length 0, not 1"),
        (lambda model: model.predict_proba([[nan]]), "X row 0, column 0 must be finite"),
        (lambda model: model.margins(X, [1]), "y has length 1, not 3"),
        (lambda model: model.margins(X, [1, 0, 1]), "y gives 0 for row 1"),
        (lambda model: model.staged_predict([[]]), "X row 0 has length 0, not 1"),
        (lambda model: model.first(-1), "rounds must not be negative"),
    ],
)
def test_the_model_refuses_bad_input(use, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        use(fit(X, Y, 3))


@pytest.mark.parametrize("y", [[(1,), (2,), (1,)], [0, math.inf, 0]])
def test_a_trace_refuses_labels_that_json_cannot_hold(y):
    assert fit(X, y, 3).predict(X) == y
    with pytest.raises(ValueError, match=r"y row \d: a trace cannot hold the label (inf|\(1,\))"):
        trace(X, y)
