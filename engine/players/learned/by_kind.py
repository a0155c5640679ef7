"""Inputs that sum something up over the kinds of tile, for all the options of a decision at once."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from engine.players.field import Field
from engine.players.learned.numbers import UNIT
from engine.players.network import Floats
from engine.players.progress import Mask
from engine.players.routes import SUITS
from engine.players.tiles import DEPTH, as_rows, beside, inward, valued_honours
from engine.tiles import EAST, KINDS

T = TypeVar("T")
_SECOND_COPY = 0.2  # of the first one's risk
_SAFEST = 6  # tiles
_MOST_RISK = 0.5  # in units


class Kinds(NamedTuple, Generic[T]):
    """The sets of kinds that describe one option, as masks; or all the options, as arrays."""

    held: T
    paired: T
    tripled: T
    spare: T
    gone: T  # the discard
    loose: T  # single tiles that it can spare
    helpful: T
    pons: T  # of those that help
    chis: T
    two_sided: T  # draws that start a two-sided shape
    upgrades: T
    spent: T  # those that help, but would be furiten
    helpful_to_yaku: T  # along the quickest way that calls could win with
    pons_to_yaku: T
    chis_to_yaku: T


_OWN = slice(0, Kinds._fields.index("helpful"))  # tiles that it holds
_WANTED = slice(_OWN.stop, None)  # and those that may come
_IS_HONOUR = np.arange(len(KINDS)) >= EAST
_IS_OUTER = np.isin(DEPTH, (0, 5))


def _shape_numbers() -> tuple[Floats, np.ndarray]:
    """A matrix that turns the kinds held into each one's neighbours, as bits; and where each kind's shapes begin."""
    neighbours = np.zeros((len(KINDS), len(KINDS)), np.float32)
    for kind in KINDS:
        others = [other for ranks in (2, 1, -1, -2) if (other := inward(kind, ranks)) is not None]
        neighbours[others, kind] = 2 ** np.arange(len(others))
    # A terminal has two neighbours, a two has three, and the rest have four. Fours and fives are taken as alike.
    first_by_depth = (0, 4, 12, 28, 28, 44)
    return neighbours, np.take(first_by_depth, DEPTH)


_NEIGHBOURS, _FIRST_SHAPE = _shape_numbers()
_SHAPES = 44 + 3 * 2  # the last are honours, by their han and by whether two are left unseen
_SHAPE_INPUTS = np.arange(_SHAPES * 3 * 2).reshape(_SHAPES, 3, 2)  # by shape, further copies, and being spare


def of_kinds(field: Field, options: Sequence[Kinds[Mask]]) -> list[Floats]:
    """Each part has a row for each option."""
    sets = as_rows([mask for kinds in options for mask in kinds]).reshape(len(options), -1, len(KINDS))
    rows = Kinds(*sets.swapaxes(0, 1))
    left, supply, dora, risk, later, for_a_pon, for_a_chi = np.array(
        [field.left, field.supply, field.dora, field.risk, field.later, field.offers.for_a_pon, field.offers.for_a_chi],
        np.float32,
    )
    honour_han = np.bincount(valued_honours(field.view, field.view.seat), minlength=len(KINDS))
    soon = np.array([rival.near for rival in field.rivals]) @ field.losses
    void = field.view.me.void
    beside_dora, in_void = as_rows([beside(field.dora_kinds), 0 if void is None else SUITS[void]])

    of_own = [dora, beside_dora / 2, in_void, left / 8, _IS_OUTER / 3, _IS_HONOUR * left / 4, honour_han * left**2 / 9]
    of_own += [later * (5 / UNIT), soon * (2 / UNIT)]
    calls = left * (field.pool / 10)
    of_wanted = [supply / 16, supply * dora / 4, supply * honour_han / 3, calls * for_a_pon, calls * for_a_chi]
    return [
        (sets[:, _OWN] @ np.array(of_own, np.float32).T).reshape(len(options), -1),
        (sets[:, _WANTED] @ np.array(of_wanted, np.float32).T).reshape(len(options), -1),
        _defence(rows, np.array([risk, later, soon], np.float32) / UNIT),
        _shapes(rows, _FIRST_SHAPE + _IS_HONOUR * (2 * honour_han + (left > 1))),
    ]


def _defence(rows: Kinds[Floats], risks: Floats) -> Floats:
    """What the safest few tiles would cost, by each measure of risk. A second copy is nearly safe after the first."""
    firsts = np.where(rows.gone, _SECOND_COPY, 1)[:, None, :] * risks + (1 - rows.held)[:, None, :]
    seconds = _SECOND_COPY * risks + (1 - rows.paired)[:, None, :]
    safest = np.sort(np.concatenate([firsts, seconds], axis=2), axis=2)[:, :, :_SAFEST]
    inputs: Floats = 2 * np.sqrt(np.minimum(safest, _MOST_RISK)).reshape(len(safest), -1)
    return inputs


def _shapes(rows: Kinds[Floats], first_shape: np.ndarray) -> Floats:
    """How many of the kinds held have each shape: their neighbours, their copies, and whether they can be spared."""
    shapes = first_shape + (rows.held @ _NEIGHBOURS).astype(int)
    inputs = _SHAPE_INPUTS[shapes, (rows.paired + rows.tripled).astype(int), rows.spare.astype(int)]
    options = len(inputs)
    inputs += _SHAPE_INPUTS.size * np.arange(options)[:, None]
    numbers = np.bincount(inputs.ravel(), rows.held.ravel(), options * _SHAPE_INPUTS.size)
    return numbers.reshape(options, -1) / 2
