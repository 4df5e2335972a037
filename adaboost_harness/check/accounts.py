"""The tolerated habits and the known faults that all variants share, and what `allow` moves."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import exp, log
from reprlib import repr as brief
from typing import Any

from adaboost_ref import CRITERIA, Weights, checked_number

from ..variants import VARIANTS
from ..variants.account import Account, Departure, departure, reweighting
from ..variants.base import Values, Variant, one_of

Formula = Callable[..., Any]
LEARNERS = ["auto", *CRITERIA, "any"]

HABITS = [
    departure("", "weights floored at 2.2e-16", floor=2.0**-52),  # as scikit-learn does
    departure("", "weights floored at 1e-16", floor=1e-16),
]

_SMALL = [10.0**-n for n in range(2, 16)]
_RAISED = [{"beside": 0}, {"beside": -1}, {"beside": 1}]
_FLOORED = [{}, {"trusts_total": True}, {"floors_first": True}]
ALLOWED = [  # faults, until the user says that they are meant
    Departure("alpha", "a built-in rate of {:g}", [{}], "rate", [0.5, 0.1, 0.25, 2], 1e100),
    Departure("alpha", "an error clipped at {:g}", _RAISED[:2], "clip", _SMALL[:2]),
    Departure("alpha", "an epsilon of {:g}", _RAISED, "epsilon", _SMALL[:2]),
    Departure("update", "weights floored at {:g}", _FLOORED, "floor", _SMALL),
    Departure("alpha", "a smoothing of {:g}", [{}], "smoothing", most=1e100),
    Departure("alpha", "a smoothing of {:g}/n", [{}], "smoothing_by_rows", most=1e100),
    Departure("alpha", "alphas times one number in each run", [{}], "scale", ["any"], rounds=2),
]

# Wrong formulas are put together from these. Each stands beside its text; e is the round's error.
_ODDS: dict[str, Formula] = {
    "(1 - e)/e": lambda e: (1 - e) / e,
    "e/(1 - e)": lambda e: e / (1 - e),
    "1/e": lambda e: 1 / e,
    "(1 + e)/e": lambda e: (1 + e) / e,
    "(1 + e)/(1 - e)": lambda e: (1 + e) / (1 - e),
    "(1 - e)^(1/e)": lambda e: (1 - e) ** (1 / e),
    "1 - e": lambda e: 1 - e,
    "e": lambda e: e,
}
_LOGS: dict[str, Formula] = {"ln({})": log, "{}": float, "1/ln({})": lambda x: 1 / log(x)}


def _alpha(odds: str, outer: str) -> Departure:
    def alpha(v: Variant, missed: float, hit: float) -> float:
        at_0, at_1, at_2 = (type(v).alpha(v, 1, exp(log_odds)) for log_odds in range(3))
        return float(at_0 + (at_2 - at_1) * _LOGS[outer](_ODDS[odds](missed / (missed + hit))))

    words = f"{outer.format(odds)} in place of ln((1 - e)/e), where e is the error"
    return departure("alpha", words, alpha=alpha)


def _unnormalised(words: str, divisor: Formula) -> Departure:
    """A wrong divisor, from the old and the new weights. One side may be left as it was."""

    def updated(shift: Formula, v: Variant, D: Weights, *played: Any) -> Weights:
        origin = shift(exponents := v.exponents(*played))
        new = [w * exp(x - origin) for w, x in zip(D.values, exponents)]
        Z = divisor(D.values, new)
        return Weights([w / Z for w in new], D.logs)

    forms = [partial(updated, shift) for shift in (lambda _: 0.0, min, max)]
    return Departure("update", words, [{"updated": f, "trusts_total": True} for f in forms])


def _says(words: str, change: Formula) -> Departure:
    return departure("vote", words, voters=lambda rounds: [(h, change(a)) for h, a in rounds])


def _decides(words: str, rule: Formula) -> Departure:
    """A wrong rule in a row's classes and their votes."""

    def decide(v: Variant, votes: list[float], doubt: float) -> list[Any]:
        nudged = [votes, *([x + doubt * (j == k) for j, x in enumerate(votes)] for k in range(v.K))]
        return [rule(v.task.classes, [x * float(v.account.scale) for x in xs]) for xs in nudged]

    return departure("vote", words, decide=decide)


def _by_its_sign(v: Variant, decided: list[Any], said: Any, slack: Any) -> bool:
    label = said if said in (0, *v.task.classes) else v.task.classes[said > 0]
    return type(v).accepts(v, decided, label, slack)


def _blind(v: Variant, weights: list[float], *rest: Any) -> Any:
    return type(v).best_stumps(v, v.start().values, *rest)


def _unweighted(method: str, v: Variant, D: Weights, *rest: Any) -> Any:
    return getattr(type(v), method)(v, D.start(list(map(float, v.task.present))), *rest)


def _averaged(v: Variant, D: Weights, losses: Values) -> tuple[float, float]:
    return (error := type(v).split(v, D, losses)[0] / len(losses)), 1 - error


_ALL_ONES = "every alpha is 1: for SAMME.R, see --variant real"
FAULTS = [
    departure("alpha", "a flipped sign in alpha or the outputs", rate=-1.0),
    departure("alpha", "log base 2", rate=1 / log(2)),
    departure("alpha", "log base 10", rate=1 / log(10)),
    departure("alpha", "no learning rate", learning_rate=lambda v: 1.0),
    departure("alpha", "an unweighted error", split=partial(_unweighted, "split")),
    departure("alpha", "unweighted shares", refit=partial(_unweighted, "refit")),
    departure("alpha", "a weighted error that is divided by the rows again", split=_averaged),
    Departure("alpha", "alpha capped at {:g}", [{}], "cap", [1, 2], 1e100),
    Departure("alpha", _ALL_ONES, [{"alpha": lambda *_: 1.0}], rounds=2),
    *[_alpha(odds, outer) for odds in _ODDS for outer in _LOGS][1:],  # the first is the right one
    reweighting("w = exp(...) in place of w *= exp(...)", lambda r: exp(r.x) * (r.w > 0)),
    reweighting("w += exp(...) in place of w *= exp(...)", lambda r: r.w + exp(r.x)),
    reweighting("1 + x in place of exp(x)", lambda r: r.w * (1 + r.x)),
    reweighting("alpha left out", lambda r: r.w * exp(r.x / r.alpha)),
    reweighting("y left out", lambda r: r.w * exp(-r.alpha * r.h)),
    reweighting("h(x) left out", lambda r: r.w * exp(-r.alpha * r.y)),
    reweighting("exp(1) on each mistake, and no alpha", lambda r: r.w * exp(r.loss)),
    reweighting("the error in place of alpha", lambda r: r.w * exp(r.x / r.alpha * r.error)),
    reweighting("the error in place of beta", lambda r: r.w * r.error ** (1 - r.loss)),
    reweighting("the mistakes outside exp, not inside", lambda r: r.w * exp(r.x) * r.loss),
    reweighting("beta times 1 - loss, not to that power", lambda r: r.w * (1 - r.loss)),
    reweighting("no learning rate", lambda r: r.w * exp(r.x / r.variant.learning_rate())),
    reweighting("the learning rate twice", lambda r: r.w * exp(r.x * r.variant.learning_rate())),
    departure("update", "a half step in the weight update", step=0.5),
    departure("update", "a doubled step in the weight update", step=2.0),
    departure("update", "a flipped sign in the weight update", step=-1.0),
    departure("update", "weights that are never updated", step=0.0),
    Departure("update", "a step of {:g} in the weight update", [{}], "step", most=1e100),
    _unnormalised("weights that are never normalised", lambda old, new: 1.0),
    _unnormalised("a stale normaliser, the sum of the old weights", lambda old, new: sum(old)),
    _unnormalised("weights divided by the number of rows", lambda old, new: len(new)),
    _unnormalised("weights divided by the largest, not their sum", lambda old, new: max(new)),
    departure("update", "no sample_weight", start=lambda v: Weights.start([1.0] * len(v.task.y))),
    departure("learner", "a stump search that ignores the weights", best_stumps=_blind),
    departure("stopping", "one round too many", extra_rounds=1),
    departure("stopping", "one round too few", extra_rounds=-1),
    _says("alpha is ignored in the vote", lambda alpha: 1.0),
    _says("alpha is squared in the vote", lambda alpha: alpha * alpha),
    _says("e^alpha in place of alpha in the vote", exp),
    _says("the vote is inverted", lambda alpha: -alpha),
    departure("vote", "only the last round votes", voters=lambda rounds: rounds[-1:]),
    departure("vote", "only the first round votes", voters=lambda rounds: rounds[:1]),
    departure("vote", "the last round is missing from the vote", voters=lambda rounds: rounds[:-1]),
    departure("vote", "the first round is missing from the vote", voters=lambda rounds: rounds[1:]),
    departure("vote", "the score is returned, not its sign", accepts=_by_its_sign),
    _decides("the score is compared with 0.5", lambda c, votes: c[votes[1] - votes[0] > 0.5]),
    _decides("the first class is always predicted", lambda c, votes: c[0]),
    _decides("the last class is always predicted", lambda c, votes: c[-1]),
    _decides("the last class needs every vote to win", lambda c, votes: c[not votes[0]]),
    _decides("a class's number from 0 is returned, not its label", lambda c, v: v.index(max(v))),
]


@dataclass(frozen=True)
class Options:
    """What the user says of an implementation."""

    learner: str
    tolerance: float | None
    variant: str | None
    allow: Mapping[str, Any]

    def __post_init__(self) -> None:
        one_of(LEARNERS, "learner", self.learner)
        if self.tolerance is not None and not 0 <= checked_number(self.tolerance, "tolerance") < 1:
            raise ValueError(f"tolerance must be at least 0 and below 1, not {self.tolerance}")
        if self.variant is not None:
            one_of(VARIANTS, "variant", self.variant)
        if not isinstance(self.allow, Mapping):
            raise TypeError(f"allow must be a dict of names and values, not {brief(self.allow)}")
        meant(self.allow)


def meant(allow: Mapping[str, Any]) -> list[Account]:
    """The textbook's account with what the user allows, in each form that it may take."""
    accounts = [Account()]
    for entry, value in map(_allowed, allow, allow.values()):
        accounts = [a.changed({entry.constant: value, **f}) for a in accounts for f in entry.forms]
    return accounts


def in_words(allow: Mapping[str, Any]) -> list[str]:
    return [entry.words.format(value) for entry, value in map(_allowed, allow, allow.values())]


def _allowed(name: Any, value: Any) -> tuple[Departure, Any]:
    """One item of `allow`, as a departure and its constant."""
    entries = {each.constant: each for each in ALLOWED}
    if name not in (names := [each for each in entries if each != "smoothing_by_rows"]):
        raise ValueError(f"allow takes {', '.join(names)}, not {brief(name)}")
    entry, number = entries[name], str(value)
    if name == "scale":
        if value != "any":
            raise ValueError(f"allow scale must be 'any', not {brief(value)}")
        return entry, value
    if name == "smoothing" and number.endswith("/n"):
        entry, number = entries["smoothing_by_rows"], number.removesuffix("/n")
    with suppress(ValueError):
        if 0 < float(number) < entry.most:
            return entry, float(number)
    wanted = f"a number above 0 and below {entry.most:g}"
    raise ValueError(f"allow {name} must be {wanted}, not {brief(value)}")
