"""Spreadsheets whose previews wait for an answer: one for each server, in memory only."""

from dataclasses import dataclass, field

from bot.base.clock import Clock, Timer
from bot.features.leagues.sheets.import_plan import ImportPlan
from bot.features.leagues.sheets.questions import Question
from bot.features.leagues.sheets.season_file import SeasonFile
from bot.features.leagues.store.club_players import ClubPlayer

PREVIEW_LIFE = 15 * 60  # since it was last used


@dataclass
class Upload:
    id: int  # of the interaction that brought it
    league_id: int
    name: str
    data: bytes  # until it is read
    encoding: str
    answers: dict[str, str] = field(default_factory=dict)
    asked: list[Question] = field(default_factory=list)
    file: SeasonFile | None = None
    plan: ImportPlan | None = None  # as the preview showed it
    links: dict[str, ClubPlayer] = field(default_factory=dict)  # by the name of a new guest


class Uploads:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[int, tuple[Upload, Timer]] = {}  # by server

    def hold(self, guild_id: int, upload: Upload) -> None:
        self.drop(guild_id)
        expiry = self._clock.call_at(self._clock.now() + PREVIEW_LIFE, lambda: self.drop(guild_id))
        self._held[guild_id] = (upload, expiry)

    def of(self, guild_id: int) -> Upload | None:
        return self._held[guild_id][0] if guild_id in self._held else None

    def drop(self, guild_id: int) -> None:
        if guild_id in self._held:
            _, expiry = self._held.pop(guild_id)
            expiry.cancel()
