"""L1 to L5: what a game does to its players, as the standings and the profile show it."""

import asyncio
import sqlite3

import pytest

from bot.base.store.choices import Preferences
from bot.features.ranks.store import careers
from bot.features.ranks.store.careers import Club, Member
from engine.club.career import Career
from tests.bot.clubhouse import configure, declare_tsumo, line_of, profile, quick_game, ranking, stack_heavenly
from tests.bot.parlour import labels, pictures, words_of


async def give(parlour, person, **career):
    async with parlour.services.database.transaction() as transaction:
        member = Member(person.id, person.name, "", Career(**career))
        await careers.save_member(transaction, Club(parlour.guild.id, 4), member)


async def test_l1_only_some_games_are_ranked(parlour):
    aki, ben, cho = parlour.people[:3]
    assert "Unranked: a single hand" in await quick_game(parlour, aki, ben, length="hand")
    assert "Unranked: mixed rules" in await quick_game(parlour, aki, ben, rules="marujan+dorara")
    assert "Unranked: hints were on" in await quick_game(parlour, aki, ben, hints=True)
    assert "Unranked: fewer than 2 people" in await quick_game(parlour, aki)
    await configure(parlour, ranked_people=4)
    assert "Unranked: fewer than 4 people" in await quick_game(parlour, aki, ben, cho)
    assert "Power 0, 30 more for 19 kyu, Four players · 5 games" in await profile(parlour, aki)
    assert "Power 60 (+60)" in await quick_game(parlour, aki, ben, cho, rules="sanma")  # a full table is enough
    await configure(parlour, ranked_people=1)
    assert "Power 60 (+60)" in await quick_game(parlour, aki)


async def test_l2_flags_go_by_place_double_in_a_south_game_and_stop_at_zero(parlour):
    aki, ben, cho, dai = parlour.people
    await give(parlour, cho, flags=10)
    await give(parlour, dai, flags=4)

    async def flags_after(*people, **options):
        assert "Flags" not in await quick_game(parlour, *people, **options)
        club = Club(parlour.guild.id, len(people))
        members = await careers.members(parlour.services.database, club, [person.id for person in people])
        return [members[person.id].career.flags for person in people]

    assert await flags_after(aki, ben, cho, dai) == [3, 1, 8, 1]
    assert await flags_after(aki, ben, cho, dai, length="south") == [9, 3, 4, 0]
    assert await flags_after(aki, ben, cho, rules="sanma") == [3, 0, 0]
    assert await flags_after(cho, ben, aki, rules="sanma") == [3, 0, 0]


async def test_the_standings_tell_only_of_power_that_has_moved(parlour):
    standings = await quick_game(parlour, *parlour.people)
    assert "Power 60 (+60)" in standings
    assert "Power 0" not in standings


async def test_l3_power_sets_the_rank_and_falls_only_from_10_kyu(parlour):
    aki, ben, cho, dai = parlour.people
    for person, power in (aki, 1290), (ben, 0), (cho, 299), (dai, 300):
        await give(parlour, person, power=power)
    standings = await quick_game(parlour, aki, ben, cho, dai)
    assert "Power 1,350 (+60), Promoted to 1 dan!" in line_of("Aki", standings)
    assert "Power 39 (+39), Promoted to 19 kyu!" in line_of("Ben", standings)  # 20, and 9 and 10 for two upsets
    assert "Power 300 (+1), Promoted to 10 kyu!" in line_of("Cho", standings)
    assert "Power 294 (−6), Down to 11 kyu" in line_of("Dai", standings)
    standings = await quick_game(parlour, cho, dai, ben, aki, length="south")
    assert "Power 1,218 (−132), Down to 1 kyu" in line_of("Aki", standings)
    assert "Aki: 1 kyu, Power 1,218, 82 more for 1 dan" in await profile(parlour, ben, player=aki)


async def test_l4_chips_add_up_across_games(parlour):
    aki, ben = parlour.aki, parlour.ben
    assert "Chips +60" in line_of("Aki", await quick_game(parlour, aki, ben))
    await quick_game(parlour, ben, aki)
    await quick_game(parlour, aki, ben, rules="tenhou")  # which has none
    assert "Chips +40" in await profile(parlour, aki)


async def test_l5_a_comeback_is_first_place_taken_in_the_last_settlement(parlour):
    aki, ben = parlour.aki, parlour.ben
    assert "Comeback" not in await quick_game(parlour, aki, ben)  # the first dealer led on the tie
    parlour.chance.stack(["147m258p369s1234z", "123456789m11p23s"], "4s")
    await parlour.sit(aki, ben, length="east")
    await parlour.tap(aki, "4s")
    await parlour.tap(ben, "Ron")
    standings = words_of(parlour.posted("standings")[-1])
    assert "Comeback!" in line_of("Ben", standings) and standings.count("Comeback") == 1
    assert "Comebacks 1" in await profile(parlour, ben)
    record = await profile(parlour, aki)
    assert "Places: 1st 50%, 2nd 0%, 3rd 0%, 4th 50%" in record and "Latest games: 1→4" in record
    assert "Win rate 50.0%, Deal-in rate 50.0%, Riichi rate 0.0%, Call rate 0.0%" in record
    assert "Best hand: 4× yakuman · 192,000" in record and "Daisangen" in record


async def test_a_game_counts_once_even_if_its_first_commit_fails(parlour, monkeypatch):
    aki, ben, save_member = parlour.aki, parlour.ben, careers.save_member

    async def fill_the_disk(transaction, club, member):
        await save_member(transaction, club, member)
        raise sqlite3.OperationalError("database or disk is full")

    stack_heavenly(parlour)
    await parlour.sit(aki, ben, length="east")
    with monkeypatch.context() as patch:
        patch.setattr(careers, "save_member", fill_the_disk)
        await declare_tsumo(parlour, aki)
    assert not parlour.posted("standings") and "0 games" in await profile(parlour, aki)
    await declare_tsumo(parlour, aki)
    await parlour.restart()
    assert "Power 60, 30 more for 17 kyu, Four players · 1 game." in await profile(parlour, aki)
    assert len(parlour.posted("standings")) == 1


async def test_servers_and_seat_counts_are_kept_apart(parlour):
    aki, ben = parlour.aki, parlour.ben
    elsewhere = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await quick_game(parlour, aki, ben)
    await quick_game(parlour, ben, aki, rules="sanma", length="south")
    await parlour.wait(3600)
    assert "Welcome" in await profile(parlour, aki, elsewhere)
    assert (await ranking(parlour, aki, elsewhere, period="all"))[0] == "The throne is empty"
    here = await parlour.command(ben, "mahjong profile")
    assert "Power 20," in words_of(here)
    there = await parlour.command(ben, "mahjong profile", elsewhere)
    forged = await parlour.press(ben, there, f"profile:{ben.id}:4", forged=True)
    assert "no profile" in forged.text
    await parlour.press(ben, here, "Three players")
    assert "Power 120," in words_of(here) and labels(here)[-2:] == ["Four players", "Share"]
    assert "Power 60 (+60)" in await quick_game(parlour, aki, ben, channel=elsewhere)


@pytest.mark.parametrize(("locale", "welcome", "vacant"), [("en-US", "Welcome", "empty"), ("ja", "ようこそ", "空位")])
async def test_a_newcomer_in_an_empty_server_gets_pictures(open_parlour, locale, welcome, vacant):
    parlour = await open_parlour(locale=locale)
    assert welcome in pictures(await parlour.command(parlour.aki, "mahjong profile"), "profile")[0].alt
    assert vacant in pictures(await parlour.command(parlour.aki, "mahjong ranking"), "ranking")[0].alt


async def test_the_club_speaks_japanese(open_parlour):
    parlour = await open_parlour(locale="ja")
    standings = await quick_game(parlour, parlour.aki, parlour.ben)
    assert "雀力 60（+60）、18級に昇級！" in standings
    await parlour.wait(1800)
    assert "合計スコア · 通算（ベルト）" in await profile(parlour, parlour.aki)
    assert (await ranking(parlour))[0] == "王 Aki：+227.0、1戦、18級。"


async def test_a_profile_is_private_until_shared_and_names_stay_text(parlour):
    loud = parlour.sandbox.add_person("@everyone **x**")
    await quick_game(parlour, loud, parlour.ben)
    answer = await parlour.command(loud, "mahjong profile")
    assert answer.ephemeral and not parlour.posted("profile")
    await asyncio.gather(loud.press(answer, answer.controls()[-1]), loud.press(answer, answer.controls()[-1]))
    assert "just shared" in (await parlour.press(loud, answer, "Share")).text
    (shared,) = parlour.posted("profile")
    assert "**x**" not in shared.text and not shared.mentions
    choices = parlour.services.choices
    await choices.set_preferences(parlour.guild.id, loud.id, Preferences(text_only=True))
    for name in "profile", "ranking":
        answer = await parlour.command(loud, f"mahjong {name}")
        assert not answer.files and "Four players" in answer.text and "**x**" not in answer.text
