"""Looking up a yaku or any other word."""

import discord
from discord import app_commands

from bot.base.catalogue import Words, words
from bot.base.errors import RefusalError
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.features.learning.buttons import OpenGlossary, TurnToWord
from bot.features.learning.glossary import Index, definitions, word_index, yaku_index, yaku_label
from bot.features.learning.screens.glossary import definition_text, tiles_screen, word_screen
from bot.features.learning.screens.yaku import one_yaku_screen
from bot.play.call import Call
from bot.play.captions import rules_title
from bot.play.pages import Subject, show, turn
from bot.play.reader import Reader
from bot.play.typed_words import tile_notation
from engine.calculator.examples import rules_with_every_yaku, yaku_of
from engine.calculator.notation import read
from engine.errors import InputError
from engine.tiles import Tile

MAX_NAME = 100
MOST_MEANINGS = 3
MOST_TILES = 14

Word = app_commands.Range[str, 1, MAX_NAME]

routes = Routes()


async def complete_word(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Whole names come first, and with nothing else the nearest."""
    say = words(interaction.locale.value)
    typed = typed[:MAX_NAME]
    labels: list[str] = []
    for search in Index.exactly, Index.holding:
        labels += (definitions(say)[key].names[0] for key in search(word_index(), typed))
        labels += (yaku_label(name, say) for name in search(yaku_index(), typed))
    offered = dict.fromkeys(labels or filter(None, [_nearest(typed, say)]))  # rule sets share some names
    return [app_commands.Choice(name=label, value=label) for label in offered][:25]


def look_up(reader: Reader, subject: Subject, typed: str, *, elsewhere: bool = True) -> Screen:
    """With `elsewhere`, a yaku that these rules lack is shown under the first rule set that has it."""
    say = reader.say
    yaku = yaku_index().exactly(typed)
    meanings = word_index().exactly(typed)[:MOST_MEANINGS]
    notice = ""
    if not yaku and not meanings:
        if tiles := _tiles_in(typed):
            return tiles_screen(reader, tiles)
        notice = say("glossary.near", text=plain(typed))
        yaku = yaku_index().partly(typed)
        meanings = [] if yaku else word_index().partly(typed)[:MOST_MEANINGS]
    if yaku:
        screen = _yaku_screen(reader, subject, yaku_index().with_namesakes(yaku), elsewhere=elsewhere)
        return Screen(notice, *(definition_text(key, say) for key in meanings), *screen.parts)
    if meanings:
        return Screen(notice, *word_screen(reader, meanings).parts)
    if nearest := _nearest(typed, say):
        raise RefusalError("yaku_unknown", text=plain(typed), nearest=nearest)
    raise RefusalError("word_unknown", text=plain(typed))


def _tiles_in(typed: str) -> list[Tile]:
    """Without a digit, a word such as "news" would be read as winds."""
    try:
        tiles = read(tile_notation(typed)).tiles if any(map(str.isdigit, typed)) else []
    except InputError:
        return []
    return tiles[:MOST_TILES]


def _yaku_screen(reader: Reader, subject: Subject, names: list[str], *, elsewhere: bool) -> Screen:
    say = reader.say
    everywhere = (subject.rules, *rules_with_every_yaku())
    rules, entry = next((r, each) for r in everywhere for name in names for each in yaku_of(r) if each.name == name)
    if rules is not subject.rules and not elsewhere:
        titles = {"rules": rules_title(subject.rules.name, say), "other": rules_title(rules.name, say)}
        raise RefusalError("yaku_elsewhere", yaku=say(f"yaku.{entry.name}"), **titles)
    return one_yaku_screen(reader, rules, subject.game, entry)


def _nearest(typed: str, say: Words) -> str:
    """Empty if nothing is like it."""
    yaku_likeness, yaku = yaku_index().nearest(typed)
    word_likeness, word = word_index().nearest(typed)
    if word_likeness > yaku_likeness:
        return definitions(say)[word].names[0]
    return say(f"yaku.{yaku}") if yaku else ""


@routes.pressed(OpenGlossary)
async def open_glossary(call: Call, button: OpenGlossary) -> None:
    await show(call, word_screen, ["suit"])


@routes.pressed(TurnToWord)
async def turn_to_word(call: Call, button: TurnToWord) -> None:
    key = call.choice if call.values else button.source
    if key not in definitions(call.say):
        raise RefusalError("unknown_button")
    await turn(call, word_screen, [key])
