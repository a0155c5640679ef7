"""What `expert` has learned."""

import struct
from base64 import b85encode
from itertools import pairwise
from random import Random

import pytest

from engine.play.moves import DISCARDS
from engine.play.waits import waits_of
from engine.players.expert import has_learned, judge
from engine.players.learned.network import Features, Network
from engine.players.learned.places import PlaceWorth
from engine.players.learned.scene import TableScene
from engine.simulation import Simulation
from engine.tiles import KINDS, kind_of, parse
from engine.variants.mix import compose
from tests.engine.players.positions import RIICHI_DRAWS, RIICHI_HAND, RIICHI_MOVES, answer, facing_riichi, position


def kind(text):
    return kind_of(parse(text)[0])


def test_the_packed_network_agrees_with_plain_arithmetic():
    chance = Random(0)
    shape = (6, 5, 4, 2)
    layers = [
        [[chance.randint(-64, 64) / 32 for _ in range(width)] for _ in range(inputs + 1)]
        for inputs, width in pairwise(shape)
    ]
    weights = [weight for rows in layers for row in rows for weight in row]
    network = Network(shape, b85encode(struct.pack(f"<{len(weights)}e", *weights)).decode())
    for _ in range(20):
        values = [chance.choice((0, 1, chance.uniform(-9, 9))) for _ in range(6)]
        first, rest = Features(), Features(2)
        first.put(*values[:2])
        rest.put(*values[2:])
        for rows in layers:
            sums = [sum(map(float.__mul__, column, [*values, 1])) for column in zip(*rows, strict=True)]
            values = [max(each, 0) for each in sums]
        assert network.outputs(rest, network.shared(first)) == pytest.approx(sums, abs=0.001)


def test_its_reading_is_borne_out_by_what_others_hold():
    """It has never met `normal`, so this asks only for the right size and the right direction."""
    simulation = Simulation(compose("tenhou"), ["normal"] * 4, 1)
    game = simulation.game
    if_ready, if_not, on_waits, on_others = [], [], [], []
    for answers in simulation.steps():
        seat = game.state.turn
        if seat not in answers or answers[seat].verb not in DISCARDS or game.number % 3:
            continue
        for rival in TableScene(game.view(seat)).rivals:
            player = game.state.players[rival.seat]
            waits = waits_of(game.state, player)
            if not player.riichi:
                (if_ready if waits else if_not).append(rival.ready)
            for each in KINDS if waits else ():
                (on_waits if each in waits else on_others).append(rival.waits[each])
    assert sum(if_ready) / len(if_ready) > 3 * sum(if_not) / len(if_not)
    assert 0.2 > sum(on_waits) / len(on_waits) > 1.4 * sum(on_others) / len(on_others)


def test_a_riichi_is_read_by_furiten_and_suji():
    (waits,) = (
        rival.waits for rival in TableScene(facing_riichi("3589m2468p4688s6z", "5p").view(3)).rivals if rival.seat == 0
    )
    assert waits[kind("9m")] == waits[kind("8s")] == 0
    assert 0 < waits[kind("1z")] < waits[kind("8m")] < waits[kind("5m")] < 0.25
    assert waits[kind("4p")] < waits[kind("4m")]  # 1p is in the river


def test_a_wide_ready_hand_is_likelier_to_win_than_a_far_one():
    def chance(hand):
        game = position({0: hand}, "4z")
        return judge(game.view(0), game.questions[0])[0].win_chance

    assert chance("234567m23p22678s") > 0.6 > 0.2 > chance("148m259p369s1267z") > 0


def test_a_lead_is_worth_more_the_later_it_is_held():
    def gain(at):
        worth = PlaceWorth(position({}, "1z", round=at, length="south").view(0))
        return worth.of([34_000, 22_000, 22_000, 22_000], False) - worth.of([25_000] * 4, False)

    assert 0 < gain("E1") < gain("S1") < gain("S3")


def test_a_turn_as_dealer_that_is_still_to_come_is_worth_something():
    game = position({}, "1z", round="E3")
    even = [25_000] * 4
    worths = [PlaceWorth(game.view(seat)).of(even, False) for seat in range(4)]
    last_dealer = (game.state.round.dealer + 1) % 4
    assert max(worths) == worths[last_dealer]


@pytest.mark.parametrize(
    ("name", "learned"),
    [("marujan", True), ("wareme+dorara", True), ("clairvoyance", True), ("sanma", False), ("bloodshed", False)],
)
def test_the_networks_judge_only_rules_like_those_they_were_trained_under(name, learned):
    assert has_learned(compose(name)) == learned


def glass_scene(hand):
    hands = {0: RIICHI_HAND, 1: hand, 3: "345678m123p7899s"}
    return TableScene(position(hands, f"{RIICHI_DRAWS} 6z", [*RIICHI_MOVES, "pass"], rules="clairvoyance").view(3))


def test_glass_tells_who_is_ready_and_on_what():
    reached, scattered, _ = glass_scene("147m258p369s3356z").rivals
    assert {each for each in KINDS if reached.waits[each]} == {kind("2s"), kind("5s")}
    assert scattered.ready == scattered.near == 0


def test_it_narrows_the_wait_of_a_hand_with_four_hidden_tiles():
    hands = {0: "2*34m5*67p7*89p34s4*4z", 3: "345678m345p6799s"}
    game = position(hands, f"{RIICHI_DRAWS} 6m", [*RIICHI_MOVES, "pass"], rules="clairvoyance")
    waits = TableScene(game.view(3)).rivals[0].waits
    assert waits[kind("2s")] > 0.1 and waits[kind("1z")] == 0
    assert answer(game, 3, "expert")[-2:] not in ("2s", "5s")


def test_a_glass_copy_that_does_not_show_is_in_the_wall():
    hands = {0: "234m567p789p35*s44z", 1: "1*4*7*m2*5*8*p3*9*s33556z", 2: "2*5*8*m3*6*9*p1*7*s11226z"}
    scene = TableScene(position(hands, "7z", rules="clairvoyance").view(0))
    assert scene.in_wall[kind("5s")] > 1.1 * scene.in_wall[kind("4s")]  # the viewer holds the opaque 5s
