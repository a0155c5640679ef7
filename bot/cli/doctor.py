"""`kawa doctor`."""

import asyncio
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from bot.app.disk import check_disk
from bot.app.serving import NO_TOKEN
from bot.base.catalogue import in_english
from bot.base.errors import HostError
from bot.base.programs import ProgramError
from bot.base.settings import Settings, environment, read_settings
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.damage import check_everything
from bot.base.store.database import inspect_database
from bot.cli import channel_trial
from bot.cli.login import try_login
from bot.cli.program_trial import play_against
from engine.rules import Length
from engine.variants.mix import compose
from render.drawing.text import check_fonts


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post, edit and delete a test message in this channel, given by its id or link",
    )


def run(options: Namespace) -> int:
    settings = read_settings(environment())
    failed = []

    def report(name: str, finding: str, *, passed: bool) -> None:
        line = f"{'ok  ' if passed else 'FAIL'}  {name}: {' '.join(finding.splitlines())}"
        if settings.token and not passed:  # a proxy's error page may quote the request
            line = re.sub(rf"\b{re.escape(settings.token)}\b", "[token]", line)
        print(line, flush=True)
        if not passed:
            failed.append(name)

    _check_login(settings, report)
    checks = [("database", _database), ("fonts", _fonts)]
    if settings.program:
        checks.append(("mjai", _program))
    for name, check in checks:
        try:
            report(name, check(settings), passed=True)
        except HostError as error:
            report(name, str(error), passed=False)
    if channel_id := getattr(options, "channel", None):
        if "token" in failed or "fonts" in failed:
            report("channel", "not tried, since it needs the token and the fonts", passed=False)
        else:
            asyncio.run(channel_trial.try_channel(settings.token, channel_id, report))
    return 1 if failed else 0


def _channel_id(text: str) -> int:
    found = re.fullmatch(r"(?:<#|https://[\w.]+/channels/\d+/)?(\d{1,20})[>/]?", text.strip())
    if not found or not int(found[1]):
        raise ArgumentTypeError("not a channel's id or link: right-click the channel, and choose Copy Link")
    return int(found[1])


def _check_login(settings: Settings, report: channel_trial.Report) -> None:
    if not settings.token:
        report("token", NO_TOKEN, passed=False)
        return
    try:
        login = try_login(settings)
    except HostError as error:
        report("token", str(error), passed=False)
        return
    report("token", f"it belongs to {login.bot_name}; invite it with {login.invite_link}", passed=True)
    for fault in login.faults:
        if fault.stops_play:
            report("application", fault.text, passed=False)
        else:
            print(f"note  application: {fault.text}", flush=True)


def _database(settings: Settings) -> str:
    path = settings.database
    check_disk(settings)
    if not path.parent.is_dir():
        raise HostError(f"the folder {path.parent} is missing: make it, or change KAWA_DATABASE")
    if not path.exists():
        return f"{path} will be made at the first start"
    backups = BackupFolder(path, settings.backup_folder)
    with inspect_database(path, backups) as connection:
        check_everything(connection)
        games, tables = connection.execute("SELECT count(*), (SELECT count(*) FROM open_tables) FROM games").fetchone()
    newest = backups.newest()
    backup = f"its newest backup is {newest}" if newest else "it has no scheduled backup"
    held = in_english(
        "{games:,} {games:game|games} and {tables:,} open {tables:table|tables}", games=games, tables=tables
    )
    return f"{path} is whole, with {held}; {backup}"


def _fonts(settings: Settings) -> str:
    try:
        return f"{check_fonts()} fonts open"
    except OSError as error:
        raise HostError(f"a font cannot be read ({error}): install Kawa again") from None


def _program(settings: Settings) -> str:
    assert settings.program
    try:
        _, moves = asyncio.run(play_against(settings.program, compose("tenhou", Length.HAND)))
    except ProgramError as error:
        raise HostError(f"the program {error}: check KAWA_MJAI_COMMAND and KAWA_MJAI_DIALECT") from None
    return f"{settings.program.name} played a hand, and all its {moves} moves were legal"
