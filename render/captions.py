"""The words that go on a picture: the view knows seats, not people or languages."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

CHARACTERS = ("kingfisher", "otter", "heron", "frog")  # the computer player in each seat


class Say(Protocol):
    def __call__(self, key: str, /, **values: object) -> str: ...

    def __hash__(self) -> int: ...


def han_forms(say: Say) -> str:
    """Which region's shapes of Chinese characters the language is drawn in."""
    return say("language.han_forms")


@dataclass(frozen=True)
class Plate:
    name: str
    username: str = ""  # drawn when the name's script cannot be
    rank: str = ""  # already worded
    flags: int | None = None
    honour: Literal["", "belt", "trophy"] = ""
    computer: bool = False
    away: bool = False
    reaction: str = ""
    character: str = ""  # a computer player's, one of `CHARACTERS`
    avatar: bytes = field(default=b"", repr=False)  # as `small_avatar` makes it


@dataclass(frozen=True)
class Captions:
    say: Say
    plates: tuple[Plate, ...]  # by seat
    indices: bool = True  # corner indices, for those who cannot read kanji
    upright: bool = False  # no tile is turned to face its owner


@dataclass(frozen=True)
class Gains:
    """What a game did for one person, already worded."""

    facts: tuple[str, ...] = ()
    cheers: tuple[str, ...] = ()  # a promotion, a comeback
    rank: str = ""  # after the game, if it was ranked
