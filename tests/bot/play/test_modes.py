"""What each mode adds to the panel and the table."""

from tests.bot.dealing import deal
from tests.bot.hands import IDLE, PINFU, with_pinfu_in_south
from tests.bot.parlour import labels, words_of

SUITED = ["12345678m11p11s2s", "12345678p22m22s3s", "12345678s33m33p4p", "1456789m56789p4s"]


async def test_sanma_has_three_seats_and_north_is_dora(parlour):
    await parlour.sit(parlour.aki, rules="sanma")
    table = words_of(parlour.table())
    assert table.count("35,000") == 3
    assert "North" in table.splitlines()[2]


async def test_wareme_shows_the_dice_and_the_doubling(parlour):
    parlour.chance.randint = lambda *_: 3  # six breaks South's wall
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m 8m", "wareme")
    assert "Ben (South): 25,000, doubled (dice 3" in words_of(parlour.table())
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "Tsumo")
    assert "Wareme ×2" in words_of(parlour.posted("result")[0])


async def test_asura_exchanges_with_undo_and_plays_on_after_a_win(parlour):
    parlour.chance.wanted = {"right"}
    hands = ["234m258p369s1234z", "67m23455p234s567z", *IDLE[1:]]
    aki, ben, cho, dai = await deal(parlour, hands, "8m 9p", "asura")
    await parlour.tap(aki, "2m", "3m", "East", "Undo")
    assert "Pass these (3/3)" not in labels(parlour.panel(aki))
    await parlour.tap(aki, "4m", "Pass these (3/3)")
    await parlour.tap(ben, "White", "Green", "Red", "Pass these")
    await parlour.restart()  # answers gathered so far are kept
    assert labels(parlour.panel(ben), "move") == []
    for person in cho, dai:
        await parlour.tap(person, "1m", "South", "Green" if person is dai else "West", "Pass these")
    assert "passed you 2m 3m 4m" in words_of(parlour.panel(ben))
    await parlour.tap(aki, "8m")
    await parlour.tap(ben, "Ron")
    assert "You have won; the others play on" in parlour.panel(ben).text
    assert "1st" in words_of(parlour.table())
    assert "2s 3s 4s" not in words_of(parlour.table())
    assert parlour.posted("result") == []
    assert "Your turn" in parlour.panel(cho).text


async def test_bloodshed_exchanges_one_suit_then_voids(parlour):
    parlour.chance.wanted = {"across"}
    aki, ben, cho, dai = await deal(parlour, SUITED, "9s", "bloodshed")
    assert "1p" not in labels(parlour.panel(aki), "move")  # only two circles
    await parlour.tap(aki, "2s")
    assert set(labels(parlour.panel(aki), "move")) == {"1s", "2s", "9s", "Undo"}
    await parlour.tap(aki, "9s", "1s", "Pass these")
    for person, tiles in (ben, "1p 2p 3p"), (cho, "1s 2s 3s"), (dai, "1m 4m 5m"):
        await parlour.tap(person, *tiles.split(), "Pass these")
    assert "★ Circles" in labels(parlour.panel(aki))
    for person in aki, ben, cho:
        await parlour.tap(person, next(label for label in labels(parlour.panel(person)) if "Circles" in label))
    assert "circles" not in words_of(parlour.table())
    await parlour.tap(dai, next(label for label in labels(parlour.panel(dai)) if "Bamboo" in label))
    assert words_of(parlour.table()).count("circles") == 3


async def test_clairvoyance_shows_glass_and_offers_each_copy(parlour):
    aki, *_ = await deal(parlour, ["11*47m258p369s12*3z"], "9m", "clairvoyance")
    assert "Hand: 1m 4m 7m 9m 2p 5p 8p 3s 6s 9s East West, 2 hidden" in words_of(parlour.table())
    assert {"1m", "1m*"} <= set(labels(parlour.panel(aki)))


async def test_tiles_can_be_moved_with_auto_sort_off_and_nobody_sees_it(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m", "clairvoyance")
    seen = parlour.table().revision, parlour.panel(ben).revision
    await parlour.tap(aki, "More", "✓Auto-sort", "Move tiles", "North", "1m", "Done")
    assert labels(parlour.panel(aki), "move")[:2] == ["North", "1m"]
    assert (parlour.table().revision, parlour.panel(ben).revision) == seen


async def test_darkness_prices_reveal_and_lock(parlour):
    aki, ben, cho, dai = await deal(parlour, [IDLE[0], PINFU, *IDLE[1:]], "8m 9p", "darkness")
    await parlour.tap(dai, "No calls")
    await parlour.tap(aki, "Face down −1,000", "8m")
    assert [labels(parlour.panel(p), "move") for p in (ben, cho, dai)] == [["Pass", "Reveal −2,000"]] * 2 + [[]]
    await parlour.tap(cho, "Reveal")
    await parlour.tap(ben, "Pass")
    await parlour.tap(aki, "Lock −4,000")
    table = words_of(parlour.table())
    assert "7,000" in table
    assert "Aki (East): 20,000" in table
    assert "8m" not in table
    await parlour.tap(ben, "Riichi", "Face down", "9p")
    assert "Ben (South) declared riichi" in words_of(parlour.table())
    assert "9p" not in words_of(parlour.table())


async def test_dreamland_draws_its_cards_once_and_names_them_on_the_table(parlour):
    parlour.chance.wanted = {"forfeit", "glitter", "secret-deal"}
    aki, ben, *_ = await deal(parlour, [IDLE[0], "2399m1199p19s567z"], "9m", "dreamland")
    await parlour.restart()
    (cards,) = parlour.posted("cards")
    for name in "Forfeit", "Glitter", "Secret Deal":
        assert name in words_of(cards)
        assert name in words_of(parlour.table())
    await parlour.tap(aki, "1m")
    assert "Chi 2m 3m −500" in labels(parlour.panel(ben))
