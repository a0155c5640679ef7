"""A player's private message."""
