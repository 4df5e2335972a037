"""What a learner that is left alone must still show, over all the cases: that it boosts."""

import math
from collections.abc import Iterator
from functools import partial

from adaboost_ref import Weights

from ..check.report import Finding
from ..check.rounds import Replay
from ..check.stopping import wrong_count
from ..traces.training import first_step
from ..variants.base import EASY, EXACT, NARROW, PROBE, SECOND, Values

Runs = dict[Replay, str]  # each with the purpose of its case
CLEARLY = 0.8  # a cost below this share of another is clearly less


def lack_of_boosting(runs: Runs, has_failed: bool) -> Iterator[tuple[Replay, Finding]]:
    """With a case that shows it. Raises if nothing has failed, and the evidence is mixed."""
    for replay, why in _gives_up(runs):
        yield replay, wrong_count(replay, why)
        return
    probes, seconds = ([each for each in runs if runs[each] == kind] for kind in (PROBE, SECOND))
    mended = sum(map(_mends, probes))
    # A blind learner's rounds come in no order, so it mends half of either kind at most.
    if mended > 0.85 * len(probes) or sum(map(_mends, seconds)) > 0.85 * len(seconds):
        return
    why = f"It mends the mistakes of round 1 in {mended} of {len(probes)} cases that call for it."
    if probes and mended <= 0.1 * len(probes) and all(map(_should_mend, probes)):
        yield probes[0], Finding("learner", "stump", 2, notes=[why, "It ignores the weights."])
    elif not (_keeps_its_edge(runs) or has_failed):
        raise ValueError(f"no verdict: the numbers hold, but is the learner weighted? {why}")


def _gives_up(runs: Runs) -> Iterator[tuple[Replay, str]]:
    """Patterns in where the runs stop, which no learner's lack of edge would give."""
    shown = {kind for each in runs if each.rounds for kind in _kinds(each)}
    is_smooth = any(len(set(said.values)) > 256 for each in runs for said in each.rounds)
    for each, purpose in runs.items():
        if purpose == EASY and not each.rounds and not is_smooth:  # a line may fit it badly
            yield each, "Any learner can fit this table. A perfect round must be kept."
        for kind in sorted(_kinds(each) - shown):
            yield each, f"No case with {kind} got a round."
    for is_many in False, True:
        group = [each for each in runs if (each.variant.K > 2) == is_many]
        narrow = [each for each in group if runs[each] == NARROW]
        if narrow and not any(each.rounds for each in narrow):
            error = first_step(narrow[0].trace.variant).error
            if not any(s.error > error - 0.02 and not s.stop for r in group for s in r.steps):
                yield narrow[0], f"An error of {error:.3g} is an edge, but no such round is kept."
    most = max(len(each.rounds) for each in runs)
    cut, below = ([r for r in runs if len(r.rounds) == n < r.task.rounds] for n in (most, most - 1))
    if most > 1 and not any(len(each.rounds) == each.task.rounds > 1 for each in runs):
        yield cut[0], "No case gets all the rounds that it asks for."
    if most >= 10 and len(cut) >= 4 + 2 * len(below):
        yield cut[0], f"{len(cut)} cases stop at round {most}, and none gets more: is that a cap?"


def _kinds(replay: Replay) -> set[str]:
    kinds = [f"the {value} {key}" for key, value in replay.variant.own_keys.items()]
    kinds += ["sample_weight"] * (set(replay.task.sample_weight) != {1})
    kinds += ["learning_rate"] * (replay.task.learning_rate != 1)
    return {*kinds, "more than two classes" if replay.variant.K > 2 else "the default options"}


def _cost(replay: Replay, values: Values, D: Weights) -> float:
    gaps = map(type(replay.variant).distance, replay.variant.labels(values), replay.task.y)
    return math.fsum(w * gap * gap for w, gap in zip(D.values, gaps))


def _mends(replay: Replay) -> bool:
    """Whether the first and the last hypothesis are each the better under their own weights."""
    if len(replay.steps) < 2:
        return False
    a, b = replay.steps[0], replay.steps[-1]
    cost = partial(_cost, replay)
    was_better = cost(a.values, a.weights) < cost(b.values, a.weights)
    return was_better and cost(b.values, b.weights) < CLEARLY * cost(a.values, b.weights)


def _should_mend(replay: Replay) -> bool:
    """Whether the learner can split the table, and its last weights call for another split."""
    variant, steps = replay.variant, replay.steps
    if not steps or variant.count_leaves(steps[0].values) == 1:
        return False
    D = steps[-1].weights if len(steps) == replay.task.rounds else replay.weights
    best = next(variant.best_stumps(D.start(D.values).values, variant.criteria[0], EXACT))
    ours, its_first = best.predict(replay.task.X), steps[0].values
    return _cost(replay, ours, D) < CLEARLY * _cost(replay, its_first, D)


def _keeps_its_edge(runs: Runs) -> bool:
    """A learner that splits at random, if it is weighted, still has an edge in most rounds."""
    edges = []
    for each in (each for each in runs if len(set(map(tuple, each.task.X))) >= 20):
        edges += [step.alpha > 0 and step.stop != "no-edge" for step in each.steps[1:30]]
        if len(each.steps) < min(30, each.task.rounds):
            edges.append(any(step.stop == "perfect" for step in each.steps))
    return sum(edges) > 0.9 * len(edges)
