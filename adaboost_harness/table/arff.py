"""Weka's ARFF to a grid. As in Weka, commas and blanks alike separate a line's words."""

import re
from collections.abc import Callable
from itertools import filterfalse

from .cells import MISSING, spelled
from .grids import Grid, as_columns

_WORD = re.compile(r"""[^\0- ,%'"{}]+|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|['"{}]""")
_ESCAPE = re.compile(r"\\(?:[0-3]?[0-7]{1,2}|[abfnrtv]|(.))")
_NUMBER = re.compile(r"[-+.0-9eE]+|\?|NaN")
_PLAIN = re.compile(r"[-+.0-9A-Za-z_?, \t]*")


def read_arff(raw: list[str]) -> Grid:
    lines = ((n, words) for n, line in enumerate(raw, 1) if (words := _words(n, line)))
    attributes: list[tuple[str, Callable[[str], object]]] = []  # a name, and a test of its values
    missing = set(MISSING)
    for n, words in lines:
        match [word.lower() for word in words]:
            case ["@data"]:
                break
            case ["@attribute", _, "numeric" | "real" | "integer", *_]:
                attributes.append((words[1], _NUMBER.fullmatch))
            case ["@attribute", _, "string" | "date", *_]:
                attributes.append((words[1], lambda _: True))
            case ["@attribute", _, "{", *rest] if "}" in rest:
                values = words[3 : 3 + rest.index("}")]
                if len(set(map(spelled, values))) < len(values):
                    raise ValueError(f"line {n} declares one value twice, or in two spellings")
                attributes.append((words[1], {*values, "?"}.__contains__))
                missing -= set(rest) - {"?"}  # a declared NA is a value
            case [keyword, *_] if keyword != "@relation":
                raise ValueError(f"line {n}: expected @data, or a plain @attribute and its type")
    rows = dict(lines)
    for n, words in rows.items():
        if words[-1] == "}":
            raise ValueError(f"line {n}: the script takes neither sparse ARFF nor row weights")
    columns = as_columns(rows, len(attributes), "the header declares")
    grid = Grid([name for name, _ in attributes], columns, list(rows), [], missing)
    for j, (_, allows) in enumerate(attributes):
        for cell in filterfalse(allows, grid.columns[j]):
            grid.refuse(j, cell, f"{cell!r} is not what its @attribute line declares")
    return grid


def _words(n: int, line: str) -> list[str]:
    if _PLAIN.fullmatch(line):  # the quick way
        return line.replace(",", " ").split()
    words = _WORD.findall(line)
    if "'" in words or '"' in words:
        raise ValueError(f"line {n}: a quote is left open")
    return [_unquoted(word) for word in words if word[0] != "%"]


def _unquoted(word: str) -> str:
    if word[0] not in "'\"" or word[1:-1] == "?":  # only a bare ? is a missing value
        return word
    return _ESCAPE.sub(lambda m: m[1] or m[0].encode().decode("unicode_escape"), word[1:-1])
