"""The table's cloth and rim. Each event mode has its own colours and emblem, so that a passer-by can tell it."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from engine.rules import Rules
from render.captions import Say, han_forms
from render.drawing.canvas import Canvas, Sprite, sprite_of
from render.drawing.palette import FIRST_CLOTH, GOLD, NIGHT, WHITE, Colour, mix, packed
from render.drawing.pen import around
from render.drawing.quality import WIDTH, Quality
from render.drawing.text import lettering

RIM = 11
_BLACK = (0, 0, 0)
_WALNUT = (116, 70, 40)


class Tone(IntEnum):
    """The cloth's indices in the palette."""

    SHADOW = FIRST_CLOTH
    OUTER = FIRST_CLOTH + 1
    MIDDLE = FIRST_CLOTH + 2
    INNER = FIRST_CLOTH + 3
    PRINT = FIRST_CLOTH + 4
    RIM_DARK = FIRST_CLOTH + 5
    RIM = FIRST_CLOTH + 6
    RIM_LIGHT = FIRST_CLOTH + 7


class Cloth(NamedTuple):
    felt: Colour
    rim: Colour = _WALNUT
    emblem: str = "川"  # Kawa, the river


_USUAL = Cloth((24, 112, 86))
_FOR_THREE = Cloth((26, 96, 132))
_EVENTS = {
    "asura": Cloth((108, 28, 42), (56, 44, 48), "🔥"),
    "bloodshed": Cloth((132, 66, 36), (84, 32, 24), "🐼"),
    "clairvoyance": Cloth((18, 112, 128), (140, 164, 176), "👁"),
    "darkness": Cloth((40, 44, 72), (44, 40, 52), "🌙"),
    "dreamland": Cloth((88, 54, 144), (160, 120, 52), "🔮"),
    "dorara": Cloth((134, 48, 98), (172, 128, 52), "💎"),
    "wareme": Cloth((74, 98, 44), _WALNUT, "🎲"),
}


def event_modes(rules: Rules) -> list[str]:
    return [part for part in rules.name.split("+") if part in _EVENTS]


def cloth_of(rules: Rules) -> Cloth:
    """A mix has the felt of its first mode and the rim of its last."""
    if modes := event_modes(rules):
        return _EVENTS[modes[0]]._replace(rim=_EVENTS[modes[-1]].rim)
    return _FOR_THREE if rules.seats == 3 else _USUAL


@lru_cache(maxsize=64)
def _dyes(cloth: Cloth) -> bytes:
    felt = [mix(cloth.felt, _BLACK, share) for share in (0.52, 0.17, 0.08, 0)]
    rim = [mix(cloth.rim, _BLACK, 0.55), cloth.rim, mix(cloth.rim, WHITE, 0.22)]
    return packed([*felt, mix(cloth.felt, WHITE, 0.09), *rim])


def _sign(emblem: str, side: int) -> Image.Image:
    mask = lettering(emblem, side)
    mask = mask.crop(mask.getbbox())
    mask.thumbnail((side, side))
    return mask


@lru_cache(maxsize=32)
def emblem_sprite(mode: str, size: int) -> Sprite:
    sign = _sign(_EVENTS[mode].emblem, size)
    image = Image.new("RGBA", sign.size, GOLD)
    image.putalpha(sign)
    return sprite_of(image, NIGHT)


def _print_middle(image: Image.Image, emblem: str, middle: int, quality: Quality) -> None:
    """A pool of light, and the emblem before each seat. Straight, flat bands cost far less to send than round ones."""
    pixels = quality.pixels
    draw = ImageDraw.Draw(image)
    centre = pixels(WIDTH // 2), pixels(middle)
    for reach, radius, tone, line in (478, 90, Tone.MIDDLE, Tone.PRINT), (424, 200, Tone.INNER, None):
        corners = [pixels(edge) for edge in (WIDTH // 2 - reach, middle - reach, WIDTH // 2 + reach, middle + reach)]
        draw.rounded_rectangle(corners, pixels(radius), tone, line, pixels(4))
    sign = _sign(emblem, pixels(150)).point(lambda coverage: 255 * (coverage > 127))
    for x, y in around(*centre, pixels(326), 4):
        image.paste(Tone.PRINT, (round(x - sign.width / 2), round(y - sign.height / 2)), sign)


def _draw_rim(image: Image.Image, quality: Quality) -> None:
    pixels = quality.pixels
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, image.width - 1, image.height - 1), None, Tone.RIM_DARK, pixels(RIM))
    for inset, weight, tone in (RIM - 2, 6, Tone.SHADOW), (1, RIM - 1, Tone.RIM), (3, 3, Tone.RIM_LIGHT):
        edge = pixels(inset)
        corners = edge, edge, image.width - 1 - edge, image.height - 1 - edge
        draw.rounded_rectangle(corners, pixels(26 - inset), None, tone, pixels(weight))


@lru_cache(maxsize=20)
def _printed(height: int, quality: Quality, emblem: str, middle: int) -> Image.Image:
    image = Image.new("L", (quality.width, quality.pixels(height)), Tone.OUTER)
    _print_middle(image, emblem, middle, quality)
    _draw_rim(image, quality)
    return image


def _plain(height: int, quality: Quality) -> Image.Image:
    image = Image.new("L", (quality.width, quality.pixels(height)), Tone.MIDDLE)
    _draw_rim(image, quality)
    return image


def clothed(rules: Rules, say: Say, height: int, quality: Quality, middle: int = 0) -> Canvas:
    """A canvas of the rules' cloth. With the height of a table's `middle`, it is printed around that."""
    cloth = cloth_of(rules)
    backdrop = _printed(height, quality, cloth.emblem, middle) if middle else _plain(height, quality)
    canvas = Canvas(backdrop, quality, han_forms(say))
    canvas.dye(FIRST_CLOTH, _dyes(cloth))
    return canvas
