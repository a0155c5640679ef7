"""The core, the presenters and the commands under a virtual clock, against a Discord that does its worst.

Nothing here uses a thread, a socket or the real time, so a seed always gives the same run.
"""

import asyncio
import contextlib
import itertools
import selectors
import sqlite3
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import discord
from discord.webhook.async_ import async_context

from bot.app.client import Kawa
from bot.base.clock import Clock
from bot.base.pacing import Rates
from bot.base.services import Services
from bot.base.settings import Settings
from bot.base.store.database import migrations
from bot.play.commands import lobby
from bot.sandbox.protocol import walk

EPOCH = 1_800_000_000
GUILD = 1 << 22
CHANNEL = 2
REFUSALS = [(403, 0), (400, 0), (404, 0), (408, 0), (400, 400001), (403, 40004), (403, 40333), (503, 0), (429, 30046)]
EPHEMERAL = 64
GALLERY = 12
CALM = 70  # seconds


class VirtualLoop(asyncio.SelectorEventLoop):
    """Instead of sleeping, it moves its clock."""

    def __init__(self):
        self.now = 0.0
        loop = self

        class Skipper(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None, "everything waits, and nothing is due"
                loop.now += timeout + 1e-6
                return []

        super().__init__(Skipper())

    def time(self):
        return self.now


class LoopClock(Clock):
    def now(self):
        return EPOCH + asyncio.get_running_loop().time()


class InlinePool:
    room = 1

    def __init__(self, duty, is_crowded):
        self.at_length = self

    async def __call__(self, work, /, *args, **kwargs):
        await asyncio.sleep(0.003)
        return work(*args, **kwargs)

    def note_strain(self):
        pass

    async def stop(self):
        pass


class MemoryDatabase:
    """A crash can come just before a commit, or just after it."""

    def __init__(self):
        self.connection = sqlite3.connect(":memory:")
        self.connection.row_factory = sqlite3.Row
        self.connection.executescript(f"PRAGMA foreign_keys = ON; {';'.join(migrations())}")
        self.in_transaction = True

    async def read(self, query, *values):
        return self.connection.execute(query, values).fetchall()

    async def write(self, statement, *values):
        await self.commit([(statement, values)])

    async def commit(self, statements):
        await asyncio.sleep(0.01)
        with self.connection:
            for statement in statements:
                self.connection.execute(*statement)
        await asyncio.sleep(0.01)

    @contextlib.asynccontextmanager
    async def transaction(self):
        with self.connection:
            yield self

    async def execute(self, *statement):
        return self.connection.execute(*statement)

    async def executemany(self, *statement):
        return self.connection.executemany(*statement)

    async def execute_fetchall(self, *statement):
        return self.connection.execute(*statement).fetchall()


@dataclass(eq=False)
class Posted:
    id: int
    viewer: int | None
    body: dict
    files: dict
    deleted: bool = False
    told_at: float | None = None  # when the bot was told its id
    reached_at: float = 0  # when a request of the bot's last did
    file_id: str | None = None  # of its picture

    @property
    def text(self):
        parts = walk(self.body["components"])
        return "\n".join([self.body.get("content", ""), *(part.get("content", "") for part in parts)])

    @property
    def offers_claim(self):
        return any(part.get("label") == "Pass" and not part.get("disabled") for part in walk(self.body["components"]))

    def ids(self, kind, enabled=True):
        buttons = (part for part in walk(self.body["components"]) if part.get("custom_id", "").startswith(f"{kind}:"))
        return [button["custom_id"] for button in buttons if not (enabled and button.get("disabled"))]


class RefusedError(Exception):
    pass


class WildDiscord:
    """`trouble` is the share of requests that are refused, delayed past their timeout, or whose answer is lost.

    `keeping` is when a listed picture is kept, as in the sandbox.
    """

    def __init__(self, chance, trouble, keeping):
        self.keeping = keeping
        self.chance = chance
        self.trouble = trouble
        self.is_down = False
        self.upload_seconds = (0.2, 1.2)
        self.pictures_refused = 0
        self.pictures_dropped = 0
        self.messages = {}
        self.interactions = {}
        self.nonces = {}
        self._ids = itertools.count(1 << 61)

    def seen_by(self, viewer):
        return [each for each in self.messages.values() if each.viewer == viewer and not each.deleted]

    def interaction(self, client, user_id, pressed=None, custom_id=None):
        number = next(self._ids)
        token = f"token-{number}"
        self.interactions[token] = SimpleNamespace(
            user_id=user_id, pressed=pressed, original=None, at=asyncio.get_running_loop().time()
        )
        message = pressed and SimpleNamespace(
            id=pressed.id,
            flags=discord.MessageFlags(ephemeral=bool(pressed.viewer), components_v2="content" not in pressed.body),
            components=[SimpleNamespace(custom_id=each) for each in pressed.ids("start")],
            edited_at=None,
        )
        user = SimpleNamespace(id=user_id, display_name=f"Player {user_id}", name="player", roles=[])
        return SimpleNamespace(
            id=number,
            token=token,
            client=client,
            message=message,
            type=discord.InteractionType.component if pressed else discord.InteractionType.application_command,
            custom_id=custom_id,
            data={},
            guild_id=GUILD,
            channel_id=CHANNEL,
            guild=None,
            channel=None,
            user=user,
            namespace=[],
            locale=discord.Locale.american_english,
            guild_locale=None,
            permissions=discord.Permissions.none(),
            app_permissions=discord.Permissions.all(),
        )

    async def request(self, route, session=None, *, payload=None, **options):
        """In place of both of discord.py's ways to send."""
        loop = asyncio.get_running_loop()
        form = (session.options if session else options).get("data")
        body = form.payload.body if form else payload or options.get("json")
        uploads = {file.name: file.data for file in form.payload.files} if form else {}
        mishap = self.chance.choice(["refusal", "late", "lost", "hang"]) if self.chance.random() < self.trouble else ""
        if self.is_down:
            mishap = self.chance.choice(["refusal", "hang"])
        delay = self.chance.uniform(0.02, 0.3) + (self.chance.uniform(*self.upload_seconds) if uploads else 0)
        if mishap == "refusal":
            await asyncio.sleep(delay)
            raise _error(*self.chance.choice(REFUSALS))
        outcome = loop.create_future()
        components = []  # as they were when it arrived

        def arrive():
            try:
                message = self._handle(route, body, uploads)
                if message and message.file_id:
                    components.append({"type": GALLERY, "items": [{"media": {"attachment_id": message.file_id}}]})
                outcome.set_result(message)
            except RefusedError as refusal:
                outcome.set_result(_error(*refusal.args))

        if mishap != "hang":
            loop.call_later(delay + (self.chance.uniform(1, 12) if mishap == "late" else 0), arrive)
        result = await asyncio.shield(outcome)
        await asyncio.sleep(self.chance.uniform(0.02, 0.3))
        if isinstance(result, Exception) or mishap == "lost":
            raise result if isinstance(result, Exception) else _error(503, 0)
        if result:
            result.told_at = result.told_at or loop.time()
            result.reached_at = loop.time()
        known = {"id": result.id, "flags": EPHEMERAL if result.viewer else 0} if result else {"id": None}
        return known | {"components": components, "interaction": {"response_message_id": known["id"]}}

    def _handle(self, route, body, uploads):
        path = route.url.removeprefix(route.BASE).split("/")
        interaction = self.interactions.get(route.webhook_token)
        if path[1] == "interactions":
            return self._respond(interaction, body["type"], body.get("data"), uploads)
        if interaction and not interaction.original:
            raise RefusedError(404, 10015)
        if route.method == "POST":
            if (nonce := body.get("nonce")) not in self.nonces or not nonce:
                self.nonces[nonce] = self._create(interaction, body, uploads)
            return self.nonces[nonce]
        message = interaction.original if path[-1] == "@original" else self.messages[int(path[-1])]
        if message.deleted:
            raise RefusedError(404, 10008)
        if route.method == "PATCH":
            self._write(message, body, uploads)
        message.deleted = route.method == "DELETE"
        return message

    def _respond(self, interaction, kind, data, uploads):
        if interaction.original:
            raise RefusedError(400, 40060)
        if asyncio.get_running_loop().time() - interaction.at > 3:
            raise RefusedError(404, 10062)
        if kind in (4, 5):
            interaction.original = self._create(interaction, {"components": [], **data}, uploads)
            return interaction.original
        if kind == 7:
            self._write(interaction.pressed, data, uploads, in_answer=True)
        interaction.original = interaction.pressed
        return None

    def _create(self, interaction, body, uploads):
        message = Posted(next(self._ids), interaction.user_id if body["flags"] & EPHEMERAL else None, body, uploads)
        message.file_id = str(next(self._ids)) if uploads else None
        self.messages[message.id] = message
        return message

    def _write(self, message, body, uploads, in_answer=False):
        can_keep = self.keeping == "listed" or (self.keeping == "patch" and not in_answer)
        is_kept = can_keep and any(entry["id"] == message.file_id for entry in body.get("attachments", ()))
        files = message.files if is_kept else uploads
        named = [item["media"]["url"] for part in walk(body["components"]) for item in part.get("items", ())]
        if any(url.removeprefix("attachment://") not in files for url in named):
            self.pictures_refused += 1
            raise RefusedError(400, 50035)
        self.pictures_dropped += bool(message.files and not files)
        message.body = body
        message.files = files
        if not is_kept:
            message.file_id = str(next(self._ids)) if uploads else None


def _error(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": ""})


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
