"""The queue, and tables for a set time."""

import contextlib
import sqlite3
from datetime import datetime

import pytest
from discord import Permissions

from bot.base.errors import RefusalError
from bot.base.store.copies import restore, write_copy
from bot.features.finding.start_times import start_time
from tests.bot.clubhouse import configure, declare_tsumo, quick_game, stack_heavenly
from tests.bot.league_night import league, open_league, standings
from tests.bot.parlour import OPENING_TIME, labels

MINUTE = 60


async def queue(parlour, *people, channel=None, **options):
    return [await parlour.command(person, "mahjong find", channel, **{"minutes": 60} | options) for person in people][
        -1
    ]


def pings(parlour):
    return [message for message in parlour.channel.messages() if message.mentions]


def lobbies(parlour):
    return [message for message in parlour.channel.messages() if message.controls("start")]


async def test_four_who_want_the_same_game_are_pinged_and_their_seats_are_kept(parlour):
    aki, ben, cho, dai = parlour.people
    eve, fay = parlour.sandbox.add_person("Eve"), parlour.sandbox.add_person("Fay")
    await queue(parlour, aki, length="east")
    (notice,) = parlour.channel.messages()
    await queue(parlour, aki, eve, rules="sanma")
    await parlour.press(ben, notice, "I can play for the next hour")
    await parlour.press(ben, notice, "I can play for the next hour")
    elsewhere = await queue(parlour, cho, channel=parlour.sandbox.add_channel(parlour.guild), length="east")
    assert f"pinged in <#{parlour.channel.id}>" in elsewhere.text and "(3/4)" in notice.text and not pings(parlour)
    await parlour.restart()
    await queue(parlour, dai, length="east")
    (ping,) = pings(parlour)
    assert set(ping.mentions) == set(parlour.people) and notice.deleted
    assert "(1/3)" in parlour.channel.find("gathering").text  # Aki has left the other queue
    await parlour.press(aki, ping, "Join")
    await parlour.press(aki, lobbies(parlour)[0], "Leave")
    for person in aki, ben, cho:
        await parlour.press(person, ping, "Join")
    assert "kept for those who signed up" in (await parlour.press(fay, ping, "Join")).text
    await parlour.wait(3 * MINUTE)
    await parlour.press(fay, ping, "Join")
    assert parlour.posted("table") and parlour.panel(fay)


async def test_a_queue_in_a_channel_that_someone_cannot_read_is_not_theirs(parlour):
    hidden = parlour.sandbox.add_channel(parlour.guild)
    await queue(parlour, parlour.aki, channel=hidden)
    shut = {"id": str(parlour.ben.id), "type": 1, "allow": "0", "deny": str(Permissions(view_channel=True).value)}
    parlour.guild.dispatch("CHANNEL_UPDATE", hidden.payload | {"permission_overwrites": [shut]})
    assert "Nobody is waiting" in (await parlour.command(parlour.ben, "mahjong find")).text
    assert f"pinged in <#{parlour.channel.id}>" in (await queue(parlour, parlour.ben)).text
    assert f"pinged in <#{hidden.id}>" in (await queue(parlour, parlour.cho)).text


async def test_a_place_in_the_queue_ends_on_time_across_a_restart(parlour):
    await queue(parlour, parlour.aki, minutes=10)
    await queue(parlour, parlour.ben)
    notice = parlour.channel.find("gathering")
    stale = notice.snapshot()
    await parlour.restart(downtime=5 * MINUTE)
    await parlour.wait(5 * MINUTE - 1)
    assert "(2/4)" in notice.text
    await parlour.wait(1)
    assert "(1/4)" in notice.text and f"<@{parlour.ben.id}> until <t:{int(OPENING_TIME) + 3600}:t>" in notice.text
    await parlour.restart(downtime=3600)
    assert notice.deleted and not await parlour.services.database.read("SELECT * FROM gatherings")
    answer = await parlour.command(parlour.cho, "mahjong find")
    assert "Nobody is waiting" in answer.text
    assert "has closed" in (await parlour.press(parlour.cho, answer, stale.controls()[0], forged=True)).text


async def test_someone_at_another_table_counts_once_they_are_free(parlour):
    aki, ben, cho, _ = parlour.people
    lobby = await parlour.open_lobby(aki)
    await queue(parlour, aki, ben, cho, rules="sanma")
    assert not pings(parlour)
    await parlour.press(aki, lobby, "Cancel")
    await parlour.wait(20)
    assert set(pings(parlour)[0].mentions) == {aki, ben, cho}


async def test_those_in_a_queue_can_play_now_with_computers(parlour):
    aki, ben, cho, _ = parlour.people
    await queue(parlour, aki, ben)
    notice = parlour.channel.find("gathering")
    assert "not on this list" in (await parlour.press(cho, notice, "Play now")).text
    await parlour.press(ben, notice, "Play now")
    (ping,) = pings(parlour)
    for person in cho, ben:  # a seat that nobody signed up for is anyone's
        await parlour.press(person, ping, "Join")
    assert f"kept for <@{aki.id}> for another 180 s" in (await parlour.press(ben, lobbies(parlour)[0], "Start")).text
    await parlour.press(aki, ping, "Join")
    await parlour.press(aki, lobbies(parlour)[0], "Start")
    assert all(parlour.panel(person) for person in (aki, ben, cho))


async def test_a_set_time_with_a_waiting_list_a_reminder_and_a_no_show_through_restarts(parlour):
    aki, ben, cho, dai = parlour.people
    eve = parlour.sandbox.add_person("Eve")
    await configure(parlour, time_zone="Asia/Tokyo")
    answer = await parlour.command(ben, "mahjong find", time="8:30 PM", day="tomorrow", rules="sanma")
    starts_at = int(datetime.fromisoformat("2027-03-11 20:30+09:00").timestamp())
    notice = parlour.channel.find("gathering")
    assert "2027-03-11 20:30 in `Asia/Tokyo`" in answer.text and f"<t:{starts_at}:F>" in notice.text
    for person in aki, cho, dai:
        await parlour.press(person, notice, "Sign up")
    listing = await parlour.command(eve, "mahjong find")
    own_copy = await parlour.press(eve, listing, "gathering-show", list(listing.controls()[0].options))
    assert "number 2 on the waiting list" in (await parlour.press(eve, own_copy, "Sign up")).text
    assert "Only the first" in (await parlour.press(cho, notice, "Cancel")).text
    await parlour.press(cho, notice, "Leave")
    assert [(ping.mentions, "come free" in ping.text) for ping in pings(parlour)] == [([dai], True)]

    await parlour.restart(downtime=starts_at - parlour.clock.time - 16 * MINUTE)
    assert len(pings(parlour)) == 1
    await parlour.wait(MINUTE)
    await parlour.restart(downtime=10 * MINUTE)
    assert len(pings(parlour)) == 2 and set(pings(parlour)[1].mentions) == {ben, aki, dai} and not lobbies(parlour)
    await parlour.wait(5 * MINUTE)
    call = pings(parlour)[2]
    assert set(call.mentions) == {ben, aki, dai} and labels(notice) == [] and len(lobbies(parlour)) == 1
    for person in ben, dai:
        await parlour.press(person, call, "Join")
    await parlour.restart()
    await parlour.wait(3 * MINUTE)
    assert [ping.mentions for ping in pings(parlour)[3:]] == [[eve]]
    await parlour.press(eve, pings(parlour)[3], "Join")
    assert parlour.posted("table") and not await parlour.services.database.read("SELECT * FROM gatherings")


async def test_a_restored_backup_keeps_a_set_time(parlour, tmp_path):
    await parlour.command(parlour.ben, "mahjong find", time="12:40")
    with contextlib.closing(sqlite3.connect(parlour.path)) as connection:
        write_copy(connection, tmp_path / "copy")
    await parlour.press(parlour.ben, parlour.channel.find("gathering"), "Leave")
    await parlour.stop()
    restore(tmp_path / "copy", parlour.path)
    await parlour.start()
    await parlour.wait(10 * MINUTE)
    assert [ping.mentions for ping in pings(parlour)] == [[parlour.ben]]


async def test_a_waiting_list_that_fills_a_table_gets_one(parlour):
    people = [*parlour.people, parlour.sandbox.add_person("Eve"), parlour.sandbox.add_person("Fay")]
    await parlour.command(parlour.aki, "mahjong find", time="12:40", rules="sanma")
    for person in people:
        await parlour.press(person, parlour.channel.find("gathering"), "Sign up")
    await parlour.wait(10 * MINUTE)
    assert [set(ping.mentions) for ping in pings(parlour)] == [set(people[:3]), set(people[3:])]
    assert len(lobbies(parlour)) == 2


async def test_people_are_told_of_a_table_that_is_cancelled_or_missed(parlour):
    aki, ben, *_ = parlour.people
    await parlour.command(ben, "mahjong find", time="14:00")
    await parlour.press(aki, await parlour.press(aki, parlour.channel.find("gathering"), "Cancel"), "Yes")
    await parlour.command(ben, "mahjong find", time="9am", zone="new york")
    await parlour.restart(downtime=3 * 3600)
    cancelled, missed = pings(parlour)
    assert cancelled.mentions == missed.mentions == [ben] and not lobbies(parlour)
    assert "cancelled" in cancelled.text and "could not open" in missed.text


async def test_a_set_time_waits_for_room_and_outlasts_discords_failures(parlour):
    await parlour.command(parlour.aki, "mahjong find", time="12:31")
    others = [await parlour.open_lobby(person) for person in parlour.people]
    await parlour.wait(MINUTE)
    assert not pings(parlour)
    await parlour.press(parlour.aki, others[0], "Cancel")
    fault = parlour.sandbox.fail(status=503, times=None, method="POST", path="^/channels/")
    await parlour.wait(20)
    fault.clear()
    await parlour.wait(20)
    assert [ping.mentions for ping in pings(parlour)] == [[parlour.aki]]


async def test_limits_and_channels_where_tables_cannot_open(parlour):
    ben = parlour.ben
    for hour in "13", "14", "15":
        await parlour.command(ben, "mahjong find", time=hour)
    assert "already head 3" in (await parlour.command(ben, "mahjong find", time="16")).text
    other = parlour.sandbox.add_channel(parlour.guild)
    await configure(parlour, channels=(parlour.channel.id,))
    assert f"<#{parlour.channel.id}>" in (await queue(parlour, ben, channel=other)).text and not other.messages()
    offered = await ben.autocomplete(parlour.channel, "mahjong find", day="t")
    assert [choice["name"] for choice in offered[:2]] == [
        "2027-03-10 · Today · Wednesday",
        "2027-03-11 · Tomorrow · Thursday",
    ]


async def test_someone_forgotten_leaves_every_list(parlour):
    aki, ben, *_ = parlour.people
    await quick_game(parlour, aki, ben)
    await queue(parlour, aki, ben)
    await parlour.command(ben, "mahjong find", time="14:00")
    await parlour.press(ben, await parlour.command(ben, "mahjong forget-me"), "Erase in this")
    lists = [message.text for message in parlour.channel.messages() if message.controls("gathering")]
    assert len(lists) == 2 and not any(str(ben.id) in text for text in lists)


@pytest.mark.parametrize(
    ("time", "day", "meant"),
    [
        ("20:30", None, "03-10 20:30"),
        (" ２０：３０ ", "今日", "03-10 20:30"),
        ("7:00", None, "03-11 07:00"),
        ("2030", "SAT", "03-13 20:30"),
        ("8.30 p.m.", "3/14", "03-14 20:30"),
        ("12am", "14/3", "03-14 00:00"),
        ("12pm", "2027-04-03", "04-03 12:00"),
        ("午後8時半", "３月１４日", "03-14 20:30"),
        ("20時", "土曜", "03-13 20:00"),
        ("晚上8点半", "3月14号", "03-14 20:30"),
        ("下午3點05分", "14號", "03-14 15:05"),
        ("오후 8시 30분", "3월 14일", "03-14 20:30"),
        ("밤 12시 반", "14일", "03-15 00:30"),
        ("25:00", "明日", "03-12 01:00"),
        ("7", "wednesday", "03-17 07:00"),
        ("20h", "2", "04-02 20:00"),
    ],
)
def test_times_are_read_as_people_type_them(time, day, meant):
    """It is 07:30 on Wednesday 10 March, and the clocks go forward on the 14th."""
    assert f"{start_time(time, day, 'America/New_York', OPENING_TIME):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("time", "day", "cause"),
    [
        ("tonight", None, "time_unclear"),
        ("20:75", None, "time_unclear"),
        ("13pm", None, "time_unclear"),
        ("20:00", "2026-03-14", "day_unclear"),
        ("20:00", "june 14", "day_unclear"),
        ("7:00", "today", "time_past"),
    ],
)
def test_a_time_that_cannot_be_meant_names_its_cause(time, day, cause):
    with pytest.raises(RefusalError, match=cause):
        start_time(time, day, "America/New_York", OPENING_TIME)


async def test_a_time_is_set_in_a_form_and_options_that_clash_are_named(parlour):
    ben = parlour.ben
    page = await parlour.follow(ben, "Find players")
    answer = await parlour.fill_in(ben, page, "Set a time", time="10pm", zone="UTC+9", rules="sanma")
    assert "2027-03-10 22:00 in `UTC+9`" in answer.text
    assert "Sanma" in (await parlour.command(ben, "mahjong find")).text
    assert "Give its `time` too" in (await parlour.command(ben, "mahjong find", day="tomorrow")).text
    assert "not both" in (await parlour.command(ben, "mahjong find", time="20:00", minutes=30)).text


@pytest.mark.parametrize("way", ["queue", "schedule"])
async def test_a_game_that_was_gathered_for_a_league_counts_for_it(parlour, way):
    aki, *others = parlour.people
    outsider = parlour.sandbox.add_person("Eve")
    role = parlour.guild.add_role("Members")
    role.holders |= {person.id for person in parlour.people}
    await open_league(parlour, role=role)
    when = {"time": "12:40"} if way == "schedule" else {}
    await parlour.command(aki, "mahjong find", league="autumn", **when)
    notice = parlour.channel.find("gathering")
    assert "🏆 Autumn · Tenhou" in notice.text
    assert "may not play" in (await parlour.press(outsider, notice, notice.controls()[0])).text
    await queue(parlour, outsider, rules="tenhou", length="east")  # the same game, outside the league
    assert f"<@{outsider.id}>" not in notice.text
    await parlour.restart()
    stack_heavenly(parlour, "tenhou")
    for person in others:
        await parlour.press(person, notice, notice.controls()[0])
    if when:
        await parlour.wait(10 * MINUTE)
    call = pings(parlour)[-1]
    for person in parlour.people:
        await parlour.press(person, call, "Join")
    await declare_tsumo(parlour, aki)
    assert (await standings(parlour))[0] == "No. 1 Aki: +179.0, 1 game."


async def test_nobody_is_gathered_for_a_league_game_that_could_not_count(parlour):
    async def schedule(**options):
        return (await parlour.command(parlour.ben, "mahjong find", time="20:00", **options)).text

    await open_league(parlour, starts="2027-03-12", ends="2027-03-13")
    assert "has not begun" in (await queue(parlour, parlour.ben, league="Autumn")).text
    assert "last day has passed" in await schedule(league="Autumn", day="2027-03-14")
    assert "not the league's" in await schedule(league="Autumn", day="2027-03-12", rules="sanma")
    assert "not the league's" in await schedule(league="Autumn", day="2027-03-12", length="south")
    assert "There are: Autumn" in await schedule(league="Spring")
    assert not await parlour.services.database.read("SELECT * FROM gatherings")
    assert "You are signed up" in await schedule(league="Autumn", day="2027-03-12")


async def test_a_set_time_follows_its_league_when_that_is_renamed_or_deleted(parlour):
    await open_league(parlour)
    await parlour.command(parlour.ben, "mahjong find", time="12:40", league="Autumn")
    notice = parlour.channel.find("gathering")
    await league(parlour, "edit", name="*Winter*")
    assert r"🏆 \*Winter\*" in notice.text
    await league(parlour, "close")
    assert "🏆" not in notice.text
    await parlour.wait(10 * MINUTE)
    assert "🏆" not in lobbies(parlour)[0].text
