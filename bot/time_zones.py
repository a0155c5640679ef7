"""Finding a time zone from what someone has typed."""

import difflib
import re
import unicodedata
import zoneinfo
from functools import cache

from bot.errors import RefusalError

LONGEST_NAME = 60
_COMMON = ("UTC", "Asia/Tokyo", "America/New_York", "America/Los_Angeles", "Europe/London", "Europe/Paris")


def _fold(text: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", text).casefold())


@cache
def _zones() -> dict[str, str]:
    """By whole name, and then by city. Etc/GMT+9 is nine hours behind, so the zones under Etc are left out."""
    places = sorted(name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc/"))
    zones = {_fold(name): name for name in ("UTC", *places)}
    for name in places:
        zones.setdefault(_fold(name.rpartition("/")[2]), name)
    return zones


def matching_zones(typed: str) -> list[str]:
    """The likeliest first."""
    zones, wanted = _zones(), _fold(typed[:LONGEST_NAME])
    if not wanted:
        return list(_COMMON)
    holding = sorted((key for key in zones if wanted in key), key=lambda key: (not key.startswith(wanted), key))
    return list(dict.fromkeys(zones[key] for key in holding or difflib.get_close_matches(wanted, zones, cutoff=0.75)))


def find_zone(typed: str) -> str:
    if zone := _zones().get(_fold(typed)):
        return zone
    if near := matching_zones(typed):
        raise RefusalError("time_zone_near", nearest=near[0])
    raise RefusalError("time_zone_unknown")
