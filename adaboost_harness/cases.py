"""What `conform` sends."""

from collections.abc import Iterable
from itertools import product
from random import Random
from typing import Any

from .traces import Json


def all_cases(multiclass: bool, weighted: bool, rated: bool, float64: bool) -> list[Json]:
    """The aimed cases and some random ones, smallest first."""
    cases = _aimed_cases(multiclass, weighted, rated, float64)
    for options in product(*(range(1 + bool(on)) for on in (multiclass, weighted, rated))):
        sizes = [6, 9, 14, 20, 30, 60] if any(options) else [*range(4, 44), 70, 120, 300]
        cases += [_random_case(n, *options) for n in sizes]
    return sorted(cases, key=lambda c: (len(c["X"]), len(c["X"][0]), c["n_rounds"]))


def _aimed_cases(multiclass: bool, weighted: bool, rated: bool, float64: bool) -> list[Json]:
    """Cases that each reach a fault seen in real implementations."""

    def case(x: Iterable[Any], y: str, n_rounds: int, **options: Any) -> Json:
        X = [[*map(float, row if isinstance(row, tuple) else [row])] for row in x]
        labels = [{"-": -1, "+": 1}.get(char) or int(char) for char in y]
        return {"X": X, "y": labels, "n_rounds": n_rounds, **options}

    plateau = [0] * 22 + [1] * 33 + [2] * 33  # its first two errors are equal
    corners = list(product([0, 1], repeat=2))
    cases = [
        *(case([0, 1], y, 2) for y in ("+-", "-+")),
        *(case([0, 1, 2], y, rounds) for y in ("+-+", "-+-") for rounds in (1, 3, 12)),
        *(case(corners * copies, "-++-" * copies, 3) for copies in (1, 3, 5, 7)),
        *(case(plateau, "".join(y[x] for x in plateau), 8) for y in ("+-+", "-+-")),
        *(
            case([0] * n + [1] * n + [2], "-" * n + "+" * n + "-", 4) for n in (9, 99, 999)
        ),  # small ε
        case([5, 5, 5], "+-+", 3),
        case([0, 0, 1, 1, 1], "+-++-", 4),
        case(corners, "---+", 40),  # one weight fades to 1e-9
        case(range(4), "--++", 3),
        case(range(5), "--+-+", 6),
        case(zip(range(5), range(5)), "--+-+", 4),
        case([-4096, 0, 2**-6, 2**-5, 4096], "++-+-", 4),
        case(range(9), "++++-----", 3),
        case(range(10), "+++---+++-", 6),
    ]
    if multiclass:
        cases += [case(range(6), "001122", 5), case(range(5), "01234", 4), case([0] * 3, "012", 2)]
    if weighted:
        cases += [
            case(range(3), "-+-", 1, sample_weight=[1, 1, 1e-20]),
            case(range(4), "-+-+", 4, sample_weight=[1, 3, 2, 4]),
            case(range(4), "--+-", 2, sample_weight=[1, 1, 1, 0]),
        ]
    if rated:
        cases += [case(range(5), "--+-+", 20, learning_rate=rate) for rate in (0.5, 3)]
    if multiclass and weighted:
        cases.append(case(range(6), "001012", 3, sample_weight=[1, 1, 1, 1, 1, 0]))
    if multiclass and rated:
        cases.append(case(range(6), "001122", 4, learning_rate=0.5))
    if float64:
        cases += [case([1 + 2**-52, 1 + 2**-51], "-+", 2), case([1.5e308, 1.7e308], "+-", 2)]
    return cases


def _random_case(n: int, multiclass: int, weighted: int, rated: int) -> Json:
    uniform = Random(f"{n} {multiclass} {weighted} {rated}").random  # the same on every Python

    def below(limit: int) -> int:
        return int(uniform() * limit)

    classes = list(range(3 + below(3))) if multiclass else [-1, 1]
    levels = [[2, 4, 10, 4000][below(4)] for _ in range(1 + below(4 + n // 50))]
    X = [[(below(level) - level // 2) / 8 for level in levels] for _ in range(n)]
    y = [classes[int(row[-1] > 0) if below(2) else below(len(classes))] for row in X]
    y[: len(classes)] = classes
    case: Json = {"X": X, "y": y, "n_rounds": 2 + below(8) + n // 6}
    if weighted:
        case["sample_weight"] = [(1 + below(12)) / 4 for _ in X]
    if rated:
        case["learning_rate"] = [0.25, 0.5, 1.5][below(3)]
    return case
