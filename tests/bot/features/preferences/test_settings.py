"""A player's settings and a server's, each by its effect."""

from dataclasses import fields
from datetime import UTC, datetime

from bot.base.catalogue import languages
from bot.base.store.choices import Preferences
from tests.bot.clubhouse import quick_game
from tests.bot.league_night import league, open_league, record
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import READY, deal_a_win
from tests.bot.preferring import choose


async def admin(parlour, name, **options):
    return (await parlour.command(parlour.aki, f"mahjong-admin {name}", **options)).text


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


async def test_only_a_manager_may_use_the_admin_command_even_if_the_server_shows_it_to_all(parlour):
    [group] = [each for each in parlour.sandbox.commands if each["name"] == "mahjong-admin"]
    assert int(group["default_member_permissions"]) == 1 << 5
    parlour.guild.commands_for_all, before = True, await admin(parlour, "show")
    uses = {
        "show": {},
        "roles": {},
        "save-rules": {"name": "Friday", "rules": "tenhou"},
        "saved-rules": {},
        "delete-rules": {"name": "Friday"},
        "default-rules": {"rules": "sanma"},
        "default-clock": {"clock": "fast"},
        "default-watch": {"watch": "open"},
        "channels": {"action": "add"},
        "ranked": {"people": 1},
        "time-zone": {"zone": "Tokyo"},
        "language": {"language": "ja"},
        "reports": {"channel": parlour.channel},
    }
    tested_by_their_feature = {"daily-puzzle"}
    assert uses.keys() == {option["name"] for option in group["options"]} - tested_by_their_feature
    for name, options in uses.items():
        assert "Manage Server" in (await parlour.command(parlour.ben, f"mahjong-admin {name}", **options)).text
    assert await admin(parlour, "show") == before and not parlour.channel.messages()


async def test_defaults_shape_new_tables_of_that_server_alone(parlour):
    assert "nearest is **sanma**" in await admin(parlour, "default-rules", rules="samna")
    assert "`wareme+dorara`" in await admin(parlour, "default-rules", rules="ＷＡＲＥＭＥ + Dorara")
    await admin(parlour, "default-clock", clock="fast")
    await admin(parlour, "language", language="ja")
    await parlour.restart()
    lobby = await parlour.command(parlour.ben, "mahjong start")
    assert "割れ目＋ドラさんモード" in lobby.text and "1手10秒" in lobby.text
    assert "日本語" in await admin(parlour, "show")
    await admin(parlour, "language", language="auto")
    assert "Sanma" in (await parlour.command(parlour.cho, "mahjong start", rules="sanma")).text
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild("en-US"))
    assert "Maru-Jan" in (await parlour.command(parlour.dai, "mahjong start", abroad)).text


async def test_allowed_channels(parlour):
    room = parlour.sandbox.add_channel(parlour.guild)
    assert "not in the list" in await admin(parlour, "channels", action="remove")
    await admin(parlour, "channels", action="add", channel=room)
    assert f"mahjong in <#{room.id}>" in (await parlour.command(parlour.ben, "mahjong start")).text
    assert (await parlour.command(parlour.ben, "mahjong start", room)).controls("join")
    assert "only allowed channel" in await admin(parlour, "channels", action="remove", channel=room)
    await admin(parlour, "channels", action="add")
    await admin(parlour, "channels", action="remove", channel=room)
    assert not (await parlour.command(parlour.cho, "mahjong start", room)).controls("join")
    await admin(parlour, "channels", action="all")
    assert (await parlour.command(parlour.cho, "mahjong start", room)).controls("join")


async def test_nothing_opens_a_table_or_posts_in_a_channel_that_is_not_allowed(parlour):
    aki, ben, *_ = parlour.people
    await quick_game(parlour, aki, ben)
    await open_league(parlour)
    own_profile = await parlour.command(aki, "mahjong profile")
    room = parlour.sandbox.add_channel(parlour.guild)
    await admin(parlour, "channels", action="add", channel=room)
    posted = len(parlour.channel.messages())
    answers = [
        await parlour.press(ben, parlour.posted("standings")[-1], "rematch"),
        await parlour.press(aki, own_profile, "Share"),
        await parlour.command(aki, "mahjong tournament", rounds=1),
        await parlour.command(aki, "mahjong start", parlour.sandbox.add_thread(parlour.channel), league="Autumn"),
        await league(parlour, "post"),
        await record(parlour, parlour.people),
    ]
    assert [f"<#{room.id}>" in answer.text for answer in answers] == [True] * len(answers)
    assert len(parlour.channel.messages()) == posted
    assert (await parlour.command(ben, "mahjong start", parlour.sandbox.add_thread(room))).controls("join")


async def test_a_time_zone_is_found_however_it_is_typed(parlour):
    async def offered(typed):
        return [
            each["name"]
            for each in await parlour.aki.autocomplete(parlour.channel, "mahjong-admin time-zone", zone=typed)
        ]

    assert await offered("TOKY") == ["Asia/Tokyo (21:30)"]
    assert len(await offered("a")) == 25 and "UTC (12:30)" in await offered("")
    for typed, zone in ("asia/TOKYO", "Asia/Tokyo"), ("ｎｅｗ york", "America/New_York"), ("utc", "UTC"):
        assert f"**Time zone:** `{zone}`" in await admin(parlour, "time-zone", zone=typed)
    for typed, zone in ("India", "Asia/Kolkata"), ("est", "America/New_York"), ("Germany", "Europe/Berlin"):
        assert (await offered(typed))[0].startswith(zone)
    assert "`Asia/Kolkata`" in await admin(parlour, "time-zone", zone="india")
    assert "`America/New_York`" in await admin(parlour, "time-zone", zone="EST")
    assert "mean `America/Chicago`" in await admin(parlour, "time-zone", zone="CST")  # China's is CST too
    assert "mean `Asia/Tokyo`" in await admin(parlour, "time-zone", zone="Tokio")
    for typed in "GMT+9", "../../zone.tab":
        assert "No time zone" in await admin(parlour, "time-zone", zone=typed)


async def test_a_report_channel_that_the_bot_cannot_post_in_is_refused(parlour):
    (desk := parlour.sandbox.add_channel(parlour.guild)).deny("view_channel")
    assert "could not post" in await admin(parlour, "reports", channel=desk)
    assert "reports are off" in await admin(parlour, "show")


async def test_the_people_needed_decide_whether_a_game_is_ranked(parlour):
    async def win_alone():
        parlour.chance.stack(["111555666777z2z"], "2z")  # enough to bust the table
        await parlour.sit(parlour.aki, length="east")
        await parlour.tap(parlour.aki, "Tsumo")
        return words_of(parlour.posted("standings")[-1])

    assert "Unranked: fewer than 2 people" in await win_alone()
    assert "ranked game:** 1" in await admin(parlour, "ranked", people=1)
    assert "Unranked" not in (standings := await win_alone()) and "power" in standings.lower()


async def test_the_month_ends_in_the_servers_time_zone(parlour):
    april = int(datetime(2027, 4, 1, tzinfo=UTC).timestamp())
    assert f"<t:{april}:" in (await parlour.command(parlour.ben, "mahjong ranking")).text
    await admin(parlour, "time-zone", zone="tokyo")
    assert f"<t:{april - 9 * 3600}:" in (await parlour.command(parlour.ben, "mahjong ranking")).text
