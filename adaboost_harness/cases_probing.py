"""What `conform` also sends when it leaves the learner alone."""

from collections.abc import Iterator

from .made_up import Aimed, typed

PROBE = "a few mistakes, which the next round's weights force the learner to mend"


def probes(variant: str) -> Iterator[Aimed]:
    """Cases of two rounds, in which even a learner that resamples must change its mind."""
    for n in range(20, 50):
        if variant == "r2":  # one outlier draws the mean of its side away from the other rows
            yield (
                PROBE,
                typed([0] * (4 * n) + [1] * n, [0.0] * (4 * n) + [100.0] * (n - 1) + [116.0], 2),
            )
        else:  # the first feature is nearly always right; where it is not, the poorer second is
            half = [(1, 1)] * n + [(1, -1)] * (n // 2) + [(-1, 1)] * 2
            X = [row for a, b in half for row in [(a, b), (-a, -b)]]
            yield PROBE, typed(X, [1, -1] * len(half), 2)
