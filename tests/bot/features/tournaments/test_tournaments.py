"""Tournaments, from the sign-up to the belt (L6)."""

from itertools import combinations

from bot.features.tournaments import store as tournaments
from bot.play.messages.missing_panels import LONGEST_WAIT
from tests.bot.clubhouse import badges_at_a_new_table, profile, stack_heavenly
from tests.bot.features.tournaments.desk import notice, seated, sign_up, standings, start, win
from tests.bot.parlour import labels, words_of


async def test_nine_people_never_meet_twice_through_restarts_and_the_winner_gets_the_belt(open_parlour):
    parlour = await open_parlour(pace=1)
    people = [*parlour.people, *(parlour.sandbox.add_person(f"Guest{n}") for n in range(5))]
    await sign_up(parlour, *people[:5], rules="sanma", rounds=3)
    await parlour.restart()
    for person in people[4:]:
        await parlour.press(person, notice(parlour), "Enter")
    assert "Entrants (9/24)" in notice(parlour).text and len(parlour.channel.messages()) == 1
    await start(parlour, 3, "sanma")
    met, wins = [], []
    for number in 1, 2, 3:
        assert f"Round {number} of 3" in notice(parlour).text and set(notice(parlour).mentions) == set(people)
        for table in seated(parlour):
            met += combinations(table, 2)
            wins.append(table[0])
            await win(parlour, table[0])
            if len(wins) == 4:
                await parlour.restart()
        assert len(parlour.posted("tournament")) == number and len(standings(parlour)) == 9
        for _ in range(3):
            stack_heavenly(parlour, "sanma")
        await (parlour.restart(downtime=600) if number == 1 else parlour.wait(60))
    assert len(set(met)) == len(met) == 27
    assert wins.count(parlour.aki) == 3 and standings(parlour)[0] == "王 (king) Aki: +474.0, latest +158.0, belt."
    assert "Aki wins the tournament" in parlour.posted("tournament")[-1].text
    await parlour.restart(downtime=3600)
    assert (await profile(parlour, parlour.aki)).count("Tournament · Mar 2027 (belt)") == 1
    assert len(parlour.posted("tournament")) == 3


async def test_computers_fill_tables_evenly_and_an_unranked_tournament_still_has_a_belt(parlour):
    await sign_up(parlour, *parlour.people, parlour.sandbox.add_person("Eve"), length="hand", rounds=1)
    await start(parlour, 2)
    tables = seated(parlour)
    assert sorted(map(len, tables)) == [2, 3]
    for table in tables:
        await win(parlour, table[0])
    assert "Frog" in words_of(parlour.posted("standings")[0])
    assert standings(parlour)[0].startswith("王 (king) Aki")  # a tie goes to the earlier entrant
    assert "Tournament · Mar 2027 (belt)" in await profile(parlour, parlour.aki)
    assert (await badges_at_a_new_table(parlour, parlour.aki))[0] == ("20 kyu", 0, "belt")


async def test_a_no_show_holds_nobody_up_for_long_and_cannot_win_by_substitute(parlour):
    aki, ben = parlour.aki, parlour.ben
    await sign_up(parlour, aki, ben, length="hand", rounds=2, clock="fast")
    parlour.chance.stack(["555666777z111p9p", "147m258p369s1234z"], "1m 2m 3m 4m 6m 7m 8m 9m 9p")
    await parlour.press(aki, notice(parlour), "Start")
    stack_heavenly(parlour)
    await parlour.wait(120 + 2 * LONGEST_WAIT)
    assert len(parlour.posted("standings")) == 2 and "Aki" in words_of(parlour.posted("standings")[1]).splitlines()[2]
    assert standings(parlour)[0].endswith("away.") and "+227" not in standings(parlour)[0]
    assert "there is no belt" in parlour.posted("tournament")[-1].text


async def test_someone_in_another_game_forfeits_the_round_and_someone_in_a_lobby_is_fetched(parlour):
    aki, ben, cho, dai = parlour.people
    other = parlour.sandbox.add_channel(parlour.guild)
    await sign_up(parlour, aki, ben, cho, dai, rounds=2)
    await parlour.sit(cho, channel=other, clock="relaxed")
    await parlour.command(dai, "mahjong start", other)
    warning = await start(parlour)
    assert "Still in another game:** Cho." in warning.text
    await parlour.press(aki, warning, "Start anyway")
    assert seated(parlour) == [[aki, ben, dai]] and f"−30.0:** <@{cho.id}>" in notice(parlour).text
    await parlour.press(ben, await parlour.press(ben, notice(parlour), "Withdraw"), "Yes")
    stack_heavenly(parlour)
    await win(parlour, aki)
    assert seated(parlour) == [[aki, dai]]
    status = await parlour.command(aki, "mahjong-mod tournament", rounds=5)
    assert all(said in words_of(status) for said in ("already has a tournament", "After round 1", "Round 2 of 2"))
    await parlour.press(aki, await parlour.command(aki, "mahjong-mod end"), "end")
    assert standings(parlour) == [
        "王 (king) Aki: +227.0, no result, belt.",
        "No. 2 Dai: −79.0, no result.",
        "No. 3 Ben: −59.0, withdrawn.",
        "No. 4 Cho: −60.0, missed.",
    ]


async def test_only_a_moderator_opens_starts_or_cancels(parlour, monkeypatch):
    aki, ben, cho, dai = parlour.people
    monkeypatch.setattr(tournaments, "MOST_TABLES", 1)
    assert "A moderator can open one" in (await parlour.follow(ben, "menu:club", "tournament-show")).text
    assert "No rule set is called" in (await parlour.command(aki, "mahjong-mod tournament", rules="sanmma")).text
    await sign_up(parlour, aki, rules="sanma")
    sheet = notice(parlour).snapshot()
    assert "at least 2" in (await parlour.press(aki, sheet, "Start")).text
    assert "not in this tournament" in (await parlour.press(ben, sheet, "Withdraw")).text
    for person in ben, cho:
        await parlour.press(person, sheet, "Enter")
    assert "is full" in (await parlour.press(dai, sheet, "Enter")).text
    notice(parlour).delete()
    await parlour.press(cho, await parlour.follow(cho, "menu:club", "tournament-show"), "Withdraw")
    assert "(2/3)**\nAki, Ben" in notice(parlour).text
    sheet = notice(parlour).snapshot()
    for action in "start", "start-sure", "cancel", "cancel-sure":
        assert "Manage" in (await parlour.press(ben, sheet, f"tournament:1:{action}", forged=True)).text
    abroad = await parlour.command(aki, "mahjong profile", parlour.sandbox.add_channel(parlour.sandbox.add_guild()))
    assert "is over" in (await parlour.press(aki, abroad, "tournament:1:cancel-sure", forged=True)).text

    await start(parlour, rules="sanma")
    assert sheet.live.deleted and labels(notice(parlour)) == ["My hand", "Withdraw", "Cancel"]
    assert "already started" in (await parlour.press(dai, notice(parlour), "tournament:1:enter", forged=True)).text
    assert "no game in play" in (await parlour.press(dai, notice(parlour), "My hand")).text
    await parlour.press(aki, await parlour.press(aki, notice(parlour), "Cancel"), "Yes")
    assert sum("tournament has been cancelled" in message.text for message in parlour.channel.messages()) == 1
    assert "no seat" in (await parlour.command(ben, "mahjong hand")).text
    assert "is open" in (await parlour.command(aki, "mahjong-mod tournament")).text


async def test_a_tournament_waits_for_its_channel_and_ends_with_it(open_parlour):
    parlour = await open_parlour(locale="ja")
    aki, ben = parlour.aki, parlour.ben
    await sign_up(parlour, aki)
    parlour.channel.deny("view_channel")
    await parlour.press(ben, notice(parlour), "エントリー")
    parlour.channel.restore_permissions()
    await parlour.wait(15 * 60)
    assert "参加者（2/32人）" in notice(parlour).text
    await start(parlour)
    other = parlour.sandbox.add_channel(parlour.guild)
    parlour.channel.delete()
    await parlour.command(aki, "mahjong profile", other)  # the gateway has then delivered the deletion
    assert "受付を始めました" in (await parlour.command(aki, "mahjong-mod tournament", other)).text
