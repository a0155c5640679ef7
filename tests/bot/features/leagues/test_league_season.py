"""A whole season, checked against standings that are worked out here from its CSV files, with none of Kawa's code."""

from collections import Counter, defaultdict
from random import Random

from tests.bot.clubhouse import declare_tsumo, leap, profile, stack_heavenly
from tests.bot.league_night import exported, league, league_game, open_league, real_game, record, rows_of
from tests.bot.parlour import words_of

UMA_AND_OKA = (40_000, 10_000, -10_000, -20_000)  # Tenhou's, counted from 30,000; a tie goes to the earlier seat
TEAMS = ("Cranes", "竹組", "Tigers", "Winds")


def by_spreadsheet(games, log):
    """Each player's points in the season and in the final, and their number of games."""
    tables = defaultdict(list)
    for row in games:
        if row["status"] == "counted":
            tables[row["game"]].append(row)
    points = {"season": Counter(), "final": Counter()}
    played = Counter()
    for rows in tables.values():
        rows.sort(key=lambda row: (-int(row["score"]), int(row["seat"])))
        for row, prize in zip(rows, UMA_AND_OKA, strict=True):
            points[row["stage"]][row["player"]] += int(row["score"]) - 30_000 + prize
            played[row["player"]] += 1
    for row in log:
        if (row["kind"], row["status"]) == ("adjust", "stands"):
            points[row["stage"]][row["player"]] += round(float(row["points"]) * 1000)
    return points["season"], points["final"], played


def unguarded(name):
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return name.removeprefix("'")


def random_scores(chance):
    scores = [200 * chance.randrange(-10, 200) for _ in range(3)]
    return [*scores, 100_000 - sum(scores)]


def scores_in(games, number):
    return [int(row["score"]) for row in games if row["game"] == str(number)]


async def test_a_whole_season(parlour):
    chance = Random(14)
    names = ("Eri", "Fay", "Gen", "Hal", "Ian", "Jun", "Kai", "Lea", "Mio", "佐藤", "鈴木", "=SUM(A1)")
    people = [*parlour.people, *map(parlour.sandbox.add_person, names)]
    await open_league(parlour, starts="2027-03-01", ends="30 April 2027")
    for number, team in enumerate(TEAMS):
        members = dict(zip(("player", "player2", "player3", "player4"), people[number::4], strict=True))
        await league(parlour, "team", name=team, **members)

    typed = {}
    for week, day in enumerate((11, 18, 25)):
        await leap(parlour, f"2027-03-{day} 19:00Z")
        drawn = chance.sample(people, 16)
        online, *real = (drawn[start : start + 4] for start in range(0, 16, 4))
        if week == 1:
            stack_heavenly(parlour, "tenhou")
            await parlour.sit(*online, league="autumn")
            await parlour.restart()
            await parlour.command(online[0], "mahjong hand")
            await declare_tsumo(parlour, online[0])
        else:
            await league_game(parlour, *online)
        typed[len(typed) + 1] = [169_000, -23_000, -23_000, -23_000]
        for table in real:
            scores = typed[len(typed) + 1] = random_scores(chance)
            card = await record(parlour, table, " ".join(f"{score:,}" for score in scores))
            assert f"game {len(typed)} of" in (await parlour.press(table[2], card, "Confirm")).text

    typed[3] = [31_000, 31_000, 39_200, -1200]
    await league(parlour, "correct", game=3, scores="３１０００ 31,000 39200 -1200", reason="Misread sheet")
    await league(parlour, "void", game=6, reason="Played with 135 tiles")
    await league(parlour, "void", game=7, reason="A slip")
    await league(parlour, "undo", entry=3, reason="The wrong game")
    await league(parlour, "adjust", player=people[5], points="-20", reason="Chombo")
    await league(parlour, "post")
    await league(parlour, "final")

    files = await exported(parlour)
    season, _, _ = by_spreadsheet(rows_of(files["games.csv"]), rows_of(files["log.csv"]))
    leaders = [name for name, _ in season.most_common(4)]
    finalists = [person for person in people if person.name in map(unguarded, leaders)]
    outsider = next(person for person in people if person not in finalists)
    assert "not a finalist" in (await parlour.open_lobby(outsider, league="Autumn")).text
    await leap(parlour, "2027-04-08 19:00Z")
    await league_game(parlour, *finalists)
    await real_game(parlour, finalists[::-1], "52000 24000 18000 6000")
    await league(parlour, "adjust", player=finalists[1], points="+7.5", reason="Yakuman prize")
    closing = await league(parlour, "close")

    files = await exported(parlour)
    games = rows_of(files["games.csv"])
    assert {number: scores_in(games, number) for number in typed} == typed
    assert Counter(row["source"] for row in games) == {"online": 4 * 4, "table": 10 * 4}
    season, final, played = by_spreadsheet(games, rows_of(files["log.csv"]))
    assert sum(played.values()) == 13 * 4 and sum(season.values()) == -20_000 and sum(final.values()) == 7500
    totals = {name: season[name] / 2 + final[name] if name in leaders else season[name] for name in season}
    order = sorted(totals, key=lambda name: (name not in leaders, -totals[name]))
    expected = [(place, name, totals[name] / 1000, played[name]) for place, name in enumerate(order, 1)]
    assert len(expected) == 16 and "'=SUM(A1)" in order

    listed = rows_of(files["standings.csv"])
    assert [(int(row["place"]), row["player"], float(row["points"]), int(row["games"])) for row in listed] == expected
    firsts = Counter(row["player"] for row in games if (row["place"], row["status"]) == ("1", "counted"))
    assert [int(row["firsts"]) for row in listed] == [firsts[name] for name in order]
    by_team = Counter()
    for name, team in {row["player"]: row["team"] for row in games}.items():
        by_team[team] += season[name]
    teams = [(row["team"], round(float(row["points"]) * 1000)) for row in rows_of(files["teams.csv"])]
    assert teams == by_team.most_common()

    shown = await parlour.command(parlour.sandbox.add_person("Visitor"), "mahjong league")
    lines = shown.files[0].alt.splitlines()[1:]
    lines += (await parlour.press(shown.viewer, shown, "Lower")).files[0].alt.splitlines()[1:]
    for line, (place, name, points, count) in zip(lines, expected, strict=True):
        figure = f"{points:+.1f}".replace("-", "−")
        assert line.startswith(f"No. {place} {unguarded(name)}: {figure}, {count} games")
    (posted,) = parlour.posted("league-teams")
    assert posted.files[0].alt.splitlines()[1:] == lines[:10] and "over" in posted.text
    champion = next(person for person in people if person.name == unguarded(order[0]))
    assert "champion" in words_of(closing) and "Autumn · " in await profile(parlour, champion)
