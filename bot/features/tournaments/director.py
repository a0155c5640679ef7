"""Runs tournaments. Each one's state is in the database alone, and changes only under its server's seating lock."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from random import Random
from typing import Protocol
from weakref import WeakValueDictionary

from bot.base.calendar import month_of
from bot.base.clock import Alarm
from bot.base.errors import RefusalError
from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.base.store.database import Transaction
from bot.features.leagues import league_terms, outside_the_final
from bot.features.ranks import Club, Member, give_belt
from bot.features.tournaments import store
from bot.features.tournaments.store import Tournament, TournamentStage
from bot.tables.league_terms import LeagueTerms
from bot.tables.open_tables import OpenTables
from bot.tables.saved_tables import close_those_of_tournament
from bot.tables.snapshot import Snapshot
from bot.tables.state import Closing, Person, Stage, TableState
from bot.tables.store.games import Setup
from bot.tables.table import Table
from engine.club.tournament import Entrant, Outing, champion, finalists, seating, swiss_seating, tables_needed

BREAK = 60.0  # between rounds; KAWA_PACE scales it
RETRY = 10.0
LONGEST_SILENCE = 24 * 60 * 60  # a tournament whose channel is closed to the bot waits this long
log = logging.getLogger(__name__)


class TournamentTeller(Protocol):
    """Both raise `UntoldError`."""

    async def tell(self, tournament: Tournament, entrants: Sequence[Entrant]) -> int | None:
        """Returns its message, while that is to be edited."""

    async def open_round_thread(self, tournament: Tournament, number: int, table: int) -> int: ...


class TournamentDirector:
    def __init__(self, services: Services, tables: OpenTables, teller: TournamentTeller) -> None:
        self._services = services
        self._database = services.database
        self._tables = tables
        self._teller = teller
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._alarms: dict[int, Alarm] = {}
        tables.on_release.append(self._after_table)

    def wake(self, tournament_id: int) -> None:
        """Tells the channel what is new, and takes any step that is due."""
        self._services.spawn(self._run(tournament_id))

    def wake_server(self, guild_id: int) -> None:
        self._services.spawn(self._wake_open(guild_id))

    async def _wake_open(self, guild_id: int) -> None:
        if tournament := await store.open_in(self._database, guild_id):
            self.wake(tournament.id)

    async def wake_unfinished(self, owns: Callable[[int], bool], now: float) -> None:
        for tournament in await store.unfinished(self._database):
            if owns(tournament.guild_id):
                self.wake(tournament.id)

    def is_busy(self, guild_id: int, user_id: int) -> bool:
        table = self._tables.seating(guild_id, user_id)
        return bool(table and table.snapshot.state.stage is Stage.PLAYING)

    async def call_round(self, tournament: Tournament) -> None:
        """A moderator's word: the next round starts as soon as it can. Hold the seating lock, and `wake` afterwards."""
        now = self._services.clock.now()
        async with self._database.transaction() as transaction:
            await store.update(transaction, tournament, stage=TournamentStage.BREAK, due_at=now, hitch="")

    async def seat_round(self, tournament: Tournament) -> None:
        """Hold the seating lock."""
        guild_id = tournament.guild_id
        now = self._services.clock.now()
        number = tournament.round + 1
        called = await self._called(tournament)
        free = [entrant for entrant in called if await self._tables.vacate(guild_id, entrant.user_id)]
        arrange = swiss_seating if tournament.swiss else seating
        chance = Random(self._services.chance.random())
        groups = await self._services.study(arrange, free, tournament.rule_set.seats, chance)
        setup = Setup(guild_id, tournament.channel_id, tournament.rule_set, tournament.clock, tournament.language, now)
        setup = replace(setup, tournament_id=tournament.id, saved_as=tournament.saved_as)
        setup = replace(setup, broadcast=bool(tournament.broadcast))
        threads = await store.threads_of(self._database, tournament, number)
        wanted = []
        for group, channel_id in zip(groups, chain(threads, repeat(tournament.channel_id)), strict=False):
            people = [await self._person(guild_id, entrant) for entrant in group]
            terms = await self._league_terms(tournament, group, now)
            state = TableState(tuple(people), parent_id=tournament.channel_id, league=terms)
            wanted.append((replace(setup, channel_id=channel_id), state))

        async def note_round(transaction: Transaction, games: Mapping[int, int]) -> None:
            for entrant in called:
                outing = Outing(number, games.get(entrant.user_id))
                await store.add_outing(transaction, tournament, entrant.user_id, outing)
            await store.revise(transaction, tournament, now, stage=TournamentStage.ROUND, round=number, hitch="")

        await self._tables.start_games(wanted, note_round)

    async def _league_terms(self, tournament: Tournament, group: Sequence[Entrant], now: float) -> LeagueTerms | None:
        """If its league has been cut since, only a table of finalists still counts."""
        guild_id = tournament.guild_id
        user_ids = [entrant.user_id for entrant in group]
        if not tournament.league_id or await outside_the_final(
            self._database, guild_id, tournament.league_id, user_ids
        ):
            return None
        zone = (await self._services.choices.server(guild_id)).time_zone
        return await league_terms(self._database, guild_id, tournament.league_id, now, zone)

    async def _called(self, tournament: Tournament) -> list[Entrant]:
        """To the next round. Someone in another game loses their place in a final to the next in line."""
        entrants = [each for each in await store.entrants_of(self._database, tournament) if not each.withdrawn]
        if not tournament.is_final(tournament.round + 1):
            return entrants
        free = [entrant for entrant in entrants if not self.is_busy(tournament.guild_id, entrant.user_id)]
        return finalists(free, tournament.rule_set.seats)

    async def _tables_wanted(self, tournament: Tournament) -> int:
        called = await self._called(tournament)
        free = sum(not self.is_busy(tournament.guild_id, entrant.user_id) for entrant in called)
        return tables_needed(free, tournament.rule_set.seats)

    async def cancel(self, tournament: Tournament) -> None:
        """Hold the seating lock."""
        now = self._services.clock.now()
        async with self._database.transaction() as transaction:
            await store.revise(transaction, tournament, now, stage=TournamentStage.CANCELLED)
        await self._tables.close(self._in_play(tournament), Closing.MODERATOR)
        await close_those_of_tournament(self._services, self._tables, tournament.guild_id, tournament.id)

    def _in_play(self, tournament: Tournament) -> list[Table]:
        return [
            table
            for table in self._tables.in_server(tournament.guild_id)
            if table.snapshot.setup.tournament_id == tournament.id
        ]

    async def _after_table(self, snapshot: Snapshot) -> None:
        if snapshot.setup.tournament_id is not None:
            self.wake(snapshot.setup.tournament_id)

    async def _person(self, guild_id: int, entrant: Entrant) -> Person:
        """Someone who ended the last round away starts this one so, and nobody waits for their clock to run out."""
        chosen = await self._services.choices.preferences(guild_id, entrant.user_id)
        away = any(outing.away for outing in entrant.own_outings[-1:])
        return Person(entrant.user_id, entrant.name, entrant.username, entrant.locale, away=away).switched_as(chosen)

    # Moving on

    async def _run(self, tournament_id: int) -> None:
        async with self._turns.setdefault(tournament_id, asyncio.Lock()):
            try:
                due = await self._advance(tournament_id)
            except (sqlite3.DatabaseError, RefusalError, UntoldError) as error:
                log.warning("tournament %d will be tried again: %s", tournament_id, error)
                due = self._services.clock.now() + RETRY
            if old := self._alarms.pop(tournament_id, None):
                old.set(None)
            if due:
                self._alarms[tournament_id] = Alarm(self._services.clock, lambda: self.wake(tournament_id))
                self._alarms[tournament_id].set(due)

    async def _advance(self, tournament_id: int) -> float | None:
        """Returns when to come back, if that is a matter of time."""
        while True:
            tournament = await store.load(self._database, tournament_id)
            if tournament.told < tournament.revision:
                if not await self._tell(tournament):
                    return None
                continue
            now = self._services.clock.now()
            if tournament.stage is TournamentStage.BREAK:
                if tournament.due_at is None or tournament.due_at > now:
                    return tournament.due_at
                await self._open_threads(tournament)
            async with self._tables.seating_lock(tournament.guild_id):
                if await store.load(self._database, tournament_id) != tournament:
                    continue
                if await self._has_round_ended(tournament):
                    await self._end_round(tournament)
                elif tournament.stage is not TournamentStage.BREAK:
                    return None
                elif all(each.withdrawn for each in await store.entrants_of(self._database, tournament)):
                    await self._end_round(tournament)
                elif not (hitch := await self._hitch(tournament)):
                    await self.seat_round(tournament)
                elif hitch == tournament.hitch:
                    return now + RETRY
                else:
                    await self._hold_up(tournament, hitch)

    async def _open_threads(self, tournament: Tournament) -> None:
        """Each is noted as it is opened, so a restart or Discord's rate limit loses none."""
        if not tournament.threads:
            return
        number = tournament.round + 1
        opened = len(await store.threads_of(self._database, tournament, number))
        for table in range(opened + 1, await self._tables_wanted(tournament) + 1):
            try:
                thread_id = await self._teller.open_round_thread(tournament, number, table)
            except UntoldError as error:
                if error.hindrance is Hindrance.PASSING:
                    raise
                return
            await store.add_thread(self._database, tournament, number, thread_id)

    async def _hitch(self, tournament: Tournament) -> str:
        """Tables that have no thread share the channel, if they are few enough."""
        wanted = await self._tables_wanted(tournament)
        threads = await store.threads_of(self._database, tournament, tournament.round + 1)
        if wanted - len(threads) > store.MOST_TABLES:
            return "no_threads"
        if wanted > self._tables.room_in(tournament.guild_id):
            return "server_full"
        return ""

    async def _hold_up(self, tournament: Tournament, hitch: str) -> None:
        """Room comes by itself, but a permission takes a moderator."""
        now = self._services.clock.now()
        due_at = now if hitch == "server_full" else None
        async with self._database.transaction() as transaction:
            await store.revise(transaction, tournament, now, hitch=hitch, due_at=due_at)

    async def _has_round_ended(self, tournament: Tournament) -> bool:
        if tournament.stage is not TournamentStage.ROUND:
            return False
        return not await store.has_tables(self._database, tournament)

    async def _end_round(self, tournament: Tournament) -> None:
        now = self._services.clock.now()
        entrants = await store.entrants_of(self._database, tournament)
        is_over = tournament.round == tournament.last_round or all(entrant.withdrawn for entrant in entrants)
        stage = TournamentStage.FINISHED if is_over else TournamentStage.BREAK
        due_at = None if tournament.on_word else now + BREAK * self._services.settings.pace
        async with self._database.transaction() as transaction:
            if is_over and (winner := champion(entrants)):
                await self._crown(transaction, tournament, winner, now)
            await store.revise(transaction, tournament, now, stage=stage, due_at=due_at, hitch="")

    async def _crown(self, transaction: Transaction, tournament: Tournament, winner: Entrant, now: float) -> None:
        club = Club(tournament.guild_id, tournament.rule_set.seats)
        zone = (await self._services.choices.server(club.guild_id)).time_zone
        await give_belt(transaction, club, Member(winner.user_id, winner.name, winner.username), month_of(now, zone))

    # Telling

    async def _tell(self, tournament: Tournament) -> bool:
        """False if the channel is closed to the bot for now: a chore wakes the tournament again."""
        entrants = await store.entrants_of(self._database, tournament)
        try:
            message_id = await self._teller.tell(tournament, entrants)
        except UntoldError as error:
            if error.hindrance is Hindrance.PASSING:
                raise
            log.warning("tournament %d cannot post in its channel: %s", tournament.id, error)
            is_early = self._services.clock.now() < tournament.since + LONGEST_SILENCE
            if error.hindrance is Hindrance.SHUT_OUT and (is_early or self._in_play(tournament)):
                return False
            message_id = None
            tournament = await self._call_off(tournament)
        async with self._database.transaction() as transaction:
            await store.update(transaction, tournament, told=tournament.revision, message_id=message_id)
        return True

    async def _call_off(self, tournament: Tournament) -> Tournament:
        async with self._tables.seating_lock(tournament.guild_id):
            if (tournament := await store.load(self._database, tournament.id)).is_open:
                await self.cancel(tournament)
            return await store.load(self._database, tournament.id)
