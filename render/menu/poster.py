"""A picture in full colour. It is slow beside a `Canvas`, so it is for those that are drawn once for each language."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFilter

from engine.tiles import Tile
from render.drawing.canvas import Box
from render.drawing.palette import WHITE, Colour, mix
from render.drawing.text import fitted, lettering
from render.table.cloth import Cloth
from render.tiles.sprites import tile_image

BLACK = (0, 0, 0)
_SMOOTH = 3  # shapes are drawn this many times as large, since Pillow does not antialias them


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * _SMOOTH, size[1] * _SMOOTH))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _SMOOTH, 255)
    return mask.reduce(_SMOOTH)


def sign_of(emblem: str, side: int, forms: str) -> Image.Image:
    mask = lettering(emblem, side, forms)
    return mask.crop(mask.getbbox())


class Poster:
    """`lines` let a test prove that no text was cut short."""

    def __init__(self, width: int, height: int, ground: Colour, forms: str) -> None:
        self.image = Image.new("RGB", (width, height), ground)
        self.forms = forms
        self.lines: list[tuple[str, int, Box]] = []

    def table(self, box: Box, cloth: Cloth, rim: int, radius: int) -> Box:
        """A felt under a lamp, inside its rim. Returns the felt's box."""
        for inset, colour in (0, mix(cloth.rim, WHITE, 0.25)), (2, cloth.rim), (rim - 2, mix(cloth.rim, BLACK, 0.6)):
            edge = box.inset(inset, inset)
            self.image.paste(colour, edge[:2], _rounded(edge[2:], radius - inset))
        felt = box.inset(rim, rim)
        lit = Image.new("RGB", felt[2:], mix(cloth.felt, WHITE, 0.06))
        distance = Image.radial_gradient("L").resize(felt[2:], Image.Resampling.BILINEAR)
        lit.paste(mix(cloth.felt, BLACK, 0.62), mask=distance.point(lambda far: far * far // 255))
        self.image.paste(lit, felt[:2], _rounded(felt[2:], radius - rim))
        return felt

    def tint(self, mask: Image.Image, x: int, y: int, colour: Colour, strength: float = 1) -> None:
        self.image.paste(colour, (x, y), mask.point(lambda coverage: round(coverage * strength)))

    def _shadow(self, mask: Image.Image, x: int, y: int, blur: int) -> None:
        margin = 3 * blur
        wide = mask.crop((-margin, -margin, mask.width + margin, mask.height + margin))
        self.tint(wide.filter(ImageFilter.GaussianBlur(blur)), x - margin, y - margin + blur, BLACK, 0.6)

    def raised(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        self._shadow(mask, x, y, 4)
        self.tint(mask, x, y, colour)

    def lay(self, piece: Image.Image, middle: tuple[float, float], degrees: float = 0) -> None:
        """The piece comes at twice its size, so that it stays sharp when it is turned."""
        turned = piece.convert("RGBa").rotate(degrees, Image.Resampling.BICUBIC, expand=True).reduce(2).convert("RGBA")
        x = round(middle[0] - turned.width / 2)
        y = round(middle[1] - turned.height / 2)
        self._shadow(turned.getchannel("A"), x, y, 7)
        self.image.paste(turned, (x, y), turned)

    def tile(self, tile: Tile, width: int, middle: tuple[float, float], degrees: float = 0, look: int = 0) -> None:
        self.lay(tile_image(tile, 2 * width, look), middle, degrees)

    def text(self, text: str, room: Box, size: int, ink: Colour, *, centred: bool = False) -> Box:
        text, size = fitted(text, size, room.width)
        mask = lettering(text, size, self.forms)
        box = room.place(mask.width, mask.height, "centre" if centred else "left")
        self.raised(mask, box.x, box.y, ink)
        self.lines.append((text, size, box))
        return box

    def paragraph(self, lines: Sequence[str], room: Box, size: int, ink: Colour) -> None:
        """In the middle of the room."""
        step = round(size * 1.25)
        top = (room.height - step * len(lines)) // 2
        for number, line in enumerate(lines):
            self.text(line, room.row(top + number * step, step), size, ink, centred=True)

    def webp(self) -> bytes:
        """A PNG of its soft light and shadows would be four times the size."""
        file = io.BytesIO()
        self.image.save(file, "WEBP", quality=88)
        return file.getvalue()
