"""Following a game from its mjai events, as one seat sees it."""

from collections import Counter
from dataclasses import replace

from engine.errors import InputError
from engine.melds import Meld, MeldType
from engine.play import events as e
from engine.play.apply import show
from engine.play.outcomes import POT, Reason, Transfer
from engine.play.table import BETWEEN_HANDS, CLAIM, ROB, TURN, Arrival, View
from engine.play.wall import HAND_SIZE, live_tiles
from engine.records.mjai import TILE_NAMES, Message
from engine.records.mjai_fields import (
    MELDS,
    PULLS,
    by_seat_in,
    number_in,
    points_in,
    require,
    round_in,
    tile_in,
    tile_named,
    tiles_in,
)
from engine.rules import Rules
from engine.scoring.winning_hand import Riichi
from engine.tiles import EAST, HIDDEN, NORTH, PLAIN, RED, Tile, is_red, kind_of, rank_of, tile_of

_ENDINGS = ("hora", "ryukyoku", "end_kyoku", "end_game", "start_game")
ASIDES = ("dora", "reach_accepted", "none")


class Follower:
    """Refuses an event that no table could produce. What is legal beyond that is the sender's to rule."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.view = View(rules, viewer=seat)
        self.reaching = False  # the player whose turn it is has said riichi, and is yet to discard
        self.moments = 0  # counts the events that can put a new question
        self._unseen: Counter[Tile] = Counter()
        self._scores = [rules.start] * rules.seats  # between hands, for a sender that leaves them out of a deal

    def take(self, message: object) -> None:
        if not isinstance(message, dict) or not isinstance(sort := message.get("type"), str):
            raise InputError('an event is an object with a "type"')
        try:
            self._take(sort, message)
        except InputError as error:
            raise InputError(f"{sort[:30]!r}: {error}") from None

    def _take(self, sort: str, message: Message) -> None:
        view = self.view
        if sort not in ASIDES:
            self.moments += 1
        if sort in _ENDINGS:
            self._keep_scores(sort, message)
            view.phase = BETWEEN_HANDS
        elif sort == "start_kyoku":
            self._deal(message)
        elif sort not in ("dora", "tsumo", "reach", "dahai", "reach_accepted", "none", *MELDS, *PULLS):
            raise InputError("no such event")
        elif sort == "none":
            return
        elif view.phase == BETWEEN_HANDS:
            raise InputError("no hand is being played: start_kyoku comes first")
        elif sort == "dora":
            self._turn_indicator(message)
        else:
            self._play(sort, number_in(message, "actor", 0, view.rules.seats - 1), message)

    def _keep_scores(self, sort: str, message: Message) -> None:
        rules = self.view.rules
        if sort == "start_game":
            self._scores = [rules.start] * rules.seats
            return
        if self.view.phase != BETWEEN_HANDS:
            self._scores = list(self.view.scores)
        if message.get("scores") is not None:
            self._scores = points_in(message, "scores", rules.seats)
        elif message.get("deltas") is not None:
            deltas = points_in(message, "deltas", rules.seats)
            self._scores = [score + delta for score, delta in zip(self._scores, deltas, strict=True)]

    def _play(self, sort: str, seat: int, message: Message) -> None:
        view = self.view
        if sort == "tsumo":
            self._draw(seat, message)
        elif sort == "reach_accepted":
            require(bool(view.declaring) and seat == view.turn, f"seat {seat} has not declared riichi")
            show(view, e.RiichiStood(seat))
            show(view, e.Paid((Transfer(seat, POT, view.rules.riichi_cost, Reason.RIICHI),)))
        elif sort in ("chi", "pon", "daiminkan"):
            self._call(seat, MELDS[sort], message)
        else:
            require(view.phase == TURN and seat == view.turn and self._has_drawn(seat), f"it is not seat {seat}'s turn")
            if sort == "reach":
                self.reaching = True
            elif sort == "dahai":
                self._discard(seat, message)
            elif sort in PULLS:
                self._pull(seat, message)
            else:
                self._kan(seat, MELDS[sort], message)

    def _deal(self, message: Message) -> None:
        view = self.view
        rules = self.view.rules
        at = round_in(message, rules.seats)
        scores = tuple(points_in(message, "scores", rules.seats) if "scores" in message else self._scores)
        own = tiles_in({"tehais": by_seat_in(message, "tehais", rules.seats)[view.seat]}, "tehais", HAND_SIZE)
        self._unseen = Counter(rules.tiles)
        self.reaching = False
        self._see(*own)
        hands = tuple(own if seat == view.seat else (HIDDEN,) * HAND_SIZE for seat in range(rules.seats))
        sticks = number_in(message, "kyotaku", 0, 1000) if "kyotaku" in message else 0
        show(view, e.Dealt(at, scores, sticks * rules.riichi_cost, hands, live_tiles(rules), "", None))
        self._turn_indicator(message)

    def _turn_indicator(self, message: Message) -> None:
        require(len(self.view.indicators) < self.view.rules.most_indicators, "every indicator is already turned")
        self._see(tile := tile_in(message, "dora_marker"))
        show(self.view, e.IndicatorTurned(tile))

    def _draw(self, seat: int, message: Message) -> None:
        view = self.view
        due = (view.turn + (view.phase == CLAIM)) % view.rules.seats
        require(seat == due and not self._has_drawn(seat), f"it is not seat {seat}'s draw")
        require(view.live > 0, "the wall is empty")
        self._stake_riichi()
        tile = HIDDEN
        if seat == view.seat:
            self._see(tile := tile_in(message, "pai"))
        show(view, e.Drew(seat, tile, replacement=view.phase != CLAIM and view.draws_made > 0))

    def _discard(self, seat: int, message: Message) -> None:
        view = self.view
        riichi = Riichi.NONE
        self._give_up(seat, tile := tile_in(message, "pai"))
        if self.reaching:
            riichi = Riichi.DOUBLE if view.first_go_round and not view.players[seat].river else Riichi.SINGLE
        self.reaching = False
        show(view, e.Discarded(seat, tile, message.get("tsumogiri") is True, riichi))

    def _call(self, seat: int, sort: MeldType, message: Message) -> None:
        view = self.view
        tile = tile_in(message, "pai")
        require(view.phase == CLAIM and tile == view.offer and seat != view.turn, "that tile is not there to call")
        own = tiles_in(message, "consumed", 3 if sort is MeldType.OPEN_KAN else 2)
        self._stake_riichi()
        self._lay_down(seat, Meld(sort, tuple(sorted((*own, tile))), tile, view.turn), own)

    def _pull(self, seat: int, message: Message) -> None:
        require(self.view.rules.pulls_north, f"{self.view.rules.name} has no pulling of North")
        require(self.view.arrival is not Arrival.CALL, "a pull cannot follow a call")
        north = tile_named(message.get("pai", "N"), "pai")
        require(kind_of(north) == NORTH, "only a North can be pulled")
        self._give_up(seat, north)
        show(self.view, e.Pulled(seat, north))

    def _kan(self, seat: int, sort: MeldType, message: Message) -> None:
        require(self.view.arrival is not Arrival.CALL, "a kan cannot follow a call")
        if sort is MeldType.CLOSED_KAN:
            own = tiles_in(message, "consumed", 4)
            self._lay_down(seat, Meld(sort, own), own)
            return
        tile = tile_in(message, "pai")
        melds = self.view.players[seat].melds
        pons = [meld for meld in melds if meld.type is MeldType.PON and meld.kind == kind_of(tile)]
        require(bool(pons), f"seat {seat} has no pon of {TILE_NAMES[tile]}")
        self._lay_down(
            seat, replace(pons[0], type=sort, tiles=tuple(sorted((*pons[0].tiles, tile))), added=tile), (tile,)
        )

    def _lay_down(self, seat: int, meld: Meld, own: tuple[Tile, ...]) -> None:
        steps = [kind_of(tile) - meld.kind for tile in meld.tiles]
        is_run = steps == [0, 1, 2] and meld.kind < EAST and meld.kind % 9 < 7
        require(is_run if meld.type is MeldType.CHI else not any(steps), "those tiles are not a set")
        require(len(own) < len(self.view.players[seat].hand), f"seat {seat} has too few tiles")
        self._give_up(seat, *own)
        show(self.view, e.Melded(seat, meld))

    def _stake_riichi(self) -> None:
        """Some senders leave reach_accepted out."""
        if self.view.declaring:
            self._play("reach_accepted", self.view.turn, {})

    def _has_drawn(self, seat: int) -> bool:
        return len(self.view.players[seat].hand) % 3 == 2

    def _give_up(self, seat: int, *tiles: Tile) -> None:
        if seat != self.view.seat:
            self._see(*tiles)
        for tile in Counter(tiles) - Counter(self.view.me.hand) if seat == self.view.seat else ():
            raise InputError(f"seat {seat} does not hold {TILE_NAMES[tile]}")

    def _see(self, *tiles: Tile) -> None:
        for tile in tiles:
            if not self._unseen[tile] and rank_of(kind_of(tile)) == 5 and kind_of(tile) < EAST:
                self._recolour_a_five(tile)
            require(self._unseen[tile] > 0, f"there is one {TILE_NAMES[tile]} too many")
            self._unseen[tile] -= 1

    def _recolour_a_five(self, shown: Tile) -> None:
        """mjai does not say how many fives are red, so one too many of a colour corrects the set."""
        assumed = tile_of(kind_of(shown), PLAIN if is_red(shown) else RED)
        if self._unseen[assumed]:
            self._unseen[assumed] -= 1
            self._unseen[shown] += 1
            tiles = list(self.view.rules.tiles)
            tiles[tiles.index(assumed)] = shown
            self.view.rules = replace(self.view.rules, tiles=tuple(tiles))

    @property
    def is_asked(self) -> bool:
        """Whether the seat may have something to say now."""
        view = self.view
        if view.phase == TURN:
            return view.turn == view.seat and self._has_drawn(view.seat)
        return view.phase in (CLAIM, ROB) and view.turn != view.seat
