"""The front door: what it leads to, and the games that start from it."""

import re
from functools import partial
from random import Random

import pytest

from bot.base.catalogue import languages, words
from bot.sandbox.commands import registered
from bot.tables import stored_tables
from render.menu.modes import EVENT_MODES
from tests.bot.clubhouse import quick_game
from tests.bot.managing import admin_page, set_default, set_server
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.preferring import choose
from tests.bot.removed import needs_every_feature

# What each of a member's commands does, as the ids of the buttons that do it. One with none must be typed.
DOINGS = {
    "mahjong menu": ["menu:home"],
    "mahjong start": ["lobby", "mode-lobby"],
    "mahjong hand": ["play-now"],
    "mahjong daily": ["deal"],
    "mahjong find": ["find", "find-now", "find-time", "start-calls"],
    "mahjong help": ["help:0", "glossary", "rules:0", "yaku:0", "gallery:own"],
    "mahjong puzzle": ["puzzle", "drill-open:waits", "drill-open:scoring"],
    "mahjong history": ["history-open", "replay-latest", "review-latest"],
    "mahjong profile": ["profile-open"],
    "mahjong ranking": ["ranking-open"],
    "mahjong league": ["league-newest", "own-scorecards:0"],
    "mahjong settings": ["settings"],
    "mahjong forget-me": ["forget-ask"],
    "mahjong score": [],
    "mahjong record": [],
    "mahjong report": [],
}
WITHOUT_COMMANDS = ["saved", "tutorial", "tables", "tournament-show", *(f"mode:{mode}" for mode in EVENT_MODES)]


def commands_of(parlour, person):
    return {each.name for each in registered(parlour.guild) if each.allows(person, parlour.guild)}


async def test_a_member_sees_at_most_sixteen_commands_and_none_of_a_moderators(parlour):
    seen = commands_of(parlour, parlour.ben)
    assert len(seen) <= 16
    assert {"mahjong menu", "mahjong forget-me"} < seen
    assert {"mahjong-mod end", "mahjong-mod tournament", "mahjong-admin"} < commands_of(parlour, parlour.aki) - seen


@needs_every_feature
async def test_everything_that_a_member_can_do_is_within_two_taps(parlour):
    ben = parlour.ben
    role = parlour.guild.add_role("Players")
    await parlour.press(parlour.aki, await admin_page(parlour, "roles"), "roles-set", [str(role.id)])
    home = await parlour.follow(ben)
    pages = [home, *[await parlour.follow(ben, each.custom_id) for each in home.controls() if each.kind != "play-now"]]
    buttons = {control.custom_id for page in pages for control in page.controls()}
    links = {name: int(number) for page in pages for name, number in re.findall(r"</([\w -]+):(\d+)>", page.text)}

    assert DOINGS.keys() == commands_of(parlour, ben)
    assert {*WITHOUT_COMMANDS, *(each for ids in DOINGS.values() for each in ids)} - buttons == set()
    assert {name for name, ids in DOINGS.items() if not ids} | {"mahjong history", "mahjong help"} <= links.keys()
    [group] = [each for each in parlour.sandbox.commands if each["name"] == "mahjong"]
    assert set(links.values()) == {int(group["id"])}


@pytest.mark.parametrize("language", languages())
async def test_every_page_works_in_words_alone_and_its_buttons_leave_it_standing(open_parlour, language):
    parlour = await open_parlour(locale=language)
    say = words(language)
    ben = parlour.ben
    await choose(parlour, ben, "Text only")
    menu = await parlour.follow(ben)
    assert not pictures(menu) and "Kawa" in menu.text
    await parlour.press(ben, menu, "menu:modes")
    assert not pictures(menu)
    assert all(say(f"rule_set.{mode}.summary") in menu.text.replace("\\", "") for mode in EVENT_MODES)
    for section in "learn", "club", "personal":
        await parlour.press(ben, menu, "menu:home")
        assert await parlour.press(ben, menu, f"menu:{section}") is menu
        for control in menu.controls()[:-1]:
            answer = await parlour.press(ben, menu, control)
            assert answer is not menu and answer.ephemeral and not pictures(answer), control
            assert answer.text != say("refused.unknown_button")


async def test_a_newcomer_discards_on_their_second_tap_on_the_servers_terms(parlour):
    ben = parlour.ben
    await set_default(parlour, "rules", "tenhou")
    parlour.chance.shuffle = partial(Random.shuffle, Random(1))  # this draw alone would not make him the dealer
    menu = await parlour.follow(ben)
    assert pictures(menu, "menu") and "Tenhou" in menu.text
    await parlour.press(ben, menu, "Play now")
    assert "Your turn" in parlour.panel(ben).text
    (table,) = parlour.channel.messages()
    assert "Tenhou" in words_of(table) and table.revision <= 1
    await parlour.discard_drawn(ben)
    assert parlour.bot.app.tables.by_game[1].snapshot.view(0).players[0].river


async def test_play_now_has_the_last_rules_and_brings_back_a_hand_in_play(parlour):
    ben = parlour.ben
    await quick_game(parlour, ben, rules="sanma", length="hand", clock="relaxed", level="normal")
    await parlour.restart()
    menu = await parlour.follow(ben)
    assert "Sanma · One hand" in menu.text
    await parlour.press(ben, menu, "Play now")
    await parlour.press(ben, menu, "Play now")
    (table,) = parlour.bot.app.tables.in_server(parlour.guild.id)
    setup = table.snapshot.setup
    assert (setup.rules.name, setup.rules.length, setup.clock) == ("sanma", "hand", "relaxed")
    assert table.snapshot.state.level == "normal"
    ben.dismiss(parlour.panel(ben))
    await parlour.follow(ben, "My hand")
    assert pictures(parlour.panel(ben), "hand")


async def test_the_days_deal_is_not_ones_last_game_and_too_many_saved_games_leave_no_lobby(parlour, monkeypatch):
    ben = parlour.ben
    await parlour.follow(ben, "Event modes", "Dorara")
    await parlour.tap(ben, "More", "Save")
    await parlour.follow(ben, "deal", "deal-play")
    assert "Dorara" in (await parlour.follow(ben)).text
    monkeypatch.setattr(stored_tables, "MOST_SAVED", 1)
    assert "saved games" in (await parlour.follow(ben, "Play now")).text
    assert parlour.bot.app.tables.in_server(parlour.guild.id) == []


@pytest.mark.parametrize("mode", EVENT_MODES)
async def test_an_event_mode_starts_from_the_gallery(parlour, mode):
    name = words("en")(f"rule_set.{mode}.name")
    gallery = await parlour.follow(parlour.ben, "Event modes")
    assert name in pictures(gallery, "menu")[0].alt
    await parlour.press(parlour.ben, gallery, name)
    assert name in words_of(parlour.table())
    assert parlour.panel(parlour.ben).controls("move")


async def test_the_gallery_opens_a_lobby_and_explains_a_mode(parlour):
    gallery = await parlour.follow(parlour.ben, "Event modes")
    assert "Reveal" in (await parlour.press(parlour.ben, gallery, "Read the rules", ["darkness"])).text
    await parlour.press(parlour.ben, gallery, "Open a table", ["asura"])
    (lobby,) = parlour.channel.messages()
    assert "Asura" in lobby.text and "Join" in labels(lobby)


async def test_a_posted_menu_stays_as_it_is_for_everyone_and_outlasts_a_restart(parlour):
    aki, ben, cho, _ = parlour.people
    hall = parlour.sandbox.add_channel(parlour.guild, "hall")
    page = await admin_page(parlour, "Post the menu")
    await parlour.press(aki, page, "menu-post", [str(hall.id)])
    (posted,) = hall.messages()
    assert pictures(posted, "menu") and f"is in <#{hall.id}>" in page.text and "⚠️" not in page.text
    revision = posted.revision
    await parlour.restart(downtime=40 * 24 * 3600)
    for control in posted.controls():
        assert (await parlour.press(ben, posted, control)).ephemeral, control
    await parlour.press(cho, posted, "Play now")
    assert len(parlour.posted("table", hall)) == 2
    assert posted.revision == revision


async def test_a_manager_is_told_when_a_menu_cannot_be_posted_or_could_open_no_table(parlour):
    shut = parlour.sandbox.add_channel(parlour.guild)
    shut.deny("send_messages")
    await set_server(parlour, "channels", shut.id)
    page = await admin_page(parlour, "Post the menu")
    assert "could not post" in (await parlour.press(parlour.aki, page, "menu-post", [str(shut.id)])).text
    await parlour.press(parlour.aki, page, "menu-post", [str(parlour.channel.id)])
    assert "Tables cannot open in that channel" in page.text
