"""What the club does by the clock: rankings and belts on the hour (L6), and trophies when a month ends (L7)."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.base import calendar
from bot.base.catalogue import words
from bot.base.hindrance import Hindrance, UntoldError
from bot.chat.announcer import as_hindrances
from bot.chat.message import Screen
from bot.features.ranks import lookup
from bot.features.ranks.screens import trophies_screen
from bot.features.ranks.store import held_tallies, honours, rankings
from bot.features.ranks.store.honours import Contest
from bot.features.ranks.wording import period_name
from bot.play.app import App
from render.captions import Plate
from render.club.captions import Leaderboard

log = logging.getLogger(__name__)


class Contests:
    def __init__(self, app: App) -> None:
        self._services = app.services
        self._announcer = app.announcer
        self._owns = app.owns
        self._attempt = app.chores.attempt

    async def refresh_rankings(self, now: float) -> None:
        for guild_id, oldest in (await rankings.servers_waiting(self._services.database)).items():
            if self._owns(guild_id):
                await self._attempt(self._refresh(guild_id, oldest, now))

    async def _refresh(self, guild_id: int, oldest: float, now: float) -> None:
        zone = (await self._services.choices.server(guild_id)).time_zone
        hour = calendar.last_hour(now, zone)
        month = calendar.month_of(now, zone)
        if oldest < hour:
            async with self._services.database.transaction() as transaction:
                await rankings.tally(transaction, guild_id, hour, month)
                await held_tallies.give_back(transaction, guild_id)
                await honours.move_belts(transaction, guild_id, month)

    async def close_ended(self, now: float) -> None:
        for contest in await honours.open_contests(self._services.database):
            if self._owns(contest.guild_id):
                await self._attempt(self._close(contest, now))

    async def _close(self, contest: Contest, now: float) -> None:
        database = self._services.database
        server = await self._services.choices.server(contest.guild_id)
        if (month := calendar.month_of(now, server.time_zone)) <= contest.month:
            return
        if not contest.awarded:
            async with database.transaction() as transaction:
                await rankings.tally(transaction, contest.guild_id, calendar.last_hour(now, server.time_zone), month)
                await held_tallies.give_back(transaction, contest.guild_id)
                await honours.award_trophies(transaction, contest)
                await honours.move_belts(transaction, contest.guild_id, month)
        await self._announce(contest._replace(language=server.language or contest.language), server.channels)
        await honours.mark_announced(database, contest)

    async def _announce(self, contest: Contest, channels: tuple[int, ...]) -> None:
        """Where the month's last game was played, or failing that in one of the server's mahjong channels."""
        boards = await lookup.trophy_boards(self._services.database, contest, words(contest.language))
        if not boards:
            return
        for channel_id in dict.fromkeys((contest.channel_id, *channels)):
            try:
                await self._post_trophies(channel_id, contest, boards)
                return
            except UntoldError as error:
                if error.hindrance is Hindrance.PASSING:
                    raise
                log.info("the trophies cannot be announced in channel %d: %s", channel_id, error)

    async def _post_trophies(self, channel_id: int, contest: Contest, boards: Sequence[Leaderboard]) -> None:
        draw = partial(_trophies, contest, boards)
        with as_hindrances():
            erasures = await self._announcer.erasures()
            await self._announcer.post(channel_id, draw, f"trophies/{contest.month}", erasures=erasures)


def _trophies(contest: Contest, boards: Sequence[Leaderboard], named: bool) -> Screen:
    say = words(contest.language)
    nameless = Plate(say("club.nameless"))

    def without_names(board: Leaderboard) -> Leaderboard:
        return replace(board, lines=tuple(replace(line, plate=nameless) for line in board.lines))

    shown = boards if named else [without_names(board) for board in boards]
    return trophies_screen(period_name(contest.month, say), shown, say)
