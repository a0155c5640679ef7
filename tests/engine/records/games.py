"""Seeded games between computer players, as records."""

from functools import cache
from random import Random

from engine.play.game import Game
from engine.play.wall import shuffled_wall
from engine.players import choose
from engine.records.record import Record, RecordedPlayer, Step
from engine.rules import Length
from engine.variants.mix import compose, with_cards_drawn


@cache
def recorded(name="marujan", length="hand", level="random", seed=0, rig=lambda wall: wall):
    """`rig` may change each wall before it is sealed."""
    chance, steps = Random(seed), []
    game = Game(with_cards_drawn(compose(name, Length(length)), chance))
    while not game.over:
        number = game.number
        answers = {seat: choose(level, game.view(seat), moves, chance) for seat, moves in game.questions.items()}
        events = game.play(answers) if answers else game.deal(rig(shuffled_wall(game.rules, chance)))
        steps.append(Step(number, answers, events))
    entrants = (
        RecordedPlayer("雀鬼\u2028Aki"),
        RecordedPlayer(),
        RecordedPlayer(level=level),
        RecordedPlayer(level=level),
    )
    return Record(7, "2027-03-10T12:30:00+00:00", game.rules, entrants[: game.rules.seats], steps)
