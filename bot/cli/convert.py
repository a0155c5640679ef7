"""`kawa convert`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.cli.files import read_bytes, read_text
from engine.errors import InputError
from engine.records.formats import FORMATS
from engine.records.imported import import_game
from engine.records.log_file import read_log
from engine.records.record import FORMAT, MAX_RECORD, Record, at
from engine.records.verify import verify


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--to", required=True, type=str.lower, choices=list(FORMATS))
    parser.add_argument("--rules", help="those of a log from elsewhere; default: the usual ones that fit it")
    parser.add_argument("file", type=Path, metavar="FILE", help="a record from a replay, or a log in either format")


def run(options: Namespace) -> int:
    with at(str(options.file)):
        record = _read(options.file, options.rules)
        names = [each.name or f"{each.level or 'player'}-{seat}" for seat, each in enumerate(record.entrants)]
        sys.stdout.buffer.write(FORMATS[options.to].write(record.rules, record.events, names))
    return 0


def _read(path: Path, rules: str | None) -> Record:
    data = read_bytes(path, MAX_RECORD)
    if f'"{FORMAT}"'.encode() in data and b'"version"' in data:
        return verify(read_text(path, MAX_RECORD)).record
    log = read_log(data)
    record, rescored = import_game(log, rules)
    if rescored:
        raise InputError(f"{rescored[0]} pays differently under {record.rules.name}: name the log's rules with --rules")
    for hand in log.hands:
        if hand.hides_its_price and record.rules.ura_dora:
            raise InputError(f"{hand.round} gives neither its ura indicators nor its payments, so it cannot be paid")
    return record
