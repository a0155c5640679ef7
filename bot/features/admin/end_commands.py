"""A moderator ends a table."""

from discord import ButtonStyle

from bot.chat.message import Button, Screen, plain
from bot.chat.routing import MODERATORS, Routes
from bot.features.admin.buttons import EndTable, ListTables
from bot.play.call import Call
from bot.play.captions import game_title
from bot.tables.state import Closing

MOST_LISTED = 10

routes = Routes()


@routes.command("end", MODERATORS)
async def end(call: Call) -> None:
    await list_tables(call, ListTables())


@routes.pressed(ListTables)
async def list_tables(call: Call, button: ListTables) -> None:
    """Lists the channel's tables, or else the server's, each with a button: ending one cannot be undone."""
    call.require_moderator()
    everywhere = [table.snapshot for table in call.tables.in_server(call.guild_id)]
    here = [each for each in everywhere if each.setup.channel_id == call.channel_id]
    parts: list[str | list[Button]] = [call.say("end.ask") if everywhere else call.say("refused.no_tables")]
    for snapshot in (here or everywhere)[:MOST_LISTED]:
        setup = snapshot.setup
        names = ", ".join(plain(person.name) for person in snapshot.state.people.values())
        parts.append(f"<#{setup.channel_id}> {game_title(setup.rules, call.say)}\n-# {names}")
        parts.append([Button(EndTable(setup.id), call.say("end.button", game=setup.id), ButtonStyle.danger)])
    await call.reply(Screen(*parts, [offer(call.say) for offer in call.app.offers.moderation]))


@routes.pressed(EndTable)
async def end_table(call: Call, button: EndTable) -> None:
    call.require_moderator()
    await call.tables.get(call.guild_id, button.game_id).close(Closing.MODERATOR)
    await call.update(Screen(call.say("end.done", game=button.game_id)))
