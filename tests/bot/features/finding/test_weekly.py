"""A set time that repeats, and what a league's cut does to those who wait."""

from datetime import date, datetime, timedelta

import pytest

from bot.base.catalogue import languages
from bot.features.finding.start_times import day_suggestions, matching_days, without_every
from tests.bot.clubhouse import leap
from tests.bot.erasing import forget, traces
from tests.bot.league_night import league, open_league, real_game
from tests.bot.parlour import labels

WEDNESDAY = date(2027, 3, 10)


def open_tables(parlour):
    return [message for message in parlour.channel.messages() if message.controls("gathering") and not message.mentions]


def moment(text):
    return f"<t:{int(datetime.fromisoformat(text).timestamp())}:F>"


def test_every_language_can_say_every_friday():
    offered = [day_suggestions("fri", WEDNESDAY, say)[-1][1] for say in languages().values()]
    for typed in *offered, "Fridays", "every week on fri", "毎週金曜", "每星期五", "每周星期五", "금요일마다":
        day, is_weekly = without_every(typed)
        assert is_weekly and matching_days(day, WEDNESDAY)[0] == date(2027, 3, 12), typed
    assert without_every("tues") == ("tues", False)


async def test_a_weekly_table_keeps_its_hour_until_it_is_stopped(parlour):
    aki, ben, cho, _ = parlour.people
    await parlour.command(ben, "mahjong find", time="8pm", day="every friday", zone="America/New_York")
    await leap(parlour, "2027-03-13 01:00Z")
    assert any(message.controls("start") for message in parlour.channel.messages())
    await parlour.restart()
    (table,) = open_tables(parlour)
    assert moment("2027-03-19 20:00-04:00") in table.text and "every week" in table.text  # the clocks have changed
    await parlour.press(cho, table, "Sign up")
    assert not labels(await parlour.press(cho, table, "Cancel"))
    await parlour.press(ben, await parlour.press(ben, table, "Cancel"), "Only this week")
    (table,) = open_tables(parlour)
    assert moment("2027-03-26 20:00-04:00") in table.text and "organisers" in traces(parlour, ben)
    await forget(parlour, ben)
    assert traces(parlour, ben) == set()
    await parlour.press(aki, await parlour.press(aki, table, "Cancel"), "Stop repeating")
    assert open_tables(parlour) == []


@pytest.mark.parametrize(("options", "weeks"), [({}, 4), ({"league": "Autumn"}, 2)])
async def test_it_stops_after_four_empty_weeks_or_with_its_league(parlour, options, weeks):
    await open_league(parlour, ends="2027-03-20")
    await parlour.command(parlour.ben, "mahjong find", time="20:00", day="every fri", **options)
    await parlour.press(parlour.ben, open_tables(parlour)[0], "Leave")
    for week in range(weeks):
        assert len(open_tables(parlour)) == 1
        await leap(parlour, f"{date(2027, 3, 12) + timedelta(weeks=week)} 20:00Z")
    assert open_tables(parlour) == []


async def test_whoever_waits_and_misses_the_final_is_told_at_the_cut(parlour):
    aki, ben, _, _ = parlour.people
    eve = parlour.sandbox.add_person("Eve")
    await open_league(parlour)
    await real_game(parlour, parlour.people)
    for person in eve, ben:
        await parlour.command(person, "mahjong find", league="Autumn")
    await parlour.command(eve, "mahjong find", time="20:00", league="Autumn")
    await league(parlour, "final")
    told = [message for message in parlour.channel.messages() if "only for its finalists" in message.text]
    assert [list(message.mentions) for message in told] == [[eve], [eve]]
    assert any("(1/4)" in message.text for message in open_tables(parlour))
    await parlour.press(aki, await league(parlour, "close"), "Close it anyway")
    assert "Closed" in (await parlour.command(aki, "mahjong league")).files[0].alt
