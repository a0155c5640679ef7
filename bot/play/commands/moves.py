"""The presses that make a move, or lead to one.

A thumb is faster than the network, so a press is read in the light of the presses before it, and not only of the panel
that it was made on.
"""

from collections import Counter
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.play.buttons import ChooseVerb, MoveTap, NextHand, Pick, Play
from bot.play.call import Call
from bot.play.commands.panel import on_panel, own_panel
from bot.play.panel.presenter import PanelPresenter
from bot.play.panel.screens.moves import EXCHANGED, toggled
from bot.play.panel.screens.scene import Draft, Scene
from engine.play.moves import DISCARDS, Move, Verb

routes = Routes()


@routes.pressed(MoveTap)
async def move(call: Call, button: MoveTap) -> None:
    tap = button.tap
    async with on_panel(call, button.game_id, button.seat) as panel:
        if isinstance(tap, Play | NextHand):
            await panel.table.take_seat(call.user_id)
        scene = panel.scene()
        if isinstance(tap, NextHand):
            await _answer(call, panel, button.number, None)
        elif not scene or not scene.moves or button.number != scene.number:
            raise RefusalError(f"paused_{scene.pause}" if scene and scene.pause else "stale")
        elif isinstance(tap, Play):
            await _play(call, panel, scene, tap)
        elif isinstance(tap, ChooseVerb):
            verb = toggled(scene.draft.verb, tap.verb, tap.switch) if tap.switch else tap.verb
            panel.draft = replace(scene.draft, verb=verb, picked=(), page="")
        elif isinstance(tap, Pick):
            panel.draft = replace(scene.draft, picked=_picked(scene, tap), page="")
        else:
            raise RefusalError("unknown_button")


@routes.slipped(MoveTap)
async def slip(call: Call, button: MoveTap) -> None:
    """The panel is drawn again, in case it was behind."""
    panel = await own_panel(call, button.game_id, button.seat)
    await panel.answer_press(call)


async def _play(call: Call, panel: PanelPresenter, scene: Scene, tap: Play) -> None:
    if tap.index >= len(scene.moves):
        raise RefusalError("stale")
    meant = _meant(scene, scene.moves[tap.index])
    if meant.verb in DISCARDS and call.preferences.tap_twice and scene.draft.picked != (tap.place,):
        panel.draft = replace(scene.draft, picked=(tap.place,), page="")
        return
    await _answer(call, panel, scene.number, scene.moves.index(meant))


def _meant(scene: Scene, pressed_move: Move) -> Move:
    draft = scene.draft
    if pressed_move.verb is Verb.EXCHANGE and draft.picked and tuple(sorted(scene.picked)) != pressed_move.tiles:
        raise RefusalError("picks_changed")
    if pressed_move.verb not in DISCARDS or not draft.verb:
        return pressed_move
    if draft.verb not in DISCARDS:
        raise RefusalError("stale")
    meant = Move(Verb(draft.verb), pressed_move.tiles)
    if meant not in scene.moves:
        raise RefusalError("not_that_tile")
    return meant


async def _answer(call: Call, panel: PanelPresenter, number: int, index: int | None) -> None:
    await panel.table.press(call.user_id, number, index)
    panel.draft = Draft()


def _picked(scene: Scene, tap: Pick) -> tuple[int, ...]:
    """A tile's button picks or unpicks that tile alone. Undo takes back the latest."""
    picked = scene.draft.picked
    place = tap.place
    if place is None:
        return picked[:-1]
    if place not in tap.picked:
        return tuple(other for other in picked if other != place)
    if place in picked or place >= len(scene.tiles):
        return picked
    wanted = Counter([*scene.picked, scene.tiles[place]])
    if len(picked) == EXCHANGED or not any(Counter(each.tiles) >= wanted for each in scene.moves):
        raise RefusalError("not_that_tile")
    return (*picked, place)
