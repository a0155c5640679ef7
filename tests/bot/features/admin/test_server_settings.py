"""The page of a server's settings, and each setting by its effect."""

from datetime import UTC, datetime

import pytest

from bot.base.catalogue import languages
from bot.features.admin import AboutSettings
from tests.bot.clubhouse import quick_game
from tests.bot.league_night import league, open_league, record
from tests.bot.managing import admin_page, send_reports_to, set_default, set_server, set_zone, type_default
from tests.bot.parlour import words_of


@pytest.mark.parametrize("language", languages())
async def test_it_is_one_page_that_always_shows_every_setting(open_parlour, language):
    parlour = await open_parlour(locale=language)
    page = await admin_page(parlour)
    overview = page.text
    for tab in page.controls():
        if tab.kind != "end-list":
            assert await parlour.press(parlour.aki, page, tab.custom_id) is page
            assert page.text.startswith(overview)
            for control in page.controls():
                if control.kind in ("admin-rules", "admin-clock", "admin-zone", "admin-save"):
                    assert (await parlour.aki.press(page, control)).form
    assert parlour.channel.messages(parlour.aki) == [page]


async def test_only_a_manager_may_use_it_even_if_the_server_shows_it_to_all(parlour):
    [command] = [each for each in parlour.sandbox.commands if each["name"] == "mahjong-admin"]
    assert int(command["default_member_permissions"]) == 1 << 5
    assert not command["options"]
    parlour.guild.commands_for_all = True
    refusal = await parlour.command(parlour.ben, "mahjong-admin")
    assert "Manage Server" in refusal.text
    page = await admin_page(parlour)
    before = page.text
    controls = {}
    for tab in page.controls():
        if tab.kind != "end-list":
            await parlour.press(parlour.aki, page, tab.custom_id)
            controls |= {each.custom_id: each for each in page.controls()}
    del controls["end-list"]
    assert len(controls) > 20
    for control in controls.values():
        answer = await parlour.press(parlour.ben, refusal, control, control.options[-1:] or None, forged=True)
        assert "Manage Server" in answer.text, control
    presses = parlour.bot.app.routes.presses
    assert all(issubclass(button, AboutSettings) for kind, (button, _) in presses.items() if kind.startswith("admin"))
    assert (await admin_page(parlour)).text == before
    assert not parlour.channel.messages()


async def test_a_form_that_was_opened_before_a_restart_can_be_sent(parlour):
    page = await admin_page(parlour, "Server")
    opened = await parlour.aki.press(page, "admin-zone")
    await parlour.restart()
    await parlour.aki.submit(opened, zone="Seoul")
    await parlour.settle()
    assert "`Asia/Seoul`" in page.text


async def test_a_default_length_holds_wherever_the_rules_have_it(parlour):
    assert "**Default length:** South game" in (await set_default(parlour, "length", "south")).text
    assert "Maru-Jan · South game" in (await parlour.open_lobby(parlour.aki)).text
    assert "Bloodshed · East game" in (await parlour.open_lobby(parlour.ben, rules="bloodshed")).text
    assert "One hand" in (await parlour.open_lobby(parlour.cho, length="hand")).text
    await set_default(parlour, "length", "own")
    assert "Maru-Jan · East game" in (await parlour.open_lobby(parlour.dai)).text


async def test_a_clock_that_cannot_be_is_refused_with_its_limits(parlour):
    for move in "4", "601", "ten", "-5", "1.5":
        assert "from 5 to 600" in (await type_default(parlour, "clock", move=move)).text
    assert "Normal" in (await admin_page(parlour)).text


async def test_defaults_shape_new_tables_of_that_server_alone(parlour):
    assert "nearest is **sanma**" in (await type_default(parlour, "rules", rules="samna")).text
    assert "`wareme+dorara`" in (await type_default(parlour, "rules", rules="ＷＡＲＥＭＥ + Dorara")).text
    await set_default(parlour, "clock", "fast")
    await set_server(parlour, "language", "ja")
    await parlour.restart()
    lobby = await parlour.command(parlour.ben, "mahjong start")
    assert "割れ目＋ドラさんモード" in lobby.text and "1手10秒" in lobby.text
    assert "日本語" in (await admin_page(parlour)).text
    await set_server(parlour, "language", "auto")
    assert "Sanma" in (await parlour.command(parlour.cho, "mahjong start", rules="sanma")).text
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild("en-US"))
    assert "Maru-Jan" in (await parlour.command(parlour.dai, "mahjong start", abroad)).text


async def test_allowed_channels(parlour):
    room = parlour.sandbox.add_channel(parlour.guild)
    await set_server(parlour, "channels", room.id)
    assert f"mahjong in <#{room.id}>" in (await parlour.command(parlour.ben, "mahjong start")).text
    assert (await parlour.command(parlour.ben, "mahjong start", room)).controls("join")
    await set_server(parlour, "channels", parlour.channel.id)
    assert not (await parlour.command(parlour.cho, "mahjong start", room)).controls("join")
    assert "**Channels:** all" in (await set_server(parlour, "channels")).text
    assert (await parlour.command(parlour.cho, "mahjong start", room)).controls("join")


async def test_nothing_opens_a_table_or_posts_in_a_channel_that_is_not_allowed(parlour):
    aki, ben, *_ = parlour.people
    await quick_game(parlour, aki, ben)
    await open_league(parlour)
    own_profile = await parlour.command(aki, "mahjong profile")
    room = parlour.sandbox.add_channel(parlour.guild)
    await set_server(parlour, "channels", room.id)
    posted = len(parlour.channel.messages())
    answers = [
        await parlour.press(ben, parlour.posted("standings")[-1], "rematch"),
        await parlour.press(aki, own_profile, "Share"),
        await parlour.command(aki, "mahjong-mod tournament", rounds=1),
        await parlour.command(aki, "mahjong start", parlour.sandbox.add_thread(parlour.channel), league="Autumn"),
        await parlour.follow(ben, "Play now"),
        await league(parlour, "post"),
        await record(parlour, parlour.people),
    ]
    assert [f"<#{room.id}>" in answer.text for answer in answers] == [True] * len(answers)
    assert len(parlour.channel.messages()) == posted
    assert (await parlour.command(ben, "mahjong start", parlour.sandbox.add_thread(room))).controls("join")


async def test_a_time_zone_is_found_however_it_is_typed(parlour):
    async def offered(typed):
        return [each["name"] for each in await parlour.aki.autocomplete(parlour.channel, "mahjong find", zone=typed)]

    assert await offered("TOKY") == ["Asia/Tokyo (21:30)"]
    assert len(await offered("a")) == 25 and "UTC (12:30)" in await offered("")
    for typed, zone in ("asia/TOKYO", "Asia/Tokyo"), ("ｎｅｗ york", "America/New_York"), ("utc", "UTC"):
        assert f"**Time zone:** `{zone}`" in (await set_zone(parlour, typed)).text
    for typed, zone in ("India", "Asia/Kolkata"), ("est", "America/New_York"), ("Germany", "Europe/Berlin"):
        assert (await offered(typed))[0].startswith(zone)
    assert "`Asia/Kolkata`" in (await set_zone(parlour, "india")).text
    assert "`America/New_York`" in (await set_zone(parlour, "EST")).text
    assert "mean `America/Chicago`" in (await set_zone(parlour, "CST")).text  # China's is CST too
    assert "mean `Asia/Tokyo`" in (await set_zone(parlour, "Tokio")).text
    assert (await offered("UTC+9"))[:3] == ["UTC+9 (21:30)", "Asia/Seoul (21:30)", "Asia/Tokyo (21:30)"]
    assert (await offered("utc+5:30"))[0] == "Asia/Kolkata (18:00)"
    for typed, zone in ("GMT+09:00", "UTC+9"), ("ＵＴＣ − ５", "UTC-5"), ("+0", "UTC"):
        assert f"**Time zone:** `{zone}`" in (await set_zone(parlour, typed)).text
    for typed in "UTC+15", "../../zone.tab":
        assert "No time zone" in (await set_zone(parlour, typed)).text


async def test_a_report_channel_that_the_bot_cannot_post_in_is_refused(parlour):
    (desk := parlour.sandbox.add_channel(parlour.guild)).deny("view_channel")
    assert "could not post" in (await send_reports_to(parlour, desk)).text
    assert "reports are off" in (await admin_page(parlour)).text


async def test_the_people_needed_decide_whether_a_game_is_ranked(parlour):
    async def win_alone():
        parlour.chance.stack(["111555666777z2z"], "2z")  # enough to bust the table
        await parlour.sit(parlour.aki, length="east")
        await parlour.tap(parlour.aki, "Tsumo")
        return words_of(parlour.posted("standings")[-1])

    assert "Unranked: fewer than 2 people" in await win_alone()
    assert "ranked game:** 1" in (await set_server(parlour, "ranked", 1)).text
    assert "Unranked" not in (standings := await win_alone()) and "power" in standings.lower()


async def test_the_month_ends_in_the_servers_time_zone(parlour):
    april = int(datetime(2027, 4, 1, tzinfo=UTC).timestamp())
    assert f"<t:{april}:" in (await parlour.command(parlour.ben, "mahjong ranking")).text
    await set_zone(parlour, "tokyo")
    assert f"<t:{april - 9 * 3600}:" in (await parlour.command(parlour.ben, "mahjong ranking")).text
    await set_zone(parlour, "UTC-5")
    assert f"<t:{april + 5 * 3600}:" in (await parlour.command(parlour.ben, "mahjong ranking")).text
