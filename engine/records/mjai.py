"""Writing a game as an mjai log, the format that other mahjong programs read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.errors import InputError
from engine.melds import Meld, MeldType
from engine.play import events as e
from engine.play.outcomes import POT, Ending, Reason, Transfer
from engine.rules import Rules
from engine.tiles import EAST, HIDDEN, Tile, full_set, is_red, kind_of, rank_of, suit_of

Message = dict[str, Any]

WIND_NAMES = "ESWN"
MELD_NAMES = {
    MeldType.CHI: "chi",
    MeldType.PON: "pon",
    MeldType.OPEN_KAN: "daiminkan",
    MeldType.CLOSED_KAN: "ankan",
    MeldType.ADDED_KAN: "kakan",
}


def _tile_name(tile: Tile) -> str:
    kind = kind_of(tile)
    if kind >= EAST:
        return "ESWNPFC"[kind - EAST]
    name = f"{rank_of(kind)}{'mps'[suit_of(kind)]}"
    return f"{name}r" if is_red(tile) else name


TILE_NAMES = {tile: _tile_name(tile) for tile in full_set()} | {HIDDEN: "?"}
_DRAW_NAMES = {
    Ending.NAGASHI: "nagashimangan",
    Ending.WIN: "nagashimangan",  # where that counts as a win
    Ending.EXHAUSTED: "fanpai",
    Ending.NINE_TERMINALS: "kyushukyuhai",
    Ending.FOUR_WINDS: "sufonrenta",
    Ending.FOUR_KANS: "sukaikan",
    Ending.FOUR_RIICHI: "suchareach",
    Ending.TRIPLE_RON: "sanchaho",
}


def lacking_words(rules: Rules) -> list[str]:
    """What can happen under these rules that neither mjai nor tenhou.net/6 can write down."""
    features = {
        "an exchange or a void suit before play": rules.opening,
        "play that goes on after a win": rules.plays_on,
        "moves that cost points": rules.fees,
        "cards": rules.decks,
        "dice that double a seat's payments": rules.after_deal,
        "glass tiles": rules.has_glass,
        "several dora indicators at the deal": rules.opening_indicators > 1,
        "a deal with no dora indicator": rules.opening_indicators < 1,
    }
    return [feature for feature, is_used in features.items() if is_used]


def fits_mjai(rules: Rules) -> bool:
    return not lacking_words(rules)


def require_words(rules: Rules, format_name: str) -> None:
    if lacking := lacking_words(rules):
        message = f"{format_name} cannot describe {rules.name}: it has no way to write {'; '.join(lacking)}"
        raise InputError(message, "log_rules", rules=rules.name)


def mjai_rules(rules: Rules) -> Rules:
    require_words(rules, "mjai")
    return rules


class MjaiLog:
    """Grows with a game. Given one seat's masked events, it is what that seat is told."""

    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.messages: list[Message] = [{"type": "start_game", "names": list(names)}]
        self._rules = rules
        self._scores: list[int] = []
        self._settlements: list[list[int]] = [[]]  # of the present hand: a draw's, then each win's

    def add(self, event: e.Event) -> None:
        messages = self.messages
        match event:
            case e.Dealt():
                self._scores = list(event.scores)
                self._settlements = [[0] * self._rules.seats]
                messages.append(_start(self._rules, event))
            case e.IndicatorTurned(tile) if messages[-1]["type"] == "start_kyoku":
                messages[-1]["dora_marker"] = TILE_NAMES[tile]
            case e.Won():
                self._settlements.append([0] * self._rules.seats)
            case e.Paid(transfers):
                add_transfers(self._scores, transfers)
                add_transfers(self._settlements[-1], [each for each in transfers if each.reason is not Reason.RIICHI])
            case e.HandEnded():
                messages += [*_results(event, self._settlements), {"type": "end_kyoku"}]
            case e.GameEnded():
                messages.append({"type": "end_game", "scores": self._scores})
            case _:
                messages += _plays(event)


def to_mjai(rules: Rules, events: Iterable[e.Event], names: Sequence[str]) -> list[Message]:
    """One message for each line of the log. Nothing is masked, so give it out only once the game is over."""
    log = MjaiLog(rules, names)
    for event in events:
        log.add(event)
    return log.messages


def named(tiles: Iterable[int]) -> list[str]:
    return [TILE_NAMES[tile] for tile in tiles]


def meld_message(seat: int, meld: Meld) -> Message:
    message = {"type": MELD_NAMES[meld.type], "actor": seat}
    if meld.called is None:
        return message | {"consumed": named(meld.tiles)}
    if meld.added is None:
        return message | {"target": meld.source, "pai": TILE_NAMES[meld.called], "consumed": named(meld.own_tiles)}
    return message | {"pai": TILE_NAMES[meld.added], "consumed": named((meld.called, *meld.own_tiles))}


def _start(rules: Rules, event: e.Dealt) -> Message:
    return {
        "type": "start_kyoku",
        "bakaze": WIND_NAMES[event.round.wind],
        "kyoku": event.round.number,
        "honba": event.round.honba,
        "kyotaku": event.pot // rules.riichi_cost,
        "oya": event.round.dealer,
        "scores": list(event.scores),
        "tehais": [named(hand) for hand in event.hands],
    }


def _plays(event: e.Event) -> Iterator[Message]:
    match event:
        case e.Drew(seat, tile):
            yield {"type": "tsumo", "actor": seat, "pai": TILE_NAMES[tile]}
        case e.Discarded(seat, tile, drawn, riichi):
            if riichi:
                yield {"type": "reach", "actor": seat}
            yield {"type": "dahai", "actor": seat, "pai": TILE_NAMES[tile], "tsumogiri": drawn}
        case e.RiichiStood(seat):
            yield {"type": "reach_accepted", "actor": seat}
        case e.Melded(seat, meld):
            yield meld_message(seat, meld)
        case e.Pulled(seat, tile):
            yield {"type": "kita", "actor": seat, "pai": TILE_NAMES[tile]}
        case e.IndicatorTurned(tile):
            yield {"type": "dora", "dora_marker": TILE_NAMES[tile]}


def _results(event: e.HandEnded, settlements: list[list[int]]) -> Iterator[Message]:
    if not event.wins or event.wins[0].tile is None:
        yield {
            "type": "ryukyoku",
            "reason": _DRAW_NAMES[event.ending],
            "tenpais": [seat in event.ready for seat in range(len(event.shown))],
            "deltas": list(settlements[-1]),
        }
        return
    for win, deltas in zip(event.wins, settlements[1:], strict=True):
        assert win.tile is not None and win.score
        in_riichi = win.score.has("riichi") or win.score.has("double-riichi") or win.score.yakuman
        yield {
            "type": "hora",
            "actor": win.seat,
            "target": win.seat if win.source is None else win.source,
            "pai": TILE_NAMES[win.tile],
            "deltas": list(deltas),
            "ura_markers": named(event.ura if in_riichi else ()),
        }


def add_transfers(scores: list[int], transfers: Iterable[Transfer]) -> None:
    for transfer in transfers:
        for party, change in (transfer.payer, -transfer.amount), (transfer.payee, transfer.amount):
            if party != POT:
                scores[party] += change
