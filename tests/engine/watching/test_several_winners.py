"""Several winners on one tile: one deal-in, and every winner is named."""

from dataclasses import replace

import pytest

from bot.base.catalogue import languages
from bot.features.watching.describe.commentary import commentary
from bot.play.describe import last_action_text
from engine.club.performance import performances
from engine.play.events import Won
from engine.play.game import open_view
from engine.records.ruling import Playout
from engine.rules import Length
from engine.watching.moments import edited, ended_hands
from engine.watching.story import story_of
from engine.watching.winners import wins_by_tile
from render.captions import Plate
from render.watching import broadcast
from tests.engine.situations import played, situation
from tests.render.positions import captions
from tests.render.tidiness import assert_tidy

PLATES = tuple(map(Plate, ("Aki", "Ben", "Cho", "Dai")))


def last_moment(case):
    game = played(case).game
    shown = edited(game.rules, ended_hands(game.events)[0])
    return shown.moments[-1], shown.view(shown.moments[-1])


@pytest.mark.parametrize("case", ["m7-tenhou-double-ron", "m7-majsoul-triple-ron", "b3-three-on-one-tile"])
def test_the_recap_and_the_profile_count_one_deal_in(case):
    start = situation(case)
    game = Playout(replace(start, rules=replace(start.rules, length=Length.HAND))).game
    payer = game.state.wins[0].source
    assert story_of(game.rules, game.events).showings[payer].deal_ins == 1
    assert [each.deal_ins for each in performances(game.events) if each.standing.seat == payer] == [1]


def test_where_play_goes_on_a_later_win_is_on_another_tile():
    assert [len(wins) for wins in wins_by_tile(played("a4-three-tsumo-with-loss").game.events)] == [1, 1, 1]
    assert len(wins_by_tile(played("a5-double-ron-then-play-on").game.events)[0]) == 2


@pytest.mark.parametrize(
    ("case", "line"),
    [
        ("m7-tenhou-double-ron", "Double ron on Aki's 8m! Ben: 2 han 30 fu, for 2,000. Dai: 1 han 40 fu, for 1,300."),
        ("m7-tenhou-triple-ron-aborts", "Triple ron. Ben, Cho, Dai all win on Aki's tile, so nobody is paid."),
    ],
)
def test_the_last_line_of_the_broadcast_names_every_winner(case, line):
    assert commentary(*last_moment(case), captions("en", PLATES)) == line


@pytest.mark.parametrize("language", languages())
def test_three_winners_fit_under_the_picture(language, monkeypatch):
    moment, view = last_moment("m7-majsoul-triple-ron")
    words = captions(language, tuple(Plate(f"{plate.name} of the club") for plate in PLATES))
    line = commentary(moment, view, words)
    assert all(plate.name in line for plate in PLATES)
    canvas = broadcast.draw_broadcast(view, words, moment.seat, line)
    assert_tidy(canvas)
    monkeypatch.setattr(broadcast, "_CAPTION_LINES", 99)
    assert broadcast.draw_broadcast(view, words, moment.seat, line).png() == canvas.png()


def test_the_table_in_words_names_both_winners_while_play_goes_on():
    game = played("a5-double-ron-then-play-on").game
    second = [at for at, event in enumerate(game.events) if isinstance(event, Won)][1]
    text = last_action_text(open_view(game.rules, game.events[: second + 1]), captions("en", PLATES))
    assert all(PLATES[win.seat].name in text for win in game.state.wins[:2])
