"""A panel says what a player needs, and stays in view with its picture."""

from bot.sandbox.protocol import walk
from render.table.overhead import table_picture
from tests.bot.dealing import deal
from tests.bot.hands import IDLE, PINFU, with_pinfu_in_south
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import READY
from tests.bot.preferring import choose

RED = 4  # a button's style
MANY_CALLS = "33440556677p11z"


async def test_dora_are_red_and_are_named_for_a_screen_reader(parlour):
    aki, *_ = await deal(parlour, ["23467m23405p234s"], "9p", dora="1s")
    assert [each.label for each in parlour.panel(aki).controls("move") if each.style == RED] == ["red-5p", "2s"]
    await choose(parlour, aki, "Text only")
    assert "2 of bamboo, dora" in labels(parlour.panel(aki))


async def test_the_clock_shows_the_move_and_then_the_spare_time(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    start = int(parlour.clock.now())
    assert f"Due <t:{start + 20}:R> · then 40 s spare" in parlour.panel(aki).text
    await parlour.wait(20)
    assert f"spare time** ends <t:{start + 60}:R>" in parlour.panel(aki).text


async def test_the_hand_stays_in_sight_among_many_calls_and_the_data_saver_marks_its_rivers(parlour):
    await choose(parlour, parlour.ben, "Data saver")
    aki, ben, *_ = await deal(parlour, ["147m18p369s23456z", MANY_CALLS], "5p")
    await parlour.discard_drawn(aki)
    panel = parlour.panel(ben)
    assert "Hand 3p 3p 4p 4p red-5p 5p" in panel.text or "Hand 33440556677p11z" in panel.text
    await parlour.tap(ben, "Kan")
    assert "**E** Aki 25,000\n(5p′)" in panel.text


async def test_no_yaku_is_not_said_once_riichi_has_been_declared(parlour):
    aki, *_ = await deal(parlour, ["123m456p789s13s99p", "147m268p369s1277z"], "7z")
    assert "no yaku" in parlour.panel(aki).text
    for label in "Riichi", "Red":
        await parlour.tap(aki, label)
        assert "**2s** (" in parlour.panel(aki).text and "no yaku" not in parlour.panel(aki).text


async def test_darkness_says_what_its_fees_buy(parlour):
    await choose(parlour, parlour.aki, "Data saver")
    aki, ben, *_ = await deal(parlour, [PINFU, *IDLE], "9p", "darkness")
    await parlour.tap(aki, "Face down")
    assert "nobody can call it or win on it" in parlour.panel(aki).text
    await parlour.tap(aki, "9p")
    assert "Once revealed, it can be called" in parlour.panel(ben).text and r"\[9p′\]" in parlour.panel(aki).text


async def test_clairvoyance_says_what_the_star_means(parlour):
    aki, *_ = await deal(parlour, ["1*47m258p369s1234z"], "9p", "clairvoyance")
    assert "1m*" in labels(parlour.panel(aki)) and r"\* is an opaque tile" in parlour.panel(aki).text


async def test_any_press_takes_the_seat_back(parlour):
    _, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    panel = parlour.panel(ben)
    for custom_id in "page:1:more", "react:1:nice", "look:1:auto_sort:0", "hint:1", "rules:1":
        await parlour.press(ben, panel, "seat:1:away", forged=True)
        assert "substitute" in panel.text
        await parlour.press(ben, panel, custom_id, forged=True)
        assert "substitute" not in panel.text


def never_without_a_picture(parlour, person):
    sent = [each.body.get("data", each.body) for each in parlour.sandbox.log if each.audience is person and each.body]
    panels = [list(walk(body["components"])) for body in sent if "components" in body]
    return panels and all(any(part["type"] == 12 for part in parts) for parts in panels)


async def test_a_buried_panel_is_back_in_view_when_there_is_something_to_decide(open_parlour):
    parlour = await open_parlour(log=True)
    aki, ben, cho, _ = await deal(parlour, with_pinfu_in_south(), "9m 9p")
    before = {person: parlour.panel(person) for person in (aki, ben, cho)}
    parlour.sandbox.log.clear()
    for _ in range(3):
        await parlour.chat(cho, "hello")
    moved = parlour.panel(aki)
    assert moved is not before[aki] and parlour.panel(ben) is before[ben]
    for _ in range(3):
        await parlour.chat(cho, "hello")
    assert parlour.panel(aki) is moved  # once for each question
    await parlour.tap(aki, "9m")
    assert parlour.channel.messages(ben)[-1] is parlour.panel(ben) and parlour.panel(cho) is before[cho]
    assert parlour.panel(ben).controls("move") and never_without_a_picture(parlour, ben)


async def test_a_result_is_shown_once_and_the_panel_keeps_its_picture_into_the_next_hand(open_parlour):
    parlour = await open_parlour(log=True, pace=1)
    aki, ben, cho, dai = parlour.people
    await choose(parlour, ben, "Text only")
    await choose(parlour, cho, "Data saver")
    await deal(parlour, [READY], "1z")
    size = parlour.panel(aki).files[0].size
    parlour.sandbox.log.clear()
    await parlour.tap(aki, "Tsumo")
    result = parlour.posted("result")[0]
    assert parlour.channel.messages(aki)[-1] is result
    assert parlour.panel(aki).files[0].size == size and "Blessing" not in words_of(parlour.panel(aki))
    assert parlour.panel(cho).files[0].alt == result.files[0].alt and "Yakuman" in parlour.panel(ben).text
    for person in aki, ben, cho, dai:
        await parlour.tap(person, "Next hand")
    assert parlour.channel.messages(aki)[-1] is parlour.panel(aki) and pictures(parlour.panel(aki), "hand")
    assert never_without_a_picture(parlour, aki)


async def test_a_reaction_shows_from_the_next_discard_for_one_round_and_can_be_muted(parlour, monkeypatch):
    drawn = []
    monkeypatch.setattr("bot.play.board.screens.table_picture", noting_reactions(drawn))
    await choose(parlour, parlour.dai, "✓Reactions")
    aki, ben, cho, dai = await deal(parlour, with_pinfu_in_south(), "9m 9p 1s 8s 9m")
    assert not parlour.panel(dai).controls("react")
    await parlour.press(cho, parlour.panel(cho), "react:1:wow")
    assert not parlour.panel(cho).controls("react") and "😮" not in parlour.panel(ben).text
    await parlour.press(cho, parlour.panel(cho), "react:1:nice", forged=True)
    assert "still showing" in parlour.panel(cho).text
    await parlour.discard_drawn(aki)
    assert "Cho 😮" in parlour.panel(aki).text and "😮" not in parlour.panel(dai).text
    assert drawn[-1] == ["", "", "wow", ""]
    await parlour.discard_drawn(ben, cho, dai, aki)
    assert drawn[-1] == [""] * 4 and parlour.panel(cho).controls("react")


def noting_reactions(drawn):
    def draw(view, captions, **options):
        drawn.append([plate.reaction for plate in captions.plates])
        return table_picture(view, captions, **options)

    return draw


async def test_while_a_claim_is_open_a_reaction_sends_nothing_to_anyone_else(open_parlour):
    parlour = await open_parlour(log=True)
    aki, ben, cho, _ = await deal(parlour, with_pinfu_in_south(), "8m")
    await parlour.discard_drawn(aki)
    parlour.sandbox.log.clear()
    for person in ben, cho:
        await parlour.press(person, parlour.panel(person), "react:1:ouch", forged=True)
    assert {each.audience for each in parlour.sandbox.log} == {ben, cho}
    assert "Cho 😣" not in parlour.panel(ben).text and "Ben 😣" not in parlour.panel(cho).text


async def test_a_panel_keeps_its_picture_through_a_restart_and_a_dead_token(open_parlour):
    parlour = await open_parlour(log=True)
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    parlour.sandbox.log.clear()
    await parlour.restart()
    parlour.sandbox.kill_tokens(aki)
    await parlour.wait(21)
    await parlour.tap(aki, "9m")
    assert "Aki 9m" in parlour.panel(aki).text and never_without_a_picture(parlour, aki)
