"""`.env` as people save it, and what goes into the log."""

import logging
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.base.logs import DiscreetFormatter
from bot.base.settings import VARIABLES, Settings, environment, read_settings
from bot.cli import main
from engine.errors import InputError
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
    assert set(re.findall(r"(?m)^(\w+)=", Path(".env").read_text())) == set(VARIABLES)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"KAWA_PACE=0,5", "KAWA_PACE must be a number from 0 to 100, such as 0.5"),
        (b"KAWA_PACE=nan", "KAWA_PACE must be a number"),
        (b"KAWA_PACE=secret", "KAWA_PACE must be a number"),
        (b"KAWA_SHARD_IDS=1", "each below KAWA_SHARD_COUNT, which must be set too"),
        (b"KAWA_SHARD_IDS=2\nKAWA_SHARD_COUNT=2", "each below KAWA_SHARD_COUNT"),
        (b"KAWA_SHARD_IDS=one\nKAWA_SHARD_COUNT=2", "KAWA_SHARD_IDS must be whole numbers"),
        (b"KAWA_BACKUP_KEEP=0", "KAWA_BACKUP_KEEP must be a whole number from 1 to 1000"),
        (b"KAWA_MJAI_COMMAND=node\nKAWA_MJAI_NAME=a\x1bb", "KAWA_MJAI_NAME must be one line"),
        (b"DISCORD_TOKEN=Bot secret", "DISCORD_TOKEN must be the token alone"),
        (b"DISCORD_API_URL=localhost", "begins with http://"),
        (b"DISCORD_GATEWAY_URL=ws://[secret", "begins with ws://"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "save it as UTF-8"),
        ("DISCORD_TOKEN=secret".encode("utf-16-le"), "save it as UTF-8"),
        (rb'KAWA_DATABASE="C:\bots\new\kawa.sqlite3"', "KAWA_DATABASE must be the path of a file, with no control"),
        (b'KAWA_BACKUP_FOLDER="a\nDISCORD_TOKEN=secret\nMORE=b"', "KAWA_BACKUP_FOLDER must be the path of a folder"),
        (b"KAWA_DATABASE=/", "KAWA_DATABASE must be the path of a file"),
        (b"KAWA_DATABASE=~no-such-user/kawa.db", "unknown ~user"),
        (b"KAWA_DATABASE=${NO_SUCH_FOLDER}/kawa.db", "line 1: KAWA_DATABASE uses a ${VARIABLE} that is not set"),
        (rb'KAWA_BACKUP_FOLDER="D:\Kawa\"', "line 1: write it as NAME=value, without quotes"),
        (b'# mine\r\n\r\nKAWA_DATABASE="/srv/kawa.sqlite3\r\n', "line 3: write it as NAME=value"),
        (b"DISCORD_TOKEN='secret\"", "line 1: write it as NAME=value"),
        (b"DISCORD_TOKEN: secret", "line 1: write it as NAME=value"),
        ("DISCORD_TOKEN＝secret".encode(), "line 1: write it as NAME=value"),
        (b"DISCORD_TOKEN=\na.secret", "line 2: write it as NAME=value"),
        (b"set KAWA_DATABASE=kawa.db", "line 1: write it as NAME=value"),
        (b"KAWA_DB=secret", "KAWA_DB is not a setting: did you mean KAWA_DATABASE?"),
        (b"kawa_database=secret", "did you mean KAWA_DATABASE?"),
        (b"discord_token=secret", "did you mean DISCORD_TOKEN?"),
        (b"KAWA_TOKEN:secret=a", "KAWA_TOKEN is not a setting"),
    ],
)
def test_a_wrong_setting_is_one_line(saved, cause, capsys):
    Path(".env").write_bytes(saved)
    with pytest.raises(SystemExit, match="2"):
        main(["backup", "copy"])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "secret" not in line


@pytest.mark.parametrize(
    ("saved", "path"),
    [
        (r"KAWA_DATABASE=C:\bots\new\kawa.sqlite3", r"C:\bots\new\kawa.sqlite3"),
        (r"KAWA_DATABASE='C:\bots\new\kawa.sqlite3'", r"C:\bots\new\kawa.sqlite3"),
        (r'KAWA_DATABASE="C:\\bots\\new\\kawa.sqlite3"', r"C:\bots\new\kawa.sqlite3"),
        ("KAWA_DATABASE=Aki's games/麻雀 1.db", "Aki's games/麻雀 1.db"),
        ('DATA=/srv\nKEY="two\nlines"\nKAWA_DATABASE=${DATA}/kawa.db', "/srv/kawa.db"),
    ],
)
def test_a_path_is_read_as_it_was_meant(saved, path, caplog):
    Path(".env").write_text(saved, "utf-8")
    assert read_settings(environment()).database == Path(path)
    assert caplog.messages == []


def test_other_programs_variables_pass(monkeypatch):
    Path(".env").write_text("token=a\npace=2\nprogram=b\nDISCORD_CLIENT_ID=1\nTZ\nOTHER=${NOT_SET}\n")
    monkeypatch.setenv("database", "theirs")
    assert read_settings(environment()) == Settings()


def test_a_mistyped_variable_of_the_environment_is_refused(monkeypatch):
    monkeypatch.setenv("KAWA_BACKUP_HOUR", "1")
    with pytest.raises(InputError, match="KAWA_BACKUP_HOUR is not a setting: did you mean KAWA_BACKUP_HOURS"):
        read_settings(environment())


@pytest.mark.parametrize("name", ["Club\u00a0Bot", "麻雀\u3000くん", "👩\u200d💻"])
def test_a_programs_name_may_have_any_space(name):
    Path(".env").write_text(f"KAWA_MJAI_COMMAND=node player.js\nKAWA_MJAI_NAME={name}\n", "utf-8")
    assert read_settings(environment()).program.name == name


def test_the_token_is_not_shown_with_the_settings():
    assert "secret" not in repr(Settings(token="secret"))


@pytest.mark.parametrize("command", ["referee", "simulate", "mjai", "verify", "convert"])
def test_a_command_with_no_settings_does_not_wait_for_their_library(command):
    check = f"import sys, bot.cli.{command}; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True) == "False\n"


def test_a_logged_error_quotes_no_values():
    secret = "/webhooks/1/" + "token"
    try:
        raise ValueError(secret)
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "it failed", "exc_info": (ValueError, error, error.__traceback__)})
    text = DiscreetFormatter().format(record)
    assert "ValueError" in text
    assert secret not in text
