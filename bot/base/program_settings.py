"""The settings of the host's own mjai program."""

import shlex
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic.dataclasses import dataclass

from bot.base.setting_types import CONFIG, ONE_LINE, PLAIN, Whole

MAX_NAME = 40


class Dialect(StrEnum):
    BATCH = "batch"  # a JSON array of events a line, and one answer to it
    LINE = "line"  # one event a line, and an answer to each


def split_command(command: str | tuple[str, ...]) -> tuple[str, ...]:
    """Quotes group words as in a shell, but a backslash stays, for Windows paths."""
    if not isinstance(command, str):
        return command
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.escape = ""
    lexer.commenters = ""
    return tuple(lexer)


@dataclass(frozen=True, config=CONFIG)
class ProgramSettings:
    command: Annotated[tuple[str, ...], BeforeValidator(split_command)] = Field(
        validation_alias="KAWA_MJAI_COMMAND", min_length=1, description="a command whose quotes are all closed"
    )
    name: str = Field(
        default="mjai",
        validation_alias="KAWA_MJAI_NAME",
        max_length=MAX_NAME,
        pattern=ONE_LINE,
        description=f"one line of at most {MAX_NAME} characters",
    )
    dialect: Annotated[Dialect, PLAIN] = Field(
        default=Dialect.BATCH, validation_alias="KAWA_MJAI_DIALECT", description="batch or line"
    )
    seconds: Whole = Field(  # for an answer
        default=5, validation_alias="KAWA_MJAI_SECONDS", ge=1, le=60, description="a whole number from 1 to 60"
    )
    processes: Whole = Field(  # at once, over all tables
        default=12, validation_alias="KAWA_MJAI_PROCESSES", ge=1, le=1000, description="a whole number from 1 to 1000"
    )

    def command_for(self, seat: int) -> list[str]:
        return [word.replace("{seat}", str(seat)) for word in self.command]
