"""What the pictures show, and what they keep hidden."""

import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from PIL import Image

from bot.base.catalogue import Words, words
from bot.play.describe import hand_text, result_text, table_text
from engine.melds import Meld, MeldType
from engine.play.game import Game, open_view
from engine.play.table import CLAIM
from engine.play.wall import shuffled_wall
from engine.tiles import GLASS, HIDDEN, KINDS, OPAQUE, PLAIN, RED, finish_of, parse, tile_of
from engine.variants.dreamland import DECKS
from engine.variants.mix import compose
from render.drawing.palette import COLOURS, coloured
from render.drawing.quality import FINE, LIGHT
from render.drawing.text import HAN_FORMS, drawable_name, lettering, width_of, wrapped
from render.portraits.portrait import SEAT_COLOURS
from render.table.cards import cards_picture, draw_gallery
from render.table.hand import draw_hand, hand_picture
from render.table.overhead import draw_table, table_picture
from render.table.result import draw_result
from render.tiles.emoji import emoji_png
from render.tiles.rows import TileSet
from render.tiles.sprites import Look, tile_sprite
from render.warm import warm_up
from tests.engine.players.positions import position
from tests.render.positions import RULE_SETS, captions, played
from tests.render.table.contents import faces, texts


def first(name, holds):
    return next(game for seed in range(40) for game in played(name, seed) if holds(game.state))


def lit_seats(canvas):
    """Those whose bar in the console is filled with their colour."""
    middle = coloured(canvas.image.crop((250, 250, 510, 510)))
    counts = {colour: count for count, colour in middle.getcolors()}
    return [seat for seat, colour in enumerate(SEAT_COLOURS) if counts.get(colour, 0) > 3000]


def on_the_table(state):
    lying = [each.tile for player in state.players for each in player.river if not each.face_down]
    melded = [
        tile
        for player in state.players
        for meld in player.melds
        for tile in (meld.tiles if meld.is_open else (meld.tiles[0], meld.tiles[-1]))
    ]
    melded += [tile for player in state.players for tile in player.pulled]
    return Counter([*lying, *melded, *state.indicators, *map(tile_of, state.rules.standing_dora.values())])


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_spectator_sees_what_lies_face_up_and_glass_and_nothing_else(name):
    for game in islice(played(name), 0, None, 7):
        if not game.state.wins and not game.state.result:
            glass = Counter(tile for player in game.state.players for tile in player.hand if finish_of(tile) == GLASS)
            assert faces(draw_table(game.view(None), captions())) == on_the_table(game.state) + glass


def test_a_replay_shows_every_hand_and_face_down_discard():
    game = first("darkness", lambda state: any(each.face_down for each in state.players[2].river))
    held = Counter(tile for player in game.state.players for tile in player.hand)
    dark = Counter(each.tile for player in game.state.players for each in player.river if each.face_down)
    assert faces(draw_table(open_view(game.rules, game.events), captions())) == on_the_table(game.state) + held + dark


def test_passed_tiles_are_not_shown_in_the_hand_that_took_them_and_received_ones_are_marked():
    game = first("asura", lambda state: state.direction)
    canvas = draw_hand(game.view(1), captions())
    assert faces(canvas) == on_the_table(game.state) + Counter(game.state.players[1].hand)
    assert texts(canvas).count("received") == 3


def test_a_winner_who_sits_out_stays_face_down_until_the_result():
    game = first("asura", lambda state: len(state.wins) == 1 and state.wins[0].source is not None and not state.result)
    canvas = draw_table(game.view(None), captions())
    assert faces(canvas) == on_the_table(game.state) + Counter([game.state.wins[0].tile])
    assert "Won 1st" in texts(canvas)


def test_swapping_hidden_tiles_changes_no_byte():
    rules = compose("marujan")
    wall, shown = shuffled_wall(rules, Random(3)), []
    for hands in (wall.hands, (wall.hands[0], *reversed(wall.hands[1:]))):
        game = Game(rules)
        game.deal(replace(wall, hands=hands))
        public, private = (game.view(None), captions()), (game.view(0), captions())
        shown.append((table_picture(*public), table_text(*public), hand_picture(*private), hand_text(*private)))
    assert shown[0] == shown[1]


def test_a_call_is_announced():
    game = first("marujan", lambda state: any(meld.type is MeldType.PON for meld in state.players[state.turn].melds))
    assert "Pon!" in texts(draw_table(game.view(None), captions()))


def test_a_riichi_is_announced_and_has_its_stick():
    game = first("marujan", lambda state: state.declaring and state.phase == CLAIM)
    assert {"Riichi!", "riichi"} <= set(texts(draw_table(game.view(None), captions())))


@pytest.mark.parametrize(("seats", "source", "place"), [(4, 0, 0), (4, 3, 1), (4, 2, 2), (3, 0, 0), (3, 2, 2)])
def test_the_called_tile_is_turned_toward_its_source(seats, source, place):
    tiles = parse("055p")
    pieces = TileSet().meld(Meld(MeldType.PON, tiles, tiles[0], source), 1, seats, 48).pieces
    assert [piece.sprite.width > 48 for piece in pieces] == [number == place for number in range(3)]
    assert pieces[place].tile == tiles[0]


def test_the_hand_follows_the_given_order_and_raises_one_copy_for_each_pick():
    view = next(played("marujan")).view(1).snapshot()
    view.me.hand = list(parse("1123456789m123p"))
    order = view.me.hand[::-1]
    canvas = draw_hand(view, captions(), order=order, picked=parse("1m"), with_table=False)
    drawn = canvas.marks[-13:]
    assert [tile for tile, _ in drawn] == order
    assert [tile for tile, box in drawn if box.y < drawn[0][1].y] == list(parse("1m"))


def test_unusable_and_void_tiles_are_dimmed():
    view = next(played("bloodshed")).view(1).snapshot()
    plain = hand_picture(view, captions(), with_table=False)
    assert hand_picture(view, captions(), usable=view.me.hand, with_table=False) == plain
    dimmed = hand_picture(view, captions(), usable=[t for t in view.me.hand if t >= tile_of(9)], with_table=False)
    view.me.void = 0
    assert plain != dimmed == hand_picture(view, captions(), with_table=False)


def test_a_result_itemises_the_doubling_and_shows_the_new_scores():
    game = first("wareme", lambda state: state.result and any(paid.reason == "wareme" for paid in state.payments))
    said, score = texts(draw_result(game.view(None), captions())), game.state.wins[0].score
    assert {"Wareme ×2", f"{score.han} han {score.fu} fu", words("en")(f"yaku.{score.yaku[0].name}")} <= set(said)
    assert all(f"{points:,}" in said for points in game.state.scores)


def ruled(rules, moves, **keys):
    """Seat 1 is ready on 5m and 8m, and its double riichi makes a baiman."""
    return position({1: "23467m23455p234s"}, "9m 9p 9s 8s 7z 6z 8m", moves, rules, dora="4p", ura="1z", **keys)


TO_THE_RON = ["0 discard 9m", "1 riichi 9p", "2 discard 9s", "3 discard 8s", "0 discard 7z", "1 discard 6z"]


@pytest.mark.parametrize(
    ("rules", "keys", "paid", "parts"),
    [
        ("marujan", {}, "16,000", []),
        ("wareme", {"dice": 2}, "32,000", ["Baiman 16,000", "Wareme ×2 +16,000"]),
        ("wareme", {"dice": 2, "honba": 1}, "32,300", ["Baiman 16,000", "Wareme ×2 +16,000", "Honba +300"]),
        (
            "dreamland",
            {"cards": ["forfeit", "super-tanyao", "hourglass"]},
            "15,700",
            ["Baiman 16,000", "Hourglass −300"],
        ),
    ],
)
def test_a_win_is_headed_by_what_was_paid(rules, keys, paid, parts):
    view = ruled(rules, [*TO_THE_RON, "2 discard 8m", "1 ron"], **keys).view(None)
    said = texts(draw_result(view, captions()))
    assert paid in said
    assert [text for text in said if " · " in text] == ([" · ".join(parts)] if parts else [])
    told = f"{paid} ({', '.join(parts)})" if parts else paid
    assert f"Baiman, {told}." in result_text(view, captions())


def test_the_table_and_the_card_give_one_figure_for_a_win_in_riichi():
    assert "−1,000" not in texts(draw_table(ruled("marujan", TO_THE_RON).view(None), captions()))
    view = ruled("marujan", [*TO_THE_RON, "2 discard 8m", "1 ron"]).view(None)
    for said in texts(draw_table(view, captions())), texts(draw_result(view, captions())):
        assert {text for text in said if text[0] in "+−"} == {"+16,000", "−16,000"}
    assert "+16,000 this hand" in table_text(view, captions())


@pytest.mark.parametrize("viewer", [None, 2])
def test_a_player_who_has_discarded_is_not_shown_thinking(viewer):
    moves = ["0 discard 9m", "1 discard 9p", "2 discard 8m"]
    view = position({1: "23467m23455p234s"}, "9m 9p 8m", moves).view(viewer)
    assert view.phase == CLAIM
    assert lit_seats(draw_table(view, captions())) == []
    assert lit_seats(draw_table(position({}, "9m 9p 8m", moves[:2]).view(viewer), captions())) == [2]
    assert "discarded 8 of characters.\n" in table_text(view, captions())
    assert "turn" not in table_text(view, captions())


def test_the_pictures_sent_with_every_move_are_light():
    view = first("marujan", lambda state: state.live == 40).view(0)
    for png in hand_picture(view, captions()), table_picture(view, captions()):
        assert Image.open(io.BytesIO(png)).width == LIGHT.width
        assert len(png) < 60_000


def test_the_gallery_names_only_the_cards_seen():
    said = texts(draw_gallery({group: list(deck) for group, deck in DECKS.items()}, {"glitter"}, words("en")))
    assert [card for deck in DECKS.values() for card in deck if card in said] == ["glitter"]
    assert "Glitter" in said


def test_the_png_holds_the_canvas():
    warm_up()
    canvas = draw_table(first("sanma", lambda state: state.live < 30).view(None), captions())
    Image.open(io.BytesIO(canvas.png())).verify()
    picture = Image.open(io.BytesIO(canvas.png()))
    assert (picture.mode, picture.tobytes()) == ("P", canvas.image.tobytes())
    assert picture.getpalette() == list(canvas.palette)


def test_threads_draw_the_same_as_one():
    views = [game.view(0).snapshot() for game in islice(played("dorara", 5), 16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda view: hand_picture(view, captions("ja")), views))
    assert together == [hand_picture(view, captions("ja")) for view in views]


def test_every_look_differs_without_colour():
    looks = (Look.PLAIN, Look.DORA, Look.SHADED, Look.DIMMED, Look.RINGED, Look.VEILED)
    sprites = [tile_sprite(tile_of(13), 54, look, FINE) for look in looks]
    sprites += [tile_sprite(tile_of(13, finish), 54, Look.PLAIN, FINE) for finish in (RED, GLASS)]
    brightness = bytes((3 * r + 6 * g + b) // 10 for r, g, b in COLOURS).ljust(256)
    greys = [sprite.pixels.tobytes().translate(brightness) for sprite in sprites]
    for number, grey in enumerate(greys):
        for earlier, other in enumerate(greys[:number]):
            assert sum(abs(a - b) > 24 for a, b in zip(grey, other, strict=True)) > len(grey) / 30, (earlier, number)


def test_each_emoji_is_distinct_and_within_discords_limits():
    tiles = [tile_of(kind, finish) for kind in KINDS for finish in (PLAIN, GLASS, OPAQUE)] + [*parse("0m0p0s"), HIDDEN]
    pngs = {emoji_png(tile) for tile in tiles}
    assert len(pngs) == len(tiles)
    assert all(Image.open(io.BytesIO(png)).size == (128, 128) and len(png) < 256_000 for png in pngs)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ｎｇｕｙễｎ 김민준 🌸", "Nguyễn 김민준 🌸"),
        ("𝓢𝓪𝓴𝓾𝓻𝓪", "Sakura"),
        ("محمد", "user"),
        ("अर्जुन", "user"),
        ("x\u0336\u0353\u0354y\u202e\nz", "xy z"),
        ("\u3164\u200b", "user"),
    ],
)
def test_names_that_can_be_drawn(name, drawn):
    assert drawable_name(name, "user") == drawn


@pytest.mark.parametrize(
    "text",
    [
        words("ja")("card.freebie.effect"),
        "庄家荣和时，每有一番“宝牌”（含赤宝牌、里宝牌）：多得1,000点；役满除外！是吗？",
        "莊家榮和時，每有一飜「寶牌」（含赤寶牌、裏寶牌）多得1,000點。",
    ],
)
def test_unspaced_lines_end_between_characters_but_not_at_punctuation(text):
    for room in range(200, 400, 10):
        lines = wrapped(text, 32, room)
        assert "".join(lines) == text
        assert all(width_of(line, 32) <= room for line in lines)
        assert not any(line[0] in "、。，：；！？）」”・点點" or line[-1] in "（「“" for line in lines)


def test_korean_lines_end_at_spaces():
    text = "친의 론은 도라, 적도라, 뒷도라 1판마다 1,000점을 더 받습니다."
    for room in range(200, 400, 10):
        lines = wrapped(text, 32, room)
        assert len(lines) > 1
        assert " ".join(lines) == text


def test_each_region_has_its_own_shapes_at_one_width():
    assert len({lettering("直骨。", 32, forms).tobytes() for forms in ("JP", "SC", "TC")}) == 3
    assert len({lettering("Kawa 123", 32, forms).tobytes() for forms in HAN_FORMS}) == 1
    drawn = {forms: Words(forms, {**words("ja").messages, "language.han_forms": forms}) for forms in ("JP", "SC")}
    assert cards_picture(["showdown"], drawn["JP"]) != cards_picture(["showdown"], drawn["SC"])
