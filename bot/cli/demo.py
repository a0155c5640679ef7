"""`kawa demo`."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bot.app.serving import run_until_stopped, serve
from bot.base.settings import environment, read_settings
from bot.sandbox.demo import USUAL_PORT, serve_demo
from engine.errors import InputError


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"on loopback (default: {USUAL_PORT}, or a free one if that is taken)")


def run(options: Namespace) -> int:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise InputError("--port must be from 0 to 65535")
    own = read_settings(environment())
    with tempfile.TemporaryDirectory(prefix="kawa-demo-") as folder:  # the host's own database is never touched

        async def run_bot(sandbox: Mapping[str, str]) -> None:
            database = Path(folder, "kawa.sqlite3")
            settings = replace(
                read_settings(sandbox), database=database, pace=own.pace, backup_hours=0, program=own.program
            )
            await serve(settings, inviting=False)

        run_until_stopped(serve_demo(run_bot, options.port))
    return 0
