"""Three cards, drawn when the game starts, each change a rule (R)."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from engine.melds import Meld, MeldType
from engine.play import flow
from engine.play.events import Event
from engine.play.fees import pay
from engine.play.moves import CALLS, RON, Move
from engine.play.outcomes import POT, Reason, Transfer, Win
from engine.play.payments import score_of
from engine.play.table import State, Table
from engine.rules import Rules
from engine.scoring.dora import dora_kinds
from engine.scoring.score import YAKUMAN
from engine.scoring.yaku import revalued
from engine.tiles import is_red, kind_of
from engine.variants.majsoul import MAJSOUL
from engine.variants.variant import Variant


def discipline(table: Table, seat: int, move: Move) -> bool:
    player = table.players[seat]
    return move == RON and seat == table.round.dealer and player.closed and not player.riichi


def forfeit(state: State) -> Iterator[Event]:
    if state.round.dealer in state.still_in:
        yield from pay([Transfer(POT, state.round.dealer, state.pot, Reason.FORFEIT)])


def speculation(state: State, meld: Meld) -> Iterator[Event]:
    if state.turn == state.round.dealer and meld.type is not MeldType.CHI:
        yield from flow.turn_indicator(state)


def freebie(table: Table, win: Win, transfers: list[Transfer]) -> list[Transfer]:
    score = score_of(win)
    if win.seat != table.round.dealer or win.source is None or score.base >= YAKUMAN:
        return []
    return [Transfer(win.source, win.seat, 1000 * sum(dora.han for dora in score.dora), Reason.FREEBIE)]


def exaggeration(table: Table, win: Win, transfers: list[Transfer]) -> list[Transfer]:
    return [replace(each, reason=Reason.EXAGGERATION) for each in transfers if win.tile is None]


def hourglass(table: Table, win: Win, transfers: list[Transfer]) -> list[Transfer]:
    if win.tile is None:
        return []
    owed: Counter[int] = Counter()
    for each in transfers:
        owed[each.payer] += each.amount
    cut = table.players[win.seat].discards_in_riichi * (100 if win.source is None else 300)
    seats = owed if win.source is None else [win.source]
    return [Transfer(win.seat, seat, min(cut, owed[seat]), Reason.HOURGLASS) for seat in seats]


def secret_deal(table: Table, seat: int, move: Move) -> Transfer | None:
    return Transfer(seat, table.turn, 500, Reason.SECRET_DEAL) if move.verb in CALLS else None


def price_of_love(table: Table, seat: int, move: Move) -> Transfer | None:
    if move.verb not in CALLS or table.offer is None:
        return None
    loved = is_red(table.offer) or kind_of(table.offer) in dora_kinds(table.rules, table.indicators)
    return Transfer(seat, POT, 2000, Reason.PRICE_OF_LOVE) if loved else None


DECKS: dict[str, dict[str, Callable[[Rules], Rules]]] = {  # R3
    "dealer": {
        "discipline": lambda r: replace(r, bars=(*r.bars, discipline)),
        "long-night": lambda r: replace(r, repeat_honba=5),
        "forfeit": lambda r: replace(r, after_draw=(*r.after_draw, forfeit)),
        "speculation": lambda r: replace(r, after_meld=(*r.after_meld, speculation)),
        "freebie": lambda r: replace(r, adjustments=(*r.adjustments, freebie)),
    },
    "chance": {
        "underworld": lambda r: replace(r, riichi_dora_han={"dora": 0, "ura": 2}),
        "triple-speed": lambda r: replace(r, ippatsu_rounds=3),
        "glitter": lambda r: replace(r, indicator_steps=(0, 1)),
        "super-tanyao": lambda r: replace(r, yaku=revalued(r.yaku, {"tanyao": 3})),
        "showdown": lambda r: replace(r, yaku=revalued(r.yaku, {"riichi": 2, "ippatsu": 2, "double-riichi": 4})),
    },
    "fate": {
        "exaggeration": lambda r: replace(r, ready_stake=2000, adjustments=(*r.adjustments, exaggeration)),
        "overprepared": lambda r: replace(r, riichi_cost=2000),
        "hourglass": lambda r: replace(r, adjustments=(*r.adjustments, hourglass)),
        "secret-deal": lambda r: replace(r, fees=(*r.fees, secret_deal)),
        "price-of-love": lambda r: replace(r, fees=(*r.fees, price_of_love)),
    },
}


def dreamland(rules: Rules) -> Rules:
    return replace(rules, decks=DECKS)  # R1


DREAMLAND = Variant("dreamland", dreamland, ("幻界の戦", "幻界", "げんかい"), MAJSOUL, frozenset({"riichi"}))
