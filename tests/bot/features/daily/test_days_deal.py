"""The day's deal, from its board to the comparison."""

from datetime import date, timedelta

import pytest

from bot.base.catalogue import languages
from bot.features.daily import par, private_games
from bot.features.daily.dealing import EVENT_MODES, rules_for
from bot.features.daily.standings import of_week, streak
from bot.features.daily.store import deals
from bot.features.daily.store.deals import DealSettings
from bot.features.daily.store.tries import Try
from bot.tables.store import games, history
from tests.bot.clubhouse import leap, skip
from tests.bot.features.daily.quick_deal import begin, board, play_deal, play_on, seen_by, stack_deal
from tests.bot.managing import admin_page
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.preferring import prefer
from tests.bot.removed import needs_every_feature

TODAY = date(2027, 3, 10)


async def test_three_people_play_one_deal_across_a_restart_and_a_midnight(parlour):
    aki, ben, cho, _ = parlour.people
    await stack_deal(parlour)
    empty = await board(parlour, aki)
    assert pictures(empty, "daily") and "Nobody has finished" in words_of(empty)
    assert "1. Aki −2,000" in words_of(await play_deal(parlour, aki))
    bens, chos = await begin(parlour, ben), await begin(parlour, cho)
    assert labels(bens, "move") == labels(chos, "move")

    await parlour.restart()
    await leap(parlour, "2027-03-11 00:30Z")
    page = await board(parlour, ben)
    assert "2027-03-11" in words_of(page) and "Nobody has finished" in words_of(page)
    finished = await play_on(parlour, ben, await parlour.press(ben, page, "Finish yesterday's"))
    assert "2027-03-10" in words_of(finished)
    assert "1. Aki −2,000" in words_of(finished) and "1. Ben −2,000" in words_of(finished)

    page = await parlour.press(cho, await board(parlour, cho), "◀ 2027-03-10")
    assert "1. Ben −2,000" in words_of(page) and "Compare" not in labels(page)
    for forged in "deal-compare:2027-03-10", f"deal-compare:2027-03-10:{aki.id}", "deal-share:2027-03-10":
        assert "only for those who have finished" in (await parlour.press(cho, page, forged, forged=True)).text
    for game in 1, 2:
        for kind in "hand", "outcome", "replay", "review", "record", "mjai", "try-hand", "rematch", "takeover":
            custom_id = {"try-hand": f"try-hand:{game}:0:0", "takeover": f"takeover:{game}:ask"}.get(kind)
            answer = await parlour.press(cho, page, custom_id or f"{kind}:{game}", forged=True)
            assert not answer.files and not answer.controls(), kind
    for steps in ("Club", "history-open"), ("Club", "Replay"), ("Club", "Review"), ("Watch",):
        assert not (answer := await parlour.follow(cho, *steps)).files and not answer.controls()
    assert not any(secret in seen_by(parlour, cho) for secret in ("32,000", "tsumo", "dealt in", "Discard"))
    assert [message for message in parlour.channel.messages() if not message.ephemeral] == []

    panel = await parlour.press(cho, page, "Resume")
    page = await play_on(parlour, cho, panel, deals_in=False)
    assert "3. Cho −16,000" in words_of(page)
    await parlour.press(cho, page, "Compare")
    await parlour.press(cho, page, "deal-rival", [str(aki.id)])
    assert "You −16,000 · Aki −2,000" in page.text and "**East 1**, as East · parted on turn 1" in page.text
    assert "You: Discard 1m → another won, **−16,000**" in page.text
    assert "Aki: Discard 8m → dealt in, **−2,000**" in page.text
    assert "**East 4**, as South · played alike" in page.text and "won by tsumo, **+32,000**" in page.text
    assert pictures(page, "parting")


async def test_there_is_one_try_and_it_takes_no_seat(parlour):
    aki = parlour.aki
    await stack_deal(parlour)
    page = await board(parlour, aki)
    shown = page.snapshot()
    panel = await parlour.press(aki, page, "Play")
    assert "Hint" not in labels(panel) and "<t:" not in panel.text
    assert "day's deal" in (await parlour.command(aki, "mahjong score", hand="123456789m234p11z")).text
    await parlour.tap(aki, "More")
    assert "Leave" not in labels(panel)
    await parlour.tap(aki, "Save game")
    await skip(parlour, 120)
    assert parlour.bot.app.tables.by_game == {}
    assert "day's deal" in (await parlour.command(aki, "mahjong score", hand="123456789m234p11z")).text

    await parlour.sit(aki, parlour.ben, clock="none")
    panel = await parlour.press(aki, await board(parlour, aki), "Resume")
    page = await play_on(parlour, aki, panel)
    assert parlour.bot.app.tables.seating(parlour.guild.id, aki.id)
    assert "one try" in (await parlour.press(aki, shown, "Play")).text
    assert pictures(await parlour.command(aki, "mahjong score", hand="123456789m234p11z"))
    await parlour.press(aki, page, "Share")
    shared = parlour.channel.messages()[-1].text
    assert shared.startswith("🀄 Kawa 2027-03-10 · WRC") and "· −2,000 (" in shared and "1-day streak" in shared


async def test_an_unfinished_try_lapses_after_the_next_day(parlour):
    aki = parlour.aki
    await stack_deal(parlour)
    never_begun = (await board(parlour, parlour.ben)).snapshot()
    panel = await begin(parlour, aki)
    tiles = labels(panel, "move")
    await leap(parlour, "2027-03-11 23:00Z")
    await skip(parlour, 120)
    assert "That day is over" in (await parlour.press(parlour.ben, never_begun, "Play")).text
    assert labels(await parlour.press(aki, await board(parlour, aki), "Finish yesterday's"), "move") == tiles
    await parlour.tap(aki, "More", "Save game")
    await skip(parlour, 120)
    await leap(parlour, "2027-03-12 00:00Z")
    page = await board(parlour, aki)
    assert "one try" in (await parlour.press(aki, page, "deal-play:2027-03-10", forged=True)).text
    assert pictures(await parlour.command(aki, "mahjong score", hand="123456789m234p11z"))


async def test_computer_players_who_use_chance_answer_the_same_play_alike_across_a_restart(parlour, monkeypatch):
    """The person makes par's moves, so the whole hand must be par's."""
    for module, name in (par, "PAR_LEVEL"), (par, "OPPONENTS"), (private_games, "OPPONENTS"):
        monkeypatch.setattr(module, name, "random")
    aki = parlour.aki
    await prefer(parlour, aki, text_only=True)
    await begin(parlour, aki)
    deal = await deals.current(parlour.services.database, parlour.guild.id, TODAY)
    pars = await deals.par_steps(parlour.services.database, deal)
    moves = {step.number: step.answers.get(0) for step in history.read_steps(pars, deal.rules)}
    for press in range(12):
        if press == 5:
            await parlour.restart()
        table = parlour.bot.app.tables.by_game[1]
        number = table.snapshot.number
        await table.press(aki.id, number, table.snapshot.deciding[0].index(moves[number]) if moves[number] else None)
        await parlour.settle()
    own = await games.step_rows(parlour.services.database, 1)
    assert len(own) > 30
    assert [events for _, _, events in own] == [events for _, _, events in pars[: len(own)]]


async def test_each_server_has_walls_of_its_own(parlour):
    abroad = parlour.sandbox.add_channel(guild := parlour.sandbox.add_guild())
    await board(parlour, parlour.aki)
    await board(parlour, parlour.aki, abroad)
    here, there = [await deals.current(parlour.services.database, each.id, TODAY) for each in (parlour.guild, guild)]
    assert len({hand.wall.draws for deal in (here, there) for hand in deal.script.hands}) == 8
    assert [hand.round.dealer for hand in here.script.hands] == [0, 1, 2, 3]


@pytest.mark.parametrize("language", [language for language in languages() if language != "en"])
async def test_it_is_played_as_text_in_every_language(open_parlour, language):
    parlour = await open_parlour(locale=language)
    say = languages()[language]
    await prefer(parlour, parlour.aki, text_only=True)
    await stack_deal(parlour)
    page = await play_deal(parlour, parlour.aki, deals_in=False)
    assert "Aki −16,000" in page.text and say("daily.week") in page.text
    await parlour.press(parlour.aki, page, "deal-compare")
    assert say("daily.fate.tsumo", points="+32,000") in page.text
    assert not any(message.files for message in parlour.channel.messages(parlour.aki))


def test_event_modes_take_turns():
    days = [TODAY + timedelta(days=number) for number in range(21)]
    chosen = [rules_for(day, DealSettings(), "marujan") for day in days]
    assert sorted(name for name in chosen if name != "marujan") == sorted(EVENT_MODES)
    assert {rules_for(day, DealSettings("server"), "wrc") for day in days} == {"wrc"}


def test_a_week_gives_stars_for_finishing_par_and_people_beaten():
    def played(deal, user, points):
        return Try(deal, TODAY, 1000, user, f"P{user}", "", 0, points, is_open=points is None)

    week = [played(1, 1, 1000), played(1, 2, 0), played(1, 3, 0), played(1, 4, None), played(2, 2, -9000)]
    assert [(line.place, line.name, line.score) for line in of_week(week)] == [(1, "P1", 4), (2, "P2", 2), (3, "P3", 1)]


def test_a_streak_lives_through_a_day_that_is_not_over():
    days = {TODAY - timedelta(days=number) for number in (0, 1, 3)}
    assert [streak(days, TODAY + timedelta(days=number)) for number in (0, 1, 2)] == [2, 2, 0]


@needs_every_feature
async def test_a_manager_fixes_the_rules_and_has_the_board_posted_with_the_puzzle(parlour):
    aki = parlour.aki
    assert "Three cards" not in words_of(await board(parlour, aki))
    page = await parlour.press(aki, await admin_page(parlour), "The day's deal")
    own = await board(parlour, parlour.ben)
    assert "Manage Server" in (await parlour.press(parlour.ben, own, "deal-post:1", forged=True)).text
    await parlour.press(aki, page, "deal-rules", ["dreamland"])
    assert "Three cards, drawn at the start" in words_of(await board(parlour, aki))
    await parlour.press(aki, page, "deal-rules", ["server"])
    await stack_deal(parlour)
    await play_deal(parlour, parlour.ben)
    await parlour.press(aki, page, "deal-rules", ["dorara"])
    assert "WRC" in words_of(await board(parlour, aki))

    assert "must have a channel" in page.text
    await parlour.press(aki, page, "Post the board")
    await parlour.press(aki, page, "Daily puzzle")
    await parlour.press(aki, page, "puzzle-post-set:channel", [str(parlour.channel.id)])
    await leap(parlour, "2027-03-11 09:00Z")
    await parlour.wait(3600)
    _, post = parlour.posted("daily")
    assert "2027-03-10" in words_of(post) and "1. Ben −2,000" in words_of(post) and "deal is Dorara" in post.text
    assert "Play" in labels(await parlour.press(parlour.cho, post, "Today's deal"))


async def test_its_rules_say_that_it_ends_after_its_own_hands(parlour):
    await stack_deal(parlour)
    panel = await begin(parlour, parlour.aki)
    await parlour.press(parlour.aki, panel, "More")
    assert "made of set hands" in (await parlour.press(parlour.aki, panel, "Rules")).text
