"""The club's own public messages."""

from collections.abc import Callable

import discord

from bot.chat.channels import Channel
from bot.chat.screen import Screen
from bot.chat.trouble import Trouble, trouble_of
from bot.services import Services


class Herald:
    def __init__(self, services: Services, client: discord.Client) -> None:
        self._services, self._client = services, client

    def channel(self, channel_id: int) -> Channel:
        return Channel(self._client, self._services.rates, channel_id)

    async def post(self, channel_id: int, draw: Callable[[bool], Screen], key: str, over: int | None = None) -> int:
        """Edits the message `over` if it can, or else sends one. `draw` is told whether names are allowed."""
        channel, named = self.channel(channel_id), True
        while True:
            screen = await self._services.study(draw, named)
            try:
                async with channel.turn():
                    if not over:
                        return await channel.send(screen, key)
                    await channel.edit(over, screen)
                    return over
            except discord.HTTPException as error:
                if trouble_of(error) is Trouble.AUTOMOD and named:
                    named = False
                elif trouble_of(error) in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED) and over:
                    over = None  # a new message reopens an archived thread
                else:
                    raise
