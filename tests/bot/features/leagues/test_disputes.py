"""Everyone whom a recorded game names hears of it, and can dispute it."""

import discord
import pytest

from bot.sandbox import User, places
from tests.bot.clubhouse import leap
from tests.bot.league_night import (
    exported,
    league,
    league_game,
    open_league,
    preview,
    real_game,
    record,
    rows_of,
    standings,
)
from tests.bot.parlour import labels

NO_GAMES = "No game has counted"


def pings(parlour, person, news="", channel=None):
    posted = (channel or parlour.channel).messages()
    return [message for message in posted if person in message.mentions and news in message.text]


async def forget(parlour, person):
    await parlour.press(person, await parlour.command(person, "mahjong forget-me"), "Erase in this server")


@pytest.fixture
async def card(parlour):
    """Recorded by Ben, with Dai in last place."""
    await open_league(parlour)
    return await record(parlour, [parlour.ben, parlour.cho, "Eri", parlour.dai])


async def test_two_members_cannot_make_a_game_count_against_a_third(parlour, card):
    aki, ben, cho, dai = parlour.people
    assert "counts for nothing until a moderator settles it" in card.text
    await parlour.press(cho, card, "Confirm")
    await record(parlour, [ben, cho, "Eri", dai])
    await parlour.restart()
    (ping,) = pings(parlour, dai)
    assert set(ping.mentions) == {cho, dai}
    assert f"<@{dai.id}> 10,000" in ping.text
    assert "Only its players" in (await parlour.press(aki, ping, "Dispute")).text

    assert "Dai disputes it" in (await parlour.press(dai, ping, "Dispute")).text
    assert NO_GAMES in (await standings(parlour))[0]
    assert "Dai disputes it" in (await record(parlour, [ben, cho, "Eri", dai])).text
    (news,) = pings(parlour, ben, "is disputed")
    for button in "Let it count", "Throw it out":
        assert "Only a moderator" in (await parlour.press(ben, news, button)).text
    files = await exported(parlour)
    assert {row["status"] for row in rows_of(files["games.csv"])} == {"disputed"}
    assert "no game under the header" in (await preview(parlour, files["games.csv"])).text

    assert "is void" in (await parlour.press(aki, news, "Throw it out")).text
    assert len(pings(parlour, dai, "thrown out")) == 1
    assert NO_GAMES in (await standings(parlour))[0]
    await league(parlour, "undo", entry=1, reason="A slip")
    assert (await standings(parlour))[3].startswith("No. 4 Dai")


async def test_a_sore_loser_holds_a_game_up_only_until_a_moderator_settles_it(parlour, card):
    aki, _, cho, dai = parlour.people
    before = card.snapshot()
    assert "whoever recorded it" in (await parlour.press(dai, card, "Withdraw")).text
    await parlour.press(dai, card, "Dispute")
    assert labels(card) == ["Withdraw", "Let it count", "Throw it out"]
    assert "Dai disputes it" in (await parlour.press(cho, before, "Confirm")).text
    await leap(parlour, "2027-04-01 00:00Z")
    for command in "final", "close":
        assert "Disputed games: 1" in (await league(parlour, command)).text

    page = await parlour.command(aki, "mahjong league")
    assert "until a moderator settles them: 1" in page.text
    shown = await parlour.press(aki, page, "Disputes")
    assert "game 1 of **Autumn**" in (await parlour.press(aki, shown, "Let it count")).text
    assert len(pings(parlour, dai, "the game counts")) == 1
    assert "has settled it" in (await parlour.press(dai, before, "Dispute")).text
    assert (await standings(parlour))[3].startswith("No. 4 Dai")
    await league(parlour, "close")
    assert "is closed" in (await parlour.press(cho, before, "Dispute")).text


async def test_a_dispute_outlasts_the_erasure_of_whoever_raised_it(parlour, card):
    await parlour.press(parlour.cho, card, "Confirm")
    await parlour.press(parlour.dai, card, "Dispute")
    await forget(parlour, parlour.dai)
    shown = await league(parlour, "close")
    assert "disputes it" in shown.text
    assert "Dai" not in shown.text
    assert "game 1 of" in (await parlour.press(parlour.aki, shown, "Let it count")).text


@pytest.mark.parametrize(("who", "button"), [("ben", "Withdraw"), ("aki", "Throw it out")])
async def test_a_disputed_game_that_never_counted_can_be_deleted(parlour, card, who, button):
    await parlour.press(parlour.dai, card, "Dispute")
    assert "withdrawn" in (await parlour.press(getattr(parlour, who), card, button)).text
    assert len(pings(parlour, parlour.dai, "thrown out")) == (who == "aki")
    assert "deleted" in (await league(parlour, "close")).text


async def test_a_game_outside_any_league_can_be_disputed(parlour):
    aki, ben, cho, dai = parlour.people
    card = await real_game(parlour, [ben, cho, "Eri", dai], rules="tenhou")
    await parlour.press(dai, card, "Dispute")
    assert "Real table" not in (await parlour.command(dai, "mahjong history")).text
    assert "withdrawn" in (await parlour.press(aki, card, "Throw it out")).text


async def test_a_correction_settles_a_dispute_and_is_told_where_the_game_was_recorded(parlour, card):
    aki, _, cho, dai = parlour.people
    office = parlour.sandbox.add_channel(parlour.guild)
    await parlour.press(cho, card, "Confirm")
    await parlour.press(dai, card, "Dispute")
    offered = await aki.autocomplete(office, "mahjong-league correct", game="")
    assert [each["value"] for each in offered] == [1]
    await parlour.command(
        aki, "mahjong-league correct", office, game=1, scores="10000 30000 20000 40000", reason="Oops"
    )
    assert (await standings(parlour))[0].startswith("No. 1 Dai")
    (ping,) = pings(parlour, dai, "changed the scores")
    assert f"<@{dai.id}> 40,000" in ping.text

    assert "40,000 · Dai" in (await parlour.press(dai, ping, "Dispute")).text
    await league(parlour, "undo", entry=1, reason="It was right")
    assert f"<@{dai.id}> 10,000" in pings(parlour, dai, "changed the scores")[1].text
    await parlour.press(dai, ping, "Dispute")
    await league(parlour, "void", game=1, reason="Nobody knows")
    assert "Disputed" not in (await league(parlour, "close")).text


async def test_a_game_in_discord_can_be_disputed_only_once_it_is_corrected(parlour):
    ben = parlour.ben
    await open_league(parlour)
    await league_game(parlour, *parlour.people)
    page = await parlour.command(ben, "mahjong league")
    assert "Only its players" in (await parlour.press(ben, page, "dispute:1:1:raise", forged=True)).text
    await league(parlour, "correct", game=1, scores="40000 10000 20000 30000", reason="A ruling")
    (ping,) = pings(parlour, ben, "changed the scores")
    assert "Ben disputes it" in (await parlour.press(ben, ping, "Dispute")).text


async def test_a_member_hears_of_the_games_of_a_guest_who_is_linked_to_them(parlour):
    aki, ben, cho, dai = parlour.people
    await open_league(parlour)
    await real_game(parlour, [ben, cho, aki, "Eri"])
    await real_game(parlour, [cho, ben, aki, "Eri"])
    await league(parlour, "link-guest", guest="Eri", player=dai)
    (ping,) = pings(parlour, dai)
    shown = await parlour.press(dai, ping, "My recorded games")
    assert "game 2 of" in shown.text
    assert "game 1 of" in (await parlour.press(dai, shown, "Older")).text
    assert "Dai disputes it" in (await parlour.press(dai, shown, "Dispute")).text

    await record(parlour, [ben, aki, cho, "eri"])
    (ping,) = pings(parlour, dai, "with you in it")
    assert "disputes it" in (await parlour.press(dai, ping, "Dispute")).text


@pytest.mark.parametrize("trouble", [{"status": 503}, {"code": 50013}, {"status": 503, "applied": True}], ids=str)
async def test_a_ping_is_sent_once_whatever_stops_it(parlour, trouble):
    _, ben, cho, dai = parlour.people
    fault = parlour.sandbox.fail(**trouble, times=None, method="POST", path="^/channels/")
    await record(parlour, [ben, cho, "Eri", dai])
    assert fault.hits
    await parlour.stop()
    fault.clear()
    await parlour.start()
    assert len(pings(parlour, dai)) == 1
    await parlour.restart(downtime=3600)
    assert len(pings(parlour, dai)) == 1


async def test_a_ping_is_tried_again_soon_and_names_nobody_who_was_erased_meanwhile(parlour):
    _, ben, cho, dai = parlour.people
    fault = parlour.sandbox.fail(status=503, times=None, method="POST", path="^/channels/")
    await record(parlour, [ben, cho, "Eri", dai])
    await forget(parlour, cho)
    fault.clear()
    await parlour.wait(60)
    (ping,) = pings(parlour, dai)
    assert str(cho.id) not in ping.text


async def test_a_correction_is_told_in_the_moderators_channel_if_the_games_is_gone(parlour, card):
    aki, _, cho, dai = parlour.people
    office = parlour.sandbox.add_channel(parlour.guild)
    await parlour.press(cho, card, "Confirm")
    parlour.channel.delete()
    await parlour.command(
        aki, "mahjong-league correct", office, game=1, scores="10000 30000 20000 40000", reason="Oops"
    )
    assert len(pings(parlour, dai, channel=office)) == 1


async def test_a_game_is_not_recorded_where_a_player_would_not_hear_of_it(parlour, monkeypatch):
    _, ben, cho, dai = parlour.people
    usual = User.permissions.fget
    with monkeypatch.context() as patch:
        patch.setattr(User, "permissions", property(lambda who: discord.Permissions() if who is dai else usual(who)))
        assert "Dai cannot see this channel" in (await record(parlour, [ben, cho, "Eri", dai])).text
    monkeypatch.setattr(places, "PUBLIC_THREAD", discord.ChannelType.private_thread.value)
    thread = parlour.sandbox.add_thread(parlour.channel)
    options = {"east": ben, "south": dai, "guests": "Eri, Fay", "scores": "40000 30000 20000 10000"}
    assert "private thread" in (await parlour.command(ben, "mahjong record", thread, **options)).text


async def test_an_impossible_score_is_refused_wherever_it_is_typed(parlour, card):
    _, ben, cho, dai = parlour.people
    await parlour.press(cho, card, "Confirm")
    scores = "5000000 5000000 0 -9900000"
    sheet = "date,player,score\n2027-01-01,A,5000000\n,B,5000000\n,C,0\n,D,-9900000"
    answers = [
        await record(parlour, [ben, cho, "Eri", dai], scores),
        await league(parlour, "correct", game=1, scores=scores, reason="Why not"),
        await preview(parlour, sheet),
    ]
    for answer in answers:
        assert "9,900,000. Scores run from \\-576,000 to 676,000" in answer.text
