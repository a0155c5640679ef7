"""L6 to L8: rankings, belts, trophies and plates."""

from bot.features.ranks.store import careers
from bot.features.ranks.store.careers import Club, Member
from tests.bot.clubhouse import badges_at_a_new_table, configure, leap, profile, quick_game, ranking
from tests.bot.parlour import labels, words_of


async def test_l6_rankings_and_belts_move_on_the_hour(parlour):
    aki, ben = parlour.aki, parlour.ben
    await quick_game(parlour, aki, ben)
    await parlour.wait(30 * 60 - 1)
    answer = await parlour.command(aki, "mahjong ranking")
    assert "The throne is empty" in words_of(answer) and "to be added then: 1" in answer.text
    assert "belt" not in await profile(parlour, aki)
    await parlour.wait(1)
    assert await ranking(parlour, ben) == [
        "王 (king) Aki: +227.0, 1 game, 18 kyu.",
        "No. 2 Ben: −59.0, 1 game, 20 kyu, you.",
    ]
    assert "Total result · All time (belt)" in await profile(parlour, aki)

    await quick_game(parlour, ben, aki)
    await quick_game(parlour, ben, aki)
    await parlour.wait(3599)
    assert "Aki" in (await ranking(parlour))[0] and "belt" not in await profile(parlour, ben)
    await parlour.restart(downtime=600)  # the hour passes while it is down
    assert (await ranking(parlour))[0] == "王 (king) Ben: +395.0, 3 games, 16 kyu."
    assert "belt" in await profile(parlour, ben) and "belt" not in await profile(parlour, aki)


async def test_the_hour_is_the_servers_own(parlour):
    await configure(parlour, time_zone="Asia/Kathmandu")  # where it is now 18:15
    await quick_game(parlour, parlour.aki, parlour.ben)
    await parlour.wait(45 * 60 - 1)
    assert "Aki" not in (await ranking(parlour))[0]
    await parlour.wait(1)
    assert "Aki" in (await ranking(parlour))[0]


async def test_l7_each_category_wins_a_trophy_when_the_month_ends_in_the_servers_zone(parlour):
    aki, ben, cho = parlour.people[:3]
    await configure(parlour, time_zone="Asia/Tokyo")
    for _ in range(4):
        await quick_game(parlour, aki, ben)
    parlour.chance.stack(["147m258p369s1234z", "123456789m11p23s"], "4s")
    await parlour.sit(aki, ben, length="east")
    await parlour.tap(aki, "4s")
    await parlour.tap(ben, "Ron")
    await leap(parlour, "2027-03-31 23:59:59+09:00")
    await quick_game(parlour, cho, ben, rules="sanma")
    assert not parlour.posted("trophies")
    await parlour.wait(1)

    (awards,) = parlour.posted("trophies")
    four, three = (file.alt.splitlines() for file in awards.files)
    assert four == [
        "Moon Wolf Contest: Mar 2027 · Four players.",
        "Trophy to Aki: +851.0, Total result · 5 games.",
        "Trophy to Aki: 1.60, Mean place · 5 games.",
        "Trophy to Aki: +230, Chips · 5 games.",
        "Trophy to Ben: 1, Comebacks · 5 games.",
        "Trophy to Aki: 4, Yakuman · 5 games.",
    ]
    assert len(three) == 4 and all("Cho" in line for line in three[1:])  # nobody has five games, or a comeback
    assert (await ranking(parlour, period="month"))[0] == "The throne is empty"
    assert "Aki: +851.0" in (await ranking(parlour, period="last"))[0]
    held = await profile(parlour, ben)
    assert "Honours: Comebacks · All time (belt), Comebacks · Mar 2027 (trophy)." in held

    await parlour.restart(downtime=40 * 24 * 3600)
    assert len(parlour.posted("trophies")) == 1 and await profile(parlour, ben) == held


async def test_trophies_missed_in_downtime_are_awarded_once_and_announced_when_discord_allows(parlour):
    await quick_game(parlour, parlour.aki, parlour.ben)
    outage = parlour.sandbox.fail(status=503, times=None, path="/messages")
    await parlour.restart(downtime=60 * 24 * 3600)
    await parlour.restart()
    assert not parlour.posted("trophies")
    outage.clear()
    await parlour.wait(60)
    await parlour.restart(downtime=3600)
    assert len(parlour.posted("trophies")) == 1
    assert (await profile(parlour, parlour.aki)).count("(trophy)") == 3


async def test_trophies_find_another_channel_and_get_past_automod(parlour):
    spare = parlour.sandbox.add_channel(parlour.guild)
    await quick_game(parlour, parlour.aki, parlour.ben)
    await configure(parlour, channels=(spare.id,), language="ja")
    parlour.channel.delete()
    parlour.sandbox.fail(200000, path=f"/{spare.id}/messages")
    await leap(parlour, "2027-04-01 00:00Z")
    (awards,) = parlour.posted("trophies", spare)
    assert "2027年3月の月狼戦" in awards.text and "匿名" in words_of(awards) and "Aki" not in words_of(awards)


async def test_l8_a_plate_shows_rank_flags_and_a_belt_or_else_a_trophy(parlour):
    aki, ben, cho = parlour.people[:3]
    await quick_game(parlour, aki, ben)
    await leap(parlour, "2027-04-01 00:00Z")
    assert await badges_at_a_new_table(parlour, aki, ben, cho) == [
        ("18 kyu", 3, "belt"),
        ("20 kyu", 1, ""),
        ("20 kyu", 0, ""),
        ("", None, ""),
    ]
    await quick_game(parlour, ben, aki)
    await quick_game(parlour, ben, aki)
    await parlour.wait(3600)
    assert [plate[2] for plate in await badges_at_a_new_table(parlour, aki, ben)] == ["trophy", "belt", "", ""]
    assert (await badges_at_a_new_table(parlour, aki, rules="sanma"))[0] == ("20 kyu", 0, "")


async def test_a_long_ranking_pages_and_keeps_your_own_line(parlour):
    club, dai = Club(parlour.guild.id, 4), parlour.dai
    async with parlour.services.database.transaction() as transaction:
        for number, user_id in enumerate([*range(1, 23), dai.id], 1):
            await careers.save_member(transaction, club, Member(user_id, f"{number:02}" + "🀄" * 30, ""))
            totals = 5, -1000 * number, 20 - number // 2, 0, 0, 0
            await transaction.execute("INSERT INTO tallies VALUES (?,?,'all',?,?,?,?,?,?,?)", (*club, user_id, *totals))
    answer = await parlour.command(dai, "mahjong ranking")

    def lines():
        return answer.files[0].alt.splitlines()

    assert "All time" in lines()[0] and len(lines()) == 12 and lines()[-1].startswith("No. 23 23")
    await parlour.press(dai, answer, "Lower")
    await parlour.press(dai, answer, "Lower")
    assert [line[:9] for line in lines()[1:]] == ["No. 21 21", "No. 22 22", "No. 23 23"]
    assert "Lower ▶" not in labels(answer)
    await parlour.press(dai, answer, "ranking", ["place"])
    assert lines()[1].startswith("王 (king) 22") and lines()[2].startswith("No. 2 23")  # a tie goes by total result
    await parlour.press(dai, answer, "Share")
    assert "you" not in words_of(parlour.posted("ranking")[0])
    await parlour.press(dai, answer, "Three players")
    assert lines()[:2] == ["Mean place: All time · Three players.", "The throne is empty"]
    await parlour.press(dai, answer, f"ranking:result:all:4:{2**62}:up", forged=True)
    assert lines()[1].startswith("No. 21")
    for forged in "ranking:1;DROP:all:4:0:up", "ranking:result:2027-01:4:0:up", "ranking:result:all:5:0:share":
        assert "no longer in use" in (await parlour.press(dai, answer, forged, forged=True)).text
