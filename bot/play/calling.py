"""Posting a message that calls people to a lobby."""

import logging

from bot.chat.message import Screen
from bot.chat.trouble import FAILURES, name_of
from bot.play.app import App
from bot.tables.snapshot import Snapshot

log = logging.getLogger(__name__)


async def call_to_lobby(app: App, shown: Snapshot, screen: Screen, key: str) -> bool:
    """The table keeps it true from then on. The lobby stands in for one that fails. Returns whether it went."""
    try:
        app.presenters.follow_call(shown, await app.announcer.send(shown.setup.channel_id, screen, key))
    except FAILURES as error:
        log.info("a call to table %d was given up: %s", shown.setup.id, name_of(error))
        return False
    return True
