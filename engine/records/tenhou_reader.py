"""tenhou.net/6 JSON as mjai events. The format keeps each seat's moves apart, so their order has to be worked out."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.melds import MeldType
from engine.records import tenhou_words as words
from engine.records.mjai import MELD_NAMES, TILE_NAMES, WIND_NAMES, Message
from engine.records.mjai_fields import require
from engine.records.tenhou_words import SLOTS

MOST_TURNS = 120  # in a hand: 70 draws, and a call for every set that four hands can hold
MOST_TRIES = 2000  # turns looked at in search of a hand's order
_NAMES = {str(code): TILE_NAMES[tile] for tile, code in words.CODES.items()}
_MELDS = {letter: sort for sort, letter in words.LETTERS.items()}
_MELD_TEXT = re.compile(r"((?:[0-9]{2}){0,3})([cpmka])([0-9]{2})((?:[0-9]{2}){0,3})")
_CALLS = ("pon", "daiminkan", "chi")  # where two could claim one tile, the first of these did
_UNPAID_DRAWS = (words.ALL_READY, words.NONE_READY, *(name for end, name in words.DRAWS.items() if end.is_abort))
_FIRST_SEAT = 4  # in a hand's list: after the round, the scores, the dora and the ura


class _Turn(NamedTuple):
    """One seat takes a tile, and answers with a discard, a kan, a pull, or nothing."""

    messages: list[Message]

    @property
    def is_call(self) -> bool:
        return self.messages[0]["type"] in _CALLS

    def claims(self, discard: Message) -> bool:
        call = self.messages[0]
        return self.is_call and (call["target"], call["pai"]) == (discard["actor"], discard["pai"])


def hand_messages(entry: object) -> list[Message]:
    """From one item of "log". Kan indicators all come last, since the format does not say when they were turned."""
    if not isinstance(entry, list) or len(entry) not in (14, 17) or not all(isinstance(part, list) for part in entry):
        raise InputError("a hand is a list of 17 lists")
    place, scores, dora, ura = entry[:_FIRST_SEAT]
    dealt, taken, given = (entry[_FIRST_SEAT + offset : -1 : 3] for offset in range(3))
    seats = 4 if dealt[3:] and dealt[3] else 3
    require(len(place) == 3 and all(type(each) is int for each in place), "a hand begins with three whole numbers")
    wind, dealer = divmod(place[0], SLOTS)
    require(0 <= wind < len(WIND_NAMES) and dealer < seats, f"there is no hand number {place[0]}")
    require(bool(dora), "it has no dora indicator")
    require(sum(map(len, taken)) <= MOST_TURNS, "it has more draws than a wall holds")
    start = {
        "type": "start_kyoku",
        "bakaze": WIND_NAMES[wind],
        "kyoku": dealer + 1,
        "honba": place[1],
        "kyotaku": place[2],
        "oya": dealer,
        "scores": scores,
        "dora_marker": _name(dora[0]),
        "tehais": [list(map(_name, hand)) for hand in dealt[:seats]],
    }
    turns = [list(_turns(seat, taken[seat], given[seat], seats)) for seat in range(seats)]
    return [
        start,
        *_in_order(turns, dealer),
        *({"type": "dora", "dora_marker": _name(code)} for code in dora[1:]),
        *_results(entry[-1], list(map(_name, ura))),
        {"type": "end_kyoku"},
    ]


def _turns(seat: int, taken: list[Any], given: list[Any], seats: int) -> Iterator[_Turn]:
    require(len(taken) - len(given) in (0, 1), f"seat {seat} has {len(taken)} draws for {len(given)} discards")
    for place, item in enumerate(taken):
        take = _meld(seat, item) if isinstance(item, str) else {"type": "tsumo", "actor": seat, "pai": _name(item)}
        require(take["type"] in ("tsumo", *_CALLS), f"{str(item)[:20]!r} cannot stand among draws")
        if take.get("target") == seats:  # the empty seat, for a writer who counts left and right among three
            take["target"] = 2 - seat
        yield _Turn([take, *(_answer(seat, given[place], take) if place < len(given) else ())])


def _answer(seat: int, item: object, take: Message) -> Iterator[Message]:
    text = str(item)
    if item == words.NO_DISCARD and take["type"] == "daiminkan":
        return
    if text.startswith(words.PULL):
        yield {"type": "kita", "actor": seat, "pai": _name(text[1:])}
    elif _MELD_TEXT.fullmatch(text):
        yield _meld(seat, text)
    else:
        if text.startswith(words.RIICHI):
            yield {"type": "reach", "actor": seat}
        code = text.removeprefix(words.RIICHI)
        is_drawn = code == str(words.DRAWN_TILE)
        yield {"type": "dahai", "actor": seat, "pai": take["pai"] if is_drawn else _name(code), "tsumogiri": is_drawn}


def _meld(seat: int, text: str) -> Message:
    if not (parts := _MELD_TEXT.fullmatch(text)):
        raise InputError(f"{text[:20]!r} is not a meld")
    before, letter, marked, after = parts.groups()
    sort = _MELDS[letter]
    others = [_name(code) for code in re.findall("..", before + after)]
    message = {"type": MELD_NAMES[sort], "actor": seat}
    if sort is MeldType.CLOSED_KAN:
        return message | {"consumed": [*others, _name(marked)]}
    seats_back = 1 if sort is MeldType.CHI else min(len(before) // 2 + 1, 3)
    return message | {"target": (seat - seats_back) % SLOTS, "pai": _name(marked), "consumed": others}


def _in_order(turns: list[list[_Turn]], dealer: int) -> list[Message]:
    """A call may fit several discards of the same tile, so a choice that strands a later turn is taken back."""
    total = sum(map(len, turns))
    paths: list[tuple[int, tuple[int, ...], list[Message]]] = [(dealer, (0,) * len(turns), [])]
    for _ in range(MOST_TRIES):
        if not paths:
            break
        seat, played, messages = paths.pop()
        if sum(played) == total:
            return messages
        if played[seat] == len(turns[seat]):
            continue
        turn = turns[seat][played[seat]]
        if turn.is_call and not (messages and messages[-1]["type"] == "dahai" and turn.claims(messages[-1])):
            continue
        played = (*played[:seat], played[seat] + 1, *played[seat + 1 :])
        following = _who_may_follow(turns, played, turn.messages[-1])
        paths += [(each, played, messages + turn.messages) for each in reversed(following)]
    raise InputError("no order of turns fits its draws, discards and calls")


def _who_may_follow(turns: list[list[_Turn]], played: tuple[int, ...], last: Message) -> list[int]:
    """The likeliest first."""
    if last["type"] != "dahai":
        return [last["actor"]]
    waiting = {seat: own[played[seat]] for seat, own in enumerate(turns) if played[seat] < len(own)}
    callers = [seat for seat, turn in waiting.items() if turn.claims(last)]
    callers.sort(key=lambda seat: _CALLS.index(waiting[seat].messages[0]["type"]))
    return list(dict.fromkeys([*callers, (last["actor"] + 1) % len(turns)]))


def _results(result: list[Any], ura: list[str]) -> Iterator[Message]:
    if not result:
        return
    if result[0] != words.WIN:
        unstated = [0] * SLOTS if result[0] in _UNPAID_DRAWS else None
        yield {"type": "ryukyoku", "deltas": result[1] if result[1:] else unstated}
        return
    require(len(result) in (3, 5, 7), "each win has its payments and its details")
    for deltas, details in zip(result[1::2], result[2::2], strict=True):
        require(isinstance(details, list) and len(details) > 1, "a win begins with its winner and its payer")
        yield {"type": "hora", "actor": details[0], "target": details[1], "deltas": deltas, "ura_markers": ura}


def _name(code: object) -> str:
    if str(code) not in _NAMES:
        raise InputError(f"there is no tile {str(code)[:20]!r}")
    return _NAMES[str(code)]
