"""A private panel. Whatever changes in it keeps its height or lies below the buttons, so that they stay in place."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.message import Button, Picture, Screen, plain
from bot.play import describe
from bot.play.buttons import (
    ChangeSeat,
    Hint,
    Join,
    LeaveLobby,
    LookName,
    SetLook,
    SetSwitch,
    ShowPicture,
    ShowRules,
    Start,
    TurnPanel,
)
from bot.play.captions import game_title, picture, switch_button
from bot.play.lobby.terms import terms_lines
from bot.play.panel.screens.moves import ROW, MoveButtons
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.status import details_text, prompt_text
from bot.play.panel.screens.table_in_text import table_in_text
from bot.tables.state import SeatSwitch, Stage
from bot.tables.terms import Terms
from engine.play.moves import Verb
from render.captions import Captions
from render.table.hand import hand_picture
from render.table.result import result_picture

_LOOKS: tuple[LookName, ...] = ("hand_only", "text_only", "auto_sort", "data_saver")
SPOKEN = 1700  # characters: more than alt text holds, with room left in a message for escapes, waits and hints


def panel_with(scene: Scene, shown: Picture | None) -> Screen:
    """Its text and buttons hold all that a decision needs, so the picture can be an older one, or none."""
    say = scene.say
    if scene.stage is Stage.CLOSED:
        return Screen(say(f"closed.{scene.closing}"))
    if scene.terms:
        return _in_lobby(scene, scene.terms)
    buttons = MoveButtons(scene)
    captions = panel_captions(scene)
    rows = [] if scene.view.result else buttons.tile_rows()
    if scene.stage is not Stage.FINISHED:
        rows += _lower_rows(scene, buttons)
    details = details_text(scene, buttons, captions)
    return Screen(shown, prompt_text(scene, buttons), *rows, details, in_place_of_picture(scene, captions))


def _in_lobby(scene: Scene, terms: Terms) -> Screen:
    say = scene.say
    game_id = scene.setup.id
    if terms.key in scene.person.accepted:
        prompt = say("panel.seated")
        go_on = Button(Start(game_id, terms.key), say("lobby.start"), ButtonStyle.success)
    else:
        prompt = say("panel.terms_changed")
        go_on = Button(Join(game_id, terms.key), say("lobby.accept"), ButtonStyle.primary)
    if scene.pause:
        prompt = say(f"refused.paused_{scene.pause}")
    small_print = "\n".join(f"-# {line}" for line in [game_title(scene.setup.rules, say), *terms_lines(terms, say)])
    return Screen(prompt, small_print, [go_on, Button(LeaveLobby(game_id), say("lobby.leave"))])


def panel_picture(scene: Scene) -> Picture | str:
    """It shows nothing of the draft, so that no tap on the way to a move needs a new one."""
    view = scene.view
    captions = panel_captions(scene)
    if view.result:
        return picture("hand", lambda: result_picture(view, captions), describe.result_text(view, captions))
    with_table = not scene.preferences.hand_only
    usable = {move.tiles[0] for move in scene.moves if move.verb is Verb.DISCARD} or None

    def draw() -> bytes:
        return hand_picture(view, captions, order=scene.standing, usable=usable, with_table=with_table)

    return picture("hand", draw, describe.hand_text(view, captions, with_table=with_table))


def panel_captions(scene: Scene) -> Captions:
    return Captions(scene.say, scene.plates, scene.preferences.indices, scene.preferences.upright)


def in_place_of_picture(scene: Scene, captions: Captions) -> str:
    view = scene.view
    if scene.subject:
        return ""
    if view.result:
        return plain(describe.result_text(view, captions))
    if scene.preferences.text_only:
        return plain(describe.hand_text(view, captions, with_table=not scene.preferences.hand_only, limit=SPOKEN))
    return table_in_text(scene)


def _page(scene: Scene, name: str, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(TurnPanel(scene.setup.id, name), label, style)


def _switch(scene: Scene, name: SeatSwitch, *, on: bool, enabled: bool = True) -> Button:
    button = switch_button(SetSwitch(scene.setup.id, name, not on), scene.say(f"switch.{name}"), scene.say, on=on)
    return replace(button, enabled=enabled)


def _look(scene: Scene, name: LookName) -> Button:
    on = getattr(scene.preferences, name)
    return switch_button(SetLook(scene.setup.id, name, not on), scene.say(f"switch.{name}"), scene.say, on=on)


def _lower_rows(scene: Scene, buttons: MoveButtons) -> list[list[Button]]:
    say = scene.say
    game_id = scene.setup.id
    switches = _switches(scene)
    match scene.draft.page:
        case "more":
            return _more(scene)
        case "leave":
            leave = Button(ChangeSeat(game_id, "leave"), say("panel.leave_for_good"), ButtonStyle.danger)
            return [[leave, _page(scene, "", say("panel.stay"), ButtonStyle.primary)], switches]
        case "arrange":
            return [[_page(scene, "", say("panel.done"), ButtonStyle.success)], switches]
    actions = _actions(scene, buttons)
    if scene.setup.hints and buttons.moves:
        row = actions if len(actions) < ROW else switches
        row.append(Button(Hint(game_id), say("coach.numbers" if scene.draft.advice else "panel.hint")))
    return [actions or [_idle(scene, buttons)], switches]


def _switches(scene: Scene) -> list[Button]:
    switches = [
        _switch(scene, "auto_win", on=scene.person.auto_win),
        _switch(scene, "no_calls", on=scene.person.no_calls),
        _page(scene, "more", scene.say("panel.more")),
    ]
    if scene.preferences.data_saver and not scene.preferences.text_only:
        on = scene.draft.picture
        style = ButtonStyle.success if on else ButtonStyle.secondary
        switches.append(Button(ShowPicture(scene.setup.id, not on), "", style, not scene.view.result, "🖼️"))
    return switches


def _more(scene: Scene) -> list[list[Button]]:
    """With the tiles' rows, it stays within a message's 40 components."""
    say = scene.say
    game_id = scene.setup.id
    person = scene.person
    looks = [_look(scene, name) for name in _LOOKS]
    if not scene.preferences.auto_sort and not scene.view.result:
        looks.append(_page(scene, "arrange", say("panel.arrange")))
    seat = [
        Button(ShowRules(game_id), say("table.rules")),
        Button(ChangeSeat(game_id, "away"), say("panel.step_away"), enabled=not person.away),
        _page(scene, "leave", say("panel.leave"), ButtonStyle.danger),
    ]
    if scene.is_alone:
        seat.insert(0, _switch(scene, "quick_pace", on=person.quick_pace))
    play = [
        _switch(scene, "auto_discard", on=person.auto_discard),
        _switch(scene, "slam", on=person.slam == "armed", enabled=person.slam != "used"),
        _page(scene, "", say("panel.back"), ButtonStyle.primary),
    ]
    if scene.setup.rules.pulls_north:
        play.insert(0, _switch(scene, "auto_pull", on=person.auto_pull))
    return [looks, seat, play]


def _actions(scene: Scene, buttons: MoveButtons) -> list[Button]:
    if label := _way_back(scene):
        return [Button(ChangeSeat(scene.setup.id, "back"), label, ButtonStyle.success)]
    if scene.view.result:
        return [buttons.next_hand()]
    return buttons.actions()


def _way_back(scene: Scene) -> str:
    if scene.person.away:
        return scene.say("panel.take_seat")
    if scene.pause:
        return scene.say("panel.resume")
    if scene.asleep:
        return scene.say("panel.wake")
    return ""


def _idle(scene: Scene, buttons: MoveButtons) -> Button:
    """Holds the row's place. While auto-discard is on, it is that switch, so that one tap stops it."""
    if scene.person.auto_discard:
        return _switch(scene, "auto_discard", on=True)
    label = scene.say("panel.tap_a_tile" if buttons.moves else "panel.waiting")
    return Button(TurnPanel(scene.setup.id, "idle"), label, enabled=False)
