"""Games that have ended, for the features that look back on them."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.play.call import Call
from bot.tables.store import history
from bot.tables.store.history import Finished, Occupant
from engine.records.record import Record
from render.captions import Captions, Plate, Say

GameNumber = app_commands.Range[int, 1]


T = TypeVar("T")


async def finished_game(call: Call, game_id: int) -> Finished:
    return await history.find(call.services.database, call.guild_id, game_id)


async def study_record(call: Call, game: Finished, work: Callable[[Record], T]) -> T:
    async with call.study_turn() as worker:
        steps = await history.steps(call.services.database, game)
        return await worker(lambda: work(game.record(steps)))


def captions_after(call: Call, game: Finished) -> Captions:
    return Captions(call.say, plates_after(game, call.say), call.preferences.indices)


def plates_after(game: Finished, say: Say) -> tuple[Plate, ...]:
    computers = [seat for seat, occupant in enumerate(game.seats) if occupant.level]

    def plate(seat: int, occupant: Occupant) -> Plate:
        if occupant.level:
            return Plate(say("table.computer", n=computers.index(seat) + 1), computer=True)
        has_name = occupant.user_id or (game.is_logged and occupant.name)  # a log can seat guests
        return Plate(occupant.name, occupant.username) if has_name else Plate(say("club.nameless"))

    return tuple(plate(seat, occupant) for seat, occupant in enumerate(game.seats))
