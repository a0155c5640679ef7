"""What a table's public messages need next: the lobby, which becomes the table; a card for each hand; the standings."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables.snapshot import Snapshot
from bot.tables.state import Closing, Pause, Stage
from bot.tables.store.open_tables import Postings

BURIED_UNDER = 8  # messages of chat


class Appearance(NamedTuple):
    """Only what a spectator may know: an answer to a claim changes none of it."""

    number: int
    seats: list[tuple[int, str, bool] | None]
    level: str
    pause: Pause | None
    terms: tuple[object, ...] = ()


def appearance_of(snapshot: Snapshot) -> Appearance:
    state = snapshot.state
    seats = [(person.user_id, person.name, person.away) if person else None for person in state.seats]
    adjourning = [seat for seat, person in state.people.items() if person.adjourns]
    terms = snapshot.setup, state.pauses, state.invited, state.invited_only, state.role_id, adjourning
    return Appearance(snapshot.number_for(None), seats, state.level, state.pause, terms)


class BoardStep(Enum):
    NOTHING = auto()
    LOBBY = auto()
    CARDS = auto()
    TABLE = auto()
    MOVE_DOWN = auto()  # the table, from under the chat
    DELETE_REPLACED = auto()
    ENDED_TABLE = auto()  # as the hand ended; it then stays as it is
    RESULT = auto()
    STANDINGS = auto()
    SAVED = auto()
    RESUMED = auto()  # a saved game's table is to be posted anew
    CLOSED = auto()
    DONE = auto()


def next_board_step(snapshot: Snapshot, postings: Postings, shown: Appearance | None, chat: int) -> BoardStep:
    """`chat` counts people's messages since the table was posted."""
    state = snapshot.state
    if state.closing is Closing.GONE or postings.standings:
        return BoardStep.DONE
    if snapshot.setup.is_private:
        return BoardStep.NOTHING if state.is_open else BoardStep.DONE
    if postings.saved and state.is_open:
        return BoardStep.NOTHING if state.is_saved else BoardStep.RESUMED
    if state.pause in (Pause.ACCESS, Pause.LOCKED):
        return BoardStep.NOTHING
    if postings.replaced_id:
        return BoardStep.DELETE_REPLACED
    if snapshot.setup.rules.cards and snapshot.number and not postings.cards and not state.closing:
        return BoardStep.CARDS
    view = snapshot.view(None)
    hands_ended = view.hands_dealt if view.result else view.hands_dealt - 1
    if postings.hand < hands_ended and state.closing is not Closing.BROKEN:
        return BoardStep.RESULT if postings.table_ended else BoardStep.ENDED_TABLE
    if state.stage is Stage.FINISHED:
        return BoardStep.STANDINGS
    if state.stage is Stage.CLOSED:
        return BoardStep.CLOSED
    if state.is_saved:
        return BoardStep.SAVED
    if shown == appearance_of(snapshot) or view.result:
        return BoardStep.NOTHING
    if state.stage is Stage.LOBBY:
        return BoardStep.LOBBY
    if postings.message_id and chat >= BURIED_UNDER:
        return BoardStep.MOVE_DOWN
    return BoardStep.TABLE
