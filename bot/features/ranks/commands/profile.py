"""A player's profile, and the pages behind it."""

import zlib
from dataclasses import dataclass, replace
from typing import get_args

import discord
from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.base.errors import RefusalError
from bot.chat.message import Button, Menu, Option, Picture, Screen
from bot.chat.routing import Routes
from bot.features.ranks import lookup, profile_pages
from bot.features.ranks.archivist import Archivist
from bot.features.ranks.buttons import ChooseProfileRules, Tab, TurnProfile, TurnProfilePage
from bot.features.ranks.profile_pages import PAGE
from bot.features.ranks.screens import bar_chart_part, profile_part, rank_graph_part
from bot.features.ranks.store import track_records
from bot.features.ranks.store.careers import Club, Member
from bot.features.ranks.store.rankings import SEATS
from bot.features.ranks.store.track_records import ALL_RULES, SAVED, Owner
from bot.play.call import Call
from bot.play.captions import rules_title
from bot.play.sharing import share
from render.captions import Plate
from render.club.captions import BarChart, games_played

TABS: tuple[Tab, ...] = get_args(Tab)
MOST_RULE_SETS = 24  # with "all", a menu is full
LAST_PAGE = 1 << 20

routes = Routes()


@dataclass(frozen=True)
class ProfilePage:
    member: Member
    seats: int
    tab: Tab = "overview"
    rule_set: str = ALL_RULES
    number: int = 0

    def id(self, action: str = "") -> TurnProfilePage:
        rules = _short_name(self.rule_set)
        return TurnProfilePage(self.member.user_id, self.seats, self.tab, rules, self.number, action)


@routes.command("profile")
async def profile(call: Call, player: discord.User | None = None) -> None:
    """Opens on the number of seats that they have played most."""
    user = player or call.interaction.user
    known = await lookup.memberships(call.services.database, call.guild_id, user.id)
    seats = max(known, key=lambda seats: known[seats].career.games, default=SEATS[0])
    member = known.get(seats, Member(user.id, "", ""))._replace(name=user.display_name, username=user.name)
    await call.reply(await _screen(call, ProfilePage(member, seats)))


@routes.pressed(TurnProfile)
async def turn_profile(call: Call, button: TurnProfile) -> None:
    rules = _short_name(ALL_RULES)
    await turn_page(call, TurnProfilePage(button.user_id, button.seats, "overview", rules, 0, button.action))


@routes.pressed(ChooseProfileRules)
async def choose_rule_set(call: Call, button: ChooseProfileRules) -> None:
    await turn_page(call, TurnProfilePage(button.user_id, button.seats, button.tab, call.chosen_number, 0))


@routes.pressed(TurnProfilePage)
async def turn_page(call: Call, button: TurnProfilePage) -> None:
    database = call.services.database
    if not (member := (await lookup.memberships(database, call.guild_id, button.user_id)).get(button.seats)):
        raise RefusalError("no_profile")
    played = await track_records.rule_sets(database, Club(call.guild_id, button.seats), button.user_id)
    rule_set = next((each for each in (ALL_RULES, *played) if _short_name(each) == button.rules), None)
    if rule_set is None:
        raise RefusalError("unknown_button")
    page = ProfilePage(member, button.seats, button.tab, rule_set, min(button.number, LAST_PAGE))
    if button.action == "share":
        part, _ = await _part(call, page, call.say_publicly, text_only=False)
        await share(call, part)
    else:
        await call.update(await _screen(call, page))


def _short_name(rule_set: str) -> int:
    """A rule set's own can be longer than a button's id."""
    return zlib.crc32(rule_set.encode())


def _title(rule_set: str, say: Words) -> str:
    return rule_set.removeprefix(SAVED) if rule_set.startswith(SAVED) else rules_title(rule_set, say)


async def _screen(call: Call, page: ProfilePage) -> Screen:
    say = call.say
    database = call.services.database
    user_id = page.member.user_id
    unread = await call.app.get(Archivist).catch_up(call.guild_id)
    part, has_more = await _part(call, page, say, text_only=call.preferences.text_only)
    known = await lookup.memberships(database, call.guild_id, user_id)
    last_row = [Button(TurnProfile(user_id, each), say(f"club.seats.{each}")) for each in known if each != page.seats]
    if known:
        last_row.append(Button(page.id("share"), say("club.share")))
    if not page.member.career.games:
        return Screen(part, last_row)
    played = await track_records.rule_sets(database, Club(call.guild_id, page.seats), user_id)
    is_whole = page.tab == "overview" and page.rule_set == ALL_RULES  # it is read from the career itself
    return Screen(
        part,
        f"-# {say('records.unread', count=unread)}" if unread and not is_whole else None,
        _turning(page, say, has_more=has_more),
        _tabs(page, say),
        _rule_set_menu(page, played, say) if len(played) > 1 and page.tab != "rank" else None,
        last_row,
    )


def _tabs(page: ProfilePage, say: Words) -> list[Button]:
    return [
        Button(
            replace(page, tab=tab, number=0).id(),
            say(f"records.page.{tab}"),
            ButtonStyle.primary if tab == page.tab else ButtonStyle.secondary,
        )
        for tab in TABS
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


def _rule_set_menu(page: ProfilePage, played: dict[str, int], say: Words) -> Menu:
    options = [Option(str(_short_name(ALL_RULES)), say("records.all_rules"), chosen=page.rule_set == ALL_RULES)]
    for rule_set, games in list(played.items())[:MOST_RULE_SETS]:
        label = _title(rule_set, say)[:100]
        options.append(Option(str(_short_name(rule_set)), label, games_played(games, say), rule_set == page.rule_set))
    return Menu(ChooseProfileRules(page.member.user_id, page.seats, page.tab), tuple(options))


async def _part(call: Call, page: ProfilePage, say: Words, *, text_only: bool) -> tuple[Picture | str, bool]:
    """And whether another page follows."""
    database = call.services.database
    member = page.member
    plate = Plate(member.name, member.username)
    owner = Owner(member.user_id, call.guild_id, page.seats, page.rule_set)
    if page.tab == "overview":
        return await _overview(call, page, owner, say, text_only=text_only), False
    if page.tab == "rank":  # all rule sets share one rank
        record = await track_records.load(database, owner._replace(rule_set=ALL_RULES))
        graph = profile_pages.rank_graph(plate, page.seats, record, say)
        return await call.study(rank_graph_part, graph, say, text_only=text_only), False
    if page.tab == "rivals":
        bars = await profile_pages.rival_bars(database, owner, call.user_id, page.number, say)
    else:
        bars = profile_pages.yaku_bars(await track_records.load(database, owner), page.number, say)
    which = _title(page.rule_set, say) if page.rule_set else say(f"club.seats.{page.seats}")
    subtitle = f"{say(f'records.title.{page.tab}')} · {which}"
    chart = BarChart(plate, subtitle, tuple(bars[:PAGE]), say(f"records.vacant.{page.tab}"))
    return await call.study(bar_chart_part, chart, say, text_only=text_only), len(bars) > PAGE


async def _overview(call: Call, page: ProfilePage, owner: Owner, say: Words, *, text_only: bool) -> Picture | str:
    database = call.services.database
    found = await lookup.profile_of(database, Club(call.guild_id, page.seats), page.member, call.server, say)
    if page.rule_set:
        part = (await track_records.load(database, owner)).career
        career = replace(part, power=found.career.power, flags=found.career.flags)
        found = replace(found, career=career, rule_set=_title(page.rule_set, say))
    return await call.study(profile_part, replace(found, indices=call.preferences.indices), say, text_only=text_only)
