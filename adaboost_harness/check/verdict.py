"""One verdict on all the traces of an implementation, part by part."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from adaboost_ref import MAX_VOTE

from ..traces.format import Trace
from ..variants.account import Account
from . import causes
from .accounts import ALLOWED, FAULTS, HABITS, Options, in_words, meant
from .best_stump import better_stump, impossible, is_stump, not_best
from .causes import Explanation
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
        self.scales = ["any"] if "scale" in options.allow else self.variant.scales
        self.is_left_alone = options.learner == "any"
        self.findings: list[list[Finding]] = [[] for _ in traces]  # for each trace
        self.explained: Explanation = []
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
            tried = [account] if account == bases[0] else [account, bases[0]]  # a fault may mislead
            self.explained = causes.explanation(guesses, tried, self.faults, depth=1)
        part = self.name(self.explained[0], "update") if self.explained else None
        for found, each in zip(self.findings, guesses):
            notes = ["No correct run, however it breaks ties, ends so.", "" if part else _TREES]
            found += [finding._replace(part=part, notes=notes) for finding in each.findings]
        suspects = {cause.departure.part for equals in self.explained for cause in equals}
        self.judged = {each: bool(part or not failing) and each not in suspects for each in PARTS}
        self.conventions.append(f"best stumps by {account.criterion}")
        self.unchecked.append("its rounds: about one fault in five does not show in predictions")

    def judge_rounds(self, traces: list[Trace]) -> None:
        self.replays = self.tolerated_replays(traces, is_float32=False)
        if self.options.learner == "auto" and not self.variant.gives_classes:
            self.is_left_alone = any(each.most_leaves() > 2 for each in self.replays)
        for found, each in zip(self.findings, self.replays):
            found += [*impossible(each), *too_many(each)]
        truest = self.blame() if any(each.first for each in self.replays) else self.replays
        is_sure = all(each.account.goes_on or not each.first for each in truest)  # of the weights
        rounds = max(len(each.steps) for each in truest) if is_sure else 0
        self.judged = {"alpha": rounds > 0, "update": rounds > 1, "stopping": is_sure}
        self.judge_stopping(truest, self.judge_learner(truest))
        self.judge_vote()

    def tolerated_replays(self, traces: list[Trace], is_float32: bool) -> list[Replay]:
        """Under what the user allows, and with each habit that brings them closer."""
        first, *others = [each for a in meant(self.options.allow) for each in self.at_scales(a)]
        asked = self.options.tolerance
        replays = [Replay(each, Tolerance(each, asked, is_float32), first) for each in traces]
        replays = causes.closest(replays, others)
        for habit in self.habits:
            habitual = replays[0].account.changed(habit.forms[0])
            replays = causes.closest(replays, self.at_scales(habitual))
        return replays

    def at_scales(self, account: Account) -> list[Account]:
        return [replace(account, scale=scale) for scale in self.scales]

    def blame(self) -> list[Replay]:
        """Put the rounds' findings down to parts. Returns the replays truest to the answers."""
        bases = self.at_scales(self.replays[0].account)
        departures = [each for each in self.faults if each.part != "vote"] + self.habits
        known = causes.explanation(self.replays, bases, departures, depth=3)
        gaps = [(gap, len(each.task.X)) for each in self.replays for gap in each.gaps]
        if not known and may_be_float32_noise(gaps):
            in_float32 = self.tolerated_replays([r.trace for r in self.replays], is_float32=True)
            if not any(each.first for each in in_float32):
                self.replays = in_float32
                return in_float32
        part, account = self.diagnose(known, bases)
        truest = [causes.as_far_as_it_holds(r, account) if account else r for r in self.replays]
        for found, tolerated, true in zip(self.findings, self.replays, truest):
            if first := tolerated.first:
                is_open = self.causes or first.part == "alpha"  # a wrong update shows in α too
                found.append(first._replace(part=part) if is_open else first)
                more = true.findings if true.account.goes_on else []
                found += [each for each in more if (each.round or 0) >= (first.round or 0)]
        return truest

    def diagnose(self, known: Explanation, bases: list[Account]) -> tuple[str, Account | None]:
        """The part that spoils the numbers, and any account that gives the answers' weights."""
        on_known_weights = list(filter(Replay.fails_on_known_weights, self.replays))
        likelier = "alpha" if on_known_weights else "update"
        if known:
            known[-1] = [each for each in known[-1] if self.steers(each.account)] or known[-1]
            self.explained = [equals for equals in known if equals[0].departure.part]
            parts = [self.name(equals, likelier) for equals in self.explained]
            return parts[0] if parts else likelier, known[-1][0].account
        if causes.are_of_other_hypotheses(self.replays):
            self.causes["alpha"] = "alpha is not that of the hypothesis that is used"
            for each in on_known_weights:
                each.steps.pop()  # the search may well have found the best
            return "alpha", None
        account = self.own_numbers(bases)  # if there is one, the update follows from them
        return "alpha" if account else likelier, account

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

    def judge_learner(self, replays: list[Replay]) -> Callable[[str], bool]:
        """Returns the test of whether a criterion may be the learner's."""
        if self.is_left_alone:
            self.unchecked.append("the choice of hypotheses, which is left alone")
            return lambda name: name == self.criteria[0]
        fits = cache(lambda name: not any(not_best(each, name) for each in replays))
        fitting: dict[str, str] = {}  # of criteria that start with one word, the first that fits
        for name in self.criteria:
            if name.split()[0] not in fitting and fits(name):
                fitting[name.split()[0]] = name
        self.judged["learner"] = bool(fitting) and self.judged["alpha"]
        if self.judged["learner"]:
            self.conventions.append(f"best stumps by {' and by '.join(fitting.values())}")
        if fitting:
            return fits
        rounds = {name: [not_best(each, name) for each in replays] for name in self.criteria}
        nearest = min(rounds, key=lambda c: (sum(map(bool, rounds[c])), -sum(rounds[c])))
        at_once = any(t == 1 and all(r.task.present) for r, t in zip(replays, rounds[nearest]))
        if at_once or self.parts["update"] is not False:  # or else that may be to blame
            for found, each, t in zip(self.findings, replays, rounds[nearest]):
                found += [better_stump(each, nearest, t)] if t else []
        return lambda name: name == nearest

    def judge_stopping(self, replays: list[Replay], is_its_own: Callable[[str], bool]) -> None:
        account = replays[0].account
        replayed = () if account.formulas else self.causes  # so that they spoil no stop
        wrong = [part for part, ok in self.parts.items() if ok is False and part not in replayed]
        for found, each in zip(self.findings, replays):
            if each.trace.is_cut or not (each.is_whole or each.first):
                self.unchecked.append("rounds that follow an underflow or overflow")
            reason = None
            with suppress(*ASTRAY if account.is_faulty else ()):
                if each.stops_early():
                    reason = reason_to_stop(each, filter(is_its_own, self.criteria))
            if isinstance(reason, str):
                self.conventions.append(f"stops early on {reason}")
            elif reason and not self.is_left_alone:  # another fault may have taken its edge away
                found.append(reason._replace(part=wrong[0]) if wrong else reason)
                self.judged["stopping"] = False
                self.judged["learner"] &= self.judged["update"]  # in one round it may be blind
            elif reason and len(replays) == 1:  # with more, `conform` looks for a pattern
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
        has_alphas = "alpha" in self.variant.round_keys and any(each.gaps for each in replays)
        if has_alphas and account.scale != "any":
            shown = [f"alpha is {'twice ' * (account.scale == 2)}the textbook's", *shown]
        shown = shown + [h.words for h in self.habits if account == account.changed(h.forms[0])]
        shown += ["numbers in float32"] * any(each.tolerance.is_float32 for each in replays)
        notes = {"Conventions": shown, "Allowed": in_words(self.options.allow)}
        notes["Not checked"] = self.unchecked
        lines = [f"{key}: {'; '.join(dict.fromkeys(notes[key]))}" for key in notes if notes[key]]
        tolerance = max(each.tolerance.relative for each in replays)
        heading = f"PASS: {subject}, as {replays[0].trace.name}, at tolerance {tolerance:g}"
        return Report(True, heading, parts=self.parts).noted(*lines)
