"""A computer player that speaks mjai."""

import json
from dataclasses import replace
from random import Random

from engine.errors import InputError
from engine.melds import Meld, MeldType
from engine.play.claims import meld_of
from engine.play.game import questions
from engine.play.moves import PASS, Move, Verb
from engine.players import STRONG, choose
from engine.records.bounds import check_bounds
from engine.records.codec import Json
from engine.records.mjai import TILE_NAMES, Message, meld_message
from engine.records.mjai_fields import is_table_of_three, length_in
from engine.records.mjai_reader import Follower
from engine.rules import Rules
from engine.tiles import NORTH, kind_of, tile_of, with_red_fives

MAX_LINE = 1_000_000  # bytes: several times a long game's whole log
_NOTHING = {"type": "none"}
_THREE_AT_THE_START = [35_000, 35_000, 35_000, 0]
_JOIN = {"type": "join", "name": "kawa", "room": "default"}


def _deals_to_three(deal: Message) -> bool:
    """In one seat's view an empty fourth seat is hidden like the others, and only its score gives it away."""
    return is_table_of_three(deal) or deal.get("scores") == _THREE_AT_THE_START


class MjaiPlayer:
    def __init__(
        self, rules: Rules, seat: int | None, level: str, pull: str = "nukidora", *, for_three: Rules | None = None
    ) -> None:
        """With no seat, it sits where each start_game's id says. `pull` is the referee's word for one.

        `for_three` takes the place of the rules in a game that turns out to have three players.
        """
        self._pull = pull
        self._rules = rules
        self._for_three = for_three
        self._level = level
        self._has_own_seat = seat is not None
        self._is_seated = seat is not None
        self._start_game: Message = {}
        self._sit(rules, seat or 0)

    def _sit(self, rules: Rules, seat: int) -> None:
        """What start_game says of the rules comes before what was assumed."""
        if self._start_game.get("aka_flag") is False:
            rules = replace(rules, tiles=with_red_fives(rules.tiles, ()))
        if length := length_in(self._start_game):
            rules = replace(rules, length=length)
        self._follower = Follower(rules, seat)
        self._chance = Random(seat)
        self._chosen = PASS
        self._answered = 0  # the follower's moment

    def answer(self, line: bytes) -> Message:
        """Takes a JSON array of events, or one event, and gives the seat's action after the last."""
        if len(line) > MAX_LINE:
            raise InputError(f"a line takes at most {MAX_LINE:,} bytes")
        try:
            messages = json.loads(line.decode("utf-8-sig"))
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            raise InputError(f"not JSON, at column {error.pos + 1}: a line holds an event, or a list") from None
        except UnicodeDecodeError:
            raise InputError("not JSON in UTF-8") from None
        except ValueError:
            raise InputError("a number is too long") from None
        check_bounds(messages)
        events = messages if isinstance(messages, list) else [messages]
        for number, message in enumerate(events, 1):
            try:
                self._take(message)
            except InputError as error:
                raise InputError(f"event {number}: {error}") from None
        last = events[-1] if events else _NOTHING
        if last["type"] == "hello":
            return _JOIN
        if last.get("can_act") is False or self._answered == self._follower.moments:  # an action is sent once
            return _NOTHING
        self._answered = self._follower.moments
        return self._action()

    def _take(self, message: Json) -> None:
        match message:
            case {"type": "hello"}:
                return
            case {"type": "error", **fields}:
                raise InputError(f"the referee reports an error: {str(fields.get('message'))[:100]!r}")
            case {"type": "start_game"}:
                self._start_game = message
                self._sit(self._rules, self._follower.view.seat if self._has_own_seat else self._seat_in(message))
                self._is_seated = True
            case {"type": "start_kyoku"} if not self._is_seated:
                raise InputError('no start_game has given a seat as its "id": give a SEAT')
            case {"type": "start_kyoku"} if self._for_three and _deals_to_three(message):
                view = self._follower.view
                if view.rules.seats == 4 and view.seat < 3 and not view.hands_dealt:
                    self._sit(self._for_three, view.seat)
        self._follower.take(message)

    def _seat_in(self, start_game: Message) -> int:
        seat = start_game.get("id")
        if type(seat) is not int or not 0 <= seat < self._rules.seats:
            raise InputError(f'start_game has no "id" from 0 to {self._rules.seats - 1}: give a SEAT')
        return seat

    def _action(self) -> Message:
        follower = self._follower
        view = self._follower.view
        moves = questions(view).get(view.seat, ()) if follower.is_asked else ()
        if not moves:
            return _NOTHING
        if not follower.reaching:
            self._chosen = choose(self._level, view, moves, self._chance)
            return self._message(self._chosen)
        # mjai asks twice: whether to declare, then which tile. The sender may also have declared for the seat.
        riichis = [move for move in moves if move.verb is Verb.RIICHI]
        if not riichis:
            raise InputError(f"seat {view.seat} cannot declare riichi")
        return self._message(self._chosen if self._chosen in riichis else choose(STRONG, view, riichis, self._chance))

    def _message(self, move: Move) -> Message:
        view = self._follower.view
        seat = view.seat
        me = view.me
        match move.verb:
            case Verb.RIICHI if not self._follower.reaching:
                return {"type": "reach", "actor": seat}
            case Verb.DISCARD | Verb.RIICHI:
                (tile,) = move.tiles
                return {"type": "dahai", "actor": seat, "pai": TILE_NAMES[tile], "tsumogiri": tile == me.drawn}
            case Verb.TSUMO | Verb.RON:
                won = me.drawn if move.verb is Verb.TSUMO else view.offer
                assert won is not None
                return {"type": "hora", "actor": seat, "target": view.turn, "pai": TILE_NAMES[won]}
            case Verb.ABORT:
                return {"type": "ryukyoku", "actor": seat, "reason": "kyushukyuhai"}
            case Verb.PULL:
                return {"type": self._pull, "actor": seat, "pai": TILE_NAMES[tile_of(NORTH)]}
            case Verb.PASS:
                return _NOTHING
        return meld_message(seat, self._meld(move))

    def _meld(self, move: Move) -> Meld:
        view = self._follower.view
        if move.verb in (Verb.CHI, Verb.PON):
            return meld_of(view, move)
        kind = kind_of(move.tiles[0] if view.offer is None else view.offer)
        own = tuple(tile for tile in view.me.hand if kind_of(tile) == kind)
        if move.verb is Verb.KAN:
            return meld_of(view, Move(Verb.KAN, own))
        if move.verb is Verb.CLOSED_KAN:
            return Meld(MeldType.CLOSED_KAN, own)
        pon = next(meld for meld in view.me.melds if meld.type is MeldType.PON and meld.kind == kind)
        return replace(pon, type=MeldType.ADDED_KAN, tiles=tuple(sorted(pon.tiles + own)), added=own[0])
