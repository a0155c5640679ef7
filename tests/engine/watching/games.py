"""Seeded games to comment on, in every mode."""

from engine.variants import VARIANTS
from tests.engine.records.games import recorded

RULE_SETS = [*(variant.name for variant in VARIANTS), "majsoul3+asura", "majsoul+kuitan=off+red=0"]


def lively(rules, seed=0, length="hand"):
    """Between players who get ready, fold and win."""
    return recorded(rules, length, "normal", seed)
