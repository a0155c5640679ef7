"""The ways to a win that a rule set leaves open: any hand at all, and each yaku that can be aimed for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from engine.melds import Meld, MeldType
from engine.play.table import View
from engine.players.progress import (
    EVERY,
    EVERY_ORPHAN,
    NOWHERE,
    SUIT,
    Group,
    Mask,
    Progress,
    SuitShape,
    held,
    kinds_in,
    mask_of,
    nearer,
    paired,
    part,
    toward_orphans,
    toward_pairs,
    toward_sets,
    without,
)
from engine.players.style import PLAIN_HAND, closed_han, open_han
from engine.players.tiles import any_makers, beside, making_two_sided, set_makers
from engine.rules import Rules
from engine.shanten import ONE, Counts
from engine.tiles import DRAGONS, EAST, HONOUR_SUIT, KINDS, Kind

SUITS: tuple[Mask, ...] = tuple(EVERY & SUIT << 27 * suit for suit in range(4))
HONOUR_KINDS = SUITS[HONOUR_SUIT]
RUNS: dict[Kind, Group] = {kind: sum(ONE[kind : kind + 3]) for kind in range(EAST) if kind % 9 < 7}
TRIPLETS: tuple[Group, ...] = tuple(3 * ONE[kind] for kind in KINDS)
DRAGON_YAKU = dict(zip(DRAGONS, ("white-dragon", "green-dragon", "red-dragon"), strict=True))
HONOUR_YAKU = frozenset({"round-wind", "seat-wind", *DRAGON_YAKU.values()})
FLUSHES = ("honitsu", "chinitsu", "one-suit")

_EVERY_GROUP = (*RUNS.values(), *TRIPLETS)
_DETOUR = 2  # steps that are worth taking for a hand that could not win otherwise
_FURTHEST_PAIRS = 3  # steps; from further out, nobody aims for seven pairs
_FEWEST_ORPHANS = 10  # kinds; nor with fewer for thirteen orphans


@dataclass(frozen=True, eq=False)
class Route:
    yaku: str  # "" for any complete hand
    parts: tuple[SuitShape, ...]
    sets: int = 4  # still to be made
    seven_pairs: Mask = 0  # the kinds that may make them
    quad_pairs: bool = False
    orphans: bool = False

    @cached_property
    def needs(self) -> Counts:
        """The groups that it cannot do without."""
        return sum(sum(each.required) << 27 * suit for suit, each in enumerate(self.parts))

    @cached_property
    def required(self) -> Mask:
        return held(self.needs)

    @cached_property
    def kinds(self) -> Mask:
        """All that it can use."""
        groups = (group << 27 * suit for suit, each in enumerate(self.parts) for group in each.groups)
        return mask_of(kind for group in groups for kind in kinds_in(held(group)))

    @cached_property
    def has_runs(self) -> bool:
        return any(group.bit_count() == 3 for each in self.parts for group in each.groups)

    @cached_property
    def is_choosy(self) -> bool:
        """It turns down some sets made of kinds that it can use."""
        return bool(self.required & ~HONOUR_KINDS) or not self.has_runs or self.yaku == "chanta"

    def progress(self, counts: Counts) -> Progress:
        found = toward_sets(counts, self.parts, self.sets)
        if self.seven_pairs:
            pairs = (counts >> 1 & EVERY).bit_count() + 2 * (counts >> 2 & EVERY).bit_count()  # at most
            if 6 - pairs <= min(found[0], _FURTHEST_PAIRS):
                found = nearer(found, toward_pairs(counts, self.seven_pairs, self.quad_pairs))
        if self.orphans and found[0] != 1 and (held(counts) & EVERY_ORPHAN).bit_count() >= _FEWEST_ORPHANS:
            found = nearer(found, toward_orphans(counts))
        return found

    def distance(self, counts: Counts) -> int:
        """In tiles from ready."""
        return measure(self, counts)[0]

    def lacks(self, counts: Counts) -> int:
        """How many of the kinds that it cannot do without are not held: a quick bound on the distance."""
        return (self.required & ~held(counts)).bit_count()

    def makers(self, counts: Counts) -> tuple[Mask, Mask]:
        """The kinds that are worth a pon, and those worth a chi."""
        pons, chis = any_makers(counts) if self.is_choosy else set_makers(counts)
        return pons, chis if self.has_runs else 0

    def strays(self, counts: Counts) -> int:
        """How many tiles it has no use for: another quick bound."""
        rest = without(counts, self.kinds)
        return (rest & EVERY).bit_count() + 2 * (rest >> 1 & EVERY).bit_count() + 4 * (rest >> 2 & EVERY).bit_count()


measure = lru_cache(1 << 12)(Route.progress)  # for the hands that are met again and again


def progress(routes: Iterable[Route], counts: Counts) -> Progress:
    """Toward whichever of the routes are nearest."""
    found = NOWHERE
    for route in routes:
        found = nearer(found, route.progress(counts))
    return found


def near_routes(rules: Rules, named: Iterable[Route], counts: Counts, steps: int, *, closed: bool) -> list[Route]:
    """Those that are a short detour for a hand so many steps from ready. Quick bounds rule most of them out."""
    kinds = held(counts)
    pairs = paired(counts)
    steps = max(steps, 0)
    if rules.min_han > closed_han(rules, "riichi") + 1:  # not even a riichi and a tsumo would do
        steps += _DETOUR
    near = []
    for route in named:
        reach = steps + (1 if closed else 2) + (route.yaku in FLUSHES)
        if route.required & HONOUR_KINDS:
            is_likely = bool(route.required & (pairs if closed else kinds))
        elif route.required:
            is_likely = route.lacks(counts) <= 2
        else:
            has_enough_pairs = route.has_runs or pairs.bit_count() >= route.sets - 1
            is_likely = has_enough_pairs and route.strays(counts) <= reach + 1
        if is_likely and route.distance(counts) <= reach:
            near.append(route)
    return near


def upgrades(route: Route, counts: Counts, progress: Progress) -> Mask:
    """The draws that would make a loose tile or a poor shape two-sided, without bringing the hand nearer."""
    if not route.has_runs:
        return 0
    _, helpful, spare = progress
    loose = held(counts) & route.kinds & (spare | helpful | beside(helpful))
    return making_two_sided(loose) & route.kinds & ~helpful


def group_of(meld: Meld) -> Group:
    return RUNS[meld.kind] if meld.type is MeldType.CHI else TRIPLETS[meld.kind]


@lru_cache(1 << 12)
def after(route: Route, group: Group) -> Route | None:
    """What is left of a route once the group is laid down; None if that closes it."""
    suit = (group.bit_length() - 1) // 27
    old = route.parts[suit]
    own = group >> 27 * suit
    if own not in old.groups:
        return None
    new = part(old.groups, old.pairs, tuple(each for each in old.required if each != own))
    parts = (*route.parts[:suit], new, *route.parts[suit + 1 :])
    return _route(route.yaku, parts, route.sets - 1)


def all_after(routes: Iterable[Route], group: Group) -> tuple[Route, ...]:
    return tuple(rest for route in routes if (rest := after(route, group)))


def routes_of(view: View, seat: int) -> tuple[Route, ...]:
    """Given the seat's melds. The first is for any complete hand."""
    return routes_with(view, seat, view.players[seat].melds)


def routes_with(view: View, seat: int, melds: Iterable[Meld]) -> tuple[Route, ...]:
    routes = _routes(view.rules, view.wind_of(seat), EAST + view.round.wind, view.players[seat].void)
    for meld in melds:
        routes = all_after(routes, group_of(meld))
        if meld.is_open:
            routes = tuple(route for route in routes if not route.yaku or open_han(view.rules, route.yaku))
    return routes


def any_hand(rules: Rules, melds: Iterable[Meld], void: int | None) -> Route:
    """The route to every complete hand, with a yaku or not. No meld may be of the void suit."""
    routes = _routes(rules, EAST, EAST, void)[:1]
    for meld in melds:
        routes = all_after(routes, group_of(meld))
    return routes[0]


def without_pairs(route: Route, counts: Counts) -> Route:
    """The route through sets alone, where seven pairs or thirteen orphans would otherwise hide it."""
    if not route.seven_pairs:
        return route
    sets = _route(route.yaku, route.parts, route.sets)
    return sets if sets.distance(counts) > route.distance(counts) else route


@cache
def _route(
    yaku: str, parts: tuple[SuitShape, ...], sets: int, pairs: Mask = 0, quad_pairs: bool = False, orphans: bool = False
) -> Route:
    return Route(yaku, parts, sets, pairs, quad_pairs, orphans)


class _Aim(NamedTuple):
    """A yaku, as what a hand may and must be made of."""

    yaku: str
    kinds: Mask = EVERY
    groups: tuple[Group, ...] = _EVERY_GROUP
    pairs: Mask = EVERY
    needs: tuple[Group, ...] = ()


def _aims(seat_wind: Kind, round_wind: Kind) -> Iterator[_Aim]:
    yield _Aim("")
    yield _Aim(PLAIN_HAND)
    yield _Aim("tanyao", EVERY ^ EVERY_ORPHAN)
    for kind, name in {round_wind: "round-wind", seat_wind: "seat-wind", **DRAGON_YAKU}.items():
        yield _Aim(name, needs=(TRIPLETS[kind],))
    yield _Aim("toitoi", groups=TRIPLETS)
    yield _Aim("all-triplets", groups=TRIPLETS)
    outside = tuple(group for group in _EVERY_GROUP if held(group) & EVERY_ORPHAN)
    yield _Aim("chanta", groups=outside, pairs=EVERY_ORPHAN)
    for suit in range(3):
        yield _Aim("honitsu", SUITS[suit] | HONOUR_KINDS)
        yield _Aim("chinitsu", SUITS[suit])
        yield _Aim("one-suit", SUITS[suit])
        yield _Aim("ittsu", needs=tuple(RUNS[9 * suit + rank] for rank in (0, 3, 6)))
    for rank in range(7):
        yield _Aim("sanshoku", needs=tuple(RUNS[9 * suit + rank] for suit in range(3)))


@lru_cache(1 << 10)
def _routes(rules: Rules, seat_wind: Kind, round_wind: Kind, void: int | None) -> tuple[Route, ...]:
    usable = mask_of(rules.kinds)
    if void is not None:
        usable &= ~SUITS[void]
    known = {"", *(yaku.name for yaku in rules.yaku)}
    routes = (_route_to(aim, usable, rules) for aim in _aims(seat_wind, round_wind) if aim.yaku in known)
    return tuple(route for route in routes if route)


def _route_to(aim: _Aim, usable: Mask, rules: Rules) -> Route | None:
    """None if it cannot be made from the usable kinds."""
    kinds = aim.kinds & usable
    allowed = [group for group in aim.groups if not held(group) & ~kinds]
    if not kinds or any(group not in allowed for group in aim.needs):
        return None
    pairs = aim.pairs & kinds
    parts = tuple(
        part(_within(allowed, suit), pairs >> 27 * suit & SUIT, _within(aim.needs, suit)) for suit in range(4)
    )
    any_shape = aim.groups is _EVERY_GROUP and not aim.needs
    orphans = not aim.yaku and bool(rules.yakuman)
    return _route(aim.yaku, parts, 4, kinds if any_shape else 0, rules.quad_pairs, orphans)


def _within(groups: Iterable[Group], suit: int) -> tuple[Group, ...]:
    return tuple(own for group in groups if (own := group >> 27 * suit & SUIT))
