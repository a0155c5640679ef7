"""A league as CSV files. Headings are the same in every language, so that a spreadsheet's formulas can rely on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.base.store.database import Row
from bot.features.leagues.season import Season
from bot.features.leagues.sheets.csv_text import write_csv
from bot.features.leagues.sheets.season_file import COMPUTER_ACCOUNT, DISPUTED, VOID
from bot.features.leagues.store.scorecards import Scorecard, card_from
from engine.club.league import COMPUTER, Ruling, RulingKind, corrections, in_force, voided
from engine.club.names import visible_text
from engine.club.scorecard import points_in_play

Rows = Iterator[Sequence[object]]
_COUNTED = "counted"


def season_files(season: Season, card_rows: Sequence[Row]) -> dict[str, bytes]:
    """By the name of each."""
    corrected = corrections(season.log)
    cards = [card_from(row) for row in card_rows]
    cards = [replace(card, settlement=corrected.get(card.number or 0, card.settlement)) for card in cards]
    files = {"games": _games(season, cards), "standings": _standings(season, cards), "log": _log(season)}
    if season.teams:
        files["teams"] = _teams(season)
    return {f"{name}.csv": write_csv(rows) for name, rows in files.items()}


def _games(season: Season, cards: Sequence[Scorecard]) -> Rows:
    about_game = "game", "date", "source", "stage", "status", "leftover"
    yield *about_game, "seat", "player", "discord", "team", "score", "place", "result"
    void = voided(season.log)
    for card in cards:
        status = _status(card, void)
        leftover = points_in_play(season.league.rules) - sum(card.settlement.scores)
        about = card.number, _when(season, card.played_at), card.source, _stage(season, card.cut), status, leftover
        for seat, (player, score, place, result) in enumerate(zip(card.players, *card.settlement, strict=True), 1):
            yield *about, seat, *_who(season, player), score, place, _thousands(result)


def _status(card: Scorecard, void: set[int]) -> str:
    if card.number in void:
        return VOID
    return DISPUTED if card.is_disputed else _COUNTED


def _standings(season: Season, cards: Sequence[Scorecard]) -> Rows:
    table = season.table
    void = voided(season.log)
    finishes: Counter[tuple[int, int]] = Counter()  # by player and place
    for card in cards:
        if _status(card, void) == _COUNTED:
            finishes.update(zip(card.players, card.settlement.places, strict=True))
    places = ("firsts", "seconds", "thirds", "fourths")[: season.league.rules.seats]
    yield "place", "player", "discord", "team", "stage", "points", "games", "adjustments", *places
    for row in table.rows():
        stage = "final" if row.finalist else "season"
        figures = _thousands(row.score), row.games, _thousands(table.adjustment(row.player))
        counts = (finishes[row.player, place] for place in range(1, len(places) + 1))
        yield row.place, *_who(season, row.player), stage, *figures, *counts


def _teams(season: Season) -> Rows:
    yield "place", "team", "stage", "points", "games"
    for row in season.table.team_rows(season.teams):
        yield row.place, row.team, "final" if row.finalist else "season", _thousands(row.score), row.games


def _log(season: Season) -> Rows:
    yield "entry", "date", "kind", "status", "stage", "player", "game", "points", "carry", "undoes", "reason"
    standing = {ruling.number for ruling in in_force(season.log)}
    for ruling in season.log:
        status = "stands" if ruling.number in standing or ruling.undoes else "undone"
        about = ruling.number, _when(season, ruling.made_at), ruling.kind, status, _stage(season, ruling.cut)
        for name in [_who(season, player)[0] for player in ruling.players] or [""]:
            yield *about, name, *_particulars(ruling)


def _particulars(ruling: Ruling) -> tuple[object, ...]:
    points = _thousands(ruling.amount) if ruling.kind is RulingKind.ADJUST else None
    carry = ruling.carry if ruling.kind is RulingKind.CUT else None
    return ruling.game or None, points, carry, ruling.undoes or None, ruling.reason


def _who(season: Season, player_id: int) -> tuple[str, str, str]:
    """The name, the account and the team."""
    if player_id == COMPUTER:
        return "CPU", COMPUTER_ACCOUNT, ""
    player = season.players[player_id]
    account = f"<@{player.user_id}>" if player.user_id else ""
    return visible_text(player.name) or f"Anonymous {player_id}", account, season.teams.get(player_id, "")


def _stage(season: Season, cut: int) -> str:
    return "final" if season.table.cut and season.table.cut.number == cut else "season"


def _when(season: Season, moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, ZoneInfo(season.zone)):%Y-%m-%d %H:%M:%S}"


def _thousands(points: float) -> float:
    return round(points / 1000, 2)
