"""The club's pictures at their most crowded, and their alt text."""

from dataclasses import replace

import pytest

from bot.base.catalogue import words
from bot.base.store.choices import ServerSettings
from bot.features.ranks.describe import leaderboard_text, profile_text
from bot.features.ranks.store.honours import Honour
from bot.features.ranks.store.rankings import CATEGORIES
from bot.features.ranks.wording import honour_name, how_to_rank
from bot.play.captions import rank_name
from engine.club.career import Career
from engine.club.performance import PaidWin
from engine.melds import Meld, MeldType
from engine.play.outcomes import Win
from engine.scoring.score import Dora, Item, Score
from engine.tiles import parse
from render.club.captions import Leaderboard, Line, Profile, games_played
from render.club.leaderboard import draw_leaderboard
from render.club.profile import draw_profile
from tests.render.club.fitting import fits
from tests.render.positions import CROWDED_PLATES
from tests.render.tidiness import assert_tidy, each_language

KANS = tuple(Meld(MeldType.ADDED_KAN, (tile,) * 4, tile, 1, tile) for tile in parse("1567z"))
YAKU = ("double-riichi", "ippatsu", "menzen-tsumo", "haitei", "sanshoku-doukou", "green-dragon", "white-dragon")
SCORE = Score(8000, tuple(Item(name, 2) for name in YAKU), 20, 110, 0, "counted-yakuman", (Dora("ura", 4, 4),))
VETERAN = Career(
    *(99_999, 12_345, -12_345, -98_765_400, (10_000, 0, 1, 2345), (1, 3, 3, 2) * 3, 1234, 123, 1000, 1000, 0, 999, 5),
    best=PaidWin(Win(0, 1, parse("9p")[0], tuple(parse("9p")), KANS, SCORE), 288_000),
)


@each_language
@pytest.mark.parametrize("seats", [4, 3])
@pytest.mark.parametrize("career", [VETERAN, replace(VETERAN, power=1100, best=None, recent=(2,)), Career()])
def test_a_profile(career, seats, language):
    say = words(language)
    held = tuple(("belt", honour_name(Honour("trophy", "2027-12", category), say)) for category in CATEGORIES * 3)
    plate = replace(CROWDED_PLATES[seats - 3], rank=rank_name(career.rank, say), honour="belt")
    advice = say("profile.first_step", rank=rank_name(10, say)), how_to_rank(ServerSettings(), seats, say)
    profile = Profile(plate, seats, career, rank_name(19, say), held, advice)
    assert_tidy(draw_profile(profile, say))
    text = profile_text(profile, say)
    assert fits(text) and say("profile.more", count=10) in text
    assert not career.best or say("dora_source.ura") in text


@each_language
@pytest.mark.parametrize("crest", ["king", "trophy"])
def test_a_leaderboard(crest, language):
    say = words(language)
    details = [games_played(12_345, say), say("tournament.outing.played", result="−227.0")]
    lines = [
        Line(replace(plate, rank=rank_name(0, say)), 9990 + n, "−98765.4", details[n % 2], -1, mine=n in (0, 11))
        for n, plate in enumerate(CROWDED_PLATES * 3)
    ]
    board = Leaderboard(say("ranking.contest"), say("club.seats.3"), (replace(lines[0], crest=crest), *lines[1:]))
    assert_tidy(draw_leaderboard(board, say))
    assert fits(text := leaderboard_text(board, say)) and len(text.splitlines()) == 13


@each_language
def test_an_empty_ranking(language):
    say = words(language)
    advice = say("ranking.claim.comebacks"), how_to_rank(ServerSettings(), 4, say)
    assert_tidy(draw_leaderboard(Leaderboard(say("club.category.comebacks"), "2027", (), advice), say))
