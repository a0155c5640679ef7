"""When a table acts without a press: switches, computer players, timeouts and expiry."""

from collections.abc import Collection, Sequence

from bot.tables.state import Pause, Person, Stage, TableState
from bot.tables.store.games import Setup
from bot.tables.switches import switched_move
from bot.tables.time_limits import IDLE, NO_CLOCK, claim_seconds, time_limit
from engine.play.game import Game
from engine.play.moves import PASS, Move, Questions

LOBBY_LIFE = 10 * 60
PAUSE_LIFE = 30 * 60  # when everyone is away
SHUT_OUT_LIFE = 7 * 24 * 60 * 60  # when the channel is closed to the bot, and no player comes back to try it

# The pauses that KAWA_PACE scales.
THINKING = 1.0
READING = 20.0


def is_on_claim_clock(state: TableState, moves: Sequence[Move]) -> bool:
    return state.hides_claims and PASS in moves


def has_deadline(setup: Setup, state: TableState, moves: Sequence[Move]) -> bool:
    """One that the player is shown."""
    return setup.clock != NO_CLOCK or is_on_claim_clock(state, moves)


def deadline(setup: Setup, state: TableState, person: Person, moves: Sequence[Move]) -> float:
    if is_on_claim_clock(state, moves):
        return state.since + claim_seconds(setup.clock) + person.credit
    return state.since + time_limit(setup.clock).move + person.bank + person.credit


def waits_for_decoy(state: TableState, game: Game) -> bool:
    """And for nothing else."""
    return state.held or (bool(game.questions) and all(map(state.has_answered, game.questions)))


def people_deciding(state: TableState, game: Game) -> Questions:
    """The questions that wait for a press."""
    if state.stage is not Stage.PLAYING or state.pause or state.held:
        return {}
    return {seat: moves for seat, moves in game.questions.items() if _needs_press(state, game, seat)}


def _needs_press(state: TableState, game: Game, seat: int) -> bool:
    person = state.seats[seat]
    if not person or person.away or state.has_answered(seat):
        return False
    return not switched_move(person, game.state.players[seat], game.questions[seat])


def due_by_seat(setup: Setup, state: TableState, game: Game, pace: float, stopped: Collection[int]) -> dict[int, float]:
    """When each seat that has yet to answer will be answered for. A person whose clock is `stopped` never is."""
    thinking = 0 if state.is_quick else THINKING * pace
    due = {}
    for seat, moves in game.questions.items():
        person = state.seats[seat]
        if person and _needs_press(state, game, seat):
            if seat not in stopped:
                due[seat] = deadline(setup, state, person, moves)
        elif not state.has_answered(seat):
            # A pause before a claim would tell the table that there was one to make.
            due[seat] = state.since + (0 if PASS in moves else thinking)
    return due


def deal_due(state: TableState, pace: float, stopped: Collection[int]) -> float | None:
    readers = {seat: each for seat, each in state.people.items() if not each.away and not state.has_answered(seat)}
    if not readers or not pace:
        return state.since
    if any(seat in stopped for seat in readers):
        return None
    return state.since + READING * pace + max(person.credit for person in readers.values())


def waits_for_next_hand(setup: Setup, state: TableState, game: Game) -> bool:
    """A private game has no clock between hands either."""
    return setup.is_private and game.needs_deal and not state.answers


def pause_ends(state: TableState) -> float:
    return state.paused_at + (PAUSE_LIFE if state.pause is Pause.AWAY else SHUT_OUT_LIFE)


def next_due(setup: Setup, state: TableState, game: Game, pace: float, stopped: Collection[int]) -> float | None:
    if not state.is_open or state.is_saved:
        return None
    if state.stage is Stage.LOBBY:
        return state.since + LOBBY_LIFE
    if state.pause:
        return pause_ends(state)
    if waits_for_decoy(state, game):
        return state.since + state.decoy
    if waits_for_next_hand(setup, state, game):
        return state.since + IDLE.move
    if game.needs_deal:
        return deal_due(state, pace, stopped)
    return min(due_by_seat(setup, state, game, pace, stopped).values(), default=None)
