"""A small mjai program: `small_mjai.py SEAT DIARY [FAULT]`. It discards what it draws, and notes what it hears."""

import json
import os
import sys
import time
from pathlib import Path

seat, diary, fault = int(sys.argv[1]), sys.argv[2], sys.argv[3:]
drawn = None
for line in sys.stdin:
    heard = json.loads(line)
    with Path(diary, f"{seat}-{os.getpid()}.jsonl").open("a") as file:
        print(json.dumps({"heard": heard, "token": os.environ.get("DISCORD_TOKEN")}), file=file)
    last = heard[-1] if isinstance(heard, list) else heard
    answer = {"type": "none"}
    if last["type"] in ("tsumo", "reach") and last["actor"] == seat:
        drawn = last.get("pai", drawn)
        answer = {"type": "dahai", "actor": seat, "pai": drawn, "tsumogiri": True}
        if fault == ["riichi"] and last["type"] == "tsumo":
            answer = {"type": "reach", "actor": seat}
        elif fault == ["illegal"]:
            answer = {"type": "dahai", "actor": seat, "pai": "5sr", "tsumogiri": False}
        elif fault == ["babble"]:
            answer = drawn * 100_000
        elif fault == ["crash"]:
            sys.exit(1)
        elif fault == ["orphan"]:
            if os.fork():
                sys.exit(1)
            Path(diary, f"{seat}-{os.getpid()}.jsonl").touch()
            time.sleep(60)
        elif fault == ["slow"]:
            time.sleep(600)
    print(json.dumps(answer), flush=True)
