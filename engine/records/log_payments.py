"""Whether the referee has paid a hand as its log did. Programs differ in what they count among a hand's payments."""

from collections.abc import Iterator, Sequence

from engine.play.ending import final_pot
from engine.play.outcomes import Reason
from engine.play.payments import score_of
from engine.play.table import State
from engine.records.logged_hand import LoggedHand
from engine.records.mjai import add_transfers


def pays_alike(state: State, hand: LoggedHand, seats: Sequence[int]) -> bool:
    """For those seats. Deltas may leave out the pot, or the honba, which the scores after them must then include."""

    def agrees(changes: Sequence[int], *left_out: Reason) -> bool:
        return any(all(changes[seat] == ruled[seat] for seat in seats) for ruled in _ruled_changes(state, left_out))

    by_scores = [agrees(changes) for changes in _logged_changes(state, hand)]
    if hand.deltas is None:
        return any(by_scores) if by_scores else _prices_alike(state, hand, seats)
    if agrees(hand.deltas):
        return True
    if agrees(hand.deltas, Reason.POT):
        return any(by_scores) or not by_scores
    is_partial = agrees(hand.deltas, Reason.HONBA) or agrees(hand.deltas, Reason.HONBA, Reason.POT)
    return any(by_scores) and (is_partial or not any(hand.deltas))


def _ruled_changes(state: State, left_out: Sequence[Reason]) -> Iterator[list[int]]:
    """With and without the riichi sticks that were staked, and the pot that first place takes at the end."""
    transfers = [*state.payments, *final_pot(state)]
    for optional in (), (Reason.FINAL_POT,), (Reason.FINAL_POT, Reason.RIICHI):
        changes = [0] * state.rules.seats
        add_transfers(changes, [each for each in transfers if each.reason not in (*left_out, *optional)])
        yield changes


def _logged_changes(state: State, hand: LoggedHand) -> Iterator[list[int]]:
    """What the log's scores can mean."""
    if after := hand.scores_after:
        yield [score - before for score, before in zip(after, state.opening_scores, strict=True)]
    if len(hand.result_scores) > 1:  # each win of a double ron may give the scores as if it were the only one
        staked = list(state.opening_scores)
        add_transfers(staked, [each for each in state.payments if each.reason is Reason.RIICHI])
        yield [
            staked[seat] - before + sum(scores[seat] - staked[seat] for scores in hand.result_scores)
            for seat, before in enumerate(state.opening_scores)
        ]


def _prices_alike(state: State, hand: LoggedHand, seats: Sequence[int]) -> bool:
    """For a log that says no more than what each winning hand was worth."""
    for_hands = [each for each in state.payments if each.reason in (Reason.WIN, Reason.LIABILITY)]
    for win in state.wins:
        if win.seat not in seats:
            continue
        score = score_of(win)
        if win.seat in hand.prices:
            if hand.prices[win.seat] != sum(each.amount for each in for_hands if each.payee == win.seat):
                return False
        elif not score.yakuman and hand.han.get(win.seat, score.han) != score.han:
            return False
    return True
