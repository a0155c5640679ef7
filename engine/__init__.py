"""Mahjong itself, on the standard library alone."""
