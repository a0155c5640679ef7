"""The viewer's tiles as a move would leave them, before any discard."""

from collections.abc import Sequence

from engine.melds import Meld
from engine.play.fees import is_allowed
from engine.play.moves import RON
from engine.players.appraisal import frame
from engine.players.field import Field
from engine.players.progress import Mask, held, kinds_in, mask_of
from engine.players.routes import near_routes, routes_with
from engine.shanten import ONE, Counts, count
from engine.tiles import EAST, NORTH, Tile, is_red, kind_of


class Hand:
    def __init__(
        self, field: Field, tiles: Sequence[Tile], melds: Sequence[Meld], head_start: int = 0, *, pulling: bool = False
    ) -> None:
        """`head_start` counts the seats by which it draws sooner than a player who has just discarded."""
        view = field.view
        rules = field.rules
        me = view.me
        self.field = field
        self.tiles = tiles
        self.melds = melds
        self.head_start = head_start
        self.pulling = pulling
        self.counts = count(tiles)
        self.frame = frame(rules, view.wind_of(view.seat), EAST + view.round.wind, tuple(melds))
        self.anything, *self.named = routes_with(view, view.seat, melds)
        self.steps = self.anything.distance(self.counts)
        self.near = near_routes(rules, self.named, self.counts, self.steps, closed=self.frame.closed)
        self.race = field.race(head_start)

        self.doras = [(3 * kind, field.dora[kind]) for kind in kinds_in(field.dora_kinds)]  # a shift into Counts; han
        self.reds = [ONE[kind_of(tile)] for tile in tiles if is_red(tile)]
        pulled = len(me.pulled) + pulling
        self._laid_bonus = sum([is_red(tile) for meld in melds for tile in meld.tiles])
        self._laid_bonus += pulled * (1 + field.dora[NORTH])

        self.spent = mask_of(me.discarded | me.passed if me.riichi else me.discarded)  # waits that would be furiten
        self.riichi_han = self.frame.han["riichi"][0] if rules.riichi else 0
        affordable = rules.affords_riichi(view.scores[view.seat]) and view.live >= rules.tiles_for_riichi(rules.seats)
        self.may_riichi = rules.riichi and self.frame.closed and bool(affordable or me.riichi)
        self.may_ron_quietly = is_allowed(view, view.seat, RON)

    def bonus(self, counts: Counts) -> tuple[int, int]:
        """The dora in the hand; and the red fives and pulled Norths. A red five is the last of its kind to go."""
        whole = counts + self.frame.laid
        dora = 0
        for shift, han in self.doras:
            dora += han * (whole >> shift & 7)
        others = self._laid_bonus
        for red in self.reds:
            if held(counts) & red:
                others += 1
        return dora, others

    def honour_han(self, kinds: Mask) -> int:
        """What triplets of these kinds would bring."""
        if not kinds & self.frame.valued:
            return 0
        return sum([1 for kind, _ in self.frame.honours if ONE[kind] & kinds])
