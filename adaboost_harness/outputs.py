"""What must hold of the finished model's predictions, scores and probabilities."""

import math
from itertools import compress, count
from typing import Any

from adaboost_ref import Label, Stump, Table, checked_list, checked_numbers, ties

from .endings import Ending
from .report import Wrong
from .steps import Ballot
from .traces import checked_real, checked_stump
from .trial import Finding, disproportion, read


def predictions_agree(end: Ending) -> Finding:
    if "predictions" not in end.answer:
        return Finding(waived="final predictions (not given)" if end.ballots else "")
    task, waived = end.trial.task, ""
    for row, label in enumerate(end.read_predictions("predictions", len(task.X))):
        accepted = end.accepted(end.tallies[row])
        if _is_among(end, label, accepted[:1]):
            continue
        if _is_among(end, label, accepted):
            waived = "the label of a row whose votes tie"
        elif task.present[row] or not end.decided:
            why = "The rounds are right, but the final prediction is not their vote."
            raise _blamed(end, Wrong("predictions", why, pair=(accepted[0], label), row=row))
    return Finding("final predictions", waived)


def new_predictions_agree(end: Ending) -> Finding:
    task, X_new, claims = end.trial.task, end.trial.case.X_new or [], end.answer["rounds"]
    if "new_predictions" not in end.answer:
        return Finding(waived="predictions on new rows (not given)" if X_new and claims else "")
    known = {tuple(x): i for i, x in enumerate(task.X) if task.present[i] or not end.decided}
    stumps = [checked_stump(c["stump"], "stump", end.trial.case) for c in claims if "stump" in c]
    by_stumps = _accepted_by_stumps(end, stumps, X_new) if len(stumps) == len(claims) else []
    compared = waived = ""
    for row, label in enumerate(end.read_predictions("new_predictions", len(X_new))):
        if (twin := known.get(tuple(X_new[row]))) is not None:
            accepted = end.accepted(end.tallies[twin])
            why = f"This row of X_new equals row {twin} of X, so it gets the same votes."
        elif by_stumps:
            accepted = by_stumps[row]
            why = "That is not the vote of the reported stumps, which say `left` up to and at"
            why += " their thresholds."
        else:
            waived = "new rows that equal no training row (not every round reports its stump)"
            continue
        if _is_among(end, label, accepted):
            compared = "predictions on new rows"
        elif twin is None and any(_may_be_rounded(end, stump, X_new[row]) for stump in stumps):
            waived = "new rows that are a rounding error away from a threshold"
        else:
            raise Wrong("new_predictions", why, pair=(accepted[0], label), row=row)
    return Finding(compared, waived)


def scores_agree(end: Ending) -> Finding:
    """They are compared as each class's lead over the first, so a shift in a row drops out."""
    task, K = end.trial.task, len(end.trial.task.classes)
    if "scores" not in end.answer:
        return Finding(waived="final scores (not given)" if end.ballots and K == 2 else "")
    scores = [_read_scores(row, K) for row in _read_rows(end, "scores")]
    theirs = [score - row[0] for row in scores for score in row[1:]]
    ours = [0.0 if ties(v, row[0], 1e-14) else v - row[0] for row in end.tallies for v in row[1:]]
    has_voted = any(claim.get("alpha", True) for claim in end.answer["rounds"])
    if not has_voted and not any(theirs):
        return Finding("final scores")
    if end.decided:
        _require_the_perfect_class_on_top(end, "scores", scores)
        return Finding("final scores")
    if has_voted and max(map(abs, ours)) <= end.slack and all(map(math.isfinite, theirs)):
        return Finding("final scores", "scores where every row's votes tie")  # noise, at any scale
    theirs = [math.inf if math.isnan(lead) else lead for lead in theirs]  # from ∞ − ∞
    if mismatch := disproportion(ours, theirs, end.trial.tolerance, end.slack):
        row, k = divmod(mismatch[2], K - 1)
        note = f"These are the score of {task.classes[k + 1]!r} minus that of {task.classes[0]!r}."
        raise Wrong("scores", *[note] * (K > 2), pair=mismatch[:2], row=row)
    return Finding("final scores")


def probabilities_agree(end: Ending) -> Finding:
    """Libraries turn votes into probabilities in many ways, but none may change their order."""
    if "probabilities" not in end.answer:
        return Finding()
    field, K = "probabilities", len(end.trial.task.classes)
    rows = [read(field, checked_numbers, row, K, "class") for row in _read_rows(end, field)]
    for row, p in enumerate(rows):
        if min(p) < 0 or not ties(math.fsum(p), 1, K * end.trial.tie):
            why = f"A row must sum to 1 with nothing below 0, but this one is {p}."
            raise Wrong(field, why, pair=(1.0, math.fsum(p)), row=row)
        if not end.decided and (pair := _out_of_order(end, end.tallies[row], p)):
            more, fewer = [end.trial.task.classes[k] for k in pair]
            why = f"Class {more!r} has more votes than {fewer!r}, but no more probability: {p}."
            raise Wrong(field, why, row=row)
    if end.decided:
        _require_the_perfect_class_on_top(end, field, rows)
    return Finding(field)


OUTPUT_RULES = [scores_agree, predictions_agree, new_predictions_agree, probabilities_agree]


def _is_among(end: Ending, label: Label, accepted: list[Label]) -> bool:
    if classes := end.trial.task.classes:
        return label in accepted or classes == accepted == [-1, 1]  # then it is sign(0)
    return not end.ballots or any(end.trial.is_same(each, label) for each in accepted)


def _as_claimed(end: Ending, values: list[list[Any]]) -> list[Any]:
    """The tallies under the answer's own alphas. They differ from ours after a perfect round."""
    alphas = [checked_real(claim["alpha"], "alpha") for claim in end.answer["rounds"]]
    return end.trial.variant.tally(end.trial.task, [*map(Ballot, values, alphas)], len(values[0]))


def _blamed(end: Ending, wrong: Wrong) -> Wrong:
    """If the perfect round is outvoted on that row, the fault is its α."""
    if end.decided and wrong.row is not None:
        (tally,) = _as_claimed(end, [[ballot.values[wrong.row]] for ballot in end.ballots])
        if end.accepted(tally) != end.accepted(end.tallies[wrong.row]):
            why = "This hypothesis makes no mistake, so it must decide alone. With this alpha,"
            why += " the other rounds outvote it."
            claimed = checked_real(end.answer["rounds"][end.decided - 1]["alpha"], "alpha")
            pair = end.ballots[end.decided - 1].alpha, claimed
            return Wrong("alpha", why, pair=pair, row=wrong.row, round=end.decided)
    return wrong


def _accepted_by_stumps(end: Ending, stumps: list[Stump], X: Table) -> list[list[Label]]:
    values = [stump.predict(X) for stump in stumps]
    ballots = [ballot._replace(values=new) for ballot, new in zip(end.ballots, values)]
    accepted = list(map(end.accepted, end.tally(ballots, len(X))))
    if end.decided:  # a finite α that decides every training row need not decide others
        return [a + end.accepted(b) for a, b in zip(accepted, _as_claimed(end, values))]
    return accepted


def _may_be_rounded(end: Ending, stump: Stump, row: list[float]) -> bool:
    """Whether printing the threshold could have moved it past the row."""
    x = row[stump.feature]
    return x != stump.threshold and ties(x, stump.threshold, end.trial.asked or 2.0**-24)


def _read_rows(end: Ending, field: str) -> list[Any]:
    return list(read(field, checked_list, end.answer[field], len(end.trial.task.X)))


def _read_scores(row: Any, K: int) -> list[float]:
    if K == 2 and (isinstance(row, str) or not hasattr(row, "__len__")):
        return [0.0, read("scores", checked_real, row)]
    if not hasattr(row, "__len__"):
        raise Wrong("scores", f"With {K} classes, each row needs a list of {K} scores.")
    return [read("scores", checked_real, score) for score in read("scores", checked_list, row, K)]


def _require_the_perfect_class_on_top(end: Ending, field: str, rows: Table) -> None:
    classes = end.trial.task.classes
    for row in compress(count(), end.trial.task.present):
        k, given = classes.index(end.trial.task.y[row]), rows[row]
        if given[k] <= max(given[:k] + given[k + 1 :]):
            why = f"The perfect round says {classes[k]!r}, so that class must come out on top."
            is_score = field == "scores" and len(classes) == 2
            pair = (math.inf if k else -math.inf, given[1] - given[0]) if is_score else None
            raise _blamed(end, Wrong(field, why, pair=pair, row=row))


def _out_of_order(end: Ending, votes: list[float], p: list[float]) -> tuple[int, int] | None:
    """A class with more votes than another and no more probability, unless rounding explains it."""
    order = sorted(range(len(p)), key=votes.__getitem__)
    best, below = order[0], 0  # the likeliest of order[:below], which all have clearly fewer votes
    for k in order:
        while votes[order[below]] < votes[k] - end.slack - 1e-14 * abs(votes[k]):
            best, below = max(best, order[below], key=p.__getitem__), below + 1
        is_clear = votes[k] - votes[best] > 100 * end.slack and p[k] > end.trial.tie
        if below and (p[k] < p[best] or (p[k] == p[best] and is_clear)):
            return k, best
    return None
