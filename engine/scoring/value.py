"""Valuing a riichi hand: it is read in the way that pays most (C13)."""

from collections.abc import Sequence

from engine.readings import Reading
from engine.rules import Rules
from engine.scoring.dora import count_dora
from engine.scoring.fu import count_fu
from engine.scoring.score import YAKUMAN, Item, Score, basic_points
from engine.scoring.winning_hand import WinningHand
from engine.scoring.yaku import Yaku


def riichi_value(rules: Rules, hand: WinningHand) -> Score | None:
    """None if the hand is incomplete or has no yaku (C2)."""
    scores = (_score(rules, hand, reading) for reading in hand.readings())
    return max(filter(None, scores), key=worth, default=None)


def worth(score: Score) -> tuple[int, ...]:
    return score.base, score.yakuman, score.han, score.fu


def _score(rules: Rules, hand: WinningHand, reading: Reading) -> Score | None:
    if yakuman := _held(rules.yakuman, hand, reading):
        multiple = sum(item.value for item in yakuman)
        return Score(YAKUMAN * multiple, yakuman, yakuman=multiple, limit="yakuman")
    if not (yaku := _held(rules.yaku, hand, reading)):
        return None
    dora = count_dora(rules, hand)
    han = sum(item.value for item in yaku) + sum(item.han for item in dora)
    fu, parts = count_fu(hand, reading, rules.double_wind_fu)
    base, limit = basic_points(han, fu, kiriage=rules.kiriage)
    return Score(base, yaku, han, fu, limit=limit, dora=dora, fu_parts=parts)


def _held(table: Sequence[Yaku], hand: WinningHand, reading: Reading) -> tuple[Item, ...]:
    return tuple(
        Item(yaku.name, value)
        for yaku in table
        if (value := yaku.closed if hand.closed else yaku.open) and yaku.holds(hand, reading)
    )
