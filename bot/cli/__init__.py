"""The `kawa` command. Each subcommand is a module with `describe(parser)` and `run(options)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bot import __version__
from bot.base.errors import HostError
from engine.errors import InputError

# Only the chosen one is imported, so that the referee does not wait for discord.py.
COMMANDS = {
    "setup": "ask for the bot's token, save it in .env, and print the invite link",
    "run": "register the slash commands and run the bot",
    "demo": "run the bot with no token or network, and play it in a browser",
    "referee": "play out situations, and print one line of JSON for each",
    "simulate": "let computer players play whole games",
    "mjai": "be one computer player on standard input and output",
    "verify": "check a finished game's record: its walls and every move",
    "convert": "print a game's record as an mjai log, or as tenhou.net/6 JSON",
    "backup": "copy the database, even while the bot runs",
    "restore": "put a backup in the database's place",
    "doctor": "check the token, the application, the database and the fonts, and try a channel",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe's encoding lacks most of the letters of names
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(prog="kawa", description="Japanese mahjong in a Discord channel.")
    parser.add_argument("--version", action="version", version=f"kawa {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments[:1]:
            import_module(f"bot.cli.{name}").describe(command)
    options = parser.parse_args(arguments)
    try:
        status: int = import_module(f"bot.cli.{options.command}").run(options)
        sys.stdout.flush()
    except InputError as error:
        commands.choices[options.command].error(str(error))
    except HostError as error:
        parser.exit(1, f"kawa {options.command}: {error}\n")
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever read the output has left, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more as it exits
        return 141
    return status
