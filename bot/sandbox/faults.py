"""Errors that a test has ordered."""

import re
from dataclasses import dataclass

# The routes on which Discord gives each error, unless the test names others.
USUAL_PATHS = {
    10062: "^/interactions/",
    40060: "^/interactions/",
    10015: "^/webhooks/",
    50027: "^/webhooks/",
    10008: "/messages/",
    **dict.fromkeys((10003, 10004, 50001, 50013, 50083, 160005, 200000), "^/channels/"),
}
ODD_REFUSALS = ((403, 0), (400, 0), (404, 0), (408, 0), (400, 240000))  # status and code
PLAY_PATHS = "^/(interactions|webhooks|channels)/"  # start-up is spared


@dataclass(eq=False)
class Fault:
    code: int
    status: int | None = None
    times: int | None = 1  # None is until cleared
    method: str | None = None
    path: str = PLAY_PATHS
    applied: bool = False  # the request takes effect, and only its answer is the error
    hits: int = 0
    only_uploads: bool = False
    hangs: bool = False  # it is never answered

    @property
    def spent(self) -> bool:
        return self.times is not None and self.hits >= self.times

    def matches(self, method: str, path: str, *, uploads: bool) -> bool:
        if self.only_uploads and not uploads:
            return False
        return not self.spent and self.method in (None, method) and bool(re.search(self.path, path))

    def clear(self) -> None:
        self.times = self.hits
