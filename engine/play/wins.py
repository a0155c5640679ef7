"""Declaring and paying wins."""

from collections.abc import Iterator, Sequence

from engine.play.ending import end_hand
from engine.play.events import ChipsPaid, Event, Won
from engine.play.fees import pay
from engine.play.outcomes import POT, Ending, Reason, Transfer, Win
from engine.play.payments import adjusted_payments, chip_payments, honba_payments
from engine.play.table import State
from engine.play.waits import score_now


def win(state: State, seats: Sequence[int]) -> Iterator[Event]:
    """Nearest first. All are scored before any is paid, since a win ends ippatsu."""
    wins = [_scored(state, seat) for seat in seats]
    for each in wins:
        yield from collect(state, each, nearest=each is wins[0])
    yield from state.rules.after_wins(state, wins)


def collect(state: State, won: Win, *, nearest: bool = True) -> Iterator[Event]:
    transfers = adjusted_payments(state, won)
    if nearest:  # C7
        transfers += [*honba_payments(state, won), Transfer(POT, won.seat, state.pot, Reason.POT)]
    chips = chip_payments(state, won)
    yield Won(won)
    yield from pay(transfers)
    if chips:
        yield ChipsPaid(tuple(chips))


def stop(state: State, wins: Sequence[Win]) -> Iterator[Event]:
    """The usual policy after wins."""
    return end_hand(state, Ending.WIN)


def _scored(state: State, seat: int) -> Win:
    player, tsumo = state.players[seat], seat == state.turn
    scored = score_now(state, seat, state.wall.ura[: len(state.indicators)])
    assert scored, "a win was offered that has no value"
    tile, score = scored
    hand = player.hand.copy()
    if tsumo:
        hand.remove(tile)
    return Win(seat, None if tsumo else state.turn, tile, tuple(hand), tuple(player.melds), score)
