"""What a league asks of a table, as it stood when the lobby opened."""

from dataclasses import dataclass

from bot.tables.store.games import Setup
from engine.rules import Rules


@dataclass(frozen=True)
class LeagueTerms:
    league_id: int
    name: str
    rules: str
    length: str
    least_people: int
    cut: int = 0  # the ruling whose final this is
    out_of_season: str = ""  # closed, early or late

    def has_rules_of(self, rules: Rules) -> bool:
        return (rules.name, rules.length) == (self.rules, self.length)

    def obstacle(self, setup: Setup) -> str:
        """Why a game so set up will not count, however many play; or nothing."""
        if self.out_of_season:
            return self.out_of_season
        if not self.has_rules_of(setup.rules):
            return "rules"
        return "hints" if setup.hints else ""
