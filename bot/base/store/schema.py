"""Which server a row belongs to. It is read from the schema, so that erasing misses no table that is added later."""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

from bot.base.store.database import Transaction

_COLUMNS = (
    "SELECT tables.name, group_concat(columns.name, ' ')"
    " FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table' GROUP BY 1"
)
_REFERENCES = (
    'SELECT tables.name, link."table", link."from", own."notnull" OR own.pk,'
    ' coalesce(link."to", (SELECT name FROM pragma_table_info(link."table") WHERE pk = 1))'
    " FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS link, pragma_table_info(tables.name) AS own"
    " WHERE tables.type = 'table' AND own.name = link.\"from\" GROUP BY tables.name, link.id HAVING count(*) = 1"
)


class _Link(NamedTuple):
    column: str
    parent: "ServerTable"
    parent_column: str


@dataclass(frozen=True)
class ServerTable:
    """A table with a `guild_id`, or one whose every row refers to a row of such a table."""

    name: str
    columns: list[str]
    link: _Link | None = None

    @property
    def server(self) -> str:
        """As SQL, the server of a row. It suits a query that has already found a few rows."""
        if not self.link:
            return f"{self.name}.guild_id"
        column, parent, parent_column = self.link
        return f"(SELECT {parent.server} FROM {parent.name} WHERE {parent.name}.{parent_column} = {self.name}.{column})"

    @property
    def of_server(self) -> str:
        """As SQL, the condition that finds all the rows of `:server`."""
        if not self.link:
            return "guild_id = :server"
        column, parent, parent_column = self.link
        return f"{column} IN (SELECT {parent_column} FROM {parent.name} WHERE {parent.of_server})"


async def server_tables(transaction: Transaction) -> list[ServerTable]:
    """Each comes before the tables that it refers to, which is the order for deleting."""
    columns = {table: names.split() for table, names in await transaction.execute_fetchall(_COLUMNS)}
    references = list(await transaction.execute_fetchall(_REFERENCES))
    parents = {name: {row[1] for row in references if row[0] == name} - {name} for name in columns}
    found: dict[str, ServerTable] = {}
    for name in TopologicalSorter(parents).static_order():
        links = [
            _Link(column, found[parent], parent_column)
            for table, parent, column, is_required, parent_column in references
            if table == name and is_required and parent in found
        ]
        if "guild_id" in columns[name]:
            found[name] = ServerTable(name, columns[name])
        elif links:
            found[name] = ServerTable(name, columns[name], links[0])
    return list(reversed(found.values()))
