"""The list of yaku, a few to a page, and one yaku by itself."""

from collections.abc import Sequence
from functools import partial

from bot.base.catalogue import Words
from bot.chat.message import Button, Menu, Option, Screen
from bot.features.learning.buttons import OpenYakuList, TurnYakuList
from bot.play.captions import rules_title
from bot.play.reader import Reader
from engine.calculator.examples import YakuEntry, yaku_of
from engine.rules import Rules
from engine.variants.packing import packed
from render.captions import Say
from render.sheets.yaku import closed_worth, one_yaku_sheet, yaku_sheet

A_PAGE = 4


def yaku_button(rules: Rules, game: int, say: Say) -> Button:
    return Button(OpenYakuList(game, packed(rules.name)), say("rulebook.yaku"))


def pages_of(rules: Rules) -> list[Sequence[YakuEntry]]:
    """Yakuman begin a new page."""
    parts = ([entry for entry in yaku_of(rules) if entry.yakuman == grand] for grand in (False, True))
    return [part[first : first + A_PAGE] for part in parts for first in range(0, len(part), A_PAGE)]


def yaku_list_screen(reader: Reader, rules: Rules, game: int, page: int) -> Screen:
    say = reader.say
    pages = pages_of(rules)
    turn_to = partial(TurnYakuList, game, packed(rules.name))
    title = say("yaku_list.title", page=page + 1, pages=len(pages))
    options = tuple(_option(number, entries, say, chosen=number == page) for number, entries in enumerate(pages))
    return Screen(
        reader.sheet("yaku", yaku_sheet(pages[page], title, rules_title(rules.name, say), say)),
        say("yaku_list.key"),
        Menu(turn_to(), options),
        reader.page_turners(turn_to, page, len(pages)),
    )


def _option(number: int, entries: Sequence[YakuEntry], say: Words, *, chosen: bool) -> Option:
    comma = say("describe.comma")
    names = comma.join(say(f"yaku.{entry.name}") for entry in entries)
    return Option(
        str(number), names[:100], comma.join(dict.fromkeys(closed_worth(each, say) for each in entries)), chosen
    )


def one_yaku_screen(reader: Reader, rules: Rules, game: int, entry: YakuEntry) -> Screen:
    say = reader.say
    page = next(number for number, entries in enumerate(pages_of(rules)) if entry in entries)
    return Screen(
        reader.sheet("yaku", one_yaku_sheet(entry, rules_title(rules.name, say), say)),
        say("yaku_list.scored") if entry.scored else None,
        [Button(TurnYakuList(game, packed(rules.name), page), say("yaku_list.all"))],
    )
