"""Games in which `expert` plays itself, now and then trying another move."""

from collections.abc import Sequence
from math import log
from pathlib import Path
from random import Random

from engine.play.game import Game
from engine.play.moves import Move
from engine.play.wall import shuffled_wall
from engine.players import suggest
from engine.players.field import Field
from engine.players.judge import opinions, verdicts_from
from engine.players.opening import OPENINGS
from engine.players.options import options_of
from engine.players.secrecy import SECRETS
from engine.rules import Length
from engine.variants.mix import compose, with_cards_drawn
from training.lessons import write_lessons
from training.notebook import Notebook

# How often each is played
RULE_SETS = {
    "marujan": 20,
    "tenhou": 6,
    "majsoul": 3,
    "wareme": 3,
    "dorara": 3,
    "wrc": 1,
    "ema": 1,
    "mleague": 1,
    "sanma": 9,
    "majsoul3": 6,
    "tenhou3": 5,
    "asura": 10,
    "bloodshed": 17,
    "clairvoyance": 5,
    "darkness": 4,
    "dreamland": 5,
    "tenhou+kuitan=off": 1.5,
    "tenhou+min-han=2": 2,
    "majsoul+min-han=4": 0.7,
    "majsoul+uma=0/0/0/0": 0.5,
    "wareme+dorara": 0.7,
    "sanma+asura": 1,
    "majsoul3+dorara": 0.5,
    "asura+clairvoyance": 0.5,
    "bloodshed+darkness": 0.5,
}
_SOUTH_GAMES = 0.2
_WANDERING = 8  # points of noise on each move's figure
_FAR_WANDERING = 250
_FAR_SHARE = 0.05  # of decisions
_PLAIN_SHARE = 0.06  # of seats in a hand, which play as `normal` does, since people do not play like `expert`


def record_games(path: Path, games: int, rule_sets: Sequence[str] = (), length: Length | None = None) -> None:
    """Writes their lessons to the file, whose name is also their seed."""
    chance = Random(path.stem)
    notebook = Notebook(chance)
    for _ in range(games):
        name = chance.choice(rule_sets) if rule_sets else chance.choices(list(RULE_SETS), list(RULE_SETS.values()))[0]
        is_south = Length.SOUTH in compose(name).lengths and chance.random() < _SOUTH_GAMES
        rules = compose(name, length or (Length.SOUTH if is_south else Length.EAST))
        _play(Game(with_cards_drawn(rules, chance) if rules.decks else rules), notebook, chance)
    write_lessons(path, notebook.lessons())


def _play(game: Game, notebook: Notebook, chance: Random) -> None:
    while not game.over:
        game.deal(shuffled_wall(game.rules, chance))
        plain = [chance.random() < _PLAIN_SHARE for _ in range(game.rules.seats)]
        while game.questions:
            game.play({seat: _answer(game, seat, notebook, chance, plain=plain[seat]) for seat in game.questions})
        notebook.end_hand(game.state)


def _answer(game: Game, seat: int, notebook: Notebook, chance: Random, *, plain: bool) -> Move:
    view = game.view(seat)
    moves = game.questions[seat]
    if plain or len(moves) == 1 or moves[0].verb in (*OPENINGS, *SECRETS):
        return suggest(view, moves)
    field = Field(view)
    found = opinions(field, options_of(field, moves), searching=True)
    noise = _FAR_WANDERING if chance.random() < _FAR_SHARE else _WANDERING
    verdicts = verdicts_from(field, moves, found)
    chosen = max(verdicts, key=lambda verdict: verdict.points - noise * log(chance.expovariate(1)))  # Gumbel noise
    if chosen.opinion and verdicts[0].opinion:
        notebook.note(game.state, field, found, chosen.opinion)
    return chosen.move
