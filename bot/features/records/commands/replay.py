"""Finished games: stepping through them, and downloading their records."""

from collections.abc import Callable

from bot.base.errors import RefusalError
from bot.chat.message import Document, Picture, Screen
from bot.chat.routing import Routes
from bot.features.records.buttons import (
    ChooseHand,
    ChooseSeat,
    DownloadMjai,
    DownloadRecord,
    DownloadTenhou,
    OpenReplay,
    ReplayLatest,
    ShareHand,
    SharePosition,
    ShowFrame,
    ShowMore,
)
from bot.features.records.games import finished_game
from bot.features.records.screens.replay import ReplayPosition, replay_screen, shared_hand, shared_position
from bot.play.call import Call
from bot.play.finished import captions_after, plates_after, study_record
from bot.play.options import require_table_room
from bot.play.sharing import share
from bot.tables.store import history
from bot.tables.store.history import Finished
from engine.records.formats import FORMATS
from engine.records.mjai import fits_mjai
from engine.records.record import Record, write_record
from engine.records.replay import Replay
from render.captions import Captions

routes = Routes()


@routes.pressed(ReplayLatest)
async def replay_latest(call: Call, button: ReplayLatest) -> None:
    """The person's, or else the server's."""
    database = call.services.database
    own = await history.latest(database, call.guild_id, call.user_id, 1)
    if not (games := own or await history.latest(database, call.guild_id, None, 1)):
        raise RefusalError("no_games")
    await open_replay(call, OpenReplay(games[0].setup.id))


@routes.pressed(OpenReplay)
async def open_replay(call: Call, button: OpenReplay) -> None:
    game = await finished_game(call, button.game_id)
    seat = button.seat
    if seat is None:
        seat = game.seat_of(call.user_id) or 0
    await call.reply(await _frame(call, game, seat, lambda replay: replay.frame_at(button.number)))


@routes.pressed(ShowFrame)
async def show_frame(call: Call, button: ShowFrame) -> None:
    game = await finished_game(call, button.game_id)
    await call.update(await _frame(call, game, button.seat, lambda _: button.place, button.number))


@routes.pressed(ShowMore)
async def show_more(call: Call, button: ShowMore) -> None:
    game = await finished_game(call, button.game_id)
    await call.update(await _frame(call, game, button.seat, lambda _: button.place, button.number, more=True))


@routes.pressed(ChooseHand)
async def choose_hand(call: Call, button: ChooseHand) -> None:
    await show_frame(call, ShowFrame(button.game_id, call.chosen_number, button.seat))


@routes.pressed(ChooseSeat)
async def choose_seat(call: Call, button: ChooseSeat) -> None:
    await show_frame(call, ShowFrame(button.game_id, button.place, call.chosen_number))


async def _frame(
    call: Call, game: Finished, seat: int, place_in: Callable[[Replay], int], number: int = 0, *, more: bool = False
) -> Screen:
    def draw(record: Record) -> Screen:
        replay = Replay(record)
        text_only = call.preferences.text_only
        return replay_screen(
            game,
            replay,
            place_in(replay),
            seat,
            captions,
            text_only=text_only,
            number=number,
            more=more,
            offers=() if game.is_logged else call.app.offers.replay,  # a log lacks the walls
        )

    require_seat(game, seat)
    captions = captions_after(call, game)
    return await study_record(call, game, draw)


@routes.pressed(SharePosition)
async def share_position(call: Call, button: SharePosition) -> None:
    def draw(replay: Replay, captions: Captions) -> Picture | str:
        return shared_position(ReplayPosition(replay, button.place, 0, captions, button.number))

    await _share(call, button.game_id, draw)


@routes.pressed(ShareHand)
async def share_hand(call: Call, button: ShareHand) -> None:
    await _share(
        call,
        button.game_id,
        lambda replay, captions: shared_hand(replay, min(button.hand, len(replay.hands) - 1), captions),
    )


async def _share(call: Call, game_id: int, draw: Callable[[Replay, Captions], Picture | str]) -> None:
    game = await finished_game(call, game_id)
    require_table_room(call)
    captions = Captions(call.say_publicly, plates_after(game, call.say_publicly))
    await share(call, await study_record(call, game, lambda record: draw(Replay(record), captions)))


@routes.pressed(DownloadRecord)
async def download_record(call: Call, button: DownloadRecord) -> None:
    def write(record: Record) -> Screen:
        (text, digest) = write_record(record)
        name = f"kawa-{button.game_id}.jsonl"
        return Screen(call.say("replay.record_about", file=name, digest=digest), Document(name, text.encode()))

    game = await finished_game(call, button.game_id)
    if game.is_logged:
        raise RefusalError("unknown_button")
    await call.reply(await study_record(call, game, write))


@routes.pressed(DownloadMjai)
async def download_mjai(call: Call, button: DownloadMjai) -> None:
    await _download_log(call, button.game_id, "mjai", call.say("replay.mjai_about"))


@routes.pressed(DownloadTenhou)
async def download_tenhou(call: Call, button: DownloadTenhou) -> None:
    await _download_log(call, button.game_id, "tenhou", call.say("replay.tenhou_about"))


async def _download_log(call: Call, game_id: int, format_name: str, about: str) -> None:
    def write(record: Record) -> Screen:
        log_format = FORMATS[format_name]
        data = log_format.write(record.rules, record.events, [plate.name for plate in plates_after(game, call.say)])
        return Screen(about, Document(f"kawa-{game_id}.{format_name}{log_format.suffix}", data))

    game = await finished_game(call, game_id)
    if not fits_mjai(game.setup.rules):
        raise RefusalError("unknown_button")
    await call.reply(await study_record(call, game, write))


def require_seat(game: Finished, seat: int) -> None:
    if seat >= len(game.seats):
        raise RefusalError("unknown_button")
