"""Where a table meets the club."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.base.calendar import month_of
from bot.base.services import Services
from bot.base.store.database import Row, Transaction
from bot.features.ranks.store import careers, honours, track_records
from bot.features.ranks.store.careers import Club, Member, club_of
from bot.features.ranks.store.honours import Honour
from bot.play.captions import rank_name
from bot.tables import stakes
from bot.tables.hooks import GameEnd
from bot.tables.state import FORGOTTEN, Badge, Person, TableState
from bot.tables.store.games import Setup
from engine.club.career import Career
from engine.club.ladder import FIRST_DAN, rank_of
from engine.club.performance import Performance, performances
from render.captions import Gains, Say
from render.wording import points


async def badges(services: Services, setup: Setup, user_ids: Iterable[int]) -> dict[int, Badge]:
    """L8, by user."""
    user_ids = list(user_ids)
    club = club_of(setup)
    found = {}
    members = await careers.members(services.database, club, user_ids)
    for user_id in user_ids:
        career = members[user_id].career if user_id in members else Career()
        held = await honours.honours_of(services.database, club, user_id)
        found[user_id] = Badge(career.rank, career.flags, held[0].look if held else "")
    return found


async def record(services: Services, transaction: Transaction, end: GameEnd) -> None:
    setup = end.setup
    if not stakes.began_ranked(setup, end.state):
        return
    is_ranked = stakes.stayed_ranked(setup, end.state)
    counted = []
    for game in performances(end.events):
        person = end.state.seats[game.standing.seat]
        if person and person.user_id != FORGOTTEN and (is_ranked or stakes.deserted(person)):
            counted.append((person, game))
    if counted:
        month = month_of(end.at, (await services.choices.server(setup.guild_id)).time_zone)
        await _record_ranked(transaction, setup, counted, (end.at, month), may_gain=is_ranked)
        outside_thread = replace(setup, channel_id=end.state.parent_id or setup.channel_id)
        await honours.note_contest(transaction, outside_thread, month)


async def give_belt(transaction: Transaction, club: Club, winner: Member, month: str) -> None:
    """For winning a tournament."""
    if not await careers.members_within(transaction, club, [winner.user_id]):  # none of its games was ranked
        await careers.save_member(transaction, club, winner)
    await honours.bestow(transaction, club, winner.user_id, Honour("tournament", month))


async def _record_ranked(
    transaction: Transaction,
    setup: Setup,
    by_place: Sequence[tuple[Person, Performance]],
    when: tuple[float, str],
    *,
    may_gain: bool,
) -> None:
    """`when` is the moment and its month."""
    club = club_of(setup)
    members = await careers.members_within(transaction, club, [person.user_id for person, _ in by_place])
    before = [members[person.user_id].career if person.user_id in members else Career() for person, _ in by_place]
    for at, (person, game) in enumerate(by_place):
        career = before[at].after(game, setup.rules, before[at + 1 :])
        if not may_gain:
            career = replace(
                career, power=min(career.power, before[at].power), flags=min(career.flags, before[at].flags)
            )
        after = Member(person.user_id, person.name, person.username, career)
        await careers.add_result(transaction, setup, when, game, before[at], after)
        await careers.save_member(transaction, club, after)
    await track_records.note_unread(transaction, setup, when[0])


async def gains(services: Services, setup: Setup, state: TableState, say: Say) -> dict[int, Gains]:
    """By seat, for the standings."""
    found = {result["seat"]: _gains(result, say) for result in await careers.results_of(services.database, setup.id)}
    if stakes.stayed_ranked(setup, state):
        return found
    seats = [seat for seat, person in enumerate(state.seats) if person and person.user_id != FORGOTTEN]
    wanted = min(state.ranked_people, setup.rules.seats)
    cause = stakes.why_unranked(setup, people=sum(map(bool, state.seats)), wanted=wanted, level=state.level)
    note = say(f"club.unranked.{'takeover' if state.taken_over else cause or 'absent'}", people=wanted)
    for seat, own in found.items():
        found[seat] = replace(own, facts=(*own.facts, say("club.note.deserted")))
    return {seat: found.get(seat, Gains((note,))) for seat in seats}


def _gains(result: Row, say: Say) -> Gains:
    """Only the ladder of ranks, and only if it has moved. The profile has the rest."""
    power = result["power"]
    was = rank_of(result["power_before"])
    rank = rank_of(power)
    name = rank_name(rank, say)
    cheers = []
    facts = []
    if change := power - result["power_before"]:
        facts.append(say("club.note.power", total=points(power), change=points(change, signed=True)))
    if rank < was:
        facts.append(say("club.note.demoted", rank=name))
    elif rank > was:
        cheers.append(say("club.note.promoted.dan" if rank >= FIRST_DAN else "club.note.promoted.kyu", rank=name))
    if result["comeback"]:
        cheers.append(say("club.note.comeback"))
    return Gains(tuple(facts), tuple(cheers), name)
