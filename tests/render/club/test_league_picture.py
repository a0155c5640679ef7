"""A league's picture at its most crowded, and its alt text."""

from bot.base.catalogue import words
from bot.features.leagues.chart import no_league_chart
from bot.features.leagues.screens.describe import league_text
from render.club.league import draw_league
from render.club.league_captions import MOST_CURVES, LeagueChart, LeagueLine
from tests.render.club.fitting import fits
from tests.render.positions import CROWDED_PLATES
from tests.render.tidiness import assert_tidy, each_language


@each_language
def test_a_crowded_league_and_none(language):
    say = words(language)
    lines = tuple(
        LeagueLine(
            plate,
            place=1990 + n,
            score=-98_765_400,
            games=say("league.games_of", count=99, needed=100),
            climb=1234 * (n % 3 - 1),
            is_new=n == 4,
            finalist=n < 4,
            champion=n == 0,
            mine=n == 10,
            curve=(0, 200 * n, -98_765_400) if n < MOST_CURVES else (),
        )
        for n, plate in enumerate((CROWDED_PLATES * 3)[:11])
    )
    chart = LeagueChart("秋" * 20, say("league.scoring.run", count=1000), lines, span=("2027-01-01",) * 2, final_from=1)
    assert_tidy(draw_league(chart, say))
    assert fits(text := league_text(chart, say)) and len(text.splitlines()) == 12
    assert_tidy(draw_league(no_league_chart(say), say))
