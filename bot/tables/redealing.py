"""A table that comes out of a backup. Its players have seen how its walls went on, so it gets new ones."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.base.store.write_turns import Statement as Statement
from bot.tables import storage
from bot.tables.change import TableChange
from bot.tables.state import Closing, Stage, TableState
from bot.tables.store import games, open_tables
from bot.tables.store.games import Setup
from engine.play.events import Dealt, Event
from engine.play.game import Game


def with_new_walls(
    setup: Setup, state: TableState, events: Sequence[Event], now: float, chance: Random
) -> tuple[TableChange, list[Statement]]:
    """The table as it goes on, and all that saves it. A hand that was in play begins again.

    A private game can have no other walls, so it closes.
    """
    game = Game(setup.rules, events)
    if setup.is_private:
        change = TableChange(setup, state, game, now, chance)
        change.close(Closing.RESTORED)
        return change, storage.statements(change, state.stage)
    is_playing = state.stage is Stage.PLAYING
    is_in_hand = is_playing and not game.needs_deal
    statements = []
    if is_in_hand:
        deal = max(number for number, event in enumerate(events) if isinstance(event, Dealt))
        game = Game(setup.rules, events[:deal])
        statements += [games.drop_steps_from(setup.id, deal), open_tables.post_table_anew(setup.id)]
    state = replace(state, restored=False, since=now, paused_at=now)
    change = TableChange(setup, state, game, now, chance)
    change.seal_wall()
    if is_playing:
        change.set(redealt=game.state.hands_dealt + 1, held=False)
    if is_in_hand:
        change.deal({})
    return change, [*statements, *storage.statements(change, state.stage)]
