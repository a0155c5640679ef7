"""A profile, its rivals and the history count every game of a member's."""

from tests.bot.clubhouse import profile, quick_game
from tests.bot.league_night import league, open_league, preview, real_game
from tests.bot.parlour import words_of


async def test_every_source_counts_and_a_filter_narrows_it(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    await quick_game(parlour, ben, cho, rules="tenhou")  # +179 and -43
    await quick_game(parlour, cho, ben, rules="tenhou", hints=True)
    await real_game(parlour, [ben, cho, "Eri", "Fay"])
    await league(parlour, "correct", game=1, scores="30000 40000 20000 10000", reason="Swapped")
    await real_game(parlour, [ben, cho, "Eri", "Gen"])
    await league(parlour, "void", game=2, reason="135 tiles")
    sheet = "date,Benny,Cho,Eri,Fay\n2026-05-01,10000,20000,30000,40000"
    await parlour.press(aki, await preview(parlour, sheet), "Import")
    await league(parlour, "link-guest", guest="Benny", player=ben)

    shown = await parlour.command(ben, "mahjong profile")
    for figure in "Power 60", "Four players · 4 games", "Total result +106.0", "4→1→2→2", "ranked games: 1 game":
        assert figure in words_of(shown)
    assert list(shown.controls("profile-source")[0].options) == ["all", "ranked", "online", "table", "import"]
    await parlour.press(ben, shown, "Rivals")
    assert "Cho: 1 above, 3 below, result −60.0.\nEri: 1 above, 1 below" in words_of(shown)
    await parlour.press(ben, shown, "profile-source", ["table"])
    assert "Cho: 0 above, 1 below, result −40.0." in words_of(shown)
    narrowed = words_of(await parlour.press(ben, shown, "Overview"))
    assert "Power 60" in narrowed and "Real tables · 1 game" in narrowed and "Win rate" not in narrowed
    assert "Ranked games · 1 game" in words_of(await parlour.press(ben, shown, "profile-source", ["ranked"]))

    history = await parlour.command(aki, "mahjong history", player=ben)
    assert (history.text.count("Real table"), history.text.count("Imported")) == (2, 1)
    await parlour.press(aki, history, "history-source", ["import"])
    assert "Real table" not in history.text and "4th `−40.0` 10,000 · Ben" in history.text
    assert "Welcome" in await profile(parlour, aki)
