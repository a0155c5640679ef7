"""Checks what the broadcast says of a game against the referee. Each check returns how many claims it has tested."""

from collections import Counter

from engine.play import events
from engine.play.game import Game, open_view
from engine.play.moves import RON, Verb
from engine.play.outcomes import Ending, Reason
from engine.play.table import TURN
from engine.shanten import ONE, count, shanten
from engine.tiles import kind_of
from engine.watching.insight import deals_in, insight_of, insights_of
from engine.watching.moments import Happening, edited, ended_hands

LUCK = {
    "ippatsu",
    "houtei",
    "haitei",
    "chankan",
    "rinshan",
    "renhou",
    "last-tile",
    "shot-after-kan",
    "tenhou",
    "chiihou",
    "chuupin-raoyui",
    "iipin-moyue",
    "ishinouenimosannen",
    "kanburi",
    "tsubame-gaeshi",
}


def offered_ron(rules, before, seat, move):
    """The seats that the referee would ask, after that discard."""
    game = Game(rules, before)
    following = game.play({seat: move})
    if any(isinstance(event, events.Drew | events.HandEnded) for event in following):
        return set()
    return {other for other, moves in game.questions.items() if RON in moves}


def check_danger(rules, hand):
    """A tile is marked just when discarding it would offer someone ron, luck of the moment aside."""
    tested = 0
    for number, event in enumerate(hand):
        if not isinstance(event, events.Discarded):
            continue
        view = open_view(rules, hand[:number])
        insights = insights_of(view)
        is_lucky = view.live == 0 or view.replacements_made or view.draws_made <= rules.seats
        if view.phase != TURN or not any(insights[other].waits for other in view.others(event.seat)):
            continue
        marked = deals_in(view, insights, event.seat)
        for move in Game(rules, hand[:number]).questions.get(event.seat, ()):
            if move.verb is Verb.DISCARD:
                is_won_on = bool(offered_ron(rules, hand[:number], event.seat, move))
                assert (move.tiles[0] in marked) == is_won_on or (is_won_on and is_lucky), (number, move)
                tested += is_won_on
    return tested


def check_wall(rules, hand):
    """In a hand that ran out with no kan or pull, the tiles left in the wall are those that were later drawn."""
    draws = [event for event in hand if isinstance(event, events.Drew)]
    if hand[-1].ending is not Ending.EXHAUSTED or any(draw.replacement for draw in draws):
        return 0
    tested = 0
    shown = edited(rules, hand)
    for moment in shown.moments:
        later = Counter(kind_of(event.tile) for event in hand[moment.number :] if isinstance(event, events.Drew))
        for insight in insights_of(shown.view(moment)):
            assert [wait.in_wall for wait in insight.waits] == [later[wait.kind] for wait in insight.waits]
            tested += len(insight.waits)
    return tested


def check_values(rules, hand):
    """A win with no luck, no ura dora and no red winning tile is paid what was said."""
    tested = 0
    for number, event in enumerate(hand):
        if not isinstance(event, events.Won) or event.win.tile is None or event.win.tile & 3 == 0:
            continue
        win = event.win
        if LUCK & {item.name for item in win.score.yaku} or any(dora.source == "ura" for dora in win.score.dora):
            continue
        waits = insight_of(open_view(rules, hand[:number]), win.seat).waits
        wait = next(wait for wait in waits if wait.kind == kind_of(win.tile))
        paid = sum(each.amount for each in hand[number + 1].transfers if each.reason in (Reason.WIN, Reason.LIABILITY))
        assert paid == (wait.tsumo if win.source is None else wait.ron), number
        tested += 1
    return tested


def completes(rules, player, tile):
    return shanten(count(player.standing) + ONE[kind_of(tile)], len(player.melds), rules.quad_pairs) < 0


def check_moments(rules, hand):
    """Returns the count by kind."""
    shown = edited(rules, hand)
    numbers = [moment.number for moment in shown.moments]
    assert numbers == sorted(set(numbers))
    assert shown.moments[0].happening in (Happening.DEAL, Happening.LAST_DEAL)
    assert shown.moments[-1].happening in (Happening.WIN, Happening.NO_WIN)
    told = Counter(moment.happening for moment in shown.moments)
    assert told[Happening.WIN] == len(hand[-1].wins)
    assert told[Happening.RIICHI] == sum(isinstance(each, events.Discarded) and bool(each.riichi) for each in hand)
    for moment in shown.moments:
        check_moment(rules, hand, moment, shown.view(moment))
    return told


def check_moment(rules, hand, moment, view):
    player = view.players[moment.seat]
    other = view.players[moment.other or 0]
    last = hand[moment.number - 1]
    match moment.happening:
        case Happening.READY | Happening.NEW_WAIT | Happening.RIICHI:
            assert shanten(player.counts, len(player.melds), rules.quad_pairs) == 0
            assert bool(last.riichi) == (moment.happening is Happening.RIICHI)
        case Happening.CALL:
            assert moment.meld in player.melds
        case Happening.DANGER:
            assert last == events.Drew(moment.seat, moment.tile, last.replacement) and completes(
                rules, other, moment.tile
            )
        case Happening.HELD:
            assert moment.tile in player.hand and completes(rules, other, moment.tile)
            assert kind_of(last.tile) != kind_of(moment.tile)
        case Happening.FOLD:
            before = open_view(rules, hand[: moment.number - 1]).players[moment.seat]
            assert other.riichi and kind_of(moment.tile) in other.discarded | other.passed
            assert shanten(player.counts, len(player.melds)) > shanten(before.counts, len(before.melds))
        case Happening.FURITEN | Happening.NO_YAKU | Happening.BARRED | Happening.DECLINED:
            is_offered = RON in Game(rules, hand[: moment.number]).questions.get(moment.other, ())
            assert completes(rules, other, moment.tile) and not other.out
            assert is_offered == (moment.happening is Happening.DECLINED) or view.phase != "claim"
            spent = any(completes(rules, other, kind * 4) for kind in other.discarded | other.passed)
            assert (spent and rules.furiten) == (moment.happening is Happening.FURITEN)
        case Happening.SLIPPED:
            assert last.face_down and completes(rules, other, moment.tile)
        case Happening.WIN:
            assert (moment.seat, moment.other) in [(win.seat, win.source) for win in view.wins]


def check_game(record):
    tested = Counter()
    for hand in ended_hands(record.events):
        tested += check_moments(record.rules, hand)
        tested["tiles that deal in"] += check_danger(record.rules, hand)
        tested["counts in the wall"] += check_wall(record.rules, hand)
        tested["values"] += check_values(record.rules, hand)
    return tested
