"""A private panel. Its rows are always the same in number, so that nothing moves under a thumb."""

from discord import ButtonStyle

from bot import describe
from bot.chat.screen import Button, Picture, Screen, plain
from bot.screens.captions import picture
from bot.screens.moves import MoveButtons
from bot.screens.scene import Scene
from bot.screens.status import status_text
from bot.tables.sitting import Stage
from render.captions import Captions
from render.hand import hand_picture
from render.result import result_picture


def panel_screen(scene: Scene) -> Screen:
    say = scene.say
    if scene.stage is Stage.CLOSED:
        return Screen(say(f"closed.{scene.closing}"))
    if scene.stage is Stage.LOBBY:
        return Screen(say(f"refused.paused_{scene.pause}") if scene.pause else say("panel.seated"))
    captions, buttons = Captions(say, scene.plates, scene.preferences.indices), MoveButtons(scene)
    top = _picture(scene, buttons, captions), status_text(scene, buttons, captions)
    if scene.stage is Stage.FINISHED:
        return Screen(*top)
    return Screen(*top, *(() if scene.view.result else buttons.tile_rows()), *_lower_rows(scene, buttons))


def _picture(scene: Scene, buttons: MoveButtons, captions: Captions) -> Picture | str:
    view, with_table = scene.view, not scene.preferences.hand_only
    if view.result:
        alt = describe.result_text(view, captions)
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


def _lower_rows(scene: Scene, buttons: MoveButtons) -> list[list[Button]]:
    say, game, person = scene.say, scene.setup.id, scene.person

    def page(name: str, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(f"page:{game}:{name}", label, style)

    def switch(kind: str, name: str, *, on: bool, enabled: bool = True) -> Button:
        label = say("panel.switch_on", label=say(f"switch.{name}")) if on else say(f"switch.{name}")
        style = ButtonStyle.success if on else ButtonStyle.secondary
        return Button(f"{kind}:{game}:{name}:{int(not on)}", label, style, enabled)

    switches = [switch("switch", name, on=getattr(person, name)) for name in ("auto_win", "no_calls", "auto_discard")]
    switches.append(page("more", say("panel.more")))
    match scene.draft.page:
        case "more":
            looks = [switch("look", name, on=getattr(scene.preferences, name)) for name in LOOKS]
            if not scene.preferences.auto_sort and not scene.view.result:
                looks.append(page("arrange", say("panel.arrange")))
            slam = switch("switch", "slam", on=person.slam == "armed", enabled=person.slam != "used")
            about = Button(f"rules:{game}", say("table.rules"))
            away = Button(f"seat:{game}:away", say("panel.step_away"), enabled=not person.away)
            leave = page("leave", say("panel.leave"), ButtonStyle.danger)
            return [[*looks, slam], [about, away, leave, page("", say("panel.back"), ButtonStyle.primary)]]
        case "leave":
            leave = Button(f"seat:{game}:leave", say("panel.leave_for_good"), ButtonStyle.danger)
            return [[leave, page("", say("panel.stay"), ButtonStyle.primary)], switches]
        case "arrange":
            return [[page("", say("panel.done"), ButtonStyle.success)], switches]
    if scene.setup.hints:
        switches.append(Button(f"hint:{game}", say("panel.hint"), enabled=bool(scene.moves)))
    return [_actions(scene, buttons), switches]


LOOKS = ("hand_only", "text_only", "auto_sort")


def _actions(scene: Scene, buttons: MoveButtons) -> list[Button]:
    say, game = scene.say, scene.setup.id
    if scene.person.away or scene.pause or scene.asleep:
        label = "panel.take_seat" if scene.person.away else "panel.resume" if scene.pause else "panel.wake"
        return [Button(f"seat:{game}:back", say(label), ButtonStyle.success)]
    if scene.view.result:
        return [buttons.next_hand()]
    idle = Button(f"page:{game}:idle", say("panel.tap_a_tile" if buttons.moves else "panel.waiting"), enabled=False)
    return buttons.actions() or [idle]
