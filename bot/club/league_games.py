"""Where a table meets a league."""

from bot.club.season import day_of, out_of_season
from bot.store import club_players, held_places, history, leagues, scorecards
from bot.store.club_players import ClubPlayer
from bot.store.database import Database, Transaction, run
from bot.store.games import Setup
from bot.store.leagues import League
from bot.store.scorecards import CardSource, Scorecard
from bot.tables.change import TableChange
from bot.tables.league_terms import LeagueTerms
from engine.club.league import COMPUTER, cut_of
from engine.club.scorecard import settlement_of


async def terms_of(database: Database, league: League, now: float, zone: str) -> LeagueTerms:
    cut = cut_of(await leagues.log_of(database, league.id))
    return LeagueTerms(
        league.id,
        league.name,
        league.rules.name,
        league.length,
        league.least_people,
        cut=cut.number if cut else 0,
        out_of_season=out_of_season(league, day_of(now, zone)),
    )


async def count_game(transaction: Transaction, change: TableChange) -> None:
    """Called in the transaction that finishes a game. Whoever left keeps the result that their substitute got."""
    setup = change.setup
    terms = change.state.league
    if not terms or terms.obstacle(setup) or sum(map(bool, change.state.seats)) < terms.least_people:
        return
    card = Scorecard(
        guild_id=setup.guild_id,
        league_id=terms.league_id,
        source=CardSource.ONLINE,
        origin=setup.id,
        rules_name=setup.rules.name,
        played_at=change.now,
        players=await _players(transaction, setup),
        settlement=settlement_of(change.game.state.standings),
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
