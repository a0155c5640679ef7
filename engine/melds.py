"""Sets that lie on the table."""

from dataclasses import dataclass
from enum import StrEnum

from engine.tiles import Kind, Tile, kind_of


class MeldType(StrEnum):
    CHI = "chi"
    PON = "pon"
    OPEN_KAN = "kan"
    ADDED_KAN = "added-kan"
    CLOSED_KAN = "closed-kan"


@dataclass(frozen=True, slots=True)
class Meld:
    type: MeldType
    tiles: tuple[Tile, ...]  # all of them, sorted
    called: Tile | None = None
    source: int | None = None  # the seat that discarded `called`
    added: Tile | None = None  # the fourth tile of an added kan

    @property
    def kind(self) -> Kind:
        """The lowest kind in it."""
        return kind_of(self.tiles[0])

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == 4

    @property
    def is_open(self) -> bool:
        return self.type is not MeldType.CLOSED_KAN

    @property
    def own_tiles(self) -> tuple[Tile, ...]:
        """The tiles that were neither called nor added."""
        tiles = list(self.tiles)
        for tile in (self.called, self.added):
            if tile is not None:
                tiles.remove(tile)
        return tuple(tiles)
