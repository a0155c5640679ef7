"""Pulled Norths and shared places, in pictures and in words."""

import pytest

from bot.base.catalogue import words
from bot.play import describe
from bot.play.describe.advice import advice_text
from engine.coach import advise
from engine.melds import MeldType
from engine.play.outcomes import Standing
from engine.tiles import NORTH, tile_of
from render.table.hand import draw_hand
from render.table.overhead import draw_table
from render.table.result import draw_result
from render.table.standings import draw_standings
from tests.engine.players.positions import position
from tests.render.positions import CROWDED_PLATES, captions, crowded, crowded_result
from tests.render.table.contents import faces, texts
from tests.render.tidiness import assert_all_tidy, assert_tidy

A_NORTH = tile_of(NORTH)
TWO_PULLS = ["0 pull", "pass", "0 pull", "pass"]


def playing(moves):
    return position({0: "123p456p78s11s999m", 1: "789p234s666s555z4z"}, "4z 4z 9s", moves, "majsoul3", dora="6z")


def test_pulled_norths_are_shown_and_told_in_play():
    game = playing(TWO_PULLS)
    assert faces(draw_table(game.view(None), captions()))[A_NORTH] == 2
    assert faces(draw_hand(game.view(0), captions()))[A_NORTH] == 2
    assert "×2" in texts(draw_hand(game.view(0), captions(), with_table=False))
    assert "North!" in texts(draw_table(game.view(None), captions()))
    assert "Norths pulled: 2." in describe.table_text(game.view(None), captions())
    assert "Norths pulled: 2." in describe.hand_text(game.view(0), captions(), with_table=False)
    assert "抜きドラ：北2枚。" in describe.hand_text(game.view(1), captions("ja"))
    assert describe.last_action_text(game.view(None), captions()).endswith("(East) pulled a North.")


def test_a_result_shows_the_winners_norths():
    view = playing([*TWO_PULLS, "0 tsumo"]).view(None)
    assert faces(draw_result(view, captions()))[A_NORTH] == 2
    assert "Norths pulled: 2." in describe.result_text(view, captions())
    assert "North dora 2 han" in describe.result_text(view, captions())


def test_a_north_that_can_be_won_on_is_offered_as_a_pull():
    assert "pulls North" in texts(draw_hand(playing(["0 pull"]).view(1), captions(), with_table=False))


def test_the_coach_says_why_to_pull():
    game = playing([])
    best = advise(game.view(0), game.questions[0])[0]
    assert advice_text(best, game.state.phase, words("en")).startswith(
        "**Pull North**: adds a dora and draws again; ready"
    )


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("melds", range(5))
def test_four_norths_fit_beside_any_melds(language, melds):
    told = captions(language, CROWDED_PLATES)
    tables = [crowded("majsoul3", melds=melds, meld_type=sort) for sort in (MeldType.PON, MeldType.ADDED_KAN)]
    result = crowded_result("majsoul3", melds=melds)
    for view in *tables, result:
        for player in view.players:
            player.pulled = (A_NORTH,) * 4
    for view in tables:
        assert_all_tidy(view, told)
    assert_tidy(draw_result(result, told))


def test_tied_seats_show_one_place():
    standings = [Standing(0, 1, 35_000, 15_000, None, 1), Standing(1, 2, 35_000, 15_000, None, 1)]
    standings.append(Standing(2, 3, 25_000, -10_000, None))
    places = [text for text in texts(draw_standings(standings, captions())) if text in ("1st", "2nd", "3rd")]
    assert places == ["1st", "1st", "3rd"]
    assert [line[:3] for line in describe.standings_text(standings, captions(), {}).splitlines()[1:]] == places
