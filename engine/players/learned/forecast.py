"""What the hand that each option leaves is worth, as the largest network judges it."""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt
from typing import NamedTuple

import numpy as np

from engine.play.moves import Verb
from engine.players.field import Field
from engine.players.hand import Hand
from engine.players.learned.aims import Aims, likely_win
from engine.players.learned.by_kind import Kinds, of_kinds
from engine.players.learned.nearness import NO_NEXT_STEP, NOT_READY, of_next_step, of_waits
from engine.players.learned.numbers import UNIT, one_of
from engine.players.learned.scene import of_scene
from engine.players.network import Floats, logistic, networks, outputs
from engine.players.options import Option
from engine.players.progress import Mask, held, paired, quads, tripled
from engine.players.routes import measure, upgrades
from engine.players.tiles import making_two_sided, set_makers

_VERBS = (
    Verb.DISCARD,
    Verb.RIICHI,
    Verb.PASS,
    Verb.CHI,
    Verb.PON,
    Verb.KAN,
    Verb.CLOSED_KAN,
    Verb.ADDED_KAN,
    Verb.PULL,
)


class Forecast(NamedTuple):
    """Once the option's tile has passed."""

    worth: float  # in points, as self-play has taught it
    searched: float  # what the search would say
    win_chance: float


def forecasts(field: Field, options: Sequence[Option]) -> list[Forecast]:
    found = outputs(networks().worth, inputs_of(field, options))
    points = (UNIT * found[:, :2]).tolist()
    chances = logistic(found[:, 2]).tolist()
    return [Forecast(worth, searched, chance) for (worth, searched), chance in zip(points, chances, strict=True)]


def inputs_of(field: Field, options: Sequence[Option]) -> Floats:
    """A row for each option."""
    of_hands = []
    of_options = []
    kinds = []
    sizes = []
    for hand, group in groupby(options, key=lambda option: option.hand):
        aims = Aims(hand)
        own = [_describe(option, aims) for option in group]
        of_hands.append(_of_hand(hand))
        of_options += [inputs for inputs, _ in own]
        kinds += [sets for _, sets in own]
        sizes.append(len(own))
    scene = of_scene(field)
    shared = np.array([scene + inputs for inputs in of_hands], np.float32).repeat(sizes, axis=0)
    return np.concatenate([shared, np.array(of_options, np.float32), *of_kinds(field, kinds)], axis=1, dtype=np.float32)


def _of_hand(hand: Hand) -> list[float]:
    steps, helpful, _ = measure(hand.anything, hand.counts)
    draws = hand.race.draws
    return [
        *one_of(sum([meld.is_open for meld in hand.melds]), 5),
        *one_of(draws, 7),
        draws / 18,
        hand.head_start / 3,
        hand.may_riichi,
        hand.may_ron_quietly,
        steps / 3,
        hand.field.supply_of(helpful) / 40,
    ]


def _describe(option: Option, aims: Aims) -> tuple[list[float], Kinds[Mask]]:
    hand = option.hand
    counts = option.counts
    gone = hand.counts - counts
    spent = hand.spent | gone
    progress = measure(hand.anything, counts)
    steps, helpful, spare = progress
    pairs = paired(counts)
    triplets = tripled(counts)
    loose = spare & ~pairs
    width = hand.field.supply_of(helpful)
    bonus = sum(hand.bonus(counts))
    honours = hand.honour_han(triplets | hand.frame.triplets)
    keeps_pace = steps == max(hand.steps, 0)
    (_, to_yaku, _), yaku_route, of_yaku = aims.with_calls(option, gone)

    width_by_stage = [0.0] * 4
    width_by_stage[min(steps, 3)] = width / (8 + 8 * min(steps, 3))
    inputs = [
        *one_of(_VERBS.index(option.move.verb), len(_VERBS)),
        option.riichi,
        option.is_paid_kan,
        *one_of(steps, 6),
        keeps_pace,
        *width_by_stage,
        sqrt(width) / 4,
        bonus / 2,
        sum([1 for red in hand.reds if red & loose]),
        honours,
        likely_win(hand, bonus + honours, closed=True) / 2,
        pairs.bit_count() / 3,
        triplets.bit_count() / 2,
        quads(counts + hand.frame.laid).bit_count(),
        *(of_waits(option, helpful, spent) if steps == 0 else NOT_READY),
        *(of_next_step(option, spent) if steps == 1 else NO_NEXT_STEP),
        *aims.inputs(gone),
        *of_yaku,
    ]
    pons, chis = set_makers(counts)
    pons_to_yaku, chis_to_yaku = yaku_route.makers(counts) if to_yaku else (0, 0)
    kinds = Kinds(
        held=held(counts),
        paired=pairs,
        tripled=triplets,
        spare=spare,
        gone=gone,
        loose=loose,
        helpful=helpful,
        pons=helpful & pons,
        chis=helpful & chis,
        two_sided=helpful & making_two_sided(spare) & ~(pons | chis),
        upgrades=upgrades(hand.anything, counts, progress),
        spent=helpful & spent,
        helpful_to_yaku=to_yaku,
        pons_to_yaku=to_yaku & pons_to_yaku,
        chis_to_yaku=to_yaku & chis_to_yaku,
    )
    return inputs, kinds
