"""Typed text as tiles, words and brackets. It takes the many ways in which people write a tile."""

import re
from collections.abc import Iterable, Iterator

from engine.calculator.circumstances import SPELLINGS, Circumstance
from engine.errors import InputError
from engine.melds import MeldType
from engine.text import usual_width
from engine.tiles import Tile, parse

MAX_TEXT = 200
Token = list[Tile] | MeldType | Circumstance | str  # a str is one of [ ( ] +, or PULLED
PULLED = "kita"

_CALLS = {
    MeldType.CHI: "chi|chii|チー|ちー|吃",
    MeldType.PON: "pon|ポン|ぽん|碰",
    MeldType.OPEN_KAN: (
        "kan|open kan|added kan|minkan|カン|かん|槓|明槓|大明槓|加槓|明カン|加カン|ミンカン|杠|明杠|大明杠|加杠"
    ),
    MeldType.CLOSED_KAN: "ankan|closed kan|closed-kan|concealed kan|暗槓|暗カン|アンカン|暗杠",
}
_HONOURS = (
    "東|东|東風|东风|east|east wind|ton",
    "南|南風|南风|south|south wind|nan",
    "西|西風|西风|west|west wind|sha|shaa",
    "北|北風|北风|north|north wind|pei",
    "白|白板|white|white dragon|haku",
    "發|発|发|發財|发财|green|green dragon|hatsu",
    "中|紅中|红中|red|red dragon|chun",
)
_SUITS = {
    "m": "m|man|manzu|萬|万|萬子|万子|マン|ワン",
    "p": "p|pin|pinzu|筒|筒子|饼|餅|饼子|餅子|ピン",
    "s": "s|sou|souzu|索|索子|条|條|条子|條子|ソー|ソウ",
    "z": "z",
}
_SIGNS = {
    "[": "[|【|「|<|{",
    "(": "(",
    "]": "]|)|】|」|>|}",
    "+": "+|win|win on|won on|winning tile|agari|和了牌|和牌|アガリ|あがり",
    PULLED: "kita|nukidora|nuki|北抜き|抜き北|抜きドラ|キタ|拔北",
}
_WORDS = {
    word: meaning
    for table in (SPELLINGS, _CALLS, _SIGNS)
    for meaning, words in table.items()
    for word in words.split("|")
}
_NAMED = {word: f"{rank}z" for rank, words in enumerate(_HONOURS, 1) for word in words.split("|")} | {
    chr(0x1F000 + place): written
    for place, written in enumerate([*(f"{n}z" for n in "1234765"), *(n + s for s in "msp" for n in "123456789")])
}
_SUIT_OF = {word: suit for suit, words in _SUITS.items() for word in words.split("|")}
_KANJI = "〇一二三四五六七八九"
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨"
_DIGITS = str.maketrans(_KANJI + _CIRCLED + "eswnpfc", "0123456789" * 2 + "1234567", ",-")
_RED_FIVES = (
    (r"(?:red-?|aka ?|r|[赤红紅])5|(?<!red )red 5(?=[mps])|5r(?=[0-9mps])", "0"),
    (r"5([mps])r(?=[eswnpfc]*(?![a-z]))", r"0\1"),
    ("[赤红紅]五", "〇"),
    ("赤⑤", "⓪"),
)
_FORMAL_NUMERALS = str.maketrans("壹貳贰參叁肆伍陸陆柒捌玖", "一二二三三四五六六七八九")
_ONE_OF_BAMBOO = "[幺么][鸡雞]"
_MARKED_MELD = r",\s?([mpsz][0-9]+)[+=-]([0-9]*)(?=,|`*$)"
_CHINESE_IPPATSU = f"(?<![{_KANJI}])一[发發](?![发發财財])"  # elsewhere, those are two tiles
_FOR_OPTIONS = {  # words that belong in an option of their own
    "ura": r"\bura|[裏里裡](ドラ|宝|寶)",
    "dora": r"dora|indicator|ドラ|[宝寶]牌",
    "honba": r"honba|本[場场]",
    "round": r"round|prevalent|prevailing|bakaze|[場场局圈]",
    "seat": r"dealer|seat|jikaze|\b(oya|ko)\b|[親亲庄莊闲閒家]|自[風风]|(?<![萬万筒索饼餅条條])子",
}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_TOKEN = re.compile(
    r"(?P<gap>(?:[\s,、。・/;:|.&*_`'\"“”‘’\u2010-\u2015\u2212\u200b\ufe0f\ufeff-]|\band\b)+)"
    rf"|(?P<word>{_any_of(_WORDS)})|(?P<named>{_any_of(_NAMED)})|(?P<letters>[eswnpfc]+(?![a-z]))"
    rf"|(?P<ranks>[0-9]\*?(?:[ ,-]*[0-9]\*?)*|(?:(?!一発)[{_KANJI}])+|[{_CIRCLED}]+)"
    rf"(?: ?(?!south|pon|pei|sha)(?P<suit>{_any_of(_SUIT_OF)}))?"
)


def tokens(text: str) -> list[Token]:
    """Tiles come in the groups in which they were written; single tiles in a row are one group."""
    found: list[Token] = []
    joins = False
    singles = False
    for token in _scan(_tidy(text)):
        single = isinstance(token, list) and len(token) == 1
        if isinstance(token, list) and found and isinstance(found[-1], list) and (joins or (single and singles)):
            found[-1] += token
            singles = single and not joins
        elif token is not None:
            singles = single and found[-1:] != ["+"]
            found.append(token)
        joins = token is not None
    return found


def _tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"a hand takes at most {MAX_TEXT} characters", "tiles_too_long", limit=MAX_TEXT)
    text = re.sub(f"[^{_CIRCLED}]+", lambda run: usual_width(run[0]), text)  # ① is a circles tile
    text = " ".join(text.lower().translate(_FORMAL_NUMERALS).split())
    text = re.sub(_ONE_OF_BAMBOO, "一索", text)
    text = re.sub(_MARKED_MELD, r"[\1\2]", text)  # majiang's `,z777=` and `,s7-89` say whom a tile was called from
    for written, meant in _RED_FIVES:
        text = re.sub(written, meant, text)
    return _suits_last(re.sub(_CHINESE_IPPATSU, "一発", text))


def _suits_last(text: str) -> str:
    """`m123p456` is `123m456p`. In `s123m`, where the last digits have a suit after them, `s` is South."""
    every_suit_leads = not re.search(r"(?<![mpsz0-9])[0-9]", text)
    last_suit_follows = re.search(rf"[0-9]\*?(?:{_any_of(_SUIT_OF)})[^0-9]*$", text)
    if every_suit_leads and not last_suit_follows:
        return re.sub("([mpsz])([0-9]+)", r"\2\1", text)
    return text


def _refuse_option_words(text: str) -> None:
    for option, words in _FOR_OPTIONS.items():
        if re.search(words, text):
            raise InputError(f"that goes in the option {option}", f"use_{option}")


def _scan(text: str) -> Iterator[Token | None]:
    """None is a gap."""
    position = 0
    while position < len(text):
        if not (found := _TOKEN.match(text, position)):
            _refuse_option_words(text[position:])
            word = text[position:].split()[0][:20]
            raise InputError(f"cannot read {word!r}", "hand_unreadable", text=word)
        position = found.end()
        if found["gap"] or found["word"]:
            yield _WORDS.get(found[0])
        elif found["named"]:
            yield list(parse(_NAMED[found[0]]))
        elif found["letters"]:
            yield list(parse(found[0].translate(_DIGITS) + "z"))
        else:
            suit = _SUIT_OF.get(found["suit"]) or _unwritten_suit(found["ranks"], text)
            yield list(parse(found["ranks"].translate(_DIGITS) + suit))


def _unwritten_suit(ranks: str, text: str) -> str:
    """In Japanese print, 一二三 are characters, ①②③ circles, and beside those 123 are bamboo."""
    if ranks[0] in _KANJI:
        return "m"
    if ranks[0] in _CIRCLED:
        return "p"
    if not set(text) & set(_CIRCLED):
        _refuse_option_words(text)
        raise InputError(f"{ranks} has no suit", "hand_no_suit", text=ranks[:20])
    return "s"
