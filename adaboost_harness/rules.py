"""What must hold in each round, and what is tolerated."""

from typing import Any, NamedTuple

from adaboost_ref import MAX_VOTE, checked_number, checked_numbers, ties

from .choice import best_stumps, fitting, named
from .diagnose import known_faults
from .replay import State
from .report import Wrong, shown
from .steps import Step
from .traces import Json, checked_real, checked_stump
from .trial import NOISE, SCALES, Conventions, Finding, Trial, disproportion, read


class Turn(NamedTuple):
    """What a round claims, beside the replay's step for it and the state before that."""

    trial: Trial
    known: Conventions
    before: State
    step: Step
    claim: Json
    values: list[Any]  # the hypothesis on each row, as claimed


def twins_agree(turn: Turn) -> Finding:
    why = "An earlier row has the same features, so no hypothesis can tell the two apart."
    expected = [turn.values[i] for i in turn.trial.twins]
    _require_same(turn, turn.trial.variant.key, expected, turn.values, why)
    return Finding()


def stump_gives_the_values(turn: Turn) -> Finding:
    if "stump" not in turn.claim:
        return Finding(waived="reported stump (not given)")
    stump = read("stump", checked_stump, turn.claim["stump"], turn.trial.case)
    why = f"The round's {turn.trial.variant.key} are not what its stump gives: {shown(stump)}."
    _require_same(turn, "stump", turn.values, stump.predict(turn.trial.task.X), why)
    return Finding("reported stump")


def weights_agree(turn: Turn) -> Finding:
    if "weights" not in turn.claim:
        return Finding(waived="weights (not given)")
    ours = turn.step.weights.values
    theirs = read("weights", checked_numbers, turn.claim["weights"], len(ours))
    _require_close(turn, "weights", ours, theirs)
    return Finding("weights")


def outputs_agree(turn: Turn) -> Finding:
    if "outputs" not in turn.claim:
        return Finding()
    _require_close(turn, "outputs", turn.step.values, turn.values)
    return Finding("outputs")


def error_agrees(turn: Turn) -> Finding:
    if "error" not in turn.claim:
        return Finding(waived="error (not given)")
    ours, theirs = turn.step.error, read("error", checked_number, turn.claim["error"])
    if turn.step.kind != "perfect" or abs(theirs - ours) > turn.trial.near_zero:
        _require_close(turn, "error", ours, theirs)
    return Finding("error")


def alpha_agrees(turn: Turn) -> Finding:
    if "alpha" not in turn.claim:
        return Finding()
    ours, theirs = turn.step.alpha, read("alpha", checked_real, turn.claim["alpha"])
    if turn.step.kind == "perfect":
        if theirs * ours < 0:
            raise Wrong("alpha", "Likely cause: a flipped sign in alpha.", pair=(ours, theirs))
        return Finding(waived="the size of a perfect round's alpha")
    if abs(ours) > MAX_VOTE:
        why = "This round's error or alpha is out of a float's range: stop before it."
        raise Wrong("alpha", why)
    _require_close(turn, "alpha", ours, theirs)
    return Finding("alpha", known=turn.known._replace(scales=_fitting_scales(turn, ours, theirs)))


def stump_is_best(turn: Turn) -> Finding:
    trial, known, step = turn.trial, turn.known, turn.step
    if not known.criteria:
        return Finding()
    if criteria := tuple(fitting(trial, step, known.criteria)):
        return Finding("choice of stump", known=known._replace(criteria=criteria))
    name = known.criteria[0]
    better = next(best_stumps(trial, step.weights.values, known.criteria))
    error = trial.variant.play(trial.task, step.weights, better.predict(trial.task.X), 0).error
    why = (
        f"No best stump by {' or by '.join(named(known.criteria))} gives these {trial.variant.key}."
    )
    merit = f" but the least {name} impurity" if name in ("gini", "entropy") else ""
    errors = f"They have error {step.error:.6g}; the one shown has {error:.6g}{merit}."
    raise Wrong("stump", why, errors, pair=(better, step.values))


ROUND_RULES = [
    twins_agree,
    stump_gives_the_values,
    weights_agree,
    outputs_agree,
    error_agrees,
    alpha_agrees,
    stump_is_best,
]


def _require_same(turn: Turn, field: str, expected: list[Any], actual: list[Any], why: str) -> None:
    if difference := turn.trial.first_difference(expected, actual):
        raise Wrong(field, why, pair=difference[:2], row=difference[2])


def _fitting_scales(turn: Turn, ours: float, theirs: float) -> tuple[int, ...]:
    tolerance, noise = turn.trial.tolerance, turn.trial.near_zero * turn.trial.task.learning_rate
    return tuple(s for s in turn.known.scales if ties(ours, theirs / s, tolerance, noise))


def _mismatch(turn: Turn, field: str, ours: Any, theirs: Any) -> tuple[float, float, Any] | None:
    """Expected, actual and the row if any, where one of a round's fields disagrees."""
    if field == "weights":
        # A floor may come before normalising or after, which moves the weights that met it.
        doubt = max([turn.step.weights.values[row] for row in turn.before.floored], default=0)
        return disproportion(ours, theirs, turn.trial.tolerance, NOISE + min(doubt, 1e-9))
    if field == "outputs":
        return turn.trial.first_difference(ours, theirs)
    if field == "error":
        return None if ties(ours, theirs, turn.trial.tolerance) else (ours, theirs, None)
    if _fitting_scales(turn, ours, theirs):
        return None
    return (
        min([scale * ours for scale in turn.known.scales], key=lambda a: abs(a - theirs)),
        theirs,
        None,
    )


def _require_close(turn: Turn, field: str, ours: Any, theirs: Any) -> None:
    if not (mismatch := _mismatch(turn, field, ours, theirs)):
        return
    causes = {
        cause: None
        for cause, numbers in known_faults(turn.trial, turn.before.last, turn.step, turn.values)
        if field in numbers and not _mismatch(turn, field, numbers[field], theirs)
    }
    notes = [f"Likely cause: {', or '.join(causes)}."] if causes else []
    if field == "alpha" and len(turn.known.scales) == 1 and turn.trial.variant.is_discrete:
        notes.append(f"So far, alpha has been {SCALES[turn.known.scales[0]]}.")
    if field == "alpha" and turn.step.kind == "no-edge" and not causes:
        notes.append("This round has no edge: stop before it, or give it alpha 0.")
    if field == "outputs":
        notes.append(
            "Rows with equal outputs count as one leaf. A share under 1e-5 may be floored."
        )
    expected, actual, row = mismatch
    is_vote = field in ("alpha", "outputs") and type(expected) is float
    if is_vote and abs(expected) < 1e-14 * turn.trial.task.learning_rate:
        expected = 0.0  # the rest is rounding noise
    raise Wrong(field, *notes, pair=(expected, actual), row=row)
