"""What holds of every level, in every rule set."""

from dataclasses import replace
from random import Random

import pytest

from engine.play.game import Game
from engine.play.wall import shuffled_wall
from engine.players import LEVELS, choose, suggest
from engine.players.appraisal import appraise, frame
from engine.players.routes import routes_of
from engine.rules import Length
from engine.scoring.winning_hand import WinningHand
from engine.shanten import count, shanten
from engine.simulation import Simulation
from engine.tiles import EAST
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.benchmarks import levels

MIXES = ["asura+clairvoyance", "sanma+darkness", "wareme+dorara", "bloodshed+darkness", "sanma+asura"]


@pytest.mark.parametrize("name", [variant.name for variant in VARIANTS] + MIXES)
def test_every_answer_is_one_that_was_offered(name):
    rules = compose(name, Length.HAND)
    simulation = Simulation(rules, ["expert", "strong", "easy", "random"], name)
    game = simulation.game
    for answers in simulation.steps():
        for seat, move in answers.items():
            assert move in game.questions[seat]
            assert suggest(game.view(seat), game.questions[seat]) in game.questions[seat]
    assert game.over


def test_the_same_seed_gives_the_same_game():
    def events(seed):
        return Simulation(compose("dreamland", Length.HAND), list(LEVELS), seed).run().events

    assert events(1) == events(1) != events(2)


@pytest.mark.parametrize("name", ["marujan", "asura", "darkness"])
def test_hidden_tiles_change_no_decision(name):
    """The others let go what they draw, so their hands and the end of the wall can change places unseen."""
    rules = compose(name)
    wall = shuffled_wall(rules, Random(name))
    first, *others = wall.hands
    kept = 3 if rules.opening else 0  # what they pass in the exchange
    hands = [tuple(sorted(hand[:kept] + wall.draws[-13 * n :][kept:13])) for n, hand in enumerate(others, 1)]
    tail = [
        tile for n, hand in reversed(list(enumerate(others, 1))) for tile in wall.draws[-13 * n :][:kept] + hand[kept:]
    ]
    twin = replace(wall, hands=(first, *hands), draws=(*wall.draws[:-39], *tail), ura=wall.ura[::-1])

    def decisions(dealt):
        game, made = Game(rules), []
        game.deal(dealt)
        while game.state.draws_made < 28 and not game.state.result:
            answers = {}
            for seat, moves in game.questions.items():
                wanted = (
                    wall.hands[seat][:3] if game.state.phase in rules.opening else (game.state.players[seat].drawn,)
                )
                answers[seat] = next((move for move in moves if move.tiles == wanted), moves[-1])
            if 0 in answers:
                made.append([choose(level, game.view(0), game.questions[0], Random(0)) for level in LEVELS])
                answers[0] = made[-1][-1]
            game.play(answers)
        return made

    assert twin.hands != wall.hands
    assert len(decisions(wall)) > 3
    assert decisions(wall) == decisions(twin)


@pytest.mark.parametrize("name", ["tenhou", "bloodshed"])
def test_the_quick_counts_agree_with_the_referee(name):
    rules, wins = compose(name), 0
    for seed in range(3):
        simulation = Simulation(rules, ["normal"] * 4, seed)
        game = simulation.game
        for _ in simulation.steps():
            seat = game.state.turn
            player = game.state.players[seat]
            if player.void is None:
                steps = routes_of(game.view(seat), seat)[0].progress(player.counts)[0]
                assert steps == shanten(player.counts, len(player.melds), rules.quad_pairs) or steps > 2
        for win in (event.win for event in game.events if hasattr(event, "win")):
            within = frame(rules, EAST, EAST, win.melds)
            quick = appraise(within, count(win.hand), win.tile >> 2)
            score = rules.value(rules, WinningHand((*win.hand, win.tile), win.melds, win.tile, tsumo=False))
            han, fu = (quick.closed, quick.closed_fu) if within.closed else (quick.open, quick.open_fu)
            assert han == (sum(item.value for item in score.yaku) if score else 0)
            assert not score or fu == score.fu
            wins += 1
    assert wins > 8


def test_normal_beats_random():
    place, gain, _ = levels.play_deal("marujan", Length.EAST, seed=0, deal=0, challenger="normal", others="random")
    assert place < 1.6 and gain > 0
