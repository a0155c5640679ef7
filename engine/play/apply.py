"""The only writer of a table. It knows no rules."""

from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from engine.melds import MeldType
from engine.play import events as e
from engine.play.outcomes import POT
from engine.play.table import BETWEEN_HANDS, CLAIM, OVER, ROB, TURN, Arrival, Player, RiverTile, State, Table, View
from engine.scoring.winning_hand import Riichi
from engine.shanten import ONE, count
from engine.tiles import HIDDEN, Tile, from_behind, kind_of


def apply(table: Table, event: e.Event) -> None:
    _WRITERS[type(event)](table, event)


def show(view: View, event: e.Event) -> None:
    """Applies an event that has already been masked for the view."""
    _WRITERS[type(event)](view, event)
    view.log.append(event)


def _give(player: Player, tile: Tile) -> None:
    insort(player.hand, tile)
    player.counts += ONE[tile >> 2]


def _take(player: Player, tiles: Iterable[Tile]) -> None:
    for tile in tiles:
        held = tile if tile in player.hand else HIDDEN
        player.hand.remove(held)
        player.counts -= ONE[held >> 2]
    player.drawn = None


def _close_offer(table: Table) -> None:
    if table.offer is not None and (table.kan is None or table.kan.is_open):
        kind = table.offer >> 2
        offering = table.players[table.turn]
        for player in table.players:
            if player is not offering:
                player.passed.add(kind)
    table.offer = None
    table.kan = None
    table.pulling = False


def _end_ippatsu(table: Table) -> None:
    for player in table.players:
        player.ippatsu = False


def _mark_last_discard(table: Table, **marks: Any) -> None:
    river = table.players[table.turn].river
    river[-1] = river[-1]._replace(**marks)


def _dealt(table: Table, event: e.Dealt) -> None:
    fresh = Table(
        table.rules,
        scores=list(event.scores),
        chips=table.chips or [0] * len(event.scores),
        pot=event.pot,
        hands_dealt=table.hands_dealt + 1,
        phase=TURN,
        round=event.round,
        commitment=event.commitment,
        players=[Player(list(hand), count(hand)) for hand in event.hands],
        opening_scores=event.scores,
        live=event.live,
        turn=event.round.dealer,
    )
    vars(table).update(vars(fresh))
    if isinstance(table, State):
        table.dealt_wall = event.wall
    elif isinstance(table, View):
        table.log = []


def _dice_rolled(table: Table, event: e.DiceRolled) -> None:
    table.broken_wall = event


def _indicator_turned(table: Table, event: e.IndicatorTurned) -> None:
    table.indicators.append(event.tile)
    table.indicators_due -= event.deferred


def _indicator_deferred(table: Table, event: e.IndicatorDeferred) -> None:
    table.indicators_due += 1


def _phase_began(table: Table, event: e.PhaseBegan) -> None:
    table.phase = event.phase


def _exchanged(table: Table, event: e.Exchanged) -> None:
    table.direction = event.direction
    for player, tiles in zip(table.players, event.passed, strict=True):
        _take(player, tiles)
    for giver, tiles in enumerate(event.passed):
        seat = event.direction.receiver(giver, len(table.players))
        table.players[seat].received = tiles
        # A giver knows what was passed, but not whether it stays: it could leave face down.
        out_of_sight = isinstance(table, View) and table.viewer not in (None, seat)
        for tile in tiles:
            _give(table.players[seat], from_behind(tile) if out_of_sight else tile)


def _voided(table: Table, event: e.Voided) -> None:
    for player, suit in zip(table.players, event.suits, strict=True):
        player.void = suit


def _drew(table: Table, event: e.Drew) -> None:
    table.after_pull = table.pulling
    _close_offer(table)
    player = table.players[event.seat]
    _give(player, event.tile)
    player.drawn = event.tile
    table.turn = event.seat
    table.phase = TURN
    table.arrival = Arrival.DRAW
    table.live -= 1
    table.draws_made += 1
    if event.replacement:
        table.arrival = Arrival.REPLACEMENT
        table.interrupted = True
        table.replacements_made += 1
        _end_ippatsu(table)


def _discarded(table: Table, event: e.Discarded) -> None:
    player = table.players[event.seat]
    _take(player, (event.tile,))
    player.river.append(RiverTile(event.tile, event.drawn, bool(event.riichi), event.face_down))
    if player.riichi:
        player.discards_in_riichi += 1
    else:
        player.passed.clear()
    if not event.face_down:
        player.discarded.add(event.tile >> 2)
        table.offer = event.tile
    table.phase = CLAIM
    table.declaring = event.riichi


def _revealed(table: Table, event: e.Revealed) -> None:
    _mark_last_discard(table, tile=event.tile, face_down=False)
    table.players[event.seat].discarded.add(kind_of(event.tile))
    table.offer = event.tile


def _riichi_stood(table: Table, event: e.RiichiStood) -> None:
    player = table.players[event.seat]
    player.riichi = table.declaring
    player.ippatsu = event.ippatsu
    table.declaring = Riichi.NONE


def _riichi_fell(table: Table, event: e.RiichiFell) -> None:
    _mark_last_discard(table, riichi=False)
    table.declaring = Riichi.NONE


def _melded(table: Table, event: e.Melded) -> None:
    player = table.players[event.seat]
    meld = event.meld
    if meld.added is not None:
        table.kan_was_drawn = meld.added == player.drawn
        _take(player, (meld.added,))
        player.melds = [meld if old.type is MeldType.PON and old.kind == meld.kind else old for old in player.melds]
        table.phase = ROB
        table.kan = meld
        table.offer = meld.added
    elif meld.called is None:
        _take(player, meld.tiles)
        player.melds.append(meld)
        table.phase = ROB
        table.kan = meld
        table.offer = meld.tiles[0]
    else:
        _mark_last_discard(table, called=True)
        _close_offer(table)
        _end_ippatsu(table)
        _take(player, meld.own_tiles)
        player.melds.append(meld)
        table.turn = event.seat
        table.phase = TURN
        table.arrival = Arrival.CALL
        table.interrupted = True
    if meld.is_kan:
        player.last_kan = meld


def _pulled(table: Table, event: e.Pulled) -> None:
    player = table.players[event.seat]
    _take(player, (event.tile,))
    player.pulled += (event.tile,)
    table.phase = ROB
    table.offer = event.tile
    table.pulling = True


def _kan_undone(table: Table, event: e.KanUndone) -> None:
    player = table.players[event.seat]
    kan = table.kan
    assert kan and kan.added is not None and kan.called is not None
    pon = replace(kan, type=MeldType.PON, tiles=tuple(sorted((*kan.own_tiles, kan.called))), added=None)
    player.melds[player.melds.index(kan)] = pon
    player.river.append(RiverTile(kan.added, won=True))
    table.kan = None
    table.interrupted = True


def _won(table: Table, event: e.Won) -> None:
    table.wins.append(event.win)
    table.players[event.win.seat].out = True
    _end_ippatsu(table)
    if event.win.source is not None and table.kan is None and not table.pulling:
        _mark_last_discard(table, won=True)


def _paid(table: Table, event: e.Paid) -> None:
    table.payments += event.transfers
    for transfer in event.transfers:
        for party, change in (transfer.payer, -transfer.amount), (transfer.payee, transfer.amount):
            if party == POT:
                table.pot += change
            else:
                table.scores[party] += change


def _chips_paid(table: Table, event: e.ChipsPaid) -> None:
    table.chip_payments += event.transfers
    for transfer in event.transfers:
        table.chips[transfer.payer] -= transfer.amount
        table.chips[transfer.payee] += transfer.amount


def _hand_ended(table: Table, event: e.HandEnded) -> None:
    table.phase = BETWEEN_HANDS
    table.result = event
    table.wins = list(event.wins)
    for player, tiles in zip(table.players, event.shown, strict=True):
        if tiles is not None:
            player.hand = list(tiles)
            player.counts = count(tiles)
            player.drawn = player.drawn if player.drawn in tiles else None


def _game_ended(table: Table, event: e.GameEnded) -> None:
    table.phase = OVER
    table.standings = event.standings


def _announced(table: Table, event: e.Event) -> None:
    """News for the players, which moves nothing by itself."""


_WRITERS: dict[type[e.Event], Callable[[Table, Any], None]] = {
    e.Dealt: _dealt,
    e.DiceRolled: _dice_rolled,
    e.IndicatorTurned: _indicator_turned,
    e.IndicatorDeferred: _indicator_deferred,
    e.PhaseBegan: _phase_began,
    e.Exchanged: _exchanged,
    e.Voided: _voided,
    e.Drew: _drew,
    e.Discarded: _discarded,
    e.Challenged: _announced,
    e.Locked: _announced,
    e.Revealed: _revealed,
    e.RiichiStood: _riichi_stood,
    e.RiichiFell: _riichi_fell,
    e.Melded: _melded,
    e.Pulled: _pulled,
    e.KanUndone: _kan_undone,
    e.Won: _won,
    e.Paid: _paid,
    e.ChipsPaid: _chips_paid,
    e.HandEnded: _hand_ended,
    e.GameEnded: _game_ended,
}
