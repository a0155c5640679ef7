"""An mjai program, seated as a host would, in whole games against `normal`. majiang-ai needs the arena's packages."""

import argparse
import asyncio
from collections import Counter
from pathlib import Path

from bot.base.program_settings import Dialect, ProgramSettings, split_command
from bot.base.programs import ProgramError
from bot.cli.program_trial import play_against
from engine.rules import Length
from engine.variants.mix import compose

MAJIANG = f'node "{Path(__file__).with_name("arena_majiang_ai.js")}" {{seat}}'


async def run(settings, rules, games):
    tally = Counter()
    for seed in range(games):
        seat = seed % rules.seats
        try:
            game, moves = await play_against(settings, rules, seat, seed)
        except ProgramError as error:
            print(f"seed {seed}: the program {error}")
            tally["faults"] += 1
            continue
        tally.update(games=1, hands=game.state.hands_dealt, moves=moves, places=game.state.ranking().index(seat) + 1)
    print(dict(tally))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--command", default=MAJIANG)
    parser.add_argument("--dialect", type=Dialect, default=Dialect.BATCH)
    parser.add_argument("--rules", default="tenhou")
    options = parser.parse_args()
    program = ProgramSettings(split_command(options.command), dialect=options.dialect, seconds=60)
    asyncio.run(run(program, compose(options.rules, Length.SOUTH), options.games))
