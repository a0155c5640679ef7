"""What any sound player would do."""

import pytest

from tests.engine.players.positions import RIICHI_DRAWS, RIICHI_HAND, RIICHI_MOVES, answer, facing_riichi, position

each_level = pytest.mark.parametrize("level", ["normal", "strong", "expert"])
the_best = pytest.mark.parametrize("level", ["strong", "expert"])
LAST_HAND = {"round": "S4", "length": "south"}


@each_level
@pytest.mark.parametrize(
    ("hand", "draw", "best"),
    [
        ("3458m2479p23567s", "4z", {"discard 4z"}),
        ("234m5677p23s4556s", "1m", {"discard 1m", "riichi 1m"}),
        ("23m456789p2245s1z", "8m", {"discard 1z", "discard 8m"}),
        ("123m456p78s11s340m", "5m", {"riichi 5m"}),
    ],
)
def test_discards_for_speed_and_keeps_the_red_five(level, hand, draw, best):
    assert answer(position({0: hand}, draw, dora="6z"), 0, level) in best


@each_level
def test_takes_the_wider_wait(level):
    assert answer(position({0: "123p456p789s11z46m"}, "7m"), 0, level) == "riichi 4m"


@each_level
def test_folds_a_poor_hand_to_a_riichi(level):
    assert answer(facing_riichi("3589m2468p4688s6z", "5p"), 3, level) in ("discard 9m", "discard 8s")


@each_level
def test_pushes_a_good_ready_hand_against_a_riichi(level):
    assert answer(facing_riichi("340678m40p67888s", "3s"), 3, level) in ("riichi 3s", "discard 3s")


@the_best
def test_pushes_one_from_ready_only_with_value(level):
    rich = facing_riichi("340m67m40p567888s", "8p", dora="7s")
    poor = facing_riichi("1236m123p79p1388s", "5z", live=30)
    assert answer(rich, 3, level) == "discard 8p"
    assert answer(poor, 3, level) in ("discard 8s", "discard 1p", "discard 5z")


@the_best
def test_keeps_clear_of_an_open_flush(level):
    calls = ["3 discard 5z", "0 pon 55z", "0 discard 5m", "1 discard 6z", "0 pon 66z", "0 discard 4s"]
    calls += ["1 discard 9p", "0 pon 99p", "0 discard 6m", "1 discard 1z", "2 discard 1z", "3 discard 1z"]
    calls += ["0 discard 7s", "1 discard 2z", "2 discard 2z", "3 discard 2z", "0 discard 3m", "pass"]
    hands = {0: "56m2399p4s5566z77z", 1: "2288m4p1357s99s11m"}
    game = position(hands, "5z 6z 9p 1z 1z 1z 7s 2z 2z 2z 3m 1p", calls, round="E4")
    assert not answer(game, 1, level).endswith("p")


@each_level
def test_calls_a_dragon_that_makes_the_hand_ready(level):
    game = position({2: "234m67p3459s11s55z"}, "5z", ["0 discard 5z"])
    assert answer(game, 2, level) == "pon 55z"


@each_level
def test_makes_no_call_that_leaves_no_yaku(level):
    game = position({1: "123m78m456p1199s4z"}, "6m", ["0 discard 6m"])
    assert answer(game, 1, level) == "pass"


@each_level
def test_an_open_hand_keeps_its_only_yaku(level):
    game = position({1: "34m678m23p55s678s4z"}, "2m 1z 1z 1z 1p", ["0 discard 2m", "1 chi 34m", "1 discard 4z"])
    for seat in 2, 3, 0:
        game.play({seat: next(move for move in game.questions[seat] if str(move) == "discard 1z")})
    assert answer(game, 1, level) == "discard 1p"


@the_best
def test_calls_to_be_ready_at_the_draw(level):
    game = position({1: "123m78m456p11s89s4z"}, "6m", ["0 discard 6m"], live=3)
    assert answer(game, 1, level) == "chi 78m"


@the_best
def test_goes_for_a_flush(level):
    assert answer(position({0: "123589p11556z46s"}, "7p", dora="1m"), 0, level) in ("discard 4s", "discard 6s")


@the_best
def test_plays_for_its_place_in_the_last_hand(level):
    hands = {0: "234567m23p22789s"}
    ahead, behind = [40_000, 32_000, 18_000, 10_000], [21_000, 26_000, 26_400, 26_600]
    moves = ["3 discard 1z", "pass"]
    assert answer(position(hands, "1z 2z", moves, scores=ahead, **LAST_HAND), 0, level) == "discard 2z"
    assert answer(position(hands, "1z 2z", moves, scores=behind, **LAST_HAND), 0, level) == "riichi 2z"


@the_best
def test_folds_a_ready_hand_only_when_it_has_a_place_to_lose(level):
    def choice(scores):
        hands, moves = {0: RIICHI_HAND, 2: "123m123p13789s88s"}, ["3 discard 2z", *RIICHI_MOVES[:3], "3 discard 2z"]
        moves += ["0 riichi 1p", "1 discard 8s", "pass"]
        return answer(position(hands, f"2z {RIICHI_DRAWS[:-3]} 5m", moves, scores=scores, **LAST_HAND), 2, level)

    assert choice([27_000, 14_000, 45_000, 14_000]) in ("discard 8s", "discard 1p")
    assert choice([34_000, 23_000, 21_000, 22_000]) in ("riichi 5m", "discard 5m")


@each_level
def test_aborts_a_hopeless_hand_but_not_one_near_thirteen_orphans(level):
    assert answer(position({0: "159m159p15s12345z"}, "7s", dora="2m"), 0, level) == "abort"
    assert answer(position({0: "19m19p159s123456z"}, "5p", dora="2m"), 0, level).startswith("discard 5")


@each_level
def test_exchanges_its_loose_tiles(level):
    game = position({1: "1m345m4567p23s88s4z"}, "9p", rules="asura")
    assert answer(game, 1, level) in ("exchange 1m4p4z", "exchange 1m7p4z")


@each_level
def test_passes_on_voids_and_sheds_its_weakest_suit(level):
    hands = {0: "123456m234p1479s", 1: "789m1155667p238s", 2: "112233m899p2256s", 3: "445566m778p3345s"}
    game = position(hands, "5p", rules="bloodshed", direction="right")
    assert answer(game, 0, level).endswith("s")
    passes = ["0 exchange 149s", "1 exchange 238s", "2 exchange 899p", "3 exchange 334s"]
    game = position(hands, "5p", passes, rules="bloodshed", direction="right")
    assert answer(game, 1, level) == "void s"
    voids = ["0 void s", "1 void s", "2 void p", "3 void s"]
    assert answer(position(hands, "5p", passes + voids, rules="bloodshed", direction="right"), 0, level).endswith("s")


@the_best
def test_holds_out_for_a_tsumo_only_with_a_wide_wait(level):
    def choice(part, tile):
        hands = {0: "12999m579p15579s", 1: f"{part}456m34588p123s", 2: "78m12267p234678s", 3: "2288m24469p2369s"}
        moves = ["0 exchange 999m", "1 exchange 123s", "2 exchange 678s", "3 exchange 369s"]
        moves += [f"{seat} void s" for seat in range(4)]
        game = position(hands, "8s", [*moves, f"0 discard {tile}"], rules="bloodshed", direction="right")
        return [str(move) for move in game.questions[1]], answer(game, 1, level)

    assert choice("23", "1m") == (["ron", "pass"], "pass")
    assert choice("13", "2m") == (["ron", "pass"], "ron")


@each_level
def test_avoids_only_the_wait_that_glass_shows(level):
    def choice(hand, draw):
        hands = {0: "234m567p789p34s44z", 3: hand}
        return answer(
            position(hands, f"{RIICHI_DRAWS} {draw}", [*RIICHI_MOVES, "pass"], rules="clairvoyance"), 3, level
        )

    assert choice("345678m345p6799s", "6m").endswith(("6m", "3m"))
    assert choice("345678m123p7899s", "2s")[-2:] not in ("2s", "5s")


@each_level
def test_goes_dark_only_with_a_dangerous_tile(level):
    hand = "340678m40p22666z"
    assert answer(facing_riichi(hand, "7z", rules="darkness"), 3, level) in ("riichi 7z", "discard 7z")
    dangerous = facing_riichi(hand, "4s", rules="darkness+wareme", dora="3s", dice=5)
    assert answer(dangerous, 3, level).startswith("dark")


@each_level
def test_reveals_only_with_a_big_wide_wait(level):
    def choice(hand):
        return answer(position({1: hand}, "1z", ["0 dark 1z"], rules="darkness", dora="1p"), 1, level)

    assert choice("2223456777p234p") == "reveal"
    assert choice("147m258p369s2456z") == "pass"


@each_level
def test_locks_only_a_tile_that_could_cost_more_than_the_fee(level):
    def choice(tile):
        moves = [*RIICHI_MOVES, f"3 dark {tile}", "0 reveal"]
        keys = {
            "rules": "darkness+dorara+wareme",
            "dora": "3z 4p 8p",
            "dice": 5,
            "scores": [40_000, 25_000, 25_000, 50_000],
        }
        return answer(position({0: RIICHI_HAND}, f"{RIICHI_DRAWS} {tile}", moves, **keys), 3, level)

    assert choice("5p") == "lock"
    assert choice("9m") == "pass"
