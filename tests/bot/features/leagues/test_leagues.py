"""Leagues: their terms, their lobbies, their moderators and their posted standings."""

import shutil

from bot.app.backups import BackupSchedule
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.copies import restore
from tests.bot.clubhouse import leap, line_of, profile
from tests.bot.erasing import forget, traces
from tests.bot.league_night import league, league_game, open_league, real_game, record, standings
from tests.bot.managing import save_rules
from tests.bot.moments import NOON
from tests.bot.parlour import labels, words_of
from tests.bot.preferring import choose
from tests.bot.process import ROOT


async def test_a_lobby_says_whether_its_game_counts(parlour):
    aki, ben, cho, dai = parlour.people

    async def lobby_text(**options):
        lobby = await parlour.open_lobby(aki, **{"league": " ａｕｔｕｍｎ"} | options)
        text = lobby.text
        if lobby.controls("cancel"):
            await parlour.press(aki, lobby, "cancel")
        return text

    plain_lobby = await parlour.open_lobby(dai)
    assert "🏆" not in plain_lobby.text
    await parlour.press(dai, plain_lobby, "cancel")
    assert "has no league" in await lobby_text()
    assert "No league yet" in words_of(await parlour.command(ben, "mahjong league"))
    role = parlour.guild.add_role("Members")
    role.holders |= {aki.id, ben.id}
    await save_rules(parlour, "Friday", "tenhou")
    opened = await open_league(parlour, rules="friday", role=role, people=2, starts="11 March 2027", ends="2027/3/11")
    assert "Friday (Tenhou · East" in opened.text
    assert "has not begun" in await lobby_text()
    await leap(parlour, "2027-03-11 23:00Z")
    assert "only if 2 people play" in await lobby_text(rules="Friday")
    assert "hints are on" in await lobby_text(hints=True)
    assert "not the league's" in await lobby_text(length="south")
    assert "There are: Autumn" in await lobby_text(league="Spring")
    assert f"is for <@&{role.id}>" in (await parlour.open_lobby(cho, league="Autumn")).text

    await league_game(parlour, aki)
    assert "No game has counted" in (await standings(parlour))[0]
    await league_game(parlour, ben, aki)
    assert await standings(parlour) == ["No. 1 Ben: +179.0, 1 game.", "No. 2 Aki: −43.0, 1 game."]
    await parlour.press(ben, parlour.posted("standings")[-1], "rematch")
    lobby = parlour.channel.find("cancel")
    assert "may not play" in (await parlour.press(dai, lobby, "join")).text
    await parlour.press(aki, lobby, "join")
    assert "This game counts for **Autumn**." in lobby.text
    assert "still open" in (await league(parlour, "close")).text
    await parlour.press(aki, lobby, "cancel")
    await leap(parlour, "2027-03-12 00:00Z")
    assert "last day has passed" in await lobby_text()


async def test_a_lobby_that_leaves_the_leagues_rules_says_so_and_can_go_back(parlour):
    aki, ben, *_ = parlour.people
    await open_league(parlour, rules="tenhou+red=0")
    lobby = await parlour.open_lobby(ben, league="Autumn")
    await parlour.press(aki, lobby, "join")
    editor = await parlour.press(ben, lobby, "Rules")
    await parlour.press(ben, editor, editor.controls("terms-set")[0], ["majsoul3"])
    await parlour.wait(5)
    (told,) = [message for message in parlour.channel.messages() if message.mentions]
    assert all("will not count for **Autumn**" in message.text for message in (lobby, editor, told))
    await parlour.press(ben, editor, "Back to the league")
    assert "counts for **Autumn** only if 4" in lobby.text and "Back to the league's rules" not in labels(editor)


async def test_a_rematch_of_a_game_with_too_few_people_is_still_for_the_league(parlour):
    await open_league(parlour)
    await league_game(parlour, parlour.aki)
    await parlour.press(parlour.aki, parlour.posted("standings")[-1], "rematch")
    assert "**Autumn**" in parlour.channel.find("cancel").text


async def test_rulings_are_logged_and_undone_and_posted_standings_follow(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    await league(parlour, "post")
    (posted,) = parlour.posted("league")
    await real_game(parlour, parlour.people)
    await leap(parlour, "2027-03-11 12:00Z")
    await real_game(parlour, [ben, cho, "Eri", aki])
    assert line_of("Ben", words_of(posted)) == "No. 1 Ben: +60.0, 2 games, up 1."
    assert line_of("Eri", words_of(posted)) == "No. 4 Eri: −20.0, 1 game, new."

    ruled = await league(parlour, "adjust", guest="ERI", points="▲５", reason="@everyone **late**")
    assert not ruled.ephemeral and "**late**" not in ruled.text and "Eri: −25.0" in words_of(posted)
    assert "300 short" in (await league(parlour, "correct", game=1, scores="40000 30000 20000 9700", reason="x")).text
    assert "has no game 3" in (await league(parlour, "void", game=3, reason="x")).text
    offered = await aki.autocomplete(parlour.channel, "mahjong-league void", game="")
    assert [each["name"] for each in offered] == ["2: Ben / Cho / Eri / Aki", "1: Aki / Ben / Cho / Dai"]
    await league(parlour, "close")
    assert "is closed" in (await league(parlour, "void", game=1, reason="x")).text
    assert "Autumn · " in await profile(parlour, ben)
    await league(parlour, "undo", entry=2, reason="Too early")
    assert "Autumn" not in await profile(parlour, ben)
    assert "cannot be undone" in (await league(parlour, "undo", entry=2, reason="Again")).text

    outage = parlour.sandbox.fail(status=503, times=None, path=r"/channels/\d+/messages")
    await league(parlour, "void", game=2, reason="Wrong tiles")
    assert "Ben: +60.0" in words_of(posted)
    outage.clear()
    await parlour.restart()
    assert "Ben: +10.0" in words_of(posted)
    shown = await parlour.press(cho, posted, "More")
    assert "~~The league is closed" in (await parlour.press(cho, shown, "Log")).text and "Wrong tiles" in shown.text
    assert "**void**" in line_of("Game 2", (await parlour.press(cho, shown, "Games")).text)

    posted.delete()
    await league(parlour, "edit", scoring="mean", **{"least-games": 2})
    (posted,) = [message for message in parlour.posted("league") if "keep themselves" in message.text]
    assert "Unplaced Aki: +50.0, 1/2 games." in words_of(posted)
    await league(parlour, "post", stop=True)
    assert posted.deleted


async def test_several_leagues_in_japanese_and_as_text_for_moderators_alone(open_parlour):
    parlour = await open_parlour(locale="ja")
    aki, ben, *_ = parlour.people
    await open_league(parlour, "秋", scoring="best", count=1)
    await open_league(parlour, "Slip")
    assert "すでにあります" in (await open_league(parlour, "ｓｌｉｐ")).text
    assert "複数あります" in (await record(parlour, parlour.people)).text
    await real_game(parlour, parlour.people, league="秋")
    await choose(parlour, ben, "Text only")
    shown = await parlour.command(ben, "mahjong league")
    await parlour.press(ben, shown, shown.controls()[0], [shown.controls()[0].options[1]])
    assert not shown.files and "ベスト1戦" in shown.text and "+50.0" in line_of("Aki", shown.text)

    await league(parlour, "post", league="Slip")
    (posted,) = parlour.posted("league")
    assert "削除しました" in (await league(parlour, "close", league="Slip")).text and posted.deleted

    parlour.guild.commands_for_all = True
    values = {3: "1", 4: 1, 6: aki, 11: parlour.sandbox.world.attach("a.csv", b"")}  # by the type of an option
    (group,) = [each for each in parlour.sandbox.commands if each["name"] == "mahjong-league"]
    for command in group["options"]:
        options = {each["name"]: values[each["type"]] for each in command["options"] if each.get("required")}
        assert "モデレーター" in (await parlour.command(ben, f"mahjong-league {command['name']}", **options)).text

    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild("ja"))
    elsewhere = await parlour.command(ben, "mahjong league", abroad)
    assert "Aki" not in (await parlour.press(ben, elsewhere, "league-open:1", forged=True)).text


async def test_forgetting_moves_nobody_and_reaches_one_server_or_all(parlour):
    aki, ben, *_ = parlour.people
    zed = parlour.sandbox.add_person("Zedekiah")
    home = parlour.channel
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    for parlour.channel in abroad, home:
        await open_league(parlour)
        await league(parlour, "post")
        await real_game(parlour, [zed, ben, "Quentin", aki])
        await league(parlour, "correct", game=1, scores="41000 29000 20000 10000", reason="Zedekiah miscounted")
        await league(parlour, "close")
    await forget(parlour, zed)
    assert (await standings(parlour))[:2] == ["No. 1 Anonymous: +51.0, 1 game, champion.", "No. 2 Ben: +9.0, 1 game."]
    assert zed.name not in words_of(parlour.posted("league", home)[0])
    assert zed.name in words_of(parlour.posted("league", abroad)[0])
    await forget(parlour, zed, "Erase in every server")
    assert traces(parlour, zed) == set() and zed.name not in words_of(parlour.posted("league", abroad)[0])
    await league(parlour, "forget-guest", guest="quentin")
    assert (await standings(parlour))[2] == "No. 3 Anonymous: −20.0, 1 game."


async def test_a_released_database_takes_a_league_and_a_backup_keeps_it(parlour):
    await parlour.stop()
    shutil.copy(ROOT / "tests/releases/version-3.sqlite3", parlour.path)
    await parlour.start()
    await open_league(parlour)
    await real_game(parlour, parlour.people)
    await league(parlour, "team", name="Cranes", player=parlour.ben)
    await league(parlour, "adjust", player=parlour.ben, points="-1", reason="Late")
    await league(parlour, "post")
    before = await standings(parlour)
    await BackupSchedule(parlour.services.settings).back_up_if_due(NOON)
    await league(parlour, "void", game=1, reason="After the backup")
    await parlour.stop()
    restore(BackupFolder(parlour.path).newest(), parlour.path)
    await parlour.start()
    assert await standings(parlour) == before and before[1] == "No. 2 Ben: +9.0, 1 game."
    assert before[1] in words_of(parlour.posted("league")[0])
    assert "Teams" in labels(await parlour.command(parlour.ben, "mahjong league"))
