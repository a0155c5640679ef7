"""Where a table meets a league."""

from collections.abc import Iterable

from bot.base.calendar import day_of
from bot.base.store.database import Database, Transaction, run
from bot.features.leagues.roster import Roster
from bot.features.leagues.season import out_of_season
from bot.features.leagues.store import club_players, held_places, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import CardSource, Scorecard
from bot.tables.hooks import GameEnd
from bot.tables.league_terms import LeagueTerms
from bot.tables.stakes import counts_for_league
from bot.tables.store import history
from bot.tables.store.games import Setup
from engine.club.league import COMPUTER, Ruling, cut_of
from engine.club.scorecard import settlement_of


async def league_terms(database: Database, guild_id: int, league_id: int, now: float, zone: str) -> LeagueTerms | None:
    if not (league := await leagues.find(database, guild_id, league_id)):
        return None
    cut = cut_of(await leagues.log_of(database, league.id))
    return LeagueTerms(
        league.id,
        league.name,
        league.rules.name,
        league.length,
        league.least_people,
        cut=cut.number if cut else 0,
        out_of_season=out_of_season(league, day_of(now, zone), in_final=bool(cut)),
    )


async def outsiders(database: Database, guild_id: int, cut: Ruling, players: Iterable[ClubPlayer]) -> list[ClubPlayer]:
    """Those who did not make the cut. A member may come without an id."""
    roster = Roster(await club_players.in_server(database, guild_id))
    found = []
    for player in players:
        own_id = roster.member(player.user_id, player.name).id if player.user_id else player.id
        held = await held_places.held_for(database, held_places.identity(guild_id, player.user_id, player.name))
        if {own_id, *held}.isdisjoint(cut.players):
            found.append(player)
    return found


async def outside_the_final(
    database: Database, guild_id: int, league_id: int | None, user_ids: Iterable[int]
) -> list[int]:
    """Nobody, unless the league is in its final."""
    if not league_id or not (cut := cut_of(await leagues.log_of(database, league_id))):
        return []
    members = [ClubPlayer("", user_id) for user_id in user_ids]
    return [member.user_id or 0 for member in await outsiders(database, guild_id, cut, members)]


async def count_game(transaction: Transaction, end: GameEnd) -> None:
    """Whoever left keeps the result that their substitute got."""
    setup = end.setup
    terms = end.state.league
    if not terms or not counts_for_league(setup, end.state):
        return
    card = Scorecard(
        guild_id=setup.guild_id,
        league_id=terms.league_id,
        source=CardSource.ONLINE,
        origin=setup.id,
        rules_name=setup.rules.name,
        played_at=end.at,
        players=await _players(transaction, setup),
        settlement=settlement_of(end.standings),
        cut=terms.cut,
    )
    await scorecards.add(transaction, [card])
    await run(transaction, [leagues.revise(terms.league_id)])


async def _players(transaction: Transaction, setup: Setup) -> list[int]:
    """By seat. They come from the stored seats, which lose a name in the same transaction as the club's players."""
    held = await held_places.held_seats(transaction, setup.id)
    players = []
    for seat, occupant in enumerate(await history.occupants_within(transaction, setup.id)):
        if occupant.level:
            players.append(COMPUTER)
        elif seat in held:
            players.append(held[seat])
        else:
            member = ClubPlayer(occupant.name, occupant.user_id, occupant.username)
            players.append(await club_players.enrol(transaction, setup.guild_id, member))
    return players
