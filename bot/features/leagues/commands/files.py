"""A league to and from a spreadsheet."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.base.calendar import day_of
from bot.base.errors import RefusalError
from bot.chat.attachments import download
from bot.chat.message import Document, Screen, plain
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.leagues.buttons import AnswerPreview, AnswerSheet, LinkNewGuest, TurnGuests
from bot.features.leagues.commands.rulings import next_ruling
from bot.features.leagues.options import (
    LEAGUE,
    changing_leagues,
    complete_league,
    league_named,
    require_moderator,
    require_open,
)
from bot.features.leagues.screens.preview import GUESTS_A_PAGE, guests_screen, preview_screen, question_screen
from bot.features.leagues.season import load_season
from bot.features.leagues.season_import import carry_out, plan_import
from bot.features.leagues.sheets.csv_text import ColumnNumber, LineError
from bot.features.leagues.sheets.dates import DateOrder
from bot.features.leagues.sheets.import_plan import require_apart
from bot.features.leagues.sheets.questions import Question
from bot.features.leagues.sheets.season_export import season_files
from bot.features.leagues.sheets.season_file import FileGame, read_season
from bot.features.leagues.store import leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.uploads import Upload, Uploads
from bot.play.call import Call
from bot.play.chosen_people import chosen_person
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
    async with call.tables.seating_lock(call.guild_id):  # an import that is under way ends first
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
    upload = Upload(call.interaction.id, found.id, file.filename, data, ENCODINGS[encoding])
    if dates:
        upload.answers["order"] = dates
    screen = await _next_screen(call, found, upload)
    call.app.get(Uploads).hold(call.guild_id, upload)
    await call.reply(screen)


async def _next_screen(call: Call, league: League, upload: Upload) -> Screen:
    """The next question, or when none is left, the preview."""
    zone = call.server.time_zone
    with _naming_the_line(call):
        async with call.study_turn() as worker:
            season = await load_season(call.services.database, league, zone)
            if not upload.file or not upload.plan:
                days = _days_to_offer(league, day_of(call.at, zone))
                read = await worker(
                    read_season, upload.data, upload.encoding, league.rules_name, ZoneInfo(zone), days, upload.answers
                )
                if isinstance(read, Question):
                    upload.asked.append(read)
                    return question_screen(read, upload.id, len(upload.asked) - 1, call.say)
                _require_played(call, read.games)
                upload.plan = await plan_import(call.services.database, worker, read, season)
                upload.file = read
                upload.data = b""
            how_read = upload.file.how_read
            return await worker(preview_screen, upload.plan, how_read, season, upload.id, len(upload.links), call.say)


def _days_to_offer(league: League, today: date) -> list[date]:
    earlier = [today - timedelta(days=back) for back in range(1, 15)]
    ends = [day for day in (league.last_day, league.first_day) if day and day < today]
    return list(dict.fromkeys((today, *ends, *earlier)))


def _require_played(call: Call, games: Sequence[FileGame]) -> None:
    """A day that is still to come was mistyped, or has its day and month read the wrong way round."""
    zone = call.server.time_zone
    latest = max(games, key=lambda game: game.played_at)
    day = day_of(latest.played_at, zone)
    if day > day_of(call.at, zone):
        raise LineError(latest.line, InputError("the day is still to come", "date_to_come", day=day.isoformat()))


@contextlib.contextmanager
def _naming_the_line(call: Call) -> Iterator[None]:
    try:
        yield
    except LineError as error:
        cause = "csv_column" if isinstance(error.line, ColumnNumber) else "csv_line"
        raise RefusalError(cause, line=error.line, cause_text=call.explain(error)) from None


async def _waiting(call: Call, upload_id: int) -> tuple[League, Upload]:
    require_moderator(call)
    uploads = call.app.get(Uploads)
    upload = uploads.of(call.guild_id)
    league = await leagues.find(call.services.database, call.guild_id, upload.league_id) if upload else None
    if not (upload and league and upload.id == upload_id and uploads.of(call.guild_id) is upload):
        raise RefusalError("preview_gone")
    uploads.hold(call.guild_id, upload)
    return league, upload


@routes.pressed(AnswerSheet)
async def answer_question(call: Call, button: AnswerSheet) -> None:
    """If the answer leads to a fault, the menu is still there for another."""
    league, upload = await _waiting(call, button.upload_id)
    if button.question >= len(upload.asked):
        raise RefusalError("unknown_button")
    question = upload.asked[button.question]
    if all(choice.value != call.choice for choice in question.choices):
        raise RefusalError("unknown_button")
    if not upload.plan:
        upload.answers[question.key] = call.choice
    await call.update(await _next_screen(call, league, upload))


@routes.pressed(TurnGuests)
async def turn_guests(call: Call, button: TurnGuests) -> None:
    league, upload = await _waiting(call, button.upload_id)
    if button.page is None or not upload.plan:
        await call.update(await _next_screen(call, league, upload))
    else:
        await call.update(guests_screen(upload.plan.new_guests, upload.links, upload.id, button.page, call.say))


@routes.pressed(LinkNewGuest)
async def link_new_guest(call: Call, button: LinkNewGuest) -> None:
    """Nothing is linked until the import."""
    _, upload = await _waiting(call, button.upload_id)
    guests = upload.plan.new_guests if upload.plan else []
    if not upload.plan or button.guest >= len(guests):
        raise RefusalError("unknown_button")
    name = guests[button.guest]
    if call.values:
        person = chosen_person(call)
        member = ClubPlayer(person.name, person.user_id, person.username)
        require_apart(upload.plan, upload.links | {name: member})
        upload.links[name] = member
    else:
        upload.links.pop(name, None)
    await call.update(guests_screen(guests, upload.links, upload.id, button.guest // GUESTS_A_PAGE, call.say))


@routes.pressed(AnswerPreview)
async def answer_preview(call: Call, button: AnswerPreview) -> None:
    uploads = call.app.get(Uploads)
    async with changing_leagues(call):
        league, upload = await _waiting(call, button.upload_id)
        outcome = call.say("season_import.cancelled")
        if button.answer == "import":
            outcome = await _import(call, league, upload)
        if uploads.of(call.guild_id) is upload:
            uploads.drop(call.guild_id)
    await call.update(Screen(outcome))


async def _import(call: Call, league: League, upload: Upload) -> str:
    """The plan is made again, because games may have come since the preview."""
    require_open(league)
    if not upload.file:
        raise RefusalError("unknown_button")
    season = await load_season(call.services.database, league, call.server.time_zone)
    with _naming_the_line(call):
        async with call.study_turn() as worker:
            plan = await plan_import(call.services.database, worker, upload.file, season)
    if plan.is_empty:
        return call.say("season_import.nothing_new", name=plain(league.name), count=plan.repeats)
    require_apart(plan, upload.links)
    ruling = replace(await next_ruling(call, league, RulingKind.IMPORT, upload.name[:100]), amount=len(plan.games))
    await carry_out(call.services.database, league, plan, ruling, upload.links)
    return call.say("season_import.done", name=plain(league.name), count=len(plan.games), entry=ruling.number)
