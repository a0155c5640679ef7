"""A server's settings, and the controls that change them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from discord import ButtonStyle, ChannelType

from bot.base.catalogue import AUTOMATIC, language_names, words
from bot.base.store.choices import ServerSettings
from bot.base.time_zones import zone_label
from bot.chat.button_id import ButtonId
from bot.chat.message import ACCENT, Button, MemberMenu, Menu, Option, Part, Screen, in_rows, plain
from bot.features.admin.buttons import (
    ChooseSaved,
    DeleteSaved,
    ListTables,
    MakeDefault,
    OpenTab,
    SaveRules,
    SetDefault,
    SetServer,
    Tab,
    TableSetting,
    TypeClock,
    TypeRules,
    TypeZone,
)
from bot.play.captions import clock_name, game_title, rules_title
from bot.play.saved_rules import SavedRules
from bot.tables.time_limits import CLOCKS
from engine.rules import Length
from engine.variants import VARIANTS
from engine.variants.packing import packed
from render.captions import Say

MOST_CHANNELS = 25
RANKED_PEOPLE = (1, 2, 3, 4)
OWN_LENGTH = "own"
_LONGEST_LABEL = 100
_ROOMS = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.voice,
    ChannelType.forum,
    ChannelType.public_thread,
    ChannelType.private_thread,
)


def settings_screen(
    server: ServerSettings,
    others: Sequence[str],
    pages: Sequence[Button],
    opened: ButtonId | None,
    controls: Sequence[Part | None],
    say: Say,
) -> Screen:
    """`others` and `pages` are the lines and the buttons of features that have settings of their own."""
    lines = [
        say("admin.title"),
        say("admin.rules", title=rules_title(server.rules, say), name=server.rules),
        say("admin.length", length=say(f"length.{server.length}") if server.length else say("admin.own_length")),
        say("admin.clock", clock=clock_name(server.clock, say)),
        say("admin.pauses.on" if server.pauses else "admin.pauses.off"),
        say("broadcast.default_on" if server.broadcast else "broadcast.default_off"),
        say("admin.channels", channels=" ".join(f"<#{each}>" for each in server.channels) or say("admin.everywhere")),
        say("admin.ranked", people=server.ranked_people),
        say("admin.time_zone", zone=zone_label(server.time_zone)),
        say(
            "admin.language",
            name=words(server.language)("language.name") if server.language else say("admin.automatic"),
        ),
        *others,
    ]
    tabs = [Button(OpenTab(tab), say(f"admin.tab.{tab}")) for tab in get_args(Tab)]
    tabs += [*pages, Button(ListTables(), say("end.open"))]
    tabs = [replace(each, style=ButtonStyle.primary) if each.id == opened else each for each in tabs]
    return Screen("\n".join(lines), *in_rows(tabs, 5), *controls, accent=ACCENT)


def _menu(pressed: ButtonId, labels: Mapping[str, str], present: str, placeholder: str = "") -> Menu:
    options = tuple(Option(value, label, chosen=value == present) for value, label in labels.items())
    return Menu(pressed, options, placeholder)


def default_choices(say: Say) -> dict[TableSetting, dict[str, str]]:
    """The labels of each menu, by value."""
    lengths = {each.value: say(f"length.{each}") for each in Length}
    return {
        "rules": {each.name: rules_title(each.name, say) for each in VARIANTS},
        "length": {OWN_LENGTH: say("admin.own_length"), **lengths},
        "clock": {name: clock_name(name, say) for name in CLOCKS},
        "pauses": {value: say(f"editor.pauses.{value}") for value in ("on", "off")},
        "broadcast": {value: say(f"broadcast.choice.{value}") for value in ("open", "closed")},
    }


def table_controls(server: ServerSettings, say: Say) -> list[Part]:
    labels = default_choices(say)
    rules = rules_title(server.rules, say)[:_LONGEST_LABEL]
    return [
        _menu(SetDefault("rules"), labels["rules"], server.rules, rules),
        _menu(SetDefault("length"), labels["length"], server.length or OWN_LENGTH),
        _menu(SetDefault("clock"), labels["clock"], server.clock, clock_name(server.clock, say)),
        _menu(SetDefault("pauses"), labels["pauses"], "on" if server.pauses else "off"),
        _menu(SetDefault("broadcast"), labels["broadcast"], "open" if server.broadcast else "closed"),
        [Button(TypeRules(), say("admin.type.rules")), Button(TypeClock(), say("admin.type.clock"))],
    ]


def server_controls(server: ServerSettings, say: Say) -> list[Part]:
    anywhere = say("admin.choose_channels")
    people = {str(count): say("admin.ranked_from", people=count) for count in RANKED_PEOPLE}
    languages = {AUTOMATIC: say("admin.automatic"), **language_names()}
    return [
        MemberMenu(SetServer("channels"), "channel", anywhere, 0, MOST_CHANNELS, server.channels, _ROOMS),
        _menu(SetServer("ranked"), people, str(server.ranked_people)),
        _menu(SetServer("language"), languages, server.language or AUTOMATIC),
        [Button(TypeZone(), say("admin.type.zone"))],
    ]


def saved_controls(
    saved: Sequence[SavedRules], chosen: SavedRules | None, server: ServerSettings, say: Say
) -> list[Part | None]:
    options = tuple(
        Option(
            each.key,
            say("saved.default", name=each.name) if each.is_default(server) else each.name,
            game_title(each.rule_set(server), say)[:_LONGEST_LABEL],
            each == chosen,
        )
        for each in saved
    )
    menu = Menu(ChooseSaved(), options, say("editor.saved")) if saved else None
    buttons = [Button(SaveRules(), say("saved.save"))]
    if not chosen:
        return [f"-# {say('saved.how')}", menu, buttons]
    buttons += [
        Button(MakeDefault(chosen.key), say("saved.make_default"), enabled=not chosen.is_default(server)),
        Button(DeleteSaved(chosen.key), say("saved.delete"), ButtonStyle.danger),
    ]
    timing = chosen.timing(server)
    lines = [
        say("saved.line", name=plain(chosen.name), rules=packed(chosen.rules)),
        f"{say(f'length.{chosen.rule_set(server).length}')} · {clock_name(timing.clock, say)}",
    ]
    if not timing.pauses:
        lines.append(say("editor.pauses.off"))
    return [menu, "\n".join(lines), buttons]
