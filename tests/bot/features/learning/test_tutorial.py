"""The tutorial, played by its buttons."""

import pytest

from bot.base.catalogue import languages, words
from bot.base.store.choices import Preferences
from bot.features.learning.screens.tutorial import TutorialPage, tutorial_screen
from bot.play.reader import Reader
from engine.teaching.chapters import CHAPTERS
from engine.teaching.tutorial import Attempt
from tests.bot.parlour import labels, pictures, words_of

say = words("en")
WORDS_ONLY = Preferences(text_only=True)
BY_FULL_NAMES = {
    "win": ["North wind", "West wind", "Tsumo"],
    "call": ["Pon", "West wind", "Chi", "North wind", "Ron"],
    "riichi": ["Riichi", "North wind", "Ron"],
    "yaku": ["Pass", "9 of characters", "Ron"],
    "furiten": ["North wind", "2 of bamboo", "Ron"],
    "fold": ["1 of circles", "9 of characters", "7 of circles"],
}


async def tap(parlour, page, *buttons):
    for label in buttons:
        await parlour.press(parlour.aki, page, label)


async def test_it_is_played_to_a_practice_game_and_counts_for_nothing(parlour):
    await parlour.services.choices.set_preferences(parlour.guild.id, parlour.aki.id, WORDS_ONLY)
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    for name, buttons in BY_FULL_NAMES.items():
        await parlour.wait(3600)  # no clock runs
        await tap(parlour, page, *buttons)
        assert say(f"tutorial.moral.{name}") in page.text
        await tap(parlour, page, labels(page)[-1])
    assert page.text == say("tutorial.graduation")
    assert (await parlour.follow(parlour.aki, "menu:learn", "tutorial")).text == page.text
    assert parlour.channel.messages() == []
    for table in "games", "seats", "careers":
        assert await parlour.services.database.read(f"SELECT * FROM {table}") == []

    await tap(parlour, page, "practice")
    (lobby,) = parlour.channel.messages()
    assert say("lobby.hints") in lobby.text
    assert say("lobby.no_clock") in lobby.text


async def test_a_wrong_move_is_explained_under_the_same_picture_and_tried_again(parlour):
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    await parlour.press(parlour.aki, page, "chapter", ["riichi"])
    (before,) = pictures(page, "hand")
    await tap(parlour, page, "North")
    assert say("tutorial.flaw.no-riichi") in page.text
    await tap(parlour, page, "4s")
    assert say("tutorial.flaw.slower", tile="4s") in page.text
    assert pictures(page, "hand") == [before]
    await tap(parlour, page, "Riichi", "North")
    assert "❌" not in page.text
    assert labels(page, "tutor") == ["Pass", "Ron"]


async def test_a_step_leaves_out_what_a_phone_has_no_room_for(parlour):
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    await parlour.press(parlour.aki, page, "chapter", ["call"])
    assert len(page.controls("tutor", enabled=None)) == 2  # Pon and Pass
    await parlour.press(parlour.aki, page, "chapter", ["furiten"])
    with_table = words_of(page)
    assert "furiten" in page.text and "Dora" not in page.text
    await tap(parlour, page, "North")
    assert "(West)" in with_table and "(West)" not in words_of(page)


async def test_the_place_outlives_a_restart_but_not_forget_me(parlour):
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    first = words_of(page)
    await tap(parlour, page, "West", "North", "Tsumo")
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    await tap(parlour, page, "Pon", "North")
    await parlour.restart()
    assert words_of(await parlour.follow(parlour.aki, "menu:learn", "tutorial")) == words_of(page)
    assert words_of(await parlour.follow(parlour.ben, "menu:learn", "tutorial")) == first
    await tap(parlour, page, "Chi")  # the old message goes on too
    assert "West" in labels(page)

    await tap(parlour, await parlour.command(parlour.aki, "mahjong forget-me"), say("forget.erase.here"))
    assert words_of(await parlour.follow(parlour.aki, "menu:learn", "tutorial")) == first


async def test_a_position_that_the_hands_do_not_have_is_refused(parlour):
    page = await parlour.follow(parlour.aki, "menu:learn", "tutorial")
    for position in "lost::play:0", "win:00:play:0", "win:7:play:0", "win:0100:play:0", "win::play:99", "win::verb:pon":
        answer = await parlour.press(parlour.aki, page, f"tutor:{position}", forged=True)
        assert answer.text == say("refused.unknown_button")


@pytest.mark.parametrize("language", languages())
def test_every_step_and_every_kind_of_slip_has_its_words(language):
    reader = Reader(words(language), WORDS_ONLY)
    for chapter in CHAPTERS:
        attempt = Attempt(chapter)
        while attempt.step:
            slips = {attempt.flaw(move): move for move in attempt.moves if attempt.flaw(move)}
            pages = [TutorialPage(attempt, (), {}, slip=move) for move in (None, *slips.values())]
            assert len({str(tutorial_screen(reader, page).parts) for page in pages}) == len(pages)
            attempt = attempt.after(attempt.right_moves[0])
