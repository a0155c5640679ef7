"""The day's puzzle: found once, when it is first wanted, and posted where a server has asked for it."""

import logging
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.base.catalogue import words
from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.chat.announcer import as_hindrances
from bot.features.puzzle import store
from bot.features.puzzle.screens.puzzle import post_screen
from bot.features.puzzle.store import PuzzleSettings
from bot.play.app import App
from engine.teaching.puzzle import Puzzle, find_puzzle

log = logging.getLogger(__name__)


async def puzzle_of(services: Services, guild_id: int, day: date) -> Puzzle:
    """The search takes one of that server's turns at the study thread."""
    database = services.database
    while not (puzzle := await store.of_day(database, day)):
        async with services.study_turns.turn(("server", guild_id), "puzzle"):
            if not await store.of_day(database, day):  # whoever had the turn before may have found it
                await store.propose(database, day, await services.study(find_puzzle, services.chance.getrandbits(64)))
    return puzzle


async def post_those_due(app: App, now: float) -> None:
    for guild_id, latest in (await store.latest_posts(app.services.database)).items():
        if app.owns(guild_id):
            await app.chores.attempt(_post_if_due(app, guild_id, latest, now))


async def _post_if_due(app: App, guild_id: int, latest: date, now: float) -> None:
    """Days that passed while the bot was down are not made up for."""
    server = await app.services.choices.server(guild_id)
    settings = await app.services.choices.of_server(guild_id, PuzzleSettings)
    local = datetime.fromtimestamp(now, ZoneInfo(server.time_zone))
    day = local.date()
    if not settings.puzzle_channel or day <= latest or local.hour < settings.puzzle_hour:
        return
    try:
        await post_puzzle(app, guild_id, settings.puzzle_channel, server.language or settings.puzzle_language, day)
    except UntoldError as error:
        if error.hindrance is Hindrance.PASSING:
            raise
        log.info("the puzzle cannot be posted in channel %d: %s", settings.puzzle_channel, error)
        await store.mark_posted(app.services.database, guild_id, day)  # so that it is not tried again until tomorrow


async def post_puzzle(app: App, guild_id: int, channel_id: int, language: str, day: date) -> None:
    puzzle = await puzzle_of(app.services, guild_id, day)
    screen = await app.services.study(post_screen, day, puzzle, words(language))
    with as_hindrances():
        await app.announcer.send(channel_id, screen, f"puzzle/{day}")
    for post in app.offers.daily_posts:
        await post(guild_id, channel_id, day, words(language))
    await store.mark_posted(app.services.database, guild_id, day)
