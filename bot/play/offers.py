"""The places in shared messages where a feature can put something of its own, in the order of the list of features."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.base.catalogue import Words
from bot.chat.message import Button
from bot.tables.state import TableState
from bot.tables.store.games import Setup
from engine.play.table import View
from engine.rules import Rules
from render.captions import Gains, Say

ReplayOffer = Callable[[int, int, int, Say], Button]  # given the game, the hand from 0, and the seat


async def _no_gains(setup: Setup, state: TableState, say: Say) -> Mapping[int, Gains]:
    return {}


class Entry(NamedTuple):
    """On a page of the menu. A command that its line names can be tapped, for what has to be typed."""

    line: str
    buttons: Sequence[Button] = ()


@dataclass
class Offers:
    beside_start: list[Callable[[Say], Button]] = field(default_factory=list)  # in a lobby
    lobby: list[Callable[[Setup, Say], Button]] = field(default_factory=list)
    spectators: list[Callable[[Setup, View, Say], list[Button]]] = field(default_factory=list)  # under a live table
    standings: list[Callable[[Setup, Say], list[Button]]] = field(default_factory=list)
    gains: Callable[[Setup, TableState, Say], Awaitable[Mapping[int, Gains]]] = _no_gains  # on the standings, by seat
    rulebook: list[Callable[[Rules, int, Say], Button]] = field(default_factory=list)  # given the game, or 0
    first_steps: list[Callable[[Say], Button]] = field(default_factory=list)  # for someone who is new to mahjong
    pastimes: list[Callable[[Say], Button]] = field(default_factory=list)  # for someone with no table
    own_games: list[Callable[[Say], Button]] = field(default_factory=list)  # leads to games that wait for a person
    company: list[Callable[[Say], Button]] = field(default_factory=list)  # on the menu: ways to other people's tables
    learn: list[Callable[[Say], Entry]] = field(default_factory=list)  # these three are the menu's pages
    club: list[Callable[[Say], Entry]] = field(default_factory=list)
    personal: list[Callable[[Say], Entry]] = field(default_factory=list)
    replay: list[ReplayOffer] = field(default_factory=list)
    moderation: list[Callable[[Say], Button]] = field(default_factory=list)  # beside the tables that can be ended
    admin_pages: list[Callable[[Say], Button]] = field(default_factory=list)  # opens a page of a manager's settings
    # Posted after the day's puzzle, given its server, channel and day. Each raises `UntoldError`.
    daily_posts: list[Callable[[int, int, date, Words], Awaitable[None]]] = field(default_factory=list)
    settings: list[Callable[[int, Say], Awaitable[str]]] = field(default_factory=list)  # a line about the server's
