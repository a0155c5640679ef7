"""What the club does by the clock: rankings and belts on the hour (L6), and trophies when a month ends (L7).

The database says what is due, so whatever fell due while the bot was down is done once when it returns.
"""

import logging
import sqlite3
from collections.abc import Awaitable, Callable

from bot.catalogue import words
from bot.clock import Alarm
from bot.club import calendar, daily_puzzle, lookup
from bot.club.news import Hindrance, NewsTeller, UntoldError
from bot.club.tournament_director import TournamentDirector
from bot.services import Services
from bot.store import erasure, erasure_list, held_tallies, honours, puzzles, rankings, tournaments
from bot.store.honours import Contest

TICK = 15 * 60  # every time zone's hours begin on a quarter of an hour
RETRY = 60
log = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self, services: Services, teller: NewsTeller, director: TournamentDirector, owns: Callable[[int], bool]
    ) -> None:
        self._services = services
        self._teller = teller
        self._director = director
        self._owns = owns
        self._alarm = Alarm(services.clock, self.start)
        self._again = False
        self._erasures = 0  # at the latest tick
        self.chores: list[Callable[[float], Awaitable[None]]] = [  # each is given the time
            self._wake_tournaments,
            self._refresh_rankings,
            self._close_contests,
            self._post_puzzles,
            self._follow_up_erasures,
        ]

    def start(self) -> None:
        self._services.spawn(self._tick())

    async def _tick(self) -> None:
        now = self._services.clock.now()
        self._again = False
        for chore in self.chores:
            await self._attempt(chore(now))
        self._alarm.set(min(now - now % TICK + TICK, now + (RETRY if self._again else TICK)))

    async def _attempt(self, chore: Awaitable[None]) -> None:
        """One server's trouble holds up no other."""
        try:
            await chore
        except (sqlite3.DatabaseError, UntoldError) as error:
            log.warning("a chore of the club will be tried again: %s", error)
            self._again = True
        except Exception:
            log.exception("a chore of the club failed")

    async def _wake_tournaments(self, now: float) -> None:
        for tournament in await tournaments.unfinished(self._services.database):
            if self._owns(tournament.guild_id):
                self._director.wake(tournament.id)

    async def _refresh_rankings(self, now: float) -> None:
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

    async def _post_puzzles(self, now: float) -> None:
        for guild_id, latest in (await puzzles.latest_posts(self._services.database)).items():
            if self._owns(guild_id):
                await self._attempt(daily_puzzle.post_if_due(self._services, self._teller, guild_id, latest, now))

    async def _follow_up_erasures(self, now: float) -> None:
        services = self._services
        if (erasures := await erasure_list.count(services.database)) != self._erasures:
            self._erasures = erasures
            services.choices.uncache_people()  # another process may have erased one of them
        await erasure_list.write_out(services.database, services.settings)
        await erasure.sweep(services.database)

    async def _close_contests(self, now: float) -> None:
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
                await self._teller.tell_of_trophies(channel_id, contest, boards)
                return
            except UntoldError as error:
                if error.hindrance is Hindrance.PASSING:
                    raise
                log.info("the trophies cannot be announced in channel %d: %s", channel_id, error)
