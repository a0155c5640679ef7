"""What the sandbox refuses, reports and breaks on purpose, as discord.py meets it."""

import asyncio
import io

import aiohttp
import discord
import pytest
from discord import ui

from bot.sandbox import Sandbox
from tests.bot.sandbox.toy_bot import gallery, layout, picture, running


async def refusal(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.status, caught.value.code


async def left_unanswered(club):
    """Presses the button that the toy bot ignores. Returns the press, and the interaction as the bot has it."""
    press = asyncio.create_task(club.aki.press(club.lobby, "rules"))
    return press, await club.bot.unanswered.get()


MISTAKES = {
    "lets @everyone through": lambda out: out.send("hi", allowed_mentions=discord.AllowedMentions.all()),
    "has no alt text": lambda out: out.send(view=layout(gallery("table.png", None)), file=picture("table.png")),
    "is not ephemeral": lambda out: out.send(view=layout(gallery("hand.png", "Tiles")), file=picture("hand.png")),
    "is not an image": lambda out: out.send(file=discord.File(io.BytesIO(b"?"), "table.png")),
    "is not attached": lambda out: out.send(view=layout(gallery("table.png", "A table"))),
    "duplicate custom_id": lambda out: out.send(
        view=layout(ui.ActionRow(*(ui.Button(label=label, custom_id="same") for label in "ab")))
    ),
    "is not an emoji": lambda out: out.send(view=layout(ui.ActionRow(ui.Button(emoji="🀇", custom_id="a")))),
    "content has length 2001": lambda out: out.send("x" * 2001),
    "unknown route": lambda out: out.create_invite(),
}


@pytest.mark.parametrize("cause", MISTAKES)
async def test_mistakes_are_violations(club, cause):
    await asyncio.gather(MISTAKES[cause](club.outlet), return_exceptions=True)
    (violation,) = club.sandbox.violations
    assert cause in violation


async def test_a_late_answer_is_refused_and_reported(club):
    club.sandbox.world.interactions.deadline = 0.05
    press, interaction = await left_unanswered(club)
    assert not (await press).answered
    assert await refusal(interaction.response.defer()) == (404, 10062)
    assert club.sandbox.violations == ["no answer within 0.05 s to rules:"]


@pytest.mark.parametrize(("code", "status", "answered"), [(10062, 404, False), (40060, 400, True)])
async def test_an_ordered_failure_to_answer_is_excused(club, code, status, answered):
    club.sandbox.fail(code)
    press, interaction = await left_unanswered(club)
    assert await refusal(interaction.response.defer()) == (status, code)
    assert ((await press).answered, club.sandbox.violations) == (answered, [])


@pytest.mark.parametrize("code", [10003, 10004, 10008, 50001, 50013, 50083, 160005, 200000])
async def test_an_ordered_error_comes_as_often_as_asked(club, code):
    message = await club.outlet.send("one")
    fault = club.sandbox.fail(code, times=2, method="PATCH")
    await club.outlet.send("another method")
    assert [(await refusal(message.edit(content="two")))[1] for _ in range(2)] == [code, code]
    assert (await message.edit(content="three")).content == "three"
    assert (fault.hits, club.sandbox.refusals[code], club.sandbox.violations) == (2, 2, [])


async def test_a_nonce_stops_a_resend_whose_answer_was_lost(club):
    club.sandbox.fail(status=503, applied=True)
    assert await refusal(club.outlet.send("once", nonce="n")) == (503, 0)
    await club.outlet.send("once", nonce="n")
    assert [message.text for message in club.channel.messages()[1:]] == ["once"]


async def test_random_faults_are_server_errors(club):
    club.sandbox.faults, club.sandbox.latency = 1, 0.001
    sends = [asyncio.create_task(refusal(club.outlet.send("hi"))) for _ in range(8)]
    await club.sandbox.until(lambda: {500, 503} <= {request.status for request in club.sandbox.log})
    for send in sends:
        send.cancel()
    assert club.channel.messages() == [club.lobby]


async def test_a_deferred_answer_lost_to_a_fault_is_excused(club):
    club.sandbox.world.interactions.wait_for_retry = 0.5
    club.sandbox.fail(10015)
    reply = await club.aki.command(club.channel, "mahjong echo", count=1)
    assert (reply.message.thinking, club.sandbox.violations) == (True, [])


async def test_a_token_follows_the_clock_and_can_die_early(club):
    await club.aki.press(club.lobby, "hand")
    club.time += 899
    await club.bot.presses[0].edit_original_response(view=layout("still"))
    reply = await club.ben.press(club.lobby, "hand")
    club.time += 2
    assert await refusal(club.bot.presses[0].edit_original_response(view=layout("late"))) == (401, 50027)
    assert await refusal(club.outlet.get_partial_message(reply.message.id).delete()) == (404, 10008)
    club.sandbox.kill_tokens(club.ben, 10015)
    assert await refusal(club.bot.presses[1].followup.send("early")) == (404, 10015)


async def test_deletions_reach_the_bot_and_its_requests(club):
    deleted = club.bot.wait_for("raw_message_delete")
    club.lobby.delete()
    assert (await deleted).message_id == club.lobby.id
    assert await refusal(club.outlet.get_partial_message(club.lobby.id).edit(content="x")) == (404, 10008)
    deleted = club.bot.wait_for("guild_channel_delete")
    club.channel.delete()
    assert (await deleted).id == club.channel.id
    assert await refusal(club.outlet.send("x")) == (404, 10003)
    deleted = club.bot.wait_for("guild_remove")
    club.guild.delete()
    assert (await deleted).id == club.guild.id
    assert await refusal(club.bot.fetch_guild(club.guild.id)) == (404, 10004)
    assert club.sandbox.violations == []


@pytest.mark.parametrize(
    ("permission", "code"), [("view_channel", 50001), ("send_messages", 50013), ("attach_files", 50013)]
)
async def test_permissions_are_taken_and_given_back(club, permission, code):
    club.channel.deny(permission)
    await club.aki.press(club.lobby, "hand")
    assert not getattr(club.bot.presses[0].app_permissions, permission)
    assert not getattr(club.outlet.permissions_for(club.outlet.guild.me), permission)
    assert await refusal(club.outlet.send(file=picture("table.png"))) == (403, code)
    club.channel.restore_permissions()
    assert (await club.outlet.send("back")).content == "back"


async def test_a_send_reopens_an_archived_thread_but_not_a_locked_one(club):
    thread = club.sandbox.add_thread(club.channel)
    outlet = club.bot.get_partial_messageable(thread.id)
    message = await outlet.send("one")
    thread.archive()
    assert await refusal(message.edit(content="two")) == (400, 50083)
    await outlet.send("three")
    assert not thread.archived
    thread.lock()
    assert await refusal(outlet.send("four")) == (403, 160005)


async def test_automod_blocks_a_word(club):
    club.guild.block_word("Rude")
    assert await refusal(club.outlet.send(view=layout("so RUDE"))) == (400, 200000)
    assert club.channel.messages() == [club.lobby]


async def test_a_resume_replays_what_was_missed(club):
    club.sandbox.reconnect()
    missed = club.sandbox.add_channel(club.guild)
    assert (await club.aki.press(club.lobby, "hand")).answered
    assert (club.sandbox.logins, club.sandbox.resumes) == (1, 1)
    assert club.bot.get_channel(missed.id)


async def test_an_invalid_session_means_a_fresh_login(club):
    club.sandbox.invalidate_sessions()
    assert (await club.aki.press(club.lobby, "hand")).answered
    assert (club.sandbox.logins, club.sandbox.resumes) == (2, 0)


@pytest.mark.parametrize("code", [4004, 4010, 4013])
async def test_a_fatal_close_code_reaches_the_bot(club, code):
    club.sandbox.close_gateway(code)
    with pytest.raises(discord.ConnectionClosed) as closed:
        await club.bot.connection
    assert closed.value.code == code


async def test_logins_are_refused():
    async with Sandbox() as sandbox:
        with pytest.raises(discord.LoginFailure):
            async with running({**sandbox.environment, "DISCORD_TOKEN": "wrong"}):
                pass
        async with running(sandbox.environment, intents=discord.Intents.all()) as bot:
            with pytest.raises(discord.PrivilegedIntentsRequired):
                await bot.connection
        sandbox.refuse_logins(4011)
        async with running(sandbox.environment) as bot:
            with pytest.raises(discord.ConnectionClosed, match="4011"):
                await bot.connection


async def test_rate_limits_are_counted_and_waited_out():
    async with Sandbox() as sandbox, running(sandbox.environment) as bot:
        guild = sandbox.add_guild()
        channels = [sandbox.add_channel(guild) for _ in range(120)]
        sandbox.fail(status=429)
        await asyncio.gather(*(bot.get_partial_messageable(channel.id).send("hi") for channel in channels))
        assert sandbox.rate_limited["global"] and sandbox.rate_limited["ordered"] == 1
        assert all(len(channel.messages()) == 1 for channel in channels)


async def test_a_heartbeat_is_not_answered_at_once():
    """An instant answer makes discord.py warn that it cannot keep up. Here a later request overtakes it."""
    async with Sandbox() as sandbox, aiohttp.ClientSession() as http:
        socket = await http.ws_connect(sandbox.environment["DISCORD_GATEWAY_URL"])
        await socket.send_json({"op": 1, "d": None})
        await socket.send_json({"op": 6, "d": {"token": sandbox.environment["DISCORD_TOKEN"], "session_id": "none"}})
        hello, invalid_session, heartbeat_ack = 10, 9, 11
        assert [(await socket.receive_json())["op"] for _ in range(3)] == [hello, invalid_session, heartbeat_ack]


@pytest.mark.parametrize("keeping", ["listed", "patch", "never"])
async def test_a_picture_is_kept_only_if_it_is_listed_and_the_reading_allows(club, keeping):
    club.sandbox.world.interactions.keeping = keeping
    view = layout(gallery("table.png", "A table"))
    sent = await club.outlet.send(view=view, file=picture("table.png"))
    listed = [{"id": str(sent.components[0].items[0].media.attachment_id), "filename": "table.png"}]
    route = discord.http.Route("PATCH", f"/channels/{sent.channel.id}/messages/{sent.id}")
    edit = club.bot.http.request(route, json={"components": view.to_components(), "attachments": listed})
    if keeping == "never":
        assert await refusal(edit) == (400, 50035)
    else:
        assert (await edit)["components"][0]["items"][0]["media"]["attachment_id"] == listed[0]["id"]
    assert club.sandbox.violations == []
    assert await refusal(sent.edit(view=view)) == (400, 50035)
    (violation,) = club.sandbox.violations
    assert "table.png is not attached" in violation
