"""A league to and from a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.base.calendar import day_of
from bot.base.errors import RefusalError
from bot.chat.attachments import download
from bot.chat.message import Document, Screen, plain
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.leagues.buttons import AnswerPreview
from bot.features.leagues.commands.rulings import next_ruling
from bot.features.leagues.options import (
    LEAGUE,
    changing_leagues,
    complete_league,
    league_named,
    require_moderator,
    require_open,
)
from bot.features.leagues.screens.preview import preview_screen
from bot.features.leagues.season import load_season
from bot.features.leagues.sheets.csv_text import LineError
from bot.features.leagues.sheets.dates import DateOrder
from bot.features.leagues.sheets.season_export import season_files
from bot.features.leagues.sheets.season_file import FileGame
from bot.features.leagues.sheets.season_import import carry_out, plan_import, read_file
from bot.features.leagues.store import leagues, scorecards
from bot.features.leagues.store.leagues import League
from bot.features.leagues.uploads import Upload, Uploads
from bot.play.call import Call
from bot.play.options import ShortName
from engine.club.league import RulingKind
from engine.errors import InputError

MOST_MEGABYTES = 5
ENCODINGS = {
    "unicode": "utf-8-sig",
    "japanese": "cp932",
    "simplified": "gb18030",
    "traditional": "cp950",
    "korean": "cp949",
    "western": "cp1252",
    "wide": "utf-16",
}

routes = Routes()


@app_commands.autocomplete(league=complete_league)
@routes.command("export", LEAGUE)
async def export(call: Call, league: ShortName | None = None) -> None:
    require_moderator(call)
    database = call.services.database
    found = await league_named(call, league)
    async with call.study_turn() as worker:
        card_rows = await scorecards.rows_of(database, found.id)
        season = await load_season(database, found, call.server.time_zone)
        files = await worker(season_files, season, card_rows)
    if sum(map(len, files.values())) > call.interaction.filesize_limit:
        raise RefusalError("export_too_large")
    documents = (Document(name, data) for name, data in files.items())
    await call.reply(Screen(call.say("league.exported", name=plain(found.name)), *documents))


@app_commands.autocomplete(league=complete_league)
@app_commands.choices(dates=choices("season_import.order", *DateOrder))
@app_commands.choices(encoding=choices("season_import.encoding", *ENCODINGS))
@routes.command("import", LEAGUE)
async def preview_import(
    call: Call,
    file: discord.Attachment,
    league: ShortName | None = None,
    dates: str | None = None,
    encoding: str = "unicode",
) -> None:
    require_moderator(call)
    found = await league_named(call, league)
    require_open(found)
    data = await download(file, MOST_MEGABYTES)
    try:
        async with call.study_turn() as worker:
            season = await load_season(call.services.database, found, call.server.time_zone)
            games = await worker(read_file, data, ENCODINGS[encoding], season, DateOrder(dates) if dates else None)
            _require_played(call, games)
            plan = await plan_import(call.services.database, worker, games, season)
            screen = await worker(preview_screen, plan, season, call.interaction.id, call.say)
    except LineError as error:
        raise _on_line(call, error) from None
    call.app.get(Uploads).hold(call.guild_id, Upload(call.interaction.id, found.id, file.filename, games))
    await call.reply(screen)


def _require_played(call: Call, games: Sequence[FileGame]) -> None:
    """A day that is still to come was mistyped, or has its day and month read the wrong way round."""
    zone = call.server.time_zone
    latest = max(games, key=lambda game: game.played_at)
    day = day_of(latest.played_at, zone)
    if day > day_of(call.at, zone):
        raise LineError(latest.line, InputError("the day is still to come", "date_to_come", day=day.isoformat()))


def _on_line(call: Call, error: LineError) -> RefusalError:
    return RefusalError("csv_line", line=error.line, cause_text=call.explain(error))


@routes.pressed(AnswerPreview)
async def answer_preview(call: Call, button: AnswerPreview) -> None:
    """The plan is made again, because games may have come since the preview."""
    require_moderator(call)
    database = call.services.database
    uploads = call.app.get(Uploads)
    async with changing_leagues(call):
        upload = uploads.of(call.guild_id)
        league = await leagues.find(database, call.guild_id, upload.league_id) if upload else None
        if not (upload and league and upload.id == button.upload_id):
            raise RefusalError("preview_gone")
        outcome = call.say("season_import.cancelled")
        if button.answer == "import":
            outcome = await _import(call, league, upload)
        if uploads.of(call.guild_id) is upload:
            uploads.drop(call.guild_id)
    await call.update(Screen(outcome))


async def _import(call: Call, league: League, upload: Upload) -> str:
    require_open(league)
    season = await load_season(call.services.database, league, call.server.time_zone)
    try:
        async with call.study_turn() as worker:
            plan = await plan_import(call.services.database, worker, upload.games, season)
    except LineError as error:
        raise _on_line(call, error) from None
    if not plan.games:
        return call.say("season_import.nothing_new", name=plain(league.name), count=plan.repeats)
    ruling = replace(await next_ruling(call, league, RulingKind.IMPORT, upload.name[:100]), amount=len(plan.games))
    await carry_out(call.services.database, league, plan, ruling)
    return call.say("season_import.done", name=plain(league.name), count=len(plan.games), entry=ruling.number)
