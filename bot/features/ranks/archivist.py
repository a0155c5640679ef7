"""Adds ranked games to the profiles' running totals, in the order that they ended.

Games of an earlier version wait in the same line as new ones, and are read in the background.
"""

import asyncio
import json
import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.base.services import Services
from bot.base.store.database import Row
from bot.features.ranks.store import track_records
from bot.features.ranks.store.track_records import ALL_RULES, Owner, decode_record, encode_record, rule_set_of
from bot.tables.snapshot import Snapshot
from bot.tables.state import Stage
from bot.tables.store.games import Setup, setup_from
from engine.club.performance import Performance, performances
from engine.club.track_record import TrackRecord
from engine.errors import InputError
from engine.play.events import Dealt, GameEnded, Melded, Paid, RiichiStood, Won
from engine.play.outcomes import Standing
from engine.records.codec import decode

BATCH = 20  # games
REST = 3  # times as long as a batch took, so that tables keep most of the CPU
_TELLING = {kind.__name__ for kind in (Dealt, Melded, RiichiStood, Won, Paid, GameEnded)}  # most events tell nothing
log = logging.getLogger(__name__)

Fields = dict[str, Any]


class Archivist:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._turn = asyncio.Lock()
        self._background = asyncio.Lock()  # however many servers wait, one is read at a time
        self._reading: set[int] = set()

    async def resume(self, owns: Callable[[int], bool]) -> None:
        for guild_id in filter(owns, await track_records.servers_unread(self._services.database)):
            self.wake(guild_id)

    async def table_released(self, snapshot: Snapshot) -> None:
        if snapshot.state.stage is Stage.FINISHED:
            self.wake(snapshot.setup.guild_id)

    def wake(self, guild_id: int) -> None:
        if guild_id not in self._reading:
            self._reading.add(guild_id)
            self._services.spawn(self._read_all(guild_id))

    async def catch_up(self, guild_id: int) -> int:
        """For someone who is waiting: adds the latest games, unless a backlog precedes them. Returns its size."""
        unread = await track_records.count_unread(self._services.database, guild_id)
        if unread > BATCH:
            self.wake(guild_id)
            return unread
        if unread:
            await self._read_batch(guild_id)
        return 0

    async def _read_all(self, guild_id: int) -> None:
        try:
            while True:
                async with self._background:
                    began = time.monotonic()
                    if await self._read_batch(guild_id) < BATCH:
                        return
                    await asyncio.sleep((time.monotonic() - began) * REST * self._services.settings.pace)
        except sqlite3.DatabaseError as error:
            log.warning("profiles will be brought up to date later: %s", error)
        finally:
            self._reading.discard(guild_id)

    async def _read_batch(self, guild_id: int) -> int:
        """Returns how many games it held."""
        database = self._services.database
        async with self._turn:
            if not (games := await track_records.oldest_unread(database, guild_id, BATCH)):
                return 0
            setups = {game["id"]: setup_from(game) for game in games}
            results = await track_records.results_of(database, list(setups))
            steps = await track_records.steps_with(database, list(setups), _TELLING)
            owners = {owner for result in results for owner in _owners(setups[result["game_id"]], result)}
            before = await track_records.encoded_records(database, owners)
            records = await self._services.study(_sum_up, _plain(games), _plain(results), _plain(steps), before)
            async with database.transaction() as transaction:
                if await track_records.count_results(transaction, list(setups)) == len(results):  # nobody was erased
                    await track_records.add(transaction, games, records)
            return len(games)


def _plain(rows: Iterable[Row]) -> list[Fields]:
    """A row of sqlite3 cannot be sent to a worker."""
    return [dict(row) for row in rows]


def _owners(setup: Setup, result: Row | Fields) -> list[Owner]:
    return [Owner(result["user_id"], setup.guild_id, result["seats"], each) for each in (ALL_RULES, rule_set_of(setup))]


def _by_game(rows: Iterable[Fields]) -> dict[int, list[Fields]]:
    found = defaultdict(list)
    for row in rows:
        found[row["game_id"]].append(row)
    return found


def _sum_up(
    games: Iterable[Fields], results: Sequence[Fields], steps: Sequence[Fields], before: Mapping[Owner, str]
) -> list[tuple[Owner, int, str]]:
    records = defaultdict(TrackRecord, {owner: decode_record(text) for owner, text in before.items()})
    results_by_game = _by_game(results)
    steps_by_game = _by_game(steps)
    for setup in map(setup_from, games):
        played = _performances(setup, steps_by_game[setup.id])
        for result in results_by_game[setup.id]:
            game = replace(played.get(result["seat"]) or _bare_performance(result), comeback=bool(result["comeback"]))
            for owner in _owners(setup, result):
                records[owner] = records[owner].after(game, setup.rules, result["power"])
    return [(owner, record.career.games, encode_record(record)) for owner, record in records.items()]


def _performances(setup: Setup, steps: Iterable[Fields]) -> dict[int, Performance]:
    """By seat. A comeback cannot be told from these few events."""
    try:
        events = [decode(event) for step in steps for event in json.loads(step["events"]) if event["type"] in _TELLING]
    except (InputError, ValueError, KeyError, TypeError):
        events = []
    if not events or not isinstance(events[0], Dealt) or not isinstance(events[-1], GameEnded):
        log.warning("the moves of game %d cannot be read, so profiles count only its result", setup.id)
        return {}
    return {game.standing.seat: game for game in performances(events)}


def _bare_performance(result: Fields) -> Performance:
    standing = Standing(
        seat=result["seat"], place=result["place"], score=0, result=result["result"], chips=result["chips"]
    )
    return Performance(standing, hands=0, wins=(), deal_ins=0, riichi=0, calls=0, comeback=False)
