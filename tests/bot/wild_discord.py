"""A Discord without sockets, which refuses requests, delays them and loses their answers."""

import asyncio
import itertools
from dataclasses import dataclass
from types import SimpleNamespace

import discord

from bot.sandbox.protocol import walk

GUILD = 1 << 22
CHANNEL = 2
REFUSALS = [(403, 0), (400, 0), (404, 0), (408, 0), (400, 400001), (403, 40004), (403, 40333), (503, 0), (429, 30046)]
EPHEMERAL = 64
GALLERY = 12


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
