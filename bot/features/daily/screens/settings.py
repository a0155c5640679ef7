"""Its controls on the page of a server's settings."""

from bot.chat.message import Button, Menu, Option, Part
from bot.features.daily.buttons import ChooseDealRules, OpenDealSettings, PostDealBoard
from bot.features.daily.store.deals import SERVER_RULES, TURNS, DealSettings
from bot.play.captions import rules_title, switch_button
from engine.variants import VARIANTS
from render.captions import Say

RULES_CHOICES = (TURNS, SERVER_RULES, *(variant.name for variant in VARIANTS))[:25]  # a menu holds no more


def settings_button(say: Say) -> Button:
    return Button(OpenDealSettings(), say("daily.title"))


def rules_label(choice: str, say: Say) -> str:
    return say(f"daily.settings.{choice}") if choice in (TURNS, SERVER_RULES) else rules_title(choice, say)


def settings_controls(settings: DealSettings, say: Say) -> list[Part]:
    options = tuple(Option(each, rules_label(each, say), chosen=each == settings.deal_rules) for each in RULES_CHOICES)
    is_posted = settings.deal_posted
    return [
        f"-# {say('daily.settings.rules')}",
        Menu(ChooseDealRules(), options),
        f"-# {say('daily.settings.where')}",
        [switch_button(PostDealBoard(not is_posted), say("daily.settings.post"), say, on=is_posted)],
    ]
