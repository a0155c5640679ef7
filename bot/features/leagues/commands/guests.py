"""A moderator links a guest to a member, undoes that, or erases a guest."""

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.base.store.database import run
from bot.chat.call import host_of
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.features.leagues.commands.tell_players import tell_of_link
from bot.features.leagues.commands.waiting_logs import WaitingLogs
from bot.features.leagues.erasure import erase_guest
from bot.features.leagues.options import (
    LEAGUE,
    as_player,
    changing_leagues,
    complete_guest,
    known_guest,
    require_moderator,
    roster_of,
    suggestions,
)
from bot.features.leagues.roster import Roster
from bot.features.leagues.store import club_players, guest_links, held_places, leagues, trophies
from bot.features.leagues.uploads import Uploads
from bot.features.privacy import make_lasting
from bot.play.call import Call
from bot.play.options import ShortName
from engine.club.names import folded

routes = Routes()


@app_commands.autocomplete(guest=complete_guest)
@routes.command("link-guest", LEAGUE)
async def link_guest(call: Call, guest: ShortName, player: discord.User) -> None:
    """The guest's games, in every league, become a member's."""
    require_moderator(call)
    database = call.services.database
    async with changing_leagues(call):
        found = await known_guest(call, guest)
        member = (await roster_of(call)).member(player.id, player.display_name)
        held = await held_places.held_for(database, held_places.identity(call.guild_id, player.id, ""))
        for own_id in filter(None, (member.id, *held)):
            if await club_players.have_met(database, found.id, own_id):
                raise RefusalError("guest_met_member", guest=plain(found.name), who=plain(player.display_name))
        notice = await tell_of_link(call, found.id, player.id)
        async with database.transaction() as transaction:
            member_id = await club_players.enrol(transaction, call.guild_id, as_player(player))
            await guest_links.link(transaction, call.guild_id, found.id, member_id)
            await trophies.award(transaction, call.guild_id, call.server.time_zone)
            await run(transaction, [leagues.revise_all(call.guild_id), *notice])
    await call.reply(Screen(call.say("league.linked", guest=plain(found.name), who=plain(player.display_name))))


async def _complete_linked(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    database = host_of(interaction).services.database
    players = await club_players.in_server(database, interaction.guild_id or 0)
    return suggestions(dict.fromkeys(each.name for each in players.values() if each.linked_to), typed)


@app_commands.autocomplete(guest=_complete_linked)
@routes.command("unlink-guest", LEAGUE)
async def unlink_guest(call: Call, guest: ShortName) -> None:
    """Undoes the latest link of that name."""
    require_moderator(call)
    database = call.services.database
    async with changing_leagues(call):
        players = await club_players.in_server(database, call.guild_id)
        links = {each.id: each.linked_to for each in players.values() if each.linked_to}
        named = [player_id for player_id in links if folded(players[player_id].name) == folded(guest)]
        if not named:
            raise RefusalError("guest_not_linked", typed=plain(guest))
        linked = players[max(named)]
        async with database.transaction() as transaction:
            guest_id = await club_players.enrol(transaction, call.guild_id, Roster(players).guest(linked.name))
            await guest_links.unlink(transaction, linked.id, guest_id)
            await trophies.award(transaction, call.guild_id, call.server.time_zone)
            await run(transaction, [leagues.revise_all(call.guild_id)])
    member = players[links[linked.id]]
    await call.reply(Screen(call.say("league.unlinked", guest=plain(linked.name), who=plain(member.name))))


@app_commands.autocomplete(guest=complete_guest)
@routes.command("forget-guest", LEAGUE)
async def forget_guest(call: Call, guest: ShortName) -> None:
    """A guest has no account from which to ask."""
    require_moderator(call)
    async with changing_leagues(call):
        await erase_guest(call.services, call.guild_id, await known_guest(call, guest))
        call.app.get(Uploads).drop(call.guild_id)  # a file that awaits its answer may name them
        call.app.get(WaitingLogs).drop_server(call.guild_id)
    await make_lasting(call.services)
    await call.reply(Screen(call.say("league.guest_forgotten")))
