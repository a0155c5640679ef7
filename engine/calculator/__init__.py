"""Hands that people type: reading them, checking them and saying what they are worth."""
