"""Why a message could not be posted, in terms that need no knowledge of Discord."""

from enum import Enum, auto


class Hindrance(Enum):
    PASSING = auto()
    SHUT_OUT = auto()  # until a moderator acts
    GONE = auto()


class UntoldError(Exception):
    def __init__(self, hindrance: Hindrance, cause: str) -> None:
        super().__init__(cause)
        self.hindrance = hindrance
