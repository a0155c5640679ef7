"""Watching a game: finding a table, stepping through its broadcast, and picking its winner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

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
from engine.records.record import Record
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
        wanted = _Wanted(game.setup, hand, moment, captions_after(call, game), call.preferences.text_only)
        return await study_record(call, game, wanted.of_record)
    snapshot = table.snapshot
    setup = snapshot.setup
    if not setup.broadcast:
        raise RefusalError("no_broadcast")
    place_id = (await store.load_airing(call.services.database, game_id)).place_id
    plates = seat_plates(snapshot.state, call.say, seated_avatars(call.services, snapshot))
    captions = own_captions(plates, call.say, call.preferences)
    thread_id = None if place_id == setup.channel_id else place_id
    wanted = _Wanted(setup, hand, moment, captions, call.preferences.text_only, thread_id)
    return await call.study(wanted.of_hands, ended_hands(snapshot.events))


class _Wanted(NamedTuple):
    """A moment, which a worker draws. Whatever is asked for, it is of a hand that has ended."""

    setup: Setup
    hand: int | None
    moment: int
    captions: Captions
    text_only: bool
    thread_id: int | None = None

    def of_record(self, record: Record) -> Screen:
        return self.of_hands(ended_hands(record.events))

    def of_hands(self, hands: Sequence[Sequence[Event]]) -> Screen:
        if not hands:
            return Screen(self.captions.say("broadcast.not_yet"))
        number = self.hand if self.hand is not None and self.hand < len(hands) else len(hands) - 1
        shown = edited(self.setup.rules, hands[number])
        return stepping_screen(
            self.setup.id,
            shown,
            number,
            min(self.moment, len(shown.moments) - 1),
            self.captions,
            hands_ended=len(hands),
            thread_id=self.thread_id,
            text_only=self.text_only,
        )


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
