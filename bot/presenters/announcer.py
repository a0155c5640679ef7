"""Public messages that belong to no table."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date

import discord

from bot.catalogue import words
from bot.chat.channels import Channel
from bot.chat.retries import Retries
from bot.chat.threads import may_open_thread, open_thread
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.club.news import Hindrance, UntoldError
from bot.club.wording import period_name
from bot.message import Screen
from bot.screens.captions import game_title
from bot.screens.club import trophies_screen
from bot.screens.puzzle import post_screen
from bot.screens.tournament import round_calls, thread_name, tournament_screen
from bot.services import Services
from bot.store import erasure_list, tournaments
from bot.store.games import Setup
from bot.store.honours import Contest
from bot.store.tournaments import Tournament, TournamentStage
from engine.club.tournament import Entrant
from engine.teaching.puzzle import Puzzle
from render.captions import Plate
from render.club_captions import Leaderboard

_MAY_PASS = (Trouble.PASSING, Trouble.UNFORESEEN, Trouble.TOO_OLD)
log = logging.getLogger(__name__)


class ErasedMeanwhileError(UntoldError):
    """What a message was to be drawn from may name someone who is now forgotten, so it must be read again."""

    def __init__(self) -> None:
        super().__init__(Hindrance.PASSING, "someone was erased while a message waited")


class Announcer:
    def __init__(self, services: Services, client: discord.Client) -> None:
        self._services = services
        self._client = client

    def channel(self, channel_id: int) -> Channel:
        return Channel(self._client, self._services.rates, channel_id)

    async def erasures(self) -> int:
        return await erasure_list.count(self._services.database)

    async def post(
        self,
        channel_id: int,
        draw: Callable[[bool], Screen],
        key: str,
        over: int | None = None,
        *,
        erasures: int | None = None,
    ) -> int:
        """Edits the message `over` if it can, or else sends one. `draw` is told whether users' text is allowed.

        For a message that names people, give the count of `erasures` from when they were read.
        """
        channel = self.channel(channel_id)
        retries = Retries()
        named = True
        while True:
            async with channel.turn("club"):
                screen = await self._services.study(draw, named)
            if erasures is not None and erasures != await self.erasures():
                raise ErasedMeanwhileError
            if not retries.with_picture:
                screen = screen.without_pictures()
            try:
                if not over:
                    return await channel.send(screen, key)
                await channel.edit(over, screen)
                return over
            except FAILURES as error:
                trouble = trouble_of(error)
                if trouble is Trouble.AUTOMOD and named:
                    named = False
                elif trouble in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED) and over:
                    over = None  # a new message reopens an archived thread
                elif trouble in _MAY_PASS and (retries := retries.after_failure()).is_quick:
                    await asyncio.sleep(retries.wait(self._services.rates.retry))
                else:
                    raise

    async def ping(self, channel_id: int, screen: Screen, key: str, *, erasures: int | None = None) -> bool:
        """For a message that something else stands in for, if it fails. Returns whether it went."""
        try:
            await self.post(channel_id, lambda _: screen, key, erasures=erasures)
        except FAILURES as error:
            log.info("a ping in channel %d was given up: %s", channel_id, name_of(error))
            return False
        return True

    async def open_thread(self, channel_id: int, name: str) -> int:
        return await open_thread(self._client, self._services.rates, channel_id, name)

    async def open_table_thread(self, setup: Setup) -> int | None:
        """For a table whose channel is full. None if Kawa may not open one there, or Discord fails to."""
        if not may_open_thread(self._client, setup.channel_id):
            return None
        try:
            return await self.open_thread(setup.channel_id, game_title(setup.rules, words(setup.language)))
        except FAILURES:
            return None

    async def open_round_thread(self, tournament: Tournament, number: int, table: int) -> int:
        name = thread_name(tournament, number, table, words(tournament.language))
        with as_hindrances():
            return await self.open_thread(tournament.channel_id, name)

    async def tell_of_tournament(self, tournament: Tournament, entrants: Sequence[Entrant]) -> int | None:
        erasures = await self.erasures()
        say = words(tournament.language)
        key = f"tournament/{tournament.id}/{tournament.opened_after}/{tournament.revision}"

        is_round = tournament.stage is TournamentStage.ROUND
        threads = await tournaments.table_threads(self._services.database, tournament) if is_round else {}

        def draw(named: bool) -> Screen:
            if named:
                return tournament_screen(tournament, entrants, say, threads)
            hidden = [replace(each, name=say("table.player", n=n), username="") for n, each in enumerate(entrants, 1)]
            return tournament_screen(replace(tournament, saved_as=""), hidden, say, threads)

        with as_hindrances():
            if tournament.stage is TournamentStage.SIGN_UP:
                return await self.post(tournament.channel_id, draw, key, over=tournament.message_id, erasures=erasures)
            await self.post(tournament.channel_id, draw, key, erasures=erasures)
            if is_round and tournament.threads:
                calls = enumerate(round_calls(tournament, entrants, say, threads))
                pings = (self.ping(place, screen, f"{key}/{n}", erasures=erasures) for n, (place, screen) in calls)
                await asyncio.gather(*pings)
        if tournament.message_id:
            with contextlib.suppress(*FAILURES):  # at worst it stays, and its buttons say that sign-up is over
                await self.channel(tournament.channel_id).delete(tournament.message_id)
        return None

    async def tell_of_puzzle(self, channel_id: int, language: str, day: date, puzzle: Puzzle) -> None:
        with as_hindrances():
            await self.post(channel_id, lambda _: post_screen(day, puzzle, words(language)), f"puzzle/{day}")

    async def tell_of_trophies(self, channel_id: int, contest: Contest, boards: Sequence[Leaderboard]) -> None:
        say = words(contest.language)
        nameless = Plate(say("club.nameless"))

        def without_names(board: Leaderboard) -> Leaderboard:
            return replace(board, lines=tuple(replace(line, plate=nameless) for line in board.lines))

        def draw(named: bool) -> Screen:
            shown = boards if named else [without_names(board) for board in boards]
            return trophies_screen(period_name(contest.month, say), shown, say)

        with as_hindrances():
            await self.post(channel_id, draw, f"trophies/{contest.month}", erasures=await self.erasures())


@contextlib.contextmanager
def as_hindrances() -> Iterator[None]:
    """Turns Discord's failures into what the club understands."""
    try:
        yield
    except FAILURES as error:
        trouble = trouble_of(error)
        hindrance = Hindrance.SHUT_OUT
        if trouble in _MAY_PASS:
            hindrance = Hindrance.PASSING
        elif trouble is Trouble.PLACE_GONE:
            hindrance = Hindrance.GONE
        raise UntoldError(hindrance, name_of(error)) from None
