"""The coach's reasons, in a player's words."""

from collections.abc import Iterator

from bot.describe.moves import move_text
from bot.describe.tiles import tiles_text
from engine.coach import Advice
from engine.play.moves import DISCARDS
from engine.tiles import tile_of
from render.captions import Say

MOST_HELPFUL, MOST_YAKU = 8, 3


def advice_text(advice: Advice, say: Say) -> str:
    """It holds markup, and no user's text."""
    move, why = move_text(advice.move, say), say("coach.stop").join(_reasons(advice, say))
    return say("coach.advice", move=move.replace("*", r"\*"), why=why)  # an opaque tile is marked with a star


def _reasons(advice: Advice, say: Say) -> Iterator[str]:
    if advice.steps < 0:
        yield say("coach.wins")
        return
    yield say({0: "coach.ready", 1: "coach.one_step"}.get(advice.steps, "coach.steps"), steps=advice.steps)
    if advice.folds:
        yield say("coach.folds")
    else:
        yield from _prospects(advice, say)
    if percent := round(100 * advice.danger):
        yield say("coach.danger", percent=percent)
    elif advice.folds and advice.move.verb in DISCARDS:
        yield say("coach.nearly_safe" if advice.danger else "coach.safe")


def _prospects(advice: Advice, say: Say) -> Iterator[str]:
    if advice.helpful:
        tiles = tiles_text((tile_of(each.kind) for each in advice.helpful[:MOST_HELPFUL]), say)
        if (more := len(advice.helpful) - MOST_HELPFUL) > 0:
            tiles = say("coach.and_more", tiles=tiles, count=more)
        yield say("coach.helpful" if advice.steps else "coach.waits", tiles=tiles, unseen=advice.unseen)
    if advice.furiten:
        yield say("coach.furiten")
    yaku = say("describe.comma").join(say(f"yaku.{name}") for name in advice.yaku[:MOST_YAKU])
    yield say("coach.yaku", yaku=yaku) if yaku else say("coach.no_yaku")
