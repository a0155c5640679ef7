"""What a lobby asks about the league that its game is to count for."""

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.call import ChatCall
from bot.play.options import NamedRules
from bot.tables.league_terms import LeagueTerms


class LeagueDesk:
    """The answers of a bot that has no leagues. A league is named by its id, and 0 is none."""

    async def suggestions(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return []

    async def choose(self, call: ChatCall, typed: str, rules: str | None, length: str | None) -> tuple[int, NamedRules]:
        """The league of that name, and the rules: what is not chosen is the league's."""
        raise RefusalError("no_leagues")

    async def terms_for_host(self, call: ChatCall, league_id: int) -> LeagueTerms | None:
        """Call it under the seating lock, which a league also takes to close or to cut."""
        return None

    async def require_admitted(self, call: ChatCall, terms: LeagueTerms) -> None:
        """One outsider would spoil the game for the others, so they get no seat."""
