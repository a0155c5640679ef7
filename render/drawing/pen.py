"""Smooth shapes: drawn large, then reduced, since Pillow does not antialias them."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from render.drawing.palette import Colour

Point = tuple[float, float]
Knot = tuple[float, float, float]  # x, y and the brush's radius there
Paint = Colour | tuple[int, int, int, int]
CLEAR = (0, 0, 0, 0)  # paints a hole


def around(x: float, y: float, radius: float, count: int, turn: float = 0) -> list[Point]:
    """Points on a circle, clockwise from the top; `turn` is in steps."""
    angles = ((step + turn) * math.tau / count for step in range(count))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


class Pen:
    def __init__(self, width: float, height: float, scale: float = 3) -> None:
        self.scale = scale
        self.image = Image.new("RGBA", (round(width * scale), round(height * scale)))
        self._draw = ImageDraw.Draw(self.image)

    def dot(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self._draw.circle((x * self.scale, y * self.scale), radius * self.scale, paint)

    def oval(self, x: float, y: float, across: float, down: float, paint: Paint) -> None:
        self._draw.ellipse([edge * self.scale for edge in (x - across, y - down, x + across, y + down)], paint)

    def slab(self, left: float, top: float, right: float, bottom: float, radius: float, paint: Paint) -> None:
        x0, y0, x1, y1 = (round(edge * self.scale) for edge in (left, top, right, bottom))
        self._draw.rounded_rectangle((x0, y0, x1 - 1, y1 - 1), round(radius * self.scale), paint)

    def shape(self, points: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon([(x * self.scale, y * self.scale) for x, y in points], paint)

    def star(self, x: float, y: float, radius: float, paint: Paint, points: int = 4, waist: float = 0.36) -> None:
        pairs = zip(around(x, y, radius, points), around(x, y, radius * waist, points, 0.5), strict=True)
        self.shape((point for pair in pairs for point in pair), paint)

    def stroke(self, knots: Sequence[Knot], paint: Paint) -> None:
        """A brush stroke along the Catmull-Rom curve through the knots."""
        padded = [knots[0], *knots, knots[-1]]
        for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
            dabs = max(2, int(3 * math.dist(start[:2], end[:2]) / max(1.5, min(start[2], end[2]))))
            for dab in range(dabs + 1):
                t = dab / dabs
                x, y, radius = (
                    q + ((r - p) * t + (2 * p - 5 * q + 4 * r - s) * t * t + (3 * q - p - 3 * r + s) * t**3) / 2
                    for p, q, r, s in zip(before, start, end, after, strict=True)
                )
                self.dot(x, y, max(radius, 0.3), paint)

    def path(
        self, strokes: str, paint: Paint, box: tuple[float, float, float, float] = (0, 0, 100, 100), weight: float = 1
    ) -> None:
        """Strokes written `x,y,radius x,y,radius;...`, with 0 to 100 stretched over the box."""
        left, top, width, height = box
        for stroke in strokes.split(";"):
            knots = (map(float, knot.split(",")) for knot in stroke.split())
            self.stroke([(left + x * width / 100, top + y * height / 100, r * weight) for x, y, r in knots], paint)

    def reduced(self, width: int, height: int) -> Image.Image:
        return self.image.resize((width, height), Image.Resampling.BOX)
