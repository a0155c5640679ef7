"""Fits the networks to lessons, with JAX. It uses a GPU if JAX finds one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from engine.players.network import Layer, Network, Networks
from training.lessons import Lesson, Lessons
from training.losses import Parts, readiness_loss, tile_loss, worth_loss

_HELD_OUT = 0.03  # of the examples: the last, so that they come from other games
_MOST_HELD_OUT = 20_000


class Course(NamedTuple):
    optimiser: Callable[..., Any]
    batch: int
    epochs: float
    rate: float
    decay: float = 0  # toward zero
    pull: float = 0  # back toward the weights that it began with, which know more games than one run's lessons


READINESS = Course(optax.adamw, batch=1024, epochs=4, rate=0.003, pull=0.0001)
TILES = Course(optax.adamw, batch=128, epochs=4, rate=0.002, pull=0.0001)
WORTH = Course(optax.contrib.muon, batch=512, epochs=4, rate=0.001, pull=0.0001)
WORTH_ANEW = Course(optax.contrib.muon, batch=512, epochs=50, rate=0.012, decay=0.25)

Report = Callable[[str], None]


def fit_networks(
    start: Networks, lessons: Lessons, report: Report, effort: float = 1, *, anew: bool = False
) -> Networks:
    """`effort` scales the number of passes over the lessons. With `anew`, the worth network starts from noise."""
    worth = _noise_like(start.worth) if anew else start.worth

    def scaled(course: Course) -> Course:
        return course._replace(epochs=course.epochs * effort)

    return Networks(
        fit_network(start.readiness, readiness_loss, lessons.readiness, scaled(READINESS), report),
        fit_network(start.tiles, tile_loss, lessons.tiles, scaled(TILES), report),
        fit_network(worth, worth_loss, lessons.worth, scaled(WORTH_ANEW if anew else WORTH), report),
    )


def fit_network(
    start: Network, loss: Callable[[Network, Lesson], Parts], lesson: Lesson, course: Course, report: Report
) -> Network:
    examples = len(lesson.inputs)
    taught = examples - min(int(examples * _HELD_OUT) + 1, _MOST_HELD_OUT)
    steps = int(course.epochs * taught / course.batch) + 2
    optimiser = _optimiser(course, steps)

    def total(network: Network, batch: Lesson) -> Any:
        moved = optax.tree_utils.tree_sub(network, start)
        return sum(loss(network, batch).values()) + course.pull * optax.tree_utils.tree_vdot(moved, moved)

    def step(network: Network, state: Any, lesson: Lesson, chosen: Any) -> tuple[Network, Any]:
        gradient = jax.grad(total)(network, jax.tree.map(lambda array: array[chosen], lesson))
        updates, state = optimiser.update(gradient, state, network)
        return optax.apply_updates(network, updates), state

    held_out = jax.tree.map(lambda array: array[taught:], lesson)
    misfit = jax.jit(loss)
    compiled_step = jax.jit(step)
    before = misfit(start, held_out)
    network = start
    state = optimiser.init(network)
    on_device = jax.device_put(lesson)
    chance = np.random.default_rng(0)
    for _ in range(steps):
        network, state = compiled_step(network, state, on_device, chance.integers(taught, size=course.batch))
    after = misfit(network, held_out)
    changes = ", ".join(f"{name} {before[name]:.4f} to {after[name]:.4f}" for name in before)
    report(f"{type(lesson).__name__}: {examples} examples, {steps} steps; misfit of those held out: {changes}")
    return [Layer(np.array(layer.weights), np.array(layer.biases)) for layer in network]


def _noise_like(network: Network) -> Network:
    chance = np.random.default_rng(0)
    return [
        Layer(chance.standard_normal(layer.weights.shape, np.float32) / len(layer.weights) ** 0.5, 0 * layer.biases)
        for layer in network
    ]


def _optimiser(course: Course, steps: int) -> Any:
    rates = optax.warmup_cosine_decay_schedule(0, course.rate, steps // 30, steps)
    return optax.chain(optax.clip_by_global_norm(1.0), course.optimiser(rates, weight_decay=course.decay))


def write_networks(path: Path, networks: Networks) -> None:
    """As `read_networks` reads them, in half floats."""
    arrays: dict[str, Any] = {
        f"{name}.{depth}": np.vstack(layer).astype(np.float16)
        for name, network in networks._asdict().items()
        for depth, layer in enumerate(network)
    }
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)
