"""What the leagues' commands share: finding the league that is meant, and who may play in it."""

import contextlib
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from datetime import date
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.call import ChatCall, host_of
from bot.chat.message import Screen, plain
from bot.chat.responder import AnswerState
from bot.chat.routing import CommandGroup
from bot.chat.trouble import FAILURES
from bot.features.leagues.games import outsiders
from bot.features.leagues.roster import Roster
from bot.features.leagues.sheets.dates import read_moment
from bot.features.leagues.store import club_players, leagues
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.watchers import LeagueWatchers
from bot.play.call import Call
from engine.club.league import Ruling
from engine.club.names import folded, tidy_name
from engine.club.scorecard import MOST_LEFTOVER

NameList = app_commands.Range[str, 1, 200]
TypedDate = app_commands.Range[str, 1, 40]
TypedScores = app_commands.Range[str, 1, 100]
Leftover = app_commands.Range[int, 0, MOST_LEFTOVER]
Account = discord.User | discord.Member
MOST_CHOICES = 25

LEAGUE = CommandGroup("mahjong-league", discord.Permissions(manage_messages=True))


def suggestions(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    fitting = [name for name in names if folded(typed) in folded(name)]
    return [app_commands.Choice(name=name, value=name) for name in fitting[:MOST_CHOICES]]


async def complete_league(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    database = host_of(interaction).services.database
    return suggestions((each.name for each in await leagues.in_server(database, interaction.guild_id or 0)), typed)


async def complete_guest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    database = host_of(interaction).services.database
    players = await club_players.in_server(database, interaction.guild_id or 0)
    return suggestions((player.name for player in players.values() if player.is_guest), typed)


def league_among(known: Sequence[League], typed: str | None) -> League:
    """With no name, the only one that is open, or when none is, the latest."""
    if not known:
        raise RefusalError("no_leagues")
    names = " · ".join(plain(league.name) for league in known[:10])
    if typed is None:
        if sum(league.is_open for league in known) > 1:
            raise RefusalError("which_league", names=names)
        return known[0]
    for league in known:
        if folded(league.name) == folded(typed):
            return league
    raise RefusalError("league_unknown", typed=plain(typed), names=names)


async def league_named(call: ChatCall, typed: str | None) -> League:
    return league_among(await leagues.in_server(call.services.database, call.guild_id), typed)


def require_moderator(call: Call) -> None:
    """A server can hand the command to anyone, whatever its default permissions say."""
    if not call.is_moderator:
        raise RefusalError("league_moderators_only")


def require_open(league: League) -> None:
    if not league.is_open:
        raise RefusalError("league_closed", name=plain(league.name))


def would_not_count(call: ChatCall, name: str, obstacle: str) -> RefusalError:
    return RefusalError("would_not_count", name=plain(name), why=call.say(f"league.obstacle.{obstacle}"))


@contextlib.asynccontextmanager
async def changing_leagues(call: Call) -> AsyncIterator[None]:
    """Nothing else changes the server's leagues or seats anyone meanwhile, and its messages then catch up."""
    async with call.tables.seating_lock(call.guild_id):
        yield
    call.app.get(LeagueWatchers).wake(call.guild_id)


@contextlib.asynccontextmanager
async def moderating(call: Call, typed: str | None, *, even_closed: bool = False) -> AsyncIterator[League]:
    require_moderator(call)
    async with changing_leagues(call):
        league = await league_named(call, typed)
        if not even_closed:
            require_open(league)
        yield league


async def reply_in_public(call: Call, screen: Screen) -> int | None:
    """The first reply to a command that was slow is private, so there it takes two."""
    if call.progress is AnswerState.THINKING:
        await call.reply(Screen(call.say("league.done")))
    return await call.reply(screen, public=True)


async def take_down_standings(call: Call, league: League) -> None:
    if league.channel_id and league.message_id:
        with contextlib.suppress(*FAILURES):  # at worst the message stays as it was
            await call.app.announcer.channel(league.channel_id).delete(league.message_id)


def typed_day(call: Call, typed: str) -> date:
    zone = ZoneInfo(call.server.time_zone)
    return read_moment(typed, zone).astimezone(zone).date()


async def roster_of(call: ChatCall) -> Roster:
    return Roster(await club_players.in_server(call.services.database, call.guild_id))


async def known_guest(call: Call, typed: str) -> ClubPlayer:
    guest = (await roster_of(call)).guest(typed)
    if not guest.id:
        raise RefusalError("guest_unknown", typed=plain(typed))
    return guest


def as_player(account: Account) -> ClubPlayer:
    if account.bot:
        raise RefusalError("bots_do_not_play")
    return ClubPlayer(account.display_name, account.id, account.name)


def guest_names(typed: str | None) -> list[str]:
    names = [tidy_name(name) for name in re.split("[,，、;；]", typed or "") if name.strip()]
    if any(re.search(r"<@!?[0-9]+>", name) for name in names):
        raise RefusalError("guest_is_mention")
    return names


async def require_entitled(
    call: ChatCall, league: League, cut: Ruling | None, accounts: Sequence[Account], guests: Sequence[ClubPlayer]
) -> None:
    """Members need the league's role, and a final is only for those who made its `cut`."""
    name = plain(league.name)
    for account in accounts:
        if league.role_id and not (isinstance(account, discord.Member) and account.get_role(league.role_id)):
            raise RefusalError("league_needs_role", who=plain(account.display_name), name=name, role=league.role_id)
    if cut:
        members = [ClubPlayer(account.display_name, account.id) for account in accounts]
        for player in await outsiders(call.services.database, call.guild_id, cut, [*members, *guests]):
            raise RefusalError("not_a_finalist", who=plain(player.name), name=name)
