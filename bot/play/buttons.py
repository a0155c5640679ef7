"""What the buttons and menus of the lobby, the panel and the public table stand for."""

from collections.abc import Hashable
from typing import Literal

from bot.chat.button_id import ButtonId
from bot.tables.state import Reaction, SeatSwitch

PAUSES_OFF = 2

RulebookPage = Literal["overview", "details"]
LookName = Literal["hand_only", "text_only", "auto_sort", "data_saver", "tap_twice"]


class AboutGame(ButtonId):
    """It is refused on a message that is older than the game: after a restore, a number is given out again."""

    game_id: int


# The lobby


class OpenLobby(ButtonId, kind="lobby"):
    pass


class Join(AboutGame, kind="join"):
    terms_key: str = ""  # of the terms that were shown; with none, those that the lobby opened with


class Start(AboutGame, kind="start"):
    terms_key: str = ""


class ChooseLevel(AboutGame, kind="level"):
    pass


class LeaveLobby(AboutGame, kind="leave"):
    pass


class CancelLobby(AboutGame, kind="cancel"):
    pass


class Rematch(AboutGame, kind="rematch"):
    """It carries the lobby's terms that a finished game does not keep."""

    league_id: int = 0
    role_id: int = 0
    invited_only: bool = False
    pauses: int = 0  # only `PAUSES_OFF` turns them off, since older buttons have 0 where nobody chose


class OpenEditor(AboutGame, kind="terms"):
    pass


class TurnEditor(AboutGame, kind="terms-page"):
    page: str = ""  # else it is a menu's choice


class SetTerm(AboutGame, kind="terms-set"):
    page: str
    what: str


# Taps on the way to a move. Each is the last field of a button that says which question it answers.


class Play(ButtonId, kind="play"):
    index: int  # among the referee's moves, so that no id holds a tile
    place: int  # of the tile in the hand
    twice: bool = False  # the player taps twice to discard

    @property
    def meaning(self) -> Hashable:
        """A tile is the same tile once Riichi has been pressed."""
        return self.kind, self.place


class ChooseVerb(ButtonId, kind="verb"):
    verb: str = ""
    switch: str = ""  # Riichi or Face down, if the button is one of those


class Pick(ButtonId, kind="pick"):
    picked: tuple[int, ...]  # the places, as they are to be afterwards
    place: int | None = None  # the one that was tapped; Undo has none

    @property
    def meaning(self) -> Hashable:
        return self.kind, self.place in self.picked


class NextHand(ButtonId, kind="next"):
    pass


class IdleTile(ButtonId, kind="tile"):
    place: int


class Blank(ButtonId, kind="none"):
    slot: int | None = None


Tap = Play | ChooseVerb | Pick | NextHand | IdleTile | Blank


# The panel


class MyHand(AboutGame, kind="hand"):
    @property
    def is_harmless(self) -> bool:
        return True


class MoveTap(AboutGame, kind="move"):
    seat: int
    number: int  # of the question
    tap: Tap

    @property
    def meaning(self) -> Hashable:
        return self.kind, self.number, self.tap.meaning

    @property
    def takes_two_taps(self) -> bool:
        return isinstance(self.tap, Play) and self.tap.twice


class Hint(AboutGame, kind="hint"):
    pass


class SetSwitch(AboutGame, kind="switch"):
    name: SeatSwitch
    on: bool


class SetLook(AboutGame, kind="look"):
    """Panels that are older than `ChooseDisplay` have one for each display."""

    name: LookName
    on: bool


class ChooseDisplay(AboutGame, kind="display"):
    pass


class ShowPicture(AboutGame, kind="picture"):
    on: bool

    @property
    def meaning(self) -> Hashable:
        return self


class React(AboutGame, kind="react"):
    reaction: Reaction


class TurnPanel(AboutGame, kind="page"):
    page: str


class Arrange(AboutGame, kind="arrange"):
    place: int
    lifted: int | None

    @property
    def meaning(self) -> Hashable:
        """Lifting one tile changes nothing about a tap on another."""
        return self.kind, self.place == self.lifted


class ChangeSeat(AboutGame, kind="seat"):
    action: Literal["away", "back", "leave"]


class Adjourn(AboutGame, kind="adjourn"):
    agrees: bool


class ShowOutcome(AboutGame, kind="outcome"):
    """Of a private game. The feature that set its hands answers."""


# A computer player's seat


class AskForSeat(AboutGame, kind="takeover"):
    action: Literal["ask", "withdraw"]


class AnswerRequest(AboutGame, kind="takeover-answer"):
    user_id: int
    agrees: bool


# The rulebook


class ShowRules(AboutGame, kind="rules"):
    pass


class TurnRulebook(AboutGame, kind="rulebook"):
    page: RulebookPage
    rules: str = ""  # else they are a menu's choice


class ShowCards(AboutGame, kind="cards"):
    pass


class ShowGallery(ButtonId, kind="gallery"):
    whose: Literal["own"]
