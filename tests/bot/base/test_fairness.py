"""One busy person or server holds up no other."""

import asyncio

from bot.base.fairness import FairQueue, RateLimit, SupersededError
from bot.base.pacing import Pacer
from tests.bot.past import deal_a_win
from tests.bot.virtual_time import VirtualLoop


async def served(queue, *requests):
    """The order in which those who wait behind a first job are served."""
    order = []

    async def work(name, *owners, subject=None):
        try:
            async with queue.turn(*owners, **({"subject": subject} if subject else {})):
                await asyncio.sleep(0)
                order.append(name)
        except SupersededError:
            order.append(f"dropped {name}")

    await asyncio.gather(*(work(*request[:3], subject=request[3:]) for request in requests))
    return order


async def test_servers_take_turns_and_so_do_the_people_in_each():
    flood = [(f"a{number}", "big", "aki") for number in range(3)]
    order = await served(FairQueue(), *flood, ("b", "big", "ben"), ("c", "small", "cho"))
    assert order == ["a0", "c", "b", "a1", "a2"]


async def test_a_newer_request_for_the_same_thing_drops_the_one_that_waits():
    steps = [(f"step {number}", "club", "aki", "replay") for number in range(4)]
    assert sorted(await served(FairQueue(), *steps)) == ["dropped step 1", "dropped step 2", "step 0", "step 3"]


async def test_any_number_of_lobbies_take_only_every_other_turn_from_a_table():
    order = await served(Pacer(0), *[("lobby", "lobbies", 0)] * 4, *[("table", 7, 0)] * 2)
    assert order[:4] == ["lobby", "table", "lobby", "table"]


async def test_a_cancelled_waiter_blocks_nobody():
    queue = FairQueue()
    async with queue.turn("first"):
        waiting = asyncio.create_task(served(queue, ("gone", "a", "a")))
        await asyncio.sleep(0.01)
        waiting.cancel()
    assert await served(queue, ("next", "b", "b")) == ["next"]


def test_a_rate_limit_allows_a_burst_and_then_its_rate():
    async def run():
        limit = RateLimit(10, 3)
        assert [round(limit.take("aki")) for _ in range(4)] == [0, 0, 0, 10]
        assert limit.take("ben") == 0
        await asyncio.sleep(10)
        assert [bool(limit.take("aki")) for _ in range(2)] == [False, True]

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(run())


async def test_opening_lobbies_too_fast_is_refused_for_that_person_alone(parlour):
    parlour.services.rates.lobbies = RateLimit(1000, 3)
    for _ in range(3):
        await parlour.press(parlour.aki, await parlour.open_lobby(parlour.aki), "Cancel")
    assert "too fast" in (await parlour.open_lobby(parlour.aki)).text
    assert (await parlour.open_lobby(parlour.ben)).controls("join")


async def test_stepping_through_a_replay_too_fast_is_refused_for_that_person_alone(parlour):
    await deal_a_win(parlour, parlour.aki)
    standings = await parlour.play(parlour.aki)
    parlour.services.rates.studies = RateLimit(1000, 3)
    replay = await parlour.press(parlour.aki, standings, "Replay")
    answers = await asyncio.gather(*(parlour.aki.press(replay.snapshot(), "frame") for _ in range(6)))
    await parlour.settle()
    assert sum(bool(answer.created) and "too fast" in answer.message.text for answer in answers) == 4
    assert (await parlour.command(parlour.ben, "mahjong profile")).files
