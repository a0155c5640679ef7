"""One person cannot spoil a table for the others, or gain by going."""

import asyncio

import pytest

from bot.chat.threads import may_open_thread
from bot.tables.admission import MOST_REQUESTS
from tests.bot.clubhouse import declare_tsumo, line_of, profile, quick_game, stack_heavenly
from tests.bot.league_night import open_league, standings
from tests.bot.parlour import labels, words_of

MINUTE = 60


def pings(parlour):
    return [message for message in parlour.channel.messages() if message.mentions]


def lobbies(parlour, channel=None):
    return [message for message in (channel or parlour.channel).messages() if message.controls("cancel")]


def seat_panel(parlour, person):
    return [each for each in parlour.channel.messages(person) if each.ephemeral and each.controls("leave")][-1]


async def set_clock(parlour, person, clock):
    editor = await parlour.press(person, lobbies(parlour)[0], "Rules")
    await parlour.press(person, editor, "terms-page", ["time"])
    await parlour.press(person, editor, "terms-set:1:time:clock", [clock])


async def leave(parlour, *people):
    for person in people:
        await parlour.tap(person, "More", "Leave", "Yes, leave")


async def games_of(parlour, person):
    return len(await parlour.services.database.read("SELECT * FROM results WHERE user_id = ?", person.id))


# Terms


@pytest.mark.parametrize("what", ["clock", "level", "broadcast"])
async def test_changed_terms_wait_for_everyones_word(parlour, what):
    aki, ben, *_ = parlour.people
    lobby = await parlour.open_lobby(aki)
    await parlour.press(ben, lobby, "Join")
    if what == "clock":
        await set_clock(parlour, ben, "none")
    else:
        await parlour.press(ben, lobby, what, ["easy"] if what == "level" else None)
    assert f"waits for <@{aki.id}>" in (await parlour.press(ben, lobby, "Start")).text
    assert "**Aki** *yet to accept" in lobby.text and labels(seat_panel(parlour, aki)) == ["Accept", "Leave"]
    await parlour.restart()
    await parlour.press(aki, seat_panel(parlour, aki), "Accept")
    await parlour.press(ben, lobby, "Start")
    assert parlour.posted("table")


async def test_a_press_accepts_only_the_terms_that_it_was_shown_with(parlour):
    aki, ben, cho, dai = parlour.people
    lobby = await parlour.open_lobby(aki)
    seen = lobby.snapshot()
    await set_clock(parlour, aki, "none")
    for person in ben, cho, dai:
        await parlour.press(person, seen, "Join")
    await parlour.press(ben, seen, "Start")
    assert not parlour.posted("table")
    await parlour.wait(5)
    (ping,) = pings(parlour)
    assert set(ping.mentions) == {ben, cho, dai} and "no clock" in ping.text
    await parlour.press(dai, ping, "Leave")
    for person in ben, cho:
        await parlour.press(person, ping, "Accept")
    await parlour.press(aki, lobby, "Start")
    assert "Dai" not in words_of(parlour.table())


async def test_whoever_changes_the_terms_and_goes_quiet_holds_nobody_up(parlour):
    aki, ben, *_ = parlour.people
    lobby = await parlour.open_lobby(aki)
    await parlour.press(ben, lobby, "Join")
    await set_clock(parlour, ben, "none")
    await set_clock(parlour, aki, "normal")
    await parlour.press(aki, lobby, "Start")
    assert parlour.posted("table")


async def test_an_invitation_shows_the_terms_that_its_button_accepts(parlour):
    aki, ben, *_ = parlour.people
    lobby = await parlour.open_lobby(aki, clock="none")
    page = await parlour.press(aki, lobby, "Invite")
    await parlour.press(aki, page, "guests-set:1:invite", [str(ben.id)])
    assert "no clock" in pings(parlour)[0].text


# Ranks


@pytest.mark.parametrize(("options", "why"), [({"clock": "none"}, "no clock"), ({"level": "easy"}, "easy computers")])
async def test_no_clock_and_easy_computers_make_a_game_unranked(parlour, options, why):
    assert f"Unranked: {why}" in await quick_game(parlour, parlour.aki, parlour.ben, **options)
    assert await games_of(parlour, parlour.aki) == 0


async def test_a_full_table_is_ranked_whatever_the_level_of_its_computers(parlour):
    assert "Unranked" not in await quick_game(parlour, *parlour.people, level="easy")


async def test_a_win_is_unranked_if_the_other_person_has_left_but_their_loss_counts(parlour):
    aki, ben, *_ = parlour.people
    parlour.chance.stack(["19m19p19s123z2468m", "555666777z111p9s"], "5p 9s")
    await parlour.sit(ben, aki, level="normal")
    await leave(parlour, ben)
    if "Pass" in labels(parlour.panel(aki)):
        await parlour.tap(aki, "Pass")
    ended = words_of(await parlour.play(aki))
    assert "Unranked: too few played" in line_of("Aki", ended) and "Left: no gain" in line_of("Ben", ended)
    assert [await games_of(parlour, person) for person in (aki, ben)] == [0, 1]


async def test_someone_who_leaves_late_has_still_played_the_game(parlour):
    aki, ben, *_ = parlour.people
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    await leave(parlour, ben)  # no turn of his is played for him
    await declare_tsumo(parlour, aki)
    assert [await games_of(parlour, person) for person in (aki, ben)] == [1, 1]


@pytest.mark.parametrize("way", ["leave", "step away"])
async def test_a_ranked_game_that_everyone_deserts_is_played_out_and_gains_them_nothing(parlour, way):
    aki, ben, *_ = parlour.people
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    if way == "leave":
        await leave(parlour, ben, aki)
    else:
        for person in ben, aki:
            await parlour.tap(person, "More", "Step away")
        assert "substitutes finish the game" in parlour.table().text
        await parlour.wait(30 * MINUTE)
    assert "Power" not in line_of("Aki", words_of(parlour.posted("standings")[0]))
    assert [await games_of(parlour, person) for person in (aki, ben)] == [1, 1]
    assert "Welcome" not in await profile(parlour, ben)


async def test_a_league_game_that_everyone_leaves_is_played_out(parlour):
    await open_league(parlour, name="Autumn")
    stack_heavenly(parlour)
    await parlour.sit(*parlour.people, league="Autumn", clock="none")
    await leave(parlour, *reversed(parlour.people))
    assert "Ben" in str(await standings(parlour))


async def test_kawa_judges_no_hand_for_someone_in_a_ranked_game(parlour):
    aki, ben, cho, _ = parlour.people
    elsewhere = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    log = parlour.sandbox.world.attach("game.json", b"{}")
    stack_heavenly(parlour)
    await parlour.sit(aki, ben)
    await parlour.sit(cho)
    for channel in parlour.channel, elsewhere:
        assert "judges no hand" in (await parlour.command(ben, "mahjong score", channel, hand="123456789m1123p5z")).text
        assert "judges no hand" in (await parlour.command(ben, "mahjong history", channel, file=log)).text
    assert (await parlour.command(cho, "mahjong score", hand="123456789m1123p5z")).files
    await declare_tsumo(parlour, aki)
    assert (await parlour.command(ben, "mahjong score", hand="123456789m1123p5z")).files


# Asking for a seat


async def ask(parlour, person):
    offer = await parlour.press(person, parlour.table(), "hand")
    stale = offer.snapshot()
    await parlour.press(person, offer, "Ask for a seat")
    return offer, stale


async def test_a_person_asks_for_a_seat_once_a_game(parlour):
    await parlour.sit(parlour.aki)
    private, offer = await ask(parlour, parlour.ben)
    await parlour.press(parlour.ben, private, "Withdraw")
    await parlour.restart()
    assert "once in a game" in (await parlour.press(parlour.ben, offer, "Ask for a seat")).text
    assert labels(await parlour.press(parlour.ben, parlour.table(), "hand")) == []
    assert len(pings(parlour)) == 1


async def test_being_forgotten_does_not_let_someone_ask_for_ever(parlour):
    ben = parlour.ben
    await parlour.sit(parlour.aki)
    for _ in range(MOST_REQUESTS):
        await ask(parlour, ben)
        await parlour.press(ben, await parlour.command(ben, "mahjong forget-me"), f"forget:{ben.id}:here")
    assert labels(await parlour.press(ben, parlour.table(), "hand")) == []


async def test_a_request_that_was_saved_but_not_posted_is_posted_after_a_restart(parlour):
    await parlour.sit(parlour.aki)
    outage = parlour.sandbox.fail(status=503, times=None, method="POST", path="^/channels/")
    await ask(parlour, parlour.ben)
    await parlour.stop()
    outage.clear()
    assert pings(parlour) == []
    for _ in range(2):
        await parlour.start()
        assert [labels(each) for each in pings(parlour)] == [["Let them in", "Not this game"]]
        await parlour.stop()


# Lobbies


async def play_now(parlour, person):
    await parlour.command(person, "mahjong find", minutes=60)
    return await parlour.press(person, parlour.channel.find("gathering"), "Play now")


async def test_one_person_holds_one_lobby(parlour):
    ben = parlour.ben
    await play_now(parlour, ben)
    assert "keeping a seat for you" in (await play_now(parlour, ben)).text
    for _ in range(3):
        await parlour.wait(3 * MINUTE)
        await play_now(parlour, ben)
        assert len(lobbies(parlour)) == 1
    await parlour.open_lobby(ben)
    assert len(lobbies(parlour)) == 1


async def test_tables_for_one_time_give_one_person_one_lobby(parlour):
    for _ in range(3):
        await parlour.command(parlour.ben, "mahjong find", time="12:40")
    await parlour.wait(10 * MINUTE)
    assert len(lobbies(parlour)) == 1


async def test_an_empty_lobby_can_be_declined_and_once_nobody_is_expected_anyone_can_cancel_it(parlour):
    _, ben, cho, _ = parlour.people
    await play_now(parlour, ben)
    await parlour.press(ben, lobbies(parlour)[0], "Leave")
    assert lobbies(parlour) == []
    await play_now(parlour, ben)
    assert "can cancel" in (await parlour.press(cho, lobbies(parlour)[0], "Cancel")).text
    await parlour.wait(3 * MINUTE)
    await parlour.press(cho, lobbies(parlour)[0], "Cancel")
    assert lobbies(parlour) == []


@pytest.mark.parametrize("way", ["start", "queue"])
async def test_a_fifth_table_gets_a_thread(parlour, way):
    eve = parlour.sandbox.add_person("Eve")
    for person in parlour.people:
        await parlour.open_lobby(person)
    assert "Create Public Threads" in (await parlour.open_lobby(eve)).text
    parlour.guild.allow("create_public_threads")
    while not may_open_thread(parlour.bot, parlour.channel.id):  # the gateway has yet to say so
        await asyncio.sleep(0.01)
    answer = await (parlour.open_lobby(eve) if way == "start" else play_now(parlour, eve))
    thread = parlour.sandbox.world.channels[int(answer.text.split("<#")[1].split(">")[0])]
    assert thread is not parlour.channel and len(lobbies(parlour)) == 4
    (ping,) = [message for message in thread.messages() if message.mentions == [eve]]
    await parlour.press(eve, ping, "join")
    await parlour.press(eve, lobbies(parlour, thread)[0], "Start")
    assert parlour.posted("table", thread) and parlour.panel(eve, thread)
