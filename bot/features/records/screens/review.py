"""The decisions that cost one seat most."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.base.errors import RefusalError
from bot.chat.button_id import ButtonId
from bot.chat.message import Button, Menu, Part, Screen, plain
from bot.features.records.buttons import AnswerReview, OpenReplay, ReviewSeat
from bot.features.records.screens.history import heading
from bot.features.records.screens.replay import seat_options
from bot.play import describe
from bot.play.captions import picture
from bot.play.describe.advice import advice_text, edge_text
from bot.play.describe.moves import move_text
from bot.play.describe.voice import LIMIT, plain_name
from bot.tables.store.history import Finished
from engine.coach import Advice, Mistake, review
from engine.coach.comparison import certainty
from engine.coach.mistakes import LEAST_COST, mistake_at
from engine.play.game import Game
from engine.play.moves import Move
from engine.records.record import Record
from render.captions import Captions, Say
from render.table.hand import hand_picture
from render.table.review import ReviewedMove, review_picture
from render.watching.wording import round_title

CHOICES = 4  # in a question; with the button that gives the answer away, they fill a row
QUESTION_TEXT = 900  # characters for a table in words, so that three fit one message with their escapes


class ReviewSource(NamedTuple):
    """Which game is reviewed: the words that name it, and the ids of its controls."""

    heading: str
    seat_id: ButtonId
    answer_id: Callable[[int, int, int], ButtonId]  # from the seat, the decision and the guess


def review_screen(
    game: Finished, record: Record, seat: int, captions: Captions, *, text_only: bool, first_hand: int
) -> Screen:
    return questions_screen(
        _played_here(game, captions.say), record, seat, captions, text_only=text_only, first_hand=first_hand
    )


def questions_screen(
    source: ReviewSource, record: Record, seat: int, captions: Captions, *, text_only: bool, first_hand: int = 0
) -> Screen:
    """Each mistake as a question. It gives away neither the move that was played nor the better one."""
    say = captions.say
    mistakes = review(record.rules, record.events, seat, first_hand=first_hand)
    title = say("review.title", name=plain(plain_name(captions.plates[seat], 32)))
    parts: list[Part] = [f"{title}\n{source.heading}\n{say('review.about' if mistakes else 'review.flawless')}"]
    for place, mistake in enumerate(mistakes, 1):
        parts += _question(source, record, seat, place, mistake, captions, text_only=text_only)
    return Screen(*parts, _seats(source, captions, seat))


def answer_screen(record: Record, seat: int, index: int, guess: int, captions: Captions, *, text_only: bool) -> Screen:
    """`guess` is a place among the question's choices, from 1; 0 is no guess."""
    say = captions.say
    mistake = mistake_at(record.rules, record.events, seat, index)
    if not mistake or guess > len(_choices(mistake)):
        raise RefusalError("unknown_button")
    view = Game(record.rules, record.events[:index]).view(seat)
    played = _pictured(mistake.played.move, say)
    better = _pictured(mistake.better.move, say)
    alt = describe.hand_text(view, captions)

    lines = [say("review.mistake", round=round_title(view.round, say), cost=round(mistake.cost, -1))]
    compared = {"review.better": mistake.better, "review.played": mistake.played}
    if guess:
        guessed = _choices(mistake)[guess - 1]
        lines.append(_mark(guessed, mistake, say))
        if guessed not in compared.values():
            compared["review.guessed"] = guessed
    move = plain(move_text(mistake.better.move, say))
    lines.append(say("review.reason", move=move, why=edge_text(mistake.better, mistake.played, say)))
    lines.append(say(f"review.certainty.{certainty(mistake.better, mistake.played)}"))
    figures = (
        "-# " + say("review.line", label=say(label), advice=advice_text(advice, view.phase, say))
        for label, advice in compared.items()
    )
    to_replay = Button(OpenReplay(record.game, index, seat), say("review.open"), ButtonStyle.primary)
    return Screen(
        "\n".join(lines),
        plain(alt) if text_only else picture("review", lambda: review_picture(view, captions, played, better), alt),
        "\n".join(figures),
        [to_replay] if record.game else None,  # a game from a file has no number, and no replay
    )


def whose_review_screen(game: Finished, captions: Captions) -> Screen:
    return choose_seat_screen(_played_here(game, captions.say), captions.say("review.choose"), captions)


def choose_seat_screen(source: ReviewSource, question: str, captions: Captions) -> Screen:
    return Screen(f"{source.heading}\n{question}", _seats(source, captions, None))


def _played_here(game: Finished, say: Say) -> ReviewSource:
    return ReviewSource(heading(game, say), ReviewSeat(game.setup.id), partial(AnswerReview, game.setup.id))


def _seats(source: ReviewSource, captions: Captions, chosen: int | None) -> Menu:
    options = seat_options(captions, "review.of_seat", chosen)
    return Menu(source.seat_id, options, captions.say("table.review"))


def _question(
    source: ReviewSource,
    record: Record,
    seat: int,
    place: int,
    mistake: Mistake,
    captions: Captions,
    *,
    text_only: bool,
) -> list[Part]:
    say = captions.say
    view = Game(record.rules, record.events[: mistake.index]).view(seat)
    alt = describe.hand_text(view, captions, limit=QUESTION_TEXT if text_only else LIMIT)
    answer = partial(source.answer_id, seat, mistake.index)
    choices = [Button(answer(guess), move_text(each.move, say)) for guess, each in enumerate(_choices(mistake), 1)]
    return [
        say("review.question", place=place, round=round_title(view.round, say)),
        plain(alt) if text_only else picture(f"review-{place}", lambda: hand_picture(view, captions), alt),
        [*choices, Button(answer(0), say("review.show_answer", place=place), ButtonStyle.primary)],
    ]


def _choices(mistake: Mistake) -> list[Advice]:
    """The move that was played and the best few, in an order that tells nothing."""
    others = [each for each in mistake.ranked if each.move != mistake.played.move]
    return sorted([mistake.played, *others[: CHOICES - 1]], key=lambda each: (each.move.tiles, str(each.move)))


def _mark(guessed: Advice, mistake: Mistake, say: Say) -> str:
    if guessed == mistake.better:
        return say("review.right")
    if mistake.better.points - guessed.points < LEAST_COST:
        return say("review.as_good")
    return say("review.same_again" if guessed == mistake.played else "review.not_best")


def _pictured(move: Move, say: Say) -> ReviewedMove:
    """The picture shows the tiles, so the words need only the verb."""
    return ReviewedMove(say(f"review.verb.{move.verb}") if move.tiles else move_text(move, say), move.tiles)
