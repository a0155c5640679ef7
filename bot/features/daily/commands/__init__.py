"""Its commands and presses."""
