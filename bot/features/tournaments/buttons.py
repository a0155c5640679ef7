"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId

DeskAction = Literal[
    "hand", "enter", "withdraw", "withdraw-sure", "start", "start-sure", "next", "next-sure", "cancel", "cancel-sure"
]


class ShowTournament(ButtonId, kind="tournament-show"):
    pass


class AboutTournament(ButtonId):
    """It is refused on a message that is older than the tournament: after a restore, a number is given out again."""

    tournament_id: int


class AtDesk(AboutTournament, kind="tournament"):
    action: DeskAction


class TurnStandings(AboutTournament, kind="tournament-page"):
    page: int | None = None  # with none, a new message opens at the person's own
    slot: str = ""  # it only keeps two buttons' ids apart


class OpenEntries(AboutTournament, kind="tournament-entries"):
    pass


class ChooseLeaver(AboutTournament, kind="tournament-leaver"):
    pass


class LetIn(AboutTournament, kind="tournament-late"):
    leaver_id: int = 0
