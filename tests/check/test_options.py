"""`allow` replays a departure that is meant, and a failure offers the options that pass."""

import re

import mutants
import pytest
from mutating import source_of
from runs import RECORDED, failure, passes, without
from support import FAMILY, call, case_of, spheres

from adaboost_ref import check, trace

CASE = dict(zip("Xy", spheres(41, seed=1))) | {"n_rounds": 10}
FOLLOWS = mutants.UPDATE, mutants.EXP
NORMALISE = "weights = [weight / total for weight in weights]"
SHARES = "max(each / sum(sums), floor)"
DEPARTURES = [
    ({"rate": 0.5}, {}, ('case.get("learning_rate", 1)', "0.5")),
    ({"clip": 0.3}, {}, (mutants.ODDS, "odds = (1 - error) / max(error, 0.3)")),
    ({"clip": 0.3}, {}, (mutants.ODDS, "odds = (1 - max(error, 0.3)) / max(error, 0.3)")),
    ({"epsilon": 1e-6}, {}, (mutants.ODDS, "odds = (1 - error) / (error + 1e-6)")),
    ({"epsilon": 1e-3}, {}, (mutants.ODDS, "odds = (1 - error + 1e-3) / (error + 1e-3)")),
    ({"floor": 0.01}, {}, (NORMALISE, "weights = [max(w / total, 0.01) for w in weights]")),
    ({"scale": "any"}, {}, (mutants.ALPHA, mutants.ALPHA + " / 7")),
    ({"scale": "any"}, {}, (mutants.ALPHA, mutants.ALPHA.replace("ln(", "math.log2("))),
    ({"smoothing": "0.5/n"}, {"variant": "real"}, (SHARES, "each + 0.5 / len(y)")),
    ({"smoothing": 0.001}, {"variant": "real"}, (SHARES, "each + 0.001")),
]


@pytest.mark.parametrize(("allow", "more", "change"), DEPARTURES, ids=str)
def test_a_departure_fails_until_it_is_allowed_and_is_then_replayed(allow, more, change):
    source = source_of("oracles/oracle_family.py") if more else mutants.SOURCE
    run = without(CASE | more | mutants.build([change], source)(CASE | more), "error")
    report = check(run)
    assert (report.ok, report.options) == (False, {"allow": allow})
    ((name, value),) = allow.items()
    assert report.endswith(f"If that is meant: --allow {name}={value}")
    assert "\n  Allowed: " in passes(run, allow=allow)
    assert (
        failure(run | {"predictions": [-p for p in run["predictions"]]}, allow=allow)[1]
        == "predictions"
    )
    if name != "scale":  # the textbook does not have that departure
        assert not check(call(trace, CASE | more), allow=allow)


def test_alphas_of_any_scale_must_keep_one_positive_scale():
    run = without(call(trace, CASE), "scores")
    for factors in [-1] * 10, [3] * 9 + [3.1], [1e4] * 9 + [1]:
        rounds = [r | {"alpha": r["alpha"] * f} for r, f in zip(run["rounds"], factors)]
        assert failure(run | {"rounds": rounds}, allow={"scale": "any"})[1] == "alpha"


def test_several_options_are_offered_at_once():
    def halves(X, y, weights):  # no stump search: it knows only each feature's sign
        rules = [lambda x, j=j, s=s: s if abs(x[j]) > 1 else -s for j in range(10) for s in (1, -1)]
        return min(rules, key=lambda h: sum(w for x, c, w in zip(X, y, weights) if h(x) != c))

    how = {"variant": "viola-jones", "learning_rate": 0.5}
    run = without(call(trace, CASE | how, learner=halves), "variant", "learning_rate")
    report = check(run)
    assert report.options == {"variant": "viola-jones", "allow": {"rate": 0.5}, "learner": "any"}
    assert report.splitlines()[-1] == (
        "This is AdaBoost with a balanced start, a built-in rate of 0.5 and its own learner."
        " If that is meant: --variant viola-jones --allow rate=0.5 --learner any"
    )
    passes(run, **report.options)


@pytest.mark.parametrize(
    ("name", "variant"), [("right-m1-weka", "m1"), ("right-viola-jones", "viola-jones")]
)
def test_the_default_is_strict_but_names_the_variant_that_passes(name, variant):
    run = without(RECORDED[name], "variant")
    assert failure(run) == failure(RECORDED[name], variant="samme") == (1, "alpha")
    assert check(run).options == {"variant": variant}
    assert check(run | {"predictions": run["predictions"][-1:] * len(run["y"])}).options == {}


def test_gentle_and_real_are_told_apart():
    for ours, other in ("real", "gentle"), ("gentle", "real"):
        assert check(FAMILY[ours], variant=other).options == {"variant": ours}
    assert check(case_of(FAMILY["real"]) | {"rounds": FAMILY["real"]["rounds"]}).options == {}


@pytest.mark.parametrize(
    ("allow", "message"),
    [
        ({"speed": 1}, "allow takes rate, clip, epsilon, floor, smoothing, scale, not 'speed'"),
        ({"rate": 0}, "allow rate must be a number above 0"),
        ({"clip": "x"}, "allow clip must be a number above 0 and below 0.5, not 'x'"),
        ({"epsilon": "1/n"}, "allow epsilon must be a number"),
        ({"floor": float("nan")}, "allow floor must be a number"),
        ({"scale": 2}, "allow scale must be 'any', not 2"),
        ("rate=0.5", "allow must be a dict"),
    ],
)
def test_a_bad_allowance_is_refused(allow, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        check(FAMILY["m1"], allow=allow)


def test_an_allowance_that_is_not_needed_is_pointed_out():
    report = check(call(trace, CASE), allow={"rate": 0.5})
    assert (report.options, "ln(K" in report) == ({"allow": {}}, False)
