"""Stored games must open in later releases, so the events' format is pinned here."""

import dataclasses
import json

from engine.play import events
from engine.play.game import Game
from engine.records.codec import decode, encode
from tests.engine.situations import CASES, played
from tests.engine.stored_events import STORED


def test_one_stored_event_of_each_type_still_reads():
    types = {name for name, kind in vars(events).items() if dataclasses.is_dataclass(kind) and hasattr(kind, "seen_by")}
    assert {data["type"] for data in STORED} == types
    for data in STORED:
        assert encode(decode(data)).items() >= data.items()


def test_every_case_reopens_from_its_stored_events():
    for game in (played(name).game for name in CASES):
        reopened = Game(game.rules, map(decode, json.loads(json.dumps(list(map(encode, game.events))))))
        assert (reopened.state, reopened.questions) == (game.state, game.questions)
