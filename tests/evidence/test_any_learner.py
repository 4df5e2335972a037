"""conform --learner any: the learner is left alone, but must show that it boosts."""

import random

import mutants
import pytest
import student_faults as student
from support import call

from adaboost_ref import Stump, conform, fit, trace


def boosting(learner, short=0):
    def answer(case):
        run = call(trace, case, learner=learner)
        return (
            call(trace, case | {"n_rounds": case["n_rounds"] - 1}, learner=learner)
            if short
            else run
        )

    return answer


def stump_of(X, y, weights=None):
    return (fit(X, y, 1, sample_weight=weights).hypotheses or [Stump(0, 0.0, 1, 1)])[0]


def resampling(seed, by_weight):
    rng = random.Random(seed)

    def learner(X, y, weights):
        rows = rng.choices(range(len(X)), weights if by_weight else None, k=len(X))
        return stump_of([X[i] for i in rows], [y[i] for i in rows])

    return learner


def shuffling(seed):
    """Blind to the weights, with ties broken at random."""
    rng = random.Random(seed)
    return lambda X, y, _: stump_of(X, y, [1 + rng.random() / 1e6 for _ in y])


def misaligned(seed):
    """It is given the weights, but on the wrong rows."""
    rng = random.Random(seed)
    return lambda X, y, weights: stump_of(X, y, rng.sample(weights, len(y)))


def at_random(seed):
    """A random threshold of a random feature. The weights only say which way round it goes."""
    rng = random.Random(seed)

    def learner(X, y, weights):
        feature = rng.randrange(len(X[0]))
        stump = Stump(feature, rng.choice(X)[feature], -1, 1)
        lead = sum(w * p * c for w, p, c in zip(weights, stump.predict(X), y))
        return stump if lead >= 0 else stump._replace(left=1, right=-1)

    return learner


@pytest.mark.parametrize("learner", [resampling(0, by_weight=True), at_random(0), at_random(1)])
def test_learner_any_passes_a_random_learner_that_uses_the_weights(learner):
    report = conform(boosting(learner), learner="any")
    assert report, str(report)


@pytest.mark.parametrize("steps", [4, 50])
def test_learner_any_passes_a_threshold_grid(steps):
    grid = f"[min(column) + k * (max(column) - min(column)) / {steps} for k in range({steps})]"
    answer = student.build(
        (student.COLUMN, f"{student.COLUMN}; grid = {grid}"),
        (student.SAME, "if not any(low <= at < high for at in grid):"),
    )
    assert conform(answer).options == {"learner": "any"}
    report = conform(answer, learner="any")
    assert report, str(report)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (boosting(lambda X, y, _: stump_of(X, y)), "ignores the weights"),
        (boosting(resampling(0, by_weight=False)), "ignores the weights"),
        (boosting(misaligned(0)), "ignores the weights"),
        (student.build((student.LIMIT, "self.n_rounds = min(n_rounds, 50)")), "is that a cap?"),
        (boosting(shuffling(0)), "ignores the weights"),
        (
            mutants.build(mutants.FAULTY["learner ignores the weights and goes on"][1]),
            "ignores the",
        ),
        (boosting("error", short=True), "all the rounds that it asks for"),
        (lambda case: {"rounds": []}, "got a round"),
        (mutants.build(mutants.FAULTY["y as the hypothesis"][1]), "same features"),
    ],
)
def test_learner_any_does_not_pass_on_nothing(answer, message):
    report = conform(answer, learner="any")
    assert (report.ok, message in str(report)) == (False, True), str(report)


def test_stopping_at_one_half_among_many_classes_is_not_excused():
    answer = student.build((student.STOP, "error >= 0.5 - 1e-12"))
    assert "--learner any" not in conform(answer, multiclass=True)
    assert "is an edge, but no such round is kept" in conform(
        answer, multiclass=True, learner="any"
    )


def test_a_learner_that_heeds_the_weights_now_and_then_gets_no_verdict():
    def learner(X, y, weights):
        return stump_of(X, y, weights if len(X) % 2 and len(X) > 200 else None)

    with pytest.raises(ValueError, match="no verdict"):
        conform(boosting(learner), learner="any")


def bootstrapped(seed, by_weight):
    """As Rubix ML does: a bootstrap, the root of the number of features, and an early stop."""
    rng = random.Random(seed)

    def learner(X, y, weights):
        rows = rng.choices(range(len(X)), weights if by_weight else None, k=len(X))
        kept = rng.sample(range(len(X[0])), round(len(X[0]) ** 0.5))
        stump = stump_of([[X[i][j] for j in kept] for i in rows], [y[i] for i in rows])
        return stump._replace(feature=kept[stump.feature])

    def answer(case):
        alphas = [
            float(played["alpha"]) for played in call(trace, case, learner=recorded)["rounds"]
        ]
        kept, replayed = next((t for t, a in enumerate(alphas) if a < 0), len(alphas)), iter(seen)
        run = call(trace, case | {"n_rounds": kept}, learner=lambda *_: next(replayed))
        seen.clear()
        return run

    def recorded(*given):
        seen.append(learner(*given))
        return seen[-1]

    seen = []
    return answer


@pytest.mark.parametrize("seed", range(4))
def test_a_weak_resampling_learner_passes_and_its_blinded_twin_fails(seed):
    report = conform(bootstrapped(seed, by_weight=True), learner="any")
    assert report, repr(report)
    report = conform(bootstrapped(seed, by_weight=False), learner="any")
    assert (report.parts["learner"], "It ignores the weights" in report) == (False, True)


@pytest.mark.parametrize("variant", ["samme", "m1", "real", "r2"])
def test_a_learner_that_is_left_alone_may_not_drop_a_perfect_round(variant):
    def answer(case):
        run = call(trace, case)
        return {"rounds": []} if [r["error"] for r in run["rounds"]] == [0] else run

    report = conform(answer, variant=variant, learner="any")
    assert (report.parts["stopping"], "Any learner can fit" in report) == (False, True)


@pytest.mark.parametrize("variant", ["samme", "r2"])
def test_a_learner_that_is_left_alone_may_not_stop_at_0_45(variant):
    def answer(case):
        errors = [played["error"] for played in call(trace, case)["rounds"]]
        kept = next((t for t, error in enumerate(errors) if error >= 0.45), len(errors))
        return call(trace, case | {"n_rounds": kept})

    assert "is an edge, but no such round" in conform(answer, variant=variant, learner="any")


@pytest.mark.parametrize("rate", [0.5, 0.1])
@pytest.mark.parametrize("variant", ["samme", "gentle", "r2"])
def test_a_learner_with_a_built_in_rate_passes(variant, rate):
    def answer(case):
        return call(trace, case | {"learning_rate": rate})

    report = conform(answer, variant=variant, learner="any", allow={"rate": rate})
    assert report, repr(report)


@pytest.mark.parametrize("rate", [0.5, 0.1])
def test_a_built_in_rate_does_not_hide_a_blind_learner(rate):
    def answer(case):
        return boosting(lambda X, y, _: stump_of(X, y))(case | {"learning_rate": rate})

    assert "ignores the weights" in conform(answer, learner="any", allow={"rate": rate})


def test_the_options_for_a_resampling_learner_with_a_built_in_rate():
    learner = resampling(0, by_weight=True)
    report = conform(lambda case: boosting(learner)(case | {"learning_rate": 0.5}))
    assert report.options == {"allow": {"rate": 0.5}, "learner": "any"}
