"""Who may take a seat: in a lobby that is limited, or in place of a computer player."""

from collections.abc import Collection
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.tables.state import Person, SeatRequest, Stage, TableState
from bot.tables.store.games import Setup

RESERVATION = 3 * 60  # seconds for which a lobby keeps its seats for those who signed up
MOST_REQUESTS = 8  # for seats, in one game; it holds even if those who asked have themselves forgotten


def reserved_until(state: TableState) -> float:
    return state.since + RESERVATION if state.gathering_id and state.stage is Stage.LOBBY else 0


def is_welcome(state: TableState, user_id: int, role_ids: Collection[int]) -> bool:
    if user_id in state.invited or state.seat_of(user_id) is not None:
        return True
    if state.role_id:
        return state.role_id in role_ids
    return not state.invited_only


def require_welcome(state: TableState, user_id: int, role_ids: Collection[int]) -> None:
    if not is_welcome(state, user_id, role_ids):
        raise RefusalError("role_only" if state.role_id else "invited_only", role=state.role_id)


def require_unreserved(state: TableState, seats: int, user_id: int, now: float) -> None:
    """Seats beyond those of the invited are anyone's."""
    spoken_for = {*state.invited, *(person.user_id for person in state.people.values())}
    if user_id not in spoken_for and len(spoken_for) >= seats and now < reserved_until(state):
        raise RefusalError("reserved", seconds=int(reserved_until(state) - now) + 1)


def keeps_seat_for(state: TableState, user_id: int) -> bool:
    """The lobby was opened for them from a queue or a set time, and they have not joined."""
    is_called = state.stage is Stage.LOBBY and bool(state.gathering_id) and user_id in state.invited
    return is_called and state.seat_of(user_id) is None


def still_expected(state: TableState, now: float) -> list[int]:
    """Those whose seats are kept, and who have yet to join."""
    return [user_id for user_id in state.invited if state.seat_of(user_id) is None and now < reserved_until(state)]


# Taking over


def spare_seats(state: TableState) -> int:
    """Those of computer players that are promised to nobody."""
    return state.seats.count(None) - sum(request.status == "granted" for request in state.requests)


def can_take_over(setup: Setup, state: TableState, user_id: int) -> bool:
    """Not where others compete for the result, and not for someone who has had a seat in this game."""
    is_contest = setup.tournament_id is not None or state.league is not None
    has_played = any(person and person.user_id == user_id for person in state.seats)
    has_room = spare_seats(state) > 0 and state.requests_made < MOST_REQUESTS
    is_in_play = state.stage is Stage.PLAYING and bool(state.people) and not state.is_saved
    return is_in_play and has_room and not is_contest and not has_played


def with_request(state: TableState, request: SeatRequest) -> TableState:
    return replace(state, requests=(*without_request(state, request.person.user_id).requests, request))


def with_request_withdrawn(state: TableState, user_id: int) -> TableState:
    """A refusal stands."""
    request = state.request_of(user_id)
    if not request or request.status == "declined":
        return state
    return with_request(state, replace(request, status="withdrawn"))


def without_request(state: TableState, user_id: int) -> TableState:
    return replace(state, requests=tuple(each for each in state.requests if each.person.user_id != user_id))


def yet_to_agree(state: TableState, request: SeatRequest) -> list[Person]:
    """Each player stands to lose a ranked game, so each has a say."""
    return [person for person in state.people.values() if person.user_id not in request.agreed]


def require_may_ask(setup: Setup, state: TableState, user_id: int, role_ids: Collection[int]) -> None:
    if earlier := state.request_of(user_id):
        raise RefusalError("takeover_declined" if earlier.status == "declined" else "takeover_asked")
    if not can_take_over(setup, state, user_id):
        raise RefusalError("no_spare_seat")
    require_welcome(state, user_id, role_ids)


def with_agreement(state: TableState, request: SeatRequest, user_id: int) -> TableState:
    """The last one that is needed grants the request."""
    request = replace(request, agreed=tuple({*request.agreed, user_id}))
    if not yet_to_agree(state, request):
        request = replace(request, status="granted")
    return with_request(state, request)
