"""Fitted to self-play by `python -m tests.benchmarks.tune`, which writes this file."""

# How likely a wait is for each way of holding it, and the factors that the river and the melds put on that.
WAITS = {
    "two-sided": 1.0,
    "closed": 0.22,
    "edge": 0.22,
    "triplet": 0.5,
    "triplet-orphan": 0.9,
    "triplet-honour": 1.6,
    "single": 0.25,
    "single-orphan": 0.5,
    "single-honour": 1.2,
    "dora": 1.2,
    "early": 0.5,
    "let-go": 0.7,
    "suji": 1.0,
    "off-suit": 0.2,
    "not-simple": 0.2,
    "run-beside-triplets": 0.6,
}

# The chance that a player not in riichi is ready: by open melds (0 to 3), then by discards made, in threes.
READY = (
    (0.0, 0.005, 0.02, 0.04, 0.06, 0.08, 0.1),
    (0.01, 0.07, 0.2, 0.33, 0.42, 0.48, 0.5),
    (0.08, 0.24, 0.42, 0.55, 0.64, 0.68, 0.7),
    (0.4, 0.58, 0.7, 0.78, 0.82, 0.85, 0.85),
)

# The chance that a player not in riichi wins or ends the hand in one go-round, by discards made, in threes.
ENDING = (0.001, 0.01, 0.03, 0.05, 0.06, 0.06, 0.06)

# For each unseen copy of a wait, how many come from each other player for one that is drawn: middle, outer, honour.
RON = {"riichi": (0.28, 0.42, 0.6), "quiet": (0.55, 0.8, 0.9)}
