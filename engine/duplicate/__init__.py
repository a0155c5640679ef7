"""Hands that are set beforehand, so that different players can be compared on them."""
