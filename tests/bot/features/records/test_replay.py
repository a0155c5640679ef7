"""History, replays and downloads."""

import io
import json
import re

from PIL import Image

from bot.base.catalogue import words
from bot.cli import main
from bot.play.describe import tiles_text
from bot.tables.state import Stage
from engine.play.events import Dealt, Discarded
from engine.records.mjai import fits_mjai
from engine.variants import VARIANTS
from engine.variants.mix import compose
from engine.watching.moments import Happening, edited, ended_hands
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import READY, deal_a_win, stored
from tests.engine.records.games import recorded

UNOPENED = "no finished game"
MORE_IDS = ("frame-more:%d:1:1:0", "share-position:%d:1:0", "share-hand:%d:0")


async def go(parlour, replay, *names):
    for name in names:
        await parlour.press(parlour.aki, replay, next(each for each in replay.controls() if each.label == name))
    return words_of(replay)


async def test_the_downloaded_record_opens_the_wall_that_the_table_had_sealed(parlour, tmp_path, capsys):
    table = await deal_a_win(parlour, parlour.aki)
    sealed = re.search("[0-9a-f]{32}", table.text)[0]
    await parlour.tap(parlour.aki, "Tsumo")
    replay = await parlour.press(parlour.ben, parlour.posted("standings")[0], "replay")
    await parlour.press(parlour.ben, replay, "More")
    assert replay.viewer is parlour.ben and sealed in replay.text
    download = await parlour.press(parlour.ben, replay, "record")
    (path := tmp_path / download.files[0].name).write_bytes(download.files[0].data)
    assert main(["verify", str(path)]) == 0
    said = capsys.readouterr().out
    assert f"sealed wall {sealed} " in said and re.search("[0-9a-f]{64}", download.text)[0] in said
    log = (await parlour.press(parlour.ben, replay, "mjai")).files[0].data.splitlines()
    assert json.loads(log[0])["names"] == ["Aki", "Otter", "Heron", "Frog"]
    assert [json.loads(line)["type"] for line in log[-3:]] == ["hora", "end_kyoku", "end_game"]
    (file,) = (await parlour.press(parlour.ben, replay, "tenhou")).files
    assert file.name == "kawa-1.tenhou.json" and json.loads(file.data)["log"][0][-1][2][4] == "天和(役満)"


async def test_stepping_by_move_by_turn_and_by_hand(parlour):
    record = recorded("tenhou", "east")
    await stored(parlour, record, parlour.ben, parlour.aki)
    replay = await parlour.follow(parlour.aki, "menu:club", "replay-latest")
    shape = [control.label for control in replay.controls(enabled=None)]
    for hand in record.events[0].hands:
        assert tiles_text(hand, words("en")) in words_of(replay)
    assert "◀" not in labels(replay)
    assert "move 1 of" in (said := await go(parlour, replay, "▶")) and r"Ben (East)\: Discard" in said
    assert "move 0 of" in await go(parlour, replay, "◀")
    assert r"Aki (South)\: " in await go(parlour, replay, "▶▶", "▶▶", "▶")
    assert "East 1: Exhaustive draw" in await go(parlour, replay, "Result")
    deals = [event for event in record.events if isinstance(event, Dealt)]
    assert deals[1].commitment[:32] in await go(parlour, replay, "▶", "More") and "Aki's turns" in replay.text
    assert deals[2].commitment[:32] in await go(parlour, replay, "Back", "Hand ▶", "More")
    assert deals[1].commitment[:32] in await go(parlour, replay, "Back", "◀ Hand", "More")
    await parlour.restart()
    await parlour.press(parlour.aki, replay, "frame-hand", replay.controls("frame-hand")[0].options[-1:])
    await go(parlour, replay, "More")
    await parlour.press(parlour.aki, replay, "frame-seat", ["0"])
    assert deals[-1].commitment[:32] in await go(parlour, replay, "Result", "More") and "Ben's turns" in replay.text
    await go(parlour, replay, "Back")
    assert not {"▶", "▶▶", "★ ▶", "Hand ▶"} & set(labels(replay))
    assert [control.label for control in replay.controls(enabled=None)] == shape


async def test_every_rule_set_is_replayed_with_nothing_hidden(parlour):
    for variant in VARIANTS:
        game = await stored(parlour, recorded(variant.name), parlour.aki)
        replay = await parlour.command(parlour.aki, "mahjong history", game=game)
        await go(parlour, replay, "Result", "◀")
        alt = pictures(replay, "replay")[0].alt
        assert alt.count("Hand: ") == recorded(variant.name).rules.seats and "hidden" not in alt and "?" not in alt
        await go(parlour, replay, "More")
        assert bool(replay.controls("mjai")) == bool(replay.controls("tenhou")) == fits_mjai(compose(variant.name))


async def test_a_face_down_discard_is_shown_and_text_only_gets_words(parlour):
    record = recorded("darkness")
    game = await stored(parlour, record, parlour.ben)
    number, dark = next((n, e) for n, e in enumerate(record.events, 1) if isinstance(e, Discarded) and e.face_down)
    settings = await parlour.command(parlour.aki, "mahjong settings")
    await parlour.press(parlour.aki, settings, "prefer-display", ["text_only"])
    other = (dark.seat + 1) % 4
    replay = await parlour.press(parlour.aki, settings, f"replay:{game}:{number}:{other}", forged=True)
    assert not replay.files and f"{tiles_text([dark.tile], words('en'))}(face down)" in replay.text


async def test_nothing_opens_of_an_unfinished_game_or_of_another_server(parlour):
    elsewhere = await stored(parlour, recorded(), parlour.aki, guild=parlour.sandbox.add_guild("en-US"))
    ended = await stored(parlour, recorded(), parlour.aki, stage=Stage.CLOSED)
    table = await deal_a_win(parlour, parlour.aki)
    for game in elsewhere, ended, ended + 1, 999:
        assert UNOPENED in (await parlour.command(parlour.aki, "mahjong history", game=game)).text
        for forged in "replay:%d", "frame:%d:1:1", "record:%d", "mjai:%d", "tenhou:%d", "review:%d:1", *MORE_IDS:
            assert UNOPENED in (await parlour.press(parlour.aki, table, forged % game, forged=True)).text
        for forged in "frame-hand:%d:1", "frame-seat:%d:1", "review-seat:%d":
            assert UNOPENED in (await parlour.press(parlour.aki, table, forged % game, ["1"], forged=True)).text
    for kind in "history-open", "replay-latest":
        assert "No game has been finished" in (await parlour.follow(parlour.aki, "Club", kind)).text
    assert "only one of" in (await parlour.command(parlour.aki, "mahjong history", player=parlour.aki, game=1)).text
    assert "finished no game" in (await parlour.command(parlour.aki, "mahjong history", player=parlour.aki)).text


async def test_ids_that_no_button_had_are_refused_or_kept_in_range(parlour):
    game = await stored(parlour, recorded("sanma+darkness"), parlour.aki)
    replay = await parlour.follow(parlour.aki, "menu:club", "replay-latest")
    for forged in f"frame:{game}:0:3", f"review:{game}:3", f"mjai:{game}", f"frame-seat:{game}:0":
        assert "no longer in use" in (await parlour.press(parlour.aki, replay, forged, forged=True)).text
    assert "No game" in (await parlour.press(parlour.aki, replay, f"history:0:{2**62}", forged=True)).text
    await parlour.press(parlour.aki, replay, f"frame:{game}:{2**62}:0", forged=True)
    assert "· Result" in replay.text


async def test_history_pages_from_the_newest_and_by_player(parlour):
    loud = parlour.sandbox.add_person("@everyone **x**", "en-US", False)
    for number in range(7):
        await stored(parlour, recorded(), parlour.aki if number % 3 else loud)
    listed = await parlour.command(parlour.ben, "mahjong history")
    assert labels(listed, "replay") == [f"Replay {game}" for game in (7, 6, 5, 4, 3)]
    assert labels(listed, "history") == ["Older ▶"]
    assert "@everyone" not in listed.text and "**x**" not in listed.text and listed.text.count("1st") == 5
    await parlour.press(parlour.ben, listed, "Older")
    assert labels(listed, "review") == ["Review 2", "Review 1"] and labels(listed, "history") == ["◀ Newer"]
    assert "game 2" in (await parlour.press(parlour.ben, listed, "Replay 2")).text
    own = await parlour.command(parlour.ben, "mahjong history", player=loud)
    assert labels(own, "replay") == ["Replay 7", "Replay 4", "Replay 1"]
    assert "game 6" in (await parlour.follow(parlour.aki, "menu:club", "replay-latest")).text


async def test_history_goes_by_when_games_ended_with_a_line_for_each_place(parlour):
    for ended_after in 300, 100, 200:
        game = await stored(parlour, recorded(), parlour.aki)
        await parlour.services.database.write(
            "UPDATE games SET ended_at = ended_at + ? WHERE id = ?", ended_after, game
        )
    for options in {}, {"player": parlour.aki}:
        listed = await parlour.command(parlour.ben, "mahjong history", **options)
        assert labels(listed, "replay") == ["Replay 1", "Replay 3", "Replay 2"]
    assert [line[:3] for line in listed.text.splitlines()[2:6]] == ["1st", "2nd", "3rd", "4th"]
    assert "game 1" in (await parlour.follow(parlour.aki, "menu:club", "replay-latest")).text


async def test_history_shows_a_shared_place(parlour):
    parlour.chance.stack([READY], "1z", rules="m-league")
    await parlour.sit(parlour.aki, rules="m-league", length="hand", level="easy")
    await parlour.tap(parlour.aki, "Tsumo")
    listed = await parlour.command(parlour.ben, "mahjong history")
    assert [line[:3] for line in listed.text.splitlines()[2:]] == ["1st", "2nd", "2nd", "2nd"]


async def test_a_forgotten_player_is_anonymous_everywhere(parlour):
    await stored(parlour, recorded(), parlour.aki, parlour.ben)
    await parlour.services.database.write("UPDATE seats SET user_id = NULL WHERE seat = 1")
    listed = await parlour.command(parlour.aki, "mahjong history")
    replay = await parlour.press(parlour.aki, listed, "replay")
    await go(parlour, replay, "More")
    record, log = [(await parlour.press(parlour.aki, replay, kind)).files[0].data for kind in ("record", "mjai")]
    assert all("Anonymous" in text for text in (listed.text, words_of(replay), log.decode()))
    assert not any("Ben" in text for text in (listed.text, words_of(replay), log.decode(), record.decode()))


async def test_in_japanese(open_parlour):
    parlour = await open_parlour(locale="ja")
    await stored(parlour, recorded(), parlour.aki)
    listed = await parlour.command(parlour.aki, "mahjong history")
    replay = await parlour.press(parlour.aki, listed, "牌譜 1")
    assert "対局履歴" in listed.text and "配牌。Aki（東家）が" in replay.text
    assert "Aki（東家）：打" in await go(parlour, replay, "▶")
    await go(parlour, replay, "その他")
    assert "チェックサム" in (await parlour.press(parlour.aki, replay, "牌譜を保存")).text


async def test_the_stars_visit_every_notable_moment_and_nothing_else(parlour):
    record = recorded("marujan", "hand", "normal")
    await stored(parlour, record, parlour.aki)
    moments = edited(record.rules, ended_hands(record.events)[0]).moments
    replay = await parlour.follow(parlour.aki, "menu:club", "replay-latest")
    said = []
    while "★ ▶" in labels(replay):
        await go(parlour, replay, "★ ▶")
        said.append(replay.text)
    assert len(said) == sum(moment.happening is not Happening.QUIET for moment in moments[1:]) > 2
    await go(parlour, replay, "◀ ★", "More", "Back")
    assert replay.text == said[-2]


async def test_anyone_shares_a_position_or_a_hand_in_the_language_of_the_server(parlour):
    record = recorded("marujan", "hand", "normal")
    await stored(parlour, record, parlour.aki)
    visitor = parlour.sandbox.add_person("Emi", "ja", False)
    replay = await parlour.follow(visitor, "menu:club", "replay-latest")
    await parlour.press(visitor, replay, "その他")
    position = await parlour.press(visitor, replay, "share-position")
    assert not position.ephemeral and "Emi" in position.text
    assert position.files[0].alt.startswith("The tiles are dealt.") and words_of(position).count("Hand: ") == 4
    hand = await parlour.press(visitor, replay, "share-hand")
    moments = edited(record.rules, ended_hands(record.events)[0]).moments
    assert not hand.ephemeral and "East 1 of game 1" in hand.files[0].alt
    assert Image.open(io.BytesIO(hand.files[0].data)).n_frames == len(moments)
    assert len(hand.files[0].data) < 100_000 * len(moments)  # so even a hundred moments are within Discord's 10 MiB
