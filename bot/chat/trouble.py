"""What Discord's errors mean for the bot."""

from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError


class Trouble(Enum):
    LATE = auto()
    DEAD_TOKEN = auto()
    MESSAGE_GONE = auto()
    PLACE_GONE = auto()
    NO_ACCESS = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    AUTOMOD = auto()
    PASSING = auto()  # worth trying again
    UNFORESEEN = auto()


_BY_CODE = {
    10062: Trouble.LATE,
    40060: Trouble.LATE,
    10015: Trouble.DEAD_TOKEN,
    50027: Trouble.DEAD_TOKEN,
    10008: Trouble.MESSAGE_GONE,
    10003: Trouble.PLACE_GONE,
    10004: Trouble.PLACE_GONE,
    50001: Trouble.NO_ACCESS,
    50013: Trouble.NO_ACCESS,
    50083: Trouble.ARCHIVED,
    160005: Trouble.LOCKED,
    200000: Trouble.AUTOMOD,
}


def trouble_of(error: Exception) -> Trouble:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return Trouble.PASSING
    return _BY_CODE.get(error.code, Trouble.UNFORESEEN)
