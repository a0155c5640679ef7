"""Being forgotten, checked against every row of every table."""

import pytest

from tests.bot.clubhouse import declare_tsumo, line_of, profile, quick_game, ranking
from tests.bot.erasing import do_everything, files_naming, forget, tables_of, traces
from tests.bot.parlour import words_of
from tests.bot.process import ROOT


@pytest.fixture
def zed(parlour):
    return parlour.sandbox.add_person("Zedekiah")


async def test_no_table_keeps_a_trace_of_someone_who_has_done_everything(parlour, zed):
    ben = parlour.ben
    await do_everything(parlour, zed)
    everywhere = traces(parlour, zed)
    impersonal = {"games", "steps", "servers", "contests", "tournaments", "saved_rules"}
    impersonal |= {"round_threads", "unread_games", "broadcasts", "recaps_due"}
    impersonal |= {"leagues", "league_teams", "card_messages", "finishes"}
    impersonal |= {"gatherings", "takeovers", "club_roles", "role_calls"}
    impersonal |= {"greetings", "puzzles", "puzzle_posts"}
    impersonal |= {"generation", "deals", "par_plays", "spent_tries", "hand_tries"}
    tested_by_their_feature = {"puzzle_answers", "deal_tries", "site_names", "organisers"}
    impersonal |= {"mark_key", "erasures", "memberships"}
    impersonal |= {"held_places", "held_seats", "held_tallies", "former_entrants", "reports"}
    assert everywhere == set(tables_of(parlour)) - impersonal - tested_by_their_feature
    assert "Nothing was erased" in (await forget(parlour, zed, "Keep")).text and traces(parlour, zed) == everywhere
    assert "has forgotten you" in (await forget(parlour, zed)).text
    assert traces(parlour, zed) == set()
    assert files_naming(parlour, zed) == []

    await parlour.restart()
    await declare_tsumo(parlour, ben)
    standings = words_of(parlour.posted("standings")[-1])
    assert "2nd Anonymous" in standings and "Power 80 (+60)" in line_of("Ben", standings)
    assert "Ben wins the tournament" in parlour.posted("tournament")[-1].text
    assert "Anonymous" in words_of(await parlour.press(ben, parlour.posted("standings")[0], "replay"))
    assert await ranking(parlour, period="all") == ["王 (king) Ben: −59.0, 1 game, 18 kyu."]
    assert "Total result · All time (belt)" in await profile(parlour, ben)
    assert "Welcome" in await profile(parlour, zed)
    await parlour.wait(3600)
    assert traces(parlour, zed) == set()


async def test_one_server_or_all_of_them_with_a_lobby_a_sign_up_and_a_seat_already_left(parlour, zed):
    aki, ben = parlour.aki, parlour.ben
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await quick_game(parlour, zed, ben, channel=abroad)
    lobby = await parlour.command(ben, "mahjong start", abroad)
    await parlour.press(zed, lobby, "join")
    await parlour.command(aki, "mahjong-mod tournament")
    sheet = parlour.channel.find("tournament")
    await parlour.press(zed, sheet, "Enter")
    await parlour.sit(aki, zed)
    await parlour.press(zed, parlour.panel(zed), f"seat:{max(parlour.bot.app.tables.by_game)}:leave", forged=True)

    question = await parlour.command(zed, "mahjong forget-me")
    assert "no longer" in (await parlour.press(ben, question, f"forget:{zed.id}:here", forged=True)).text
    await forget(parlour, zed)
    assert zed.name not in sheet.text + words_of(parlour.posted("table")[-1])
    assert zed.name in lobby.text and "Power 60" in await profile(parlour, zed, abroad)
    await forget(parlour, zed, "Erase in every server")
    assert zed.name not in lobby.text and traces(parlour, zed) == set()


async def test_a_game_in_another_process_must_end_first(parlour, zed, monkeypatch):
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await parlour.sit(zed, channel=abroad)
    monkeypatch.setattr(parlour.bot.app, "owns", lambda guild_id: guild_id == parlour.guild.id)
    assert "nothing was erased" in (await forget(parlour, zed, "Erase in every server")).text
    assert "seats" in traces(parlour, zed)


async def test_the_manual_lists_every_table(parlour):
    page = (ROOT / "docs/hosts/stored-data.md").read_text("utf-8")
    assert [name for name in tables_of(parlour) if f"`{name}`" not in page] == []
