"""Tiles and seats in a panel's lines of text."""

import math
from collections.abc import Iterable
from functools import lru_cache

from bot.chat.message import plain
from bot.play import describe
from bot.play.describe.voice import plain_name
from bot.play.panel.screens.fitting import SMALL_LINE, shortened
from bot.play.panel.screens.scene import Scene
from engine.tiles import Tile, spell
from render.captions import Plate
from render.wording import seat_wind

NAME_ROOMS = (6.0, 4.0, 2.6)  # in ems, as a line gets fuller
LONGEST_NAME = 32


def line_room(scene: Scene) -> float:
    """For small text. Nothing is cut short for a screen reader, which finds a button by its order."""
    return math.inf if scene.preferences.text_only else SMALL_LINE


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


def spelled_tiles(tiles: Iterable[Tile]) -> str:
    """The narrowest form: "123m"."""
    return spell(tiles).replace("*", r"\*")


def seat_name(scene: Scene, seat: int, room: float = NAME_ROOMS[0]) -> str:
    if not scene.preferences.text_only:
        return _short_name(scene.plates[seat], room)
    wind = scene.say(f"seat_name.{seat_wind(scene.view, seat)}")
    return scene.say("describe.who", wind=wind, name=_short_name(scene.plates[seat], math.inf))


@lru_cache(1 << 12)
def _short_name(plate: Plate, room: float) -> str:
    return plain(shortened(plain_name(plate, LONGEST_NAME), room))
