"""A manager fixes the rules of the day's deal, and has its board posted."""

from dataclasses import replace

from bot.base.errors import RefusalError
from bot.base.store.choices import Choices
from bot.chat.routing import Routes
from bot.features.admin import save_settings, show_settings
from bot.features.daily.buttons import ChooseDealRules, OpenDealSettings, PostDealBoard
from bot.features.daily.screens.settings import RULES_CHOICES, rules_label, settings_controls
from bot.features.daily.store.deals import DealSettings
from bot.play.call import Call
from render.captions import Say

routes = Routes()


@routes.pressed(OpenDealSettings)
async def open_settings(call: Call, button: OpenDealSettings) -> None:
    await show_settings(call, button, settings_controls(await _settings(call), call.say))


@routes.pressed(ChooseDealRules)
async def choose_rules(call: Call, button: ChooseDealRules) -> None:
    settings = await _settings(call)
    if call.choice not in RULES_CHOICES:
        raise RefusalError("unknown_button")
    await _save(call, replace(settings, deal_rules=call.choice))


@routes.pressed(PostDealBoard)
async def switch_posting(call: Call, button: PostDealBoard) -> None:
    await _save(call, replace(await _settings(call), deal_posted=button.on))


async def _settings(call: Call) -> DealSettings:
    return await call.services.choices.of_server(call.guild_id, DealSettings)


async def _save(call: Call, settings: DealSettings) -> None:
    await save_settings(call, settings, OpenDealSettings(), settings_controls(settings, call.say))


async def setting_line(choices: Choices, guild_id: int, say: Say) -> str:
    settings = await choices.of_server(guild_id, DealSettings)
    key = "daily.settings.line_posted" if settings.deal_posted else "daily.settings.line"
    return say(key, rules=rules_label(settings.deal_rules, say))
