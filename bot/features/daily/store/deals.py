"""Each server's deals, and how par played them."""

from dataclasses import dataclass
from datetime import date

from bot.base.store.database import Database, Row
from bot.base.store.json_text import from_json, to_json
from bot.tables.store.games import StepRow, script_from, script_text
from engine.duplicate.script import Script, duplicate_rules
from engine.rules import Rules
from engine.variants.mix import compose

TURNS = "turns"  # the server's default rules, and on some days an event mode
SERVER_RULES = "server"  # its default rules every day
IS_CURRENT = "generation = (SELECT number FROM generation)"  # else it came out of a backup, and may have been seen


@dataclass(frozen=True)
class DealSettings:
    deal_rules: str = TURNS  # or `SERVER_RULES`, or the name of a rule set
    deal_posted: bool = False


@dataclass(frozen=True)
class Deal:
    id: int
    guild_id: int
    day: date
    rules_name: str
    cards: tuple[str, ...]
    par: int | None
    script: Script
    is_begun: bool  # by anyone, so that it can no longer change

    @property
    def rules(self) -> Rules:
        rules = duplicate_rules(self.rules_name)
        return compose(rules.name, rules.length, self.cards)


async def by_id(database: Database, deal_id: int) -> Deal:
    return _deal((await database.read("SELECT * FROM deals WHERE id = ?", deal_id))[0])


async def current(database: Database, guild_id: int, day: date) -> Deal | None:
    """The one that people play."""
    query = f"SELECT * FROM deals WHERE guild_id = ? AND day = ? AND {IS_CURRENT}"
    return next(map(_deal, await database.read(query, guild_id, str(day))), None)


async def shown_to(database: Database, guild_id: int, day: date, user_id: int) -> Deal | None:
    """A day has two deals after a restore. It is the one that the person finished, or else the later."""
    query = (
        "SELECT * FROM deals WHERE guild_id = ? AND day = ? ORDER BY EXISTS ("
        "SELECT * FROM deal_tries WHERE deal_id = id AND user_id = ? AND points IS NOT NULL"
        ") DESC, generation DESC LIMIT 1"
    )
    return next(map(_deal, await database.read(query, guild_id, str(day), user_id)), None)


async def day_before(database: Database, guild_id: int, day: date) -> date | None:
    """The latest whose deal anyone finished."""
    query = (
        "SELECT day FROM deals WHERE guild_id = ? AND day < ?"
        " AND EXISTS (SELECT * FROM deal_tries WHERE deal_id = id AND points IS NOT NULL) ORDER BY day DESC LIMIT 1"
    )
    rows = await database.read(query, guild_id, str(day))
    return date.fromisoformat(rows[0][0]) if rows else None


async def propose(database: Database, guild_id: int, day: date, name: str, rules: Rules, script: Script) -> None:
    """It takes the place of one that nobody has begun."""
    statement = (
        "INSERT INTO deals (guild_id, day, generation, rules, cards, script)"
        " VALUES (?, ?, (SELECT number FROM generation), ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET rules = excluded.rules, cards = excluded.cards, script = excluded.script"
        " WHERE NOT is_begun"
    )
    await database.write(statement, guild_id, str(day), name, " ".join(rules.cards), script_text(script))


async def lacking_par(database: Database, guild_id: int, first: date, last: date) -> list[Deal]:
    """Of those that someone has finished."""
    query = (
        "SELECT * FROM deals WHERE guild_id = ? AND day BETWEEN ? AND ? AND par IS NULL"
        " AND EXISTS (SELECT * FROM deal_tries WHERE deal_id = id AND points IS NOT NULL)"
    )
    return list(map(_deal, await database.read(query, guild_id, str(first), str(last))))


async def save_par(database: Database, deal: Deal, points: int, steps: list[StepRow]) -> None:
    await database.commit(
        [
            ("UPDATE deals SET par = ? WHERE id = ?", (points, deal.id)),
            ("INSERT INTO par_plays SELECT id, ? FROM deals WHERE id = ?", (to_json(steps), deal.id)),
        ]
    )


async def par_steps(database: Database, deal: Deal) -> list[StepRow]:
    rows = await database.read("SELECT steps FROM par_plays WHERE deal_id = ?", deal.id)
    return from_json(list[StepRow], rows[0][0])


def _deal(row: Row) -> Deal:
    day = date.fromisoformat(row["day"])
    cards = tuple(row["cards"].split())
    script = script_from(row["script"])
    return Deal(row["id"], row["guild_id"], day, row["rules"], cards, row["par"], script, bool(row["is_begun"]))
