"""The beginner's course, and the glossary."""

from discord import app_commands

from bot.chat.routing import Routes
from bot.features.learning.buttons import OpenLesson, TurnLesson
from bot.features.learning.commands.words import Word, complete_word, look_up
from bot.features.learning.screens.lessons import lesson_screen
from bot.play.call import Call
from bot.play.pages import present_game, show, subject_of, turn, within
from render.sheets.lessons import LESSONS

routes = Routes()


@app_commands.autocomplete(word=complete_word)
@routes.command("help")
async def teach(call: Call, word: Word | None = None) -> None:
    if word:
        await show(call, look_up, await subject_of(call, present_game(call)), word)
    else:
        await open_lesson(call, OpenLesson(0))


@routes.pressed(OpenLesson)
async def open_lesson(call: Call, button: OpenLesson) -> None:
    await show(call, lesson_screen, within(button.page, len(LESSONS)))


@routes.pressed(TurnLesson)
async def turn_lesson(call: Call, button: TurnLesson) -> None:
    await turn(call, lesson_screen, within(button.page, len(LESSONS)))
