"""Other programs' logs under Kawa's referee, and Kawa's logs under `jansou`'s scorer."""

import argparse
import json
from collections import Counter

from jansou.io.mjai import dump_mjai, parse_mjai
from jansou.io.tenhou_json import dump_tenhou_json, parse_tenhou_json
from jansou.validation.check import check_paifu

from engine.errors import InputError
from engine.records.formats import FORMATS
from engine.records.imported import import_game
from engine.records.log_file import read_log
from engine.records.mjai import to_mjai
from engine.records.replay import Replay
from engine.simulation import Simulation
from engine.variants.mix import compose
from tests.engine.records.other_programs import by_jansou, by_riichienv

WRITERS = {
    "jansou mjai": lambda seed: dump_mjai(by_jansou(seed)).encode(),
    "jansou tenhou.net/6": lambda seed: json.dumps(dump_tenhou_json(by_jansou(seed))).encode(),
    "jansou mjai, three players": lambda seed: dump_mjai(by_jansou(seed, "tenhou-3p")).encode(),
    "riichienv": lambda seed: by_riichienv(seed, "4p-red-half"),
    "riichienv, Mahjong Soul": lambda seed: by_riichienv(seed, "4p-red-east", "mjsoul"),
    "riichienv, three players": lambda seed: by_riichienv(seed, "3p-red-half"),
}


def read_theirs(name, games):
    tally = Counter()
    for seed in range(games):
        try:
            log = read_log(WRITERS[name](seed))
            record, rescored = import_game(log)
        except InputError as error:
            print(f"  {name}, seed {seed}: {error}")
            tally["refused"] += 1
            continue
        tally.update(games=1, hands=len(log.hands))
        for hand in Replay(record).hands:
            if hand.dealt.round in rescored:
                tally[f"paid differently: {hand.ended.ending}"] += 1
    return tally


def score_ours(name, games):
    """jansou cannot read three players in tenhou.net/6, so those go back through Kawa's reader to mjai."""
    rules = compose(name)
    tally = Counter()
    for seed in range(games):
        game = Simulation(rules, ["normal", "easy", "normal", "random"][: rules.seats], seed).run()
        names = "abcd"[: rules.seats]
        written = FORMATS["tenhou"].write(rules, game.events, names)
        record, rescored = import_game(read_log(written))
        assert not rescored and to_mjai(rules, record.events, names) == to_mjai(rules, game.events, names), seed
        theirs = (
            parse_tenhou_json(written)
            if rules.seats == 4
            else parse_mjai(FORMATS["mjai"].write(rules, record.events, names))
        )
        for verdict in check_paifu(theirs):
            tally["agreed" if verdict.passed else "differed"] += 1
            if not verdict.passed:
                print(f"  {name}, seed {seed}: {verdict.detail}")
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    games = parser.parse_args().games
    for name in "tenhou", "tenhou3":
        print(name, dict(score_ours(name, games)), flush=True)
    for name in WRITERS:
        print(name, dict(read_theirs(name, games)), flush=True)
