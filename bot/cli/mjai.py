"""`kawa mjai`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import count

from engine.errors import InputError
from engine.players import LEVELS
from engine.records.mjai import mjai_rules
from engine.records.mjai_fields import PULLS
from engine.records.mjai_player import MAX_LINE, MjaiPlayer
from engine.rules import Length
from engine.variants.mix import compose


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "seat", type=int, nargs="?", metavar="SEAT", help="from 0, the first dealer; default: start_game's id"
    )
    parser.add_argument("--level", type=str.lower, choices=list(LEVELS), default="strong", help="default: strong")
    parser.add_argument("--rules", help="default: tenhou, or tenhou3 at a table of three")
    parser.add_argument(
        "--length", type=str.lower, choices=list(map(str, Length)), default="south", help="default: south"
    )
    parser.add_argument(
        "--pull", choices=PULLS, default="nukidora", help="its word for pulling North; default: nukidora"
    )


def run(options: Namespace) -> int:
    length = Length(options.length)
    rules = compose(mjai_rules(compose(options.rules or "tenhou")).name, length)
    for_three = None if options.rules else compose("tenhou3", length)
    if options.seat is not None and not 0 <= options.seat < rules.seats:
        raise InputError(f"SEAT must be from 0 to {rules.seats - 1}, not {options.seat}")
    player = MjaiPlayer(rules, options.seat, options.level, options.pull, for_three=for_three)
    for number in count(1):
        if not (line := sys.stdin.buffer.readline(MAX_LINE + 1)):
            break
        try:
            if line.strip():
                print(json.dumps(player.answer(line)), flush=True)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return 0
