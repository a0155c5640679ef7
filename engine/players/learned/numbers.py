"""How facts are written as a network's inputs, which it learns best from when they are of about size 1."""

from functools import cache

UNIT = 4000  # points


@cache
def one_of(which: int, choices: int) -> tuple[float, ...]:
    """A 1 among zeros. The last place stands for any greater number too."""
    return tuple(float(place == min(which, choices - 1)) for place in range(choices))
