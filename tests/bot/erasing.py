"""What the tests of erasure share."""

import asyncio
import contextlib
import re
import shutil
import sqlite3
from datetime import UTC, datetime

from bot.app.backups import BackupSchedule
from bot.base.store.backup_folder import BackupFolder
from bot.features.reports.store import ReportSettings
from tests.bot.clubhouse import leap, quick_game, stack_heavenly
from tests.bot.managing import admin_page

DAY = 24 * 3600


def tables_of(parlour):
    with contextlib.closing(sqlite3.connect(parlour.path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names.fetchall()}


def traces(parlour, person):
    """The tables that hold their id or their name. A username in the sandbox holds the id."""
    return {name for name, rows in tables_of(parlour).items() if re.search(f"{person.id}|{person.name}", repr(rows))}


def files_naming(parlour, person):
    """Of all that lie in or under the database's folder."""
    forms = person.name.encode(), str(person.id).encode(), person.id.to_bytes(8)
    files = (file for file in parlour.path.parent.rglob("*") if file.is_file())
    return [file.name for file in files if any(form in file.read_bytes() for form in forms)]


async def forget(parlour, person, answer="Erase in this server"):
    question = await parlour.command(person, "mahjong forget-me")
    return await parlour.press(person, question, answer)


async def do_everything(parlour, zed, month="2027-04"):
    """It ends in a tournament's game, which Ben can win at once."""
    aki, ben = parlour.aki, parlour.ben
    await parlour.services.choices.set_server(
        parlour.guild.id, ReportSettings(parlour.sandbox.add_channel(parlour.guild).id)
    )
    await quick_game(parlour, zed, ben)
    await parlour.command(zed, "mahjong report", player=ben, reason="Slow play")
    await parlour.command(ben, "mahjong report", player=zed, reason="Slams tiles")
    await parlour.command(aki, "mahjong-league open", name="Spring")
    await parlour.command(aki, "mahjong-league adjust", player=zed, points="-20", reason="Zedekiah was late")
    await leap(parlour, f"{month}-01 00:00Z")
    await parlour.command(zed, "mahjong record", east=zed, guests="A, B, C", scores="40000 30000 20000 10000")
    await parlour.command(zed, "mahjong report", player=ben, reason="Slow play")
    parlour.guild.allow("manage_roles")
    role = parlour.guild.add_role("Players")
    await parlour.press(aki, await admin_page(parlour, "roles"), "roles-set", [str(role.id)])
    await parlour.follow(zed, "Find players", "Call me")
    await parlour.command(zed, "mahjong find", minutes=60)
    await parlour.press(zed, await parlour.follow(zed, "menu:learn", "tutorial"), "West")
    await parlour.command(aki, "mahjong-mod tournament", rounds=1, length="east")
    for person in ben, zed:
        await parlour.press(person, parlour.channel.find("tournament"), "Enter")
    stack_heavenly(parlour)
    await parlour.press(aki, parlour.channel.find("tournament"), "Start")
    for person in ben, zed:
        await parlour.command(person, "mahjong hand")
    game = parlour.bot.app.tables.seating(parlour.guild.id, zed.id).snapshot.setup.id
    await parlour.press(zed, parlour.panel(zed), f"look:{game}:hand_only:1", forged=True)
    await parlour.services.database.write("INSERT INTO spare_panels VALUES (?, ?, 0, 'token', 0)", game, zed.id)
    await parlour.services.database.write("INSERT INTO picks VALUES (?, ?, 0)", game, zed.id)
    notice = "INSERT OR IGNORE INTO score_notices VALUES (1, ?, ?, 'linked', NULL, 1, 1, 'en')"
    await parlour.services.database.write(notice, zed.id, parlour.guild.id)


def folder_of(parlour):
    return BackupFolder(parlour.path, parlour.services.settings.backup_folder)


async def back_up(parlour):
    parlour.clock.time += DAY if folder_of(parlour).newest() else 0
    await BackupSchedule(parlour.services.settings).back_up_if_due(datetime.fromtimestamp(parlour.clock.time, UTC))
    return folder_of(parlour).newest()


async def lose_disk(parlour):
    await parlour.stop()
    shutil.rmtree(parlour.path.parent)
    parlour.path.parent.mkdir()


async def copy_into_place(parlour, backup):
    await lose_disk(parlour)
    shutil.copy(backup, parlour.path)
    await parlour.start()


async def heard(parlour, is_heard):
    """Waits for the gateway."""
    async with asyncio.timeout(60):
        while not is_heard():
            await asyncio.sleep(0.01)
    await parlour.settle()


async def remove_kawa(parlour):
    parlour.guild.delete()
    await heard(parlour, lambda: not parlour.bot.get_guild(parlour.guild.id))


async def run_for(parlour, days):
    await parlour.wait(1800)
    parlour.clock.time += days * DAY - 1800
    await parlour.wait(0)
