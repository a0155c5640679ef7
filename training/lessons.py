"""What the networks learn from. Each field of a lesson is an array whose first axis counts the examples."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class ReadinessLesson(NamedTuple):
    """One other player, as a decision saw them, and what they really held."""

    inputs: Array
    truth: Array  # whether they could win by ron, and whether they were within a tile of ready


class TileLesson(NamedTuple):
    """The same, by kind."""

    inputs: Array
    size: Array  # of their win on it, or 0 if it did not win
    could_win: Array  # they were ready, and the kind was not known to be safe
    held: Array  # the share of its unseen copies that were in their hand
    unseen: Array


class WorthLesson(NamedTuple):
    """One decision, with the option that was played first. Points are in the network's units."""

    # By option
    inputs: Array
    offered: Array  # 0 where a decision with few options is padded
    worth: Array  # as the network judged it then
    win_chance: Array
    searched: Array
    passes: Array  # the chance that its tile does not deal in
    cost: Array  # its risk, and any fee
    # Of the option that was played
    outcome: Array  # the worth that followed
    won: Array
    is_followed: Array  # 0 where its tile dealt in, or the next decision was only the discard of a call


class Lessons(NamedTuple):
    readiness: ReadinessLesson
    tiles: TileLesson
    worth: WorthLesson


Lesson = TypeVar("Lesson", ReadinessLesson, TileLesson, WorthLesson)


def stacked(examples: Sequence[Lesson]) -> Lesson:
    return type(examples[0])(*map(np.stack, zip(*examples, strict=True)))


def write_lessons(path: Path, lessons: Lessons) -> None:
    arrays = {
        f"{name}.{field}": array
        for name, lesson in lessons._asdict().items()
        for field, array in lesson._asdict().items()
    }
    np.savez(path, **arrays)


def read_lessons(paths: Sequence[Path]) -> Lessons:
    """Those of all the files together."""

    def joined(key: str) -> Array:
        parts = []
        for path in paths:
            with np.load(path) as arrays:
                parts.append(arrays[key])
        return np.concatenate(parts)

    return Lessons(
        ReadinessLesson(*(joined(f"readiness.{field}") for field in ReadinessLesson._fields)),
        TileLesson(*(joined(f"tiles.{field}") for field in TileLesson._fields)),
        WorthLesson(*(joined(f"worth.{field}") for field in WorthLesson._fields)),
    )
