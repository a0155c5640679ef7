"""A panel's lines about the player's waits."""

from typing import NamedTuple

from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import named_tile, short_tiles
from engine.play.moves import DISCARDS, RIICHIS, Verb
from engine.play.waits import Outlook, outlook, prospect
from engine.shanten import shanten
from engine.tiles import Tile, kind_of, tile_of

MOST_PICTURED_WAITS = 3  # an emoji takes 35 of a message's 4,000 characters
MOST_NAMED_WAITS = 2  # on one line of a phone
MOST_SHORT_WAITS = 9


class ReadyHand(NamedTuple):
    discard: Tile | None  # that makes it ready, on the player's turn
    ahead: Outlook

    @property
    def unseen(self) -> int:
        return sum(wait.unseen for wait in self.ahead.waits)


def wait_lines(scene: Scene, buttons: MoveButtons) -> list[str]:
    """At most two, unless the player has asked for riichi."""
    if Verb.TSUMO in buttons.verbs and buttons.verb is Verb.DISCARD:  # every discard would only warn of furiten
        return []
    hands = _ready_hands(scene, buttons)
    if buttons.verb in RIICHIS:
        return [" · ".join([_waits(scene, hand, riichi=True), *_warnings(scene, hand, riichi=True)]) for hand in hands]
    if len(hands) == 1:
        return [_waits(scene, hands[0]), *_warnings(scene, hands[0])[:1]]
    briefs = [_brief(scene, hand) for hand in hands[:4]]
    each_line = 1 if len(briefs) <= 2 else 2
    return [" · ".join(briefs[first : first + each_line]) for first in range(0, len(briefs), each_line)]


def _ready_hands(scene: Scene, buttons: MoveButtons) -> list[ReadyHand]:
    view = scene.view
    if len(view.me.hand) % 3 == 1:
        hands = [ReadyHand(None, outlook(view))]
    elif shanten(view.me.counts, len(view.me.melds), view.rules.quad_pairs) > 0:
        return []
    else:
        discards = [move.tiles[0] for move in buttons.moves if move.verb is buttons.verb and move.verb in DISCARDS]
        one_of_each = {kind_of(tile): tile for tile in discards}.values()
        hands = [ReadyHand(tile, outlook(view, tile)) for tile in one_of_each]
    return sorted((hand for hand in hands if hand.ahead.waits), key=lambda hand: -hand.unseen)


def _waits(scene: Scene, hand: ReadyHand, *, riichi: bool = False) -> str:
    say = scene.say
    waits = hand.ahead.waits
    if len(waits) <= MOST_NAMED_WAITS or riichi or scene.preferences.text_only:
        pictured = len(waits) <= MOST_PICTURED_WAITS
        named = (named_tile(scene, tile_of(wait.kind), pictured=pictured) for wait in waits)
        spelled = (say("waits.wait", tile=tile, unseen=wait.unseen) for tile, wait in zip(named, waits, strict=True))
        text = say("describe.comma").join(spelled)
    else:
        text = say("waits.wait", tile=_faces(scene, hand), unseen=hand.unseen)
    if hand.discard is None:
        return say("waits.ready", waits=text)
    return say("waits.after", tile=named_tile(scene, hand.discard), waits=text)


def _faces(scene: Scene, hand: ReadyHand) -> str:
    tiles = [tile_of(wait.kind) for wait in hand.ahead.waits]
    return short_tiles(scene, tiles, pictured=len(tiles) <= MOST_SHORT_WAITS)


def _brief(scene: Scene, hand: ReadyHand) -> str:
    assert hand.discard is not None
    say = scene.say
    text = say("waits.brief", tile=short_tiles(scene, [hand.discard]), waits=_faces(scene, hand), unseen=hand.unseen)
    if hand.ahead.furiten:
        return f"{text} {say('waits.brief_furiten')}"
    if not all(wait.has_yaku for wait in hand.ahead.waits):
        return f"{text} {say('waits.brief_no_yaku')}"
    return text


def _warnings(scene: Scene, hand: ReadyHand, *, riichi: bool = False) -> list[str]:
    """The gravest first."""
    say = scene.say
    lacking = [] if riichi else [tile_of(wait.kind) for wait in hand.ahead.waits if not wait.has_yaku]
    hopeless = [tile for tile in lacking if not _wins_by_tsumo(scene, hand, tile)]
    if len(hopeless) == len(hand.ahead.waits):
        return [say("waits.cannot_win")]
    warnings = [say("waits.furiten")] if hand.ahead.furiten else []
    if len(lacking) == len(hand.ahead.waits):
        may_declare = scene.view.me.closed and scene.view.rules.riichi and not scene.view.me.riichi
        warnings.append(say("waits.riichi_or_tsumo" if may_declare else "waits.tsumo_only"))
    elif lacking:
        key = "waits.some_cannot_win" if hopeless else "waits.some_tsumo_only"
        warnings.append(say(key, tiles=short_tiles(scene, hopeless or lacking)))
    return warnings


def _wins_by_tsumo(scene: Scene, hand: ReadyHand, tile: Tile) -> bool:
    view = scene.view
    concealed = view.me.hand.copy()
    if hand.discard is not None:
        concealed.remove(hand.discard)
    return view.rules.value(view.rules, prospect(view, view.seat, tuple(concealed), tile, tsumo=True)) is not None
