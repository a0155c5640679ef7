import asyncio
import logging
import os
import pickle
import signal
import sys
from dataclasses import fields, replace
from random import Random
from types import SimpleNamespace

import psutil
import pytest

from bot.base.errors import RefusalError
from bot.base.fairness import FairQueue
from bot.base.logs import DiscreetFormatter
from bot.base.workers import Urgency, pool, process, table_work
from bot.base.workers.parcels import pack
from bot.base.workers.pool import Duty, Pool
from bot.base.workers.table_work import WorkQueue
from engine.play.apply import show
from engine.play.table import View
from engine.rules import Length, Rules
from engine.simulation import Simulation
from engine.variants import VARIANTS
from engine.variants.mix import compose, with_cards_drawn
from tests.bot.base import errands
from tests.bot.parlour import Parlour, pictures
from tests.bot.process import ROOT

HOME = os.getpid()
DUTY = Duty("test", threads=1, most_processes=2, depth=4, patience=60, light_load=0.1)


async def until(predicate):
    async with asyncio.timeout(90):
        while not predicate():
            await asyncio.sleep(0.01)


@pytest.fixture
async def crowded():
    opened = Pool(DUTY, lambda: True)
    yield opened
    await opened.stop()


async def test_light_work_starts_no_process_and_nor_does_any_work_for_one_table(crowded):
    assert await crowded(os.getpid) == HOME
    alone = Pool(replace(DUTY, light_load=0), lambda: False)
    assert await alone(os.getpid) == await alone.at_length(os.getpid) == HOME
    assert crowded.processes == alone.processes == []
    await alone.stop()


async def test_a_process_answers_in_order_passes_errors_on_and_ends_once_idle(crowded, monkeypatch):
    worker = await crowded.at_length(os.getpid)
    assert worker != HOME
    large = [bytes([number]) * 300_000 for number in range(DUTY.depth)]
    assert await asyncio.gather(*(crowded(bytes, each) for each in large)) == large

    dropped = asyncio.ensure_future(crowded(str, "dropped"))
    await asyncio.sleep(0)
    dropped.cancel()
    assert await crowded(str, "kept") == "kept"

    with pytest.raises(RefusalError) as refused:
        await crowded(errands.refuse)
    assert (refused.value.cause, refused.value.details) == ("too_fast", {"seconds": 3})
    with pytest.raises(ValueError, match="5m") as failed:
        await crowded(errands.fail_with, "5" + "m")
    logged = DiscreetFormatter().formatException((failed.type, failed.value, failed.tb))
    assert "in fail_with" in logged
    assert "5m" not in logged

    monkeypatch.setattr(process, "IDLE_LIFE", 0)
    assert await crowded(os.getpid) == worker
    await until(lambda: not psutil.pid_exists(worker))
    assert crowded.processes == []


async def test_a_process_ends_once_a_rush_is_over_though_a_trickle_of_jobs_goes_on(crowded, monkeypatch):
    worker = await crowded.at_length(os.getpid)
    assert await crowded(os.getpid) == await crowded(os.getpid) == worker

    monkeypatch.setattr(pool, "LULL", 0)
    crowded.duty = replace(DUTY, light_load=0)  # so that any work is a rush
    assert await crowded(os.getpid) == await crowded(os.getpid) == worker

    crowded.duty = replace(DUTY, light_load=100)
    assert await crowded(os.getpid) == worker
    assert await crowded(os.getpid) == HOME
    await until(lambda: not psutil.pid_exists(worker))


async def test_a_dropped_job_takes_up_room_until_its_process_is_through_with_it(crowded, tmp_path):
    await crowded.at_length(os.getpid)
    dropped = asyncio.ensure_future(crowded(errands.spin_until, tmp_path / "enough", tmp_path / "begun"))
    await until((tmp_path / "begun").exists)
    dropped.cancel()
    assert crowded.room == DUTY.depth - 1
    (tmp_path / "enough").touch()
    await until(lambda: crowded.room == DUTY.depth)


async def test_the_jobs_of_a_process_that_dies_or_hangs_are_done_elsewhere(crowded, tmp_path):
    assert await crowded.at_length(errands.die_once, tmp_path / "died") != HOME
    assert await asyncio.gather(crowded(errands.die_away_from, HOME), crowded(str, 1)) == ["done", "1"]

    worker = await crowded.at_length(os.getpid)
    crowded.duty = replace(DUTY, patience=0.1)
    assert await asyncio.gather(crowded(errands.hang_away_from, HOME), crowded(str, 1)) == ["done", "1"]
    await until(lambda: not psutil.pid_exists(worker))


async def test_work_goes_on_where_no_process_can_be_started(crowded, monkeypatch, caplog):
    crowded.duty = replace(DUTY, light_load=0)
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    assert await crowded(os.getpid) == HOME
    await until(lambda: not crowded.processes)
    assert await crowded(os.getpid) == await crowded.at_length(os.getpid) == HOME
    assert "could not be started" in caplog.text


async def test_long_work_holds_up_nothing_else(crowded, tmp_path):
    long = asyncio.ensure_future(crowded.at_length(errands.spin_until, tmp_path / "enough", tmp_path / "begun"))
    await until((tmp_path / "begun").exists)
    other = await crowded.at_length(os.getpid)
    assert await crowded(os.getpid) == other
    (tmp_path / "enough").touch()
    assert len({await long, other, HOME}) == 3


HOST = """
import asyncio, os, sys
from bot.base.workers.pool import Duty, Pool
from tests.bot.base.errands import spin_until

async def main():
    pool = Pool(Duty("test", 1, 1, 1, 60), lambda: True)
    print(await pool.at_length(os.getpid), flush=True)
    await pool.at_length(spin_until, "never", sys.argv[1])

asyncio.run(main())
"""


async def test_a_busy_worker_ends_with_a_bot_that_is_killed(tmp_path):
    begun = tmp_path / "begun"
    host = await asyncio.create_subprocess_exec(sys.executable, "-c", HOST, begun, cwd=ROOT, stdout=-1)
    worker = psutil.Process(int(await host.stdout.readline()))
    await until(begun.exists)
    host.kill()
    await host.wait()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await until(has_ended)


async def test_tables_play_on_in_a_worker_that_knows_nothing_of_discord_and_past_its_death(
    open_parlour, monkeypatch, caplog
):
    monkeypatch.setattr(Parlour, "pool_for", Pool)
    monkeypatch.setattr(pool, "FULL_LOAD", 99)
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    parlour = await open_parlour()
    workers = parlour.services.table_work.pool
    workers.duty = replace(workers.duty, light_load=0)
    await parlour.sit(parlour.aki, level="easy")
    await parlour.play(parlour.aki, moves=1)
    assert workers.processes == []

    await parlour.sit(parlour.ben, channel=parlour.sandbox.add_channel(parlour.guild), level="easy")
    await until(lambda: workers.room > 1)
    await parlour.play(parlour.aki, moves=2)
    modules, environment = await workers(errands.inventory)
    assert {"engine.players", "render.table.hand", "render.table.overhead"} <= modules
    assert not modules & {"discord", "aiohttp", "aiosqlite", "pydantic", "bot.play", "bot.tables"}
    assert "secret" not in environment.values()

    os.kill(workers.processes[0].pid, signal.SIGKILL)
    before = pictures(parlour.panel(parlour.aki), "hand")
    await parlour.play(parlour.aki, moves=2)
    assert parlour.panel(parlour.aki).controls("move")
    assert pictures(parlour.panel(parlour.aki), "hand") not in ([], before)
    assert [record.levelno for record in caplog.records if "worker" in record.name] == [logging.WARNING]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_a_view_comes_through_whole_and_its_rules_by_name(variant):
    rules = with_cards_drawn(compose(variant.name), Random(0))
    assert len(pack(rules)) < 300
    view = View(rules, viewer=0)
    for event in Simulation(compose(rules.name, Length.HAND, rules.cards), ["random"] * rules.seats, 0).run().events:
        show(view, event.seen_by(0))
    arrived = pickle.loads(pack(view))
    assert arrived.log
    assert replace(arrived, rules=rules) == view
    assert all(getattr(arrived.rules, each.name) == getattr(rules, each.name) for each in fields(Rules))


def test_rules_that_differ_from_their_name_keep_the_difference():
    rules = replace(compose("tenhou"), tiles=compose("tenhou+red=0").tiles)
    assert pickle.loads(pack(rules)).tiles == rules.tiles != compose("tenhou").tiles


async def test_under_load_a_turn_goes_first_then_the_pictures_of_those_who_decide_and_nothing_starves():
    queue = WorkQueue(SimpleNamespace(room=1, note_strain=lambda: None), cpu_share=1e9)
    order = []

    async def work(urgency):
        async with queue.turn(urgency):
            await asyncio.sleep(0)
            order.append(urgency)

    flood = [Urgency.WATCHING] * 50 + [Urgency.PUBLIC] * 50 + [Urgency.AWAITED] * 200
    await asyncio.gather(*map(work, [*flood, Urgency.TURN]))
    assert order[1:32] == [Urgency.TURN] + [Urgency.AWAITED] * 30
    assert {Urgency.WATCHING, Urgency.PUBLIC} <= set(order[32:150])


async def test_a_loop_that_is_slow_for_any_reason_holds_back_onlookers_and_calls_for_a_process(monkeypatch):
    monkeypatch.setattr(table_work, "SLOW_LOOP", -1)
    strained = Pool(replace(DUTY, light_load=1), lambda: True)
    queue = WorkQueue(strained, cpu_share=4)
    async with asyncio.timeout(90):
        while not strained.processes:
            async with queue.turn(Urgency.WATCHING) as work:
                await work(os.getpid)
    assert len(strained.processes) == 1
    await strained.stop()


async def test_servers_study_side_by_side_and_each_one_thing_at_a_time():
    queue = FairQueue(width=2)
    enough = asyncio.Event()
    begun = []

    async def study(server, person):
        async with queue.turn(server, person):
            begun.append(person)
            await enough.wait()

    studies = asyncio.gather(study("a", "Aki"), study("a", "Ben"), study("b", "Cho"), study("c", "Dai"))
    await until(lambda: len(begun) > 1)
    assert begun == ["Aki", "Cho"]
    enough.set()
    await studies
    assert begun[2:] == ["Dai", "Ben"]
