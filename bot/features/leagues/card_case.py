"""A scorecard with all that decides how it stands, and who has a say in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.base.store.database import Database
from bot.features.leagues.store import club_players, leagues
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.scorecards import Scorecard
from engine.club.league import Ruling, corrections, voided
from engine.club.names import folded
from engine.club.scorecard import Settlement


@dataclass(frozen=True)
class CardCase:
    card: Scorecard
    league: League | None
    log: Sequence[Ruling]
    players: Mapping[int, ClubPlayer]

    @property
    def settlement(self) -> Settlement:
        """As corrected."""
        return corrections(self.log).get(self.card.number or 0, self.card.settlement)

    @property
    def is_in_league(self) -> bool:
        """Whether it has ever counted for one. From then on, only a ruling takes it out."""
        return bool(self.league and self.card.number)

    @property
    def is_void(self) -> bool:
        return self.card.number in voided(self.log)

    @property
    def is_disputable(self) -> bool:
        """Whether someone gave its scores to a command."""
        was_corrected = any(ruling.settlement and ruling.game == self.card.number for ruling in self.log)
        return self.card.is_recorded or was_corrected

    @property
    def seats_of_members(self) -> dict[int, int]:
        """By user. A guest's name also stands for the member to whom a guest of that name was once linked."""
        seated = {seat: self.players[each] for seat, each in enumerate(self.card.players) if each in self.players}
        links = {folded(each.name): self.players[each.linked_to] for each in self.players.values() if each.linked_to}
        seats = {player.user_id: seat for seat, player in seated.items() if player.user_id}
        for seat, player in seated.items():
            if player.is_guest and (member := links.get(folded(player.name))) and member.user_id:
                seats.setdefault(member.user_id, seat)
        return seats


async def load_case(database: Database, card: Scorecard) -> CardCase:
    league = await leagues.find(database, card.guild_id, card.league_id) if card.league_id else None
    log = await leagues.log_of(database, league.id) if league else []
    return CardCase(card, league, log, await club_players.in_server(database, card.guild_id))
