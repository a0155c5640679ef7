"""Tile emoji, on an application whose uploads Discord takes slowly."""

import pytest

from bot.chat.emoji import LONGEST_REST

ORDINARY = 37
ALL = 105


@pytest.fixture
async def parlour(open_parlour):
    """No emoji exists yet, and none is taken until the test makes room."""
    parlour = await open_parlour(emoji=True)
    await parlour.stop()
    parlour.sandbox.world.emojis.clear()
    parlour.sandbox.world.emoji_room = 0
    await parlour.start()
    return parlour


async def let_in(parlour, count):
    parlour.sandbox.world.emoji_room = count
    await parlour.wait(LONGEST_REST)


async def pictured(parlour, person, rules):
    """Whether the tile buttons of a new table are emoji: a set with both answers is a mixed hand."""
    channel = parlour.sandbox.add_channel(parlour.guild)
    await parlour.sit(person, channel=channel, rules=rules)
    return {bool(slot.emoji) for slot in parlour.panel(person, channel).controls("move", enabled=None)[:15]}


async def test_the_ordinary_tiles_are_used_as_soon_as_they_are_all_there(parlour):
    await let_in(parlour, ORDINARY - 1)
    assert await pictured(parlour, parlour.aki, "marujan") == {False}
    await let_in(parlour, 1)
    assert await pictured(parlour, parlour.ben, "marujan") == {True}


async def test_they_are_used_while_the_others_are_still_on_their_way(parlour, monkeypatch):
    known_at_each_upload = []
    request = parlour.bot.http.request

    def note_and_request(route, **options):
        if route.method == "POST" and route.path.endswith("/emojis"):
            known_at_each_upload.append(len(parlour.bot.app.tile_emoji.known))
        return request(route, **options)

    monkeypatch.setattr(parlour.bot.http, "request", note_and_request)
    await let_in(parlour, ALL)
    assert known_at_each_upload == [0] * ORDINARY + [ORDINARY] * (ALL - ORDINARY)


async def test_the_upload_goes_on_for_days_and_asks_seldom(parlour):
    before = parlour.sandbox.requests
    await parlour.wait(2 * 24 * 3600)
    assert parlour.sandbox.requests - before < 2 * 24 * 3
    await let_in(parlour, ALL)
    assert len(parlour.sandbox.emojis) == ALL


async def test_one_that_is_refused_does_not_hold_up_the_others(parlour):
    parlour.sandbox.world.emoji_room = ALL
    parlour.sandbox.fail(status=400, method="POST", path="/emojis")
    await parlour.wait(61)
    assert len(parlour.sandbox.emojis) == ALL - 1
    await parlour.wait(61)
    assert len(parlour.sandbox.emojis) == ALL


async def test_a_clairvoyance_table_has_labels_until_its_own_tiles_are_there(parlour):
    await let_in(parlour, ALL - 1)
    assert await pictured(parlour, parlour.aki, "clairvoyance") == {False}
    await let_in(parlour, 1)
    assert await pictured(parlour, parlour.ben, "clairvoyance") == {True}
