"""Running the host's mjai program: a process for each seat, spoken to over its standard input and output."""

import asyncio
import contextlib
import json
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence

from bot.base.program_settings import Dialect, ProgramSettings
from engine.errors import InputError
from engine.play.events import Event
from engine.play.moves import Move
from engine.records.mjai import Message
from engine.records.mjai_reader import ASIDES
from engine.records.mjai_seat import MjaiSeat
from engine.rules import Rules

START_SECONDS = 30  # a model takes a while to load


class ProgramError(Exception):
    """Its message quotes nothing that the program wrote, since that could name a hidden tile."""


class ProgramPlayer:
    """One process at one seat. After a `ProgramError` it is out of step with the game, and can only be closed."""

    def __init__(self, settings: ProgramSettings, rules: Rules, seat: int) -> None:
        self._settings = settings
        self._command = settings.command_for(seat)
        self._seat = MjaiSeat(rules, seat)
        self._process: Process | None = None

    async def start(self) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("DISCORD_")}
        try:
            self._process = await asyncio.create_subprocess_exec(
                *self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment, start_new_session=True
            )
        except OSError as error:
            raise ProgramError(f"cannot be started ({error.strerror})") from None
        await self._ask([self._seat.greeting], max(START_SECONDS, self._settings.seconds))

    async def choose(self, events: Sequence[Event], moves: Sequence[Move]) -> Move:
        """`events` are the whole game's, unmasked: the program is told only what its seat sees."""
        action = await self._ask(self._seat.news(events), self._settings.seconds)
        if self._seat.declares_riichi(action, moves):
            action = await self._ask([self._seat.declaration], self._settings.seconds)
        try:
            return self._seat.move(action, moves)
        except InputError:
            raise ProgramError("answered with a move that is not offered") from None

    async def close(self) -> None:
        process = self._process
        self._process = None
        if not process:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            elif process.returncode is None or _output_is_open(process):
                os.killpg(process.pid, signal.SIGKILL)  # the command may be a script that starts the real program
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(b"\n"), 1)  # closes its pipes

    async def _ask(self, messages: list[Message], seconds: float) -> Message:
        try:
            async with asyncio.timeout(seconds):
                if self._settings.dialect is Dialect.BATCH:
                    return await self._exchange(messages)
                answers = [(message, await self._exchange(message)) for message in messages]
        except TimeoutError:
            raise ProgramError(f"did not answer within {seconds} s") from None
        return next(answer for message, answer in reversed(answers) if message["type"] not in ASIDES)

    async def _exchange(self, sent: Message | list[Message]) -> Message:
        process = self._process
        if not (process and process.stdin and process.stdout):
            raise ProgramError("has stopped")
        try:
            process.stdin.write(json.dumps(sent).encode() + b"\n")
            await process.stdin.drain()
            if not (line := await process.stdout.readline()):
                raise ProgramError("has stopped")
            answer = json.loads(line)
        except ConnectionError:
            raise ProgramError("has stopped") from None
        except (ValueError, RecursionError):  # a line past the stream's limit too
            answer = None
        if not isinstance(answer, dict) or not isinstance(answer.get("type"), str):
            raise ProgramError("answered with a line that is not an mjai action in JSON")
        return answer


def _output_is_open(process: Process) -> bool:
    """After a crash, that means that something which the program started lives on."""
    return process.stdout is not None and not process.stdout.at_eof()


class Programs:
    """All the processes of this bot, so that they stay within the host's limit and end with it."""

    def __init__(self, settings: ProgramSettings | None) -> None:
        self.settings = settings
        self._running: set[ProgramPlayer] = set()

    def reserve(self, rules: Rules, seat: int) -> ProgramPlayer | None:
        """None if all the processes are taken."""
        if not self.settings or len(self._running) >= self.settings.processes:
            return None
        player = ProgramPlayer(self.settings, rules, seat)
        self._running.add(player)
        return player

    async def release(self, player: ProgramPlayer) -> None:
        await player.close()
        self._running.discard(player)

    async def stop(self) -> None:
        await asyncio.gather(*map(self.release, list(self._running)))
