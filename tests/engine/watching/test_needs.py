"""What a seat needs in the last hand is the least win after which the referee ranks it above its rival."""

from itertools import islice
from random import Random

import pytest

from bot.base.catalogue import words
from engine.play.apply import apply
from engine.play.ending import standings
from engine.play.events import Paid, Won
from engine.play.game import Game
from engine.play.outcomes import Round, Win
from engine.play.wall import shuffled_wall
from engine.play.wins import collect
from engine.variants.mix import compose, with_cards_drawn
from engine.watching.needs import is_last_hand, need_of, possible_scores
from render.watching.wording import need_text
from tests.engine.situations import CASES, play, played
from tests.engine.watching.games import RULE_SETS


def is_above_after(state, seat, rival, source, score):
    table = state.snapshot()
    for event in collect(table, Win(seat, source, 1, (), (), score)):
        if isinstance(event, Paid):
            apply(table, event)
    places = {standing.seat: standing.shown_place for standing in standings(table)}
    return places[seat] < places[rival]


def last_hand(rules, chance):
    game = Game(with_cards_drawn(rules, chance))
    spread = chance.choice([5, 40, 300])
    scores = [30_000 + 100 * chance.randint(-spread, spread) for _ in range(rules.seats)]
    at = Round(0, rules.seats, chance.randrange(4), rules.seats - 1)
    game.deal_at(shuffled_wall(game.rules, chance), at, scores, 1000 * chance.randrange(3))
    return game


@pytest.mark.parametrize("name", [*RULE_SETS, "sanma+wareme"])
def test_it_is_enough_and_nothing_less_is(name):
    chance = Random(name)
    for _ in range(5):
        game = last_hand(compose(name), chance)
        state = game.state
        for seat in islice(state.ranking(), 1, None):
            need = need_of(game.view(None), seat)
            third_parties = [other for other in state.others(seat) if other != need.rival]
            for least, sources in (need.ron, third_parties), (need.direct, [need.rival]), (need.tsumo, [None]):
                scores = possible_scores(game.rules, tsumo=sources == [None])
                enough = (s for s in scores if all(is_above_after(state, seat, need.rival, by, s) for by in sources))
                assert (least and least.score) == next(enough, None)


def test_every_win_of_the_situations_has_a_worth_that_is_considered():
    for name in CASES:
        game = played(name).game
        for win in (event.win for event in game.events if isinstance(event, Won)):
            worths = {score.base for score in possible_scores(game.rules, tsumo=win.source is None)}
            assert win.score.base in worths or win.score.yakuman > 1, name


@pytest.mark.parametrize(
    ("keys", "seat", "text"),
    [
        ({"scores": [30_000, 26_100, 23_900, 20_000]}, 1, "ron 4,500 · direct 2,000 · tsumo 800/1,600"),
        ({"scores": [26_100, 30_000, 23_900, 20_000]}, 0, "ron 3,900 · direct 2,000 · tsumo 800/1,500"),  # wins a tie
        (
            {"scores": [30_000, 26_100, 22_900, 20_000], "pot": 1000, "honba": 2},
            1,
            "ron 2,600 · direct any · tsumo 500/1,000",
        ),
        ({"scores": [30_000, 26_000, 24_000, 20_000]}, 3, "ron 4,400 · direct 2,400 · tsumo 1,200 all"),
        ({"scores": [90_000, 5_000, 3_000, 2_000]}, 1, "more than one win can bring"),
    ],
)
def test_in_words(keys, seat, text):
    view = play(round="E4", draws="9p", moves=[], **keys).game.view(None)
    assert is_last_hand(view) and need_text(need_of(view, seat), words("en")) == text


def test_a_hand_that_is_just_enough_wins_the_game_and_a_hundred_points_further_back_does_not():
    """Seat 1 wins 2,000 from seat 2, with a honba and a stick on the table."""
    for leader, is_enough in (33_200, True), (33_300, False):
        keys = {"round": "E4", "honba": 1, "pot": 1000, "scores": [leader, 30_000, 20_000, 49_000 - leader]}
        keys |= {"rules": "tenhou", "length": "east"}
        keys |= {"draws": "9p 9s 9p 1p", "moves": ["3 discard 9p", "0 discard 9s", "1 discard 9p"]}
        need = need_of(play(**keys).game.view(None), 1)
        keys["moves"] += ["2 discard 8m", "1 ron"]
        assert (need.ron.payments <= (2000,)) == is_enough == (play(**keys).game.state.ranking()[0] == 1)
