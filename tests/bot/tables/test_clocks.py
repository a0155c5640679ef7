"""Clocks, switches, pings, the substitute and leaving (L9)."""

from tests.bot.deadlines import due
from tests.bot.dealing import deal
from tests.bot.hands import IDLE, PINFU, with_pinfu_in_south
from tests.bot.parlour import labels, words_of

QUIET_DRAWS = "9m 9p 1s 8s 9m 9p 1s 8s 9m 7z 6z 7z"


def pings(parlour):
    return [message.mentions for message in parlour.channel.messages() if message.mentions]


async def test_slow_moves_spend_the_bank(parlour):
    aki, *others = await deal(parlour, with_pinfu_in_south(), QUIET_DRAWS)
    assert due(parlour, aki) == 60
    await parlour.wait(35)
    await parlour.discard_drawn(aki, *others)
    assert due(parlour, aki) == 20 + 25


async def test_two_timeouts_bring_the_substitute_and_one_press_sends_it_off(parlour):
    aki, *others = await deal(parlour, with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.wait(59)
    assert "River" not in words_of(parlour.table())
    await parlour.wait(1)
    assert "River: 9m" in words_of(parlour.table())
    await parlour.discard_drawn(*others)
    await parlour.wait(20)
    assert "substitute is playing" in parlour.panel(aki).text
    assert "away" in words_of(parlour.table())
    await parlour.tap(aki, "Take my seat back")
    assert "away" not in words_of(parlour.table())


async def test_a_timeout_takes_a_win(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "8m")
    await parlour.tap(aki, "8m")
    await parlour.wait(60)
    assert "Ben (South): Ron" in words_of(parlour.posted("result")[0])


async def test_a_claim_shows_nowhere_and_times_out_as_a_pass(parlour):
    aki, ben, cho, _ = await deal(parlour, [IDLE[0], PINFU, "44m22368p2468s55z", IDLE[2]], "9m 9p")
    await parlour.tap(ben, "No calls")
    await parlour.tap(aki, "4m")
    before = [message.snapshot() for message in parlour.channel.messages(ben)]
    assert "Pon" in labels(parlour.panel(cho))
    await parlour.wait(7)
    assert [message.revision for message in parlour.channel.messages(ben)] == [each.revision for each in before]
    await parlour.wait(1)
    assert "Your turn" in parlour.panel(ben).text


async def test_auto_win_and_auto_discard_in_riichi(parlour):
    aki, ben, cho, dai = await deal(parlour, with_pinfu_in_south(), "9m 9p 1s 8s 9m 7z 8m")
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "Auto-win", "Riichi", "9p")
    assert "✓Auto-discard" in labels(parlour.panel(ben))
    await parlour.discard_drawn(cho, dai, aki, cho)
    assert "Ben (South): Ron 8m" in words_of(parlour.posted("result")[0])


async def test_auto_discard_stops_at_a_win(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m 8m")
    await parlour.tap(ben, "More", "Auto-discard")
    await parlour.tap(aki, "9m")
    assert "Tsumo" in labels(parlour.panel(ben))


async def test_a_late_player_is_pinged_once_and_the_ping_is_deleted(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.wait(19)
    assert pings(parlour) == []
    await parlour.wait(30)
    assert pings(parlour) == [[aki]]
    await parlour.tap(aki, "9m")
    assert pings(parlour) == []


async def test_a_table_where_all_are_away_pauses_and_later_closes(parlour):
    aki, ben, *_ = parlour.people
    await parlour.sit(aki, ben, level="easy")
    for person in ben, aki:
        await parlour.tap(person, "More", "Step away")
    table = parlour.table()
    assert "Everyone is away" in table.text
    await parlour.wait(29 * 60)
    assert "River" not in words_of(table)
    await parlour.press(aki, table, "My hand")
    assert due(parlour, aki) == 60
    await parlour.tap(aki, "More", "Step away")
    await parlour.wait(30 * 60)
    assert "stayed paused too long" in table.text


async def test_leaving_asks_first_and_the_game_goes_on(parlour):
    aki, ben = parlour.aki, parlour.ben
    await parlour.sit(aki, ben, length="hand", level="easy")
    await parlour.tap(aki, "More", "Leave", "Stay")
    assert "Your turn" in parlour.panel(aki).text
    await parlour.tap(aki, "More", "Leave", "Yes, leave")
    assert await parlour.open_lobby(aki)
    assert "Aki" in words_of(await parlour.play(ben))


async def test_the_last_to_leave_closes_the_table(parlour):
    table = await parlour.sit(parlour.aki)
    await parlour.tap(parlour.aki, "More", "Leave", "Yes, leave")
    assert "Everyone has left" in table.text


async def test_a_slam_is_for_show_and_once_a_hand(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.tap(aki, "More", "Slam next", "9m")
    assert "Aki slams" in parlour.table().text
    assert "Aki slams" in parlour.panel(ben).text
    assert words_of(parlour.table()).count("25,000") == 4
    await parlour.tap(aki, "More")
    assert "Slam next" not in labels(parlour.panel(aki))
    await parlour.tap(ben, "9p")
    assert "slams" not in parlour.table().text


async def test_pace_spaces_out_computer_players_and_results(open_parlour):
    parlour = await open_parlour(pace=2)
    parlour.chance.stack(["19m19p19s123z2468m", *IDLE], "5p")
    await parlour.sit(parlour.aki, level="easy")
    await parlour.tap(parlour.aki, "Nine terminals")
    await parlour.wait(39)
    assert len(parlour.posted("table")) == 1
    await parlour.wait(2)
    assert "River" not in words_of(parlour.table())
    await parlour.wait(1)
    assert words_of(parlour.table()).count("River") == 1


async def test_the_next_hand_is_dealt_once_everyone_has_read_the_result(open_parlour):
    parlour = await open_parlour(pace=1)
    aki, *_ = await deal(parlour, ["19m19p19s123z2468m"], "5p")
    await parlour.tap(aki, "Nine terminals")
    for person in parlour.people:
        assert "East 2" not in words_of(parlour.table())
        await parlour.tap(person, "Next hand")
    assert "East 2" in words_of(parlour.table())


async def test_an_outage_costs_nobody_time(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), QUIET_DRAWS)
    await parlour.wait(10)
    await parlour.restart(downtime=300)
    assert due(parlour, aki) == 50
    assert "River" not in words_of(parlour.table())
