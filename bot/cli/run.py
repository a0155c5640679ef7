"""`kawa run`."""

from argparse import ArgumentParser, Namespace

from bot.app.serving import NO_TOKEN, run_until_stopped, serve
from bot.base.settings import environment, read_settings
from engine.errors import InputError


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--or-demo", action="store_true", help="run the demo if there is no token")


def run(options: Namespace) -> int:
    settings = read_settings(environment())
    if not settings.token and options.or_demo:
        print("There is no DISCORD_TOKEN, so this is the demo. `kawa setup` connects Kawa to Discord.", flush=True)
        from bot.cli import demo  # only here, so that a real bot loads none of the sandbox

        return demo.run(Namespace(port=None))
    if not settings.token:
        raise InputError(NO_TOKEN)
    run_until_stopped(serve(settings))
    return 0
