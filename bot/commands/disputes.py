"""A player disputes a game's scores, which takes it out of the standings until a moderator settles it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.card_case import CardCase, load_case
from bot.commands.call import Call
from bot.commands.league_options import changing_leagues, require_moderator, require_open, roster_of
from bot.commands.league_rulings import next_ruling
from bot.commands.routing import pressed
from bot.commands.tell_players import tell_players
from bot.errors import RefusalError
from bot.message import Button, Screen, plain
from bot.screens.scorecard import scorecard_screen
from bot.store import leagues, scorecards
from bot.store.database import Statement
from bot.store.score_notices import NoticeKind
from bot.store.scorecards import Scorecard
from engine.club.league import RulingKind


@pressed("dispute")
async def answer_dispute(call: Call, card_id: int, origin: int, action: str) -> None:
    """A restored backup gives a card's id out again, so its origin must match too."""
    database = call.services.database
    async with changing_leagues(call):
        card = await scorecards.find(database, call.guild_id, card_id)
        if not card or card.origin != origin:
            raise RefusalError("scorecard_gone")
        if statements := await _changes(call, await load_case(database, card), action):
            await database.commit([*statements, leagues.revise(card.league_id or 0)])
        if card := await scorecards.find(database, call.guild_id, card_id):
            screen = scorecard_screen(await load_case(database, card), call.say_publicly)
        else:
            screen = Screen(call.say_publicly("scorecard.withdrawn", who=plain(call.interaction.user.display_name)))
    message = call.interaction.message
    is_card = message and message.flags.components_v2  # else it is a ping, which the others still need
    await (call.update(screen) if is_card else call.reply(screen))


async def _changes(call: Call, case: CardCase, action: str) -> list[Statement]:
    if action == "show":
        return []
    if action == "raise":
        return await _dispute(call, case)
    if action not in ("uphold", "reject"):
        raise RefusalError("unknown_button")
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


@pressed("disputed-scorecards")
async def list_disputed(call: Call, number: int, turning: str = "") -> None:
    cards = await scorecards.disputed(call.services.database, call.guild_id)
    if not cards:
        raise RefusalError("no_disputes")
    await _show_one(call, "disputed-scorecards", cards, number, turning)


@pressed("own-scorecards")
async def list_own(call: Call, number: int, turning: str = "") -> None:
    player = (await roster_of(call)).member(call.user_id, "")
    cards = await scorecards.recorded_for(call.services.database, call.guild_id, player.id) if player.id else []
    if not cards:
        raise RefusalError("no_recorded_games")
    await _show_one(call, "own-scorecards", cards, number, turning)


async def _show_one(call: Call, kind: str, cards: Sequence[Scorecard], number: int, turning: str) -> None:
    """`cards` come newest first."""
    last = len(cards) - 1
    number = min(number, last)
    card = scorecard_screen(await load_case(call.services.database, cards[number]), call.say)
    turns = [
        Button(f"{kind}:{max(number - 1, 0)}:newer", call.say("history.newer"), enabled=number > 0),
        Button(f"{kind}:{number + 1}:older", call.say("history.older"), enabled=number < last),
    ]
    screen = Screen(*card.parts, turns if last else None, accent=card.accent)
    await (call.update(screen) if turning else call.reply(screen))
