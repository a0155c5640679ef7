"""The day's board at its most crowded, and its alt text."""

from datetime import date

from bot.base.catalogue import words
from bot.features.daily.dealing import EVENT_MODES
from bot.features.daily.screens.board import board_of, board_text
from bot.features.daily.standings import SHOWN_OF_DAY, SHOWN_OF_WEEK, Placed, Standings
from render.club.daily import draw_daily
from tests.render.positions import CROWDED_PLATES
from tests.render.tidiness import assert_tidy, each_language


@each_language
def test_a_crowded_board_and_an_empty_one(language):
    say = words(language)
    plates = CROWDED_PLATES * 3

    def lines(count, score):
        return [Placed(1 + 999 * n, n, plates[n].name, plates[n].username, score) for n in range(count + 1)]

    streaks = dict.fromkeys(range(20), 1234)
    day, week = lines(SHOWN_OF_DAY, -128_000), lines(SHOWN_OF_WEEK, 9999)
    crowded = board_of(Standings(date(2027, 3, 10), "wareme+dorara", 4, 5200, 9000, day, week, streaks, 5), say)
    assert_tidy(draw_daily(crowded, say))
    assert len(board_text(crowded, say).splitlines()) == 5 + len(day) + len(week)
    for mode in EVENT_MODES:
        assert_tidy(draw_daily(board_of(Standings(date(2027, 3, 10), mode, 4, None, 0, [], [], {}, 0), say), say))
