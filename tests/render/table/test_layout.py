"""Nothing overlaps, straddles the edge of a panel or is cut off, by the boxes that each canvas records."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

from bot.base.catalogue import languages, words
from engine.melds import MeldType
from engine.play import events
from engine.play.outcomes import Direction, Ending, Standing
from engine.scoring.score import Item, Score
from engine.scoring.winning_hand import Riichi
from engine.tiles import HIDDEN
from engine.variants.dreamland import DECKS
from engine.variants.mix import compose
from render.captions import Gains
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt
from render.table.cards import draw_cards, draw_gallery
from render.table.hand import draw_hand
from render.table.overhead import draw_table
from render.table.result import draw_result
from render.table.standings import draw_standings
from tests.render.positions import (
    CROWDED_PLATES,
    RULE_SETS,
    captions,
    crowded,
    crowded_result,
    last_two,
    played,
)
from tests.render.tidiness import assert_all_tidy, assert_tidy, each_language


@pytest.mark.parametrize(
    ("text", "fault"),
    [("stray", "overlaps"), ("ไพ่", "no font"), ("shrunk a great deal", "too small"), ("cut short " * 9, "cut short")],
)
def test_the_check_itself_sees_a_fault(text, fault):
    canvas = Canvas(felt(100))
    canvas.text("first", Box(20, 20, 200, 50), 26)
    canvas.text(text, Box(20, 20, 200, 50), 26)
    with pytest.raises(AssertionError, match=fault):
        assert_tidy(canvas)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_most_crowded_table(name):
    assert_all_tidy(crowded(name), captions("en", CROWDED_PLATES))


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
def test_the_rule_sets_that_add_words_to_the_table(language):
    for name in "sanma", "asura", "bloodshed", "darkness", "dreamland", "majsoul3":
        assert_all_tidy(crowded(name), captions(language, CROWDED_PLATES))


@pytest.mark.parametrize("name", ["marujan", "sanma"])
@pytest.mark.parametrize("meld_type", [MeldType.PON, MeldType.OPEN_KAN, MeldType.ADDED_KAN])
@pytest.mark.parametrize("known", [True, False])
def test_any_number_of_melds(name, meld_type, known):
    for melds in range(5):
        assert_all_tidy(crowded(name, melds=melds, meld_type=meld_type, known=known), captions())


@pytest.mark.parametrize("discards", [19, 20, 24, 25, 32, 33, 45, 60])
def test_long_rivers(discards):
    view = crowded("asura", discards=discards)
    assert_tidy(draw_table(view, captions()))
    assert_tidy(draw_table(view, replace(captions(), upright=True)))


@pytest.mark.parametrize("name", ["marujan", "majsoul3", "clairvoyance"])
@pytest.mark.parametrize("melds", [0, 2, 4])
def test_upright_tiles(name, melds):
    assert_all_tidy(crowded(name, melds=melds), replace(captions(plates=CROWDED_PLATES), upright=True))


@pytest.mark.parametrize("upright", [False, True])
def test_the_newest_discard_fits_wherever_it_falls(upright):
    view = crowded("marujan", discards=32)
    told = replace(captions(), upright=upright)
    for seat in 0, 1:
        river = view.players[seat].river
        for count in range(1, 33):
            view.players[seat].river = river[:count]
            view.log = [events.Discarded(seat, river[count - 1].tile, False)]
            assert_tidy(draw_table(view, told))


@pytest.mark.parametrize("name", ["asura", "bloodshed"])
@pytest.mark.parametrize("winners", list(combinations(range(4), 2)))
def test_every_tile_reads_late_in_a_hand_that_two_have_won(name, winners):
    usual = draw_hand(crowded(name), captions()).box
    for discards, early, melds in (25, 14, 0), (28, 20, 1), (32, 5, 2), (42, 1, 3):
        view = last_two(name, discards, winners=winners, early=early, melds=melds)
        assert_all_tidy(view, captions(plates=CROWDED_PLATES))
        canvas = draw_hand(view, captions())
        assert canvas.box == usual
        assert min(box.width for tile, box in canvas.marks if isinstance(tile, int) and tile != HIDDEN) >= 44


@each_language
def test_every_announcement_and_winners_who_sit_out(language):
    view, words = crowded_result("asura", melds=1), captions(language, CROWDED_PLATES)
    ended, view.result = view.result, None
    news = [
        [events.Won(win) for win in view.wins],
        *([events.Exchanged(direction, ())] for direction in Direction),
        [events.Discarded(1, 5, False, Riichi.SINGLE)],
        [events.Discarded(1, 5, False, face_down=True)],
        [events.Challenged(2)],
        [events.Locked(1)],
    ]
    for view.log in news:
        assert_tidy(draw_table(view, words))
    for ending in Ending:
        view.result = replace(ended, ending=ending, wins=())
        assert_tidy(draw_table(view, words))


@pytest.mark.parametrize("name", RULE_SETS)
def test_positions_from_play(name):
    words = captions("ja" if len(name) % 2 else "en")
    for number, game in enumerate(played(name)):
        if number < 3 or number % 12 == 0 or game.state.result:
            assert_all_tidy(game.view(number % game.rules.seats), words)
    assert_tidy(draw_result(game.view(None), words))


@each_language
@pytest.mark.parametrize("name", ["marujan", "sanma"])
def test_the_most_crowded_result(name, language):
    words = captions(language, CROWDED_PLATES)
    for melds in range(5) if language == "en" else [4]:
        assert_tidy(draw_result(crowded_result(name, melds=melds), words))


@each_language
def test_every_yaku_fits_a_result(language):
    yaku = [*compose("marujan").yaku, *compose("bloodshed").yaku]
    ordinary = Score(6000, tuple(Item(each.name, each.closed) for each in yaku), 12, 110, limit="sanbaiman")
    yakuman = tuple(Item(each.name, each.closed) for each in compose("marujan").yakuman)
    for score in ordinary, *(Score(8000 * n, yakuman, yakuman=n, limit="yakuman") for n in (1, 2, 6)):
        assert_tidy(draw_result(crowded_result("sanma", score), captions(language)))


@each_language
def test_standings(language):
    standings = [Standing(seat, seat + 1, -128_400, -178_400, -120) for seat in range(4)]
    cheers = "Promoted to 10 dan!", "まくり勝ち！"
    gains = {seat: Gains(("Flags 1,206 (+6)", "Power 3,120 (+120)") * seat, cheers[:seat]) for seat in range(4)}
    assert_tidy(draw_standings(standings, captions(language, CROWDED_PLATES), gains))


@each_language
def test_cards(language):
    groups = {group: list(deck) for group, deck in DECKS.items()}
    for cards in zip(*groups.values(), strict=True):
        assert_tidy(draw_cards(cards, words(language)))
    assert_tidy(draw_gallery(groups, [card for deck in DECKS.values() for card in deck], words(language)))


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("with_table", [True, False])
def test_the_panel_keeps_its_size(name, with_table):
    games = islice(played(name, hands=2), 0, None, 9)
    assert len({draw_hand(game.view(1), captions(), with_table=with_table).box for game in games}) == 1
