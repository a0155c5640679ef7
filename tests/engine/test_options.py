"""House options as people type them, and the table that menus are made from."""

import re
from random import Random

import pytest

from bot.base.catalogue import languages, words
from bot.play.describe import options as told
from engine.club.ladder import why_unranked
from engine.errors import InputError
from engine.variants import VARIANTS
from engine.variants.mix import MAX_NAME, completions, compose, settings_of, with_option
from engine.variants.option import Obstacle, OptionTopic
from engine.variants.options import OPTION_NAMED, OPTIONS, options_for
from engine.variants.packing import MAX_PACKED, packed
from tests.benchmarks.properties import random_house_rules
from tests.engine.situations import CASES, ROOT, played, situation


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("majsoul+uma=30/10+red=0", "majsoul+uma=30/10+red=0"),
        ("Majsoul + RED = 0 + Uma = +30 / +10 / \N{MINUS SIGN}10 / -30", "majsoul+uma=30/10+red=0"),
        ("ｍａｊｓｏｕｌ＋ｓｔａｒｔ＝３０，０００", "majsoul+start=30000"),
        ("majsoul, start=30,000, target=35 000", "majsoul+start=30000+target=35000"),
        ("majsoul+red=0+red=3+kuitan=on+uma=15/5", "majsoul"),
        ("majsoul+start=40000+target=40000", "majsoul+start=40000"),
        ("雀魂、喰いタン=なし、赤=なし", "majsoul+red=0+kuitan=off"),
        ("red=0+wareme+Local_Yaku=yes", "wareme+red=0+local-yaku=on"),
        ("bust=off", "marujan+bust=off"),
        ("tenhou+aborts=on+nagashi=on+liability=on", "tenhou"),
        ("majsoul+renhou=off+local-yaku=on", "majsoul+local-yaku=on+renhou=off"),
        ("tenhou3+uma=30/-10/-20", "tenhou3+uma=30/-10/-20"),
    ],
)
def test_a_name_holds_the_base_and_only_what_differs(typed, name):
    assert compose(typed).name == name


@pytest.mark.parametrize(
    ("typed", "cause", "told"),
    [
        ("majsoul+kuitna=off", "option_unknown", "'kuitna': the nearest is kuitan"),
        ("majsoul+kuitan", "option_bare", "kuitan=on"),
        ("majsoul+kuitan=of", "option_value", "'of': the nearest is kuitan=off"),
        ("majsoul+kuitan=", "option_value", "on, off"),
        ("majsoul+red=5", "option_value", "red=4"),
        ("sanma+red=3", "option_value", "red=2"),
        ("majsoul+start=25080", "option_points", "start=25100"),
        ("majsoul+start=" + "9" * 500, "option_points", "start=500000"),
        ("majsoul+start=lots", "option_points", "start=25000"),
        ("majsoul+target=20000", "option_target", "target=25000"),
        ("majsoul+uma=10-30", "option_uma", "uma=30/10"),
        ("majsoul+uma=30,000/10,000", "option_uma", "uma=30/10"),
        ("majsoul+uma=30/10/0/-10", "option_uma", "sum to 0"),
        ("sanma+uma=30/10", "option_uma", "uma=30/0/-30"),
        ("bloodshed+kuitan=off", "option_no_yaku", "bloodshed cannot take kuitan"),
        ("bloodshed+ura=on", "option_no_dora", "no dora"),
        ("bloodshed+extension=on", "option_fixed_hands", "extension"),
        ("clairvoyance+red=3", "option_glass", "glass"),
        ("asura+repeat=win", "option_no_repeats", "never repeats"),
        ("asura+liability=on", "option_plays_on", "liability"),
        ("majsoul+tsumo-loss=off", "option_four_seats", "four seats"),
        ("sanma+majsoul3", "mix_tiles", "tiles"),
        ("majsoul+wrc", "mix_bases", "both bases"),
        ("~z.a", "rules_packed", "newer"),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest(typed, cause, told):
    with pytest.raises(InputError, match=re.escape(told)) as refusal:
        compose(typed)
    assert refusal.value.cause == cause
    for language in languages():
        assert len(words(language)(f"refused.{cause}", **refusal.value.details)) < 300


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_every_value_in_a_menu_can_be_set_read_back_and_undone(variant):
    rules = compose(variant.name)
    for option in options_for(rules):
        for value in option.values(rules):
            changed = with_option(rules, option, value)
            assert option.read(changed) == value
            assert (changed.name == rules.name) == (value == option.read(rules))
            assert with_option(changed, option, option.read(rules)).name == rules.name


def test_an_edited_start_takes_the_target_with_it():
    rules = with_option(compose("tenhou+target=35000"), OPTION_NAMED["start"], "50,000")
    assert (rules.name, rules.target) == ("tenhou+start=50000", 50_000)


def test_any_name_reopens_and_packs_into_a_button():
    chance = Random(0)
    longest = "mleague+wareme+dorara+darkness+dreamland+majsoul3+start=100000+target=500000+uma=999/-100/-899"
    for rules in compose(longest), *(random_house_rules(chance) for _ in range(60)):
        assert len(rules.name) <= MAX_NAME and len(packed(rules.name)) <= MAX_PACKED
        assert compose(rules.name).name == compose(packed(rules.name)).name == rules.name


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("majsoul+red", ["majsoul+red=0", "majsoul+red=4"]),
        ("majsoul+red=", ["majsoul+red=0"]),
        ("majsoul+red=0+uma=3", ["majsoul+uma=30/10+red=0", "majsoul+uma=30/15+red=0"]),
        ("majsoul+start=26,500", ["majsoul+start=26500"]),
        ("雀魂+喰いた", ["majsoul+kuitan=off"]),
        ("tenhou+kuitna=", ["tenhou+kuitan=off"]),
    ],
)
def test_options_are_completed(typed, first):
    assert completions(typed)[: len(first)] == first


@pytest.mark.parametrize("language", languages())
def test_every_option_and_value_has_words(language):
    say = words(language)
    for rules in compose("majsoul"), compose("sanma"):
        for topic in OptionTopic:
            assert told.topic_name(topic, say)
            for option in options_for(rules, topic):
                assert 0 < len(told.option_about(option, say)) <= 100
                texts = {told.setting_text(option, value, say) for value in option.values(rules)}
                assert len(texts) == len(option.values(rules)) <= 25
    assert all(f"refused.option_{obstacle}" in say.messages for obstacle in Obstacle)


def test_a_rule_string_in_words():
    name, say = "wareme+dorara+uma=30/10+red=0", words("en")
    assert told.differences(name, say) == ["Uma: +30 +10 \N{MINUS SIGN}10 \N{MINUS SIGN}30", "Red fives: None"]
    assert told.differences("wrc", say) == []


def test_every_option_has_a_case_and_a_row_in_the_manual():
    assert {option for name in CASES for option in settings_of(situation(name).rules.name)} == set(OPTIONS)
    manual = (ROOT / "docs/players/house-rules.md").read_text(encoding="utf-8")
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    assert set(re.findall(r"`([a-z-]+)`", first_column)) == set(OPTION_NAMED)


def test_a_saved_rule_set_is_no_mix():
    rules = compose("majsoul+red=0")
    assert why_unranked(rules, hints=False, people=2, wanted=2) == "mix"
    assert why_unranked(rules, hints=False, people=2, wanted=2, saved=True) is None


def test_tied_seats_show_one_place_and_keep_their_own_for_the_club():
    standings = played("p2-ties-share").game.state.standings
    assert [(each.seat, each.place, each.shown_place) for each in standings] == [
        (1, 1, 1),
        (3, 2, 1),
        (0, 3, 3),
        (2, 4, 3),
    ]
