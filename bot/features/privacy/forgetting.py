"""Erasing a person or a server, and doing so again after a backup is restored."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence

from bot.base.services import Services
from bot.base.store import erasure_list
from bot.base.store.database import Transaction
from bot.base.store.eraser import Eraser
from bot.features.privacy.store import erasure
from bot.tables.forgetting import unseat_stored
from bot.tables.store import open_tables

log = logging.getLogger(__name__)


# What the list of erasures has a mark of. Lists outlive releases, so these spellings never change.


def person_subject(user_id: int, guild_id: int | None) -> str:
    return f"person/{guild_id or 'everywhere'}/{user_id}"


def _server(guild_id: int) -> str:
    return f"server/{guild_id}"


# Erasing


async def forget_person(
    services: Services, erasers: Sequence[Eraser], user_id: int, only_in: int | None, servers: Collection[int]
) -> None:
    """`servers` are those that know them. Hold their seating locks, and have their tables forget the person first."""
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, person_subject(user_id, only_in))
        for eraser in erasers:
            for subject in await eraser.other_subjects(transaction, user_id, only_in):
                await erasure_list.add(transaction, subject)
        await _erase(transaction, erasers, user_id, only_in)
        await _tidy(transaction, erasers, servers)
    for guild_id in servers:
        services.choices.uncache(guild_id, user_id)


async def forget_server(services: Services, guild_id: int) -> None:
    """It must have no open table in this process."""
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, _server(guild_id))
        await erasure.erase_server(transaction, guild_id)
    services.choices.uncache_server(guild_id)


async def make_lasting(services: Services) -> None:
    """Call it after erasing, and before saying so."""
    await erasure_list.write_out(services.database, services.settings)
    await erasure.purge_log(services.database)


async def _erase(transaction: Transaction, erasers: Sequence[Eraser], user_id: int, guild_id: int | None) -> None:
    for eraser in erasers:
        await eraser.erase(transaction, user_id, guild_id)
    await erasure.erase_person(transaction, user_id, guild_id)


async def _tidy(transaction: Transaction, erasers: Sequence[Eraser], servers: Iterable[int]) -> None:
    for guild_id in servers:
        for eraser in erasers:
            await eraser.tidy(transaction, guild_id)


class FollowUp:
    """The chore that finishes erasures, whichever process has made them."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._erasures = 0  # at the latest look

    async def __call__(self, now: float) -> None:
        services = self._services
        if (erasures := await erasure_list.count(services.database)) != self._erasures:
            self._erasures = erasures
            services.choices.uncache_people()
        await erasure_list.write_out(services.database, services.settings)
        await erasure.sweep(services.database)


# After a restore


async def erase_again(services: Services, erasers: Sequence[Eraser]) -> None:
    """Call it before any table is resumed. The first process to start does it for the servers of all."""
    database = services.database
    if missed := erasure_list.in_files(services.settings) - await erasure_list.in_database(database):
        async with database.transaction() as transaction:
            is_erased = erasure_list.recogniser(await erasure_list.take_in(transaction, missed))
            await _erase_people_again(services, erasers, transaction, is_erased)
            for eraser in erasers:
                await eraser.erase_again(transaction, is_erased)
            for guild_id in await erasure.every_server(transaction):
                if is_erased(_server(guild_id)):
                    await erasure.erase_server(transaction, guild_id)
                    services.choices.uncache_server(guild_id)
        await erasure.purge_log(database)
        log.info("%d erasures were newer than the database, and have been applied to it", len(missed))
    await erasure_list.write_out(database, services.settings)


async def _erase_people_again(
    services: Services, erasers: Sequence[Eraser], transaction: Transaction, is_erased: Callable[[str], bool]
) -> None:
    erased = [
        (guild_id, user_id)
        for guild_id, user_id in await erasure.everyone(transaction)
        if is_erased(person_subject(user_id, guild_id)) or is_erased(person_subject(user_id, None))
    ]
    for row in await open_tables.load_rows(services.database, asleep_too=True):
        if user_ids := [user_id for guild_id, user_id in erased if guild_id == row["guild_id"]]:
            await unseat_stored(services, transaction, row, user_ids)
    for guild_id, user_id in erased:
        await _erase(transaction, erasers, user_id, guild_id)
    await _tidy(transaction, erasers, {guild_id for guild_id, _ in erased})
