"""Whole games on the core alone, with people who take their time: what do the waits give away, and cost?"""

from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from bot.tables import deadlines
from bot.tables.change import TableChange
from bot.tables.state import Person, Stage, TableState
from bot.tables.store.games import Setup
from engine.play.game import Game
from engine.play.moves import PASS
from engine.play.unseen import ends_with_offer
from engine.play.wall import shuffled_wall
from engine.players import choose
from engine.variants.mix import compose

RULES = compose("marujan")
READING = 5  # seconds that people look at a hand's result
LENGTHS = {"under 1.5 s": (0.25, 1.5), "1.5-3 s": (1.5, 3), "3-6 s": (3, 6), "over 6 s": (6, 99)}


class Habits(NamedTuple):
    """Median seconds, which vary by a factor of about 1.6 each way."""

    turn: float
    claim: float
    lapses: float = 0  # the share of passes that are left to the clock


HABITS = {
    "quick": Habits(turn=1.5, claim=1),
    "usual": Habits(turn=4, claim=2.5, lapses=0.05),
    "as slow over claims": Habits(turn=3, claim=3),
    "inattentive": Habits(turn=5, claim=3, lapses=0.4),
}


class Wait(NamedTuple):
    seconds: float
    is_decoy: bool


@dataclass
class Timings:
    seconds: float = 0
    decoy_seconds: float = 0
    for_draws: list = field(default_factory=list)  # the next player's, with nothing of their own to answer
    after_discards: list = field(default_factory=list)  # the same, with their own claims among the real ones

    @property
    def lengthening(self):
        return self.decoy_seconds / (self.seconds - self.decoy_seconds)


def decoy_share(waits, shortest=0.25, longest=99):
    alike = [wait.is_decoy for wait in waits if shortest <= wait.seconds < longest]
    return sum(alike) / len(alike) if alike else None


@cache
def script(seed):
    """The walls and answers of a game between `normal` players."""
    chance, game, steps = Random(seed), Game(RULES), []
    while not game.over:
        if game.needs_deal:
            steps.append(shuffled_wall(RULES, chance))
            game.deal(steps[-1])
        else:
            steps.append(
                {seat: choose("normal", game.view(seat), moves, chance) for seat, moves in game.questions.items()}
            )
            game.play(steps[-1])
    return steps


def time_games(habits, people, games, scripts):
    timings = Timings()
    for number in range(games):
        _time_game(timings, script(number % scripts), habits, people, Random(number))
    return timings


def _time_game(timings, steps, habits, people, chance):
    seats = [Person(seat + 1, "", "") if seat < people else None for seat in range(RULES.seats)]
    chance.shuffle(seats)
    setup = Setup(1, 1, RULES, "normal", "en", 0)
    change = TableChange(setup, TableState(tuple(seats), Stage.PLAYING), Game(RULES), 0, chance, decoy_chance=chance)
    for step in steps:
        if not isinstance(step, dict):
            change.now += READING
            change.set(next_wall=step)
            change.deal({})
            continue
        if change.state.held:
            seconds = _sit_out_decoy(change, timings)
            timings.for_draws.append(Wait(seconds, True))
            timings.after_discards.append(Wait(seconds, True))
        _answer(change, step, habits, timings, chance)
    timings.seconds += change.now


def _sit_out_decoy(change, timings):
    seconds = change.state.since + change.state.decoy - change.now
    timings.decoy_seconds += seconds
    change.now += seconds
    change.end_decoy()
    return seconds


def _answer(change, answers, habits, timings, chance):
    game, began, number = change.game, change.now, change.game.number
    is_claim = any(PASS in moves for moves in game.questions.values()) and ends_with_offer(game.events)
    following = (game.state.turn + 1) % RULES.seats
    asked = [seat for seat in answers if change.state.seats[seat]]
    takes = {seat: _thinking(change, seat, answers[seat], habits, chance) for seat in answers}
    for seat in sorted(takes, key=takes.get):
        if game.number == number and not change.state.has_answered(seat):
            change.now = began + takes[seat]
            change.answer(seat, answers[seat])
    if game.number == number:
        _sit_out_decoy(change, timings)
    if is_claim:
        seconds = change.now - began
        timings.for_draws.append(Wait(seconds - takes.get(following, 0), is_decoy=asked in ([], [following])))
        timings.after_discards.append(Wait(seconds, is_decoy=not asked))


def _thinking(change, seat, move, habits, chance):
    moves, person = change.game.questions[seat], change.state.seats[seat]
    if not person:
        return 0 if PASS in moves else deadlines.THINKING
    if PASS not in moves:
        return habits.turn * chance.lognormvariate(0, 0.5)
    limit = deadlines.deadline(change.setup, change.state, person, moves) - change.state.since
    if move == PASS and chance.random() < habits.lapses:
        return limit
    return min(limit, habits.claim * chance.lognormvariate(0, 0.5))
