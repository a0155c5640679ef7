"""Reading a rule set, a game's cards, and a player's gallery of cards."""

from collections import Counter

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.play.buttons import ShowCards, ShowGallery, ShowRules, TurnRulebook
from bot.play.call import Call
from bot.play.options import RulesName, complete_rules
from bot.play.pages import Subject, present_game, show, subject_of, turn
from bot.play.rulebook import gallery_screen, game_cards_screen, rules_screen
from bot.tables.store.games import cards_met

routes = Routes()


@app_commands.autocomplete(rules=complete_rules)
@routes.command("rules")
async def explain(call: Call, rules: RulesName | None = None) -> None:
    subject = await subject_of(call, present_game(call), rules)
    await _show_overview(call, subject)


@routes.pressed(ShowRules)
async def table_rules(call: Call, button: ShowRules) -> None:
    await _show_overview(call, await subject_of(call, button.game_id))


async def _show_overview(call: Call, subject: Subject) -> None:
    await show(call, rules_screen, call.app.offers, subject.rules, "overview", subject.game, subject.played)


@routes.pressed(TurnRulebook)
async def turn_rules(call: Call, button: TurnRulebook) -> None:
    subject = await subject_of(call, button.game_id, button.rules or call.choice)
    await turn(call, rules_screen, call.app.offers, subject.rules, button.page, subject.game, subject.played)


@routes.pressed(ShowCards)
async def table_cards(call: Call, button: ShowCards) -> None:
    if not (drawn := (await subject_of(call, button.game_id)).rules.cards):
        raise RefusalError("no_cards")
    await show(call, game_cards_screen, drawn)


@routes.command("cards")
async def cards(call: Call, player: discord.User | None = None) -> None:
    await _show_gallery(call, player or call.interaction.user)


@routes.pressed(ShowGallery)
async def own_gallery(call: Call, button: ShowGallery) -> None:
    await _show_gallery(call, call.interaction.user)


async def _show_gallery(call: Call, player: discord.User | discord.Member) -> None:
    games: Counter[str] = Counter()
    for drawn, count in await cards_met(call.services.database, call.guild_id, player.id):
        games.update(dict.fromkeys(drawn.split(), count))
    await show(call, gallery_screen, player.display_name, games)
