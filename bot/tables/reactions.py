"""When a player's reaction shows.

Someone who is being asked about a tile has no time to react, so a reaction that showed at once would tell who could
call. It is therefore kept back until the next discard, when every claim before it has been settled. It then shows
for one round of the table, and its player has no other meanwhile. Between hands there is nothing to hide.
"""

from dataclasses import replace

from bot.base.errors import RefusalError
from bot.tables.state import Person, Reaction
from engine.play.events import Dealt, Discarded, Event, HandEnded


def reacting(person: Person, reaction: Reaction, *, between_hands: bool) -> Person:
    if person.reaction:
        raise RefusalError("reacted")
    return replace(person, reaction=reaction, reaction_left=int(between_hands))


def after_event(person: Person, event: Event, seats: int) -> Person:
    """For someone who has a reaction."""
    if not isinstance(event, Discarded | HandEnded | Dealt):
        return person
    if not person.reaction_left and not isinstance(event, Dealt):
        return replace(person, reaction_left=seats)
    if isinstance(event, Discarded) and person.reaction_left > 1:
        return replace(person, reaction_left=person.reaction_left - 1)
    return replace(person, reaction=None, reaction_left=0)


def shown_reaction(person: Person | None) -> Reaction | None:
    return person.reaction if person and person.reaction_left else None
