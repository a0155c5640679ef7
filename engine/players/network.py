"""Small networks on NumPy. Their weights are in `weights.npz`, which the `training` folder makes."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import prod
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
WEIGHTS = files("engine.players") / "weights.npz"
ABSENT = 0  # the input that fills a gap in a list of them


class Layer(NamedTuple):
    weights: Floats  # a row for each input
    biases: Floats


Network = Sequence[Layer]


class Networks(NamedTuple):
    readiness: Network
    tiles: Network
    worth: Network


def outputs(network: Network, inputs: Floats) -> Floats:
    """For inputs that are numbers, along the last axis. Training runs this very code on JAX's arrays."""
    first, *later = network
    return _onward(later, inputs @ first.weights + first.biases)


def outputs_for(network: Network, *active: Integers) -> Floats:
    """For inputs that are on or off. The first axis of each array lists some that are on; the others broadcast."""
    first, *later = network
    sums = first.biases
    for each in active:
        sums = sums + first.weights.take(each, axis=0).sum(axis=0)
    return _onward(later, sums)


def _onward(layers: Network, sums: Floats) -> Floats:
    for layer in layers:
        sums = sums.__array_namespace__().maximum(sums, 0) @ layer.weights + layer.biases
    return sums


def logistic(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


@cache
def networks() -> Networks:
    """Those that play."""
    with WEIGHTS.open("rb") as file:
        return read_networks(file)


def read_networks(file: IO[bytes]) -> Networks:
    with np.load(file) as arrays:
        return Networks(*(_layers(arrays, name) for name in Networks._fields))


def _layers(arrays: Mapping[str, Floats], name: str) -> Network:
    """Each is stored as one array, with the biases as its last row."""
    stored = [arrays[key].astype(np.float32) for key in sorted(arrays) if key.startswith(f"{name}.")]
    return [Layer(rows[:-1], rows[-1]) for rows in stored]


class Block:
    """On-or-off inputs, one for each combination of a few small numbers."""

    def __init__(self, first: int, shape: tuple[int, ...]) -> None:
        self.inputs = np.arange(first, first + prod(shape)).reshape(shape)
        self.at = cache(self._at)

    def _at(self, *values: int) -> int:
        """The last place along an axis stands for any greater number too."""
        within = tuple(min(int(value), size - 1) for value, size in zip(values, self.inputs.shape, strict=True))
        return int(self.inputs[within])


class Layout:
    """Numbers the on-or-off inputs of one network. A change to it needs new weights."""

    def __init__(self) -> None:
        self.size = ABSENT + 1

    def block(self, **axes: int) -> Block:
        """The keywords name the axes, and give their lengths."""
        block = Block(self.size, tuple(axes.values()))
        self.size += block.inputs.size
        return block
