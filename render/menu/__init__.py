"""The menu's pictures."""
