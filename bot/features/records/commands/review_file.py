"""The coach on a game played elsewhere, or on the person's latest."""

from functools import partial

import discord

from bot.base.errors import RefusalError
from bot.chat.attachments import download
from bot.chat.routing import Routes
from bot.features.records.attached_games import AttachedGames
from bot.features.records.buttons import AnswerFileReview, OpenReview, ReviewFileSeat, ReviewLatest
from bot.features.records.commands.review import one_review_each, open_review
from bot.features.records.screens.review import ReviewSource, answer_screen, choose_seat_screen, questions_screen
from bot.play.call import Call
from bot.play.captions import game_title, own_captions
from bot.play.options import resolve_rules
from bot.play.pages import require_no_stakes
from bot.tables.store import history
from engine.records.imported import ImportedGame, import_game
from engine.records.log_file import read_log
from engine.records.log_text import MAX_LOG, MOST_MEGABYTES
from engine.records.replay import Replay
from render.captions import Captions, Plate
from render.watching.wording import round_title

MOST_NAMED = 5  # of the hands that are paid differently

routes = Routes()


@routes.pressed(ReviewLatest)
async def review_latest(call: Call, button: ReviewLatest) -> None:
    if not (games := await history.latest(call.services.database, call.guild_id, call.user_id, 1)):
        raise RefusalError("review_no_game")
    await open_review(call, OpenReview(games[0].setup.id))


async def review_file(call: Call, file: discord.Attachment, typed_rules: str | None) -> None:
    await require_no_stakes(call)
    if file.size > MAX_LOG:
        raise RefusalError("log_too_large", limit=MOST_MEGABYTES)
    rules_name = (await resolve_rules(call, typed_rules)).rules.name if typed_rules else None
    with one_review_each(call):
        data = await download(file, MOST_MEGABYTES)
        game = await call.study(_imported, data, rules_name)
    file_id = call.interaction.id
    call.app.get(AttachedGames).hold(call.user_id, file_id, game)
    await call.reply(
        choose_seat_screen(_source(call, file_id, game), call.say("attached.choose"), _captions(call, game))
    )


def _imported(data: bytes, rules_name: str | None) -> ImportedGame:
    return import_game(read_log(data), rules_name)


@routes.pressed(ReviewFileSeat)
async def choose_seat(call: Call, button: ReviewFileSeat) -> None:
    seat = call.chosen_number
    game = _held(call, button.file_id, seat)
    source = _source(call, button.file_id, game)
    text_only = call.preferences.text_only
    with one_review_each(call):
        screen = await call.study(
            questions_screen, source, game.record, seat, _captions(call, game), text_only=text_only
        )
    await call.update(screen)


@routes.pressed(AnswerFileReview)
async def answer_question(call: Call, button: AnswerFileReview) -> None:
    game = _held(call, button.file_id, button.seat)
    captions = _captions(call, game)
    text_only = call.preferences.text_only
    await call.reply(
        await call.study(
            answer_screen, game.record, button.seat, button.index, button.guess, captions, text_only=text_only
        )
    )


def _held(call: Call, file_id: int, seat: int) -> ImportedGame:
    if not (game := call.app.get(AttachedGames).find(call.user_id, file_id)):
        raise RefusalError("review_file_gone")
    if seat >= game.record.rules.seats:
        raise RefusalError("unknown_button")
    return game


def _source(call: Call, file_id: int, game: ImportedGame) -> ReviewSource:
    say = call.say
    lines = [say("attached.heading", title=game_title(game.record.rules, say), hands=len(Replay(game.record).hands))]
    if game.rescored:
        rounds = say("describe.comma").join(round_title(each, say) for each in game.rescored[:MOST_NAMED])
        lines.append(say("attached.rescored", rounds=rounds))
    return ReviewSource("\n".join(lines), ReviewFileSeat(file_id), partial(AnswerFileReview, file_id))


def _captions(call: Call, game: ImportedGame) -> Captions:
    names = (each.name.strip() or call.say("attached.player", n=n) for n, each in enumerate(game.record.entrants, 1))
    return own_captions(tuple(map(Plate, names)), call.say, call.preferences)
