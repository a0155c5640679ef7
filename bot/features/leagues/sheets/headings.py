"""Words that a sheet may use. They are hints: the cells decide what a column holds, in any language."""

import os
import re
from collections.abc import Sequence

from engine.club.names import LONGEST_TEXT, folded

_WINDS = "east|south|west|north|[東东南西北]家?|[동남서북]가?"
_WHOSE = f"({_WINDS}|[eswn]|player|p|st|nd|rd|th|[一二三四]?[位着]|[위등])?"
_PLAYER = (
    "player|name|playername|member|nick(name)?|user(name)?|名前|氏名|選手名?|プレイヤー名?|プレーヤー名?|対局者|参加者"
    "|玩家|选手|姓名|名字|昵称|暱稱|이름|선수|플레이어|닉네임|대국자|spieler(in)?|joueur|nom|jugador|nombre|nome|игрок|имя"
)
_SCORE = "(final|raw|end)?score|rawpoints|点数|素点|持ち点|點數|素點|점수|소점"
_POINTS = "(final)?(points|pts)|得点|スコア|得分|分数|分數|득점|포인트"
_RESULT = "result|net|収支|成績|ポイント|精算|결과|승점"
_PLACE = "place(ment)?|rank(ing)?|pos(ition)?|finish|順位|着順|名次|[顺順]位|排名|순위|등수|platz|rang|puesto|место"
_PENALTY = (
    "penalty(points|pts)?|penalties|pen|chombos?|chonbos?|deductions?|ペナルティー?|チョンボ|罰則|罰符|減点|[罚罰扣]分"
    "|페널티|패널티|벌점|촌보|strafen?|strafpunkte|pénalités?|penalizaci[oó]n|penalità|штраф"
)
_GAME = (
    "(game|match|hanchan|table|round)(no|number|id)?|no|id|対局(番号)?|試合(番号)?|半荘|回戦|卓"
    "|[对對]局(编号|編號)?|场次|場次|대국(번호)?"
)
_PLAYED = (
    "(date|day)?played(at|on)?|(game|match|play|session)date|dateof(the)?(game|match|play)"
    "|(対局|試合|開催|実施)日時?|([对對]局|比[赛賽])日期|(대국|경기)(일자?|일시|날짜)"
)
_SEAT = "start(ing)?(seat|wind)|seat(wind|order)?|席順?|座席|座順|座位|[自门門][风風]|자리|좌석|자풍"
# What each column may be called, once folded and without digits or punctuation.
_HEADINGS = {
    "player": f"{_WHOSE}({_PLAYER})|{_WINDS}",
    "score": f"{_WHOSE}({_SCORE})",
    "points": f"{_WHOSE}({_POINTS})",
    "result": f"{_WHOSE}({_RESULT})",
    "place": f"{_WHOSE}({_PLACE})",
    "penalty": f"{_WHOSE}({_PENALTY})",
    "adjustment": f"{_WHOSE}(adjust(ments?)?|bonus|調整|调整|ボーナス|보너스)",
    "no_score": f"{_WHOSE}(chips?|uma|oka|start(ing)?(score|points)|チップ|祝儀|ウマ|オカ|配給原点|筹码|籌碼|우마|칩)",
    "game": _GAME,
    "played": _PLAYED,
    "date": "date|日付|日期|날짜|일자|datum|fecha|data|дата",
    "datetime": "datetime|日時|일시",
    "year": "year|年|년",
    "month": "month|月|월",
    "day": "day|日|일",
    "timestamp": "timestamp|タイムスタンプ|时间戳记|時間戳記|타임스탬프|zeitstempel|horodateur|marcatemporal",
    "seat": f"{_WHOSE}({_SEAT})",
    "wind": f"{_WHOSE}wind|[風风]",
    "account": f"{_WHOSE}(discord|account)",
    "team": f"{_WHOSE}(team(name)?|チーム名?|[队隊]伍|[战戰][队隊]|팀명?|équipe|equipo|команда)",
    "leftover": "leftover|pot|(riichi)?sticks(left)?|供託|供托|공탁금?",
    "status": "status|状態|状态|狀態|상태",
    "reason": "reason|理由|原因|사유",
    "stage": "stage",
    "finalist": "finalist",
    "carry": "carry",
}
_ASKS_THE_DAY = re.compile(r"\b(date|when)\b|日付|対局日|日期|날짜", re.IGNORECASE)  # as a form's question does
_ABOUT_THE_ENTRY = re.compile("submit|enter|added|creat|updat|modif|edit|入力|更新|提交|입력|수정", re.IGNORECASE)
_SUMMARY = re.compile(
    "(grand|sub|season|daily|running)?totals?|totale|sum(me)?|gesamt|average|avg|mean|schnitt|moyenne|promedio"
    "|[合小総总總累][計计]|計|平均|トータル|[합총소누]계|평균|итого|сумма"
)
_WIND_NAMES = (
    "e|east|ton|起家|ost(en)?|est|este|leste|oost|восток|[東东]家?|동가?",
    "s|south|nan|süd(en)?|sud|sur|sul|zuid|юг|南家?|남가?",
    "w|west(en)?|shaa?|ouest|oeste|ovest|запад|西家?|서가?",
    "n|north|pei|nord(en)?|norte|noord|север|北家?|북가?",
)
_SEAT_WITHIN = (r"east|[東东동]", r"south|[南남]", r"west|[西서]", r"north|[北북]")
_ORDINALS = ("first|一|トップ|top", "second|二", "third|三", "fourth|四")
_A_PLACE = re.compile("[1-4一二三四](st|nd|rd|th|er|e|[.º°位着名위등])|first|second|third|fourth")
_NOT_PLAYED = re.compile("void|disputed|cancell?ed|deleted|invalid|無効|作[废廢]|[无無]效|무효")


def kind_of(heading: str) -> str:
    """A key of `_HEADINGS`, "question", "total", or nothing."""
    if len(heading) > LONGEST_TEXT:
        return ""
    name = re.sub(r"[\W\d_]", "", folded(heading))
    if kind := next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, name)), None):
        return kind
    if _SUMMARY.fullmatch(name):
        return "total"
    if _ASKS_THE_DAY.search(heading):
        return "timestamp" if _ABOUT_THE_ENTRY.search(heading) else "question"
    return ""


def is_summary_word(cell: str) -> bool:
    return len(cell) <= 20 and bool(_SUMMARY.fullmatch(cell.casefold().replace(" ", "").rstrip(":：")))


def is_not_played(status: str) -> bool:
    return bool(status and _NOT_PLAYED.fullmatch(folded(status)))


def _short(cell: str) -> str:
    """Folded, if it is short enough to be a seat or a place."""
    return folded(cell) if len(cell) <= 10 else ""


def wind_named(cell: str) -> int:
    """From 1, or 0 unless the whole cell is a wind."""
    name = _short(cell)
    return next((seat for seat, names in enumerate(_WIND_NAMES, 1) if re.fullmatch(names, name)), 0)


def is_seat_or_place(cell: str) -> bool:
    return bool(wind_named(cell) or _A_PLACE.fullmatch(_short(cell)))


def number_named(cell: str) -> int:
    """Of a seat or a place: 1 to 4, or 0 if it names none."""
    name = folded(cell)
    patterns = (rf"(?<!\d){number}(?!\d)|{words}" for number, words in enumerate(_ORDINALS, 1))
    return next((number for number, pattern in enumerate(patterns, 1) if re.search(pattern, name)), 0)


def seat_named(cell: str) -> int:
    """From 1, or 0 if it names none."""
    within = (seat for seat, names in enumerate(_SEAT_WITHIN, 1) if re.search(names, folded(cell)))
    return wind_named(cell) or next(within, 0) or number_named(cell)


def tags_of(headings: Sequence[str]) -> list[str]:
    """What tells them apart: "1" and "2" of "Score 1" and "Score 2"."""
    start = len(os.path.commonprefix(headings))  # noqa: RUF071
    rests = [heading[start:] for heading in headings]
    end = len(os.path.commonprefix([rest[::-1] for rest in rests]))  # noqa: RUF071
    return [rest[: len(rest) - end] for rest in rests]


def stem_of(heading: str) -> str:
    """Without the words that say whose it is: "score" of "East score" and of "Score 2"."""
    words = re.findall(r"[^\W\d_]+", heading[:LONGEST_TEXT].casefold())
    stem = "".join(word for word in words if not wind_named(word) and word not in ("st", "nd", "rd", "th"))
    return re.sub("^([東东南西北]家?|[동남서북]가|[一二三四]|first|second|third|fourth)", "", stem)
