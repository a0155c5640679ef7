"""Fu, part by part (C13)."""

from collections.abc import Iterator

from engine.readings import Form, Reading, Wait
from engine.scoring.score import Item
from engine.scoring.winning_hand import WinningHand
from engine.scoring.yaku import is_pinfu
from engine.tiles import DRAGONS, ORPHANS


def count_fu(hand: WinningHand, reading: Reading, double_wind_fu: int) -> tuple[int, tuple[Item, ...]]:
    if reading.form is Form.PAIRS:
        return 25, (Item("seven-pairs", 25),)
    parts = tuple(_parts(hand, reading, double_wind_fu))
    total = sum(part.value for part in parts)
    if total == 20 and not hand.closed:
        return 30, (*parts, Item("open-minimum", 10))
    return -(-total // 10) * 10, parts


def _parts(hand: WinningHand, reading: Reading, double_wind_fu: int) -> Iterator[Item]:
    yield Item("base", 20)
    if hand.closed and not hand.tsumo:
        yield Item("closed-ron", 10)
    if hand.tsumo and not is_pinfu(hand, reading):
        yield Item("tsumo", 2)
    for group in reading.groups:
        if not group.is_run:
            name = f"{'concealed' if group.concealed else 'open'}-{'kan' if group.is_kan else 'triplet'}"
            yield Item(name, 2 << group.concealed + (group.kind in ORPHANS) + 2 * group.is_kan)
    if reading.pair == hand.seat_wind == hand.round_wind:
        yield Item("value-pair", double_wind_fu)
    elif reading.pair in (*DRAGONS, hand.seat_wind, hand.round_wind):
        yield Item("value-pair", 2)
    if reading.wait in (Wait.CLOSED, Wait.EDGE, Wait.SINGLE):
        yield Item(f"{reading.wait}-wait", 2)
