"""A tournament whose games count for a league."""

from tests.bot.features.tournaments.desk import notice, seated, sign_up, start, win
from tests.bot.league_night import open_league, standings


async def test_its_games_count_under_the_leagues_rules_and_role(parlour):
    role = parlour.guild.add_role("Members")
    role.holders.update(person.id for person in parlour.people)
    await open_league(parlour, role=role)
    refused = await parlour.command(parlour.aki, "mahjong-mod tournament", league="Autumn", rules="marujan")
    assert "would not count" in refused.text
    await sign_up(parlour, *parlour.people, league="Autumn", rounds=1)
    assert "counts for **Autumn**" in notice(parlour).text and "Tenhou" in notice(parlour).text
    assert "may not play" in (await parlour.press(parlour.sandbox.add_person("Eve"), notice(parlour), "Enter")).text
    await start(parlour, rules="tenhou")
    ((dealer, *_),) = seated(parlour)
    await win(parlour, dealer)
    assert (await standings(parlour))[0] == f"No. 1 {dealer.name}: +179.0, 1 game."
