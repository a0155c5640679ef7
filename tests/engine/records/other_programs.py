"""Logs that other programs' self-play writes, under their own referees."""

import json
from functools import cache
from random import Random

from jansou.core.rules import preset
from jansou.game.agents import EfficiencyAgent, RandomAgent, SimpleAgent
from jansou.game.environment import Environment
from jansou.io.from_game import paifu_from_game
from riichienv import ActionType, GameRule, RiichiEnv, calculate_shanten

_ALWAYS = (ActionType.RON, ActionType.TSUMO, ActionType.RIICHI, ActionType.KITA, ActionType.ANKAN, ActionType.KAKAN)


@cache
def by_jansou(seed, rules="tenhou"):
    environment = Environment(preset(rules), seed=seed)
    agents = [EfficiencyAgent(seed), SimpleAgent(), EfficiencyAgent(seed + 1), RandomAgent(seed)]
    environment.run(
        agents[: environment.rules.player_count], ("Ann", "Bo", "雀鬼", "Di")[: environment.rules.player_count]
    )
    return paifu_from_game(environment)


@cache
def by_riichienv(seed, mode="4p-red-east", rules="tenhou"):
    """As mjai. Its players aim for a ready hand, and now and then make any move at all."""
    env = RiichiEnv(game_mode=mode, seed=seed * 1000, rule=getattr(GameRule, f"default_{rules}")())
    chance = Random(seed)
    asked = env.reset()
    while not env.done():
        asked = env.step({seat: _action(seen, chance) for seat, seen in asked.items()})
    return "".join(json.dumps(event) + "\n" for event in env.mjai_log).encode()


def _action(seen, chance):
    legal = seen.legal_actions()
    if eager := [action for action in legal if action.action_type in _ALWAYS]:
        return eager[0]
    if chance.random() < 0.2:
        return chance.choice(legal)
    if discards := [action for action in legal if action.action_type == ActionType.DISCARD]:
        return min(discards, key=lambda action: calculate_shanten([tile for tile in seen.hand if tile != action.tile]))
    return next((action for action in legal if action.action_type == ActionType.PASS), legal[0])
