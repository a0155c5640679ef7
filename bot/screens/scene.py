"""Everything that one private panel is drawn from. Two equal scenes look the same."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.catalogue import Words
from bot.store.choices import Preferences
from bot.tables.sitting import Closing, Pause, Person, Setup, Stage
from engine.coach import Advice
from engine.play.moves import Move
from engine.play.table import View
from engine.tiles import Tile
from render.captions import Plate


@dataclass(frozen=True)
class Draft:
    """What the player has begun on the panel and not finished. It lapses with the question."""

    number: int = 0
    verb: str = ""  # the kind of move being chosen
    picked: tuple[int, ...] = ()  # places in the hand
    page: str = ""  # "more", "leave" or "arrange"
    note: str = ""  # why the last press was refused
    advice: tuple[Advice, ...] = ()  # the coach's, once it has been asked for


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
    due: float | None  # their deadline, or the next deal
    answered: bool
    slammed: int | None
    draft: Draft
    asleep: bool  # its token is about to die
    emoji: Mapping[Tile, discord.PartialEmoji]
    say: Words
    view: View = field(compare=False)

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


def arranged(view: View, order: tuple[Tile, ...]) -> list[Tile]:
    """Tiles keep the player's order, and new ones join at the right."""
    left, tiles = Counter(view.me.standing), []
    for tile in order:
        if left[tile]:
            left[tile] -= 1
            tiles.append(tile)
    return [*tiles, *left.elements()]
