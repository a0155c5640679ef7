"""`kawa` as a host runs it: in a process of its own."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, folder, settings, *arguments):
        clean = {name: value for name, value in os.environ.items() if not name.startswith(("KAWA_", "DISCORD_"))}
        self.environment = clean | {"PYTHONPATH": str(ROOT)} | settings
        self.folder, self.arguments, self.lines = folder, arguments or ("run",), []

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def start(self):
        self.child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *self.arguments),
            cwd=self.folder,
            env=self.environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.child.stdout:
            self.lines.append(line.decode().rstrip())

    async def ended(self):
        await self._reading
        return await self.child.wait()

    async def stop(self, how=signal.SIGTERM):
        with contextlib.suppress(ProcessLookupError):
            self.child.send_signal(how)
        return await self.ended()


async def kawa(folder, settings, *arguments):
    """Runs a command to its end. Returns its status and its lines."""
    async with Process(folder, settings, *arguments) as process, asyncio.timeout(90):
        return await process.ended(), process.lines
