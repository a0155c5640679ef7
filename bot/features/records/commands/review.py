"""The coach looks back on a finished game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.base.errors import RefusalError
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.records.buttons import AnswerReview, OpenReview, ReviewSeat
from bot.features.records.commands.replay import require_seat
from bot.features.records.games import finished_game
from bot.features.records.screens.review import answer_screen, review_screen, whose_review_screen
from bot.play.call import Call
from bot.play.finished import captions_after, study_record
from bot.tables.store import takeovers
from bot.tables.store.history import Finished

_waiting: set[int] = set()  # a review takes a second of CPU, so each person gets one at a time

routes = Routes()


@routes.pressed(OpenReview)
async def open_review(call: Call, button: OpenReview) -> None:
    game = await finished_game(call, button.game_id)
    seat = game.seat_of(call.user_id) if button.seat is None else button.seat
    if seat is None:
        await call.reply(whose_review_screen(game, captions_after(call, game)))
    else:
        await call.reply(await _review(call, game, seat))


@routes.pressed(ReviewSeat)
async def choose_seat(call: Call, button: ReviewSeat) -> None:
    await call.update(await _review(call, await finished_game(call, button.game_id), call.chosen_number))


@routes.pressed(AnswerReview)
async def answer_question(call: Call, button: AnswerReview) -> None:
    """In a message of its own, so that the other questions stay."""
    game = await finished_game(call, button.game_id)
    require_seat(game, button.seat)
    answer = partial(
        answer_screen,
        seat=button.seat,
        index=button.index,
        guess=button.guess,
        captions=captions_after(call, game),
        text_only=call.preferences.text_only,
    )
    await call.reply(await study_record(call, game, answer))


async def _review(call: Call, game: Finished, seat: int) -> Screen:
    require_seat(game, seat)
    captions = captions_after(call, game)
    text_only = call.preferences.text_only
    first_hand = (await takeovers.of_game(call.services.database, game.setup.id)).get(seat, 0)
    with one_review_each(call):
        return await study_record(
            call,
            game,
            lambda record: review_screen(game, record, seat, captions, text_only=text_only, first_hand=first_hand),
        )


@contextmanager
def one_review_each(call: Call) -> Iterator[None]:
    if call.user_id in _waiting:
        raise RefusalError("review_under_way")
    _waiting.add(call.user_id)
    try:
        yield
    finally:
        _waiting.remove(call.user_id)
