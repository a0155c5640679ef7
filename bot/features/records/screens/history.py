"""The list of a server's finished games."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, Menu, Option, Part, Screen, plain, timestamp
from bot.features.records.buttons import (
    ChooseHistorySource,
    OpenHistory,
    OpenReplay,
    OpenReview,
    ReplayLatest,
    ReviewLatest,
    TurnHistory,
)
from bot.play.captions import game_title
from bot.play.describe.voice import plain_name
from bot.play.finished import plates_after
from bot.play.offers import Entry
from bot.tables.store.games import Setup
from bot.tables.store.history import Finished
from engine.club.member_record import Source
from engine.play.outcomes import Standing
from render.captions import Say
from render.wording import game_result

PAGE = 5
LONGEST_NAME = 20  # so that a line fits a phone


def standings_buttons(setup: Setup, say: Say) -> list[Button]:
    return [Button(OpenReplay(setup.id), say("table.replay")), Button(OpenReview(setup.id), say("table.review"))]


def history_entry(say: Say) -> Entry:
    buttons = [
        Button(OpenHistory(), say("history.open")),
        Button(ReplayLatest(), say("table.replay")),
        Button(ReviewLatest(), say("table.review")),
    ]
    return Entry(say("history.entry"), buttons)


def heading(game: Finished, say: Say) -> str:
    return say("table.finished", title=game_title(game.setup.rules, say), game=game.setup.id)


def game_parts(game: Finished, standings: Sequence[Standing], say: Say) -> list[Part]:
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
    return [
        "\n".join([f"{heading(game, say)} · {timestamp(game.ended_at, 'f')}", *places]),
        [
            Button(OpenReplay(game_id), say("history.replay", game=game_id), ButtonStyle.primary),
            Button(OpenReview(game_id), say("history.review", game=game_id)),
        ],
    ]


def history_screen(
    games: Sequence[Part], shown: TurnHistory, sources: Sequence[Source], say: Say, *, more: bool
) -> Screen:
    """`sources` are those that have games."""
    options = (
        Option(each, say(f"records.source.{each}"), chosen=each is shown.source) for each in (Source.ALL, *sources)
    )
    turning = [
        Button(replace(shown, page=max(shown.page - 1, 0)), say("history.newer"), enabled=shown.page > 0),
        Button(replace(shown, page=shown.page + 1), say("history.older"), enabled=more),
    ]
    return Screen(
        say("history.of_player", user=shown.user_id) if shown.user_id else say("history.of_server"),
        *games,
        Menu(ChooseHistorySource(shown.user_id), tuple(options)) if len(sources) > 1 else None,
        turning if shown.page or more else None,
        accent=ACCENT,
    )
