"""A tap that is too quick to have been aimed does nothing, in every kind of message."""

import pytest

from tests.bot.dealing import deal
from tests.bot.hands import IDLE, PINFU, with_pinfu_in_south
from tests.bot.one_hand import stored_moves
from tests.bot.parlour import labels
from tests.bot.preferring import choose

MANY_RIICHIS = "123678m789p3445s"


class Thumb:
    """Time stands still for it, but for the pauses that a test makes."""

    def __init__(self, parlour, monkeypatch):
        self.parlour, self.time = parlour, 0.0
        monkeypatch.setattr("bot.chat.tap_guard._now", lambda: self.time)

    def wake(self):
        self.parlour.services.rates.double_tap = 0.52
        self.time += 10

    def place_of(self, message, label):
        rows = rows_of(message)
        return next(
            (height, column)
            for height, row in enumerate(rows)
            for column, item in enumerate(row)
            if item.get("label", "").startswith(label) or item["custom_id"] == label
        )

    async def tap_at(self, person, message, place, after):
        """On whatever lies there by then."""
        self.time += after
        height, column = place
        row = rows_of(message)[height]
        item = row[min(column, len(row) - 1)]
        if not item.get("disabled"):
            await self.parlour.press(person, message, item["custom_id"])

    async def tap(self, person, message, label, after=1.0):
        await self.tap_at(person, message, self.place_of(message, label), after)

    async def double_tap(self, person, message, label):
        place = self.place_of(message, label)
        await self.tap_at(person, message, place, 1)
        once = message.snapshot()
        await self.tap_at(person, message, place, 0.2)
        assert message.sent["components"] == once.sent["components"]


def rows_of(message):
    """From the foot."""
    parts = message.sent["components"]
    parts = parts[0]["components"] if parts[0]["type"] == 17 else parts
    return [part["components"] for part in reversed(parts) if part["type"] == 1]


@pytest.fixture
def thumb(parlour, monkeypatch):
    return Thumb(parlour, monkeypatch)


async def test_a_tile_can_be_tapped_at_once_after_riichi(parlour, thumb):
    aki, *_ = await deal(parlour, [MANY_RIICHIS], "5s")
    panel = parlour.panel(aki)
    thumb.wake()
    place = thumb.place_of(panel, "3s")
    await thumb.tap(aki, panel, "Riichi")
    await thumb.tap_at(aki, panel, place, 0.3)
    assert stored_moves(parlour.path) == ["riichi 3s"]


@pytest.mark.parametrize(
    ("rules", "taps", "shown"),
    [
        ("marujan", ["More"], "Back"),
        ("marujan", ["More", "Slam next"], "No calls"),
        ("marujan", ["More", "Leave"], "Yes, leave"),
        ("marujan", ["No calls"], "✓No calls"),
        ("marujan", ["Riichi"], "✓Riichi"),
        ("darkness", ["Face down"], "✓Face down −1,000"),
        ("asura", ["2m"], "Undo"),
    ],
)
async def test_a_double_tap_is_one_tap(parlour, thumb, rules, taps, shown):
    aki, *_ = await deal(parlour, [PINFU, *IDLE], "9p", rules)
    panel = parlour.panel(aki)
    thumb.wake()
    for label in taps[:-1]:
        await thumb.tap(aki, panel, label)
    await thumb.double_tap(aki, panel, taps[-1])
    assert shown in labels(panel) and stored_moves(parlour.path) == []


async def test_a_tap_that_follows_the_choice_of_a_display_discards_nothing(parlour, thumb):
    aki, *_ = await deal(parlour, [PINFU, *IDLE], "9p")
    panel = parlour.panel(aki)
    thumb.wake()
    await thumb.tap(aki, panel, "More")
    thumb.time += 1
    await parlour.press(aki, panel, "display", ["data_saver"])
    await thumb.tap(aki, panel, "2m", after=0.2)
    assert not panel.files and stored_moves(parlour.path) == []


async def test_more_stays_open_when_the_turn_comes(parlour):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "9m 9p")
    await parlour.tap(ben, "More")
    before = labels(parlour.panel(ben))
    await parlour.tap(aki, "9m")
    panel = parlour.panel(ben)
    assert labels(panel) == before and "Your turn" in panel.text and "Press **Back**" in panel.text
    await parlour.tap(ben, "Back", "9p")
    assert stored_moves(parlour.path) == ["discard 9m", "discard 9p"]


async def test_a_double_tap_does_not_answer_the_next_question(parlour, thumb):
    parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 9m")
    await parlour.sit(parlour.aki, level="easy")
    await parlour.tap(parlour.aki, "No calls")
    panel = parlour.panel(parlour.aki)
    thumb.wake()
    await thumb.double_tap(parlour.aki, panel, "9m")
    made = stored_moves(parlour.path)
    assert "Your turn" in panel.text and "⚠️" not in panel.text and made.count("discard 9m") == 1
    await thumb.tap(parlour.aki, panel, "9m", after=0.4)
    assert len(stored_moves(parlour.path)) > len(made)


async def test_a_tap_that_was_aimed_at_a_reaction_does_not_pass_a_win(parlour, thumb):
    aki, ben, *_ = await deal(parlour, with_pinfu_in_south(), "8m")
    panel = parlour.panel(ben)
    thumb.wake()
    place = thumb.place_of(panel, "react:1:nice")
    await parlour.discard_drawn(aki)
    await thumb.tap_at(ben, panel, place, 0.2)
    assert "Ron" in labels(panel)
    await thumb.tap(ben, panel, "Ron", after=0.3)
    assert "ron" in stored_moves(parlour.path)[-1]


async def test_a_new_panel_and_one_that_chat_has_just_lifted_take_no_tap(parlour, thumb):
    aki, ben, *_ = await deal(parlour, [PINFU, *IDLE], "9p")
    thumb.wake()
    await parlour.press(aki, parlour.table(), "hand")
    await thumb.tap(aki, parlour.panel(aki), "9p", after=0.2)
    thumb.time += 10
    await parlour.chat(ben, "hello")
    await thumb.tap(aki, parlour.panel(aki), "9p", after=0.1)
    thumb.time += 1
    assert stored_moves(parlour.path) == []
    parlour.bot.app.wire.taps.note_shift(parlour.panel(aki).id)  # a stream of chat cannot keep a player out
    await thumb.tap(aki, parlour.panel(aki), "9p", after=0.1)
    assert stored_moves(parlour.path) == ["discard 9p"]


async def test_whoever_taps_twice_to_discard_may_be_quick(parlour, thumb):
    await choose(parlour, parlour.aki, "Tap twice")
    aki, *_ = await deal(parlour, [PINFU, *IDLE], "9p")
    thumb.wake()
    for after in 1, 0.15:
        await thumb.tap(aki, parlour.panel(aki), "9p", after)
    assert stored_moves(parlour.path) == ["discard 9p"]


async def test_other_messages_are_guarded_too_and_pages_still_turn_quickly(parlour, thumb):
    aki = parlour.aki
    settings = await parlour.command(aki, "mahjong settings")
    lessons = await parlour.command(aki, "mahjong help")
    thumb.wake()
    await thumb.double_tap(aki, settings, "Auto-win")
    assert "✓Auto-win" in labels(settings)
    seen = set()
    for after in 1, 0.2, 0.2:
        await thumb.tap(aki, lessons, "Next", after)
        seen.add(lessons.text)
    assert len(seen) == 3


async def test_a_double_tap_on_start_presses_nothing_on_the_table_that_takes_its_place(parlour, thumb):
    lobby = await parlour.open_lobby(parlour.aki)
    thumb.wake()
    place = thumb.place_of(lobby, "Start")
    await thumb.tap_at(parlour.aki, lobby, place, 1)
    before = parlour.channel.messages(parlour.aki)
    await thumb.tap(parlour.aki, lobby, "My hand", after=0.2)
    assert parlour.channel.messages(parlour.aki) == before


async def test_my_hand_works_from_the_moment_that_the_table_appears(parlour, thumb):
    lobby = await parlour.open_lobby(parlour.aki)
    await parlour.press(parlour.ben, lobby, "join")
    thumb.wake()
    await thumb.tap(parlour.aki, lobby, "Start", after=1)
    before = parlour.panel(parlour.ben)
    await thumb.tap(parlour.ben, lobby, "My hand", after=0)
    assert parlour.panel(parlour.ben).id > before.id


async def test_the_answer_to_a_command_takes_a_tap_at_once_from_someone_who_was_tapping_nothing(parlour, thumb):
    thumb.wake()
    settings = await parlour.command(parlour.aki, "mahjong settings")
    await thumb.tap(parlour.aki, settings, "Auto-win", after=0)
    assert "✓Auto-win" in labels(settings)
    again = await parlour.command(parlour.aki, "mahjong settings")
    await thumb.tap(parlour.aki, again, "No calls", after=0)
    assert "✓No calls" not in labels(again)
