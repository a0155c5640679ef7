"""A word explained, with menus that lead to the others."""

from collections.abc import Sequence

from bot.base.catalogue import Words
from bot.chat.message import Button, Menu, Option, Picture, Screen, plain
from bot.features.learning.buttons import TurnToWord, TurnYakuList
from bot.features.learning.glossary import definitions
from bot.features.learning.screens.yaku import pages_of
from bot.features.learning.terms import EXAMPLES, TOPICS
from bot.play.describe import tile_label, tile_name
from bot.play.reader import Reader
from engine.tiles import Tile, parse
from engine.variants.mix import compose
from render.sheets.blocks import Cluster, Section, Sheet, Tiles

_SIGNS = ("+", "→")


def word_screen(reader: Reader, keys: Sequence[str]) -> Screen:
    """A word can have several meanings, as "red" has."""
    say = reader.say
    first = keys[0]
    topic = next((topic for topic, terms in TOPICS.items() if first in terms), None)
    return Screen(
        *(definition_text(key, say) for key in keys),
        _example(reader, first) if first in EXAMPLES else None,
        [_yakuman_button(say)] if first == "yakuman" else None,
        _words_menu(topic, say) if topic else None,
        _topics_menu(say),
    )


def definition_text(key: str, say: Words) -> str:
    (name, *others), meaning = definitions(say)[key]
    lines = [say("glossary.heading", name=name), meaning]
    if others:
        lines.append(say("glossary.also", names=say("describe.comma").join(others)))
    return "\n".join(lines)


def tiles_screen(reader: Reader, tiles: Sequence[Tile]) -> Screen:
    """For someone who has met "7s" and cannot read it."""
    say = reader.say
    distinct = dict.fromkeys(tiles)
    names = (say("sheet.named", name=tile_label(tile, say), value=tile_name(tile, say)) for tile in distinct)
    sheet = Sheet(say("glossary.topic.tiles"), "", [Section([Tiles([Cluster(tiles)])])])
    picture = None if reader.preferences.text_only else reader.sheet("word", sheet)
    return Screen(plain("\n".join(names)), picture, _words_menu("tiles", say), _topics_menu(say))


def _example(reader: Reader, key: str) -> Picture | str:
    items = [each if each in _SIGNS else Cluster(parse(each)) for each in EXAMPLES[key].split()]
    return reader.sheet("word", Sheet(definitions(reader.say)[key].names[0], "", [Section([Tiles(items)])]))


def _yakuman_button(say: Words) -> Button:
    rules = compose()
    page = next(number for number, entries in enumerate(pages_of(rules)) if entries[0].yakuman)
    return Button(TurnYakuList(0, rules.name, page), say("glossary.yakuman"))


def _words_menu(topic: str, say: Words) -> Menu:
    options = tuple(Option(term, definitions(say)[term].names[0]) for term in TOPICS[topic])
    return Menu(TurnToWord("words"), options, say("glossary.words", topic=say(f"glossary.topic.{topic}")))


def _topics_menu(say: Words) -> Menu:
    options = tuple(Option(terms[0], say(f"glossary.topic.{topic}")) for topic, terms in TOPICS.items())
    return Menu(TurnToWord("topics"), options, say("glossary.topics"))
