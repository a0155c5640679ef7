"""Finished games for a parlour: played in two presses, or put straight into its database."""

from bot.tables import storage
from bot.tables.state import Person, Stage, TableState
from bot.tables.store import games
from bot.tables.store.games import Setup

READY = "123456789m234p1z"


async def deal_a_win(parlour, *people, **options):
    """The first of these people can win at once."""
    parlour.chance.stack([READY], "1z")
    return await parlour.sit(*people, length="hand", level="easy", **options)


async def stored(parlour, record, *people, guild=None, stage=Stage.FINISHED):
    """Returns the game's number. These people have the first seats."""
    now, seats = parlour.clock.now(), [Person(person.id, person.name, "someone") for person in people]
    state = TableState((*seats, *[None] * (record.rules.seats - len(seats))), stage)
    async with parlour.services.database.transaction() as transaction:
        setup = Setup((guild or parlour.guild).id, parlour.channel.id, record.rules, "normal", "en", now)
        game_id = (await games.add_game(transaction, setup)).id
    rows = [*storage.add_seats(game_id, state), *games.add_steps(game_id, record.steps)]
    await parlour.services.database.commit([*rows, storage.set_stage(game_id, state, now)])
    return game_id
