"""Events as released versions stored them."""

import json

from tests.engine.situations import ROOT

STORED = [json.loads(line) for line in (ROOT / "tests/engine/events.jsonl").read_text().splitlines()]
