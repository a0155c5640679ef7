"""Invitations, limited lobbies, a table's own thread, and taking over a computer player's seat."""

import re

import pytest

from bot.tables.store import takeovers
from tests.bot.clubhouse import declare_tsumo, leap, profile, stack_heavenly
from tests.bot.erasing import forget, traces
from tests.bot.features.finding.guest_page import page_of
from tests.bot.parlour import labels, words_of


async def choose(parlour, host, page, what, *chosen):
    menu = next(control for control in page.controls() if control.custom_id.endswith(what))
    return await parlour.press(host, page, menu, [str(each.id) for each in chosen])


async def ask(parlour, person):
    """Returns their private message, and the public request."""
    private = await parlour.press(person, await parlour.press(person, parlour.table(), "hand"), "Ask for a seat")
    return private, parlour.channel.find("takeover-answer")


async def test_a_lobby_for_the_invited_stays_so_after_a_restart_and_in_play(parlour):
    aki, ben, cho, dai = parlour.people
    lobby, page = await page_of(parlour, ben)
    assert "Press **Join** first" in (await parlour.press(cho, lobby, "Invite")).text
    await choose(parlour, ben, page, "invite", aki)
    await choose(parlour, ben, page, "invite", aki, dai)
    assert [ping.mentions for ping in parlour.channel.messages() if ping.mentions] == [[aki], [dai]]
    await parlour.press(ben, page, "Invited only")
    await parlour.restart()
    assert "Only for people who are invited" in lobby.text
    assert "only for people who are invited" in (await parlour.press(cho, lobby, "join")).text
    await parlour.press(aki, lobby, "join")
    await parlour.press(aki, lobby, "start")
    assert labels(await parlour.press(cho, parlour.table(), "hand")) == []
    assert labels(await parlour.press(dai, parlour.table(), "hand")) == ["Ask for a seat"]


async def test_a_lobby_for_a_role_admits_its_members_and_the_invited(parlour):
    aki, ben, cho, dai = parlour.people
    role = parlour.guild.add_role("Regulars")
    role.holders.add(ben.id)
    lobby, page = await page_of(parlour, aki)
    await choose(parlour, aki, page, "role", role)
    await choose(parlour, aki, page, "invite", cho)
    for person in ben, cho:
        await parlour.press(person, lobby, "join")
    assert f"This table is for <@&{role.id}>" in (await parlour.press(dai, lobby, "join")).text
    assert f"<@&{role.id}>" in lobby.text and not lobby.role_mentions
    await choose(parlour, aki, page, "role")
    await parlour.press(dai, lobby, "join")
    assert all(map(parlour.panel, parlour.people))


@pytest.mark.parametrize("limit", ["role", "invited"])
async def test_a_rematch_is_as_limited_as_its_game(parlour, limit):
    aki, ben, cho, dai = parlour.people
    role = parlour.guild.add_role("Regulars")
    role.holders.add(cho.id)
    stack_heavenly(parlour)
    lobby, page = await page_of(parlour, aki, pauses=False)
    await choose(parlour, aki, page, "invite", ben)
    await (choose(parlour, aki, page, "role", role) if limit == "role" else parlour.press(aki, page, "Invited only"))
    await parlour.press(ben, lobby, "join")
    await parlour.press(aki, lobby, "start")
    await declare_tsumo(parlour, aki)
    (ended,) = parlour.posted("standings")
    assert "This table is " in (await parlour.press(dai, ended, "rematch")).text
    await parlour.press(ben, ended, "rematch")
    lobby = parlour.channel.find("cancel")
    assert "🔒" in lobby.text and "Decoy waits are off" in lobby.text
    for person in dai, cho, aki:
        await parlour.press(person, ended, "rematch")
    assert re.findall(r"\d\. \*\*(\w+)", lobby.text) == (["Ben", "Cho", "Aki"] if limit == "role" else ["Ben", "Aki"])


async def test_a_table_moves_to_its_own_thread(parlour):
    aki, ben, *_ = parlour.people
    stack_heavenly(parlour)
    lobby, page = await page_of(parlour, aki, length="east")
    stale = page.snapshot()
    assert "Create Public Threads" in (await parlour.press(aki, page, "Move to a thread")).text
    parlour.guild.allow("create_public_threads")
    await parlour.press(aki, stale, "Move to a thread")
    assert "already in" in (await parlour.press(aki, stale, "Move to a thread")).text
    (thread,) = (channel for channel in parlour.guild.channels if channel.parent)
    (pointer,) = parlour.channel.messages()
    assert lobby.deleted and f"<#{thread.id}>" in pointer.text
    assert [message.mentions for message in thread.messages() if message.mentions] == [[aki]]
    await parlour.restart()
    await parlour.press(ben, thread.find("start"), "join")
    await parlour.press(aki, thread.find("start"), "start")
    await declare_tsumo(parlour, aki, thread)
    assert parlour.posted("standings", thread) and parlour.channel.messages() == [pointer]
    await leap(parlour, "2027-04-01 00:00Z")
    assert parlour.posted("troph") and not parlour.posted("troph", thread)


async def test_a_person_takes_a_computers_seat_at_the_next_hand_and_the_game_is_unranked(parlour):
    aki, ben, cho, dai = parlour.people
    parlour.chance.stack(["123456789p111s9s"], "9s", rules="sanma")  # a yakuman that busts nobody
    await parlour.sit(aki, ben, rules="sanma", length="east", level="easy")
    private, request = await ask(parlour, cho)
    assert set(request.mentions) == {aki, ben, cho}
    assert "no seat" in (await parlour.press(cho, request, "Let them in")).text
    await parlour.press(aki, request, "Let them in")
    assert request.text.endswith(f"Yet to agree: <@{ben.id}>")
    await parlour.press(ben, request, "Let them in")
    assert "takes a computer player's seat" in request.text and labels(request) == []
    assert "seat from the next hand" in (await parlour.open_lobby(cho)).text
    assert labels(await parlour.press(dai, parlour.table(), "hand")) == []
    await parlour.restart()
    assert not parlour.panel(cho) and "Cho" not in words_of(parlour.table())
    stack_heavenly(parlour, "sanma")
    await declare_tsumo(parlour, aki)
    assert parlour.panel(cho) and "Cho" in words_of(parlour.table())
    await parlour.restart()
    await declare_tsumo(parlour, aki)
    standings = words_of(parlour.posted("standings")[0])
    assert standings.count("Unranked: someone joined midway") == 3 and "Power 0" in await profile(parlour, aki)
    assert "Cho" in words_of(await parlour.command(cho, "mahjong history", player=cho))
    assert await takeovers.of_game(parlour.services.database, 1) == {2: 1}
    assert "Cho" in (await parlour.press(cho, parlour.posted("standings")[0], "review")).text
    assert private.deleted or not private.controls("takeover")


async def test_a_request_can_be_declined_withdrawn_or_forgotten(parlour):
    aki, ben, cho, _ = parlour.people
    zed = parlour.sandbox.add_person("Zedekiah")
    stack_heavenly(parlour)
    await parlour.sit(aki, length="hand", level="easy")
    private, request = await ask(parlour, ben)
    stale = private.snapshot()
    await parlour.press(aki, request, "Not this game")
    await parlour.press(ben, stale, "Withdraw")
    assert labels(await parlour.press(ben, parlour.table(), "hand")) == []

    private, request = await ask(parlour, cho)
    lobby = await parlour.open_lobby(cho)
    assert "another table" in (await parlour.press(aki, request, "Let them in")).text
    await parlour.press(cho, lobby, "Cancel")
    await parlour.press(cho, private, "Withdraw")
    assert "answered or withdrawn" in (await parlour.press(aki, request, "Let them in")).text

    _, request = await ask(parlour, zed)
    await parlour.press(aki, request, "Let them in")
    await forget(parlour, zed, "Erase in every server")
    assert traces(parlour, zed) == set()
    await declare_tsumo(parlour, aki)
    assert not parlour.bot.app.tables.by_game


async def test_a_league_game_takes_nobody_in(parlour):
    await parlour.command(parlour.aki, "mahjong-league open", name="Autumn")
    await parlour.sit(parlour.aki, parlour.ben, league="Autumn")
    answer = await parlour.press(parlour.cho, parlour.table(), "hand")
    assert labels(answer) == []
    assert "No computer player's seat" in (await parlour.press(parlour.cho, answer, "takeover:1:ask", forged=True)).text
