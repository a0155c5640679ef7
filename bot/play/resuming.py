"""Coming back to a saved game."""

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.base.errors import People, RefusalError
from bot.chat.message import Button, Screen, mentions
from bot.play.buttons import MyHand
from bot.play.call import Call
from bot.play.captions import game_title
from bot.play.options import require_patience, require_table_room, wanting_pings
from bot.tables import saved_tables
from bot.tables.saving import yet_to_return
from bot.tables.table import Table


async def resume(call: Call, table: Table) -> None:
    """The caller takes their seat back.

    A saved game goes on, in this channel, once all its people are back. Until then this refuses, and names those who
    are not. Whoever is back first calls them.
    """
    setup = table.snapshot.setup
    if not table.snapshot.state.is_saved:
        await table.take_seat(call.user_id)
        return
    async with call.tables.seating_lock(call.guild_id):
        state = table.snapshot.state
        is_first = len(yet_to_return(state, call.at)) == len(state.people)
        if not setup.is_private:
            require_table_room(call)
            call.tables.require_free(call.guild_id, call.user_id, apart_from=table)
            if is_first and len(state.people) > 1:
                require_patience(call)
        await table.report_back(call.user_id)
        absent = [person.user_id for person in yet_to_return(table.snapshot.state, call.at)]
        if not absent or not table.snapshot.state.is_saved:
            await saved_tables.wake(call.tables, table, call.channel_id)
            return
    if is_first:
        call.services.spawn(_call_back(call, table, absent))
    raise RefusalError("awaiting_others", who=People(absent))


async def _call_back(call: Call, table: Table, absent: list[int]) -> None:
    setup = table.snapshot.setup
    say = words(setup.language)
    title = game_title(setup.rules, say)
    text = say("keeping.call", who=mentions(absent), user=call.user_id, title=title, game=setup.id)
    go_on = Button(MyHand(setup.id), say("panel.resume"), ButtonStyle.success)
    screen = Screen(text, [go_on], pings=tuple(await wanting_pings(call, absent)))
    await call.app.announcer.ping(call.channel_id, screen, f"resume/{call.interaction.id}")
