"""The true yakuman (C12)."""

from engine.readings import Form, Reading, Wait
from engine.scoring.winning_hand import WinningHand
from engine.scoring.yaku import Yaku, concealed_triplets, triplets_among
from engine.shanten import copies
from engine.tiles import DRAGONS, EAST, TERMINALS, WINDS, Kind, kind_of, parse

_GREENS = frozenset(map(kind_of, parse("23468s6z")))
_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


def _spare_of_nine_gates(hand: WinningHand) -> Kind | None:
    """The one tile beyond 1112345678999, if the hand is that shape."""
    first = min(hand.kinds)
    if hand.melds or len(hand.suits) > 1 or first % 9 or first >= EAST:
        return None
    spare = [copies(hand.counts, first + rank) - needed for rank, needed in enumerate(_GATES)]
    return first + spare.index(1) if min(spare) == 0 else None


def _opening(hand: WinningHand) -> bool:
    return hand.first_turn and hand.first_win


def _thirteen_waits(hand: WinningHand, reading: Reading) -> bool:
    return reading.pair == kind_of(hand.tile)


YAKUMAN = (
    Yaku("tenhou", 1, 0, lambda h, r: _opening(h) and h.tsumo and h.dealer),
    Yaku("chiihou", 1, 0, lambda h, r: _opening(h) and h.tsumo and not h.dealer),
    Yaku("kokushi", 1, 0, lambda h, r: r.form is Form.ORPHANS and not _thirteen_waits(h, r)),
    Yaku("kokushi-13", 2, 0, lambda h, r: r.form is Form.ORPHANS and _thirteen_waits(h, r)),
    Yaku("suuankou", 1, 0, lambda h, r: concealed_triplets(r) == 4 and r.wait is not Wait.SINGLE),
    Yaku("suuankou-tanki", 2, 0, lambda h, r: concealed_triplets(r) == 4 and r.wait is Wait.SINGLE),
    Yaku("chuuren", 1, 0, lambda h, r: _spare_of_nine_gates(h) not in (None, kind_of(h.tile))),
    Yaku("pure-chuuren", 2, 0, lambda h, r: _spare_of_nine_gates(h) == kind_of(h.tile)),
    Yaku("daisangen", 1, 1, lambda h, r: triplets_among(r, DRAGONS) == 3),
    Yaku("shousuushii", 1, 1, lambda h, r: triplets_among(r, WINDS) == 3 and r.pair in WINDS),
    Yaku("daisuushii", 2, 2, lambda h, r: triplets_among(r, WINDS) == 4),
    Yaku("tsuuiisou", 1, 1, lambda h, r: min(h.kinds) >= EAST),
    Yaku("ryuuiisou", 1, 1, lambda h, r: h.kinds <= _GREENS),
    Yaku("chinroutou", 1, 1, lambda h, r: h.kinds <= TERMINALS),
    Yaku("suukantsu", 1, 1, lambda h, r: h.kans == 4),
)
RENHOU = Yaku("renhou", 1, 0, lambda h, r: _opening(h) and not h.tsumo)
