"""The text on a private panel: one line above the buttons, and a fixed number of short lines below them."""

from bot.chat.message import timestamp
from bot.play.captions import slam_line
from bot.play.describe.live import own_need_line
from bot.play.panel.screens.hint import hint_lines
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import named_tile, short_seat, short_tiles
from bot.play.panel.screens.waits import wait_lines
from engine.play import events
from engine.play.moves import DISCARDS, PASS, RON, Verb
from engine.scoring.dora import dora_kinds
from engine.tiles import kind_of, suit_of, tile_of
from engine.watching.needs import is_last_hand
from render import wording
from render.captions import Captions

SPARE_LINES = 2  # for waits, warnings and explanations
MOST_RECENT = 5  # moves, on one line of a phone
BLANK = "\u2800"  # Discord drops a line that is empty
_ASKED_OF_ALL = (Verb.EXCHANGE, Verb.VOID, Verb.REVEAL, Verb.LOCK)


def prompt_text(scene: Scene, buttons: MoveButtons) -> str:
    say = scene.say
    prompt = _prompt(scene, buttons)
    if scene.stopped:
        return f"{prompt} {say('panel.stopped')}"
    if scene.due is None:
        return prompt
    return f"{prompt} {say('panel.deal_due' if scene.view.result else 'panel.time', when=timestamp(scene.due))}"


def details_text(scene: Scene, buttons: MoveButtons, captions: Captions) -> str:
    """It grows only when the player asks for more: a hint, or all the ways to declare riichi."""
    note = f"⚠️ {scene.draft.note}" if scene.draft.note else ""
    if scene.view.result:
        lines = [note] if note else []
    else:
        spare = _asked_for(scene, buttons) or _spare_lines(scene, buttons, captions)
        lines = [note or _recent(scene), _standing(scene), *spare, *[""] * (SPARE_LINES - len(spare))]
        if is_last_hand(scene.view):
            lines.append(own_need_line(scene.view, scene.say))
    return "\n".join(f"-# {line or BLANK}" for line in lines)


def _prompt(scene: Scene, buttons: MoveButtons) -> str:
    say = scene.say
    view = scene.view
    if view.standings:
        return say("prompt.game_over")
    if scene.asleep:
        return say("prompt.asleep")
    if scene.pause:
        return say(f"refused.paused_{scene.pause}")
    if scene.person.away:
        return say("prompt.away")
    if scene.draft.page in ("leave", "arrange"):
        return say(f"prompt.{scene.draft.page}")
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
    if scene.picked:
        return say("prompt.tap_again", tile=short_tiles(scene, scene.picked))
    if Verb.TSUMO in buttons.verbs and buttons.verb is Verb.DISCARD:
        return say("prompt.tsumo")
    return say(f"prompt.{buttons.verb}")


def _recent(scene: Scene) -> str:
    """What the others have done since the player's own last discard."""
    moves: list[str] = []
    for event in reversed(scene.view.log):
        if isinstance(event, events.Discarded) and event.seat == scene.seat:
            if not moves:
                moves.append(_move(scene, event))
            break
        if move := _move(scene, event):
            moves.append(move)
    shown = moves if scene.preferences.text_only else moves[:MOST_RECENT]
    return ("… " if len(shown) < len(moves) else "") + " · ".join(reversed(shown))


def _move(scene: Scene, event: events.Event) -> str:
    say = scene.say
    match event:
        case events.Discarded(seat, tile):
            did = f"**{say('verb.riichi')}** " if event.riichi else ""
            did += short_tiles(scene, [tile])
        case events.Melded(seat, meld):
            called = meld.tiles[0] if meld.called is None else meld.called
            did = f"**{say('verb.kan' if meld.is_kan else f'verb.{meld.type}')}** {short_tiles(scene, [called])}"
        case events.Won(win):
            seat = win.seat
            did = f"**{say('verb.tsumo' if win.source is None else 'verb.ron')}**"
        case events.Pulled(seat, tile):
            did = f"**{say('panel.pulled')}** {short_tiles(scene, [tile])}"
        case events.Revealed(seat, tile):
            did = f"**{say('verb.reveal')}** {short_tiles(scene, [tile])}"
        case events.Locked(seat):
            did = f"**{say('verb.lock')}**"
        case _:
            return ""
    return f"{short_seat(scene, seat)} {did}"


def _standing(scene: Scene) -> str:
    """Who is in riichi, the dora, and how much of the wall is left."""
    say = scene.say
    view = scene.view
    facts = []
    declared = [seat for seat, player in enumerate(view.players) if player.riichi and not player.out]
    if view.declaring and view.turn not in declared:
        declared.append(view.turn)
    if declared:
        facts.append(say("panel.in_riichi", seats=" ".join(short_seat(scene, seat) for seat in declared)))
    if view.indicators:
        dora = dict.fromkeys(dora_kinds(view.rules, view.indicators))
        facts.append(say("panel.dora", tiles=short_tiles(scene, map(tile_of, dora))))
    facts.append(say("panel.tiles_left", count=view.live))
    return " · ".join(facts)


def _asked_for(scene: Scene, buttons: MoveButtons) -> list[str]:
    if scene.draft.advice and buttons.moves:  # it tells the waits too, and takes their room
        return hint_lines(scene)
    return []


def _spare_lines(scene: Scene, buttons: MoveButtons, captions: Captions) -> list[str]:
    view = scene.view
    waits = [] if view.me.out or view.phase in view.rules.opening else wait_lines(scene, buttons)
    if len(waits) > SPARE_LINES:
        return waits
    lines = _explanation(scene, buttons)
    if waits and _is_barred_from_ron(scene):
        lines += [waits[0], scene.say("panel.no_ron")]
    lines += waits
    lines += _exchange(scene)
    if scene.slammed is not None:
        lines.append(slam_line(captions, scene.slammed))
    lines += _welcome(scene)
    return lines[:SPARE_LINES]


def _welcome(scene: Scene) -> list[str]:
    """On a person's first panel, until their second discard."""
    view = scene.view
    if not scene.first_game or view.hands_dealt > 1 or len(view.me.river) > 1 or view.phase in view.rules.opening:
        return []
    return [scene.say("panel.first"), scene.say("panel.first_hint" if scene.setup.hints else "panel.first_help")]


def _explanation(scene: Scene, buttons: MoveButtons) -> list[str]:
    say = scene.say
    if Verb.EXCHANGE in buttons.verbs and _must_pass_one_suit(scene):
        return [say("explain.one_suit")]
    if Verb.VOID in buttons.verbs:
        return [say("explain.void")]
    if Verb.LOCK in buttons.verbs:
        return [say("explain.lock")]
    return []


def _must_pass_one_suit(scene: Scene) -> bool:
    return all(len({suit_of(kind_of(tile)) for tile in move.tiles}) == 1 for move in scene.moves)


def _is_barred_from_ron(scene: Scene) -> bool:
    view = scene.view
    is_declaring = view.declaring and view.turn == scene.seat
    return not is_declaring and any(bar(view, scene.seat, RON) for bar in view.rules.bars)


def _exchange(scene: Scene) -> list[str]:
    """Until the player's first discard."""
    view = scene.view
    if view.me.river or wording.exchange_giver(view) is None:
        return []
    passed = next(event.passed[scene.seat] for event in view.log if isinstance(event, events.Exchanged))
    return [scene.say("panel.exchanged", passed=short_tiles(scene, passed), got=short_tiles(scene, view.me.received))]
