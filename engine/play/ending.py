"""The end of a hand, the hand that follows, and the end of the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.play.events import Event, GameEnded, HandEnded
from engine.play.fees import pay
from engine.play.outcomes import POT, Ending, Reason, Round, Standing, Transfer
from engine.play.table import State, Table
from engine.rules import Length


def end_hand(state: State, ending: Ending, ready: Sequence[int] = (), showing: Sequence[int] = ()) -> Iterator[Event]:
    rules = state.rules
    following = rules.next_round(state, ending, ready)
    over = _is_last(state, ending, following)
    shown = tuple(
        tuple(player.hand) if rules.plays_on or player.out or seat in showing or ending is Ending.FOUR_RIICHI else None
        for seat, player in enumerate(state.players)
    )
    riichi_won = any(win.tile is not None and state.players[win.seat].riichi for win in state.wins)
    ura = state.wall.ura[: len(state.indicators)] if riichi_won else ()
    yield HandEnded(ending, tuple(state.wins), shown, tuple(ready), ura, None if over else following)
    if over:
        yield from pay([Transfer(POT, state.ranking()[0], state.pot, Reason.FINAL_POT)])
        yield GameEnded(standings(state))


def anyone_bust(table: Table) -> bool:
    return min(table.scores) < table.rules.least_score


def passed_on(table: Table, honba: int = 0) -> Round:
    """The next hand, with the deal passed."""
    now, seats = table.round, table.rules.seats
    return Round(now.wind + now.number // seats, now.number % seats + 1, honba, (now.dealer + 1) % seats)


def dealer_keeps_or_passes(table: Table, ending: Ending, ready: Sequence[int]) -> Round:
    """C9, M5 and M8."""
    rules, now = table.rules, table.round
    if ending is Ending.WIN:
        repeats = now.dealer in [win.seat for win in table.wins][: None if rules.any_win_repeats else 1]
    else:
        repeats = rules.abort_repeats if ending.is_abort else now.dealer in ready
    if repeats:
        return replace(now, honba=now.honba + rules.repeat_honba)
    return passed_on(table, 0 if ending is Ending.WIN else now.honba + 1)


def hands_to_go(table: Table) -> int:
    """After this one, if no dealer repeats; below 0 in sudden death."""
    rules, now = table.rules, table.round
    if rules.length is Length.HAND:
        return 0
    return (1 + (rules.length is Length.SOUTH) - now.wind) * rules.seats - now.number


def standings(table: Table) -> tuple[Standing, ...]:
    """M18."""
    rules = table.rules
    counted_from = rules.target if rules.oka else rules.start
    oka = (counted_from - rules.start) * rules.seats
    return tuple(
        Standing(
            seat,
            place,
            table.scores[seat],
            table.scores[seat] - counted_from + uma + oka * (place == 1),
            table.chips[seat] if rules.chips else None,
        )
        for place, (seat, uma) in enumerate(zip(table.ranking(), rules.uma, strict=True), 1)
    )


def _is_last(table: Table, ending: Ending, following: Round) -> bool:
    """M3, M16 and M17."""
    rules, now = table.rules, table.round
    if anyone_bust(table) or rules.length is Length.HAND:
        return True
    if (left := hands_to_go(table)) > 0:
        return False
    reached = not rules.extension or max(table.scores) >= rules.target
    if (following.wind, following.number) == (now.wind, now.number):
        return reached and not ending.is_abort and table.ranking()[0] == now.dealer
    return reached or left <= -rules.seats
