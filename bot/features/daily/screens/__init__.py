"""Its messages."""
