"""The host's mjai program plays under the referee, with no table and no Discord."""

from random import Random

from bot.base.program_settings import ProgramSettings
from bot.base.programs import ProgramPlayer
from engine.play.game import Game
from engine.play.wall import shuffled_wall
from engine.players import suggest
from engine.rules import Rules


async def play_against(settings: ProgramSettings, rules: Rules, seat: int = 0, seed: int = 0) -> tuple[Game, int]:
    """One game against `normal`, and how many moves the program made. Its first fault is raised."""
    game = Game(rules)
    chance = Random(seed)
    player = ProgramPlayer(settings, rules, seat)
    made = 0
    try:
        await player.start()
        while not game.over:
            if game.needs_deal:
                game.deal(shuffled_wall(rules, chance))
                continue
            answers = {each: suggest(game.view(each), moves) for each, moves in game.questions.items()}
            if len(moves := game.questions.get(seat, ())) > 1:
                answers[seat] = await player.choose(game.events, moves)
                made += 1
            game.play(answers)
    finally:
        await player.close()
    return game, made
