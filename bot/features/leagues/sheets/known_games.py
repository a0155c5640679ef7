"""Telling which games of a sheet a league has already."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from bot.base.calendar import day_of
from bot.features.leagues.season import Season
from bot.features.leagues.store.scorecards import CardRow, card_from
from engine.club.scorecard import Settlement

_NOBODY = -1  # stands for the players of a game in which none has a name any more

Figures = tuple[str, tuple[int, ...]]


class KnownGames:
    """The league's games, as first scored and as corrected.

    Names change, so the same day, the same scores or results, and one player in common make the same game.
    """

    def __init__(self, season: Season, card_rows: Sequence[CardRow]) -> None:
        corrections = defaultdict(list)
        for ruling in season.log:
            if ruling.settlement:
                corrections[ruling.game].append(ruling.settlement)
        named = {player.id for player in season.players.values() if player.name}
        # Each game is known by its place in the order of play, and found by day, figures and player.
        self._games: defaultdict[tuple[date, Figures, int], list[int]] = defaultdict(list)
        self._matched: set[int] = set()
        for place, card in reversed(list(enumerate(map(card_from, card_rows)))):
            day = day_of(card.played_at, season.zone)
            for settlement in card.settlement, *corrections[card.number or 0]:
                for figures in _figures_of(settlement):
                    for player_id in named.intersection(card.players) or [_NOBODY]:
                        self._games[day, figures, player_id].append(place)

    def match(self, day: date, settlement: Settlement, player_ids: Sequence[int]) -> bool:
        """Whether the league has this game. The earliest that fits is used up."""
        candidates = []
        for figures in _figures_of(settlement):
            for player_id in *player_ids, _NOBODY:
                latest_first = self._games.get((day, figures, player_id), [])
                while latest_first and latest_first[-1] in self._matched:
                    latest_first.pop()
                candidates += latest_first[-1:]
        if candidates:
            self._matched.add(min(candidates))
        return bool(candidates)


def _figures_of(settlement: Settlement) -> list[Figures]:
    figures = [("results", tuple(sorted(settlement.results)))]
    if scores := [score for score in settlement.scores if score is not None]:
        figures.append(("scores", tuple(sorted(scores))))
    return figures
