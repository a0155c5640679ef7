"""A file that another program wrote, mjai or tenhou.net/6, read into its hands."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from engine.errors import InputError
from engine.play.outcomes import Round
from engine.records import tenhou_words
from engine.records.log_text import objects_in, unknown_log
from engine.records.logged_hand import LoggedHand
from engine.records.mjai import Message
from engine.records.mjai_fields import length_in, points_in, require
from engine.records.tenhou_reader import hand_messages
from engine.rules import Length
from engine.text import on_one_line

MOST_HANDS = 50
MAX_PLAYER_NAME = 64  # code points, of which one emoji can take ten


@dataclass
class GameLog:
    hands: list[LoggedHand] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    is_whole: bool = False  # it says that the game ended
    # What the file says of its rules, which is seldom much
    rules: str = ""
    length: Length | None = None
    has_red_fives: bool = True

    @property
    def start(self) -> int | None:
        """Each seat's first points, for a log whose deals have no scores. After a win none are left in the pot."""
        for hand in self.hands:
            if hand.is_won and hand.scores_after:
                return sum(hand.scores_after) // hand.seats
        return None


def read_log(data: bytes) -> GameLog:
    """It may be gzipped, stand amid other text, or come as the viewer's links."""
    values = [value for found in objects_in(data) for value in _unwrapped(found)]
    first = values[0] if values else {}
    if "type" in first:
        log = _from_mjai(values)
    elif "log" in first:
        log = _from_tenhou(values)
    elif "format" in first:
        raise InputError("this is Kawa's own record, not an mjai or tenhou.net/6 log", "log_is_record")
    else:
        raise unknown_log()
    if not log.hands:
        raise InputError("the log holds no hand", "log_empty")
    for hand in log.hands:
        if not hand.is_finished:
            raise InputError(f"the log is cut off: {hand.round} has no result", "log_cut_off", round=hand.round)
    for hand, following in pairwise(log.hands):
        if _follows(hand.round, following.round, hand.seats):
            hand.next_scores = following.scores
    return log


def _unwrapped(found: dict[str, Any]) -> list[Any]:
    """Reviewers and servers keep a game's mjai events under a key of their own."""
    for value in found.values():
        match value:
            case [{"type": "start_game" | "start_kyoku"}, *_]:
                return list(value)
    return [found]


def _follows(earlier: Round, later: Round, seats: int) -> bool:
    """A file of links may hold only some of a game's hands."""
    deals_passed = (later.wind - earlier.wind) * seats + later.number - earlier.number
    return (deals_passed, later.honba) in ((0, earlier.honba + 1), (1, earlier.honba + 1), (1, 0))


def _from_mjai(messages: Iterable[Any]) -> GameLog:
    log = GameLog()
    for number, message in enumerate(messages, 1):
        with _reading("event", number, "log_bad_event"):
            is_event = isinstance(message, dict) and isinstance(message.get("type"), str)
            require(is_event, 'an event is an object with a "type"')
            _take(log, message)
    return log


def _from_tenhou(documents: list[Any]) -> GameLog:
    header = documents[0]
    log = GameLog(names=_names(header.get("name")), is_whole="sc" in header)
    if isinstance(rule := header.get("rule"), dict):
        display = str(rule.get("disp"))
        if re.search("東|东|East", display):
            log.length = Length.EAST
        elif re.search("南|South", display):
            log.length = Length.SOUTH
        reds = [value for key, value in rule.items() if key.startswith("aka")]
        log.has_red_fives = any(reds) or not reds
    match header.get("title"):
        case [tenhou_words.AUTHOR, str(rules)]:
            log.rules = rules
    for document, _ in groupby(documents):  # a Markdown link may give its address twice
        if not isinstance(document, dict) or not isinstance(document.get("log"), list):
            raise unknown_log()
        if "name" in document and _names(document["name"]) != log.names:
            raise _several_games()
        for entry in document["log"]:
            with _reading("hand", len(log.hands) + 1, "log_bad_hand"):
                for message in hand_messages(entry):
                    _take(log, message)
    if log.hands and isinstance(results := documents[-1].get("sc"), list):
        with suppress(InputError):  # no viewer needs them, so writers put anything there
            log.hands[-1].next_scores = points_in({"sc": results[::2]}, "sc", log.hands[-1].seats)
    return log


def _take(log: GameLog, message: Message) -> None:
    match message["type"]:
        case "start_game" if log.hands:
            raise _several_games()
        case "start_game":
            log.names = _names(message.get("names"))
            log.length = length_in(message)
            log.has_red_fives = message.get("aka_flag") is not False
        case "end_game":
            log.is_whole = True
            if log.hands and message.get("scores"):
                log.hands[-1].next_scores = points_in(message, "scores", log.hands[-1].seats)
        case "start_kyoku" if len(log.hands) == MOST_HANDS:
            raise InputError(f"a log takes at most {MOST_HANDS} hands", "log_too_long", limit=MOST_HANDS)
        case "start_kyoku":
            log.hands.append(LoggedHand(message))
            require(log.hands[-1].seats == log.hands[0].seats, "the number of players has changed")
        case "hello" | "join":
            pass
        case _:
            require(bool(log.hands), "no hand is being played: start_kyoku comes first")
            log.hands[-1].take(message)


def _names(listed: object) -> list[str]:
    """JSON can hold control characters and halves of characters, which no message or file can."""
    names = listed if isinstance(listed, list) else []
    texts = (name[:MAX_PLAYER_NAME] if isinstance(name, str) else "" for name in names[: tenhou_words.SLOTS])
    return [on_one_line(text) for text in texts]


@contextmanager
def _reading(part: str, number: int, cause: str) -> Iterator[None]:
    """Names the place in a refusal that has no cause of its own."""
    try:
        yield
    except InputError as error:
        if error.cause:
            raise
        raise InputError(f"{part} {number}: {error}", cause, number=number, detail=str(error)) from None


def _several_games() -> InputError:
    return InputError("the log holds more than one game", "log_several_games")
