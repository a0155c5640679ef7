"""The core, the presenters and the commands under a virtual clock, against a Discord that does its worst.

Nothing here uses a thread, a socket or the real time, so a seed always gives the same run.
"""

import asyncio
import contextlib
from random import Random
from types import SimpleNamespace

from discord.webhook.async_ import async_context

from bot.app.client import Kawa
from bot.base.pacing import Rates
from bot.base.services import Services
from bot.base.settings import Settings
from bot.play.commands import lobby
from tests.bot.virtual_time import InlinePool, LoopClock, MemoryDatabase
from tests.bot.wild_discord import WildDiscord

CALM = 70  # seconds


class Evening:
    """One game. People press what they see, and never My hand."""

    def __init__(self, seed, *, trouble, keeping="listed", people=3, **options):
        self.chance = Random(seed)
        self.decoy_chance = Random(seed)
        self.discord = WildDiscord(Random(seed), trouble, keeping)
        self.database = MemoryDatabase()
        self.people = list(range(1, people + 1))
        self.options = options
        self.bot = None
        self.is_playing = True
        self.pressed_at = 0
        self.crashes = []

    async def start(self):
        settings = Settings(pace=0.3, shard_count=1)
        chance = Random(self.chance.random())
        services = Services(settings, self.database, LoopClock(), chance, Rates(cpu_share=1e9), pool_for=InlinePool)
        services.decoy_chance = self.decoy_chance
        bot = Kawa(services)
        bot.get_guild = lambda _: SimpleNamespace()  # there is no gateway to say that it is a member
        bot.http.request = self.discord.request
        bot.http._HTTPClient__session = SimpleNamespace()
        await bot.app.tables.resume(bot.app.owns)
        await bot.app.presenters.resume()
        for runner in bot.app.tables.by_game.values():
            runner.go_online()
        self.bot = bot

    async def crash(self, downtime):
        services = self.bot.services
        self.bot = None
        self.crashes.append(asyncio.get_running_loop().time())
        await services.stop()
        await asyncio.sleep(downtime)
        await self.start()

    async def act(self, user_id, pressed, custom_id):
        """Returns whether Discord showed an answer."""
        if not self.bot:
            await asyncio.sleep(1)
            return False
        interaction = self.discord.interaction(self.bot, user_id, pressed, custom_id)
        handling = (
            self.bot.app.routes.route_press(interaction)
            if pressed
            else lobby.start.callback(interaction, **self.options)
        )
        self.bot.services.spawn(handling)
        for _ in range(30):
            await asyncio.sleep(0.1)
            if self.discord.interactions[interaction.token].original:
                return True
        return False

    def _lobby(self):
        return next((message for message in reversed(self.discord.seen_by(None)) if message.ids("join")), None)

    async def _gather(self):
        host, *guests = self.people
        while not self._lobby():
            assert asyncio.get_running_loop().time() < 3600, "no lobby opens"
            await self.act(host, None, None)
            await asyncio.sleep(3)
        message = self._lobby()
        game_id = message.ids("join")[0].partition(":")[2]
        for person, kind in [*((guest, "join") for guest in guests), (host, "start")]:
            while not await self.act(person, message, f"{kind}:{game_id}"):
                pass

    async def _take_part(self, person):
        while True:
            await asyncio.sleep(self.chance.uniform(0.3, 1.5))
            panels = [message for message in self.discord.seen_by(person) if message.ids("move")]
            if not self.is_playing:
                panels = [panel for panel in panels if panel.offers_claim]
            if panels:
                self.pressed_at = asyncio.get_running_loop().time()
                panel = self.chance.choice(panels)
                await self.act(person, panel, self.chance.choice(panel.ids("move")))

    async def _misbehave(self):
        while True:
            await asyncio.sleep(self.chance.uniform(1, 40))
            if not self.discord.trouble:
                continue
            if self.chance.random() < 0.8:
                await self.crash(self.chance.choice([0.5, 2, 90]))
            else:
                self.discord.is_down = True
                await asyncio.sleep(self.chance.choice([5, 100]))
                self.discord.is_down = False

    @contextlib.asynccontextmanager
    async def running(self):
        async_context.set(self.discord)
        await self.start()
        tasks = [asyncio.create_task(self._misbehave())]
        await self._gather()
        tasks += (asyncio.create_task(self._take_part(person)) for person in self.people)
        yield
        for task in tasks:
            assert not task.done(), task.exception()
            task.cancel()
        await self.bot.services.stop()

    @contextlib.asynccontextmanager
    async def calm(self):
        """Nobody presses and nothing fails, for long enough that every late request has landed and been put right.

        Claims are answered first, since their clock is shorter than that.
        """
        trouble = self.discord.trouble
        self.discord.trouble = 0
        while self.discord.is_down or not self.bot:
            await asyncio.sleep(1)
        self.is_playing = False
        await asyncio.sleep(CALM)
        while asyncio.get_running_loop().time() < self.pressed_at + CALM:
            await asyncio.sleep(1)
        yield
        self.is_playing = True
        self.discord.trouble = trouble

    def known(self, viewer):
        """Without those whose ids never reached the database: Discord has no way to find them again."""
        return [each for each in self.discord.seen_by(viewer) if each.told_at and not self._is_lost(each)]

    def _is_lost(self, message):
        return any(0 <= crash - message.told_at < 0.1 and message.reached_at <= crash for crash in self.crashes)

    @property
    def stages(self):
        return [row[0] for row in self.database.connection.execute("SELECT stage FROM games")]
