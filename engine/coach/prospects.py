"""The yaku that a plan is heading for."""

from engine.players.appraisal import appraise
from engine.players.plans import Plan, Planner
from engine.players.progress import kinds_in, paired
from engine.players.routes import Route
from engine.shanten import ONE, Counts


def likely_yaku(planner: Planner, plan: Plan, counts: Counts, *, riichi: bool) -> tuple[str, ...]:
    """`counts` are the tiles that the move leaves; `riichi` says that it is declared."""
    hand, route = planner.hand, plan.route
    aim, opened = plan.search.likeliest(counts) if plan.search else (counts, False)
    steps, waits, _ = route.progress(aim)
    if steps:
        names = _on_the_way(planner, route, counts)
    else:
        wins = [appraise(hand.frame, aim, kind) for kind in kinds_in(waits) if hand.field.left[kind]]
        names = list(max(wins, key=lambda each: each.open if opened else each.closed).yaku) if wins else []
        names = [name for name in names if not opened or hand.frame.han[name][1]]
    stays_quiet = counts != hand.counts and planner.anything.progress(counts)[0] == 0
    declares = riichi or (hand.may_riichi and not opened and not stays_quiet)
    return tuple(dict.fromkeys(["riichi"] * declares + names))


def _on_the_way(planner: Planner, route: Route, counts: Counts) -> list[str]:
    within, left = planner.hand.frame, planner.hand.field.left
    whole = counts + within.laid
    names = [
        name
        for kind, name in within.honours
        if paired(whole) & route.kinds & ONE[kind] and (whole >> 3 * kind & 7) + left[kind] >= 3
    ]
    steps = route.progress(counts)[0]
    routes = [route] if route.yaku else [each for each in planner.covered if each.progress(counts)[0] <= steps]
    return [*names, *(each.yaku for each in routes if each.yaku)]
