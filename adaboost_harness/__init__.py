"""Everything that judges, reads, writes or runs. Users reach it through `adaboost_ref`."""
