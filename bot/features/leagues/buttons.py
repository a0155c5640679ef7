"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId

LeagueView = Literal["players", "teams", "games", "log"]
CaseAction = Literal["show", "raise", "uphold", "reject"]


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


class AnswerScorecard(ButtonId, kind="scorecard"):
    origin: int  # the interaction that recorded it, which no restored backup gives out again
    answer: Literal["confirm", "withdraw"]


class AnswerCase(ButtonId, kind="dispute"):
    card_id: int
    origin: int  # a restored backup gives a card's id out again, so this must match too
    action: CaseAction


class ListScorecards(ButtonId):
    number: int  # from the newest
    turning: str = ""  # which way, on a page that is open already


class ListDisputed(ListScorecards, kind="disputed-scorecards"):
    pass


class ListOwn(ListScorecards, kind="own-scorecards"):
    pass
