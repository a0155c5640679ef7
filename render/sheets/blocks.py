"""What a sheet is made of."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.melds import Meld
from engine.tiles import Kind, Tile, parse
from render.tiles.sprites import Look


class Cluster(NamedTuple):
    """Tiles that stand together, with a word beneath them."""

    tiles: Sequence[Tile] | Meld
    caption: str = ""
    look: int = Look.PLAIN


class Tiles(NamedTuple):
    items: Sequence[Cluster | str]  # a str is a sign between clusters
    largest: int = 96
    dora: frozenset[Kind] = frozenset()


class Label(NamedTuple):
    text: str
    worth: str = ""
    note: str = ""


class Prose(NamedTuple):
    text: str
    quiet: bool = False


class Lines(NamedTuple):
    """Names with their values."""

    pairs: Sequence[tuple[str, str]]
    columns: int = 1


class Figures(NamedTuple):
    """Large values, each under its name."""

    pairs: Sequence[tuple[str, str]]


class Total(NamedTuple):
    size: str  # han and fu
    limit: str
    points: str


class Choice(NamedTuple):
    """One large tile, and beside it what follows from it."""

    tile: Tile
    text: str
    worth: str
    tiles: Sequence[Tile]


class Key(NamedTuple):
    face: str | Tile
    tone: Literal["plain", "off", "blue", "green", "red"] = "plain"


class Keys(NamedTuple):
    """A row of buttons, as a panel has them."""

    keys: Sequence[Key]


Block = Tiles | Label | Prose | Lines | Figures | Total | Choice | Keys


class Section(NamedTuple):
    blocks: Sequence[Block]
    bright: bool = False


class Sheet(NamedTuple):
    title: str
    aside: str
    sections: Sequence[Section]
    grand: bool = False  # a yakuman


def cluster(tiles: str, caption: str = "", look: int = Look.PLAIN) -> Cluster:
    return Cluster(parse(tiles), caption, look)
