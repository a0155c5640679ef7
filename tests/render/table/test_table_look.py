"""What makes the picture a table: its cloth, portraits, rivers and announcements, and the win's animation."""

import io
import pickle
from dataclasses import replace

import pytest
from PIL import Image

from bot.base.catalogue import languages, words
from engine.tiles import EAST, parse, tile_of
from render.captions import CHARACTERS, Plate
from render.portraits.avatars import small_avatar
from render.portraits.reactions import REACTIONS
from render.table.hand import draw_hand, hand_picture
from render.table.overhead import draw_table, table_picture
from render.table.result import Unveiled, draw_result, result_picture
from render.table.unveiling import is_worth_unveiling, result_animation
from render.tiles.rows import TileSet
from tests.engine.players.positions import position
from tests.render.positions import PLATES, captions, crowded, played
from tests.render.table.contents import faces, texts
from tests.render.tidiness import assert_tidy

READY = {1: "23467m23455p234s"}
DRAWS = "9m 9p 9s 8s 7z 6z 8m"
MOVES = ["0 discard 9m", "1 riichi 9p", "2 discard 9s", "3 discard 8s", "0 discard 7z", "1 discard 6z"]
RON = ["2 discard 8m", "1 ron"]


def opened(picture):
    return Image.open(io.BytesIO(picture)).convert("RGB")


def png_of(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def test_each_event_mode_has_its_own_felt_and_emblem():
    modes = ["asura", "bloodshed", "clairvoyance", "darkness", "dreamland", "dorara", "wareme"]
    tables = {name: draw_table(next(played(name)).view(None), captions()) for name in ("marujan", "sanma", *modes)}
    assert len({opened(table.png()).getpixel((200, 260)) for table in tables.values()}) == len(tables)
    assert all(mode in texts(tables[mode]) for mode in modes)


@pytest.mark.parametrize(("discards", "width"), [(19, 60), (32, 54)])
def test_river_tiles_stay_large(discards, width):
    view = crowded("marujan", discards=discards, melds=0, known=False)
    sides = [min(box.width, box.height) for tile, box in draw_table(view, captions()).marks if isinstance(tile, int)]
    assert sides.count(width) == 4 * discards


def test_upright_tiles_stand_for_every_seat():
    view = position({}, "9m 9p 9s 8s", ["0 discard 9m", "1 discard 9p", "2 discard 9s", "3 discard 8s"]).view(None)

    def standing(told):
        boxes = dict(draw_table(view, told).marks)
        return [boxes[tile].height > boxes[tile].width for tile in parse("9m9p9s8s")]

    assert standing(captions()) == [True, False, True, False]
    assert standing(replace(captions(), upright=True)) == [True] * 4


def test_the_newest_discard_is_the_largest():
    view = position({}, "9m 9p 9s", ["0 discard 9m", "1 discard 9p", "2 discard 9s"]).view(None)
    boxes = dict(draw_table(view, captions()).marks)
    older, newest = parse("9m9s")
    assert boxes[newest].width > boxes[older].width


def test_each_viewer_is_told_of_a_riichi_until_they_have_seen_it():
    def is_told(viewer, moves):
        return "Riichi!" in texts(draw_table(position(READY, DRAWS, MOVES[:moves]).view(viewer), captions()))

    assert [is_told(None, moves) for moves in range(1, 6)] == [False, True, True, False, False]
    assert [is_told(0, moves) for moves in range(1, 6)] == [False, True, True, True, False]
    assert [is_told(1, moves) for moves in range(1, 6)] == [False, True, False, False, False]


@pytest.mark.parametrize("language", languages())
def test_only_english_puts_initials_on_honours(language):
    view = next(played("marujan")).view(0)
    marked = TileSet.of(view, captions(language)).plain
    bare = TileSet.of(view, replace(captions(language), indices=False)).plain

    def has_index(tile):
        return marked.sprite(tile, 60).pixels != bare.sprite(tile, 60).pixels

    assert has_index(parse("9m")[0])
    assert has_index(tile_of(EAST)) == (language == "en")


def test_every_character_and_reaction_looks_different():
    view = next(played("marujan")).view(None)
    plates = [Plate("A"), *(Plate("A", character=each) for each in CHARACTERS)]
    plates += [Plate("A", reaction=each) for each in REACTIONS]
    tables = [draw_table(view, captions(plates=(plate,) * 4)) for plate in plates]
    assert len({table.png() for table in tables}) == len(plates) == 10
    for table in tables:
        assert_tidy(table)


def test_four_avatars_each_keep_their_own_colours():
    colours = [(250, 0, 250), (0, 250, 250), (1, 2, 250), (120, 250, 3)]
    plates = [Plate("A", avatar=small_avatar(png_of(Image.new("RGB", (64, 64), each)))) for each in colours]
    view = position(READY, DRAWS, [*MOVES, *RON]).view(0)
    for draw in hand_picture, result_picture:
        shown = opened(draw(view, captions(plates=tuple(plates))))
        assert set(colours) <= {colour for _, colour in shown.getcolors()}


@pytest.mark.parametrize(
    "file", [b"", b"GIF89a", png_of(Image.new("L", (64, 64)))[:50], png_of(Image.new("1", (513, 9)))]
)
def test_a_file_that_is_no_modest_png_is_no_avatar(file):
    assert small_avatar(file) == b""


def test_captions_pickle_small_and_draw_the_same():
    view = next(played("marujan")).view(None)
    pickled = pickle.dumps(captions("ja"))
    assert len(pickled) < 10_000
    assert pickle.loads(pickled).say is words("ja")
    assert table_picture(view, pickle.loads(pickled)) == table_picture(view, captions("ja", PLATES))


def test_the_panel_keeps_its_size_when_the_hand_ends():
    views = [position(READY, DRAWS, moves).view(0) for moves in (MOVES, [*MOVES, *RON])]
    assert len({draw_hand(view, captions()).box for view in views}) == 1


def test_a_big_win_plays_once_and_rests_on_the_whole_card():
    view = position(READY, DRAWS, [*MOVES, *RON], dora="4p", ura="1s").view(None)
    assert is_worth_unveiling(view)
    gif = Image.open(io.BytesIO(result_animation(view, captions())))
    assert "loop" not in gif.info
    milliseconds = []
    for frame in range(gif.n_frames):
        gif.seek(frame)
        milliseconds.append(gif.info["duration"])
    assert gif.n_frames == 8  # the hand, four yaku, the dora, the ura dora and the score
    assert sum(milliseconds[:-1]) < 5000
    assert gif.convert("RGB").tobytes() == opened(result_picture(view, captions())).tobytes()


def test_the_ura_dora_and_the_score_come_last():
    view = position(READY, DRAWS, [*MOVES, *RON], dora="4p", ura="1s").view(None)
    before, turned = (draw_result(view, captions(), Unveiled(ura=ura, score=False)) for ura in (False, True))
    assert set(texts(turned)) - set(texts(before)) == {"Ura dora"}
    assert list(faces(turned) - faces(before)) == list(parse("1s"))
    assert {"Baiman", "16,000"} <= set(texts(draw_result(view, captions()))) - set(texts(turned))


def test_a_small_win_without_riichi_is_a_still():
    view = position({1: "23467m34555p678s"}, "9m 9p 8m", ["0 discard 9m", "1 discard 9p", *RON], dora="1z").view(None)
    assert view.result.wins and not is_worth_unveiling(view)
