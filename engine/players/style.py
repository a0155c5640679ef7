"""The questions about a rule set that change how a hand should be played."""

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.rules import Rules
from engine.tiles import is_red

PLAIN_HAND = "plain-hand"
_URA = 0.38  # han for each indicator
_IPPATSU = 0.19  # the chance, in one go-round


class Play(IntEnum):
    """The broad kinds of game, which the networks tell apart."""

    TO_ONE_WIN = 0
    TO_THREE_WINS = 1
    FOR_PATTERNS = 2


class PlayStyle(NamedTuple):
    play: Play
    is_usual: bool  # four seats play to one win of any size, and see no glass
    needs_yaku: bool  # else any complete hand wins, and calling costs it nothing
    scores_patterns: bool  # the best pattern counts and each han doubles it, with no fu and no dora
    pays_for_kans: bool
    open_tanyao: bool
    red_fives: int
    place_steps: tuple[int, ...]  # what each place pays over the one below it, from the bottom up


@lru_cache(1 << 10)
def style_of(rules: Rules) -> PlayStyle:
    by_patterns = any(yaku.name == PLAIN_HAND for yaku in rules.yaku)
    play = Play.TO_THREE_WINS if rules.plays_on else Play.TO_ONE_WIN
    return PlayStyle(
        is_usual=rules.seats == 4 and rules.min_han == 1 and not rules.plays_on and not rules.has_glass,
        play=Play.FOR_PATTERNS if by_patterns else play,
        needs_yaku=rules.needs_yaku,
        scores_patterns=by_patterns,
        pays_for_kans=bool(rules.after_kan),
        open_tanyao=open_han(rules, "tanyao") > 0,
        red_fives=sum(map(is_red, rules.tiles)),
        place_steps=_place_steps(rules),
    )


def _place_steps(rules: Rules) -> tuple[int, ...]:
    prizes = list(rules.uma)
    if rules.oka:
        prizes[0] += (rules.target - rules.start) * rules.seats
    return tuple(higher - lower for lower, higher in pairwise(reversed(prizes)))


@lru_cache(1 << 10)
def riichi_luck(rules: Rules, indicators: int) -> float:
    """The han that ura dora and ippatsu add to a riichi, on average."""
    han: float = _IPPATSU * closed_han(rules, "ippatsu") * rules.ippatsu_rounds**0.8
    if rules.ura_dora:
        han += _URA * indicators * len(rules.indicator_steps) * rules.riichi_dora_han.get("ura", 1)
    return han


@lru_cache(1 << 12)
def closed_han(rules: Rules, name: str) -> int:
    """What a yaku is worth in a closed hand; nothing if the rules leave it out."""
    return next((yaku.closed for yaku in rules.yaku if yaku.name == name), 0)


@lru_cache(1 << 12)
def open_han(rules: Rules, name: str) -> int:
    return next((yaku.open for yaku in rules.yaku if yaku.name == name), 0)
