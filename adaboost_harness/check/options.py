"""The search for other options under which a failing implementation passes."""

import math
from contextlib import suppress
from dataclasses import replace

from ..traces.format import read_trace
from ..variants import VARIANTS
from ..variants.base import Json
from .accounts import ALLOWED, Options, in_words
from .report import Report
from .tolerance import WIDER, is_rounded
from .verdict import Verdict


def other_options(answers: list[Json], options: Options, verdict: Verdict | None) -> Json:
    """The fewest changes to the options under which these same answers pass, or none."""

    def as_variant(name: str, answers: list[Json]) -> Json | None:
        traces = [read_trace(each, name) for each in answers]
        other = Verdict(traces, replace(options, variant=name), diagnose=False)
        return _mended(other, {"variant": name})

    def size(changes: Json | None) -> float:
        """An allowance counts for more than a variant, which may explain the same."""
        return len(changes) + len(changes.get("allow", ())) / 2 if changes else math.inf

    best = _mended(verdict, {}) if verdict else None
    if not answers or (verdict and not any(r.first or r.trace.is_cut for r in verdict.replays)):
        return best or {}
    is_binary = verdict and all(each.variant.K == 2 for each in verdict.replays)
    for name, kind in VARIANTS.items():
        if name != options.variant and not (is_binary and "multiclass" in kind.implies):
            with suppress(TypeError, ValueError):  # the answers do not fit that variant
                if len(answers) < 24 or as_variant(name, answers[:24]):  # a few show it sooner
                    best = min(best, as_variant(name, answers), key=size)
    return best or {}


def _mended(verdict: Verdict, changes: Json) -> Json | None:
    """These changes, and any more that its traces need to pass."""
    if not any(verdict.findings):
        return changes
    traces, options, allow = [each.trace for each in verdict.replays], verdict.options, {}
    for equals in verdict.explained:
        for cause in [each for each in equals if each.departure in ALLOWED][:1]:
            name, by_rows, _ = cause.departure.constant.partition("_by_rows")
            allow[name] = f"{cause.constant:g}/n" if by_rows else cause.constant
    tries: list[Json] = []
    if any(each.first for each in verdict.replays):
        for needless in options.allow:
            tries.append({"allow": {k: v for k, v in options.allow.items() if k != needless}})
        if allow and len(allow) == len(verdict.explained):
            tries.append({"allow": {**options.allow, **allow}})
        if any(t.rounds for t in traces) and not verdict.explained and all(map(is_rounded, traces)):
            tries += [{"tolerance": t} for t in WIDER if t > (options.tolerance or 0)]
    elif verdict.parts["vote"] is not False and any(trace.rounds for trace in traces):
        is_exact = verdict.parts["learner"] and len(traces) > 1  # so it is the stopping that fails
        tries = [{"tolerance": WIDER[0]} if is_exact else {"learner": "any"}]
    for more in tries:
        if more.keys() & changes and not more.get("allow", {}).keys() > options.allow.keys():
            continue  # an option is changed once, though `allow` may go on growing
        again = Verdict(traces, replace(options, **more), diagnose=False)
        if mended := _mended(again, changes | more):
            return mended
    return None


def advised(report: Report, changes: Json) -> Report:
    """Say in words what the implementation is, and give the options as flags."""
    words, flags = [], []
    for name in filter(changes.__contains__, ["variant", "allow", "tolerance", "learner"]):
        if name == "allow":
            words += in_words(changes[name]) or ["no such departure"]
            flags += [f"--allow {k}={v}" for k, v in changes[name].items()] or ["(no --allow)"]
        else:
            phrases = {"tolerance": "rounded numbers", "learner": "its own learner"}
            words.append(phrases.get(name) or VARIANTS[changes[name]].words)
            flags.append(f"--{name} {changes[name]}")
    what = " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    line = f"\nThis is AdaBoost with {what}. If that is meant: {' '.join(flags)}" * bool(changes)
    return replace(report, message=report.message + line, options=changes)
