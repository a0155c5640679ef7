"""People who play in real time, knowing only the buttons, and an audit of what the database kept of their presses."""

import asyncio
import contextlib
import json
import re
import sqlite3
import time
from dataclasses import dataclass, field
from random import Random

from bot.sandbox import ClientError
from bot.store.games import setup_from
from engine.play.game import Game
from engine.play.moves import PASS, parse_move
from engine.records.codec import decode
from tests.bot.parlour import pictures


@dataclass
class Crowd:
    sandbox: object
    think: float = 0  # the mean seconds before a press
    patience: float = 12  # with nothing to press, before My hand
    chance: Random = field(default_factory=lambda: Random(0))
    confirmed: list = field(default_factory=list)  # the ids of moves that a panel showed as made
    picture_seconds: list = field(default_factory=list)
    reopened: int = 0
    finished: int = 0
    tables: int = 0

    async def play(self, channel, people, **options):
        """One game, in a channel that has had none."""
        await self._gather(channel, people, options)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._take_part(channel, person)) for person in people]
            await channel.until(lambda: self.standings(channel), 3600)
            for task in playing:
                task.cancel()
        self.finished += 1

    @staticmethod
    def standings(channel):
        return [message for message in channel.stored.values() if pictures(message, "standings")]

    async def _gather(self, channel, people, options):
        while not channel.find("join"):
            await self._try(people[0].command(channel, "mahjong start", **options))
            await self._wait(channel, lambda: channel.find("join"))
        lobby = channel.find("join").snapshot()
        for person in people[1:]:
            while not await self._try(person.press(lobby, "join")):
                pass
        while not await self._try(people[0].press(lobby, "start")):
            pass

    async def _take_part(self, channel, person):
        while True:
            if not await self._wait(channel, lambda: channel.find("move", person)):
                if (table := channel.find("hand")) and not self._is_following(channel, person):
                    self.reopened += 1
                    await self._try(person.press(table, "hand"))
                continue
            await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
            if panel := channel.find("move", person):
                await self._move(channel, person, panel)

    @staticmethod
    def _is_following(channel, person):
        """Whether their panel is as far on as the public table."""
        left = {}
        for message in channel.messages(person):
            for file in pictures(message, "hand") + pictures(message, "table"):
                left[message.ephemeral] = re.findall(r"\d+ tiles left", file.alt)
        return left.get(True) == left.get(False)

    async def _move(self, channel, person, panel):
        control, began, seen = self.chance.choice(panel.controls("move")), time.monotonic(), panel.revision
        if await self._try(person.press(panel, control)) and await self._wait(
            channel, lambda: panel.revision > seen or panel.deleted
        ):
            self.picture_seconds.append(time.monotonic() - began)
            gone = control.custom_id not in [other.custom_id for other in panel.controls()]
            if gone and ":play:" in control.custom_id and "moved on" not in panel.text:
                self.confirmed.append(control.custom_id)

    async def _wait(self, channel, predicate):
        with contextlib.suppress(TimeoutError):
            return await channel.until(predicate, self.patience)

    @staticmethod
    async def _try(action):
        with contextlib.suppress(ClientError):
            return (await action).answered


def audit(path, confirmed):
    """Replays every stored game through the referee. Returns the confirmed moves that are not in their place."""
    made, outranked = set(), set()
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        for row in connection.execute("SELECT * FROM games").fetchall():
            game = Game(setup_from(row).rules)
            steps = connection.execute("SELECT * FROM steps WHERE game_id = ? ORDER BY number", [row["id"]])
            for step in steps:
                assert step["number"] == game.number, "a step is missing or doubled"
                events = [decode(event) for event in json.loads(step["events"])]
                answers = {int(s): parse_move(text, game.rules) for s, text in json.loads(step["answers"]).items()}
                for seat, move in answers.items():
                    place = f"move:{row['id']}:{seat}:{game.number}"
                    made.add(f"{place}:play:{game.questions[seat].index(move)}")
                    if move == PASS and set(answers.values()) != {PASS}:
                        outranked.add(place)  # the table did not wait for this seat
                assert events == (game.play(answers) if answers else game.deal(events[0].wall))
    return [
        each for each in confirmed if each.rpartition(":")[0] not in made and each.split(":play")[0] not in outranked
    ]
