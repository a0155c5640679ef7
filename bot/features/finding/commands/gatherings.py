"""Finding people to play with: a queue for now, or a table for a set time."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.base.catalogue import words
from bot.base.clock import by_system_clock
from bot.base.errors import RefusalError
from bot.base.time_zones import LONGEST_ZONE, find_zone, zone_label
from bot.chat.call import host_of
from bot.chat.channels import can_read
from bot.chat.message import Field, Form, Screen, timestamp
from bot.chat.routing import Routes
from bot.features.finding import store
from bot.features.finding.buttons import (
    AtGathering,
    FindPlayers,
    GatheringAction,
    JoinQueue,
    SetTime,
    ShowGathering,
    StartCalls,
    StopCalls,
)
from bot.features.finding.matchmaker import Matchmaker, due_to_hear
from bot.features.finding.screens.gatherings import (
    ask_cancel_screen,
    gathering_screen,
    gathering_title,
    start_text,
    upcoming_screen,
)
from bot.features.finding.start_times import day_suggestions, start_time, without_every
from bot.features.finding.store import Gathering, GatheringStage, SignUp
from bot.features.finding.weekly import end_week
from bot.features.leagues import complete_league, league_named, require_would_count, rules_under
from bot.features.roles import call_role_of, set_calls
from bot.play.call import Call
from bot.play.options import (
    CLOCK_CHOICES,
    LENGTHS,
    RulesName,
    ShortName,
    ZoneName,
    complete_rules,
    complete_zone,
    require_patience,
    require_table_room,
    running_clock,
)
from engine.variants.mix import MAX_NAME

USUAL_MINUTES = 60
MOST_OF_A_KIND = 12  # queues in a server, and tables for a set time
MOST_SIGN_UPS = 16
MOST_HEADED = 3  # lists that one person, not a moderator, is first in
Minutes = app_commands.Range[int, 5, 12 * 60]
LONGEST_TYPED = 40
Typed = app_commands.Range[str, 1, LONGEST_TYPED]

routes = Routes()


async def _complete_day(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    services = host_of(interaction).services
    zone = (await services.choices.server(interaction.guild_id or 0)).time_zone
    today = datetime.fromtimestamp(services.clock.now(), ZoneInfo(zone)).date()
    say = words(interaction.locale.value)
    suggested = day_suggestions(typed[:LONGEST_TYPED], today, say)
    return [app_commands.Choice(name=name, value=value) for name, value in suggested]


@app_commands.autocomplete(day=_complete_day, zone=complete_zone, rules=complete_rules, league=complete_league)
@app_commands.choices(length=LENGTHS, clock=CLOCK_CHOICES)
@routes.command("find")
async def find(
    call: Call,
    time: Typed | None = None,
    day: Typed | None = None,
    zone: ZoneName | None = None,
    minutes: Minutes | None = None,
    rules: RulesName | None = None,
    length: str | None = None,
    clock: str | None = None,
    league: ShortName | None = None,
) -> None:
    """With a time it sets a table, with other options it joins a queue, and with none it shows who is waiting."""
    if time and minutes:
        raise RefusalError("find_time_or_minutes")
    if not time and (day or zone or clock):
        raise RefusalError("find_needs_time")
    if time:
        await _schedule(call, await _draft(call, rules, length, league, clock), time, day, zone)
    elif minutes or rules or length or league:
        await _queue(call, await _draft(call, rules, length, league), minutes or USUAL_MINUTES)
    else:
        await show_upcoming(call, FindPlayers())


@routes.pressed(FindPlayers)
async def show_upcoming(call: Call, button: FindPlayers) -> None:
    listed = [(each, await store.waiting(call.services.database, each)) for each in await _visible(call)]
    role_id = await call_role_of(call)
    is_called = role_id in call.role_ids if role_id else None
    footnote = call.app.with_links(call.say("gather.more"))
    await call.reply(upcoming_screen(listed, footnote, call.say, is_called=is_called))


@routes.pressed(JoinQueue)
async def join_queue(call: Call, button: JoinQueue) -> None:
    await _queue(call, await _draft(call), USUAL_MINUTES)


async def _queue(call: Call, wanted: Gathering, minutes: int) -> None:
    person = SignUp(call.user_id, until=call.at + 60 * minutes)
    async with call.tables.seating_lock(call.guild_id):
        if found := await _queue_like(call, wanted):
            await _add(call, found, person)
        else:
            await _open(call, wanted, person)
    call.app.get(Matchmaker).wake(call.guild_id)
    await call.reply(_queued(call, found or wanted, person))


def _time_form(call: Call) -> Form:
    say = call.say
    zone = zone_label(call.server.time_zone)
    fields = (
        Field("time", say("form.time"), LONGEST_TYPED, say("form.time_about")),
        Field("day", say("form.day"), LONGEST_TYPED, say("command.find.day"), required=False),
        Field("zone", say("form.zone"), LONGEST_ZONE, say("form.zone_about"), zone, required=False),
        Field("rules", say("form.rules"), MAX_NAME, say("command.start.rules"), required=False),
    )
    return Form(say("gather.set_time"), fields)


@routes.filled_in(SetTime, _time_form)
async def set_time(call: Call, button: SetTime) -> None:
    typed = call.typed
    await _schedule(call, await _draft(call, typed["rules"]), typed["time"], typed["day"] or None, typed["zone"])


async def _schedule(call: Call, draft: Gathering, time: str, day: str | None, zone: str | None) -> None:
    zone = await asyncio.to_thread(find_zone, zone) if zone else call.server.time_zone
    day, is_weekly = without_every(day or "")
    starts = start_time(time, day, zone, by_system_clock(call.at))
    table = replace(draft, starts_at=starts.timestamp(), weekly_in=zone if is_weekly else "")
    async with call.tables.seating_lock(call.guild_id):
        await _open(call, table, SignUp(call.user_id, heard=due_to_hear(table, 0, call.at)))
    call.app.get(Matchmaker).wake(call.guild_id)
    typed = f"{starts:%Y-%m-%d %H:%M}"
    start = start_text(table, call.say)
    await call.reply(Screen(call.say("gather.scheduled", typed=typed, zone=zone_label(zone), start=start)))


@routes.pressed(StartCalls)
async def start_calls(call: Call, button: StartCalls) -> None:
    await set_calls(call, on=True)


@routes.pressed(StopCalls)
async def stop_calls(call: Call, button: StopCalls) -> None:
    await set_calls(call, on=False)


@routes.pressed(ShowGathering)
async def show(call: Call, button: ShowGathering) -> None:
    gathering = await _still_open(call, call.chosen_number)
    await call.reply(gathering_screen(gathering, await store.waiting(call.services.database, gathering), call.say))


async def _draft(
    call: Call, rules: str | None = None, length: str | None = None, league: str | None = None, clock: str | None = None
) -> Gathering:
    counts_for = await league_named(call, league) if league else None
    chosen, saved_as = await rules_under(call, counts_for, rules, length)
    return Gathering(
        id=call.interaction.id,
        guild_id=call.guild_id,
        channel_id=call.channel_id,
        rules=chosen.name,
        length=chosen.length.value,
        saved_as=saved_as,
        clock=clock or await running_clock(call, rules),
        language=call.say_publicly.language,
        league_id=counts_for.id if counts_for else None,
        league_name=counts_for.name if counts_for else "",
    )


async def _visible(call: Call) -> list[Gathering]:
    """The open ones, in channels that the caller can read."""
    found = await store.of_server(call.services.database, call.guild_id)
    return [each for each in found if each.is_open and can_read(call.interaction, each.channel_id)]


async def _queue_like(call: Call, wanted: Gathering) -> Gathering | None:
    for each in await _visible(call):
        is_same_game = (each.rules, each.length, each.league_id) == (wanted.rules, wanted.length, wanted.league_id)
        if each.is_queue and is_same_game:
            return each
    return None


async def _open(call: Call, gathering: Gathering, first: SignUp) -> None:
    database = call.services.database
    require_table_room(call)
    await _require_counts(call, gathering)
    others = await store.of_server(database, call.guild_id)
    alike = [each for each in others if each.is_open and each.is_queue == gathering.is_queue]
    if len(alike) >= MOST_OF_A_KIND:
        raise RefusalError("too_many_gatherings", limit=MOST_OF_A_KIND)
    if not call.is_moderator and sum([await _is_first(call, each) for each in alike]) >= MOST_HEADED:
        raise RefusalError("too_many_headed", limit=MOST_HEADED)
    require_patience(call)
    organiser = [store.set_organiser(gathering, call.user_id)] if gathering.weekly_in else []
    await database.commit([store.add(gathering), store.sign_up(gathering, first), *organiser])


async def _add(call: Call, gathering: Gathering, person: SignUp) -> None:
    await _require_counts(call, gathering)
    user_ids = await _user_ids(call, gathering)
    if person.user_id not in user_ids and len(user_ids) >= MOST_SIGN_UPS:
        raise RefusalError("list_full", limit=MOST_SIGN_UPS)
    await call.services.database.commit([store.sign_up(gathering, person)])


async def _require_counts(call: Call, gathering: Gathering) -> None:
    if gathering.league_id:
        moment = gathering.starts_at or call.at
        await require_would_count(call, gathering.league_id, gathering.league_name, gathering.rule_set, moment)


async def _user_ids(call: Call, gathering: Gathering) -> list[int]:
    return [each.user_id for each in await store.waiting(call.services.database, gathering)]


async def _is_first(call: Call, gathering: Gathering) -> bool:
    """A time that repeats is headed by whoever set it."""
    if gathering.weekly_in:
        return await store.organiser_of(call.services.database, gathering) == call.user_id
    return (await _user_ids(call, gathering))[:1] == [call.user_id]


async def _still_open(call: Call, gathering_id: int) -> Gathering:
    gathering = await store.find(call.services.database, call.guild_id, gathering_id)
    if not gathering or not gathering.is_open:
        raise RefusalError("gathering_over")
    return gathering


def _queued(call: Call, gathering: Gathering, person: SignUp) -> Screen:
    title = gathering_title(gathering, call.say)
    until = timestamp(person.until or 0, "t")
    return Screen(call.say("gather.queued", title=title, time=until, channel=gathering.channel_id))


# Buttons. Each runs under the seating lock, and returns its private answer.


async def _enter(call: Call, gathering: Gathering) -> Screen:
    if gathering.is_queue:
        person = SignUp(call.user_id, until=call.at + 60 * USUAL_MINUTES)
        await _add(call, gathering, person)
        return _queued(call, gathering, person)
    place = [*await _user_ids(call, gathering), call.user_id].index(call.user_id)
    await _add(call, gathering, SignUp(call.user_id, heard=due_to_hear(gathering, place, call.at)))
    seats = gathering.rule_set.seats
    if place >= seats:
        return Screen(call.say("gather.on_waiting_list", number=place - seats + 1))
    return Screen(call.say("gather.signed_up", start=start_text(gathering, call.say)))


async def _leave(call: Call, gathering: Gathering) -> Screen:
    await _require_listed(call, gathering)
    await call.services.database.commit([store.strike_off(gathering, [call.user_id])])
    return Screen(call.say("gather.left"))


async def _play_now(call: Call, gathering: Gathering) -> Screen:
    if not gathering.is_queue:
        raise RefusalError("unknown_button")
    await _require_listed(call, gathering)
    call.tables.require_free(call.guild_id, call.user_id)
    if calling := call.tables.calling(call.guild_id, call.user_id):
        raise RefusalError("called_already", channel=calling.snapshot.setup.channel_id)
    require_patience(call)
    matchmaker = call.app.get(Matchmaker)
    free = matchmaker.free_among(call.guild_id, await store.waiting(call.services.database, gathering))
    lobby = await matchmaker.open_lobby(gathering, free[: gathering.rule_set.seats])
    return Screen(call.say("gather.opening", channel=lobby.setup.channel_id))


async def _ask_cancel(call: Call, table: Gathering) -> Screen:
    await _require_host(call, table)
    return ask_cancel_screen(table, call.say)


async def _cancel(call: Call, table: Gathering) -> Screen:
    await _require_host(call, table)
    cancelled = store.set_stage(table, GatheringStage.CANCELLED)
    await call.services.database.commit([cancelled, store.strike_off(table, [call.user_id])])
    return Screen(call.say("gather.ended.cancelled"))


async def _skip_week(call: Call, table: Gathering) -> Screen:
    await _require_host(call, table)
    cancelled = await end_week(call.services, table, GatheringStage.CANCELLED)
    await call.services.database.commit([*cancelled, store.strike_off(table, [call.user_id])])
    return Screen(call.say("gather.ended.cancelled"))


async def _require_listed(call: Call, gathering: Gathering) -> None:
    if call.user_id not in await _user_ids(call, gathering):
        raise RefusalError("not_listed")


async def _require_host(call: Call, table: Gathering) -> None:
    if table.is_queue:
        raise RefusalError("unknown_button")
    if not call.is_moderator and not await _is_first(call, table):
        raise RefusalError("host_only")


_ACTIONS: dict[GatheringAction, Callable[[Call, Gathering], Awaitable[Screen]]] = {
    "queue": _enter,
    "sign-up": _enter,
    "leave": _leave,
    "now": _play_now,
    "cancel": _ask_cancel,
    "cancel-sure": _cancel,
    "skip-sure": _skip_week,
}


@routes.pressed(AtGathering)
async def press(call: Call, button: AtGathering) -> None:
    async with call.tables.seating_lock(call.guild_id):
        answer = await _ACTIONS[button.action](call, await _still_open(call, button.gathering_id))
    call.app.get(Matchmaker).wake(call.guild_id)
    await (call.update(answer) if button.action.endswith("-sure") else call.reply(answer))
