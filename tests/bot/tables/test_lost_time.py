"""What the bot, its disk or Discord is to blame for costs a player nothing."""

import contextlib
import sqlite3

import pytest

from bot.base.store.copies import restore, write_copy
from bot.play.messages.missing_panels import LONGEST_WAIT
from engine.records.verify import verify
from tests.bot.deadlines import due
from tests.bot.hands import with_pinfu_in_south
from tests.bot.parlour import labels, words_of

QUIET_DRAWS = "9m 9p 1s 8s 9m 9p 1s 8s"


@pytest.mark.parametrize("stall", [2, 34, 600])
async def test_a_stall_costs_nobody_clock_time(parlour, stall):
    parlour.chance.stack(with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.sit(*parlour.people)
    await parlour.wait(50)
    parlour.clock.time += stall  # and no timer has run
    await parlour.wait(0)
    assert due(parlour, parlour.aki) == 10
    await parlour.wait(10)
    assert "River: 9m" in words_of(parlour.table())


async def test_a_slow_disk_costs_the_next_player_nothing(parlour, monkeypatch):
    parlour.chance.stack(with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.sit(*parlour.people)
    commit = parlour.services.database.commit

    async def slowly(statements):
        monkeypatch.undo()
        for _ in range(60):  # the loop goes on meanwhile
            parlour.clock.time += 0.5
            for timer in parlour.clock.due(parlour.clock.time):
                timer.fire()
        await commit(statements)

    monkeypatch.setattr(parlour.services.database, "commit", slowly)
    await parlour.discard_drawn(parlour.aki)
    await parlour.wait(59)
    assert "Your turn" in parlour.panel(parlour.ben).text


async def test_every_commit_is_synced(parlour):
    async with parlour.services.database.transaction() as transaction:
        ((level,),) = await transaction.execute_fetchall("PRAGMA synchronous")
    assert level == 2  # FULL


async def join_unanswered(parlour):
    """Ben's Join is stored, but nothing of it reaches him. It is then his turn."""
    parlour.chance.stack(with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.press(parlour.ben, await parlour.command(parlour.ben, "mahjong settings"), "✓Turn pings")
    lobby = await parlour.open_lobby(parlour.aki)
    lost = parlour.sandbox.fail(10062, times=None)
    await parlour.press(parlour.ben, lobby, "join")
    lost.clear()
    await parlour.press(parlour.aki, lobby, "start")
    await parlour.tap(parlour.aki, "9m")
    assert not parlour.panel(parlour.ben)


async def test_a_player_with_no_panel_is_waited_for_and_led_to_their_hand(parlour):
    await join_unanswered(parlour)
    await parlour.wait(LONGEST_WAIT - 1)
    (ping,) = [message for message in parlour.channel.messages() if message.mentions]
    assert ping.mentions == [parlour.ben]
    await parlour.press(parlour.ben, ping, "My hand")
    assert due(parlour, parlour.ben) == 60


async def test_a_player_who_never_comes_is_waited_for_only_once(parlour):
    await join_unanswered(parlour)
    await parlour.tap(parlour.aki, "No calls")
    await parlour.wait(LONGEST_WAIT + 59)
    assert "Your turn" not in parlour.panel(parlour.aki).text
    await parlour.wait(1 + 3 * 8)
    await parlour.discard_drawn(parlour.aki)
    await parlour.wait(8 + 20)
    assert "away" in words_of(parlour.table())


async def back_up_play_on_and_restore(parlour, tmp_path, play_on):
    with contextlib.closing(sqlite3.connect(parlour.path)) as source:
        write_copy(source, tmp_path / "backup")
    await play_on()
    await parlour.stop()
    restore(tmp_path / "backup", parlour.path)
    await parlour.start()


def sealed_wall(message):
    return message.text.split("`")[1]


async def test_a_restored_hand_is_dealt_afresh_and_its_table_is_told(parlour, tmp_path):
    aki, ben, *_ = parlour.people
    parlour.chance.stack(with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.sit(aki, ben, length="hand")
    old_table, old_tiles = parlour.table().snapshot(), labels(parlour.panel(aki), "move")
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "Riichi", "9p")
    await back_up_play_on_and_restore(parlour, tmp_path, lambda: parlour.play(aki, ben, moves=3))
    table = parlour.table()
    assert table.id != old_table.id and "dealt afresh" in table.text and sealed_wall(table) != sealed_wall(old_table)
    assert words_of(table).count("25,000") == 4 and "River" not in words_of(table)
    assert labels(await parlour.press(aki, table, "My hand"), "move") != old_tiles

    redealt = sealed_wall(table)
    await parlour.restart()
    assert sealed_wall(parlour.table()) == redealt
    await parlour.press(ben, table, "My hand")
    await parlour.play(aki, ben)
    replay = await parlour.follow(aki, "menu:club", "replay-latest")
    download = await parlour.press(aki, await parlour.press(aki, replay, "frame-more"), "record")
    record = verify(download.files[0].data.decode()).record
    assert record.events[0].commitment[:32] == redealt


async def test_a_restored_lobby_gets_a_new_wall(parlour, tmp_path):
    lobby = await parlour.open_lobby(parlour.aki)
    sealed = sealed_wall(lobby)
    await back_up_play_on_and_restore(parlour, tmp_path, lambda: parlour.press(parlour.aki, lobby, "start"))
    assert lobby.controls("start") and sealed_wall(lobby) != sealed


async def test_a_table_restored_between_hands_gets_a_new_wall(open_parlour, tmp_path):
    parlour = await open_parlour(pace=1)
    parlour.chance.stack(["19m19p19s123z2468m"], "5p")
    await parlour.sit(parlour.aki)
    await parlour.tap(parlour.aki, "Nine terminals")
    sealed = sealed_wall(parlour.posted("result")[0])
    await back_up_play_on_and_restore(parlour, tmp_path, lambda: parlour.tap(parlour.aki, "Next hand"))
    await parlour.wait(20)
    tables = [each for each in parlour.posted("table") if "dealt afresh" in each.text]
    assert len(tables) == 1 and sealed_wall(tables[0]) != sealed
