"""`play` records lessons from games between the players as they are; `fit` teaches them to the networks.

Each run goes on from the weights that play now. Measure new weights with tests.benchmarks.levels before keeping them.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from engine.players.network import WEIGHTS, networks
from engine.rules import Length
from training.lessons import read_lessons
from training.selfplay import record_games

_GAMES_A_FILE = 20


def play(options: Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        files = []
        for first in range(0, options.games, _GAMES_A_FILE):
            path = options.folder / f"{options.seed}-{first:06}.npz"
            games = min(_GAMES_A_FILE, options.games - first)
            files.append(pool.submit(record_games, path, games, options.rules, options.length))
        for done, file in enumerate(files, 1):
            file.result()
            print(f"{done} of {len(files)} files", flush=True)


def fit(options: Namespace) -> None:
    from training.fitting import fit_networks, write_networks  # JAX, which the games do without

    paths = sorted(options.folder.glob("*.npz"))
    if not paths:
        raise SystemExit(f"{options.folder} holds no lessons: run `play` first")
    fitted = fit_networks(networks(), read_lessons(paths), print, options.effort, anew=options.anew)
    write_networks(options.to, fitted)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    commands = parser.add_subparsers(required=True)

    playing = commands.add_parser("play", help="record lessons")
    playing.set_defaults(run=play)
    playing.add_argument("folder", type=Path)
    playing.add_argument("--games", type=int, default=1000)
    playing.add_argument("--seed", default="1", help="another seed adds to the folder's lessons")
    playing.add_argument("--rules", nargs="+", default=(), help="default: a mix of all the rule sets")
    playing.add_argument("--length", type=Length)
    playing.add_argument("--workers", type=int, help="default: one for each core")

    fitting = commands.add_parser("fit", help="learn the lessons in a folder")
    fitting.set_defaults(run=fit)
    fitting.add_argument("folder", type=Path)
    fitting.add_argument("--to", type=Path, default=Path(str(WEIGHTS)), help="default: the weights that play")
    fitting.add_argument("--effort", type=float, default=1, help="scales the passes over the lessons")
    fitting.add_argument("--anew", action="store_true", help="start the worth network from noise")

    options = parser.parse_args(arguments)
    options.run(options)


if __name__ == "__main__":
    main()
