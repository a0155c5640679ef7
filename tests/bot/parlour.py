"""The real bot, in a sandbox, on a clock that the test moves. Every action returns once the bot has fallen quiet."""

import asyncio
import contextlib
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from bot.app.client import Kawa
from bot.app.serving import point_at
from bot.base.catalogue import languages
from bot.base.pacing import Rates
from bot.base.services import Services
from bot.base.settings import read_settings
from bot.base.store.database import open_database
from bot.sandbox import Sandbox
from tests.bot.rigging import FakeClock, NoDecoys, StackedChance

OPENING_TIME = datetime(2027, 3, 10, 12, 30, tzinfo=UTC).timestamp()
HANDLERS = ("discord.py: ", "CommandTree-invoker")  # the names of discord.py's tasks


class EagerKawa(Kawa):
    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds between logins."""


class Parlour:
    """One server with a channel and four people. Aki is a moderator."""

    def __init__(self, database, *, locale="en-US", pace=0, seed=0, emoji=False, settings=None, **sandbox_options):
        self.settings = settings or {}
        self.path, self.pace, self.locale, self.emoji = database, pace, locale, emoji
        self.clock, self.chance, self.whim = FakeClock(OPENING_TIME), StackedChance(seed), Random(seed)
        self.decoy_chance = NoDecoys()
        self.sandbox = Sandbox(now=self.clock.now, **{"rate_limits": False, "deadline": 30} | sandbox_options)
        self._running = contextlib.AsyncExitStack()

    async def __aenter__(self):
        sandbox = await self.sandbox.__aenter__()
        self.guild = sandbox.add_guild(self.locale)
        self.channel = sandbox.add_channel(self.guild)
        self.people = [sandbox.add_person(name, self.locale, name == "Aki") for name in ("Aki", "Ben", "Cho", "Dai")]
        self.aki, self.ben, self.cho, self.dai = self.people
        if not self.emoji:  # tile buttons then have labels, which a test can read
            sandbox.fail(status=503, times=None, path="/emojis")
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        await self.sandbox.__aexit__()

    # The bot

    async def start(self):
        settings = replace(
            read_settings({**self.sandbox.environment, **self.settings}), database=self.path, pace=self.pace
        )
        point_at(settings)
        database = await self._running.enter_async_context(open_database(self.path))
        rates = Rates(0, 0, 0, retry=0.01, cpu_share=9)
        self.services = Services(settings, database, self.clock, self.chance, rates, self.decoy_chance)
        self.bot = await self._running.enter_async_context(EagerKawa(self.services))
        await self.bot.login(settings.token)
        self.connection = asyncio.create_task(self.bot.connect())
        self._running.callback(self.connection.cancel)
        await self.bot.wait_until_ready()
        await self.settle()

    async def stop(self):
        await self._running.aclose()
        self.clock.timers.clear()

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.time += downtime
        await self.start()

    async def settle(self):
        """Until the bot has nothing left to do at this moment."""
        async with asyncio.timeout(120):
            while (busy := self._busy()) or self.clock.due(self.clock.time):
                await (asyncio.wait(busy) if busy else asyncio.sleep(0))

    def _busy(self):
        return self.services.tasks | {task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLERS)}

    async def wait(self, seconds):
        """Moves the clock, firing each timer at its own moment."""
        end = self.clock.time + seconds
        while due := self.clock.due(end):
            self.clock.time = max(self.clock.time, due[0].moment)
            for timer in self.clock.due(self.clock.time):  # several may share a moment
                timer.fire()
            await self.settle()
        self.clock.time = end

    async def until(self, predicate):
        """For what reaches the bot through the gateway, which `settle` cannot see coming."""
        found = await self.sandbox.until(predicate, 30)
        await self.settle()
        return found

    # People

    async def command(self, person, name, channel=None, /, **options):
        """Returns the answer."""
        interaction = await person.command(channel or self.channel, name, **options)
        await self.settle()
        return interaction.created[0]

    async def press(self, person, message, control, values=None, **options):
        """`control` is a Control, a custom_id, a kind or the start of a label. Returns the answer."""
        if isinstance(control, str) and not options.get("forged"):
            control = next((each for each in message.controls() if each.label.startswith(control)), control)
        interaction = await person.press(message, control, values, **options)
        await self.settle()
        return interaction.message

    async def fill_in(self, person, message, control, /, **typed):
        """Presses a button that opens a form, and sends the form. Returns the answer."""
        control = next((each for each in message.controls() if each.label.startswith(control)), control)
        interaction = await person.submit(await person.press(message, control), **typed)
        await self.settle()
        return interaction.message

    async def follow(self, person, *labels, channel=None):
        """From the menu, by the starts of the buttons' labels or by their kinds. Returns the last answer."""
        page = await self.command(person, "mahjong menu", channel)
        for label in labels:
            page = await self.press(person, page, label)
        return page

    async def chat(self, person, text):
        heard = asyncio.ensure_future(self.bot.wait_for("message", check=lambda message: not message.author.bot))
        await person.say(self.channel, text)
        await heard
        await self.settle()

    def panel(self, person, channel=None):
        """The newest private message that shows a hand."""
        private = [message for message in (channel or self.channel).messages(person) if message.ephemeral]
        return next((m for m in reversed(private) if m.controls("page") or pictures(m, "hand")), None)

    async def tap(self, person, *labels, channel=None):
        """Presses buttons of the person's panel, by the starts of their labels."""
        for label in labels:
            await self.press(person, self.panel(person, channel), label)

    async def discard_drawn(self, *people):
        for person in people:
            panel = self.panel(person)
            await self.press(person, panel, panel.controls("move", enabled=None)[DRAWN_SLOT])

    def table(self, channel=None):
        return self.posted("table", channel)[-1]

    def posted(self, name, channel=None):
        """The public messages with a picture of this kind: table, result, standings or cards."""
        return [message for message in (channel or self.channel).messages() if pictures(message, name)]

    # Games

    async def open_lobby(self, host, channel=None, **options):
        return await self.command(host, "mahjong start", channel, **options)

    async def sit(self, *people, channel=None, level=None, **options):
        """Starts a game, in which the first of these people deals first. Returns its public message."""
        lobby = await self.open_lobby(people[0], channel, **options)
        if level:
            await self.press(people[0], lobby, "level", [level])
        shown = lobby.snapshot()
        for person in people[1:]:
            await self.press(person, shown, "join")
        if lobby.controls("start"):  # a full lobby starts itself
            await self.press(people[0], shown, "start")
        return lobby

    async def play(self, *people, channel=None, moves=None):
        """These people press at random, but take any win, for so many presses or until the standings are posted."""
        ended, made = len(self.posted("standings", channel)), 0
        while len(self.posted("standings", channel)) == ended:
            if made == moves:
                return None
            panels = [(person, self.panel(person, channel)) for person in people]
            person, panel = next((person, panel) for person, panel in panels if panel and panel.controls("move"))
            controls = panel.controls("move")
            wins = [control for control in controls if control.label in WINS]
            await self.press(person, panel, self.whim.choice(wins or controls))
            made += 1
        return self.posted("standings", channel)[-1]


WINS = {say(f"verb.{verb}") for say in languages().values() for verb in ("ron", "tsumo")}
DRAWN_SLOT = 14


def pictures(message, name=""):
    return [file for file in message.files if file.name.startswith(name)]


def words_of(message):
    """Its text and the alt text of its pictures."""
    return "\n".join([message.text, *(file.alt for file in message.files)])


def labels(message, kind=None):
    return [control.label for control in message.controls(kind)]
