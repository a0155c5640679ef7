"""A private panel: the table, the same few lines of text, and five rows of buttons, from the first deal to the last.

A chat rests on its last line, so the buttons come last. They then stay in place even on a screen so narrow that the
text above them wraps.
"""

from discord import ButtonStyle

from bot.chat.message import MOST_CHARACTERS, Button, Picture, Screen, length_of, plain
from bot.play import describe
from bot.play.buttons import Join, LeaveLobby, ShowOutcome, Start
from bot.play.captions import game_title, picture
from bot.play.lobby.terms import terms_lines
from bot.play.panel.screens.fitting import BLANK
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.rows import panel_rows
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.status import status_text
from bot.play.panel.screens.table_in_text import table_in_text
from bot.tables.state import Stage
from bot.tables.terms import Terms
from engine.play.moves import Verb
from render.captions import Captions
from render.table.hand import hand_picture
from render.table.result import result_picture
from render.wording import points

SPOKEN = 1700  # characters: more than alt text holds, with room left in a message for escapes, waits and hints
SPOKEN_OVERVIEW = 3  # lines before those of the seats


def panel_with(scene: Scene, shown: Picture | None) -> Screen:
    """Its text and buttons hold all that a decision needs, so the picture can be an older one, or none."""
    say = scene.say
    if scene.stage is Stage.CLOSED:
        return Screen(say(f"closed.{scene.closing}"))
    if scene.terms:
        return _in_lobby(scene, scene.terms)
    if scene.stage is Stage.FINISHED and scene.total is not None:
        over = say("set_hands.over", points=points(scene.total, signed=True))
        outcome = Button(ShowOutcome(scene.setup.id), say("set_hands.outcome"), ButtonStyle.success)
        return Screen(shown, in_place_of_picture(scene), over, [outcome])
    if scene.stage is Stage.FINISHED:
        return Screen(shown, in_place_of_picture(scene), say("prompt.game_over"))
    buttons = MoveButtons(scene)
    status = status_text(scene, buttons)
    table = in_place_of_picture(scene, MOST_CHARACTERS - length_of(status))
    return Screen(shown, table, status, *panel_rows(scene, buttons))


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
    if scene.shows_result:
        return picture("hand", lambda: result_picture(view, captions), describe.result_text(view, captions))
    with_table = not scene.preferences.hand_only
    usable = {move.tiles[0] for move in scene.moves if move.verb is Verb.DISCARD} or None

    def draw() -> bytes:
        return hand_picture(view, captions, order=scene.standing, usable=usable, with_table=with_table)

    return picture("hand", draw, describe.hand_text(view, captions, with_table=with_table))


def panel_captions(scene: Scene) -> Captions:
    return Captions(scene.say, scene.plates, scene.preferences.indices, scene.preferences.upright)


def in_place_of_picture(scene: Scene, characters: int = MOST_CHARACTERS) -> str:
    view = scene.view
    if scene.subject:
        return ""
    captions = panel_captions(scene)
    if view.result:
        return plain(describe.result_text(view, captions))
    if not scene.preferences.text_only:
        return table_in_text(scene, characters)
    with_table = not scene.preferences.hand_only
    told = plain(describe.hand_text(view, captions, with_table=with_table, limit=min(SPOKEN, characters * 3 // 4)))
    lines = SPOKEN_OVERVIEW + (view.rules.seats if with_table else 1)
    return told + f"\n{BLANK}" * (lines - 1 - told.count("\n"))
