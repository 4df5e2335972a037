"""The members of the AdaBoost family, each by where it differs from the reference."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import Label, StumpSearch, Task, Weights

from . import discrete, real, regression
from .steps import Ballot, Step


class Variant(NamedTuple):
    name: str
    start: Callable[[Task], Weights] = discrete.start
    search: Callable[[Task], StumpSearch] = StumpSearch
    play: Callable[[Task, Weights, list[Any], float], Step] = discrete.play_samme
    tally: Callable[[Task, Iterable[Ballot], int], list[Any]] = discrete.tally  # one for each row
    decide: Callable[[Task, Any, float], list[Label]] = discrete.decide  # all that tie, in a slack
    losses: Callable[[Task, list[Any]], Sequence[float]] = discrete.mistakes  # one for each row
    loss: str | None = None
    learner: str = "error"  # what `trace` trains with by default

    @property
    def is_discrete(self) -> bool:
        """Whether its hypotheses give classes."""
        return self.search is StumpSearch

    @property
    def key(self) -> str:
        """Where a round of a trace holds its hypothesis."""
        return "outputs" if self.name == "real" else "predictions"


def _r2(loss: str) -> Variant:
    play = partial(regression.play, regression.LOSSES[loss])
    rule = regression.tally, regression.decide, regression.residuals
    return Variant("r2", discrete.start, regression.Search, play, *rule, loss)


VARIANTS = {
    "samme": Variant("samme"),
    "m1": Variant("m1", play=discrete.play_m1),
    "viola-jones": Variant("viola-jones", start=discrete.start_balanced),
    "real": Variant(
        "real",
        search=real.Search,
        play=real.play,
        tally=real.tally,
        losses=real.mistakes,
        learner="gini",
    ),
    "r2": _r2("linear"),
}


def checked_variant(name: Any, loss: Any = None) -> Variant:
    if name not in list(VARIANTS):
        raise ValueError(f"variant must be one of {', '.join(VARIANTS)}, not {brief(name)}")
    if loss is None:
        return VARIANTS[name]
    if name != "r2":
        raise ValueError(f"loss belongs to the variant r2, not to {name}")
    if loss not in list(regression.LOSSES):
        raise ValueError(f"loss must be one of {', '.join(regression.LOSSES)}, not {brief(loss)}")
    return _r2(loss)
