"""Positions for the players to decide in. Seats whose hands do not matter get whatever tiles are left."""

import json
from collections import Counter
from random import Random

from engine.players import choose
from engine.records.ruling import Playout
from engine.records.situation import read_situation
from engine.tiles import parse, spell
from engine.variants.mix import compose

# Seat 0 declares riichi on 2s and 5s. Then 9m, 1p, 8s and 7z are safe against it, and seat 3 is to move.
RIICHI_HAND = "234m567p789p34s44z"
RIICHI_DRAWS = "9m 1z 1z 2z 1p 8s 7z"
RIICHI_MOVES = [
    "0 discard 9m",
    "1 discard 1z",
    "2 discard 1z",
    "3 discard 2z",
    "0 riichi 1p",
    "1 discard 8s",
    "2 discard 7z",
]


def position(hands, draws, moves=(), rules="tenhou", dora="3z", **keys):
    composed = compose(rules)
    if composed.dead_wall:
        keys["dora"] = dora
    listed = parse(" ".join([*hands.values(), draws, keys.get("dora", "")]))
    rest = sorted((Counter(composed.tiles) - Counter(map(composed.own, listed))).elements())
    Random(0).shuffle(rest)
    dealt = [hands.get(seat) or spell(rest[13 * seat : 13 * seat + 13]) for seat in range(composed.seats)]
    keys |= {"rules": rules, "hands": dealt, "draws": draws, "moves": list(moves)}
    return Playout(read_situation("\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items()))).game


def facing_riichi(hand, draw, **keys):
    return position({0: RIICHI_HAND, 3: hand}, f"{RIICHI_DRAWS} {draw}", [*RIICHI_MOVES, "pass"], **keys)


def answer(game, seat, level="strong"):
    return str(choose(level, game.view(seat), game.questions[seat], Random(0)))
