"""A player disputes a game's scores, which takes it out of the standings until a moderator settles it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.base.store.write_turns import Statement as Statement
from bot.chat.message import Button, Screen, plain
from bot.chat.routing import Routes
from bot.features.leagues.buttons import AnswerCase, CaseAction, ListDisputed, ListOwn, ListScorecards
from bot.features.leagues.card_case import CardCase, load_case
from bot.features.leagues.card_copies import CardCopies
from bot.features.leagues.commands.rulings import next_ruling
from bot.features.leagues.commands.tell_players import tell_players
from bot.features.leagues.options import changing_leagues, require_moderator, require_open, roster_of
from bot.features.leagues.screens.scorecard import scorecard_screen
from bot.features.leagues.store import leagues, scorecards
from bot.features.leagues.store.score_notices import NoticeKind
from bot.features.leagues.store.scorecards import Scorecard
from bot.play.call import Call
from engine.club.league import RulingKind

routes = Routes()


@routes.pressed(AnswerCase)
async def answer_dispute(call: Call, button: AnswerCase) -> None:
    database = call.services.database
    copies = call.app.get(CardCopies)
    async with changing_leagues(call):
        card = await scorecards.find(database, call.guild_id, button.card_id)
        if not card or card.origin != button.origin:
            raise RefusalError("scorecard_gone")
        if statements := await _changes(call, await load_case(database, card), button.action):
            await database.commit([*statements, leagues.revise(card.league_id or 0)])
        if card := await scorecards.find(database, call.guild_id, button.card_id):
            screen = scorecard_screen(await load_case(database, card), call.say_publicly)
        else:
            screen = Screen(call.say_publicly("scorecard.withdrawn", who=plain(call.interaction.user.display_name)))
        await copies.leave_to(call, is_gone=not card)
    message = call.interaction.message
    is_card = message and message.flags.components_v2  # else it is a ping, which the others still need
    message_id = await (call.update(screen) if is_card else call.reply(screen))
    if card and message and (message.flags.ephemeral or not is_card):
        copies.note_private(call, message_id, card, screen)


async def _changes(call: Call, case: CardCase, action: CaseAction) -> list[Statement]:
    if action == "show":
        return []
    if action == "raise":
        return await _dispute(call, case)
    require_moderator(call)
    if not case.card.is_disputed:
        return []
    if case.league:
        require_open(case.league)
    return await (_uphold(call, case) if action == "uphold" else _reject(call, case))


async def _dispute(call: Call, case: CardCase) -> list[Statement]:
    """Once for each player, so that a moderator's word ends it."""
    card = case.card
    seat = case.seats_of_members.get(call.user_id)
    if seat is None or not case.is_disputable:
        raise RefusalError("dispute_not_yours")
    if card.is_disputed or case.is_void:
        return []
    if seat in card.disputers:
        raise RefusalError("dispute_settled")
    if case.league:
        require_open(case.league)
    return [scorecards.dispute(card, seat), *await tell_players(call, case, NoticeKind.DISPUTED)]


async def _uphold(call: Call, case: CardCase) -> list[Statement]:
    return [scorecards.confirm(case.card), *await tell_players(call, case, NoticeKind.UPHELD)]


async def _reject(call: Call, case: CardCase) -> list[Statement]:
    card = case.card
    notice = await tell_players(call, case, NoticeKind.REJECTED)
    if not case.is_in_league:
        return [*scorecards.delete(call.guild_id, [card]), *notice]
    assert case.league and card.number
    ruling = await next_ruling(call, case.league, RulingKind.VOID, call.say_publicly("scorecard.rejected_reason"))
    return [leagues.add_ruling(case.league, replace(ruling, game=card.number)), scorecards.confirm(card), *notice]


@routes.pressed(ListDisputed)
async def list_disputed(call: Call, button: ListDisputed) -> None:
    cards = await scorecards.disputed(call.services.database, call.guild_id)
    if not cards:
        raise RefusalError("no_disputes")
    await _show_one(call, button, cards)


@routes.pressed(ListOwn)
async def list_own(call: Call, button: ListOwn) -> None:
    player = (await roster_of(call)).member(call.user_id, "")
    cards = await scorecards.recorded_for(call.services.database, call.guild_id, player.id) if player.id else []
    if not cards:
        raise RefusalError("no_recorded_games")
    await _show_one(call, button, cards)


async def _show_one(call: Call, button: ListScorecards, cards: Sequence[Scorecard]) -> None:
    """`cards` come newest first."""
    last = len(cards) - 1
    number = min(button.number, last)
    card = scorecard_screen(await load_case(call.services.database, cards[number]), call.say)
    turns = [
        Button(
            replace(button, number=max(number - 1, 0), turning="newer"), call.say("history.newer"), enabled=number > 0
        ),
        Button(replace(button, number=number + 1, turning="older"), call.say("history.older"), enabled=number < last),
    ]
    screen = Screen(*card.parts, turns if last else None, accent=card.accent)
    message_id = await (call.update(screen) if button.turning else call.reply(screen))
    call.app.get(CardCopies).note_private(call, message_id, cards[number], card)
