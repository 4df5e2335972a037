"""One verdict on all the traces of an implementation, part by part."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cache

from adaboost_ref import MAX_VOTE

from ..traces.format import Trace
from ..variants.account import Account
from . import causes
from .accounts import ALLOWED, FAULTS, HABITS, Options, in_words, meant
from .best_stump import better_stump, impossible, is_stump, not_best
from .final_vote import Vote
from .predictions_only import Guess
from .report import PARTS, Finding, Report
from .rounds import ASTRAY, Replay
from .stopping import reason_to_stop, too_many
from .tolerance import UNSEEN, Tolerance, may_be_float32_noise

_TREES = "Trees, and any other learners than exact stumps, need to report their rounds."


class Verdict:
    """Without `diagnose`, the only causes that it looks for are those that `allow` takes."""

    def __init__(self, traces: list[Trace], options: Options, diagnose: bool = True) -> None:
        self.options, self.variant = options, traces[0].variant
        habits = [*HABITS, *self.variant.habits]
        self.habits = [each for each in habits if options.allow.keys().isdisjoint(each.forms[0])]
        faults = [*ALLOWED, *FAULTS, *self.variant.faults] if diagnose else ALLOWED
        K = max(each.variant.K for each in traces)
        self.faults = [each for each in faults if each.classes <= K]
        self.criteria = [c for c in self.variant.criteria if options.learner in ("auto", "any", c)]
        self.is_left_alone = options.learner == "any"
        self.findings: list[list[Finding]] = [[] for _ in traces]  # for each trace
        self.explained: list[list[causes.Cause]] = []  # each cause, with any that explain alike
        self.causes: dict[str | None, str] = {}  # in words, by part
        self.judged: dict[str, bool] = {}  # by part
        self.conventions: list[str] = []
        self.unchecked: list[str] = []
        if not self.criteria:
            raise ValueError(f"this variant has no stumps by {options.learner}")
        if any(trace.rounds is None for trace in traces):
            self.judge_predictions(traces)
        else:
            self.judge_rounds(traces)
        for found, each in zip(self.findings, self.replays):
            found += each.unreadable(is_after_finding=any(f.round for f in found))
            found.sort(key=lambda finding: finding.round or math.inf)

    @property
    def parts(self) -> dict[str, bool | None]:
        wrong = {each.part for found in self.findings for each in found} | set(self.causes)
        return {part: False if part in wrong else self.judged.get(part) or None for part in PARTS}

    def judge_predictions(self, traces: list[Trace]) -> None:
        if self.is_left_alone or not self.variant.gives_classes:
            raise ValueError("with no rounds, only discrete AdaBoost on exact stumps can be judged")
        bases = [replace(a, criterion=c) for c in self.criteria for a in meant(self.options.allow)]
        asked = self.options.tolerance or UNSEEN
        guesses: list[Replay] = [Guess(t, Tolerance(t, asked), bases[0]) for t in traces]
        self.replays = guesses = causes.closest(guesses, bases[1:])
        account, failing = guesses[0].account, [each.task for each in guesses if each.first]
        # A few labels would fit some fault by chance, and a large case takes long to try.
        sizes = [len(task.X) * task.rounds for task in failing]
        if sum(len(task.X) for task in failing) >= 100 and min(sizes) < 2000:
            self.explained = causes.explanation(guesses, [account], self.faults, depth=1)
        part = self.name(self.explained[0], "update") if self.explained else None
        for found, each in zip(self.findings, guesses):
            notes = ["No correct run, however it breaks ties, ends so.", "" if part else _TREES]
            found += [finding._replace(part=part, notes=notes) for finding in each.findings]
        self.judged = dict.fromkeys(PARTS, bool(part or not failing))
        self.conventions.append(f"best stumps by {account.criterion}")
        self.unchecked.append("its rounds: about one fault in five does not show in predictions")

    def judge_rounds(self, traces: list[Trace]) -> None:
        scales = ["any"] if "scale" in self.options.allow else self.variant.scales
        bases = [replace(a, scale=scale) for a in meant(self.options.allow) for scale in scales]
        habitual = [base.changed(habit.forms[0]) for habit in self.habits for base in bases]
        for is_float32 in False, True:
            tolerances = [Tolerance(t, self.options.tolerance, is_float32) for t in traces]
            replays = [Replay(*each, bases[0]) for each in zip(traces, tolerances)]
            own = self.replays = replays = causes.closest(replays, bases[1:] + habitual)
            gaps = [(gap, len(each.task.X)) for each in replays for gap in each.gaps[:3]]
            if not (any(each.first for each in replays) and may_be_float32_noise(gaps)):
                break
        if self.options.learner == "auto" and not self.variant.gives_classes:
            self.is_left_alone = any(each.most_leaves() > 2 for each in replays)
        if any(each.first for each in replays):
            own = self.blame([replace(replays[0].account, scale=scale) for scale in scales])
        is_sure = all(each.account.goes_on or not each.first for each in own)  # of the weights
        rounds = max(len(each.steps) for each in own) * is_sure
        self.judged = {"alpha": rounds > 0, "update": rounds > 1, "stopping": is_sure}
        self.fits = cache(lambda criterion: not any(not_best(each, criterion) for each in own))
        for found, each in zip(self.findings, replays):
            found[:0] = [*impossible(each), *too_many(each)]
        if self.is_left_alone:
            self.unchecked.append("the choice of hypotheses, which is left alone")
        else:
            self.judge_learner(own)
        replayed = () if own[0].account.formulas else self.causes  # so that they spoil no stop
        wrong = [part for part, ok in self.parts.items() if ok is False and part not in replayed]
        for found, each in zip(self.findings, own):
            with suppress(*ASTRAY if each.account.formulas else ()):
                self.judge_stopping(found, each, next(iter(wrong), ""))
        self.judge_vote()

    def blame(self, bases: list[Account]) -> list[Replay]:
        """Put the rounds' findings down to parts. Returns the replays truest to the answers."""
        replays, departures = self.replays, [f for f in self.faults if f.part != "vote"]
        on_known_weights = list(filter(Replay.fails_on_known_weights, replays))
        part, account = "alpha" if on_known_weights else "update", None
        if found := causes.explanation(replays, bases, departures + self.habits, depth=3):
            found[-1] = [each for each in found[-1] if self.steers(each.account)] or found[-1]
            account = found[-1][0].account
            self.explained = [equals for equals in found if equals[0].departure.part]
            part, *_ = [self.name(equals, part) for equals in self.explained] or [part]
        elif causes.are_of_other_hypotheses(replays):
            part, self.causes["alpha"] = "alpha", "alpha is not that of the hypothesis that is used"
            for each in on_known_weights:
                each.steps.pop()  # the search may well have found the best
        elif account := self.own_numbers(bases):
            part = "alpha"  # since its update follows from its own α, or is reported
        own = [causes.as_far_as_it_holds(each, account) for each in replays] if account else replays
        for findings, as_textbook, as_answer in zip(self.findings, replays, own):
            if first := as_textbook.first:
                is_open = self.causes or first.part == "alpha"
                findings.append(first._replace(part=part) if is_open else first)
                more = as_answer.findings if as_answer.account.goes_on else []
                findings += [each for each in more if (each.round or 0) >= (first.round or 0)]
        return own

    def own_numbers(self, bases: list[Account]) -> Account | None:
        """Where no known fault fits: an account that goes on with the answers' own numbers."""
        firsts = [each.first for each in self.replays if each.first]
        if self.variant.has_real_labels and any(first.field == "error" for first in firsts):
            return None  # its losses, which the update needs, are not known
        sources = "answer", "textbook"
        accounts = [replace(a, goes_on=True, update_from=s) for s in sources for a in bases]
        if all(said.weights for each in self.replays for said in each.rounds):
            tried = self.replays[:60]
            return min(accounts, key=lambda a: sum(len(causes.under(r, a).findings) for r in tried))
        # Only the stumps show the weights, and a slight fault leaves them best either way.
        is_slight = all(first.gap < 0.01 and first.round != 1 for first in firsts)
        return None if is_slight else next(filter(self.steers, accounts), None)

    def steers(self, account: Account) -> bool:
        """Whether the first stumps of the failing runs are best under this account's weights."""
        if self.is_left_alone:
            return False
        failing = [each for each in self.replays if each.first][:60]
        replays = [causes.under(each, account) for each in failing]
        return any(not any(not_best(each, name) for each in replays) for name in self.criteria)

    def name(self, equals: list[causes.Cause], likelier: str) -> str:
        """Note the words for causes that explain alike, and return the part to blame."""
        equals = [each for each in equals if each.departure.constant in ("", "rate")] or equals
        part = next((c for c in equals if c.departure.part == likelier), equals[0]).departure.part
        equals.sort(key=lambda each: (each.departure.part != part, each.departure.constant))
        words = ", or ".join(dict.fromkeys(c.departure.words.format(c.constant) for c in equals))
        self.causes[part] = f"{self.causes[part]}, and {words}" if part in self.causes else words
        return part

    def judge_learner(self, replays: list[Replay]) -> None:
        fitting: dict[str, str] = {}  # of criteria that start with one word, the first that fits
        for name in self.criteria:
            if name.split()[0] not in fitting and self.fits(name):
                fitting[name.split()[0]] = name
        self.judged["learner"] = bool(fitting) and self.judged["alpha"]
        if self.judged["learner"]:
            self.conventions.append(f"best stumps by {' and by '.join(fitting.values())}")
        if not fitting:
            rounds = {name: [not_best(each, name) for each in replays] for name in self.criteria}
            name = min(rounds, key=lambda c: (sum(map(bool, rounds[c])), -sum(rounds[c])))
            if 1 in rounds[name] or self.parts["update"] is not False:  # or that may be to blame
                for found, each, t in zip(self.findings, replays, rounds[name]):
                    found += [better_stump(each, name, t)] if t else []
            self.fits = cache(name.__eq__)

    def judge_stopping(self, found: list[Finding], replay: Replay, unexplained: str) -> None:
        if replay.trace.is_cut or not (replay.is_whole or replay.first):
            self.unchecked.append("rounds that follow an underflow or overflow")
        if not replay.stops_early():
            return
        criteria = self.criteria[:1] if self.is_left_alone else filter(self.fits, self.criteria)
        if isinstance(reason := reason_to_stop(replay, criteria), str):
            self.conventions.append(f"stops early on {reason}")
        elif not self.is_left_alone:  # a fault in another part may be what took its edge away
            found.append(reason._replace(part=unexplained or "stopping"))
            self.judged["stopping"] = False
        elif len(self.replays) == 1:  # with more, `conform` looks for a pattern
            self.unchecked.append("why the learner stopped")
            self.judged["stopping"] = False

    def judge_vote(self) -> None:
        said = [(each.variant, said.values) for each in self.replays for said in each.rounds]
        are_stumps = self.judged.get("learner", False)
        if not are_stumps and len(said) >= 50:  # trees would have shown by then
            are_stumps = all(is_stump(*each) for each in said)
        failed: dict[Vote, set[str]] = {}
        for found, each in zip(self.findings, self.replays):
            trace, vote = each.trace, Vote(each, are_stumps)
            least = 0.0 if self.variant.has_real_labels else -MAX_VOTE  # a median needs no α < 0
            can_add = vote.decided or all(least <= alpha <= MAX_VOTE for _, alpha in each.voters)
            if can_add and each.rounds == trace.rounds and not trace.is_cut:
                found += vote.findings()
                failed[vote] = {finding.field for finding in found if finding.part == "vote"}
            if trace.rounds and trace.predictions is None:
                self.unchecked.append("final predictions (not given)")
            if trace.rounds and trace.X_new and trace.new_predictions is None:
                self.unchecked.append("predictions on new rows (not given)")
            if vote.unjudged_rows and not are_stumps:
                self.unchecked.append("new rows that equal no training row")
        models = [vote.trace for vote in failed]
        self.judged["vote"] = any(t.predictions or t.new_predictions or t.scores for t in models)
        equals = list(causes.vote_causes(failed, [f for f in self.faults if f.part == "vote"]))
        if len(equals) == 1:  # two that fit alike fit by chance
            self.name(equals, "vote")

    def passed(self, subject: str) -> Report:
        replays, account, shown = self.replays, self.replays[0].account, self.conventions
        if account.scale != "any" and any(each.gaps for each in replays):
            shown = [f"alpha is {'twice ' * (account.scale == 2)}the textbook's", *shown]
        shown = shown + [h.words for h in self.habits if account == account.changed(h.forms[0])]
        shown += ["numbers in float32"] * any(each.tolerance.is_float32 for each in replays)
        notes = {"Conventions": shown, "Allowed": in_words(self.options.allow)}
        notes["Not checked"] = self.unchecked
        lines = [f"{key}: {'; '.join(dict.fromkeys(notes[key]))}" for key in notes if notes[key]]
        tolerance = max(each.tolerance.relative for each in replays)
        heading = f"PASS: {subject}, as {replays[0].trace.name}, at tolerance {tolerance:g}"
        return Report(True, heading, parts=self.parts).noted(*lines)
