"""What people can do in the sandbox, and what they see."""

import asyncio

import aiohttp
import discord
import pytest

from bot.sandbox import ClientError, Sandbox
from tests.bot.sandbox.toy_bot import gallery, layout, picture, png, running


async def test_a_command_carries_its_options_and_both_languages(club):
    reply = await club.ben.command(club.channel, "mahjong start", rules="sanma wareme", length="East only")
    assert reply.message.text == f"## sanma wareme, east\n-# en-US in ja\nHost: <@{club.ben.id}>"
    assert [control.kind for control in reply.message.controls()] == ["rules", "hand"]
    assert [control.label for control in reply.message.controls(enabled=False)] == ["Start"]
    assert club.channel.messages() == [club.lobby, reply.message]
    assert (club.sandbox.violations, len(club.sandbox.ack_seconds)) == ([], 2)


async def test_typed_options_are_resolved_and_a_deferred_answer_is_awaited(club):
    reply = await club.ben.command(
        club.channel, "mahjong echo", count=3, loud=True, user=club.aki, channel=club.channel
    )
    assert (reply.message.text, reply.message.viewer) == ("4 True Aki mahjong", club.ben)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("mahjong stop", {}, "no command /mahjong stop"),
        ("mahjong start now", {}, "no command /mahjong start now"),
        ("mahjong start", {"speed": "x"}, "no option “speed”"),
        ("mahjong start", {"length": "west"}, "no choice “west”"),
        ("mahjong echo", {}, "“count” needs a value"),
        ("mahjong echo", {"count": "many"}, "whole number"),
        ("mahjong echo", {"count": 10}, "from 1 to 9"),
        ("admin", {}, "for moderators"),
    ],
)
async def test_the_client_refuses_what_is_not_registered(club, name, options, cause):
    with pytest.raises(ClientError, match=cause):
        await club.ben.command(club.channel, name, **options)


async def test_moderators_have_their_permissions_and_a_server_can_open_their_commands(club):
    assert (await club.aki.command(club.channel, "admin")).message.text == "True"
    club.guild.commands_for_all = True
    assert (await club.ben.command(club.channel, "admin")).message.text == "False"


async def test_autocomplete(club):
    choices = await club.aki.autocomplete(club.channel, "mahjong start", length="east", rules="san")
    assert [choice["value"] for choice in choices] == ["sanma", "sanma wareme"]


async def test_a_panel_is_private_and_live_while_a_snapshot_is_stale(club):
    panel = (await club.aki.press(club.lobby, "hand")).message
    assert club.channel.messages(club.aki) == [club.lobby, panel]
    assert club.channel.messages(club.ben) == club.channel.messages() == [club.lobby]
    old = panel.snapshot()
    await club.aki.press(panel, panel.controls("move")[2])
    await club.aki.press(panel, "switch", values=["win", "skip"])
    assert panel.text == "Turn 2 win+skip"
    assert [(file.name, file.data, file.alt) for file in panel.files] == [("hand.png", png(2), "Hand 2")]
    assert (await club.aki.press(old, "move:0:1")).message is panel
    assert (old.text, panel.text, club.sandbox.violations) == ("Turn 0", "Turn 1", [])


async def test_only_a_forged_press_gets_past_the_client(club):
    panel = (await club.aki.press(club.lobby, "hand")).message
    for person, message, control, values in [
        (club.ben, panel, "move", None),
        (club.aki, club.lobby, "start", None),
        (club.aki, panel, "move:7:0", None),
        (club.aki, panel, "switch", ["cheat"]),
    ]:
        with pytest.raises(ClientError):
            await person.press(message, control, values)
    assert (await club.ben.press(panel, "move:7:0", forged=True)).message.text == "Turn 8"


async def test_a_dismissed_panel_is_edited_unseen(club):
    panel = (await club.aki.press(club.lobby, "hand")).message
    club.aki.dismiss(panel)
    await club.bot.presses[-1].edit_original_response(view=layout("later"), attachments=[])
    assert (panel.text, club.channel.messages(club.aki)) == ("later", [club.lobby])


async def test_only_allowed_mentions_in_a_new_message_ping(club):
    text, only_ben = f"<@{club.aki.id}> <@{club.ben.id}>", discord.AllowedMentions(users=[discord.Object(club.ben.id)])
    await club.outlet.send(view=layout(text), allowed_mentions=only_ben)
    quiet = await club.outlet.send(text)
    await quiet.edit(content=text, allowed_mentions=only_ben)
    assert [message.mentions for message in club.channel.messages()] == [[], [club.ben], []]


async def test_chat_reaches_the_bot_without_its_content(club):
    heard = club.bot.wait_for("message", check=lambda message: not message.author.bot)
    assert (await club.ben.say(club.channel, "hello")).text == "hello"
    message = await heard
    assert (message.author.id, message.content) == (club.ben.id, "")


async def test_chat_needs_the_intent(club):
    async with running(club.sandbox.environment) as deaf:
        await deaf.wait_until_ready()
        created = deaf.wait_for("guild_channel_create")
        await club.ben.say(club.channel, "hello")
        club.sandbox.add_channel(club.guild)
        await created
        assert not deaf.cached_messages


async def test_places_and_people_can_be_added_later(club):
    thread = club.sandbox.add_thread(club.sandbox.add_channel(club.sandbox.add_guild()))
    reply = await club.sandbox.add_person("Chie", locale="ja").command(thread, "mahjong start")
    assert "ja in en-US" in reply.message.text
    assert club.bot.get_channel(thread.id).parent.id == thread.parent.id


async def test_until_wakes_on_a_change_and_times_out_without_one(club):
    waiting = asyncio.create_task(club.channel.until(lambda: club.channel.find("move", club.ben)))
    reply = await club.ben.press(club.lobby, "hand")
    assert await waiting is reply.message
    with pytest.raises(TimeoutError):
        await club.sandbox.until(lambda: club.channel.find("move"), timeout=0.01)


async def test_the_log_knows_who_sees_each_request(club):
    club.sandbox.log.clear()
    panel = (await club.ben.press(club.lobby, "hand")).message
    await club.ben.press(panel, "move")
    await club.bot.presses[-1].edit_original_response(view=layout("private"), attachments=[])
    await club.bot.presses[-1].followup.send("public")
    await club.aki.command(club.channel, "mahjong echo", count=1)
    await club.outlet.send("public")
    audiences = [request.audience for request in club.sandbox.log]
    assert audiences == [club.ben, club.ben, club.ben, None, club.aki, club.aki, None]
    assert club.sandbox.log[1].uploads == {"hand.png": png(1)}


async def test_only_current_attachments_are_served(club):
    view = layout(gallery("table.png", "A table"))
    sent = await club.outlet.send(view=view, file=picture("table.png"))
    edited = await sent.edit(view=view, attachments=[picture("table.png", 1)])
    old, new = (message.components[0].items[0].media.url for message in (sent, edited))
    async with aiohttp.ClientSession() as session:
        assert (await session.get(old)).status == 404
        assert await (await session.get(new)).read() == png(1)


async def test_old_messages_and_tokens_are_forgotten(club):
    club.sandbox.world.history = 3
    for _ in range(5):
        club.time += 901
        await club.aki.command(club.channel, "mahjong start")
    assert len(club.channel.messages()) == 3
    assert len(club.sandbox.world.interactions.by_token) == 1


async def test_two_bots_share_the_shards():
    async with Sandbox(shards=2) as sandbox:
        channels = [sandbox.add_channel(sandbox.add_guild()) for _ in range(2)]
        aki = sandbox.add_person("Aki")
        async with (
            running(sandbox.environment, shard_ids=[0], shard_count=2) as first,
            running(sandbox.environment, shard_ids=[1], shard_count=2) as second,
        ):
            await sandbox.ready()
            for channel in channels:
                await aki.press((await aki.command(channel, "mahjong start")).message, "hand")
            for bot, channel in zip((first, second), channels, strict=True):
                assert [press.channel_id for press in bot.presses] == [channel.id]
        assert sandbox.violations == []
