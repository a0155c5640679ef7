"""Confirming a recorded game, or withdrawing it."""

from bot.base.errors import RefusalError
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.features.leagues.buttons import AnswerScorecard
from bot.features.leagues.card_case import load_case
from bot.features.leagues.card_copies import CardCopies
from bot.features.leagues.options import changing_leagues, require_open, roster_of
from bot.features.leagues.screens.scorecard import scorecard_screen
from bot.features.leagues.store import leagues, scorecards
from bot.features.leagues.store.scorecards import Scorecard
from bot.play.call import Call

routes = Routes()


@routes.pressed(AnswerScorecard)
async def answer_scorecard(call: Call, button: AnswerScorecard) -> None:
    database = call.services.database
    copies = call.app.get(CardCopies)
    is_private = bool(call.interaction.message and call.interaction.message.flags.ephemeral)
    say = call.say if is_private else call.say_publicly
    async with changing_leagues(call):
        card = await scorecards.recorded_by(database, call.guild_id, button.origin)
        if not card:
            raise RefusalError("scorecard_gone")
        is_player = (await roster_of(call)).member(call.user_id, "").id in card.players
        if not is_player and not call.is_moderator:
            raise RefusalError("scorecard_not_yours")
        if button.answer == "confirm":
            await _confirm(call, card)
            screen = scorecard_screen(await load_case(database, await scorecards.by_id(database, card.id)), say)
        else:
            await _withdraw(call, card)
            screen = Screen(say("scorecard.withdrawn", who=plain(call.interaction.user.display_name)))
        await copies.leave_to(call, is_gone=button.answer == "withdraw")
    message_id = await call.update(screen)
    if is_private and button.answer == "confirm":
        copies.note_private(call, message_id, card, screen)


async def _confirm(call: Call, card: Scorecard) -> None:
    database = call.services.database
    if not card.is_pending:
        return
    if call.user_id == card.recorder and not call.is_moderator:
        raise RefusalError("confirm_by_another")
    statements = [scorecards.confirm(card)]
    if league := await leagues.find(database, call.guild_id, card.league_id or 0):
        require_open(league)
        statements.append(leagues.revise(league.id))
    await database.commit(statements)


async def _withdraw(call: Call, card: Scorecard) -> None:
    """Once it has counted for a league, only a ruling takes it out. A player who did not record it can only dispute."""
    if card.number and card.league_id:
        raise RefusalError("scorecard_counts", game=card.number)
    if call.user_id != card.recorder and not call.is_moderator:
        raise RefusalError("withdraw_by_recorder")
    await call.services.database.commit(scorecards.delete(call.guild_id, [card]))
