"""Tells a channel of its queues, and of its tables for a set time."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.catalogue import words
from bot.chat.announcer import Announcer, as_hindrances
from bot.chat.message import Screen
from bot.features.finding.screens.gatherings import gathering_screen, news_screen
from bot.features.finding.store import Gathering, GatheringStage, SignUp
from bot.tables.snapshot import Snapshot


class GatheringNews:
    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer

    async def show(self, gathering: Gathering, sign_ups: Sequence[SignUp]) -> int | None:
        def draw(named: bool) -> Screen:
            return gathering_screen(_worded(gathering, named), sign_ups, words(gathering.language))

        with as_hindrances():
            if gathering.stage is not GatheringStage.EMPTIED:
                key = f"gathering/{gathering.id}/{gathering.message_id}"
                erasures = await self._announcer.erasures()
                return await self._announcer.post(
                    gathering.channel_id, draw, key, over=gathering.message_id, erasures=erasures
                )
            if gathering.message_id:
                await self._announcer.channel(gathering.channel_id).delete(gathering.message_id)
        return None

    async def ping(self, gathering: Gathering, news: str, user_ids: Sequence[int], lobby: Snapshot | None) -> None:
        def draw(named: bool) -> Screen:
            return news_screen(_worded(gathering, named), news, user_ids, lobby)

        key = f"gathering/{gathering.id}/{news}/{lobby.setup.id if lobby else 0}/{list(user_ids)}"
        with as_hindrances():
            channel_id = lobby.setup.channel_id if lobby else gathering.channel_id
            await self._announcer.post(channel_id, draw, key, erasures=await self._announcer.erasures())


def _worded(gathering: Gathering, named: bool) -> Gathering:
    return gathering if named else replace(gathering, saved_as="", league_name="")
