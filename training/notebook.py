"""Turns the decisions of a game into lessons. Inputs come from a seat's view, and only the answers from the state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from engine.play.fees import price
from engine.play.moves import Verb
from engine.play.table import State
from engine.play.waits import is_furiten, prospect, waits_of
from engine.players.field import Field
from engine.players.judge import Opinion
from engine.players.learned.forecast import inputs_of
from engine.players.learned.numbers import UNIT
from engine.players.reading.clues import Clues
from engine.players.reading.conduct import Conduct
from engine.players.reading.rivals import unit_base
from engine.players.stakes import Stakes
from engine.scoring.winning_hand import Riichi
from engine.shanten import copies, shanten
from engine.tiles import KINDS, kind_of, tile_of
from training.lessons import Array, Lessons, ReadinessLesson, TileLesson, WorthLesson, stacked

_OPTIONS = 12  # in each lesson
_BEST_OPTIONS = 8  # are always among them
_STUDIED = 0.3  # the share of decisions at which the others' hands are looked at
_UNREADY_STUDIED = 0.15  # and of those hands that are not ready, the share whose tiles are
_TRACE = 0.7  # how far an outcome looks past the next decision: 0 is not at all, and 1 to the end of the hand
_WIN_TRACE = 0.9


@dataclass
class _Step:
    """A decision whose hand has not ended yet."""

    lesson: WorthLesson
    stakes: Stakes
    played: Opinion
    best: float  # the figure of the best option, in points
    river: int  # the seat's discards before it


class Notebook:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._readiness: list[ReadinessLesson] = []
        self._tiles: list[TileLesson] = []
        self._worth: list[WorthLesson] = []
        self._steps: dict[int, list[_Step]] = defaultdict(list)

    def lessons(self) -> Lessons:
        return Lessons(stacked(self._readiness), stacked(self._tiles), stacked(self._worth))

    def note(self, state: State, field: Field, opinions: Sequence[Opinion], played: Opinion) -> None:
        """The opinions are the search's."""
        if self._chance.random() < _STUDIED:
            self._study_others(state, field)
        passes, costs = np.array([_toll(field, opinion) for opinion in opinions]).T
        figures = passes * [opinion.worth for opinion in opinions] - costs
        kept = self._kept(figures, opinions.index(played))
        lesson = WorthLesson(
            inputs=inputs_of(field, [opinion.option for opinion in opinions])[kept].astype(np.float16),
            offered=np.arange(_OPTIONS) < len(opinions),
            worth=_column([opinion.forecast.worth / UNIT for opinion in opinions], kept),
            win_chance=_column([opinion.forecast.win_chance for opinion in opinions], kept),
            searched=_column([opinion.finding.worth / UNIT for opinion in opinions if opinion.finding], kept),
            passes=_column(passes, kept),
            cost=_column(costs / UNIT, kept),
            outcome=np.zeros((), np.float32),
            won=np.zeros((), np.float32),
            is_followed=np.zeros((), bool),
        )
        self._steps[field.view.seat].append(
            _Step(lesson, field.stakes, played, figures.max(), len(field.view.me.river))
        )

    def end_hand(self, state: State) -> None:
        for seat, steps in self._steps.items():
            self._work_back(state, seat, steps)
        self._steps.clear()

    def _kept(self, figures: Array, played: int) -> list[int]:
        """The indexes of the options for one lesson, padded with the first."""
        others = [int(index) for index in np.argsort(-figures) if index != played]
        worse = others[_BEST_OPTIONS:]
        self._chance.shuffle(worse)
        return [played, *others[:_BEST_OPTIONS], *worse, *[played] * _OPTIONS][:_OPTIONS]

    def _work_back(self, state: State, seat: int, steps: Sequence[_Step]) -> None:
        """Temporal differences. A tile's risk counts at its expected cost, and a move only tried counts as the best."""
        following = state.result.following if state.result else None
        repeats = following is not None and (following.wind, following.number) == (state.round.wind, state.round.number)
        worth = float(steps[-1].stakes.payoffs.places.worth(np.array(state.scores, float), repeats))
        won = float(any(win.seat == seat for win in state.wins))
        for step in reversed(steps):
            lesson = step.lesson
            payoffs = step.stakes.payoffs
            option = step.played.option
            outcome = (worth - payoffs.level) * payoffs.scale - step.stakes.bystanding
            passes = float(lesson.passes[0])
            expected_win = float(lesson.win_chance[0])
            if option.move.verb in (Verb.CHI, Verb.PON):
                figure = step.best + _TRACE * (outcome - (passes * step.played.worth - UNIT * float(lesson.cost[0])))
            elif option.discard is not None and state.players[seat].river[step.river].won:
                figure = step.best
                won = passes * expected_win
            else:
                lesson = lesson._replace(
                    outcome=np.array(outcome / UNIT, np.float32),
                    won=np.array(won, np.float32),
                    is_followed=np.array(True),
                )
                figure = step.best + _TRACE * passes * (outcome - step.played.worth)
                won = passes * (expected_win + _WIN_TRACE * (won - expected_win))
            self._worth.append(lesson)
            worth = payoffs.level + (figure + step.stakes.bystanding) / payoffs.scale

    def _study_others(self, state: State, field: Field) -> None:
        clues = Clues(field.view, field.left, field.dora)
        of_readiness = clues.of_readiness().astype(np.int16)
        parts = [np.broadcast_to(part, (len(part), *clues.safe.shape)) for part in clues.of_tiles()]
        of_tiles = np.concatenate(parts).astype(np.int16)
        unseen = np.array(field.left, np.float32)
        for index, conduct in enumerate(clues.conducts):
            player = state.players[conduct.seat]
            bases = _ron_bases(state, conduct)
            is_ready = bases.any()
            if not conduct.riichi:
                is_near = shanten(player.counts, len(player.melds), state.rules.quad_pairs) <= 1
                self._readiness.append(ReadinessLesson(of_readiness[:, index], np.array([is_ready, is_near])))
            if is_ready or conduct.riichi or self._chance.random() < _UNREADY_STUDIED:
                shown = field.view.players[conduct.seat].counts
                hidden = np.array([copies(player.counts, kind) - copies(shown, kind) for kind in KINDS], np.float32)
                self._tiles.append(
                    TileLesson(
                        inputs=of_tiles[:, index],
                        size=bases / unit_base(state.rules, conduct),
                        could_win=(is_ready or conduct.riichi) & (clues.safe[index] == 0),
                        held=hidden / np.maximum(unseen, 1),
                        unseen=unseen * (not state.rules.has_glass),  # glass is counted, not learned
                    )
                )


def _toll(field: Field, opinion: Opinion) -> tuple[float, float]:
    """The chance that an option's tile passes, and what the option costs."""
    option = opinion.option
    fee = price(field.view, field.view.seat, option.move)
    if option.exposes is None:
        return 1.0, fee
    return 1 - field.danger[kind_of(option.exposes)], field.risk_of(option.exposes) + fee


def _column(values: Sequence[float] | Array, kept: Sequence[int]) -> Array:
    return np.array(values, np.float32)[kept]


def _ron_bases(state: State, conduct: Conduct) -> Array:
    """By kind: the basic points of the player's ron on it, or 0."""
    rules = state.rules
    player = state.players[conduct.seat]
    bases = np.zeros(len(KINDS), np.float32)
    waits = waits_of(state, player)
    for kind in () if is_furiten(state, player, waits) else waits:
        win = prospect(state, conduct.seat, tuple(player.hand), tile_of(kind), tsumo=False)
        if conduct.riichi:
            ippatsu = not player.riichi or (player.ippatsu and player.discards_in_riichi < rules.ippatsu_rounds)
            ura = state.wall.ura[: len(state.indicators)]
            win = replace(win, riichi=player.riichi or Riichi.SINGLE, ippatsu=ippatsu, ura=ura)
        if score := rules.value(rules, win):
            bases[kind] = score.base
    return bases
