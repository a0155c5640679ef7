"""Applying the bot's sends and edits to messages."""

from __future__ import annotations

import io
import itertools
import json
import re
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from PIL import Image

from bot.sandbox import validate
from bot.sandbox.message import File, Message
from bot.sandbox.protocol import COMPONENTS_V2, LOADING, ApiError, Json, Uploads, text_of, walk

if TYPE_CHECKING:
    from bot.sandbox.person import User
    from bot.sandbox.world import World


def image_size(data: bytes) -> tuple[int, int] | None:
    try:
        with Image.open(io.BytesIO(data)) as image:
            return image.size
    except OSError:
        return None


def _describe(world: World, file: File) -> Json:
    url = f"{world.address}/attachments/{file.id}/{quote(file.name)}"
    width, height = file.size or (None, None)
    return {"url": url, "proxy_url": url, "width": width, "height": height}


def attachment_payload(world: World, file: File) -> Json:
    named = {"id": str(file.id), "filename": file.name, "size": len(file.data), "description": file.alt}
    return named | _describe(world, file)


def _check_keeping(world: World, body: Json, uploads: Uploads, *, in_answer: bool) -> None:
    """A gallery's picture that is not uploaded must be listed by its id and name, and even that may be refused."""
    items = (item for gallery in walk(body.get("components") or []) for item in gallery.get("items", []))
    kept = {unquote(item["media"]["url"].rpartition("/")[2]) for item in items} - {name for name, _ in uploads.values()}
    if not kept:
        return
    listed = {entry.get("filename") for entry in body.get("attachments") or []}
    validate.need(kept <= listed, f"{', '.join(sorted(kept - listed))} is not attached")
    keeping = world.interactions.keeping
    if keeping == "never" or (keeping == "patch" and in_answer):
        raise ApiError(50035, "Invalid Form Body: the referenced attachment was not found")


def _merge_files(message: Message, body: Json, uploads: Uploads) -> list[File]:
    """`attachments` lists all that remain; without it, uploads are appended."""
    world = message.channel.world
    kept = {str(file.id): file for file in message.attachments}
    files = []
    for entry in body.get("attachments", [{"id": key} for key in (*kept, *uploads)]) or []:
        if (key := str(entry["id"])) in uploads:
            name, data = uploads[key]
            kept[key] = File(world.new_id(), entry.get("filename", name), data, size=image_size(data))
        if key not in kept and key in message.file_ids:  # a press or an edit can cross the write that replaced it
            raise ApiError(50035, f"Invalid Form Body: attachment {key} is gone")
        validate.need(key in kept, f"attachment {key} not found")
        files.append(replace(kept[key], alt=entry.get("description") or kept[key].alt))
    return files


def _resolve(world: World, components: list[Json], files: list[File]) -> dict[int, str]:
    """Numbers the components and fills in their media. Returns the alt text of each file that they name, by id."""
    everything = list(walk(components))
    taken = {item.get("id") for item in everything}
    free = (number for number in itertools.count(1) if number not in taken)
    by_url = {url: file for file in files for url in (_describe(world, file)["url"], f"attachment://{file.name}")}
    named = {}
    for item in everything:
        item["id"] = item.get("id") or next(free)
        for holder in item.get("options", [item]):
            if (holder.get("emoji") or {}).get("id"):  # discord.py sends a number, which JavaScript would round
                holder["emoji"]["id"] = str(holder["emoji"]["id"])
        for holder in item.get("items", [item]):
            if media := holder.get("media") or holder.get("file"):
                validate.need(media["url"] in by_url, f"{media['url']} is not attached")
                file = by_url[media["url"]]
                media |= {**_describe(world, file), "attachment_id": str(file.id)}
                named[file.id] = holder.get("description") or file.alt
                if "file" in holder:
                    holder |= {"name": file.name, "size": len(file.data)}
    return named


def _pinged(world: World, message: Message, allowed: Json | None) -> list[User]:
    named = dict.fromkeys(map(int, re.findall(r"<@!?(\d+)>", message.text)))
    if allowed is not None and "users" not in (allowed.get("parse") or []):
        listed = set(map(int, allowed.get("users") or []))
        named = {key: None for key in named if key in listed}
    return [world.people[key] for key in named if key in world.people and message.viewer in (None, world.people[key])]


def _pinged_roles(message: Message, allowed: Json | None) -> list[int]:
    listed = set(map(int, (allowed or {}).get("roles") or []))
    roles = message.channel.guild.roles.values()
    return [role.id for role in roles if role.mentionable and role.id in listed and f"<@&{role.id}>" in message.text]


def _lets_everyone_through(message: Message, allowed: Json | None, new: bool, by_token: bool) -> bool:
    """Left out, allowed_mentions means users only with a token, and everything in a channel.

    discord.py leaves it out of some edits, so an edit is at fault only if its text does name everyone.
    """
    if allowed is not None:
        return "everyone" in (allowed.get("parse") or [])
    return not by_token and (new or bool(re.search("@everyone|@here", message.text)))


def _inspect_files(world: World, message: Message) -> None:
    for file in message.attachments:
        if file.name.startswith("hand") and not message.ephemeral:
            world.record.violation(f"{file.name} is in a message that is not ephemeral")
    for file in message.files:
        if file.size and not file.alt.strip():
            world.record.violation(f"{file.name} has no alt text")
        if not file.size and file.name.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".gif")):
            world.record.violation(f"{file.name} is not an image")


def write(message: Message, body: Json, uploads: Uploads, *, by_token: bool, in_answer: bool = False) -> Message:
    """Posts or edits the message, or raises and leaves it alone. `in_answer` is for the answer to a press."""
    channel = message.channel
    world = message.channel.world
    new = not message.revision
    validate.need(not body.get("embeds"), "the sandbox has no embeds")
    validate.size((body.get("allowed_mentions") or {}).get("users"), 0, 100, "allowed_mentions.users")
    flags = message.payload["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
    v2 = bool(flags & COMPONENTS_V2)
    sent = {key: body.get(key, old) or type(old)() for key, old in message.sent.items()}
    _check_keeping(world, body, uploads, in_answer=in_answer)
    files = _merge_files(message, body, uploads)
    validate.message(sent, files, v2, world.emojis)
    shown = json.loads(json.dumps(sent))
    named = _resolve(world, shown["components"], files)
    if not message.ephemeral:
        if any(word in text_of(sent).casefold() for word in channel.guild.blocked_words):
            raise ApiError(200000)
        channel.admit(new=new)

    message.sent = sent
    message.attachments = files
    message.file_ids |= {str(file.id) for file in files}
    message.files = [replace(file, alt=named.get(file.id, file.alt)) for file in files if file.id in named or not v2]
    loose = [attachment_payload(world, file) for file in files if file.id not in named]
    edited = None if new else world.timestamp()
    message.payload = {**message.payload, **shown, "flags": flags, "attachments": loose, "edited_timestamp": edited}
    allowed = body.get("allowed_mentions")
    if new:
        message.mentions = _pinged(world, message, allowed)
        message.role_mentions = _pinged_roles(message, allowed)
    if _lets_everyone_through(message, allowed, new, by_token):
        world.record.violation(f"allowed_mentions {allowed} lets @everyone through on {'a send' if new else 'an edit'}")
    _inspect_files(world, message)
    return channel.store(message)
