import io
import json
import subprocess
import sys
from copy import deepcopy
from functools import cache
from random import Random

import pytest
from jansou.validation.cli import main as validate

from bot.cli import main
from engine.errors import InputError
from engine.play.moves import PASS
from engine.records.mjai import fits_mjai, to_mjai
from engine.records.mjai_player import MAX_LINE, MjaiPlayer
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.benchmarks import arena
from tests.engine.players.positions import position

TENHOU = compose("tenhou")
READY = ["2m", "3m", "4m", "5m", "6m", "7m", "2p", "3p", "2s", "2s", "6s", "7s", "8s"]
START = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0, "dora_marker": "W"}
START |= {"scores": [25000] * 4, "tehais": [READY, *[["?"] * 13] * 3]}
DRAW = {"type": "tsumo", "actor": 0, "pai": "N"}


@pytest.fixture
def kawa(monkeypatch, capsys):
    def run(*arguments, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def lines(*batches):
    return "".join(json.dumps(batch) + "\n" for batch in batches).encode()


@cache
def lively_log():
    game = Simulation(compose("tenhou", Length.HAND), ["random", "normal", "random", "easy"], 5).run()
    return to_mjai(game.rules, game.events, "abcd")


def test_jansou_accepts_the_logs(kawa, tmp_path):
    status, out, _ = kawa("simulate", "--rules", "tenhou", "--games", 4, "--seed", 1, "--mjai", tmp_path / "new")
    logs = sorted((tmp_path / "new").glob("*.jsonl"))
    events = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    wins = [event for event in events if event["type"] == "hora"]
    assert (status, len(logs)) == (0, 4)
    assert json.loads(out)["hands"] == sum(event["type"] == "start_kyoku" for event in events)
    assert len(wins) > 10 and all("deltas" in win for win in wins) and any(win["ura_markers"] for win in wins)
    assert validate(list(map(str, logs))) == 0


def test_a_double_ron_gives_each_winner_their_own_deltas():
    hands = {1: "234567m23p22678s", 2: "234567m56p33678s"}
    game = position(hands, "4p", ["0 discard 4p", "1 ron", "2 ron"], honba=1, pot=1000)
    wins = [event["deltas"] for event in to_mjai(game.rules, game.events, "abcd") if event["type"] == "hora"]
    assert wins == [[-2300, 3300, 0, 0], [-2000, 0, 2000, 0]]


def test_only_plain_rules_fit():
    fitting = [variant.name for variant in VARIANTS if fits_mjai(compose(variant.name))]
    assert fitting == ["marujan", "sanma", "majsoul", "tenhou", "majsoul3", "tenhou3", "wrc", "ema", "mleague"]


@pytest.mark.parametrize("name", ["tenhou", "sanma", "tenhou3", "wrc"])
def test_a_player_that_follows_the_log_is_offered_the_same_moves(name, monkeypatch):
    offered = []
    monkeypatch.setattr(
        "engine.records.mjai_player.choose", lambda _, view, moves, __: offered.append(moves) or moves[0]
    )
    simulation = Simulation(compose(name, Length.EAST), ["easy", "random", "normal", "random"], 2)
    game = simulation.game
    players = [MjaiPlayer(game.rules, seat, "easy") for seat in range(game.rules.seats)]
    sent = [0] * len(players)
    for answers in simulation.steps():
        if game.state.hands_dealt > 2:
            break
        log = to_mjai(game.rules, game.events, "abcd")
        for seat in answers:
            action = players[seat].answer(json.dumps(log[sent[seat] :]).encode())
            assert offered.pop() == game.questions[seat]
            assert action["actor"] == seat or game.questions[seat][0] == PASS
            sent[seat] = len(log)


def test_riichienv_takes_every_answer():
    class InProcess(arena.Seat):
        def __init__(self, seat):
            self.name, self.seat, self.player = "", seat, MjaiPlayer(TENHOU, seat, ("random", "normal")[seat % 2])

        def ask(self, line):
            return json.dumps(self.player.answer(line.encode()))

    seats = [InProcess(seat) for seat in range(4)]
    players = [player for seed in range(2) for player in arena.play(seats, seed, "4p-red-east")["players"]]
    assert not any(player.get("illegal") or player.get("declined") for player in players)
    assert all(sum(player.get(mark, 0) for player in players) for mark in ("win", "riichi", "call"))


def test_the_command_declares_riichi_in_two_steps_and_wins():
    given = lines(
        [{"type": "start_game"}],
        [START, DRAW],
        [{"type": "reach", "actor": 0}],
        {"type": "dahai", "actor": 0, "pai": "N"},
        [{"type": "tsumo", "actor": 1, "pai": "?"}, {"type": "dahai", "actor": 1, "pai": "1p"}],
    )
    given = b"\xef\xbb\xbf" + given.replace(b"\n", b"\r\n\r\n")
    done = subprocess.run(arena.command("strong", 0), input=given, capture_output=True, check=True)
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"type": "none"},
        {"type": "reach", "actor": 0},
        {"type": "dahai", "actor": 0, "pai": "N", "tsumogiri": True},
        {"type": "none"},
        {"type": "hora", "actor": 0, "target": 1, "pai": "1p"},
    ]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (b"hello\n", "line 1: not JSON, at column 1"),
        pytest.param(b"9" * 5000, "line 1: a number is too long", id="digits"),
        (b"[]\n\xff\xfe[\n", "line 2: not JSON in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" + b" " * MAX_LINE + b"]", "at most 1,000,000 bytes"),
        (b"[7]", 'event 1: an event is an object with a "type"'),
        (lines([DRAW]), "start_kyoku comes first"),
        (lines([START, {"type": "flower"}]), "event 2: 'flower': no such event"),
        (lines([START, DRAW, {"type": "kita", "actor": 0}]), "tenhou has no pulling of North"),
        (lines([START, DRAW | {"pai": "0z"}]), "not '0z'"),
        (lines([START, DRAW, DRAW]), "not seat 0's draw"),
        (lines([START, DRAW, {"type": "dahai", "actor": 0, "pai": "C"}]), "seat 0 does not hold C"),
        (lines([START | {"tehais": [["1m"] * 13] * 4}]), "one 1m too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(kawa, given, cause):
    status, _, error = kawa("mjai", 0, given=given)
    assert status == 2 and cause in error and error.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mjai 4", "SEAT must be from 0 to 3"),
        ("mjai 0 --level best", "invalid choice"),
        ("mjai 0 --rules bloodshed", "mjai cannot describe bloodshed"),
        ("simulate --rules asura --games 1 --seed 1 --mjai DIR", "mjai cannot describe asura"),
        ("simulate --rules tenhou --games 0 --seed 1", "--games must be 1 or more"),
        ("simulate --rules tenhou --length hand --games 1 --seed 1 --mjai FILE", "--mjai cannot write to"),
    ],
)
def test_a_wrong_call_gets_one_line(kawa, tmp_path, arguments, cause):
    paths = {"DIR": tmp_path / "logs", "FILE": tmp_path / "file"}
    paths["FILE"].touch()
    status, _, error = kawa(*(paths.get(word, word) for word in arguments.split()))
    assert status == 2 and cause in error and error.count("\n") == 1


def mangled(log, chance):
    log = deepcopy(log[: chance.randrange(2, len(log))])
    for _ in range(chance.randint(1, 2)):
        place, other = max(chance.randrange(len(log)) for _ in range(3)), chance.choice(lively_log())
        key = chance.choice(list(log[place]) or ["type"])
        junk = [None, True, -1, 0, 3, 2**70, 1.5, "", "?", "5mr", "E", "reach", "ankan", "kakan", [], ["1m"] * 4, {}]
        match chance.randrange(4):
            case 0:
                log[place][key] = chance.choice([*junk, other.get(key)])
            case 1:
                log[place].pop(key, None)
            case 2:
                log.insert(place, dict(other))
            case _:
                log[place] = dict(log[place - 1])
    return log


def test_any_input_gives_an_action_or_a_clear_error():
    chance, outcomes = Random(1), set()
    for _ in range(400):
        player = MjaiPlayer(TENHOU, chance.randrange(4), chance.choice(["normal", "strong"]))
        try:
            outcomes.add(player.answer(json.dumps(mangled(lively_log(), chance)).encode())["type"])
        except InputError as error:
            assert "\n" not in str(error) and len(str(error)) < 200
            outcomes.add("error")
    assert outcomes >= {"error", "dahai", "none"}


def actions(kawa, *events, seat=(0,), rules="tenhou", pull="nukidora"):
    status, out, error = kawa("mjai", *seat, "--rules", rules, "--pull", pull, given=lines(*events))
    assert status == 0, error
    return list(map(json.loads, out.splitlines()))


def test_it_joins_and_sits_at_the_id_unless_it_was_given_a_seat(kawa):
    events = {"type": "hello"}, {"type": "start_game", "id": 1}, START | {"tehais": [READY] * 4}, DRAW
    joined, *_, last = actions(kawa, *events, seat=())
    assert joined == {"type": "join", "name": "kawa", "room": "default"} and last == {"type": "none"}
    assert actions(kawa, *events)[-1] == {"type": "reach", "actor": 0}
    for unseated in [START], [{"type": "start_game", "id": 7}]:
        status, _, error = kawa("mjai", given=lines(unseated))
        assert status == 2 and "give a SEAT" in error


@pytest.mark.parametrize("result", [{"scores": [500, 25000, 25000, 49500]}, {"deltas": [-24500, 0, 0, 24500]}])
def test_a_deal_without_scores_has_those_of_earlier_events(kawa, result):
    deal = {key: value for key, value in START.items() if key not in ("scores", "kyotaku")}
    said = actions(kawa, deal, DRAW, {"type": "hora"} | result, {"type": "end_kyoku"}, deal, DRAW)
    assert (said[1]["type"], said[-1]["type"]) == ("reach", "dahai")  # 500 points buy no riichi


def test_an_action_is_sent_once(kawa):
    riichi = {"type": "reach", "actor": 3}, {"type": "dahai", "actor": 3, "pai": "4p"}
    events = START | {"oya": 3, "kyoku": 4}, DRAW | {"actor": 3}, *riichi, {"type": "reach_accepted", "actor": 3}
    assert [each["type"] for each in actions(kawa, *events)[-2:]] == ["hora", "none"]
    said = actions(kawa, START, DRAW | {"can_act": False}, [], {"type": "dora", "dora_marker": "E"})
    assert [each["type"] for each in said] == ["none", "none", "reach", "none"]


def test_nine_terminals_gives_its_reason(kawa):
    hand = ["1m", "4m", "6m", "9m", "1p", "4p", "9p", "1s", "9s", "E", "S", "W", "N"]
    said = actions(kawa, [START | {"tehais": [hand] * 4}, DRAW | {"pai": "2s"}])
    assert said == [{"type": "ryukyoku", "actor": 0, "reason": "kyushukyuhai"}]


@pytest.mark.parametrize("pull", ["nukidora", "kita"])
def test_three_players_may_be_listed_as_four(kawa, pull):
    hand = ["1m", "9m", "4p", "5p", "6p", "7s", "8s", "9s", "E", "E", "P", "P", "F"]
    deal = START | {"scores": [35000, 35000, 35000, 0], "tehais": [hand, *[["?"] * 13] * 3]}
    said = actions(kawa, [deal, DRAW], {"type": pull, "actor": 0}, DRAW | {"pai": "1p"}, rules="tenhou3", pull=pull)
    assert [each["type"] for each in said] == [pull, "none", "dahai"]
