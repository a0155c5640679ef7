"""`/mahjong help`: the beginner's course, a word, a rule set, or a player's cards."""

import discord
from discord import app_commands

from bot.chat.routing import Routes
from bot.features.learning.buttons import OpenLesson, TurnLesson
from bot.features.learning.commands.words import Word, complete_word, look_up
from bot.features.learning.glossary import word_index, yaku_index
from bot.features.learning.screens.lessons import lesson_screen
from bot.play import saved_rules
from bot.play.call import Call
from bot.play.commands.rulebook import show_gallery, show_rules
from bot.play.options import RulesName, complete_rules
from bot.play.pages import present_game, show, subject_of, turn, within
from render.sheets.lessons import LESSONS

routes = Routes()


@app_commands.autocomplete(word=complete_word, rules=complete_rules)
@routes.command("help")
async def teach(
    call: Call, word: Word | None = None, rules: RulesName | None = None, cards: discord.User | None = None
) -> None:
    if word and not rules and await _is_saved_rules(call, word):  # typed into the first option by mistake
        rules = word
        word = None
    if word:
        await show(call, look_up, await subject_of(call, present_game(call), rules), word, elsewhere=not rules)
    elif rules:
        await show_rules(call, await subject_of(call, present_game(call), rules))
    elif not cards:
        await open_lesson(call, OpenLesson(0))
    if cards:
        await show_gallery(call, cards)


async def _is_saved_rules(call: Call, name: str) -> bool:
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    return bool(saved_rules.named(saved, name)) and not yaku_index().exactly(name) and not word_index().exactly(name)


@routes.pressed(OpenLesson)
async def open_lesson(call: Call, button: OpenLesson) -> None:
    await show(call, lesson_screen, within(button.page, len(LESSONS)))


@routes.pressed(TurnLesson)
async def turn_lesson(call: Call, button: TurnLesson) -> None:
    await turn(call, lesson_screen, within(button.page, len(LESSONS)))
