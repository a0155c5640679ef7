"""Reading a hand through its glass tiles. Each tile that stays hidden is the one opaque copy of some kind."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from engine.play.table import View
from engine.players.network import Floats
from engine.players.progress import EVERY, Mask, kinds_in, mask_of, only
from engine.players.routes import Route, routes_of
from engine.players.tiles import as_rows
from engine.shanten import ONE, Counts
from engine.tiles import HIDDEN, OPAQUE, finish_of, kind_of

_MOST_GUESSED = 4  # hidden tiles
_KEPT = 6  # a tile that fits the hand is so many times likelier to be in it than one that does not
_QUIET = 0.2  # how often a closed ready hand has not declared riichi


class Guess(NamedTuple):
    ready: float  # the chance
    waits: Floats  # by kind: the chance that it wins, if so


class GlassHand:
    def __init__(self, view: View, seat: int) -> None:
        player = view.players[seat]
        self._view = view
        self._player = player
        self._route = routes_of(view, seat)[0]
        self._at_large = _opaque_at_large(view)
        self._hidden = player.hand.count(HIDDEN)
        self.glass = only(player.counts, EVERY)
        steps, helpful, self.spare = self._route.progress(self.glass)
        # It is at least as many tiles from ready as it has glass tiles that it cannot use.
        self.useless = steps - self._hidden
        self.out_of_sight = self._hidden / len(player.hand)  # the chance that any one tile of it is hidden
        self.possible_waits = as_rows([helpful])[0]

    def held(self, left: Sequence[int]) -> Floats:
        """By kind, for each unseen copy. A glass copy that does not show is in the wall."""
        chance = self._hidden / max(self._at_large.bit_count(), 1)
        held: Floats = chance * as_rows([self._at_large])[0] / np.maximum(left, 1)
        return held

    def guess(self) -> Guess | None:
        """Tries every choice of hidden tiles. None where there are too many."""
        if self._hidden > _MOST_GUESSED:
            return None
        rules = self._view.rules
        spent = mask_of(self._player.discarded) if rules.furiten else 0
        every = _ready_hands(self._route, self.glass, self._hidden)
        hands = [waits for hidden, waits in every if not hidden & ~self._at_large and not waits & spent]
        if not hands:
            return Guess(0.0, as_rows([0])[0])
        likely = len(hands) * _KEPT**self._hidden * min((len(self._player.river) + 1) / 9, 1)
        if self._player.closed and rules.riichi:
            likely *= _QUIET
        unready = comb(self._at_large.bit_count(), self._hidden) - len(hands)
        return Guess(likely / (likely + unready), as_rows(hands).mean(axis=0))


def _opaque_at_large(view: View) -> Mask:
    seen = [*view.indicators, *view.me.hand]
    for player in view.players:
        seen += player.pulled
        seen += [lying.tile for lying in player.river]
        seen += [tile for meld in player.melds for tile in meld.tiles]
    return mask_of(view.rules.kinds) & ~mask_of([kind_of(tile) for tile in seen if finish_of(tile) == OPAQUE])


@lru_cache(1 << 9)
def _ready_hands(route: Route, glass: Counts, hidden: int) -> list[tuple[Mask, Mask]]:
    """Each choice of hidden kinds that makes the hand ready, with its waits."""
    guesses = [0]
    for lacking in range(hidden, -1, -1):
        measured = [(guess, route.progress(glass + guess)) for guess in guesses]
        fitting = [(guess, helpful) for guess, (steps, helpful, _) in measured if steps <= lacking]
        # Kinds are added in rising order, so that each choice comes up once.
        guesses = [guess | ONE[kind] for guess, helpful in fitting for kind in kinds_in(helpful) if ONE[kind] > guess]
    return fitting
