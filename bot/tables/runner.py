"""The owner of one table: it takes a press or a timeout, commits the change, and then tells its watchers.

It never waits on Discord. Watchers read only `sitting`, `number`, `questions`, `events` and `view`, which hold nothing
that is not committed.
"""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable
from random import Random

from bot.clock import Alarm
from bot.club import ledger
from bot.errors import RefusalError
from bot.services import Services
from bot.store import games, open_tables
from bot.store.database import Statement, run
from bot.tables import timing
from bot.tables.change import Change
from bot.tables.sitting import Closing, Setup, Sitting, Stage
from bot.workshop import Urgency
from engine.play.apply import show
from engine.play.events import Event
from engine.play.game import Game
from engine.play.moves import Move
from engine.play.table import View
from engine.players import choose

SUBSTITUTE_LEVEL = "normal"
RETRY = 3.0  # after the database has refused a change
log = logging.getLogger(__name__)


class Runner:
    def __init__(self, services: Services, setup: Setup, sitting: Sitting, events: Iterable[Event] = ()) -> None:
        self.services, self.setup, self.sitting = services, setup, sitting
        self._game = Game(setup.rules, events)
        self.events, self.questions = self._game.events.copy(), self._game.questions
        self.watchers: list[Callable[[], None]] = []
        self.stopped_at: float | None = None  # since when the clocks stand still, through no fault of the players
        self._offline = False
        self._views: dict[int | None, tuple[View, int]] = {}
        self._turn = asyncio.Lock()
        self._alarm = Alarm(services.clock, lambda: services.spawn(self._act()))
        self._whim = Random(services.chance.random())  # for computer players, who must learn nothing of the walls

    @property
    def number(self) -> int:
        return len(self.events)

    def view(self, viewer: int | None) -> View:
        """Take a snapshot of it before awaiting anything."""
        view, seen = self._views.get(viewer) or (View(self.setup.rules, viewer=viewer), 0)
        for event in self.events[seen:]:
            show(view, event.seen_by(viewer))
        self._views[viewer] = view, self.number
        return view

    def go_offline(self, since: float) -> None:
        """Players cannot reach the bot, so their clocks stop."""
        self._offline, self.stopped_at = True, self.stopped_at or since
        self._alarm.set(None)

    def go_online(self) -> None:
        self._offline = False
        self._alarm.set(self.services.clock.now())

    @contextlib.asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        """Commits what the block does. A refusal, or a database that cannot write, undoes it all."""
        async with self._turn:
            now = self.services.clock.now()
            sitting = self.sitting if self.stopped_at is None else self.sitting.delayed(now - self.stopped_at)
            change = Change(self.setup, sitting, self._game, now, self.services.chance)
            try:
                yield change
                if change.sitting != self.sitting or change.steps:
                    await self._save(change)
            except RefusalError:
                self._undo()
                raise
            except sqlite3.OperationalError as error:
                log.warning("table %d cannot be saved: %s", self.setup.id, error)
                self._undo()
                self.stopped_at = self.stopped_at or now
                self._alarm.set(now + RETRY)
                raise RefusalError("storage") from None
            except Exception:
                self.break_down()
                raise RefusalError("broken") from None
            self.stopped_at = now if self._offline else None
            self._publish(change)

    async def _save(self, change: Change) -> None:
        database, before = self.services.database, self.sitting.stage
        if change.sitting.stage is not Stage.FINISHED or before is Stage.FINISHED:
            await database.commit(statements(change, before))
            return
        async with database.transaction() as transaction:
            await run(transaction, statements(change, before))
            await ledger.record(self.services, transaction, change)

    def break_down(self) -> None:
        """Called while handling an error that nothing foresaw: this table stops, and no other."""
        log.exception("table %d has stopped", self.setup.id)
        before = self.sitting.stage
        change = Change(self.setup, self.sitting, self._game, self.services.clock.now(), self.services.chance)
        change.close(Closing.BROKEN)
        if change.sitting.stage is not before:
            closed = games.set_stage(self.setup.id, change.sitting, change.now)
            self.services.spawn(self.services.database.commit([closed]))
        self._publish(change)

    def _undo(self) -> None:
        if self._game.number != self.number:
            self._game = Game(self.setup.rules, self.events)

    def _publish(self, change: Change) -> None:
        self.sitting = change.sitting
        self.events += (event for step in change.steps for event in step.events)
        self.questions = self._game.questions if self.sitting.stage is Stage.PLAYING else {}
        self._alarm.set(None if self._offline else self._next_due(self.sitting))
        for watcher in self.watchers.copy():
            watcher()

    def _next_due(self, sitting: Sitting) -> float | None:
        return timing.next_due(self.setup, sitting, self._game, self.services.settings.pace)

    async def _act(self) -> None:
        """Does whatever is due. A press may come in between, so everything is checked again under the lock."""
        try:
            number, chosen = self.number, await self._think()
            people = self.sitting.people.items() if self._game.needs_deal else ()
            preferences = {
                s: await self.services.choices.preferences(self.setup.guild_id, p.user_id) for s, p in people
            }
            async with self.change() as change:
                sitting, due = change.sitting, self._next_due(change.sitting)
                if due is None or due > change.now:
                    return
                if sitting.stage is Stage.LOBBY or sitting.pause:
                    change.close(Closing.EXPIRED if sitting.stage is Stage.LOBBY else Closing.ABANDONED)
                elif change.game.needs_deal:
                    change.deal(preferences)
                elif number == self.number:
                    self._answer_due(change, chosen)
        except RefusalError:
            pass  # `change` has dealt with it
        except sqlite3.OperationalError:
            self._alarm.set(self.services.clock.now() + RETRY)
        except Exception:
            self.break_down()

    async def _think(self) -> dict[int, Move]:
        """The moves of computer players and substitutes, each from its own view."""
        sitting, number, chosen = self.sitting, self.number, {}
        for seat, moves in () if sitting.pause else self.questions.items():
            person = sitting.seats[seat]
            if (not person or person.away) and not sitting.has_answered(seat) and number == self.number:
                level = SUBSTITUTE_LEVEL if person else sitting.level
                view = self.view(seat).snapshot()
                async with self.services.workshop.turn(Urgency.COMPUTER) as work:
                    chosen[seat] = await work(choose, level, view, moves, self._whim)
        return chosen

    def _answer_due(self, change: Change, chosen: dict[int, Move]) -> None:
        for seat, due in timing.due_by_seat(
            self.setup, change.sitting, change.game, self.services.settings.pace
        ).items():
            person = change.sitting.seats[seat]
            if due > change.now or change.steps or change.sitting.has_answered(seat):
                continue
            if person and not person.away:
                change.answer_for(seat)
            elif seat in chosen:
                change.answer(seat, chosen[seat])


def statements(change: Change, before: Stage) -> list[Statement]:
    game_id, sitting = change.setup.id, change.sitting
    found = [open_tables.save_sitting(game_id, sitting, change.now), *games.add_steps(game_id, change.steps)]
    if sitting.stage is not before:
        found.append(games.set_stage(game_id, sitting, change.now))
        found += games.add_seats(game_id, sitting) if sitting.stage is Stage.PLAYING else ()
    return found
