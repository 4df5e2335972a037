"""An account is one story of how an implementation departs from the textbook."""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from adaboost_ref import Weights

Row = namedtuple("Row", "w x h y loss alpha error variant")  # rightly, w becomes w·e^x


@dataclass(frozen=True)
class Account:
    """The defaults are the textbook."""

    scale: float | str = 1.0  # α is reported times this, or times "any" one number in each run
    rate: float = 1.0  # a learning rate that is built in
    clip: float = 0.0  # ε is raised to this,
    epsilon: float = 0.0  # and this is added to it,
    beside: int = 0  # and 1 − ε gains this many times what ε has gained
    cap: float = float("inf")  # on α
    smoothing: float = 0.0  # is added to each class's weight in a leaf,
    smoothing_by_rows: float = 0.0  # and so is this, divided by the number of rows
    guard: float = 0.0  # is added to the largest residual, or is the least share of a leaf
    step: float = 1.0  # multiplies the update's exponents
    floor: float = 0.0  # weights are raised to this after they are normalised,
    floors_first: bool = False  # or before
    trusts_total: bool = False  # ε is not divided by the total weight
    update_from: str = "account"  # whose α or outputs the update uses: or "textbook", or "answer"
    goes_on: bool = False  # past a finding, with the weights that the answer reports
    criterion: str = ""  # what makes a stump best, where no rounds are given to show it;
    extra_rounds: int = 0  # and how many more are played than were asked for
    voters: Callable[[list[Any]], list[Any]] = list  # turns the rounds into those that vote
    is_faulty: bool = False  # so that its formulas may go astray
    formulas: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # in place of methods

    def changed(self, changes: Mapping[str, Any]) -> "Account":
        """A name that is no field is that of a method of the variant, which is replaced."""
        values = {name: each for name, each in changes.items() if name in vars(self)}
        formulas = {name: each for name, each in changes.items() if name not in values}
        return replace(self, **values, formulas={**self.formulas, **formulas})


class Departure(NamedTuple):
    """A tolerated habit or a known fault. Any one of its forms may be the true one."""

    part: str  # that it spoils
    words: str
    forms: Sequence[Mapping[str, Any]]  # each holds changes to an account
    constant: str = ""  # the account's field that has to be fitted; `words` shows it at {}
    usual: Sequence[Any] = ()  # values that are tried, beside any that are fitted
    most: float = 0.5  # it is below this
    classes: int = 0  # it is worth naming only if some case has this many,
    rounds: int = 0  # and this many from its failure on


def departure(part: str, words: str, **changes: Any) -> Departure:
    return Departure(part, words, [changes])


def reweighting(words: str, rule: Callable[[Row], float]) -> Departure:
    """A wrong rule for each row's new weight."""

    def updated(v: Any, D: Weights, values: Any, losses: Any, alpha: float) -> Weights:
        rows = zip(D.values, v.exponents(values, losses, alpha), values, v.task.y, losses)
        error, _ = v.split(D, losses)
        return Weights.start([rule(Row._make((*row, alpha, error, v))) for row in rows])

    return departure("update", f"a weight update with {words}", updated=updated)
