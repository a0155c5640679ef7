"""A season ends with the right champion, and every message says the same."""

from tests.bot.clubhouse import leap, profile
from tests.bot.league_night import league, open_league, real_game, record, standings
from tests.bot.parlour import labels, words_of


def champions_in(message):
    return [line.split(":")[0].split()[-1] for line in words_of(message).splitlines() if ", champion" in line]


async def test_a_final_counts_after_the_last_day_and_closing_without_one_asks(parlour):
    aki, ben, cho, dai = parlour.people
    await open_league(parlour, ends="2027-03-11")
    await real_game(parlour, parlour.people)
    await leap(parlour, "2027-03-20 12:00Z")
    late = await record(parlour, parlour.people)
    assert "counts for **no league**" in late.text
    await parlour.press(aki, late, "Withdraw")
    await league(parlour, "final")
    asked = await league(parlour, "close")
    assert asked.ephemeral and labels(asked) == ["Close it anyway"]
    lobby = await parlour.open_lobby(ben, league="Autumn")
    assert "This game counts for" in lobby.text
    await parlour.press(ben, lobby, "Leave")
    card = await record(parlour, [dai, cho, ben, aki])
    assert "counts for the final of **Autumn**" in card.text
    await parlour.press(aki, card, "Confirm")
    assert champions_in(await league(parlour, "close")) == ["Dai"]

    await league(parlour, "undo", entry=2, reason="Too soon")
    await league(parlour, "void", game=2, reason="Replayed")
    await parlour.press(aki, await league(parlour, "close"), "Close it anyway")
    assert "Autumn" in await profile(parlour, aki) and "Autumn" not in await profile(parlour, dai)


async def test_a_final_of_teams_has_one_champion_everywhere(parlour):
    aki, ben, cho, dai = parlour.people
    await open_league(parlour)
    await league(parlour, "team", name="Solo", player=aki, player2=dai)
    await league(parlour, "team", name="Pair", player=ben, player2=cho)
    await real_game(parlour, parlour.people, "26000 25000 25000 24000")
    await league(parlour, "final", teams=True, places=2, carry="none")
    await real_game(parlour, parlour.people, "40000 39000 38000 -17000")
    assert champions_in(await league(parlour, "close")) == ["Pair"]
    shown = await parlour.command(dai, "mahjong league")
    assert "No. 1 Aki" in words_of(shown) and champions_in(shown) == ["Ben", "Cho"]
    assert ["(trophy)" in await profile(parlour, person) for person in parlour.people] == [False, True, True, False]


async def test_a_guests_trophy_moves_with_their_games_and_can_be_shared(parlour):
    aki, ben, cho, dai = parlour.people
    name = "The Great Autumn Championship 27"
    await open_league(parlour, name)
    await real_game(parlour, ["Ben", ben, cho, aki])
    closing = await league(parlour, "close")
    assert "🏆 Ben (guest)" in closing.text
    assert [line.split(":")[0] for line in (await standings(parlour))[:2]] == ["No. 1 Ben (guest)", "No. 2 Ben"]
    await league(parlour, "link-guest", guest="Ben", player=dai)
    shown = await parlour.command(dai, "mahjong profile")
    assert f"{name} · Mar 2027 (trophy)" in words_of(shown)
    assert not (await parlour.press(dai, shown, "Share")).ephemeral
    await league(parlour, "unlink-guest", guest="Ben")
    assert "trophy" not in await profile(parlour, dai)


async def test_every_copy_of_a_card_is_true(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    card = await record(parlour, [ben, cho, "Eri", "Fay"])
    first, second = [await league(parlour, "final") for _ in range(2)]
    await parlour.press(aki, first, "Confirm")
    for copy in card, first, second:
        assert "game 1 of **Autumn**" in copy.text and "Confirm" not in labels(copy)
    await parlour.restart()
    ping = next(message for message in parlour.channel.messages() if message.mentions)
    await parlour.press(cho, ping, "Dispute")
    assert "Cho disputes it" in card.text
    await league(parlour, "correct", game=1, scores="410 290 200 100", reason="Misread")
    assert "41,000" in card.text and "disputes it" not in card.text
    assert "already recorded" in (await record(parlour, [ben, cho, "Eri", "Fay"], "41000 29000 20000 10000")).text
    assert "already recorded" in (await record(parlour, [ben, cho, "Eri", "Fay"], "+51 +9 -20 -40")).text
    await league(parlour, "void", game=1, reason="135 tiles")
    assert "is void" in card.text
    await league(parlour, "undo", entry=2, reason="A slip")
    assert "is void" not in card.text

    slip = await record(parlour, [ben, cho, "Eri", "Gen"])
    await parlour.press(aki, await league(parlour, "close"), "Withdraw")
    assert "no longer recorded" in slip.text and not labels(slip)
