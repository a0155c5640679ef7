"""Jobs for the tests of worker processes, which import this module too."""

import os
import sys
import time
from pathlib import Path

from bot.base.errors import RefusalError


class TooFastError(RefusalError):
    def __init__(self):
        super().__init__("too_fast", seconds=3)


def refuse():
    raise TooFastError


def fail_with(secret):
    raise ValueError(secret)


def inventory():
    print("a stray line")
    return set(sys.modules), dict(os.environ)


def die_away_from(home):
    if os.getpid() != home:
        os._exit(1)
    return "done"


def die_once(mark):
    if not Path(mark).exists():
        Path(mark).touch()
        os._exit(1)
    return os.getpid()


def hang_away_from(home):
    while os.getpid() != home:
        pass
    return "done"


def spin_until(mark, begun):
    Path(begun).touch()
    while not Path(mark).exists():
        time.sleep(0.01)
    return os.getpid()
