"""Opening a table, gathering at it and closing it."""

import pytest

from bot.tables.open_tables import TABLES_A_CHANNEL, TABLES_A_SERVER
from tests.bot.hands import THIRTEEN_ORPHANS
from tests.bot.parlour import labels, words_of


async def test_a_lobby_says_its_rules_and_clock(parlour):
    lobby = await parlour.open_lobby(parlour.aki, rules="ＷＡＲＥＭＥ + dorara", clock="fast", length="east")
    assert not lobby.ephemeral
    for words in "Wareme + Dorara · East game", "pays double", "35,000", "10 seconds a move", "1. **Aki**":
        assert words in lobby.text
    assert {"Join", "Leave", "Start", "Cancel"} <= set(labels(lobby))


async def test_a_command_and_two_presses_make_a_first_discard(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    await parlour.press(parlour.aki, lobby, "start")
    await parlour.discard_drawn(parlour.aki)
    assert "Aki (East): 25,000. River:" in words_of(parlour.table())
    assert "Frog" in words_of(parlour.table())


async def test_a_full_lobby_starts_and_every_hand_appears_without_a_press(parlour):
    lobby = await parlour.open_lobby(parlour.aki, rules="三麻")
    shown = lobby.snapshot()
    for person in parlour.ben, parlour.ben, parlour.cho:
        await parlour.press(person, shown, "join")
    for person, wind in zip(parlour.people, ("East", "South", "West"), strict=False):
        assert f"You are {wind}" in words_of(parlour.panel(person))
        assert sum(message.ephemeral for message in parlour.channel.messages(person)) == 1
    assert "already started" in (await parlour.press(parlour.dai, shown, "join")).text


async def test_the_lobby_outlives_its_host(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    assert "Join" in (await parlour.press(parlour.ben, lobby, "start")).text
    await parlour.press(parlour.ben, lobby, "join")
    assert "Only the first player" in (await parlour.press(parlour.ben, lobby, "cancel")).text
    await parlour.press(parlour.aki, lobby, "leave")
    assert "1. **Ben**" in lobby.text
    await parlour.press(parlour.ben, lobby, "cancel")
    assert "cancelled" in lobby.text
    assert lobby.controls() == []


async def test_a_lobby_expires_and_frees_its_people(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    assert "already have a seat" in (await parlour.command(parlour.aki, "mahjong start")).text
    await parlour.wait(599)
    assert lobby.controls("join")
    await parlour.wait(2)
    assert "Nobody started" in lobby.text
    assert await parlour.open_lobby(parlour.aki)


async def test_tables_run_side_by_side_and_in_threads(parlour):
    thread = parlour.sandbox.add_thread(parlour.channel)
    await parlour.sit(parlour.aki, length="hand", level="easy")
    await parlour.sit(parlour.ben, channel=thread, length="hand", level="easy")
    standings = await parlour.play(parlour.ben, channel=thread)
    assert "Ben" in words_of(standings)
    assert parlour.posted("standings") == []
    assert parlour.panel(parlour.aki).controls("move")


async def test_limits_on_tables(parlour):
    sandbox, channel = parlour.sandbox, parlour.channel
    for number in range(TABLES_A_SERVER):
        if number and number % TABLES_A_CHANNEL == 0:
            assert "already has 4 tables" in (await parlour.command(parlour.aki, "mahjong start", channel)).text
            channel = sandbox.add_channel(parlour.guild)
        await parlour.open_lobby(sandbox.add_person(f"Guest {number}"), channel)
    assert "already has 50 tables" in (await parlour.command(parlour.aki, "mahjong start", channel)).text


async def test_wrong_rules_are_refused_with_the_reason(parlour):
    for options, reason in (
        ({"rules": "warme"}, "The nearest is **wareme**"),
        ({"rules": "darkness+clairvoyance"}, "glass tile cannot be hidden"),
        ({"rules": "bloodshed", "length": "south"}, "no South game"),
        ({"rules": "@everyone **x**"}, "\\*\\*x\\*\\*"),
    ):
        answer = await parlour.command(parlour.aki, "mahjong start", **options)
        assert answer.ephemeral
        assert reason in answer.text
    assert parlour.channel.messages() == []


async def test_autocomplete_offers_mixes(parlour):
    offered = await parlour.aki.autocomplete(parlour.channel, "mahjong start", rules="割れ")
    assert {"wareme", "wareme+dorara"} <= {choice["value"] for choice in offered}


async def test_a_missing_permission_is_named(parlour):
    parlour.channel.deny("attach_files")
    answer = await parlour.command(parlour.aki, "mahjong start")
    assert answer.text == "Kawa needs more permissions in this channel: Attach Files."


async def test_names_stay_text(parlour):
    rude = parlour.sandbox.add_person("@everyone **x** <@1> [a](b)")
    lobby = await parlour.open_lobby(rude)
    assert "\\@\u200beveryone \\*\\*x\\*\\* \\<\\@1\\> \\[a\\](b)" in lobby.text
    assert lobby.mentions == []


async def test_only_a_moderator_ends_a_table(parlour):
    await parlour.sit(parlour.ben, parlour.cho)
    table, panel = parlour.table(), parlour.panel(parlour.ben)
    parlour.guild.commands_for_all = True
    assert "Manage Messages" in (await parlour.command(parlour.ben, "mahjong-mod end")).text
    assert "Manage Messages" in (await parlour.press(parlour.ben, table, "end:1", forged=True)).text
    await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong-mod end"), "End game 1")
    assert "A moderator has ended" in table.text
    assert "A moderator has ended" in panel.text
    assert await parlour.open_lobby(parlour.ben)


async def test_rematch_gathers_one_lobby_with_the_same_rules(parlour):
    parlour.chance.stack([THIRTEEN_ORPHANS], "1m", rules="wareme")
    await parlour.sit(parlour.aki, parlour.ben, rules="wareme", length="hand", clock="relaxed")
    standings = await parlour.play(parlour.aki)
    await parlour.press(parlour.ben, standings, "Rematch")
    await parlour.press(parlour.aki, standings, "Rematch")
    (lobby,) = (message for message in parlour.channel.messages() if message.controls("start"))
    for words in "Wareme · One hand", "120 seconds", "1. **Ben**", "2. **Aki**":
        assert words in lobby.text


@pytest.mark.parametrize(("server", "person"), [("ja", "en-GB"), ("en-US", "ja")])
async def test_public_messages_follow_the_server_and_private_ones_the_person(open_parlour, server, person):
    parlour = await open_parlour(locale=server)
    guest = parlour.sandbox.add_person("Guest", locale=person)
    await parlour.sit(guest)
    assert ("東1局" in words_of(parlour.table())) == (server == "ja")
    assert ("東1局" in words_of(parlour.panel(guest))) == (person == "ja")
