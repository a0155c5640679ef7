"""Tiles: their faces, their bodies, and rows of them."""
