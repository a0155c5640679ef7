"""Logs as other programs write them and as people keep them: no tile is made up, and every payment is checked."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pytest

from bot.base.catalogue import languages
from bot.cli import main
from engine.coach.mistakes import review
from engine.errors import InputError
from engine.records.imported import import_game
from engine.records.log_file import read_log
from engine.records.mjai import to_mjai
from engine.records.tenhou import to_tenhou
from engine.simulation import Simulation
from engine.tiles import with_red_fives
from engine.variants.mix import compose
from tests.engine.players.positions import position
from tests.engine.records.games import recorded

LOGS = Path(__file__).with_name("logs")
DOCUMENT = json.loads((LOGS / "emoji-name.json").read_bytes())
COMPACT = json.dumps(DOCUMENT, ensure_ascii=False, separators=(",", ":"))
LINES = (LOGS / "ura-key.jsonl").read_text("utf-8")
RIICHI_WIN = [json.loads(line) for line in LINES.splitlines()]
PAID = [0, 8700, -7700, 0]


@pytest.fixture
def convert(tmp_path, capsys):
    """The mjai events, or the refusal."""

    def run(log, *options):
        text = log if isinstance(log, str) else json.dumps(log)
        (path := tmp_path / "log").write_bytes(text.encode())
        try:
            main(["convert", "--to", "mjai", *options, str(path)])
        except SystemExit:
            return capsys.readouterr().err
        return [json.loads(line) for line in capsys.readouterr().out.split("\n") if line]

    return run


def wins(events):
    assert isinstance(events, list), events
    return [(each["deltas"], each["ura_markers"]) for each in events if each["type"] == "hora"]


def won_with(**fields):
    """Riichi and pinfu, for 2,000 before any ura dora."""
    return [*RIICHI_WIN[:-2], {"type": "hora", "actor": 1, "target": 2} | fields, RIICHI_WIN[-1]]


def without(events, *keys, where=("hora", "ryukyoku")):
    return [{key: each[key] for key in each if key not in keys or each["type"] not in where} for each in events]


def logged(game):
    return to_mjai(game.rules, game.events, "abcd"[: game.rules.seats])


@pytest.mark.parametrize(
    ("name", "deltas", "ura"),
    [
        ("link-under-title.txt", PAID, ["4p"]),
        ("scores-only.jsonl", [-8000, 8000, 0, 0], []),
        ("stick-left-out.json", [49000, -48000, 0], []),
        ("ura-key.jsonl", PAID, ["4p"]),
    ],
)
def test_a_log_is_paid_as_it_says(convert, name, deltas, ura):
    assert wins(convert((LOGS / name).read_text("utf-8"))) == [(deltas, ura)]


LINK = "https://tenhou.net/6/#json="
KEPT = {
    "fence": f"# Final\n\nSee {{this}} [one]:\n```json\n{json.dumps(DOCUMENT, indent=1)}\n```\nWell played!",
    "fence of lines": f"~~~jsonl\n{LINES}~~~\n".replace("\n", "\r\n"),
    "fence on one line": f"```{COMPACT}```",
    "quoted": "".join(f"> {line}\n" for line in LINES.splitlines()),
    "title": f"[Final] game 2\n{LINES}",
    "commas": LINES.replace("\n", ",\n"),
    "a list a line": "".join(f"[{line}]\n" for line in LINES.splitlines()),
    "under a key": json.dumps({"engine": "x", "mjai_log": RIICHI_WIN}),
    "link in a sentence": f"東1局: {LINK}{quote(COMPACT)}&ts=1 (100% luck {{really}})",
    "raw link in a sentence": f"East 1 <{LINK}{COMPACT}> was {{fun}}",
    "link as a browser copies it": LINK + quote(COMPACT, safe="{}[]:,"),
    "Markdown link": f"- [{LINK}{quote(COMPACT)}]({LINK}{quote(COMPACT)})",
    "link over several lines": LINK + json.dumps(DOCUMENT, indent=1),
    "beside other links": f"https://example.org/club\n{LINK}{COMPACT}\nhttps://example.org/#json=none",
    "short tile names": LINES.replace('"E", "S"', '"1z", "2z"'),
}


@pytest.mark.parametrize("how", KEPT)
def test_a_log_is_found_however_it_was_kept(convert, how):
    assert wins(convert(KEPT[how])) == [(PAID, ["4p"])]


def test_damage_amid_text_is_refused_with_its_line(convert):
    assert "line 3: the JSON is cut off" in convert(f"Final\n\n{LINK}{quote(COMPACT)[:200]}")
    assert "line 4: the JSON is cut off" in convert("```\n" + LINES.replace('{"type": "tsumo"', '"type": "tsumo"', 1))


def test_links_of_two_games_are_not_taken_for_one(convert):
    assert "more than one game" in convert(f"{LINK}{COMPACT}\n{LINK}{COMPACT.replace('Bo', 'Ed')}")


@pytest.mark.parametrize(
    "name",
    [
        "Aki \U0001f469\u200d\U0001f373",
        "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466" * 5,
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fa77",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
        "\u0d28\u0d4d\u200d",
        "雀\u3000鬼",
    ],
    ids=["cook", "families", "flag", "new emoji", "Persian", "Malayalam", "wide space"],
)
def test_a_name_comes_through_whole(convert, name):
    assert convert(DOCUMENT | {"name": [name, "\u202eBen\x00", "C\nho", "Dai"]})[0]["names"] == [
        name,
        "Ben",
        "C ho",
        "Dai",
    ]


@pytest.mark.parametrize("key", ["ura_markers", "uradora_markers", "uradora_marker", "ura_dora_indicators"])
@pytest.mark.parametrize("value", [["4p"], "4p"])
def test_ura_indicators_go_by_several_names(convert, key, value):
    assert wins(convert(won_with(**{key: value}, deltas=PAID))) == [(PAID, ["4p"])]


@pytest.mark.parametrize(
    ("told", "deltas"),
    [
        ({"deltas": [0, 3000, -2000, 0]}, [0, 3000, -2000, 0]),
        ({"deltas": [0, 4900, -3900, 0], "ura_markers": ["?"]}, [0, 4900, -3900, 0]),
        ({"delta": PAID, "ura_markers": None}, PAID),
        ({"scores": [25000, 32700, 17300, 25000]}, PAID),
        ({"hora_points": 7700}, PAID),
        ({"fan": 4}, PAID),
    ],
)
def test_ura_indicators_that_are_left_out_are_not_made_up(convert, told, deltas):
    events = convert(won_with(**told))
    assert wins(events) == [(deltas, [])] and convert(events) == events


def test_a_payment_that_no_ura_dora_explains_is_refused(convert):
    assert "pays differently" in convert(won_with(deltas=[0, 13000, -12000, 0]))
    assert "pays differently" in convert(won_with(ura_markers=["1s"], scores=[25000, 32700, 17300, 25000]))
    assert "neither its ura indicators nor its payments" in convert(won_with())
    assert wins(convert(won_with(), "--rules", "tenhou+ura=off")) == [([0, 3000, -2000, 0], [])]


def test_each_winner_of_a_double_ron_has_their_own_unshown_ura_dora(convert):
    hands = {1: "23467m345p22567s", 2: "67m111p234789s99p"}
    moves = ["0 discard 1z", "1 riichi 1z", "2 riichi 2z", "3 discard 2z", "0 discard 4z", "1 discard 4z"]
    moves += ["2 discard 4z", "3 discard 8m", "1 ron", "2 ron"]
    events = logged(position(hands, "1z 1z 2z 2z 4z 4z 4z 8m", moves, dora="6z", ura="9p"))
    paid = [(deltas, []) for deltas, _ in wins(events)]
    assert wins(convert(without(events, "ura_markers"))) == paid
    staked = [25000, 24000, 24000, 25000]
    for each in events:
        if each["type"] == "hora":  # as if it were the only win
            each["scores"] = [sum(pair) for pair in zip(staked, each["deltas"], strict=True)]
    assert wins(convert(without(events, "ura_markers", "deltas"))) == paid


def test_a_kans_indicator_that_is_left_out_is_not_made_up(convert):
    def log(dora):
        moves = ["0 closed-kan 9s", "0 discard 8m", "1 ron"]
        game = position({0: "999s147m258p1234z", 1: "23467m345p22567s"}, "9s 8m", moves, dora=dora)
        return [each for each in logged(game) if each["type"] != "dora"]

    assert convert(log("6z 7z")) == log("6z 7z")
    with pytest.raises(InputError) as refusal:
        import_game(read_log(json.dumps(log("6z 1s")).encode()))
    assert refusal.value.cause == "log_indicator"
    assert all("E1-0" in say("refused.log_indicator", **refusal.value.details) for say in languages().values())


def test_sticks_and_honba_may_be_left_out_of_the_deltas_only(convert):
    for deltas in [0, 7700, -7700, 0], [0, 8700, -7700, 0]:
        assert wins(convert(won_with(ura_markers=["4p"], deltas=deltas))) == [(PAID, ["4p"])]
    log = won_with(ura_markers=["4p"], deltas=[0, 7700, -7700, 0], scores=[25000, 34000, 17000, 25000])
    log[1] = log[1] | {"honba": 1, "kyotaku": 1}
    assert wins(convert(log)) == [([0, 10000, -8000, 0], ["4p"])]
    log[-2]["scores"] = [25000, 32700, 17300, 25000]
    assert "pays differently" in convert(log, "--rules", "tenhou")


@cache
def whole_game(rules):
    return logged(recorded(rules, "east", "normal", seed=3))


def with_scores(events):
    """After each result, as well as its deltas."""
    scored = []
    for each in events:
        if each["type"] == "start_kyoku":
            scores = list(each["scores"])
        elif each["type"] == "reach_accepted":
            scores[each["actor"]] -= 1000
        elif "deltas" in each:
            scores = [sum(pair) for pair in zip(scores, each["deltas"], strict=True)]
            each = each | {"scores": list(scores)}
        scored.append(each)
    return scored


DIALECTS = {
    "scores for deltas": lambda events: without(with_scores(events), "deltas"),
    "only the deals' scores": lambda events: without(events, "deltas"),
    "no scores in the deals": lambda events: without(
        without(with_scores(events), "deltas"), "scores", "kyotaku", where=["start_kyoku"]
    ),
    "no target for a win": lambda events: without(events, "target"),
}


@pytest.mark.parametrize("rules", ["tenhou", "wrc", "tenhou3+red=0"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_whole_game_is_paid_the_same_in_any_dialect(convert, rules, dialect):
    events = whole_game(rules)
    written = DIALECTS[dialect](events)
    assert convert(written)[:-1] == events[:-1]
    bare = convert(without(written, "ura_markers"))
    assert wins(bare) == [(deltas, []) for deltas, _ in wins(events)]


def test_a_wrong_score_at_the_next_deal_is_noticed_where_a_hand_gives_no_payments(convert):
    events = without(whole_game("tenhou"), "deltas")
    second = [each for each in events if each["type"] == "start_kyoku"][1]
    second["scores"] = [second["scores"][0] + 100, second["scores"][1] - 100, *second["scores"][2:]]
    assert "E1-0 pays differently" in convert(events)


@pytest.mark.parametrize("reds", [(0, 2, 0), (2, 2, 2), (0, 0, 1)])
def test_a_game_with_unusual_red_fives_is_followed_and_can_be_reviewed(reds):
    rules = compose("tenhou")
    game = Simulation(replace(rules, tiles=with_red_fives(rules.tiles, reds)), ["easy"] * 4, 1).run()
    record, rescored = import_game(read_log(json.dumps(logged(game)).encode()))
    assert not rescored and logged(record) == logged(game)
    assert review(record.rules, record.events[:150], 0)


def test_three_players_may_count_the_sides_of_a_pon_among_three(convert):
    game = position({0: "123456p1122s77z1z", 2: "123456789p3344s"}, "2z 2z 7z", rules="tenhou3")
    for move in ("discard 2z", "discard 2z", "discard 7z", "pon 77z", "discard 1z"):
        game.play(
            {seat: next((m for m in moves if str(m) == move), moves[-1]) for seat, moves in game.questions.items()}
        )
    while not game.state.result:
        game.play({seat: moves[-1 if str(moves[-1]) == "pass" else 0] for seat, moves in game.questions.items()})
    text = json.dumps(to_tenhou(game.rules, game.events, "abc"))
    assert '"47p4747"' in text
    assert convert(text.replace('"47p4747"', '"p474747"')) == convert(text) == logged(game)
