"""What people type, and what is said of a hand that cannot be."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.catalogue import languages
from bot.play.describe import tiles_text
from bot.play.typed_words import tile_notation
from engine.calculator.answer import solve
from engine.calculator.circumstances import SPELLINGS, Circumstance
from engine.calculator.notation import read
from engine.calculator.problem import pose
from engine.errors import InputError
from engine.tiles import full_set, spell
from engine.variants import VARIANTS
from engine.variants.mix import compose

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
PINFU = "123m 567p 789s 44s 23s 1s"
SHORT = "567p 789s 44s 23s 1s"  # with one meld


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("123m 456p 東東東", "123m456p111z"),
        ("123M456P789S11Z", "123m456p789s11z"),
        ("１２３ｍ　４５６ｐ", "123m456p"),
        ("一二三萬 四五六筒 七八九索", "123m456p789s"),
        ("一万二万三万 伍萬", "1235m"),
        ("壹貳參萬 幺鸡2条", "123m12s"),
        ("123manzu 456pinzu\u2212789souzu", "123m456p789s"),
        ("白發中 発", "5676z"),
        ("4r56m 赤5p red-5s", "406m0p0s"),
        ("45r6m, 5pr, 赤五索", "406m0p0s"),
        ("1m,2m,3m、4,5,6p", "123m456p"),
        ("1 2 3 m", "123m"),
        ("一二三①②赤⑤789東", "123m120p789s1z"),
        ("123sEEE SS WN", "123s1112234z"),
        ("East south haku Green Red", "12567z"),
        ("Red Red Red 5m 6m 7m", "777z567m"),
        ("123 man 456pin 789sou", "123m456p789s"),
        ("🀇🀈🀉🀙🀐🀄️🀆", "123m1p1s75z"),
        ("\ufeff12*3m\r\n", "123m"),
    ],
)
def test_tiles_are_read_however_they_are_written(typed, meant):
    assert spell(read(typed).tiles) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("555p 789s", "pon 555p, chi 789s"),
        ("123456m東東東", "chi 123m, chi 456m, pon 111z"),
        ("1111m 234m", "kan 1111m, chi 234m"),
        ("111123m", "pon 111m, chi 123m"),
        ("PON 555p, closed kan 1111z", "pon 555p, closed-kan 1111z"),
        ("[5555z] (1111z) (312s)", "kan 5555z, closed-kan 1111z, chi 123s"),
        ("ﾎﾟﾝ白 暗槓 東東東東", "pon 555z, closed-kan 1111z"),
        ("白白白ポン 123mチー", "pon 555z, chi 123m"),
        ("East East East 1m 2m 3m", "pon 111z, chi 123m"),
    ],
)
def test_melds_are_read_however_they_are_written(typed, meant):
    assert ", ".join(f"{meld.type} {spell(meld.tiles)}" for meld in read(typed, laid=True).melds) == meant


def test_everything_can_be_typed_in_the_hand_alone():
    apart = pose(compose(), "567p 789s 44s 23s", melds="777z", win="1s", how="tsumo")
    for typed in ("pon 中中中 567p 23789s 44s ツモ 1s", "+1s 567p 789s 44s 23s [777z] tsumo"):
        assert pose(compose(), typed) == apart
    assert pose(compose(), "567p 12344789s", melds="777z", win="1s", how="tsumo") == apart


def test_every_spelling_and_label_of_a_circumstance_is_understood():
    for each in Circumstance:
        labels = [say(f"circumstance.{each}") for say in languages().values()]
        for word in *SPELLINGS[each].split("|"), *labels:
            assert read(tile_notation(word)).circumstances == {each}, word
    assert read("立直一発ツモ").circumstances == {"riichi", "ippatsu", "tsumo"}


@pytest.mark.parametrize(
    ("cause", "rules", "hand", "options"),
    [
        ("tiles_too_long", "marujan", "1" * 201, {}),
        ("hand_unreadable", "marujan", "123m hello", {}),
        ("hand_unreadable", "marujan", PINFU, {"how": "quickly"}),
        ("hand_no_suit", "marujan", "123m 456", {}),
        ("hand_no_suit", "marujan", SHORT, {"melds": "555pon"}),
        ("no_such_tile", "marujan", "8z", {}),
        ("hand_brackets", "marujan", "[555p 123m", {}),
        ("hand_no_tiles", "marujan", "pon", {}),
        ("meld_no_set", "marujan", SHORT, {"melds": "124m"}),
        ("meld_no_set", "marujan", SHORT, {"melds": "東南西"}),
        ("meld_no_set", "marujan", SHORT, {"melds": "89m1p"}),
        ("meld_misnamed", "marujan", SHORT, {"melds": "pon 123m"}),
        ("hand_melds", "marujan", "1z", {"melds": "123m 456m 789m 123p 456p"}),
        ("hand_count", "marujan", "123m", {}),
        ("hand_count_melds", "marujan", PINFU, {"melds": "777z"}),
        ("hand_two_winning", "marujan", PINFU, {"win": "14s"}),
        ("hand_lacks_winning", "marujan", PINFU, {"win": "9m"}),
        ("hand_five_alike", "marujan", "11111m 567p 789s 44s", {}),
        ("hand_five_alike", "marujan", PINFU, {"dora": "444s"}),
        ("hand_two_red", "marujan", "007p 123m 789s 44s 23s", {}),
        ("hand_no_red", "marujan", "5555p 123m 789s 44s 2s", {}),
        ("hand_lacking_tile", "sanma", PINFU, {}),
        ("hand_lacking_tile", "bloodshed", "111z 567p 789s 44s 23s", {}),
        ("hand_lacking_tile", "clairvoyance", "123m 067p 789s 44s 23s", {}),
        ("hand_no_chi", "sanma", SHORT, {"melds": "123p"}),
        ("hand_three_suits", "bloodshed", PINFU, {}),
        ("hand_three_suits", "bloodshed", "1234s", {"melds": "111m 222p 999s"}),
        ("hand_no_seat", "sanma", f"111m {SHORT}", {"seat": 3}),
        ("hand_no_honba", "asura", PINFU, {"honba": 1}),
        ("indicators_only", "marujan", PINFU, {"dora": "riichi"}),
        ("indicators_many", "marujan", PINFU, {"dora": "123456z"}),
        ("indicators_none", "bloodshed", PINFU, {"dora": "1p"}),
        ("indicators_ura", "marujan", PINFU, {"dora": "1z", "ura": "23z", "how": "riichi"}),
        ("how_clash", "marujan", PINFU, {"how": "tsumo ron"}),
        ("how_clash", "marujan", PINFU, {"how": "riichi chiihou"}),
        ("how_not_in_rules", "bloodshed", PINFU, {"how": "riichi"}),
        ("how_not_in_rules", "tenhou", PINFU, {"how": "renhou"}),
        ("how_not_in_rules", "marujan", PINFU, {"how": "wareme"}),
        ("how_open_riichi", "marujan", SHORT, {"melds": "777z", "how": "riichi"}),
        ("how_ippatsu", "marujan", PINFU, {"how": "ippatsu"}),
        ("how_ura", "marujan", PINFU, {"ura": "1z"}),
        ("how_rinshan", "marujan", PINFU, {"how": "rinshan"}),
        ("how_chankan", "marujan", PINFU, {"how": "chankan", "win": "4s"}),
        ("how_first_turn", "marujan", SHORT, {"how": "tenhou", "melds": "ankan 1z"}),
        ("how_dealer", "marujan", PINFU, {"how": "chiihou", "seat": 0}),
        ("no_yaku_closed", "marujan", f"999m {SHORT}", {"dora": "8m"}),
        ("no_yaku_open", "marujan", SHORT, {"melds": "123m"}),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(cause, rules, hand, options):
    with pytest.raises(InputError) as refusal:
        solve(pose(compose(rules), hand, **options))
    assert refusal.value.cause == cause
    assert_can_be_said(refusal.value)


def assert_can_be_said(error):
    for say in languages().values():
        assert say(f"refused.{error.cause}", rules="", **error.details)


PIECES = [
    *"0159mpszr*+[]() ,東白一五萬赤①⑤eE🀄",
    "123m",
    "555p",
    "1111z",
    "789s",
    "pon",
    "ankan",
    "チー",
    "riichi",
    "ron",
]
noise = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@quick
@given(noise, noise, st.booleans())
def test_any_text_is_read_or_refused_with_a_cause(hand, other, whole):
    try:
        solve(pose(compose(), PINFU, how=hand, dora=other) if whole else pose(compose(), hand, melds=other))
    except InputError as error:
        assert_can_be_said(error)


@quick
@given(st.lists(st.sampled_from(sorted(set(full_set()))), max_size=14))
def test_tiles_as_the_bot_writes_them_are_read_back(tiles):
    tiles.sort()
    for text in spell(tiles), *(tiles_text(tiles, say) for say in languages().values()):
        assert read(tile_notation(text)).tiles == tiles


@settings(quick, max_examples=60)
@given(st.sampled_from(VARIANTS), st.integers(0, 1 << 30), st.integers(13, 14))
def test_any_dealt_hand_gets_an_answer(variant, seed, size):
    rules = compose(variant.name)
    answer = solve(pose(rules, spell(hand := Random(seed).sample(rules.tiles, size)), how="tsumo"))
    for progress in getattr(answer, "choices", [answer]):
        assert progress.helpers.keys() <= rules.kinds
        assert 0 < progress.unseen <= len(rules.tiles) - len(hand)


@pytest.mark.parametrize(
    "typed",
    [
        "1m 2m 3m 4p 5pr 6p 7s 8s 9s F F C C C",
        "1m2m3m4p5pr6p7s8s9s6z6z7z7z7z",
        "1m2m3m4p5pr6p7s8s9sFFCCC",
        "m123p406s789z66777",
        "m123 p4r56 s789 FF CCC",
        "123万4红56筒789条发发中中中",
        "一二三萬 四紅五六餅 七八九條 發財 發財 紅中 紅中 紅中",
        "`123m406p789s66777z`",
        "123m-406p-789s-66z-777z",
        "**“1-2-3m – 406p_789s 66777z”**",
    ],
)
def test_other_tools_notations(typed):
    assert spell(read(typed).tiles) == "123m406p789s66777z"


@pytest.mark.parametrize(
    ("typed", "hand", "melds"),
    [
        ("m234p456s789z11,z777-", "234m456p789s11z", "777z"),
        ("`m234z11,p46-5, z777=7,s999+`", "234m11z", "645p 7777z 999s"),
        ("m234,p456,s789-z11777", "234m456p789s11777z", ""),
        ('["2m", "3m", "4m", "4p", "5pr", "6p", "7s", "8s", "9s", "E", "E", "C", "C", "C"]', "234m406p789s11777z", ""),
    ],
)
def test_only_what_another_tool_means_as_a_meld_is_one(typed, hand, melds):
    posed, meant = pose(compose(), typed), pose(compose(), hand, melds=melds)
    assert (posed.concealed, posed.melded) == (meant.concealed, meant.melded)


@pytest.mark.parametrize(
    ("typed", "tiles"), [("S123m456p", "2z123m456p"), ("PP123m", "55z123m"), ("一一一發發發", "111m666z")]
)
def test_what_only_looks_like_another_notation(typed, tiles):
    assert spell(read(typed).tiles) == tiles


@pytest.mark.parametrize("how", ["立直 一发 自摸", "立直一發自摸", "riichi+ippatsu+tsumo", "riichi, ippatsu and tsumo"])
def test_circumstances_however_they_are_joined(how):
    assert pose(compose(), PINFU, how=how).circumstances == {"riichi", "ippatsu", "tsumo"}


@pytest.mark.parametrize(
    ("hand", "how"),
    [
        ("ron 4s 23s 234m 456p 678p 55m", ""),
        ("4sロン 23s 234m 456p 678p 55m", ""),
        ("23s 234m tsumo on 4s 456p 678p 55m", ""),
        ("234s 234m 456p 678p 55m ron 4s", ""),
        ("win 4s 2s 3s 234m 456p 678p 55m", ""),
        ("234s 234m 456p 678p 55m", "ron 4s"),
        ("23s 234m 456p 678p 55m", "won on 4s"),
    ],
)
def test_a_word_can_name_the_winning_tile(hand, how):
    assert spell([pose(compose(), hand, how=how).last]) == "4s"


@pytest.mark.parametrize(
    ("hand", "how", "cause"),
    [
        ("234m456p11z777z789s", "east tsumo", "how_honour"),
        ("234m456p11z777z78s", "east tsumo", "how_honour"),
        ("234m456p11z777z789s", "ツモ 東", "how_honour"),
        ("234m456p11z777z789s", "riichi chun", "how_honour"),
        ("234m456p11z777z789s tsumo east", "", "hand_count"),
        ("234m456p789s11z+777z", "", "hand_plus_group"),
        ("234m456p789s11z+77z", "", "hand_plus_group"),
        ("234m456p11z 777z 789s dora 1m", "", "use_dora"),
        (PINFU, "dealer tsumo", "use_seat"),
        (PINFU, "東家 ツモ", "use_seat"),
        (PINFU, "south round", "use_round"),
        (PINFU, "riichi ura dora 1m", "use_ura"),
        (PINFU, "2本場", "use_honba"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_a_pointer(hand, how, cause):
    with pytest.raises(InputError) as refusal:
        pose(compose(), hand, how=how)
    assert refusal.value.cause == cause
    assert all(f"refused.{cause}" in say.messages for say in languages().values())
