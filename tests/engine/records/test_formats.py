"""mjai and tenhou.net/6: writing them, reading what other programs wrote, and `kawa convert`."""

import gzip
import json
from copy import deepcopy
from random import Random

import pytest
from jansou.io.mjai import dump_mjai
from jansou.io.tenhou_json import dump_tenhou_json, dump_tenhou_json_url
from jansou.validation.cli import main as validate

from bot.base.catalogue import languages
from bot.cli import main
from engine.errors import InputError
from engine.play.events import HandEnded, Pulled
from engine.records import tenhou_words
from engine.records.formats import FORMATS
from engine.records.imported import import_game
from engine.records.log_file import read_log
from engine.records.log_text import MAX_LOG
from engine.records.mjai import fits_mjai, to_mjai
from engine.records.record import write_record
from engine.records.tenhou import to_tenhou
from engine.variants.mix import compose
from tests.engine.players.positions import position
from tests.engine.records.games import recorded
from tests.engine.records.other_programs import by_jansou, by_riichienv
from tests.engine.situations import CASES, played, situation


@pytest.fixture
def kawa(capsys):
    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def written(name, game):
    return FORMATS[name].write(game.rules, game.events, "abcd"[: game.rules.seats])


def hands_of(game):
    return to_tenhou(game.rules, game.events, "abcd")["log"]


def hand_of(game):
    return hands_of(game)[0]


def test_jansou_scores_every_win_alike(kawa, tmp_path):
    status, *_ = kawa("simulate", "--rules", "tenhou", "--games", 2, "--seed", 2, "--tenhou", tmp_path)
    logs = sorted(tmp_path.glob("*.json"))
    results = [hand[-1][0] for log in logs for hand in json.loads(log.read_bytes())["log"]]
    assert (status, len(logs)) == (0, 2) and results.count("和了") > 5
    assert validate(list(map(str, logs))) == 0


def test_three_players_reach_jansou_by_way_of_mjai(kawa, tmp_path):
    """Its reader of tenhou.net/6 knows no pulled North."""
    kawa("simulate", "--rules", "tenhou3", "--games", 1, "--seed", 2, "--tenhou", tmp_path, "--mjai", tmp_path)
    (log,) = tmp_path.glob("*.json")
    status, out, _ = kawa("convert", "--to", "mjai", log)
    assert status == 0 and out == log.with_suffix(".jsonl").read_text("utf-8")
    assert '"f44"' in log.read_text("utf-8") and '"hora"' in out
    assert validate([str(log.with_suffix(".jsonl"))]) == 0


@pytest.mark.parametrize(
    ("caller", "pon", "added", "kan"),
    [
        (1, "p151515", "k51151515", "m15511515"),
        (2, "15p1515", "15k511515", "51m151515"),
        (3, "1515p15", "1515k5115", "511515m15"),
    ],
)
def test_a_melds_letter_lies_on_the_side_of_its_source(caller, pon, added, kan):
    hands = {caller: "055m123456p789s1z"}
    taken, given = hand_of(position(hands, "5m 9s", ["0 discard 5m", f"{caller} kan"]))[5 + 3 * caller :][:2]
    assert (taken, given) == ([kan, 39], [0])
    others = [f"{(caller + step) % 4} discard 9m" for step in (1, 2, 3)]
    moves = ["0 discard 5m", f"{caller} pon 55m", f"{caller} discard 1z", *others, f"{caller} added-kan 0m"]
    taken, given = hand_of(position(hands, "5m 9m 9m 9m 1m", moves))[5 + 3 * caller :][:2]
    assert (taken[0], given) == (pon, [41, added])


def test_a_result_is_worded_as_the_viewers_expect():
    hands = {0: "234m067m23p11z678s", 1: "234567m56p33678s"}
    assert hand_of(position(hands, "4p", ["0 tsumo"]))[-1] == [
        "和了",
        [48000, -16000, -16000, -16000],
        [0, 0, 0, "役満16000点∀", "天和(役満)"],
    ]
    entry = hand_of(
        position(
            hands,
            "9s 9m 9m 9m 7p",
            ["0 riichi 9s", *(f"{n} discard 9m" for n in (1, 2, 3)), "0 discard 7p", "1 ron"],
            honba=1,
        )
    )
    assert entry[0] == [0, 1, 0] and entry[5:7] == [[39, 27], ["r60", 60]]
    assert entry[-1] == ["和了", [-2300, 3300, 0, 0], [1, 0, 1, "30符2飜2000点", "平和(1飜)", "断幺九(1飜)"]]


def test_every_yaku_has_a_name_in_the_format():
    for rules in compose("majsoul+local-yaku=on"), compose("wrc"), compose("marujan"):
        assert {yaku.name for yaku in (*rules.yaku, *rules.yakuman, *rules.mangan_yaku)} <= tenhou_words.YAKU.keys()


def test_every_ruled_hand_that_a_log_can_hold_comes_back_from_both_formats():
    """The situations have the rare turns: robbed kans, several winners, liability and every abort."""
    endings = set()
    for case in CASES:
        if not fits_mjai(situation(case).rules):
            continue
        game = played(case).game
        if not game.state.result or game.state.wall.live < 50:  # a shortened wall is not in the log
            continue
        for name in FORMATS:
            record, rescored = import_game(read_log(written(name, game)), game.rules.name)
            ended = next(event for event in record.events if isinstance(event, HandEnded))
            assert (ended.ending, ended.wins, rescored) == (game.state.result.ending, game.state.result.wins, ()), case
        endings.add(ended.ending)
    assert endings >= {"win", "nine-terminals", "four-winds", "four-kans", "four-riichi", "triple-ron"}


@pytest.mark.parametrize("rules", ["tenhou", "tenhou3", "wrc", "marujan+red=4"])
def test_a_game_of_many_calls_comes_back_move_for_move(rules):
    game = recorded(rules, "east")
    for name in FORMATS:
        record, _ = import_game(read_log(written(name, game)), rules if name == "mjai" else None)
        assert record.rules.name == game.rules.name
        assert hands_of(record) == hands_of(game)


def test_a_call_on_the_second_of_two_like_discards_is_put_after_the_second():
    hands = {0: "77z123456789m12s", 1: "11s123456789p66z", 2: "77z23456789s234p"}
    moves = ["0 discard 7z", "1 discard 9m", "2 discard 9m", "3 discard 9m", "0 discard 1s", "1 pon 11s"]
    moves += ["1 discard 1p", "2 discard 1z", "3 discard 1z", "0 discard 7z", "2 pon 77z", "2 discard 2p"]
    game = position(hands, "2z 9m 9m 9m 2z 1z 1z 4z", moves)
    while not game.state.result:
        game.play({seat: moves[-1 if len(moves) < 6 else 0] for seat, moves in game.questions.items()})
    record, _ = import_game(read_log(written("tenhou", game)))
    assert to_mjai(game.rules, record.events, "")[:30] == to_mjai(game.rules, game.events, "")[:30]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [("bloodshed", "goes on after a win"), ("wareme", "dice"), ("clairvoyance", "glass"), ("dorara", "several dora")],
)
def test_rules_that_a_format_cannot_hold_are_refused_with_the_reason(kawa, tmp_path, rules, reason):
    (path := tmp_path / "game.jsonl").write_text(write_record(recorded(rules))[0])
    for name in FORMATS:
        simulated = kawa("simulate", "--rules", rules, "--games", 1, "--seed", 1, f"--{name}", tmp_path / "logs")
        for status, out, error in simulated, kawa("convert", "--to", name, path):
            assert (status, out, error.count("\n")) == (2, "", 1) and reason in error
    assert not (tmp_path / "logs").exists()


def test_a_downloaded_record_is_converted(kawa, tmp_path):
    record = recorded("tenhou3", "east")
    (path := tmp_path / "game.jsonl").write_text("\ufeff" + write_record(record)[0], "utf-8", newline="\r\n")
    log = json.loads(kawa("convert", "--to", "Tenhou", path)[1])
    assert log["name"] == ["雀鬼\u2028Aki", "player-1", "random-2", ""] and log["rule"]["disp"] == "三般東喰赤"
    assert sum(log["sc"][::2]) == 105_000 and {len(hand) for hand in log["log"]} == {17}
    pulls = sum(isinstance(event, Pulled) for event in record.events)
    assert kawa("convert", "--to", "mjai", path)[1].count('"kita"') == pulls > 0


def test_a_log_that_other_rules_would_pay_differently_is_not_converted(kawa, tmp_path):
    (path := tmp_path / "game.jsonl").write_bytes(by_riichienv(1).replace(b'"honba": 0', b'"honba": 9'))
    status, _, error = kawa("convert", "--to", "tenhou", path)
    assert status == 2 and "pays differently" in error and "--rules" in error


THEIRS = {
    "jansou mjai": lambda: dump_mjai(by_jansou(1)).encode(),
    "jansou tenhou": lambda: json.dumps(dump_tenhou_json(by_jansou(1)), indent=2).encode(),
    "jansou link": lambda: dump_tenhou_json_url(by_jansou(1)).encode(),
    "riichienv": lambda: by_riichienv(1),
    "riichienv for three": lambda: by_riichienv(1, "3p-red-east"),
    "gzipped": lambda: gzip.compress(by_riichienv(1)),
    "from Notepad": lambda: b"\xef\xbb\xbf" + by_riichienv(1).replace(b"\n", b"\r\n\r\n"),
    "one array": lambda: json.dumps([json.loads(line) for line in by_riichienv(1).splitlines()]).encode(),
}


@pytest.mark.parametrize("writer", THEIRS)
def test_other_programs_games_play_out_to_their_own_scores(writer):
    log = read_log(THEIRS[writer]())
    record, rescored = import_game(log)
    ended = [event for event in record.events if isinstance(event, HandEnded)]
    assert not rescored and len(ended) == len(log.hands) > 2 and any(each.wins for each in ended)
    assert record.rules.length == ("south" if writer.startswith("jansou") else "east")


def test_a_log_without_scores_or_red_fives_is_followed():
    game = recorded("tenhou+red=0", "east", "normal")
    messages = to_mjai(game.rules, game.events, "abcd")
    bare = [{key: value for key, value in each.items() if key not in ("scores", "kyotaku")} for each in messages]
    record, _ = import_game(read_log(json.dumps(bare).encode()))
    assert record.rules.name == game.rules.name and to_mjai(game.rules, record.events, "abcd") == messages


def lines():
    return by_riichienv(1).splitlines(keepends=True)


def masked():
    game = recorded("tenhou")
    return FORMATS["mjai"].write(game.rules, [event.seen_by(0) for event in game.events], "abcd")


REFUSED = {
    "log_unknown": lambda: b"<mjloggm ver='2.3'>",
    "log_not_text": lambda: by_riichienv(1).decode().encode("utf-16"),
    "log_too_large": lambda: gzip.compress(b" " * (MAX_LOG + 1)),
    "log_not_json": lambda: by_riichienv(1)[:3000] + b'{"',
    "log_is_record": lambda: write_record(recorded())[0].encode(),
    "log_empty": lambda: lines()[0],
    "log_cut_off": lambda: b"".join(lines()[:20]),
    "log_hidden": masked,
    "log_several_games": lambda: by_riichienv(1) * 2,
    "log_too_long": lambda: lines()[1] * 51,
    "log_bad_event": lambda: by_riichienv(1).replace(b'"pai": "', b'"pai": "x', 1),
    "log_bad_hand": lambda: b'{"log": [[1, 2]]}',
    "log_tiles": lambda: by_riichienv(1).replace(b'"E"', b'"S"'),
    "log_move": lambda: b"".join([*lines()[:4], *lines()[6:]]),
    "log_ending": lambda: b"".join([*lines()[:8], b'{"type": "ryukyoku"}']),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_no_whole_game_is_refused_with_its_cause(cause):
    with pytest.raises(InputError) as refusal:
        import_game(read_log(REFUSED[cause]()))
    assert refusal.value.cause == cause
    assert all(say(f"refused.{cause}", **refusal.value.details) for say in languages().values())


@pytest.mark.parametrize("name", FORMATS)
def test_any_damage_gives_a_game_or_a_refusal_that_can_be_worded(name):
    whole = [json.loads(line) for line in written(name, recorded("tenhou", level="normal")).splitlines()]
    junk = [None, -1, 0, 3, 60, 47, 10**9, 1.5, True, "", "?", "5mr", "r60", "f44", "p111111", "和了", [], [[]], {}]
    chance = Random(1)
    for _ in range(120):
        damaged = holder = deepcopy(whole)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            key = "log" if isinstance(holder, dict) and "log" in holder and chance.random() < 0.8 else key
            if not (holder[key] and isinstance(holder[key], list | dict)) or chance.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = chance.choice(junk)
        try:
            import_game(read_log(json.dumps(damaged).encode()), "tenhou")
        except InputError as error:
            assert f"refused.{error.cause}" in languages()["en"].messages, error
