"""A worker process. It answers each parcel on its standard input with one on its standard output."""

import signal

# Ctrl-C and a service manager reach it too, and are for the bot to act on.
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)

import os  # noqa: E402
import sys  # noqa: E402
import threading  # noqa: E402
from queue import SimpleQueue  # noqa: E402

from bot.base.logs import start_logging  # noqa: E402
from bot.base.workers.parcels import LENGTH, answer  # noqa: E402


def listen(parcels: SimpleQueue[bytes]) -> None:
    """The input ends when the bot does, however it ends. So does this process then, even in the middle of a job."""
    source = sys.stdin.buffer
    try:
        while header := source.read(LENGTH.size):
            parcels.put(source.read(*LENGTH.unpack(header)))
    finally:
        os._exit(0)


def main() -> None:
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a stray print spoils no parcel
    start_logging()
    parcels: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=listen, args=(parcels,), daemon=True).start()
    while True:
        outcome = answer(parcels.get())
        try:
            output.write(LENGTH.pack(len(outcome)) + outcome)
            output.flush()
        except OSError:  # the bot has gone
            os._exit(0)


main()
