"""Three of every four tiles are glass (G)."""

from dataclasses import replace

from engine.rules import Rules
from engine.tiles import GLASS, OPAQUE, tile_of
from engine.variants.majsoul import MAJSOUL
from engine.variants.variant import Variant


def clairvoyance(rules: Rules) -> Rules:
    """What others see (G3) and the choice of copy (G4) follow from the tiles' finish."""
    return replace(
        rules,
        tiles=tuple(tile_of(kind, finish) for kind in sorted(rules.kinds) for finish in (GLASS,) * 3 + (OPAQUE,)),  # G1
        head_bump=True,  # G2
    )


CLAIRVOYANCE = Variant("clairvoyance", clairvoyance, ("明鏡の戦", "明鏡", "めいきょう"), MAJSOUL, frozenset({"sight"}))
