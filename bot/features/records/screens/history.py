"""The list of a server's finished games."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, Part, Screen, plain, timestamp
from bot.features.records.buttons import OpenReplay, OpenReview, TurnHistory
from bot.play.captions import game_title
from bot.play.describe.voice import plain_name
from bot.play.finished import plates_after
from bot.tables.store.games import Setup
from bot.tables.store.history import Finished
from engine.play.outcomes import Standing
from render.captions import Say
from render.wording import game_result

PAGE = 5
LONGEST_NAME = 20  # so that a line fits a phone


def standings_buttons(setup: Setup, say: Say) -> list[Button]:
    return [Button(OpenReplay(setup.id), say("table.replay")), Button(OpenReview(setup.id), say("table.review"))]


def heading(game: Finished, say: Say) -> str:
    return say("table.finished", title=game_title(game.setup.rules, say), game=game.setup.id)


def history_screen(
    games: Sequence[tuple[Finished, Sequence[Standing]] | str], user_id: int, page: int, say: Say, *, more: bool
) -> Screen:
    """A `user_id` of 0 stands for the whole server. A game of a real table comes already in words."""
    parts: list[Part] = [say("history.of_player", user=user_id) if user_id else say("history.of_server")]
    for entry in games:
        if isinstance(entry, str):
            parts.append(entry)
            continue
        game, standings = entry
        plates = plates_after(game, say)
        game_id = game.setup.id
        places = (
            say(
                "history.place",
                place=say(f"picture.place.{each.shown_place}"),
                name=plain(plain_name(plates[each.seat], LONGEST_NAME)),
                result=game_result(each.result),
            )
            for each in standings
        )
        parts.append("\n".join([f"{heading(game, say)} · {timestamp(game.ended_at, 'f')}", *places]))
        parts.append(
            [
                Button(OpenReplay(game_id), say("history.replay", game=game_id), ButtonStyle.primary),
                Button(OpenReview(game_id), say("history.review", game=game_id)),
            ]
        )
    turning = [
        Button(TurnHistory(user_id, max(page - 1, 0)), say("history.newer"), enabled=page > 0),
        Button(TurnHistory(user_id, page + 1), say("history.older"), enabled=more),
    ]
    return Screen(*parts, turning if page or more else None, accent=ACCENT)
