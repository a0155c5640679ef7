"""Seated players' avatars. They are held in memory only, for a limited time and in a limited number."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.base.clock import Clock

MOST_AVATARS = 2000  # of 9 KB each
AVATAR_LIFE = 3600.0  # seconds from its owner's last press at a table


@dataclass
class Avatar:
    address: str
    expires: float
    image: bytes = b""  # empty while it is on its way, or if it could not be had


class Avatars:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[tuple[int, int], Avatar] = {}  # by server and user, the next to expire first
        self._is_sweeping = False

    def of(self, guild_id: int, user_ids: Iterable[int]) -> dict[int, bytes]:
        """By user, those that are here now."""
        held = ((user_id, self._held.get((guild_id, user_id))) for user_id in user_ids)
        return {user_id: avatar.image for user_id, avatar in held if avatar and avatar.image}

    def renew(self, guild_id: int, user_id: int, address: str) -> Avatar | None:
        """Keeps the user's avatar for longer. If the address is new, returns the empty one to fill."""
        known = self._held.pop((guild_id, user_id), None)
        avatar = known if known and known.address == address else Avatar(address, 0)
        avatar.expires = self._clock.now() + AVATAR_LIFE
        self._held[guild_id, user_id] = avatar
        if not self._is_sweeping:
            self._sweep()
        if len(self._held) > MOST_AVATARS:
            del self._held[next(iter(self._held))]
        return None if avatar is known else avatar

    def drop(self, guild_id: int | None, user_id: int) -> None:
        """With no server, in all of them. One that is still on its way is never shown."""
        if guild_id is not None:
            self._held.pop((guild_id, user_id), None)
        else:
            self._held = {key: avatar for key, avatar in self._held.items() if key[1] != user_id}

    def _sweep(self) -> None:
        now = self._clock.now()
        self._held = {key: avatar for key, avatar in self._held.items() if avatar.expires > now}
        self._is_sweeping = bool(self._held)
        if self._held:
            self._clock.call_at(next(iter(self._held.values())).expires, self._sweep)
