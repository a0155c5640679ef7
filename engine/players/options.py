"""The hands that the moves on offer would leave."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.melds import Meld, MeldType
from engine.play.claims import meld_of
from engine.play.moves import PASS, PULL, Move, Verb
from engine.play.table import View
from engine.play.turn import north_to_pull, swap_kinds
from engine.players.field import Field
from engine.players.hand import Hand
from engine.shanten import ONE, Counts
from engine.tiles import Kind, Tile, is_red, kind_of

KANS = (Verb.KAN, Verb.CLOSED_KAN, Verb.ADDED_KAN)


class Option(NamedTuple):
    move: Move
    hand: Hand
    discard: Tile | None = None  # the move's own, or one that could follow a call
    riichi: bool = False  # declared now, or before
    exposes: Tile | None = None  # a tile that could be won on

    @property
    def kind(self) -> Kind | None:
        return None if self.discard is None else kind_of(self.discard)

    @property
    def counts(self) -> Counts:
        """The tiles that are left."""
        return self.hand.counts if self.discard is None else self.hand.counts - ONE[kind_of(self.discard)]

    @property
    def is_paid_kan(self) -> bool:
        """Where kans are paid for, one that adds a tile held from before is not (B7)."""
        field = self.hand.field
        if self.move.verb is Verb.ADDED_KAN and self.move.tiles[0] != field.view.me.drawn:
            return False
        return field.style.pays_for_kans and self.move.verb in KANS


def options_of(field: Field, moves: Sequence[Move]) -> list[Option]:
    """One for each kind that could be discarded, with riichi and without; none for a win or an abort."""
    me = field.view.me
    options = []
    if tiles := [move.tiles[0] for move in moves if move.verb is Verb.DISCARD]:
        hand = Hand(field, me.hand, me.melds)
        for tile in _one_of_each_kind(tiles):
            options.append(Option(Move(Verb.DISCARD, (tile,)), hand, tile, bool(me.riichi), tile))
            if (riichi := Move(Verb.RIICHI, (tile,))) in moves:
                options.append(Option(riichi, hand, tile, True, tile))
    for move in moves:
        if move == PASS:
            options.append(_passing(field))
        elif move.verb in (Verb.CHI, Verb.PON):
            options += _calling(field, move)
        elif move.verb in KANS:
            options.append(_kan(field, move))
        elif move == PULL:
            options.append(_pulling(field))
    return options


def _one_of_each_kind(tiles: Iterable[Tile]) -> Iterable[Tile]:
    """A plain five before a red one, and a glass copy before the opaque one."""
    chosen: dict[Kind, Tile] = {}
    for tile in tiles:
        kind = kind_of(tile)
        if kind not in chosen or is_red(chosen[kind]):
            chosen[kind] = tile
    return chosen.values()


def _passing(field: Field) -> Option:
    view = field.view
    seats_between = view.others(view.turn).index(view.seat)
    hand = Hand(field, view.me.hand, view.me.melds, len(field.rivals) - seats_between)
    return Option(PASS, hand, riichi=bool(view.me.riichi))


def _calling(field: Field, move: Move) -> Iterator[Option]:
    view = field.view
    meld = meld_of(view, move)
    hand = Hand(field, without_tiles(view.me.hand, move.tiles), [*view.me.melds, meld])
    barred = swap_kinds(view, meld)
    for tile in _one_of_each_kind(hand.tiles):
        if kind_of(tile) not in barred:
            yield Option(move, hand, tile, exposes=tile)


def _pulling(field: Field) -> Option:
    me = field.view.me
    north = north_to_pull(me)
    assert north is not None
    hand = Hand(field, without_tiles(me.hand, [north]), me.melds, len(field.rivals), pulling=True)
    return Option(PULL, hand, riichi=bool(me.riichi), exposes=north)


def _kan(field: Field, move: Move) -> Option:
    view = field.view
    me = view.me
    kind = kind_of(move.tiles[0] if view.offer is None else view.offer)
    own = tuple(tile for tile in me.hand if kind_of(tile) == kind)
    hand = Hand(field, without_tiles(me.hand, own), _melds_after_kan(view, move, own), len(field.rivals))
    robbed = own[0] if move.verb is Verb.ADDED_KAN else None
    return Option(move, hand, riichi=bool(me.riichi), exposes=robbed)


def _melds_after_kan(view: View, move: Move, own: tuple[Tile, ...]) -> list[Meld]:
    melds = view.me.melds
    if move.verb is Verb.KAN:
        return [*melds, meld_of(view, Move(Verb.KAN, own))]
    if move.verb is Verb.CLOSED_KAN:
        return [*melds, Meld(MeldType.CLOSED_KAN, own)]
    pon = next(meld for meld in melds if meld.type is MeldType.PON and meld.kind == kind_of(own[0]))
    kan = replace(pon, type=MeldType.ADDED_KAN, tiles=tuple(sorted(pon.tiles + own)))
    return [*(meld for meld in melds if meld is not pon), kan]


def without_tiles(tiles: Sequence[Tile], gone: Sequence[Tile]) -> list[Tile]:
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return rest
