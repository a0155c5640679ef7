"""The final scores of one game, in words."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, Screen, plain, timestamp
from bot.features.leagues.buttons import AnswerCase, AnswerScorecard, CaseAction, OpenLeague
from bot.features.leagues.card_case import CardCase
from bot.features.leagues.season import plate_of
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import CardSource, Scorecard
from bot.play.captions import rules_title
from bot.play.describe.voice import plain_name
from engine.club.scorecard import Settlement
from render.captions import Say
from render.wording import game_result, points

LONGEST_NAME = 20  # so that a line fits a phone


def player_name(players: Mapping[int, ClubPlayer], player_id: int, say: Say) -> str:
    return plain(plain_name(plate_of(players, player_id, say), LONGEST_NAME))


def places_text(seated: Sequence[int], settlement: Settlement, players: Mapping[int, ClubPlayer], say: Say) -> str:
    """A line for each player, by place."""
    lines = []
    for player_id, score, place, result in sorted(zip(seated, *settlement, strict=True), key=lambda seat: seat[2]):
        name = player_name(players, player_id, say)
        if player_id in players and players[player_id].is_guest:
            name = say("scorecard.guest", name=name)
        figures = {"result": game_result(result), "score": points(score)}
        lines.append(say("scorecard.place", place=say(f"picture.place.{place}"), name=name, **figures))
    return "\n".join(lines)


def real_game_heading(card: Scorecard, say: Say) -> str:
    """Without a length, which nobody is asked for."""
    return say("scorecard.heading", title=rules_title(card.rules_name, say))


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


def scorecard_screen(case: CardCase, say: Say) -> Screen:
    card = case.card
    is_real = card.source is CardSource.TABLE
    heading = real_game_heading(card, say) if is_real else say("league.game", game=card.number)
    notes = []
    if not card.is_disputed and not case.is_void:
        notes.append(say("scorecard.can_dispute"))
    if is_real:
        notes.append(say("scorecard.unranked"))
    return Screen(
        f"{heading} · {timestamp(card.played_at, 'd')}",
        places_text(card.players, case.settlement, case.players, say),
        say("scorecard.in_final") if card.cut else None,
        "\n".join([_status(case, say), *(f"-# {note}" for note in notes)]),
        _buttons(case, say),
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
        status = say("scorecard.pending_for", name=name) if name else say("scorecard.pending")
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
