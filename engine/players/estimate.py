"""What a hand is worth by its looks, where a search would take too long; and what a search overlooks."""

from engine.players.pace import pace
from engine.players.progress import Mask, Progress, held, kinds_in, paired
from engine.players.routes import SUITS, Route
from engine.players.search import CONVENIENT, Hand
from engine.players.tiles import beside, making_two_sided, supply
from engine.players.weights import LOOKS
from engine.shanten import ONE, Counts

_TYPICAL_WAIT = 0.058  # the rate at which a typical hand draws any one of the tiles that it lacks
_VALUED_PAIR = 1.0  # a draw that pairs a valued honour counts this much more than another that starts a set
_PAIRING = 0.5  # what a draw toward seven pairs is worth, against one that completes a set
_OPEN_LEVEL = 1.25  # brings the worth, and not just the chance of a win, near a search's
_CLOSED_EXTRAS = 0.55  # han from pinfu and the like
_UPGRADE = 0.006  # for each unseen tile that would make a poor shape two-sided
_CENTRAL = 0.003
_LOOSE_DORA, _NEAR_DORA, _LONE_HONOUR = 0.11, 0.02, 0.035


def estimate(hand: Hand, route: Route, counts: Counts, progress: Progress) -> float:
    field, within, (steps, helpful, spare) = hand.field, hand.frame, progress
    left, (pons, chis) = field.left, route.makers(counts)
    pons, chis = pons & helpful, chis & helpful
    starting = helpful & ~(pons | chis)
    good = starting & (making_two_sided(spare) if route.has_runs else starting)
    making = supply(left, pons | chis)
    width = making + LOOKS["two-sided"] * supply(left, good) + LOOKS["other"] * supply(left, starting ^ good)
    width += _VALUED_PAIR * LOOKS["other"] * supply(left, starting & held(counts) & within.valued)
    if route.seven_pairs and (pairs := paired(counts) & route.seven_pairs).bit_count() == 6 - steps:
        width = max(width, _PAIRING * supply(left, helpful & held(counts) & ~pairs))
    typical = _TYPICAL_WAIT * (steps + 1) * field.pool
    shape = (width / typical) ** LOOKS["wait"]
    closed_han, open_han, bonus = _han(hand, route, counts, steps, spare)
    closed = opened = 0.0
    if within.closed and field.rules.riichi:
        speed = LOOKS["closed"] * (width / typical) ** LOOKS["power"]
        closed = hand.climb(_ready_closed(hand, closed_han + bonus, shape, steps), speed, steps)
        closed *= _bottleneck(hand, route, counts, calls=False)
    if open_han or not within.closed:
        called = sum([left[kind] * field.for_a_pon[kind] for kind in kinds_in(pons)])
        called += sum([left[kind] * field.from_the_left[kind] for kind in kinds_in(chis)])
        speed = LOOKS["open"] * ((1.6 * width - 0.6 * making + called * field.pool) / typical) ** LOOKS["power"]
        opened = hand.climb(_ready_open(hand, open_han and open_han + bonus, shape, steps), speed, steps)
        opened *= _OPEN_LEVEL * _bottleneck(hand, route, counts, calls=True)
    return either(closed, opened)


def either(first: float, second: float) -> float:
    """Two plans for one hand: the lesser adds a little, since the choice can wait."""
    best, other = max(first, second), min(first, second)
    return best + 0.25 * other * other / best if other > 0 else best


def upgrades(route: Route, counts: Counts, progress: Progress) -> Mask:
    """The draws that would make a loose tile or a poor shape two-sided, without bringing the hand nearer."""
    _, helpful, spare = progress
    loose = held(counts) & route.kinds & (spare | helpful | beside(helpful))
    return making_two_sided(loose) & route.kinds & ~helpful if route.has_runs else 0


def promise(hand: Hand, route: Route, counts: Counts, progress: Progress, *, mended: bool = False) -> float:
    """A factor for the draws that make a hand better without making it nearer. A `mended` worth has its upgrades."""
    field, (steps, helpful, spare) = hand.field, progress
    left, kinds = field.left, held(counts) & route.kinds
    time = min(max(hand.race.draws - 2 * steps, 0) / 10, 1.0)
    poor = min(max((8.5 - supply(left, helpful) / (steps + 1)) / 3.5, 0.25), 1.0)
    extra = 0.0 if mended else _UPGRADE * poor * supply(left, upgrades(route, counts, progress))
    if steps > 2 and route.has_runs:  # the width counts these draws, but not the good wait that they lead to
        extra += _CENTRAL * supply(left, making_two_sided(spare & kinds) & helpful)
    for kind in kinds_in(spare & kinds):
        one = ONE[kind]
        if steps <= 2:  # further out, the estimate counts them
            extra += _LOOSE_DORA * (field.dora[kind] + (7 * one in hand.reds)) * (0.6 if one & SUITS[3] else 1)
        if one & hand.frame.valued and hand.copies[kind] == 1:
            extra += _LONE_HONOUR * (left[kind] / 3) ** 2 * _honour_han(hand, one) * min(steps, 3) / 2
        elif one & SUITS[3]:
            extra += 0.002 * left[kind]
        else:
            extra += _NEAR_DORA * any(beside(one) >> shift & 1 for shift, _ in hand.doras)
    return 1 + extra * time


def _honour_han(hand: Hand, kinds: Mask) -> int:
    return sum([bool(ONE[kind] & kinds) for kind, _ in hand.frame.honours]) if kinds & hand.frame.valued else 0


def _han(hand: Hand, route: Route, counts: Counts, steps: int, spare: Mask) -> tuple[float, float, float]:
    """From yaku if it stays closed and if it is opened, and from dora and luck."""
    within, usable = hand.frame, counts & 7 * route.kinds
    whole = usable + within.laid
    made = (whole >> 2 | whole >> 1 & whole | route.required) & SUITS[3]
    honours = _honour_han(hand, made)
    closed, opened = within.han.get(route.yaku, (0, 0)) if not route.required & SUITS[3] else (0, 0)
    if not hand.field.rules.riichi:
        return (
            0,
            opened or 1,
            (whole >> 2 & route.kinds).bit_count() + 0.2 * (whole >> 1 & whole & route.kinds).bit_count(),
        )
    sure, held_now = sum(hand.bonus(usable - (spare & held(usable)))), sum(hand.bonus(usable))
    bonus = sure + 0.6 * (held_now - sure) + (0.04 + 0.03 * len(hand.doras)) * (steps + 1)
    bonus += 0.45 * _honour_han(hand, paired(usable) & ~made)
    return (
        closed + honours + _CLOSED_EXTRAS * (0.5 if honours or route.yaku == "tanyao" else 1),
        opened + honours,
        bonus,
    )


def _between(hand: Hand, han: float, fu: int, tsumo: bool, riichi: bool = False) -> float:
    win, whole = hand.field.stakes.win, int(han)
    low = win(whole, fu, tsumo, riichi)
    return low + (han - whole) * (win(whole + 1, fu, tsumo, riichi) - low)


def _ready_closed(hand: Hand, han: float, shape: float, steps: int) -> float:
    field, tempo = hand.field, pace(hand.race, steps)
    drawn = _TYPICAL_WAIT * shape
    if not hand.may_riichi:
        return hand.quietly(drawn * _between(hand, han + 1, 30, True), drawn, tempo)
    fed, han = drawn * 0.33 * len(field.threats), han + hand.riichi_han
    gain = drawn * _between(hand, han + 1, 30, True, True) + fed * _between(hand, han, 40, False, True)
    return max(hand.in_riichi(gain, drawn + fed, tempo), CONVENIENT * hand.quietly(gain, drawn + fed, tempo))


def _ready_open(hand: Hand, han: float, shape: float, steps: int) -> float:
    drawn = _TYPICAL_WAIT * shape * bool(han)
    fed = drawn * 0.55 * len(hand.field.threats)
    gain = drawn * _between(hand, han, 30, True) + fed * _between(hand, han, 30, False)
    return hand.quietly(gain, drawn + fed, pace(hand.race, steps))


def _bottleneck(hand: Hand, route: Route, counts: Counts, *, calls: bool) -> float:
    """A factor for the tiles that nothing else can stand in for."""
    field, factor = hand.field, 1.0
    for kind in kinds_in(route.required):
        if (lacking := (route.needs >> 3 * kind & 7) - (counts >> 3 * kind & 7)) > 0:
            source = field.for_a_pon if ONE[kind] & SUITS[3] else field.from_the_left
            width = max(field.left[kind] - lacking + 1, 0) * (1 + calls * source[kind] * field.pool)
            factor *= 1.15 * width / (width + 3) * 0.3 ** (lacking - 1)
    return factor
