"""How badly each network misses its lessons. Each returns named parts, whose sum is minimised."""

from typing import Any

import jax
import jax.numpy as jnp
from optax import huber_loss, sigmoid_binary_cross_entropy

from engine.players.judge import TRUST
from engine.players.network import Network, outputs, outputs_for
from training.lessons import ReadinessLesson, TileLesson, WorthLesson

Parts = dict[str, Any]

# A hand's options differ by less when it is worth little, so errors count against this plus a share of its worth.
_LEAST_GAP = 0.03  # in units
_GAP_SHARE = 0.08
_CLOSE = 3  # gaps; options further behind the best matter less
_ANY_OPTION = 0.05  # but still this much
_CHOICE = 0.25  # gaps; the temperature at which choices are compared


def readiness_loss(network: Network, lesson: ReadinessLesson) -> Parts:
    logits = outputs_for(network, lesson.inputs.T)
    ready, near = sigmoid_binary_cross_entropy(logits, lesson.truth).mean(axis=0)
    return {"ready": ready, "near": near}


def tile_loss(network: Network, lesson: TileLesson) -> Parts:
    size, wins, held = outputs_for(network, lesson.inputs.swapaxes(0, 1)).transpose(2, 0, 1)
    is_wait = lesson.size > 0
    return {
        "waits": _mean(sigmoid_binary_cross_entropy(wins, is_wait), lesson.could_win),
        "size": 0.02 * _mean(huber_loss(size, lesson.size, delta=3), is_wait),
        "held": _mean(sigmoid_binary_cross_entropy(held, lesson.held), lesson.unseen),
    }


def worth_loss(network: Network, lesson: WorthLesson) -> Parts:
    """The first output learns from outcomes, and holds on to the gaps that it knew. The second imitates the search."""
    worth, searched, wins = outputs(network, lesson.inputs.astype(jnp.float32)).transpose(2, 0, 1)
    figures = _figures(lesson, lesson.worth, lesson.searched)
    best = figures.max(axis=1, keepdims=True)
    gap = _LEAST_GAP + _GAP_SHARE * jnp.abs(best)
    weights = lesson.offered * (jnp.exp((figures - best) / (_CLOSE * gap)) + _ANY_OPTION)
    weights /= weights.sum(axis=1, keepdims=True)

    def misfit_of_gaps(guess: Any, target: Any) -> Any:
        errors = guess - target
        errors -= (weights * errors).sum(axis=1, keepdims=True)
        return (weights * gap * huber_loss(errors / gap, delta=0.5)).sum() / gap.sum()

    wanted = jax.nn.log_softmax(figures / (_CHOICE * gap))
    guessed = jax.nn.log_softmax(_figures(lesson, worth, searched) / (_CHOICE * gap))
    divergence = (lesson.offered * jnp.exp(wanted) * (wanted - guessed)).sum(axis=1, keepdims=True)
    return {
        "choice": 0.5 * _mean(divergence, gap),
        "gaps": 2 * misfit_of_gaps(worth, lesson.worth),
        "searched gaps": misfit_of_gaps(searched, lesson.searched),
        "searched": _mean(huber_loss(searched, lesson.searched, delta=0.3), weights),
        "outcome": 0.3 * _mean(huber_loss(worth[:, 0], lesson.outcome, delta=3), lesson.is_followed),
        "win": 0.3 * _mean(sigmoid_binary_cross_entropy(wins[:, 0], lesson.won), lesson.is_followed),
        "known win": 0.3 * _mean(sigmoid_binary_cross_entropy(wins, lesson.win_chance), lesson.offered),
    }


def _figures(lesson: WorthLesson, worth: Any, searched: Any) -> Any:
    """As the players put them together. Padding comes last."""
    figures = lesson.passes * (TRUST * worth + (1 - TRUST) * searched) - lesson.cost
    return jnp.where(lesson.offered, figures, -1000)


def _mean(values: Any, weights: Any) -> Any:
    return (values * weights).sum() / (weights.sum() + 1e-6)
