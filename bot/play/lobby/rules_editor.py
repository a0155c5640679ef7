"""The private editor of a lobby's rules. Its menus are made from the table of house options."""

from collections.abc import Sequence
from functools import partial

from bot.chat.message import ACCENT, Button, Menu, Option, Part, Screen
from bot.play.buttons import SetTerm, ShowRules, TurnEditor
from bot.play.captions import clock_name, rules_title, terms_title
from bot.play.describe.options import differences, option_about, setting_text, topic_name
from bot.play.lobby.terms import lobby_note
from bot.play.saved_rules import SavedRules
from bot.tables.snapshot import Snapshot
from bot.tables.store.games import Setup
from bot.tables.time_limits import CLOCKS, NO_CLOCK, time_limit
from engine.variants import VARIANTS
from engine.variants.mix import can_mix, parts_of, settings_of
from engine.variants.option import OFF, ON, HouseOption, OptionTopic
from engine.variants.options import options_for
from render.captions import Say

HOME = "home"
TIME = "time"
PAGES = (HOME, TIME, *OptionTopic)
_SECONDS = (5, 8, 10, 12, 15, 20, 25, 30, 45, 60, 90, 120, 180, 300, 600)
_BANKS = (0, 10, 15, 20, 30, 40, 60, 90, 120, 180, 300, 600, 900, 1800)
_LONGEST_LABEL = 100


def editor_screen(table: Snapshot, page: str, saved: Sequence[SavedRules], say: Say, note: str = "") -> Screen:
    setup = table.setup
    lines = [f"## {terms_title(setup, say)}", f"-# {clock_name(setup.clock, say)}"]
    lines += (f"- {text}" for text in differences(setup.rules.name, say))
    if league := table.state.league:
        lines.append(lobby_note(league, setup, len(table.state.people), say))
    if page == HOME:
        menus = _rule_set_menus(setup, saved, say)
    elif page == TIME:
        menus = _time_menus(table, say)
    else:
        menus = [_option_menu(setup, page, option, say) for option in options_for(setup.rules, OptionTopic(page))]
    term = partial(SetTerm, setup.id, page)
    buttons = [
        Button(ShowRules(setup.id), say("editor.explain")),
        Button(term("reset"), say("editor.reset"), enabled=bool(settings_of(setup.rules.name))),
    ]
    if league and not league.has_rules_of(setup.rules):
        buttons.append(Button(term("league"), say("editor.league")))
    warning = f"⚠️ {note}" if note else ""
    parts: list[Part] = ["\n".join(lines), _pages(setup, page, say), *menus, warning, buttons]
    return Screen(*parts, f"-# {say('editor.at_once')}", accent=ACCENT)


def _pages(setup: Setup, page: str, say: Say) -> Menu:
    names = {HOME: say("editor.page.home"), TIME: say("editor.page.time")}
    names |= {topic: topic_name(topic, say) for topic in OptionTopic if options_for(setup.rules, topic)}
    options = tuple(Option(str(value), f"📂 {name}", chosen=value == page) for value, name in names.items())
    return Menu(TurnEditor(setup.id), options)


def _rule_set_menus(setup: Setup, saved: Sequence[SavedRules], say: Say) -> list[Menu]:
    first, *modes = (part.name for part in parts_of(setup.rules.name))
    term = partial(SetTerm, setup.id, HOME)
    menus = []
    if saved:
        options = tuple(
            Option(each.key, each.name, rules_title(each.rules, say)[:_LONGEST_LABEL], each.name == setup.saved_as)
            for each in saved
        )
        menus.append(Menu(term("saved"), options, say("editor.saved")))
    menus.append(Menu(term("base"), tuple(_rule_set(each.name, [first], say) for each in VARIANTS)))
    if mixable := [each.name for each in VARIANTS if can_mix([first, each.name])]:
        options = tuple(_rule_set(name, modes, say) for name in mixable)
        menus.append(Menu(term("modes"), options, say("editor.modes"), least=0, most=len(options)))
    return menus


def _rule_set(name: str, chosen: Sequence[str], say: Say) -> Option:
    return Option(name, rules_title(name, say), say(f"rule_set.{name}.summary")[:_LONGEST_LABEL], name in chosen)


def _option_menu(setup: Setup, page: str, option: HouseOption, say: Say) -> Menu:
    present = option.read(setup.rules)
    about = option_about(option, say)
    options = tuple(
        Option(value, setting_text(option, value, say), about if value == present else "", value == present)
        for value in dict.fromkeys((*option.values(setup.rules), present))
    )
    return Menu(SetTerm(setup.id, page, option.name), options)


def _time_menus(table: Snapshot, say: Say) -> list[Menu]:
    setup = table.setup
    term = partial(SetTerm, setup.id, TIME)
    rules = setup.rules
    lengths = tuple(Option(each.value, say(f"length.{each}"), chosen=each is rules.length) for each in rules.lengths)
    clocks = tuple(Option(name, clock_name(name, say), chosen=name == setup.clock) for name in (*CLOCKS, NO_CLOCK))
    menus = [Menu(term("length"), lengths), Menu(term("clock"), clocks, say("editor.custom_clock"))]
    if setup.clock != NO_CLOCK:
        limit = time_limit(setup.clock)
        menus.append(Menu(term("seconds"), _seconds("editor.seconds", _SECONDS, limit.move, say)))
        menus.append(Menu(term("bank"), _seconds("editor.bank", _BANKS, limit.bank, say)))
    pauses = tuple(
        Option(value, say(f"editor.pauses.{value}"), chosen=table.state.pauses == (value == ON)) for value in (OFF, ON)
    )
    return [*menus, Menu(term("pauses"), pauses)]


def _seconds(key: str, offered: Sequence[int], present: int, say: Say) -> tuple[Option, ...]:
    return tuple(
        Option(str(each), say(key, seconds=each), chosen=each == present) for each in sorted({*offered, present})
    )
