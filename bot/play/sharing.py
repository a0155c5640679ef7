"""Showing the channel a picture that was private."""

from collections.abc import Hashable

from bot.base.errors import RefusalError
from bot.chat.message import Picture, Screen, plain
from bot.play.call import Call
from bot.play.options import require_table_room

SAME_SHARE_FOR = 30  # seconds


class RecentShares:
    def __init__(self) -> None:
        self._made_at: dict[Hashable, float] = {}  # by tap

    def claim(self, tap: Hashable, now: float) -> None:
        self._made_at = {old: made_at for old, made_at in self._made_at.items() if made_at > now - SAME_SHARE_FOR}
        if tap in self._made_at:
            raise RefusalError("already_shared")
        self._made_at[tap] = now

    def release(self, tap: Hashable) -> None:
        self._made_at.pop(tap, None)


async def share(call: Call, part: Picture | str) -> None:
    """A button that is tapped again posts nothing more, unless the first post failed."""
    require_table_room(call)
    recent = call.app.get(RecentShares)
    tap = (call.user_id, call.pressed_id, call.interaction.custom_id)
    recent.claim(tap, call.at)
    credit = call.say_publicly("club.shared_by", name=plain(call.interaction.user.display_name))
    if not await call.reply(Screen(part, f"-# {credit}"), public=True):
        recent.release(tap)
        raise RefusalError("not_shared")
