"""What both a picture and its alt text say, so that they cannot disagree."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.melds import MeldType
from engine.play import events
from engine.play.outcomes import POT, Ending, Reason, Round, Transfer, Win
from engine.play.table import TURN, View
from engine.play.waits import waits_of
from engine.scoring.score import Score
from engine.tiles import EAST, HIDDEN, Tile, from_behind, tile_of
from engine.watching.winners import wins_by_tile
from render.captions import Say

_FOR_THE_HAND = (Reason.WIN, Reason.LIABILITY, Reason.NAGASHI)


def points(amount: int, *, signed: bool = False) -> str:
    return (f"{amount:+,}" if signed else f"{amount:,}").replace("-", "−") if amount or not signed else "±0"


def game_result(result: int) -> str:
    return f"{result / 1000:+.1f}".replace("-", "−")


def round_name(round: Round, say: Say) -> str:
    return say("picture.round", wind=say(f"wind.{round.wind % 4}"), number=round.number)


def seat_wind(view: View, seat: int) -> int:
    return view.wind_of(seat) - EAST


def seat_to_move(view: View) -> int | None:
    """Nobody once a tile is let go: the turn stays its player's while others may answer, but they have moved."""
    if view.phase != TURN or view.players[view.turn].out:
        return None
    return view.turn


def is_in_riichi(view: View, seat: int) -> bool:
    """From the moment that it is declared."""
    return bool(view.players[seat].riichi or (view.declaring and view.turn == seat))


def suit_name(suit: int, say: Say) -> str:
    return say(f"suit.{'mpsz'[suit]}")


def standing_dora(view: View) -> list[Tile]:
    """Tiles that are dora whatever the indicators say."""
    return [tile_of(kind) for kind in view.rules.standing_dora.values()]


def exchange_giver(view: View) -> int | None:
    """Who passed tiles to the viewer, for as long as they are marked: until the viewer's first discard."""
    direction = view.direction
    seats = view.rules.seats
    if direction is None or view.me.river:
        return None
    return next(seat for seat in range(seats) if direction.receiver(seat, seats) == view.seat)


def readiness(view: View, seat: int, say: Say) -> str:
    """Only an exhaustive draw judges it."""
    if view.result is None or view.result.ending not in (Ending.EXHAUSTED, Ending.NAGASHI):
        return ""
    if seat in view.result.ready:
        return say("picture.ready")
    return say("picture.holds_void") if view.players[seat].holds_void else say("picture.not_ready")


def shown_waits(view: View, seat: int) -> list[Tile]:
    if view.result is None or seat not in view.result.ready:
        return []
    return [tile_of(kind) for kind in waits_of(view, view.players[seat])]


def win_of(view: View, seat: int) -> Win | None:
    return next((win for win in view.wins if win.seat == seat), None)


def concealed(view: View, seat: int) -> tuple[list[Tile], Tile | None]:
    """The tiles in the hand, and the one set apart."""
    player = view.players[seat]
    win = win_of(view, seat)
    if win and win.tile is not None:
        return list(win.hand), win.tile
    if HIDDEN not in player.hand:
        return player.standing, player.drawn
    # A view remembers the tiles that its viewer passed, but at a table they would stand with their backs turned.
    seen = sorted(map(from_behind, player.hand))
    if player.drawn is None or seen[0] != HIDDEN:  # G3: glass is gathered on one side, the drawn tile too
        return seen, None
    return seen[1:], HIDDEN


def winner_title(view: View, seat: int, say: Say) -> str:
    order = [win.seat for win in view.wins].index(seat) + 1
    return say(f"picture.won.{order}") if view.rules.plays_on else say("picture.winner")


def win_name(win: Win, say: Say) -> str:
    if win.tile is None:
        return say("yaku.nagashi-mangan")
    return say("shout.tsumo") if win.source is None else say("shout.ron")


def winnings(view: View, seat: int) -> int:
    """What the hand itself was paid, before honba, the pot and any adjustment."""
    return sum(paid.amount for paid in view.payments if paid.payee == seat and paid.reason in _FOR_THE_HAND)


class Takings(NamedTuple):
    """What the other players paid for a win."""

    total: int
    hand: int  # for the hand itself
    extras: dict[Reason, int]  # honba, and whatever the rules add or take away


def takings(view: View, seat: int) -> Takings:
    """From the payment that followed the win, since a hand that plays on holds others for the same reasons."""
    amounts: Counter[Reason] = Counter()
    for event, following in pairwise(view.log):
        if isinstance(event, events.Won) and event.win.seat == seat and isinstance(following, events.Paid):
            for paid in following.transfers:
                if paid.payer != POT:
                    amounts[paid.reason] += net([paid], seat)
    extras = {reason: amount for reason, amount in amounts.items() if amount and reason not in _FOR_THE_HAND}
    return Takings(amounts.total(), amounts.total() - sum(extras.values()), extras)


def takings_parts(taken: Takings, score: Score, say: Say) -> list[str]:
    """How the sum came about; nothing if it is just the hand's worth."""
    if not taken.extras:
        return []
    hand = f"{limit_name(score, say) or say('reason.win')} {points(taken.hand)}"
    return [hand, *(f"{say(f'reason.{why}')} {points(amount, signed=True)}" for why, amount in taken.extras.items())]


def net(transfers: Iterable[Transfer], seat: int) -> int:
    return sum(paid.amount * ((paid.payee == seat) - (paid.payer == seat)) for paid in transfers)


def gains(view: View, seat: int) -> int:
    """The change of score in this hand, as the result card has it. In play, a riichi's stick alone is no news."""
    own = [paid for paid in view.payments if seat in (paid.payer, paid.payee)]
    if not view.result and all(paid.reason is Reason.RIICHI for paid in own):
        return 0
    return net(own, seat)


def limit_name(score: Score, say: Say) -> str:
    if score.yakuman > 1:
        return say("limit.double-yakuman") if score.yakuman == 2 else say("limit.multiple", multiple=score.yakuman)
    return say(f"limit.{score.limit}") if score.limit else ""


def han_and_fu(score: Score, say: Say) -> str:
    if score.yakuman:
        return ""
    return say("picture.han_fu", han=score.han, fu=score.fu) if score.fu else say("picture.han", han=score.han)


def score_lines(score: Score, say: Say) -> list[tuple[str, str]]:
    """Each yaku and source of dora, with its worth."""

    def worth(value: int) -> str:
        if score.yakuman:
            return say("limit.yakuman") if value == 1 else say("limit.double-yakuman")
        return say("picture.han", han=value)

    lines = [(say(f"yaku.{item.name}"), worth(item.value)) for item in score.yaku]
    return lines + [(say(f"dora_source.{dora.source}"), worth(dora.han)) for dora in score.dora]


class Payment(NamedTuple):
    payers: tuple[int, ...]
    payee: int
    amount: int  # from each
    reason: Reason


def ledger(transfers: Iterable[Transfer]) -> list[Payment]:
    """Totals by reason, with those who paid the same on one line."""
    totals: Counter[tuple[int, int, Reason]] = Counter()
    for paid in transfers:
        totals[paid.payer, paid.payee, paid.reason] += paid.amount
    payers: dict[tuple[int, int, Reason], list[int]] = {}
    for (payer, payee, reason), amount in totals.items():
        if amount:
            payers.setdefault((payee, amount, reason), []).append(payer)
    return [Payment(tuple(seats), *rest) for rest, seats in payers.items()]


def paid_amount(payment: Payment, say: Say) -> str:
    amount = points(payment.amount)
    return say("picture.each", amount=amount) if len(payment.payers) > 1 else amount


class Shout(NamedTuple):
    words: str
    seats: tuple[int, ...] = ()
    is_grave: bool = False  # a riichi or a win


def shout(view: View, say: Say) -> Shout | None:
    """What is worth announcing, for one picture: a riichi or a win before any call, and else the latest."""
    if view.result and not view.result.wins:
        return Shout(say(f"ending.{view.result.ending}"))
    if view.phase in view.rules.opening:
        return Shout(say(f"shout.phase.{view.phase}"))
    found = [news for event in _unseen(view) if (news := _shout_for(event, view, say))]
    return max(found, key=lambda news: news.is_grave, default=None)


def _unseen(view: View) -> Iterator[events.Event]:
    """The newest first. A player's picture skips to their next decision, and a spectator's may skip a discard."""
    discards = 0
    for event in reversed(view.log):
        if isinstance(event, events.Discarded):
            discards += 1
            if view.viewer is None or view.me.out:
                if discards > 2 or (discards == 2 and not event.riichi):
                    return
            elif event.seat == view.viewer:
                if discards == 1:
                    yield event
                return
        yield event


def _shout_for(event: events.Event, view: View, say: Say) -> Shout | None:
    match event:
        case events.Won(win):
            return Shout(win_name(win, say), tuple(each.seat for each in wins_by_tile(view.log)[-1]), is_grave=True)
        case events.Melded(seat, meld):
            call = MeldType.OPEN_KAN if meld.is_kan else meld.type
            return Shout(say(f"shout.call.{call}"), (seat,))
        case events.Pulled(seat):
            return Shout(say("shout.pull"), (seat,))
        case events.Discarded(seat, riichi=riichi) if riichi:
            return Shout(say("shout.riichi"), (seat,), is_grave=True)
        case events.Discarded(seat, face_down=True):
            return Shout(say("shout.dark"), (seat,))
        case events.Challenged(seat):
            return Shout(say("shout.reveal"), (seat,))
        case events.Locked(seat):
            return Shout(say("shout.lock"), (seat,))
        case events.Exchanged(direction):
            return Shout(say(f"shout.passed.{direction}"))
    return None
