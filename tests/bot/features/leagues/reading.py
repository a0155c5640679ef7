"""Reading a sheet without the bot around it."""

from datetime import UTC, date, datetime

from bot.features.leagues.sheets.questions import Question
from bot.features.leagues.sheets.season_file import read_season
from engine.variants.mix import compose

TENHOU = compose("tenhou")


def read(text, rules=TENHOU, **answers):
    """A season, or the first question that has no answer. Answers go by topic."""
    data = text if isinstance(text, bytes) else text.encode()
    given = {}
    while True:
        found = read_season(data, "utf-8-sig", rules.name, UTC, [date(2027, 3, 10)], given)
        if not isinstance(found, Question) or found.topic not in answers or found.key in given:
            return found
        given[found.key] = answers[found.topic]


def day_of(game):
    return f"{datetime.fromtimestamp(game.played_at, UTC):%Y-%m-%d}"


def results_of(game):
    return {player.name: result / 1000 for player, result in zip(game.players, game.settlement.results, strict=True)}
