"""Judge traces: replay them under accounts, and say which part is wrong and why."""
