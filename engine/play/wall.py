"""Everything that chance decides for one hand."""

import hashlib
from dataclasses import dataclass
from random import Random

from engine.play.outcomes import Direction
from engine.rules import Rules
from engine.tiles import Tile, spell

HAND_SIZE = 13
INDICATORS = 5


@dataclass(frozen=True, slots=True)
class Wall:
    hands: tuple[tuple[Tile, ...], ...]  # by seat
    draws: tuple[Tile, ...]  # in order; each kan or pull leaves one at the end undrawn
    replacements: tuple[Tile, ...]  # where there are none, a kan takes the next draw
    indicators: tuple[Tile, ...]
    ura: tuple[Tile, ...]
    live: int
    dice: tuple[int, ...] = (1, 1)
    direction: Direction = Direction.RIGHT
    salt: str = ""

    @property
    def text(self) -> str:
        """What the commitment is the SHA-256 of."""
        parts = map(spell, (*self.hands, self.draws, self.replacements, self.indicators, self.ura))
        return "/".join([self.salt, *parts, str(self.live), "+".join(map(str, self.dice)), self.direction])

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


def seal_of(commitment: str) -> str:
    """Its first 128 bits, which fit one line of a phone."""
    return commitment[:32]


def live_tiles(rules: Rules) -> int:
    return len(rules.tiles) - HAND_SIZE * rules.seats - rules.dead_wall


def directions(rules: Rules) -> list[Direction]:
    return [way for way in Direction if way is not Direction.ACROSS or rules.seats == 4]


def shuffled_wall(rules: Rules, chance: Random) -> Wall:
    """Real games pass `random.SystemRandom`."""
    tiles = list(rules.tiles)
    chance.shuffle(tiles)
    dealt = HAND_SIZE * rules.seats
    live = live_tiles(rules)
    dead = tuple(tiles[dealt + live :])
    return Wall(
        hands=tuple(tuple(sorted(tiles[first : first + HAND_SIZE])) for first in range(0, dealt, HAND_SIZE)),
        draws=tuple(tiles[dealt : dealt + live]),
        replacements=dead[2 * INDICATORS :],
        indicators=dead[:INDICATORS],
        ura=dead[INDICATORS : 2 * INDICATORS],
        live=live,
        dice=(chance.randint(1, 6), chance.randint(1, 6)),
        direction=chance.choice(directions(rules)),
        salt=chance.randbytes(16).hex(),
    )
