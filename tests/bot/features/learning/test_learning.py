"""The commands that teach, as a player meets them."""

import re
from itertools import combinations
from typing import get_args

import pytest

from bot.base.catalogue import languages, words
from bot.base.store.choices import Preferences, ServerSettings
from bot.chat.message import Menu
from bot.play.buttons import RulebookPage
from bot.play.reader import Reader
from bot.play.rulebook import rules_screen
from engine.variants import VARIANTS
from engine.variants.mix import can_mix, compose, with_option
from engine.variants.options import options_for
from tests.bot.parlour import labels, pictures, words_of

NAMES = [variant.name for variant in VARIANTS]
WORDS_ONLY = Preferences(text_only=True)
CARDS = {"freebie", "showdown", "overprepared"}
each_locale = pytest.mark.parametrize("locale", ["en-US", "ja"])


async def prefer_words(parlour, person):
    """It also spares a test the drawing."""
    await parlour.services.choices.set_preferences(parlour.guild.id, person.id, WORDS_ONLY)


def with_every_option(mix):
    rules = compose("+".join(mix))
    for option in options_for(rules):
        other = [value for value in option.values(rules) if value != option.read(rules)]
        rules = with_option(rules, option, other[-1] if option.name == "target" else other[0])
    return rules.name


def page_text(name, page="overview", language="en", cards=()):
    screen = rules_screen(Reader(words(language), WORDS_ONLY), [], compose(name, None, cards), page, 0, "")
    return "\n".join(part for part in screen.parts if isinstance(part, str)).replace("\\", "")


@each_locale
async def test_the_course_is_paged_to_a_practice_game(open_parlour, locale):
    parlour, say = await open_parlour(locale=locale), words(locale)
    page, seen = await parlour.command(parlour.aki, "mahjong help"), []
    assert page.ephemeral
    assert labels(page)[-3:] == [say("rulebook.all_cards"), say("tutorial.start"), say("sheet.next")]
    for _ in range(8):
        assert len(pictures(page, "lesson")) == 1
        seen.append(words_of(page))
        if say("sheet.next") in labels(page):
            await parlour.press(parlour.aki, page, say("sheet.next"))
    assert len(set(seen)) == 8
    assert labels(page) == [say("sheet.previous"), say("glossary.open")]
    assert "/mahjong start hints:True" in page.text.splitlines()[-1]
    named = set(re.findall(r"/mahjong ([a-z]+)", "\n".join(seen)))
    assert named <= {command.name for command in parlour.bot.tree.get_command("mahjong").commands}
    await parlour.press(parlour.aki, page, say("sheet.previous"))
    assert words_of(page) == seen[-2]


async def test_a_public_button_opens_a_private_page_and_is_left_alone(parlour):
    await prefer_words(parlour, parlour.ben)
    lobby = await parlour.command(parlour.aki, "mahjong start")
    before = lobby.text
    page = await parlour.press(parlour.ben, lobby, "help:0", forged=True)
    assert (page.viewer, page.files) == (parlour.ben, [])
    assert "1m 2m 3m" in page.text
    for custom_id in "lesson:1", "help:8", "rulebook:0:overview:sanma", "rulebook:0:overview", "yaku_page:0:marujan:1":
        answer = await parlour.press(parlour.ben, lobby, custom_id, forged=True)
        assert answer.text == words("en")("refused.unknown_button")
    assert lobby.text == before


@each_locale
async def test_the_menu_leads_to_every_rule_set(open_parlour, locale):
    parlour, say = await open_parlour(locale=locale), words(locale)
    page = await parlour.command(parlour.aki, "mahjong help", rules="割れ目+ドラさん")
    assert "35,000" in pictures(page, "rules")[0].alt
    await prefer_words(parlour, parlour.aki)
    for name in NAMES:
        await parlour.press(parlour.aki, page, "rulebook", [name])
        assert page.text.startswith(say(f"rule_set.{name}.name").replace("-", "\\-"))
    await parlour.press(parlour.aki, page, say("rulebook.page.details"))
    await parlour.press(parlour.aki, page, "rulebook", ["tenhou"])
    assert say("rule.no_kiriage") in page.text
    await parlour.press(parlour.aki, page, "rulebook", ["marujan"])
    assert say("rule.kiriage") in page.text
    assert say("yaku.riichi") in (await parlour.press(parlour.aki, page, "yaku")).text


async def test_the_rules_are_the_callers_tables_else_the_channels_else_the_servers(parlour):
    async def title(person, channel):
        await prefer_words(parlour, person)
        return (await parlour.follow(person, "Learn", "Rules", channel=channel)).text.split(" ·")[0]

    elsewhere = parlour.sandbox.add_channel(parlour.guild)
    await parlour.services.choices.set_server(parlour.guild.id, ServerSettings(rules="tenhou"))
    await parlour.command(parlour.aki, "mahjong start", rules="sanma")
    await parlour.command(parlour.ben, "mahjong start", elsewhere, rules="asura")
    assert await title(parlour.ben, parlour.channel) == "Asura"
    assert await title(parlour.cho, parlour.channel) == "Sanma"
    assert await title(parlour.cho, parlour.sandbox.add_channel(parlour.guild)) == "Tenhou"


@each_locale
async def test_a_games_cards_are_read_from_its_start_until_after_its_end(open_parlour, locale):
    parlour, say = await open_parlour(locale=locale), words(locale)
    aki, ben, effects = parlour.aki, parlour.ben, [say(f"card.{card}.effect") for card in CARDS]
    parlour.chance.wanted = CARDS
    lobby = await parlour.command(aki, "mahjong start", rules="dreamland")
    shown = lobby.snapshot()
    assert not pictures(await parlour.press(ben, shown, "terms"), "cards")
    await parlour.press(aki, shown, "start")
    table = parlour.posted("table")[-1].snapshot()
    scored = await parlour.command(aki, "mahjong score", hand="123m 567p 789s 44s 23s 1s", how="riichi")
    assert f"{say('yaku.riichi')} {say('picture.han', han=2)}" in words_of(scored)

    await parlour.press(aki, await parlour.command(aki, "mahjong-mod end"), "end")
    await parlour.restart()
    cards, rules = [await parlour.press(ben, table, kind) for kind in ("cards", "rules")]
    assert all(effect in words_of(page) for effect in effects for page in (cards, rules))
    assert f"{say('rule.figure.riichi')} 2,000" in words_of(rules)
    for name in "sanma", "dreamland":
        await parlour.press(ben, rules, "rulebook", [name])
        assert bool(pictures(rules, "cards")) == (name == "dreamland")

    met, unmet = (await parlour.command(ben, "mahjong help", cards=aki)).text.split(say("gallery.unmet"))
    assert "3 / 15" in met
    assert all(effect in met and effect not in unmet for effect in effects)
    assert unmet.count("-# ") == 12
    assert "0 / 15" in (await parlour.press(ben, cards, "gallery")).text

    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild(locale))
    gallery = await parlour.command(aki, "mahjong help", abroad, cards=aki)
    assert "0 / 15" in gallery.text
    forged = await parlour.press(aki, gallery, table.controls("cards")[0].custom_id, forged=True)
    assert forged.text == say("refused.game_unknown")


@pytest.mark.parametrize("language", languages())
def test_every_mix_fits_a_message(language):
    """Bases first, and otherwise in one order, which is all that changes a page's length."""
    ordered = [variant.name for variant in sorted(VARIANTS, key=lambda variant: bool(variant.base))]
    mixes = [mix for size in range(1, 9) for mix in combinations(ordered, size) if can_mix(mix)]
    assert len(mixes) > 300
    most = [mix for mix in mixes if len(mix) > 5 or mix[0] == "bloodshed"]
    tried = [*most, *([with_every_option(mix)] for mix in most[::20])]
    if language != "en":  # a sample, from the longest down
        tried = tried[::-8]
    for mix in tried:
        rules = compose("+".join(mix))
        longest = tuple(
            max(deck, key=lambda card: len(words(language)(f"card.{card}.effect"))) for deck in rules.decks.values()
        )
        for page in get_args(RulebookPage):
            screen = rules_screen(
                Reader(words(language), WORDS_ONLY), [], compose(rules.name, None, longest), page, 1 << 62, ""
            )
            *texts, menu, buttons = screen.parts
            assert len("".join(texts).encode("utf-16-le")) <= 2 * 4000, mix
            assert isinstance(menu, Menu)
            assert (
                max(
                    len(text)
                    for text in [
                        *(text for o in menu.options for text in (o.label, o.value)),
                        *(str(b.id) for b in buttons),
                    ]
                )
                <= 100
            )


def test_house_rules_are_shown_as_the_base_and_what_differs():
    name = "majsoul+uma=30/10+red=0+kuitan=off+bust=off"
    text = page_text(name)
    assert text.startswith("Mahjong Soul")
    assert "- Red fives: None\n- Open tanyao: Off\n- Bust: Off\n**Built on Mahjong Soul**" in text
    assert "dealer repeats" not in text
    details = page_text(name, "details")
    assert all(fact in details for fact in ("do not count: open tanyao.", "goes on below 0", "needs no points"))
    assert "喰いタンなし。" in page_text(name, "details", "ja")
    assert "Nobody takes what is left" in page_text("wrc", "details")
    assert "pay 2,000 in all" in page_text("tenhou3")


def test_a_page_has_the_mixes_own_numbers():
    assert "Players 3, Tiles 108, Starting points 35,000 🏠" in page_text("sanma")
    assert "Each honba 1,000" in page_text("tenhou+sanma")
    assert "If nobody has 40,000" in page_text("dorara")
    assert "pays 2,000 to each" in page_text("asura+dreamland", cards=("exaggeration",))
    assert "pay 6,000 in all" in page_text("dreamland", cards=("exaggeration",))
    assert "adds 5 honba." in page_text("dreamland", cards=("long-night",))
    assert "Only the nearest" in page_text("bloodshed+clairvoyance")
    assert "Red fives" not in page_text("marujan+clairvoyance")
    assert "Each honba" not in page_text("asura")
    assert "yaku" not in page_text("bloodshed", "details")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_only_what_is_kawas_own_is_marked_so(language):
    say = words(language)
    assert "25,000 🏠" in page_text("wareme", language=language)
    assert "35,000 🏠" not in page_text("marujan+dorara", language=language)
    for name in NAMES:
        text = page_text(name, language=language)
        assert (say("rulebook.ours") in text) == (name not in ("majsoul", "tenhou", "dorara", *NAMES[-5:])), name
        assert (say("rulebook.hearsay") in text) == (
            name in ("asura", "bloodshed", "darkness", "dreamland", *NAMES[-3:])
        ), name


@each_locale
async def test_yaku_are_paged_and_looked_up(open_parlour, locale):
    parlour, say = await open_parlour(locale=locale), words(locale)

    async def look_up(name, **options):
        return words_of(await parlour.command(parlour.aki, "mahjong help", word=name, **options)).replace("\\", "")

    rules = await parlour.command(parlour.aki, "mahjong help", rules="bloodshed")
    page = await parlour.press(parlour.aki, rules, "yaku")
    assert say("yaku_needs.plain-hand") in pictures(page, "yaku")[0].alt
    await prefer_words(parlour, parlour.aki)
    await parlour.press(parlour.aki, page, say("sheet.next"))
    assert say("yaku.golden-hook") in page.text
    await parlour.press(parlour.aki, page, "yaku_page", [page.controls("yaku_page")[0].options[-1]])
    assert say("yaku.last-tile") in page.text
    assert say("sheet.next") not in labels(page)

    (offer,) = await parlour.aki.autocomplete(parlour.channel, "mahjong help", word="たんやお")
    for typed in "ＴＡＮＹＡＯ", "all simples", "断么九", offer["value"]:
        assert say("yaku_needs.tanyao") in await look_up(typed)
    assert len(await parlour.aki.autocomplete(parlour.channel, "mahjong help", word="")) == 25
    assert say("limit.double-yakuman") in await look_up("daisuushii")
    assert say("limit.double-yakuman") not in await look_up("daisuushii", rules="tenhou")
    assert say("rule_set.bloodshed.name") in await look_up("golden hook")
    assert say("picture.han", han=3) in await look_up("chiitoitsu", rules="bloodshed")
    assert say("yaku_needs.haitei") in await look_up("海底")
    assert say("yaku_needs.last-tile") in await look_up("haitei", rules="bloodshed")
    assert say("yaku_needs.daisharin") in await look_up("大車輪")
    assert say("yaku_list.early_renhou") in await look_up("renhou", rules="wrc+red=3")
    assert "???" in await look_up("???")
    assert await look_up("pinfoo") == say("refused.yaku_unknown", text="pinfoo", nearest=say("yaku.pinfu"))
    titles = {"rules": say("rule_set.sanma.name"), "other": say("rule_set.marujan.name")}
    assert await look_up("sanshoku", rules="sanma") == say(
        "refused.yaku_elsewhere", yaku=say("yaku.sanshoku"), **titles
    )


async def test_a_hand_is_scored_in_english(parlour):
    async def score(hand, **options):
        return words_of(await parlour.command(parlour.aki, "mahjong score", hand=hand, **options))

    text = await score("123M 4r56P 東東 23s", melds="ankan 9999m", win="4s", how="riichi tsumo", seat="East", honba=1)
    assert "Riichi 1 han, Menzen tsumo 1 han, Red five 1 han" in text
    assert "Base 20, Tsumo 2, Closed kan 32, Value pair 2, Rounding up 4" in text
    assert "3 han 60 fu, Mangan: 12,300\nEach of the other 3 pays 4,100, Included: Honba 300, Chips +3" in text
    assert "Ron: no yaku —, Tsumo: 1 han 40 fu 1,500" in await score("999m 567p 789s 44s 13s")
    assert "Discard East: Ready, 8 unseen: 1s 4s" in await score("123m 567p 789s 99m 23s 1z")
    assert "1 from ready" in await score("123m 567p 789s 9m 23s 1z")
    assert "and East appears 5 times" in await score("東東東東東 123m 456p 77s")
    assert await score("123m 567p 789s 99m 23s", rules="sanma") == "Sanma is played without 2m."
    assert "“\\@\u200beveryone”" in await score("123m @everyone")
    offers = await parlour.aki.autocomplete(parlour.channel, "mahjong score", how="riichi ip")
    assert [offer["value"] for offer in offers] == ["Riichi Ippatsu"]


async def test_a_hand_is_scored_in_japanese(open_parlour):
    parlour = await open_parlour(locale="ja")

    async def score(hand, **options):
        return words_of(await parlour.command(parlour.aki, "mahjong score", hand=hand, **options))

    text = await score("一二三萬、４赤５６ｐ、７８９ｓ、東東", melds="ポン発", how="ツモ", dora="北", rules="雀魂")
    assert "役牌 發 1翻、ドラ 2翻、赤ドラ 1翻" in text
    assert "30符 4翻：7,900\n親の支払い 3,900、子の支払い（1人あたり） 2,000" in text
    assert await score("123m 456p 77s 23s", melds="124s") == words("ja")("refused.meld_no_set", tiles="1索 2索 4索")
    offers = await parlour.aki.autocomplete(parlour.channel, "mahjong score", how="ツモ")
    assert "ツモ リーチ" in (values := [offer["value"] for offer in offers])
    assert "ツモ ロン" not in values
