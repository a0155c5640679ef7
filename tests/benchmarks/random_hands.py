"""Complete hands drawn from a set of tiles, leaning toward the shapes that chance alone would seldom give."""

from collections import Counter

from engine.melds import Meld, MeldType
from engine.scoring.winning_hand import Riichi, WinningHand
from engine.tiles import DRAGONS, EAST, HONOURS, KINDS, ORPHANS, TERMINALS, WINDS, kind_of, parse, rank_of, suit_of

_SUITS = [range(first, first + 9) for first in (0, 9, 18)]
_PALETTES = [
    *[KINDS] * 8,
    *_SUITS,
    *([*suit, *HONOURS] for suit in _SUITS),
    *([kind for kind in range(EAST) if rank_of(kind) in ranks] for ranks in ((1, 2, 3), (3, 4, 5), (2, 3, 4, 5, 6))),
    [kind for kind in KINDS if kind >= EAST or rank_of(kind) not in (4, 5, 6)],
    [kind for kind in range(EAST) if rank_of(kind) not in (4, 5, 6)],
    [*DRAGONS, *_SUITS[1][:3]],
    [*WINDS, *_SUITS[2][:2]],
    sorted(ORPHANS),
    sorted(TERMINALS),
    HONOURS,
    list(map(kind_of, parse("23468s6z"))),
]


def complete_shape(stock, chance):
    """Groups of kinds, the pair last, that `stock` (copies by kind) can supply. None if this try fails."""
    palette = [kind for kind in chance.choice(_PALETTES) if stock[kind]]
    form = chance.random()
    if form < 0.01:
        groups = [[kind] for kind in (*sorted(ORPHANS), chance.choice(sorted(ORPHANS)))]
    elif form < 0.02:
        suit = chance.choice(_SUITS)
        groups = [[kind] for kind in (*suit, *[suit[0], suit[8]] * 2, chance.choice(suit))]
    elif len(palette) < 5:
        return None
    elif form < 0.1 and len(palette) >= 7:
        groups = [[kind] * 2 for kind in chance.sample(palette, 7)]
    else:
        starts = [kind for kind in palette if kind + 2 in palette and suit_of(kind) == suit_of(kind + 2) < 3]
        share = chance.choice((0.2, 0.7, 0.9)) if starts else 0
        groups = [
            list(range(first := chance.choice(starts), first + 3))
            if chance.random() < share
            else [chance.choice(palette)] * 3
            for _ in range(4)
        ]
        groups.append([chance.choice(palette)] * 2)
    kinds = [kind for group in groups for kind in group]
    return groups if all(kinds.count(kind) <= stock[kind] for kind in kinds) else None


def random_win(rules, chance):
    """A win that could happen at a table, with or without a yaku."""
    stock = Counter(map(kind_of, rules.tiles))
    while not (groups := complete_shape(stock, chance)):
        pass
    left = list(rules.tiles)
    chance.shuffle(left)

    def take(kind):
        return left.pop(next(place for place, tile in enumerate(left) if tile >> 2 == kind))

    concealed, melds = [], []
    calling, kanning = chance.choice((0, 0, 0.4, 0.9)), chance.choice((0, 0.2, 0.9))
    for tiles in [[take(kind) for kind in group] for group in groups]:
        kind = kind_of(tiles[0])
        triplet = len(tiles) == 3 and kind == kind_of(tiles[1])
        if triplet and chance.random() < kanning and kind in map(kind_of, left):
            tiles.append(take(kind))
        if len(tiles) >= 3 and (triplet or rules.chi) and chance.random() < calling:
            called = MeldType.OPEN_KAN if len(tiles) == 4 else MeldType.PON if triplet else MeldType.CHI
            melds.append(Meld(called, tuple(sorted(tiles)), tiles[0], 0))
        elif len(tiles) == 4:
            melds.append(Meld(MeldType.CLOSED_KAN, tuple(sorted(tiles))))
        else:
            concealed += tiles
    return _in_some_moment(rules, tuple(concealed), tuple(melds), left, chance)


def _in_some_moment(rules, concealed, melds, left, chance):
    tile, tsumo, kans = chance.choice(concealed), chance.random() < 0.45, sum(meld.is_kan for meld in melds)
    luck = chance.choice(("", "", "", "", "", "kan", "last", "ippatsu"))
    first_turn = tsumo and not melds and not luck and chance.random() < 0.02
    closed = not any(meld.is_open for meld in melds)
    riichi = chance.choice((0, 0, 0, 1, 1, 1, 2)) if closed and not first_turn else 0
    indicators = min(5, 1 + kans + (chance.random() < 0.2))
    return WinningHand(
        concealed,
        melds,
        tile,
        tsumo,
        seat_wind=EAST + chance.randrange(rules.seats),
        round_wind=EAST + chance.randrange(3),
        riichi=Riichi(riichi),
        ippatsu=bool(riichi) and luck == "ippatsu",
        after_kan=tsumo and bool(kans) and luck == "kan",
        robbed_kan=not tsumo and luck == "kan" and sum(kind_of(own) == kind_of(tile) for own in left) == 3,
        last_tile=luck == "last",
        first_turn=first_turn,
        indicators=tuple(left[:indicators]),
        ura=tuple(left[5 : 5 + indicators]) if riichi else (),
    )
