"""Dates as people and spreadsheets write them."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from enum import StrEnum

from engine.club.names import LONGEST_TEXT
from engine.errors import InputError

_YEARS = range(1980, 2100)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|\([月火水木金土日]\)|[月火水木金土日]曜日?"
    r"|\(?(星期|周|週)[一二三四五六日天]\)?|\([월화수목금토일]\)|[월화수목금토일]요일"
)
_CLOCK = re.compile(r"(?:t|\b)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))? ?([ap]m)?$")
_NUMBERS = re.compile(r"([0-9]{1,4}) ?[-/.年년 ] ?([0-9]{1,2}) ?[-/.月월 ] ?([0-9]{1,4})[日号號일.]?")


class DateOrder(StrEnum):
    DAY = "day"  # which comes first
    MONTH = "month"
    YEAR = "year"


def read_moment(typed: str, zone: tzinfo, order: DateOrder | None = None) -> datetime:
    """A date with or without a time. One that can be read in two ways, such as 1/2/2027, needs an `order`."""
    readings = _readings(typed)
    moments = {readings[order]} if order in readings else set(readings.values())
    if len(moments) > 1:
        raise InputError(f"{typed[:30]!r} can be read in two ways", "date_ambiguous", typed=typed[:30])
    if not moments or (order and order not in readings):
        raise InputError(f"{typed[:30]!r} is not a date", "not_a_date", typed=typed[:30])
    moment = moments.pop()
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def is_date(typed: str) -> bool:
    return bool(_readings(typed))


def order_shown_by(dates: Iterable[str]) -> DateOrder | None:
    """The one order in which all of them can be read, as 25/1/2027 shows that 1/2/2027 is in February."""
    possible = set(DateOrder)
    for typed in set(dates):
        if readings := _readings(typed):
            possible &= readings.keys()
    return possible.pop() if len(possible) == 1 else None


def _readings(typed: str) -> dict[DateOrder, datetime]:
    """What it means under each order that it fits."""
    if len(typed) > LONGEST_TEXT:
        return {}
    text = unicodedata.normalize("NFKC", typed).strip()
    if len(text) > LONGEST_TEXT:  # one character can become eighteen
        return {}
    if moment := _machine_written(text):
        readings = dict.fromkeys(DateOrder, moment)
    else:
        readings = _hand_written(text.casefold())
    return {order: moment for order, moment in readings.items() if moment.year in _YEARS}


def _machine_written(text: str) -> datetime | None:
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _hand_written(text: str) -> dict[DateOrder, datetime]:
    text = " ".join(_WEEKDAY.sub(" ", text).replace(",", " ").split())
    clock = _CLOCK.search(text)
    readings = {}
    for order, day in _days(text[: clock.start()].strip() if clock else text).items():
        with contextlib.suppress(ValueError, OverflowError):  # no such day or time
            readings[order] = datetime.combine(date(*day), _time_of(clock) if clock else time())
    return readings


def _time_of(clock: re.Match[str]) -> time:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "pm" else 0)
    return time(hour, int(clock[2]), int(clock[3] or 0))


def _days(text: str) -> dict[DateOrder, tuple[int, int, int]]:
    """Year, month and day under each order."""
    if numbers := _NUMBERS.fullmatch(text):
        first, second, third = map(int, numbers.groups())
        if len(numbers[1]) == 4 or "年" in text or "년" in text:
            return dict.fromkeys(DateOrder, (_year(first), second, third))
        days = {DateOrder.DAY: (_year(third), second, first), DateOrder.MONTH: (_year(third), first, second)}
        if len(numbers[1]) == 2 and len(numbers[3]) <= 2:
            days[DateOrder.YEAR] = _year(first), second, third
        return days
    names = [word[:3] for word in re.findall("[a-z]{3,}", text)]
    digits = [int(number) for number in re.findall("[0-9]+", text)]
    if len(names) != 1 or names[0] not in _MONTHS or len(digits) != 2:
        return {}
    day, year = reversed(digits) if digits[0] in _YEARS else digits
    return dict.fromkeys(DateOrder, (_year(year), _MONTHS.index(names[0]) + 1, day))


def _year(written: int) -> int:
    return 2000 + written if written < 100 else written
