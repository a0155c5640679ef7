"""Fetching a file that a person attached to a command, from the address that Discord gives for it."""

import asyncio

import discord

from bot.base.errors import RefusalError
from bot.chat.trouble import FAILURES

DOWNLOAD_TIMEOUT = 20.0  # discord.py would wait five minutes
MEGABYTE = 1 << 20


async def download(attachment: discord.Attachment, megabytes: int) -> bytes:
    if attachment.size > megabytes * MEGABYTE:
        raise RefusalError("file_too_large", limit=megabytes)
    try:
        return await asyncio.wait_for(attachment.read(), DOWNLOAD_TIMEOUT)
    except FAILURES:
        raise RefusalError("file_not_fetched") from None
