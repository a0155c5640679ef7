"""The final scores of one game, in words."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, Screen, plain, timestamp
from bot.features.leagues.buttons import AnswerCase, AnswerScorecard, CaseAction, OpenLeague, OpenLog
from bot.features.leagues.card_case import CardCase
from bot.features.leagues.season import is_namesake, plate_of
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import Scorecard
from bot.play.captions import rules_title
from bot.play.describe.voice import plain_name
from engine.club.scorecard import Settlement
from render.captions import Say
from render.wording import game_result, points

LONGEST_NAME = 20  # so that a line fits a phone


def player_name(players: Mapping[int, ClubPlayer], player_id: int, say: Say) -> str:
    """A guest who has a member's name is marked."""
    return _name(players, player_id, say, as_guest=is_namesake(players, player_id))


def _name(players: Mapping[int, ClubPlayer], player_id: int, say: Say, *, as_guest: bool) -> str:
    name = plain(plain_name(plate_of(players, player_id, say), LONGEST_NAME))
    return say("scorecard.guest", name=name) if as_guest else name


def places_text(seated: Sequence[int], settlement: Settlement, players: Mapping[int, ClubPlayer], say: Say) -> str:
    """A line for each player, by place."""
    lines = []
    for player_id, score, place, result in sorted(zip(seated, *settlement, strict=True), key=lambda seat: seat[2]):
        name = _name(players, player_id, say, as_guest=player_id in players and players[player_id].is_guest)
        values = {"place": say(f"picture.place.{place}"), "name": name, "result": game_result(result)}
        if score is None:
            lines.append(say("history.place", **values))
        else:
            lines.append(say("scorecard.place", score=points(score), **values))
    return "\n".join(lines)


def figure_of(settlement: Settlement, seat: int) -> str:
    """The score, or the result where only that is known."""
    score = settlement.scores[seat]
    return game_result(settlement.results[seat]) if score is None else points(score)


def card_heading(card: Scorecard, say: Say) -> str:
    """Of a game that was not played in Discord. It has no length, which nobody is asked for."""
    return say(f"scorecard.heading.{card.source}", title=rules_title(card.rules_name, say))


def case_button(case: CardCase, action: CaseAction, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(AnswerCase(case.card.id, case.card.origin, action), label, style)


def dispute_buttons(case: CardCase, say: Say) -> list[Button]:
    """A player's one, or while it is disputed, a moderator's two."""
    if case.card.is_disputed:
        return [
            case_button(case, "uphold", say("scorecard.uphold"), ButtonStyle.success),
            case_button(case, "reject", say("scorecard.reject"), ButtonStyle.danger),
        ]
    return [] if case.is_void else [case_button(case, "raise", say("scorecard.dispute"), ButtonStyle.danger)]


def log_buttons(card: Scorecard, say: Say) -> list[Button]:
    if not card.game_id or not card.is_counted:
        return []
    return [
        Button(OpenLog(card.game_id, "replay"), say("table.replay")),
        Button(OpenLog(card.game_id, "review"), say("table.review")),
    ]


def scorecard_screen(case: CardCase, say: Say) -> Screen:
    card = case.card
    heading = card_heading(card, say) if card.is_recorded else say("league.game", game=card.number)
    notes = []
    if not card.is_disputed and not case.is_void:
        notes.append(say("scorecard.can_dispute"))
    if card.is_recorded:
        notes.append(say("scorecard.unranked"))
    return Screen(
        f"{heading} · {timestamp(card.played_at, 'd')}",
        places_text(card.players, case.settlement, case.players, say),
        say("scorecard.in_final") if card.cut and not card.is_pending else None,
        "\n".join([_status(case, say), *(f"-# {note}" for note in notes)]),
        _buttons(case, say),
        log_buttons(card, say),
        accent=ACCENT,
    )


def _status(case: CardCase, say: Say) -> str:
    card = case.card
    name = plain(case.league.name) if case.league else ""
    if card.is_disputed:
        status = say("scorecard.disputed", who=player_name(case.players, card.players[card.disputers[-1]], say))
        if case.is_in_league:
            status += "\n" + say("scorecard.can_correct", name=name, game=card.number)
        return status
    if card.is_pending:
        status = say("scorecard.pending")
        if name:
            status = say("scorecard.pending_for_final" if card.cut else "scorecard.pending_for", name=name)
        return status + "\n" + say("scorecard.deadline", when=timestamp(card.confirm_by, "f"))
    if case.is_void:
        return say("scorecard.void", name=name, game=card.number)
    return say("scorecard.counted_for", name=name, game=card.number) if name else say("scorecard.counted")


def _buttons(case: CardCase, say: Say) -> list[Button]:
    card = case.card
    buttons = []
    if card.is_pending:
        buttons.append(Button(AnswerScorecard(card.origin, "confirm"), say("scorecard.confirm"), ButtonStyle.success))
    if case.is_in_league:
        buttons.append(Button(OpenLeague(card.league_id or 0), say("league.standings")))
    else:
        buttons.append(Button(AnswerScorecard(card.origin, "withdraw"), say("scorecard.withdraw")))
    return [*buttons, *dispute_buttons(case, say)]
