"""A member's games that were not played in Discord, for their profile."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.base.store.database import Database
from bot.features.leagues.season import is_namesake
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import CardRow, CardSource, card_from
from engine.club.league import Ruling, corrections, voided
from engine.club.member_record import Opponent, PlayedGame, Rival, Source, rule_set_key


@dataclass(frozen=True)
class MembersCards:
    """`games` is slow for many, so call it off the event loop."""

    player_id: int
    rows: Sequence[CardRow]
    logs: Mapping[int, Sequence[Ruling]]  # by league, as are the next
    saved_as: Mapping[int, str]
    players: Mapping[int, ClubPlayer]

    def games(self) -> list[PlayedGame]:
        """As rulings leave them. A game that was imported into a second league counts once."""
        void = defaultdict(set, {league_id: voided(log) for league_id, log in self.logs.items()})
        corrected = defaultdict(dict, {league_id: corrections(log) for league_id, log in self.logs.items()})
        rivals = {}
        first_leagues: dict[object, int] = {}
        games = []
        for card in map(card_from, self.rows):
            league_id = card.league_id or 0
            if card.number in void[league_id]:
                continue
            _, places, results = corrected[league_id].get(card.number or 0, card.settlement)
            seat = card.players.index(self.player_id)
            identity = int(card.played_at), results[seat], *sorted(results)
            is_copy = first_leagues.setdefault(identity, league_id) != league_id and card.source is CardSource.IMPORT
            if is_copy or card.source is CardSource.ONLINE:
                continue
            opponents = []
            for player_id, place, result in zip(card.players, places, results, strict=True):
                if player_id not in rivals:
                    rivals[player_id] = self._rival(player_id)
                if rival := rivals[player_id]:
                    opponents.append(Opponent(rival, place, result))
            rule_set = rule_set_key(card.rules_name, self.saved_as.get(league_id, ""))
            games.append(
                PlayedGame(
                    card.played_at, Source(card.source), rule_set, len(places), places[seat], results[seat], opponents
                )
            )
        return games

    def _rival(self, player_id: int) -> Rival | None:
        player = self.players.get(player_id)
        if not player or not player.name or player_id == self.player_id:
            return None
        return Rival(player.user_id, player.name, player.username, is_namesake(self.players, player_id))


async def cards_of_member(database: Database, guild_id: int, user_id: int) -> MembersCards:
    players = await club_players.in_server(database, guild_id)
    player_id = next((player.id for player in players.values() if player.user_id == user_id), 0)
    rows = await scorecards.rows_naming(database, guild_id, player_id) if player_id else []
    league_ids = {row["league_id"] for row in rows}
    known = [league for league in await leagues.in_server(database, guild_id) if league.id in league_ids]
    logs = {league.id: await leagues.log_of(database, league.id) for league in known}
    return MembersCards(player_id, rows, logs, {league.id: league.saved_as for league in known}, players)
