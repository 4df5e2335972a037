"""What `conform` sends. Each case comes with a few words on what it is for."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ..variants import DEFAULT, VARIANTS
from ..variants.base import Aimed, typed
from .random_cases import Maker, random_cases


def all_cases(name: str, options: set[str], learner: str, rate: float = 1) -> list[Aimed]:
    """The cases for this variant, these options, this learner and built-in rate, smallest first."""
    variant = VARIANTS[name]
    for option in sorted(options.intersection(variant.refuses)):
        raise ValueError(f"{option} does not apply to the variant {name}")
    options = options.union(variant.implies)
    shared = [*_small(), *_sizes(), *_values(), *_orders(), *_long_runs()]
    shared += [*random_cases(options), *_optional(options)]
    cases = list(variant.cases(shared, options))
    if learner == "any" or (learner == "auto" and not variant.gives_classes):
        cases += variant.probes(2 if rate >= 1 else 2 + int(min(2 / rate, 200)))
    for _, case in cases:
        case["X_new"] = case.get("X_new") or Maker(str(case)).new_rows(case["X"])
    cases.sort(key=lambda each: (len(each[1]["X"]), len(each[1]["X"][0]), each[1]["n_rounds"]))
    return cases if name == DEFAULT else [(why, case | {"variant": name}) for why, case in cases]


def _small() -> Iterator[Aimed]:
    corners = list(product([0, 1], repeat=2))
    plateau = [0] * 22 + [1] * 33 + [2] * 33
    for y in "+-", "-+":
        yield "a perfect stump, either way round", typed([0, 1], y, 2)
    for y in "+-+", "-+-":
        for rounds in 1, 3, 12:
            yield "three points that no one stump fits", typed(range(3), y, rounds)
        yield "two equal errors in a row", typed(plateau, "".join(y[x] for x in plateau), 8)
    for copies in 1, 3, 5, 7:
        yield "XOR, where no stump has an edge", typed(corners * copies, "-++-" * copies, 3)
    yield "no threshold at all", typed([5, 5, 5], "+-+", 3)
    yield "equal rows with different labels", typed([0, 0, 1, 1, 1], "+-++-", 4)
    yield "a weight that fades to 1e-9", typed(corners, "---+", 40)
    yield "a perfect stump", typed(range(4), "--++", 3)
    yield "a perfect stump, with weights of 1/9", typed(range(9), "++++-----", 3)
    yield "a perfect tree that comes late", typed(range(6), "+---+-", 4)
    yield "a weighted error", typed(range(5), "--+-+", 6)
    yield "two equal features", typed(zip(range(5), range(5)), "--+-+", 4)
    yield "uneven gaps between values", typed([-4096, 0, 2**-6, 2**-5, 4096], "++-+-", 4)
    yield "a textbook's ten points", typed(range(10), "+++---+++-", 6)
    for n, rounds in (9, 4), (99, 4), (2500, 2):
        x, y = [0] * n + [1] * n + [2], "-" * n + "+" * n + "-"
        yield f"an error of 1/{2 * n + 1}, on the last row", typed(x, y, rounds)


def _table(purpose: str, rows: int, levels: Any, rounds: int, seed: int = 0, **how: Any) -> Aimed:
    make = Maker(f"{purpose}{seed}")
    X = make.rows(rows, levels)
    return purpose, typed(X, make.labels(X, **how), rounds)


def _sizes() -> Iterator[Aimed]:
    yield _table("more features than rows, the last of them useful", 12, [8] * 40, 4, by=[-1, -2])
    yield _table("1,100 features, the last one useful", 24, [2] * 1099 + [8], 3, by=[-1], noise=0.1)
    yield _table("as many features as rows", 10, [8] * 10, 5)
    yield _table("a dozen useful features", 64, [16] * 12, 24)
    yield _table("1,200 distinct values", 1200, [2**20], 5, noise=0.3)
    yield _table("many rows, few values", 2500, [4, 3], 3, noise=0.45)
    yield _table("a rare class", 150, [40, 40], 8, share=0.02, noise=0.03)


def _long_runs() -> Iterator[Aimed]:
    # With these seeds the predictions keep changing, and the training error never reaches 0, which
    # would excuse a stop.
    yield _table("a long run on noisy labels", 60, [256, 8], 260, seed=131, noise=0.6)
    yield _table("a very long run", 48, [256], 520, seed=99, noise=0.6)
    for rounds in 20, 30, 40:
        yield _table("a longer run on noisy labels", 60, [8, 8], rounds, rounds, noise=0.6)
    # Next, a weight fades below 1e-9 and comes back. That depends on the tie rule, hence three.
    # The bounds keep some weight at both ends of each feature. Without it, a Gini search that
    # subtracts one side from the total, as OpenCV's does, divides by rounding noise.
    fading: list[tuple[int, int, list[tuple[float, float]]]] = [
        (24, 8545, [(-1.25, 1.5), (-1.25, 1.375), (-2, 1)]),
        (24, 13537, [(-1.625, 1.5), (-1.25, 1.625), (-2, 1.875)]),
        (32, 7332, [(-2, 2)] * 3),
    ]
    for rows, seed, bounds in fading:
        purpose, case = _table("weights that fade far", rows, [32] * 3, 300, seed)
        X = [[min(max(x, low), high) for x, (low, high) in zip(row, bounds)] for row in case["X"]]
        yield purpose, typed(X, case["y"], 300)
    bits = list(product([0, 1], repeat=8))
    y = [(-1) ** (*row, 1).index(1) for row in bits]  # the first 1 decides
    yield "many weights that fade before every row is fitted", typed(bits, y, 140)


def _values() -> Iterator[Aimed]:
    units_and_offsets: dict[str, list[tuple[float, float]]] = {
        "features less than 1e-6 apart": [(2**-18, 0), (2**-18, 2**-10)],
        "features of very different sizes": [(2**n, 0) for n in (-11, 10, 20, 38, 0)],
        "features far from 0": [(2, 2**20), (4, -(2**21)), (2**-9, 100), (8, 2000), (8, -1000)],
    }
    for purpose, units in units_and_offsets.items():
        _, case = _table(purpose, 48, [64] * len(units), 24, noise=0.15)
        X = [[x * unit + at for x, (unit, at) in zip(row, units)] for row in case["X"]]
        yield purpose, case | {"X": X}
    purpose = "constant, repeated and sparse features"
    _, case = _table(purpose, 60, [1, 16, 16, 32], 20, noise=0.1)
    X = [[a, b, max(c, 0.0), b, min(d + 1.5, 0.0)] for a, b, c, d in case["X"]]
    yield purpose, case | {"X": X}
    yield "a feature that is nearly always 0", typed([0] * 39 + [3], "-" * 30 + "+" * 10, 3)
    yield "a threshold at 0", typed([-3, -2, -1, 1, 2, 3], "---++-", 3)
    codes = [-9999, -999, -99, -1, 0, 1, 99, 999, 9999]
    yield "values that often stand for a missing one", typed(codes, "+-+-+-+-+", 12)
    yield "a feature that counts the rows", typed(range(30), "+" * 7 + "-" * 12 + "+" * 11, 4)


def _orders() -> Iterator[Aimed]:
    purpose, case = _table("tables of one shape, in a row", 16, [32, 32], 5, noise=0.2)
    X = case["X"]
    for other in X, X[:8] + X[:7:-1], [row[::-1] for row in X]:
        yield purpose, case | {"X": other}
    purpose, case = _table("rows sorted by their labels", 50, [32] * 3, 10, noise=0.1)
    y, X = zip(*sorted(zip(case["y"], case["X"])))
    yield purpose, typed(X, y, 10)


def _optional(options: set[str]) -> Iterator[Aimed]:
    if "labels" in options:
        sets: list[list[Any]] = [[0, 1], [1, 2], [-1, 0], [2, 10], ["no", "yes"], ["a", "B"]]
        if "multiclass" in options:
            sets += [[1, 2, 3], [-1, 0, 1], [3, 10, 25, 200]]
            sets += [["red", "green", "blue"], list(range(12))]
        for classes in sets:
            make = Maker(str(classes))
            X = make.rows(8 * len(classes), [32, 32])
            y = make.labels(X, classes, by=[0], noise=0.3)
            yield f"the labels {', '.join(map(repr, classes))}", typed(X, y, 4 * len(classes))
    if "float64" in options:
        for x in (1 + 2**-52, 1 + 2**-51), (1.7e308, 1.5e308), (1e-300, 2e-300):
            yield "doubles that are neighbours, or extreme", typed(x, "-+", 2, X_new=[[x[1]]])
    if "multiclass" in options:
        yield "three classes", typed(range(6), "001122", 5)
        yield "an error of 3/5, which is an edge among five classes", typed(range(5), "01234", 4)
        yield "three classes and no edge", typed([0] * 3, "012", 2)
    if "sample_weight" in options:
        yield "a weight of 1e-20", typed(range(3), "-+-", 1, sample_weight=[1, 1, 1e-20])
        yield "whole weights", typed(range(4), "-+-+", 4, sample_weight=[1, 3, 2, 4])
        yield "large weights", typed(range(4), "-+-+", 4, sample_weight=[1e6, 3e6, 2e6, 4e6])
        yield "a weight of 0", typed(range(4), "--+-", 2, sample_weight=[1, 1, 1, 0])
        yield "a 0 among the weights", typed(range(5), "-++-+", 4, sample_weight=[2, 0, 1, 3, 5])
    if "learning_rate" in options:
        for rate, rounds in (0.01, 20), (0.5, 20), (2, 4), (3, 2):
            yield f"a learning rate of {rate}", typed(range(5), "--+-+", rounds, learning_rate=rate)
    if {"multiclass", "sample_weight"} <= options:
        case = typed(range(6), "001012", 3, sample_weight=[1, 1, 1, 1, 1, 0])
        yield "a class that is seen only at weight 0", case
    if {"multiclass", "learning_rate"} <= options:
        yield "a learning rate with three classes", typed(range(6), "001122", 4, learning_rate=0.5)
