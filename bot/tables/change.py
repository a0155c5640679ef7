"""One change to a table, worked out in memory. The runner then commits all of it or none."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from bot.errors import RefusalError
from bot.store.choices import Preferences
from bot.tables import timing
from bot.tables.sitting import CLOCKS, Badge, Closing, Pause, Person, Setup, Sitting, Stage
from engine.play.events import Discarded, Event, RiichiStood
from engine.play.game import Game
from engine.play.moves import PASS, Answers, Move, parse_move
from engine.play.wall import shuffled_wall
from engine.records.record import Step

TIMEOUTS_BEFORE_SUBSTITUTE = 2


@dataclass
class Change:
    setup: Setup
    sitting: Sitting
    game: Game
    now: float
    chance: Random
    steps: list[Step] = field(default_factory=list)

    # The lobby

    def join(self, person: Person) -> None:
        if self.sitting.seat_of(person.user_id) is None:
            self.require(Stage.LOBBY)
            if len(self.sitting.seats) == self.setup.rules.seats:
                raise RefusalError("full")
            self.set(seats=(*self.sitting.seats, person))

    def start(self, badges: Mapping[int, Badge]) -> None:
        """Computer players fill the table, and seats are drawn. `badges` are by user."""
        self.require(Stage.LOBBY)
        seats: list[Person | None] = [None] * (self.setup.rules.seats - len(self.sitting.seats))
        seats += (replace(person, badge=badges.get(person.user_id, Badge())) for person in self.sitting.people.values())
        self.chance.shuffle(seats)
        self.set(seats=tuple(seats), stage=Stage.PLAYING)
        self.deal({})

    # Play

    def deal(self, preferences: Mapping[int, Preferences]) -> None:
        """Each hand begins with a full bank, and with no-calls as its player has it in `preferences`, by seat."""
        for seat, person in self.sitting.people.items():
            no_calls = preferences[seat].no_calls if seat in preferences else person.no_calls
            bank = CLOCKS[self.setup.clock].bank
            self.update(seat, bank=bank, no_calls=no_calls, auto_discard=False, slam="ready", order=())
        assert self.sitting.next_wall
        self._record({}, self.game.number, self.game.deal(self.sitting.next_wall))

    def seal_wall(self) -> None:
        self.set(next_wall=shuffled_wall(self.setup.rules, self.chance) if self.game.needs_deal else None)

    def press(self, seat: int, number: int, index: int | None) -> None:
        """A person's own answer: the place of a move among those open to them, or None for "Next hand"."""
        self.require(Stage.PLAYING)
        self.come_back(seat)
        if self.sitting.pause:
            raise RefusalError(f"paused_{self.sitting.pause}")
        moves = self.game.questions.get(seat, ())
        fits = self.game.needs_deal if index is None else 0 <= index < len(moves)
        if number != self.game.number or self.sitting.has_answered(seat) or not fits:
            raise RefusalError("stale")
        if index is None:
            self.set(answers=(*self.sitting.answers, (seat, "")))
            return
        person = self.sitting.people[seat]
        if moves[index] not in timing.open_to(person, moves):
            raise RefusalError("switched_off")
        self.update(seat, bank=max(0, min(person.bank, timing.deadline(self.setup, self.sitting, person) - self.now)))
        self.answer(seat, moves[index])

    def answer_for(self, seat: int) -> None:
        """A person's switch has decided, or their time is up."""
        person, moves = self.sitting.people[seat], self.game.questions[seat]
        if not (move := timing.switched_move(person, self.game.state.players[seat], moves)):
            move = timing.timeout_move(self.game.view(seat), moves)
            self.update(seat, bank=0, timeouts=person.timeouts + 1)
            # The substitute shows on the plate, so it never arrives over a claim, which only its holder knows of.
            if person.timeouts + 1 >= TIMEOUTS_BEFORE_SUBSTITUTE and PASS not in moves:
                self.step_away(seat)
        self.answer(seat, move)

    def answer(self, seat: int, move: Move) -> None:
        game = self.game
        answers = {other: parse_move(text, game.rules) for other, text in self.sitting.answers} | {seat: move}
        answers |= dict.fromkeys(game.outranked(answers), PASS)
        if len(answers) < len(game.questions):
            self.set(answers=tuple((other, str(answer)) for other, answer in answers.items()))
        else:
            self._record(answers, game.number, game.play(answers))

    def _record(self, answers: Answers, number: int, events: list[Event]) -> None:
        self.steps.append(Step(number, answers, events))
        self.set(answers=(), since=self.now, paused_at=self.now, slammed=self.sitting.slammed if answers else None)
        self.seal_wall()
        people = self.sitting.people
        for event in events:
            if isinstance(event, RiichiStood) and event.seat in people:
                self.update(event.seat, auto_discard=True)
            elif isinstance(event, Discarded):
                slams = event.seat in people and people[event.seat].slam == "armed"
                self.set(slammed=event.seat if slams else None)
                if slams:
                    self.update(event.seat, slam="used")
        if self.game.over:
            self.set(stage=Stage.FINISHED, pause=None)

    # Coming and going

    def step_away(self, seat: int) -> None:
        self.update(seat, away=True)
        # A tournament's round must end, so the substitutes play it out.
        if all(person.away for person in self.sitting.people.values()) and self.setup.tournament_id is None:
            self.pause(Pause.AWAY)

    def come_back(self, seat: int) -> None:
        if (person := self.sitting.people[seat]).away or person.timeouts:
            self.update(seat, away=False, timeouts=0)
        if self.sitting.pause is Pause.AWAY:
            self.unpause()

    def leave(self, seat: int) -> None:
        if self.sitting.stage is Stage.LOBBY:
            self.set(seats=self.sitting.seats[:seat] + self.sitting.seats[seat + 1 :])
        else:
            self.update(seat, left=True)
            self.step_away(seat)
        if not self.sitting.people and self.setup.tournament_id is None:
            self.close(Closing.CANCELLED if self.sitting.stage is Stage.LOBBY else Closing.LEFT)

    def pause(self, cause: Pause) -> None:
        if self.sitting.is_open:
            self.set(pause=cause, paused_at=self.sitting.paused_at if self.sitting.pause else self.now)

    def unpause(self) -> None:
        if self.sitting.pause:
            self.set(pause=None, since=self.sitting.since + self.now - self.sitting.paused_at)

    def close(self, cause: Closing) -> None:
        if self.sitting.is_open:
            self.set(stage=Stage.CLOSED, closing=cause, pause=None)

    # Helpers

    def seat_of(self, user_id: int) -> int:
        if not self.sitting.is_open:
            raise RefusalError("table_over")
        if (seat := self.sitting.seat_of(user_id)) is None:
            raise RefusalError("no_seat")
        return seat

    def require(self, stage: Stage) -> None:
        if self.sitting.stage is not stage:
            raise RefusalError(
                {Stage.LOBBY: "not_started", Stage.PLAYING: "started"}.get(self.sitting.stage, "table_over")
            )

    def set(self, **fields: Any) -> None:
        self.sitting = replace(self.sitting, **fields)

    def update(self, seat: int, **fields: Any) -> None:
        seats, person = self.sitting.seats, self.sitting.seats[seat]
        assert person
        self.set(seats=(*seats[:seat], replace(person, **fields), *seats[seat + 1 :]))
