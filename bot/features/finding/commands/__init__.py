"""Its slash commands and presses."""
