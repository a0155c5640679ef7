"""The host's own mjai program as a computer player."""

import json
import sys
from pathlib import Path

import psutil
import pytest

from bot.base.settings import read_settings
from bot.cli import main
from bot.cli.program_trial import play_against
from engine.errors import InputError
from engine.play.events import Discarded
from engine.records.mjai import to_mjai
from engine.rules import Length
from engine.variants.mix import compose

SMALL = Path(__file__).with_name("small_mjai.py")
SCATTERED = "147m258p369s1234z"


@pytest.fixture
def diary(tmp_path):
    (folder := tmp_path / "what it heard").mkdir()
    return folder


def small(diary, fault="", **more):
    command = f'"{sys.executable}" -S -I "{SMALL}" {{seat}} "{diary}" {fault}'
    return {"KAWA_MJAI_COMMAND": command, "KAWA_MJAI_NAME": "Sparrow"} | {f"KAWA_MJAI_{k}": v for k, v in more.items()}


def notes(diary, seat="*"):
    return [json.loads(line) for path in diary.glob(f"{seat}-*") for line in path.read_text().splitlines()]


def heard(diary, seat):
    lines = [note["heard"] for note in notes(diary, seat)]
    return [event for line in lines for event in (line if isinstance(line, list) else [line])]


def running(diary):
    alive = {each.pid for each in psutil.process_iter(["status"]) if each.info["status"] != psutil.STATUS_ZOMBIE}
    return sum(int(path.stem.partition("-")[2]) in alive for path in diary.iterdir())


def table(parlour):
    (runner,) = parlour.bot.app.tables.by_game.values()
    return runner.snapshot


def levels(lobby):
    return list(lobby.controls("level")[0].options)


@pytest.mark.parametrize("dialect", ["batch", "line"])
async def test_it_plays_its_seats_from_their_views_and_ends_with_the_table(open_parlour, diary, monkeypatch, dialect):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    parlour = await open_parlour(settings=small(diary, DIALECT=dialect))
    await parlour.sit(parlour.aki, level="mjai", length="hand")
    await parlour.play(parlour.aki, moves=4)
    events = table(parlour).events
    theirs = [event for event in events if isinstance(event, Discarded) and event.seat]
    assert len(theirs) > 5 and all(event.drawn for event in theirs) and running(diary) == 3
    for seat in 1, 2, 3:
        greeting, deal, *plays = heard(diary, seat)
        assert greeting["id"] == seat and "Aki" not in str(greeting)
        assert [set(hand) == {"?"} for hand in deal["tehais"]] == [each != seat for each in range(4)]
        assert all((each["pai"] == "?") == (each["actor"] != seat) for each in plays if each["type"] == "tsumo")
    assert {note["token"] for note in notes(diary)} == {None}
    await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong-mod end"), "end")
    assert not running(diary)


async def test_riichi_takes_two_answers_and_is_heard_once(open_parlour, diary):
    parlour = await open_parlour(settings=small(diary, "riichi"))
    parlour.chance.stack([SCATTERED, SCATTERED, "123456789m234p7z"], "5z 5z 6z 6z")
    await parlour.sit(parlour.aki, parlour.ben, level="mjai", rules="tenhou", length="hand")
    await parlour.discard_drawn(parlour.aki, parlour.ben)
    assert table(parlour).view(None).players[2].riichi
    assert [each["type"] for each in heard(diary, 2)[-2:]] == ["tsumo", "reach"]


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("illegal", "not offered"),
        ("babble", "not an mjai action"),
        ("crash", "has stopped"),
        ("slow", "within 1 s"),
        ("orphan", "within 1 s"),
    ],
)
async def test_kawas_own_player_takes_over(open_parlour, diary, caplog, fault, logged):
    parlour = await open_parlour(settings=small(diary, fault, SECONDS="1"))
    parlour.chance.stack([SCATTERED] * 3 + ["123456789m234p7z"], "5z 5z 5z 7z")
    await parlour.sit(parlour.aki, parlour.ben, parlour.cho, level="mjai", length="hand")
    await parlour.discard_drawn(parlour.aki, parlour.ben, parlour.cho)
    assert parlour.posted("standings") and logged in caplog.text and not running(diary)


async def test_it_starts_afresh_each_hand_until_its_third_fault(open_parlour, diary, caplog):
    parlour = await open_parlour(settings=small(diary, "crash"))
    for hand in range(4):
        parlour.chance.stack(
            ["123456789m234p7z", SCATTERED, SCATTERED, SCATTERED], "5z 5z 5z 5z 7z", rules="wrc", rest=hand
        )
    people = parlour.aki, parlour.ben, parlour.cho
    await parlour.sit(*people, level="mjai", rules="wrc")
    for _ in range(4):
        await parlour.discard_drawn(*people)
        await parlour.tap(parlour.aki, "Tsumo")
    assert len(list(diary.iterdir())) == 3 and caplog.text.count("finishes the game") == 1


async def test_it_rejoins_after_a_restart_and_keeps_to_the_limit(open_parlour, diary, caplog):
    parlour = await open_parlour(settings=small(diary, PROCESSES="1"))
    await parlour.sit(parlour.aki, level="mjai", length="hand")
    await parlour.play(parlour.aki, moves=2)
    assert running(diary) == 1 and "all in use" in caplog.text
    await parlour.restart()
    assert not running(diary)
    await parlour.press(parlour.aki, parlour.table(), "hand")
    await parlour.play(parlour.aki, moves=2)
    assert running(diary) == 1 and [each["type"] for each in heard(diary, 1)].count("start_kyoku") == 2


async def test_only_the_host_offers_it_and_only_under_rules_that_it_can_be_told(open_parlour, diary):
    plain = await open_parlour()
    lobby = await plain.open_lobby(plain.aki)
    await plain.press(plain.aki, lobby, lobby.controls("level")[0].custom_id, ["mjai"], forged=True)
    assert "mjai" not in levels(lobby) and table(plain).state.level != "mjai"
    await plain.stop()
    parlour = await open_parlour(settings=small(diary))
    assert "mjai" in levels(await parlour.open_lobby(parlour.aki))
    assert "mjai" not in levels(await parlour.open_lobby(parlour.ben, rules="bloodshed"))


@pytest.mark.parametrize(("rules", "dialect"), [("tenhou", "batch"), ("tenhou3", "line")])
async def test_kawa_mjai_can_be_seated(rules, dialect):
    command = f'"{sys.executable}" -m bot mjai --level normal --rules {rules}'
    program = read_settings({"KAWA_MJAI_COMMAND": command, "KAWA_MJAI_DIALECT": dialect, "KAWA_MJAI_SECONDS": "60"})
    game, moves = await play_against(program.program, compose(rules, Length.EAST), seat=1, seed=1)
    made = {each["type"] for each in to_mjai(game.rules, game.events, "") if each.get("actor") == 1}
    assert moves > 20 and made >= {"reach", "hora", "kita" if rules == "tenhou3" else "dahai"}


def test_the_doctor_has_it_play_a_hand(tmp_path, diary, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    missing = {"KAWA_MJAI_COMMAND": "no-such-program"}
    for settings, said in (small(diary), "ok    mjai: Sparrow played"), (missing, "FAIL  mjai: the program cannot be"):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        main(["doctor"])
        assert said in capsys.readouterr().out


def test_the_command_is_split_without_a_shell():
    program = read_settings({"KAWA_MJAI_COMMAND": r'C:\bots\run.exe "a b" --seat={seat} #1;'}).program
    assert program.command_for(2) == [r"C:\bots\run.exe", "a b", "--seat=2", "#1;"]
    for name, value in ("COMMAND", 'node "bot.js'), ("DIALECT", "tcp"), ("SECONDS", "0"), ("NAME", "x" * 41):
        with pytest.raises(InputError, match=f"KAWA_MJAI_{name}"):
            read_settings({"KAWA_MJAI_COMMAND": "node", f"KAWA_MJAI_{name}": value})
