"""The members of the AdaBoost family, by the names that a trace uses."""

from reprlib import repr as brief
from typing import Any

from .base import Variant
from .discrete import M1, Samme, ViolaJones
from .r2 import R2
from .real import Gentle, Real

VARIANTS: dict[str, type[Variant]] = {
    "samme": Samme,
    "m1": M1,
    "viola-jones": ViolaJones,
    "real": Real,
    "gentle": Gentle,
    "r2": R2,
}
DEFAULT = "samme"


def variant_named(name: Any) -> type[Variant]:
    if name not in list(VARIANTS):
        raise ValueError(f"variant must be one of {', '.join(VARIANTS)}, not {brief(name)}")
    return VARIANTS[name]


def variant_key(name: str) -> dict[str, str]:
    """What a case says of its variant: nothing, for the default."""
    return {} if name == DEFAULT else {"variant": name}
