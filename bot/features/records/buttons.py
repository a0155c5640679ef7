"""What its buttons and menus stand for."""

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame
from engine.club.member_record import Source


class OpenHistory(ButtonId, kind="history-open"):
    pass


class ReplayLatest(ButtonId, kind="replay-latest"):
    pass


class ReviewLatest(ButtonId, kind="review-latest"):
    pass


class TurnHistory(ButtonId, kind="history"):
    user_id: int  # 0 for the whole server
    page: int
    source: Source = Source.ALL


class ChooseHistorySource(ButtonId, kind="history-source"):
    user_id: int


# The replay. A `place` is a frame's, and a `number` counts events.


class OpenReplay(AboutGame, kind="replay"):
    number: int = 0
    seat: int | None = None  # else the person's own


class ShowFrame(AboutGame, kind="frame"):
    place: int
    seat: int
    slot: str = ""  # it only keeps apart the ids of buttons that lead to one frame
    number: int = 0  # of a notable moment


class ShowMore(AboutGame, kind="frame-more"):
    place: int
    seat: int
    number: int


class ChooseHand(AboutGame, kind="frame-hand"):
    seat: int


class ChooseSeat(AboutGame, kind="frame-seat"):
    place: int


class SharePosition(AboutGame, kind="share-position"):
    place: int
    number: int


class ShareHand(AboutGame, kind="share-hand"):
    hand: int


class DownloadRecord(AboutGame, kind="record"):
    pass


class DownloadMjai(AboutGame, kind="mjai"):
    pass


class DownloadTenhou(AboutGame, kind="tenhou"):
    pass


# The review


class OpenReview(AboutGame, kind="review"):
    seat: int | None = None  # else the person's own


class ReviewSeat(AboutGame, kind="review-seat"):
    pass


class AnswerReview(AboutGame, kind="review-answer"):
    seat: int
    index: int
    guess: int


class ReviewFileSeat(ButtonId, kind="file-seat"):
    file_id: int


class AnswerFileReview(ButtonId, kind="file-answer"):
    file_id: int
    seat: int
    index: int
    guess: int
