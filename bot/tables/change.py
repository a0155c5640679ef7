"""One change to a table, worked out in memory. The runner then commits all of it or none."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Any

from bot.base.errors import RefusalError
from bot.base.store.choices import Preferences
from bot.tables import reactions, saving
from bot.tables.deadlines import deadline, is_on_claim_clock, people_deciding
from bot.tables.decoys import draw_decoy
from bot.tables.stakes import has_stakes
from bot.tables.state import Badge, Closing, Pause, Person, Reaction, Stage, TableState
from bot.tables.store.games import Setup
from bot.tables.switches import open_to, switched_move, timeout_move
from bot.tables.terms import terms_of, yet_to_accept
from bot.tables.time_limits import NO_CLOCK, claim_seconds, time_limit
from engine.play.events import Discarded, Event, RiichiStood
from engine.play.game import Game
from engine.play.moves import PASS, Answers, Move, Verb, parse_move
from engine.play.unseen import ends_with_offer
from engine.play.wall import shuffled_wall
from engine.records.record import Step
from engine.variants.mix import with_cards_drawn

TIMEOUTS_BEFORE_SUBSTITUTE = 2
MOST_ACCEPTED = 8  # terms that a person is remembered to have accepted, in case the lobby goes back to them
LONGEST_GRACE = 5.0  # seconds that are given back for a question's way to its player
_ASKED_IN_THE_OPEN = (Verb.REVEAL, Verb.LOCK)  # everyone knows who is asked these
_WRONG_STAGE = {Stage.LOBBY: "not_started", Stage.PLAYING: "started"}


@dataclass
class TableChange:
    setup: Setup
    state: TableState
    game: Game
    now: float
    chance: Random
    steps: list[Step] = field(default_factory=list)
    pace: float = 1.0
    decoy_chance: Random = field(default_factory=SystemRandom)
    seated_late: list[int] = field(default_factory=list)  # the seats that people have just taken over
    has_moved: bool = False  # a saved game goes on in another channel

    # The lobby

    def join(self, person: Person) -> None:
        if self.state.seat_of(person.user_id) is not None:
            return
        self.require(Stage.LOBBY)
        if len(self.state.seats) == self.setup.rules.seats:
            raise RefusalError("full")
        self.set(seats=(*self.state.seats, person))

    def accept(self, user_id: int, key: str = "") -> None:
        """`key` names the terms that the person was shown. Without one, they are those that the lobby opened with."""
        if self.state.stage is Stage.LOBBY:
            seat = self.seat_of(user_id)
            key = key or self.state.first_terms
            earlier = [each for each in self.state.people[seat].accepted if each != key]
            self.update(seat, accepted=(*earlier, key)[-MOST_ACCEPTED:])

    @contextlib.contextmanager
    def amending(self, user_id: int) -> Iterator[None]:
        """Around a change of terms. Its author accepts the new ones if they had accepted the old."""
        self.require(Stage.LOBBY)
        seat = self.state.seat_of(user_id)
        had_accepted = seat is not None and self.state.people[seat] not in yet_to_accept(self.setup, self.state)
        yield
        if had_accepted:
            self.accept(user_id, terms_of(self.setup, self.state).key)

    def set_terms(self, setup: Setup) -> None:
        """Other rules or another clock. Other rules get a wall of their own, and new cards if they have any."""
        self.require(Stage.LOBBY)
        if len(self.state.seats) > setup.rules.seats:
            raise RefusalError("too_many_seated", seats=setup.rules.seats)
        has_new_rules = setup.rules is not self.setup.rules
        self.setup = setup
        if has_new_rules:
            self.setup = replace(setup, rules=with_cards_drawn(setup.rules, self.chance))
            self.game = Game(self.setup.rules)
            self.seal_wall()

    def start(self, badges: Mapping[int, Badge], ranked_people: int, dealer_id: int | None = None) -> None:
        """Computer players fill the table, and seats are drawn, apart from that dealer's. `badges` are by user."""
        self.require(Stage.LOBBY)
        seats: list[Person | None] = [None] * (self.setup.rules.seats - len(self.state.seats))
        for person in self.state.people.values():
            seats.append(replace(person, badge=badges.get(person.user_id, Badge()), accepted=()))
        if script := self.setup.script:
            seats.insert(script.seat, seats.pop())
        else:
            self.chance.shuffle(seats)
            seats.sort(key=lambda person: not (person and person.user_id == dealer_id))
        is_limited = self.state.invited_only or self.state.role_id
        self.set(seats=tuple(seats), stage=Stage.PLAYING, invited=self.state.invited if is_limited else ())
        self.set(ranked_people=ranked_people, since=self.now)
        self.deal({})

    # Play

    def deal(self, preferences: Mapping[int, Preferences]) -> None:
        """Each hand begins with a full bank, and with no-calls as its player has it in `preferences`, by seat."""
        self._seat_newcomers()
        bank = time_limit(self.setup.clock).bank
        for seat, person in self.state.people.items():
            no_calls = preferences[seat].no_calls if seat in preferences else person.no_calls
            self.update(seat, bank=bank, no_calls=no_calls, auto_discard=False, slam="ready", order=())
        self.set(slammed=None, waits=self.state.waits.after_playing(self.now - self.state.since))
        self._record({}, self.game.number, self._deal_next_wall())

    def _deal_next_wall(self) -> list[Event]:
        if script := self.setup.script:
            return script.deal(self.game)
        assert self.state.next_wall
        return self.game.deal(self.state.next_wall)

    def _seat_newcomers(self) -> None:
        """In the last computer player's seat, so that the others keep their numbers."""
        for request in self.state.requests:
            if request.status == "granted":
                seats = list(self.state.seats)
                seat = max(seat for seat, person in enumerate(seats) if not person)
                seats[seat] = replace(request.person, came_late=True)
                others = tuple(other for other in self.state.requests if other is not request)
                self.set(seats=tuple(seats), requests=others, taken_over=True)
                self.seated_late.append(seat)

    def seal_wall(self) -> None:
        needs_wall = self.game.needs_deal and not self.setup.script
        self.set(next_wall=shuffled_wall(self.setup.rules, self.chance) if needs_wall else None)

    def press(self, seat: int, number: int, index: int | None) -> None:
        """A person's own answer: the place of a move among those open to them, or None for "Next hand"."""
        self.require(Stage.PLAYING)
        self.come_back(seat)
        if self.state.pause:
            raise RefusalError(f"paused_{self.state.pause}")
        moves = self.game.questions.get(seat, ())
        fits = self.game.needs_deal if index is None else 0 <= index < len(moves)
        if number != self.game.number or self.state.has_answered(seat) or self.state.held or not fits:
            raise RefusalError("stale")
        if index is None:
            self.set(answers=(*self.state.answers, (seat, "")))
            return
        person = self.state.people[seat]
        if moves[index] not in open_to(person, moves):
            raise RefusalError("switched_off")
        if not is_on_claim_clock(self.state, moves):
            time_left = deadline(self.setup, self.state, person, moves) - self.now
            self.update(seat, bank=max(0, min(person.bank, time_left)))
        self.answer(seat, moves[index], in_person=True)

    def answer_for(self, seat: int) -> None:
        """A person's switch has decided, or their time is up."""
        person = self.state.people[seat]
        player = self.game.state.players[seat]
        moves = self.game.questions[seat]
        if move := switched_move(person, player, moves):
            self.answer(seat, move, in_person=move.verb is not Verb.DISCARD or bool(player.riichi))
            return
        if self.setup.clock == NO_CLOCK and (PASS not in moves or saving.saves_alone(self.setup, self.state)):
            self.step_away(seat)
            return
        if not is_on_claim_clock(self.state, moves):  # letting a claim lapse is a fair way to pass
            self.update(seat, bank=0, timeouts=person.timeouts + 1)
        # The substitute shows on the plate, so it never arrives over a claim, which only its holder knows of.
        if person.timeouts + 1 >= TIMEOUTS_BEFORE_SUBSTITUTE and PASS not in moves:
            self.step_away(seat)
        self.answer(seat, timeout_move(self.game.view(seat), moves))

    def answer(self, seat: int, move: Move, *, in_person: bool = False) -> None:
        game = self.game
        if PASS not in game.questions[seat]:
            self._count_turn(seat, in_person=in_person)
        answers = self._answers() | {seat: move}
        answers |= dict.fromkeys(game.outranked(answers), PASS)
        is_complete = len(answers) == len(game.questions)
        if is_complete:
            self._note_wait(ended_by=seat)
        if is_complete and (not self.state.decoy or self.now >= self.state.since + self.state.decoy):
            self._record(answers, game.number, game.play(answers))
        else:
            self.set(answers=tuple((other, str(answer)) for other, answer in answers.items()))

    def end_decoy(self) -> None:
        if self.state.held:
            self.set(held=False, decoy=0, since=self.now)
        else:
            answers = self._answers()
            self._record(answers, self.game.number, self.game.play(answers))

    def _answers(self) -> dict[int, Move]:
        return {seat: parse_move(text, self.game.rules) for seat, text in self.state.answers}

    def _count_turn(self, seat: int, *, in_person: bool) -> None:
        if not (person := self.state.seats[seat]):
            return
        if in_person:
            self.update(seat, turns_played=person.turns_played + 1)
        else:
            self.update(seat, turns_missed=person.turns_missed + 1)

    def _note_wait(self, ended_by: int) -> None:
        if not self.state.hides_claims:
            return
        seconds = self.now - self.state.since
        waits = self.state.waits.after_playing(seconds)
        if PASS in self.game.questions[ended_by] and not self._is_asked_in_the_open():
            table = self.game.state
            seconds = min(seconds, claim_seconds(self.setup.clock) + LONGEST_GRACE)  # no decoy imitates an outage
            waits = waits.after_claim(seconds, by_next=ended_by == table.others(table.turn)[0] and not table.kan)
        self.set(waits=waits)

    def _is_asked_in_the_open(self) -> bool:
        return any(move.verb in _ASKED_IN_THE_OPEN for moves in self.game.questions.values() for move in moves)

    def credit(self, seat: int, seconds: float) -> None:
        """Gives back time in which the person could not see the open question, but never more than it has taken."""
        taken = max(0, self.now - self.state.since)
        self.update(seat, credit=min(taken, self.state.people[seat].credit + seconds))

    def _record(self, answers: Answers, number: int, events: list[Event]) -> None:
        self.steps.append(Step(number, answers, events))
        self.set(answers=(), since=self.now, paused_at=self.now, decoy=0)
        self.seal_wall()
        for seat, person in self.state.people.items():
            if person.credit:
                self.update(seat, credit=0)
        for event in events:
            self._notice(event)
        script = self.setup.script
        if self.game.over or (script and script.is_played_out(self.game.state)):
            self.set(stage=Stage.FINISHED, pause=None)
        elif self.state.hides_claims and ends_with_offer(events) and not self._is_asked_in_the_open():
            self._draw_decoy()

    def react(self, seat: int, reaction: Reaction) -> None:
        self.require(Stage.PLAYING)
        person = self.state.people[seat]
        self._reseat(seat, reactions.reacting(person, reaction, between_hands=self.game.needs_deal))

    def _notice(self, event: Event) -> None:
        for seat, person in enumerate(self.state.seats):
            if person and person.reaction:
                self._reseat(seat, reactions.after_event(person, event, self.setup.rules.seats))
        if isinstance(event, RiichiStood) and event.seat in self.state.people:
            self.update(event.seat, auto_discard=True)
        elif isinstance(event, Discarded):
            person = self.state.people.get(event.seat)
            if person and person.slam == "armed":
                self.set(slammed=event.seat)
                self.update(event.seat, slam="used")
            else:
                self.set(slammed=None)

    def _draw_decoy(self) -> None:
        state = self.state
        is_claim_open = any(PASS in moves for moves in self.game.questions.values())
        is_claimed = is_claim_open and bool(people_deciding(state, self.game))
        clock = claim_seconds(self.setup.clock)
        seconds = draw_decoy(state.waits, clock, self.decoy_chance, pace=self.pace, is_claimed=is_claimed)
        self.set(waits=state.waits.after_offer(), decoy=seconds, held=seconds > 0 and not is_claim_open)

    # Coming and going

    def step_away(self, seat: int) -> None:
        self.update(seat, away=True)
        people = self.state.people.values()
        if not people or not all(person.away for person in people):
            return
        if saving.saves_alone(self.setup, self.state):
            self.save(Pause.ALONE)
        elif self.setup.tournament_id is None:  # a round cannot wait, so there the substitutes play it out
            self.pause(Pause.AWAY)

    def come_back(self, seat: int) -> None:
        person = self.state.people[seat]
        if person.away or person.timeouts:
            self.update(seat, away=False, timeouts=0)
        if self.state.pause is Pause.AWAY:
            self.unpause()
        if person.away and self.setup.clock == NO_CLOCK:
            self.credit(seat, self.now - self.state.since)

    def leave(self, seat: int) -> None:
        if self.state.stage is Stage.LOBBY:
            user_id = self.state.people[seat].user_id
            self.set(seats=self.state.seats[:seat] + self.state.seats[seat + 1 :])
            self.decline(user_id)
            return
        self.update(seat, left=True)
        self.step_away(seat)
        if self.state.people:
            self._adjourn_if_agreed()
        elif not has_stakes(self.setup, self.state):
            self.close(Closing.LEFT)
        elif self.state.pause is Pause.AWAY or self.state.is_saved:
            self.unpause()

    def decline(self, user_id: int) -> None:
        """Gives up a seat that a lobby keeps for someone who signed up. A lobby that is nobody's closes."""
        is_gathered = bool(self.state.gathering_id)
        if is_gathered:
            self.set(invited=tuple(other for other in self.state.invited if other != user_id))
        if not self.state.people and not (is_gathered and self.state.invited):
            self.close(Closing.CANCELLED)

    def give_up_waiting(self) -> None:
        """The table has stayed paused for too long."""
        if saving.saves_alone(self.setup, self.state):
            self.save(Pause.ALONE)
        elif self.state.pause is Pause.AWAY and has_stakes(self.setup, self.state):
            self._leave_to_substitutes()
        else:
            self.close(Closing.ABANDONED)

    def _leave_to_substitutes(self) -> None:
        for seat in self.state.people:
            self.leave(seat)

    def pause(self, cause: Pause) -> None:
        if self.state.is_open and not self.state.is_saved:
            self.set(pause=cause, paused_at=self.state.paused_at if self.state.pause else self.now)

    def unpause(self) -> None:
        if self.state.pause:
            self.set(pause=None, since=self.state.since + self.now - self.state.paused_at)

    def close(self, cause: Closing) -> None:
        if self.state.is_open:
            self.set(stage=Stage.CLOSED, closing=cause, pause=None)

    # Saving

    def save(self, cause: Pause) -> None:
        if self.state.stage is not Stage.PLAYING or self.state.is_saved:
            return
        self.pause(cause)
        requests = tuple(request for request in self.state.requests if request.status == "declined")
        self.set(saving=saving.saving_of(self.setup, self.state, self.game.state, cause, self.now), requests=requests)

    def vote_to_adjourn(self, seat: int, *, agrees: bool) -> None:
        self.require(Stage.PLAYING)
        if not saving.can_adjourn(self.state):
            raise RefusalError("adjourn_alone")
        self.update(seat, adjourns=agrees)
        self._adjourn_if_agreed()

    def _adjourn_if_agreed(self) -> None:
        if saving.is_adjournment_agreed(self.state):
            self.save(Pause.ADJOURNED)

    def wake(self, channel_id: int, parent_id: int) -> None:
        """Everyone has their seat back, and the open question has its whole time again."""
        if not self.state.is_saved:
            return
        for seat in self.state.people:
            self.update(seat, away=False, timeouts=0, credit=0, adjourns=False, back_at=0)
        self.set(pause=None, since=self.now, paused_at=self.now)
        if channel_id != self.setup.channel_id:
            self.setup = replace(self.setup, channel_id=channel_id)
            self.set(parent_id=parent_id)
            self.has_moved = True

    def lapse(self) -> None:
        """A game with stakes is played out, so that nobody escapes a loss by staying away."""
        if has_stakes(self.setup, self.state):
            self._leave_to_substitutes()
        else:
            self.close(Closing.LAPSED)

    # Helpers

    def seat_of(self, user_id: int) -> int:
        if not self.state.is_open:
            raise RefusalError("table_over")
        if (seat := self.state.seat_of(user_id)) is None:
            raise RefusalError("no_seat")
        return seat

    def require(self, stage: Stage) -> None:
        if self.state.stage is not stage:
            raise RefusalError(_WRONG_STAGE.get(self.state.stage, "table_over"))

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def update(self, seat: int, **fields: Any) -> None:
        person = self.state.seats[seat]
        assert person
        self._reseat(seat, replace(person, **fields))

    def _reseat(self, seat: int, person: Person) -> None:
        seats = list(self.state.seats)
        seats[seat] = person
        self.set(seats=tuple(seats))
