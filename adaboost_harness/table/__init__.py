"""Text to a table. Only the script uses it."""
