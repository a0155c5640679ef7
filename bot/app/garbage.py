"""When Python looks for garbage, which stops every table for about a millisecond each.

Play makes none: all that a move leaves behind is freed at once. But a table and its presenters refer to one another,
so only a collection frees them. With Python's own thresholds, 300 tables would bring a full one every two seconds.
"""

import gc

from bot.play.app import App

COLLECTION_THRESHOLDS = (50_000, 100, 1)
FEWEST_RELEASED = 10


class Collector:
    """Collects once the tables that have been released are half as many as the open ones."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._released = 0

    def start(self) -> None:
        gc.freeze()  # so that no collection walks the libraries and sprites again while people wait
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        self._app.tables.on_unload.append(self._note_release)

    def _note_release(self, game_id: int) -> None:
        self._released += 1
        if self._released >= max(FEWEST_RELEASED, len(self._app.tables.by_game) / 2):
            self._released = 0
            gc.collect()
