"""The trace format, and training that writes it."""
