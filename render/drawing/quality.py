"""How finely a picture is drawn. Layouts are always in units of which a picture is 1,080 wide."""

from typing import NamedTuple

WIDTH = 1080


class Quality(NamedTuple):
    width: int  # in pixels
    blends: int  # the steps from a ground to its ink, along a smoothed edge

    def pixels(self, units: int) -> int:
        return (units * self.width + WIDTH // 2) // WIDTH


FINE = Quality(WIDTH, 5)
# For the table and the panel, which are sent with every move: two pixels to each point of a phone's 380.
LIGHT = Quality(760, 3)
