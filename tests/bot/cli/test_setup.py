"""`kawa setup`, as a host types at it."""

import asyncio
import contextlib
import os
import sys

import pytest

from bot import __version__
from bot.sandbox import Sandbox
from tests.bot.process import ROOT, Process, kawa

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a Unix terminal")
# Makes the terminal the child's own, so that it is the one that `getpass` opens.
AT_A_TERMINAL = "import os, runpy; os.login_tty(0); runpy.run_module('bot', run_name='__main__')"


@pytest.fixture
async def sandbox():
    async with Sandbox() as sandbox:
        yield sandbox
    assert (sandbox.violations, sandbox.logins) == ([], 0)


@pytest.fixture
def token(sandbox):
    return sandbox.environment["DISCORD_TOKEN"]


@pytest.fixture
def addresses(sandbox):
    return sandbox.environment | {"DISCORD_TOKEN": ""}


async def typed(folder, settings, *answers):
    """Gives each answer at a prompt. Returns the status, and all that the terminal showed."""
    ours, theirs = os.openpty()
    environment = Process(folder, settings).environment
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", AT_A_TERMINAL, "setup"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        cwd=folder,
        env=environment,
    )
    os.close(theirs)

    def converse():
        shown = b""
        left = list(answers)
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(ours, 4096):
                shown += more
                last_line = shown.rpartition(b"\n")[2]
                if last_line.startswith(b"Token") and last_line.endswith(b": "):
                    os.write(ours, left.pop(0).encode())
        return shown.decode()

    try:
        shown = await asyncio.wait_for(asyncio.to_thread(converse), 90)
        return await child.wait(), shown
    finally:
        if child.returncode is None:
            child.kill()
        os.close(ours)


async def piped(folder, settings, text):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "setup"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        cwd=folder,
        env=Process(folder, settings).environment,
    )
    shown, _ = await child.communicate(text.encode())
    return child.returncode, shown.decode()


async def test_it_asks_unseen_until_the_token_works_and_saves_it(tmp_path, sandbox, addresses, token):
    status, shown = await typed(tmp_path, addresses, "\x1b[A\n", "a.wrong.one\n", f'  " {token} "\u3000\n')
    assert status == 0, shown
    assert "that is no token" in shown
    assert "Discord refused" in shown
    assert f"https://discord.com/oauth2/authorize?client_id={sandbox.world.bot.id}&scope=bot+" in shown
    assert token not in shown
    assert "a.wrong.one" not in shown
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={token}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert (await kawa(tmp_path, addresses, "doctor"))[0] == 0


async def test_the_rest_of_an_old_file_stays(tmp_path, addresses, token):
    old = "# 麻雀\nKAWA_PACE=0.5 # half\nDISCORD_TOKEN=Bot old\n\nOTHER=\"two\nlines\"\nKAWA_DATABASE='my games.db'"
    (tmp_path / ".env").write_text(old, "utf-8-sig", newline="\r\n")
    assert (await typed(tmp_path, addresses, f"{token}\n"))[0] == 0
    new = old.replace("Bot old", token)
    assert (tmp_path / ".env").read_text("utf-8") == new
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    status, shown = await typed(tmp_path, addresses, "\n")
    assert (status, (tmp_path / ".env").read_text("utf-8")) == (0, new)
    assert "keep the present one" in shown


@pytest.mark.parametrize(("answers", "ends_with"), [(["wrong\n"] * 3, 1), (["\x04"], 2), (["\x03"], 130)])
async def test_giving_up_changes_nothing(tmp_path, addresses, answers, ends_with):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=old\n")
    status, shown = await typed(tmp_path, addresses, *answers)
    assert (status, (tmp_path / ".env").read_text()) == (ends_with, "DISCORD_TOKEN=old\n")
    assert "Traceback" not in shown


@pytest.mark.parametrize("paste", ["\ufeff{}\r\n", "DISCORD_TOKEN = “Bot {}”", "\x1b[200~{}\x1b[201~\n"])
async def test_with_no_terminal_it_reads_its_input(tmp_path, addresses, token, paste):
    example = (ROOT / ".env.example").read_text()
    (tmp_path / ".env").write_text(example)
    assert (await piped(tmp_path, addresses, paste.format(token)))[0] == 0
    assert (tmp_path / ".env").read_text() == example.replace("\nDISCORD_TOKEN=\n", f"\nDISCORD_TOKEN={token}\n")


async def test_with_no_terminal_and_no_input_it_says_so(tmp_path, addresses):
    said = "kawa setup: no token was given: paste it in a terminal, or send it to standard input\n"
    assert await piped(tmp_path, addresses, "") == (2, said)
    assert list(tmp_path.iterdir()) == []


async def test_it_names_what_would_still_keep_the_bot_from_running(tmp_path, sandbox, addresses, token):
    sandbox.world.portal["interactions_endpoint_url"] = "https://example.com/interactions"
    status, shown = await piped(tmp_path, addresses | {"DISCORD_TOKEN": "another"}, token)
    assert status == 1
    assert "Before Kawa can run: the application has an Interactions Endpoint URL" in shown
    assert "the environment has another DISCORD_TOKEN" in shown


async def test_the_version(tmp_path):
    assert await kawa(tmp_path, {}, "--version") == (0, [f"kawa {__version__}"])
