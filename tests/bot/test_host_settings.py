"""`.env` as people save it, and what goes into the log."""

import logging
import os
import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.logs import DiscreetFormatter
from bot.settings import Settings, environment, read_settings
from tests.bot.process import ROOT


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("KAWA_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b\nKAWA_PACE=0.5\n",
        "\ufeffDISCORD_TOKEN=a.b\r\nKAWA_PACE=0.5",
        "  DISCORD_TOKEN = 'a.b'  \n\nexport KAWA_PACE=\" 0.5 \" # half\n",
        "DISCORD_TOKEN=a.b\u3000\nKAWA_PACE=０.５\nKAWA_DATABASE=\n",
    ],
)
def test_a_saved_file_reads_like_a_clean_one(saved):
    Path(".env").write_bytes(saved.encode())
    assert read_settings(environment()) == Settings(token="a.b", pace=0.5)


def test_the_environment_comes_first(monkeypatch):
    Path(".env").write_text("KAWA_PACE=2\n")
    monkeypatch.setenv("KAWA_PACE", "0")
    assert read_settings(environment()).pace == 0


def test_every_line_of_the_example_works():
    Path(".env").write_text(re.sub(r"(?m)^#(?=\w)", "", (ROOT / ".env.example").read_text()))
    settings = read_settings(environment())
    assert [name for name, value in vars(settings).items() if not value] == ["token"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"KAWA_PACE=0,5", "KAWA_PACE is '0,5', not a number from 0 to 100 such as 0.5"),
        (b"KAWA_SHARD_IDS=1", "KAWA_SHARD_IDS needs KAWA_SHARD_COUNT"),
        (b"KAWA_SHARD_IDS=2\nKAWA_SHARD_COUNT=2", "KAWA_SHARD_IDS is '2', not a whole number from 0 to 1"),
        (b"DISCORD_TOKEN=Bot secret", "paste the token alone"),
        (b"DISCORD_API_URL=localhost", "begins with http://"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_wrong_setting_is_one_line(saved, cause, capsys):
    Path(".env").write_bytes(saved)
    with pytest.raises(SystemExit, match="2"):
        main(["run"])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "secret" not in line


def test_a_logged_error_quotes_no_values():
    secret = "/webhooks/1/" + "token"
    try:
        raise ValueError(secret)
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "it failed", "exc_info": (ValueError, error, error.__traceback__)})
    text = DiscreetFormatter().format(record)
    assert "ValueError" in text
    assert secret not in text
