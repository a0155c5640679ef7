"""The recap in words."""

from collections.abc import Iterator, Sequence

from bot.chat.message import length_of
from bot.play.describe.tiles import tiles_text
from bot.play.describe.voice import LIMIT, plain_name, sentences
from engine.play.payments import score_of
from engine.watching.story import BestHand, Story
from render import wording
from render.captions import Captions, Say
from render.watching.wording import hand_title, mention_text, picks_text, showing_text, turning_text
from render.wording import points

LONGEST_NAME = 12


def recap_text(story: Story, captions: Captions, picks: Sequence[int]) -> str:
    """The graph comes last, and is left out of a game too long for it."""
    say = captions.say
    names = [plain_name(plate, LONGEST_NAME) for plate in captions.plates]
    text = "\n".join(filter(None, _lines(story, names, picks, say)))
    graph = [say("recap.alt.graph")]
    for standing in story.standings:
        thousands = " ".join(f"{score / 1000:g}" for score in story.scores[standing.seat])
        graph.append(say("describe.seat_line", who=names[standing.seat], facts=thousands))
    whole = f"{text}\n{sentences(*graph)}"
    return whole if length_of(whole) <= LIMIT else text[:LIMIT]


def _lines(story: Story, names: Sequence[str], picks: Sequence[int], say: Say) -> Iterator[str]:
    for standing in story.standings:
        seat = standing.seat
        facts = [points(standing.score), mention_text(story, seat, say), showing_text(story, seat, say)]
        if picks[seat]:
            facts.append(say("recap.picked", count=picks[seat]))
        who = f"{say(f'picture.place.{standing.shown_place}')} {names[seat]}"
        yield say("describe.seat_line", who=who, facts=" · ".join(facts))
    where = hand_title(story.hands[story.turning_point.hand], say)
    yield say("recap.alt.part", part=say("recap.turning_point"), hand=where, words=turning_text(story, names, say))
    if story.best_hand:
        yield _best_hand(story, story.best_hand, names, say)
    yield picks_text(story, picks, say)


def _best_hand(story: Story, best: BestHand, names: Sequence[str], say: Say) -> str:
    view = story.hands[best.hand]
    win = best.win
    score = score_of(win)
    tiles = [*win.hand, *(tile for meld in win.melds for tile in meld.tiles)]
    if win.tile is not None:
        tiles.append(win.tile)
    facts = (
        names[win.seat],
        wording.limit_name(score, say) or wording.han_and_fu(score, say),
        points(wording.takings(view, win.seat).hand),
        *(name for name, _ in wording.score_lines(score, say)),
        tiles_text(tiles, say),
    )
    words = say("describe.sentence", words=say("describe.comma").join(facts))
    return say("recap.alt.part", part=say("recap.best_hand"), hand=hand_title(view, say), words=words)
