"""Starting a private game."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from bot.base.store.database import Transaction
from bot.features.daily.par import OPPONENTS
from bot.play.call import Call
from bot.play.options import person_of
from bot.tables.state import Saving, TableState
from bot.tables.store.games import Setup
from bot.tables.time_limits import NO_CLOCK
from engine.duplicate.script import Script
from engine.rules import Rules

NO_CHANNEL = 0


async def start_private(
    call: Call,
    rules: Rules,
    script: Script,
    note: Callable[[Transaction, int], Awaitable[None]],
    *,
    kept_until: float,
    hints: bool,
) -> int:
    """Returns its number, which `note` is given in the transaction that starts it. Hold the seating lock."""

    async def alongside(transaction: Transaction, games: Mapping[int, int]) -> None:
        await note(transaction, games[call.user_id])

    setup = Setup(call.guild_id, NO_CHANNEL, rules, NO_CLOCK, call.say.language, call.at, hints)
    setup = replace(setup, script=script, opened_after=call.interaction.id)
    person = replace(person_of(call), quick_pace=True)
    state = TableState((person,), level=OPPONENTS, saving=Saving(kept_until))
    (table,) = await call.tables.start_games([(setup, state)], alongside)
    return table.snapshot.setup.id
