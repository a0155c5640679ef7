"""The four ways in which a panel can show the table. Three stored switches say which, and one menu sets them."""

from typing import Literal, get_args

from bot.base.errors import RefusalError
from bot.base.store.choices import Preferences
from bot.chat.button_id import ButtonId
from bot.chat.message import Menu, Option
from render.captions import Say

Display = Literal["table", "hand_only", "data_saver", "text_only"]
DISPLAYS: tuple[Display, ...] = get_args(Display)
DISPLAY_SWITCHES = DISPLAYS[1:]  # of several that are on, the last counts


def display_of(chosen: Preferences) -> Display:
    return next((name for name in reversed(DISPLAY_SWITCHES) if getattr(chosen, name)), "table")


def switches_for(display: str) -> dict[str, bool]:
    """For a value of the menu."""
    if display not in DISPLAYS:
        raise RefusalError("unknown_button")
    return {name: name == display for name in DISPLAY_SWITCHES}


def display_menu(chooses: ButtonId, chosen: Preferences, say: Say) -> Menu:
    present = display_of(chosen)
    options = (Option(name, say(f"switch.{name}"), say(f"settings.about.{name}"), name == present) for name in DISPLAYS)
    return Menu(chooses, tuple(options))
