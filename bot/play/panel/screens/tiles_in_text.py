"""Tiles and seats in a panel's lines of text."""

from collections.abc import Iterable

from bot.chat.message import plain
from bot.play import describe
from bot.play.panel.screens.scene import Scene
from engine.tiles import Tile
from render.wording import seat_wind


def named_tile(scene: Scene, tile: Tile, *, pictured: bool = True) -> str:
    """With its face, since a newcomer cannot read "7s"."""
    face = scene.emoji.get(tile, "") if pictured else ""
    name = describe.tile_name if scene.preferences.text_only else describe.tile_label
    return f"{face}{plain(name(tile, scene.say))}"


def short_tiles(scene: Scene, tiles: Iterable[Tile], *, pictured: bool = True) -> str:
    """Faces alone, where there are any."""
    text = ""
    for tile in tiles:
        if pictured and tile in scene.emoji:
            text += str(scene.emoji[tile])
        else:
            text += f"{named_tile(scene, tile, pictured=False)} "
    return text.rstrip()


def short_seat(scene: Scene, seat: int) -> str:
    wind = seat_wind(scene.view, seat)
    return scene.say(f"seat_name.{wind}" if scene.preferences.text_only else f"wind_letter.{wind}")
