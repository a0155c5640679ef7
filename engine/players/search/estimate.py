"""What a hand is worth by its looks, where a search would take too long; and what a search overlooks."""

from engine.players.pace import pace
from engine.players.progress import Mask, Progress, held, kinds_in, only, paired, quads, tripled
from engine.players.routes import HONOUR_KINDS, Route, upgrades
from engine.players.search.racing import CONVENIENT, RacingHand
from engine.players.tiles import beside, making_two_sided, supply
from engine.shanten import ONE, Counts, copies

# Fitted to how far hands went on in self-play
_STARTS_TWO_SIDED = 0.625  # what a draw that only starts a set is worth, against one that completes it
_STARTS_OTHER = 0.784
_SPEED_BY_WIDTH = 0.164  # as powers
_WAIT_BY_WIDTH = 0.882
_CLOSED_SPEED = 0.524  # of a typical hand
_OPEN_SPEED = 0.557

_TYPICAL_WAIT = 0.058  # the rate at which a typical hand draws any one of the tiles that it lacks
_VALUED_PAIR = 1.0  # a draw that pairs a valued honour counts this much more than another that starts a set
_PAIRING = 0.5  # what a draw toward seven pairs is worth, against one that completes a set
_OPEN_LEVEL = 1.25  # brings the worth, and not just the chance of a win, near a search's
_CLOSED_EXTRAS = 0.55  # han from pinfu and the like
_UPGRADE = 0.006  # for each unseen tile that would make a poor shape two-sided
_CENTRAL = 0.003
_LOOSE_DORA = 0.11
_NEAR_DORA = 0.02
_LONE_HONOUR = 0.035  # a valued one
_PLAIN_HONOUR = 0.002  # for each unseen copy
_RON_IN_RIICHI = 0.33  # from each other player, against the rate of drawing the tile
_RON_WHEN_OPEN = 0.55
_ANOTHER_HAN = 0.3  # the chance of coming by one more han of yaku than is in sight


def estimate(hand: RacingHand, route: Route, counts: Counts, progress: Progress) -> float:
    field = hand.field
    left = field.left
    steps, helpful, spare = progress
    pons, chis = route.makers(counts)
    pons &= helpful
    chis &= helpful
    making = supply(left, pons | chis)
    width = _width(hand, route, counts, progress, pons | chis, making)
    typical = _TYPICAL_WAIT * (steps + 1) * field.pool
    shape = (width / typical) ** _WAIT_BY_WIDTH
    closed_han, open_han, bonus = _han(hand, route, counts, steps, spare)

    closed = 0.0
    if hand.frame.closed and field.style.needs_yaku:
        speed = _CLOSED_SPEED * (width / typical) ** _SPEED_BY_WIDTH
        closed = hand.climb(_ready_closed(hand, closed_han, bonus, shape, steps), speed, steps)
        closed *= _bottleneck(hand, route, counts, calls=False)

    opened = 0.0
    if open_han or not hand.frame.closed:
        called = sum([left[kind] * field.offers.for_a_pon[kind] for kind in kinds_in(pons)])
        called += sum([left[kind] * field.offers.for_a_chi[kind] for kind in kinds_in(chis)])
        open_width = 1.6 * width - 0.6 * making + called * field.pool
        speed = _OPEN_SPEED * (open_width / typical) ** _SPEED_BY_WIDTH
        opened = hand.climb(_ready_open(hand, open_han, bonus, shape, steps), speed, steps)
        opened *= _OPEN_LEVEL * _bottleneck(hand, route, counts, calls=True)
    return either(closed, opened)


def _width(hand: RacingHand, route: Route, counts: Counts, progress: Progress, makers: Mask, making: int) -> float:
    """The unseen tiles that help. The `making` tiles of the `makers` complete a set; the rest count for less."""
    left = hand.field.left
    steps, helpful, spare = progress
    starting = helpful & ~makers
    good = starting & making_two_sided(spare) if route.has_runs else starting
    width = making + _STARTS_TWO_SIDED * supply(left, good) + _STARTS_OTHER * supply(left, starting ^ good)
    width += _VALUED_PAIR * _STARTS_OTHER * supply(left, starting & held(counts) & hand.frame.valued)
    if route.seven_pairs:
        pairs = paired(counts) & route.seven_pairs
        if pairs.bit_count() == 6 - steps:
            width = max(width, _PAIRING * supply(left, helpful & held(counts) & ~pairs))
    return width


def either(first: float, second: float) -> float:
    """Two plans for one hand: the lesser adds a little, since the choice can wait."""
    best = max(first, second)
    other = min(first, second)
    if other <= 0:
        return best
    return best + 0.25 * other * other / best


def promise(hand: RacingHand, route: Route, counts: Counts, progress: Progress, *, mended: bool = False) -> float:
    """A factor for the draws that make a hand better without making it nearer. A `mended` worth has its upgrades."""
    left = hand.field.left
    steps, helpful, spare = progress
    loose = spare & held(counts) & route.kinds
    extra = 0.0
    if not mended:
        narrowness = min(max((8.5 - supply(left, helpful) / (steps + 1)) / 3.5, 0.25), 1.0)
        extra = _UPGRADE * narrowness * supply(left, upgrades(route, counts, progress))
    if steps > 2 and route.has_runs:  # the width counts these draws, but not the good wait that they lead to
        extra += _CENTRAL * supply(left, making_two_sided(loose) & helpful)
    for kind in kinds_in(loose):
        one = ONE[kind]
        is_honour = one & HONOUR_KINDS
        if steps <= 2:  # further out, the estimate counts them
            dora = hand.field.dora[kind] + (one in hand.reds)
            extra += _LOOSE_DORA * dora * (0.6 if is_honour else 1)
        if one & hand.frame.valued and hand.copies[kind] == 1:
            extra += _LONE_HONOUR * (left[kind] / 3) ** 2 * hand.honour_han(one) * min(steps, 3) / 2
        elif is_honour:
            extra += _PLAIN_HONOUR * left[kind]
        elif beside(one) & hand.field.dora_kinds:
            extra += _NEAR_DORA
    time_to_spare = min(max(hand.race.draws - 2 * steps, 0) / 10, 1.0)
    return 1 + extra * time_to_spare


def _han(hand: RacingHand, route: Route, counts: Counts, steps: int, spare: Mask) -> tuple[float, float, float]:
    """From yaku if it stays closed and if it is opened, and from dora and luck."""
    usable = only(counts, route.kinds)
    whole = usable + hand.frame.laid
    if route.required & HONOUR_KINDS:  # it is counted with the other honours
        closed = opened = 0
    else:
        closed, opened = hand.frame.han.get(route.yaku, (0, 0))
    if hand.field.style.scores_patterns:
        fours = quads(whole) & route.kinds
        threes = tripled(whole) & route.kinds & ~fours
        return 0, opened or 1, fours.bit_count() + 0.2 * threes.bit_count()

    honour_sets = (tripled(whole) | route.required) & HONOUR_KINDS
    honours = hand.honour_han(honour_sets)
    sure_dora = sum(hand.bonus(usable - (spare & held(usable))))
    loose_dora = sum(hand.bonus(usable)) - sure_dora
    dora_to_come = (0.04 + 0.03 * len(hand.doras)) * (steps + 1)
    bonus = sure_dora + 0.6 * loose_dora + dora_to_come
    bonus += 0.45 * hand.honour_han(paired(usable) & ~honour_sets)
    extras = _CLOSED_EXTRAS / 2 if honours or route.yaku == "tanyao" else _CLOSED_EXTRAS
    return closed + honours + extras, opened + honours, bonus


def _between(hand: RacingHand, han: float, fu: int, *, tsumo: bool, riichi: bool = False) -> float:
    """The worth of a win, for han that need not be whole."""
    win = hand.field.stakes.win
    whole = int(han)
    low = win(whole, fu, tsumo=tsumo, riichi=riichi)
    high = win(whole + 1, fu, tsumo=tsumo, riichi=riichi)
    return low + (han - whole) * (high - low)


def _enough(hand: RacingHand, yaku_han: float) -> float:
    """The chance of having the least han that the rules ask for."""
    lacking = hand.field.rules.min_han - yaku_han
    return _ANOTHER_HAN**lacking if lacking > 0 else 1.0


def _ready_closed(hand: RacingHand, yaku_han: float, bonus: float, shape: float, steps: int) -> float:
    tempo = pace(hand.race, steps)
    coming = _TYPICAL_WAIT * shape
    if not hand.may_riichi:
        drawn = coming * _enough(hand, yaku_han + 1)
        return hand.quietly(drawn * _between(hand, yaku_han + bonus + 1, 30, tsumo=True), drawn, tempo)
    yaku_han += hand.riichi_han
    drawn = coming * _enough(hand, yaku_han + 1)
    fed = coming * _enough(hand, yaku_han) * _RON_IN_RIICHI * len(hand.field.rivals)
    gain = drawn * _between(hand, yaku_han + bonus + 1, 30, tsumo=True, riichi=True)
    gain += fed * _between(hand, yaku_han + bonus, 40, tsumo=False, riichi=True)
    return max(hand.in_riichi(gain, drawn + fed, tempo), CONVENIENT * hand.quietly(gain, drawn + fed, tempo))


def _ready_open(hand: RacingHand, yaku_han: float, bonus: float, shape: float, steps: int) -> float:
    tempo = pace(hand.race, steps)
    if not yaku_han:  # it is worth only being ready at a draw
        return hand.quietly(0.0, 0.0, tempo)
    han = yaku_han + bonus
    drawn = _TYPICAL_WAIT * shape * _enough(hand, yaku_han)
    fed = drawn * _RON_WHEN_OPEN * len(hand.field.rivals)
    gain = drawn * _between(hand, han, 30, tsumo=True) + fed * _between(hand, han, 30, tsumo=False)
    return hand.quietly(gain, drawn + fed, tempo)


def _bottleneck(hand: RacingHand, route: Route, counts: Counts, *, calls: bool) -> float:
    """A factor for the tiles that nothing else can stand in for."""
    field = hand.field
    factor = 1.0
    for kind in kinds_in(route.required):
        lacking = copies(route.needs, kind) - copies(counts, kind)
        if lacking <= 0:
            continue
        width: float = max(field.left[kind] - lacking + 1, 0)
        if calls:
            offered = field.offers.for_a_pon if ONE[kind] & HONOUR_KINDS else field.offers.for_a_chi
            width *= 1 + offered[kind] * field.pool
        factor *= 1.15 * width / (width + 3) * 0.3 ** (lacking - 1)
    return factor
