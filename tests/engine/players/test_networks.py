"""What the networks have learned."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from engine.play.moves import DISCARDS
from engine.play.waits import waits_of
from engine.players import choose
from engine.players.field import Field
from engine.players.judge import judge
from engine.players.places import Places
from engine.rules import Length
from engine.simulation import Simulation
from engine.tiles import KINDS, kind_of, parse
from engine.variants.mix import compose
from tests.engine.players.positions import RIICHI_DRAWS, RIICHI_HAND, RIICHI_MOVES, answer, facing_riichi, position


def kind(text):
    return kind_of(parse(text)[0])


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_new_process_that_plays_starts_no_threads_and_loads_no_trainer():
    script = (
        "import os, sys; from engine.simulation import Simulation; from engine.variants.mix import compose;"
        "next(Simulation(compose(), ['strong'] * 4, 1).steps());"
        "print(len(os.listdir('/proc/self/task')), 'jax' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], env={}, capture_output=True).stdout == b"1 False\n"


@pytest.mark.parametrize("name", ["marujan", "majsoul3", "asura", "bloodshed", "darkness", "clairvoyance"])
def test_strong_loses_little_by_not_searching(name):
    simulation = Simulation(compose(name, Length.HAND), ["normal"] * 4, name)
    game = simulation.game
    losses = []
    for _ in simulation.steps():
        for seat, moves in game.questions.items():
            points = {verdict.move: verdict.points for verdict in judge(game.view(seat), moves)}
            losses.append(max(points.values()) - points[choose("strong", game.view(seat), moves, Random(0))])
    assert len(losses) > 15 and np.median(losses) == 0 and np.mean(losses) < 30


@pytest.mark.parametrize("name", ["tenhou", "tenhou3", "asura", "bloodshed"])
def test_its_reading_is_borne_out_by_what_others_hold(name):
    """It has seldom met `normal`, so this asks only for the right size and the right direction."""
    simulation = Simulation(compose(name, Length.EAST), ["normal"] * 4, 1)
    game = simulation.game
    if_ready, if_not, on_waits, on_others = [], [], [], []
    for answers in simulation.steps():
        seat = game.state.turn
        if seat not in answers or answers[seat].verb not in DISCARDS or game.number % 3:
            continue
        for rival in Field(game.view(seat)).rivals:
            player = game.state.players[rival.seat]
            waits = waits_of(game.state, player)
            if not player.riichi:
                (if_ready if waits else if_not).append(rival.ready)
            for each in KINDS if waits else ():
                (on_waits if each in waits else on_others).append(rival.waits[each])
    assert sum(if_ready) / len(if_ready) > 2 * sum(if_not) / len(if_not)
    assert 0.3 > sum(on_waits) / len(on_waits) > 1.4 * sum(on_others) / len(on_others)


def test_a_riichi_is_read_by_furiten_and_suji():
    (waits,) = (
        rival.waits for rival in Field(facing_riichi("3589m2468p4688s6z", "5p").view(3)).rivals if rival.seat == 0
    )
    assert waits[kind("9m")] == waits[kind("8s")] == 0
    assert 0 < waits[kind("1z")] < waits[kind("8m")] < waits[kind("5m")] < 0.25
    assert waits[kind("4p")] < waits[kind("4m")]  # 1p is in the river


def test_a_wide_ready_hand_is_likelier_to_win_than_a_far_one():
    def chance(hand):
        game = position({0: hand}, "4z")
        return judge(game.view(0), game.questions[0])[0].opinion.forecast.win_chance

    assert chance("234567m23p22678s") > 0.6 > 0.2 > chance("148m259p369s1267z") > 0


def test_a_lead_is_worth_more_the_later_it_is_held():
    def gain(at):
        worth = Places(position({}, "1z", round=at, length="south").view(0), 0)
        return worth.worth(np.array([34_000, 22_000, 22_000, 22_000])) - worth.worth(np.full(4, 25_000))

    assert 0 < gain("E1") < gain("S1") < gain("S3")


def test_a_turn_as_dealer_that_is_still_to_come_is_worth_something():
    game = position({}, "1z", round="E3")
    even = np.full(4, 25_000)
    worths = [Places(game.view(seat), seat).worth(even) for seat in range(4)]
    last_dealer = (game.state.round.dealer + 1) % 4
    assert max(worths) == worths[last_dealer]


def test_nobody_waits_on_their_void_suit():
    hands = {0: "123456m234p1479s", 1: "789m1155667p238s", 2: "112233m899p2256s", 3: "445566m778p3345s"}
    moves = ["0 exchange 149s", "1 exchange 238s", "2 exchange 899p", "3 exchange 334s"]
    moves += ["0 void s", "1 void s", "2 void p", "3 void m"]
    field = Field(position(hands, "5p", moves, rules="bloodshed", direction="right").view(0))
    waits_by_suit = [[rival.waits[9 * suit : 9 * suit + 9].any() for suit in range(3)] for rival in field.rivals]
    assert waits_by_suit == [[True, True, False], [True, False, True], [False, True, True]]


def glass_scene(hand):
    hands = {0: RIICHI_HAND, 1: hand, 3: "345678m123p7899s"}
    return Field(position(hands, f"{RIICHI_DRAWS} 6z", [*RIICHI_MOVES, "pass"], rules="clairvoyance").view(3))


def test_glass_tells_who_is_ready_and_on_what():
    reached, scattered, _ = glass_scene("147m258p369s3356z").rivals
    assert {each for each in KINDS if reached.waits[each]} == {kind("2s"), kind("5s")}
    assert scattered.ready == scattered.near == 0


def test_it_narrows_the_wait_of_a_hand_with_four_hidden_tiles():
    hands = {0: "2*34m5*67p7*89p34s4*4z", 3: "345678m345p6799s"}
    game = position(hands, f"{RIICHI_DRAWS} 6m", [*RIICHI_MOVES, "pass"], rules="clairvoyance")
    waits = Field(game.view(3)).rivals[0].waits
    assert waits[kind("2s")] > 0.1 and waits[kind("1z")] == 0
    assert answer(game, 3, "expert")[-2:] not in ("2s", "5s")


def test_a_glass_copy_that_does_not_show_is_in_the_wall():
    hands = {0: "234m567p789p35*s44z", 1: "1*4*7*m2*5*8*p3*9*s33556z", 2: "2*5*8*m3*6*9*p1*7*s11226z"}
    scene = Field(position(hands, "7z", rules="clairvoyance").view(0))
    assert scene.drawn[kind("5s")] > 1.1 * scene.drawn[kind("4s")]  # the viewer holds the opaque 5s
