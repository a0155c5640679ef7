"""The seats of one table that the host's mjai program plays. Whenever it gives no move, Kawa's own player does."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import dataclass

from bot.base.programs import ProgramError, ProgramPlayer
from bot.base.services import Services
from bot.tables.snapshot import Snapshot
from bot.tables.state import Stage
from engine.play.moves import Move
from engine.records.mjai import fits_mjai

MOST_FAULTS = 3  # at a seat in one game; the program is then not started there again
log = logging.getLogger(__name__)


@dataclass
class _ProgramSeat:
    player: ProgramPlayer | None = None
    tried_in_hand: int = 0  # it is started at most once a hand
    faults: int = 0
    answered: int = 0  # the number of the latest question
    move: Move | None = None


class ProgramSeats:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._programs = services.programs
        self._is_playing = True
        self._seats: dict[int, _ProgramSeat] = defaultdict(_ProgramSeat)
        self._turn = asyncio.Lock()  # the table may ask one question twice, but a program can hear it only once

    async def choose(self, snapshot: Snapshot, seat: int) -> Move | None:
        if not self._programs.settings or not fits_mjai(snapshot.setup.rules):
            return None
        async with self._turn:
            computers = [each for each, person in enumerate(snapshot.state.seats) if person is None]
            await asyncio.gather(*(self._start(snapshot, each) for each in computers))
            sitting = self._seats[seat]
            if sitting.answered < snapshot.number:
                sitting.answered = snapshot.number
                sitting.move = await self._ask(snapshot, seat)
            return sitting.move if sitting.answered == snapshot.number else None

    def follow(self, snapshot: Snapshot) -> None:
        """A table that has ended or paused gives its processes back."""
        self._is_playing = snapshot.state.stage is Stage.PLAYING and not snapshot.state.pause
        if not self._is_playing and any(sitting.player for sitting in self._seats.values()):
            self._services.spawn(self._close())

    async def _close(self) -> None:
        async with self._turn:
            for sitting in self._seats.values():
                if sitting.player:
                    sitting.tried_in_hand = 0
                await self._release(sitting)

    async def _start(self, snapshot: Snapshot, seat: int) -> None:
        sitting = self._seats[seat]
        hand = snapshot.whole_view(seat).hands_dealt
        if not self._is_playing or sitting.player or sitting.tried_in_hand >= hand or sitting.faults >= MOST_FAULTS:
            return
        sitting.tried_in_hand = hand
        sitting.player = self._programs.reserve(snapshot.setup.rules, seat)
        if not sitting.player:
            log.warning("table %d, seat %d: KAWA_MJAI_PROCESSES are all in use", snapshot.setup.id, seat)
            return
        try:
            await sitting.player.start()
        except ProgramError as error:
            await self._take_over(snapshot, seat, error)

    async def _ask(self, snapshot: Snapshot, seat: int) -> Move | None:
        moves = snapshot.questions[seat]
        if len(moves) == 1:
            return moves[0]
        if not (player := self._seats[seat].player):
            return None
        try:
            return await player.choose(snapshot.events, moves)
        except ProgramError as error:
            await self._take_over(snapshot, seat, error)
            return None

    async def _take_over(self, snapshot: Snapshot, seat: int, error: ProgramError) -> None:
        sitting = self._seats[seat]
        sitting.faults += 1
        sitting.tried_in_hand = snapshot.whole_view(seat).hands_dealt
        rest = "game" if sitting.faults >= MOST_FAULTS else "hand"
        log.warning(
            "table %d, seat %d: the mjai program %s, so Kawa's own player finishes the %s",
            *(snapshot.setup.id, seat, error, rest),
        )
        await self._release(sitting)

    async def _release(self, sitting: _ProgramSeat) -> None:
        player = sitting.player
        sitting.player = None
        if player:
            await self._programs.release(player)
