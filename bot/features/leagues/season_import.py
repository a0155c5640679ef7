"""Taking a spreadsheet into a league, and out again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.base.store.database import Database, Transaction, run
from bot.base.store.write_turns import Statement as Statement
from bot.base.workers import Worker
from bot.features.leagues.erasure import forgotten_among
from bot.features.leagues.season import Season
from bot.features.leagues.sheets.import_plan import ImportPlan, make_plan
from bot.features.leagues.sheets.season_file import SeasonFile
from bot.features.leagues.store import club_players, guest_links, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.scorecards import CardSource, Scorecard
from engine.club.league import COMPUTER, Ruling, RulingKind


async def plan_import(database: Database, worker: Worker, file: SeasonFile, season: Season) -> ImportPlan:
    """A name in a club's own sheet may be anyone's, so only a sheet with accounts shows who has been forgotten."""
    guild_id = season.league.guild_id
    members = await club_players.with_careers(database, guild_id)
    card_rows = await scorecards.rows_of(database, season.league.id)
    forgotten = await forgotten_among(database, worker, guild_id, file) if file.has_accounts else {}
    return await worker(make_plan, file, season, members, card_rows, forgotten)


async def carry_out(
    database: Database, league: League, plan: ImportPlan, ruling: Ruling, links: Mapping[str, ClubPlayer]
) -> None:
    """All of it or none. `links` gives new guests, by name, to members."""
    assert ruling.kind is RulingKind.IMPORT
    cut = ruling.number + 1 if plan.final else ruling.cut
    async with database.transaction() as transaction:
        ids = {player: await _enrol(transaction, league, player) for player in plan.players}
        cards = (
            Scorecard(
                guild_id=league.guild_id,
                league_id=league.id,
                source=CardSource.IMPORT,
                origin=ruling.number,
                rules_name=league.rules_name,
                played_at=game.played_at,
                players=[ids[player] if player else COMPUTER for player in game.players],
                settlement=game.settlement,
                cut=cut if game.in_final else 0,
            )
            for game in plan.games
        )
        await scorecards.add(transaction, cards)
        rulings = [replace(ruling, players=[ids[player] for player in plan.teams]), *_brought(plan, ruling, ids, cut)]
        await run(transaction, [leagues.add_ruling(league, each) for each in rulings])
        await run(transaction, [leagues.set_team(league.id, ids[each], team) for each, team in plan.teams.items()])
        for guest, guest_id in ids.items():
            if guest.is_guest and not guest.id and guest.name in links:
                member_id = await club_players.enrol(transaction, league.guild_id, links[guest.name])
                await guest_links.link(transaction, league.guild_id, guest_id, member_id)
        await run(transaction, [leagues.revise(league.id)])


async def _enrol(transaction: Transaction, league: League, player: ClubPlayer) -> int:
    stored = player if player.name or player.id or player.user_id else ClubPlayer("")
    return await club_players.enrol(transaction, league.guild_id, stored)


def _brought(plan: ImportPlan, ruling: Ruling, ids: Mapping[ClubPlayer, int], cut: int) -> Iterator[Ruling]:
    """The lines of the log that follow the import's own."""
    number = ruling.number
    if final := plan.final:
        number += 1
        yield Ruling(
            number,
            RulingKind.CUT,
            final.made_at,
            ruling.moderator,
            players=[ids[player] for player in final.players],
            carry=final.carry,
            by_teams=final.by_teams,
            came_with=ruling.number,
        )
    for penalty in plan.penalties:
        number += 1
        yield Ruling(
            number,
            RulingKind.ADJUST,
            penalty.made_at,
            ruling.moderator,
            penalty.reason,
            players=[ids[penalty.player]],
            amount=penalty.amount,
            cut=cut if penalty.in_final else 0,
            came_with=ruling.number,
        )


def take_back(league: League, ruling: Ruling) -> list[Statement]:
    """Its games, and the places in teams that it gave."""
    teams = [leagues.set_team(league.id, player_id, None) for player_id in ruling.players]
    return [scorecards.withdraw_import(league.id, ruling.number), *teams, club_players.drop_unused(league.guild_id)]
