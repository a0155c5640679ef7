"""The role that is called to lobbies, and the roles for ranks and belts."""

import pytest

from tests.bot.clubhouse import quick_game
from tests.bot.erasing import forget
from tests.bot.features.finding.guest_page import page_of
from tests.bot.managing import admin_page
from tests.bot.parlour import labels

KYU_20 = "0"
KYU_15 = "5"


@pytest.fixture
def guild(parlour):
    parlour.guild.allow("manage_roles")
    return parlour.guild


async def set_role(parlour, purpose, *role):
    page = await admin_page(parlour, "roles")
    await parlour.press(parlour.aki, page, "roles-purpose", [purpose])
    return await parlour.press(parlour.aki, page, "roles-set", [str(each.id) for each in role])


async def test_people_opt_in_and_are_called_with_a_cooldown_that_outlasts_a_restart(parlour, guild):
    aki, ben, cho, dai = parlour.people
    role = guild.add_role("Players")
    assert "Call me to lobbies" not in labels(await parlour.follow(ben, "Find players"))
    lobby, page = await page_of(parlour, dai)
    assert "Call players" not in labels(page)
    await parlour.press(aki, await set_role(parlour, "call", role), "roles-cooldown", ["5"])
    role.holders.add(cho.id)
    await parlour.follow(ben, "Find players", "Call me")
    assert role.holders == {ben.id, cho.id}
    assert "Stop calling me" in labels(await parlour.follow(ben, "Find players"))

    page = await parlour.press(dai, lobby, "Invite")
    await parlour.press(dai, page, "Call players")
    await parlour.restart(downtime=299)
    assert "next call can go out" in (await parlour.press(dai, page, "Call players")).text
    await parlour.wait(1)
    await parlour.press(dai, page, "Call players")
    first, second = (message for message in parlour.channel.messages() if message.role_mentions == [role.id])
    await parlour.press(ben, second, "Join")
    assert "Ben" in lobby.text
    assert "did not give you" in (await parlour.press(cho, first, "Stop calling me")).text
    await parlour.press(ben, first, "Stop calling me")
    assert role.holders == {cho.id}

    await parlour.follow(ben, "Find players", "Call me")
    await set_role(parlour, "call")
    assert role.holders == {cho.id}


async def test_roles_follow_ranks_and_belts_and_only_what_was_given_is_taken_back(parlour, guild):
    _, ben, cho, _ = parlour.people
    novice, adept, champion = (guild.add_role(name) for name in ("Novice", "Adept", "Champion"))
    novice.holders.add(cho.id)
    for purpose, role in (KYU_20, novice), (KYU_15, adept), ("belt", champion):
        await set_role(parlour, purpose, role)
    await quick_game(parlour, ben, cho, length="south")  # 120 power
    await parlour.wait(10)
    assert (novice.holders, adept.holders) == ({ben.id, cho.id}, set())
    await quick_game(parlour, ben, cho, length="south")
    await parlour.restart()
    await parlour.wait(3600)
    assert (novice.holders, adept.holders, champion.holders) == ({cho.id}, {ben.id}, {ben.id})
    await set_role(parlour, KYU_20)
    await forget(parlour, ben)
    await parlour.wait(10)
    assert (novice.holders, adept.holders, champion.holders) == ({cho.id}, set(), {cho.id})


async def test_without_manage_roles_all_else_works_and_the_page_says_what_is_missing(parlour):
    aki, ben, cho, _ = parlour.people
    players, novice = parlour.guild.add_role("Players"), parlour.guild.add_role("Novice")
    await set_role(parlour, "call", players)
    assert "lacks the Manage Roles" in (await set_role(parlour, KYU_20, novice)).text
    assert "Power 60" in await quick_game(parlour, aki, ben)
    await parlour.wait(3600)
    assert "Ask a moderator" in (await parlour.follow(cho, "Find players", "Call me")).text
    assert "has been called" in (await parlour.press(cho, (await page_of(parlour, cho))[1], "Call players")).text
    assert not novice.holders
    parlour.guild.allow("manage_roles")
    assert "⚠️" not in (await admin_page(parlour, "roles")).text
    await parlour.wait(10)
    assert novice.holders == {aki.id, ben.id}


async def test_roles_that_cannot_be_used_say_why(parlour, guild):
    quiet = guild.add_role("Quiet", mentionable=False)
    assert "moderator's permissions" in (await set_role(parlour, "call", guild.add_role("Mod", ban_members=True))).text
    assert "another app decides" in (await set_role(parlour, "belt", guild.bot_role)).text
    assert not await parlour.services.database.read("SELECT * FROM club_roles")
    assert "below Kawa's own" in (await set_role(parlour, "belt", guild.add_role("High", above_bot=True))).text
    assert "@mention" in (await set_role(parlour, "call", quiet)).text
    page = await set_role(parlour, KYU_20, quiet)
    assert "cannot also be" in page.text
    assert "Manage Server" in (await parlour.press(parlour.ben, page, "roles-set:call", [], forged=True)).text


async def test_a_role_whose_answer_was_lost_is_still_kawas_to_take_back(parlour, guild):
    novice = guild.add_role("Novice")
    await quick_game(parlour, parlour.aki, parlour.ben)
    parlour.sandbox.fail(status=503, method="PUT", path="/roles/", applied=True)
    await set_role(parlour, KYU_20, novice)
    await parlour.restart()
    await parlour.wait(60)
    assert novice.holders == {parlour.aki.id, parlour.ben.id}
    await set_role(parlour, KYU_20)
    assert not novice.holders
