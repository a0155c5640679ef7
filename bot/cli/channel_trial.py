"""`kawa doctor --channel`: does in a channel what a table does there, and cleans up."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

import aiohttp
import discord

from bot.base.errors import HostError
from bot.base.pacing import Rates
from bot.chat.button_id import ButtonId
from bot.chat.message import Button, Picture, Screen
from bot.chat.payload import Json, payload_of, picture_id
from bot.chat.wire import Wire
from engine.tiles import parse
from render.tiles.emoji import emoji_png

T = TypeVar("T")

REQUEST_TIMEOUT = 15.0  # with discord.py's own retries, and its waits for a rate limit
PICTURE_NAME = "doctor.png"
EMOJI_NAME = "kawa_doctor"
_REMEDIES = {
    10003: "check the id",
    50001: "invite the bot to that server, and let it view the channel; in a private thread, mention it to add it",
    50013: "give it Send Messages (in a thread, Send Messages in Threads) and Attach Files there",
}


class Report(Protocol):
    def __call__(self, name: str, finding: str, *, passed: bool) -> None: ...


class TrialButton(ButtonId, kind="doctor"):
    """It is never enabled."""


async def try_channel(token: str, channel_id: int, report: Report) -> None:
    trial = ChannelTrial(channel_id, report)
    async with trial.client:
        try:
            await _ask(trial.client.login(token))
        except HostError as error:
            report("channel", str(error), passed=False)
            return
        await trial.run()


class ChannelTrial:
    """Each step returns what it found, or raises `HostError`."""

    def __init__(self, channel_id: int, report: Report) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._note_rate_limit)
        self.client = discord.Client(intents=discord.Intents(guilds=True), http_trace=trace)
        self._wire = Wire(self.client)
        self._channel_id = channel_id
        self._report = report
        self._first_tile = emoji_png(parse("1s")[0])
        self._second_tile = emoji_png(parse("7z")[0])
        self._message: Json = {}
        self._rate_limits: dict[str, tuple[int, float]] = {}  # by method: so many requests in so many seconds
        self._emoji_tried = False

    async def run(self) -> None:
        try:
            if await self._step("upload", self._upload):
                await self._step("gallery edit", self._replace_picture)
                await self._step("text edit", self._edit_text)
                await self._step("emoji", self._show_emoji)
                await self._step("rate limit", self._read_rate_limits)
        finally:
            if self._message:
                await self._step("message clean-up", self._delete_message)
            if self._emoji_tried:
                await self._step("emoji clean-up", self._delete_emoji)

    async def _step(self, name: str, step: Callable[[], Awaitable[str]]) -> bool:
        try:
            self._report(name, await step(), passed=True)
        except HostError as error:
            self._report(name, str(error), passed=False)
            return False
        return True

    def _screen(self, text: str, png: bytes, *buttons: Button) -> Screen:
        return Screen(f"`kawa doctor`: {text}", Picture(PICTURE_NAME, png, "A mahjong tile"), list(buttons))

    async def _upload(self) -> str:
        payload = payload_of(self._screen("an upload", self._first_tile))
        payload.body.update(nonce=secrets.token_hex(12), enforce_nonce=True)
        began = time.monotonic()
        try:
            self._message = await _ask(self._wire.create(self._channel_id, payload))
        except NoAnswerError as error:
            raise HostError(f"{error}; if a test message appears, delete it by hand") from None
        if _picture_of(self._message) is None:
            raise HostError("the message was posted without its picture")
        return f"a message with a picture was posted in {time.monotonic() - began:.2f} s"

    async def _replace_picture(self) -> str:
        before = _picture_of(self._message)
        seconds = await self._edit(self._screen("a new picture", self._second_tile))
        if _picture_of(self._message) in (None, before):
            raise HostError("the edit was accepted, but the message does not show the new picture")
        return f"a new file replaced the picture in {seconds:.2f} s"

    async def _edit_text(self) -> str:
        before = _picture_of(self._message)
        kept = Picture(PICTURE_NAME, b"", "A mahjong tile", picture_id(self._message))
        try:
            seconds = await self._edit(Screen("`kawa doctor`: new text", kept))
        except HostError as error:
            raise HostError(
                f"{error}; if Discord keeps no picture, Kawa uploads the picture with each edit, which is slower"
            ) from None
        if before is None or _picture_of(self._message) != before:
            raise HostError("the edit was accepted, but the picture was not kept")
        return f"the text changed and the picture stayed, in {seconds:.2f} s"

    async def _show_emoji(self) -> str:
        emojis = await _ask(self.client.fetch_application_emojis())
        self._emoji_tried = True
        emoji = discord.utils.get(emojis, name=EMOJI_NAME)  # left by a trial that was cut short
        if emoji is None:
            emoji = await _ask(self.client.create_application_emoji(name=EMOJI_NAME, image=self._first_tile))
        button = Button(TrialButton(), enabled=False, emoji=discord.PartialEmoji(name=emoji.name, id=emoji.id))
        await self._edit(self._screen("an emoji", self._second_tile, button))
        tiles = sum(each.name.startswith("kawa_") and each.name != EMOJI_NAME for each in emojis)
        return f"one was uploaded and put on a button; the application has {tiles} tile emoji"

    async def _read_rate_limits(self) -> str:
        if not self._rate_limits:
            return "the answers had no rate-limit headers; a proxy may remove them"
        kinds = {"POST": "sends", "PATCH": "edits"}
        finding = " and ".join(
            f"{limit} {kinds[method]} in {seconds:.1f} s" for method, (limit, seconds) in self._rate_limits.items()
        )
        if any(round(seconds / limit, 1) > Rates.channel for limit, seconds in self._rate_limits.values()):
            raise HostError(f"the headers allow {finding}, and Kawa expects about one a second: tables will lag here")
        return f"the headers allow {finding}"

    async def _delete_message(self) -> str:
        try:
            await _ask(self._wire.delete(self._channel_id, int(self._message["id"])))
        except HostError as error:
            raise HostError(f"{error}; delete the test message by hand") from None
        return "the test message is deleted"

    async def _delete_emoji(self) -> str:
        """Looks it up, since an upload whose answer was lost may have worked."""
        try:
            if emoji := discord.utils.get(await _ask(self.client.fetch_application_emojis()), name=EMOJI_NAME):
                await _ask(emoji.delete())
        except HostError as error:
            raise HostError(f"{error}; delete {EMOJI_NAME} on the application's Emojis page") from None
        return "no test emoji is left"

    async def _edit(self, screen: Screen) -> float:
        """Returns the seconds taken."""
        began = time.monotonic()
        self._message = await _ask(self._wire.edit(self._channel_id, int(self._message["id"]), payload_of(screen)))
        return time.monotonic() - began

    async def _note_rate_limit(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if request.method not in ("POST", "PATCH") or "/channels/" not in request.url.path:
            return
        headers = request.response.headers
        try:
            limit = int(headers["X-RateLimit-Limit"])
            seconds = float(headers["X-RateLimit-Reset-After"])
        except (KeyError, ValueError):
            return
        if limit > 0:
            self._rate_limits.setdefault(request.method, (limit, seconds))  # a later one sees less of the window


class NoAnswerError(HostError):
    """The request may have worked all the same."""


async def _ask(request: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(REQUEST_TIMEOUT):
            return await request
    except TimeoutError:
        raise NoAnswerError("Discord gave no answer in time") from None
    except discord.HTTPException as error:
        answer = f"Discord answered {error.status}, code {error.code}"
        raise HostError(f"{answer}: {_REMEDIES.get(error.code) or repr(error.text[:200])}") from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise NoAnswerError(f"the request failed ({type(error).__name__})") from None  # its text can hold an address


def _picture_of(message: Json) -> str | None:
    """The address of the file in its gallery, without the signature, which Discord renews."""
    for component in message.get("components", ()):
        if component["type"] == discord.ComponentType.media_gallery.value and component["items"]:
            address: str = component["items"][0]["media"]["url"].partition("?")[0]
            return None if address.startswith("attachment://") else address
    return None
