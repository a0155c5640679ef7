"""What each REST route does. Those that need more than the invite link's permissions wait for `Guild.allow`."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from discord import InteractionResponseType as Response

from bot.sandbox import editing, validate
from bot.sandbox.interactions import UPDATING, Interaction
from bot.sandbox.message import File, Message
from bot.sandbox.person import User
from bot.sandbox.places import PUBLIC_THREAD, TextChannel
from bot.sandbox.protocol import ENTRY_POINT, EPHEMERAL, ApiError, Json, Uploads
from bot.sandbox.world import World

T = TypeVar("T")
NONCE_LIFE = 180.0


@dataclass
class ApiCall:
    world: World
    method: str
    path: str
    args: dict[str, str]  # from the path and the query
    body: Json  # a list arrives under "items"
    uploads: Uploads

    def find(self, table: Mapping[int, T], what: str, code: int) -> T:
        if int(self.args[what]) not in table:
            raise ApiError(code)
        return table[int(self.args[what])]

    @property
    def interaction(self) -> Interaction | None:
        return self.world.interactions.by_token.get(self.args.get("token", ""))

    @property
    def channel(self) -> TextChannel:
        channel = self.find(self.world.channels, "channel", 10003)
        if not channel.is_open_to_bot:
            raise ApiError(50001)
        if self.uploads and not channel.permissions.attach_files:
            raise ApiError(50013)
        return channel

    @property
    def message(self) -> Message:
        """The message that the path names, if this route can reach it."""
        if "token" in self.args:
            found = self.world.interactions.webhook(self.args["token"]).reach(self.args["message"])
            if not found or found.deleted:
                raise ApiError(10008, avoidable=not found)
            return found
        found = self.find(self.channel.stored, "message", 10008)
        if found.ephemeral:
            raise ApiError(10008, avoidable=True)
        if found.author is not self.world.bot:
            raise ApiError(50013, avoidable=True)
        return found

    @property
    def audience(self) -> User | None:
        """The only person who would see what this request sends, if it is private."""
        if not (interaction := self.interaction):
            return None
        body = self.body
        target = interaction.thinking
        if "message" in self.args:
            target = interaction.reach(self.args["message"])
        elif "interaction" in self.args:
            if body.get("type") == Response.autocomplete_result.value:
                return interaction.person
            target = interaction.pressed if body.get("type") in {kind.value for kind in UPDATING} else None
            body = body.get("data") or {}
        if target:
            return target.viewer
        return interaction.person if (body.get("flags") or 0) & EPHEMERAL else None


Handler = Callable[[ApiCall], object]
ROUTES: list[tuple[str, str, Handler]] = []


def route(methods: str, *paths: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.extend((method, path, handler) for method in methods.split() for path in paths)
        return handler

    return register


@route("GET", "/users/@me")
def own_user(call: ApiCall) -> Json:
    return call.world.bot.user


@route("GET", r"/users/{user:\d+}", r"/guilds/{guild}/members/{user:\d+}")
def user(call: ApiCall) -> Json:
    person = call.find(call.world.people, "user", 10007 if "guild" in call.args else 10013)
    return call.find(call.world.guilds, "guild", 10004).member(person) if "guild" in call.args else person.user


@route("PUT DELETE", "/guilds/{guild}/members/{user}/roles/{role}")
def member_role(call: ApiCall) -> None:
    found = call.find(call.world.guilds, "guild", 10004)
    person = call.find(call.world.people, "user", 10007)
    role = call.find(found.roles, "role", 10011)
    if role.managed or role.position >= found.bot_role.position or not found.bot_role.permissions.manage_roles:
        raise ApiError(50013)
    if call.method == "PUT":
        role.holders.add(person.id)
    else:
        role.holders.discard(person.id)


@route("GET", "/guilds/{guild}")
def guild(call: ApiCall) -> Json:
    return call.find(call.world.guilds, "guild", 10004).payload


@route("GET", "/channels/{channel}")
def channel(call: ApiCall) -> Json:
    return call.channel.payload


@route("POST", "/channels/{channel}/threads")
def start_thread(call: ApiCall) -> Json:
    parent = call.channel
    if parent.parent or parent.is_voice:
        raise ApiError(50024, avoidable=True)
    if not parent.permissions.create_public_threads:
        raise ApiError(50013)
    validate.size(call.body["name"], 1, 100, "thread name")
    validate.need(call.body["type"] == PUBLIC_THREAD, "the sandbox has only public threads")
    thread = TextChannel(parent.guild, call.body["name"], parent)
    call.world.channels[thread.id] = thread
    thread.announce("CREATE")
    parent.touch()
    return thread.payload


@route("GET", "/oauth2/applications/@me", "/applications/@me")
def application(call: ApiCall) -> Json:
    bot = call.world.bot
    names = {"id": str(bot.id), "name": bot.name, "description": "", "icon": None, "verify_key": "0"}
    usual = {"owner": call.world.owner.user, "bot_public": True, "bot_require_code_grant": False, "flags": 0}
    return names | usual | call.world.portal


@route("GET", "/gateway", "/gateway/bot")
def gateway(call: ApiCall) -> Json:
    found = call.world.gateway
    limit = {"total": 1000, "remaining": 1000 - found.logins, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": found.url, "shards": found.shards, "session_start_limit": limit}


@route("GET PUT", "/applications/{app}/commands", "/applications/{app}/guilds/{guild}/commands")
def commands(call: ApiCall) -> list[Json]:
    world = call.world
    guild_id = call.args.get("guild")
    stored = world.commands.setdefault(int(guild_id) if guild_id else None, [])
    if call.method == "PUT":
        for command in call.body["items"]:
            validate.command(command)
        kinds = {command.get("type") for command in call.body["items"]}
        if ENTRY_POINT not in kinds and any(old["type"] == ENTRY_POINT for old in stored):
            raise ApiError(50240, avoidable=True)
        ids = {old["name"]: old["id"] for old in stored}
        common = {"type": 1, "application_id": call.args["app"], "guild_id": guild_id, "version": str(world.new_id())}
        stored[:] = [{**common, **new, "id": ids.get(new["name"], str(world.new_id()))} for new in call.body["items"]]
    return stored


def _emoji_payload(file: File) -> Json:
    return {"id": str(file.id), "name": file.name, "animated": False, "available": True, "require_colons": True}


@route("GET POST", "/applications/{app}/emojis")
def emojis(call: ApiCall) -> Json:
    stored = call.world.emojis
    if call.method == "GET":
        return {"items": [_emoji_payload(file) for file in stored.values()]}
    name = call.body["name"]
    image = base64.b64decode(call.body["image"].partition(",")[2])
    validate.need(re.fullmatch(r"\w{2,32}", name, re.ASCII), f"emoji name {name!r}")
    validate.need(len(stored) < 2000 and len(image) <= 256 << 10, f"emoji {name} is too large, or one too many")
    validate.need(editing.image_size(image), f"emoji {name} is not an image")
    if any(old.name == name for old in stored.values()):  # two processes can race to upload it
        raise ApiError(50035, f"Invalid Form Body: emoji name {name!r} is taken")
    if not call.world.emoji_room:
        raise ApiError(0, status=503)
    call.world.emoji_room -= 1
    file = File(call.world.new_id(), name, image)
    stored[file.id] = file
    return _emoji_payload(file)


@route("GET DELETE", "/applications/{app}/emojis/{emoji}")
def emoji(call: ApiCall) -> Json | None:
    found = call.find(call.world.emojis, "emoji", 10014)
    if call.method == "GET":
        return _emoji_payload(found)
    del call.world.emojis[found.id]
    return None


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(call: ApiCall) -> Json | None:
    result = call.world.interactions.respond(call.args["token"], call.body, call.uploads)
    return result if call.args.get("with_response", "").lower() in ("1", "true") else None


@route("POST", "/webhooks/{app}/{token}")
def follow_up(call: ApiCall) -> Json:
    return call.world.interactions.webhook(call.args["token"]).post(call.body, call.uploads).payload


@route("GET PATCH DELETE", "/webhooks/{app}/{token}/messages/{message}")
@route("PATCH DELETE", "/channels/{channel}/messages/{message}")
def message(call: ApiCall) -> Json | None:
    found = call.message
    if call.method == "DELETE":
        found.delete()
        return None
    if call.method == "PATCH":
        editing.write(found, call.body, call.uploads, by_token="token" in call.args)
    return found.payload


@route("POST", "/channels/{channel}/messages")
def send(call: ApiCall) -> Json:
    world = call.world
    place = call.channel
    nonce = str(call.body.get("nonce") or "")
    if not (place.permissions.send_messages_in_threads if place.parent else place.permissions.send_messages):
        raise ApiError(50013)
    validate.need("message_reference" not in call.body, "a reply needs Read Message History")
    validate.size(nonce, 0, 25, "nonce")
    while world.nonces and world.nonces[oldest := next(iter(world.nonces))][0] < world.now() - NONCE_LIFE:
        del world.nonces[oldest]
    if call.body.get("enforce_nonce") and nonce in world.nonces:
        return world.nonces[nonce][1]
    payload = editing.write(place.draft(world.bot), call.body, call.uploads, by_token=False).payload
    if nonce:
        world.nonces[nonce] = world.now(), payload
    return payload
