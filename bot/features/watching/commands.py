"""Watching a game: finding a table, stepping through its broadcast, and picking its winner."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.chat.channels import can_read
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.watching import store
from bot.features.watching.buttons import (
    ListGames,
    OfferPicks,
    OpenBroadcast,
    PickWinner,
    StepBroadcast,
    SwitchBroadcast,
)
from bot.features.watching.screens.broadcast import stepping_screen
from bot.features.watching.screens.spectating import pick_screen, tables_screen, takes_picks
from bot.play.call import Call
from bot.play.captions import own_captions, seat_plates, seated_avatars
from bot.play.commands.rules_editor import ask_to_accept, editable_lobby
from bot.play.finished import captions_after, finished_game, study_record
from bot.tables.snapshot import Snapshot
from bot.tables.state import Stage
from bot.tables.store.games import Setup
from engine.play.events import Event
from engine.watching.moments import edited, ended_hands
from render.captions import Captions

routes = Routes()


@routes.pressed(ListGames)
async def list_tables(call: Call, button: ListGames) -> None:
    playing = [each for each in call.tables.in_server(call.guild_id) if each.snapshot.state.stage is Stage.PLAYING]
    playing = [each for each in playing if can_read(call.interaction, each.snapshot.setup.channel_id)]
    playing.sort(key=lambda table: table.snapshot.setup.channel_id != call.channel_id)
    listed = [(table.snapshot, call.app.presenters.of(table).board.postings.message_id) for table in playing]
    await call.reply(tables_screen(listed, call.say))


@routes.pressed(SwitchBroadcast)
async def switch_broadcast(call: Call, button: SwitchBroadcast) -> None:
    table = editable_lobby(call, button.game_id)
    terms = await table.amend(call.user_id, edit=lambda setup: replace(setup, broadcast=button.on))
    ask_to_accept(call, table, terms)


# The broadcast, at one's own pace


@routes.pressed(OpenBroadcast)
async def open_broadcast(call: Call, button: OpenBroadcast) -> None:
    await call.reply(await _moment(call, button.game_id, button.hand, button.moment))


@routes.pressed(StepBroadcast)
async def step_broadcast(call: Call, button: StepBroadcast) -> None:
    await call.update(await _moment(call, button.game_id, button.hand, button.moment))


async def _moment(call: Call, game_id: int, hand: int | None, moment: int) -> Screen:
    table = call.tables.by_game.get(game_id)
    if not table or table.snapshot.setup.guild_id != call.guild_id:
        game = await finished_game(call, game_id)
        draw = _plan(call, game.setup, captions_after(call, game), hand, moment, thread_id=None)
        return await study_record(call, game, lambda record: draw(record.events))
    snapshot = table.snapshot
    setup = snapshot.setup
    if not setup.broadcast:
        raise RefusalError("no_broadcast")
    place_id = (await store.load_airing(call.services.database, game_id)).place_id
    plates = seat_plates(snapshot.state, call.say, seated_avatars(call.services, snapshot))
    captions = own_captions(plates, call.say, call.preferences)
    draw = _plan(call, setup, captions, hand, moment, thread_id=None if place_id == setup.channel_id else place_id)
    return await call.study(draw, snapshot.events)


def _plan(
    call: Call, setup: Setup, captions: Captions, hand: int | None, moment: int, *, thread_id: int | None
) -> Callable[[Sequence[Event]], Screen]:
    """What it returns is run off the loop. Whatever is asked for, it shows a hand that has ended."""

    def draw(events: Sequence[Event]) -> Screen:
        if not (hands := ended_hands(events)):
            return Screen(captions.say("broadcast.not_yet"))
        number = hand if hand is not None and hand < len(hands) else len(hands) - 1
        shown = edited(setup.rules, hands[number])
        return stepping_screen(
            setup.id,
            shown,
            number,
            min(moment, len(shown.moments) - 1),
            captions,
            hands_ended=len(hands),
            thread_id=thread_id,
            text_only=call.preferences.text_only,
        )

    return draw


# Picks


@routes.pressed(OfferPicks)
async def offer_picks(call: Call, button: OfferPicks) -> None:
    snapshot = _open_to_picks(call, button.game_id)
    picked = await store.pick_of(call.services.database, button.game_id, call.user_id)
    await call.reply(pick_screen(snapshot, picked, call.say))


@routes.pressed(PickWinner)
async def pick(call: Call, button: PickWinner) -> None:
    snapshot = _open_to_picks(call, button.game_id)
    if button.seat >= snapshot.setup.rules.seats:
        raise RefusalError("unknown_button")
    await store.save_pick(call.services.database, button.game_id, call.user_id, button.seat)
    await call.update(pick_screen(snapshot, button.seat, call.say))


def _open_to_picks(call: Call, game_id: int) -> Snapshot:
    snapshot = call.tables.get(call.guild_id, game_id).snapshot
    if snapshot.state.stage is not Stage.PLAYING:
        raise RefusalError("unknown_button")
    if any(person and person.user_id == call.user_id for person in snapshot.state.seats):
        raise RefusalError("players_cannot_pick")
    if not takes_picks(snapshot.view(None)):
        raise RefusalError("picks_closed")
    return snapshot
