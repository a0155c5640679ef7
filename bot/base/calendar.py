"""Hours, days and months in a server's time zone. A month is written 2027-03, so that months sort as text."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

HOUR = 3600


def month_of(moment: float, zone: str) -> str:
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%Y-%m}"


def year_and_number(month: str) -> tuple[int, int]:
    return int(month[:4]), int(month[5:])


def month_after(month: str, steps: int = 1) -> str:
    year, number = year_and_number(month)
    year, index = divmod(year * 12 + number - 1 + steps, 12)
    return f"{year}-{index + 1:02}"


def end_of(month: str, zone: str) -> float:
    return datetime(*year_and_number(month_after(month)), 1, tzinfo=ZoneInfo(zone)).timestamp()


def last_hour(moment: float, zone: str) -> int:
    """When the clocks there last struck."""
    local = datetime.fromtimestamp(int(moment), ZoneInfo(zone))
    return int(moment) - local.minute * 60 - local.second


def day_of(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def start_of(day: date, zone: str) -> float:
    return datetime.combine(day, time(), ZoneInfo(zone)).timestamp()
