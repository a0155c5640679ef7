"""A closed league's trophies. They follow from its log, so they move with a champion's games."""

from bot.base.calendar import month_of
from bot.base.store.database import Transaction
from engine.variants.mix import compose

_CHAMPIONS = (
    "SELECT DISTINCT leagues.name, rules, made_at, player.user_id"
    " FROM leagues JOIN league_log AS log ON league_id = leagues.id, json_each(players) AS champion"
    " JOIN club_players AS player ON player.id = champion.value"
    " WHERE leagues.guild_id = ? AND NOT is_open AND player.user_id IS NOT NULL"
    " AND number = (SELECT max(number) FROM league_log WHERE league_id = leagues.id AND kind = 'close')"
    " ORDER BY made_at"
)


async def award(transaction: Transaction, guild_id: int, zone: str) -> None:
    """All of the server's, anew. Call it after a league closes or reopens, and after games change hands."""
    await transaction.execute("DELETE FROM honours WHERE guild_id = ? AND kind = 'league'", (guild_id,))
    trophies = [
        (guild_id, compose(rules).seats, user_id, month_of(closed_at, zone), name)
        for name, rules, closed_at, user_id in await transaction.execute_fetchall(_CHAMPIONS, (guild_id,))
    ]
    await transaction.executemany("INSERT INTO honours VALUES (?, ?, ?, 'league', ?, ?)", trophies)
