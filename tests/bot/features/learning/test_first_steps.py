"""The greeting, the first panel, and looking words up."""

import pytest

from bot.base.catalogue import languages, words
from bot.base.store.choices import Preferences
from bot.features.learning.glossary import definitions, word_index, yaku_index
from bot.features.learning.terms import TOPICS
from tests.bot.managing import save_rules
from tests.bot.parlour import labels, pictures, words_of

say = words("en")
DAY = 24 * 3600
# Every message under these is a bare name that a player meets at a table.
NAMED = "verb", "limit", "ending", "dora_source", "switch", "suit", "wind", "yaku", "length", "house.name"


async def invite(parlour):
    """Returns once the bot has acted on it: a later command is answered only after the event has come."""
    parlour.guild.invite_bot()
    await parlour.command(parlour.aki, "mahjong settings")


async def test_a_server_is_greeted_once_in_its_own_language(open_parlour):
    parlour = await open_parlour(locale="ja")
    assert parlour.channel.messages() == []  # the bot has been there for years
    parlour.guild.system_channel = welcome = parlour.sandbox.add_channel(parlour.guild, "welcome")
    await invite(parlour)
    await parlour.restart(downtime=DAY)
    await invite(parlour)
    (greeting,) = welcome.messages()
    assert words("ja")("menu.play") in labels(greeting)
    assert pictures(greeting, "menu")
    assert parlour.channel.messages() == []
    lesson = await parlour.press(parlour.ben, greeting, "tutorial")
    assert lesson.ephemeral
    assert pictures(lesson, "hand")


async def test_the_greeting_waits_for_the_bot_to_run_and_for_a_channel_that_it_can_use(parlour):
    parlour.guild.system_channel = parlour.channel
    parlour.channel.deny("send_messages")
    await invite(parlour)
    await parlour.stop()
    other = parlour.sandbox.add_channel(parlour.guild, "general")
    await parlour.start()
    (greeting,) = await parlour.until(other.messages)
    assert "/mahjong start" in greeting.text


async def test_a_server_that_already_plays_is_not_greeted(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    await invite(parlour)
    assert parlour.channel.messages() == [lobby]


async def test_only_a_first_panel_explains_itself(parlour):
    aki, ben = parlour.aki, parlour.ben
    await parlour.sit(aki, level="easy")
    assert say("panel.first") in parlour.panel(aki).text
    await parlour.tap(aki, "No calls")
    await parlour.discard_drawn(aki, aki)
    assert say("panel.only_you") not in parlour.panel(aki).text
    await parlour.tap(aki, "More", "Leave", "Yes, leave")
    await parlour.sit(aki, ben)
    assert say("panel.only_you") not in parlour.panel(aki).text
    assert say("panel.only_you") in parlour.panel(ben).text


async def test_the_points_table_skips_no_han_below_mangan(parlour):
    page = await parlour.command(parlour.aki, "mahjong help")
    await parlour.press(parlour.aki, page, "lesson:6", forged=True)
    assert "3 han 3,900, 4 han Mangan 8,000, 5 han Mangan 8,000" in words_of(page)


async def test_words_that_are_no_yaku_are_explained_as_what_they_are(parlour):
    await parlour.services.choices.set_preferences(parlour.guild.id, parlour.aki.id, Preferences(text_only=True))
    terms = {"dora": "dora", "Red  Five": "red-five", "ＦＵＲＩＴＥＮ": "furiten", "yakuman": "yakuman", "ron": "ron"}
    terms |= {"chi": "chi", "ふりてん": "furiten", "waits": "wait", "tenpai": "ready", "yakuhai": "yakuhai"}
    for typed, term in terms.items():
        page = await parlour.command(parlour.aki, "mahjong help", word=typed)
        assert say(f"word.{term}.means") in page.text
        assert say("yaku_list.all") not in labels(page)
        (offer, *_) = await parlour.aki.autocomplete(parlour.channel, "mahjong help", word=typed)
        assert offer["value"] == definitions(say)[term].names[0]

    async def look_up(word):
        return (await parlour.command(parlour.aki, "mahjong help", word=word)).text.replace("\\", "")

    both = await look_up("tsumo")
    assert say("word.tsumo.means") in both
    assert say("yaku_needs.menzen-tsumo") in both
    assert say("house.about.kuikae") in await look_up("kuikae")
    assert await look_up("7s red-5p") == "7s: 7 of bamboo\nred-5p: 5 of circles (red)"
    assert await look_up("furitn") == say("refused.yaku_unknown", text="furitn", nearest="Furiten")
    for unknown in "xyzzy", "?", "outo":  # the last is inside honroutou
        assert await look_up(unknown) == say("refused.word_unknown", text=unknown)


async def test_menus_lead_from_a_word_to_every_topic(parlour):
    page = await parlour.command(parlour.aki, "mahjong help", word="yakuman")
    assert pictures(page, "word")
    for terms in TOPICS.values():
        await parlour.press(parlour.aki, page, "word:topics", [terms[0]])
        await parlour.press(parlour.aki, page, "word:words", [terms[-1]])
        assert say(f"word.{terms[-1]}.means") in page.text
    page = await parlour.command(parlour.aki, "mahjong help", word="yakuman")
    await parlour.press(parlour.aki, page, "yaku_page")
    assert say("yaku.kokushi") in words_of(page)


async def test_help_takes_a_saved_name_in_either_option(parlour):
    await save_rules(parlour, "Friday Night", "bloodshed")
    for option in "rules", "word":
        page = await parlour.command(parlour.ben, "mahjong help", **{option: "friday night"})
        assert say("yaku_needs.plain-hand") in words_of(await parlour.press(parlour.ben, page, "Yaku"))


async def test_a_near_match_says_that_it_is_one(parlour):
    for typed, found in ("tile", "Haitei"), ("furi", "Furiten"):
        page = await parlour.command(parlour.aki, "mahjong help", word=typed)
        assert page.text.startswith(say("glossary.near", text=typed))
        assert found in words_of(page)
    terms = {"All last": "all-last", "オーラス": "all-last", "atozuke": "atozuke", "kabe": "kabe"}
    for typed, term in (terms | {"CHOMBO": "chombo", "double wind": "double-wind"}).items():
        page = await parlour.command(parlour.aki, "mahjong help", word=typed)
        assert page.text.startswith("###")
        assert say(f"word.{term}.means") in page.text


@pytest.mark.parametrize("language", languages())
def test_every_name_that_the_bot_shows_can_be_looked_up(language):
    messages = languages()[language].messages
    names = {text for key, text in messages.items() if key.rpartition(".")[0] in NAMED and "{" not in text}
    assert {name for name in names if not word_index().exactly(name) and not yaku_index().exactly(name)} == set()
