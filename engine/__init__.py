"""Mahjong itself, on the standard library and NumPy."""
