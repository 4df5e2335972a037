"""`conform`: put an implementation through the cases, and give each a verdict."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile, tee
from reprlib import repr as brief
from typing import Any, NamedTuple

from adaboost_ref import checked_list

from .cases import all_cases
from .checking import advice
from .endings import Ending
from .evidence import lack_of_boosting
from .judging import Findings, Options, checked_options, conventions, judge
from .made_up import Aimed
from .programs import Reply, call, execute
from .report import NothingToJudge, Report, Wrong
from .traces import ANSWER_KEYS, CASE_KEYS, Json, check_keys
from .trial import Conventions
from .variants import checked_variant


class Skip(NamedTuple):
    reason: str


Outcome = Findings | Report | Skip  # a pass, a failure, or neither
_NO_ROUNDS = Skip("no round was played")


def conform(
    implementation: Callable[[Json], Any] | Sequence[str],
    *,
    learner: str = "auto",
    tolerance: float | None = None,
    variant: str = "samme",
    multiclass: bool = False,
    sample_weight: bool = False,
    learning_rate: bool = False,
    labels: bool = False,
    float64: bool = False,
    timeout: float = 30.0,
) -> Report:
    """`check` an implementation on a fixed set of cases, smallest first.

    It is a function from a case to an answer, or a command (a list of arguments) that maps JSON
    Lines of cases to answers, each within `timeout` seconds. The five flags add harder cases.

    >>> from adaboost_ref import trace
    >>> bool(conform(lambda case: trace(case["X"], case["y"], case["n_rounds"])))
    True
    """
    options = checked_options(learner, tolerance, variant)
    probing = not conventions(checked_variant(variant), learner).criteria
    aimed = all_cases(variant, multiclass, sample_weight, learning_rate, labels, float64, probing)
    cases = [case for _, case in aimed]
    if callable(implementation):
        replies, kept = tee(call(implementation, cases))
    else:
        replies, kept = tee(execute(implementation, cases, timeout))
    outcomes = list(judged(cases, replies, options))
    heard = list(kept)

    def passes(other: Options) -> bool:
        again = [*takewhile(lambda each: not isinstance(each, Report), judged(cases, heard, other))]
        with suppress(ValueError):  # no verdict
            return len(again) == len(cases) and not _fault_of_the_whole(aimed, again, heard)
        return False

    ran = [(i, each) for i, each in enumerate(outcomes) if not isinstance(each, Skip)]
    reports = tuple(_case_report(each, i, aimed, heard[i]) for i, each in ran)
    count, skipped = _count(outcomes, len(cases))
    if failures := [(i, each) for i, each in ran if isinstance(each, Report)]:
        i, smallest = failures[0]
        report = _case_report(
            smallest.noted(*advice(smallest, options, passes)), i, aimed, heard[i]
        )
    elif 2 * (len(outcomes) - len(ran) - outcomes.count(_NO_ROUNDS)) > len(cases):
        raise ValueError("; ".join([f"no verdict, as most were skipped: {count}", *skipped]))
    elif wrong := _fault_of_the_whole(aimed, outcomes, heard):
        report = wrong.report()
    else:
        found = _merged([each for each in outcomes if isinstance(each, Findings)])
        return replace(found.report(count).noted(*skipped), cases=reports)
    heading = Report(False, f"FAIL: {count}").noted(*skipped).message
    return replace(report, message=f"{heading}\n{report.message}", cases=reports)


def judged(cases: list[Json], replies: Iterable[Reply], options: Options) -> Iterator[Outcome]:
    """Each case's outcome, under the conventions that the passes before it have left."""
    known = None
    for case, reply in zip(cases, replies):
        outcome = _outcome(case, reply, options, known)
        if isinstance(outcome, Findings):
            known = outcome.known
        yield outcome


def _outcome(case: Json, reply: Reply, options: Options, known: Conventions | None) -> Outcome:
    if reply.problem:
        return Wrong("answer", reply.problem).report()
    try:
        answer = _checked_answer(reply.answer)
        if "skip" in answer:
            return Skip(" ".join(answer["skip"].split())[:200])
        outcome = judge(answer | case, options, known)
    except NothingToJudge:
        return _NO_ROUNDS
    except (TypeError, ValueError, RecursionError) as error:
        return Wrong("answer", str(error)).report()
    if (
        isinstance(outcome, Report)
        and known
        and isinstance(judge(answer | case, options), Findings)
    ):
        return outcome.noted("It passes alone, but not with earlier cases' conventions.")
    return outcome


def _checked_answer(given: Any) -> Json:
    check_keys(given, "the answer", (*ANSWER_KEYS, "skip", *CASE_KEYS), [])
    answer = {key: given[key] for key in given if key not in CASE_KEYS}
    if "skip" in answer:
        if len(answer) > 1 or not isinstance(reason := answer["skip"], str) or not reason.strip():
            raise ValueError(f"skip must stand alone and give a reason, unlike {brief(answer)}")
        return answer
    check_keys(answer, "the answer", ANSWER_KEYS, ["rounds"])
    if checked_list(answer["rounds"], "rounds") and "predictions" not in answer:
        raise ValueError("the answer lacks the key 'predictions', from the model's own predict")
    return answer


def _fault_of_the_whole(
    aimed: list[Aimed], outcomes: list[Outcome], heard: list[Reply]
) -> Wrong | None:
    """What can be wrong when no case has failed."""
    if len(heard) > len(outcomes):
        return Wrong("answer", heard[-1].problem, *heard[-1].log)
    runs: list[tuple[Aimed, Ending | None]] = []
    for case, each in zip(aimed, outcomes):
        if isinstance(each, Findings) and each.known.criteria:
            return None
        if each == _NO_ROUNDS:
            runs.append((case, None))
        elif isinstance(each, Findings) and each.end and each.end.ballots:
            runs.append((case, each.end))
    return lack_of_boosting(runs)


def _case_report(outcome: Findings | Report, i: int, aimed: list[Aimed], reply: Reply) -> Report:
    purpose, case = aimed[i]
    which = f"case {i + 1} of {len(aimed)} ({purpose})"
    if isinstance(outcome, Findings):
        return replace(outcome.report(which), case=case)
    return replace(outcome.noted(*reply.log, f"On {which}:\n{json.dumps(case)}"), case=case)


def _count(outcomes: list[Outcome], total: int) -> tuple[str, list[str]]:
    """How many cases had each outcome, and a line for each reason to skip."""
    kinds = Counter(map(type, outcomes))
    count = f"{kinds[Findings]} passed, {kinds[Report]} failed, {kinds[Skip]} skipped"
    if len(outcomes) < total:
        count += f", {total - len(outcomes)} not run"
    reasons = Counter(each.reason for each in outcomes if isinstance(each, Skip))
    return f"{total} cases ({count})", [f"Skipped {n}: {why}" for why, n in reasons.items()]


def _merged(passes: list[Findings]) -> Findings:
    return Findings(
        passes[-1].known,
        max(each.tolerance for each in passes),
        frozenset().union(*(each.compared for each in passes)),
        frozenset().union(*(each.waived for each in passes)),
        frozenset().union(*(each.habits for each in passes)),
    )
