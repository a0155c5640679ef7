"""The coach looks back on a finished game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.commands.call import Call
from bot.commands.replay import captions_after, chosen_number, finished_game, require_seat, study_record
from bot.commands.routing import pressed
from bot.errors import RefusalError
from bot.message import Screen
from bot.screens.review import answer_screen, review_screen, whose_review_screen
from bot.store import takeovers
from bot.store.history import Finished

_waiting: set[int] = set()  # a review takes a second of CPU, so each person gets one at a time


@pressed("review")
async def open_review(call: Call, game_id: int, named: int = -1) -> None:
    """Of the person's own seat, unless one is named."""
    game = await finished_game(call, game_id)
    if (seat := game.seat_of(call.user_id) if named < 0 else named) is None:
        await call.reply(whose_review_screen(game, captions_after(call, game)))
    else:
        await call.reply(await _review(call, game, seat))


@pressed("review-seat")
async def choose_seat(call: Call, game_id: int) -> None:
    await call.update(await _review(call, await finished_game(call, game_id), chosen_number(call)))


@pressed("review-answer")
async def answer_question(call: Call, game_id: int, seat: int, index: int, guess: int) -> None:
    """In a message of its own, so that the other questions stay."""
    game = await finished_game(call, game_id)
    require_seat(game, seat)
    answer = partial(
        answer_screen,
        seat=seat,
        index=index,
        guess=guess,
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


async def require_no_stakes(call: Call) -> None:
    """Before anything that would judge a hand of the caller's choosing, which could be the one that they hold."""
    if await call.tables.plays_for_stakes(call.user_id):
        raise RefusalError("no_help_in_play")


@contextmanager
def one_review_each(call: Call) -> Iterator[None]:
    if call.user_id in _waiting:
        raise RefusalError("review_under_way")
    _waiting.add(call.user_id)
    try:
        yield
    finally:
        _waiting.remove(call.user_id)
