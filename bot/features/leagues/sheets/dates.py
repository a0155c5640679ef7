"""Dates as people and spreadsheets write them."""

import contextlib
import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum

from engine.club.names import LONGEST_TEXT
from engine.errors import InputError

_YEARS = range(1980, 2100)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# How each begins in English, German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS = (
    *("jan|ene|gen|jän", "f[eé][bv]", "m[aä]r|mrz|mrt|maa", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[cktu]t", "nov", "d[eéi][cz]"),
)
_WEEKDAY = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|\([月火水木金土日]\)|[月火水木金土日]曜日?"
    r"|\(?(星期|周|週)[一二三四五六日天]\)?|\([월화수목금토일]\)|[월화수목금토일]요일"
)
_CLOCK = re.compile(
    r"(?:\bat |\bum |\bà )?(?P<before>午[前後]|[上下]午|晚上|오[전후])? ?t?(?<![0-9])(?P<hour>[0-9]{1,2})"
    r"(?:[:h時时시] ?(?P<minute>[0-9]{2})[分분]?(?::?(?P<second>[0-9]{2})(?:秒|\.[0-9]+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?P<after>[ap]\.? ?m\.?|午[前後]|[上下]午|오[전후])?"
    r" ?(?:(?:gmt|utc)?(?P<sign>[+-])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-9]{2})?|(?P<zone>[a-z]{1,4}))?$"
)
_ERA = re.compile(r"^(?:(?:令和|r) ?([0-9]{1,2})|(?:民國|民国)?(1[0-9]{2}))(?=[-/.年])")  # Japan's, and Taiwan's
_AFTERNOON = ("p", "午後", "下午", "晚上", "오후")
_NO_YEAR = re.compile(r"([0-9]{1,2}) ?[-/.月월] ?([0-9]{1,2})[日号號일.]?")
_A_LEAP_YEAR = 2024
_NUMBERS = re.compile(r"([0-9]{1,4}) ?[-/.年년 ] ?([0-9]{1,2}) ?[-/.月월 ] ?([0-9]{1,4})[日号號일.]?")


class DateOrder(StrEnum):
    DAY = "day"  # which comes first
    MONTH = "month"
    YEAR = "year"


def read_moment(typed: str, zone: tzinfo, order: DateOrder | None = None, year: int | None = None) -> datetime:
    """A date with or without a time. One such as 1/2/2027 needs an `order`, and one such as 14 Feb a `year`."""
    readings = readings_of(typed, year)
    moments = {readings[order]} if order in readings else set(readings.values())
    if len(moments) > 1:
        raise InputError(f"{typed[:30]!r} can be read in two ways", "date_ambiguous", typed=typed[:30])
    if not moments or (order and order not in readings):
        raise InputError(f"{typed[:30]!r} is not a date", "not_a_date", typed=typed[:30])
    moment = moments.pop()
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def readings_in_any_year(typed: str) -> dict[DateOrder, datetime]:
    return readings_of(typed, _A_LEAP_YEAR)


def readings_of(typed: str, year: int | None = None) -> dict[DateOrder, datetime]:
    """What it means under each order that it fits. `year` is for a date that has none."""
    if len(typed) > LONGEST_TEXT:
        return {}
    text = unicodedata.normalize("NFKC", typed).strip()
    if len(text) > LONGEST_TEXT:  # one character can become eighteen
        return {}
    if moment := _machine_written(text):
        readings = dict.fromkeys(DateOrder, moment)
    else:
        readings = _hand_written(text.casefold(), year)
    return {order: moment for order, moment in readings.items() if moment.year in _YEARS}


def _machine_written(text: str) -> datetime | None:
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if re.fullmatch(r"1[0-9]{9}([0-9]{3})?", text):  # Unix time, in seconds or milliseconds
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if re.fullmatch(r"[0-9]{8}[-_][0-9]{1,3}", text):  # a game's number follows
        text = text[:8]
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _hand_written(text: str, year: int | None) -> dict[DateOrder, datetime]:
    text = " ".join(re.sub(r",|\( *\)", " ", _WEEKDAY.sub(" ", text)).split())
    text = _ERA.sub(lambda era: str(int(era[1]) + 2018 if era[1] else int(era[2]) + 1911), text)
    clock = _CLOCK.search(text)
    readings = {}
    for order, day in _days(text[: clock.start()].strip(" -") if clock else text, year).items():
        with contextlib.suppress(ValueError, OverflowError):  # no such day or time
            readings[order] = datetime.combine(date(*day), _time_of(clock) if clock else time())
    return readings


def _time_of(clock: re.Match[str]) -> time:
    """A zone's name, such as CST, can mean several, so such a time is taken for the server's."""
    hour = int(clock["hour"])
    if half_day := clock["before"] or clock["after"]:
        hour = hour % 12 + (12 if half_day.startswith(_AFTERNOON) else 0)
    zone: tzinfo | None = UTC if clock["zone"] in ("utc", "gmt", "z") else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), tzinfo=zone)


def _days(text: str, year: int | None) -> dict[DateOrder, tuple[int, int, int]]:
    """Year, month and day under each order."""
    if numbers := _NUMBERS.fullmatch(text):
        first, second, third = map(int, numbers.groups())
        if len(numbers[1]) == 4 or "年" in text or "년" in text:
            return dict.fromkeys(DateOrder, (_year(first), second, third))
        days = {DateOrder.DAY: (_year(third), second, first), DateOrder.MONTH: (_year(third), first, second)}
        if len(numbers[1]) == 2 and len(numbers[3]) <= 2:
            days[DateOrder.YEAR] = _year(first), second, third
        return days
    if year and (numbers := _NO_YEAR.fullmatch(text)):
        first, second = map(int, numbers.groups())
        if "月" in text or "월" in text:
            return dict.fromkeys(DateOrder, (year, first, second))
        return {DateOrder.DAY: (year, second, first), DateOrder.MONTH: (year, first, second)}
    return _days_by_name(text, year)


def _days_by_name(text: str, year: int | None) -> dict[DateOrder, tuple[int, int, int]]:
    words = re.findall(r"[^\W\d_]{3,}", text)
    digits = [int(number) for number in re.findall("[0-9]+", text)]
    if year and len(digits) == 1:
        digits.append(year)
    if len(words) != 1 or len(digits) != 2:
        return {}
    month = next((month for month, start in enumerate(_MONTHS, 1) if re.match(start, words[0])), None)
    day, written_year = reversed(digits) if digits[0] in _YEARS else digits
    return dict.fromkeys(DateOrder, (_year(written_year), month, day)) if month else {}


def _year(written: int) -> int:
    return 2000 + written if written < 100 else written
