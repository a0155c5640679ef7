"""What a panel says about the player's own hand and choices, in the few lines that are left for it."""

from collections.abc import Iterator

from bot.play.describe.live import own_need_line
from bot.play.panel.screens.fitting import first_that_fits, wrapped
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.news import reactions_line
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import line_room, seat_name, short_tiles, spelled_tiles
from bot.play.panel.screens.waits import is_in_riichi, wait_lines
from engine.play import events
from engine.play.moves import RON, Verb
from engine.tiles import OPAQUE, finish_of, kind_of, suit_of
from engine.watching.needs import is_last_hand
from render import wording


def note_lines(scene: Scene, buttons: MoveButtons, most: int) -> list[str]:
    """The most pressing first. A lesser note is left out if it does not fit whole."""
    room = line_room(scene)
    if scene.view.result:
        return wrapped(_adjournment(scene) or reactions_line(scene), room, most)
    lines = [line for note in _pressing(scene, buttons) for line in wrapped(note, room)]
    if len(lines) < most:
        waits = wait_lines(scene, buttons, most - len(lines))
        if waits and _is_barred_from_ron(scene):
            waits[1:1] = wrapped(scene.say("panel.no_ron"), room, most=1)
        lines += waits
    for note in _lesser(scene, buttons):
        if len(lines) >= most:
            break
        if len(lines) + len(more := wrapped(note, room)) <= most:
            lines += more
    return lines[:most]


def _pressing(scene: Scene, buttons: MoveButtons) -> Iterator[str]:
    say = scene.say
    if buttons.hides_tiles or scene.draft.page == "more":
        forms = (short_tiles(scene, scene.tiles), spelled_tiles(scene.tiles))
        yield first_that_fits((say("panel.your_hand", tiles=form) for form in forms), line_room(scene))
    if buttons.moves and scene.draft.page == "more":
        yield say("explain.back")
    elif Verb.EXCHANGE in buttons.verbs and _must_pass_one_suit(scene):
        yield say("explain.one_suit")
    elif buttons.verb in (Verb.DARK, Verb.DARK_RIICHI):
        yield say("explain.dark")
    else:
        yield from (say(f"explain.{verb}") for verb in (Verb.VOID, Verb.REVEAL, Verb.LOCK) if verb in buttons.verbs)


def _lesser(scene: Scene, buttons: MoveButtons) -> Iterator[str]:
    say = scene.say
    view = scene.view
    yield _adjournment(scene)
    yield _exchange(scene)
    if scene.slammed is not None:
        yield say("table.slam", name=seat_name(scene, scene.slammed))
    yield reactions_line(scene)
    if is_last_hand(view) and (scene.setup.hints or not scene.setup.is_private):  # else only points count
        yield own_need_line(view, say)
    if Verb.DARK in buttons.verbs and buttons.verb not in (Verb.DARK, Verb.DARK_RIICHI):
        yield say("explain.dark")
    if _sees_an_opaque_tile(scene):
        yield say("explain.opaque")
    yield from _welcome(scene, buttons)


def _adjournment(scene: Scene) -> str:
    saving = scene.saving
    if not saving.votes or not saving.can_adjourn or saving.lapses_at:
        return ""
    return scene.say("keeping.votes", agreed=saving.votes, people=saving.voters, more=scene.say("panel.more"))


def _sees_an_opaque_tile(scene: Scene) -> bool:
    offered = () if scene.view.offer is None else (scene.view.offer,)
    return any(finish_of(tile) == OPAQUE for tile in (*scene.tiles, *offered))


def _welcome(scene: Scene, buttons: MoveButtons) -> Iterator[str]:
    """On a person's first panel, until their second discard."""
    say = scene.say
    view = scene.view
    if not scene.first_game or view.hands_dealt > 1 or len(view.me.river) > 1 or view.phase in view.rules.opening:
        return
    can_discard = Verb.DISCARD in buttons.verbs and not scene.draft.page
    yield say("panel.first" if can_discard else "panel.only_you")
    yield say("panel.first_hint" if scene.setup.hints and can_discard else "panel.first_help")


def _must_pass_one_suit(scene: Scene) -> bool:
    return all(len({suit_of(kind_of(tile)) for tile in move.tiles}) == 1 for move in scene.moves)


def _is_barred_from_ron(scene: Scene) -> bool:
    view = scene.view
    return not is_in_riichi(scene) and any(bar(view, scene.seat, RON) for bar in view.rules.bars)


def _exchange(scene: Scene) -> str:
    """Until the player's first discard."""
    view = scene.view
    if view.me.river or wording.exchange_giver(view) is None:
        return ""
    passed = next(event.passed[scene.seat] for event in view.log if isinstance(event, events.Exchanged))
    return scene.say("panel.exchanged", passed=short_tiles(scene, passed), got=short_tiles(scene, view.me.received))
