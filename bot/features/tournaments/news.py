"""Tells a channel how its tournament stands."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.base.catalogue import words
from bot.base.store.database import Database
from bot.chat.announcer import Announcer, as_hindrances
from bot.chat.message import Screen
from bot.chat.trouble import FAILURES
from bot.features.tournaments import store
from bot.features.tournaments.screens import round_calls, thread_name, tournament_screen
from bot.features.tournaments.store import Tournament, TournamentStage
from engine.club.tournament import Entrant


class TournamentNews:
    def __init__(self, database: Database, announcer: Announcer) -> None:
        self._database = database
        self._announcer = announcer

    async def open_round_thread(self, tournament: Tournament, number: int, table: int) -> int:
        name = thread_name(tournament, number, table, words(tournament.language))
        with as_hindrances():
            return await self._announcer.open_thread(tournament.channel_id, name)

    async def tell(self, tournament: Tournament, entrants: Sequence[Entrant]) -> int | None:
        announcer = self._announcer
        channel_id = tournament.channel_id
        erasures = await announcer.erasures()
        say = words(tournament.language)
        key = f"tournament/{tournament.id}/{tournament.opened_after}/{tournament.revision}"
        is_round = tournament.stage is TournamentStage.ROUND
        threads = await store.table_threads(self._database, tournament) if is_round else {}
        draw = partial(_screen, tournament, entrants, threads)
        with as_hindrances():
            if tournament.stage is TournamentStage.SIGN_UP:
                return await announcer.post(channel_id, draw, key, over=tournament.message_id, erasures=erasures)
            await announcer.post(channel_id, draw, key, erasures=erasures)
            if is_round and tournament.threads:
                calls = enumerate(round_calls(tournament, entrants, say, threads))
                pings = (announcer.ping(place, screen, f"{key}/{n}", erasures=erasures) for n, (place, screen) in calls)
                await asyncio.gather(*pings)
        if tournament.message_id:
            with contextlib.suppress(*FAILURES):  # at worst it stays, and its buttons say that sign-up is over
                await announcer.channel(channel_id).delete(tournament.message_id)
        return None


def _screen(tournament: Tournament, entrants: Sequence[Entrant], threads: dict[int, int], named: bool) -> Screen:
    say = words(tournament.language)
    if named:
        return tournament_screen(tournament, entrants, say, threads)
    hidden = [replace(each, name=say("table.player", n=n), username="") for n, each in enumerate(entrants, 1)]
    return tournament_screen(replace(tournament, saved_as="", league_name=""), hidden, say, threads)
