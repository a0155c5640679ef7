"""Three indicators from the start (D)."""

from dataclasses import replace

from engine.rules import Rules
from engine.variants.majsoul import MAJSOUL
from engine.variants.variant import Variant


def dorara(rules: Rules) -> Rules:
    return replace(rules, opening_indicators=3, start=35_000, target=40_000)


DORARA = Variant("dorara", dorara, ("ドラさんモード", "ドラさん"), MAJSOUL, frozenset({"dora"}))
