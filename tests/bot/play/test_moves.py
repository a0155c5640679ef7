"""Every kind of move, made on the private panel."""

import asyncio
import re

from tests.bot.dealing import deal
from tests.bot.hands import IDLE, THIRTEEN_ORPHANS, with_pinfu_in_south
from tests.bot.parlour import labels, words_of


def shape(panel):
    return [len(row["components"]) for row in panel.payload["components"] if "components" in row][:3]


async def test_riichi_ron_and_the_result_card(parlour):
    aki, ben, cho, dai = await deal(parlour, with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z", ura="4p")
    assert "Ready: **5m** (4 unseen), **8m** (4 unseen)" in parlour.panel(ben).text
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "Riichi")
    assert labels(parlour.panel(ben), "move") == ["9p", "✓Riichi"]
    await parlour.tap(ben, "9p")
    await parlour.discard_drawn(cho, dai, aki)
    assert labels(parlour.panel(ben), "move") == ["Pass", "Ron"]
    await parlour.tap(ben, "Ron")
    (card,) = parlour.posted("result")
    assert card.files[0].name == "result.gif"
    for words in "Double riichi", "Ippatsu", "Ura indicators: 4p", "East to South: 16,000":
        assert words in words_of(card)
    assert "East 2" in words_of(parlour.table())


async def test_each_wall_is_committed_to_before_its_deal(parlour):
    def commitment(message):
        return re.search("`([0-9a-f]{32})`", message.text)[1]

    parlour.chance.stack(["19m19p19s123z2468m"], "5p")
    lobby = await parlour.open_lobby(parlour.aki)
    promised = commitment(lobby)
    await parlour.restart()
    await parlour.press(parlour.aki, lobby, "start")
    assert commitment(parlour.table()) == promised
    await parlour.tap(parlour.aki, "Nine terminals")
    sealed = [commitment(message) for message in parlour.channel.messages() if "`" in message.text]
    assert sealed == [promised, commitment(parlour.posted("result")[0])]  # each once
    assert sealed[1] == parlour.bot.app.tables.by_game[1].snapshot.view(None).commitment[:32]


async def test_each_distinct_call_has_its_button(parlour):
    hands = [IDLE[0], "340556m11p19s567z", "44m22368p2468s55z", IDLE[2]]
    aki, ben, cho, _ = await deal(parlour, hands, "9m")
    await parlour.tap(aki, "4m")
    assert labels(parlour.panel(cho), "move") == ["Pass", "Pon"]
    offered = {"Pass", "Chi 3m red-5m", "Chi 3m 5m", "Chi red-5m 6m", "Chi 5m 6m"}
    assert set(labels(parlour.panel(ben), "move")) == offered
    await parlour.tap(ben, "Chi 3m red-5m")
    assert "Melds" not in words_of(parlour.table())
    await parlour.tap(cho, "Pass")
    assert "Melds: chi 3m 4m red-5m from East" in words_of(parlour.table())
    assert "4m" not in labels(parlour.panel(ben), "move")  # C4


async def test_many_calls_take_the_tiles_rows_and_leave_pass_in_its_place(parlour):
    aki, ben, *_ = await deal(parlour, [IDLE[0], "23440556m19s567z", "1199m2468p24688s", IDLE[2]], "9m")
    await parlour.tap(aki, "4m")
    assert sorted(label[:3] for label in labels(parlour.panel(ben), "move")) == [*["Chi"] * 5, "Pas", "Pon"]
    assert labels(parlour.panel(ben))[-4:] == ["Pass", "Auto-win", "No calls", "More"]
    await parlour.tap(ben, "Chi 2m 3m")
    assert "chi 2m 3m 4m" in words_of(parlour.table())


async def test_a_pon_does_not_wait_for_a_chi(parlour):
    aki, ben, cho, _ = await deal(parlour, [IDLE[0], "2399m1199p19s567z", "44m22368p2468s55z", IDLE[2]], "9m")
    await parlour.tap(aki, "4m")
    await parlour.tap(cho, "Pon")
    assert "pon 4m 4m 4m" in words_of(parlour.table())
    assert labels(parlour.panel(ben), "move") == []


async def test_all_three_kans(parlour):
    hands = ["1111m29p258s1234z", "222m99p1479s5567z", "369m36p369s12346z", "2m58m47p147s12347z"]
    aki, ben, cho, dai = await deal(parlour, hands, "7m 7m 8m 8m", replacements="7p 9p 8p")
    await parlour.tap(aki, "Kan 1m", "9p")
    await parlour.tap(ben, "Pon", "1s")
    await parlour.discard_drawn(cho)
    await parlour.tap(dai, "2m")
    await parlour.tap(ben, "Kan", "Add kan 9p")
    for meld in "closed kan 1m", "open kan 2m", "added kan 9p":
        assert meld in words_of(parlour.table())


async def test_too_many_kans_for_a_row_are_grouped(parlour):
    aki, *_ = await deal(parlour, ["1111222233334m"], "4m", "darkness")
    assert labels(parlour.panel(aki), "move")[-4:] == ["Riichi", "Face down −1,000", "Tsumo", "Kan…"]
    await parlour.tap(aki, "Kan…", "Kan 2m")
    assert "closed kan 2m" in words_of(parlour.table())


async def test_tsumo_ends_the_game_by_bust(parlour):
    aki, *_ = await deal(parlour, [THIRTEEN_ORPHANS], "1m")
    assert "You can win" in parlour.panel(aki).text
    await parlour.tap(aki, "Tsumo")
    (standings,) = parlour.posted("standings")
    assert "1st Aki: 169,000" in words_of(standings)
    assert "game is over" in parlour.panel(aki).text


async def test_nine_terminals(parlour):
    aki, *_ = await deal(parlour, ["19m19p19s123z2468m"], "5p")
    await parlour.tap(aki, "Nine terminals")
    assert "Nine terminals" in words_of(parlour.posted("result")[0])


async def test_a_wait_with_no_yaku_is_shown(parlour):
    aki, *_ = await deal(parlour, ["123m789p13s99s678s"], "7z")
    assert "Discard Red → **2s** (4 unseen)\n-# ⚠️ **no yaku**: riichi or a self-draw wins" in parlour.panel(aki).text


async def test_a_wait_in_ones_own_river_is_furiten(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m 8m")
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "8m")
    assert "furiten" in parlour.panel(ben).text


async def test_stale_repeated_and_strangers_presses_change_nothing(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m 9p")
    stranger, old = parlour.sandbox.add_person("Eri"), parlour.panel(aki).snapshot()
    tile = old.controls("move")[0]
    assert "no seat" in (await parlour.press(stranger, parlour.table(), "hand")).text
    for other in stranger, ben:
        assert "no seat" in (await parlour.press(other, parlour.table(), tile, forged=True)).text
    assert "River" not in words_of(parlour.table())
    await asyncio.gather(aki.press(old, tile), aki.press(old, tile))
    await parlour.press(aki, old, old.controls("move")[1])
    assert "had moved on" in parlour.panel(aki).text
    assert "Aki (East): 25,000. River: 1m.\nBen (South): 25,000.\n" in words_of(parlour.table())


async def test_a_dismissed_panel_comes_back(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    aki.dismiss(parlour.panel(aki))
    await parlour.press(aki, parlour.table(), "My hand")
    aki.dismiss(parlour.panel(aki))
    await parlour.command(aki, "mahjong hand")
    await parlour.tap(aki, "9m")
    assert "River: 9m" in words_of(parlour.table())


async def test_buttons_are_emoji_that_keep_their_places(open_parlour):
    parlour = await open_parlour(emoji=True)
    uploaded = dict(parlour.sandbox.emojis)
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    panel = parlour.panel(aki)
    slots = panel.controls("move", enabled=None)
    assert [(slot.emoji, slot.label) for slot in (slots[0], slots[14])] == [("kawa_1m", ""), ("kawa_9m", "")]
    assert slots[13].disabled
    await parlour.discard_drawn(aki)
    assert shape(panel) == [5, 5, 5]
    assert [slot.emoji for slot in panel.controls("move", enabled=False)[:13]] == [slot.emoji for slot in slots[:13]]
    await parlour.restart()
    assert parlour.sandbox.emojis == uploaded


async def test_hand_only_shrinks_the_picture(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    tall = parlour.panel(aki).files[0].size[1]
    await parlour.tap(aki, "More")
    await parlour.press(aki, parlour.panel(aki), "display", ["hand_only"])
    assert parlour.panel(aki).files[0].size[1] < tall / 3


async def test_chat_moves_the_table_and_the_panels_down(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    buried = parlour.table()
    chat = [await aki.say(parlour.channel, "pon?") for _ in range(8)]
    await parlour.command(aki, "mahjong hand")
    await parlour.tap(aki, "9m")
    assert buried.deleted
    assert chat[-1].id < parlour.table().id < parlour.panel(aki).id
