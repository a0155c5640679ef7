"""People who play in real time, knowing only the buttons, and an audit of what the database kept of their presses."""

import asyncio
import contextlib
import json
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from bot.sandbox import ClientError
from bot.tables.store.games import setup_from
from engine.play.game import Game
from engine.play.moves import DISCARDS, parse_move
from engine.records.codec import decode

FOR_EVER = 24 * 60 * 60


@dataclass
class Crowd:
    sandbox: object
    think: float = 0  # the mean seconds before a press
    patience: float = 20
    level: str = "strong"
    chance: Random = field(default_factory=lambda: Random(0))
    pressed: dict = field(default_factory=lambda: defaultdict(set))  # by question; again if a press seemed lost
    toggled: set = field(default_factory=set)  # questions at which Riichi or Face down was pressed
    confirmed: set = field(default_factory=set)  # questions that a panel showed as answered
    left_alone: asyncio.Lock = field(default_factory=asyncio.Lock)  # whoever kills the bot waits for it
    lulls: int = 0  # in which the bot was left alone, to see whether the table would go on by itself
    stalls: int = 0
    finished: int = 0

    async def play(self, channel, people, **options):
        """One game, in a channel that has had none."""
        await self._gather(channel, people, options)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._take_part(channel, person)) for person in people]
            playing.append(group.create_task(self._watch(channel, people)))
            await channel.until(lambda: self.standings(channel), FOR_EVER)
            for task in playing:
                task.cancel()
        self.finished += 1

    @staticmethod
    def standings(channel):
        return [message for message in channel.stored.values() if message.controls("rematch")]

    async def _gather(self, channel, people, options):
        while not channel.find("join"):
            await self._try(people[0].command(channel, "mahjong start", **options))
            await self._wait(channel, lambda: channel.find("join"))
        lobby = channel.find("join").snapshot()
        if self.level != "strong":
            await self._try(people[0].press(lobby, "level", [self.level]))
        for person in people[1:]:
            while not await self._try(person.press(lobby, "join")):
                pass
        while not channel.find("hand"):  # a kill can undo a press that was only acknowledged
            if await self._try(people[0].press(lobby, "start")):
                await self._wait(channel, lambda: channel.find("hand"))

    async def _take_part(self, channel, person):
        while True:
            await channel.until(lambda: channel.find("move", person), FOR_EVER)
            self._asked(channel, person)
            await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
            if panel := channel.find("move", person):
                await self._move(channel, person, panel)

    def _asked(self, channel, person):
        """For a benchmark to time."""

    async def _watch(self, channel, people):
        """When nobody has had anything to press for long, a panel has died, and everyone presses My hand."""

        def goes_on():
            return any(channel.find("move", person) for person in people) or self._is_over(channel, people)

        while True:
            if await self._wait(channel, goes_on):
                await asyncio.sleep(1)
                continue
            self.lulls += 1
            async with self.left_alone:
                if not await self._wait(channel, goes_on) and (table := channel.find("hand")):
                    self.stalls += 1
                    for person in people:
                        await self._try(person.press(table, "hand"))

    @staticmethod
    def _is_over(channel, people):
        return any("game is over" in message.text for person in people for message in channel.messages(person))

    async def _move(self, channel, person, panel):
        control = self.chance.choice(panel.controls("move"))
        question, _, move = control.custom_id.partition(":play:")
        if move:
            self.pressed[question].add(int(move.split(":")[0]))
        elif ":verb:" in control.custom_id:
            self.toggled.add(control.custom_id.partition(":verb:")[0])

        def has_moved_on():
            return not any(other.custom_id.startswith(f"{question}:") for other in panel.controls())

        seen = panel.revision
        if await self._try(person.press(panel, control)):
            await self._wait(channel, lambda: panel.revision > seen or panel.deleted)
            if move and has_moved_on():
                self.confirmed.add(question)

    async def _wait(self, channel, predicate):
        with contextlib.suppress(TimeoutError):
            return await channel.until(predicate, self.patience)

    @staticmethod
    async def _try(action):
        with contextlib.suppress(ClientError):
            return (await action).answered


def _was_meant(move, offered, question, crowd):
    """A tile that is tapped just after Riichi or Face down goes that way, though its button had yet to say so."""
    pressed = [offered[index] for index in crowd.pressed[question]]
    if question in crowd.toggled and move.verb in DISCARDS:
        return any(each.verb in DISCARDS and each.tiles == move.tiles for each in pressed)
    return move in pressed


def audit(path, crowd):
    """Replays every stored game through the referee. Returns the questions whose confirmed answer was not kept."""
    kept = set()
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        for row in connection.execute("SELECT * FROM games").fetchall():
            game = Game(setup_from(row).rules)
            for step in connection.execute("SELECT * FROM steps WHERE game_id = ? ORDER BY number", [row["id"]]):
                assert step["number"] == game.number, "a step is missing or doubled"
                events = [decode(event) for event in json.loads(step["events"])]
                answers = {int(s): parse_move(text, game.rules) for s, text in json.loads(step["answers"]).items()}
                for seat, move in answers.items():
                    question, others = f"move:{row['id']}:{seat}:{game.number}", answers.copy()
                    del others[seat]
                    if _was_meant(move, game.questions[seat], question, crowd) or seat in game.outranked(others):
                        kept.add(question)
                assert events == (game.play(answers) if answers else game.deal(events[0].wall))
    return sorted(crowd.confirmed - kept)
