"""Telling who is meant by an account or a typed name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.features.leagues.store.club_players import ClubPlayer
from engine.club.names import folded


class Roster:
    """Whoever is not yet known comes back without an id."""

    def __init__(self, players: Mapping[int, ClubPlayer], other_members: Iterable[ClubPlayer] = ()) -> None:
        self._members = {player.user_id: player for player in (*other_members, *players.values()) if player.user_id}
        self._guests = {folded(player.name): player for player in players.values() if player.is_guest}
        self._former_guests = {
            folded(each.name): players[each.linked_to] for each in players.values() if each.linked_to
        }
        self._members_named: defaultdict[str, set[ClubPlayer]] = defaultdict(set)
        for member in self._members.values():
            for name in member.name, member.username:
                self._members_named[folded(name)].add(member)

    def knows(self, user_id: int | None, name: str) -> bool:
        """A member by account, or else anyone by name."""
        if user_id:
            return user_id in self._members
        key = folded(name)
        return key in self._guests or key in self._former_guests or bool(self._members_named[key])

    def member(self, user_id: int, name: str, username: str = "") -> ClubPlayer:
        return self._members.setdefault(user_id, ClubPlayer(name, user_id, username))

    def guest(self, name: str) -> ClubPlayer:
        """Never a member of that name, who would get a game that nobody asked them about."""
        return self._guests.setdefault(folded(name), ClubPlayer(name))

    def named(self, name: str) -> ClubPlayer:
        """A known guest, else the one member who goes by that name, else a new guest."""
        key = folded(name)
        if known := self._guests.get(key) or self._former_guests.get(key):
            return known
        if len(members := self._members_named[key]) == 1:
            return next(iter(members))
        return self.guest(name)
