"""The coach's reasons, in a player's words."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.play.describe.moves import move_text
from bot.play.describe.tiles import tiles_text
from engine.coach import Advice
from engine.coach.comparison import Edge, edge
from engine.play.moves import DISCARDS, PASS, Verb
from engine.play.table import CLAIM, ROB, TURN
from engine.tiles import Tile, tile_of
from render.captions import Say
from render.wording import suit_name

ShowTiles = Callable[[Iterable[Tile]], str]  # as markup

MOST_HELPFUL = 12
MOST_YAKU = 3
_SELF_EVIDENT = (Verb.RON, Verb.TSUMO, Verb.ABORT, Verb.REVEAL, Verb.LOCK)  # the hand's shape is not their reason


def hint_sentence(ranked: Sequence[Advice], say: Say, show: ShowTiles) -> str:
    """What to do and why, for someone who cannot read the figures."""
    best = ranked[0]
    move = _shown_move(best, say, show)
    if best.move.verb in (*_SELF_EVIDENT, Verb.PULL):
        return say("coach.plain.effect", move=move, why=say(f"coach.effect.{best.move.verb}"))
    if best.folds:
        return say("coach.plain.fold", move=move)
    state = _state(best, say, show)
    obvious = _most_obvious(ranked)
    if obvious is not best:
        return say("coach.plain.both", move=move, state=state, why=edge_text(best, obvious, say, show))
    if best.steps and best.move.verb in DISCARDS:
        return say("coach.plain.both", move=move, state=state, why=say("coach.plain.widest"))
    return say("coach.plain.alone", move=move, state=state)


def edge_text(better: Advice, other: Advice, say: Say, show: ShowTiles | None = None) -> str:
    """The reason that decided between two moves, as a clause."""
    reason = edge(better, other)
    named = _shown_move(other, say, show) if show else _escaped(move_text(other.move, say))
    if reason is Edge.BIGGER and round(100 * better.win_chance) < round(100 * other.win_chance):
        return say("coach.rarer_but_bigger", other=named)
    return say(f"coach.edge.{reason}", other=named)


def _most_obvious(ranked: Sequence[Advice]) -> Advice:
    """What a beginner would weigh the best move against: a win, the quickest discard, or the other answer to a call."""
    best = ranked[0]
    if best.move.verb in DISCARDS:
        usual = [each for each in ranked if each.move.verb in DISCARDS or each.steps < 0]
        return min(usual, key=lambda each: (each.steps, -each.unseen))
    return next((each for each in ranked if (each.move == PASS) != (best.move == PASS) and each.planned), best)


def _state(advice: Advice, say: Say, show: ShowTiles) -> str:
    if advice.steps:
        return say("coach.plain.steps", steps=advice.steps)
    waits = [tile_of(each.kind) for each in advice.helpful if each.unseen]
    if not waits:
        return say("coach.plain.dead_wait")
    if advice.planned and not advice.yaku:
        return say("coach.plain.no_yaku", tiles=show(waits))
    if advice.furiten or (advice.goal and advice.goal.tsumo):
        return say("coach.plain.tsumo_only", tiles=show(waits))
    return say("coach.plain.ready", tiles=show(waits))


def _shown_move(advice: Advice, say: Say, show: ShowTiles) -> str:
    move = advice.move
    text = say(f"move.{move.verb}", tiles=show(move.tiles), suit=suit_name(move.suit or 0, say))
    return text if advice.then is None else say("coach.plain.then", move=text, tile=show([advice.then]))


def _escaped(text: str) -> str:
    """An opaque tile is marked with a star."""
    return text.replace("*", r"\*")


def advice_text(advice: Advice, phase: str, say: Say) -> str:
    """It holds markup, and no user's text. Outside turns and claims, the coach does not look for yaku."""
    why = say("coach.stop").join(_reasons(advice, say, with_yaku=phase in (TURN, CLAIM, ROB)))
    move = _shown_move(advice, say, lambda tiles: _escaped(tiles_text(tiles, say)))
    return say("coach.advice", move=move, why=why)


def _reasons(advice: Advice, say: Say, *, with_yaku: bool) -> Iterator[str]:
    if advice.move.verb in _SELF_EVIDENT:
        yield say(f"coach.effect.{advice.move.verb}")
        return
    if advice.move.verb is Verb.PULL:
        yield say("coach.effect.pull")
    yield say("coach.steps", steps=advice.steps) if advice.steps else say("coach.ready")
    if advice.folds:
        yield say("coach.folds")
    else:
        yield from _prospects(advice, say, with_yaku=with_yaku)
    if percent := round(100 * advice.danger):
        yield say("coach.danger", percent=percent)
    elif advice.folds and advice.move.verb in DISCARDS:
        yield say("coach.nearly_safe" if advice.danger else "coach.safe")


def _prospects(advice: Advice, say: Say, *, with_yaku: bool) -> Iterator[str]:
    if advice.steps and len(advice.helpful) > MOST_HELPFUL:
        yield say("coach.helpful", tiles=say("coach.kinds", count=len(advice.helpful)), unseen=advice.unseen)
    elif advice.helpful:
        tiles = tiles_text((tile_of(each.kind) for each in advice.helpful), say)
        yield say("coach.helpful" if advice.steps else "coach.waits", tiles=tiles, unseen=advice.unseen)
    if advice.furiten:
        yield say("coach.furiten")
    if with_yaku:
        yaku = say("describe.comma").join(say(f"yaku.{name}") for name in advice.yaku[:MOST_YAKU])
        yield say("coach.yaku", yaku=yaku) if yaku else say("coach.no_yaku")
    if percent := round(100 * advice.win_chance):
        yield say("coach.win_chance", percent=percent)
    elif with_yaku:
        yield say("coach.slim_chance")
