"""What a league's files carry out, and back in."""

import csv
import io

from tests.bot.league_night import exported, league, open_league, preview, real_game, rows_of


def players_in(files):
    return [row["player"] for row in rows_of(files["games.csv"])]


async def test_an_export_holds_only_text_and_imports_with_the_same_names(parlour):
    members = [parlour.sandbox.add_person(name) for name in ("Q;=1+1;", "R\u202e\t=2", "\u202e")]
    await open_league(parlour, "A;=1\u202e")
    await real_game(parlour, [*members, "=G\u2066x"], by=parlour.aki)
    await league(parlour, "team", name="T;@SUM(1)\u202e", player=members[0])
    await league(parlour, "adjust", player=members[0], points="-20", reason='Late\u202e\x1b;"=1+1\t+2')
    assert "reason" in (await league(parlour, "void", game=1, reason="\u202e")).text
    files = await exported(parlour)
    for data in files.values():
        text = data.decode("utf-8-sig")
        assert text.replace("\r\n", "").isprintable()
        for separator in ",;\t":
            cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
            assert [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "@"))] == []
    assert players_in(files) == ["Q;'=1+1;", "R =2", "Anonymous 3", "'=Gx"]

    await open_league(parlour, "Spring")
    without_accounts = files["games.csv"].replace(b"discord", b"other")
    shown = await preview(parlour, without_accounts, league="Spring")
    assert "· Q;=1+1;\n" in shown.text
    await parlour.press(parlour.aki, await preview(parlour, files["games.csv"], league="Spring"), "Import")
    assert players_in(await exported(parlour, league="Spring")) == players_in(files)


async def test_games_that_are_alike_are_each_matched_once(parlour):
    def sheet(*winners):
        games = (
            f"2027-01-01,{n},{winner},40000,B{winner},30000,C{winner},20000,D{winner},10000" for n, winner in winners
        )
        return "\n".join(["date,game" + ",player,score" * 4, *games])

    await open_league(parlour)
    await parlour.press(parlour.aki, await preview(parlour, sheet((1, "X"), (2, "X"), (3, "Y"))), "Import")
    shown = await preview(parlour, sheet((1, "Z"), (2, "Y"), (3, "X"), (4, "X"), (5, "X")))
    assert "New games: 2" in shown.text
    assert "there already: 3" in shown.text


async def test_a_long_cell_is_refused_with_its_place(parlour):
    await open_league(parlour)
    for length, cause in (101, "column 3 is longer than 100"), (131_000, "row is longer than 50,000"):
        answer = await preview(parlour, "date,player,score\n2027-01-01,Aki," + "\u0301" * length)
        assert "Line 2" in answer.text
        assert cause in answer.text
