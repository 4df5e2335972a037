"""The members of the AdaBoost family, by the names that a trace uses."""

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
DEFAULT = "samme"  # a case or a trace names any other
