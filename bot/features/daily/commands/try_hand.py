"""Playing a hand of a finished game again, from any seat, against computer players."""

from itertools import pairwise

from bot.base.store.database import Transaction
from bot.chat.routing import Routes
from bot.features.daily.buttons import TryHand
from bot.features.daily.private_games import start_private
from bot.features.daily.screens.comparison import Plays, try_comparison_screen
from bot.features.daily.store import tries
from bot.features.daily.store.tries import HandTry
from bot.play.buttons import MyHand
from bot.play.call import Call
from bot.play.commands.panel import my_hand
from bot.play.finished import finished_game, plates_after
from bot.play.options import require_patience
from bot.play.pages import show, within
from bot.tables.saving import DAY
from bot.tables.state import Closing
from bot.tables.store import games, history
from bot.tables.store.games import StepRow
from bot.tables.store.history import Finished
from bot.tables.stored_tables import played_by
from engine.duplicate.script import same_hand_again
from engine.play.events import Dealt

NO_ANSWERS = "{}"  # of a deal

routes = Routes()


@routes.pressed(TryHand)
async def try_hand(call: Call, button: TryHand) -> None:
    call.defer_late()
    game = await finished_game(call, button.game_id)
    rules = game.setup.rules
    (deal,) = history.read_steps((await _steps_of_hand(call, game, button.hand))[:1], rules)
    dealt = deal.events[0]
    assert isinstance(dealt, Dealt)
    script = same_hand_again(dealt, within(button.seat, rules.seats))
    require_patience(call)

    async def note(transaction: Transaction, game_id: int) -> None:
        await tries.add_hand_try(transaction, game_id, button.game_id, button.hand)

    async with call.tables.seating_lock(call.guild_id):
        await _drop_unfinished(call)
        game_id = await start_private(call, rules, script, note, kept_until=call.at + DAY, hints=True)
    await my_hand(call, MyHand(game_id))


async def _drop_unfinished(call: Call) -> None:
    """A person has one such try at a time."""
    database = call.services.database
    for setup, _ in await played_by(database, call.user_id):
        if setup.guild_id == call.guild_id and await tries.hand_try(database, setup.id, call.user_id):
            table = await call.tables.load(call.guild_id, setup.id)
            await table.close(Closing.LEFT)


async def _steps_of_hand(call: Call, game: Finished, hand: int) -> list[StepRow]:
    rows = await games.step_rows(call.services.database, game.setup.id)
    deals = [at for at, (_, answers, _) in enumerate(rows) if answers == NO_ANSWERS]
    hands = [rows[first:end] for first, end in pairwise([*deals, len(rows)])]
    return hands[within(hand, len(hands))]


async def show_beside_original(call: Call, game_id: int, tried: HandTry) -> None:
    original = await finished_game(call, tried.original_id)
    own = await games.step_rows(call.services.database, game_id)
    theirs = await _steps_of_hand(call, original, tried.hand)
    name = call.say("daily.original", name=plates_after(original, call.say)[tried.seat].name)
    again = TryHand(tried.original_id, tried.hand, tried.seat)
    await show(call, try_comparison_screen, Plays(original.setup.rules, tried.seat, own, theirs, name), again)
