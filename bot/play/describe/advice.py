"""The coach's reasons, in a player's words."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.play.describe.moves import move_text
from bot.play.describe.tiles import tiles_text
from engine.coach import Advice, Help, Hint, Wins
from engine.coach.comparison import edge
from engine.play.moves import DISCARDS, Verb
from engine.play.table import CLAIM, ROB, TURN
from engine.tiles import Tile, tile_of
from render.captions import Say
from render.wording import suit_name

ShowTiles = Callable[[Iterable[Tile]], str]  # as markup

MOST_HELPFUL = 12
MOST_YAKU = 3
_WAITS = {Wins.ANY_WAY: "coach.waits", Wins.BY_TSUMO: "coach.tsumo_waits", Wins.NEVER: "coach.empty_waits"}
_SELF_EVIDENT = (Verb.RON, Verb.TSUMO, Verb.ABORT, Verb.REVEAL, Verb.LOCK)  # the hand's shape is not their reason


def hint_sentence(hint: Hint, say: Say, show: ShowTiles) -> str:
    """What to do and why, for someone who cannot read the figures."""
    best = hint.best
    move = _shown_move(best, say, show)
    if best.move.verb in (*_SELF_EVIDENT, Verb.PULL):
        return say("coach.plain.effect", move=move, why=say(f"coach.effect.{best.move.verb}"))
    if best.folds:
        return say("coach.plain.fold", move=move)
    state = _distance(best, say) if best.steps else _waiting(best, say, show)
    if hint.other:
        return say("coach.plain.both", move=move, state=state, why=edge_text(best, hint.other, say, show))
    if best.steps and hint.is_quickest and not best.detour:
        return say("coach.plain.both", move=move, state=state, why=say("coach.plain.widest"))
    return say("coach.plain.alone", move=move, state=state)


def edge_text(better: Advice, other: Advice, say: Say, show: ShowTiles | None = None) -> str:
    """The reason that decided between two moves, as a clause."""
    named = _shown_move(other, say, show) if show else _escaped(move_text(other.move, say))
    return say(f"coach.edge.{edge(better, other)}", other=named)


def _distance(advice: Advice, say: Say) -> str:
    """A nearer hand that has no yaku is no use, so the one with a yaku is told instead."""
    if advice.yaku or not advice.planned:
        return say("coach.plain.steps", steps=advice.steps)
    if advice.detour:
        return say("coach.plain.detour", steps=advice.detour.steps, yaku=_yaku_names(advice.detour.yaku, say))
    return say("coach.plain.steps_no_yaku", steps=advice.steps)


def _waiting(advice: Advice, say: Say, show: ShowTiles) -> str:
    live = [each for each in advice.helpful if each.unseen]
    any_way = _tiles(_winning(live, Wins.ANY_WAY))
    by_tsumo = _tiles(_winning(live, Wins.BY_TSUMO))
    if any_way and by_tsumo:
        return say("coach.plain.ready_and_tsumo", tiles=show(any_way), drawn=show(by_tsumo))
    if any_way:
        return say("coach.plain.ready", tiles=show(any_way))
    if by_tsumo:
        return say("coach.plain.tsumo_only", tiles=show(by_tsumo))
    if live:
        return say("coach.plain.no_yaku", tiles=show(_tiles(live)))
    return say("coach.plain.dead_wait")


def _winning(waits: Iterable[Help], way: Wins) -> list[Help]:
    return [each for each in waits if each.wins is way]


def _tiles(helpful: Iterable[Help]) -> list[Tile]:
    return [tile_of(each.kind) for each in helpful]


def _yaku_names(yaku: Sequence[str], say: Say) -> str:
    return say("describe.comma").join(say(f"yaku.{name}") for name in yaku[:MOST_YAKU])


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
    if percent := advice.danger_percent:
        yield say("coach.danger", percent=percent)
    elif advice.folds and advice.move.verb in DISCARDS:
        yield say("coach.nearly_safe" if advice.danger else "coach.safe")


def _prospects(advice: Advice, say: Say, *, with_yaku: bool) -> Iterator[str]:
    if advice.steps and len(advice.helpful) > MOST_HELPFUL:
        yield say("coach.helpful", tiles=say("coach.kinds", count=len(advice.helpful)), unseen=advice.unseen)
    elif advice.steps:
        yield say("coach.helpful", tiles=tiles_text(_tiles(advice.helpful), say), unseen=advice.unseen)
    else:
        yield from _waits(advice, say)
    if advice.furiten:
        yield say("coach.furiten")
    if advice.yaku:
        yield say("coach.yaku", yaku=_yaku_names(advice.yaku, say))
    if advice.detour:
        yield say("coach.detour", steps=advice.detour.steps, yaku=_yaku_names(advice.detour.yaku, say))
    elif with_yaku and not advice.yaku:
        yield say("coach.no_yaku")
    if percent := advice.win_percent:
        yield say("coach.win_chance", percent=percent)
    elif with_yaku:
        yield say("coach.slim_chance")


def _waits(advice: Advice, say: Say) -> Iterator[str]:
    for way, key in _WAITS.items():
        if waits := _winning(advice.helpful, way):
            yield say(key, tiles=tiles_text(_tiles(waits), say), unseen=sum(each.unseen for each in waits))
