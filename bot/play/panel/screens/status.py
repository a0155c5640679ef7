"""The text on a private panel: a prompt, and always the same number of small lines, of which none wraps."""

from bot.chat.message import timestamp
from bot.play.panel.screens.clock import clock_text
from bot.play.panel.screens.fitting import BLANK, LINE, width_of, wrapped
from bot.play.panel.screens.hint import hint_lines
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.news import recent_line, standing_line
from bot.play.panel.screens.notes import note_lines
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import line_room, named_tile, short_tiles
from engine.play.moves import DISCARDS, PASS, Verb
from render.wording import points

SMALL_LINES = 5  # two of news, two of notes, and the clock; a table with hints has one more
_ASKED_OF_ALL = (Verb.EXCHANGE, Verb.VOID, Verb.REVEAL, Verb.LOCK)


def status_text(scene: Scene, buttons: MoveButtons) -> str:
    room = line_room(scene)
    prompt, rest = _split(scene, _prompt(scene, buttons))
    clock = wrapped(_clock(scene), room, most=1)
    most = SMALL_LINES + scene.setup.hints - len(clock)
    lines = wrapped(rest, room, most)
    if scene.draft.note:
        lines = [*wrapped(f"⚠️ {scene.draft.note}", room, most), *lines][:most]
    if scene.draft.advice and buttons.moves and not lines and not scene.draft.page:
        lines = hint_lines(scene, most)
    else:
        lines += table_lines(scene, buttons, most - len(lines))
    padding = [""] * (most - len(lines))
    return "\n".join([prompt, *(f"-# {line or BLANK}" for line in (*lines, *padding, *clock))])


def table_lines(scene: Scene, buttons: MoveButtons, most: int) -> list[str]:
    """Where there is little room, the latest moves give way first."""
    news = [] if scene.view.result else [standing_line(scene)]
    if most - len(news) > 2:
        news.insert(0, recent_line(scene))
    if most <= len(news):
        return news[:most]
    return [*news, *note_lines(scene, buttons, most - len(news))]


def _split(scene: Scene, prompt: str) -> tuple[str, str]:
    """A long prompt goes on in small text, after its bold beginning."""
    if scene.preferences.text_only or width_of(prompt) <= LINE:
        return prompt, ""
    head, stars, rest = prompt.rpartition("** ")
    if not stars or width_of(head) > LINE:
        first, *others = wrapped(prompt, LINE)
        return first, " ".join(others)
    return f"{head}**", rest


def _clock(scene: Scene) -> str:
    if scene.saving.lapses_at:
        return scene.say("keeping.kept", when=timestamp(scene.saving.lapses_at))
    if scene.stopped:
        return scene.say("panel.stopped")
    if not scene.clock:
        return ""
    if scene.view.result:
        return scene.say("panel.deal_due", when=timestamp(scene.clock.due))
    return clock_text(scene.clock, scene.say)


def _prompt(scene: Scene, buttons: MoveButtons) -> str:
    say = scene.say
    view = scene.view
    if scene.asleep:
        return say("prompt.asleep")
    if scene.pause:
        return say(f"refused.paused_{scene.pause}")
    if scene.person.away:
        return say("prompt.away")
    if scene.draft.page == "arrange" and buttons.moves:
        return say("prompt.arrange_on_turn")
    if scene.draft.page in ("leave", "arrange"):
        return say(f"prompt.{scene.draft.page}")
    if scene.setup.script and scene.total is not None:
        total = points(scene.total, signed=True)
        return say("set_hands.progress", hand=view.hands_dealt, hands=len(scene.setup.script.hands), points=total)
    if view.result:
        return say("prompt.hand_over")
    if not buttons.moves:
        return say("prompt.out" if view.me.out else "prompt.waiting")
    return _question(scene, buttons)


def _question(scene: Scene, buttons: MoveButtons) -> str:
    say = scene.say
    view = scene.view
    if asked := next((verb for verb in _ASKED_OF_ALL if verb in buttons.verbs), None):
        return say(f"prompt.{asked}")
    if buttons.verb not in DISCARDS:
        return say("prompt.choose")
    if PASS in buttons.moves and view.offer is not None:
        key = "prompt.win" if Verb.RON in buttons.verbs else "prompt.claim"
        return say(key, tile=named_tile(scene, view.offer))
    if scene.draft.page == "more":  # no tile can be tapped there
        return say("prompt.tsumo" if Verb.TSUMO in buttons.verbs else "prompt.discard")
    if scene.picked:
        return say("prompt.tap_again", tile=short_tiles(scene, scene.picked))
    if Verb.TSUMO in buttons.verbs and buttons.verb is Verb.DISCARD:
        return say("prompt.tsumo")
    return say(f"prompt.{buttons.verb}")
