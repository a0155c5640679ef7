"""One hand of another program's log: the tiles that it shows, and the moves that were made."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, takewhile

from engine.errors import InputError
from engine.play.moves import PULL, RON, TSUMO, Move, Verb
from engine.play.wall import HAND_SIZE, INDICATORS, Wall, live_tiles
from engine.records.mjai import TILE_NAMES, Message
from engine.records.mjai_fields import (
    MELDS,
    MOST_POINTS,
    PULLS,
    by_seat_in,
    is_table_of_three,
    number_in,
    points_in,
    require,
    round_in,
    tile_in,
    tile_named,
    tiles_in,
)
from engine.rules import Rules
from engine.tiles import Tile, kind_of, tile_of

_REPLACED = ("daiminkan", "ankan", "kakan", *PULLS)
_URA_KEY = re.compile("ura_?(dora)?_?(marker|indicator)s?", re.IGNORECASE)
_MOST_RESULTS = 3  # a triple ron


def move_in(message: Message, *, reaching: bool) -> Move:
    """An mjai action as the referee offers it. With `reaching`, its seat has just said riichi."""
    sort = message["type"]
    match sort:
        case "dahai":
            return Move(Verb.RIICHI if reaching else Verb.DISCARD, (tile_in(message, "pai"),))
        case "chi" | "pon":
            return Move(Verb(sort), tiles_in(message, "consumed", 2))
        case "daiminkan":
            return Move(Verb.KAN)
        case "ankan":
            return Move(Verb.CLOSED_KAN, (tile_of(kind_of(tiles_in(message, "consumed", 4)[0])),))
        case "kakan":
            return Move(Verb.ADDED_KAN, (tile_in(message, "pai"),))
    require(sort in PULLS, "no such action")
    return PULL


class LoggedHand:
    def __init__(self, start: Message) -> None:
        dealt = start.get("tehais")
        if isinstance(dealt, list) and any(isinstance(hand, list) and "?" in hand for hand in dealt[:3]):
            raise InputError("the log hides other players' tiles: it is one seat's view", "log_hidden")
        self.seats = 3 if is_table_of_three(start) else 4
        self.round = round_in(start, self.seats)
        self.scores = points_in(start, "scores", self.seats) if "scores" in start else None
        self.sticks = number_in(start, "kyotaku", 0, 1000) if "kyotaku" in start else None
        self.hands = tuple(
            tiles_in({"tehais": hand}, "tehais", HAND_SIZE) for hand in by_seat_in(start, "tehais", self.seats)
        )
        self.indicators = [tile_in(start, "dora_marker")]
        self.ura: list[Tile] = []
        self.draws: list[Tile] = []
        self.replacements: list[Tile] = []
        self.drawn: list[tuple[int, Tile]] = []  # both of those, each with its seat
        self.moves: list[tuple[int, Move]] = []
        self.result_scores: list[list[int]] = []  # after each of its wins, or after its draw
        self.next_scores: list[int] | None = None  # at the next deal, or at the end of the game
        self.prices: dict[int, int] = {}  # by winner: the hand's worth, without honba or the pot
        self.han: dict[int, int] = {}  # by winner
        self.is_won = False
        self._results: list[list[int] | None] = []  # the deltas of each win, or of its draw
        self._last = ""  # the type of the latest draw or move

    @property
    def is_finished(self) -> bool:
        return bool(self._results)

    @property
    def deltas(self) -> list[int] | None:
        """Of all its wins together, or of its draw."""
        given = [deltas for deltas in self._results if deltas]
        if len(given) < len(self._results):
            return None
        return [sum(changes) for changes in zip(*given, strict=True)]

    @property
    def scores_after(self) -> list[int] | None:
        return self.result_scores[-1] if self.result_scores else self.next_scores

    @property
    def hides_its_price(self) -> bool:
        """A riichi has won, with neither its ura indicators nor any figure that would tell their han."""
        in_riichi = {seat for seat, move in self.moves if move.verb is Verb.RIICHI}
        winners = {seat for seat, move in self.moves if move in (RON, TSUMO)}
        is_told = self.ura or self.deltas or self.scores_after or self.prices or self.han
        return bool(in_riichi & winners) and not is_told

    def take(self, message: Message) -> None:
        sort = message["type"]
        if sort == "dora":
            self.indicators.append(tile_in(message, "dora_marker"))
        elif sort in ("hora", "ryukyoku"):
            self._finish(message)
        elif sort in ("tsumo", "reach", "dahai", *MELDS, *PULLS):
            require(not self.is_finished, "the hand is already over")
            self._play(number_in(message, "actor", 0, self.seats - 1), message)
            self._last = sort
        else:
            require(sort in ("reach_accepted", "end_kyoku", "none"), f"there is no event {sort[:30]!r}")

    def _play(self, seat: int, message: Message) -> None:
        if message["type"] == "tsumo":
            tile = tile_in(message, "pai")
            (self.replacements if self._last in _REPLACED else self.draws).append(tile)
            self.drawn.append((seat, tile))
        elif message["type"] != "reach":
            self.moves.append((seat, move_in(message, reaching=self._last == "reach")))

    def _finish(self, message: Message) -> None:
        require(len(self._results) < _MOST_RESULTS, "the hand is already over")
        key = "delta" if "delta" in message else "deltas"
        self._results.append(points_in(message, key, self.seats) if message.get(key) else None)
        if message.get("scores"):
            self.result_scores.append(points_in(message, "scores", self.seats))
        if message["type"] == "hora":
            self._win(number_in(message, "actor", 0, self.seats - 1), message)

    def _win(self, winner: int, message: Message) -> None:
        self.is_won = True
        target = message.get("target")
        is_tsumo = self._last == "tsumo" if target is None else target == winner
        self.moves.append((winner, TSUMO if is_tsumo else RON))
        if message.get("hora_points"):
            self.prices[winner] = number_in(message, "hora_points", 0, MOST_POINTS)
        if type(message.get("fan")) is int:
            self.han[winner] = message["fan"]
        for key, value in message.items():
            if value and _URA_KEY.fullmatch(key):
                names = value if isinstance(value, list) else [value]
                require(len(names) <= INDICATORS, f'"{key}" takes at most {INDICATORS} tiles')
                shown = [tile_named(name, key) for name in takewhile(lambda name: name != "?", names)]
                self.ura = max(self.ura, shown, key=len)

    @property
    def tiles(self) -> Counter[Tile]:
        """All that the log shows."""
        return Counter(chain(*self.hands, self.draws, self.replacements, self.indicators, self.ura))

    def wall(self, rules: Rules) -> Wall:
        """Spare tiles fill it up, but none stands in for an ura indicator, since a win would be paid for it."""
        stock = Counter(rules.tiles)
        for tile in self.tiles - stock:
            message = f"{self.round} has more {TILE_NAMES[tile]} than {rules.name} does"
            raise InputError(message, "log_tiles", round=self.round, tile=TILE_NAMES[tile], rules=rules.name)
        spare = (stock - self.tiles).elements()

        def filled(shown: Sequence[Tile], size: int) -> tuple[Tile, ...]:
            if len(shown) > size:
                raise InputError(f"{self.round} takes more tiles than a wall holds", "log_wall", round=self.round)
            return *shown, *islice(spare, size - len(shown))

        live = live_tiles(rules)
        in_dead_wall = rules.dead_wall - 2 * INDICATORS
        from_live_wall = self.replacements[in_dead_wall:]  # these come off its far end
        return Wall(
            hands=self.hands,
            draws=(*filled(self.draws, live - len(from_live_wall)), *reversed(from_live_wall)),
            replacements=filled(self.replacements[:in_dead_wall], in_dead_wall),
            indicators=filled(self.indicators, INDICATORS),
            ura=tuple(self.ura),
            live=live,
        )
