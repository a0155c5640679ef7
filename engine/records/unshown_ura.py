"""A riichi win whose log leaves out the ura indicators. No tile stands in for them: the payment tells their han."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from engine.play.events import Event
from engine.play.game import Game
from engine.play.moves import Answers
from engine.play.outcomes import Win
from engine.play.table import State
from engine.records.log_payments import pays_alike
from engine.records.logged_hand import LoggedHand
from engine.rules import Rules
from engine.scoring.score import Dora, Score, basic_points
from engine.scoring.winning_hand import WinningHand
from engine.tiles import kind_of

_MOST_HAN = 12  # with riichi, that is already a counted yakuman


def paid_with_ura(won: Game, before: Sequence[Event], answers: Answers, hand: LoggedHand) -> Game | None:
    """The hand's last answers played again, with the fewest ura dora that pay as the log does, if any number can."""
    state = won.state
    winners = [win for win in state.wins if win.tile is not None and state.players[win.seat].riichi]
    unshown = len(state.indicators) - len(hand.ura)
    if not winners or unshown <= 0 or not won.rules.ura_dora:
        return None

    def played(han_by_seat: Mapping[int, int]) -> Game:
        game = Game(_with_ura(won.rules, {state.wind_of(seat): han for seat, han in han_by_seat.items()}), before)
        game.play(answers)
        return game

    def fitting(win: Win) -> list[int]:
        """Of several that pay this winner the same, the least."""
        by_score: dict[int, int] = {}
        for han in _possible_han(state, win, unshown):
            outcome = played({win.seat: han}).state
            if pays_alike(outcome, hand, [win.seat]):
                by_score.setdefault(outcome.scores[win.seat], han)
        return list(by_score.values())

    for hans in product(*map(fitting, winners)):
        game = played({win.seat: han for win, han in zip(winners, hans, strict=True)})
        if pays_alike(game.state, hand, range(hand.seats)):
            return game
    return None


def _possible_han(state: State, win: Win, indicators: int) -> list[int]:
    """Each indicator gives as many as the winner holds of one kind."""
    assert win.tile is not None
    melded = (tile for meld in win.melds for tile in meld.tiles)
    held = Counter(map(kind_of, (*win.hand, win.tile, *melded, *state.players[win.seat].pulled)))
    totals = {0}
    for _ in range(indicators):
        totals |= {min(total + copies, _MOST_HAN) for total in totals for copies in held.values()}
    return sorted(totals)


def _with_ura(rules: Rules, han_by_wind: Mapping[int, int]) -> Rules:
    def value(rules_now: Rules, hand: WinningHand) -> Score | None:
        score = rules.value(rules_now, hand)
        more = han_by_wind.get(hand.seat_wind)
        if not score or not more or not score.fu:  # a yakuman counts no dora
            return score
        han = score.han + more
        base, limit = basic_points(han, score.fu, kiriage=rules.kiriage, counted_yakuman=rules.counted_yakuman)
        return replace(score, base=base, han=han, limit=limit, dora=(*score.dora, Dora("ura", more, more)))

    return replace(rules, value=value)
