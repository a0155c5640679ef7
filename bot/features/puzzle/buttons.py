"""What its buttons and menus stand for."""

from datetime import date
from typing import Literal

from bot.chat.button_id import ButtonId
from bot.features.admin import AboutSettings

Drill = Literal["waits", "scoring"]


class OpenPuzzle(ButtonId, kind="puzzle"):
    day: date | None = None  # else today's


class Solve(ButtonId, kind="solve"):
    day: date
    place: int


class OpenDrill(ButtonId, kind="drill-open"):
    drill: Drill


class NextQuestion(ButtonId, kind="drill"):
    drill: Drill
    streak: int = 0


class AboutQuestion(ButtonId):
    seed: int
    streak: int


class PickWait(AboutQuestion, kind="pick_wait"):
    picked: str  # the ranks, a digit each
    rank: int


class CheckWaits(AboutQuestion, kind="check_waits"):
    picked: str


class CheckScore(AboutQuestion, kind="check_score"):
    place: int


# The daily post


class OpenPosting(AboutSettings, kind="puzzle-post"):
    pass


class SetPosting(AboutSettings, kind="puzzle-post-set"):
    what: Literal["channel", "hour"]
