"""Tells a channel of its queues, and of its tables for a set time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.base.catalogue import words
from bot.chat.announcer import Announcer, as_hindrances
from bot.chat.message import Screen
from bot.features.finding.screens.gatherings import Lobby, gathering_screen, news_screen
from bot.features.finding.store import Gathering, GatheringStage, SignUp
from bot.play.messages.table_messages import Presenters
from bot.tables.snapshot import Snapshot


class GatheringNews:
    def __init__(self, announcer: Announcer, presenters: Presenters) -> None:
        self._presenters = presenters
        self._announcer = announcer

    async def show(self, gathering: Gathering, sign_ups: Sequence[SignUp]) -> int | None:
        draw = partial(_list_screen, gathering, sign_ups)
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
        draw = partial(_news_screen, gathering, news, user_ids, (lobby.setup, lobby.state) if lobby else None)
        key = f"gathering/{gathering.id}/{news}/{lobby.setup.id if lobby else 0}/{list(user_ids)}"
        with as_hindrances():
            channel_id = lobby.setup.channel_id if lobby else gathering.channel_id
            message_id = await self._announcer.post(channel_id, draw, key, erasures=await self._announcer.erasures())
        if lobby:
            self._presenters.follow_call(lobby, message_id)


def _list_screen(gathering: Gathering, sign_ups: Sequence[SignUp], named: bool) -> Screen:
    return gathering_screen(_worded(gathering, named), sign_ups, words(gathering.language))


def _news_screen(gathering: Gathering, news: str, user_ids: Sequence[int], lobby: Lobby | None, named: bool) -> Screen:
    return news_screen(_worded(gathering, named), news, user_ids, lobby)


def _worded(gathering: Gathering, named: bool) -> Gathering:
    return gathering if named else replace(gathering, saved_as="", league_name="")
