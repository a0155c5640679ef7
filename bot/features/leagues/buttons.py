"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId

LeagueView = Literal["players", "teams", "games", "log"]
CaseAction = Literal["show", "raise", "uphold", "reject"]


class OpenNewestLeague(ButtonId, kind="league-newest"):
    pass


class OpenLeague(ButtonId, kind="league-open"):
    league_id: int


class TurnLeague(ButtonId, kind="league"):
    league_id: int
    view: LeagueView
    number: int
    action: str  # any but "pick" and "share" only keeps apart the ids of one message


class AnswerPreview(ButtonId, kind="league-import"):
    upload_id: int
    answer: Literal["import", "cancel"]


class AnswerSheet(ButtonId, kind="sheet-answer"):
    upload_id: int
    question: int  # how many were asked before it


class TurnGuests(ButtonId, kind="sheet-guests"):
    upload_id: int
    page: int | None  # None is the preview


class LinkNewGuest(ButtonId, kind="sheet-link"):
    upload_id: int
    guest: int  # an index of the preview's


class CloseAnyway(ButtonId, kind="league-close"):
    league_id: int


class AnswerScorecard(ButtonId, kind="scorecard"):
    origin: int  # the interaction that recorded it, which no restored backup gives out again
    answer: Literal["confirm", "withdraw"]


class AnswerCase(ButtonId, kind="dispute"):
    card_id: int
    origin: int  # a restored backup gives a card's id out again, so this must match too
    action: CaseAction


class OpenLog(ButtonId, kind="recorded-log"):
    """The records feature answers it."""

    game_id: int
    page: Literal["replay", "review"]


class AnswerWho(ButtonId, kind="log-who"):
    origin: int
    seat: int | None  # None records the game


class ListScorecards(ButtonId):
    number: int  # from the newest
    turning: str = ""  # which way, on a page that is open already


class ListDisputed(ListScorecards, kind="disputed-scorecards"):
    pass


class ListOwn(ListScorecards, kind="own-scorecards"):
    pass
