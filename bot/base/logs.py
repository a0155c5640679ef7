"""Logging that never holds a token or a hidden tile."""

import logging
import traceback
from types import TracebackType

ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    def formatException(self, ei: ExcInfo) -> str:  # noqa: N802
        """Where and what, without the message: that can quote a tile, or a URL with a token in it."""
        kind, error, trace = ei
        code = getattr(error, "code", None) or getattr(error, "sqlite_errorname", None) or ""
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback (most recent call last):\n{frames}{kind and kind.__qualname__} {code}"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])  # discord.py's DEBUG prints tokens
    logging.getLogger("bot").setLevel(logging.INFO)
