"""Reading a rule set, a game's cards, and a player's gallery of cards."""

from collections import Counter

import discord

from bot.base.errors import RefusalError
from bot.chat.message import Button
from bot.chat.routing import Routes
from bot.play.buttons import ShowCards, ShowGallery, ShowRules, TurnRulebook
from bot.play.call import Call
from bot.play.pages import Subject, present_game, show, subject_of, turn
from bot.play.rulebook import gallery_screen, game_cards_screen, rules_screen
from bot.tables.store.games import cards_met

routes = Routes()


@routes.pressed(ShowRules)
async def table_rules(call: Call, button: ShowRules) -> None:
    """With no game named, the caller's."""
    await show_rules(call, await subject_of(call, button.game_id or present_game(call)))


async def show_rules(call: Call, subject: Subject) -> None:
    await show(
        call,
        rules_screen,
        _offered(call, subject),
        subject.rules,
        "overview",
        subject.game,
        subject.played,
        _note(call, subject),
    )


@routes.pressed(TurnRulebook)
async def turn_rules(call: Call, button: TurnRulebook) -> None:
    subject = await subject_of(call, button.game_id, button.rules or call.choice)
    await turn(
        call,
        rules_screen,
        _offered(call, subject),
        subject.rules,
        button.page,
        subject.game,
        subject.played,
        _note(call, subject),
    )


def _note(call: Call, subject: Subject) -> str:
    return call.say("rulebook.set_hands") if subject.has_set_hands else ""


def _offered(call: Call, subject: Subject) -> list[Button]:
    return [offer(subject.rules, subject.game, call.say) for offer in call.app.offers.rulebook]


@routes.pressed(ShowCards)
async def table_cards(call: Call, button: ShowCards) -> None:
    if not (drawn := (await subject_of(call, button.game_id)).rules.cards):
        raise RefusalError("no_cards")
    await show(call, game_cards_screen, drawn)


@routes.pressed(ShowGallery)
async def own_gallery(call: Call, button: ShowGallery) -> None:
    await show_gallery(call, call.interaction.user)


async def show_gallery(call: Call, player: discord.User | discord.Member) -> None:
    games: Counter[str] = Counter()
    for drawn, count in await cards_met(call.services.database, call.guild_id, player.id):
        games.update(dict.fromkeys(drawn.split(), count))
    await show(call, gallery_screen, player.display_name, games)
