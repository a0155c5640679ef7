"""For those without a seat: the buttons under a live table, the list of tables, and picking a winner."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, Screen, plain
from bot.features.watching.buttons import ListGames, OfferPicks, OpenBroadcast, PickWinner, SwitchBroadcast
from bot.play.captions import game_title, seat_plates
from bot.play.describe.voice import plain_name
from bot.tables.snapshot import Snapshot
from bot.tables.store.games import Setup
from engine.play.ending import hands_to_go
from engine.play.table import View
from render.captions import Say
from render.watching.wording import hand_title
from render.wording import points

LONGEST_NAME = 16
_ROOM_FOR_TABLES = 3800  # characters, of a message's 4,000


def watch_button(say: Say) -> Button:
    return Button(ListGames(), say("tables.open"))


def broadcast_switch(setup: Setup, say: Say) -> Button:
    if setup.broadcast:
        return Button(SwitchBroadcast(setup.id, on=False), say("broadcast.switch_on"), ButtonStyle.success)
    return Button(SwitchBroadcast(setup.id, on=True), say("broadcast.switch_off"))


def takes_picks(view: View) -> bool:
    """Until the last hand is dealt."""
    return hands_to_go(view) > 0


def spectator_buttons(setup: Setup, view: View, say: Say) -> list[Button]:
    buttons = []
    if setup.broadcast:
        buttons.append(Button(OpenBroadcast(setup.id), say("broadcast.button")))
    if takes_picks(view):
        buttons.append(Button(OfferPicks(setup.id), say("pick.button")))
    return buttons


def pick_screen(snapshot: Snapshot, picked: int | None, say: Say) -> Screen:
    game_id = snapshot.setup.id
    names = [plain_name(plate, LONGEST_NAME) for plate in seat_plates(snapshot.state, say)]
    buttons = [
        Button(PickWinner(game_id, seat), name, ButtonStyle.success if seat == picked else ButtonStyle.secondary)
        for seat, name in enumerate(names)
    ]
    chosen = None if picked is None else say("pick.chosen", name=plain(names[picked]))
    return Screen(say("pick.ask", game=game_id), buttons, chosen, accent=ACCENT)


def tables_screen(tables: Sequence[tuple[Snapshot, int | None]], say: Say) -> Screen:
    """Each comes with the id of its latest public message."""
    if not tables:
        return Screen(say("tables.none"))
    entries: list[str] = []
    for snapshot, message_id in tables:
        entry = _entry(snapshot, message_id, say)
        if sum(len(each) + 2 for each in (*entries, entry)) > _ROOM_FOR_TABLES:
            break
        entries.append(entry)
    left_out = len(tables) - len(entries)
    more = say("tables.more", count=left_out) if left_out else None
    return Screen(say("tables.title"), "\n\n".join(entries), more, accent=ACCENT)


def _entry(snapshot: Snapshot, message_id: int | None, say: Say) -> str:
    setup = snapshot.setup
    view = snapshot.view(None)
    plates = seat_plates(snapshot.state, say)
    title = game_title(setup.rules, say)
    if message_id:
        title = f"[{title}](https://discord.com/channels/{setup.guild_id}/{setup.channel_id}/{message_id})"
    lines = [
        f"📺 **{title}**" if setup.broadcast else f"**{title}**",
        f"-# {say('tables.where', game=setup.id, hand=hand_title(view, say), channel=setup.channel_id)}",
    ]
    for seat in view.ranking():
        lines.append(f"**{points(view.scores[seat])}** {plain(plain_name(plates[seat], LONGEST_NAME))}")
    return "\n".join(lines)
