"""`kawa verify`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.cli.files import read_text
from engine.play.events import Dealt
from engine.play.wall import seal_of
from engine.records.record import MAX_RECORD, at
from engine.records.verify import verify


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="a file downloaded from a replay")


def run(options: Namespace) -> int:
    with at(str(options.record)):
        record, digest, earlier_ruling = verify(read_text(options.record, MAX_RECORD))
    deals = [event for event in record.events if isinstance(event, Dealt)]
    print(f"Game {record.game}: {record.rules.name}, {record.rules.length}")
    for dealt in deals:
        print(f"{dealt.round!s:<6} sealed wall {seal_of(dealt.commitment)}  SHA-256 {dealt.commitment}")
    print(f"Checksum {digest}")
    moves = len(record.steps) - len(deals)
    print(f"Verified: every wall ({len(deals)}) matches its commitment, and every move ({moves}) follows the rules.")
    if earlier_ruling:
        print(f"An earlier release played this game: {earlier_ruling} follows a ruling that has since been corrected.")
    print("Compare each sealed wall with the one that Discord showed before that hand.")
    return 0
