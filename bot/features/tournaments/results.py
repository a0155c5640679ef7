"""What a tournament does when one of its games ends, and when an entrant is forgotten."""

from bot.base.store.database import Transaction
from bot.base.store.eraser import Waker
from bot.features.tournaments import store
from bot.tables.hooks import GameEnd
from bot.tables.state import FORGOTTEN


async def score_game(transaction: Transaction, end: GameEnd) -> None:
    setup = end.setup
    if setup.tournament_id is None:
        return
    seated = [(person, standing) for standing in end.standings if (person := end.state.seats[standing.seat])]
    for person, standing in seated:
        await store.score_inherited(transaction, setup, standing.seat, standing.result, away=person.away)
    for person, standing in seated:
        if person.user_id == FORGOTTEN:
            continue
        await store.score_outing(transaction, setup.id, person, standing.result)
        if person.left:
            await store.withdraw(transaction, setup.tournament_id, person.user_id)


class TournamentEraser(Waker):
    async def erase(self, transaction: Transaction, user_id: int, guild_id: int | None) -> None:
        await store.note_forgotten(transaction, user_id, guild_id)
