"""Finding a time zone from what someone has typed."""

import difflib
import re
import zoneinfo
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files

from bot.base.errors import RefusalError
from engine.club.names import folded
from engine.text import fold

LONGEST_ZONE = 60
_COMMON = ("UTC", "Asia/Tokyo", "America/New_York", "America/Los_Angeles", "Europe/London", "Europe/Paris")
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−])(\d{1,2})(?::?([0-5]\d))?", re.ASCII)
_FIXED = re.compile(r"Etc/GMT([-+]\d+)")

# What people call zones. An abbreviation stands for the places that use it, summer time and all.
_NICKNAMES = {
    "EST EDT ET Eastern": ("America/New_York",),
    "CST": ("America/Chicago", "Asia/Shanghai"),
    "CDT CT Central": ("America/Chicago",),
    "MST": ("America/Denver", "America/Phoenix"),
    "MDT MT Mountain": ("America/Denver",),
    "PST PDT PT Pacific": ("America/Los_Angeles",),
    "USA US": ("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    "GMT": ("UTC", "Europe/London"),
    "BST UK England Britain UnitedKingdom": ("Europe/London",),
    "CET CEST": ("Europe/Paris",),
    "EET EEST": ("Europe/Athens",),
    "MSK": ("Europe/Moscow",),
    "IST": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "SGT": ("Asia/Singapore",),
    "HKT 香港": ("Asia/Hong_Kong",),
    "China Beijing 中国 中國 北京 北京时间 上海": ("Asia/Shanghai",),
    "Taiwan 台灣 臺灣 台湾 台北 臺北": ("Asia/Taipei",),
    "KST Korea SouthKorea 한국 서울": ("Asia/Seoul",),
    "JST 日本 東京": ("Asia/Tokyo",),
    "AEST AEDT": ("Australia/Sydney", "Australia/Brisbane"),
    "NZST NZDT": ("Pacific/Auckland",),
}


def _fold(text: str) -> str:
    return folded(text).replace("_", "")


@cache
def _zones() -> dict[str, str]:
    """By whole name, and then by city. Etc/GMT+9 is nine hours behind, so the zones under Etc are left out."""
    places = sorted(name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc/"))
    zones = {_fold(name): name for name in ("UTC", *places)}
    for name in places:
        zones.setdefault(_fold(name.rpartition("/")[2]), name)
    return zones


def _tzdata_table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _other_names() -> dict[str, list[str]]:
    """The zones of each country and of each nickname."""
    countries = {row[0]: row[1] for row in _tzdata_table("iso3166.tab")}
    names = defaultdict(list)
    for code, _, zone, *_ in _tzdata_table("zone.tab"):
        names[_fold(countries[code])].append(zone)
    for nicknames, zones in _NICKNAMES.items():
        names.update({_fold(nickname): list(zones) for nickname in nicknames.split()})
    return dict(names)


def zone_label(zone: str) -> str:
    """The name of a fixed offset has the opposite sign to the one that people write."""
    fixed = _FIXED.fullmatch(zone)
    return f"UTC{-int(fixed[1]):+}" if fixed else zone


def _typed_offset(typed: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(fold(typed).replace(" ", ""))):
        return None
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    return offset if found[1] == "+" else -offset


def _fixed_at(offset: timedelta) -> str | None:
    """Only whole hours have a zone of their own."""
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest or not -12 <= hours <= 14:
        return None
    return f"Etc/GMT{-hours:+}" if hours else "UTC"


def _zones_at(offset: timedelta) -> list[str]:
    """The fixed one, and then the places that have that offset in winter or in summer, the best known first."""
    year = datetime.now().year
    seasons = datetime(year, 1, 15), datetime(year, 7, 15)
    known = [zone for zones in _NICKNAMES.values() for zone in zones]
    places = dict.fromkeys([*known, *(row[2] for row in _tzdata_table("zone.tab"))])
    found = [zone for zone in places if offset in map(zoneinfo.ZoneInfo(zone).utcoffset, seasons)]
    return list(dict.fromkeys(filter(None, [_fixed_at(offset), *found])))


def matching_zones(typed: str) -> list[str]:
    """The likeliest first."""
    zones = _zones()
    wanted = _fold(typed)
    if not wanted:
        return list(_COMMON)
    if (offset := _typed_offset(typed)) is not None:
        return _zones_at(offset)
    if wanted in _other_names():
        return list(_other_names()[wanted])
    holding = sorted((key for key in zones if wanted in key), key=lambda key: (not key.startswith(wanted), key))
    found = [zones[key] for key in holding]
    found += (zone for name, named in _other_names().items() if name.startswith(wanted) for zone in named)
    return list(dict.fromkeys(found or (zones[key] for key in difflib.get_close_matches(wanted, zones, cutoff=0.75))))


def find_zone(typed: str) -> str:
    """A country or a nickname will do if it has only one, and so will an offset in whole hours."""
    offset = _typed_offset(typed)
    if offset is not None and (fixed := _fixed_at(offset)):
        return fixed
    named = _other_names().get(_fold(typed), [])
    if len(named) == 1:
        return named[0]
    if zone := _zones().get(_fold(typed)):
        return zone
    if near := matching_zones(typed):
        raise RefusalError("time_zone_near", nearest=zone_label(near[0]))
    raise RefusalError("time_zone_unknown")
