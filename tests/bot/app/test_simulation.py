"""Whatever Discord does, no game ends but by its rules, nobody is timed out, and every message ends up true."""

import asyncio
import logging
import os

import pytest

from bot.play.board.presenter import BoardPresenter
from bot.tables import change
from tests.bot.simulation import Evening
from tests.bot.virtual_time import VirtualLoop

SEEDS = range(int(os.environ.get("SIMULATION_SEEDS", "6")))
RULES = ["marujan", "majsoul3", "asura", "darkness", "dreamland", "bloodshed"]
KEEPING = ["listed", "listed", "patch", "never", "listed"]


def drawn(view, *_, **__):
    """A picture that says what it shows."""
    return f"{view.hands_dealt}/{view.live}/{view.phase}/{view.players}/{view.log[-1]}".encode()


@pytest.fixture
def timeouts(monkeypatch):
    """With pictures that cost nothing."""
    for name in "panel.screens.panel.hand", "panel.screens.panel.result", "board.screens.table", "board.screens.result":
        monkeypatch.setattr(f"bot.play.{name}_picture", drawn)
    for name in "standings", "cards":
        monkeypatch.setattr(f"bot.play.board.screens.{name}_picture", lambda *_: b"picture")
    made = []
    real = change.timeout_move
    monkeypatch.setattr(change, "timeout_move", lambda view, moves: made.append(view.seat) or real(view, moves))
    return made


def panels_of(evening, person):
    return [message for message in evening.known(person) if "table has closed" not in message.text]


def check_open_table(evening):
    (runner,) = evening.bot.app.tables.by_game.values()
    table = runner.snapshot
    assert not table.stopped
    for seat, person in table.state.people.items():
        (panel,) = panels_of(evening, person.user_id)
        assert {each.split(":")[3] for each in panel.ids("move", enabled=False) if ":tile:" not in each} == {
            str(table.number_for(seat))
        }
        assert bool(panel.ids("move")) == (seat in table.deciding)
        if seat in table.deciding:
            assert panel.files == {"hand.png": drawn(table.view(seat))}
    tables = [message for message in evening.known(None) if message.ids("hand") and message.ids("rules")]
    assert tables[-1].files == {"table.png": drawn(table.view(None))}


def check_ending(evening):
    assert evening.stages == ["finished"]
    assert not evening.bot.app.tables.by_game
    public = evening.discord.seen_by(None)
    assert sum(bool(message.ids("rematch")) for message in public) == 1
    assert [message.text for message in evening.known(None) if "your move" in message.text] == []
    for person in evening.people:
        assert ["The game is over" in panel.text for panel in panels_of(evening, person)] == [True]
    assert evening.database.connection.execute("SELECT * FROM panels UNION SELECT * FROM spare_panels").fetchall() == []


async def play(seed, timeouts):
    game = {"rules": RULES[seed % 6], "length": "hand", "clock": "relaxed"}
    evening = Evening(seed, trouble=0.12, keeping=KEEPING[seed % 5], people=2 + seed % 2, **game)
    loop = asyncio.get_running_loop()
    async with evening.running():
        await asyncio.sleep(evening.chance.uniform(5, 60))
        async with evening.calm():
            if evening.stages == ["playing"]:
                check_open_table(evening)
        while evening.stages == ["playing"]:
            assert loop.time() < 3 * 3600, "the table has stalled"
            await asyncio.sleep(1)
        await asyncio.sleep(evening.chance.uniform(0, 10))
        async with evening.calm():
            check_ending(evening)
    assert timeouts == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_through_refusals_delays_outages_and_crashes(seed, timeouts, caplog):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(play(seed, timeouts))
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
    if KEEPING[seed % 5] != "never":
        assert "every edit uploads it" not in caplog.text
    if KEEPING[seed % 5] == "listed":
        assert "refuses to keep" not in caplog.text


def test_slow_uploads_cost_no_panel_its_picture(timeouts):
    async def play_slowly():
        evening = Evening(0, trouble=0, people=4, rules="marujan", length="hand", clock="relaxed")
        evening.discord.upload_seconds = (1.5, 2.5)
        async with evening.running():
            await asyncio.sleep(60)
            async with evening.calm():
                check_open_table(evening)
        return evening.discord

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        discord = runner.run(play_slowly())
    assert (discord.pictures_dropped, discord.pictures_refused) == (0, 0)


def test_a_ping_sent_while_the_board_is_held_up_is_deleted_after_a_crash(timeouts, monkeypatch):
    async def crash_after_a_ping():
        evening = Evening(0, trouble=0, people=2, rules="marujan", length="hand", clock="relaxed")
        async with evening.running(), asyncio.timeout(600):
            await asyncio.sleep(5)
            evening.is_playing = False
            await asyncio.sleep(15)
            with monkeypatch.context() as patch:
                patch.setattr(BoardPresenter, "update", lambda _: asyncio.sleep(600))
                while not (pings := [each for each in evening.known(None) if "your move" in each.text]):
                    await asyncio.sleep(1)
                await asyncio.sleep(1)
            evening.discord.nonces.clear()  # Discord keeps them only for a few minutes
            await evening.crash(90)
            evening.is_playing = True
            await asyncio.sleep(30)
        return pings

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert [ping.deleted for ping in runner.run(crash_after_a_ping())] == [True]
