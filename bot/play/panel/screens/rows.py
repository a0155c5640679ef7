"""A panel's five rows of buttons. Every page has five, and none of them wraps."""

from dataclasses import replace
from typing import get_args

from discord import ButtonStyle

from bot.chat.message import Button, Menu
from bot.play.buttons import (
    Adjourn,
    ChangeSeat,
    ChooseDisplay,
    Hint,
    React,
    SetLook,
    SetSwitch,
    ShowPicture,
    ShowRules,
    TurnPanel,
)
from bot.play.captions import switch_button
from bot.play.displays import display_menu, display_of
from bot.play.panel.screens.fitting import fits_a_row
from bot.play.panel.screens.moves import MoveButtons, with_ticks
from bot.play.panel.screens.scene import Scene
from bot.play.reactions import REACTION_EMOJI
from bot.tables.state import Reaction, SeatSwitch
from engine.play.moves import Verb

Row = list[Button]
_REACTIONS: tuple[Reaction, ...] = get_args(Reaction)


def panel_rows(scene: Scene, buttons: MoveButtons) -> list[Row | Menu]:
    if scene.draft.page == "more":
        return _more(scene, buttons)
    return [*buttons.tile_rows(_picture_switch(scene)), *_lower_rows(scene, buttons)]


def _lower_rows(scene: Scene, buttons: MoveButtons) -> tuple[Row, Row]:
    say = scene.say
    game_id = scene.setup.id
    more = _page(scene, "more", say("panel.more"))
    switches = [
        _switch(scene, "auto_win", on=scene.person.auto_win),
        _switch(scene, "no_calls", on=scene.person.no_calls),
    ]
    if scene.draft.page == "leave":
        leave = Button(ChangeSeat(game_id, "leave"), say("panel.leave_for_good"), ButtonStyle.danger)
        return [leave, _page(scene, "", say("panel.stay"), ButtonStyle.primary)], [*switches, more]
    if scene.draft.page == "arrange":
        return [_page(scene, "", say("panel.done"), ButtonStyle.success)], [*switches, more]
    if label := _way_back(scene):
        return [Button(ChangeSeat(game_id, "back"), label, ButtonStyle.success)], [*switches, more]
    if scene.view.result:
        return _reactions(scene) or [_idle(scene, "panel.waiting")], [buttons.next_hand(), more]
    if not buttons.moves:
        return _while_waiting(scene), [*switches, more]
    first, spilled = _in_two_rows(scene, _actions(scene, buttons))
    if spilled:  # a move matters more than a switch
        while switches and not fits_a_row([*with_ticks(spilled, say), *switches, more]):
            switches.pop()
    return first, [*spilled, *switches, more]


def _actions(scene: Scene, buttons: MoveButtons) -> Row:
    actions = buttons.actions()
    if not actions and scene.person.auto_discard:
        actions = [_switch(scene, "auto_discard", on=True)]
    elif not actions:
        actions = [_idle(scene, "panel.tap_a_tile" if Verb.DISCARD in buttons.verbs else "panel.waiting")]
    if scene.setup.hints:
        shows_sentence = scene.draft.advice and not scene.draft.numbers
        actions.append(Button(Hint(scene.setup.id), scene.say("coach.numbers" if shows_sentence else "panel.hint")))
    return actions


def _in_two_rows(scene: Scene, actions: Row) -> tuple[Row, Row]:
    """They are measured at their widest, so that no press moves one to the other row."""
    widest = with_ticks(actions, scene.say)
    if scene.setup.hints:
        widest[-1] = replace(widest[-1], label=scene.say("coach.numbers"))
    count = len(actions)
    while count > 1 and not fits_a_row(widest[:count]):
        count -= 1
    return actions[:count], actions[count:]


def _while_waiting(scene: Scene) -> Row:
    """While auto-discard is on, its switch comes first, so that one tap stops it."""
    row = _reactions(scene)
    if scene.person.auto_discard:
        row.insert(0, _switch(scene, "auto_discard", on=True))
        while not fits_a_row(row) and len(row) > 1:
            row.pop()
    return row or [_idle(scene, "panel.waiting")]


def _reactions(scene: Scene) -> Row:
    if not scene.preferences.reactions or scene.setup.is_private:
        return []
    sent = scene.person.reaction
    row = []
    for reaction in _REACTIONS:
        style = ButtonStyle.success if reaction == sent else ButtonStyle.secondary
        pressed = React(scene.setup.id, reaction)
        if scene.preferences.text_only:
            row.append(Button(pressed, scene.say(f"reaction.{reaction}"), style, not sent))
        else:
            row.append(Button(pressed, "", style, not sent, REACTION_EMOJI[reaction]))
    return row


def _more(scene: Scene, buttons: MoveButtons) -> list[Row | Menu]:
    say = scene.say
    game_id = scene.setup.id
    person = scene.person
    automatic = [_switch(scene, "auto_discard", on=person.auto_discard)]
    if scene.setup.rules.pulls_north:
        automatic.append(_switch(scene, "auto_pull", on=person.auto_pull))
    manner = [replace(_switch(scene, "slam", on=person.slam == "armed"), enabled=person.slam != "used")]
    if scene.is_alone:
        manner.append(_switch(scene, "quick_pace", on=person.quick_pace))
    if scene.saving.can_adjourn:
        agrees = person.adjourns
        manner.append(switch_button(Adjourn(game_id, not agrees), say("keeping.button.adjourn"), say, on=agrees))
    is_sorted = scene.preferences.auto_sort
    hand = [
        Button(ShowRules(game_id), say("table.rules")),
        switch_button(SetLook(game_id, "auto_sort", not is_sorted), say("switch.auto_sort"), say, on=is_sorted),
    ]
    if not is_sorted:
        hand.append(replace(_page(scene, "arrange", say("panel.arrange")), enabled=not scene.view.result))
    away = say("keeping.button.save") if scene.saving.saves_alone else say("panel.step_away")
    seat = [Button(ChangeSeat(game_id, "away"), away, enabled=not person.away and not scene.saving.lapses_at)]
    if not scene.setup.is_private:  # there, leaving would only throw a try away
        seat.append(_page(scene, "leave", say("panel.leave"), ButtonStyle.danger))
    seat.append(_page(scene, "", say("panel.back"), ButtonStyle.success if buttons.moves else ButtonStyle.primary))
    return [display_menu(ChooseDisplay(game_id), scene.preferences, say), automatic, manner, hand, seat]


def _picture_switch(scene: Scene) -> Button | None:
    if display_of(scene.preferences) != "data_saver" or scene.view.result:
        return None
    on = scene.draft.picture
    return Button(
        ShowPicture(scene.setup.id, not on), "", ButtonStyle.success if on else ButtonStyle.secondary, emoji="🖼️"
    )


def _way_back(scene: Scene) -> str:
    if scene.person.away and not scene.saving.lapses_at:
        return scene.say("panel.take_seat")
    if scene.pause:
        return scene.say("panel.resume")
    if scene.asleep:
        return scene.say("panel.wake")
    return ""


def _page(scene: Scene, name: str, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(TurnPanel(scene.setup.id, name), label, style)


def _switch(scene: Scene, name: SeatSwitch, *, on: bool) -> Button:
    return switch_button(SetSwitch(scene.setup.id, name, not on), scene.say(f"switch.{name}"), scene.say, on=on)


def _idle(scene: Scene, key: str) -> Button:
    """It holds a row's place."""
    return Button(TurnPanel(scene.setup.id, "idle"), scene.say(key), enabled=False)
