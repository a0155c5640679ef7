"""The fields of an mjai event, each refused by name if it is not what the protocol says."""

from typing import Any

from engine.errors import InputError
from engine.play.outcomes import Round
from engine.play.wall import HAND_SIZE
from engine.records.mjai import MELD_NAMES, TILE_NAMES, WIND_NAMES, Message
from engine.rules import Length
from engine.tiles import HIDDEN, Tile, spell

MOST_POINTS = 10**7
MELDS = {name: sort for sort, name in MELD_NAMES.items()}
PULLS = ("nukidora", "kita")
# Some programs write a red five as 0p, and the honours as 1z to 7z.
_TILES = {spell([tile]): tile for tile in TILE_NAMES} | {name: tile for tile, name in TILE_NAMES.items()}
_FIRST_OF_AN_EAST_GAME = 4  # "kyoku_first" counts from the start of a game of two winds


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def number_in(message: Message, key: str, least: int, most: int) -> int:
    value = message.get(key)
    if type(value) is not int or not least <= value <= most:
        raise InputError(f'"{key}" takes a whole number from {least} to {most}')
    return value


def list_in(message: Message, key: str, length: int) -> list[Any]:
    value = message.get(key)
    if not isinstance(value, list) or len(value) != length:
        raise InputError(f'"{key}" takes a list of {length}')
    return value


def by_seat_in(message: Message, key: str, seats: int) -> list[Any]:
    """Some senders list an empty fourth seat at a table of three."""
    listed = message.get(key)
    if isinstance(listed, list) and len(listed) == 4 and listed[3] in (0, [], ["?"] * HAND_SIZE):
        return listed[:seats]
    return list_in(message, key, seats)


def points_in(message: Message, key: str, seats: int) -> list[int]:
    return [number_in({key: each}, key, -MOST_POINTS, MOST_POINTS) for each in by_seat_in(message, key, seats)]


def is_table_of_three(deal: Message) -> bool:
    """The fourth seat is missing, or it has no tiles, or its tiles are hidden while the others' are not."""
    dealt = deal.get("tehais")
    if not isinstance(dealt, list) or len(dealt) < 3:
        return False
    hidden = ["?"] * HAND_SIZE
    return dealt[3:] in ([], [[]]) or (dealt[3:] == [hidden] and hidden not in dealt[:3])


def length_in(start_game: Message) -> Length | None:
    return Length.EAST if start_game.get("kyoku_first") == _FIRST_OF_AN_EAST_GAME else None


def round_in(message: Message, seats: int) -> Round:
    require(message.get("bakaze") in list(WIND_NAMES), '"bakaze" must be E, S, W or N')
    return Round(
        WIND_NAMES.index(message["bakaze"]),
        number_in(message, "kyoku", 1, seats),
        number_in(message, "honba", 0, 1000),
        number_in(message, "oya", 0, seats - 1),
    )


def tiles_in(message: Message, key: str, length: int) -> tuple[Tile, ...]:
    """Sorted."""
    return tuple(sorted(tile_named(name, key) for name in list_in(message, key, length)))


def tile_in(message: Message, key: str) -> Tile:
    return tile_named(message.get(key), key)


def tile_named(name: object, key: str) -> Tile:
    if not isinstance(name, str) or _TILES.get(name, HIDDEN) == HIDDEN:
        raise InputError(f'"{key}" takes tiles such as 1m, 5pr or E, not {str(name)[:20]!r}')
    return _TILES[name]
