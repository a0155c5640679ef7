"""A quick count of han and fu from kinds alone, for the hundreds of hands that a search meets."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from engine.melds import Meld, MeldType
from engine.players.progress import EVERY, EVERY_ORPHAN, SUIT, Mask, held, lowest_kind, mask_of, quads, tripled
from engine.players.routes import DRAGON_YAKU, RUNS, SUITS
from engine.players.style import PLAIN_HAND, style_of
from engine.rules import Rules
from engine.shanten import ONE, Counts, copies, count, orphans_shanten, pairs_shanten
from engine.tiles import DRAGONS, EAST, HONOUR_SUIT, ORPHANS, WINDS, Kind, parse, rank_of

YAKUMAN_HAN = 100  # more than any count of han, which the rules may stop short of a yakuman
Split = tuple[Counts, Mask, Mask]  # the runs by their lowest kinds, the triplets and the pair

_DRAGONS = mask_of(DRAGONS)
_INNER_RUNS = 7 * mask_of(kind for kind in RUNS if kind % 9 not in (0, 6))
_STRAIGHT_STARTS = mask_of((0, 9, 18))
_RUN_STARTS = mask_of(RUNS)
_FAMILIES = (*SUITS[:HONOUR_SUIT], mask_of(WINDS), _DRAGONS)
_WHEELS = {
    count(parse(f"22334455667788{suit}")): name
    for suit, name in (("m", "daisuurin"), ("p", "daisharin"), ("s", "daichikurin"))
}


class Appraisal(NamedTuple):
    yaku: tuple[str, ...]
    closed: int  # han on ron, without riichi or dora
    open: int
    closed_fu: int
    tsumo_fu: int  # if closed
    open_fu: int


class _Fu(NamedTuple):
    closed: int
    tsumo: int  # if closed
    open: int


_PINFU_FU = _Fu(30, 20, 30)
_SEVEN_PAIRS_FU = _Fu(25, 25, 25)
_USUAL_FU = _Fu(30, 30, 30)
_NOTHING = Appraisal((), 0, 0, *_USUAL_FU)


class YakuContext:
    """All that bears on a hand's yaku, apart from its concealed tiles."""

    def __init__(self, rules: Rules, seat_wind: Kind, round_wind: Kind, melds: Sequence[Meld]) -> None:
        self.rules = rules
        self.scores_patterns = style_of(rules).scores_patterns
        self.han = {yaku.name: (yaku.closed, yaku.open) for yaku in rules.yaku}
        for yakuman in rules.yakuman:
            self.han[yakuman.name] = (YAKUMAN_HAN, YAKUMAN_HAN if yakuman.open else 0)
        self.has_local_yaku = "uumensai" in self.han
        self.honours = (*DRAGON_YAKU.items(), (seat_wind, "seat-wind"), (round_wind, "round-wind"))
        self.valued = mask_of(kind for kind, _ in self.honours)
        self.melds = len(melds)
        self.closed = not any(meld.is_open for meld in melds)
        self.all_called = sum(meld.is_open for meld in melds) == 4
        self.laid = count(tile for meld in melds for tile in meld.tiles)
        self.runs = sum(ONE[meld.kind] for meld in melds if meld.type is MeldType.CHI)
        sets = [meld for meld in melds if meld.type is not MeldType.CHI]
        self.triplets = mask_of(meld.kind for meld in sets)
        self.closed_kans = sum(not meld.is_open for meld in sets)
        self.fu = sum(map(_fu_of, sets))


frame = lru_cache(1 << 10)(YakuContext)


def _fu_of(meld: Meld) -> int:
    fu = 8 if meld.is_kan else 2
    if not meld.is_open:
        fu *= 2
    if meld.kind in ORPHANS:
        fu *= 2
    return fu


@lru_cache(1 << 12)
def appraise(within: YakuContext, ready: Counts, wait: Kind) -> Appraisal:
    """Of the best reading. It leaves out the rarest yaku."""
    counts = ready + ONE[wait]
    by_suit = (_splits(counts & SUIT << 27 * suit) for suit in range(4))
    found = [_of_sets(within, counts, wait, _joined(*splits)) for splits in product(*by_suit)]
    if not within.melds and pairs_shanten(counts, within.rules.quad_pairs) < 0:
        found.append(_priced(within, counts, ["chiitoitsu", "seven-pairs"], _SEVEN_PAIRS_FU)._replace(open=0))
    if not found:
        names = ["kokushi"] if orphans_shanten(counts) < 0 else []
        return _priced(within, counts, names, _USUAL_FU)
    if len(found) == 1:
        return found[0]
    return max(found, key=lambda each: each.closed if within.closed else each.open)


def _joined(man: Split, pin: Split, sou: Split, honours: Split) -> Split:
    runs = man[0] + pin[0] + sou[0]
    triplets = man[1] | pin[1] | sou[1] | honours[1]
    pairs = man[2] | pin[2] | sou[2] | honours[2]
    return runs, triplets, pairs


@lru_cache(1 << 13)
def _splits(suit: Counts, *, paired: bool = False) -> tuple[Split, ...]:
    """Each way to use up one suit's tiles, beginning with the lowest."""
    if not suit:
        return ((0, 0, 0),)
    kind = lowest_kind(suit)
    one = ONE[kind]
    number = copies(suit, kind)
    found = []
    if number >= 3:
        found += [(runs, sets | one, pair) for runs, sets, pair in _splits(suit - 3 * one, paired=paired)]
    if number >= 2 and not paired:
        found += [(runs, sets, one) for runs, sets, _ in _splits(suit - 2 * one, paired=True)]
    if kind in RUNS and held(suit) & RUNS[kind] == RUNS[kind]:
        found += [(runs + one, sets, pair) for runs, sets, pair in _splits(suit - RUNS[kind], paired=paired)]
    return tuple(dict.fromkeys(found))


def _of_sets(within: YakuContext, counts: Counts, wait: Kind, split: Split) -> Appraisal:
    own_runs, own_triplets, pair = split
    if pair.bit_count() != 1:  # pairs in several suits
        return _NOTHING
    runs = own_runs + within.runs
    triplets = own_triplets | within.triplets
    own_starts = held(own_runs)
    two_sided = bool(own_starts & _two_sided_starts(wait))
    wait_in_run = wait < EAST and own_starts & (ONE[wait] | ONE[wait] >> 3 | ONE[wait] >> 6)
    fed = 0 if wait_in_run else own_triplets & ONE[wait]  # the triplet that a ron would complete
    pinfu = two_sided and not triplets and not pair & within.valued

    names = []
    if triplets & within.valued:
        names += [name for kind, name in within.honours if triplets & ONE[kind]]
    if pinfu:
        names.append("pinfu")
    names += _run_yaku(runs)
    if not runs & _INNER_RUNS and not (triplets | pair) & ~EVERY_ORPHAN:
        names.append(_outside_yaku(runs, triplets | pair))
    if triplets.bit_count() > 1:
        concealed = (own_triplets ^ fed).bit_count() + within.closed_kans
        names += _triplet_yaku(triplets, pair, concealed)
    if within.has_local_yaku:
        names = _with_local_sets(names, runs, triplets)
    return _priced(within, counts, names, _PINFU_FU if pinfu else _fu(within, split, fed, two_sided))


def _fu(within: YakuContext, split: Split, fed: Mask, two_sided: bool) -> _Fu:
    _, own_triplets, pair = split
    fu = 20 + within.fu + 4 * (own_triplets.bit_count() + (own_triplets & EVERY_ORPHAN).bit_count())
    if pair & within.valued:
        fu += 2
    if not two_sided and not fed:
        fu += 2
    on_ron = fu
    if fed:  # it counts as open
        on_ron -= 4 if fed & EVERY_ORPHAN else 2
    return _Fu(_tens(on_ron + 10), _tens(fu + 2), max(30, _tens(on_ron)))


def _run_yaku(runs: Counts) -> list[str]:
    names = []
    starts = held(runs)
    if twins := (runs >> 1 & EVERY).bit_count():
        names.append("iipeikou" if twins == 1 else "ryanpeikou")
    if starts & starts >> 27 & starts >> 54:  # the same rank in the next suit, and the next
        names.append("sanshoku")
    if starts & starts >> 9 & starts >> 18 & _STRAIGHT_STARTS:  # three ranks on, and six
        names.append("ittsu")
    return names


def _outside_yaku(runs: Counts, others: Mask) -> str:
    """For a hand with a terminal or an honour in every set."""
    if not runs:
        return "honroutou"
    return "chanta" if others & SUITS[HONOUR_SUIT] else "junchan"


def _triplet_yaku(triplets: Mask, pair: Mask, concealed: int) -> list[str]:
    dragons = (triplets & _DRAGONS).bit_count()
    holds = {
        "toitoi": triplets.bit_count() == 4,
        "all-triplets": triplets.bit_count() == 4,
        "sanankou": concealed == 3,
        "suuankou": concealed == 4,
        "sanshoku-doukou": triplets & triplets >> 27 & triplets >> 54 & SUIT,
        "shousangen": dragons == 2 and pair & _DRAGONS,
        "daisangen": dragons == 3,
    }
    return [name for name, does in holds.items() if does]


def _with_local_sets(names: list[str], runs: Counts, triplets: Mask) -> list[str]:
    """The local yaku that depend on how the hand is read (Y1)."""
    if tripled(runs):
        names = [*(name for name in names if name != "iipeikou"), "isshoku-sanjun"]
    if triplets & triplets >> 3 & triplets >> 6 & _RUN_STARTS:
        names = [*names, "sanrenkou"]
    return names


def _local_kinds(within: YakuContext, whole: Counts) -> list[str]:
    """The local yaku that do not (Y1, Y2)."""
    kinds = held(whole)
    names = []
    if within.all_called:
        names.append("shiiaruraotai")
    if all(kinds & family for family in _FAMILIES):
        names.append("uumensai")
    if whole in _WHEELS:
        names.append(_WHEELS[whole])
    return names


def _priced(within: YakuContext, counts: Counts, names: list[str], fu: _Fu) -> Appraisal:
    """Adds the yaku that depend on kinds alone, and drops those that the rules or the melds rule out."""
    whole = counts + within.laid
    kinds = held(whole)
    han = within.han
    if not kinds & EVERY_ORPHAN:
        names.append("tanyao")
    suits = bool(kinds & SUITS[0]) + bool(kinds & SUITS[1]) + bool(kinds & SUITS[2])
    if suits <= 1:
        names += ["honitsu"] if kinds & SUITS[HONOUR_SUIT] else ["chinitsu", "one-suit"]
    if within.has_local_yaku:
        names += _local_kinds(within, whole)
    names = [name for name in names if name in han and (within.closed or han[name][1])]
    if within.scores_patterns:
        return _as_patterns(within, whole, names)
    if_closed = sum([han[name][0] for name in names])
    if_open = sum([han[name][1] for name in names])
    return Appraisal(tuple(names), if_closed, if_open, *fu)


def _as_patterns(within: YakuContext, whole: Counts, names: list[str]) -> Appraisal:
    """Patterns build on the plain hand. Each four alike adds one, and so does a hand that is all laid down."""
    han = 1 + sum(within.han[name][0] - 1 for name in names) + quads(whole).bit_count()
    if within.melds == 4:
        han += 1
    if_open = 0 if "seven-pairs" in names else han
    return Appraisal(tuple(names) or (PLAIN_HAND,), han, if_open, 0, 0, 0)


@cache
def _two_sided_starts(wait: Kind) -> Mask:
    """The runs, by their lowest kinds, that this tile would complete from a two-sided wait."""
    if wait >= EAST:
        return 0
    starts = 0
    if rank_of(wait) <= 6:
        starts |= ONE[wait]
    if rank_of(wait) >= 4:
        starts |= ONE[wait - 2]
    return starts


def _tens(fu: int) -> int:
    return (fu + 9) // 10 * 10
