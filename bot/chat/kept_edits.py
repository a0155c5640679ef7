"""Editing a private message whose picture is to stay."""

import contextlib
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import discord

from bot.chat.keeping import Method
from bot.chat.message import Picture, Screen
from bot.chat.payload import payload_of, picture_id
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.chat.wire import Wire

Redraw = Callable[[], Awaitable[Picture | None]]  # gives a picture to upload, where the old one cannot be kept


def may_be_refusal(error: discord.HTTPException) -> bool:
    """Of the method. A stale id, or anything else that is wrong with the message, looks the same."""
    return error.status == HTTPStatus.BAD_REQUEST and trouble_of(error) is Trouble.UNFORESEEN


async def edit_keeping(wire: Wire, token: str, message_id: int, screen: Screen, redraw: Redraw) -> int | None:
    """The screen's picture names the file to keep. Returns the id of the picture that the message then has."""
    kept = screen.picture
    assert kept
    is_refused = False
    if wire.keeping.method is not Method.UPLOAD:
        try:
            await wire.edit_reply(token, message_id, payload_of(screen))
        except discord.HTTPException as error:
            if not may_be_refusal(error):
                raise
            with contextlib.suppress(*FAILURES):
                is_refused = picture_id(await wire.reply(token, message_id)) == kept.attachment_id
        else:
            wire.keeping.note_success(Method.EDIT)
            return kept.attachment_id
    message = await wire.edit_reply(token, message_id, payload_of(screen.with_picture(await redraw())))
    if is_refused:
        wire.keeping.note_refusal(Method.EDIT)
    return picture_id(message)
