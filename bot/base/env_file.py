"""The file `.env` in the working folder. No message quotes it, since any line may hold the token."""

import os
from collections.abc import Collection
from pathlib import Path

from dotenv import set_key
from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables

from bot.base.errors import HostError
from engine.errors import InputError

ENV_FILE = Path(".env")


def read_env_file(names: Collection[str]) -> dict[str, str]:
    """`dotenv_values` would skip a line that it cannot parse, and put nothing for a `${VARIABLE}` that is not set.

    Other programs may share the file, so only `names` are held to their variables.
    """
    saved: dict[str, str] = {}
    for binding in _bindings():
        # A bare name hands a variable on to a container. Other bare text is a slip, such as `NAME:value`.
        is_bare_text = binding.key is not None and binding.value is None and not binding.key.isidentifier()
        if binding.error or is_bare_text:
            raise InputError(f".env, line {_line_of(binding)}: write it as NAME=value, without quotes")
        if binding.key is None:
            continue
        known = {**os.environ, **saved}
        parts = list(parse_variables(binding.value or ""))
        unset = any(isinstance(part, Variable) and part.default is None and part.name not in known for part in parts)
        if unset and binding.key in names and not os.environ.get(binding.key):
            raise InputError(f".env, line {_line_of(binding)}: {binding.key} uses a ${{VARIABLE}} that is not set")
        saved[binding.key] = "".join(part.resolve(known) for part in parts)
    return saved


def save_secret(name: str, value: str) -> None:
    """Every other line stays. The value goes without quotes, which Docker's `--env-file` would keep."""
    try:
        if ENV_FILE.is_file():
            ENV_FILE.chmod(0o600)  # as a new one is made
        set_key(ENV_FILE, name, value, quote_mode="never", follow_symlinks=True)
    except OSError as error:
        raise HostError(f"{ENV_FILE.absolute()} cannot be written: {error.strerror}") from None


def _bindings() -> list[Binding]:
    try:
        with ENV_FILE.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except (FileNotFoundError, IsADirectoryError):  # a folder of that name is someone's virtual environment
        return []
    except OSError as error:
        raise InputError(f".env cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(".env cannot be read: save it as UTF-8") from None
    if any("\0" in binding.original.string for binding in bindings):
        raise InputError(".env cannot be read: save it as UTF-8")
    return bindings


def _line_of(binding: Binding) -> int:
    """The parser counts from the blank lines before it."""
    typed = binding.original.string
    blank = typed.removesuffix(typed.lstrip())
    return binding.original.line + blank.count("\n")
