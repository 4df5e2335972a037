"""The tables of habits and faults, as one who adds to them meets them."""

import mutants
import pytest
from runs import bare, edited, failure, passes
from support import spheres

from adaboost_harness.check import verdict
from adaboost_harness.check.accounts import ALLOWED, FAULTS, HABITS
from adaboost_harness.variants import VARIANTS
from adaboost_harness.variants.account import Account, departure
from adaboost_ref import check


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_every_change_names_a_field_or_a_method(variant):
    departures = [*HABITS, *ALLOWED, *FAULTS, *variant.habits, *variant.faults]
    names = {name for each in departures for form in each.forms for name in form}
    assert names - set(vars(Account())) - set(dir(variant)) == set()


def test_a_habit_whose_formula_raises_excuses_nothing(monkeypatch):
    mistyped = departure("", "no argument for the variant", alpha=lambda missed, hit: 1.0)
    monkeypatch.setattr(verdict, "HABITS", [mistyped])
    with pytest.raises(TypeError):
        check(bare(edited("parity", 2, alpha=5)))


def test_habits_combine(monkeypatch):
    case = dict(zip("Xy", spheres(40, seed=1))) | {"n_rounds": 10}
    changes = [
        (mutants.ALPHA, "alpha = decimal(min(ln(odds) / 2, 0.5))"),
        (mutants.UPDATE, mutants.EXP),
        ("[weight / total for weight in", "[max(weight / total, 0.008) for weight in"),
    ]
    run = case | mutants.build(changes)(case)
    capped = departure("", "a cap", cap=0.5)
    floored = departure("", "a floor", floor=0.008, trusts_total=True)
    for habit in capped, floored:
        monkeypatch.setattr(verdict, "HABITS", [habit])
        assert failure(run)[1] in ("alpha", "weights")
    monkeypatch.setattr(verdict, "HABITS", [capped, floored])
    assert "a cap; a floor" in passes(run)
