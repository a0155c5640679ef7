"""Neither being forgotten nor a restore gives a second try at walls that were seen."""

import pytest

from bot.features.daily import par
from tests.bot.clubhouse import leap, skip
from tests.bot.erasing import back_up, copy_into_place, files_naming, forget, remove_kawa, run_for, tables_of, traces
from tests.bot.features.daily.quick_deal import begin, board, play_deal, stack_deal
from tests.bot.parlour import labels, words_of


@pytest.fixture
async def parlour(open_parlour, tmp_path):
    """Its backups are on another disk."""
    (tmp_path / "disk").mkdir()
    settings = {"KAWA_BACKUP_FOLDER": str(tmp_path / "other-disk")}
    parlour = await open_parlour(database=tmp_path / "disk/kawa.sqlite3", settings=settings)
    await stack_deal(parlour)
    return parlour


@pytest.mark.parametrize("finishes", [True, False])
async def test_forget_me_erases_a_try_and_gives_no_second(parlour, finishes):
    zed = parlour.sandbox.add_person("Zedekiah")
    unbegun = (await board(parlour, zed)).snapshot()
    if finishes:
        await play_deal(parlour, zed)
    else:
        await begin(parlour, zed)
        await parlour.tap(zed, "More", "Save game")
        await skip(parlour, 120)
    assert "deal_tries" in traces(parlour, zed)
    await forget(parlour, zed)
    assert traces(parlour, zed) == set() and files_naming(parlour, zed) == []
    page = await board(parlour, zed)
    assert "Nobody has finished" in words_of(page) and "had your try" in page.text
    assert "one try" in (await parlour.press(zed, unbegun, "Play")).text
    await leap(parlour, "2027-03-12 00:00Z")
    assert tables_of(parlour)["spent_tries"] == [] and "Play" in labels(await board(parlour, zed))


async def test_a_restore_deals_the_day_again_and_keeps_finished_results(parlour, monkeypatch):
    aki, ben, cho, dai = parlour.people
    await play_deal(parlour, aki)
    await play_deal(parlour, dai)
    old = await begin(parlour, ben)
    seen = labels(old, "move")
    await parlour.tap(ben, "More", "Save game")
    await skip(parlour, 120)
    backup = await back_up(parlour)
    await play_deal(parlour, cho)
    await forget(parlour, dai)
    await copy_into_place(parlour, backup)

    assert traces(parlour, dai) == set()
    own = await board(parlour, aki)
    assert "1. Aki −2,000" in words_of(own) and "Compare" in labels(own) and "Play" not in labels(own)
    assert "restored from a backup" in (await parlour.press(ben, old, "Resume")).text
    monkeypatch.setattr(par, "PAR_LEVEL", "random")  # these walls are not stacked to end at once
    monkeypatch.setattr(par, "OPPONENTS", "random")
    assert labels(await begin(parlour, ben), "move") == labels(await begin(parlour, cho), "move") != seen


async def test_deals_go_with_their_server(parlour):
    await play_deal(parlour, parlour.aki)
    await remove_kawa(parlour)
    await run_for(parlour, 90.1)
    await parlour.wait(900)
    assert [name for name in ("deals", "deal_tries", "par_plays", "games") if tables_of(parlour)[name]] == []
