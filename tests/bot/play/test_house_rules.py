"""A club's own rules, from the lobby's editor to the standings."""

import pytest

from engine.variants.mix import compose
from engine.variants.option import OptionTopic
from engine.variants.options import options_for
from tests.bot.clubhouse import stack_heavenly
from tests.bot.deadlines import due
from tests.bot.managing import save_rules, type_default
from tests.bot.one_hand import stored_moves
from tests.bot.parlour import labels, words_of


async def pick(parlour, person, editor, what, *values):
    menu = next(each for each in editor.controls() if each.custom_id.endswith(f":{what}") or each.kind == what)
    await parlour.press(person, editor, menu, list(values))


async def test_the_editor_changes_the_lobby_and_tells_those_seated(parlour):
    aki, ben, cho, _ = parlour.people
    lobby = await parlour.open_lobby(ben)
    await parlour.press(aki, lobby, "Join")
    assert not (await parlour.press(cho, lobby, "Rules")).controls("terms-set")
    editor = await parlour.press(ben, lobby, "Rules")
    await pick(parlour, ben, editor, "base", "majsoul")
    await pick(parlour, ben, editor, "terms-page", "dora")
    await pick(parlour, ben, editor, "red", "0")
    await pick(parlour, ben, editor, "terms-page", "points")
    await pick(parlour, ben, editor, "start", "35000")
    assert "Mahjong Soul" in lobby.text and "Red fives: None" in lobby.text and "from 35,000 points" in lobby.text
    await parlour.wait(5)
    (told,) = [message for message in parlour.channel.messages() if message.mentions]
    assert told.mentions == [aki] and "Red fives: None" in told.text
    await parlour.restart()
    commitment = lobby.text.split("`")[1]
    await parlour.press(aki, lobby, "Start")
    assert words_of(parlour.table()).count("35,000") == 4 and commitment in parlour.table().text
    await pick(parlour, ben, editor, "start", "25000")
    assert "already started" in parlour.channel.messages(ben)[-1].text


@pytest.mark.parametrize(("rules", "locale"), [("marujan", "en-US"), ("majsoul3", "ja"), ("bloodshed", "en-US")])
async def test_the_editor_offers_every_option_that_applies_and_no_other(open_parlour, rules, locale):
    parlour = await open_parlour(locale=locale)
    editor = await parlour.press(parlour.aki, await parlour.open_lobby(parlour.aki, rules=rules), "terms")
    offered = []
    for page in set(editor.controls("terms-page")[0].options) & set(OptionTopic):
        await pick(parlour, parlour.aki, editor, "terms-page", page)
        for menu in (each for each in editor.controls("terms-set") if each.options):
            offered.append(menu.custom_id.rpartition(":")[2])
            now = next(each for each in editor.controls() if each.custom_id == menu.custom_id)
            await parlour.press(parlour.aki, editor, now, now.options[-1:])
            assert "⚠️" not in editor.text
    assert sorted(offered) == sorted(option.name for option in options_for(compose(rules)))
    await parlour.press(parlour.aki, editor, editor.controls("terms-set")[-1])
    assert parlour.bot.app.tables.by_game[1].snapshot.setup.rules.name == rules


async def test_the_editor_refuses_what_cannot_work_and_says_why(parlour):
    lobby = await parlour.open_lobby(parlour.aki, rules="majsoul+red=0")
    editor = await parlour.press(parlour.aki, lobby, "Rules")
    await pick(parlour, parlour.aki, editor, "modes", "darkness", "clairvoyance")
    assert "cannot be mixed" in editor.text
    await pick(parlour, parlour.aki, editor, "modes", "dreamland")
    await parlour.press(parlour.aki, lobby, "Start")
    assert parlour.posted("cards")


async def test_a_lobby_that_new_rules_fill_takes_nobody_else(parlour):
    aki, ben, cho, dai = parlour.people
    lobby = await parlour.open_lobby(aki)
    for person in ben, cho:
        await parlour.press(person, lobby, "Join")
    await pick(parlour, aki, await parlour.press(aki, lobby, "Rules"), "base", "tenhou3")
    assert "Every seat" in (await parlour.press(dai, lobby, "Join")).text
    for person in ben, cho:
        await parlour.press(person, lobby, "Join")
    assert words_of(parlour.table()).count("35,000") == 3


async def test_a_custom_clock(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    editor = await parlour.press(parlour.aki, lobby, "Rules")
    await pick(parlour, parlour.aki, editor, "terms-page", "time")
    await pick(parlour, parlour.aki, editor, "seconds", "15")
    await pick(parlour, parlour.aki, editor, "bank", "90")
    assert "15 seconds a move, and 90" in lobby.text
    await parlour.press(parlour.aki, lobby, "Start")
    assert due(parlour, parlour.aki) == 105
    await type_default(parlour, "clock", move="７", bank="20")
    assert "7 seconds a move, and 20" in (await parlour.open_lobby(parlour.ben)).text


async def test_a_practice_table_makes_no_move_for_anyone(parlour):
    await parlour.sit(parlour.aki, clock="none")
    assert "<t:" not in parlour.panel(parlour.aki).text
    await parlour.restart(downtime=5)
    parlour.clock.time += 30 * 60
    await parlour.wait(1)
    (board,) = parlour.channel.messages()
    assert "Saved for" in board.text
    await parlour.press(parlour.aki, board, "Resume")
    await parlour.wait(60)
    assert stored_moves(parlour.path) == [] and "Your turn" in parlour.panel(parlour.aki).text


async def test_a_saved_rule_set_is_named_listed_ranked_and_outlived_by_its_game(parlour):
    aki, ben, *_ = parlour.people
    name = "@everyone *Friday*"
    listed = await save_rules(parlour, name, "marujan+uma=30/10")
    await parlour.press(aki, listed, "Make default")
    assert "\\*Friday\\*" in listed.text and "Make default" not in labels(listed)
    choices = await ben.autocomplete(parlour.channel, "mahjong start", rules="")
    assert choices[0]["value"] == name and choices[1]["value"] == "marujan"
    assert "+30 +10" in (await parlour.command(ben, "mahjong help", rules="＠EVERYONE*friday*")).text
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    deleted = await parlour.press(aki, listed, "Delete")
    assert "still the default" in deleted.text
    await parlour.restart()
    standings = words_of(await parlour.play(aki))
    assert "Power" in standings and "Unranked" not in standings


async def test_saving_takes_the_rules_of_the_managers_lobby_and_names_its_refusals(parlour):
    assert "sit in a lobby" in (await save_rules(parlour, "Friday")).text
    assert "already means" in (await save_rules(parlour, "Tenhou", "wrc")).text
    lobby = await parlour.open_lobby(parlour.aki, rules="ema+red=3")
    assert "ema+red=3" in (await save_rules(parlour, "Friday")).text
    assert "**Friday**" in (await parlour.open_lobby(parlour.ben, rules="fridy")).text
    assert "red=0" in (await parlour.open_lobby(parlour.ben, rules="majsoul+red=1")).text.replace("\\", "")
    editor = await parlour.press(parlour.aki, lobby, "Rules")
    await pick(parlour, parlour.aki, editor, "base", "tenhou")
    await pick(parlour, parlour.aki, editor, "saved", editor.controls("terms-set")[0].options[0])
    assert "## Friday · EMA" in lobby.text
    for number in range(25):
        answer = await save_rules(parlour, f"Night {number}", "wrc")
    assert "25 rule sets" in answer.text


async def test_a_saved_rule_set_keeps_all_that_the_editor_showed(parlour):
    aki, ben, cho, dai = parlour.people
    editor = await parlour.press(aki, await parlour.open_lobby(aki, rules="marujan+red=0"), "Rules")
    await pick(parlour, aki, editor, "terms-page", "time")
    for what, value in ("length", "south"), ("clock", "relaxed"), ("pauses", "off"):
        await pick(parlour, aki, editor, what, value)
    page = await save_rules(parlour, "Friday")
    await parlour.restart()

    def is_friday(lobby):
        shown = "## Friday", "South game", "120 seconds", "Decoy waits are off", "Red fives: None"
        return all(text in lobby.text for text in shown)

    assert is_friday(await parlour.open_lobby(ben, rules="friday"))
    other = await parlour.open_lobby(cho)
    assert "East game" in other.text and "20 seconds" in other.text
    editor = await parlour.press(cho, other, "Rules")
    await pick(parlour, cho, editor, "saved", editor.controls("terms-set")[0].options[0])
    assert is_friday(other)
    await parlour.press(aki, page, "Make default")
    assert is_friday(await parlour.open_lobby(dai))


async def test_a_new_base_keeps_the_modes_and_options_and_names_those_that_it_cannot_take(parlour):
    aki = parlour.aki
    lobby = await parlour.open_lobby(aki, rules="marujan+dorara+red=0+start=35000")
    editor = await parlour.press(aki, lobby, "Rules")
    await pick(parlour, aki, editor, "base", "tenhou")
    assert "Tenhou + Dorara" in lobby.text and "Red fives: None" in lobby.text and "35,000" in lobby.text
    assert "⚠️" not in editor.text
    await pick(parlour, aki, editor, "base", "bloodshed")
    assert "Left out, because Bloodshed cannot take it: Dorara, Red fives: None" in editor.text


async def test_north_is_pulled_by_its_button_or_by_the_switch(parlour):
    aki, ben, cho, _ = parlour.people
    hands = ["19m258p369s12344z", "19m268p369s12334z", "19m369p147s25677z"]
    parlour.chance.stack(hands, "1p 1p", rules="majsoul3", replacements="7p 7p 7p")
    await parlour.sit(aki, ben, cho, rules="majsoul3")
    await parlour.tap(ben, "More", "Auto-pull")
    await parlour.tap(aki, "Pull North")
    assert "Aki **Pull** North" in parlour.panel(cho).text
    assert "Pull North" in labels(parlour.panel(aki))
    await parlour.tap(aki, "2p")
    assert stored_moves(parlour.path) == ["pull", "discard 2p", "pull"]
    assert "Your turn" in parlour.panel(ben).text
