"""`kawa doctor --channel`, against the sandbox."""

import discord
import pytest

from bot.cli import channel_trial, main
from bot.sandbox import Sandbox, editing, ratelimit
from tests.bot.process import kawa


@pytest.fixture
async def sandbox(monkeypatch):
    async with Sandbox(log=True) as sandbox:
        monkeypatch.setattr(discord.http.Route, "BASE", sandbox.environment["DISCORD_API_URL"])
        yield sandbox


@pytest.fixture
def channel(sandbox):
    return sandbox.add_channel(sandbox.add_guild())


async def failures(sandbox, channel_id):
    found = {}

    def report(name, finding, *, passed):
        if not passed:
            found[name] = finding

    await channel_trial.try_channel(sandbox.environment["DISCORD_TOKEN"], channel_id, report)
    return found


async def test_it_tries_each_thing_and_leaves_nothing(tmp_path, sandbox, channel):
    link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"
    status, lines = await kawa(tmp_path, sandbox.environment, "doctor", "--channel", link)
    steps = "upload", "gallery edit", "text edit", "emoji", "rate limit", "message clean-up", "emoji clean-up"
    assert (status, [line.split(":")[0] for line in lines[3:]]) == (0, [f"ok    {step}" for step in steps])
    assert "5 sends in 5.0 s" in lines[7]
    assert sandbox.environment["DISCORD_TOKEN"] not in "".join(lines)
    new_picture, new_text, _ = [request for request in sandbox.log if request.method == "PATCH"]
    assert list(new_picture.uploads) == ["doctor.png"]
    assert (new_text.uploads, [entry["filename"] for entry in new_text.body["attachments"]]) == ({}, ["doctor.png"])
    assert "attachment://doctor.png" in str(new_text.body)
    assert (channel.messages(), sandbox.emojis, sandbox.violations, sandbox.logins) == ([], {}, [], 0)


async def test_a_channel_that_cannot_be_used_says_why(sandbox, channel):
    assert "check the id" in (await failures(sandbox, 1))["upload"]
    channel.deny("attach_files")
    assert "Attach Files" in (await failures(sandbox, channel.id))["upload"]


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        ({"status": 400, "method": "PATCH"}, "gallery edit"),
        ({"status": 403, "method": "POST", "path": "emojis", "applied": True}, "emoji"),
    ],
)
async def test_a_refusal_fails_its_own_step_and_is_cleaned_up(sandbox, channel, fault, step):
    sandbox.fail(**fault)
    assert list(await failures(sandbox, channel.id)) == [step]
    assert (channel.messages(), sandbox.emojis) == ([], {})


async def test_what_cannot_be_cleaned_up_is_named(sandbox, channel):
    sandbox.fail(status=403, method="DELETE", path=".", times=None)
    found = await failures(sandbox, channel.id)
    assert "by hand" in found["message clean-up"]
    assert "kawa_doctor" in found["emoji clean-up"]


async def test_a_service_that_drops_the_picture_on_a_text_edit_is_found_out(sandbox, channel, monkeypatch):
    write = editing.write

    def write_forgetfully(message, body, uploads, **options):
        return write(message, body if uploads else body | {"components": body["components"][:1]}, uploads, **options)

    monkeypatch.setattr(editing, "write", write_forgetfully)
    assert await failures(sandbox, channel.id) == {"text edit": "the edit was accepted, but the picture was not kept"}


async def test_a_service_that_keeps_no_picture_is_found_out(sandbox, channel):
    sandbox.world.interactions.keeping = "never"
    assert "uploads the picture with each edit" in (await failures(sandbox, channel.id))["text edit"]


async def test_a_tighter_rate_limit_is_found_out(sandbox, channel, monkeypatch):
    monkeypatch.setitem(ratelimit.LIMITS, "channel", (5, 20.0))
    assert "5 sends in 20.0 s" in (await failures(sandbox, channel.id))["rate limit"]


async def test_a_request_that_is_never_answered_times_out(sandbox, channel, monkeypatch):
    found = []

    def report(name, finding, *, passed):
        found.append((name, passed, finding))
        sandbox.latency = 1
        monkeypatch.setattr(channel_trial, "REQUEST_TIMEOUT", 0.02)

    await channel_trial.try_channel(sandbox.environment["DISCORD_TOKEN"], channel.id, report)
    timed_out = [name for name, passed, finding in found if not passed and "no answer" in finding]
    assert timed_out == ["gallery edit", "text edit", "emoji", "message clean-up"]


def test_a_channel_name_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["doctor", "--channel", "#mahjong"])
    assert "Copy Link" in capsys.readouterr().err
