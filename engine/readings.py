"""The ways in which a complete hand can be read."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.melds import Meld, MeldType
from engine.shanten import ONE, Counts, copies, orphans_shanten, pairs_shanten
from engine.tiles import EAST, KINDS, ORPHANS, Kind, rank_of


class Form(StrEnum):
    SETS = "sets"
    PAIRS = "pairs"
    ORPHANS = "orphans"


class Wait(StrEnum):
    TWO_SIDED = "two-sided"
    CLOSED = "closed"
    EDGE = "edge"
    SINGLE = "single"
    TRIPLET = "triplet"


class Group(NamedTuple):
    kind: Kind  # the lowest, in a run
    is_run: bool
    concealed: bool = True
    is_kan: bool = False

    @property
    def has_orphan(self) -> bool:
        return self.kind in ORPHANS or (self.is_run and self.kind + 2 in ORPHANS)


class Reading(NamedTuple):
    form: Form
    pair: Kind
    groups: tuple[Group, ...]  # empty unless the form is SETS
    wait: Wait

    @property
    def runs(self) -> list[Kind]:
        return [group.kind for group in self.groups if group.is_run]

    @property
    def triplets(self) -> list[Kind]:
        """Kans too."""
        return [group.kind for group in self.groups if not group.is_run]


def readings(
    counts: Counts, melds: Sequence[Meld], winning: Kind, *, tsumo: bool, quad_pairs: bool = False
) -> Iterator[Reading]:
    """`counts` holds the concealed tiles and the winning one."""
    if not melds and pairs_shanten(counts, quad_pairs) < 0:
        yield Reading(Form.PAIRS, winning, (), Wait.SINGLE)
    pairs = [kind for kind in KINDS if copies(counts, kind) >= 2]
    if not melds and orphans_shanten(counts) < 0:
        yield Reading(Form.ORPHANS, pairs[0], (), Wait.SINGLE)
    laid = tuple(Group(meld.kind, meld.type is MeldType.CHI, not meld.is_open, meld.is_kan) for meld in melds)
    for pair in pairs:
        for groups in _splits(counts - 2 * ONE[pair]):
            if pair == winning:
                yield Reading(Form.SETS, pair, groups + laid, Wait.SINGLE)
            for index, group in enumerate(groups):
                if wait := _wait(group, winning):
                    completed = group._replace(concealed=tsumo)
                    yield Reading(Form.SETS, pair, (*groups[:index], completed, *groups[index + 1 :], *laid), wait)


def _splits(counts: Counts) -> Iterator[tuple[Group, ...]]:
    if not counts:
        yield ()
        return
    kind = ((counts & -counts).bit_length() - 1) // 3
    if copies(counts, kind) >= 3:
        yield from ((Group(kind, is_run=False), *rest) for rest in _splits(counts - 3 * ONE[kind]))
    if kind < EAST and rank_of(kind) <= 7 and copies(counts, kind + 1) and copies(counts, kind + 2):
        yield from ((Group(kind, is_run=True), *rest) for rest in _splits(counts - sum(ONE[kind : kind + 3])))


def _wait(group: Group, winning: Kind) -> Wait | None:
    place = winning - group.kind
    if not group.is_run:
        return Wait.TRIPLET if place == 0 else None
    if place == 1:
        return Wait.CLOSED
    if place in (0, 2):
        return Wait.EDGE if rank_of(winning) == (7 if place == 0 else 3) else Wait.TWO_SIDED
    return None
