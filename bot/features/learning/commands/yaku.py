"""The list of yaku, and one of them by name."""

import discord
from discord import app_commands

from bot.base.catalogue import words
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.learning.buttons import OpenYakuList, TurnYakuList
from bot.features.learning.commands.words import MAX_NAME, Word, as_choices, look_up, word_labels, yaku_labels
from bot.features.learning.glossary import word_index, yaku_index
from bot.features.learning.screens.yaku import pages_of, yaku_list_screen
from bot.play import saved_rules
from bot.play.call import Call
from bot.play.options import RulesName, complete_rules
from bot.play.pages import Subject, present_game, show, subject_of, turn, within
from bot.play.reader import Reader

routes = Routes()


async def complete_yaku(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Other words come after the yaku, unless one has been typed in full."""
    say = words(interaction.locale.value)
    typed = typed[:MAX_NAME]
    others = word_labels(typed, say)
    if word_index().exactly(typed):
        return as_choices([others[0], *yaku_labels(typed, say)], typed, say)
    return as_choices(yaku_labels(typed, say) or others, typed, say)


@app_commands.autocomplete(name=complete_yaku, rules=complete_rules)
@routes.command("yaku")
async def yaku(call: Call, name: Word | None = None, rules: RulesName | None = None) -> None:
    if name and not rules and await _is_saved_rules(call, name):  # typed into the first option by mistake
        rules = name
        name = None
    subject = await subject_of(call, present_game(call), rules)
    await (show(call, look_up, subject, name, elsewhere=not rules) if name else show(call, _page, subject, 0))


async def _is_saved_rules(call: Call, name: str) -> bool:
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    return bool(saved_rules.named(saved, name)) and not yaku_index().exactly(name)


def _page(reader: Reader, subject: Subject, page: int) -> Screen:
    return yaku_list_screen(reader, subject.rules, subject.game, within(page, len(pages_of(subject.rules))))


@routes.pressed(OpenYakuList)
async def open_list(call: Call, button: OpenYakuList) -> None:
    await show(call, _page, await subject_of(call, button.game_id, button.rules), 0)


@routes.pressed(TurnYakuList)
async def turn_list(call: Call, button: TurnYakuList) -> None:
    page = call.chosen_number if button.page is None else button.page
    await turn(call, _page, await subject_of(call, button.game_id, button.rules), page)
