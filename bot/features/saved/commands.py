"""A person looks through their saved games, and a moderator pauses and resumes tables."""

from bot.chat.button_id import whole
from bot.chat.routing import Routes
from bot.features.saved.buttons import GiveUp, OpenPausing, OpenSaved, PauseTables, ResumeTables
from bot.features.saved.screens import give_up_screen, list_screen, pausing_screen
from bot.play.call import Call
from bot.play.options import require_table_room
from bot.tables import saved_tables
from bot.tables.state import Stage
from bot.tables.stored_tables import StoredTable, put_off_in, saved_by

routes = Routes()


@routes.pressed(OpenSaved)
async def list_saved(call: Call, button: OpenSaved) -> None:
    screen = list_screen(await saved_by(call.services.database, call.guild_id, call.user_id), call.user_id, call.say)
    if button.in_place:
        call.private_page()
        await call.update(screen)
    else:
        await call.reply(screen)


@routes.pressed(GiveUp)
async def give_up(call: Call, button: GiveUp) -> None:
    """It asks first. To give up is to leave, so a game with stakes is played out."""
    call.private_page()
    saved = await saved_by(call.services.database, call.guild_id, call.user_id)
    chosen = next((each for each in saved if each.setup.id == button.game_id), None)
    if chosen and not button.is_sure:
        await call.update(give_up_screen(chosen, call.user_id, call.say))
        return
    if chosen:
        table = await call.tables.get_own(call.guild_id, button.game_id, call.user_id)
        await table.leave(call.user_id)
    await list_saved(call, OpenSaved(in_place=True))


# A moderator's


@routes.pressed(OpenPausing)
async def open_pausing(call: Call, button: OpenPausing) -> None:
    call.require_moderator()
    await _show_pausing(call)


@routes.pressed(PauseTables)
async def pause(call: Call, button: PauseTables) -> None:
    call.require_moderator()
    chosen = set(map(whole, call.values))
    tables = [table for table in call.tables.in_server(call.guild_id) if table.snapshot.setup.id in chosen]
    for table in tables:
        await table.save_for_moderator()
    await _show_pausing(call, call.say("keeping.paused", count=len(tables)))


@routes.pressed(ResumeTables)
async def resume(call: Call, button: ResumeTables) -> None:
    """It waits for nobody: those who are not there are pinged, and then have substitutes."""
    call.require_moderator()
    chosen = set(map(whole, call.values))
    async with call.tables.seating_lock(call.guild_id):
        saved = [each for each in await put_off_in(call.services.database, call.guild_id) if each.setup.id in chosen]
        for setup, _ in saved:
            table = await call.tables.load(call.guild_id, setup.id)
            await saved_tables.wake(call.tables, table, _place_for(call, setup.channel_id))
    await _show_pausing(call, call.say("keeping.resumed", count=len(saved)))


def _place_for(call: Call, channel_id: int) -> int:
    """The table's own channel, unless that is gone or archived."""
    if call.app.client.get_channel(channel_id):
        return channel_id
    require_table_room(call)
    return call.channel_id


async def _show_pausing(call: Call, news: str = "") -> None:
    call.private_page()
    snapshots = (table.snapshot for table in call.tables.in_server(call.guild_id))
    playing = [StoredTable(each.setup, each.state) for each in snapshots if each.state.stage is Stage.PLAYING]
    playing = [each for each in playing if each.state.people]
    playing.sort(key=lambda each: each.setup.channel_id != call.channel_id)
    saved = await put_off_in(call.services.database, call.guild_id)
    await call.update(pausing_screen(playing, saved, call.say, news))
