"""A league's arithmetic, against the plainest way of doing it."""

from random import Random

import pytest

from engine.club.league import Carry, LeagueGame, Ruling, RulingKind, Scoring
from engine.club.league_table import LeagueFormat, LeagueTable
from engine.club.scorecard import Settlement

TEAMS = {1: "A", 2: "B", 3: "B", 4: "A", 5: "C"}


def game(number, players, results, cut=0):
    return LeagueGame(number, number, cut, players, results)


def settled(results):
    return Settlement([0] * 4, [1, 2, 3, 4], results)


def ruling(number, kind, **details):
    return Ruling(number, kind, made_at=100, moderator=1, **details)


def plainly(results, scoring, count):
    if scoring is Scoring.MEAN:
        return sum(results) / len(results)
    if scoring is Scoring.BEST:
        return sum(sorted(results)[-count:])
    if scoring is Scoring.RUN:
        return max(sum(results[start : start + count]) for start in range(max(len(results) - count, 0) + 1))
    return sum(results)


@pytest.mark.parametrize("scoring", Scoring)
def test_every_way_of_scoring_at_every_point_of_a_season(scoring):
    chance = Random(scoring)
    games = [game(n, chance.sample(range(9), 4), [chance.randrange(-60, 60) for _ in range(4)]) for n in range(30)]
    table = LeagueTable(LeagueFormat(scoring, count=4, least_games=5), games, [])
    for after in range(1, len(games) + 1):
        results = {}
        for each in games[:after]:
            for player, result in zip(each.players, each.results, strict=True):
                results.setdefault(player, []).append(result)
        results.pop(0, None)  # a computer player
        scores = {player: plainly(own, scoring, 4) for player, own in results.items()}
        listed = [scores[player] for player, own in results.items() if len(own) >= 5]
        rows = table.rows(after)
        assert {row.player: row.score for row in rows} == scores
        for row in rows:
            assert row.place == (1 + sum(score > row.score for score in listed) if row.games >= 5 else None)


def test_the_latest_correction_stands_and_any_ruling_can_be_undone():
    games = [game(1, [1, 2, 3, 4], [30, 10, -10, -30])]
    log = [
        ruling(1, RulingKind.CORRECT, game=1, settlement=settled([20, 20, -10, -30])),
        ruling(2, RulingKind.CORRECT, game=1, settlement=settled([5, 35, -10, -30])),
        ruling(3, RulingKind.ADJUST, players=[1], amount=-7),
        ruling(4, RulingKind.VOID, game=1),
    ]
    log += [ruling(9 - entry, RulingKind.UNDO, undoes=entry) for entry in (4, 3, 2, 1)]
    scores = [LeagueTable(LeagueFormat(), games, log[:length]).score(1, 1) for length in range(9)]
    assert scores == [30, 20, 5, -2, -7, -2, 5, 20, 30]


@pytest.mark.parametrize(
    ("carry", "scores"), [(Carry.WHOLE, [-40, -50]), (Carry.HALF, [-45, -70]), (Carry.NONE, [-50, -90])]
)
def test_finalists_carry_their_share_and_stay_above_the_rest(carry, scores):
    games = [game(1, [1, 2, 3, 4], [40, 10, 0, -50]), game(2, [1, 2, 0, 0], [-90, -50, 70, 70], cut=1)]
    table = LeagueTable(LeagueFormat(), games, [ruling(1, RulingKind.CUT, players=[1, 2], carry=carry)])
    assert [(row.player, row.score) for row in table.rows()] == [(2, scores[0]), (1, scores[1]), (3, 0), (4, -50)]
    assert [(row.team, row.score) for row in table.team_rows(TEAMS)] == [("B", 10), ("C", 0), ("A", -10)]
    assert table.champions(TEAMS) == [2]


def test_all_who_tie_for_the_last_place_go_through_and_a_team_wins_a_final_of_teams():
    games = [game(1, [1, 2, 3, 4], [40, 10, 10, -60]), game(2, [5, 0, 0, 0], [-99, 33, 33, 33])]
    table = LeagueTable(LeagueFormat(), games, [])
    assert table.finalists(2, None) == [1, 2, 3] and table.finalists(2, TEAMS) == [2, 3, 1, 4]
    cut = ruling(1, RulingKind.CUT, players=[2, 3, 1, 4], carry=Carry.HALF, by_teams=True)
    table = LeagueTable(LeagueFormat(), [*games, game(3, [4, 1, 2, 3], [30, 0, -10, -20], cut=1)], [cut])
    assert [(row.team, row.score) for row in table.team_rows(TEAMS)] == [("A", 20), ("B", -20), ("C", -99)]
    assert table.champions(TEAMS) == [1, 4]
