"""The club's arithmetic."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from engine.club import ladder
from engine.club.career import RECENT, Career
from engine.club.performance import performances
from engine.club.tournament import Entrant, Outing, champion, seating, standings
from engine.records.ruling import Playout
from engine.records.situation import read_situation
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.benchmarks.ladder import club


@pytest.mark.parametrize("name", ["marujan", "sanma"])
def test_a_stronger_player_settles_at_a_higher_rank(name):
    settled = [figures[-1] for figures in club(compose(name, Length.EAST), games_each=1000, copies=3).values()]
    assert all(weaker + 1 < stronger for weaker, stronger in pairwise(settled))
    assert ladder.FIRST_TO_FALL < settled[0] < ladder.FIRST_DAN < settled[-1] < len(ladder.THRESHOLDS) - 1


@pytest.mark.parametrize("name", ["marujan", "sanma"])
def test_l3_at_every_rank(name):
    east, south = compose(name, Length.EAST), compose(name, Length.SOUTH)
    for rank, power in enumerate(ladder.THRESHOLDS):
        changes = [ladder.power_after(power, place, east, []) - power for place in range(1, east.seats + 1)]
        assert ladder.rank_of(power) == rank and changes == sorted(changes, reverse=True)
        assert (changes[-1] < 0) == (rank >= 10)
        assert ladder.power_after(power, east.seats, south, []) - power == 2 * changes[-1]
        assert ladder.power_after(power, 1, east, [power, 0]) - power == changes[0]
        assert ladder.power_after(power, 1, east, [power + 200]) - power > changes[0] or rank == 29


def test_l1_every_rule_set_is_ranked_at_its_own_length():
    assert {ladder.why_unranked(compose(each.name), hints=False, people=2, wanted=2) for each in VARIANTS} == {None}


def last_hand(scores, *moves, hands, rules="marujan", draws="9m 9p 9s 8s"):
    text = (
        f"rules='{rules}'\nlength='hand'\nscores={scores}\nhands={hands}\ndraws='{draws}'\ndora='1z'\nmoves={[*moves]}"
    )
    return {each.standing.seat: each for each in performances(Playout(read_situation(text)).game.events)}


IDLE = "19m169p1569s2567z"


@pytest.mark.parametrize(("lead", "comeback"), [(1100, False), (900, True)])
def test_l5_a_riichi_stick_is_paid_before_the_settlement(lead, comeback):
    scores, hands = [25000 + lead, 25000, 25000, 25000 - lead], ["23467m23455p234s", *[IDLE] * 3]
    played = last_hand(scores, "0 riichi 9m", "1 discard 8m", "0 ron", hands=hands, draws="9m 8m")
    assert (played[0].comeback, played[0].riichi, played[1].deal_ins, played[1].riichi) == (comeback, 1, 1, 0)


def test_l5_a_double_ron_is_one_settlement():
    """Between its two payments, seat 1 is in front."""
    hands = [IDLE, "23467m23477p678s", "45667m45655p234s", IDLE]
    played = last_hand([30000, 21000, 20000, 29000], "0 discard 8m", "1 ron", "2 ron", hands=hands, draws="8m")
    assert played[1].standing.place == 1 and played[1].comeback and played[0].deal_ins == 1
    played = last_hand([5000, 32000, 33000, 30000], "0 discard 8m", "1 ron", "2 ron", hands=hands, draws="8m")
    assert played[2].standing.place == 1 and not any(each.comeback for each in played.values())


@pytest.mark.parametrize("name", ["marujan", "sanma", "asura", "bloodshed"])
def test_a_career_sums_whole_games(name):
    rules = compose(name, Length.EAST)
    game = Simulation(rules, ["normal"] * rules.seats, 1).run()
    played, career = performances(game.events), Career()
    wins = [win for event in game.events for win in getattr(event, "wins", ())]
    assert sum(len(each.wins) for each in played) == len(wins) > 0
    assert {each.hands for each in played} == {game.state.hands_dealt}
    for each in played * 5:
        career = career.after(each, rules)
    assert (career.result, career.chips, career.mean_place) == (0, 0, (rules.seats + 1) / 2)
    assert career.wins == 5 * len(wins) and len(career.recent) == RECENT and career.calls > 0
    assert career.best.points == max(win.points for each in played for win in each.wins) > 0


@pytest.mark.parametrize(
    ("people", "seats", "rounds", "repeats"),
    [(2, 4, 2, 1), (5, 4, 2, 1), (8, 4, 2, 4), (9, 3, 4, 0), (13, 4, 3, 0), (16, 4, 3, 0), (32, 4, 5, 0)],
)
def test_seating_avoids_the_repeat_meetings_that_can_be_avoided(people, seats, rounds, repeats):
    entrants, met, chance = [Entrant(number, "", "") for number in range(people)], Counter(), Random(0)
    for number in range(rounds):
        tables = seating(entrants, seats, chance)
        sizes = sorted(map(len, tables))
        assert len(tables) == -(-people // seats) and sum(sizes) == people and sizes[-1] - sizes[0] <= 1
        met.update(pair for table in tables for pair in combinations(sorted(each.user_id for each in table), 2))
        entrants = [
            replace(each, outings=(*each.outings, Outing(number, number * 100 + game)))
            for game, table in enumerate(tables)
            for each in table
        ]
    assert met.total() - len(met) == repeats


def test_a_substitute_can_lose_a_tournament_but_not_win_it():
    def entrant(name, *outings, withdrawn=False):
        return Entrant(0, name, "", "", withdrawn, tuple(Outing(n, n, *each) for n, each in enumerate(outings, 1)))

    absent, gone = entrant("absent", (50_000, True), (-1000, True)), entrant("gone", (90_000,), withdrawn=True)
    early, late = entrant("early", (0,), (-5000,)), entrant("late", (-9000,), (4000,))
    assert absent.total == -1000 and champion([absent, gone]) is None
    assert standings([absent, gone, early, late]) == [late, early, gone, absent]
