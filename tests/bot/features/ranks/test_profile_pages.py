"""The pages behind a profile: rivals, yaku, the graph of rank, and the filter by rule set."""

from bot.features.ranks import archivist
from engine.club.track_record import MOST_POINTS, PowerCurve
from tests.bot.clubhouse import quick_game
from tests.bot.parlour import labels, words_of
from tests.bot.preferring import choose


async def page(parlour, person, tab, **options):
    return await parlour.press(person, await parlour.command(person, "mahjong profile", **options), tab)


def lines(message):
    return message.files[0].alt.splitlines()[1:]


async def three_games(parlour):
    aki, ben, cho, _ = parlour.people
    await quick_game(parlour, aki, ben, cho)
    await quick_game(parlour, aki, ben)
    await quick_game(parlour, ben, aki, rules="wareme")


async def test_rivals_yaku_and_rank_under_all_rules_or_one(parlour):
    aki, _, cho, dai = parlour.people
    await three_games(parlour)
    rivals = await page(parlour, aki, "Rivals")
    assert lines(rivals)[0].startswith("Ben: 2 above, 1 below")
    assert lines(rivals)[1] == "Cho: 1 above, 0 below, result +306.0."
    assert lines(await page(parlour, cho, "Rivals", player=aki))[0].startswith("Cho")  # the viewer comes first
    (menu,) = rivals.controls("profile-rules")
    await parlour.press(aki, rivals, menu, [list(menu.options)[1]])
    assert lines(rivals)[0] == "Ben: 2 above, 0 below, result +572.0."
    await parlour.press(aki, rivals, "Yaku")
    assert len(lines(rivals)) == 3 and all("×2, 100.0% of wins" in line for line in lines(rivals))
    assert "Maru-Jan · 2 games" in words_of(await parlour.press(aki, rivals, "Overview"))
    await parlour.press(aki, rivals, "Rank")
    assert [line.split()[-1] for line in lines(rivals)[1:]] == ["60.", "120.", "140."]
    assert not (await parlour.press(aki, rivals, "Share")).ephemeral
    assert labels(await parlour.command(dai, "mahjong profile")) == []

    await choose(parlour, aki, "Text only")
    in_words = await page(parlour, aki, "Rivals")
    assert "2 above, 1 below" in in_words.text and not in_words.files


async def test_someone_forgotten_leaves_the_pages_of_their_rivals(parlour):
    await three_games(parlour)
    await parlour.press(parlour.ben, await parlour.command(parlour.ben, "mahjong forget-me"), "Erase in this")
    assert [line[:3] for line in lines(await page(parlour, parlour.aki, "Rivals"))] == ["Cho"]


async def test_games_of_an_earlier_version_are_read_in_the_background(parlour, monkeypatch):
    await three_games(parlour)
    before = [lines(await page(parlour, parlour.aki, tab)) for tab in ("Rivals", "Yaku", "Rank")]
    database = parlour.services.database
    await database.write("DELETE FROM track_records")
    await database.write("INSERT INTO unread_games SELECT guild_id, ended_at, id FROM games")
    monkeypatch.setattr(archivist, "BATCH", 1)
    await parlour.restart()
    assert [lines(await page(parlour, parlour.aki, tab)) for tab in ("Rivals", "Yaku", "Rank")] == before


def test_a_long_career_keeps_true_points_its_peak_and_its_end():
    curve = PowerCurve()
    for games in range(1, 1002):
        curve = curve.after(games * 7 % 500)
    assert all(power == games * 7 % 500 for games, power in curve.points)
    assert MOST_POINTS / 2 <= len(curve.points) <= MOST_POINTS + 1
    assert (curve.points[-1][0], curve.peak) == (1001, 499)
