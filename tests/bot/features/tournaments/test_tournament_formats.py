"""Threads, Swiss seating, a final, a moderator's word, late entries and replacements."""

from itertools import combinations
from random import Random

import pytest

from bot.features.tournaments import store as tournaments
from bot.tables import open_tables
from engine.club.tournament import Entrant, Outing, seating
from tests.bot.clubhouse import declare_tsumo, profile, stack_heavenly
from tests.bot.features.tournaments.desk import notice, seated, sign_up, standings, start, win
from tests.bot.managing import save_rules
from tests.bot.parlour import labels, words_of


def guests(parlour, count):
    return [parlour.sandbox.add_person(f"Guest{n}") for n in range(count)]


async def next_round(parlour, tables=1, rules="marujan"):
    for _ in range(tables):
        stack_heavenly(parlour, rules)
    return await parlour.press(parlour.aki, notice(parlour), "Start the round")


async def play_round(parlour):
    """Returns the winners."""
    people = parlour.sandbox.world.people
    dealers = [people[table.snapshot.state.seats[0].user_id] for table in parlour.bot.app.tables.by_game.values()]
    for dealer in dealers:
        await win(parlour, dealer)
    return dealers


async def entries(parlour):
    status = await parlour.command(parlour.aki, "mahjong-mod tournament")
    return await parlour.press(parlour.aki, status, "tournament-entries")


async def choose(parlour, page, kind, person):
    return await parlour.press(parlour.aki, page, kind, [str(person.id)])


async def test_swiss_rounds_on_a_moderators_word_and_a_final_with_totals_halved(parlour):
    people = [*parlour.people, *guests(parlour, 2)]
    await sign_up(parlour, *people, rules="sanma", rounds=2, seating="swiss", final="half", start="moderator")
    assert "The best 3 then play a final, with their totals halved" in notice(parlour).text
    await start(parlour, 2, "sanma")
    winners = await play_round(parlour)
    await parlour.restart(downtime=3600)
    assert "**Round 2 of 2** starts when a moderator" in notice(parlour).text and not parlour.bot.app.tables.by_game
    assert "Manage" in (await parlour.press(parlour.ben, notice(parlour), "Start the round")).text
    stale = notice(parlour).snapshot()
    await next_round(parlour, 2, "sanma")
    assert "No round is waiting" in (await parlour.press(parlour.aki, stale, "Start the round")).text
    assert set(winners) < set(seated(parlour)[0])
    leader, runner_up = await play_round(parlour)
    best = [line.partition(":")[0].split()[-1] for line in standings(parlour)[:3]]
    assert f"{leader.name}: +316.0" in standings(parlour)[0]
    await next_round(parlour, 1, "sanma")
    (finalists,) = seated(parlour)
    assert "Final" in notice(parlour).text and {person.name for person in finalists} == set(best)
    assert runner_up in finalists
    assert await play_round(parlour) == [leader]
    assert standings(parlour)[0] == f"王 (king) {leader.name}: +316.0, final +158.0, belt."  # 316 / 2 + 158
    assert ["final" in line for line in standings(parlour)] == [True] * 3 + [False] * 3


async def test_a_late_entry_pays_for_missed_rounds_and_a_replacement_inherits_a_game_in_play(parlour):
    aki, ben, cho, dai = parlour.people
    await sign_up(parlour, aki, ben, rounds=2, start="moderator")
    await start(parlour)
    assert "Late entry or replacement" not in labels(await parlour.follow(ben, "menu:club", "tournament-show"))
    page = await entries(parlour)
    assert "Cho plays from the next round" in (await choose(parlour, page, "tournament-late", cho)).text
    assert "already entered" in (await choose(parlour, page, "tournament-late", ben)).text
    assert "an app cannot" in (await choose(parlour, page, "tournament-late", parlour.sandbox.world.bot)).text
    assert "not in this tournament" in (await choose(parlour, page, "tournament-leaver", dai)).text
    await choose(parlour, page, "tournament-leaver", aki)
    assert "Dai takes the place of Aki" in (await choose(parlour, page, "tournament-late", dai)).text
    await win(parlour, aki)
    totals = {line.split(",")[0].split(" ", 2)[-1] for line in standings(parlour)}
    assert totals == {"Ben: −59.0", "Cho: −30.0", "Dai: +227.0"}
    await next_round(parlour)
    assert seated(parlour) == [[ben, cho, dai]]
    assert (
        "no round left" in (await choose(parlour, await entries(parlour), "tournament-late", *guests(parlour, 1))).text
    )
    await play_round(parlour)
    assert standings(parlour)[0].startswith("王 (king) Ben: +168.0") and "Dai: +148.0" in standings(parlour)[1]


async def test_128_people_are_seated_in_threads_and_can_find_their_standing(parlour):
    aki = parlour.aki
    assert "Create Public Threads" in (await parlour.command(aki, "mahjong-mod tournament", threads=True)).text
    parlour.guild.allow("create_public_threads")
    await sign_up(parlour, threads=True, rounds=1)
    *people, last, extra = guests(parlour, 129)
    tournament = await tournaments.open_in(parlour.services.database, parlour.guild.id)
    async with parlour.services.database.transaction() as transaction:
        for person in people:
            await tournaments.enter(transaction, tournament, Entrant(person.id, person.name * 4, "", "en-US"))
    await parlour.press(last, notice(parlour), "Enter")
    assert "is full" in (await parlour.press(extra, notice(parlour), "Enter")).text
    assert "(128/128)" in notice(parlour).text
    await start(parlour, 0)
    threads = [channel for channel in parlour.guild.channels if channel.parent]
    calls = [thread.find("tournament") for thread in threads]
    assert len(threads) == 32 and all(len(parlour.posted("table", thread)) == 1 for thread in threads)
    assert sorted(person.id for call in calls for person in call.mentions) == [each.id for each in (*people, last)]
    assert all(f"<#{thread.id}>" in notice(parlour).text for thread in threads) and not parlour.posted("table")
    for thread in threads:
        thread.delete()
    (final,) = await parlour.until(lambda: parlour.posted("tournament"))
    page = await parlour.press(last, final, "All standings")
    assert f"No. 128 {last.name}" in words_of(page) and labels(page) == ["◀ Previous"]


async def test_a_round_waits_for_threads_and_for_room(parlour, monkeypatch):
    aki, ben, cho, _ = parlour.people
    monkeypatch.setattr(tournaments, "MOST_TABLES", 0)
    monkeypatch.setattr(open_tables, "TABLES_A_SERVER", 1)
    parlour.guild.allow("create_public_threads")
    await sign_up(parlour, aki, ben, threads=True, rounds=1)
    parlour.guild.allow()
    await start(parlour, 0)
    assert "could not open its threads" in notice(parlour).text
    parlour.guild.allow("create_public_threads")
    lobby = await parlour.open_lobby(cho)
    await next_round(parlour)
    assert "waiting for other games" in notice(parlour).text
    await parlour.press(cho, lobby, "cancel")
    await parlour.restart(downtime=20)
    (thread,) = (channel for channel in parlour.guild.channels if channel.parent)
    await parlour.press(aki, thread.find("tournament"), "My hand")
    await declare_tsumo(parlour, aki, thread)
    assert "Aki wins the tournament" in parlour.posted("tournament")[-1].text


async def test_a_tournament_can_be_broadcast_and_says_so_before_anyone_enters(parlour):
    await sign_up(parlour, parlour.aki, parlour.ben, rounds=1, watch="open")
    assert "Broadcast on" in notice(parlour).text
    await parlour.restart()
    await start(parlour)
    await play_round(parlour)
    await parlour.wait(30)
    assert parlour.posted("broadcast")


async def test_a_tournament_takes_a_saved_name_and_its_games_are_ranked(parlour):
    aki = parlour.aki
    await save_rules(parlour, "Club night", "marujan+wareme")
    await sign_up(parlour, aki, parlour.ben, rules="ＣＬＵＢ night", rounds=1)
    assert "**Club night · " in notice(parlour).text
    await start(parlour, rules="marujan+wareme")
    await win(parlour, aki)
    assert "1 game" in await profile(parlour, aki)


@pytest.mark.parametrize("seats", [3, 4])
def test_128_people_never_meet_twice_in_ten_rounds(seats):
    chance = Random(seats)
    outings = dict.fromkeys(range(128), ())
    met = []
    for number in range(1, 11):
        entrants = [Entrant(user_id, "", "", "", outings=own) for user_id, own in outings.items()]
        for place, table in enumerate(seating(entrants, seats, chance)):
            met += combinations(sorted(each.user_id for each in table), 2)
            outings |= {each.user_id: (*each.outings, Outing(number, 100 * number + place)) for each in table}
    assert len(met) == len(set(met)) > 1200
