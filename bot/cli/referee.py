"""`kawa referee`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.cli.files import read_text
from engine.errors import InputError
from engine.records.ruling import Playout
from engine.records.situation import MAX_SITUATION, read_situation


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a situation in TOML")


def run(options: Namespace) -> int:
    for path in options.files:
        try:
            playout = Playout(read_situation(read_text(path, MAX_SITUATION)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        print(json.dumps(playout.ruling()))
    return 0
