"""Avatars at the table, as the sandbox serves them."""

import asyncio
import io

import pytest
from PIL import Image

from bot.base import avatars
from bot.features.avatars import fetching
from tests.bot.erasing import forget
from tests.bot.parlour import words_of

PINK = (250, 10, 200)


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (128, 128), colour).save(file, "PNG")
    return file.getvalue()


AVATAR = png(PINK)


def shows(message, colour=PINK):
    picture = Image.open(io.BytesIO(message.files[0].data)).convert("RGB")
    return colour in {each for _, each in picture.getcolors()}


def held(parlour):
    return parlour.services.avatars.of(parlour.guild.id, [person.id for person in parlour.people])


async def deal(parlour, avatar=AVATAR):
    parlour.aki.avatar = avatar
    parlour.chance.stack(["147m258p369s1234z", "258m369p147s1234z"], "9m 9p 9s 8s")
    await parlour.sit(parlour.aki, parlour.ben, clock="relaxed")


async def test_an_avatar_is_fetched_once_and_shown_to_everyone(parlour):
    await deal(parlour)
    await parlour.discard_drawn(parlour.aki)
    assert shows(parlour.table()) and shows(parlour.panel(parlour.ben))
    assert parlour.sandbox.world.avatar_requests == 1


async def test_nothing_is_fetched_for_someone_with_no_avatar_or_no_seat(parlour):
    parlour.cho.avatar = png(PINK)
    await deal(parlour, b"")
    await parlour.press(parlour.cho, parlour.table(), "hand")
    assert parlour.sandbox.world.avatar_requests == 0


async def test_a_player_can_turn_theirs_off(parlour):
    await deal(parlour)
    await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong settings"), "✓My avatar")
    assert not held(parlour)
    await parlour.discard_drawn(parlour.aki)
    assert not shows(parlour.table()) and not shows(parlour.panel(parlour.ben))
    assert parlour.sandbox.world.avatar_requests == 1


async def test_it_goes_with_forget_me(parlour):
    await deal(parlour)
    assert held(parlour)
    await forget(parlour, parlour.aki)
    assert not held(parlour)
    assert "Anonymous" in words_of(parlour.table()) and not shows(parlour.table())


async def test_a_changed_avatar_replaces_the_old_one(parlour):
    await deal(parlour)
    parlour.aki.avatar = png((1, 250, 250))
    await parlour.discard_drawn(parlour.aki, parlour.ben)
    assert shows(parlour.table(), (1, 250, 250)) and not shows(parlour.table())


async def test_they_are_limited_in_number_and_in_time(parlour, monkeypatch):
    monkeypatch.setattr(avatars, "MOST_AVATARS", 1)
    monkeypatch.setattr(avatars, "AVATAR_LIFE", 30)
    parlour.ben.avatar = png(PINK)
    await deal(parlour)
    assert len(held(parlour)) == 1
    await parlour.wait(avatars.AVATAR_LIFE)
    assert not held(parlour)


@pytest.mark.parametrize("avatar", [b"not a picture", png(PINK) + bytes(fetching.LARGEST_FILE)], ids=["bad", "large"])
async def test_a_file_that_cannot_be_used_leaves_the_initial(parlour, avatar):
    await deal(parlour, avatar)
    await parlour.discard_drawn(parlour.aki)
    assert not shows(parlour.table())
    assert parlour.sandbox.world.avatar_requests == 1


async def test_no_move_waits_for_one(parlour, monkeypatch):
    monkeypatch.setattr(fetching, "FETCH_TIMEOUT", 600)
    await deal(parlour, b"")
    world = parlour.sandbox.world
    world.avatars_flow.clear()
    parlour.aki.avatar = png(PINK)
    await parlour.aki.press(parlour.panel(parlour.aki), "move")
    await parlour.sandbox.until(lambda: parlour.panel(parlour.ben).controls("move"), 30)
    await parlour.ben.press(parlour.panel(parlour.ben), "move")
    async with asyncio.timeout(30):
        while not world.avatar_requests:
            await asyncio.sleep(0.01)
    assert not held(parlour)
    world.avatars_flow.set()
    await parlour.settle()
    assert held(parlour)
