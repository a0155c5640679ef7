"""`/mahjong review`: the coach on a game played elsewhere, or with no file on the person's latest."""

import discord
from discord import app_commands

from bot.chat.attachments import download
from bot.commands.call import Call
from bot.commands.options import RulesName, complete_rules, resolve_rules
from bot.commands.replay import chosen_number
from bot.commands.review import one_review_each, open_review, require_no_stakes
from bot.commands.routing import command, pressed
from bot.errors import RefusalError
from bot.screens.captions import game_title
from bot.screens.review import ReviewSource, answer_screen, choose_seat_screen, questions_screen
from bot.store import history
from engine.records.imported import ImportedGame, import_game
from engine.records.log_file import read_log
from engine.records.log_text import MAX_LOG, MOST_MEGABYTES
from engine.records.replay import Replay
from render.captions import Captions, Plate
from render.watching.wording import round_title

MOST_NAMED = 5  # of the hands that are paid differently


@app_commands.autocomplete(rules=complete_rules)
@command("review")
async def review(call: Call, file: discord.Attachment | None = None, rules: RulesName | None = None) -> None:
    if file:
        await _read(call, file, rules)
        return
    if rules:
        raise RefusalError("review_rules_alone")
    if not (games := await history.latest(call.services.database, call.guild_id, call.user_id, 1)):
        raise RefusalError("review_no_game")
    await open_review(call, games[0].setup.id)


async def _read(call: Call, file: discord.Attachment, typed_rules: str | None) -> None:
    await require_no_stakes(call)
    if file.size > MAX_LOG:
        raise RefusalError("log_too_large", limit=MOST_MEGABYTES)
    rules_name = (await resolve_rules(call, typed_rules)).rules.name if typed_rules else None
    with one_review_each(call):
        data = await download(file, MOST_MEGABYTES)
        game = await call.study(lambda: import_game(read_log(data), rules_name))
    file_id = call.interaction.id
    call.services.attached_games.hold(call.user_id, file_id, game)
    await call.reply(
        choose_seat_screen(_source(call, file_id, game), call.say("attached.choose"), _captions(call, game))
    )


@pressed("file-seat")
async def choose_seat(call: Call, file_id: int) -> None:
    seat = chosen_number(call)
    game = _held(call, file_id, seat)
    source = _source(call, file_id, game)
    text_only = call.preferences.text_only
    with one_review_each(call):
        screen = await call.study(
            questions_screen, source, game.record, seat, _captions(call, game), text_only=text_only
        )
    await call.update(screen)


@pressed("file-answer")
async def answer_question(call: Call, file_id: int, seat: int, index: int, guess: int) -> None:
    game = _held(call, file_id, seat)
    captions = _captions(call, game)
    text_only = call.preferences.text_only
    await call.reply(await call.study(answer_screen, game.record, seat, index, guess, captions, text_only=text_only))


def _held(call: Call, file_id: int, seat: int) -> ImportedGame:
    if not (game := call.services.attached_games.find(call.user_id, file_id)):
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
    return ReviewSource("\n".join(lines), f"file-seat:{file_id}", f"file-answer:{file_id}")


def _captions(call: Call, game: ImportedGame) -> Captions:
    names = (each.name.strip() or call.say("attached.player", n=n) for n, each in enumerate(game.record.entrants, 1))
    return Captions(call.say, tuple(map(Plate, names)), call.preferences.indices)
