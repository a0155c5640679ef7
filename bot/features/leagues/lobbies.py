"""What a league adds to a lobby, a queue or a set time."""

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.call import ChatCall
from bot.chat.message import plain
from bot.features.leagues.games import league_terms
from bot.features.leagues.options import complete_league, league_named, require_entitled, would_not_count
from bot.features.leagues.store import leagues
from bot.features.leagues.store.leagues import League
from bot.play.league_desk import LeagueDesk
from bot.play.options import NamedRules, resolve_rules
from bot.tables.league_terms import LeagueTerms
from engine.club.league import cut_of
from engine.rules import Length, Rules
from engine.variants.mix import compose


async def rules_under(call: ChatCall, league: League | None, rules: str | None, length: str | None) -> NamedRules:
    """What is not chosen is the league's, or without one the server's."""
    if not league:
        return await resolve_rules(call, rules, length)
    if rules and (chosen := await resolve_rules(call, rules, length)).rules.name != league.rules.name:
        return chosen
    return NamedRules(compose(league.rules_name, Length(length) if length else league.length), league.saved_as)


class Desk(LeagueDesk):
    async def suggestions(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await complete_league(interaction, typed)

    async def choose(self, call: ChatCall, typed: str, rules: str | None, length: str | None) -> tuple[int, NamedRules]:
        league = await league_named(call, typed)
        return league.id, await rules_under(call, league, rules, length)

    async def terms_for_host(self, call: ChatCall, league_id: int) -> LeagueTerms | None:
        if not league_id:
            return None
        terms = await league_terms(call.services.database, call.guild_id, league_id, call.at, call.server.time_zone)
        if terms:
            await _require_admitted(call, terms)
        return terms

    async def require_admitted(self, call: ChatCall, terms: LeagueTerms) -> None:
        await _require_admitted(call, terms)


async def require_open_to(call: ChatCall, league_id: int, name: str, rules: Rules, moment: float) -> None:
    """For a game at that moment, whoever plays it. Call it under the seating lock."""
    terms = await league_terms(call.services.database, call.guild_id, league_id, moment, call.server.time_zone)
    if not terms:
        raise RefusalError("league_closed", name=plain(name))
    if terms.out_of_season or not terms.has_rules_of(rules):
        raise would_not_count(call, terms.name, terms.out_of_season or "rules")


async def require_would_count(call: ChatCall, league_id: int, name: str, rules: Rules, moment: float) -> None:
    """The same, with the caller among its players."""
    await require_open_to(call, league_id, name, rules, moment)
    await require_admitted_to(call, league_id)


async def _require_admitted(call: ChatCall, terms: LeagueTerms) -> None:
    if not terms.out_of_season:
        await require_admitted_to(call, terms.league_id)


async def require_admitted_to(call: ChatCall, league_id: int | None) -> None:
    league = await leagues.find(call.services.database, call.guild_id, league_id) if league_id else None
    if league and league.is_open:
        cut = cut_of(await leagues.log_of(call.services.database, league.id))
        await require_entitled(call, league, cut, [call.interaction.user], [])
