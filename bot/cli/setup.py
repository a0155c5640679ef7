"""`kawa setup`."""

import getpass
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from bot.app.disk import check_disk
from bot.base.env_file import ENV_FILE, save_secret
from bot.base.errors import TokenRefusedError
from bot.base.settings import Settings, environment, read_settings
from bot.cli.login import Login, try_login
from engine.errors import InputError
from engine.text import usual_width

TOKEN = "DISCORD_TOKEN"
TRIES = 3
LONGEST_PASTE = 1000
INTRODUCTION = """\
Kawa needs a bot's token from Discord:
  1. Open https://discord.com/developers/applications, press New Application, and name it.
  2. On its Bot page, press Reset Token, and then Copy.
  3. Paste it below and press Enter. Nothing shows as you paste. On Windows, paste with a right-click.
"""
_QUOTES = "\"'`“”‘’「」<>"
_AROUND_A_PASTE = re.compile(r"\x1b\[20[01]~|[\ufeff\u200b]")  # a terminal's brackets, and marks with no width


def describe(parser: ArgumentParser) -> None:
    parser.epilog = "With no terminal, it reads the token from standard input."


def run(options: Namespace) -> int:
    values = environment()
    present = values.pop(TOKEN, "")  # however wrong it is, it must not keep the host from replacing it
    settings = read_settings(values)
    check_disk(settings)
    if sys.stdin.isatty():
        token, login = _ask_until_accepted(settings, present)
    else:
        token = _token_in(_piped_line() or present)
        login = try_login(replace(settings, token=token))
    save_secret(TOKEN, token)
    print(f"The token belongs to {login.bot_name}, and is saved in {ENV_FILE.absolute()}")
    if os.environ.get(TOKEN, "").strip() not in ("", token):
        print(f"Note: the environment has another {TOKEN}, which Kawa would use instead. Remove that one.")
    for fault in login.faults:
        print(f"{'Before Kawa can run' if fault.stops_play else 'Note'}: {fault.text}")
    print(f"Open this link to invite the bot to your server:\n{login.invite_link}")
    print("Then start it with `kawa run`, and type /mahjong menu in a channel.")
    return 1 if any(fault.stops_play for fault in login.faults) else 0


def _ask_until_accepted(settings: Settings, present: str) -> tuple[str, Login]:
    print(INTRODUCTION)
    prompt = "Token (or just Enter, to keep the present one): " if present else "Token: "
    tries_left = TRIES
    while True:
        tries_left -= 1
        try:
            token = _token_in(getpass.getpass(prompt).strip() or present)
            return token, try_login(replace(settings, token=token))
        except EOFError:
            raise InputError("no token was given, and nothing has changed") from None
        except (InputError, TokenRefusedError) as error:
            if not tries_left:
                raise
            print(f"Try again: {error}", flush=True)


def _piped_line() -> str:
    return sys.stdin.buffer.readline(LONGEST_PASTE).decode(errors="replace").strip()


def _token_in(pasted: str) -> str:
    """People copy it with its quotes, as a whole line of .env, or from a header."""
    text = _AROUND_A_PASTE.sub("", usual_width(pasted)).strip()
    text = text.strip(_QUOTES + " ").removeprefix(TOKEN).lstrip("= ").strip(_QUOTES + " ")
    token = text.removeprefix("Bot ").replace(" ", "")
    if not token:
        raise InputError("no token was given: paste it in a terminal, or send it to standard input")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise InputError("that is no token: one has only letters, digits and . _ - (on Windows, right-click to paste)")
    return token
