"""A league as CSV files. Headings are the same in every language, so that a spreadsheet's formulas can rely on them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.features.leagues.season import Season
from bot.features.leagues.sheets.csv_text import write_csv
from bot.features.leagues.sheets.season_file import ANONYMOUS, AS_TEAM, COMPUTER_ACCOUNT, FINAL
from bot.features.leagues.store.scorecards import CardRow, Scorecard, card_from
from engine.club.league import COMPUTER, Ruling, RulingKind, corrections, in_force, voided
from engine.club.names import visible_text
from engine.club.scorecard import points_in_play

Rows = Iterator[Sequence[object]]
_COUNTED = "counted"


def season_files(season: Season, card_rows: Sequence[CardRow]) -> dict[str, bytes]:
    """By the name of each."""
    corrected = corrections(season.log)
    cards = [card_from(row) for row in card_rows]
    cards = [replace(card, settlement=corrected.get(card.number or 0, card.settlement)) for card in cards]
    files = {"games": _games(season, cards), "standings": _standings(season, cards), "log": _log(season)}
    if season.teams:
        files["teams"] = _teams(season)
    return {f"{name}.csv": write_csv(rows) for name, rows in files.items()}


def _games(season: Season, cards: Sequence[Scorecard]) -> Rows:
    """All that the standings come from, so that this one file can be imported whole."""
    about_game = "game", "date", "source", "stage", "status", "leftover"
    about_player = "player", "discord", "team", "score", "place", "result", "adjustment", "reason", "finalist", "carry"
    yield *about_game, "seat", *about_player
    void = voided(season.log)
    beside, apart = _place_adjustments(season, [card for card in cards if _status(card, void) == _COUNTED])
    listed: set[int] = set()
    for card in cards:
        status = _status(card, void)
        scores = [score for score in card.settlement.scores if score is not None]
        leftover = points_in_play(season.league.rules) - sum(scores) if scores else -sum(card.settlement.results)
        about = card.number, _when(season, card.played_at), card.source, _stage(season, card.cut), status, leftover
        for seat, (player, score, place, result) in enumerate(zip(card.players, *card.settlement, strict=True), 1):
            figures = score, place, _thousands(result), *_adjustment(beside.get((card.id, player)))
            yield *about, seat, *_who(season, player), *figures, *_in_final(season, player)
        if status == _COUNTED:
            listed.update(card.players)
    finalists = season.table.cut.players if season.table.cut else ()
    unlisted = {*season.teams, *finalists} - listed - {ruling.players[0] for ruling in apart}
    for player, ruling in *((each.players[0], each) for each in apart), *((each, None) for each in sorted(unlisted)):
        stage = _stage_of_adjustment(season, ruling) if ruling else "season"
        no_game = None, None, None, stage, "no game", None, None
        yield *no_game, *_who(season, player), None, None, None, *_adjustment(ruling), *_in_final(season, player)


def _place_adjustments(
    season: Season, cards: Sequence[Scorecard]
) -> tuple[dict[tuple[int, int], Ruling], list[Ruling]]:
    """Each stands beside the player's latest game before it that is free, by card and player. The rest stand apart."""
    rulings = [ruling for ruling in in_force(season.log) if ruling.kind is RulingKind.ADJUST]
    free = defaultdict(list)  # by player and stage, in the order of play
    for card in cards if rulings else ():
        for player in card.players:
            free[player, _stage(season, card.cut)].append(card)
    beside = {}
    apart = []
    for ruling in rulings:
        (player,) = ruling.players
        if own := free[player, _stage_of_adjustment(season, ruling)]:
            card = own.pop(max(bisect_right(own, ruling.made_at, key=lambda card: card.played_at) - 1, 0))
            beside[card.id, player] = ruling
        else:
            apart.append(ruling)
    return beside, apart


def _adjustment(ruling: Ruling | None) -> tuple[float | None, str]:
    return (_thousands(ruling.amount), ruling.reason) if ruling else (None, "")


def _stage_of_adjustment(season: Season, ruling: Ruling) -> str:
    cut = season.table.cut
    return _stage(season, ruling.cut) if cut and ruling.players[0] in cut.players else "season"


def _in_final(season: Season, player: int) -> tuple[str, str]:
    """As what they are in it, and how much they carried."""
    cut = season.table.cut
    if not cut or player not in cut.players:
        return "", ""
    return AS_TEAM if cut.by_teams else "player", cut.carry


def _status(card: Scorecard, void: set[int]) -> str:
    if card.number in void:
        return "void"
    return "disputed" if card.is_disputed else _COUNTED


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
    return visible_text(player.name) or f"{ANONYMOUS} {player_id}", account, season.teams.get(player_id, "")


def _stage(season: Season, cut: int) -> str:
    return FINAL if season.table.cut and season.table.cut.number == cut else "season"


def _when(season: Season, moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, ZoneInfo(season.zone)):%Y-%m-%d %H:%M:%S}"


def _thousands(points: float) -> float:
    return round(points / 1000, 2)
