"""The one way to build a mutant: replace pieces of a module's text, and run it."""

from pathlib import Path

TESTS = Path(__file__).parents[1]


def source_of(module):
    return (TESTS / module).read_text("utf-8")


def mutant(source, *changes, **names):
    """The module's names, after each change (old, new). Each old text must occur exactly once."""
    for old, new in changes:
        assert source.count(old) == 1, f"{old!r} occurs {source.count(old)} times"
        source = source.replace(old, new)
    exec(source, names)
    return names
