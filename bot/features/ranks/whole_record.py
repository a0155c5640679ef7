"""All of a member's games, narrowed and summed for one page of their profile."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import orjson

from bot.base.store.database import Database
from bot.base.workers import Worker
from bot.features.leagues import MembersCards, cards_of_member
from bot.features.ranks.store import finishes
from bot.features.ranks.store.finishes import Finish
from bot.features.ranks.store.track_records import ALL_RULES
from engine.club.career import Career
from engine.club.member_record import (
    Opponent,
    PlayedGame,
    Rival,
    Rivalry,
    Source,
    rivalries,
    rule_set_key,
    unranked_career,
)
from engine.variants.mix import compose


class Selection(NamedTuple):
    user_id: int
    seats: int | None = None  # None is the number that they have played most
    source: Source = Source.ALL
    rules: int = 0  # a `short_name`
    with_rivals: bool = False  # they take most of the time


class WholeRecord(NamedTuple):
    own: Rival | None  # as their latest game names them
    by_seats: Counter[int]
    seats: int | None  # None if they have no games
    by_source: dict[Source, int]  # of those seats, as are the rule sets
    by_rule_set: dict[str, int]  # the most played first
    rule_set: str
    unranked: Career  # of the selection, as are the rivalries
    rivalries: Sequence[Rivalry]


def short_name(rule_set: str) -> int:
    """A rule set's own can be longer than a button's id. That of all rule sets is 0."""
    return zlib.crc32(rule_set.encode())


async def whole_record(
    database: Database, worker: Worker, guild_id: int, chosen: Selection, viewer: int
) -> WholeRecord:
    online = await finishes.at_tables_of(database, guild_id, chosen.user_id, every_seat=chosen.with_rivals)
    cards = await cards_of_member(database, guild_id, chosen.user_id)
    return await worker(_sum_up, online, cards, chosen, viewer)


def _sum_up(online: str, cards: MembersCards, chosen: Selection, viewer: int) -> WholeRecord:
    seated = sorted(map(Finish._make, orjson.loads(online)))
    games = sorted([*_online_games(seated, chosen.user_id), *cards.games()], key=lambda game: game.at)
    by_seats = Counter(game.seats for game in games)
    seats = chosen.seats or max(sorted(by_seats, reverse=True), key=by_seats.__getitem__, default=None)
    games = [game for game in games if game.seats == seats]
    counts = Counter(game.source for game in games)
    by_source = {source: sum(count for each, count in counts.items() if source.includes(each)) for source in Source}
    wanted = set(filter(chosen.source.includes, Source))
    games = [game for game in games if game.source in wanted]
    by_rule_set = dict(sorted(Counter(game.rule_set for game in games).items(), key=lambda pair: (-pair[1], pair[0])))
    rule_set = next((each for each in by_rule_set if short_name(each) == chosen.rules), ALL_RULES)
    games = [game for game in games if rule_set in (ALL_RULES, game.rule_set)]
    own = next((_rival(finish) for finish in reversed(seated) if finish.user_id == chosen.user_id), None)
    if player := cards.players.get(cards.player_id):
        own = own or Rival(player.user_id, player.name, player.username)
    return WholeRecord(
        own,
        by_seats,
        seats,
        by_source,
        by_rule_set,
        rule_set,
        unranked_career(games),
        rivalries(games, viewer) if chosen.with_rivals else (),
    )


def _online_games(seated: Sequence[Finish], user_id: int) -> Iterator[PlayedGame]:
    for _, seats in groupby(seated, attrgetter("game_id")):
        own = None
        opponents = []
        for finish in seats:
            if finish.user_id == user_id:
                own = finish
            elif finish.user_id:
                opponents.append(Opponent(_rival(finish), finish.place, finish.result))
        if not own:
            continue
        yield PlayedGame(
            own.ended_at,
            Source.RANKED if own.is_ranked else Source.UNRANKED,
            rule_set_key(own.rules, own.saved_as),
            compose(own.rules).seats,
            own.place,
            own.result,
            opponents,
        )


def _rival(finish: Finish) -> Rival:
    return Rival(finish.user_id, finish.name, finish.username)
