"""Set hands, and the comparison of two plays of them."""

from dataclasses import replace
from random import Random

import pytest

from engine.duplicate.comparison import by_hand, events_of, first_parting, points_won
from engine.duplicate.script import Script, duplicate_rules, once_in_each_seat, play_next_hand
from engine.play.game import Game
from engine.records.codec import decode_value, encode_value
from engine.variants import VARIANTS
from engine.variants.mix import with_cards_drawn


def play(rules, script, *levels):
    steps = []
    for level in levels:
        steps += play_next_hand(rules, script, steps, level, "random")
    return steps


@pytest.mark.parametrize("name", [variant.name for variant in VARIANTS])
def test_every_rule_set_is_played_once_from_each_seat_with_even_scores(name):
    rules = with_cards_drawn(duplicate_rules(name), Random(1))
    script = once_in_each_seat(rules, Random(1))
    assert decode_value(Script, encode_value(script)) == script
    steps = play(rules, script, *["random"] * rules.seats)
    deals = [hand[0].events[0] for hand in by_hand(steps)]
    assert [dealt.round.dealer for dealt in deals] == list(range(rules.seats))
    assert {dealt.scores for dealt in deals} == {(rules.start,) * rules.seats}
    assert script.is_played_out(Game(rules, events_of(steps)).state)
    first = events_of(by_hand(steps)[0])
    assert not Game(rules, first).over
    assert points_won(first, 0) == Game(rules, first).state.scores[0] - rules.start


def test_a_hand_does_not_depend_on_how_the_one_before_it_went():
    rules = duplicate_rules("marujan")
    script = once_in_each_seat(rules, Random(2))
    one, other = by_hand(play(rules, script, "random", "random")), by_hand(play(rules, script, "easy", "random"))
    parting = first_parting(rules, one[0], other[0], seat=0)
    assert parting.first != parting.second and parting.turn == 1
    assert first_parting(rules, one[1], other[1], seat=0) is None
    assert events_of(play(rules, replace(script, seed="another"), "random")) != events_of(one[0])
