"""A message that is still owed when someone is forgotten does not name them."""

import asyncio
import contextlib

import pytest

from bot.chat.channels import Channel
from bot.chat.message import Screen
from tests.bot.clubhouse import declare_tsumo, quick_game, stack_heavenly
from tests.bot.erasing import forget, traces
from tests.bot.league_night import open_league, preview, real_game
from tests.bot.parlour import words_of


@pytest.fixture
def zed(parlour):
    return parlour.sandbox.add_person("Zedekiah")


@pytest.mark.parametrize("only_uploads", [True, False], ids=["pictures-owed", "messages-owed"])
async def test_a_result_card_and_standings_that_are_tried_again(parlour, zed, only_uploads):
    stack_heavenly(parlour)
    await parlour.sit(parlour.ben, zed, length="east")
    fault = parlour.sandbox.fail(status=503, times=None, path="^/channels/", only_uploads=only_uploads)
    await declare_tsumo(parlour, parlour.ben)
    assert not parlour.posted("result") and not parlour.posted("standings")
    assert bool(parlour.bot.app.tables.by_game) != only_uploads
    await forget(parlour, zed)
    fault.clear()
    await parlour.wait(40)
    for message in parlour.posted("result")[0], parlour.posted("standings")[0]:
        assert "Anonymous" in words_of(message) and zed.name not in words_of(message)
    assert words_of(parlour.posted("standings")[0]).count("Power") == 1


async def post_standings(parlour, zed):
    await open_league(parlour)
    await real_game(parlour, [zed, *parlour.people[:3]])
    return lambda: parlour.aki.command(parlour.channel, "mahjong-league post")


async def post_sign_up(parlour, zed):
    await parlour.command(parlour.aki, "mahjong-mod tournament")
    return lambda: zed.press(parlour.channel.find("tournament"), "tournament:1:enter")


async def post_queue(parlour, zed):
    await parlour.command(parlour.ben, "mahjong find", minutes=60)
    return lambda: zed.command(parlour.channel, "mahjong find", minutes=60)


async def post_trophies(parlour, zed):
    await quick_game(parlour, zed, parlour.ben)

    async def end_month():
        parlour.clock.time += 25 * 24 * 3600
        for timer in parlour.clock.due(parlour.clock.time):
            timer.fire()

    return end_month


@pytest.mark.parametrize("prepare", [post_standings, post_sign_up, post_queue, post_trophies])
async def test_a_club_message_that_waits_for_its_channel(parlour, zed, prepare, monkeypatch):
    begin = await prepare(parlour, zed)
    question = await parlour.command(zed, "mahjong forget-me")
    waiting, free = asyncio.Event(), asyncio.Event()
    sent = []

    @contextlib.asynccontextmanager
    async def busy_turn(*_):
        waiting.set()
        await free.wait()
        yield

    def recording(request):
        async def record(channel, *arguments):
            sent.append(repr([each.parts for each in arguments if isinstance(each, Screen)]))
            return await request(channel, *arguments)

        return record

    monkeypatch.setattr(Channel, "turn", busy_turn)
    for name in "send", "edit":
        monkeypatch.setattr(Channel, name, recording(getattr(Channel, name)))
    await begin()
    await waiting.wait()
    await zed.press(question, f"forget:{zed.id}:here")
    await parlour.sandbox.until(lambda: "has forgotten you" in question.text, 60)
    free.set()
    await parlour.settle()
    await parlour.wait(70)
    assert zed.name not in "".join(sent) and str(zed.id) not in "".join(sent)
    assert bool(sent) == (prepare is not post_trophies)  # all of the trophies were theirs


async def test_a_spreadsheet_that_awaits_its_answer_does_not_bring_them_back(parlour, zed):
    await quick_game(parlour, zed, parlour.ben)
    await open_league(parlour)
    asked = await preview(parlour, "date,player,score\n2027-01-01,Zedekiah,40000\n,A,30000\n,B,20000\n,C,10000")
    await forget(parlour, zed)
    await parlour.press(parlour.aki, asked, "Import")
    assert traces(parlour, zed) == set()
