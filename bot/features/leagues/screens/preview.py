"""What an import would do, before it is done."""

from discord import ButtonStyle

from bot.base.calendar import day_of
from bot.chat.message import ACCENT, Button, Screen, plain
from bot.features.leagues.buttons import AnswerPreview
from bot.features.leagues.screens.scorecard import places_text
from bot.features.leagues.season import Season
from bot.features.leagues.sheets.season_import import ImportPlan, NewGame
from bot.play.captions import game_title
from render.captions import Say

_MOST_NAMES = 30


def preview_screen(plan: ImportPlan, season: Season, upload_id: int, say: Say) -> Screen:
    name = plain(season.league.name)
    if not plan.games:
        return Screen(say("season_import.nothing_new", name=name, count=plan.repeats))
    first = min(plan.games, key=lambda game: game.played_at)
    last = max(plan.games, key=lambda game: game.played_at)
    days = {"first": day_of(first.played_at, season.zone), "last": day_of(last.played_at, season.zone)}
    facts = [
        say("season_import.games", count=len(plan.games), players=len(plan.players), **days),
        say("season_import.rules", title=game_title(season.league.rules, say)),
    ]
    if plan.repeats:
        facts.append(say("season_import.repeats", count=plan.repeats))
    if guests := sorted(player.name for player in plan.players if not player.id and player.is_guest):
        names = [*map(plain, guests[:_MOST_NAMES]), *(["…"] if len(guests) > _MOST_NAMES else [])]
        facts.append(say("season_import.guests", count=len(guests), names=say("describe.comma").join(names)))
    return Screen(
        say("season_import.heading", name=name),
        "\n".join(f"- {fact}" for fact in facts),
        f"{say('season_import.first_game')}\n{_game_text(first, say)}",
        [
            Button(AnswerPreview(upload_id, "import"), say("season_import.confirm"), ButtonStyle.success),
            Button(AnswerPreview(upload_id, "cancel"), say("season_import.cancel")),
        ],
        accent=ACCENT,
    )


def _game_text(game: NewGame, say: Say) -> str:
    """New players have no ids yet, so their seats stand in."""
    players = {seat: player for seat, player in enumerate(game.players, 1) if player}
    seated = [seat if player else 0 for seat, player in enumerate(game.players, 1)]
    return places_text(seated, game.settlement, players, say)
