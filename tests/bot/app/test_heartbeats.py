"""Discord wants no early heartbeat unless it is necessary."""

from bot.chat import gateway_watch


async def test_a_quiet_gateway_is_asked_quickly_only_as_a_clock_ends(parlour, monkeypatch):
    monkeypatch.setattr(gateway_watch, "QUIET", 0)
    monkeypatch.setattr(gateway_watch, "LONG_QUIET", 1000)
    monkeypatch.setattr(gateway_watch, "PATIENCE", 1000)
    socket = parlour.bot._get_websocket(shard_id=0)
    send = socket.send_as_json
    asked_at = []

    async def note_and_send(frame):
        asked_at.append(parlour.clock.time)
        await send(frame)

    monkeypatch.setattr(socket, "send_as_json", note_and_send)  # the regular heartbeats go another way
    await parlour.sit(*parlour.people, clock="normal")
    (runner,) = parlour.bot.app.tables.by_game.values()
    (deadline,) = runner.snapshot.due.values()
    await parlour.wait(deadline - parlour.clock.time - 1)
    assert deadline - gateway_watch.LAST_SECONDS <= asked_at[0] < deadline - 5
