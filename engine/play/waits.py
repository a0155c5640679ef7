"""What a seat waits on, and what a win would be worth. It needs only that seat's own view."""

from typing import NamedTuple

from engine import shanten
from engine.play.table import Arrival, Player, Table, View
from engine.scoring.score import Score
from engine.scoring.value import worth
from engine.scoring.winning_hand import WinningHand
from engine.shanten import ONE, Counts, copies, count
from engine.tiles import EAST, Kind, Tile, kind_of, suit_of, tile_of


def waits_of(table: Table, player: Player, counts: Counts | None = None) -> tuple[Kind, ...]:
    """Empty unless the hand is ready (M22). `counts` tries other concealed tiles, such as those after a discard."""
    counts = player.counts if counts is None else counts
    kinds = shanten.waits(counts, len(player.melds), table.rules.quad_pairs)
    if kinds and table.rules.melds_use_up_waits:
        owned = counts + count(tile for meld in player.melds for tile in meld.tiles)
        kinds = tuple(kind for kind in kinds if copies(owned, kind) < 4)
    if kinds and player.void is not None and any(copies(counts, 9 * player.void + rank) for rank in range(9)):
        return ()
    return kinds


def is_furiten(table: Table, player: Player, waits: tuple[Kind, ...]) -> bool:
    return table.rules.furiten and any(kind in player.discarded or kind in player.passed for kind in waits)


def prospect(table: Table, seat: int, concealed: tuple[Tile, ...], tile: Tile, *, tsumo: bool) -> WinningHand:
    """A win on some later turn, with no luck of the moment. `concealed` lacks the winning tile."""
    player = table.players[seat]
    return WinningHand(
        (*concealed, tile),
        tuple(player.melds),
        tile,
        tsumo,
        seat_wind=table.wind_of(seat),
        round_wind=EAST + table.round.wind,
        riichi=player.riichi,
        indicators=tuple(table.indicators),
        pulled=player.pulled,
    )


def score_now(table: Table, seat: int, ura: tuple[Tile, ...] = ()) -> tuple[Tile, Score] | None:
    """A win at this moment, by tsumo on the seat's own turn and else on the offered tile; with the winning tile."""
    player = table.players[seat]
    rules = table.rules
    tsumo = seat == table.turn
    robbing = table.kan is not None or table.pulling
    first_turn = not table.interrupted and not robbing and len(table.players[table.turn].river) == (not tsumo)
    after_replacement = table.arrival is Arrival.REPLACEMENT and not robbing
    winning = player.drawn if tsumo else table.offer
    opening_hand = winning is None or (tsumo and first_turn and seat == table.round.dealer)
    found = []
    for tile in sorted(set(player.hand)) if opening_hand or winning is None else [winning]:
        hand = WinningHand(
            tuple(player.hand) if tsumo else (*player.hand, tile),
            tuple(player.melds),
            tile,
            tsumo,
            seat_wind=table.wind_of(seat),
            round_wind=EAST + table.round.wind,
            riichi=player.riichi,
            ippatsu=player.ippatsu and player.discards_in_riichi < rules.ippatsu_rounds,
            after_kan=after_replacement and (tsumo or not table.after_pull),
            robbed_kan=table.kan is not None,
            last_tile=table.live == 0,
            first_turn=first_turn,
            first_win=not table.wins,
            indicators=tuple(table.indicators),
            ura=ura,
            pulled=player.pulled,
            before_first_draw=not (tsumo or player.river or table.interrupted or table.kan),
            on_riichi_discard=not tsumo and bool(table.declaring),
        )
        if score := rules.value(rules, hand):
            found.append((tile, score))
    return max(found, key=lambda pair: worth(pair[1]), default=None)


def unseen(view: View) -> list[int]:
    """By kind: how many copies the viewer cannot account for."""
    left = [4 * (kind in view.rules.kinds) for kind in range(35)]
    for tile in view.indicators:
        left[tile >> 2] -= 1
    for player in view.players:
        melded = (tile for meld in player.melds for tile in meld.tiles)
        discarded = (lying.tile for lying in player.river if not lying.called)
        for tile in (*player.hand, *melded, *player.pulled, *discarded):
            left[tile >> 2] -= 1
    return left[:34]


class Waiting(NamedTuple):
    kind: Kind
    unseen: int
    has_yaku: bool  # on ron, without a new riichi


class Outlook(NamedTuple):
    waits: tuple[Waiting, ...]  # empty unless ready
    furiten: bool


def outlook(view: View, discard: Tile | None = None) -> Outlook:
    """The viewer's waits between turns, or after the given discard."""
    me = view.me
    concealed = view.me.hand.copy()
    if discard is not None:
        concealed.remove(discard)
    kinds = waits_of(view, me, me.counts - (0 if discard is None else ONE[kind_of(discard)]))
    if not kinds:
        return Outlook(waits=(), furiten=False)
    left = unseen(view)
    rules = view.rules
    wins = (prospect(view, view.seat, tuple(concealed), tile_of(kind), tsumo=False) for kind in kinds)
    waits = tuple(Waiting(kind_of(w.tile), left[kind_of(w.tile)], rules.value(rules, w) is not None) for w in wins)
    if discard is None:
        return Outlook(waits, is_furiten(view, me, kinds))
    spent = {*me.discarded, kind_of(discard), *(me.passed if me.riichi else ())}
    return Outlook(waits, rules.furiten and not spent.isdisjoint(kinds))


def in_void_suit(player: Player, tile: Tile) -> bool:
    return suit_of(kind_of(tile)) == player.void
