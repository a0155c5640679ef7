"""Reading the day and the time of day that someone has typed."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.base.catalogue import languages
from bot.base.errors import RefusalError
from bot.base.time_zones import zone_label
from bot.chat.message import plain
from engine.club.names import folded
from render.captions import Say

DAYS_AHEAD = 25  # as many as Discord suggests at once; 3/4 and 4/3 are then never both in reach
LAST_HOUR = 29  # in Japan, 25:00 is one in the morning of the next day
_MORNING = ("午前", "上午", "早上", "凌晨", "오전", "아침", "새벽")
_AFTERNOON = ("午後", "下午", "오후")
_NIGHT = ("晚上", "저녁", "밤")
_TIME = re.compile(
    rf"(?P<before>{'|'.join(_MORNING + _AFTERNOON + _NIGHT)})?(?P<hour>\d{{1,2}})"
    r"(?:[:.h時时点點시]?(?P<minute>[0-5]\d)[分분]?|[時时点點시](?P<half>[半반])?|h)?(?P<after>[ap]\.?m\.?)?",
    re.ASCII,
)
_EVERY = re.compile("^(every|each|weekly|毎週|毎|每(?=星期|[周週礼禮])|매주)|(weekly|마다)$|(?<=day)s$")
_WEEK = re.compile("^(weeks?)?(on)?|^[周週](?=[周週]|星期)")


def without_every(typed: str) -> tuple[str, bool]:
    """The day of "every friday" or "毎週金曜", and whether it was said to repeat."""
    day, count = _EVERY.subn("", folded(typed))
    return (_WEEK.sub("", day), True) if count else (typed, False)


def days_from(today: date) -> list[date]:
    return [today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD)]


def _names(day: date, today: date, say: Say) -> list[str]:
    names = [say(f"gather.weekday.{day.isoweekday()}")]
    if (ahead := (day - today).days) < 2:
        names.insert(0, say(f"gather.days_ahead.{ahead}"))
    return names


def day_label(day: date, today: date, say: Say) -> str:
    return " · ".join([day.isoformat(), *_names(day, today, say)])


def day_suggestions(typed: str, today: date, say: Say) -> list[tuple[str, str]]:
    """Labels and values. A weekday's name also brings that day of every week."""
    day_typed, is_weekly = without_every(typed)
    days = matching_days(day_typed, today)
    weekly = [say("gather.every", day=say(f"gather.weekday.{day.isoweekday()}")) for day in days]
    repeating = [(label, label) for label in dict.fromkeys(weekly)]
    single = [(day_label(day, today, say), day.isoformat()) for day in days]
    if is_weekly:
        return repeating
    return single + repeating if len(repeating) == 1 and len(single) > 1 else single


def matching_days(typed: str, today: date) -> list[date]:
    """By a name in any of Kawa's languages, or the start of one, or by numbers. The soonest comes first."""
    wanted = re.sub("^(星期|礼拜|禮拜|週)", "周", folded(typed))
    numbers = [int(number) for number in re.findall(r"\d+", wanted, re.ASCII)]

    def fits(day: date) -> bool:
        if numbers:
            month_first = [day.month, day.day]
            day_first = [day.day, day.month]
            with_year = [day.year, *month_first], [*month_first, day.year], [*day_first, day.year]
            is_bare_day = numbers == [day.day] and wanted.rstrip("日号號일").isdigit()
            return is_bare_day or numbers in (month_first, day_first, *with_year)
        names = (name for say in languages().values() for name in _names(day, today, say))
        return any(re.sub("^(星期|週)", "周", folded(name)).startswith(wanted) for name in names)

    return [day for day in days_from(today) if fits(day)]


def _time_of_day(typed: str) -> timedelta:
    if found := _TIME.fullmatch(folded(typed)):
        hour = int(found["hour"])
        minute = 30 if found["half"] else int(found["minute"] or 0)
        half_day = found["before"] or found["after"]
        if not half_day and hour <= LAST_HOUR:
            return timedelta(hours=hour, minutes=minute)
        if half_day in _NIGHT and (hour == 12 or hour < 5):  # midnight, and the small hours after it
            return timedelta(days=1, hours=hour % 12, minutes=minute)
        if half_day and hour <= 12:
            is_afternoon = half_day.startswith(("p", *_AFTERNOON, *_NIGHT))
            return timedelta(hours=hour % 12 + (12 if is_afternoon else 0), minutes=minute)
    raise RefusalError("time_unclear", text=plain(typed))


def start_time(typed_time: str, typed_day: str | None, zone: str, now: float) -> datetime:
    """The next such moment."""
    since_midnight = _time_of_day(typed_time)
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    days = matching_days(typed_day or "", today)
    if not days:
        raise RefusalError("day_unclear", text=plain(typed_day or ""), days=DAYS_AHEAD)
    for day in days:
        moment = datetime.combine(day, time(), ZoneInfo(zone)) + since_midnight
        if moment.timestamp() > now:
            return moment
    raise RefusalError("time_past", zone=zone_label(zone))
