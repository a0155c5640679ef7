"""A panel's lines about the player's waits."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.play.panel.screens.fitting import ELLIPSIS, first_that_fits, packed, width_of
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import line_room, named_tile, short_tiles, spelled_tiles
from engine.play.moves import DISCARDS, RIICHIS, Verb
from engine.play.waits import Outlook, outlook, prospect
from engine.shanten import shanten
from engine.tiles import Tile, kind_of, tile_of

MOST_PICTURED_WAITS = 9  # an emoji takes 35 of a message's 4,000 characters


class ReadyHand(NamedTuple):
    discard: Tile | None  # that makes it ready, on the player's turn
    ahead: Outlook

    @property
    def unseen(self) -> int:
        return sum(wait.unseen for wait in self.ahead.waits)


def wait_lines(scene: Scene, buttons: MoveButtons, most: int = 2) -> list[str]:
    """In as much detail as fits in `most` lines."""
    view = scene.view
    if view.me.out or view.result or view.phase in view.rules.opening:
        return []
    if Verb.TSUMO in buttons.verbs and buttons.verb is Verb.DISCARD:  # every discard would only warn of furiten
        return []
    hands = _ready_hands(scene, buttons)
    riichi = buttons.verb in RIICHIS or is_in_riichi(scene)
    room = line_room(scene)
    if len(hands) == 1:
        warnings = [first_that_fits([warning], room) for warning in _warnings(scene, hands[0], riichi=riichi)]
        if most > 1 or not warnings:
            return [first_that_fits(_waits(scene, hands[0]), room), *warnings][:most]
    if scene.preferences.text_only:
        told = (" ".join([next(_waits(scene, hand)), *_warnings(scene, hand, riichi=riichi)]) for hand in hands)
        return packed(told, room)
    for spelled in False, True:
        lines = packed((_brief(scene, hand, riichi=riichi, spelled=spelled) for hand in hands), room)
        if len(lines) <= most and all(width_of(line) <= room for line in lines):
            return lines
    briefs = (_brief(scene, hand, riichi=riichi, spelled=len(hand.ahead.waits) > 3) for hand in hands)
    lines = [first_that_fits([line], room - width_of(ELLIPSIS)) for line in packed(briefs, room - width_of(ELLIPSIS))]
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + ELLIPSIS]


def is_in_riichi(scene: Scene) -> bool:
    """From the moment that it is declared, though its tile may yet be won on."""
    view = scene.view
    return bool(view.me.riichi or (view.declaring and view.turn == scene.seat))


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


def _waits(scene: Scene, hand: ReadyHand) -> Iterator[str]:
    """Ever shorter."""
    say = scene.say
    waits = hand.ahead.waits
    tiles = [tile_of(wait.kind) for wait in waits]

    def line(text: str) -> str:
        if hand.discard is None:
            return say("waits.ready", waits=text)
        return say("waits.after", tile=named_tile(scene, hand.discard), waits=text)

    named = (say("waits.wait", tile=named_tile(scene, tile_of(wait.kind)), unseen=wait.unseen) for wait in waits)
    yield line(say("describe.comma").join(named))
    yield line(say("waits.wait", tile=" ".join(named_tile(scene, tile) for tile in tiles), unseen=hand.unseen))
    yield line(say("waits.wait", tile=short_tiles(scene, tiles), unseen=hand.unseen))
    yield line(say("waits.wait", tile=spelled_tiles(tiles), unseen=hand.unseen))


def _brief(scene: Scene, hand: ReadyHand, *, riichi: bool, spelled: bool) -> str:
    say = scene.say
    tiles = [tile_of(wait.kind) for wait in hand.ahead.waits]
    waits = spelled_tiles(tiles) if spelled or len(tiles) > MOST_PICTURED_WAITS else short_tiles(scene, tiles)
    if hand.discard is None:
        text = say("waits.ready", waits=f"{waits} ({hand.unseen})")
    else:
        text = say("waits.brief", tile=short_tiles(scene, [hand.discard]), waits=waits, unseen=hand.unseen)
    if hand.ahead.furiten:
        return f"{text} {say('waits.brief_furiten')}"
    if not riichi and not all(wait.has_yaku for wait in hand.ahead.waits):
        return f"{text} {say('waits.brief_no_yaku')}"
    return text


def _warnings(scene: Scene, hand: ReadyHand, *, riichi: bool) -> list[str]:
    """The gravest first."""
    say = scene.say
    lacking = [] if riichi else [tile_of(wait.kind) for wait in hand.ahead.waits if not wait.has_yaku]
    hopeless = [tile for tile in lacking if not _wins_by_tsumo(scene, hand, tile)]
    if len(hopeless) == len(hand.ahead.waits):
        return [say("waits.cannot_win")]
    warnings = [say("waits.furiten")] if hand.ahead.furiten else []
    if len(lacking) == len(hand.ahead.waits):
        may_declare = scene.view.me.closed and scene.view.rules.riichi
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
