"""The host's settings: from the environment, or failing that from `.env` in the working folder."""

import difflib
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo, field_validator
from pydantic.dataclasses import dataclass
from yarl import URL

from bot.base.env_file import read_env_file
from bot.base.program_settings import ProgramSettings
from bot.base.setting_types import CONFIG, PLAIN, Whole, as_plain
from engine.errors import InputError

MOST_SHARDS = 4096
_A_PATH = "with no control character (in double quotes, a backslash can make one) and no unknown ~user"


def _listed(value: object) -> object:
    plain = as_plain(value)
    return plain.replace(",", " ").split() if isinstance(plain, str) else value


@dataclass(frozen=True, config=CONFIG)
class Settings:
    token: str = Field(
        default="",
        validation_alias="DISCORD_TOKEN",
        pattern=r"^[!-~]*$",
        repr=False,
        description="the token alone, with no spaces: `kawa setup` writes it for you",
    )
    database: Path = Field(
        default=Path("kawa.sqlite3"), validation_alias="KAWA_DATABASE", description=f"the path of a file, {_A_PATH}"
    )
    require_volume: Annotated[bool, PLAIN] = Field(
        default=False, validation_alias="KAWA_REQUIRE_VOLUME", description="1 or 0"
    )
    pace: Annotated[float, PLAIN] = Field(
        default=1.0, validation_alias="KAWA_PACE", ge=0, le=100, description="a number from 0 to 100, such as 0.5"
    )
    api_url: str = Field(
        default="", validation_alias="DISCORD_API_URL", description="an address that begins with http:// or https://"
    )
    cdn_url: str = Field(
        default="", validation_alias="DISCORD_CDN_URL", description="an address that begins with http:// or https://"
    )
    gateway_url: str = Field(
        default="", validation_alias="DISCORD_GATEWAY_URL", description="an address that begins with ws:// or wss://"
    )
    shard_count: Whole | None = Field(
        default=None,
        validation_alias="KAWA_SHARD_COUNT",
        ge=1,
        le=MOST_SHARDS,
        description=f"a whole number from 1 to {MOST_SHARDS}",
    )
    shard_ids: Annotated[tuple[int, ...], BeforeValidator(_listed)] = Field(  # none means all
        default=(),
        validation_alias="KAWA_SHARD_IDS",
        description="whole numbers such as 0,1, each below KAWA_SHARD_COUNT, which must be set too",
    )
    metrics_port: Whole | None = Field(
        default=None, validation_alias="KAWA_METRICS_PORT", ge=1, le=65535, description="a whole number from 1 to 65535"
    )
    backup_hours: Whole = Field(  # 0 means never
        default=24, validation_alias="KAWA_BACKUP_HOURS", ge=0, le=8784, description="a whole number from 0 to 8784"
    )
    backup_keep: Whole = Field(
        default=7, validation_alias="KAWA_BACKUP_KEEP", ge=1, le=1000, description="a whole number from 1 to 1000"
    )
    backup_folder: Path | None = Field(  # none means beside the database
        default=None, validation_alias="KAWA_BACKUP_FOLDER", description=f"the path of a folder, {_A_PATH}"
    )
    program: ProgramSettings | None = None  # an mjai program that lobbies may seat

    @field_validator("database", "backup_folder")
    @classmethod
    def _check_path(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        if path is None:
            return None
        if any(unicodedata.category(character) == "Cc" for character in str(path)):
            raise ValueError("a control character")
        if info.field_name == "database" and not path.name:
            raise ValueError("a folder")
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError("an unknown user") from None

    @field_validator("api_url", "cdn_url")
    @classmethod
    def _check_api_url(cls, address: str) -> str:
        return _checked_address(address, "http", "https").rstrip("/")

    @field_validator("gateway_url")
    @classmethod
    def _check_gateway_url(cls, address: str) -> str:
        return _checked_address(address, "ws", "wss")

    @field_validator("shard_ids")
    @classmethod
    def _check_shard_ids(cls, ids: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        count = info.data.get("shard_count") or 0
        if not all(0 <= shard < count for shard in ids):
            raise ValueError("no such shard")
        return tuple(sorted(set(ids)))


def _checked_address(address: str, *schemes: str) -> str:
    if address and not (URL(address).scheme in schemes and URL(address).host):
        raise ValueError("another kind of address")
    return address


# What each variable must be, by its name.
VARIABLES = {
    field.validation_alias: field.description
    for model in (Settings, ProgramSettings)
    for field in model.__pydantic_fields__.values()  # type: ignore[union-attr]
    if isinstance(field.validation_alias, str)
}


def environment() -> dict[str, str]:
    """A variable that is empty counts as not set."""
    pairs = (*read_env_file(VARIABLES).items(), *os.environ.items())
    return {name: value.strip() for name, value in pairs if value.strip()}


def read_settings(values: Mapping[str, str]) -> Settings:
    """Its refusals quote no value, since the token can end up in any of them."""
    for name in values:
        _require_known(name)
    ours = {name: value for name, value in values.items() if name in VARIABLES}
    program = ours if "KAWA_MJAI_COMMAND" in ours else None
    try:
        return TypeAdapter(Settings).validate_python({**ours, "program": program})
    except ValidationError as error:
        name = next(str(part) for part in error.errors()[0]["loc"] if part in VARIABLES)
        raise InputError(f"{name} must be {VARIABLES[name]}") from None


def _require_known(name: str) -> None:
    """Other programs' variables pass."""
    plain = str(as_plain(name)).upper()
    if name in VARIABLES or not (plain.startswith("KAWA_") or plain in VARIABLES):
        return
    shown = re.split(r"\W", name)[0][:40]
    meant = difflib.get_close_matches(plain, VARIABLES, n=1, cutoff=0.5)
    advice = f"did you mean {meant[0]}?" if meant else "remove it"
    raise InputError(f"{shown} is not a setting: {advice}")
