"""A player's profile, and the pages behind it."""

from dataclasses import dataclass, replace
from typing import get_args

import discord
from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.base.errors import RefusalError
from bot.base.workers import Worker
from bot.chat.message import Button, Menu, Option, Picture, Screen
from bot.chat.routing import Routes
from bot.features.ranks import lookup, profile_pages
from bot.features.ranks.archivist import Archivist
from bot.features.ranks.buttons import (
    ChooseProfileRules,
    ChooseProfileSource,
    OpenProfile,
    Tab,
    TurnProfile,
    TurnProfilePage,
)
from bot.features.ranks.profile_pages import PAGE
from bot.features.ranks.screens import bar_chart_part, profile_part, rank_graph_part
from bot.features.ranks.store import honours, track_records
from bot.features.ranks.store.careers import Club, Member
from bot.features.ranks.store.rankings import SEATS
from bot.features.ranks.store.track_records import ALL_RULES, Owner
from bot.features.ranks.whole_record import Selection, WholeRecord, short_name, whole_record
from bot.play.call import Call
from bot.play.captions import rules_title
from bot.play.sharing import share
from engine.club.career import Career
from engine.club.member_record import SAVED, Source, joined
from render.captions import Plate
from render.club.captions import BarChart, Profile, games_played

TABS: tuple[Tab, ...] = get_args(Tab)
OF_EVERY_GAME = ("overview", "rivals")  # the other tabs are of ranked games
OFFERED_SOURCES = (Source.ALL, Source.RANKED, Source.ONLINE, Source.TABLE, Source.LOG, Source.IMPORT)
MOST_RULE_SETS = 24  # with "all", a menu is full
LAST_PAGE = 1 << 20

routes = Routes()


@dataclass(frozen=True)
class ProfilePage:
    member: Member
    seats: int
    record: WholeRecord
    known_seats: tuple[int, ...]  # those with which they have a profile
    source: Source = Source.ALL
    tab: Tab = "overview"
    number: int = 0

    def id(self, action: str = "") -> TurnProfilePage:
        rules = short_name(self.record.rule_set)
        return TurnProfilePage(self.member.user_id, self.seats, self.tab, rules, self.number, action, self.source)


@routes.command("profile")
async def profile(call: Call, player: discord.User | None = None) -> None:
    await _open(call, player or call.interaction.user)


@routes.pressed(OpenProfile)
async def open_profile(call: Call, button: OpenProfile) -> None:
    await _open(call, call.interaction.user)


async def _open(call: Call, user: discord.User | discord.Member) -> None:
    """On the number of seats that they have played most."""
    unread = await call.app.get(Archivist).catch_up(call.guild_id)
    async with call.study_turn() as worker:
        page = await _load(call, worker, Selection(user.id))
        page = replace(page, member=page.member._replace(name=user.display_name, username=user.name))
        screen = await _screen(call, worker, page, unread)
    await call.reply(screen)


@routes.pressed(TurnProfile)
async def turn_profile(call: Call, button: TurnProfile) -> None:
    await turn_page(call, TurnProfilePage(button.user_id, button.seats, "overview", 0, 0, button.action))


@routes.pressed(ChooseProfileRules)
async def choose_rule_set(call: Call, button: ChooseProfileRules) -> None:
    await turn_page(
        call, TurnProfilePage(button.user_id, button.seats, button.tab, call.chosen_number, 0, "", button.source)
    )


@routes.pressed(ChooseProfileSource)
async def choose_source(call: Call, button: ChooseProfileSource) -> None:
    if call.choice not in OFFERED_SOURCES:
        raise RefusalError("unknown_button")
    await turn_page(call, TurnProfilePage(button.user_id, button.seats, button.tab, 0, 0, "", Source(call.choice)))


@routes.pressed(TurnProfilePage)
async def turn_page(call: Call, button: TurnProfilePage) -> None:
    unread = await call.app.get(Archivist).catch_up(call.guild_id)
    async with call.study_turn() as worker:
        chosen = Selection(button.user_id, button.seats, button.source, button.rules, button.tab == "rivals")
        page = await _load(call, worker, chosen)
        if page.seats not in page.known_seats or not (page.member.name or page.member.username):
            raise RefusalError("no_profile")
        page = replace(page, tab=button.tab, number=min(button.number, LAST_PAGE))
        if button.action == "share":
            part, _ = await _part(call, worker, page, call.say_publicly, text_only=False)
        else:
            screen = await _screen(call, worker, page, unread)
    await (share(call, part) if button.action == "share" else call.update(screen))


async def _load(call: Call, worker: Worker, chosen: Selection) -> ProfilePage:
    database = call.services.database
    record = await whole_record(database, worker, call.guild_id, chosen, call.user_id)
    ranked = await lookup.memberships(database, call.guild_id, chosen.user_id)
    seats = record.seats or next(iter(ranked), SEATS[0])
    known = tuple(each for each in SEATS if each in ranked or record.by_seats[each])
    if not known and await honours.honours_of(database, Club(call.guild_id, SEATS[0]), chosen.user_id):
        known = SEATS[:1]  # a winning team's member may never have played
    unranked = (
        Member(chosen.user_id, record.own.name, record.own.username) if record.own else Member(chosen.user_id, "", "")
    )
    return ProfilePage(ranked.get(seats, unranked), seats, record, known, chosen.source)


def _title(rule_set: str, say: Words) -> str:
    return rule_set.removeprefix(SAVED) if rule_set.startswith(SAVED) else rules_title(rule_set, say)


async def _screen(call: Call, worker: Worker, page: ProfilePage, unread: int) -> Screen:
    say = call.say
    record = page.record
    part, has_more = await _part(call, worker, page, say, text_only=call.preferences.text_only)
    others = (each for each in page.known_seats if each != page.seats)
    last_row = [Button(TurnProfile(page.member.user_id, each), say(f"club.seats.{each}")) for each in others]
    if page.known_seats:
        last_row.append(Button(page.id("share"), say("club.share")))
    if not record.by_seats[page.seats] and not page.member.career.games:
        return Screen(part, last_row)
    is_read_from_moves = page.tab not in OF_EVERY_GAME or (page.tab == "overview" and record.rule_set != ALL_RULES)
    return Screen(
        part,
        f"-# {say('records.unread', count=unread)}" if unread and is_read_from_moves else None,
        _turning(page, say, has_more=has_more),
        _tabs(page, say),
        _source_menu(page, say) if page.tab in OF_EVERY_GAME else None,
        _rule_set_menu(page, say) if len(record.by_rule_set) > 1 and page.tab != "rank" else None,
        last_row,
    )


def _tabs(page: ProfilePage, say: Words) -> list[Button]:
    return [
        Button(
            replace(page, tab=tab, number=0).id(),
            say(f"records.page.{tab}"),
            ButtonStyle.primary if tab == page.tab else ButtonStyle.secondary,
        )
        for tab in (TABS if page.member.career.games else TABS[: len(OF_EVERY_GAME)])
    ]


def _turning(page: ProfilePage, say: Words, *, has_more: bool) -> list[Button]:
    if not page.number and not has_more:
        return []
    before = replace(page, number=max(0, page.number - 1))
    after = replace(page, number=page.number + 1)
    return [
        Button(before.id("up"), say("records.back"), enabled=page.number > 0),
        Button(after.id("down"), say("records.on"), enabled=has_more),
    ]


def _source_menu(page: ProfilePage, say: Words) -> Menu | None:
    """Only where it could narrow anything."""
    counts = {source: page.record.by_source[source] for source in OFFERED_SOURCES}
    if len(set(counts.values()) - {0}) < 2 and page.source is Source.ALL:
        return None
    options = tuple(
        Option(source, say(f"records.source.{source}"), games_played(count, say), source is page.source)
        for source, count in counts.items()
        if count or source in (Source.ALL, page.source)
    )
    return Menu(ChooseProfileSource(page.member.user_id, page.seats, page.tab), options)


def _rule_set_menu(page: ProfilePage, say: Words) -> Menu:
    chosen = page.record.rule_set
    options = [Option(str(short_name(ALL_RULES)), say("records.all_rules"), chosen=chosen == ALL_RULES)]
    for rule_set, games in list(page.record.by_rule_set.items())[:MOST_RULE_SETS]:
        label = _title(rule_set, say)[:100]
        options.append(Option(str(short_name(rule_set)), label, games_played(games, say), rule_set == chosen))
    return Menu(ChooseProfileRules(page.member.user_id, page.seats, page.tab, page.source), tuple(options))


def _narrowed_to(page: ProfilePage, say: Words) -> str:
    """Nothing, for a page of all their games."""
    source = page.source if page.tab in OF_EVERY_GAME else Source.ALL
    words = [_title(page.record.rule_set, say)] if page.record.rule_set else []
    if source is not Source.ALL:
        words.append(say(f"records.source.{source}"))
    return " · ".join(words)


async def _part(
    call: Call, worker: Worker, page: ProfilePage, say: Words, *, text_only: bool
) -> tuple[Picture | str, bool]:
    """And whether another page follows."""
    database = call.services.database
    member = page.member
    plate = Plate(member.name, member.username)
    owner = Owner(member.user_id, call.guild_id, page.seats, page.record.rule_set)
    if page.tab == "overview":
        return await worker(profile_part, await _overview(call, page, owner, say), say, text_only=text_only), False
    if page.tab == "rank":  # all rule sets share one rank
        record = await track_records.load(database, owner._replace(rule_set=ALL_RULES))
        graph = profile_pages.rank_graph(plate, page.seats, record, say)
        return await worker(rank_graph_part, graph, say, text_only=text_only), False
    if page.tab == "rivals":
        bars = profile_pages.rival_bars(page.record.rivalries, page.number, say)
    else:
        bars = profile_pages.yaku_bars(await track_records.load(database, owner), page.number, say)
    subtitle = f"{say(f'records.title.{page.tab}')} · {_narrowed_to(page, say) or say(f'club.seats.{page.seats}')}"
    chart = BarChart(plate, subtitle, tuple(bars[:PAGE]), say(f"records.vacant.{page.tab}"))
    return await worker(bar_chart_part, chart, say, text_only=text_only), len(bars) > PAGE


async def _overview(call: Call, page: ProfilePage, owner: Owner, say: Words) -> Profile:
    database = call.services.database
    found = await lookup.profile_of(database, Club(call.guild_id, page.seats), page.member, call.server, say)
    ranked = found.career
    if not page.source.includes(Source.RANKED):
        ranked = Career()
    elif owner.rule_set:
        ranked = (await track_records.load(database, owner)).career
    career = replace(joined(ranked, page.record.unranked), power=found.career.power, flags=found.career.flags)
    return replace(
        found,
        career=career,
        unranked_games=page.record.unranked.games,
        narrowed_to=_narrowed_to(page, say),
        indices=call.preferences.indices,
    )
