"""The hint on a private panel. It takes the place of the panel's other lines."""

from collections.abc import Iterable, Iterator

from bot.play.describe.advice import advice_text, hint_sentence
from bot.play.panel.screens.fitting import SMALL_LINE, first_that_fits, wrapped
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import named_tile, short_tiles, spelled_tiles
from engine.coach import Advice, Wins, hint
from engine.play.moves import DISCARDS, Verb
from engine.tiles import Tile, tile_of
from render.wording import suit_name

MOST_YAKU = 3


def hint_lines(scene: Scene, most: int) -> list[str]:
    """One plain sentence, or the figures once they are asked for."""
    said = hint(scene.draft.advice)

    def show(tiles: Iterable[Tile]) -> str:
        return " ".join(named_tile(scene, tile) for tile in tiles)

    sentence = scene.say("coach.hint", sentence=hint_sentence(said, scene.say, show))
    if scene.preferences.text_only:
        figures = [advice_text(each, scene.view.phase, scene.say) for each in said.shown]
        return [sentence, *figures] if scene.draft.numbers else [sentence]
    if scene.draft.numbers:
        return [*(_figures(scene, each) for each in said.shown), *_prospects(scene, said.best)][:most]
    if len(lines := wrapped(sentence, SMALL_LINE)) <= most:
        return lines
    faces_alone = hint_sentence(said, scene.say, lambda tiles: short_tiles(scene, tiles))
    return wrapped(scene.say("coach.hint", sentence=faces_alone), SMALL_LINE, most)


def _figures(scene: Scene, advice: Advice) -> str:
    """One line for each move, so that they can be compared."""
    say = scene.say
    move = f"**{_move(scene, advice)}**"
    if advice.steps < 0:
        return first_that_fits([f"{move} {say('figures.wins')}"], SMALL_LINE)
    steps = say("figures.steps", steps=advice.steps) if advice.steps else say("figures.ready")
    shape = f"{steps} ({advice.unseen})" if advice.helpful else steps
    chances = []
    if advice.folds:
        chances.append(say("figures.folds"))
    elif advice.planned:
        chances.append(say("figures.win", percent=_percent(advice.win_chance)))
    if advice.danger or (advice.folds and advice.move.verb in DISCARDS):
        chances.append(say("figures.risk", percent=_percent(advice.danger)))
    versions = ([shape, *chances], [steps, *chances], chances or [steps])
    return first_that_fits((f"{move} {' · '.join(facts)}" for facts in versions), SMALL_LINE)


def _percent(chance: float) -> str:
    """Only what cannot happen is 0."""
    return "<1" if 0 < chance < 0.005 else str(round(100 * chance))


def _move(scene: Scene, advice: Advice) -> str:
    move = advice.move
    tiles = short_tiles(scene, move.tiles)
    if move.verb in (Verb.DISCARD, Verb.EXCHANGE):
        return tiles
    if move.verb is Verb.VOID:
        return suit_name(move.suit or 0, scene.say)
    verbs = (Verb.DARK, Verb.RIICHI) if move.verb is Verb.DARK_RIICHI else (move.verb,)
    return " ".join([*(scene.say(f"verb.{verb}") for verb in verbs), tiles]).rstrip()


def _prospects(scene: Scene, best: Advice) -> Iterator[str]:
    """What the first move leaves the hand hoping for."""
    say = scene.say
    if best.folds or best.steps < 0:
        return
    if tiles := [tile_of(each.kind) for each in best.helpful if each.wins is not Wins.NEVER]:
        key = "figures.helpful" if best.steps else "figures.waits"
        forms = (short_tiles(scene, tiles), spelled_tiles(tiles), say("coach.kinds", count=len(tiles)))
        warning = f" {say('waits.brief_furiten')}" if best.furiten else ""
        yield first_that_fits((say(key, tiles=form, unseen=best.unseen) + warning for form in forms), SMALL_LINE)
    if best.yaku:
        names = [say(f"yaku.{name}") for name in best.yaku]
        lists = (say("describe.comma").join(names[:count]) for count in range(MOST_YAKU, 0, -1))
        yield first_that_fits((say("coach.yaku", yaku=listed) for listed in lists), SMALL_LINE)
    elif best.detour:
        yaku = say(f"yaku.{best.detour.yaku[-1]}")
        yield first_that_fits([say("coach.detour", steps=best.detour.steps, yaku=yaku)], SMALL_LINE)
    elif best.planned:
        yield say("coach.no_yaku")
