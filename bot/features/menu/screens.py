"""The menu, its pages, and the gallery of event modes."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat.message import Button, Menu, Option, Part, Picture, Screen, in_rows
from bot.features.menu.buttons import ExplainMode, HostMode, Page, PlayMode, PlayNow, Section, TurnMenu
from bot.play.offers import Entry, Offers
from bot.play.reader import Reader
from render.captions import Say
from render.menu.banner import banner_picture
from render.menu.modes import COLUMNS, EVENT_MODES, modes_picture

ROW = 2  # buttons that fit a phone side by side
Rows = list[list[Button]]


def _turn_to(page: Page, say: Say) -> Button:
    return Button(TurnMenu(page), say(f"menu.page.{page}"))


def play_button(say: Say) -> Button:
    return Button(PlayNow(), say("menu.play"), ButtonStyle.success)


def menu_rows(offers: Offers, first: Button, say: Say) -> Rows:
    """`first` leads to a hand. The pages have short names, so one other button can share their row."""
    buttons = [first, _turn_to("modes", say)]
    buttons += (offer(say) for offer in (*offers.pastimes, *offers.own_games, *offers.company))
    rows = in_rows(buttons, ROW)
    last = rows.pop() if len(rows[-1]) < ROW else []
    sections: list[Section] = ["learn", "club", "personal"]
    return [*rows, [*last, *(_turn_to(section, say) for section in sections if getattr(offers, section))]]


def _banner(reader: Reader) -> Picture | str:
    say = reader.say
    alt = say("sheet.named", name="Kawa", value=say("menu.motto"))
    return reader.picture("menu", partial(banner_picture, say), alt, "webp")


def home_screen(reader: Reader, line: str, rows: Rows, footnote: str = "") -> Screen:
    return Screen(_banner(reader), line, *rows, footnote)


def section_screen(section: Section, entries: Sequence[Entry], say: Say) -> Screen:
    parts: list[Part] = [f"## {say(f'menu.page.{section}')}"]
    for entry in entries:
        parts += entry.line, list(entry.buttons)
    return Screen(*parts, [_turn_to("home", say)])


def modes_screen(reader: Reader) -> Screen:
    say = reader.say
    names = {mode: say(f"rule_set.{mode}.name") for mode in EVENT_MODES}
    summaries = {mode: say(f"rule_set.{mode}.summary") for mode in EVENT_MODES}
    alt = "\n".join(say("sheet.named", name=names[mode], value=summaries[mode]) for mode in EVENT_MODES)
    options = tuple(Option(mode, names[mode], summaries[mode]) for mode in EVENT_MODES)
    return Screen(
        reader.picture("menu-modes", partial(modes_picture, say), alt, "webp"),
        say("menu.modes.play"),
        *in_rows([Button(PlayMode(mode), names[mode], ButtonStyle.success) for mode in EVENT_MODES], COLUMNS),
        Menu(HostMode(), options, say("menu.modes.host")),
        Menu(ExplainMode(), options, say("menu.modes.explain")),
        [_turn_to("home", say)],
    )
