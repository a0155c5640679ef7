"""What each move is worth, and the facts about the hand that it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.coach.prospects import Detour, best_win, on_the_way, when_ready
from engine.play.fees import is_allowed, price
from engine.play.moves import CALLS, DISCARDS, RON, TSUMO, Move, Verb
from engine.play.table import View
from engine.play.waits import in_void_suit, score_now, unseen
from engine.players.counting import StepCounter
from engine.players.field import Field
from engine.players.judge import Opinion, Verdict, judge
from engine.players.options import KANS, Option, options_of, without_tiles
from engine.players.routes import measure, upgrades
from engine.players.search.findings import findings
from engine.players.stakes import Stakes, WinningsOnly, WinsOnly
from engine.players.tiles import dora_han, supply
from engine.scoring.winning_hand import WinningHand
from engine.shanten import ONE, Counts, count
from engine.tiles import GLASS, Kind, Tile, finish_of, is_red, kind_of, suit_of

_SURE = 0.95
_LOOKS_READY = 0.5  # the chance that anyone is
_GIVEN_UP = 0.05  # a chance of winning


class Wins(StrEnum):
    """How a wait can win."""

    ANY_WAY = "any-way"
    BY_TSUMO = "by-tsumo"
    NEVER = "never"  # it has no yaku


class Help(NamedTuple):
    kind: Kind
    unseen: int
    wins: Wins = Wins.ANY_WAY  # if the hand is ready


@dataclass(frozen=True, slots=True)
class Advice:
    """One move, and the hand that it leaves. A chi or pon is judged with the best discard after it."""

    move: Move
    points: int  # expected from here on, the worth of a place included; compare it with the other moves'
    steps: int  # tiles from ready: 0 is ready, and -1 is a win
    helpful: tuple[Help, ...] = ()  # the draws that bring it nearer; when ready, its waits
    yaku: tuple[str, ...] = ()  # likely in a hand that is only `steps` away, named as a `Score` names them
    danger: float = 0.0  # the chance that the tile deals in
    win_chance: float = 0.0
    folds: bool = False  # someone looks ready, and it gives the hand up with a tile as safe as any
    furiten: bool = False
    goal: WinningHand | None = None  # such a win, which has all of `yaku`
    detour: Detour | None = None  # a further hand that it is really heading for
    then: Tile | None = None  # the discard after a chi or pon
    planned: bool = True  # else it is judged by rules of thumb, as an exchange is, and has no yaku or chances

    # Counted
    dora: int = 0  # that it keeps, with red fives and pulled Norths
    upgrades: int = 0  # unseen tiles that would give it a two-sided shape without bringing it nearer
    void_tiles: int = 0  # that it keeps
    glass_tiles: int = 0  # likewise
    may_riichi: bool = False
    turns_dora: bool = False  # it is a kan that adds an indicator
    is_paid: bool = False  # it is a kan that the others pay for
    fee: int = 0

    # Estimated, in points
    value: int = 0  # of a win, on average
    winnings: int = 0  # what its own wins can be expected to bring
    risk: int = 0  # of this tile
    fold_risk: int = 0  # of a later fold

    @property
    def unseen(self) -> int:
        """Of all the tiles that help. A wait that cannot win does not."""
        return sum(each.unseen for each in self.helpful if each.wins is not Wins.NEVER)

    @property
    def danger_percent(self) -> int:
        """As it is shown, and so as it is compared."""
        return round(100 * self.danger)

    @property
    def win_percent(self) -> int:
        return round(100 * self.win_chance)


def advise(view: View, moves: Sequence[Move]) -> list[Advice]:
    """Every move offered to the viewer, best first: the first is what `expert` plays. Keep it off an event loop."""
    verdicts = judge(view, moves)
    if not any(verdict.opinion for verdict in verdicts):
        return [_unplanned(view, verdict) for verdict in verdicts]
    chances = _worths(view, moves, WinsOnly)
    winnings = _worths(view, moves, WinningsOnly)
    ranked = []
    for verdict in verdicts:
        if verdict.opinion is None:
            ranked.append(_unplanned(view, verdict))
            continue
        option = verdict.opinion.option
        key = option.move, option.discard
        ranked.append(_with_chances(_planned(verdict, verdict.opinion), verdict, chances[key], winnings[key]))
    return [
        replace(each, folds=True, yaku=(), goal=None, detour=None) if _folds(each, ranked, verdicts) else each
        for each in ranked
    ]


def _worths(view: View, moves: Sequence[Move], stakes: type[Stakes]) -> dict[tuple[Move, Tile | None], float]:
    """What the search makes of each option's hand under other stakes, by its move and its discard."""
    options = options_of(Field(view, stakes), moves)
    found = zip(options, findings(options), strict=True)
    return {(option.move, option.discard): max(finding.plan.worth, 0.0) for option, finding in found}


def _with_chances(advice: Advice, verdict: Verdict, searched_chance: float, winnings: float) -> Advice:
    """The chance of winning is the mean of what the search and the network foresee."""
    assert verdict.opinion
    option = verdict.opinion.option
    if _lets_a_red_go(option, verdict.discard):
        winnings = max(option.hand.field.stakes.without_red(winnings), 0)
    chance = min((searched_chance + verdict.opinion.forecast.win_chance) / 2, _SURE)
    if not advice.yaku and not advice.detour:
        chance = min(chance, searched_chance)
    value = winnings / searched_chance if searched_chance else 0
    return replace(advice, win_chance=chance, winnings=round(winnings), value=round(value))


def _lets_a_red_go(option: Option, discard: Tile | None) -> bool:
    """Where a plain five could go instead."""
    return discard is not None and discard != option.discard and is_red(discard)


def _unplanned(view: View, verdict: Verdict) -> Advice:
    move = verdict.move
    if move in (RON, TSUMO) and (scored := score_now(view, view.seat)):
        _, score = scored
        return Advice(move, verdict.points, -1, yaku=tuple(item.name for item in score.yaku), win_chance=1.0)
    void = view.me.void if move.suit is None else move.suit
    kept = without_tiles(view.me.hand, move.tiles)
    steps, helpful = _shape(view, StepCounter(view.rules, view.me.melds, void), count(kept))
    if move.verb is Verb.EXCHANGE and Verb.VOID in view.rules.opening:  # the suit that is passed will be the void
        void = suit_of(kind_of(move.tiles[0]))
    dora = dora_han(view)
    return Advice(
        move,
        verdict.points,
        steps,
        helpful,
        planned=False,
        dora=sum(dora[kind_of(tile)] + is_red(tile) for tile in kept),
        void_tiles=sum(suit_of(kind_of(tile)) == void for tile in kept),
        fee=price(view, view.seat, move),
    )


def _planned(verdict: Verdict, opinion: Opinion) -> Advice:
    assert opinion.finding
    option = opinion.option
    hand = option.hand
    field = hand.field
    view = field.view
    move = verdict.move
    counts = option.counts
    counter = StepCounter(view.rules, hand.melds, view.me.void)
    steps, helpful = _shape(view, counter, counts)

    furiten = False
    detour = None
    if steps:
        prospect, detour = on_the_way(opinion.finding.planner, opinion.finding.plan, counter, counts)
    else:
        spent = hand.spent | (hand.counts - counts)
        furiten = view.rules.furiten and any(spent & ONE[each.kind] for each in helpful)
        may_ron = not furiten and (option.riichi or is_allowed(view, view.seat, RON) or not hand.frame.closed)
        helpful = tuple(each._replace(wins=_how_it_wins(option, each.kind, may_ron=may_ron)) for each in helpful)
        waits = [each.kind for each in helpful]
        prospect = when_ready(hand, counts, waits, riichi=option.riichi, may_ron=may_ron)

    kept = hand.tiles if verdict.discard is None else without_tiles(hand.tiles, [verdict.discard])
    progress = measure(hand.anything, counts)
    return Advice(
        move,
        verdict.points,
        steps,
        helpful,
        prospect.yaku,
        verdict.danger,
        furiten=furiten,
        goal=prospect.goal,
        detour=detour,
        then=verdict.discard if move.verb in CALLS else None,
        dora=sum(hand.bonus(counts)) - _lets_a_red_go(option, verdict.discard),
        upgrades=0 if option.riichi else supply(field.left, upgrades(hand.anything, counts, progress)),
        void_tiles=sum(in_void_suit(view.me, tile) for tile in kept),
        glass_tiles=sum(finish_of(tile) == GLASS for tile in kept),
        may_riichi=hand.may_riichi,
        turns_dora=move.verb in KANS and view.rules.kan_dora and len(view.indicators) < view.rules.most_indicators,
        is_paid=option.is_paid_kan,
        fee=price(view, view.seat, move),
        risk=round(verdict.risk + verdict.danger * max(opinion.worth, 0)),  # dealing in also loses the hand
        fold_risk=round(field.fold_cost(kept, option.kind)),
    )


def _how_it_wins(option: Option, wait: Kind, *, may_ron: bool) -> Wins:
    if may_ron and best_win(option.hand, option.counts, [wait], riichi=option.riichi, tsumo=False):
        return Wins.ANY_WAY
    if best_win(option.hand, option.counts, [wait], riichi=option.riichi, tsumo=True):
        return Wins.BY_TSUMO
    return Wins.NEVER


def _folds(advice: Advice, ranked: Sequence[Advice], verdicts: Sequence[Verdict]) -> bool:
    if advice.move.verb is not Verb.DISCARD or advice.win_chance > _GIVEN_UP:
        return False
    discards = [each for each in ranked if each.move.verb is Verb.DISCARD]
    quickest = min(discards, key=lambda each: (each.steps, -each.unseen))
    least_danger = min(each.danger_percent for each in ranked if each.move.verb in DISCARDS)
    if advice.steps == quickest.steps or not least_danger == advice.danger_percent < quickest.danger_percent:
        return False
    field = next(verdict.opinion.option.hand.field for verdict in verdicts if verdict.opinion)
    return max(rival.ready for rival in field.rivals) >= _LOOKS_READY


def _shape(view: View, counter: StepCounter, counts: Counts) -> tuple[int, tuple[Help, ...]]:
    left = unseen(view)
    return max(counter.steps(counts), 0), tuple(Help(kind, left[kind]) for kind in counter.helpful(counts))
