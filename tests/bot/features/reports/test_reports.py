"""L9: reporting a player."""

import pytest

from tests.bot.erasing import forget
from tests.bot.managing import send_reports_to
from tests.bot.past import deal_a_win, stored
from tests.engine.records.games import recorded

HOUR = 60 * 60


@pytest.fixture
async def desk(parlour):
    """The moderators' channel."""
    channel = parlour.sandbox.add_channel(parlour.guild)
    await send_reports_to(parlour, channel)
    assert "will arrive" in channel.messages()[0].text
    channel.messages()[0].delete()
    return channel


async def report(parlour, reporter=None, **options):
    options = {"player": parlour.cho, "reason": "stalling"} | options
    answer = await parlour.command(reporter or parlour.ben, "mahjong report", **options)
    assert answer.ephemeral
    return answer.text


async def test_moderators_get_the_player_the_reason_and_the_game(parlour, desk):
    await deal_a_win(parlour, parlour.cho, parlour.ben)
    assert "gone to the moderators" in await report(parlour, reason=f"@everyone\n# **rude** <@{parlour.aki.id}>")
    [posted] = desk.messages()
    assert f"<@{parlour.ben.id}> has reported <@{parlour.cho.id}>" in posted.text
    assert "Game 1" in posted.text and f"<#{parlour.channel.id}>" in posted.text and r"\# \*\*rude" in posted.text
    assert not posted.mentions and "@everyone" not in posted.text and f"<@{parlour.aki.id}>" not in posted.text
    assert "no finished game" in (await parlour.press(parlour.aki, posted, "replay")).text
    await parlour.tap(parlour.cho, "Tsumo")
    assert (await parlour.press(parlour.aki, posted, "replay")).files


async def test_the_game_is_the_named_one_or_the_latest_together(parlour, desk):
    foreign = await stored(parlour, recorded(), parlour.cho, parlour.ben, guild=parlour.sandbox.add_guild("en-US"))
    await report(parlour)
    together = await stored(parlour, recorded(), parlour.cho, parlour.ben)
    apart, without = [await stored(parlour, recorded(), person) for person in (parlour.cho, parlour.ben)]
    for game in foreign, without:
        assert "had no seat" in await report(parlour, game=game)
    await report(parlour)
    await report(parlour, game=apart)
    await report(parlour, parlour.dai)
    expected = ["played no game", f"Game {together}", f"Game {apart}", f"Game {apart}"]
    assert all(text in message.text for text, message in zip(expected, desk.messages(), strict=True))


async def test_three_a_day_for_each_person_even_across_a_restart(parlour, desk):
    for _ in range(3):
        await report(parlour)
        await parlour.wait(HOUR)
    await forget(parlour, parlour.ben)
    await parlour.restart()
    assert f"<t:{int(parlour.clock.now()) + 21 * HOUR}:R>" in await report(parlour)
    assert "gone to" in await report(parlour, parlour.dai)
    await parlour.wait(21 * HOUR)
    assert "gone to" in await report(parlour)
    assert "3 reports" in await report(parlour)
    assert len(desk.messages()) == 5


async def test_a_report_that_does_not_arrive_says_so_and_is_not_counted(parlour, desk):
    assert "yourself" in await report(parlour, player=parlour.ben)
    desk.deny("send_messages")
    for _ in range(3):
        assert "was not sent" in await report(parlour)
    desk.restore_permissions()
    parlour.guild.block_word("stalling")
    assert "AutoMod" in await report(parlour)
    assert [f"<@{parlour.cho.id}>" in message.text for message in desk.messages()] == [True]
    await send_reports_to(parlour)
    assert "no channel for reports" in await report(parlour)
