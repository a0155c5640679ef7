"""Alt text: enough to play by, and within Discord's limit without losing tiles, scores or dora."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.base.catalogue import languages, words
from bot.play import describe
from engine.play.outcomes import Ending, Reason, Round, Standing
from engine.tiles import HIDDEN, KINDS, parse, spell, tile_of
from engine.variants.dreamland import DECKS
from engine.variants.mix import compose
from render.wording import points
from tests.render.positions import CROWDED_PLATES, RULE_SETS, captions, crowded, crowded_result, played

each_language = pytest.mark.parametrize("language", languages())


def fits(text):
    return len(text.encode("utf-16-le")) <= 2 * 1024


def tells(text, tiles, say):
    spoken = say("describe.comma").join(describe.tile_name(tile, say) for tile in tiles)
    return any(form in text for form in (spoken, describe.tiles_text(tiles, say), spell(tiles)))


def test_tiles_in_words():
    tiles = (*parse("0p7z3*m"), HIDDEN)
    spoken = ["5 of circles (red)", "Red dragon", "3 of characters (opaque)", "a face-down tile"]
    assert [describe.tile_name(tile, words("en")) for tile in tiles] == spoken
    assert describe.tiles_text(tiles, words("en")) == "red-5p Red 3m* ?"
    assert describe.tiles_text(tiles, words("ja")) == "赤5筒 中 3萬* ?"
    assert [describe.round_name(Round(1, 3), words(language)) for language in ("en", "ja")] == ["South 3", "南3局"]


@each_language
def test_everything_that_the_engine_names_has_words(language):
    say = words(language)
    yaku = [each.name for name in RULE_SETS for each in (*compose(name).yaku, *compose(name).yakuman)]
    keys = [f"yaku.{name}" for name in yaku] + [f"reason.{each}" for each in Reason] + [f"ending.{e}" for e in Ending]
    assert [key for key in keys if key not in say.messages] == []
    assert len({describe.tile_name(tile_of(kind), say) for kind in KINDS}) == 34
    assert all(fits(describe.cards_text(cards, say)) for cards in zip(*DECKS.values(), strict=True))


@each_language
@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("melds", [0, 4])
def test_the_most_crowded_table_loses_nothing(name, language, melds):
    view, told = crowded(name, melds=melds), captions(language, CROWDED_PLATES)
    for text in describe.table_text(view, told), describe.hand_text(view, told):
        bare = re.sub(r"\((riichi|リーチ)\)", "", text)
        assert fits(text)
        assert text.count("−128,400") == view.rules.seats
        assert tells(text, view.indicators, told.say)
        for player in view.players:
            river = [each.tile for each in player.river]
            assert tells(text, player.standing, told.say)
            assert tells(bare, river[:4], told.say)
            assert tells(bare, river[5:], told.say)
            assert all(tells(text, meld.tiles, told.say) for meld in player.melds)


@each_language
def test_the_most_crowded_result_loses_nothing(language):
    view, told = crowded_result("marujan", melds=2), captions(language, CROWDED_PLATES)
    text = describe.result_text(view, told)
    assert fits(text)
    assert text.count("−128,400") == 4
    assert all(tells(text, win.hand, told.say) for win in view.wins)
    assert tells(text, view.result.ura, told.say)


@each_language
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_hand_from_start_to_end(name, language):
    told = captions(language)
    for game in played(name, seed=1):
        view = game.view(0)
        text = describe.hand_text(view, told)
        assert fits(text)
        assert tells(text, view.me.standing, told.say)
        assert all(points(score) in text for score in view.scores)
    text = describe.result_text(game.view(None), told)
    assert fits(text)
    assert all(points(score) in text for score in view.scores)
    assert all(told.say(f"yaku.{item.name}") in text for win in view.wins for item in win.score.yaku)


def test_a_face_down_discard_is_named_only_to_its_owner():
    game = next(game for game in played("darkness") if game.state.phase == "reveal")
    seat = game.state.turn
    name = describe.tile_name(game.state.players[seat].river[-1].tile, words("en"))
    said = Counter(name in describe.last_action_text(game.view(viewer), captions()) for viewer in (*range(4), None))
    assert said == {True: 1, False: 4}
    assert describe.last_action_text(game.view(None), captions()).endswith("discarded a face-down tile.")


def test_standings_keep_a_name_on_one_line():
    told = captions(plates=(replace(CROWDED_PLATES[0], name="two\nlines"),))
    text = describe.standings_text([Standing(0, 1, 45_300, 55_300, 3)], told, {})
    assert text == "Final standings.\n1st two lines: 45,300, result +55.3, Chips +3."
