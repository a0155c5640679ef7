"""`kawa referee`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.cli.files import read_text
from engine.errors import InputError
from engine.records.ruling import Playout, differences
from engine.records.situation import MAX_SITUATION, read_situation


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a situation in TOML")


def run(options: Namespace) -> int:
    for path in options.files:
        try:
            situation = read_situation(read_text(path, MAX_SITUATION))
            ruling = Playout(situation).ruling()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        print(json.dumps(ruling), flush=True)
        for difference in differences(situation.expect, ruling):
            print(f"{path}: not as expected: {difference}", file=sys.stderr)
    return 0
