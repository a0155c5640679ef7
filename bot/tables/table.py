"""All that can be asked of a table. Each operation is one commit, or raises `RefusalError` and changes nothing."""

import math
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from bot.base.errors import People, RefusalError
from bot.tables import admission, forgetting, stored_tables
from bot.tables.change import TableChange
from bot.tables.runner import Runner
from bot.tables.snapshot import arranged
from bot.tables.state import Badge, Closing, Pause, Person, Reaction, SeatRequest, SeatSwitch, Stage
from bot.tables.store.games import Setup
from bot.tables.terms import Terms, terms_of, yet_to_accept


class Table(Runner):
    # The lobby

    async def join(self, person: Person, role_ids: Collection[int], terms_key: str) -> None:
        """It also accepts the terms that the key names. A full lobby starts itself. Use `OpenTables.seat`."""
        async with self._change() as change:
            seats = change.setup.rules.seats
            admission.require_welcome(change.state, person.user_id, role_ids)
            admission.require_unreserved(change.state, seats, person.user_id, change.now)
            change.join(person)
            change.accept(person.user_id, terms_key)
            is_full = change.state.stage is Stage.LOBBY and len(change.state.seats) == seats
            if is_full and not yet_to_accept(change.setup, change.state):
                await self._start(change)

    async def start(self, user_id: int, terms_key: str, *, deals_first: bool = False) -> None:
        """Anyone seated may, so that an absent host holds nobody up. Their acceptance is kept even if others' lack."""
        async with self._change() as change:
            if change.state.seat_of(user_id) is None:
                change.require(Stage.LOBBY)
                raise RefusalError("join_first")
            if expected := admission.still_expected(change.state, change.now):
                seconds = math.ceil(admission.reserved_until(change.state) - change.now)
                raise RefusalError("still_expected", who=People(expected), seconds=seconds)
            if change.state.stage is not Stage.LOBBY:
                return
            change.accept(user_id, terms_key)
            undecided = yet_to_accept(change.setup, change.state)
            if not undecided:
                await self._start(change, user_id if deals_first else None)
        if undecided:
            raise RefusalError("terms_not_accepted", who=People(person.user_id for person in undecided))

    async def _start(self, change: TableChange, dealer_id: int | None = None) -> None:
        await stored_tables.require_room_if_alone(self._services.database, change.setup, change.state)
        badges = await self._hooks.badges(change.setup, [person.user_id for person in change.state.people.values()])
        server = await self._services.choices.server(change.setup.guild_id)
        change.unpause()
        change.start(badges, server.ranked_people, dealer_id)

    async def leave_lobby(self, user_id: int) -> None:
        """Someone who is invited declines, and gives up any seat that is kept for them."""
        async with self._change() as change:
            change.require(Stage.LOBBY)
            if user_id in change.state.invited and change.state.seat_of(user_id) is None:
                change.set(invited=tuple(other for other in change.state.invited if other != user_id))
                change.decline(user_id)
            else:
                change.leave(change.seat_of(user_id))

    async def cancel(self, user_id: int, *, is_moderator: bool) -> None:
        async with self._change() as change:
            change.require(Stage.LOBBY)
            state = change.state
            is_deserted = not state.people and not admission.still_expected(state, change.now)
            if state.seat_of(user_id) != 0 and not is_moderator and not is_deserted:
                raise RefusalError("host_only")
            change.close(Closing.CANCELLED)

    async def amend(
        self,
        user_id: int,
        *,
        edit: Callable[[Setup], Setup] | None = None,
        pauses: bool | None = None,
        level: str | None = None,
    ) -> Terms | None:
        """Returns the new terms, if the others have any to accept."""
        async with self._change() as change:
            before = terms_of(change.setup, change.state)
            with change.amending(user_id):
                if edit:
                    change.set_terms(edit(change.setup))
                if pauses is not None:
                    change.set(pauses=pauses)
                if level:
                    change.set(level=level)
        after = terms_of(change.setup, change.state)
        return None if after == before else after

    async def invite(self, user_ids: Sequence[int]) -> None:
        """In place of those who were invited before."""
        async with self._change() as change:
            change.require(Stage.LOBBY)
            change.set(invited=tuple(user_ids))

    async def limit(self, *, role_id: int, invited_only: bool) -> None:
        async with self._change() as change:
            change.require(Stage.LOBBY)
            change.set(role_id=role_id, invited_only=invited_only)

    async def move_to_thread(self, channel_id: int, open_thread: Callable[[Setup], Awaitable[int]]) -> None:
        """Out of that channel. The lobby is held meanwhile, so that a double tap opens one thread."""
        async with self._change() as change:
            change.require(Stage.LOBBY)
            if change.setup.channel_id != channel_id:
                raise RefusalError("has_thread", channel=change.setup.channel_id)
            change.setup = replace(change.setup, channel_id=await open_thread(change.setup))
            change.set(parent_id=channel_id)

    # Play

    async def press(self, user_id: int, number: int, index: int | None) -> None:
        """Answers question `number` with the move at that place among those offered, or with None for "Next hand"."""
        async with self._change() as change:
            change.press(change.seat_of(user_id), number, index)

    async def switch(self, user_id: int, name: SeatSwitch, *, on: bool) -> None:
        """On their panel, which shows that they are there."""
        async with self._change() as change:
            seat = change.seat_of(user_id)
            change.come_back(seat)
            if name != "slam":
                change.update(seat, **{name: on})
            elif change.state.people[seat].slam == "used":
                raise RefusalError("slam_used")
            else:
                change.update(seat, slam="armed" if on else "ready")

    async def react(self, user_id: int, reaction: Reaction) -> None:
        async with self._change() as change:
            change.react(change.seat_of(user_id), reaction)

    async def follow_setting(self, user_id: int, name: str, *, on: bool) -> None:
        """One of `SEAT_SWITCHES`, changed away from the table."""
        async with self._change() as change:
            if (seat := change.state.seat_of(user_id)) is not None:
                change.update(seat, **{name: on})

    async def move_tile(self, user_id: int, lifted: int, place: int) -> None:
        """Within their own arrangement of the hand."""
        async with self._change() as change:
            seat = change.seat_of(user_id)
            tiles = arranged(self.snapshot.view(seat), change.state.people[seat].order)
            if lifted >= len(tiles):
                raise RefusalError("stale")
            tiles.insert(place, tiles.pop(lifted))
            change.update(seat, order=tuple(tiles))

    # Coming and going

    async def step_away(self, user_id: int) -> None:
        async with self._change() as change:
            change.step_away(change.seat_of(user_id))

    async def take_seat(self, user_id: int) -> None:
        """Back from the substitute. It also ends a pause: if the channel is still closed, the next message says so.

        A saved game stays saved.
        """
        state = self.snapshot.state
        seat = state.seat_of(user_id)
        if seat is not None and (state.pause or state.people[seat].away):
            async with self._change() as change:
                if not change.state.is_saved:
                    change.come_back(change.seat_of(user_id))
                    change.unpause()

    async def leave(self, user_id: int) -> None:
        """For good."""
        async with self._change() as change:
            change.leave(change.seat_of(user_id))

    async def forget(self, user_id: int) -> None:
        if forgetting.is_named_at(self.snapshot.state, user_id):
            async with self._change() as change:
                forgetting.unseat(change, user_id)

    async def pause(self, cause: Pause) -> None:
        async with self._change() as change:
            change.pause(cause)

    async def close(self, cause: Closing) -> None:
        """Without a result."""
        async with self._change() as change:
            change.close(cause)

    # Saving

    async def vote_to_adjourn(self, user_id: int, *, agrees: bool) -> None:
        """The game is saved once all its people agree."""
        if agrees:
            await stored_tables.require_room_to_save(self._services.database, self.snapshot.setup.guild_id, user_id)
        async with self._change() as change:
            seat = change.seat_of(user_id)
            change.come_back(seat)
            change.vote_to_adjourn(seat, agrees=agrees)

    async def save_for_moderator(self) -> None:
        async with self._change() as change:
            change.require(Stage.PLAYING)
            if not change.state.people:
                raise RefusalError("nobody_to_wait_for")
            change.save(Pause.MODERATOR)

    async def report_back(self, user_id: int) -> None:
        """They want the saved game to go on."""
        async with self._change() as change:
            change.update(change.seat_of(user_id), back_at=change.now, away=False)

    async def wake(self, channel_id: int, parent_id: int) -> None:
        """Use `saved_tables.wake`."""
        async with self._change() as change:
            change.wake(channel_id, parent_id)

    async def lapse(self) -> None:
        async with self._change() as change:
            if change.state.is_saved:
                change.lapse()

    # Taking over a computer player's seat

    async def ask_for_seat(self, person: Person, role_ids: Collection[int]) -> None:
        badges = await self._hooks.badges(self.snapshot.setup, [person.user_id])
        request = SeatRequest(replace(person, badge=badges.get(person.user_id, Badge())), unposted=True)
        async with self._change() as change:
            admission.require_may_ask(change.setup, change.state, person.user_id, role_ids)
            change.state = admission.with_request(change.state, request)
            change.set(requests_made=change.state.requests_made + 1)

    async def note_request_posted(self, user_id: int) -> None:
        async with self._change() as change:
            if request := change.state.request_of(user_id):
                change.state = admission.with_request(change.state, replace(request, unposted=False))

    async def withdraw_request(self, user_id: int) -> None:
        async with self._change() as change:
            if change.state.seat_of(user_id) is not None:
                raise RefusalError("takeover_seated")
            change.state = admission.with_request_withdrawn(change.state, user_id)

    async def answer_request(self, user_id: int, asker_id: int, *, agrees: bool, is_free: bool) -> SeatRequest:
        """Hold the seating lock, and say whether the asker `is_free` of other tables."""
        async with self._change() as change:
            change.require(Stage.PLAYING)
            change.seat_of(user_id)
            request = change.state.request_of(asker_id)
            if not request or request.status != "asked":
                raise RefusalError("takeover_settled")
            if not agrees:
                change.state = admission.with_request(change.state, replace(request, status="declined"))
            elif not admission.spare_seats(change.state):
                raise RefusalError("no_spare_seat")
            elif not is_free:
                raise RefusalError("takeover_elsewhere", user=asker_id)
            else:
                change.state = admission.with_agreement(change.state, request, user_id)
        return change.state.request_of(asker_id) or request
