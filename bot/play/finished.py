"""Games that have ended, for the features that look back on them."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from discord import app_commands

from bot.play.call import Call
from bot.play.captions import NO_AVATARS, computer_plate, own_captions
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
    avatars = call.services.avatars.of(call.guild_id, (occupant.user_id or 0 for occupant in game.seats))
    return own_captions(plates_after(game, call.say, avatars), call.say, call.preferences)


def plates_after(game: Finished, say: Say, avatars: Mapping[int, bytes] = NO_AVATARS) -> tuple[Plate, ...]:
    def plate(seat: int, occupant: Occupant) -> Plate:
        if occupant.level:
            return computer_plate(seat, say)
        if not occupant.user_id:
            guest_name = occupant.name if game.is_logged else ""  # only a log can seat guests
            return Plate(guest_name or say("club.nameless"))
        return Plate(occupant.name, occupant.username, avatar=avatars.get(occupant.user_id, b""))

    return tuple(plate(seat, occupant) for seat, occupant in enumerate(game.seats))
