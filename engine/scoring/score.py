"""A hand's value, itemised."""

from dataclasses import dataclass

MANGAN, YAKUMAN = 2000, 8000
_LIMITS = ((13, "counted-yakuman", YAKUMAN), (11, "sanbaiman", 6000), (8, "baiman", 4000), (6, "haneman", 3000))


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Dora:
    source: str  # "dora", "red", "ura" or "north"
    tiles: int
    han: int


@dataclass(frozen=True, slots=True)
class Score:
    base: int  # the basic points, of which payments are multiples
    yaku: tuple[Item, ...]  # each with its han, or with its multiple in a true yakuman
    han: int = 0  # dora included; 0 in a true yakuman
    fu: int = 0  # 0 where there is none
    yakuman: int = 0  # the multiple of a true yakuman
    limit: str = ""  # "mangan", "haneman", "baiman", "sanbaiman", "counted-yakuman" or "yakuman"
    dora: tuple[Dora, ...] = ()
    fu_parts: tuple[Item, ...] = ()

    def has(self, yaku: str) -> bool:
        return any(item.name == yaku for item in self.yaku)


NAGASHI_MANGAN = Score(MANGAN, (Item("nagashi-mangan", 5),), han=5, limit="mangan")


def basic_points(han: int, fu: int, *, kiriage: bool) -> tuple[int, str]:
    """With the name of the limit reached, if any."""
    for least, name, base in _LIMITS:
        if han >= least:
            return base, name
    base = fu << han + 2
    return (MANGAN, "mangan") if base >= (1920 if kiriage else MANGAN) else (base, "")


def ron_points(base: int, *, dealer: bool) -> int:
    return _round_up(base * (6 if dealer else 4))


def tsumo_share(base: int, *, dealer: bool) -> int:
    """What one player pays; `dealer` says whether they or the winner deal."""
    return _round_up(base * (2 if dealer else 1))


def _round_up(points: int) -> int:
    return -(-points // 100) * 100
