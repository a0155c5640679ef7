"""Games that keep: saved alone, adjourned, or paused by a moderator."""

import pytest

from bot.tables.saving import DAY, MOST_SAVED
from tests.bot.clubhouse import configure, declare_tsumo, profile, skip, stack_heavenly
from tests.bot.erasing import back_up, copy_into_place, files_naming, forget, tables_of, traces
from tests.bot.features.tournaments.desk import notice, sign_up, start, win
from tests.bot.league_night import league, open_league
from tests.bot.parlour import labels, words_of
from tests.bot.quick_hands import play_quick_hand, quick_table


def in_memory(parlour):
    return list(parlour.bot.app.tables.by_game)


async def fall_asleep(parlour):
    await skip(parlour, 65)
    assert in_memory(parlour) == []


async def pass_days(parlour, days):
    await skip(parlour, days * DAY)


async def save_solo(parlour, person, **options):
    stack_heavenly(parlour)
    await parlour.sit(person, **options)
    await parlour.tap(person, "More", "Save game")


async def adjourn(parlour, *people, **options):
    stack_heavenly(parlour)
    await parlour.sit(*people, **options)
    for person in people:
        await parlour.tap(person, "More", "Adjourn")


async def saved_list(parlour, person, channel=None):
    return await parlour.press(person, await parlour.command(person, "mahjong hand", channel), "Saved games")


async def moderate(parlour, menu, *games):
    page = await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong-mod end"), "Pause or resume")
    return await parlour.press(parlour.aki, page, menu, [str(game) for game in games])


async def test_a_solo_game_sleeps_and_goes_on_anywhere_after_weeks(parlour):
    aki = parlour.aki
    old = parlour.sandbox.add_channel(parlour.guild)
    stack_heavenly(parlour)
    await parlour.sit(aki, channel=old)
    tiles = labels(parlour.panel(aki, old), "move")
    await parlour.tap(aki, "More", "Save game", channel=old)
    assert "Saved for" in old.messages()[-1].text and "Saved" in parlour.panel(aki, old).text
    assert parlour.bot.app.tables.is_free(parlour.guild.id, aki.id)
    await fall_asleep(parlour)
    assert tables_of(parlour)["panels"] == []
    old.delete()
    await parlour.restart(downtime=20 * DAY)
    assert in_memory(parlour) == []

    page = await saved_list(parlour, aki)
    assert "East 1, you have 25,000" in page.text
    assert (
        "closed"
        in (await parlour.press(parlour.ben, await saved_list(parlour, parlour.ben), "hand:1", forged=True)).text
    )
    assert labels(await parlour.press(aki, page, "Resume"), "move") == tiles
    await parlour.restart()
    await declare_tsumo(parlour, aki)
    assert parlour.posted("table") and parlour.posted("standings")


@pytest.mark.parametrize("clock", ["none", "fast"])
async def test_putting_the_phone_down_saves_it_and_the_old_panel_resumes_it(parlour, clock):
    aki = parlour.aki
    await parlour.sit(aki, clock=clock, level="easy")
    panel = parlour.panel(aki)
    if clock == "fast":
        await parlour.wait(50)
    else:
        for minutes in 14.2, 3, 20:  # the panel's token dies on the way, which stops the clock a while
            await skip(parlour, minutes * 60)
    await fall_asleep(parlour)
    await pass_days(parlour, 1)
    await parlour.press(aki, panel, "seat")
    assert parlour.panel(aki).controls("move") and len(parlour.posted("table")) == 1
    assert not any("Saved for" in message.text for message in parlour.channel.messages())


async def test_its_person_is_told_before_it_lapses_even_after_downtime(parlour):
    await save_solo(parlour, parlour.aki)
    await fall_asleep(parlour)
    await pass_days(parlour, 26)
    assert len(parlour.channel.messages()) == 1
    await parlour.restart(downtime=10 * DAY)
    await parlour.wait(3600)
    board, warning = parlour.channel.messages()
    assert list(warning.mentions) == [parlour.aki] and "still waiting" in warning.text and in_memory(parlour) == []
    await pass_days(parlour, 1)
    assert "not resumed in time" in board.text and tables_of(parlour)["open_tables"] == []


async def test_the_limit_is_met_before_a_game_could_be_lost_to_it(parlour):
    aki = parlour.aki
    for _ in range(MOST_SAVED):
        await save_solo(parlour, aki)
    lobby = await parlour.open_lobby(aki)
    assert f"{MOST_SAVED} saved games" in (await parlour.press(aki, lobby, "start")).text
    await parlour.press(aki, lobby, "Cancel")
    page = await saved_list(parlour, aki)
    assert labels(page).count("Resume") == MOST_SAVED
    assert "without a result" in (await parlour.press(aki, page, "Give up")).text
    await parlour.press(aki, page, "Give up")
    assert labels(page).count("Resume") == MOST_SAVED - 1
    await save_solo(parlour, aki)


async def test_all_must_agree_to_adjourn_and_all_must_be_back(parlour):
    aki, ben, *_ = parlour.people
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    await parlour.tap(ben, "More", "Adjourn")
    assert "would adjourn" in parlour.table().text and "1/2 would adjourn" in parlour.panel(aki).text
    assert parlour.panel(aki).controls("move")
    await parlour.tap(aki, "More", "Adjourn")
    (board,) = parlour.channel.messages()
    assert "Adjourned" in board.text
    await fall_asleep(parlour)
    assert "saved game counts" in (await parlour.command(aki, "mahjong score", hand="123456789m234p11z")).text

    assert "Waiting for" in (await parlour.press(ben, board, "Resume")).text
    call = parlour.channel.messages()[-1]
    assert list(call.mentions) == [aki]
    await skip(parlour, 11 * 60)
    assert in_memory(parlour) == []
    assert not (await parlour.press(aki, call, "Resume")).controls("move")
    lobby = await parlour.open_lobby(aki)
    assert "cannot go on yet" in (await parlour.press(ben, board, "Resume")).text
    await parlour.press(aki, lobby, "Cancel")
    await parlour.press(aki, call, "Resume")
    await declare_tsumo(parlour, aki)
    assert "Power 60" in await profile(parlour, aki)


async def test_an_adjourned_ranked_game_is_played_out_when_it_lapses(parlour):
    await adjourn(parlour, parlour.aki, parlour.ben)
    await fall_asleep(parlour)
    await pass_days(parlour, 27.1)
    assert "and it counts" in parlour.channel.messages()[-1].text
    await pass_days(parlour, 3)
    assert parlour.posted("standings") and "Welcome" not in await profile(parlour, parlour.ben)


async def test_nobody_saves_a_ranked_game_alone_once_the_others_have_left(parlour):
    aki, ben, *_ = parlour.people
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    await parlour.tap(ben, "More", "Leave", "Yes")
    await parlour.tap(aki, "More")
    assert not {"Adjourn", "Save game"} & set(labels(parlour.panel(aki)))
    assert "two or more" in (await parlour.press(aki, parlour.panel(aki), "adjourn:1:1", forged=True)).text
    await parlour.press(aki, parlour.panel(aki), "seat:1:away", forged=True)
    await skip(parlour, 30 * 60)
    assert parlour.posted("standings")


async def test_saving_a_ranked_solo_game_again_does_not_put_off_its_result(parlour):
    await configure(parlour, ranked_people=1)
    await save_solo(parlour, parlour.aki)
    await fall_asleep(parlour)
    await pass_days(parlour, 26)
    await parlour.press(parlour.aki, await saved_list(parlour, parlour.aki), "Resume")
    await parlour.tap(parlour.aki, "More", "Save game")
    await fall_asleep(parlour)
    await pass_days(parlour, 2)
    await pass_days(parlour, 2.1)
    assert "Welcome" not in await profile(parlour, parlour.aki)


async def test_a_tournament_waits_for_a_table_that_a_moderator_pauses(parlour):
    aki, ben, *_ = parlour.people
    await sign_up(parlour, aki, ben, rounds=2)
    await start(parlour)
    own = await saved_list(parlour, parlour.cho)
    assert "Manage Messages" in (await parlour.press(parlour.cho, own, "pausing-save", ["1"], forged=True)).text
    assert "Paused 1 table" in (await moderate(parlour, "pausing-save", 1)).text
    await fall_asleep(parlour)
    await parlour.restart(downtime=DAY)
    assert "Round 1 of 2" in notice(parlour).text
    assert "Resumed 1 game" in (await moderate(parlour, "pausing-resume", 1)).text
    stack_heavenly(parlour)
    await win(parlour, aki)
    assert "Round 2 of 2" in notice(parlour).text

    await moderate(parlour, "pausing-save", 2)
    await fall_asleep(parlour)
    assert "Paused by a moderator" in (await parlour.press(ben, notice(parlour), "My hand")).text
    await skip(parlour, 11 * 60)
    question = await parlour.press(aki, await parlour.command(aki, "mahjong-mod tournament"), "Cancel")
    await parlour.press(aki, question, question.controls()[0])
    assert tables_of(parlour)["open_tables"] == []


async def test_the_broadcast_goes_on_with_a_game_that_was_adjourned(parlour):
    await quick_table(parlour, hands=3)
    await play_quick_hand(parlour, 0)
    for person in parlour.people:
        await parlour.tap(person, "More", "Adjourn")
    await fall_asleep(parlour)
    await parlour.restart(downtime=DAY)
    for person in parlour.people:
        await parlour.press(person, await saved_list(parlour, person), "Resume")
    await play_quick_hand(parlour, 1)
    await parlour.wait(60)
    assert len(parlour.posted("result")) == 2
    assert "East 2" in words_of(parlour.posted("broadcast")[-1])


async def test_a_league_does_not_close_over_an_adjourned_game(parlour):
    await open_league(parlour, name="Autumn")
    await adjourn(parlour, *parlour.people, league="Autumn")
    await fall_asleep(parlour)
    assert "is saved, and unfinished" in (await league(parlour, "close")).text


async def test_a_sleeping_game_forgets_a_person_and_is_dealt_afresh_after_a_restore(open_parlour, tmp_path):
    (tmp_path / "disk").mkdir()
    settings = {"KAWA_BACKUP_FOLDER": str(tmp_path / "other-disk")}
    parlour = await open_parlour(database=tmp_path / "disk/kawa.sqlite3", settings=settings)
    aki, zed = parlour.aki, parlour.sandbox.add_person("Zedekiah")
    await save_solo(parlour, zed)
    await adjourn(parlour, aki, zed)
    await fall_asleep(parlour)
    backup = await back_up(parlour)
    await forget(parlour, zed)
    assert traces(parlour, zed) == set()
    await copy_into_place(parlour, backup)
    assert traces(parlour, zed) == set() and files_naming(parlour, zed) == []
    assert len(tables_of(parlour)["open_tables"]) == 1
    panel = await parlour.press(aki, await saved_list(parlour, aki), "Resume")
    assert panel.controls("move") and "Tsumo" not in labels(panel)
    assert "dealt afresh" in parlour.table().text and "Anonymous" in words_of(parlour.table())
