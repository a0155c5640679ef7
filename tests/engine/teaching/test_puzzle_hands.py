"""Puzzles and drills, counted again with the `mahjong` package."""

import pytest
from mahjong.shanten import Shanten

from engine.teaching.drills import PAYMENT_CHOICES, scoring_question, waits_question
from engine.teaching.puzzle import LEAD, Puzzle, find_puzzle, is_clear
from engine.tiles import kind_of, parse, suit_of


def steps(kinds):
    return Shanten().calculate_shanten([kinds.count(kind) for kind in range(34)])


def helping(kinds, to):
    return [kind for kind in range(34) if kinds.count(kind) < 4 and steps([*kinds, kind]) == to]


@pytest.mark.parametrize("seed", range(6))
def test_a_puzzle_has_one_answer_well_ahead_of_every_other(seed):
    puzzle = find_puzzle(seed)
    hand = list(map(kind_of, puzzle.hand))
    seen = [*hand, kind_of(puzzle.indicator)]
    unseen = {}
    for discard in set(hand):
        kept = hand.copy()
        kept.remove(discard)
        assert steps(kept) >= 1
        unseen[discard] = sum(4 - seen.count(kind) for kind in helping(kept, to=0))
    assert unseen.pop(puzzle.solution) == puzzle.choices[0].unseen >= max(unseen.values()) + LEAD


@pytest.mark.parametrize(
    ("hand", "indicator", "clear"),
    [
        ("233456m46p123344s", "1z", True),
        ("233456m46p123344s", "2s", False),  # the quickest discard is the dora
        ("23499m678p2378s45z", "1z", False),  # either lone honour
    ],
)
def test_a_doubtful_hand_is_no_puzzle(hand, indicator, clear):
    assert is_clear(Puzzle(parse(hand), *parse(indicator))) == clear


def test_waits_drills_list_every_wait_and_grow_with_the_streak():
    sizes = []
    for seed in range(48):
        question = waits_question(seed, streak=seed // 4)
        kinds = list(map(kind_of, question.hand))
        suited = [kind for kind in kinds if suit_of(kind) == question.suit]
        assert list(question.waits) == helping(kinds, to=-1)
        for wait in question.waits:
            assert sorted(kind for group in question.groups_with(wait) for kind in group) == sorted([*suited, wait])
        sizes.append(len(suited))
    assert sizes == sorted(sizes)
    assert set(sizes) == {4, 7, 10, 13}


def test_a_scoring_drill_offers_what_is_paid_once_and_in_any_place():
    places = set()
    for seed in range(150):
        question = scoring_question(seed)
        assert set(question.payment) == {transfer.amount for transfer in question.paid.transfers}
        assert len(set(question.choices)) == PAYMENT_CHOICES
        places.add(question.choices.index(question.payment))
    assert len(places) == PAYMENT_CHOICES
