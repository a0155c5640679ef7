"""One hand that a test plays step by step, and the moves that are stored of it."""

import contextlib
import json
import sqlite3

from tests.bot.hands import with_pinfu_in_south
from tests.bot.parlour import words_of

MOVES = ["discard 9m", "discard 9p", "discard 1s", "discard 8s", "discard 8m", "ron"]


class Hand:
    """A hand of six moves, which can be played a few at a time."""

    def __init__(self, parlour, channel):
        self.parlour, self.channel, self.made = parlour, channel, 0

    @classmethod
    async def dealt(cls, parlour, channel=None):
        parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z")
        await parlour.sit(*parlour.people, channel=channel, length="hand")
        return cls(parlour, channel or parlour.channel)

    async def play(self, count=1):
        for _ in range(count):
            person, label = self.parlour.people[self.made % 4], MOVES[self.made].split()[-1].capitalize()
            await self.parlour.tap(person, label, channel=self.channel)
            self.made += 1

    async def finish(self):
        await self.play(len(MOVES) - self.made)
        assert stored_moves(self.parlour.path) == MOVES
        (standings,) = self.parlour.posted("standings", self.channel)
        assert ": 33,000, result +43.0" in words_of(standings)
        assert len(self.parlour.posted("result", self.channel)) == 1


def stored_moves(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        steps = connection.execute("SELECT answers FROM steps WHERE game_id = 1 ORDER BY number")
        return [move for (answers,) in steps for move in json.loads(answers).values()]
