"""The time and the chance that tests give the bot."""

import asyncio
from collections import Counter, deque
from itertools import islice
from random import Random

from bot.base.clock import Clock
from bot.tables.state import Person
from engine.play.wall import HAND_SIZE, INDICATORS, live_tiles
from engine.tiles import parse
from engine.variants.mix import compose


class Timer:
    def __init__(self, clock, moment, callback):
        self.clock, self.moment, self.callback = clock, moment, callback

    def cancel(self):
        self.clock.timers.pop(self, None)

    def fire(self):
        if self.clock.timers.pop(self, None):
            self.callback()


class FakeClock(Clock):
    """It stands still until a test moves it. A timer that is already due fires at once."""

    def __init__(self, time):
        self.time, self.timers = time, {}

    def now(self):
        return self.time

    def call_at(self, moment, callback):
        self.timers[timer := Timer(self, moment, callback)] = True
        if moment <= self.time:
            asyncio.get_running_loop().call_soon(timer.fire)
        return timer

    def due(self, by):
        return sorted((timer for timer in self.timers if timer.moment <= by), key=lambda timer: timer.moment)


class NoDecoys(Random):
    """A decoy would wait for a clock that stands still. A test of decoys brings a plain `Random`."""

    def random(self):
        return 0.999


class StackedChance(Random):
    """Seats people in the order that they joined, the first as dealer, and deals stacked walls before seeded ones."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.walls, self.wanted = deque(), set()

    def shuffle(self, items):
        if any(isinstance(item, Person) for item in items):
            items.sort(key=lambda person: person is None)
        elif self.walls and Counter(items) == Counter(self.walls[0]):
            items[:] = self.walls.popleft()
        else:
            super().shuffle(items)

    def choice(self, items):
        return next((item for item in items if item in self.wanted), None) or super().choice(items)

    def stack(self, hands, draws="", *, rules="marujan", dora="", ura="", replacements="", rest=0):
        """Queues a wall. Short hands and all else are filled from the other tiles, shuffled with the seed `rest`."""
        rules = compose(rules)
        hands = [*hands, *[""] * (rules.seats - len(hands))]
        sizes = [*[HAND_SIZE] * rules.seats, live_tiles(rules), INDICATORS, INDICATORS, 4]
        parts = [[rules.own(tile) for tile in parse(text)] for text in (*hands, draws, dora, ura, replacements)]
        stock, listed = Counter(rules.tiles), Counter(tile for part in parts for tile in part)
        assert listed <= stock, "too many of one tile"
        others = list((stock - listed).elements())
        Random(rest).shuffle(others)
        fill = iter(others)
        self.walls.append([t for p, n in zip(parts, sizes, strict=True) for t in (*p, *islice(fill, n - len(p)))])
