"""A riichi win whose log leaves out the ura indicators. No tile stands in for them: the payment tells their han."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from engine.play.outcomes import Reason, Win
from engine.play.payments import score_of
from engine.play.table import State
from engine.records.log_payments import pays_alike
from engine.records.logged_hand import LoggedHand
from engine.rules import Rules
from engine.scoring.score import Dora, Score, basic_points
from engine.scoring.winning_hand import WinningHand
from engine.tiles import kind_of

_MOST_HAN = 12  # with riichi, that is already a counted yakuman


def rules_with_unshown_ura(state: State, hand: LoggedHand) -> Rules | None:
    """Given the hand as it ended: rules that add the fewest ura dora that pay as the log does, if any number can."""
    winners = [win for win in state.wins if win.tile is not None and state.players[win.seat].riichi]
    unshown = len(state.indicators) - len(hand.ura)
    if not winners or unshown <= 0 or not state.rules.ura_dora:
        return None
    choices = [_fitting_han(state, hand, win, unshown) for win in winners]
    for hans in product(*choices):
        han_by_seat = {win.seat: han for win, han in zip(winners, hans, strict=True)}
        if pays_alike(_paid_again(state, han_by_seat), hand, range(hand.seats)):
            return _counting(state.rules, {state.wind_of(seat): han for seat, han in han_by_seat.items()})
    return None


def _fitting_han(state: State, hand: LoggedHand, win: Win, indicators: int) -> list[int]:
    """Those that pay this winner as the log does. Of several that pay the same, the least."""
    by_points: dict[int, int] = {}
    for han in _possible_han(state, win, indicators):
        if pays_alike(_paid_again(state, {win.seat: han}), hand, [win.seat]):
            by_points.setdefault(_with_ura(state.rules, score_of(win), han).base, han)
    return list(by_points.values())


def _possible_han(state: State, win: Win, indicators: int) -> list[int]:
    """Each indicator gives as many as the winner holds of one kind."""
    assert win.tile is not None
    melded = (tile for meld in win.melds for tile in meld.tiles)
    held = Counter(map(kind_of, (*win.hand, win.tile, *melded, *state.players[win.seat].pulled)))
    totals = {0}
    for _ in range(indicators):
        totals |= {min(total + copies, _MOST_HAN) for total in totals for copies in held.values()}
    return sorted(totals)


def _paid_again(state: State, han_by_seat: Mapping[int, int]) -> State:
    """Only its wins and its list of payments are brought up to date."""
    rules = state.rules
    wins = [replace(win, score=_with_ura(rules, score_of(win), han_by_seat.get(win.seat, 0))) for win in state.wins]
    payments = [each for each in state.payments if each.reason not in (Reason.WIN, Reason.LIABILITY)]
    for win in wins:
        payments += rules.win_payments(state, win)
    return replace(state, wins=wins, payments=payments)


def _counting(rules: Rules, han_by_wind: Mapping[int, int]) -> Rules:
    def value(rules_now: Rules, hand: WinningHand) -> Score | None:
        score = rules.value(rules_now, hand)
        return score and _with_ura(rules, score, han_by_wind.get(hand.seat_wind, 0))

    return replace(rules, value=value)


def _with_ura(rules: Rules, score: Score, more: int) -> Score:
    if not more or score.yakuman:
        return score
    han = score.han + more
    base, limit = basic_points(han, score.fu, kiriage=rules.kiriage, counted_yakuman=rules.counted_yakuman)
    return replace(score, base=base, han=han, limit=limit, dora=(*score.dora, Dora("ura", more, more)))
