"""Reading the store for a profile, a page of a ranking, or a month's trophies."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.store.choices import ServerSettings
from bot.base.store.database import Database
from bot.features.ranks.store import careers, honours
from bot.features.ranks.store.careers import Club, Member
from bot.features.ranks.store.honours import Contest
from bot.features.ranks.store.rankings import SEATS, Entry, Ranking
from bot.features.ranks.wording import honour_name, how_to_rank, period_name, ranked_value
from bot.play.captions import rank_name
from engine.club.ladder import FIRST_TO_FALL, THRESHOLDS
from render.captions import Plate, Say
from render.club.captions import Leaderboard, Line, Profile, games_played

PAGE = 10


async def memberships(database: Database, guild_id: int, user_id: int) -> dict[int, Member]:
    """By number of seats."""
    found = {seats: await careers.members(database, Club(guild_id, seats), [user_id]) for seats in SEATS}
    return {seats: members[user_id] for seats, members in found.items() if members}


async def profile_of(database: Database, club: Club, member: Member, server: ServerSettings, say: Say) -> Profile:
    held = await honours.honours_of(database, club, member.user_id)
    rank = member.career.rank
    return Profile(
        replace(_plate(member, say), honour=held[0].look if held else ""),
        club.seats,
        member.career,
        next_rank=rank_name(rank + 1, say) if rank + 1 < len(THRESHOLDS) else "",
        honours=tuple((honour.look, honour_name(honour, say)) for honour in held),
        advice=(say("profile.first_step", rank=rank_name(FIRST_TO_FALL, say)), how_to_rank(server, club.seats, say)),
    )


async def ranking_page(database: Database, ranking: Ranking, page: int, viewer: int, say: Say) -> Leaderboard:
    """The viewer's own line is added to a page that lacks it."""
    entries = await ranking.entries(database, page * PAGE, PAGE)
    if entries and all(entry.user_id != viewer for entry in entries):
        entries = sorted([*entries, *filter(None, [await ranking.entry_of(database, viewer)])])
    lines = await _lines(database, ranking, entries, say, viewer)
    subtitle = f"{period_name(ranking.period, say)} · {say(f'club.seats.{ranking.club.seats}')}"
    return Leaderboard(say(f"club.category.{ranking.category}"), subtitle, tuple(lines))


async def trophy_boards(database: Database, contest: Contest, say: Say) -> list[Leaderboard]:
    """One for each number of seats that has a winner."""
    found: dict[int, list[Line]] = {}
    for ranking, winner in await honours.trophies_of(database, contest):
        entry = await ranking.entry_of(database, winner)
        for line in await _lines(database, ranking, [entry] if entry else [], say):
            plate = replace(line.plate, rank="")
            detail = f"{say(f'club.category.{ranking.category}')} · {line.detail}"
            found.setdefault(ranking.club.seats, []).append(replace(line, plate=plate, detail=detail, crest="trophy"))
    title = say("ranking.contest")
    month = period_name(contest.month, say)
    return [
        Leaderboard(title, f"{month} · {say(f'club.seats.{seats}')}", tuple(lines), festive=True)
        for seats, lines in found.items()
    ]


async def _lines(
    database: Database, ranking: Ranking, entries: Sequence[Entry], say: Say, viewer: int = 0
) -> list[Line]:
    members = await careers.members(database, ranking.club, [entry.user_id for entry in entries])
    lines = []
    for position, user_id, amount, games in entries:
        if member := members.get(user_id):  # else they were forgotten just now
            value, sign = ranked_value(ranking.category, amount)
            line = Line(_plate(member, say), position, value, games_played(games, say), sign, mine=user_id == viewer)
            lines.append(replace(line, crest="king") if position == 1 else line)
    return lines


def _plate(member: Member, say: Say) -> Plate:
    return Plate(member.name, member.username, rank_name(member.career.rank, say))
