"""Running the bot as a process: from its settings to a clean stop, with one line for whatever prevents it."""

import asyncio
import contextlib
import gc
import math
import signal
import sqlite3
import sys
from collections.abc import Coroutine, Iterator
from typing import Any

import aiohttp
import discord
import prometheus_client

from bot.app.backups import BackupSchedule
from bot.app.client import Kawa
from bot.app.disk import check_disk
from bot.base import metrics
from bot.base.errors import HostError, TokenRefusedError
from bot.base.logs import start_logging
from bot.base.services import Services
from bot.base.settings import Settings
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.database import open_database, unusable
from bot.base.store.shard_locks import claim_shards
from bot.chat.channels import invite_link
from bot.chat.undocumented import Route, silence_voice_warnings, use_addresses
from render.warm import warm_up

if sys.platform == "win32":  # for which there is no uvloop
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

# With Python's own, 300 tables bring a full collection every two seconds, and each stops them all for 300 ms.
COLLECTION_THRESHOLDS = (3000, 1000, 1)
TOKEN_HELP = "make an application at https://discord.com/developers/applications, and press Reset Token on its Bot page"
NO_TOKEN = f"DISCORD_TOKEN is not set: {TOKEN_HELP}; then run `kawa setup`. Or try `kawa demo`."
SPARE_LOGINS = 20  # of the day's 1,000, for reconnecting
_CLOSE_CODES = {
    4004: "Discord refused DISCORD_TOKEN: press Reset Token on its Bot page, and give the new one to `kawa setup`",
    4010: "Discord refused the shard: check KAWA_SHARD_IDS and KAWA_SHARD_COUNT",
    4011: "Discord wants more shards: raise KAWA_SHARD_COUNT, or leave it out",
    4012: "Discord no longer speaks this version of its API: upgrade Kawa",
    4013: "Discord refused the intents as invalid: upgrade Kawa",
    4014: "Discord refused the intents as not allowed for this application",
}


def point_at(settings: Settings) -> None:
    """discord.py keeps a proxy's addresses for the whole process."""
    silence_voice_warnings()  # Kawa has no voice
    use_addresses(settings.api_url, settings.gateway_url)


@contextlib.contextmanager
def discord_failures(token: str) -> Iterator[None]:
    """Turns each way in which logging in can fail into its one line."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRefusedError(_CLOSE_CODES[4004]) from None
    except discord.PrivilegedIntentsRequired:
        raise HostError(_CLOSE_CODES[4014]) from None
    except discord.ConnectionClosed as error:
        raise HostError(_CLOSE_CODES.get(error.code, f"Discord closed the gateway with code {error.code}")) from None
    except discord.HTTPException as error:
        text = error.text.replace(token, "[token]")  # a proxy's error page may quote the request
        raise HostError(f"Discord answered {error.status} while starting: {text[:200]!r}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        raise HostError(f"Discord cannot be reached: {str(error) or type(error).__name__}") from None


async def serve(settings: Settings, *, inviting: bool = True) -> None:
    point_at(settings)
    check_disk(settings)
    backups = BackupFolder(settings.database, settings.backup_folder)
    shared = bool(settings.shard_ids)  # a process with every shard lets no other start
    with claim_shards(settings):
        async with (
            open_database(settings.database, backups=backups, shared=shared) as database,
            Kawa(Services(settings, database)) as bot,
        ):
            if settings.metrics_port:
                _serve_metrics(bot.services, settings.metrics_port)
            with discord_failures(settings.token):
                try:
                    with database.damage_unlogged():
                        await bot.login(settings.token)  # which also resumes the tables
                except sqlite3.DatabaseError as error:
                    raise unusable(settings.database, error, backups) from None
                await _require_spare_logins(bot)
                if inviting:
                    print(f"Invite Kawa to a server: {invite_link(bot)}", flush=True)
                bot.services.spawn(BackupSchedule(settings).keep_up())
                await bot.services.study(warm_up)
                gc.freeze()  # so that no collection walks the libraries and sprites again while people wait
                gc.set_threshold(*COLLECTION_THRESHOLDS)
                await bot.connect()


def run_until_stopped(job: Coroutine[Any, Any, None]) -> None:
    """SIGTERM stops it as Ctrl-C does."""

    async def main() -> None:
        task = asyncio.ensure_future(job)
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        with contextlib.suppress(asyncio.CancelledError):
            await task

    start_logging()
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main())


async def _require_spare_logins(bot: Kawa) -> None:
    """Discord resets the token of a bot that runs out of them, and a container host can restart one for ever."""
    limits = (await bot.app.wire.request(Route("GET", "/gateway/bot")))["session_start_limit"]
    remaining = limits["remaining"]
    if remaining <= SPARE_LOGINS:
        hours = math.ceil(limits["reset_after"] / 3_600_000)
        raise HostError(
            f"only {remaining} of today's logins are left, and Discord would then reset the token: "
            f"see in the log why Kawa keeps restarting, and start it in {hours} h"
        )


def _serve_metrics(services: Services, port: int) -> None:
    try:
        prometheus_client.start_http_server(port, "127.0.0.1")
    except OSError as error:
        raise HostError(f"KAWA_METRICS_PORT {port} cannot be used: {error.strerror}") from None
    services.spawn(_measure_lag())


async def _measure_lag() -> None:
    loop = asyncio.get_running_loop()
    interval = 0.25
    while True:
        began = loop.time()
        await asyncio.sleep(interval)
        metrics.LOOP_LAG.observe(loop.time() - began - interval)
