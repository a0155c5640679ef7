"""A private panel. It is the foot of a chat that stays still, so two one-line rows always lie under the tiles."""

from discord import ButtonStyle

from bot import describe
from bot.chat.screen import Button, Picture, Screen, plain
from bot.screens.captions import picture
from bot.screens.moves import ROW, MoveButtons
from bot.screens.scene import Scene
from bot.screens.status import status_text
from bot.tables.sitting import Stage
from render.captions import Captions
from render.hand import hand_picture
from render.result import result_picture

LOOKS = ("hand_only", "text_only", "auto_sort")
SPOKEN = 1700  # characters: more than alt text holds, with room left in a message for escapes, waits and hints


def panel_screen(scene: Scene) -> Screen:
    say = scene.say
    if scene.stage is Stage.CLOSED:
        return Screen(say(f"closed.{scene.closing}"))
    if scene.stage is Stage.LOBBY:
        start = Button(f"start:{scene.setup.id}", say("lobby.start"), ButtonStyle.success)
        return Screen(say(f"refused.paused_{scene.pause}") if scene.pause else say("panel.seated"), [start])
    captions, buttons = Captions(say, scene.plates, scene.preferences.indices), MoveButtons(scene)
    top = _picture(scene, buttons, captions), status_text(scene, buttons, captions)
    if scene.stage is Stage.FINISHED:
        return Screen(*top)
    return Screen(*top, *(() if scene.view.result else buttons.tile_rows()), *_lower_rows(scene, buttons))


def _picture(scene: Scene, buttons: MoveButtons, captions: Captions) -> Picture | str:
    view, with_table = scene.view, not scene.preferences.hand_only
    if view.result:
        alt = describe.result_text(view, captions)
    elif scene.preferences.text_only:
        alt = describe.hand_text(view, captions, with_table=with_table, limit=SPOKEN)
    else:
        alt = describe.hand_text(view, captions, with_table=with_table)
    if scene.preferences.text_only:
        return plain(alt)

    def draw() -> bytes:
        if view.result:
            return result_picture(view, captions)
        usable = None if buttons.usable is None or scene.draft.page == "arrange" else {*buttons.usable, *scene.picked}
        return hand_picture(
            view, captions, order=scene.standing, picked=scene.picked, usable=usable, with_table=with_table
        )

    return picture("hand", draw, alt)


def _page(scene: Scene, name: str, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(f"page:{scene.setup.id}:{name}", label, style)


def _switch(scene: Scene, name: str, *, on: bool, enabled: bool = True) -> Button:
    label = scene.say(f"switch.{name}")
    return Button(
        f"{'look' if name in LOOKS else 'switch'}:{scene.setup.id}:{name}:{int(not on)}",
        scene.say("panel.switch_on", label=label) if on else label,
        ButtonStyle.success if on else ButtonStyle.secondary,
        enabled,
    )


def _lower_rows(scene: Scene, buttons: MoveButtons) -> list[list[Button]]:
    say, person = scene.say, scene.person
    switches = [_switch(scene, name, on=getattr(person, name)) for name in ("auto_win", "no_calls")]
    switches.append(_page(scene, "more", say("panel.more")))
    match scene.draft.page:
        case "more":
            return _more(scene)
        case "leave":
            leave = Button(f"seat:{scene.setup.id}:leave", say("panel.leave_for_good"), ButtonStyle.danger)
            return [[leave, _page(scene, "", say("panel.stay"), ButtonStyle.primary)], switches]
        case "arrange":
            return [[_page(scene, "", say("panel.done"), ButtonStyle.success)], switches]
    actions = _actions(scene, buttons)
    if scene.setup.hints and buttons.moves:
        (actions if len(actions) < ROW else switches).append(Button(f"hint:{scene.setup.id}", say("panel.hint")))
    return [actions or [_idle(scene, buttons)], switches]


def _more(scene: Scene) -> list[list[Button]]:
    say, game, person = scene.say, scene.setup.id, scene.person
    play = [
        _switch(scene, "auto_discard", on=person.auto_discard),
        _switch(scene, "slam", on=person.slam == "armed", enabled=person.slam != "used"),
    ]
    looks = [_switch(scene, name, on=getattr(scene.preferences, name)) for name in LOOKS]
    if not scene.preferences.auto_sort and not scene.view.result:
        looks.append(_page(scene, "arrange", say("panel.arrange")))
    seat = [
        Button(f"rules:{game}", say("table.rules")),
        Button(f"seat:{game}:away", say("panel.step_away"), enabled=not person.away),
        _page(scene, "leave", say("panel.leave"), ButtonStyle.danger),
    ]
    return [looks, seat, [*play, _page(scene, "", say("panel.back"), ButtonStyle.primary)]]


def _actions(scene: Scene, buttons: MoveButtons) -> list[Button]:
    if scene.person.away or scene.pause or scene.asleep:
        label = "panel.take_seat" if scene.person.away else "panel.resume" if scene.pause else "panel.wake"
        return [Button(f"seat:{scene.setup.id}:back", scene.say(label), ButtonStyle.success)]
    return [buttons.next_hand()] if scene.view.result else buttons.actions()


def _idle(scene: Scene, buttons: MoveButtons) -> Button:
    """Holds the row's place. While auto-discard is on, it is that switch, so that one tap stops it."""
    if scene.person.auto_discard:
        return _switch(scene, "auto_discard", on=True)
    label = scene.say("panel.tap_a_tile" if buttons.moves else "panel.waiting")
    return Button(f"page:{scene.setup.id}:idle", label, enabled=False)
