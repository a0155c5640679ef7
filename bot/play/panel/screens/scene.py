"""Everything that one private panel is drawn from. Two equal scenes look the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import discord

from bot.base.catalogue import Words, words
from bot.base.store.choices import Preferences
from bot.play.captions import NO_AVATARS, seat_plates, without_names
from bot.play.panel.screens.clock import ShownClock, shown_clock
from bot.play.panel.screens.saving import SavingShown, private_total, saving_shown
from bot.play.reactions import with_reactions
from bot.tables.snapshot import Snapshot, arranged
from bot.tables.state import Closing, Pause, Person, Stage
from bot.tables.store.games import Setup
from bot.tables.terms import Terms, terms_of
from engine.coach import Advice
from engine.play.moves import Move
from engine.play.table import View
from engine.tiles import Tile
from render.captions import Plate

_UNSHOWN: dict[str, Any] = dict.fromkeys(
    ("bank", "credit", "timeouts", "turns_played", "turns_missed", "reaction_left", "back_at"), 0
)


@dataclass(frozen=True)
class Draft:
    """What the player has begun on the panel and not finished."""

    number: int = 0
    verb: str = ""  # the kind of move being chosen
    picked: tuple[int, ...] = ()  # places in the hand
    page: str = ""  # "more", "leave" or "arrange"
    note: str = ""  # why the last press was refused
    advice: tuple[Advice, ...] = ()  # the coach's, once it has been asked for
    picture: bool = False  # asked for with the data saver on, until the player's next move
    numbers: bool = False  # the advice is shown with its figures

    def carried_to(self, snapshot: Snapshot, user_id: int) -> "Draft":
        """A draft lapses with its question. A page never closes by itself, which would put tiles under the thumb."""
        seat = snapshot.state.seat_of(user_id)
        number = snapshot.number_for(seat)
        if self.number == number:
            return self
        if not snapshot.questions:  # the hand is over
            return Draft(number, page="" if self.page == "arrange" else self.page)
        lifted = self.picked if self.page == "arrange" and seat not in snapshot.deciding else ()
        return Draft(number, picked=lifted, page=self.page, picture=self.picture)


class PictureSubject(NamedTuple):
    """What makes a new picture worth sending: a decision, a result, or a change in the player's own hand."""

    hand: int
    is_result: bool
    own: tuple[object, ...]
    question: int | None

    def is_shown_by(self, drawn: "PictureSubject | None") -> bool:
        if not drawn:
            return False
        return self == drawn or (self.question is None and self == drawn._replace(question=None))


@dataclass(frozen=True)
class Scene:
    setup: Setup
    stage: Stage
    pause: Pause | None
    closing: Closing | None
    seat: int
    person: Person
    preferences: Preferences
    plates: tuple[Plate, ...]
    number: int
    moves: tuple[Move, ...]  # all that the referee offers, if the person has yet to decide
    clock: ShownClock | None
    answered: bool
    slammed: int | None
    draft: Draft
    asleep: bool  # its token is about to die
    emoji: Mapping[Tile, discord.PartialEmoji]
    say: Words
    view: View = field(compare=False)
    saving: SavingShown = field(default_factory=SavingShown)
    total: int | None = None  # of a private game, between its hands
    stopped: bool = False  # their clock, because a message is failing
    pictures: bool = True  # unless they keep failing
    first_game: bool = False  # the person has had no other seat
    terms: Terms | None = None  # in a lobby
    has_public_results: bool = True  # else the panel is the only place to see one

    @cached_property
    def standing(self) -> list[Tile]:
        """The concealed tiles but for the drawn one, as the player keeps them."""
        return self.view.me.standing if self.preferences.auto_sort else arranged(self.view, self.person.order)

    @cached_property
    def tiles(self) -> list[Tile]:
        drawn = self.view.me.drawn
        return self.standing if drawn is None else [*self.standing, drawn]

    @property
    def picked(self) -> list[Tile]:
        return [self.tiles[place] for place in self.draft.picked if place < len(self.tiles)]

    @property
    def is_alone(self) -> bool:
        return sum(not plate.computer for plate in self.plates) == 1

    @property
    def shows_result(self) -> bool:
        """In place of the table. A result is shown once, unless the player has no use for the public card."""
        chosen = self.preferences
        is_own = chosen.text_only or chosen.data_saver or not self.pictures or not self.has_public_results
        return bool(self.view.result) and is_own

    @cached_property
    def subject(self) -> PictureSubject | None:
        """None if the panel is to have no picture."""
        view = self.view
        chosen = self.preferences
        if self.stage in (Stage.LOBBY, Stage.CLOSED) or chosen.text_only or not self.pictures:
            return None
        if chosen.data_saver and not view.result and not self.draft.picture:
            return None
        me = view.me
        own: tuple[object, ...] = (self.tiles, len(me.river), me.melds, me.void, me.out, chosen, self.say)
        if view.result and not self.shows_result:  # no move is coming that would bring a reaction into the picture
            own += tuple(plate.reaction for plate in self.plates)
        return PictureSubject(view.hands_dealt, bool(view.result), own, self.number if self.moves else None)


def scene_of(
    snapshot: Snapshot,
    user_id: int,
    preferences: Preferences,
    draft: Draft,
    *,
    locale: str = "",
    emoji: Mapping[Tile, discord.PartialEmoji] | None = None,
    asleep: bool = False,
    pictures: bool = True,
    on_bank: bool = False,
    anonymous: bool = False,
    first_game: bool = False,
    avatars: Mapping[int, bytes] = NO_AVATARS,
) -> Scene | None:
    """None if the user has no seat."""
    state = snapshot.state
    if (seat := state.seat_of(user_id)) is None:
        return None
    person = state.people[seat]
    say = words(preferences.language or locale or person.locale)
    view = snapshot.view(seat)
    moves = snapshot.deciding.get(seat, ())
    plates = seat_plates(without_names(state, say) if anonymous else state, say, avatars) if snapshot.number else ()
    if plates and preferences.reactions:
        plates = with_reactions(plates, state)
    if preferences.text_only or not emoji or not all(tile in emoji for tile in view.rules.tiles):
        emoji = {}
    return Scene(
        setup=snapshot.setup,
        stage=state.stage,
        pause=state.pause,
        closing=state.closing,
        seat=seat,
        person=replace(person, **_UNSHOWN),
        preferences=preferences,
        plates=plates,
        number=snapshot.number_for(seat),
        moves=moves,
        clock=shown_clock(snapshot, seat, on_bank=on_bank),
        answered=bool(view.result) and state.has_answered(seat),
        slammed=state.slammed,
        draft=draft,
        asleep=asleep,
        emoji=emoji,
        say=say,
        view=view,
        saving=saving_shown(snapshot),
        total=private_total(snapshot),
        has_public_results=not snapshot.setup.is_private,
        stopped=bool(moves) and seat in snapshot.stopped,
        pictures=pictures,
        first_game=first_game,
        terms=terms_of(snapshot.setup, state) if state.stage is Stage.LOBBY else None,
    )
