"""Games on real tiles, typed in or imported from a spreadsheet."""

import pytest

from tests.bot.clubhouse import leap, line_of, profile, quick_game
from tests.bot.erasing import forget, tables_of, traces
from tests.bot.league_night import exported, league, open_league, preview, real_game, record, rows_of, standings
from tests.bot.managing import save_rules
from tests.engine.scoresheet import SHEET


async def test_a_game_counts_once_another_player_confirms_it_and_moves_no_rank(parlour):
    _, ben, cho, dai = parlour.people
    table = [ben, "=Eri", cho, "佐藤"]
    await open_league(parlour)
    refusals = {
        "300 more than 100,000": await record(parlour, table, "40,300 30,000 20,000 10,000"),
        "“3O000” is not a score": await record(parlour, table, "40000 3O000 20000 10000"),
        "players named number 3": await record(parlour, table[:3]),
        "at the table twice": await record(parlour, [ben, "Eri", cho, "ＥＲＩ"]),
        "only games that you played in": await record(parlour, table, by=dai),
        "still to come": await record(parlour, table, date="2027-03-11"),
        "not the league's": await record(parlour, table, league="Autumn", rules="marujan"),
    }
    assert [cause for cause, answer in refusals.items() if cause not in answer.text or not answer.ephemeral] == []

    card = await record(parlour, table, "３２，４００ 28000 39,800 -1200", leftover=1000)
    assert "1st `+50.8` 40,800 · Cho\n2nd `+12.4` 32,400 · Ben\n3rd `−12.0` 28,000 · =Eri (guest)" in card.text
    assert "another of its players" in (await parlour.press(ben, card, "Confirm")).text
    assert "Only its players" in (await parlour.press(dai, card, "Confirm")).text
    assert "No game has counted" in (await standings(parlour))[0]
    twin = await record(parlour, table, "32400 28000 39800 -1200", by=cho, leftover=1000)
    await parlour.restart()
    await parlour.press(cho, card, "Confirm")
    assert all("game 1 of **Autumn**" in message.text for message in (card, twin))
    assert "already recorded" in (await record(parlour, table, "32400 28000 40800 -1200")).text
    assert (await standings(parlour))[0] == "No. 1 Cho: +50.8, 1 game." and "Power 0" in await profile(parlour, cho)

    slip = await record(parlour, table)
    assert "withdrawn" in (await parlour.press(ben, slip, "Withdraw")).text
    await save_rules(parlour, "Friday", "m-league")
    friendly = await real_game(parlour, table, "30000 30000 20000 20000", rules="friday", date="9 March 2027")
    assert "no league" in friendly.text and friendly.text.count("1st `+30.0`") == 2
    history = (await parlour.command(dai, "mahjong history", player=cho)).text
    assert history.count("Real table") == 2 and history.index("Tenhou") < history.index("`+30.0`")

    assert "two people" in (await league(parlour, "link-guest", guest="佐藤", player=ben)).text
    await league(parlour, "link-guest", guest="佐藤", player=dai)
    assert (await standings(parlour))[3] == "No. 4 Dai: −51.2, 1 game."
    await league(parlour, "edit", **{"real-tables": False})
    assert "no games from real tables" in (await record(parlour, table, league="Autumn")).text


async def test_an_unconfirmed_game_lapses_a_week_after_it_is_recorded_with_the_names_that_only_it_had(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    await real_game(parlour, [aki, ben, "Eri", "Fay"])
    card = await record(parlour, [ben, cho, "Eri", "Fya"], date="2027-01-01")
    assert f"Confirm it by <t:{int(parlour.clock.now()) + 7 * 24 * 3600}:f>" in card.text
    await leap(parlour, "2027-03-17 12:15Z")
    assert "awaiting confirmation: 1" in (await league(parlour, "close")).text
    stale = card.snapshot()
    await leap(parlour, "2027-03-17 12:45Z")
    assert "no longer recorded" in card.text and not card.controls()
    assert "not confirmed in time" in (await parlour.press(cho, stale, "Confirm")).text
    offered = await aki.autocomplete(parlour.channel, "mahjong-league link-guest", guest="")
    assert [each["name"] for each in offered] == ["Eri", "Fay"] and traces(parlour, cho) == set()
    await record(parlour, [ben, cho, "Eri", "Fya"])
    await forget(parlour, ben)
    assert "Fya" not in repr(tables_of(parlour))


async def test_a_final_waits_for_unconfirmed_games_and_takes_none_of_an_earlier_day(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    await record(parlour, parlour.people, by=ben)
    await parlour.press(aki, await league(parlour, "final"), "Confirm")
    assert "To the final: Aki, Ben, Cho, Dai" in (await league(parlour, "final")).text
    forgotten = await real_game(parlour, [aki, ben, cho, "Eri"], date="2027-03-09")
    assert "game 2 of" in forgotten.text and "final" not in forgotten.text
    assert "A game of the final" in (await real_game(parlour, parlour.people, "41000 29000 20000 10000")).text
    assert (await standings(parlour))[0].startswith("No. 1 Aki: +101.0, 3 games")


async def test_unlinking_gives_back_what_was_the_guests_and_no_more(parlour):
    aki, ben, cho, dai = parlour.people
    await open_league(parlour)
    await real_game(parlour, ["Eri", aki, ben, cho])
    await real_game(parlour, [aki, "Eli", ben, cho])
    await league(parlour, "team", name="Cranes", guests="Eri")
    await league(parlour, "adjust", guest="Eri", points="-1", reason="Late")
    for name in "Eri", "Eli":
        await league(parlour, "link-guest", guest=name, player=dai)
    sheet = "date,player,score\n2027-01-01,Eri,40000\n,Aki,30000\n,Ben,20000\n,Cho,10000"
    assert "· Dai" in (await preview(parlour, sheet)).text
    await real_game(parlour, [aki, ben, cho, dai])
    await real_game(parlour, [aki, ben, "Eri", dai])
    await parlour.restart()
    assert "has their games back from Dai" in (await league(parlour, "unlink-guest", guest="ERI")).text
    assert "No guest called" in (await league(parlour, "unlink-guest", guest="Eri")).text
    rows = rows_of((await exported(parlour))["standings.csv"])
    found = {row["player"]: (row["points"], row["games"], row["team"]) for row in rows}
    assert [found["Eri"], found["Dai"]] == [("29.0", "2", "Cranes"), ("-70.0", "3", "")]
    await forget(parlour, dai)
    assert "Eli" not in repr(tables_of(parlour))


async def test_an_import_is_previewed_whole_and_never_doubled(parlour):
    aki, ben, *_ = parlour.people
    await quick_game(parlour, aki, ben)
    await open_league(parlour)
    sheet = SHEET.replace("Zoë", "=Zoe")
    refusals = {
        "Line 6: The scores add up to 99,900, which is 100 short": sheet.replace("35100", "35000"),
        "Line 2: Aki is at the table twice": sheet.replace("1,Dan", "1,aki"),
        "still to come": sheet.replace("2027", "2072"),
        "choose its `encoding`": sheet.encode("cp932"),
        "larger than 5 MB": bytes(6 << 20),
    }
    for cause, data in refusals.items():
        assert cause in (await preview(parlour, data)).text
    assert "Nothing was imported" in (await parlour.press(aki, await preview(parlour, sheet), "Cancel")).text
    assert "No game has counted" in (await standings(parlour))[0]

    shown = await preview(parlour, sheet.encode("cp932"), encoding="japanese")
    assert "New games: 2" in shown.text and "New guests (3): =Zoe, Dan, 佐藤." in shown.text
    stale = shown.snapshot()
    assert "Games imported into **Autumn**: 2" in (await parlour.press(aki, shown, "Import")).text
    assert "answered or out of date" in (await parlour.press(aki, stale, "Import")).text
    imported = await standings(parlour)
    assert imported[0].startswith("No. 1 Aki: +57.5, 2 games")

    files = await exported(parlour)
    assert all(data.startswith(b"\xef\xbb\xbf") for data in files.values())
    assert [row["player"] for row in rows_of(files["games.csv"])[:4]] == ["Aki", "'=Zoe", "佐藤", "Dan"]
    for again in sheet, files["games.csv"]:
        assert "already has every game" in (await preview(parlour, again)).text
    longer = sheet + sheet.partition("\n")[2].replace("-01-", "-02-")
    assert "there already: 2" in line_of("Left out", (await preview(parlour, longer)).text)

    await league(parlour, "undo", entry=1, reason="The wrong file")
    assert await aki.autocomplete(parlour.channel, "mahjong-league link-guest", guest="") == []
    assert "No game has counted" in (await standings(parlour))[0]
    await parlour.press(aki, await preview(parlour, files["games.csv"]), "Import")
    assert await standings(parlour) == imported


@pytest.mark.parametrize(
    ("encoding", "codec", "header", "name", "day", "unit"),
    [
        ("simplified", "gbk", "日期,玩家,点数", "小龙", "2027年1月5号", "点"),
        ("traditional", "big5", "日期,暱稱,點數", "小龍", "2027年1月5日 星期二", "點"),
        ("korean", "cp949", "날짜,이름,점수", "민준", "2027. 1. 5. (화)", "점"),
    ],
)
async def test_chinese_and_korean_sheets_are_read(parlour, encoding, codec, header, name, day, unit):
    await open_league(parlour)
    rows = [f"{day},{name}{seat},{score}{unit}" for seat, score in enumerate((40000, 30000, 20000, 10000))]
    shown = await preview(parlour, "\r\n".join([header, *rows]).encode(codec), encoding=encoding)
    assert "New games: 1" in shown.text
    assert f"{name}3" in shown.text
