"""The rules that a situation's ruling does not show, and what a game tells its players."""

from collections import Counter
from random import Random

import pytest

from engine.errors import InputError
from engine.play.game import Game, open_view
from engine.play.moves import PASS, RON, Move, Verb, parse_move
from engine.play.waits import outlook
from engine.play.wall import shuffled_wall
from engine.rules import Length
from engine.simulation import Simulation
from engine.tiles import GLASS, HIDDEN, OPAQUE, finish_of, is_red, kind_of, parse, spell, tile_of
from engine.variants.mix import compose, with_cards_drawn
from tests.engine.situations import HANDS, play, played


@pytest.mark.parametrize(
    ("name", "seats", "start", "length", "tiles", "reds", "draws"),
    [
        ("marujan", 4, 25_000, "east", 136, "0m0p0s", 70),
        ("sanma", 3, 35_000, "south", 108, "0p0s", 55),
        ("wareme", 4, 25_000, "south", 136, "0m0p0s", 70),
        ("majsoul", 4, 25_000, "east", 136, "0m0p0s", 70),
        ("tenhou", 4, 25_000, "east", 136, "0m0p0s", 70),
        ("asura", 4, 25_000, "east", 136, "0m0p0s", 70),
        ("dorara", 4, 35_000, "east", 136, "0m0p0s", 70),
        ("bloodshed", 4, 50_000, "east", 108, "", 56),
        ("clairvoyance", 4, 25_000, "east", 136, "", 70),
        ("darkness", 4, 25_000, "east", 136, "0m0p0s", 70),
        ("dreamland", 4, 25_000, "east", 136, "0m0p0s", 70),
    ],
)
def test_the_table_of_each_rule_set(name, seats, start, length, tiles, reds, draws):
    game = Game(rules := compose(name))
    game.deal(shuffled_wall(rules, Random(0)))
    assert (game.state.scores, rules.length, game.state.live) == ([start] * seats, length, draws - 1)
    assert (len(rules.tiles), spell(filter(is_red, rules.tiles))) == (tiles, reds)


def results(rules, scores, **keys):
    """Of a one-hand game that ends in a draw with nobody ready."""
    hands = ["19m258p369s12345z", "19m147p258s12346z", "19m369p147s12357z", "19m148p269s45677z"][: len(scores)]
    moves = ["0 discard 2p", "pass"]
    game = play(rules=rules, length="hand", scores=scores, hands=hands, dora="3s", live=1, moves=moves, **keys).game
    return [(standing.seat, standing.result) for standing in game.state.standings]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("marujan", [(2, 51_300), (0, 5_000), (3, -15_000), (1, -41_300)]),
        ("tenhou", [(2, 51_300), (0, 5_000), (3, -15_000), (1, -41_300)]),
        ("majsoul", [(2, 31_300), (0, 5_000), (3, -5_000), (1, -31_300)]),
    ],
)
def test_m18_results_have_return_uma_and_oka_and_a_tie_goes_to_the_earlier_seat(rules, expected):
    assert results(rules, [25_000, 8_700, 40_300, 25_000], pot=1000) == expected


def test_m18_results_are_counted_from_the_start_in_dorara_and_bloodshed():
    assert results("dorara", [45_000, 35_000, 30_000, 30_000]) == [(0, 25_000), (1, 5_000), (2, -10_000), (3, -20_000)]
    standings = played("b3-bust").game.state.standings
    assert [(each.seat, each.result) for each in standings] == [(1, 32_500), (3, 22_000), (2, 11_000), (0, -65_500)]


def test_s5_sanma_results():
    assert results("sanma", [30_000, 50_000, 25_000]) == [(1, 45_000), (0, -10_000), (2, -35_000)]


def test_w1_dice_are_two_dice_and_everyone_sees_them():
    chance, totals = Random(0), Counter()
    for _ in range(360):
        totals[sum(shuffled_wall(compose("wareme"), chance).dice)] += 1
    assert totals.keys() == set(range(2, 13))
    assert totals[7] > 2 * totals[2]
    assert played("w1-dice-11").game.view(None).broken_wall.seat == 2


def test_a1_every_direction_is_drawn_and_a_seat_learns_only_its_own_exchange():
    chance = Random(0)
    assert {shuffled_wall(compose("asura"), chance).direction for _ in range(30)} == {"right", "across", "left"}
    assert {shuffled_wall(compose("sanma+asura"), chance).direction for _ in range(30)} == {"right", "left"}
    view = played("a1-right").game.view(0)
    assert [spell(player.received) for player in view.players] == ["257s", "9m34z", "???", "???"]


def test_a2_a_winners_tiles_and_the_ura_stay_face_down_until_the_hand_ends():
    view = played("a2-ura-are-those-of-the-moment").game.view(2)
    assert (set(view.players[1].hand), set(view.wins[0].hand), view.wins[0].score) == ({HIDDEN}, {HIDDEN}, None)
    ended = played("a12-winner-counts-toward-four-riichi").game.view(None)
    assert not any(HIDDEN in player.hand for player in ended.players)
    assert len(ended.result.ura) == 1


def test_b2_voids_are_shown_together():
    hands = ["123456789m1234p", "123456789s5678p", "123456789m1234s", "123456789p5678s"]
    moves = ["0 exchange 123m", "1 exchange 123s", "2 exchange 123m", "3 exchange 123p"]
    moves += ["3 void m", "0 void s", "2 void p", "1 void p"]
    voids = [
        [player.void for player in play(rules="bloodshed", hands=hands, dora="", moves=made).game.view(None).players]
        for made in (moves[:-1], moves)
    ]
    assert voids == [[None] * 4, [2, 1, 1, 0]]


def test_g1_three_of_each_kind_are_glass():
    finishes = Counter((kind_of(tile), finish_of(tile)) for tile in compose("clairvoyance").tiles)
    assert finishes == {(kind, finish): copies for kind in range(34) for finish, copies in ((GLASS, 3), (OPAQUE, 1))}


def test_k5_others_see_a_face_down_tile_only_in_the_replay():
    game = played("k3-lock-keeps-it-dark").game
    views = game.view(0), game.view(3), game.view(None), open_view(game.rules, game.events)
    assert [spell([view.players[0].river[0].tile]) for view in views] == ["8s", "?", "?", "8s"]


def test_r1_one_card_of_each_group_is_drawn():
    chance, rules = Random(0), compose("dreamland")
    drawn = [with_cards_drawn(rules, chance).cards for _ in range(60)]
    assert [set(cards) for cards in zip(*drawn, strict=True)] == [set(deck) for deck in rules.decks.values()]


def test_r2_everyone_can_read_the_same_cards_throughout():
    simulation = Simulation(compose("dreamland", Length.EAST), ["random"] * 4, 0)
    read = {simulation.game.view(viewer).rules.cards for _ in simulation.steps() for viewer in (None, 1)}
    assert [len(cards) for cards in read] == [3]


def test_a_refused_answer_changes_nothing():
    game = play(rules="majsoul", draws="8m", moves=["0 discard 8m"]).game
    before = game.number, game.state.snapshot(), game.questions
    for answers, cause in ({1: RON}, "not every seat"), ({1: RON, 2: RON}, "'2 ron'"), ({0: PASS}, "'0 pass'"):
        with pytest.raises(InputError, match=cause):
            game.play(answers)
    with pytest.raises(InputError, match="no hand is due"):
        game.deal(game.state.wall)
    assert (game.number, game.state, game.questions) == before


def test_nobody_need_wait_for_a_seat_that_is_outranked():
    game = play(rules="majsoul", draws="8m", moves=["0 discard 8m"]).game
    assert game.outranked({1: RON}) == [2]
    assert game.outranked({2: Move(Verb.PON, parse("88m"))}) == []
    assert game.outranked({1: parse_move("chi 67m", game.rules)}) == []


def test_outlook_gives_waits_unseen_copies_yaku_and_furiten():
    def seen(view, discard=None):
        waits, furiten = outlook(view, discard and parse(discard)[0])
        return [(spell([tile_of(wait.kind)]), wait.unseen, wait.has_yaku) for wait in waits], furiten

    waiting = play(draws="8m 8m", moves=["0 discard 8m", "pass"]).game.view(1)
    assert seen(waiting, "8m") == ([("5m", 4, True), ("8m", 2, True)], True)
    assert seen(play().game.view(2)) == ([], False)
    no_yaku = play(hands=[HANDS[0], "12399m456p13789s", *HANDS[2:]]).game.view(1)
    assert seen(no_yaku) == ([("2s", 4, False)], False)
