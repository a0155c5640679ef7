"""Turning the menu's pages, and starting games from it."""

from dataclasses import replace

from discord import ButtonStyle

from bot.base.errors import RefusalError
from bot.chat.message import Button, Screen
from bot.chat.routing import Routes
from bot.features.menu import store
from bot.features.menu.buttons import ExplainMode, HostMode, PlayMode, PlayNow, TurnMenu
from bot.features.menu.screens import home_screen, menu_rows, modes_screen, play_button, section_screen
from bot.features.menu.store import LastGame
from bot.play.buttons import MyHand
from bot.play.call import Call
from bot.play.captions import terms_title
from bot.play.commands.lobby import deal_at_once, open_table, usual_setup
from bot.play.commands.panel import my_hand
from bot.play.commands.rulebook import show_rules
from bot.play.pages import subject_of
from bot.play.reader import Reader
from bot.tables.state import DEFAULT_LEVEL, TableState
from bot.tables.store.games import Setup
from render.menu.modes import EVENT_MODES

routes = Routes()


@routes.command("menu")
async def menu(call: Call) -> None:
    await turn_menu(call, TurnMenu("home"))


@routes.pressed(TurnMenu)
async def turn_menu(call: Call, button: TurnMenu) -> None:
    """A menu in a channel is everyone's, so it stays as it is."""
    if button.page == "home":
        screen = await _home(call)
    elif button.page == "modes":
        screen = await call.study(modes_screen, Reader(call.say, call.preferences))
    else:
        entries = [offer(call.say) for offer in getattr(call.app.offers, button.page)]
        linked = [entry._replace(line=call.app.with_links(entry.line)) for entry in entries]
        screen = section_screen(button.page, linked, call.say)
    await (call.update(screen) if call.is_on_private_page else call.reply(screen))


async def _home(call: Call) -> Screen:
    say = call.say
    if table := call.tables.seating(call.guild_id, call.user_id):
        first = Button(PlayNow(), say("table.my_hand"), ButtonStyle.success)
        line = say("menu.seated", channel=table.snapshot.setup.channel_id)
    else:
        first = play_button(say)
        line = say("menu.next", title=terms_title(await _like(call, await _last_game(call)), say))
    return await call.study(home_screen, Reader(say, call.preferences), line, menu_rows(call.app.offers, first, say))


async def _last_game(call: Call) -> LastGame | None:
    return await store.last_game(call.services.database, call.guild_id, call.user_id)


async def _like(call: Call, last: LastGame | None) -> Setup:
    """With no last game, the server's terms."""
    if not last:
        return await usual_setup(call)
    setup = await usual_setup(call, last.setup.rules.name, last.setup.rules.length)
    return replace(setup, clock=last.setup.clock, hints=last.setup.hints)


async def _deal(call: Call, setup: Setup, last: LastGame | None) -> None:
    """A newcomer deals first, so that the first thing asked of them is a discard."""
    level = last.level if last else None
    state = TableState(level=level or DEFAULT_LEVEL, pauses=call.server.pauses)
    await deal_at_once(call, setup, state, deals_first=not last)


@routes.pressed(PlayNow)
async def play_now(call: Call, button: PlayNow) -> None:
    """Someone who has a seat gets their hand."""
    call.defer_late()
    if table := call.tables.seating(call.guild_id, call.user_id):
        await my_hand(call, MyHand(table.snapshot.setup.id))
        return
    last = await _last_game(call)
    await _deal(call, await _like(call, last), last)


def _known(mode: str) -> str:
    if mode not in EVENT_MODES:
        raise RefusalError("unknown_button")
    return mode


@routes.pressed(PlayMode)
async def play_mode(call: Call, button: PlayMode) -> None:
    call.defer_late()
    await _deal(call, await usual_setup(call, _known(button.name)), await _last_game(call))


@routes.pressed(HostMode)
async def host_mode(call: Call, button: HostMode) -> None:
    call.defer_late()
    await open_table(call, await usual_setup(call, _known(call.choice)), TableState(pauses=call.server.pauses))


@routes.pressed(ExplainMode)
async def explain_mode(call: Call, button: ExplainMode) -> None:
    await show_rules(call, await subject_of(call, 0, _known(call.choice)))
