"""The script: its arguments, the `fit` command and the console."""
