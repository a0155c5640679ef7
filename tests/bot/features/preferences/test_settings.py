"""A player's settings, each by its effect."""

from dataclasses import fields

from bot.base.catalogue import languages
from bot.base.store.choices import Preferences
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import READY, deal_a_win
from tests.bot.preferring import choose


async def test_every_preference_is_offered_and_is_kept_for_one_person_in_one_server(parlour):
    settings = await choose(parlour, parlour.aki, "Auto-win", "✓Turn pings")
    offered = {control.custom_id.split(":")[1] for control in settings.controls("prefer")}
    assert {*offered, "language", *settings.controls("prefer-display")[0].options} - {"table"} == {
        each.name for each in fields(Preferences)
    }
    assert settings.controls("language")[0].options == ["auto", *languages()]
    for forged, values in ("prefer:language:1", None), ("language", ["xx"]):
        assert "no longer" in (await parlour.press(parlour.aki, settings, forged, values, forged=True)).text
    await parlour.restart()
    assert {"✓Auto-win", "Turn pings"} < set(labels(await choose(parlour, parlour.aki)))
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild("en-US"))
    for other in await choose(parlour, parlour.ben), await parlour.command(parlour.aki, "mahjong settings", abroad):
        assert {"Auto-win", "✓Turn pings"} < set(labels(other))


async def test_the_displays_are_one_menu_and_their_older_buttons_still_work(parlour):
    await deal_a_win(parlour, parlour.aki)
    panel, settings = parlour.panel(parlour.aki), await choose(parlour, parlour.aki, "Data saver", "Hand only")
    assert pictures(panel, "hand")
    await parlour.press(parlour.aki, settings, "prefer:text_only:1", forged=True)
    assert not panel.files and "Your hand" in panel.text and "River" not in panel.text
    await parlour.press(parlour.aki, panel, "look:1:text_only:0", forged=True)
    assert pictures(panel, "hand")
    assert "no longer" in (await parlour.press(parlour.aki, settings, "prefer-display", ["pings"], forged=True)).text


async def test_an_open_panel_follows_at_once(parlour):
    await deal_a_win(parlour, parlour.aki)
    await parlour.tap(parlour.aki, "More")
    settings, panel = await choose(parlour, parlour.aki), parlour.panel(parlour.aki)
    [indexed] = pictures(panel)
    await parlour.press(parlour.aki, settings, "✓Corner indices")
    assert pictures(panel)[0].data != indexed.data
    await parlour.press(parlour.aki, settings, "prefer-display", ["hand_only"])
    assert pictures(panel)[0].size[1] < indexed.size[1] / 2
    await parlour.press(parlour.aki, settings, "prefer-display", ["text_only"])
    assert not pictures(panel) and "You drew East wind" in panel.text
    await parlour.press(parlour.aki, settings, "✓Auto-sort")
    assert "Move tiles" in labels(panel)
    await parlour.press(parlour.aki, settings, "language", ["ja"])
    assert "個人設定" in settings.text and "ツモ和了できます" in panel.text
    assert "East 1" in words_of(parlour.posted("table")[0])
    await parlour.press(parlour.aki, settings, "language", ["auto"])
    assert "You can win" in panel.text


async def test_auto_win_takes_a_waiting_win_and_holds_for_the_next_game(parlour):
    await deal_a_win(parlour, parlour.aki)
    await choose(parlour, parlour.aki, "Auto-win")
    assert len(parlour.posted("standings")) == 1
    await deal_a_win(parlour, parlour.aki)
    assert len(parlour.posted("standings")) == 2


async def test_no_calls_passes_a_waiting_call(parlour):
    parlour.chance.stack([READY, "159m159p159s2277z"], "7z 3z")
    await parlour.sit(parlour.aki, parlour.ben, length="hand", level="easy")
    await parlour.tap(parlour.aki, "Red")
    assert "Call Red?" in parlour.panel(parlour.ben).text
    await choose(parlour, parlour.ben, "No calls")
    assert "Your turn" in parlour.panel(parlour.ben).text


async def test_turn_pings_can_be_turned_off_and_on(parlour):
    settings = await choose(parlour, parlour.aki, "✓Turn pings")
    await deal_a_win(parlour, parlour.aki)
    await parlour.wait(25)
    assert not any(message.mentions for message in parlour.channel.messages())
    await parlour.press(parlour.aki, settings, "Turn pings")
    assert parlour.channel.messages()[-1].mentions == [parlour.aki]
