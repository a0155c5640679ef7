"""One player's ranked games, summed."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.club import ladder
from engine.club.performance import PaidWin, Performance
from engine.rules import Rules

RECENT = 12


@dataclass(frozen=True)
class Career:
    """Stored as JSON, so a new field needs a default."""

    power: int = 0
    flags: int = 0
    chips: int = 0
    result: int = 0
    places: tuple[int, ...] = (0, 0, 0, 0)  # how often each was taken
    recent: tuple[int, ...] = ()  # places, oldest first
    comebacks: int = 0
    yakuman: int = 0
    hands: int = 0
    wins: int = 0
    deal_ins: int = 0
    riichi: int = 0
    calls: int = 0
    best: PaidWin | None = None

    @property
    def rank(self) -> int:
        return ladder.rank_of(self.power)

    @property
    def games(self) -> int:
        return sum(self.places)

    @property
    def mean_place(self) -> float:
        return sum(place * count for place, count in enumerate(self.places, 1)) / self.games

    def after(self, game: Performance, rules: Rules, beaten: Iterable["Career"] = ()) -> "Career":
        """`beaten` are the people who finished lower, as they stood before the game."""
        place = game.standing.place
        hands = [win for win in (self.best, *game.wins) if win and win.win.tile is not None]
        return Career(
            power=ladder.power_after(self.power, place, rules, [other.power for other in beaten]),
            flags=ladder.flags_after(self.flags, place, rules),
            chips=self.chips + (game.standing.chips or 0),
            result=self.result + game.standing.result,
            places=tuple(count + (each == place) for each, count in enumerate(self.places, 1)),
            recent=(*self.recent, place)[-RECENT:],
            comebacks=self.comebacks + game.comeback,
            yakuman=self.yakuman + game.yakuman,
            hands=self.hands + game.hands,
            wins=self.wins + len(game.wins),
            deal_ins=self.deal_ins + game.deal_ins,
            riichi=self.riichi + game.riichi,
            calls=self.calls + game.calls,
            best=max(hands, key=lambda win: win.glory, default=None),
        )
