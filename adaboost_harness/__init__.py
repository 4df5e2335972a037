"""Everything that judges, reads, writes or runs. Users reach it through `adaboost_ref`."""

__version__ = "3.0.0"
