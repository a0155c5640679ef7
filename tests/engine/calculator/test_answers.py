"""Payments, waits and discards of typed hands, and the example of each yaku."""

from collections import Counter
from random import Random

import pytest
from mahjong.shanten import Shanten

from bot.base.catalogue import words
from engine.calculator.answer import solve
from engine.calculator.examples import EXAMPLES, NAGASHI, NAGASHI_RIVER, rules_with_every_yaku, yaku_of
from engine.calculator.problem import pose
from engine.errors import InputError
from engine.tiles import KINDS, ORPHANS, full_set, kind_of, parse, spell, tile_of
from engine.variants import VARIANTS
from engine.variants.mix import compose

SANSHOKU = "234m 234p 789s 99m 23s 4s"  # with pinfu: 3 han
NO_MANZU = "123p 567p 789s 44s 23s 1s"  # pinfu alone


def answer(rules, hand, cards=(), **options):
    return solve(pose(compose(rules, None, cards), hand, **options))


@pytest.mark.parametrize(
    ("rules", "hand", "options", "owed"),
    [
        ("marujan", SANSHOKU, {}, [3900]),
        ("marujan", SANSHOKU, {"seat": 0, "honba": 2}, [5800 + 600]),
        ("marujan", SANSHOKU, {"how": "tsumo", "honba": 1}, [2700, 1400, 1400]),
        ("marujan", SANSHOKU, {"how": "riichi"}, [8000]),
        ("majsoul", SANSHOKU, {"how": "riichi"}, [7700]),
        ("tenhou", SANSHOKU, {"how": "riichi", "dora": "8m", "ura": "1s"}, [12000]),
        ("sanma", NO_MANZU, {"how": "tsumo", "honba": 1}, [700 + 500, 400 + 500]),
        ("sanma", "123p 567p 789s 44z 23s 1s", {"seat": 2}, [3900]),
        ("wareme", SANSHOKU, {}, [3900]),
        ("wareme", SANSHOKU, {"how": "wareme", "honba": 1}, [7800 + 300]),
        ("bloodshed", "1111m 22m 33s 44s 77s 99s", {"how": "tsumo"}, [9000] * 3),
        ("clairvoyance", "5555p 46p 234m 234s 88s", {"how": "riichi"}, [2600]),
        ("majsoul", "119m 19p 19s 1234567z", {"how": "tenhou"}, [48000] * 3),
        ("tenhou", "19m 19p 19s 1234567z 1m", {}, [32000]),
        ("dreamland", SANSHOKU, {"how": "riichi", "cards": ("showdown",)}, [8000]),
        ("dreamland", SANSHOKU, {"seat": 0, "dora": "6s", "cards": ("freebie",)}, [11600 + 1000]),
    ],
)
def test_who_pays_what(rules, hand, options, owed):
    paid = Counter()
    for transfer in answer(rules, hand, **options).transfers:
        paid[transfer.payer] += transfer.amount
    assert [paid[seat] for seat in sorted(paid)] == owed


def test_a_card_can_bar_a_ron():
    with pytest.raises(InputError, match="bars"):
        answer("dreamland", SANSHOKU, ("discipline",), seat=0)
    assert [wait.ron for wait in answer("dreamland", SANSHOKU[:-3], ("discipline",), seat=0).waits] == [None, None]


def test_each_wait_has_its_worth_and_its_unseen_copies():
    waits = answer("marujan", SANSHOKU[:-3], dora="1s").waits
    found = [(spell([wait.tile]), wait.unseen, wait.ron.total, wait.tsumo.total) for wait in waits]
    assert found == [("1s", 3, 2000, 2700), ("4s", 4, 8000, 8000)]


def test_a_wait_may_have_no_yaku_or_no_copy_left():
    (wait,) = answer("marujan", "999m 567p 789s 44s 13s").waits
    assert (wait.ron, wait.tsumo.score.han) == (None, 1)
    assert answer("tenhou", "567p 789s 44s 13s", melds="kan 2s").waits == ()


def test_the_last_unseen_five_is_the_red_one():
    (wait,) = answer("marujan", "234m 678m 88s 46p", melds="555p").waits
    assert (spell([wait.tile]), wait.ron.score.han) == ("0p", 2)


def test_the_void_suit_goes_first():
    best = answer("bloodshed", "123456m 1235s 99s 55p").choices[0]
    assert (spell([best.discard]), best.steps) == ("5p", 1)
    assert answer("marujan", "123456m 1235s 99s 55p").choices[0].steps == 0


def test_a_plain_five_goes_before_the_red_one():
    assert "0p" not in [spell([choice.discard]) for choice in answer("marujan", "123m 789m 4056p 99s 23s").choices]


def test_discards_agree_with_the_mahjong_library():
    def steps(kinds):
        return Shanten.calculate_shanten([kinds.count(kind) for kind in KINDS])

    chance = Random(0)
    for _ in range(12):
        hand = chance.sample(full_set(), 14)
        kinds = list(map(kind_of, hand))
        for choice in answer("marujan", spell(hand)).choices[:2]:
            left = kinds.copy()
            left.remove(kind_of(choice.discard))
            assert choice.steps == steps(left) == steps(kinds)
            better = (kind for kind in KINDS if kinds.count(kind) < 4 and steps([*left, kind]) < choice.steps)
            assert choice.helpers == {kind: 4 - kinds.count(kind) for kind in better}


@pytest.mark.parametrize("name", [*(variant.name for variant in VARIANTS), "majsoul+local-yaku=on"])
def test_every_yaku_of_a_rule_set_is_found_in_its_example(name):
    rules = compose(name)
    for yaku in *rules.yaku, *rules.yakuman:
        if yaku.name == "sanshoku" and kind_of(parse("2m")[0]) not in rules.kinds:
            continue
        example = EXAMPLES[yaku.name]
        assert solve(pose(rules, example.hand, how=example.how)).score.has(yaku.name), yaku.name
        assert (yaku.name, yaku.closed, yaku.open) in [(each.name, each.closed, each.open) for each in yaku_of(rules)]


def test_every_yaku_that_has_a_name_is_listed_under_some_rule_set():
    """This reaches those that no table lists, such as Bloodshed's bonuses."""
    named = {key.removeprefix("yaku.") for key in words("en").messages if key.startswith("yaku.")}
    listed = {entry.name for rules in rules_with_every_yaku() for entry in yaku_of(rules)}
    assert named == listed == {*EXAMPLES, NAGASHI.name}
    assert set(parse(NAGASHI_RIVER.hand)) <= set(map(tile_of, ORPHANS))
    bonuses = [entry.name for entry in yaku_of(compose("bloodshed")) if entry.bonus]
    assert bonuses == ["rinshan", "chankan", "root", "shot-after-kan", "last-tile"]


def test_pulled_norths_are_dora_and_allow_rinshan():
    paid = solve(pose(compose("tenhou3"), "234567p234678s55p", melds="kita 北抜き", how="rinshan", dora="3z"))
    assert [(each.source, each.han) for each in paid.score.dora] == [("dora", 2), ("north", 2)]
    assert paid.score.has("rinshan")


@pytest.mark.parametrize(
    ("rules", "more", "cause"),
    [
        ("sanma", {"melds": "kita"}, "hand_no_pull"),
        ("tenhou3", {"melds": "kita " * 5}, "hand_five_alike"),
        ("tenhou+min-han=4", {}, "few_han"),
        ("tenhou+ura=off", {"how": "riichi", "ura": "1z"}, "indicators_no_ura"),
        ("tenhou+kan-dora=off", {"dora": "12z"}, "indicators_many"),
        ("tenhou+ippatsu=off", {"how": "riichi ippatsu"}, "how_not_in_rules"),
        ("tenhou", {"how": "燕返し"}, "how_not_in_rules"),
    ],
)
def test_what_the_options_leave_out_is_refused(rules, more, cause):
    with pytest.raises(InputError) as refusal:
        solve(pose(compose(rules), "234567p234678s55p", **more))
    assert refusal.value.cause == cause


def test_the_yaku_list_follows_the_options():
    listed = {entry.name: entry for entry in yaku_of(compose("wrc+ippatsu=off+kuitan=off+min-han=2"))}
    assert not {"ippatsu", "nagashi-mangan", "kanburi"} & listed.keys()
    assert (listed["tanyao"].open, listed["tanyao"].scored) == (0, None)
    assert listed["renhou"].mangan and listed["chinitsu"].scored


@pytest.mark.parametrize(
    ("rules", "hand", "melds", "steps"),
    [
        ("sanma", "1111m111122233z", "", 2),
        ("marujan", "123456789m1p", "111p", 1),
        ("marujan", "123m19p56s", "111p 999p", 2),
    ],
)
def test_only_tiles_that_can_come_bring_a_hand_nearer(rules, hand, melds, steps):
    found = answer(rules, hand, melds=melds)
    assert found.steps == steps and found.helpers


def test_a_discard_that_waits_on_a_fifth_copy_is_not_offered_as_ready():
    (only,) = answer("marujan", "123456789m1p5s", melds="111p").choices
    assert (spell([only.discard]), only.steps) == ("1p", 0)
