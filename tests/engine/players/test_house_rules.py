"""The players, the hints and the reviews follow a table's options."""

from random import Random

import pytest

from engine.coach import advise, review
from engine.coach.decisions import decisions
from engine.play.moves import PULL
from engine.play.table import RiverTile
from engine.players import LEVELS
from engine.players.appraisal import appraise, frame
from engine.players.field import Field
from engine.rules import Length
from engine.scoring.winning_hand import WinningHand
from engine.shanten import count
from engine.simulation import Simulation
from engine.tiles import EAST, NORTH, kind_of, parse
from engine.variants.mix import compose
from engine.variants.options import options_for
from tests.engine.players.positions import answer, facing_riichi, position

each_level = pytest.mark.parametrize("level", ["normal", "strong", "expert"])
LAST_HAND = {"round": "S4", "length": "south"}


def advice_for(game, seat, move):
    return next(each for each in advise(game.view(seat), game.questions[seat]) if str(each.move) == move)


def stakes(rules, seat=0, **keys):
    return Field(position({0: "123p456p789s11z46m"}, "7m", rules=rules, **keys).view(seat)).stakes


def offered_a_simple_chi(rules):
    """The chi would make it ready, with tanyao alone."""
    return position({1: "234m406p68s34s88p9m"}, "7s", ["0 discard 7s"], rules, dora="7p", live=30)


@each_level
def test_no_open_tanyao_is_chased_without_kuitan(level):
    def late(rules):
        game = offered_a_simple_chi(rules)
        view = game.view(1).snapshot()
        view.me.river = [RiverTile(tile) for tile in parse("124567z")]
        return str(LEVELS[level](view, game.questions[1], Random(0)))

    assert late("tenhou") == "chi 68s"
    assert late("tenhou+kuitan=off") == late("tenhou+min-han=2") == "pass"


def test_a_hint_promises_no_yaku_that_could_not_win():
    assert advice_for(offered_a_simple_chi("tenhou"), 1, "chi 68s").yaku == ("tanyao",)
    for option in "kuitan=off", "min-han=2":
        hint = advice_for(offered_a_simple_chi(f"tenhou+{option}"), 1, "chi 68s")
        assert hint.yaku == () and hint.win_chance < 0.05


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_lone_dragon_is_not_called_where_one_han_is_too_few(level):
    def offered(rules):
        return position({2: "234m67p3459s11s55z"}, "5z", ["0 discard 5z"], rules)

    assert answer(offered("tenhou"), 2, level) == "pon 55z"
    assert answer(offered("tenhou+min-han=2"), 2, level) == "pass"


@each_level
def test_no_riichi_that_could_not_reach_the_least_han(level):
    assert answer(position({0: "123p456p789s11z46m"}, "7m", rules="tenhou+min-han=4"), 0, level).startswith("discard")
    assert answer(position({0: "234p234s23467m88s"}, "1z", rules="tenhou+min-han=4"), 0, level).endswith("1z")


@pytest.mark.parametrize("option", ["ura=off", "ippatsu=off"])
def test_a_riichi_is_worth_less_without_its_luck(option):
    assert stakes(f"tenhou+{option}").win(2, 30, tsumo=False, riichi=True) < stakes("tenhou").win(
        2, 30, tsumo=False, riichi=True
    )


@pytest.mark.parametrize("option", ["ura=off", "ippatsu=off", "red=0"])
def test_a_riichi_is_feared_less_without_its_luck(option):
    def size(rules):
        view = facing_riichi("3589m2468p4688s6z", "7p", rules=rules).view(3)
        return Field(view).rivals[0].usual_base

    assert size(f"tenhou+{option}") < size("tenhou")


def test_wins_are_priced_by_the_options():
    rounded, capped = stakes("tenhou+kiriage=on"), stakes("tenhou+counted-yakuman=off")
    assert rounded.win(4, 30, tsumo=False) == rounded.win(5, 30, tsumo=False)
    assert stakes("tenhou").win(4, 30, tsumo=False) < stakes("tenhou").win(5, 30, tsumo=False)
    assert capped.win(13, 30, tsumo=False) == capped.win(11, 30, tsumo=False)

    def tsumo(rules):
        return Field(position({}, "9p", rules=rules).view(1)).stakes.win(3, 30, tsumo=True)

    assert tsumo("majsoul3+tsumo-loss=off") > tsumo("majsoul3")


def test_a_tsumo_that_busts_a_rival_ends_the_game_only_with_bust():
    """The leader would be glad of that."""

    def gain(rules):
        worth = stakes(rules, scores=[35_000, 32_000, 32_000, 1000])
        return worth.win(2, 40, tsumo=True) - worth.win(2, 30, tsumo=True)

    assert gain("tenhou") > 1.5 * gain("tenhou+bust=off")


def test_being_ready_is_worth_more_to_a_dealer_who_repeats_by_it():
    assert stakes("tenhou").being_ready > stakes("tenhou+repeat=win").being_ready


def test_places_are_worth_the_uma_on_offer():
    """In the last hand, 1,000 points would not pass the seat above, and 3,900 would."""

    def leap(rules, scores):
        worth = stakes(rules, scores=scores, **LAST_HAND)
        return worth.win(3, 30, tsumo=False) - worth.win(1, 30, tsumo=False)

    second, last = [33_000, 36_000, 16_000, 15_000], [15_000, 18_000, 33_000, 34_000]
    for_first, against_last = "tenhou+oka=off+uma=30/-10/-10/-10", "tenhou+oka=off+uma=10/10/10/-30"
    assert leap(for_first, second) > leap(against_last, second)
    assert leap(against_last, last) > leap(for_first, last)


def test_a_shared_tie_is_worth_more_to_the_seat_that_would_lose_it():
    def tie(rules):
        return stakes(rules, seat=2, scores=[34_000, 18_000, 32_000, 16_000], **LAST_HAND).exact_win(250, 0)

    assert tie("tenhou+ties=share") > tie("tenhou")


@pytest.mark.parametrize(
    ("hand", "wait", "yaku"),
    [
        ("123m456p789s111z5z", "5z", "uumensai"),
        ("222333444p67s99m", "8s", "isshoku-sanjun"),
        ("2233445566778p", "8p", "daisharin"),
    ],
)
def test_local_yaku_are_counted_where_they_are_played(hand, wait, yaku):
    tiles, (tile,) = parse(hand), parse(wait)
    for name in "majsoul", "majsoul+local-yaku=on":
        rules = compose(name)
        quick = appraise(frame(rules, EAST, EAST, ()), count(tiles), kind_of(tile))
        score = rules.value(rules, WinningHand((*tiles, tile), (), tile, tsumo=False))
        assert score.has(yaku) if score.yakuman else quick.closed == sum(item.value for item in score.yaku)
        assert (yaku in quick.yaku) == score.has(yaku)


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
@pytest.mark.parametrize("hand", ["19m2468p3579s125z", "123p456p78s11s259p", "123p456p78s11s999m"])
def test_a_spare_north_is_pulled(level, hand):
    assert answer(position({0: hand}, "4z 9s", rules="majsoul3", dora="6z"), 0, level) == "pull"


@each_level
def test_a_north_that_thirteen_orphans_need_is_kept(level):
    assert answer(position({0: "119m19p19s12356z5p"}, "4z", rules="majsoul3"), 0, level).endswith("5p")


@each_level
def test_a_north_drawn_in_riichi_is_pulled(level):
    moves = ["0 riichi 1z", "1 discard 2z", "2 discard 2z", "pass"]
    game = position({0: "123p456p78s11s999m"}, "1z 2z 2z 4z", moves, "majsoul3", dora="6z")
    assert answer(game, 0, level) == "pull"


def test_a_pulled_north_is_a_dora_and_a_seen_tile():
    def after(moves, draws):
        return position({0: "123p456p78s11s999m"}, draws, moves, "majsoul3", dora="6z")

    pulled, plain = after(["0 pull", "pass"], "4z 1z"), after([], "1z")
    assert advice_for(pulled, 0, "riichi 1z").points > advice_for(plain, 0, "riichi 1z").points
    fields = [Field(game.view(1)) for game in (pulled, plain)]
    size, plain_size = (next(rival.usual_base for rival in field.rivals if rival.seat == 0) for field in fields)
    assert size > 1.2 * plain_size
    assert fields[0].left[NORTH] == 3 - sum(kind_of(tile) == NORTH for tile in pulled.state.players[1].hand)


def test_a_review_reads_on_past_a_pull_and_faults_a_north_thrown_away():
    moves = ["0 pull", "pass", "0 discard 4z", "pass"]
    game = position({0: "123p456p78s11s259p"}, "4z 4z", moves, "majsoul3", dora="6z")
    assert [str(each.move) for each in decisions(game.rules, game.events, 0)] == ["pull", "discard 4z"]
    assert review(game.rules, game.events, 0)[0].better.move == PULL


@pytest.mark.parametrize("base", ["majsoul", "majsoul3", "wrc", "asura", "bloodshed", "dreamland"])
def test_any_options_get_answers_that_were_offered(base):
    chance, named = Random(base), compose(base)
    options = [option for option in options_for(named) if option.name != "target"]
    chosen = [f"{option.name}={chance.choice(option.values(named))}" for option in options]
    simulation = Simulation(compose("+".join([base, *chosen]), Length.HAND), ["strong", "normal", "easy", "expert"], 0)
    for answers in simulation.steps():
        assert all(move in simulation.game.questions[seat] for seat, move in answers.items())
    assert simulation.game.over
