"""What `conform` sends to AdaBoost.R2."""

from collections.abc import Iterator
from typing import Any

from .made_up import Aimed, Maker, typed
from .traces import Json


def regression_cases(weighted: bool, rated: bool) -> Iterator[Aimed]:
    yield "a perfect fit", typed(range(4), [1.5, 1.5, -2.0, -2.0], 3)
    yield "equal targets", typed(range(3), [7.0] * 3, 2)
    yield "a mean loss of 1", typed([0, 0, 1, 1], [0.0, 2.0, 5.0, 7.0], 3)
    yield "a mean loss of exactly 1/2", typed([0, 0, 1, 1], [0.0, 2.0, 5.0, 5.0], 3)
    yield (
        "one residual far above the rest",
        typed(range(12), [0.0, 1.0, 0.5] * 2 + [64.0] + [2.0] * 5, 6),
    )
    tied: list[tuple[list[Any], list[float]]] = [
        ([(1, 1), (0, 0), *[(0, 1)] * 8], [8.0] * 2 + [2.0] * 2 + [4.0] * 6),
        ([0] * 3 + [1] * 9 + [2] * 3, [4.0] * 3 + [0.0] * 3 + [2.0] * 6 + [4.0] * 3),
    ]
    for x, y in tied:
        for copies in 1, 2, 3:  # they round differently, so the tie may be exact in one
            yield (
                "two equal alphas, a tie in the weighted median",
                typed([*x] * copies, y * copies, 2),
            )
    for n in [*range(6, 30), 31, 38, 52, 59, 80, 120, 300]:
        case = _random(n)
        loss = {1: "square", 3: "exponential", 6: "linear"}.get(n % 7)
        yield (
            f"a random table, with the {loss or 'default'} loss",
            case | ({"loss": loss} if loss else {}),
        )
    for purpose, unit, offset in (
        ("small targets", 2**-20, 0),
        ("large targets", 2**20, 0),
        ("targets far from 0", 1, 1024),
    ):
        case = _random(50)
        yield purpose, case | {"y": [offset + unit * target for target in case["y"]]}
    for n in range(40, 46):
        yield "a long run", _random(n) | {"n_rounds": 120, "loss": "exponential"}
    if weighted:
        y, weights = [0.0, 0.0, 0.0, 4.0, 1000.0, 9.0, 9.0], [1, 1, 1, 1, 0, 1, 1]
        yield (
            "a huge residual on a row of weight 0",
            typed([0, 0, 0, 0, 0, 1, 1], y, 3, sample_weight=weights),
        )
        for n in 9, 14, 30, 60:
            yield (
                "uneven weights",
                _random(n) | {"sample_weight": [(1 + i * 7 % 12) / 4 for i in range(n)]},
            )
    if rated:
        for n, rate in (9, 0.25), (14, 0.5), (30, 1.5), (60, 0.1):
            yield f"a learning rate of {rate}", _random(n) | {"learning_rate": rate}


def _random(n: int) -> Json:
    make = Maker(f"r2 {n}")
    X = make.rows(n, [make.pick([10, 40, 64]) for _ in range(1 + make.below(3))])
    y = [row[0] * row[0] + row[-1] + (make.below(33) - 16) ** 3 / 1024 for row in X]
    return typed(X, y, 2 + make.below(8))
