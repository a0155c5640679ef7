"""The story of a finished game: how the scores went, where it turned, its best hand, and a word on each player."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.play.events import Event, GameEnded
from engine.play.game import open_view
from engine.play.outcomes import Standing, Win
from engine.play.payments import score_of
from engine.play.table import View
from engine.play.waits import waits_of
from engine.rules import Rules
from engine.scoring.value import worth
from engine.shanten import count
from engine.watching.moments import ended_hands
from engine.watching.winners import wins_by_tile

LEAST_CLIMB = 8000  # down from the start, and then up again
LEAST_COMEBACK = 5000  # behind the leader


class Feat(StrEnum):
    """The more remarkable come first. Each says what its number is."""

    YAKUMAN = "yakuman"  # how many
    COMEBACK = "comeback"  # won the game from last place, this far behind the leader
    STREAK = "streak"  # hands won in a row
    MOST_WINS = "most-wins"
    NO_DEAL_IN = "no-deal-in"  # in so many hands
    CLIMB = "climb"  # points regained from the lowest score
    MOST_RIICHI = "most-riichi"
    UNLUCKY = "unlucky"  # hands that ended with the seat ready, in a game without a win
    MOST_CALLS = "most-calls"
    BEST_HAND = "best-hand"  # of the game, and which hand that was, from 1
    BEST_GAIN = "best-gain"  # in one hand
    WORST_LOSS = "worst-loss"  # in one hand
    UNTOUCHED = "untouched"  # the score never moved


class Showing(NamedTuple):
    """How one seat played."""

    wins: int
    deal_ins: int  # tiles that were won on, so a double ron is one
    riichi: int
    calls: int


class Mention(NamedTuple):
    feat: Feat
    number: int


class TurningPoint(NamedTuple):
    hand: int
    seat: int
    gain: int
    took_lead: bool  # for good; else the game ended level, and this is its greatest gain
    fallen: int | None = None  # the leader whose loss it was, where the winner gained nothing


class BestHand(NamedTuple):
    hand: int
    win: Win


class Story(NamedTuple):
    hands: tuple[View, ...]  # each as it ended, with nothing hidden
    scores: tuple[tuple[int, ...], ...]  # by seat: at the start, and then after each hand
    standings: tuple[Standing, ...]
    turning_point: TurningPoint
    best_hand: BestHand | None
    showings: tuple[Showing, ...]  # by seat
    mentions: tuple[Mention, ...]  # by seat


def story_of(rules: Rules, events: Sequence[Event]) -> Story:
    ended = events[-1]
    assert isinstance(ended, GameEnded), "only a finished game has a story"
    hands = tuple(open_view(rules, hand) for hand in ended_hands(events))
    final = {standing.seat: standing.score for standing in ended.standings}  # with what was left in the pot
    seats = range(rules.seats)
    scores = tuple((*(hand.opening_scores[seat] for hand in hands), final[seat]) for seat in seats)
    showings = tuple(_showing(hands, seat) for seat in seats)
    winner = ended.standings[0].seat
    story = Story(hands, scores, ended.standings, _turning_point(scores, winner), _best_hand(hands), showings, ())
    return story._replace(mentions=_mentions(story))


def _showing(hands: Sequence[View], seat: int) -> Showing:
    return Showing(
        wins=sum(hand.players[seat].out for hand in hands),
        deal_ins=sum(wins[0].source == seat for hand in hands for wins in wins_by_tile(hand.log)),
        riichi=sum(bool(hand.players[seat].riichi) for hand in hands),
        calls=sum(meld.is_open for hand in hands for meld in hand.players[seat].melds),
    )


def _changes(scores: Sequence[int]) -> list[int]:
    return [scores[hand + 1] - scores[hand] for hand in range(len(scores) - 1)]


def _margins(scores: Sequence[Sequence[int]], seat: int) -> list[int]:
    """Over the best of the others, at each point of the game."""
    return [now[seat] - max(now[:seat] + now[seat + 1 :]) for now in zip(*scores, strict=True)]


def _turning_point(scores: Sequence[Sequence[int]], winner: int) -> TurningPoint:
    margins = _margins(scores, winner)
    changes = _changes(scores[winner])
    if margins[-1] <= 0:
        return TurningPoint(changes.index(max(changes)), winner, max(changes), took_lead=False)
    hand = max((point for point, margin in enumerate(margins) if margin <= 0), default=0)
    if changes[hand] > 0:
        return TurningPoint(hand, winner, changes[hand], took_lead=True)
    others = (seat for seat in range(len(scores)) if seat != winner)
    fallen = max(others, key=lambda seat: scores[seat][hand])
    return TurningPoint(hand, winner, changes[hand], took_lead=True, fallen=fallen)


def _best_hand(hands: Sequence[View]) -> BestHand | None:
    wins = [BestHand(number, win) for number, hand in enumerate(hands) for win in hand.wins if win.tile is not None]
    return max(wins, key=lambda best: worth(score_of(best.win)), default=None)


def _mentions(story: Story) -> tuple[Mention, ...]:
    """Each seat's most remarkable feat that no higher place has been given, where it has one that is no loss."""
    given: dict[int, Mention] = {}
    for standing in story.standings:
        taken = {Feat.WORST_LOSS, *(mention.feat for mention in given.values())}
        feats = list(feats_of(story, standing.seat))
        given[standing.seat] = next((mention for mention in feats if mention.feat not in taken), feats[0])
    return tuple(given[seat] for seat in sorted(given))


def feats_of(story: Story, seat: int) -> Iterator[Mention]:
    """All that are true of the seat, and always at least one."""
    own = story.showings[seat]
    others = [showing for other, showing in enumerate(story.showings) if other != seat]
    scores = story.scores[seat]
    changes = _changes(scores)
    wins = [win for hand in story.hands for win in hand.wins if win.seat == seat]
    if yakuman := sum("yakuman" in score_of(win).limit for win in wins):
        yield Mention(Feat.YAKUMAN, yakuman)
    if story.standings[0].seat == seat and (deficit := _deficit_when_last(story.scores, seat)) >= LEAST_COMEBACK:
        yield Mention(Feat.COMEBACK, deficit)
    if (streak := _longest_streak(story.hands, seat)) >= 3:
        yield Mention(Feat.STREAK, streak)
    if own.wins > max(1, *(other.wins for other in others)):
        yield Mention(Feat.MOST_WINS, own.wins)
    if not own.deal_ins and len(story.hands) >= 4:
        yield Mention(Feat.NO_DEAL_IN, len(story.hands))
    if min(scores[0], scores[-1]) - min(scores) >= LEAST_CLIMB:
        yield Mention(Feat.CLIMB, scores[-1] - min(scores))
    if own.riichi > max(1, *(other.riichi for other in others)):
        yield Mention(Feat.MOST_RIICHI, own.riichi)
    if not own.wins and (ready := sum(_ended_ready(hand, seat) for hand in story.hands)) >= 2:
        yield Mention(Feat.UNLUCKY, ready)
    if own.calls > max(2, *(other.calls for other in others)):
        yield Mention(Feat.MOST_CALLS, own.calls)
    if story.best_hand and story.best_hand.win.seat == seat:
        yield Mention(Feat.BEST_HAND, story.best_hand.hand + 1)
    if own.wins and max(changes) > 0:
        yield Mention(Feat.BEST_GAIN, max(changes))
    if min(changes) < 0:
        yield Mention(Feat.WORST_LOSS, -min(changes))
    elif max(changes) > 0:
        yield Mention(Feat.BEST_GAIN, max(changes))
    else:
        yield Mention(Feat.UNTOUCHED, 0)


def _deficit_when_last(scores: Sequence[Sequence[int]], seat: int) -> int:
    points = zip(*scores, strict=True)
    alone_in_last = (now for now in points if now[seat] < min(now[:seat] + now[seat + 1 :]))
    return max((max(now) - now[seat] for now in alone_in_last), default=0)


def _longest_streak(hands: Sequence[View], seat: int) -> int:
    longest = 0
    streak = 0
    for hand in hands:
        streak = streak + 1 if hand.players[seat].out else 0
        longest = max(longest, streak)
    return longest


def _ended_ready(hand: View, seat: int) -> bool:
    player = hand.players[seat]
    return len(player.standing) % 3 == 1 and bool(waits_of(hand, player, count(player.standing)))
