"""The hint on a private panel."""

from collections.abc import Iterable

from bot.play.describe.advice import advice_text, hint_sentence
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import named_tile
from engine.tiles import Tile

HINTS = 3  # moves whose figures are shown


def hint_lines(scene: Scene) -> list[str]:
    """One plain sentence, and the figures once they are asked for."""

    def show(tiles: Iterable[Tile]) -> str:
        return " ".join(named_tile(scene, tile) for tile in tiles)

    ranked = scene.draft.advice
    lines = [scene.say("coach.hint", sentence=hint_sentence(ranked, scene.say, show))]
    if scene.draft.numbers:
        lines += [advice_text(each, scene.view.phase, scene.say) for each in ranked[:HINTS]]
    return lines
