"""How play moves on: the deal, the next draw, indicators and replacements."""

from collections.abc import Iterator, Sequence

from engine.melds import Meld
from engine.play.draws import exhaustive_draw
from engine.play.events import Dealt, Drew, Event, IndicatorDeferred, IndicatorTurned, Melded, PhaseBegan
from engine.play.outcomes import Round
from engine.play.table import TURN, State
from engine.play.wall import Wall


def deal(state: State, wall: Wall, at: Round, scores: Sequence[int], pot: int) -> Iterator[Event]:
    yield Dealt(at, tuple(scores), pot, wall.hands, wall.live, wall.commitment, wall)
    for _ in range(state.rules.opening_indicators):
        yield from turn_indicator(state)
    for step in state.rules.after_deal:
        yield from step(state)
    yield _draw(state, at.dealer)
    if state.rules.opening:
        yield PhaseBegan(state.rules.opening[0])


def next_opening(state: State) -> Event:
    """Ends one of the phases that come before the dealer's turn."""
    order = (*state.rules.opening, TURN)
    return PhaseBegan(order[order.index(state.phase) + 1])


def next_turn(state: State, after: int) -> Iterator[Event]:
    if state.live:
        yield _draw(state, state.others(after)[0])
    else:
        yield from exhaustive_draw(state)


def lay_down(state: State, seat: int, meld: Meld) -> Iterator[Event]:
    yield Melded(seat, meld)
    if meld.is_kan:
        yield from turn_due_indicators(state)
        if state.rules.kan_indicator_at_once or not meld.is_open:
            yield from turn_indicator(state)
        elif len(state.indicators) < state.rules.most_indicators:
            yield IndicatorDeferred()
    for step in state.rules.after_meld:
        yield from step(state, meld)


def complete_kan(state: State, meld: Meld) -> Iterator[Event]:
    for step in state.rules.after_kan:
        yield from step(state, meld)
    if not state.result:
        spare = state.wall.replacements
        tile = spare[state.replacements_made] if spare else state.wall.draws[state.draws_made]
        yield Drew(state.turn, tile, replacement=True)


def turn_indicator(state: State, *, deferred: bool = False) -> Iterator[Event]:
    if len(state.indicators) < state.rules.most_indicators:
        yield IndicatorTurned(state.wall.indicators[len(state.indicators)], deferred)


def turn_due_indicators(state: State) -> Iterator[Event]:
    for _ in range(state.indicators_due):
        yield from turn_indicator(state, deferred=True)


def _draw(state: State, seat: int) -> Event:
    wall = state.wall
    return Drew(seat, wall.draws[state.draws_made - (state.replacements_made if wall.replacements else 0)])
