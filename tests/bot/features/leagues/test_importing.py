"""An import's questions, its links, and Kawa's own export coming back."""

from tests.bot.clubhouse import leap, profile
from tests.bot.erasing import forget, tables_of, traces
from tests.bot.league_night import exported, league, league_game, open_league, preview, real_game, standings
from tests.bot.parlour import words_of

PAD = """Club night
Dag,Eri,Fay,Gen,Hal,Ivy,Notater
3/2/2027,16,4,,-5,-15,rain
4/2/2027,,16,4,-5,-15,
"""


def elsewhere(parlour):
    """From here on, commands go to a new server."""
    parlour.guild = parlour.sandbox.add_guild()
    parlour.channel = parlour.sandbox.add_channel(parlour.guild)


async def take_in(parlour, data, **options):
    return await parlour.press(parlour.aki, await preview(parlour, data, **options), "Import")


async def test_menus_settle_what_a_sheet_leaves_open_and_link_its_guests(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    shown = await preview(parlour, PAD)
    assert "may or may not hold the uma" in shown.text and not shown.controls("league-import")
    await parlour.press(aki, shown, "sheet-answer", ["gain_thousands"])
    assert "What comes first" in shown.text
    await parlour.press(aki, shown, "sheet-answer", ["day"])
    assert "2027-02-03\n1st `+51.0` 41,000 · Eri (guest)" in shown.text and "1 column: G (Notater)" in shown.text

    await parlour.press(aki, shown, "Link guests")
    eri, fay, gen, *_ = shown.controls("sheet-link")
    await parlour.press(aki, shown, eri, [str(ben.id)])
    assert "two people" in (await parlour.press(aki, shown, fay, [str(ben.id)])).text
    await parlour.press(aki, shown, gen, [str(ben.id)])  # two spellings of one member
    await parlour.press(aki, shown, fay, [str(cho.id)])
    assert "3 of them will be linked" in (await parlour.press(aki, shown, "Back")).text
    await parlour.press(aki, shown, "Import")
    assert [line[:17] for line in (await standings(parlour))[:2]] == ["No. 1 Ben: +60.0,", "No. 1 Cho: +60.0,"]
    assert "Four players · 2 games" in await profile(parlour, ben)
    assert "already has every game" in (await preview(parlour, (await exported(parlour))["games.csv"])).text
    await league(parlour, "unlink-guest", guest="Gen")
    assert "Four players · 1 game" in await profile(parlour, ben)


async def test_many_guests_with_long_names_fit_the_pages(parlour):
    names = [f"{'_*' * 14}{number:04}" for number in range(40)]
    notes = ",".join(f"{'#' * 30}{column}" for column in range(60))
    rows = (f"2027-01-01,{name},{(40, 30, 20, 10)[n % 4]}000,-20,{name}{',x' * 60}" for n, name in enumerate(names))
    await open_league(parlour)
    shown = await preview(parlour, "\n".join([f"date,player,score,penalty,team,{notes}", *rows]))
    assert "60 columns" in shown.text and "40 rulings" in shown.text
    await parlour.press(parlour.aki, shown, "Link guests")
    pages = [len((await parlour.press(parlour.aki, shown, "More guests")).controls("sheet-link")) for _ in range(3)]
    assert pages == [16, 8, 16]


async def test_an_export_comes_back_whole_in_a_new_server(parlour):
    aki, ben, cho, dai = parlour.people
    await open_league(parlour, ends="2027-03-11")
    await league(parlour, "team", name="Cranes", player=aki, player2=ben, guests="Reserve")
    await league(parlour, "team", name="竹組", player=cho, guests="Ben")
    await league(parlour, "team", name="Winds", player=dai, guests="Fay")
    await league_game(parlour, aki, ben, cho, dai)
    await real_game(parlour, [cho, "Ben", dai, "Fay"], "+52 +8 -18 -42")
    await real_game(parlour, [ben, "Ben", dai, "Fay"], "30000 30000 20000 20000")
    await real_game(parlour, [dai, ben, cho, aki])
    await league(parlour, "void", game=4, reason="135 tiles")
    for points in "-30", "+2", "-1":  # more than Aki has games
        await league(parlour, "adjust", player=aki, points=points, reason="=Chombo, late")
    await league(parlour, "final", teams=True, places=2, carry="half")
    await leap(parlour, "2027-03-20 12:00Z")
    await real_game(parlour, [cho, aki, "Ben", ben])
    await league(parlour, "adjust", player=cho, points="-20", reason="Chombo")
    before = await exported(parlour)
    assert "already has every game" in (await preview(parlour, before["games.csv"])).text

    elsewhere(parlour)
    await open_league(parlour, ends="2027-03-11")
    await take_in(parlour, before["games.csv"])
    after = await exported(parlour)
    assert (after["standings.csv"], after["teams.csv"]) == (before["standings.csv"], before["teams.csv"])
    assert b"'=Chombo, late" in after["log.csv"]
    await league(parlour, "undo", entry=1, reason="The wrong league")
    assert "No game has counted" in (await standings(parlour))[0] and "teams.csv" not in await exported(parlour)


async def test_an_export_brings_back_nobody_who_has_been_forgotten(parlour):
    aki = parlour.aki
    zed, yan = map(parlour.sandbox.add_person, ("Zedekiah", "Yannick"))
    await open_league(parlour)
    await real_game(parlour, [aki, zed, "Gwendolyn", "Yanni"])
    await league(parlour, "adjust", player=zed, points="-30", reason="Zedekiah was late")
    old = (await exported(parlour))["games.csv"]
    await league(parlour, "link-guest", guest="Yanni", player=yan)
    for person in zed, yan:
        await forget(parlour, person)
    await league(parlour, "forget-guest", guest="Gwendolyn")
    expected = await standings(parlour)
    assert "already has every game" in (await preview(parlour, old)).text

    await open_league(parlour, "Spring")
    shown = await preview(parlour, old, league="Spring")
    assert "3 players have been forgotten" in shown.text and "Zedekiah" not in words_of(shown)
    await parlour.press(aki, shown, "Import")
    assert await standings(parlour, name="Spring") == expected
    assert traces(parlour, zed) == set() and not {"Gwendolyn", "Yanni"} & set(repr(tables_of(parlour)).split("'"))
    assert "Four players · 1 game" in await profile(parlour, aki)  # it is one game, in two leagues


async def test_a_penalty_is_given_once_however_often_its_game_is_imported(parlour):
    game = "2027-01-01,Eri,40000,-20\n,Fay,30000\n,Gen,20000\n,Hal,10000\n"
    await open_league(parlour)
    await take_in(parlour, "date,player,score,penalty\n" + game * 2)
    await take_in(parlour, "date,player,score,penalty\n" + game + game.replace("01-01", "01-08"))
    assert (await standings(parlour))[0] == "No. 1 Eri: +60.0, 2 games."
