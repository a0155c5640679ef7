"""The owner of one table: it takes a press or a timeout, commits the change, and publishes a snapshot.

It never waits on Discord. All that a failed message can do is stop the clocks of those who cannot see.
"""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Iterable
from random import Random
from types import MappingProxyType

from bot.base.clock import Alarm
from bot.base.errors import RefusalError
from bot.base.services import Services
from bot.base.store.choices import Preferences
from bot.base.store.database import run
from bot.base.workers import Urgency
from bot.tables import deadlines, saving, storage
from bot.tables.change import LONGEST_GRACE, TableChange
from bot.tables.hooks import GameEnd, GameHooks
from bot.tables.program_seats import ProgramSeats
from bot.tables.snapshot import Snapshot, Views
from bot.tables.state import DEFAULT_LEVEL, PROGRAM_LEVEL, Closing, Pause, Stage, TableState
from bot.tables.stoppages import Stoppages
from bot.tables.store import saved_games
from bot.tables.store.games import Setup
from bot.tables.switches import timeout_move
from engine.play.events import Event
from engine.play.game import Game
from engine.play.moves import PASS, Move
from engine.players import choose

SUBSTITUTE_LEVEL = "normal"
RETRY = 3.0  # after the database has refused a change
SLOW_COMMIT = 0.25
log = logging.getLogger(__name__)


class Runner:
    def __init__(
        self, services: Services, hooks: GameHooks, setup: Setup, state: TableState, events: Iterable[Event] = ()
    ) -> None:
        self._services = services
        self._hooks = hooks
        self._game = Game(setup.rules, events)
        self._views = Views(setup.rules)
        self._stoppages = Stoppages()
        self._stopped_at: float | None = None  # since when the whole table stands still
        self._offline = False
        self._turn = asyncio.Lock()
        self._alarm = Alarm(services.clock, lambda: services.spawn(self._act()))
        self._computers_chance = Random(services.chance.random())  # they must learn nothing of the walls
        self._program_seats = ProgramSeats(services)
        self._watchers: list[Callable[[], None]] = []
        self.is_asleep = False  # the database alone has the game now, and another runner will take it up
        self.snapshot = self._take_snapshot(setup, state)

    # Stopping the clocks

    @property
    def clocks_run(self) -> bool:
        return self._stopped_at is None and not self._stoppages

    def go_offline(self, since: float) -> None:
        """Presses cannot reach the bot, so the whole table stands still."""
        self._offline = True
        if self._stopped_at is None:
            self._stopped_at = max(since, self.snapshot.state.paused_at)
        self._alarm.set(None)

    def go_online(self) -> None:
        self._offline = False
        self._look_again()

    def cannot_see(self, cause: Hashable, users: Collection[int] | None, since: float) -> None:
        """Stops these people's clocks, or with None everyone's, until `can_see` names the same cause."""
        if self._stoppages.begin(cause, users, since):
            self._look_again()

    def can_see(self, cause: Hashable) -> None:
        if self._stoppages.end(cause, self._services.clock.now()):
            self._look_again()

    def saw_question(self, user_id: int, number: int) -> None:
        """The question, or its picture, has only now arrived: the wait for it is given back, up to a point."""
        since = self.snapshot.state.since
        waited = self._services.clock.now() - since
        if number == self.snapshot.number and 0 < waited < 3 * LONGEST_GRACE:
            self._stoppages.add([user_id], since, since + min(waited, LONGEST_GRACE))

    def lose_time(self, start: float, end: float) -> None:
        """The bot itself stood still."""
        if self.snapshot.due:
            self._stoppages.add(None, start, end)
            self._look_again()

    def _look_again(self) -> None:
        if not self._offline:
            self._alarm.set(self._services.clock.now())

    def _stopped_seats(self, state: TableState) -> frozenset[int]:
        return frozenset(seat for seat, person in state.people.items() if self._stoppages.stops(person.user_id))

    # Changing

    @contextlib.asynccontextmanager
    async def _change(self) -> AsyncIterator[TableChange]:
        """Commits what the block does. Any error, or a database that cannot write, undoes it all."""
        async with self._turn:
            if self.is_asleep:
                raise RefusalError("stale")
            before = self.snapshot
            self._services.stalls.check()  # a deadline's timer can be the first to run after one
            credited = self._stoppages.credited()
            change = self._begin()
            try:
                yield change
                if change.steps or change.state != before.state or change.setup is not before.setup:
                    await self._save(change)
            except sqlite3.DatabaseError as error:
                log.warning("table %d cannot be saved: %s", before.setup.id, error)
                self._undo()
                self._stopped_at = self._stopped_at or change.now
                self._alarm.set(change.now + RETRY)
                self._tell_watchers()
                raise RefusalError("storage") from None
            except Exception:
                self._undo()
                raise
            self._stoppages.forget(credited, change.now)
            self._stopped_at = change.now if self._offline else None
            self._publish(change)
            if (saved_at := self._services.clock.now()) > change.now + SLOW_COMMIT:
                self._stoppages.add(None, change.now, saved_at)

    def _begin(self) -> TableChange:
        """With the clocks put right for whatever has stopped them."""
        services = self._services
        now = services.clock.now()
        state = self.snapshot.state
        if self._stopped_at is not None:
            state = state.delayed(now - self._stopped_at)
        change = TableChange(
            self.snapshot.setup,
            state,
            self._game,
            now,
            services.chance,
            pace=services.settings.pace,
            decoy_chance=services.decoy_chance,
        )
        waited_for = state.people if self._game.needs_deal and self.snapshot.number else self.snapshot.deciding
        for seat in waited_for:
            if lost := self._stoppages.lost(state.people[seat].user_id, state.since, now):
                change.credit(seat, lost)
        return change

    async def _save(self, change: TableChange) -> None:
        database = self._services.database
        before = self.snapshot.state.stage
        statements = storage.statements(change, before)
        if change.state.stage is not Stage.FINISHED or before is Stage.FINISHED:
            await database.commit(statements)
            return
        final = change.game.state
        end = GameEnd(change.setup, change.state, change.game.events, final.standings, final.hands_dealt, change.now)
        listeners = self._hooks.on_private_finish if change.setup.is_private else self._hooks.on_finish
        async with database.transaction() as transaction:
            await run(transaction, statements)
            for listener in listeners:
                await listener(transaction, end)

    def _undo(self) -> None:
        if self._game.number != self.snapshot.number:
            self._game = Game(self.snapshot.setup.rules, self.snapshot.events)

    async def fall_asleep(self) -> bool:
        """Leaves a saved game to the database. Returns whether it was one."""
        async with self._turn:
            setup = self.snapshot.setup
            if self.snapshot.state.is_saved:
                due_at = saving.due_at(setup, self.snapshot.state)
                await self._services.database.commit(saved_games.put_to_sleep(setup.id, due_at))
                self.is_asleep = True
                self._alarm.set(None)
            return self.is_asleep

    def break_down(self) -> None:
        """Called while handling an error of the referee's, or of the stored game: this table stops, and no other."""
        log.exception("table %d has stopped", self.snapshot.setup.id)
        change = self._begin()
        if change.state.is_open:
            change.close(Closing.BROKEN)
            closed = storage.set_stage(change.setup.id, change.state, change.now)
            self._services.spawn(self._services.database.commit([closed]))
        self._publish(change)

    # Publishing

    def subscribe(self, watcher: Callable[[], None]) -> None:
        """It is called whenever there is a new snapshot."""
        self._watchers.append(watcher)

    def unsubscribe(self, watcher: Callable[[], None]) -> None:
        self._watchers.remove(watcher)

    def _publish(self, change: TableChange) -> None:
        if change.game is not self._game:
            self._game = change.game
            self._views = Views(change.setup.rules)
        self.snapshot = self._take_snapshot(change.setup, change.state)
        self._program_seats.follow(self.snapshot)
        due = deadlines.next_due(change.setup, change.state, self._game, change.pace, self.snapshot.stopped)
        self._alarm.set(None if self._offline else due)
        self._services.stalls.watch_until(max(self.snapshot.due.values(), default=0))
        if self._offline or not self._is_passing_by():
            self._tell_watchers()

    def _is_passing_by(self) -> bool:
        """Only computer players and switches have a claim to answer, so the next snapshot is a moment away."""
        snapshot = self.snapshot
        if snapshot.deciding or snapshot.state.pause or snapshot.state.decoy or not snapshot.questions:
            return False
        return all(PASS in moves for moves in snapshot.questions.values())

    def _tell_watchers(self) -> None:
        for watcher in self._watchers.copy():
            watcher()

    def _take_snapshot(self, setup: Setup, state: TableState) -> Snapshot:
        game = self._game
        is_playing = state.stage is Stage.PLAYING
        deciding = deadlines.people_deciding(state, game)
        stopped = self._stopped_seats(state)
        due: dict[int, float] = {}
        for seat, moves in deciding.items():
            if seat not in stopped and deadlines.has_deadline(setup, state, moves):
                due[seat] = deadlines.deadline(setup, state, state.people[seat], moves)
        if is_playing and game.needs_deal and not state.pause and not setup.is_private:
            deal = deadlines.deal_due(state, self._services.settings.pace, stopped)
            due = {} if deal is None else dict.fromkeys(state.people, deal)
        return Snapshot(
            setup=setup,
            state=state,
            events=tuple(game.events),
            questions=MappingProxyType(game.questions if is_playing else {}),
            deciding=MappingProxyType(deciding),
            due=MappingProxyType(due),
            stopped=stopped,
            views=self._views,
        )

    # Acting without a press

    async def _act(self) -> None:
        """Does whatever is due. A press may come in between, so everything is checked again under the lock."""
        try:
            seen = self.snapshot
            chosen = await self._think(seen)
            preferences = await self._preferences_for_deal(seen)
            async with self._change() as change:
                if seen.number == self.snapshot.number:
                    self._do_what_is_due(change, chosen, preferences)
        except RefusalError:
            pass  # `_change` has set the alarm to try again
        except sqlite3.DatabaseError:
            self._alarm.set(self._services.clock.now() + RETRY)
        except Exception:
            self.break_down()

    async def _think(self, snapshot: Snapshot) -> dict[int, Move]:
        """The moves of computer players and substitutes, each from its own view."""
        state = snapshot.state
        chosen = {}
        for seat, moves in snapshot.questions.items():
            person = state.seats[seat]
            if state.pause or state.held or state.has_answered(seat) or (person and not person.away):
                continue
            level = SUBSTITUTE_LEVEL if person else state.level
            if level == PROGRAM_LEVEL:
                if move := await self._program_seats.choose(snapshot, seat):
                    chosen[seat] = move
                    continue
                level = DEFAULT_LEVEL
            view = snapshot.whole_view(seat)
            chance = snapshot.setup.script.chance_for(view) if snapshot.setup.script else self._computers_chance
            # A claim never waits for spare time, or the wait would give it away.
            async with self._services.table_work.turn(Urgency.TURN if PASS in moves else Urgency.COMPUTER) as work:
                try:
                    chosen[seat] = await work(choose, level, view, moves, chance)
                except Exception:
                    log.exception("a computer player at table %d could not choose", snapshot.setup.id)
                    chosen[seat] = timeout_move(view, moves)
        return chosen

    async def _preferences_for_deal(self, snapshot: Snapshot) -> dict[int, Preferences]:
        if snapshot.questions or snapshot.state.stage is not Stage.PLAYING:
            return {}
        choices = self._services.choices
        guild_id = snapshot.setup.guild_id
        return {seat: await choices.preferences(guild_id, each.user_id) for seat, each in snapshot.state.people.items()}

    def _do_what_is_due(
        self, change: TableChange, chosen: dict[int, Move], preferences: dict[int, Preferences]
    ) -> None:
        state = change.state
        stopped = self._stopped_seats(state)
        due = deadlines.next_due(change.setup, state, change.game, change.pace, stopped)
        if due is None or due > change.now or self._offline:
            return
        if state.stage is Stage.LOBBY:
            change.close(Closing.EXPIRED)
        elif state.pause:
            change.give_up_waiting()
        elif deadlines.waits_for_decoy(state, change.game):
            change.end_decoy()
        elif deadlines.waits_for_next_hand(change.setup, state, change.game):
            change.save(Pause.ALONE)
        elif change.game.needs_deal:
            change.deal(preferences)
        else:
            for seat, moment in deadlines.due_by_seat(change.setup, state, change.game, change.pace, stopped).items():
                if moment <= change.now and not change.steps and not change.state.has_answered(seat):
                    _answer(change, seat, chosen)


def _answer(change: TableChange, seat: int, chosen: dict[int, Move]) -> None:
    person = change.state.seats[seat]
    if person and not person.away:
        change.answer_for(seat)
    elif seat in chosen:
        change.answer(seat, chosen[seat])
