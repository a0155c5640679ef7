"""The bot as a process: starting, refusing to start, stopping, sharding, backups and the doctor."""

import asyncio
import contextlib
import socket
import sqlite3
import subprocess
import sys

import aiohttp
import pytest

from bot.base.store.database import migrate
from bot.sandbox import Sandbox
from tests.benchmarks.kills import survive
from tests.bot.crowd import Crowd
from tests.bot.one_hand import Hand
from tests.bot.parlour import words_of
from tests.bot.process import ROOT, Process, kawa


@pytest.fixture
async def sandbox():
    async with Sandbox(deadline=30) as sandbox:
        yield sandbox
    assert sandbox.violations == []


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def execute(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


async def test_it_prints_its_invite_serves_metrics_and_stops_cleanly(tmp_path, sandbox):
    port, channel, aki = free_port(), sandbox.add_channel(sandbox.add_guild()), sandbox.add_person("Aki")
    settings = sandbox.environment | {"KAWA_METRICS_PORT": str(port)}
    saved = "".join(f' {name} = "{value}" \r\n' for name, value in settings.items())
    (tmp_path / ".env").write_text(saved, "utf-8-sig", newline="")  # as Notepad saves it
    async with Process(tmp_path, {}) as bot:
        await sandbox.ready(timeout=90)
        await aki.press((await aki.command(channel, "mahjong start")).created[0], "start")
        async with aiohttp.ClientSession() as web, web.get(f"http://127.0.0.1:{port}/metrics") as answer:
            metrics = await answer.text()
        for line in "kawa_tables 1.0", 'responses_total{status="429"} 0.0', "loop_lag", "acknowledgement_seconds":
            assert line in metrics
        refused = await kawa(tmp_path, {}, "run")
        assert refused == (
            1,
            [f"kawa run: another Kawa is already running on {tmp_path}/kawa.sqlite3 with the same shards"],
        )
        assert await bot.stop() == 0
    (invite,) = bot.lines
    assert "https://discord.com/oauth2/authorize?client_id=" in invite


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, 2, "DISCORD_TOKEN is not set: make an application"),
        ({"DISCORD_TOKEN": "wrong"}, 1, "Discord refused DISCORD_TOKEN"),
        ({"KAWA_DATABASE": "missing/kawa.sqlite3"}, 1, "cannot be used: No such file or directory"),
        ({"KAWA_DATABASE": "newer.sqlite3"}, 1, "written by a newer Kawa"),
    ],
)
async def test_what_prevents_a_start_is_one_line(tmp_path, sandbox, changes, status, cause):
    migrate(tmp_path / "newer.sqlite3")
    execute(tmp_path / "newer.sqlite3", "PRAGMA user_version = 999")
    ended, (line,) = await kawa(tmp_path, sandbox.environment | changes, "run")
    assert ended == status
    assert cause in line


@pytest.mark.parametrize(("code", "cause"), [(4004, "refused DISCORD_TOKEN"), (4011, "more shards"), (4014, "intents")])
async def test_a_fatal_close_of_the_gateway_exits_with_the_cause(tmp_path, sandbox, code, cause):
    sandbox.refuse_logins(code)
    status, lines = await kawa(tmp_path, sandbox.environment, "run")
    assert status == 1
    assert cause in lines[-1]
    assert not any("Traceback" in line for line in lines)


async def test_running_loads_none_of_the_sandbox(tmp_path, sandbox):
    async with Process(tmp_path, sandbox.environment | {"PYTHONVERBOSE": "1"}) as bot:
        await sandbox.ready(timeout=90)
    imported = [line.split("'")[1] for line in bot.lines if line.startswith("import '")]
    assert "bot.app.client" in imported
    assert [name for name in imported if name.startswith("bot.sandbox")] == []


def test_the_core_loads_no_discord():
    check = "import sys; from bot.tables.runner import Runner; print('discord' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True) == "False\n"


async def test_two_processes_share_one_database(tmp_path):
    async with Sandbox(shards=2, deadline=30, rate_limits=False) as sandbox, contextlib.AsyncExitStack() as stack:
        channels = [sandbox.add_channel(sandbox.add_guild()) for _ in range(2)]
        settings = sandbox.environment | {"KAWA_PACE": "0", "KAWA_SHARD_COUNT": "2"}
        bots = [await stack.enter_async_context(Process(tmp_path, settings | {"KAWA_SHARD_IDS": n})) for n in "01"]
        await sandbox.ready(timeout=90)
        crowd, aki = Crowd(sandbox), sandbox.add_person("Aki")
        await asyncio.gather(*(crowd.play(channel, [aki], rules="sanma", length="hand") for channel in channels))
        overlapping = settings | {"KAWA_SHARD_COUNT": "4", "KAWA_SHARD_IDS": "3"}
        assert "already running" in (await kawa(tmp_path, overlapping, "run"))[1][0]
    assert crowd.finished == 2
    assert [len(bot.lines) for bot in bots] == [1, 1]
    assert sandbox.violations == []


async def test_games_outlive_kills_and_server_errors(tmp_path):
    outcome = await survive(tmp_path, kills=3, tables=2, faults=0.05, rule_sets=["sanma", "darkness"], uptime=4)
    assert outcome["moves_confirmed"] > 0
    assert outcome["finished_once"] == outcome["games"]
    assert (outcome["moves_lost"], outcome["tracebacks"], outcome["sigterm"]["status"]) == ([], 0, 0)


async def test_a_backup_of_a_live_game_is_restored(parlour, tmp_path):
    hand, settings = await Hand.dealt(parlour), {"KAWA_DATABASE": str(parlour.path)}
    await hand.play(2)
    assert await kawa(tmp_path, settings, "backup", "copy") == (0, ["Copied 1 game to copy"])
    assert await kawa(tmp_path, settings, "backup", "copy") == (2, ["kawa backup: copy cannot be written: File exists"])
    await hand.play(2)
    await parlour.stop()
    status, lines = await kawa(tmp_path, settings, "restore", "copy")
    assert (status, lines[0]) == (0, "Restored 1 game from copy")
    await parlour.start()
    assert "dealt afresh" in parlour.table().text
    for person in parlour.people:  # a backup holds no token for their old panels
        await parlour.press(person, parlour.table(), "hand")
    assert "Final standings" in words_of(await parlour.play(*parlour.people))


async def test_the_doctor_checks_each_thing(tmp_path, sandbox):
    migrate(path := tmp_path / "kawa.sqlite3")
    status, lines = await kawa(tmp_path, sandbox.environment, "doctor")
    assert (status, [line.split(":")[0] for line in lines]) == (0, ["ok    token", "ok    database", "ok    fonts"])
    assert sandbox.logins == 0
    path.write_bytes(b"not a database" * 100)
    status, lines = await kawa(tmp_path, sandbox.environment | {"DISCORD_TOKEN": "wrong"}, "doctor")
    assert (status, [line[:4] for line in lines]) == (1, ["FAIL", "FAIL", "ok  "])
    assert "file is not a database" in lines[1]
