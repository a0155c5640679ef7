"""A player's settings."""

from dataclasses import fields

from bot.base.catalogue import AUTOMATIC, language_names
from bot.base.store.choices import Preferences
from bot.chat.message import ACCENT, Button, Menu, Option, Part, Screen
from bot.features.preferences.buttons import ChooseLanguage, Prefer, PreferDisplay
from bot.play.captions import switch_button
from bot.play.displays import DISPLAY_SWITCHES, display_menu
from render.captions import Say

SWITCHES = tuple(each.name for each in fields(Preferences) if each.type is bool and each.name not in DISPLAY_SWITCHES)
_ROW = 3


def preferences_screen(chosen: Preferences, say: Say) -> Screen:
    parts: list[Part] = [say("settings.title"), say("settings.display"), display_menu(PreferDisplay(), chosen, say)]
    for first in range(0, len(SWITCHES), _ROW):
        row = SWITCHES[first : first + _ROW]
        parts.append("\n".join(f"**{say(f'switch.{name}')}** · {say(f'settings.about.{name}')}" for name in row))
        parts.append([_switch(name, say, on=getattr(chosen, name)) for name in row])
    names = {AUTOMATIC: say("settings.automatic"), **language_names()}
    options = tuple(Option(code, name, chosen=code == (chosen.language or AUTOMATIC)) for code, name in names.items())
    return Screen(*parts, say("settings.language"), Menu(ChooseLanguage(), options), accent=ACCENT)


def _switch(name: str, say: Say, *, on: bool) -> Button:
    return switch_button(Prefer(name, not on), say(f"switch.{name}"), say, on=on)
