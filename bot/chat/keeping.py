"""How an edit keeps a message's picture. Discord does not document it, so the bot finds out what it allows."""

import logging
from collections import Counter
from enum import IntEnum

REFUSALS = 3  # in a row, before a method is given up
REFUSALS_ONCE_WORKED = 30  # since an outage can look the same for a moment
log = logging.getLogger(__name__)


class Method(IntEnum):
    """The quickest first."""

    ANSWER = 1  # the answer to a press names the file by its id, and so does any other edit
    EDIT = 2  # a press is deferred, and an edit then names the file
    UPLOAD = 3  # every edit uploads it again


_NEWS = {
    Method.ANSWER: "Discord refuses to keep a picture in the answer to a press, so from now on an edit follows a press",
    Method.EDIT: "Discord refuses to keep a picture in an edit, so from now on every edit uploads it, which is slower",
}


class Keeping:
    """One bot's method."""

    def __init__(self) -> None:
        self.method = Method.ANSWER
        self._refusals: Counter[Method] = Counter()
        self._have_worked: set[Method] = set()

    def note_success(self, method: Method) -> None:
        self._have_worked.add(method)
        self._refusals[method] = 0

    def note_refusal(self, method: Method) -> None:
        """Only for one that nothing else explains: the id was right, and the next method then sent the same message."""
        self._refusals[method] += 1
        enough = REFUSALS_ONCE_WORKED if method in self._have_worked else REFUSALS
        if self._refusals[method] >= enough and method >= self.method:
            self.method = Method(method + 1)
            log.warning(_NEWS[method])
