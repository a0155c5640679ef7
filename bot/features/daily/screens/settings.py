"""A manager's page."""

from bot.chat.message import ACCENT, Button, Menu, Option, Screen
from bot.features.daily.buttons import ChooseDealRules, OpenDealSettings, PostDealBoard
from bot.features.daily.store.deals import SERVER_RULES, TURNS, DealSettings
from bot.features.puzzle import PuzzleSettings
from bot.play.captions import rules_title, switch_button
from engine.variants import VARIANTS
from render.captions import Say

RULES_CHOICES = (TURNS, SERVER_RULES, *(variant.name for variant in VARIANTS))[:25]  # a menu holds no more


def settings_button(say: Say) -> Button:
    return Button(OpenDealSettings(), say("daily.title"))


def rules_label(choice: str, say: Say) -> str:
    return say(f"daily.settings.{choice}") if choice in (TURNS, SERVER_RULES) else rules_title(choice, say)


def settings_screen(settings: DealSettings, puzzle: PuzzleSettings, say: Say) -> Screen:
    options = tuple(Option(each, rules_label(each, say), chosen=each == settings.deal_rules) for each in RULES_CHOICES)
    is_posted = settings.deal_posted
    if puzzle.puzzle_channel:
        where = say("daily.settings.where", channel=puzzle.puzzle_channel, hour=puzzle.puzzle_hour)
    else:
        where = say("daily.settings.nowhere")
    return Screen(
        f"## {say('daily.title')}\n{say('daily.settings.rules')}",
        Menu(ChooseDealRules(), options),
        where,
        [switch_button(PostDealBoard(not is_posted), say("daily.settings.post"), say, on=is_posted)],
        accent=ACCENT,
    )
