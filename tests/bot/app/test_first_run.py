"""The ways in which a new application's first run goes wrong."""

from collections import Counter

import pytest

from bot.sandbox import Sandbox
from tests.bot.process import Process, kawa

ONLY_COMMANDS = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
WITH_BOT = {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "0"}}


@pytest.fixture
async def sandbox():
    async with Sandbox(deadline=30) as sandbox:
        yield sandbox
    assert sandbox.violations == []


async def test_a_private_thread_says_how_to_add_the_bot(parlour):
    thread = parlour.sandbox.add_private_thread(parlour.channel)
    mention = f"<@{parlour.sandbox.world.bot.id}>"
    answer = await parlour.open_lobby(parlour.aki, thread)
    assert answer.ephemeral
    assert f"mentions {mention}" in answer.text
    await parlour.aki.say(thread, mention)
    await parlour.sit(parlour.aki, channel=thread)
    assert parlour.posted("table", thread)
    await parlour.restart()
    await parlour.until(lambda: parlour.bot.get_channel(thread.id))
    assert (await parlour.open_lobby(parlour.ben, thread)).controls("join")
    assert 50001 not in parlour.sandbox.refusals


async def test_commands_without_the_bot_give_the_invite_link(parlour):
    guild = parlour.sandbox.add_guild(has_bot=False)
    channel = parlour.sandbox.add_channel(guild)
    answer = await parlour.open_lobby(parlour.aki, channel)
    assert f"https://discord.com/oauth2/authorize?client_id={parlour.sandbox.world.bot.id}&scope=bot" in answer.text
    guild.invite_bot()
    assert (await parlour.open_lobby(parlour.aki, channel)).controls("join")


async def test_an_activitys_command_stays_and_ours_are_for_servers(parlour):
    parlour.sandbox.enable_activities()
    before = parlour.sandbox.commands[-1]
    await parlour.restart()
    launch, *ours = parlour.sandbox.commands
    assert launch.items() >= before.items()
    assert {(*command["contexts"], *command["integration_types"]) for command in ours} == {(0, 0)}
    assert not any("dm_permission" in command for command in ours)


@pytest.mark.parametrize(
    ("portal", "remedy"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "empty that box on its General Information page"),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
    ],
)
async def test_what_stops_all_play_is_named_by_the_bot_and_the_doctor(tmp_path, sandbox, portal, remedy):
    sandbox.world.portal |= portal
    status, lines = await kawa(tmp_path, sandbox.environment, "run")
    assert (status, sandbox.logins, sandbox.commands) == (1, 0, [])
    assert remedy in lines[-1]
    status, lines = await kawa(tmp_path, sandbox.environment, "doctor")
    assert (status, lines[1].split(":")[0]) == (1, "FAIL  application")
    assert remedy in lines[1]


async def test_what_spoils_an_invitation_is_named_but_the_bot_runs(tmp_path, sandbox):
    sandbox.world.portal |= {"bot_require_code_grant": True, "integration_types_config": {"0": ONLY_COMMANDS}}
    async with Process(tmp_path, sandbox.environment) as bot:
        await sandbox.ready(timeout=90)
    status, lines = await kawa(tmp_path, sandbox.environment, "doctor")
    assert status == 0
    for said in bot.lines, lines:
        assert "turn off Requires OAuth2 Code Grant" in "".join(said)
        assert "add the scope `bot`" in "".join(said)
    sandbox.world.portal = {"integration_types_config": {"0": WITH_BOT, "1": ONLY_COMMANDS}}
    assert {line[:2] for line in (await kawa(tmp_path, sandbox.environment, "doctor"))[1]} == {"ok"}


async def test_endless_restarts_do_not_cost_the_token(tmp_path, sandbox):
    sandbox.world.gateway.logins = 980
    status, (line,) = await kawa(tmp_path, sandbox.environment, "run")
    assert (status, sandbox.logins) == (1, 980)
    assert "only 20 of today's logins are left" in line


async def test_a_webhook_that_is_gone_is_not_asked_again(open_parlour):
    parlour = await open_parlour(log=True)
    await parlour.sit(parlour.aki, parlour.ben, length="hand")
    await parlour.play(parlour.aki, parlour.ben, moves=3)
    parlour.sandbox.kill_tokens(code=10015)
    await parlour.wait(300)
    asked = Counter(request.path for request in parlour.sandbox.log if request.status == 404)
    assert set(asked.values()) == {1}
