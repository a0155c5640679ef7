"""A drill keeps its picture through taps, whichever way of keeping it Discord allows."""

import pytest

from bot.chat.keeping import REFUSALS, Keeping, Method
from tests.bot.keeping import METHODS, REFUSED, news


@pytest.mark.parametrize("keeping", METHODS)
async def test_a_drill_keeps_its_picture(open_parlour, caplog, keeping):
    parlour = await open_parlour(seed=f"drill {keeping}")  # taps are remembered by the question
    parlour.sandbox.world.interactions.keeping = keeping
    page = await parlour.command(parlour.aki, "mahjong puzzle", drill="waits")
    (first,) = page.files
    for place in range(6):
        await parlour.press(parlour.aki, page, page.controls("pick_wait")[place])
        assert [file.data for file in page.files] == [first.data]
    assert page.controls("check_waits")[0].custom_id.endswith(":123456")
    assert (page.files[0].id == first.id) == (keeping != "never")
    assert parlour.bot.app.wire.keeping.method is METHODS[keeping]
    assert len(news(caplog)) == (keeping != "listed")


async def test_a_stale_id_is_no_refusal_of_the_method(open_parlour):
    parlour = await open_parlour(seed="stale drill")
    page = await parlour.command(parlour.aki, "mahjong puzzle", drill="waits")
    old = page.snapshot()
    for label in "pick_wait", "Check", "Next":
        await parlour.press(parlour.aki, page, label)
    parlour.bot.app.wire.keeping = Keeping()  # as after a restart, when nothing has worked yet
    for control in old.controls("pick_wait")[: REFUSALS + 1]:
        await parlour.press(parlour.aki, old, control)
        assert [file.data for file in page.files] == [old.files[0].data]
    assert parlour.sandbox.refusals[REFUSED] > REFUSALS
    assert parlour.bot.app.wire.keeping.method is Method.ANSWER
