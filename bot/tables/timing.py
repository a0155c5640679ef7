"""When a table acts without a press: switches, computer players, timeouts and expiry."""

from collections.abc import Sequence

from bot.tables.sitting import CLOCKS, Person, Setup, Sitting, Stage
from engine.play.game import Game
from engine.play.moves import CALLS, PASS, RON, TSUMO, Move, Verb
from engine.play.table import Player, View
from engine.players import suggest

LOBBY_LIFE, PAUSE_LIFE = 10 * 60, 30 * 60
THINKING, READING = 1.0, 20.0  # the pauses that KAWA_PACE scales


def open_to(person: Person, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The moves that the person's switches leave (K1, K2)."""
    barred: tuple[Verb, ...] = (*CALLS, Verb.REVEAL) if person.no_calls else ()
    barred += (Verb.DARK, Verb.DARK_RIICHI) if person.auto_discard else ()
    return tuple(move for move in moves if move.verb not in barred) if barred else moves


def switched_move(person: Person, player: Player, moves: tuple[Move, ...]) -> Move | None:
    """The move that the person's switches make for them, if any."""
    moves = open_to(person, moves)
    if win := _win(moves):
        return win if person.auto_win else None
    if moves == (PASS,):
        return PASS
    if person.auto_discard and not (player.riichi and any(move.verb is Verb.CLOSED_KAN for move in moves)):
        return _drawn(player, moves)
    return None


def timeout_move(view: View, moves: tuple[Move, ...]) -> Move:
    plain = [move for move in moves if move.verb in (Verb.DISCARD, Verb.EXCHANGE, Verb.VOID)]
    return _win(moves) or (_drawn(view.me, moves) or suggest(view, plain) if plain else PASS)


def deadline(setup: Setup, sitting: Sitting, person: Person) -> float:
    return sitting.since + CLOCKS[setup.clock].move + person.bank


def due_by_seat(setup: Setup, sitting: Sitting, game: Game, pace: float) -> dict[int, float]:
    """When each seat that has yet to answer will be answered for."""
    due = {}
    for seat, moves in game.questions.items():
        if not sitting.has_answered(seat):
            person = sitting.seats[seat]
            if person and not person.away and not switched_move(person, game.state.players[seat], moves):
                due[seat] = deadline(setup, sitting, person)
            else:  # a pause before a claim would tell the table that there was one to make
                due[seat] = sitting.since + (0 if PASS in moves else THINKING * pace)
    return due


def next_due(setup: Setup, sitting: Sitting, game: Game, pace: float) -> float | None:
    if not sitting.is_open:
        return None
    if sitting.stage is Stage.LOBBY:
        return sitting.since + LOBBY_LIFE
    if sitting.pause:
        return sitting.paused_at + PAUSE_LIFE
    if game.needs_deal:
        reading = any(not person.away and not sitting.has_answered(seat) for seat, person in sitting.people.items())
        return sitting.since + READING * pace * reading
    return min(due_by_seat(setup, sitting, game, pace).values())


def _win(moves: Sequence[Move]) -> Move | None:
    return RON if RON in moves else TSUMO if TSUMO in moves else None


def _drawn(player: Player, moves: Sequence[Move]) -> Move | None:
    return next((move for move in moves if move.verb is Verb.DISCARD and move.tiles[0] == player.drawn), None)
