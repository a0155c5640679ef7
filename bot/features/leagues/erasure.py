"""Forgetting a member or a guest in a server's leagues. Their scores stay, with no name."""

from collections.abc import Callable

from bot.base.services import Services
from bot.base.store import erasure_list
from bot.base.store.database import Database, Transaction, run
from bot.base.store.eraser import Waker
from bot.base.workers import Worker
from bot.features.leagues.sheets.season_file import FilePlayer, SeasonFile
from bot.features.leagues.store import club_players, held_places
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.uploads import Uploads
from bot.features.privacy import person_subject
from engine.club.names import folded

_IN_SERVER = "guild_id = coalesce(:server, guild_id)"


class LeagueEraser(Waker):
    def __init__(self, uploads: Uploads, wake: Callable[[int], None]) -> None:
        super().__init__(wake)
        self._uploads = uploads

    async def other_subjects(self, transaction: Transaction, user_id: int, guild_id: int | None) -> list[str]:
        """A backup or an export may be older than a link."""
        linked = await club_players.linked_guests(transaction, user_id, guild_id)
        return [
            subject for server, guest in linked for subject in (_linked_guest(server, guest), _alias(server, guest))
        ]

    async def erase(self, transaction: Transaction, user_id: int, guild_id: int | None) -> None:
        values = {"user": user_id, "server": guild_id}
        await _hold_league_seats(transaction, user_id, guild_id)
        own_players = f"SELECT id FROM club_players WHERE user_id = :user AND {_IN_SERVER}"
        for (player_id,) in await transaction.execute_fetchall(own_players, values):
            await _erase_player(transaction, player_id)
        own_rulings = f"UPDATE league_log SET user_id = NULL, reason = '' WHERE user_id = :user AND {_IN_SERVER}"
        await transaction.execute(own_rulings, values)

    async def tidy(self, transaction: Transaction, guild_id: int) -> None:
        self._uploads.drop(guild_id)  # a spreadsheet that awaits its answer may name them
        await run(transaction, [club_players.drop_unused(guild_id)])  # guests of a game left unconfirmed

    async def erase_again(self, transaction: Transaction, is_erased: Callable[[str], bool]) -> None:
        for guild_id, guest in await club_players.every_guest(transaction):
            if is_erased(_guest(guild_id, guest)) or is_erased(_linked_guest(guild_id, guest)):
                await _erase_player(transaction, guest.id)


async def erase_guest(services: Services, guild_id: int, guest: ClubPlayer) -> None:
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, _guest(guild_id, guest))
        await _erase_player(transaction, guest.id)


async def forgotten_among(database: Database, worker: Worker, guild_id: int, file: SeasonFile) -> dict[FilePlayer, int]:
    """Each with the anonymous player that an open league keeps for them, or 0."""
    found = {}
    for player in await worker(_on_the_list, await erasure_list.in_database(database), guild_id, file):
        held = await held_places.held_for(database, held_places.identity(guild_id, player.user_id, player.name))
        found[player] = min(held, default=0)
    return found


def _on_the_list(entries: set[str], guild_id: int, file: SeasonFile) -> list[FilePlayer]:
    is_erased = erasure_list.recogniser(entries)

    def subjects(player: FilePlayer) -> tuple[str, str]:
        if player.user_id:
            return person_subject(player.user_id, guild_id), person_subject(player.user_id, None)
        return _guest(guild_id, ClubPlayer(player.name)), _alias(guild_id, ClubPlayer(player.name))

    return [player for player in file.players if player.name and any(map(is_erased, subjects(player)))]


async def _hold_league_seats(transaction: Transaction, user_id: int, guild_id: int | None) -> None:
    """A league game in play still counts for them, as it would if they had only left it."""
    query = (
        "SELECT guild_id, game_id, seat, json_extract(sitting, '$.league.league_id') AS league_id"
        " FROM open_tables CROSS JOIN games ON id = game_id CROSS JOIN seats USING (game_id)"
        f" WHERE user_id = :user AND {_IN_SERVER} AND stage = 'playing' AND league_id IS NOT NULL"
    )
    for row in await transaction.execute_fetchall(query, {"user": user_id, "server": guild_id}):
        player_id = await club_players.enrol(transaction, row["guild_id"], ClubPlayer("", user_id))
        await held_places.hold_seat(transaction, row["game_id"], row["seat"], row["league_id"], player_id)


async def _erase_player(transaction: Transaction, player_id: int) -> None:
    """A member or a guest, from a server's scorecards."""
    query = "SELECT guild_id, user_id, name FROM club_players WHERE id = ?"
    for guild_id, user_id, name in await transaction.execute_fetchall(query, (player_id,)):
        await held_places.hold(transaction, guild_id, player_id, held_places.identity(guild_id, user_id, name))
    await run(transaction, club_players.anonymise(player_id))


# What the list of erasures has a mark of. Lists outlive releases, so these spellings never change.


def _guest(guild_id: int, guest: ClubPlayer) -> str:
    return f"guest/{guild_id}/{folded(guest.name)}"


def _linked_guest(guild_id: int, guest: ClubPlayer) -> str:
    """Another guest may have taken the name since the link."""
    return f"linked/{guild_id}/{guest.id}/{folded(guest.name)}"


def _alias(guild_id: int, guest: ClubPlayer) -> str:
    """The name under which a forgotten member once played as a guest."""
    return f"alias/{guild_id}/{folded(guest.name)}"
