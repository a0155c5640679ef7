"""The yaku that a move is heading for. Each is one that the scorer finds in a win which the hand can still reach."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.play.waits import prospect
from engine.players.counting import StepCounter
from engine.players.hand import Hand
from engine.players.progress import Progress, kinds_in, paired
from engine.players.routes import HONOUR_YAKU, Route
from engine.players.search.plans import Plan, Planner
from engine.scoring.score import Score
from engine.scoring.value import worth
from engine.scoring.winning_hand import Riichi, WinningHand
from engine.shanten import ONE, Counts, copies, count
from engine.tiles import KINDS, Kind, tile_of

_RIICHIS = ("riichi", "double-riichi")
# What a far hand may be promised besides the yaku that it aims for. Any other would come by luck.
_FORESEEABLE = frozenset({*_RIICHIS, "menzen-tsumo", "chiitoitsu", "seven-pairs", "kokushi", "kokushi-13", "chinitsu"})
_MOST_TRIES = 60  # of draws, in looking for one way to a ready hand


class Prospect(NamedTuple):
    yaku: tuple[str, ...] = ()
    goal: WinningHand | None = None  # a win that has them all


class Detour(NamedTuple):
    """A hand that is further off than the nearest, with a yaku that the nearest is not seen to have."""

    steps: int
    yaku: tuple[str, ...]
    goal: WinningHand


Measure = Callable[[Counts], Progress]


def when_ready(hand: Hand, ready: Counts, waits: Sequence[Kind], *, riichi: bool, may_ron: bool) -> Prospect:
    """Of the best wait that can still come, by ron if there is one."""
    waits = [kind for kind in waits if hand.field.left[kind]] or waits
    by_ron = best_win(hand, ready, waits, riichi=riichi, tsumo=False) if may_ron else None
    return by_ron or best_win(hand, ready, waits, riichi=riichi, tsumo=True) or Prospect()


def on_the_way(planner: Planner, plan: Plan, counter: StepCounter, counts: Counts) -> tuple[Prospect, Detour | None]:
    """For a hand that is not ready: one of the nearest wins, and any further one that the plan is for.

    `counts` are the tiles that the move leaves.
    """
    steps = counter.steps(counts)
    intended = _intended(planner, plan, counts)
    if intended.goal and _steps_to(intended.goal, counts) == steps:
        return intended, None
    nearest = _nearest(planner.hand, counter, counts, steps)
    adds_a_yaku = set(intended.yaku) - {*nearest.yaku, *_RIICHIS}
    if intended.goal and _steps_to(intended.goal, counts) > steps and (adds_a_yaku or not nearest.yaku):
        return nearest, Detour(_steps_to(intended.goal, counts), intended.yaku, intended.goal)
    return nearest, None


def _steps_to(goal: WinningHand, counts: Counts) -> int:
    wanted = count(goal.concealed)
    return sum(max(copies(wanted, kind) - copies(counts, kind), 0) for kind in KINDS) - 1


def _nearest(hand: Hand, counter: StepCounter, counts: Counts, steps: int) -> Prospect:
    """Any win that takes no more steps: along a yaku's route, or by whatever the shape brings."""
    ways: list[tuple[Measure, str]] = [(route.progress, route.yaku) for route in hand.named]
    for measure, aim in [*ways, (counter.progress, "")]:
        if measure(counts)[0] == steps and (found := _along(hand, measure, aim, counts)):
            return found
    return Prospect()


def _along(hand: Hand, measure: Measure, aim: str, counts: Counts) -> Prospect | None:
    ready = _ready_hand(hand, measure, counts)
    found = None if ready is None else _from_ready(hand, measure, counts, ready)
    if found is None:
        return None
    expected = {aim, *_FORESEEABLE, *_valued_pairs(hand, counts)}
    # Where the aim has grown into a greater yaku, as chanta does into junchan, all are named.
    names = tuple(name for name in found.yaku if name in expected)
    return found._replace(yaku=names or found.yaku) if names or aim else None


def _intended(planner: Planner, plan: Plan, counts: Counts) -> Prospect:
    hand = planner.hand
    route = _route_kept(planner, plan, counts)
    if plan.search and route is plan.route:
        aim, opened = plan.search.likeliest(counts)
        if route.distance(aim) == 0 and (found := _from_ready(hand, route.progress, counts, aim)):
            return _with_a_call(hand, found) if opened else found
    for each in _aims(planner, route, counts):
        if found := _along(hand, each.progress, each.yaku, counts):
            return found
    return Prospect()


def _route_kept(planner: Planner, plan: Plan, counts: Counts) -> Route:
    """The plan's route, unless the move gives it up or a nearer shape hides it."""
    route = plan.route
    if route.yaku:
        is_kept = route.distance(counts) <= max(route.distance(planner.hand.counts), 0)
    else:
        is_kept = route.distance(counts) <= planner.anything.distance(counts)
    return route if is_kept else planner.anything


def _aims(planner: Planner, route: Route, counts: Counts) -> Iterator[Route]:
    """The route, after those that have a yaku and are no longer."""
    if not route.yaku:
        pairs = _valued_pairs(planner.hand, counts)
        valued = [each for each in planner.hand.named if each.yaku in pairs]
        steps = route.distance(counts)
        yield from (each for each in valued if each.distance(counts) <= steps + 1)
        yield from (each for each in planner.covered if each.distance(counts) <= steps)
    yield route
    if not planner.hand.may_riichi:  # it needs some yaku, however far
        yield from (each for each in (*planner.covered, *planner.others) if each.yaku and each is not route)


def _valued_pairs(hand: Hand, counts: Counts) -> set[str]:
    """The yaku of the dragons and winds that are held twice or more."""
    pairs = paired(counts + hand.frame.laid)
    return {name for kind, name in hand.frame.honours if pairs & ONE[kind] and name in HONOUR_YAKU}


def _ready_hand(hand: Hand, measure: Measure, start: Counts) -> Counts | None:
    """One that unseen tiles can lead to along the route, with a wait that is not used up."""
    paths = [start]
    for _ in range(_MOST_TRIES):
        if not paths:
            break
        counts = paths.pop()
        steps, helpful, _ = measure(counts)
        draws = [kind for kind in kinds_in(helpful) if _left(hand, start, counts, kind) > 0]
        if draws and steps == 0:
            return counts
        for kind in sorted(draws, key=lambda kind: _left(hand, start, counts, kind)):
            drawn = counts + ONE[kind]
            _, _, spare = measure(drawn)
            paths += [drawn - ONE[discard] for discard in kinds_in(spare)[-1:]]
    return None


def _left(hand: Hand, start: Counts, counts: Counts, kind: Kind) -> int:
    """The unseen copies, less those that were drawn on the way from `start` to `counts`."""
    return hand.field.left[kind] - max(copies(counts, kind) - copies(start, kind), 0)


def _from_ready(hand: Hand, measure: Measure, start: Counts, ready: Counts) -> Prospect | None:
    if any(_left(hand, start, ready, kind) < 0 for kind in KINDS):
        return None
    _, helpful, _ = measure(ready)
    waits = [kind for kind in kinds_in(helpful) if _left(hand, start, ready, kind) > 0]
    by_ron = best_win(hand, ready, waits, riichi=hand.may_riichi, tsumo=False)
    return by_ron or best_win(hand, ready, waits, riichi=hand.may_riichi, tsumo=True)


def _with_a_call(hand: Hand, closed: Prospect) -> Prospect:
    """Only the yaku that an open hand keeps, if it keeps any."""
    rules = hand.field.rules
    kept = tuple(name for name in closed.yaku if (yaku := rules.yaku_named(name)) and yaku.open)
    return closed._replace(yaku=kept or closed.yaku)


def best_win(hand: Hand, ready: Counts, waits: Sequence[Kind], *, riichi: bool, tsumo: bool) -> Prospect | None:
    view = hand.field.view
    concealed = tuple(tile_of(kind) for kind in KINDS for _ in range(copies(ready, kind)))
    declared = view.me.riichi or Riichi(riichi)
    wins: list[tuple[Score, WinningHand]] = []
    for kind in waits:
        win = prospect(view, view.seat, concealed, tile_of(kind), tsumo=tsumo)
        win = replace(win, melds=tuple(hand.melds), riichi=declared)
        if score := view.rules.value(view.rules, win):
            wins.append((score, win))
    if not wins:
        return None
    score, win = max(wins, key=lambda pair: worth(pair[0]))
    return Prospect(tuple(item.name for item in score.yaku), win)
