"""Reading the other players: whether they are ready, what they wait on, and what it would cost."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from engine.melds import MeldType
from engine.play.events import Discarded
from engine.play.table import Player, View
from engine.players.glass import guessed_waits, possible_waits
from engine.players.progress import EVERY, Mask
from engine.players.tiles import valued_honours
from engine.players.weights import READY, WAITS
from engine.rules import Rules
from engine.scoring.dora import dora_kinds
from engine.shanten import ONE
from engine.tiles import EAST, HIDDEN, HONOUR_SUIT, KINDS, ORPHANS, Kind, is_red, suit_of

Shape = tuple[tuple[Kind, ...], float, tuple[str, ...]]  # its waits, the ways to hold it, and its factors in WAITS

_EARLY = 6  # discards
_TWO_SUITS = 4  # the odds of being ready grow by so much for a hand that needs no yaku and draws from few kinds
_KEPT = 1.2  # a ready hand holds more than its share of the dora that cannot be seen
_MEAN_POINTS = (1000, 1300, 2500, 4800, 7800, 8800, 11500, 13000, 15000, 16500, 19000, 23000)  # by han, for a ron


class Threat(NamedTuple):
    seat: int
    ready: float  # the chance
    waits: Sequence[float]  # by kind: the chance that it wins, if they are ready
    han: float


def mean_base(rules: Rules, han: float) -> float:
    """In basic points. Without riichi's fu and limits, each han doubles."""
    return mean_points(han) / 4 if rules.riichi else 500 * 2 ** min(han, 6)


def mean_points(han: float) -> float:
    """Of a ron by a player who is not the dealer."""
    whole = min(int(han), len(_MEAN_POINTS) - 2)
    return _MEAN_POINTS[whole] + (_MEAN_POINTS[whole + 1] - _MEAN_POINTS[whole]) * min(han - whole, 1)


def in_riichi(view: View, seat: int) -> bool:
    return bool(view.players[seat].riichi or (view.declaring and view.turn == seat))


def stage(player: Player) -> int:
    return min(len(player.river) // 3, len(READY[0]) - 1)


def open_melds(player: Player) -> int:
    return sum(meld.is_open for meld in player.melds)


def ready_chance(view: View, seat: int) -> float:
    player = view.players[seat]
    if in_riichi(view, seat) or len(player.melds) == 4:
        return 1.0
    if player.void is not None:  # one who is still shedding the void suit from the hand is less often ready
        shedding = player.river and not player.river[-1].drawn and suit_of(player.river[-1].tile >> 2) == player.void
        chance = READY[min(len(player.melds) + 1, 3)][stage(player)]
        return chance if shedding else _TWO_SUITS * chance / (1 + (_TWO_SUITS - 1) * chance)
    return READY[min(open_melds(player), 3)][stage(player)]


def threat(view: View, seat: int, left: Sequence[int]) -> Threat:
    player, ready, waits = view.players[seat], ready_chance(view, seat), [0.0] * len(KINDS)
    possible = possible_waits(view, seat) if view.rules.has_glass else EVERY
    if view.rules.has_glass and possible and (guess := guessed_waits(view, seat)):
        ready, safe = 1.0 if ready == 1 else guess[0], safe_kinds(view, player)
        waits = [guess[1].get(kind, 0.0) * (kind not in safe) for kind in KINDS]
    elif not possible:
        ready = 0.0
    elif ready or len(player.river) > 2:
        waits = _likely_waits(view, seat, left, possible)
    return Threat(seat, ready, waits, _han(view, seat, left))


def _likely_waits(view: View, seat: int, left: Sequence[int], possible: Mask) -> list[float]:
    waits, total = [0.0] * len(KINDS), 0.0
    for kinds, ways, factors in wait_shapes(view, seat, left):
        if possible == EVERY or all(possible & ONE[kind] for kind in kinds):
            weight = ways * _weight(factors)
            total += weight / 2 if factors[0].startswith("triplet") else weight  # these come in twos
            for kind in kinds:
                waits[kind] += weight
    scale = WAITS["several"] / (total or 1)
    return [min(0.9, weight * scale) for weight in waits]


@cache
def _weight(factors: tuple[str, ...]) -> float:
    return prod(WAITS[factor] for factor in factors)


def safe_kinds(view: View, player: Player) -> set[Kind]:
    return player.discarded | player.passed if view.rules.furiten else player.passed


def wait_shapes(view: View, seat: int, left: Sequence[int]) -> Iterator[Shape]:
    """Each wait that the player could have without being furiten."""
    player = view.players[seat]
    safe, dora = safe_kinds(view, player), dora_kinds(view.rules, view.indicators)
    early = {lying.tile >> 2 for lying in player.river[: min(_EARLY, len(player.river) - 2)]}
    gone_by, opened = _gone_by(view, seat), ("two-sided-open",) * (not player.closed)
    flush, simples = flush_suit(view, seat), _looks_simple(view, seat)
    triplets = open_melds(player) > 1 and all(meld.type is not MeldType.CHI for meld in player.melds)
    for suit in range(4):
        if suit == player.void:
            continue
        base = ("off-suit",) if flush is not None and suit not in (flush, HONOUR_SUIT) else ()
        for kind in range(9 * suit, min(9 * suit + 9, len(KINDS))):
            if kind not in safe and left[kind] > 0:
                sort = "-honour" if kind >= EAST else "-orphan" if kind in ORPHANS else ""
                factors = base + ("dora",) * (kind in dora) + ("not-simple",) * (simples and bool(sort))
                factors += ("gone-by",) * (kind in gone_by)
                yield (kind,), left[kind], ("single" + sort, *factors)
                if left[kind] > 1 and len(player.melds) < 4:
                    yield (kind,), left[kind] * (left[kind] - 1) / 2, ("triplet" + sort, *factors)
        for name, low, high, kinds in _PART_RUNS[suit] if len(player.melds) < 4 else ():
            if left[low] > 0 and left[high] > 0 and safe.isdisjoint(kinds):
                factors = (name, *base, *opened) if name == "two-sided" else (name, *base)
                if low in early or high in early:
                    factors += ("early",)
                elif low in player.discarded or high in player.discarded:
                    factors += ("let-go",)
                if low in dora or high in dora or kinds[0] in dora or kinds[-1] in dora:
                    factors += ("dora",)
                if name != "two-sided" and is_suji(kinds[0], player.discarded):
                    factors += ("suji",)
                if not gone_by.isdisjoint(kinds):
                    factors += ("gone-by",)
                if simples and (low in ORPHANS or high in ORPHANS):
                    factors += ("not-simple",)
                yield kinds, left[low] * left[high], factors + ("run-beside-triplets",) * triplets


def _gone_by(view: View, seat: int) -> set[Kind]:
    """What others have discarded since the player's hand last changed."""
    kinds = set()
    for event in () if view.players[seat].riichi else reversed(view.log):
        if type(event) is Discarded:
            if event.seat == seat and not event.drawn:
                break
            kinds.add(event.tile >> 2)
    return kinds


def _part_runs(first: Kind) -> list[tuple[str, Kind, Kind, tuple[Kind, ...]]]:
    return [
        *(("two-sided", low, low + 1, (low - 1, low + 2)) for low in range(first + 1, first + 7)),
        *(("closed", low, low + 2, (low + 1,)) for low in range(first, first + 7)),
        ("edge", first, first + 1, (first + 2,)),
        ("edge", first + 7, first + 8, (first + 6,)),
    ]


_PART_RUNS = [_part_runs(0), _part_runs(9), _part_runs(18), []]


def is_suji(kind: Kind, discarded: set[Kind]) -> bool:
    return (kind % 9 < 3 or kind - 3 in discarded) and (kind % 9 > 5 or kind + 3 in discarded)


def flush_suit(view: View, seat: int) -> int | None:
    """The suit that an open hand seems to be collecting."""
    player = view.players[seat]
    suits = {suit_of(meld.kind) for meld in player.melds} - {HONOUR_SUIT}
    if player.closed or len(suits) > 1 or len(player.river) < 5:
        return None
    first = [suit_of(lying.tile >> 2) for lying in player.river[:8]]
    shunned = [suit for suit in suits or range(3) if first.count(suit) <= (len(player.melds) > 2)]
    telling = len(player.melds) > 1 or first[:5].count(HONOUR_SUIT) <= 1
    return shunned[0] if len(shunned) == 1 and telling else None


def _looks_simple(view: View, seat: int) -> bool:
    player = view.players[seat]
    laid = (tile >> 2 for meld in player.melds for tile in meld.tiles)
    return view.rules.riichi and not player.closed and ORPHANS.isdisjoint(laid)


def _han(view: View, seat: int, left: Sequence[int]) -> float:
    player = view.players[seat]
    if not view.rules.riichi:
        return (
            1.5
            + 0.25 * len(player.melds)
            + sum(m.is_kan for m in player.melds)
            + 1.2 * (flush_suit(view, seat) is not None)
        )
    dora, valued = dora_kinds(view.rules, view.indicators), valued_honours(view, seat)
    shown = [tile for tile in (*player.hand, *(t for meld in player.melds for t in meld.tiles)) if tile != HIDDEN]
    han: float = sum(dora.count(tile >> 2) + is_red(tile) for tile in shown)
    at_large = sum(left[kind] for kind in dora) + (0 if view.rules.has_glass else 0.2 * sum(left[4:EAST:9]) + 0.5)
    han += _KEPT * at_large * player.hand.count(HIDDEN) / max(sum(left), 1)
    if in_riichi(view, seat):
        riichi = next(yaku.closed for yaku in view.rules.yaku if yaku.name == "riichi")
        return (
            han + riichi + 0.75 + 0.4 * len(view.indicators) + 0.8 * (player.ippatsu and not player.discards_in_riichi)
        )
    honours = sum(valued.count(meld.kind) for meld in player.melds)
    if flush_suit(view, seat) is not None:
        return han + honours + 1.8
    return han + max(honours, 1) + (1.0 if player.closed else 0.15)
